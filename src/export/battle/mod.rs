//! Battle maps: a picture that is exactly on the grid, and the walls, doors and lights that a
//! virtual tabletop lays over it.

mod foundry;
mod lights;
mod photographed;
mod picture;
pub(super) mod scale;
mod stage;
mod uvtt;

use std::path::{Path, PathBuf};

use glam::{IVec2, UVec2, Vec2};
use lights::Light;
pub use photographed::BattleMap;
pub(super) use scale::Scale;
pub(super) use stage::Stage;

use super::format::split_name;
use super::furniture::Symbol;
use super::output::level_path;
use super::plan::{corner_of, shown, size_of};
use super::{ExportError, Format, Job, Options, Selection, lines};
use crate::kit::Walls;
use crate::layout::{Boundary, Gate, Layout, Level, Outline, PartitionKind, Region, Shift, Side};
use crate::recipe::Ground;

/// The walls round a pillar are this share of its width apart, so that its edge can be seen.
const PILLAR_CORE: f32 = 0.85;

/// The battle map of one level.
pub(super) struct Map {
    /// The level itself.
    source: Level,
    stage: Stage,
    /// The cells that the picture shows.
    region: Region,
    scale: Scale,
    level_number: Option<usize>,
    /// Whether the walls keep to the sides of the cells, as those of a kit of blocks do.
    is_squared: bool,
    /// What lies round the dungeon.
    ground: Ground,
    lights: Vec<Light>,
    options: Options,
}

/// The cells that the battle maps of `layout` show: the floor of `level`, or of all the levels so that
/// they stay in line, with one cell round it.
pub(super) fn crop(layout: &Layout, level: Option<usize>) -> Region {
    let levels = (0..layout.count()).filter(|&index| level.is_none_or(|level| level == index));
    levels.map(|index| shown(&layout[index])).reduce(Region::union).unwrap_or(layout[0].region())
}

/// The maps of `selection`, each with the files that it is written to. `path` is that of the selection.
pub(super) fn maps(
    path: &Path,
    selection: Selection,
    job: Job,
) -> Result<Vec<BattleMap>, ExportError> {
    let (format, maps) = (job.format, Map::all(selection, job)?);
    if format != Format::Foundry {
        let own = |map| BattleMap { map, path: path.to_owned(), format, scene: None };
        return Ok(maps.into_iter().map(own).collect());
    }
    let mut scene = Some((path.to_owned(), foundry::write(&maps, selection, path)));
    let pictures = pictures_beside(path, maps.len());
    let own = |(map, path)| BattleMap { map, path, format, scene: scene.take() };
    Ok(maps.into_iter().zip(pictures).map(own).collect())
}

/// The bytes of the one file of `selection`. A Foundry scene refers to pictures, which are not drawn.
pub(super) fn bytes(selection: Selection, job: Job) -> Result<Vec<u8>, ExportError> {
    let maps = Map::all(selection, job)?;
    Ok(match job.format {
        Format::Foundry => foundry::write(&maps, selection, Path::new("dungeon")),
        _ => uvtt::write(&maps[0], &maps[0].drawn(job.kit).png()),
    })
}

/// Where the pictures go of the Foundry scene at `scene`, which has so many levels.
pub(super) fn pictures_beside(scene: &Path, levels: usize) -> Vec<PathBuf> {
    let beside = |scene: &Path| {
        scene.with_file_name(split_name(scene).0).with_added_extension("foundry.png")
    };
    match levels {
        1 => vec![beside(scene)],
        _ => (0..levels).map(|level| beside(&level_path(scene, Format::Foundry, level))).collect(),
    }
}

impl Map {
    fn all(selection: Selection, job: Job) -> Result<Vec<Self>, ExportError> {
        selection.each().into_iter().map(|level| Self::of(level, job)).collect()
    }

    /// That of the first level of `selection`.
    pub fn of(selection: Selection, job: Job) -> Result<Self, ExportError> {
        let (Job { format, kit, options, .. }, level_number) = (job, selection.level_number());
        let region = crop(selection.layout, options.level);
        let scale = Scale::of(region, selection.layout[0].squares_per_cell(), format, options)?;
        let mut source = selection.level().clone();
        source.squares_per_cell = scale.squares_per_cell;
        // The recipe would generate every level, and a Universal VTT file holds only one.
        source.recipe.take_if(|_| level_number.is_some());
        let is_squared = kit.is_some_and(|kit| kit.walls() == Walls::Blocks);
        let ground = if level_number.unwrap_or(0) == 0 { job.ground } else { job.ground.below() };
        let (stage, options) = (Stage::of(selection, job), *options);
        let mut map = Self {
            source,
            stage,
            region,
            scale,
            level_number,
            is_squared,
            ground,
            lights: Vec::new(),
            options,
        };
        if let Some(kit) = kit {
            map.lights = lights::of(&map.stage, map.outline(&map.stage.pictured), kit);
        }
        Ok(map)
    }

    /// The size of the picture, in pixels.
    fn size(&self) -> UVec2 {
        size_of(self.region).as_uvec2() * self.scale.pixels_per_cell()
    }

    /// The outline of one of its levels, as the picture shows it.
    fn outline<'a>(&self, level: &'a Level) -> Outline<'a> {
        if self.is_squared { level.outline().squared() } else { level.outline() }
    }

    /// A point of the level, in cells from the picture's corner.
    fn on_picture(&self, point: Vec2) -> Vec2 {
        point - corner_of(self.region)
    }

    /// The same for the two ends of a line, in steps.
    fn line_on_picture(&self, ends: [IVec2; 2]) -> [IVec2; 2] {
        ends.map(|end| end - corner_of(self.region).as_ivec2() * Shift::STEPS)
    }

    /// The straight lines formed by the boundaries that pass `is_wanted`, in steps.
    fn lines(&self, is_wanted: impl Fn(Boundary) -> bool) -> Vec<[IVec2; 2]> {
        let level = &self.stage.walls;
        let entrance = level.entrance().map(Side::canonical);
        let test =
            |side: Side| is_wanted(level.boundary(side)) && Some(side.canonical()) != entrance;
        lines::along(level, self.outline(level), test)
            .into_iter()
            .map(|ends| self.line_on_picture(ends))
            .collect()
    }

    /// The two ends of `side`, in steps.
    fn slab(&self, side: Side) -> [IVec2; 2] {
        self.line_on_picture(lines::slab(self.outline(&self.stage.walls), side))
    }

    /// The door in from outside, if there is one.
    fn entrance(&self) -> Option<[IVec2; 2]> {
        self.stage.walls.entrance().map(|side| self.slab(side))
    }

    /// Each gate once, however wide it is, with its two ends in steps.
    fn gates(&self) -> impl Iterator<Item = (&Gate, [IVec2; 2])> {
        let gates = self.stage.walls.gates().iter().filter(|gate| gate.is_first());
        gates.map(|gate| {
            (gate, self.line_on_picture(lines::span(gate).map(|end| end * Shift::STEPS)))
        })
    }

    /// The loop round each pillar, in steps. It ends where it begins.
    fn pillars(&self) -> impl Iterator<Item = [IVec2; 5]> {
        let pillars = self.stage.things.iter().filter(|thing| thing.kind.symbol == Symbol::Pillar);
        let steps = |cells: Vec2| (cells * Shift::STEPS as f32).round().as_ivec2();
        pillars.filter_map(move |thing| {
            let middle = steps(self.on_picture(thing.middle));
            let [a, b] = [thing.right + thing.front, thing.front - thing.right]
                .map(|to| steps(to * PILLAR_CORE));
            (a.perp_dot(b) != 0).then(|| [a, b, -a, -b, a].map(|to| middle + to))
        })
    }

    /// The open sides that a tall room's wall runs over, so that from above they look shut.
    fn lintels(&self) -> impl Iterator<Item = Side> {
        let Stage { pieces, plan, corner, .. } = &self.stage;
        let sides =
            pieces.iter().filter(|placed| placed.is_upper).filter_map(|placed| placed.side());
        let sides = sides.map(|side| side.cell.offset(-corner.x, -corner.y).side(side.facing));
        sides.filter(|&side| matches!(plan.boundary(side), Boundary::Open | Boundary::Ledge))
    }
}

fn is_opaque(boundary: Boundary) -> bool {
    matches!(boundary, Boundary::Wall | Boundary::Partition(PartitionKind::Wall))
}
