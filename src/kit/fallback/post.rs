//! The fallback post. Where it can be, it is the kit's own wall, mitred round four sides, so that
//! its plinth, its cap and its texture run on round each corner.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec2, Vec3};

use super::solid::lathe;
use super::{Workshop, cuboid};
use crate::kit::cut::{cap, punch, without_ground};
use crate::kit::shape::Shape;
use crate::kit::{Mesh, Piece, Role};

/// How far it stands out from the wall, and its least half-width, in cells.
const PROUD: f32 = 0.025;
const SLIMMEST: f32 = 0.06;
/// What stands further out from the wall than this many cells is loose decoration.
pub(super) const TRIM: f32 = 0.08;
/// The highest top of a wall that has no battlements, for its height.
const RAGGED: f32 = 1.05;
/// What keeps two faces from flickering, in cells.
const APART: f32 = 0.003;

impl Workshop {
    /// A square pier.
    pub fn post(&self) -> Piece {
        let (wall, grid) = (Shape::of(&self.wall).bounds, self.grid);
        // Loose stones and battlements would be cut through.
        let is_neat =
            wall.max.z <= grid.body().to + grid.cell * TRIM && wall.max.y <= grid.height * RAGGED;
        let meshes = if is_neat { self.mitred_wall() } else { self.plain_pier() };
        Piece::new("fallback post", Role::Post, Mesh::merged(meshes, Affine3A::IDENTITY))
    }

    /// With a plinth and a cap, in the wall's colour.
    fn plain_pier(&self) -> Vec<Mesh> {
        /// Widths for the shaft's, and heights for the wall's.
        const PLINTH: [(f32, f32); 3] = [(1.15, 0.0), (1.15, 0.09), (1.0, 0.11)];
        const SHAFT: [(f32, f32); 2] = [(1.0, 0.11), (1.0, 0.89)];
        const CAP: [(f32, f32); 5] =
            [(1.0, 0.89), (1.15, 0.91), (1.15, 0.985), (1.0, 1.0), (0.0, 1.0)];
        let (half, height) = (self.half_width(), self.grid.height);
        let part = |material, profile: &[(f32, f32)]| {
            lathe(
                material,
                4,
                &Vec::from_iter(profile.iter().map(|&(out, up)| (out * half, up * height))),
            )
        };
        vec![part(&self.trim, &PLINTH), part(&self.stone, &SHAFT), part(&self.trim, &CAP)]
    }

    fn half_width(&self) -> f32 {
        (self.grid.body().length() / 2.0 + self.grid.cell * PROUD).max(self.grid.cell * SLIMMEST)
    }

    fn mitred_wall(&self) -> Vec<Mesh> {
        let (cell, body) = (self.grid.cell, self.grid.body());
        let half = self.half_width();
        // Cuts run along Z, so the wall is laid on its face, which is then `half` from the axis.
        let laid = Affine3A::from_rotation_x(-FRAC_PI_2);
        let wall = Mesh::merged(
            self.wall.clone(),
            laid * Affine3A::from_translation(Vec3::Z * (half - body.to)),
        );
        let (near, far) = (half - body.length() / 2.0, half + cell * TRIM);
        let wedge = [(-near, near), (near, near), (far, far), (-far, far)].map(Vec2::from);
        let (_, side) = punch(&wall, &wedge.map(|corner| corner - Vec2::Y * cell * 1e-4));
        let sides = (0..4u8).flat_map(|quarter| {
            Mesh::merged(
                side.clone(),
                Affine3A::from_rotation_y(f32::from(quarter) * FRAC_PI_2) * laid.inverse(),
            )
        });
        let mut meshes = without_ground(sides.collect(), cell);
        // The core shows through any crack. The top is closed in the colour of the wall's own.
        let core = Shape::of(&self.wall).scan().core().to.min(body.to) - body.to + half;
        let core = (core - cell * APART).max(half / 2.0);
        let top = Shape::of(&meshes).bounds.max.y;
        let raised = Affine3A::from_translation(Vec3::Y * cell * APART);
        meshes.extend(Mesh::merged(cap(&meshes, Vec3::Y, top), raised));
        let core_top = top.max(self.grid.height) + cell * APART / 2.0;
        meshes.push(cuboid(
            &self.trim,
            Vec3::new(-core, 0.0, -core),
            Vec3::new(core, core_top, core),
        ));
        meshes
    }
}
