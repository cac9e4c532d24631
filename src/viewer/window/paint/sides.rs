//! Finds the cell sides that a click or a drag means: the nearest one, or a straight line of them.

use bevy::prelude::*;
use undercroft::kit::Role;
use undercroft::layout::{Facing, Side};

use crate::viewer::window::Pointer;
use crate::viewer::window::pointer::cell_at;

/// A drag of fewer cells than this is a click.
const MIN_DRAG: f32 = 0.6;

/// The side of the wall or gate under the pointer, or else the one nearest to it on the ground.
pub(super) fn pointed_at(pointer: &Pointer) -> Option<Side> {
    let standing = pointer.piece.filter(|piece| matches!(piece.role, Role::Wall | Role::Gate));
    standing.and_then(|piece| piece.side()).or(pointer.point.map(nearest))
}

pub(super) fn nearest(point: Vec2) -> Side {
    let cell = cell_at(point);
    let from_middle = point - vec2(cell.x as f32, cell.y as f32);
    let toward = |facing: &Facing| from_middle.dot(facing.to_world().xz());
    let facing = Facing::ALL.into_iter().max_by(|a, b| toward(a).total_cmp(&toward(b)));
    cell.side(facing.unwrap_or(Facing::North))
}

/// The sides along the grid line on which a drag began, as far as it has gone. There are none
/// while it is only a click.
pub(super) fn dragged_over(from: Vec2, to: Vec2) -> Vec<Side> {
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
        assert_eq!(nearest(vec2(2.6, 5.1)), Cell::new(3, 5).side(Facing::West));
    }
}
