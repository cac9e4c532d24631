//! Posts. Slabs have thickness, so where they turn or cross they leave a notch and overlap. One
//! post on that grid vertex covers both.

use glam::Vec3;

use super::Placed;
use super::shell::Shell;
use crate::kit::Walls;
use crate::layout::{Cell, Facing};

impl Shell<'_> {
    /// The posts that belong to a floor cell: those at whose vertex it is the first floor cell.
    pub(super) fn posts_of(&self, cell: Cell) -> impl Iterator<Item = Placed> {
        Facing::ALL.into_iter().filter_map(move |corner| self.post(cell, corner))
    }

    /// The post at the clockwise end of a floor cell's `corner` side.
    fn post(&self, cell: Cell, corner: Facing) -> Option<Placed> {
        let Walls::Slabs { back, face } = self.kit.walls() else { return None };
        let (ahead, right) = (cell.step(corner), cell.step(corner.right()));
        let across = ahead.step(corner.right());
        if [ahead, right, across].into_iter().any(|it| it < cell && self.layout.is_floor(it)) {
            return None;
        }
        let arms = [
            cell.side(corner),
            cell.side(corner.right()),
            across.side(corner.opposite()),
            across.side(corner.left()),
        ];
        let walls =
            arms.map(|arm| self.layout.is_floor(arm.cell) != self.layout.is_floor(arm.beyond()));
        let turns = (walls[0] || walls[2]) && (walls[1] || walls[3]);
        if !turns && arms.iter().all(|&arm| self.layout.gate_on(arm).is_none()) {
            return None;
        }
        let piece = self.posts.at(cell, corner)?;
        let size = self.kit.cell_size();
        let width = (back.abs().max(face.abs()) * 2.0 + 0.2 * size).min(0.375 * size);
        Some(Placed {
            scale: Vec3::new(width, self.kit.wall_height() * 1.04, width) / piece.bounds.size(),
            ..Placed::new(piece, cell, cell.to_world(size).midpoint(across.to_world(size)))
        })
    }
}
