//! Generates a torch and a key for a kit that has none. A modern kit gets a lamp and a key card.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::solid::{cuboid, lathe};
use super::{FallbackBuilder, paint};
use crate::kit::fit::{GridMetrics, TORCH_TOP};
use crate::kit::{Material, Mesh, Piece, Role};

impl FallbackBuilder {
    pub fn torch(&self) -> Piece {
        if self.is_modern() { self.lamp() } else { self.wooden_torch() }
    }

    pub fn key(&self) -> Piece {
        if self.is_modern() { self.card() } else { self.brass_key() }
    }

    /// A wooden torch in an iron bracket. It is modelled one unit high, with its top at 0.
    fn wooden_torch(&self) -> Piece {
        let fire = Material {
            emissive: Vec3::new(6.0, 2.2, 0.35),
            ..paint("flame", Vec3::new(1.0, 0.5, 0.1))
        };
        let wooden_torch = [
            lathe(&self.wood, 6, &[(0.0, -1.0), (0.035, -1.0), (0.06, -0.42)]),
            lathe(&self.iron, 6, &[(0.06, -0.46), (0.13, -0.36), (0.13, -0.3), (0.0, -0.32)]),
            lathe(&self.iron, 6, &[(0.0, -0.72), (0.07, -0.72), (0.07, -0.65), (0.0, -0.65)]),
            lathe(&fire.into(), 5, &[(0.05, -0.32), (0.1, -0.22), (0.05, -0.1), (0.0, 0.0)]),
        ];
        let lean = Affine3A::from_translation(Vec3::Z * 0.36) * Affine3A::from_rotation_x(0.25);
        let mut meshes = Mesh::merged(wooden_torch, lean);
        meshes.push(cuboid(&self.iron, Vec3::new(-0.09, -0.85, 0.0), Vec3::new(0.09, -0.5, 0.035)));
        let arm = cuboid(&self.iron, Vec3::new(-0.025, -0.69, 0.0), Vec3::new(0.025, -0.64, 0.16));
        meshes.push(arm);
        let GridMetrics { cell, height, .. } = self.grid;
        let hang = Affine3A::from_translation(Vec3::Y * height * TORCH_TOP)
            * Affine3A::from_scale(Vec3::splat(height.min(cell * 1.25) * 0.27));
        let flame = Some(hang.transform_point3(lean.transform_point3(Vec3::Y * -0.18)));
        Piece { flame, ..Piece::new("fallback torch", Role::Torch, Mesh::merged(meshes, hang)) }
    }

    /// A key with a round bow and two teeth. It is modelled one unit long.
    fn brass_key(&self) -> Piece {
        let brass =
            Arc::new(Material { roughness: 0.4, ..paint("brass", Vec3::new(0.9, 0.7, 0.3)) });
        let ring = [(0.11, -0.05), (0.22, -0.05), (0.22, 0.05), (0.11, 0.05), (0.11, -0.05)];
        let mut bow = lathe(&brass, 8, &ring);
        bow.transform(
            Affine3A::from_translation(Vec3::X * -0.28) * Affine3A::from_rotation_x(FRAC_PI_2),
        );
        let meshes = [
            bow,
            cuboid(&brass, Vec3::new(-0.08, -0.045, -0.04), Vec3::new(0.5, 0.045, 0.04)),
            cuboid(&brass, Vec3::new(0.38, -0.22, -0.03), Vec3::new(0.47, 0.0, 0.03)),
            cuboid(&brass, Vec3::new(0.22, -0.17, -0.03), Vec3::new(0.31, 0.0, 0.03)),
        ];
        let size = Affine3A::from_scale(Vec3::splat(self.grid.cell * 0.24));
        Piece::new("fallback key", Role::Key, Mesh::merged(meshes, size))
    }

    /// A strip light in a housing of the wall's colour. It is one unit long, with its top at 0.
    fn lamp(&self) -> Piece {
        let tube = Material { emissive: Vec3::new(4.0, 3.7, 3.2), ..paint("lamp", Vec3::ONE) };
        let end = |from: f32, to: f32| {
            cuboid(&self.iron, Vec3::new(from, -0.27, 0.06), Vec3::new(to, -0.03, 0.2))
        };
        let meshes = [
            cuboid(&self.trim, Vec3::new(-0.5, -0.3, 0.0), Vec3::new(0.5, 0.0, 0.06)),
            cuboid(&tube.into(), Vec3::new(-0.38, -0.23, 0.06), Vec3::new(0.38, -0.07, 0.17)),
            end(-0.47, -0.38),
            end(0.38, 0.47),
        ];
        let GridMetrics { cell, height, .. } = self.grid;
        let hang = Affine3A::from_translation(Vec3::Y * height * TORCH_TOP)
            * Affine3A::from_scale(Vec3::splat(height.min(cell) * 0.3));
        // In front of the tube, so that the light does not only graze the wall.
        let flame = Some(hang.transform_point3(Vec3::new(0.0, -0.15, 0.3)));
        Piece { flame, ..Piece::new("fallback lamp", Role::Torch, Mesh::merged(meshes, hang)) }
    }

    /// A card with a stripe and a chip. It is modelled one unit long.
    fn card(&self) -> Piece {
        let plastic = Arc::new(Material { roughness: 0.4, ..paint("card", Vec3::splat(0.85)) });
        let meshes = [
            cuboid(&plastic, Vec3::new(-0.5, -0.32, -0.03), Vec3::new(0.5, 0.32, 0.03)),
            cuboid(&self.iron, Vec3::new(-0.44, 0.1, -0.05), Vec3::new(0.44, 0.24, 0.05)),
            cuboid(&self.iron, Vec3::new(-0.38, -0.2, -0.05), Vec3::new(-0.16, -0.02, 0.05)),
        ];
        let size = Affine3A::from_scale(Vec3::splat(self.grid.cell * 0.2));
        Piece::new("fallback card", Role::Key, Mesh::merged(meshes, size))
    }
}
