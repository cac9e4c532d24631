//! Fallbacks for the roles that a kit lacks: cut from its own floor and wall where that is
//! possible, and otherwise built in its colours.

mod gates;
mod mortar;
mod solid;

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, UVec2, Vec3};

use super::fit::{FLAT_CEILING, Grid, TORCH_TOP};
use super::{Fit, Material, Mesh, Piece, Role, Walls};
use crate::kit::sketch::Sketch;
pub(super) use mortar::{ledges, settle};
pub(super) use solid::cuboid;
use solid::lathe;

/// What fallbacks are made from.
pub(super) struct Workshop {
    pub grid: Grid,
    floor: Vec<Mesh>,
    wall: Vec<Mesh>,
    stone: Arc<Material>,
    trim: Arc<Material>,
    wood: Arc<Material>,
    iron: Arc<Material>,
}

impl Workshop {
    /// With the kit's main floor and wall, if it has them.
    pub fn new(grid: Grid, floor: Option<&Piece>, wall: Option<&Piece>) -> Self {
        let seen = wall.map(|wall| (wall, Vec3::Z)).or(floor.map(|floor| (floor, Vec3::Y)));
        let color =
            seen.and_then(|(piece, from)| average_color(piece, from)).unwrap_or(Vec3::splat(0.4));
        let workshop = Self {
            grid,
            floor: Vec::new(),
            wall: Vec::new(),
            stone: paint("stone", color).into(),
            trim: paint("trim", color * 0.62).into(),
            wood: paint("wood", Vec3::new(0.3, 0.14, 0.06).lerp(color, 0.12)).into(),
            iron: Material {
                roughness: 0.55,
                ..paint("iron", Vec3::splat(0.045).lerp(color, 0.08))
            }
            .into(),
        };
        let sound = |mut piece: Piece| {
            workshop.caulk(&mut piece);
            piece.meshes
        };
        let floor = sound(floor.cloned().unwrap_or_else(|| workshop.floor()));
        let wall = sound(wall.cloned().unwrap_or_else(|| workshop.wall()));
        Self { floor, wall, ..workshop }
    }

    /// Four bevelled flagstones.
    pub fn floor(&self) -> Piece {
        let flag = lathe(
            &self.trim,
            4,
            &[(0.0, -0.04), (0.25, -0.04), (0.25, -0.01), (0.24, 0.0), (0.0, 0.0)],
        );
        let flags =
            [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].into_iter().flat_map(|(x, z)| {
                Mesh::merged([flag.clone()], Affine3A::from_translation(Vec3::new(x, 0.0, z) / 4.0))
            });
        Piece::new(
            "fallback floor",
            Role::Floor,
            Mesh::merged(flags, Affine3A::from_scale(Vec3::splat(self.grid.cell))),
        )
    }

    /// A plain wall, between a plinth and a cap.
    pub fn wall(&self) -> Piece {
        let Grid { cell, height, walls, .. } = self.grid;
        let trim = if walls == Walls::Blocks { 0.0 } else { cell * 0.02 };
        let courses = [
            (&self.trim, 0.0, 0.1, trim),
            (&self.stone, 0.1, 0.93, 0.0),
            (&self.trim, 0.93, 1.0, trim),
        ];
        let meshes = courses.map(|(material, from, to, out)| {
            let half = Vec3::new(cell / 2.0, 0.0, self.grid.body().to + out);
            cuboid(material, (-half).with_y(from * height), half.with_y(to * height))
        });
        Piece::new("fallback wall", Role::Wall, Mesh::merged(meshes, Affine3A::IDENTITY))
    }

    /// A square pier with a plinth and a cap.
    pub fn post(&self) -> Piece {
        let Grid { cell, height, .. } = self.grid;
        let r = (self.grid.body().length() * 0.65).max(cell * 0.07);
        let part = |material, profile: &[(f32, f32)]| {
            lathe(
                material,
                4,
                &profile.iter().map(|&(out, up)| (out * r, up * height)).collect::<Vec<_>>(),
            )
        };
        let meshes = [
            part(&self.trim, &[(1.15, 0.0), (1.15, 0.09), (1.0, 0.11)]),
            part(&self.stone, &[(1.0, 0.11), (1.0, 0.89)]),
            part(&self.trim, &[(1.0, 0.89), (1.15, 0.91), (1.15, 0.985), (1.0, 1.0), (0.0, 1.0)]),
        ];
        Piece::new("fallback post", Role::Post, Mesh::merged(meshes, Affine3A::IDENTITY))
    }

    /// The floor, upside down.
    pub fn ceiling(&self) -> Piece {
        let over = Fit {
            rotation: Vec3::X * 180.0,
            offset: Vec3::Y * self.grid.height * FLAT_CEILING,
            ..Fit::default()
        };
        Piece::new(
            "fallback ceiling",
            Role::Ceiling,
            Mesh::merged(self.floor.clone(), over.transform()),
        )
    }

    /// A burning brand in an iron bracket. It is drawn one unit high, with its top at 0.
    pub fn torch(&self) -> Piece {
        let fire = Material {
            emissive: Vec3::new(6.0, 2.2, 0.35),
            ..paint("flame", Vec3::new(1.0, 0.5, 0.1))
        };
        let brand = [
            lathe(&self.wood, 6, &[(0.0, -1.0), (0.035, -1.0), (0.06, -0.42)]),
            lathe(&self.iron, 6, &[(0.06, -0.46), (0.13, -0.36), (0.13, -0.3), (0.0, -0.32)]),
            lathe(&self.iron, 6, &[(0.0, -0.72), (0.07, -0.72), (0.07, -0.65), (0.0, -0.65)]),
            lathe(&fire.into(), 5, &[(0.05, -0.32), (0.1, -0.22), (0.05, -0.1), (0.0, 0.0)]),
        ];
        let lean = Affine3A::from_translation(Vec3::Z * 0.36) * Affine3A::from_rotation_x(0.25);
        let mut meshes = Mesh::merged(brand, lean);
        meshes.push(cuboid(&self.iron, Vec3::new(-0.09, -0.85, 0.0), Vec3::new(0.09, -0.5, 0.035)));
        meshes.push(cuboid(
            &self.iron,
            Vec3::new(-0.025, -0.69, 0.0),
            Vec3::new(0.025, -0.64, 0.16),
        ));
        let Grid { cell, height, .. } = self.grid;
        let hang = Affine3A::from_translation(Vec3::Y * height * TORCH_TOP)
            * Affine3A::from_scale(Vec3::splat(height.min(cell * 1.25) * 0.27));
        let flame = Some(hang.transform_point3(lean.transform_point3(Vec3::Y * -0.18)));
        Piece { flame, ..Piece::new("fallback torch", Role::Torch, Mesh::merged(meshes, hang)) }
    }

    /// A key with a round bow and two teeth. It is drawn one unit long.
    pub fn key(&self) -> Piece {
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
}

fn paint(name: &str, color: Vec3) -> Material {
    Material {
        name: format!("fallback {name}"),
        base_color: color.extend(1.0),
        ..Material::default()
    }
}

/// The colour of a piece, seen from afar.
fn average_color(piece: &Piece, from: Vec3) -> Option<Vec3> {
    const SIDE: u32 = 24;
    let mut sketch = Sketch::framing(UVec2::splat(SIDE), piece.bounds, from);
    piece.meshes.iter().for_each(|mesh| sketch.draw(mesh, Affine3A::IDENTITY));
    let seen: Vec<_> = (0..SIDE * SIDE).filter_map(|i| sketch.at(i % SIDE, i / SIDE)).collect();
    (!seen.is_empty())
        .then(|| seen.iter().map(|surface| surface.color).sum::<Vec3>() / seen.len() as f32)
}
