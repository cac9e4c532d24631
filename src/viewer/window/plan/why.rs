//! Why the cell under the pointer is, or is not, a wall.

use bevy_egui::egui::{Color32, Painter, Stroke, StrokeKind};
use undercroft::layout::{Boundary, Cell, Facing, Level, Neighbours, WallTileKind};

use super::Rule;
use super::sheet::Placement;
use crate::viewer::window::panel::theme;

/// Outlines the cell, and puts a dot on each neighbour that the rule looks at: full for floor.
pub fn mark_neighbours(
    painter: &Painter,
    placement: Placement,
    layout: &Level,
    cell: Cell,
    rule: Rule,
) {
    painter.rect_stroke(
        placement.rect_of(cell.into()),
        0,
        Stroke::new(2.0, Color32::WHITE),
        StrokeKind::Outside,
    );
    let diagonals = cell.diagonals().into_iter().filter(|_| rule == Rule::Tiles(Neighbours::Eight));
    for neighbour in cell.neighbours().into_iter().chain(diagonals) {
        let fill = if layout.is_floor(neighbour) { theme::ACCENT } else { Color32::BLACK };
        painter.circle(
            placement.rect_of(neighbour.into()).center(),
            placement.cell * 0.22,
            fill,
            Stroke::new(1.5, Color32::WHITE),
        );
    }
}

pub fn explain(layout: &Level, cell: Cell, rule: Rule) -> String {
    let is_walled = |&facing: &Facing| layout.boundary(cell.side(facing)) == Boundary::Wall;
    let walls = Facing::ALL.into_iter().filter(is_walled).map(|facing| facing.to_string());
    let walls = walls.collect::<Vec<_>>().join(", ");
    let at_corner = layout.is_wall_tile(cell, Neighbours::Eight);
    let why = match (layout.is_floor(cell), rule) {
        (true, Rule::Edges) if walls.is_empty() => {
            "floor, with floor on all four sides, so none of them meets rock.".into()
        }
        (true, Rule::Edges) => {
            format!("floor, with a wall edge on each side that meets rock: {walls}.")
        }
        (true, Rule::Tiles(_)) => "floor, and only rock can be a wall tile.".into(),
        (false, Rule::Edges) if walls.is_empty() => {
            "rock, with no floor beside it, so no slab touches it.".into()
        }
        (false, Rule::Edges) => format!("rock. Wall edges belong to the floor beside it: {walls}."),
        (false, Rule::Tiles(_)) if layout.wall_tile_kind(cell) == Some(WallTileKind::Face) => {
            format!(
                "a wall tile, since it has floor beside it: {walls}. It is a face, since there is floor to its south."
            )
        }
        (false, Rule::Tiles(_)) if !walls.is_empty() => format!(
            "a wall tile, since it has floor beside it: {walls}. It is a top, since there is none to its south."
        ),
        (false, Rule::Tiles(Neighbours::Four)) if at_corner => {
            "a notch. Floor touches only its corner, which the 4-rule does not look at.".into()
        }
        (false, Rule::Tiles(_)) if at_corner => {
            "a wall tile, since floor touches its corner. It is a top.".into()
        }
        (false, Rule::Tiles(_)) => {
            "rock, with no floor among its neighbours, so it is not a wall.".to_string()
        }
    };
    let thin = Facing::ALL.into_iter().filter_map(|facing| {
        Some(format!(" A thin {} stands to its {facing}.", layout.partition_on(cell.side(facing))?))
    });
    format!("Cell {cell} is {why}{}", String::from_iter(thin))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_is_a_notch_under_one_rule_and_a_wall_under_the_other() {
        let layout = undercroft::import::text("####\n#..#\n#..#\n####").unwrap();
        let why = |x, y, rule| explain(&layout[0], Cell::new(x, y), rule);
        assert!(why(0, 0, Rule::Tiles(Neighbours::Four)).contains("a notch"));
        assert!(why(0, 0, Rule::Tiles(Neighbours::Eight)).contains("a wall tile"));
        assert!(why(1, 0, Rule::Tiles(Neighbours::Four)).contains("It is a face"));
        assert!(why(1, 1, Rule::Edges).ends_with("north, west."));
    }
}
