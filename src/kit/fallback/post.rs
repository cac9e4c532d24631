//! Generates a post, the pillar that covers a wall joint. If possible it is the kit's own wall,
//! mitred round four sides, so that the wall's base, cap and texture continue round corners.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec2, Vec3};

use super::solid::lathe;
use super::{FallbackBuilder, cuboid};
use crate::kit::cut::{cap, punch, without_ground};
use crate::kit::shape::Shape;
use crate::kit::solid::Triangle;
use crate::kit::{Mesh, Piece, Role};

/// How far the post protrudes from the wall, and its minimum half-width, in cells.
const PROTRUSION: f32 = 0.025;
const MIN_HALF_WIDTH: f32 = 0.06;
/// Anything that protrudes from the wall by more than this many cells is loose decoration.
pub(super) const TRIM: f32 = 0.08;
/// A wall whose top is above this many wall heights has battlements.
const MAX_TOP: f32 = 1.05;
/// An offset against z-fighting, in cells.
const Z_FIGHT_OFFSET: f32 = 0.003;
/// The factor that takes a mitred post's faces out of the wall's planes. It is no round number, such
/// as a model's sizes are, and moves them further than a post is ever moved beside a gate.
const NARROWED: f32 = 0.955;

impl FallbackBuilder {
    /// A square post.
    pub fn post(&self) -> Piece {
        let (wall, grid) = (Shape::of(&*self.wall).bounds, self.grid);
        // Mitring would cut through loose stones and battlements.
        let is_neat =
            wall.max.z <= grid.body().to + grid.cell * TRIM && wall.max.y <= grid.height * MAX_TOP;
        let meshes = if is_neat { self.mitred_wall() } else { self.plain_post() };
        Piece::new("fallback post", Role::Post, Mesh::merged(meshes, Affine3A::IDENTITY))
    }

    /// A plain post with a base and a cap, in the wall's colour.
    fn plain_post(&self) -> Vec<Mesh> {
        /// Pairs of (width, height), as multiples of the shaft's width and the wall's height.
        const PLINTH: [(f32, f32); 3] = [(1.15, 0.0), (1.15, 0.09), (1.0, 0.11)];
        const SHAFT: [(f32, f32); 2] = [(1.0, 0.11), (1.0, 0.89)];
        const CAP: [(f32, f32); 5] =
            [(1.0, 0.89), (1.15, 0.91), (1.15, 0.985), (1.0, 1.0), (0.0, 1.0)];
        let (half, height) = (self.half_width(), self.grid.height);
        let part = |material, profile: &[(f32, f32)]| {
            let scaled = profile.iter().map(|&(out, up)| (out * half, up * height));
            lathe(material, 4, &Vec::from_iter(scaled))
        };
        vec![part(&self.trim, &PLINTH), part(&self.stone, &SHAFT), part(&self.trim, &CAP)]
    }

    pub(super) fn half_width(&self) -> f32 {
        (self.grid.body().length() / 2.0 + self.grid.cell * PROTRUSION)
            .max(self.grid.cell * MIN_HALF_WIDTH)
    }

    /// Whether the side of a panel or a rib on the post is in the plane of one of the wall's faces.
    /// The wall runs into the post, so the two would z-fight.
    fn shares_a_plane_with_wall(&self, post: &[Mesh]) -> bool {
        /// In cells.
        const SAME_PLANE: f32 = 2e-4;
        /// The least area of a panel or a rib, in square cells.
        const MIN_AREA: f32 = 3e-4;
        let depths = |meshes: &[Mesh]| {
            let faces = meshes.iter().flat_map(Triangle::all_of).filter(|face| face.is_across(2));
            let mut faces = Vec::from_iter(faces.map(|face| (face.corners[0].z, face.area())));
            faces.sort_by(|a, b| a.0.total_cmp(&b.0));
            let planes = faces.chunk_by(|a, b| b.0 - a.0 < SAME_PLANE / 4.0 * self.grid.cell);
            let is_large = |plane: &&[(f32, f32)]| {
                plane.iter().map(|face| face.1).sum::<f32>() > MIN_AREA * self.grid.cell.powi(2)
            };
            Vec::from_iter(planes.filter(is_large).map(|plane| plane[0].0))
        };
        let of_wall = depths(&self.wall);
        let is_shared =
            |z: &f32| of_wall.iter().any(|own| (own - z).abs() < SAME_PLANE * self.grid.cell);
        depths(post).iter().any(is_shared)
    }

    fn mitred_wall(&self) -> Vec<Mesh> {
        let (cell, body) = (self.grid.cell, self.grid.body());
        let half = self.half_width();
        // Cuts run along Z, so the wall is laid on its face, which is then `half` from the axis.
        let laid = Affine3A::from_rotation_x(-FRAC_PI_2);
        let wall = Mesh::merged(
            self.wall.to_vec(),
            laid * Affine3A::from_translation(Vec3::Z * (half - body.to)),
        );
        let (near, far) = (half - body.length() / 2.0, half + cell * TRIM);
        let wedge = [(-near, near), (near, near), (far, far), (-far, far)].map(Vec2::from);
        let (_, side) = punch(&wall, &wedge.map(|corner| corner - Vec2::Y * cell * 1e-4));
        let sides = (0..4u8).flat_map(|quarter| {
            let turn = Affine3A::from_rotation_y(f32::from(quarter) * FRAC_PI_2);
            Mesh::merged(side.clone(), turn * laid.inverse())
        });
        let sides = without_ground(sides.collect(), cell);
        let scale = if self.shares_a_plane_with_wall(&sides) { NARROWED } else { 1.0 };
        let mut meshes = Mesh::merged(sides, Affine3A::from_scale(Vec3::new(scale, 1.0, scale)));
        // Add a core to show through any crack, and close the top in the colour of the wall's top.
        let core = Shape::of(&*self.wall).scan().core().to.min(body.to) - body.to + half;
        let core = (core - cell * Z_FIGHT_OFFSET).max(half / 2.0) * scale;
        let top = Shape::of(&meshes).bounds.max.y;
        let raised = Affine3A::from_translation(Vec3::Y * cell * Z_FIGHT_OFFSET);
        meshes.extend(Mesh::merged(cap(&meshes, Vec3::Y, top), raised));
        let core_top = top.max(self.grid.height) + cell * Z_FIGHT_OFFSET / 2.0;
        let min = Vec3::new(-core, 0.0, -core);
        meshes.push(cuboid(&self.trim, min, Vec3::new(core, core_top, core)));
        meshes
    }
}
