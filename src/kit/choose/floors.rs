//! Measures and ranks floors and ceilings: whole, level tiles.

use glam::{Vec3, Vec3Swizzles};

use super::reasons::{Reasons, percent, unless, unless_called};
use super::{Candidate, Module, mismatch, penalty, shortlist};
use crate::kit::Role;
use crate::kit::fit::tile::{WHOLE, per_side, restored};
use crate::kit::names::{ACCENT, CEILING, FLOOR, PARTIAL};
use crate::kit::shape::Shape;

const NOT_FLOOR: &str = "trap trapdoor spike grate grating grill hole pit hatch water lava acid button switch \
                         foundation ramp slope wall ceiling roof door stair step bed rug carpet balcony";
const ROUGH: &str = "dirt earth mud sand gravel grass wood wooden plank";
/// How far the highest bump of a floor, or of a ceiling, may be from its level, in cells.
const FLOOR_BUMP: f32 = 0.065;
const CEILING_BUMP: f32 = 0.15;
/// How thick a tile may be, for its side, if no name vouches for it.
const FLAT: f32 = 0.35;

/// A model that is whole and level when seen from above.
pub(super) struct Tile<'a> {
    pub model: &'a Candidate,
    pub side: f32,
    pub square: bool,
    /// Whether light would come up between its stones.
    pub cracked: bool,
    /// How far its highest bump or its deepest dent is from its level.
    bump: f32,
    /// Whether it has a rim or a tray, in which props would stand askew or sunk.
    pub relief: bool,
}

#[derive(Clone, Copy)]
enum Face {
    Underside,
    Top,
}

impl<'a> Tile<'a> {
    fn of(model: &'a Candidate, face: Face) -> Result<Self, String> {
        /// The mismatch of its sides within which it is square, and beyond which it is a strip.
        const SQUARE: f32 = 0.05;
        const STRIP: f32 = 0.8;
        const DRAWN: f32 = 0.5;
        const UNCRACKED: f32 = 0.97;
        /// It has relief if over such a share of it is so far from its level, for its side.
        const RELIEF: [(f32, f32); 2] = [(0.12, 0.035), (0.5, 0.02)];
        let meshes = restored(model.model.meshes().cloned().collect());
        let shape = Shape::of(&meshes);
        let tipped = shape.tipped();
        let (x, z) = (tipped.length(), shape.breadth());
        let cover = tipped.scan_within(x, z.mirrored()).cover();
        unless(cover <= WHOLE, format!("{} of it is open", percent(1.0 - cover)))?;
        let from = if matches!(face, Face::Top) { Vec3::Y } else { Vec3::NEG_Y };
        let scan = Shape::seen_from(&meshes, from).tipped().scan_within(x, z.mirrored());
        unless(scan.cover() < DRAWN, "most of it is drawn only from the other side")?;
        let (hit, level, extreme) = match face {
            Face::Underside => (0, scan.body().from, tipped.bounds.min.z),
            Face::Top => (1, scan.body().to, tipped.bounds.max.z),
        };
        let (side, shape) = (x.length().max(z.length()), mismatch(x.length(), z.length()));
        unless(shape.is_nan() || shape >= STRIP, "it is a strip, not a tile")?;
        let offs = scan.hits().map(|hits| (hits[hit].z - level).abs());
        let beyond = |step: f32| offs.clone().filter(|&off| off > side * step).count() as f32;
        let relief =
            RELIEF.iter().any(|&(share, step)| beyond(step) > scan.rays.len() as f32 * share);
        let cracked = scan.cover() < UNCRACKED;
        Ok(Self {
            model,
            side,
            square: shape < SQUARE,
            cracked,
            // The bottom of a crack is filled with mortar.
            bump: offs.filter(|_| !cracked).fold((extreme - level).abs(), f32::max),
            relief,
        })
    }

    /// Refuses it if, on a grid of this cell, it has a bump of over `most` cells.
    pub fn level_within(&self, most: f32, cell: Option<f32>) -> Result<(), String> {
        let bump = self.bump / (self.side * cell.map_or(1.0, |cell| per_side(self.side, cell)));
        unless(
            bump >= most,
            format!("it has a bump or a dent of {bump:.3} cells, and the most is {most}"),
        )
    }

    pub fn is_level(&self, cell: Option<f32>) -> Result<(), String> {
        self.level_within(FLOOR_BUMP, cell)
    }

    /// What decides between equals: the shorter name or, with no name, the thinner and flatter.
    fn ties(&self) -> f32 {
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
            + self.ties()
            + penalty(words.any(ROUGH) || words.any(ACCENT), COARSE)
            + penalty(self.relief, STEPPED)
            + penalty(!self.square || self.cracked || words.any(PARTIAL), FRAGMENT)
    }
}

/// The models that could be floors: those named so, or else any that are flat enough.
pub(super) fn tiles<'a>(all: &'a [Candidate], reasons: &mut Reasons) -> Vec<Tile<'a>> {
    let measure = |model| {
        unless_called(model, NOT_FLOOR)?;
        let tile = Tile::of(model, Face::Top)?;
        // Even as a quarter of a cell, it would not be level.
        tile.is_level(Some(tile.side * 2.0))?;
        Ok(tile)
    };
    let named = reasons.sift(Role::Floor, all.iter().filter(|it| it.words.any(FLOOR)), measure);
    if !named.is_empty() {
        return named;
    }
    let unnamed = all.iter().filter(|model| !model.words.mean_something() && is_flat(model));
    reasons.sift(Role::Floor, unnamed, measure)
}

fn is_flat(model: &Candidate) -> bool {
    model.shape.size().y < model.shape.size().xz().min_element() * FLAT
}

/// The tiles that are worth a trial as the main floor, best first.
pub(super) fn ranked<'a>(tiles: &'a [Tile<'a>], cell: Option<f32>) -> Vec<&'a Tile<'a>> {
    /// The mismatch with the cell beyond which an unnamed tile is rather a book or a table top.
    const ON_GRID: f32 = 0.1;
    let on_grid = |tile: &Tile| {
        cell.is_none_or(|cell| mismatch(tile.side * per_side(tile.side, cell), cell) < ON_GRID)
    };
    let likely = tiles.iter().filter(|tile| {
        tile.is_level(cell).is_ok() && (tile.model.words.any(FLOOR) || on_grid(tile))
    });
    // With no wall to go by, the largest of equals sets the grid.
    let largest = tiles.iter().map(|tile| tile.side).fold(0.0, f32::max);
    shortlist(likely, |tile| {
        tile.cost(cell) + penalty(cell.is_none(), mismatch(tile.side, largest))
    })
}

/// The ceilings that are worth a trial, best first.
pub(super) fn ceilings<'a>(
    all: &'a [Candidate],
    module: Module,
    reasons: &mut Reasons,
) -> Vec<&'a Candidate> {
    let cell = Some(module.cell);
    let tiles =
        reasons.sift(Role::Ceiling, all.iter().filter(|it| it.words.any(CEILING)), |model| {
            unless_called(model, "light lamp")?;
            unless_called(model, PARTIAL)?;
            unless(!is_flat(model) && !model.words.any("ceiling"), "it is a pitched roof")?;
            let tile = Tile::of(model, Face::Underside)?;
            unless(!tile.square, "it is not square")?;
            tile.level_within(CEILING_BUMP, cell)?;
            Ok(tile)
        });
    shortlist(tiles, |tile| tile.cost(cell)).into_iter().map(|tile| tile.model).collect()
}
