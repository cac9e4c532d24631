//! Explains on the plan why the cell under the pointer is, or is not, a wall.

use bevy_egui::egui::{Color32, Painter};
use undercroft::layout::{Boundary, Cell, Facing, Level, Neighbours, WallTileKind};

use super::WallRule;
use super::draw::Placement;
use crate::viewer::window::theme;

/// Outlines the cell, and puts a dot on each neighbour that the rule looks at: full for floor.
pub fn mark_neighbours(
    painter: &Painter,
    placement: Placement,
    level: &Level,
    cell: Cell,
    rule: WallRule,
) {
    placement.outline(painter, cell.into(), 2.0, Color32::WHITE);
    let diagonals =
        cell.diagonals().into_iter().filter(|_| rule == WallRule::Tiles(Neighbours::Eight));
    for neighbour in cell.neighbours().into_iter().chain(diagonals) {
        let fill = if level.is_floor(neighbour) { theme::ACCENT } else { Color32::BLACK };
        let radius = placement.cell * 0.22;
        painter.circle(placement.center_of(neighbour), radius, fill, (1.5, Color32::WHITE));
    }
}

pub fn describe(level: &Level, cell: Cell, rule: WallRule) -> String {
    let is_walled = |&facing: &Facing| level.boundary(cell.side(facing)) == Boundary::Wall;
    let walls = Facing::ALL.into_iter().filter(is_walled).map(|facing| facing.to_string());
    let walls = walls.collect::<Vec<_>>().join(", ");
    let at_corner = level.is_wall_tile(cell, Neighbours::Eight);
    let reason = match (level.is_floor(cell), rule) {
        (true, WallRule::Edges) if walls.is_empty() => {
            "floor, with floor on all four sides, so none of them meets rock.".into()
        }
        (true, WallRule::Edges) => {
            format!("floor, with a wall edge on each side that meets rock: {walls}.")
        }
        (true, WallRule::Tiles(_)) => "floor, and only rock can be a wall tile.".into(),
        (false, WallRule::Edges) if walls.is_empty() => {
            "rock, with no floor beside it, so no slab touches it.".into()
        }
        (false, WallRule::Edges) => {
            format!("rock. Wall edges belong to the floor beside it: {walls}.")
        }
        (false, WallRule::Tiles(_)) if level.wall_tile_kind(cell) == Some(WallTileKind::Face) => {
            format!(
                "a wall tile, since it has floor beside it: {walls}. It is a face, since there is floor to its south."
            )
        }
        (false, WallRule::Tiles(_)) if !walls.is_empty() => format!(
            "a wall tile, since it has floor beside it: {walls}. It is a top, since there is none to its south."
        ),
        (false, WallRule::Tiles(Neighbours::Four)) if at_corner => {
            "a notch. Floor touches only its corner, which the 4-rule does not look at.".into()
        }
        (false, WallRule::Tiles(_)) if at_corner => {
            "a wall tile, since floor touches its corner. It is a top.".into()
        }
        (false, WallRule::Tiles(_)) => {
            "rock, with no floor among its neighbours, so it is not a wall.".to_string()
        }
    };
    let thin = Facing::ALL.into_iter().filter_map(|facing| {
        Some(format!(" A thin {} stands to its {facing}.", level.partition_on(cell.side(facing))?))
    });
    format!("Cell {cell} is {reason}{}", String::from_iter(thin))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_is_a_notch_under_one_rule_and_a_wall_under_the_other() {
        let parsed = undercroft::import::text("####\n#..#\n#..#\n####").unwrap();
        let why = |x, y, rule| describe(&parsed[0], Cell::new(x, y), rule);
        assert!(why(0, 0, WallRule::Tiles(Neighbours::Four)).contains("a notch"));
        assert!(why(0, 0, WallRule::Tiles(Neighbours::Eight)).contains("a wall tile"));
        assert!(why(1, 0, WallRule::Tiles(Neighbours::Four)).contains("It is a face"));
        assert!(why(1, 1, WallRule::Edges).ends_with("north, west."));
    }
}
