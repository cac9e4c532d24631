//! Measures and ranks the candidates for floors and ceilings, which must be solid, level tiles.

use glam::{Vec3, Vec3Swizzles};

use super::reasons::{Reasons, percent, reject_if, reject_named};
use super::{Candidate, Dimensions, Ranking, mismatch, penalty, shortlist};
use crate::kit::Role;
use crate::kit::fit::tile::{WHOLE, per_side, restored};
use crate::kit::fit::trim::{trimmed, widest_solid_square};
use crate::kit::manifest::Entry;
use crate::kit::names::{ACCENT, BLOCKOUT, CEILING, FLOOR, PARTIAL};
use crate::kit::shape::Shape;

const NOT_FLOOR: &str = "trap trapdoor spike hole pit hatch water lava acid button switch ramp slope door stair step bed";
/// Words for a floor that is laid only in a room that asks for it.
const GRATED: &str = "grate grating grill";
/// Words that rule a floor out only if the kit has another.
const RARELY_FLOOR: &str = "foundation wall ceiling roof rug carpet balcony";
/// Words for a strip that borders a floor.
const BORDER: &str = "trim border skirting edge kerb curb";
const ROUGH: &str = "dirt earth mud sand gravel grass wood wooden plank";
/// The largest bump that a floor or a ceiling may have, in cells.
const MAX_FLOOR_BUMP: f32 = 0.065;
const MAX_CEILING_BUMP: f32 = 0.15;
/// The maximum ratio of thickness to side length, for a tile that is not named as one.
const MAX_THICKNESS: f32 = 0.35;

/// A model that is solid and level when seen from above.
pub(super) struct Tile<'a> {
    pub model: &'a Candidate,
    pub side: f32,
    /// The side of the square that is cut from its model, if that is a strip or has an uneven outline.
    cut_to: Option<f32>,
    pub square: bool,
    /// Whether it has gaps between its stones.
    pub cracked: bool,
    /// The largest distance of a bump or a dent from its main surface.
    bump: f32,
    /// How far its highest bump rises from its main surface.
    rise: f32,
    /// Whether it has a raised rim or a sunken middle, on which props would stand badly.
    pub relief: bool,
}

#[derive(Clone, Copy)]
enum Face {
    Underside,
    Top,
}

impl<'a> Tile<'a> {
    fn of(model: &'a Candidate, face: Face, cut_to: Option<f32>) -> Result<Self, String> {
        /// Limits on the mismatch between its sides: to count as square, and to count as a strip.
        const SQUARE: f32 = 0.05;
        const STRIP: f32 = 0.8;
        const MIN_VISIBLE: f32 = 0.5;
        const UNCRACKED: f32 = 0.97;
        /// Pairs of (fraction of area, height over side). A tile that exceeds both has relief.
        const RELIEF: [(f32, f32); 2] = [(0.12, 0.035), (0.5, 0.02)];
        let entry = Entry { length: cut_to, ..Entry::default() };
        let meshes =
            restored(trimmed(Role::Floor, model.model.meshes().cloned().collect(), &entry));
        let shape = Shape::of(&meshes);
        let tipped = shape.tipped();
        let (x, z) = (tipped.length(), shape.breadth());
        let cover = tipped.scan_within(x, z.mirrored()).cover();
        reject_if(cover <= WHOLE, format!("{} of it is open", percent(1.0 - cover)))?;
        let from = if matches!(face, Face::Top) { Vec3::Y } else { Vec3::NEG_Y };
        let scan = Shape::seen_from(&meshes, from).tipped().scan_within(x, z.mirrored());
        reject_if(scan.cover() < MIN_VISIBLE, "most of it is drawn only from the other side")?;
        let (hit, level, extreme) = match face {
            Face::Underside => (0, scan.body().from, tipped.bounds.min.z),
            Face::Top => (1, scan.body().to, tipped.bounds.max.z),
        };
        let (side, shape) = (x.length().max(z.length()), mismatch(x.length(), z.length()));
        reject_if(shape.is_nan() || shape >= STRIP, "it is a strip, not a tile")?;
        let bumps = scan.hits().map(|hits| (hits[hit].z - level).abs());
        let beyond = |step: f32| bumps.clone().filter(|&off| off > side * step).count() as f32;
        let relief =
            RELIEF.iter().any(|&(share, step)| beyond(step) > scan.rays.len() as f32 * share);
        let cracked = scan.cover() < UNCRACKED;
        Ok(Self {
            model,
            side,
            cut_to,
            square: shape < SQUARE,
            cracked,
            // Ignore the depth of cracks, since a backing sheet is added under them.
            bump: bumps.filter(|_| !cracked).fold((extreme - level).abs(), f32::max),
            rise: (extreme - level).abs(),
            relief,
        })
    }

    /// A square of a floor that is no tile: as wide as the floor, or else as wide as is solid.
    fn cut_from(model: &'a Candidate) -> Result<Self, String> {
        let square = |side| Self::of(model, Face::Top, Some(side));
        square(model.shape.size().xz().min_element())
            .or_else(|why| square(widest_solid_square(&model.shape).ok_or(why)?))
    }

    /// A floor that can pave a room with cells of this size, whether or not it goes with the main one.
    pub fn for_a_room(model: &'a Candidate, cell: f32) -> Result<Self, String> {
        const SAME_SIZE: f32 = 0.03;
        for words in [NOT_FLOOR, RARELY_FLOOR, BORDER, PARTIAL, BLOCKOUT] {
            reject_named(model, words)?;
        }
        let tile = Self::of(model, Face::Top, None)?;
        let paves = mismatch(tile.side * per_side(tile.side, cell), cell) < SAME_SIZE;
        reject_if(!tile.square || !paves, "it does not fill a cell")?;
        // Nothing falls between the bars of a grate, however deep the pit below them is.
        if model.words.any(GRATED) {
            reject_if(tile.rise >= MAX_FLOOR_BUMP * cell, "its bars are too far apart")?;
        } else {
            tile.is_level(Some(cell))?;
            reject_if(tile.relief, "it has a raised rim or a sunken tray")?;
        }
        Ok(tile)
    }

    pub fn entry(&self) -> Entry {
        Entry { length: self.cut_to, ..self.model.entry() }
    }

    /// Rejects the tile if it has a bump of `limit` cells or more, on a grid with this cell size.
    pub fn level_within(&self, limit: f32, cell: Option<f32>) -> Result<(), String> {
        let bump = self.bump / (self.side * cell.map_or(1.0, |cell| per_side(self.side, cell)));
        reject_if(
            bump >= limit,
            format!("it has a bump or a dent of {bump:.3} cells, and the most is {limit}"),
        )
    }

    pub fn is_level(&self, cell: Option<f32>) -> Result<(), String> {
        self.level_within(MAX_FLOOR_BUMP, cell)
    }

    /// A small cost that prefers the shorter name or, among unnamed tiles, the thinner and flatter.
    fn tie_break(&self) -> f32 {
        const PER_LETTER: f32 = 0.01;
        const PER_BUMP: f32 = 10.0;
        match self.model.words.any(FLOOR) {
            true => self.model.model.id.name().len() as f32 * PER_LETTER,
            false => (self.model.shape.size().y + self.bump * PER_BUMP) / self.side,
        }
    }

    pub fn cost(&self, cell: Option<f32>) -> f32 {
        const REPEATED: f32 = 1.25;
        const COARSE: f32 = 1.5;
        const STEPPED: f32 = 3.0;
        const FRAGMENT: f32 = 5.0;
        const PER_SIZE: f32 = 5.0;
        let words = &self.model.words;
        let count = cell.map_or(1.0, |cell| per_side(self.side, cell));
        self.model.complexity()
            + cell.map_or(0.0, |cell| mismatch(self.side * count, cell).min(1.5) * PER_SIZE)
            + (count - 1.0) * REPEATED
            + self.tie_break()
            + penalty(words.any(ROUGH) || words.any(ACCENT), COARSE)
            + penalty(self.relief, STEPPED)
            + penalty(!self.square || self.cracked || words.any(PARTIAL), FRAGMENT)
    }
}

/// The models that could be floors: the tiles with a floor's name and no other, or else squares cut
/// from such models, or else any that are flat enough, or else those named as something else too.
pub(super) fn tiles<'a>(all: &'a [Candidate], reasons: &mut Reasons) -> Vec<Tile<'a>> {
    // Reject a tile that would be too bumpy even if it covered only a quarter of a cell.
    let level = |tile: Tile<'a>| tile.is_level(Some(tile.side * 2.0)).map(|()| tile);
    let measure = |model| {
        reject_named(model, NOT_FLOOR)?;
        reject_named(model, GRATED)?;
        level(Tile::of(model, Face::Top, None)?)
    };
    let strictly = |model| reject_named(model, RARELY_FLOOR).and_then(|()| measure(model));
    let named = all.iter().filter(|model| model.words.any(FLOOR));
    let mut tiles = reasons.measure_all(Role::Floor, named.clone(), strictly);
    if tiles.is_empty() {
        let is_only_floor = |model: &&Candidate| {
            is_flat(model)
                && ![NOT_FLOOR, GRATED, RARELY_FLOOR, BORDER].iter().any(|it| model.words.any(it))
        };
        let cut = |model| level(Tile::cut_from(model)?);
        tiles = reasons.measure_all(Role::Floor, named.clone().filter(is_only_floor), cut);
    }
    if tiles.is_empty() {
        let unnamed = all.iter().filter(|model| !model.words.has_known_word() && is_flat(model));
        tiles = reasons.measure_all(Role::Floor, unnamed, strictly);
    }
    if tiles.is_empty() {
        tiles = reasons.measure_all(Role::Floor, named.filter(|model| is_flat(model)), measure);
    }
    tiles
}

fn is_flat(model: &Candidate) -> bool {
    model.shape.size().y < model.shape.size().xz().min_element() * MAX_THICKNESS
}

/// The tiles that are worth a trial as the main floor, best first.
pub(super) fn ranked<'a>(tiles: &'a [Tile<'a>], cell: Option<f32>) -> Ranking<&'a Tile<'a>> {
    /// An unnamed tile that misses the cell size by more is probably a book or a table top.
    const ON_GRID: f32 = 0.1;
    let on_grid = |tile: &Tile| {
        cell.is_none_or(|cell| mismatch(tile.side * per_side(tile.side, cell), cell) < ON_GRID)
    };
    let likely = tiles.iter().filter(|tile| {
        tile.is_level(cell).is_ok() && (tile.model.words.any(FLOOR) || on_grid(tile))
    });
    // If no wall has set the cell size, prefer the largest tile.
    let largest = tiles.iter().map(|tile| tile.side).fold(0.0, f32::max);
    Ranking::of(likely, |tile| {
        tile.cost(cell) + penalty(cell.is_none(), mismatch(tile.side, largest))
    })
}

/// The ceilings that are worth a trial, best first.
pub(super) fn ceilings<'a>(
    all: &'a [Candidate],
    dims: Dimensions,
    reasons: &mut Reasons,
) -> Vec<&'a Candidate> {
    let cell = Some(dims.cell);
    let tiles = reasons.measure_all(
        Role::Ceiling,
        all.iter().filter(|model| model.words.any(CEILING)),
        |model| {
            reject_named(model, "light lamp")?;
            reject_named(model, PARTIAL)?;
            reject_if(!is_flat(model) && !model.words.any("ceiling"), "it is a pitched roof")?;
            let tile = Tile::of(model, Face::Underside, None)?;
            reject_if(!tile.square, "it is not square")?;
            tile.level_within(MAX_CEILING_BUMP, cell)?;
            Ok(tile)
        },
    );
    shortlist(tiles, |tile| tile.cost(cell)).into_iter().map(|tile| tile.model).collect()
}
