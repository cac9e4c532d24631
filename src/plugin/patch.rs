//! Patches: squares of the map that are assembled, drawn and replaced as one.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;

use super::cutaway::Cutaway;
use super::cuts::CutMeshes;
use super::lod::{self, Sides};
use super::models::Models;
use super::scenes::DungeonScenes;
use crate::assembly::{Assembly, Options, Placed};
use crate::kit::Role;
use crate::layout::{Cell, Level, Region};
use crate::light::Fixtures;

/// The side, in cells, of a patch of pieces or boxes.
pub(super) const CHUNK: i32 = 16;
/// The side of a patch that is one flat picture.
pub(super) const TILE: i32 = 8 * CHUNK;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Patch {
    corner: Cell,
    side: i32,
}

impl Patch {
    /// The patches of one size that touch `region`. Their grid starts one cell off the map.
    pub fn covering(region: Region, side: i32) -> impl Iterator<Item = Self> {
        let index =
            |cell: Cell| Cell::new((cell.x + 1).div_euclid(side), (cell.y + 1).div_euclid(side));
        let patch =
            move |at: Cell| Self { corner: Cell::new(at.x * side - 1, at.y * side - 1), side };
        Region::between(index(region.min), index(region.max)).cells().map(patch)
    }

    pub fn region(self) -> Region {
        Region::between(self.corner, self.corner.offset(self.side - 1, self.side - 1))
    }
}

/// The level of detail at which a patch is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    /// An entity for each piece.
    Pieces,
    /// One mesh, in which each piece is a box textured with a picture of it.
    Boxes(Sides),
    /// One flat picture.
    Picture,
}

/// A patch that is on screen.
pub(super) struct SpawnedPatch {
    pub detail: Detail,
    /// Its own entity, and the models that it put on gates and keys.
    pub entities: Vec<Entity>,
    pub summary: Summary,
}

/// What is kept of a patch's assembly, however it is drawn.
pub(super) struct Summary {
    pub counts: BTreeMap<Role, usize>,
    pub fixtures: Arc<Fixtures>,
}

/// A patch that is ready to spawn.
pub(super) enum Content {
    Pieces(Vec<Placed>, CutMeshes),
    Boxes(Option<Mesh>),
    Picture(Image),
}

/// Everything that decides what the patches of one level hold.
#[derive(Clone)]
pub(super) struct Blueprint {
    /// The entity with the [`Dungeon`](super::Dungeon).
    pub root: Entity,
    pub level_index: usize,
    pub level: Arc<Level>,
    pub models: Arc<Models>,
    pub options: Options,
    pub hidden: Vec<Role>,
    pub cutaway: Cutaway,
    pub scenes: DungeonScenes,
}

impl Blueprint {
    /// Turns the assembly of `patch` into what is drawn for it.
    pub fn draw(&self, patch: Patch, detail: Detail, assembly: &Assembly) -> (Content, Summary) {
        let Self { level, models, .. } = self;
        let mut counts = BTreeMap::new();
        for placed in assembly.pieces() {
            *counts.entry(placed.role).or_default() += 1;
        }

        let drawn = assembly.pieces().iter().filter(|placed| !self.hidden.contains(&placed.role));
        let fixtures = Fixtures::among(drawn.clone(), &models.kit);
        let (content, fixtures) = match detail {
            Detail::Pieces => {
                let pieces = Vec::from_iter(drawn.copied());
                let cut = CutMeshes::among(&pieces, &models.kit);
                (Content::Pieces(pieces, cut), fixtures)
            }
            Detail::Boxes(sides) => {
                let cut = drawn.filter_map(|placed| self.cutaway.apply(placed, level, &models.kit));
                (Content::Boxes(lod::boxes(cut, sides, level, models)), fixtures)
            }
            Detail::Picture => (
                Content::Picture(lod::picture(drawn, patch.region(), models)),
                Fixtures { furniture: Vec::new(), ..fixtures },
            ),
        };
        (content, Summary { counts, fixtures: Arc::new(fixtures) })
    }
}
