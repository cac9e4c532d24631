//! Slabs for the sides that two floor cells share, which are seen from both: the kit's own walls if
//! they will do, or else their fronts back to back. Also a window cut in one.

use glam::{Affine3A, Vec3};

use super::gates::around;
use super::{Workshop, cuboid};
use crate::kit::cut::{punch, split, without_ground};
use crate::kit::fit::Grid;
use crate::kit::fit::frame::Opening;
use crate::kit::shape::{Shape, Span};
use crate::kit::{Bounds, Mesh, Piece, Role, Walls};

/// In cells: how far the body of a made partition reaches to each side, at least and at most, and
/// how far its trim does.
const THINNEST: f32 = 0.03;
const THICKEST: f32 = 0.08;
const FURTHEST: f32 = 0.13;
/// A wall whose foot or trim reaches this far, in cells, would fill too much of a small room.
const SPRAWLING: f32 = 0.3;
/// How far off its side the middle of a wall may be, in cells, for it to count as centred.
const CENTRED: f32 = 0.012;

impl Workshop {
    /// Whether `wall` looks right from both sides as it is.
    pub fn suits_both_sides(&self, wall: &[Mesh]) -> bool {
        self.grid.walls != Walls::Blocks
            && self.grid.body().middle().abs() < CENTRED * self.grid.cell
            && self.has_back(wall)
            && Shape::of(wall).bounds.max.z < SPRAWLING * self.grid.cell
    }

    /// Whether most of a slab is drawn from behind, as it is from the front.
    pub fn has_back(&self, slab: &[Mesh]) -> bool {
        const MOST: f32 = 0.8;
        let areas = slab.iter().flat_map(Mesh::triangles).map(|[a, b, c]| (b - a).cross(c - a).z);
        let (back, front) = areas.fold((0.0, 0.0), |(back, front), area: f32| {
            (back + (-area).max(0.0), front + area.max(0.0))
        });
        back >= front * MOST || slab.iter().all(|mesh| mesh.material.double_sided)
    }

    /// A workshop for what stands between two floor cells, whose wall is `partition`.
    pub fn between_rooms(&self, partition: &Piece) -> Self {
        let Span { from: back, to: face } = match partition.role {
            Role::Wall => self.grid.body(),
            _ => Shape::of(&partition.meshes).scan().body(),
        };
        let grid = self.grid.with_slabs(back, face);
        Self { grid, wall: partition.meshes.clone(), ..self.clone() }
    }

    /// `wall`, as a partition.
    pub fn partition(&self, wall: &Piece) -> Piece {
        let cell = self.grid.cell;
        let meshes = match self.grid.walls {
            Walls::Blocks => {
                let squash = 2.0 * THICKEST * cell / wall.bounds.size().z;
                Mesh::merged(
                    without_ground(wall.meshes.clone(), cell),
                    Affine3A::from_scale(Vec3::ONE.with_z(squash)),
                )
            }
            Walls::Slabs { .. } => self.back_to_back(&wall.meshes, self.grid.body()),
        };
        let name = format!("{} partition", wall.name);
        let mut piece = Piece { weight: wall.weight, ..Piece::new(&name, Role::Partition, meshes) };
        self.between_rooms(&piece).caulk(&mut piece);
        piece
    }

    /// The front of a slab whose body has this depth, with its mirror image behind it.
    pub fn back_to_back(&self, slab: &[Mesh], body: Span) -> Vec<Mesh> {
        let cell = self.grid.cell;
        let plane = if self.has_back(slab) { body.middle() } else { body.from };
        let plane = plane.min(body.to - THINNEST * cell);
        let (_, front) = split(slab, Vec3::Z, plane);
        let reach = Shape::of(&front).bounds.max.z - plane;
        let squash = (THICKEST * cell / (body.to - plane)).min(FURTHEST * cell / reach).min(1.0);
        let half = |way: f32| {
            let place = Affine3A::from_scale(Vec3::ONE.with_z(way * squash));
            Mesh::merged(front.clone(), place * Affine3A::from_translation(Vec3::NEG_Z * plane))
        };
        Mesh::merged([half(1.0), half(-1.0)].concat(), Affine3A::IDENTITY)
    }

    /// The wall with a lined opening at the height of the eye, and bars across that.
    pub fn window(&self) -> Piece {
        /// In cells; and in wall heights.
        const WIDTH: f32 = 0.42;
        const LINING: f32 = 0.045;
        const BAR: f32 = 0.02;
        const HEIGHTS: Span = Span { from: 0.36, to: 0.74 };
        let Grid { cell, height, .. } = self.grid;
        let y = Span { from: 0.0, to: height }.part(HEIGHTS);
        let opening = Opening { x: around(0.0, WIDTH * cell), y };
        let cut = Opening {
            x: around(0.0, (WIDTH + LINING) * cell),
            y: around(y.middle(), y.length() + LINING * cell),
        };
        let (mut meshes, _) = punch(&self.wall, &cut.corners());

        let depth = around(0.0, self.grid.body().length() + 1.5 * LINING * cell);
        meshes.extend(self.lining(opening, LINING * cell, depth));
        let Bounds { min, max } = opening.through(depth);
        let beside = Vec3::new(1.5, 0.0, 0.3) * LINING * cell;
        meshes.push(cuboid(
            &self.trim,
            min - beside - Vec3::Y * LINING * cell,
            max.with_y(min.y) + beside,
        ));
        for x in [-1.0, 1.0].map(|side| side * WIDTH * cell / 6.0) {
            let Bounds { min, max } =
                Opening { x: around(x, BAR * cell), y }.through(around(0.0, BAR * cell));
            meshes.push(cuboid(&self.iron, min, max));
        }
        Piece::new("fallback window", Role::Window, Mesh::merged(meshes, Affine3A::IDENTITY))
    }
}
