//! Battle maps: a picture that is exactly on the grid, and the walls, doors and lights that a
//! virtual tabletop lays over it.

mod foundry;
mod photographed;
mod uvtt;

use std::path::{Path, PathBuf};

use glam::{IVec2, UVec2, Vec2, Vec3Swizzles};
use image::RgbaImage;

use super::format::split_name;
use super::{ExportError, Format, Options, Subject, lines, plan};
use crate::assembly::{Assembly, Placed};
use crate::canvas::{Canvas, Color};
use crate::color::to_srgb;
use crate::kit::{Kit, Role};
use crate::layout::{Boundary, Gate, GateKind, Layout, RoomRole};

pub use photographed::BattleMap;

const USUAL_PIXELS_PER_CELL: u32 = 100;
pub(super) const LEAST_PIXELS_PER_CELL: u32 = 16;
/// A page has 4 GiB at most, and a picture is in memory several times over.
pub(super) const MOST_PIXELS: u64 = if cfg!(browser) { 1 << 26 } else { 1 << 28 };
/// Tabletops that run in a browser fail on a picture with a side much longer than this.
const LONGEST_IN_A_BROWSER: u32 = 16_000;

/// How far a torch lights, and any other flame, in cells.
const TORCH_RANGE: f32 = 4.0;
const FLAME_RANGE: f32 = 2.0;
/// A light stays this many cells clear of the sides of its own, so that no wall line shuts it out.
const CLEAR_OF_WALLS: f32 = 0.1;

/// The battle map of one level.
pub(super) struct Map {
    layout: Layout,
    /// As the picture has it, which everyone at the table sees: secret doors are wall, and all
    /// others are shut.
    pub pictured: Layout,
    pub pixels_per_cell: u32,
    title: Option<String>,
    level: Option<usize>,
    lights: Vec<Light>,
    options: Options,
}

/// In cells from the map's north-west corner.
struct Light {
    position: Vec2,
    range: f32,
    color: Color,
}

impl Map {
    pub fn of(subject: Subject, kit: Option<&Kit>, options: &Options) -> Result<Self, ExportError> {
        let layout = subject.layout();
        let pixels_per_cell = scale_of(layout, options)?;
        let mut pictured = match subject {
            Subject::Level(levels, level) => levels.alone(level)?,
            _ => layout.clone(),
        };
        pictured.wall_up_secrets();
        for gate in pictured.gates.iter_mut() {
            // A shut boss gate would light its room red.
            let kind = if gate.kind == GateKind::Boss { GateKind::Door } else { gate.kind };
            *gate = Gate { kind, open: false, ..*gate };
        }
        let lights = kit.map(|kit| lights(&pictured, kit, options)).unwrap_or_default();
        let (title, level) = (subject.title(), subject.level());
        let (layout, options) = (layout.clone(), *options);
        Ok(Self { layout, pictured, pixels_per_cell, title, level, lights, options })
    }

    /// Its picture as a plan.
    pub fn drawn(&self) -> Canvas {
        let mut bare = self.pictured.clone();
        bare.forget_the_plot();
        bare.forget_rooms();
        plan::on_the_grid(&bare, self.level, self.pixels_per_cell, None, &self.options)
    }

    /// Its picture over a photograph of [`Self::pictured`].
    pub fn over(&self, photograph: Vec<u8>) -> Result<Canvas, ExportError> {
        let [width, height] = self.size().to_array();
        let picture = RgbaImage::from_raw(width, height, photograph).ok_or(ExportError::Picture)?;
        let mut bare = self.pictured.clone();
        bare.forget_the_plot();
        Ok(plan::on_the_grid(&bare, self.level, self.pixels_per_cell, Some(picture), &self.options))
    }

    /// The file at `path`, and any that goes beside it.
    pub fn files(&self, path: &Path, format: Format, picture: &Canvas) -> Vec<(PathBuf, Vec<u8>)> {
        let (own, png) = (path.to_owned(), picture.png());
        match format {
            Format::Uvtt => vec![(own, uvtt::write(self, &png))],
            Format::Foundry => {
                let beside = picture_beside(path);
                let name = split_name(path).0.to_string_lossy();
                vec![(own, foundry::write(self, &name, &beside)), (beside, png)]
            }
            _ => vec![(own, png)],
        }
    }

    /// In pixels.
    fn size(&self) -> UVec2 {
        UVec2::new(self.layout.width(), self.layout.height()) * self.pixels_per_cell
    }

    /// The straight lines along which `is_wanted` stands.
    fn lines(&self, is_wanted: impl Fn(Boundary) -> bool) -> Vec<[IVec2; 2]> {
        lines::runs(self.layout.region(), |side| is_wanted(self.layout.boundary(side)))
    }

    /// Each gate once.
    fn gates(&self) -> impl Iterator<Item = &Gate> {
        self.layout.gates().iter().filter(|gate| gate.is_first())
    }
}

/// Where the picture of the Foundry scene at `scene` goes.
pub(super) fn picture_beside(scene: &Path) -> PathBuf {
    scene.with_file_name(split_name(scene).0).with_added_extension("foundry.png")
}

pub(super) fn warning(layout: &Layout, options: &Options) -> Option<String> {
    let cells = layout.width().max(layout.height());
    let longest = cells * scale_of(layout, options).ok()?;
    (longest > LONGEST_IN_A_BROWSER).then(|| {
        format!(
            "the picture is {longest} pixels across, and many tabletops fail past {LONGEST_IN_A_BROWSER}; {} pixels to a cell would fit",
            LONGEST_IN_A_BROWSER / cells
        )
    })
}

fn scale_of(layout: &Layout, options: &Options) -> Result<u32, ExportError> {
    let (width, height) = (layout.width(), layout.height());
    let most = (MOST_PIXELS / u64::from(width * height)).isqrt() as u32;
    let usual = most.clamp(LEAST_PIXELS_PER_CELL, USUAL_PIXELS_PER_CELL);
    let pixels_per_cell = options.pixels_per_cell.unwrap_or(usual);
    let fits = (LEAST_PIXELS_PER_CELL..=most).contains(&pixels_per_cell);
    fits.then_some(pixels_per_cell).ok_or(ExportError::Scale { width, height, pixels_per_cell })
}

fn lights(layout: &Layout, kit: &Kit, options: &Options) -> Vec<Light> {
    let light = |placed: &Placed| {
        let flame = placed.transform().transform_point3(placed.light(kit)?);
        let corner = Vec2::new(placed.cell.x as f32, placed.cell.y as f32);
        let position = flame.xz() / kit.cell_size() + 0.5;
        let is_boss = layout.room_at(placed.cell).is_some_and(|it| it.role == RoomRole::Boss);
        let color = if is_boss { kit.lighting().boss } else { kit.lighting().torch };
        Some(Light {
            position: position.clamp(corner + CLEAR_OF_WALLS, corner + 1.0 - CLEAR_OF_WALLS),
            range: if placed.role == Role::Torch { TORCH_RANGE } else { FLAME_RANGE },
            color: to_srgb(color),
        })
    };
    let assembly = Assembly::new(layout, kit, options.assembly);
    let mut lights = Vec::from_iter(assembly.pieces().iter().filter_map(light));
    // Each light slows a tabletop down, so a cell has only its brightest.
    let cell = |light: &Light| light.position.as_ivec2().to_array();
    lights.sort_by_key(|light| (cell(light), light.range < TORCH_RANGE));
    lights.dedup_by_key(|light| cell(light));
    lights
}
