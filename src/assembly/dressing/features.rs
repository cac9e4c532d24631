//! The small groups that rooms are composed of: a pile of stores, a laid table, an altar.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3};
use rand::RngExt;

use super::furnish::Furnisher;
use super::piles::Growth;
use super::spot::{Item, Spot, centred};
use super::stock::Use;
use crate::kit::{Bounds, Piece, Tag};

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
    Altar,
    Throne,
    Stairs,
}

impl<'a> Furnisher<'_, 'a> {
    /// Puts `feature` against the wall at `spot`, if the kit has it and it fits.
    pub fn feature(&mut self, feature: Feature, spot: Spot, in_corner: bool) -> Option<()> {
        let (growth, most) =
            if in_corner { (Growth::FromCorner, 6) } else { (Growth::AlongWall, 4) };
        let most = if self.site.plot.room.is_some() { most } else { 2 };
        let count = self.rng.random_range(most / 2..=most);
        match feature {
            Feature::Stores => self.pile(Use::Storage, count, spot, growth),
            Feature::Hoard => self.pile(Use::Treasure, count, spot, growth),
            Feature::Rubble => self.pile(Use::Rubble, count / 2, spot, growth),
            Feature::Lights => {
                let inset = 0.22 * self.site.cell;
                self.light(spot.moved(if in_corner { inset * 1.3 } else { 0.0 }, inset))
            }
            Feature::Shelves => {
                let shelf = self.any(Use::Shelf)?;
                let row =
                    centred(self.rng.random_range(1..=2), shelf.bounds.size().x + self.site.gap);
                row.filter_map(|x| self.site.stand_against(shelf.into(), spot.moved(x, 0.0)))
                    .last()
                    .map(drop)
            }
            Feature::Cot => self.any(Use::Bed).and_then(|bed| self.furniture(bed, spot)),
            Feature::SideTable => {
                let table = self.any(Use::Table)?;
                let clear = 0.09 * self.site.cell - table.bounds.min.z;
                self.table(table, spot.moved(0.0, clear), 0.6)
            }
            Feature::Altar | Feature::Throne | Feature::Stairs => self.focal(feature, spot),
        }
    }

    /// Puts what a room looks toward at `spot`, with a light on each hand and a rug before it.
    pub fn focal(&mut self, feature: Feature, spot: Spot) -> Option<()> {
        let cell = self.site.cell;
        let spot = if feature == Feature::Stairs { spot } else { spot.moved(0.0, 0.12 * cell) };
        let size = self.centrepiece(feature, spot)?;
        for hand in [-1.0, 1.0] {
            let beside = size.x / 2.0 + 0.25 * cell;
            self.light(spot.moved(hand * beside, size.y.min(0.6 * cell) * 0.6));
            if matches!(feature, Feature::Throne | Feature::Hoard) {
                self.pile(
                    Use::Treasure,
                    7,
                    spot.moved(hand * (beside + 0.6 * cell), 0.0),
                    Growth::AlongWall,
                );
            }
        }
        if let Some(rug) = self.usual(Use::Rug) {
            let lengthwise =
                if rug.bounds.size().x > rug.bounds.size().z { FRAC_PI_2 } else { 0.0 };
            let rug = Item::from(rug).turned(lengthwise);
            let lengths = if feature == Feature::Throne { 12 } else { 1 };
            let along =
                |nth| size.y + 0.1 * cell + nth as f32 * (rug.size().z + self.site.gap / 4.0);
            let spots: Vec<_> = (0..lengths).map(|nth| spot.moved(0.0, along(nth))).collect();
            spots.into_iter().try_for_each(|spot| self.site.stand_against(rug, spot).map(drop));
        }
        Some(())
    }

    /// Returns the width and depth that it takes.
    fn centrepiece(&mut self, feature: Feature, spot: Spot) -> Option<Vec2> {
        let (kit, stock, cell) = (self.site.shell.kit, self.site.stock, self.site.cell);
        let tallest = |used| {
            let height = |piece: &&Piece| piece.bounds.size().y;
            stock.pool(used).iter().copied().max_by(|a, b| height(a).total_cmp(&height(b)))
        };
        let named = |piece: &Piece| piece.name.to_lowercase().contains("throne");
        let item = match feature {
            Feature::Stairs => self.usual(Use::Stairs).map(|stairs| {
                let size = stairs.bounds.size();
                Item::from(stairs).scaled((self.site.height / size.y).min(1.0))
            }),
            Feature::Throne => (self.any_that(Use::Shrine, named).or_else(|| tallest(Use::Shrine)))
                .map(|throne| Item::from(throne).scaled(1.25))
                .or_else(|| Some(Item::from(tallest(Use::Seat)?).scaled(2.6))),
            Feature::Altar => (self.any_that(Use::Shrine, |piece| !named(piece)))
                .or_else(|| {
                    self.any_that(Use::Table, |table| {
                        kit.bare_top(table).is_some() && is_long(table)
                    })
                })
                .map(Item::from),
            _ => None,
        };
        let Some(item) = item else {
            let used = if feature == Feature::Stairs { None } else { Some(Use::Treasure) };
            self.pile(used?, 8, spot, Growth::AlongWall)?;
            return Some(Vec2::new(1.2 * cell, 0.6 * cell));
        };
        let (item, bounds) = [1.0, 0.85, 0.72, 0.6]
            .into_iter()
            .map(|by| item.scaled(by))
            .find_map(|item| Some((item, self.site.stand_against(item, spot)?)))?;
        if item.piece.tag == Some(Tag::Table) {
            self.lay(item, spot, bounds, &[Use::Candle, Use::Candle, Use::Treasure]);
        }
        Some(Vec2::new(item.size().x, item.size().z))
    }

    /// A brazier, or candles on and around a pedestal.
    pub fn light(&mut self, spot: Spot) -> Option<()> {
        if let Some(brazier) = self.usual(Use::Brazier) {
            return self.site.stand(brazier.into(), spot).map(drop);
        }
        let candle = self.any(Use::Candle)?;
        let Some(pedestal) = self.usual(Use::Pedestal).map(Item::from) else {
            return self.pile(Use::Candle, 3, spot, Growth::AllRound);
        };
        let below = self.site.stand(pedestal, spot)?;
        self.site.stand_on(candle.into(), spot, pedestal, below);
        Some(())
    }

    /// Stands a bed or a shelf against the wall. A bed may get a small chest at its foot.
    pub fn furniture(&mut self, piece: &'a Piece, spot: Spot) -> Option<()> {
        let off_hangings = if piece.tag == Some(Tag::Bed) { 0.04 * self.site.cell } else { 0.0 };
        let spot = spot.moved(0.0, off_hangings);
        self.site.stand_against(piece.into(), spot)?;
        let size = piece.bounds.size();
        if piece.tag == Some(Tag::Bed) && self.sometimes(0.6) {
            let low = |chest: &Piece| {
                chest.bounds.size().cmplt(Vec3::new(size.x * 0.8, size.x * 0.6, size.z / 3.0)).all()
            };
            let chest = self.any_that(Use::Storage, low).map(|chest| self.loose(chest, 0.15));
            chest.and_then(|chest| {
                self.site.stand_against(chest, spot.moved(0.0, size.z + self.site.gap))
            });
        }
        Some(())
    }

    /// A table around `spot`, with this share of its seats drawn up, and things on it.
    pub fn table(&mut self, table: &'a Piece, spot: Spot, seated: f32) -> Option<()> {
        let bounds = self.site.stand(table.into(), spot)?;
        self.lay(
            table.into(),
            spot,
            bounds,
            &[Use::Clutter, Use::Clutter, Use::Clutter, Use::Candle],
        );
        let size = table.bounds.size();
        let suits = |seat: &Piece| seat.bounds.size().x <= size.x * 1.1;
        let Some(seat) = self
            .usual(Use::Seat)
            .filter(|seat| suits(seat))
            .or_else(|| self.any_that(Use::Seat, suits))
        else {
            return Some(());
        };
        let places = ((size.x / (seat.bounds.size().x * 1.6)) as i32).clamp(1, 4);
        let is_bench = is_long(seat);
        for side in [spot, spot.about()] {
            for x in centred(places, size.x / places as f32) {
                if self.rng.random::<f32>() < seated {
                    let seat = self.loose(seat, if is_bench { 0.04 } else { 0.35 });
                    let back = size.z / 2.0 + seat.bounds().max.z + self.site.gap;
                    self.site.stand(seat, side.moved(x, back).about());
                }
            }
        }
        Some(())
    }

    /// Sets small things along a bare top.
    fn lay(&mut self, table: Item, spot: Spot, bounds: Bounds, things: &[Use]) {
        if self.site.shell.kit.bare_top(table.piece).is_none() {
            return;
        }
        let (size, middle) = (table.size(), Spot { at: bounds.center(), ..spot });
        let places = ((2.0 * size.x / size.z).round() as i32).clamp(1, 6);
        for x in centred(places, 0.85 * size.x / places as f32) {
            let used = things[self.rng.random_range(0..things.len() as u32) as usize];
            let small = |thing: &Piece| thing.bounds.size().max_element() < size.z * 0.6;
            if let Some(thing) = self.any_that(used, small) {
                let (thing, across) =
                    (self.loose(thing, PI), self.rng.random_range(-0.25..0.25) * size.z);
                self.site.stand_on(thing, middle.moved(x, across), table, bounds);
            }
        }
    }

    /// `piece`, turned by up to `most` either way.
    pub fn loose(&mut self, piece: &'a Piece, most: f32) -> Item<'a> {
        Item::from(piece).turned(self.rng.random_range(-most..most))
    }
}

pub(super) fn is_long(piece: &Piece) -> bool {
    piece.bounds.size().x > 1.4 * piece.bounds.size().z
}
