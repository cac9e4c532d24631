//! Battle maps: a picture that is exactly on the grid, and the walls, doors and lights that a
//! virtual tabletop lays over it.

mod foundry;
mod photographed;
pub(super) mod scale;
mod uvtt;

use std::path::{Path, PathBuf};

use glam::{IVec2, UVec2, Vec2, Vec3Swizzles};
use image::RgbaImage;

use super::format::split_name;
use super::players::Furnished;
use super::{ExportError, Format, Job, Options, Selection, lines, look, plan};
use crate::assembly::{Assembly, Mood, Placed};
use crate::canvas::{Canvas, Color};
use crate::color::to_srgb;
use crate::kit::{Kit, Role, Walls};
use crate::layout::{
    Boundary, Cell, Concealed, Gate, GateKind, Level, Outline, PartitionKind, Region, Room,
};

pub use photographed::BattleMap;
pub(super) use scale::Scale;

/// How far a torch lights, and any other flame, in cells.
const TORCH_RANGE: f32 = 4.0;
const FLAME_RANGE: f32 = 2.0;
/// A light stays this many cells inside its own cell, so that no wall line blocks it.
const CLEAR_OF_WALLS: f32 = 0.1;

/// The battle map of one level.
pub(super) struct Map {
    /// The level itself.
    source: Level,
    /// The level for the wall lines: each secret door is moved to the mouth of its dead end.
    level: Level,
    /// The level as drawn in the picture, which everyone at the table sees: secret doors are wall,
    /// and all others are shut.
    plan: Level,
    /// That level, furnished, for the 3D render.
    pub pictured: Level,
    /// The cells that the picture shows.
    pub region: Region,
    pub scale: Scale,
    /// The title with the level's number, if the dungeon has a title.
    title: Option<String>,
    level_number: Option<usize>,
    /// Whether the walls keep to the sides of the cells, as those of a kit of blocks do.
    is_squared: bool,
    lights: Vec<Light>,
    options: Options,
}

/// A light, with its position and range in cells from the map's north-west corner.
struct Light {
    position: Vec2,
    range: f32,
    color: Color,
}

impl Map {
    pub fn of(selection: Selection, job: Job) -> Result<Self, ExportError> {
        let (Job { format, kit, options, .. }, top) = (job, &selection.layout[0]);
        let (scale, level_number) = (Scale::of(top, format, options)?, selection.level_number());
        let mut source = selection.level().clone();
        source.squares_per_cell = scale.squares_per_cell;
        // The recipe would generate every level, and this file holds only one.
        source.recipe.take_if(|_| level_number.is_some());
        let number = level_number.unwrap_or(0);
        let Concealed { walls: level, picture: mut plan } = selection.layout.concealed(number);
        // By itself, a level has no stairs that are joined to another.
        let alone = plan.clone().detached();
        let (pictured, region) = match (job.furnished, kit) {
            (Some(Furnished { layout, region }), _) => {
                (shut(layout[number].clone().detached()), *region)
            }
            (None, Some(kit)) => (furnished(&alone, &source, kit, options), level.region()),
            (None, None) => (shut(alone), level.region()),
        };
        plan.remove_spoilers();
        plan.forget_rooms();
        let lights = kit.map(|kit| lights(&pictured, region, kit, options)).unwrap_or_default();
        let title = selection.title().filter(|_| source.title().or(top.title()).is_some());
        let options = *options;
        Ok(Self {
            source,
            level,
            plan,
            pictured,
            region,
            scale,
            title,
            level_number,
            is_squared: kit.is_some_and(is_of_blocks),
            lights,
            options,
        })
    }

    /// The picture, drawn as a plan.
    pub fn draw_plan(&self) -> Canvas {
        let plan = (&self.plan, self.outline(&self.plan));
        plan::on_the_grid(plan, self.level_number, self.scale, None, &self.options)
    }

    /// The picture, drawn over a rendered image of [`Self::pictured`].
    pub fn draw_over_render(&self, photograph: Vec<u8>) -> Result<Canvas, ExportError> {
        let [width, height] = self.size().to_array();
        let picture = RgbaImage::from_raw(width, height, photograph).ok_or(ExportError::Picture)?;
        let Self { plan, level_number, scale, options, .. } = self;
        Ok(plan::on_the_grid(
            (plan, self.outline(plan)),
            *level_number,
            *scale,
            Some(picture),
            options,
        ))
    }

    /// The contents of the file at `path`, and of any that goes beside it.
    pub fn files(&self, path: &Path, format: Format, picture: &Canvas) -> Vec<(PathBuf, Vec<u8>)> {
        let (own, png) = (path.to_owned(), picture.png());
        match format {
            Format::Uvtt => vec![(own, uvtt::write(self, &png))],
            Format::Foundry => {
                let beside = picture_beside(path);
                vec![(own, foundry::write(self, &self.name(path), &beside)), (beside, png)]
            }
            _ => vec![(own, png)],
        }
    }

    /// The name of the scene. Without a title it is named after its file, so that the scenes of two
    /// dungeons can be told apart.
    fn name(&self, path: &Path) -> String {
        let stem = split_name(path).0.to_string_lossy();
        let ending = self.level_number.map(|number| format!("-level-{number}")).unwrap_or_default();
        let own = || format!("{}{ending}", stem.strip_suffix(&ending).unwrap_or(&stem));
        self.title.clone().unwrap_or_else(own)
    }

    /// The size of the picture, in pixels.
    fn size(&self) -> UVec2 {
        UVec2::new(self.level.width(), self.level.height()) * self.scale.pixels_per_cell()
    }

    /// The outline of one of its levels, as the picture shows it.
    fn outline<'a>(&self, level: &'a Level) -> Outline<'a> {
        outline_of(level, self.is_squared)
    }

    /// The straight lines formed by the boundaries that pass `is_wanted`, in steps.
    fn lines(&self, is_wanted: impl Fn(Boundary) -> bool) -> Vec<[IVec2; 2]> {
        let level = &self.level;
        lines::along(level, self.outline(level), |side| is_wanted(level.boundary(side)))
    }

    /// Each gate once, however wide it is.
    fn gates(&self) -> impl Iterator<Item = &Gate> {
        self.level.gates().iter().filter(|gate| gate.is_first())
    }
}

/// Where the picture of the Foundry scene at `scene` goes.
pub(super) fn picture_beside(scene: &Path) -> PathBuf {
    scene.with_file_name(split_name(scene).0).with_added_extension("foundry.png")
}

fn is_of_blocks(kit: &Kit) -> bool {
    kit.walls() == Walls::Blocks
}

fn outline_of(level: &Level, is_squared: bool) -> Outline<'_> {
    if is_squared { level.outline().squared() } else { level.outline() }
}

fn is_opaque(boundary: Boundary) -> bool {
    matches!(boundary, Boundary::Wall | Boundary::Partition(PartitionKind::Wall))
}

fn shut(mut level: Level) -> Level {
    for gate in level.gates.iter_mut() {
        // A shut boss gate would light its room red.
        let kind = if gate.kind == GateKind::Boss { GateKind::Door } else { gate.kind };
        *gate = Gate { kind, open: false, ..*gate };
    }
    level
}

/// `plan` with its gates shut, and with its rooms looking as they do in `source`.
fn furnished(plan: &Level, source: &Level, kit: &Kit, options: &Options) -> Level {
    let mut model = plan.clone();
    look::copy_room_purposes(&mut model, source, kit);
    let mut pictured = shut(model.clone());
    let is_copied = |room: &Room| look::has_gameplay_props(&model, room);
    look::copy((&mut pictured, &model), |cell| cell, is_copied, (kit, options.assembly));
    pictured
}

fn lights(level: &Level, region: Region, kit: &Kit, options: &Options) -> Vec<Light> {
    let origin = Vec2::new(region.min.x as f32, region.min.y as f32);
    let outline = outline_of(level, is_of_blocks(kit));
    let light = |placed: &Placed| {
        let flame = placed.transform().transform_point3(placed.light(kit)?);
        let position = flame.xz() / kit.cell_size() + 0.5;
        let color = Mood::of(level, kit, level.room_at(placed.cell)).flame;
        Some(Light {
            position: within(outline, placed.cell, position) - origin,
            range: if placed.role == Role::Torch { TORCH_RANGE } else { FLAME_RANGE },
            color: to_srgb(color),
        })
    };
    let assembly = Assembly::of_level(level, kit, options.assembly);
    let mut lights = Vec::from_iter(assembly.pieces().iter().filter_map(light));
    // Each light slows a tabletop down, so a cell has only its brightest.
    let cell = |light: &Light| light.position.as_ivec2().to_array();
    lights.sort_by_key(|light| (cell(light), light.range < TORCH_RANGE));
    lights.dedup_by_key(|light| cell(light));
    lights
}

/// `point`, moved into `cell` and clear of its sides.
fn within(outline: Outline, cell: Cell, point: Vec2) -> Vec2 {
    const TRIES: u8 = 16;
    if !outline.is_warped(cell) {
        let reach = 0.5 - CLEAR_OF_WALLS;
        return point.clamp(cell.centre() - reach, cell.centre() + reach);
    }
    let is_clear = |point: &Vec2| {
        let clearance = |side| (point - outline.ends(side)[0]).dot(outline.inward(side));
        cell.sides().into_iter().all(|side| clearance(side) >= CLEAR_OF_WALLS)
    };
    let middle = outline.middle_of(cell);
    let mut on_the_way =
        (0..TRIES).map(|nth| point.lerp(middle, f32::from(nth) / f32::from(TRIES)));
    on_the_way.find(is_clear).unwrap_or(middle)
}
