//! The Wall tool: draws thin walls and windows along the sides of cells, and takes them away.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;
use undercroft::edit::Edit;
use undercroft::layout::{Facing, PartitionKind, Side};

use super::Tool;
use crate::viewer::window::interface::show;
use crate::viewer::window::pointer::{cell_at, nearest_side};
use crate::viewer::window::{Editor, Guides, Pointer, theme, widgets};

/// A drag of fewer cells than this is a click.
const MIN_DRAG: f32 = 0.6;

impl Tool {
    pub const WALL: Self = Self {
        name: "Wall",
        icon: icons::WALL,
        key: "W",
        hint: "Click a side of a cell, or drag along several",
        gesture: |world| _ = world.run_system_cached(gesture),
        options: |world, ui| show(world, ui, options),
    };
}

/// What the tool draws. With `None` it takes walls away.
#[derive(Resource)]
struct NewWall(Option<PartitionKind>);

pub fn plugin(app: &mut App) {
    app.insert_resource(NewWall(Some(PartitionKind::Wall)));
}

fn gesture(
    pointer: Res<Pointer>,
    new: Res<NewWall>,
    mut guides: ResMut<Guides>,
    mut editor: Editor,
) {
    let mut sides = pointer.drag.map(|drag| dragged_over(drag.from, drag.to)).unwrap_or_default();
    if sides.is_empty() {
        sides.extend(pointer.side(editor.level()).or(pointer.point.map(nearest_side)));
    }
    sides.iter().for_each(|&side| guides.wall(editor.level(), side, theme::ACCENT));
    if pointer.drag.is_some_and(|drag| drag.is_over) {
        editor.edit(match new.0 {
            Some(kind) => Edit::DrawWalls(sides, kind),
            None => Edit::EraseWalls(sides),
        });
    }
}

fn options(InMut(ui): InMut<Ui>, mut new: ResMut<NewWall>) {
    Tool::WALL.heading(ui);
    let kinds = [
        (Some(PartitionKind::Wall), "Wall"),
        (Some(PartitionKind::Window), "Window"),
        (None, "Take away"),
    ];
    widgets::segments(ui, &mut new.0, kinds);
    widgets::advice(
        ui,
        "A thin wall stands between two cells of floor. If it cuts a room in two, each part is a room.",
    );
}

/// The sides along the grid line on which a drag began, as far as it has gone. There are none
/// while it is only a click.
fn dragged_over(from: Vec2, to: Vec2) -> Vec<Side> {
    // A corner is named by the cell to its north-west.
    let [first, last] = [from, to].map(|point| cell_at(point - 0.5));
    let reach = (to - from).abs();
    if reach.max_element() < MIN_DRAG {
        Vec::new()
    } else if reach.x > reach.y {
        let columns = first.x.min(last.x) + 1..=first.x.max(last.x);
        columns.map(|x| first.offset(x - first.x, 0).side(Facing::South)).collect()
    } else {
        let rows = first.y.min(last.y) + 1..=first.y.max(last.y);
        rows.map(|y| first.offset(0, y - first.y).side(Facing::East)).collect()
    }
}

#[cfg(test)]
mod tests {
    use undercroft::Cell;

    use super::*;

    #[test]
    fn a_drag_keeps_to_the_line_that_it_began_on_whichever_way_it_goes() {
        let across = [2, 3, 4].map(|x| Cell::new(x, 2).side(Facing::South));
        assert_eq!(dragged_over(vec2(1.6, 2.4), vec2(4.4, 3.3)), across);
        assert_eq!(dragged_over(vec2(4.4, 2.7), vec2(1.3, 1.9)), across);
        let down = [0, 1].map(|y| Cell::new(3, y).side(Facing::East));
        assert_eq!(dragged_over(vec2(3.3, 1.6), vec2(3.9, -0.4)), down);
        assert_eq!(dragged_over(vec2(3.3, 1.6), vec2(3.5, 1.9)), []);
        assert_eq!(nearest_side(vec2(2.6, 5.1)), Cell::new(3, 5).side(Facing::West));
    }
}
