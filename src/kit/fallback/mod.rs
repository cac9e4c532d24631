//! Generates fallbacks: placeholder pieces for the roles that a kit has no model for. They are cut
//! from its own floor and wall where possible, and otherwise built in its materials.

mod decor;
mod earth;
mod gates;
mod palette;
mod partitions;
mod post;
mod repair;
mod solid;
mod stairs;
mod swatch;
mod wide_gates;
mod wide_leaves;

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::appearance::Appearance;
use super::fit::{FLAT_CEILING, GridMetrics};
use super::names::Words;
use super::style::Style;
use super::{Fit, Material, Mesh, Piece, Role, Walls};
pub(super) use gates::around;
pub(super) use palette::Palette;
pub(super) use repair::{avoid_z_fighting, backing, ledges};
pub(super) use solid::cuboid;
use solid::lathe;
use swatch::Swatch;
pub(super) use wide_gates::END_INSET;

const PLAIN_STONE: Vec3 = Vec3::splat(0.4);
/// How bright trim is, beside what it trims.
const TRIM_SHADE: f32 = 0.62;
const WOOD: Vec3 = Vec3::new(0.3, 0.14, 0.06);
const STEEL: Vec3 = Vec3::new(0.3, 0.33, 0.38);
const IRON: Vec3 = Vec3::splat(0.045);

/// Builds fallback pieces from a kit's grid, main floor, main wall and colours.
#[derive(Clone)]
pub(super) struct FallbackBuilder {
    pub grid: GridMetrics,
    /// How many map cells `grid.cell` spans. It is 1, except when building wide gates.
    pub width: u8,
    style: Style,
    floor: Arc<[Mesh]>,
    /// One cell of wall, whatever the `width`.
    wall: Arc<[Mesh]>,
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
    /// For those of the materials that are the kit's own, how their textures are mapped.
    swatches: Vec<Swatch>,
}

impl FallbackBuilder {
    /// `floor` and `wall` are the main ones among the kit's `pieces`, if it has them.
    pub fn new(
        grid: GridMetrics,
        pieces: &[Piece],
        [floor, wall]: [Option<&Piece>; 2],
        style: Style,
    ) -> Self {
        let seen = wall.map(|wall| (wall, Vec3::Z)).or(floor.map(|floor| (floor, Vec3::Y)));
        let look = seen.and_then(|(piece, from)| Appearance::of(&piece.meshes, from));
        let color = look.map_or(PLAIN_STONE, |look| look.color);
        let style = look.map_or(style, |look| style.with_wall(look.color, look.grain));
        let (door, iron) = match style.is_modern() {
            true => (paint("panel", color.lerp(Vec3::ONE, 0.3)), color * 0.3),
            false => (paint("wood", WOOD.lerp(color, 0.12)), IRON.lerp(color, 0.08)),
        };
        let ground = floor.and_then(|floor| average_color(floor, Vec3::Y)).unwrap_or(color);
        let mut builder = Self {
            swatches: Vec::new(),
            tread: paint("tread", ground.lerp(color, 0.5)).into(),
            grid,
            width: 1,
            style,
            floor: Arc::default(),
            wall: Arc::default(),
            stone: paint("stone", color).into(),
            trim: paint("trim", color * TRIM_SHADE).into(),
            dressed: paint("dressed stone", color.lerp(PLAIN_STONE, 0.45)).into(),
            steel: Material { roughness: 0.45, ..paint("steel", STEEL) }.into(),
            wood: door.into(),
            iron: Material { roughness: 0.55, ..paint("iron", iron) }.into(),
        };
        builder.borrow_materials(pieces, floor, wall);
        let sealed = |mut piece: Piece| {
            builder.seal(&mut piece);
            piece.meshes.into()
        };
        let floor = sealed(floor.cloned().unwrap_or_else(|| builder.floor()));
        let wall = sealed(wall.cloned().unwrap_or_else(|| builder.wall()));
        Self { floor, wall, ..builder }
    }

    /// Replaces plain colours with the kit's own materials: those of its wall and floor if they are
    /// textured, and any that are named as wood or metal.
    fn borrow_materials(&mut self, pieces: &[Piece], floor: Option<&Piece>, wall: Option<&Piece>) {
        let face = |piece: Option<&Piece>, toward: Vec3| {
            Swatch::of(&piece?.meshes, |normal| normal.dot(toward) > 0.9)
                .filter(Swatch::is_textured)
        };
        let named = |words: &str| {
            let meshes = pieces.iter().flat_map(|piece| &piece.meshes);
            Swatch::of(meshes.filter(|mesh| Words::of(&mesh.material.name).any(words)), |_| true)
        };
        let ground = face(floor, Vec3::Y);
        let stone = face(wall, Vec3::Z).or(ground.clone().filter(|_| wall.is_none()));
        let wood = named("wood wooden plank timber").filter(|_| !self.is_modern());
        let metal = named("iron metal steel");
        let uses = [
            (&mut self.stone, &stone, 1.0),
            (&mut self.dressed, &stone, 0.9),
            (&mut self.trim, &stone, TRIM_SHADE),
            (&mut self.tread, &ground, 1.0),
            (&mut self.wood, &wood, 1.0),
            (&mut self.steel, &metal, 1.0),
            (&mut self.iron, &metal, TRIM_SHADE),
        ];
        for (material, swatch, shade) in uses {
            let Some(swatch) = swatch.as_ref().map(|swatch| swatch.shaded(shade)) else { continue };
            *material = swatch.material.clone();
            self.swatches.push(swatch);
        }
    }

    /// Gives texture coordinates to the generated parts of `piece` that wear the kit's materials.
    pub fn map_textures(&self, piece: &mut Piece) {
        let leaves = piece.leaves.iter_mut().flat_map(|leaf| &mut leaf.meshes);
        for mesh in piece.meshes.iter_mut().chain(leaves) {
            let is_worn = |swatch: &&Swatch| Arc::ptr_eq(&swatch.material, &mesh.material);
            if let Some(swatch) = self.swatches.iter().find(is_worn) {
                swatch.map_onto(mesh);
            }
        }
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
        let GridMetrics { cell, height, walls, .. } = self.grid;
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
        let mut meshes = Mesh::merged(self.floor.to_vec(), over.transform());
        if self.grid.walls == Walls::Blocks || meshes.iter().any(|mesh| mesh.material.double_sided)
        {
            meshes = super::cut::without_cell_sides(meshes, self.grid.cell);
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
