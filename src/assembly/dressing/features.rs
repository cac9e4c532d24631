//! Features: the small groups of props that furnish a room, such as a pile of stores or a laid
//! table. Lengths are in cells.

use std::f32::consts::PI;

use glam::Vec3;
use rand::RngExt;

use super::catalog::{Use, is_long};
use super::furnish::Furnisher;
use super::piles::Growth;
use super::spot::{Item, Spot, centred};
use crate::kit::{Bounds, Piece, Tag};

/// A room of up to this many cells has smaller piles.
const SMALL_ROOM: usize = 12;
/// More loose treasure than this looks like litter.
const MAX_HOARD: u32 = 3;
/// How far a light stands from the wall behind it, and from the one beside it in a corner.
const LIGHT_FROM_WALL: f32 = 0.22;
const LIGHT_FROM_CORNER: f32 = 1.3 * LIGHT_FROM_WALL;
const LIGHTS_APART: f32 = 1.4;
/// The scale at which a pillar serves as a pedestal.
const PILLAR_AS_PEDESTAL: f32 = 0.45;

/// How far a bed stands from the wall, to clear what hangs there.
const BED_FROM_WALL: f32 = 0.04;
const FOOT_CHEST_CHANCE: f32 = 0.6;
/// The maximum width and height of a chest at the foot of a bed, as fractions of the bed's width.
const FOOT_CHEST_WIDTH: f32 = 0.8;
const FOOT_CHEST_HEIGHT: f32 = 0.6;

/// The maximum random rotation of each kind of prop, in radians.
const CHEST_ASKEW: f32 = 0.15;
const BENCH_ASKEW: f32 = 0.04;
const CHAIR_ASKEW: f32 = 0.35;

const SIDE_TABLE_FROM_WALL: f32 = 0.09;
const SIDE_TABLE_SEATED: f32 = 0.6;
/// The widest seat that goes with a table, as a multiple of the table's length.
const WIDEST_SEAT: f32 = 1.1;
/// The length of table that a seat needs, as a multiple of the seat's width.
const SEAT_SPACING: f32 = 1.6;
/// The fraction of a table top's length that things are laid along.
const LAID_LENGTH: f32 = 0.85;
/// As fractions of a top's depth: the largest thing laid on it, and its greatest random offset.
const LARGEST_LAID: f32 = 0.6;
const LAID_JITTER: f32 = 0.25;

/// A group that stands with its back to a wall.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Feature {
    Stores,
    Hoard,
    Rubble,
    Lights,
    Shelves,
    SideTable,
    Cot,
}

impl<'a> Furnisher<'_, 'a> {
    /// Puts `feature` against the wall at `spot`, if the kit has it and it fits.
    pub fn feature(&mut self, feature: Feature, spot: Spot, in_corner: bool) -> Option<()> {
        let (growth, max) =
            if in_corner { (Growth::FromCorner, 6) } else { (Growth::AlongWall, 4) };
        let max = match self.site.plot.room.map(|room| room.cells.len()) {
            None => 2,
            Some(..=SMALL_ROOM) => max - 2,
            Some(_) => max,
        };
        let count = self.rng.random_range(max / 2..=max);
        match feature {
            Feature::Stores => self.pile(Use::Storage, count, spot, growth),
            Feature::Hoard => self.pile(Use::Treasure, count.min(MAX_HOARD), spot, growth),
            Feature::Rubble => self.pile(Use::Rubble, count, spot, growth),
            Feature::Lights => {
                let aside = if in_corner { LIGHT_FROM_CORNER } else { 0.0 };
                let spot = spot.moved(aside * self.site.cell, LIGHT_FROM_WALL * self.site.cell);
                let mut lights = self.site.placed().iter().filter(|placed| {
                    self.site.shell.kit.piece(placed.piece).tag == Some(Tag::Light)
                });
                let dark = lights.all(|light| {
                    light.translation.distance(spot.at) > LIGHTS_APART * self.site.cell
                });
                if dark { self.light(spot) } else { None }
            }
            Feature::Shelves => {
                let shelf = self.any_that(Use::Shelf, |shelf| !shelf.traits.has_books)?;
                let row =
                    centred(self.rng.random_range(1..=2), shelf.bounds.size().x + self.site.gap);
                row.filter_map(|x| self.site.stand_against(shelf.into(), spot.moved(x, 0.0)))
                    .last()
                    .map(drop)
            }
            Feature::Cot => self.any(Use::Bed).and_then(|bed| self.furniture(bed, spot)),
            Feature::SideTable => {
                let table = self.largest_of(2, Use::Table, |_| true)?;
                let clear = SIDE_TABLE_FROM_WALL * self.site.cell - table.bounds.min.z;
                self.table(table, spot.moved(0.0, clear), SIDE_TABLE_SEATED)
            }
        }
    }

    /// Places a brazier, or else candles on a pedestal or on the floor.
    pub fn light(&mut self, spot: Spot) -> Option<()> {
        if let Some(brazier) = self.usual(Use::Brazier) {
            return self.site.stand(brazier.into(), spot).map(drop);
        }
        let candle = self.largest_of(4, Use::Candle, |_| true)?;
        let (kit, catalog) = (self.site.shell.kit, self.site.catalog);
        let small_pillar = || {
            let mut pillars = catalog.pool(Use::Pillar).iter().copied();
            let pillar = pillars.find(|pillar| kit.bare_top(pillar).is_some())?;
            (!self.site.plot.has_columns).then(|| Item::from(pillar).scaled(PILLAR_AS_PEDESTAL))
        };
        let Some(pedestal) = self.usual(Use::Pedestal).map(Item::from).or_else(small_pillar) else {
            return self.pile(Use::Candle, 3, spot, Growth::AllRound);
        };
        let below = self.site.stand(pedestal, spot)?;
        self.site.stand_on(candle.into(), spot, pedestal, below);
        Some(())
    }

    /// Stands a bed or a shelf against the wall. A bed may get a small chest at its foot.
    pub fn furniture(&mut self, piece: &'a Piece, spot: Spot) -> Option<()> {
        let off_hangings =
            if piece.tag == Some(Tag::Bed) { BED_FROM_WALL * self.site.cell } else { 0.0 };
        let spot = spot.moved(0.0, off_hangings);
        self.site.stand_against(piece.into(), spot)?;
        let size = piece.bounds.size();
        if piece.tag == Some(Tag::Bed) && self.sometimes(FOOT_CHEST_CHANCE) {
            let max =
                Vec3::new(size.x * FOOT_CHEST_WIDTH, size.x * FOOT_CHEST_HEIGHT, size.z / 3.0);
            let low = |chest: &Piece| chest.bounds.size().cmplt(max).all();
            if let Some(chest) = self.any_that(Use::Storage, low) {
                let chest = self.askew(chest, CHEST_ASKEW);
                self.site.stand_against(chest, spot.moved(0.0, size.z + self.site.gap));
            }
        }
        Some(())
    }

    /// Places a table at `spot`, with things on it and the fraction `seated` of its seats.
    pub fn table(&mut self, table: &'a Piece, spot: Spot, seated: f32) -> Option<()> {
        let bounds = self.site.stand(table.into(), spot)?;
        let things = [Use::Clutter, Use::Clutter, Use::Clutter, Use::Candle];
        self.lay(table.into(), spot, bounds, &things);
        let size = table.bounds.size();
        let suits = |seat: &Piece| seat.bounds.size().x <= size.x * WIDEST_SEAT;
        let usual = self.usual(Use::Seat).filter(|seat| suits(seat));
        let Some(seat) = usual.or_else(|| self.any_that(Use::Seat, suits)) else {
            return Some(());
        };
        let places = ((size.x / (seat.bounds.size().x * SEAT_SPACING)) as i32).clamp(1, 4);
        let is_bench = is_long(seat);
        for side in [spot, spot.reversed()] {
            for x in centred(places, size.x / places as f32) {
                if self.rng.random::<f32>() < seated {
                    let seat = self.askew(seat, if is_bench { BENCH_ASKEW } else { CHAIR_ASKEW });
                    let back = size.z / 2.0 + seat.bounds().max.z + self.site.gap;
                    self.site.stand(seat, side.moved(x, back).reversed());
                }
            }
        }
        Some(())
    }

    /// Lays small things along the top of `table`, if that is bare.
    pub fn lay(&mut self, table: Item, spot: Spot, bounds: Bounds, things: &[Use]) {
        if self.site.shell.kit.bare_top(table.piece).is_none() {
            return;
        }
        let (size, middle) = (table.size(), Spot { at: bounds.center(), ..spot });
        let places = ((2.0 * size.x / size.z).round() as i32).clamp(1, 6);
        for x in centred(places, LAID_LENGTH * size.x / places as f32) {
            let used = things[self.rng.random_range(0..things.len() as u32) as usize];
            let small = |thing: &Piece| thing.bounds.size().max_element() < size.z * LARGEST_LAID;
            if let Some(thing) = self.any_that(used, small) {
                let thing = self.askew(thing, PI);
                let across = self.rng.random_range(-LAID_JITTER..LAID_JITTER) * size.z;
                self.site.stand_on(thing, middle.moved(x, across), table, bounds);
            }
        }
    }

    /// `piece`, rotated at random by up to `max` radians either way.
    pub fn askew(&mut self, piece: &'a Piece, max: f32) -> Item<'a> {
        Item::from(piece).turned(self.rng.random_range(-max..max))
    }
}
