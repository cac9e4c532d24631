//! Generates fallbacks: placeholder pieces for the roles that a kit has no model for. They are cut
//! from its own floor and wall where possible, and otherwise built in its colours.

mod decor;
mod gates;
mod partitions;
mod post;
mod repair;
mod solid;
mod stairs;
mod wide;

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::appearance::Appearance;
use super::fit::{FLAT_CEILING, Grid};
use super::style::Style;
use super::{Fit, Material, Mesh, Piece, Role, Walls};
pub(super) use repair::{avoid_z_fighting, ledges};
pub(super) use solid::cuboid;
use solid::lathe;

const PLAIN_STONE: Vec3 = Vec3::splat(0.4);
const WOOD: Vec3 = Vec3::new(0.3, 0.14, 0.06);
const STEEL: Vec3 = Vec3::new(0.3, 0.33, 0.38);
const IRON: Vec3 = Vec3::splat(0.045);

/// Builds fallback pieces from a kit's grid, main floor, main wall and colours.
#[derive(Clone)]
pub(super) struct FallbackBuilder {
    pub grid: Grid,
    /// How many map cells `grid.cell` spans. It is 1, except when building wide gates.
    pub width: u8,
    style: Style,
    floor: Vec<Mesh>,
    wall: Vec<Mesh>,
    stone: Arc<Material>,
    trim: Arc<Material>,
    /// Paler stone and paler metal, for parts that should stand out.
    dressed: Arc<Material>,
    steel: Arc<Material>,
    /// The door material: wood or, in a modern kit, a panel.
    wood: Arc<Material>,
    iron: Arc<Material>,
    /// The material of stair treads, between the colours of the floor and the walls.
    tread: Arc<Material>,
}

impl FallbackBuilder {
    /// `floor` and `wall` are the kit's main ones, if it has them.
    pub fn new(grid: Grid, floor: Option<&Piece>, wall: Option<&Piece>, style: Style) -> Self {
        let seen = wall.map(|wall| (wall, Vec3::Z)).or(floor.map(|floor| (floor, Vec3::Y)));
        let look = seen.and_then(|(piece, from)| Appearance::of(&piece.meshes, from));
        let color = look.map_or(PLAIN_STONE, |look| look.color);
        let style = look.map_or(style, |look| style.with_wall(look.color, look.grain));
        let (door, iron) = match style.is_modern() {
            true => (paint("panel", color.lerp(Vec3::ONE, 0.3)), color * 0.3),
            false => (paint("wood", WOOD.lerp(color, 0.12)), IRON.lerp(color, 0.08)),
        };
        let ground = floor.and_then(|floor| average_color(floor, Vec3::Y)).unwrap_or(color);
        let builder = Self {
            tread: paint("tread", ground.lerp(color, 0.5)).into(),
            grid,
            width: 1,
            style,
            floor: Vec::new(),
            wall: Vec::new(),
            stone: paint("stone", color).into(),
            trim: paint("trim", color * 0.62).into(),
            dressed: paint("dressed stone", color.lerp(PLAIN_STONE, 0.45)).into(),
            steel: Material { roughness: 0.45, ..paint("steel", STEEL) }.into(),
            wood: door.into(),
            iron: Material { roughness: 0.55, ..paint("iron", iron) }.into(),
        };
        let sealed = |mut piece: Piece| {
            builder.seal(&mut piece);
            piece.meshes
        };
        let floor = sealed(floor.cloned().unwrap_or_else(|| builder.floor()));
        let wall = sealed(wall.cloned().unwrap_or_else(|| builder.wall()));
        Self { floor, wall, ..builder }
    }

    /// Whether the kit looks modern or sci-fi, and not medieval.
    pub fn is_modern(&self) -> bool {
        self.style.is_modern()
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

    /// The floor, upside down.
    pub fn ceiling(&self) -> Piece {
        let over = Fit {
            rotation: Vec3::X * 180.0,
            offset: Vec3::Y * self.grid.height * FLAT_CEILING,
            ..Fit::default()
        };
        let mut meshes = Mesh::merged(self.floor.clone(), over.transform());
        if self.grid.walls == Walls::Blocks || meshes.iter().any(|mesh| mesh.material.double_sided)
        {
            // Remove its edge faces, which would z-fight with blocks or with the next tile's edges.
            let inside = self.grid.cell * 0.4995;
            for outward in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
                meshes = super::cut::filtered(meshes, |corner| corner.dot(outward) < inside);
            }
        }
        Piece::new("fallback ceiling", Role::Ceiling, meshes)
    }
}

fn paint(name: &str, color: Vec3) -> Material {
    Material {
        name: format!("fallback {name}"),
        base_color: color.extend(1.0),
        ..Material::default()
    }
}

/// The average colour of a piece, seen from the direction `from`.
pub(super) fn average_color(piece: &Piece, from: Vec3) -> Option<Vec3> {
    Appearance::of(&piece.meshes, from).map(|look| look.color)
}
