//! A navigation mesh: the free space of a dungeon as triangles, for an engine's own pathfinder.
//!
//! Engines join polygons by rounding their corners to a grid, and go wrong where two corners round
//! to one point. So the exact [tiles](super::tiles) are first laid on a lattice no finer than that
//! grid, and the triangles are cut from its squares.

mod lattice;
mod triangles;
mod walkable;

use glam::Vec3;

use super::tiles;
use crate::assembly::{Body, Options};
use crate::kit::Kit;
use crate::layout::Layout;
use lattice::Lattice;

/// Where the feet of a body may be on one level, and on the stairs that climb from it.
#[derive(Default)]
pub(crate) struct NavMesh {
    /// The vertices, in the space of the whole dungeon. Two levels' are equal where they meet.
    pub positions: Vec<Vec3>,
    /// Three for each triangle, anticlockwise from above.
    pub indices: Vec<u32>,
}

impl NavMesh {
    /// The grid to which Godot rounds corners unless a project says otherwise, in metres.
    pub const ENGINE_GRID: f32 = 0.25;

    /// A mesh for each level, for the [`Body`] of `options`. It runs through closed gates.
    pub fn of_each(layout: &Layout, kit: &Kit, options: Options) -> Vec<Self> {
        let radius = Body::of(kit, options).radius;
        let per_side = lattice::squares_per_side(kit.cell_size(), radius);
        // A whole square then lies between the free space and any wall, so none straddles a wall.
        let radius = radius.max(kit.cell_size() / per_side as f32);
        let tiles = (0..layout.count()).map(|index| {
            let (level, above) = (&layout[index], index.checked_sub(1).map(|above| &layout[above]));
            tiles::carve((level, above), kit, options, radius, level.region())
        });
        let lattice = Lattice::new(layout, tiles, per_side);
        let walkable = walkable::squares(&lattice);
        (0..layout.count()).map(|index| triangles::cut(&lattice, &walkable, index, kit)).collect()
    }
}
