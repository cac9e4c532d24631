//! Generates partitions, the thin walls between two floor cells, which are seen from both sides.
//!
//! They are the kit's own walls or, if those have no back, two fronts. Windows are cut from them.

use glam::{Affine3A, Vec3};

use super::gates::around;
use super::solid::panel;
use super::{FallbackBuilder, cuboid};
use crate::kit::cut::{punch, split, without_ground};
use crate::kit::fit::GridMetrics;
use crate::kit::fit::frame::Opening;
use crate::kit::shape::{Shape, Span};
use crate::kit::{Bounds, Mesh, Piece, Role, Walls};

/// In cells: the limits on half the thickness of a generated partition, and on its trim's reach.
const MIN_HALF: f32 = 0.03;
const MAX_HALF: f32 = 0.08;
const MAX_TRIM: f32 = 0.13;
/// A wall whose foot or trim reaches this far, in cells, would fill too much of a small room.
const MAX_REACH: f32 = 0.3;
/// How far a wall's middle may be from the cell side, in cells, for it to count as centred.
const CENTRED: f32 = 0.012;

impl FallbackBuilder {
    /// Whether `wall` looks right from both sides as it is.
    pub fn suits_both_sides(&self, wall: &[Mesh]) -> bool {
        self.grid.walls != Walls::Blocks
            && self.grid.body().middle().abs() < CENTRED * self.grid.cell
            && self.has_back(wall)
            && Shape::of(wall).bounds.max.z < MAX_REACH * self.grid.cell
    }

    /// Whether a thin wall has about as much surface facing backward as forward.
    pub fn has_back(&self, slab: &[Mesh]) -> bool {
        const MIN_RATIO: f32 = 0.8;
        let areas = slab.iter().flat_map(Mesh::triangles).map(|[a, b, c]| (b - a).cross(c - a).z);
        let (back, front) = areas.fold((0.0, 0.0), |(back, front), area: f32| {
            (back + (-area).max(0.0), front + area.max(0.0))
        });
        back >= front * MIN_RATIO || slab.iter().all(|mesh| mesh.material.double_sided)
    }

    /// A builder for pieces between two floor cells, which uses `partition` as its wall.
    pub fn between_rooms(&self, partition: &Piece) -> Self {
        let Span { from: back, to: face } = match partition.role {
            Role::Wall => self.grid.body(),
            _ => Shape::of(&partition.meshes).scan().body(),
        };
        let grid = self.grid.with_slabs(back, face);
        Self { grid, wall: partition.meshes[..].into(), ..self.clone() }
    }

    /// Makes a partition from `wall`.
    pub fn partition(&self, wall: &Piece) -> Piece {
        let cell = self.grid.cell;
        let meshes = match self.grid.walls {
            Walls::Blocks => {
                let squash = 2.0 * MAX_HALF * cell / wall.bounds.size().z;
                Mesh::merged(
                    without_ground(wall.meshes.clone(), cell),
                    Affine3A::from_scale(Vec3::ONE.with_z(squash)),
                )
            }
            Walls::Slabs { .. } => self.back_to_back(&wall.meshes, self.grid.body()),
        };
        let name = format!("{} partition", wall.name);
        let (weight, family) = (wall.weight, wall.family.clone());
        let mut piece = Piece { weight, family, ..Piece::new(&name, Role::Partition, meshes) };
        self.between_rooms(&piece).seal(&mut piece);
        piece
    }

    /// The front half of a thin wall, with its mirror image behind it. `body` is the wall's depth.
    pub fn back_to_back(&self, slab: &[Mesh], body: Span) -> Vec<Mesh> {
        let cell = self.grid.cell;
        let plane = if self.has_back(slab) { body.middle() } else { body.from };
        let plane = plane.min(body.to - MIN_HALF * cell);
        let (_, front) = split(slab, Vec3::Z, plane);
        let reach = Shape::of(&front).bounds.max.z - plane;
        let squash = (MAX_HALF * cell / (body.to - plane)).min(MAX_TRIM * cell / reach).min(1.0);
        let half = |way: f32| {
            let place = Affine3A::from_scale(Vec3::ONE.with_z(way * squash));
            Mesh::merged(front.clone(), place * Affine3A::from_translation(Vec3::NEG_Z * plane))
        };
        Mesh::merged([half(1.0), half(-1.0)].concat(), Affine3A::IDENTITY)
    }

    /// The wall with a lined, barred opening at eye height.
    pub fn window(&self) -> Piece {
        /// `HEIGHTS` is in wall heights, and the others are in cells.
        const WIDTH: f32 = 0.42;
        const LINING: f32 = 0.045;
        const BAR: f32 = 0.02;
        const HEIGHTS: Span = Span { from: 0.36, to: 0.74 };
        let GridMetrics { cell, height, .. } = self.grid;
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
            let bar = Opening { x: around(x, BAR * cell), y };
            meshes.push(panel(&self.iron, bar, around(0.0, BAR * cell)));
        }
        Piece::new("fallback window", Role::Window, Mesh::merged(meshes, Affine3A::IDENTITY))
    }
}
