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
use crate::kit::{Bounds, Kit};
use crate::layout::Layout;
use lattice::Lattice;

/// Where the feet of a body may be: on one level and the stairs that climb from it, or at one gate.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NavMesh {
    /// The vertices, in the space of the whole dungeon. Two meshes' are equal where they meet.
    pub positions: Vec<Vec3>,
    /// Three for each triangle, anticlockwise from above.
    pub indices: Vec<u32>,
}

impl NavMesh {
    /// The grid to which Godot rounds corners unless a project says otherwise, in metres.
    pub(crate) const ENGINE_GRID: f32 = 0.25;

    /// A mesh for each level, and then one for each of `barriers`, for the [`Body`] of `options`.
    ///
    /// A barrier is a level and a box on it, such as a gate's. Its mesh is the part that a body
    /// could not use while the box was solid, and is left out of the level's.
    pub(crate) fn of_each(
        layout: &Layout,
        kit: &Kit,
        options: Options,
        barriers: &[(usize, Bounds)],
    ) -> Vec<Self> {
        let radius = Body::of(kit, options).radius;
        let per_side = lattice::squares_per_side(kit.cell_size(), radius);
        // A whole square then lies between the free space and any wall, so none straddles a wall.
        let radius = radius.max(kit.cell_size() / per_side as f32);
        let tiles = (0..layout.count()).map(|index| {
            let (level, above) = (&layout[index], index.checked_sub(1).map(|above| &layout[above]));
            tiles::carve((level, above), kit, options, radius, level.region())
        });
        let mut lattice = Lattice::new(layout, tiles, per_side);
        for (nth, &(level, bounds)) in barriers.iter().enumerate() {
            lattice.set_apart(level, bounds.grown(Vec3::splat(radius)), layout.count() + nth, kit);
        }
        let walkable = walkable::squares(&lattice);
        let mut meshes = vec![Self::default(); layout.count() + barriers.len()];
        for level in 0..layout.count() {
            triangles::cut(&lattice, &walkable, level, kit, &mut meshes);
        }
        meshes
    }
}
