//! Places the parts of an arrangement around its main prop: one function for each [`Place`].
//! Lengths are in cells.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3Swizzles};
use rand::RngExt;

use super::arrange::{Backing, Standing};
use super::catalog::Group;
use super::furnish::Furnisher;
use super::spot::{Item, Spot, centred};
use crate::kit::Piece;
use crate::layout::Cell;
use crate::terms::{Arrangement, Place, PropShape};

/// The widest seat that goes with a table, as a multiple of the table's length.
const WIDEST_SEAT: f32 = 1.1;
/// The length of table that a seat needs, as a multiple of the seat's width, and the most on a side.
const SEAT_SPACING: f32 = 1.6;
const MAX_SEATS: i32 = 4;
/// The fraction of a top's length that things are laid along.
const LAID_LENGTH: f32 = 0.85;
/// As fractions of a top's depth: the largest thing laid on it, and its greatest random offset.
const LARGEST_LAID: f32 = 0.62;
const LAID_JITTER: f32 = 0.22;
/// The largest part beside a main prop, as a multiple of that prop's size, if the kit has one so small.
const LARGEST_PART: f32 = 0.8;
/// A trail's first step and the growth of each next one, and how far it wanders to either side.
const FIRST_STEP: f32 = 0.12;
const STEP_GROWTH: f32 = 1.2;
const WANDER: f32 = 0.3;
/// Each thing in a trail is at most this fraction of the one before it, and scaled no smaller than this.
const TRAIL_TAPER: f32 = 0.72;
const SMALLEST_SCALE: f32 = 0.5;
/// How far from the main prop a pair of hangings is.
const HANGING_CLEARANCE: f32 = 0.2;

/// One part, with what it comes to in the kit.
struct Part<'a> {
    rule: &'a Arrangement,
    group: Group<'a>,
    main: Standing<'a>,
    count: u8,
    /// In metres.
    gap: f32,
}

impl<'a> Furnisher<'_, 'a> {
    /// Places one part of the arrangement that `main` is the main prop of, and counts its copies.
    pub fn part(&mut self, rule: &'a Arrangement, main: Standing<'a>) -> usize {
        let Some((place, group)) =
            rule.place.zip(self.site.catalog.group_for(rule, main.depth + 1))
        else {
            return 0;
        };
        let gap = rule.gap.unwrap_or(0.0) * self.site.cell + self.site.gap;
        let part = Part { rule, group, main, count: rule.count.unwrap_or(1), gap };
        let before = self.site.placed().len();
        match place {
            _ if rule.at.is_some() => self.exactly(&part),
            Place::On => self.on_top(&part),
            Place::Around => self.around(&part),
            Place::Left => self.beside(&part, &[-1.0]),
            Place::Right => self.beside(&part, &[1.0]),
            Place::Sides => self.beside(&part, &[-1.0, 1.0]),
            Place::Front => self.in_line(&part, 1.0),
            Place::Behind => self.in_line(&part, -1.0),
            Place::Wall => self.on_the_wall(&part),
            Place::Heap => {
                let count = (0..part.count).filter(|_| self.is_wanted(&part)).count();
                let more = if self.is_large() { count.div_ceil(2) } else { 0 };
                self.heap(&part.group.pool, count + more, main);
            }
            Place::Trail => self.trail(&part),
            Place::Ring => self.ring(&part),
            Place::Runner => self.runner(&part),
        }
        self.site.placed().len() - before
    }

    fn is_wanted(&mut self, part: &Part) -> bool {
        part.rule.chance.is_none_or(|chance| self.rng.random_ratio(chance.into(), 100))
    }

    /// The room's model for a part: if possible, one that does not dwarf the main prop.
    fn model_for(&self, part: &Part<'a>) -> Option<&'a Piece> {
        let limit = LARGEST_PART * part.main.item.size().max_element();
        let is_lesser = |piece: &Piece| piece.bounds.size().xz().max_element() <= limit;
        self.usual(&part.group.pool, is_lesser).or_else(|| self.usual(&part.group.pool, |_| true))
    }

    /// Stands one copy of a part, with any parts of its own.
    fn copy(&mut self, part: &Part<'a>, item: Item<'a>, spot: Spot) -> Option<()> {
        self.arrange(part.group.rule, item, spot, Backing::Open, part.main.depth + 1).map(drop)
    }

    fn exactly(&mut self, part: &Part<'a>) {
        let (main, Some(piece)) = (part.main, self.usual(&part.group.pool, |_| true)) else {
            return;
        };
        let [x, z] = part.rule.at.unwrap_or_default().map(|cells| cells * self.site.cell);
        let (item, spot) = (self.posed(piece, Some(part.rule)), main.spot.moved(x, z));
        if part.rule.is_on_top() {
            self.site.stand_on(item, spot, main.item, main.bounds);
        } else {
            self.copy(part, item, spot);
        }
    }

    fn on_top(&mut self, part: &Part<'a>) {
        let Standing { item, spot, bounds, .. } = part.main;
        let (top, size) = (spot.turned(item.turn), item.piece.bounds.size() * item.scale);
        let top = Spot { at: bounds.center(), ..top };
        let jitter = if part.count > 1 { LAID_JITTER } else { 0.0 };
        let is_small =
            |thing: &Piece| thing.bounds.size().xz().max_element() < size.z * LARGEST_LAID;
        for x in centred(part.count.into(), LAID_LENGTH * size.x / f32::from(part.count)) {
            let thing = self.any(&part.group.pool, is_small).filter(|_| self.is_wanted(part));
            let turn = self.rng.random_range(-PI..PI);
            let across = self.rng.random_range(-jitter..=jitter) * size.z;
            if let Some(thing) = thing {
                self.site.stand_on(
                    Item::from(thing).turned(turn),
                    top.moved(x, across),
                    item,
                    bounds,
                );
            }
        }
    }

    fn around(&mut self, part: &Part<'a>) {
        let (table, kit) = (part.main.item, self.site.shell.kit);
        let (middle, size) =
            (part.main.spot.turned(table.turn), table.piece.bounds.size() * table.scale);
        let suits = |seat: &Piece| seat.bounds.size().x <= size.x * WIDEST_SEAT;
        let Some(seat) = self.usual(&part.group.pool, suits) else { return };
        let sides = if kit.has_shape(table.piece, PropShape::Long) { 2 } else { 4 };
        for quarters in [0.0, 2.0, 1.0, 3.0].into_iter().take(sides) {
            let side = middle.turned(quarters * FRAC_PI_2);
            let length = if quarters % 2.0 == 0.0 { size.x } else { size.z };
            let places =
                ((length / (seat.bounds.size().x * SEAT_SPACING)) as i32).clamp(1, MAX_SEATS);
            for x in centred(places, length / places as f32) {
                let is_bench = kit.has_shape(seat, PropShape::Long);
                let seat = if is_bench { seat.into() } else { self.posed(seat, Some(part.rule)) };
                let clear = self.site.clearance(part.main.bounds, seat, side) + part.gap;
                if self.is_wanted(part) {
                    self.copy(part, seat, side.moved(x, clear).reversed());
                }
            }
        }
    }

    /// `hands` has -1 for the left, and 1 for the right.
    fn beside(&mut self, part: &Part<'a>, hands: &[f32]) {
        let (main, Some(piece)) = (part.main, self.model_for(part)) else { return };
        let mut from = main.half().x;
        for _ in 0..part.count {
            let item = self.posed(piece, Some(part.rule));
            let half = item.size().xz() / 2.0;
            // By a wall, their backs are in line.
            let back = main.backing.run().map_or(0.0, |_| half.y - main.half().y);
            let ahead = back + part.rule.forward.unwrap_or(0.0) * self.site.cell;
            if self.is_wanted(part) {
                for hand in hands {
                    self.copy(
                        part,
                        item,
                        main.spot.moved(hand * (from + part.gap + half.x), ahead),
                    );
                }
            }
            from += part.gap + 2.0 * half.x;
        }
    }

    /// `way` is 1 for in front, and -1 for behind.
    fn in_line(&mut self, part: &Part<'a>, way: f32) {
        let Some(piece) = self.model_for(part) else { return };
        for x in centred(part.count.into(), piece.bounds.size().x + part.gap) {
            let item = self.posed(piece, Some(part.rule));
            let ahead = part.main.half().y + part.gap + item.size().z / 2.0;
            if self.is_wanted(part) {
                self.copy(part, item, part.main.spot.moved(x, way * ahead));
            }
        }
    }

    fn on_the_wall(&mut self, part: &Part<'a>) {
        let main = part.main;
        let Some((run, piece)) = main.backing.run().zip(self.usual(&part.group.pool, |_| true))
        else {
            return;
        };
        let (along, cell) = (self.site.along(run, main.spot.at), self.site.cell);
        let aside = (main.half().x + piece.bounds.size().x / 2.0) / cell + HANGING_CLEARANCE;
        if self.is_wanted(part) {
            for x in centred(part.count.into(), 2.0 * aside) {
                self.hang_at(piece, run, along + x);
            }
        }
    }

    fn trail(&mut self, part: &Part<'a>) {
        let (main, cell) = (part.main, self.site.cell);
        let width = |piece: &Piece| piece.bounds.size().xz().max_element();
        let (mut at, mut step) = (Vec2::new(0.0, main.half().y), FIRST_STEP * cell);
        let mut limit = 2.0 * main.half().max_element();
        for _ in 0..part.count {
            limit *= TRAIL_TAPER;
            let smallest = || part.group.pool.iter().min_by(|a, b| width(a).total_cmp(&width(b)));
            let piece = self.any(&part.group.pool, |piece| width(piece) <= limit).or_else(smallest);
            let Some(piece) = piece else { return };
            let item = Item::from(piece).turned(self.rng.random_range(-PI..PI));
            let item = item.scaled((limit / width(piece)).clamp(SMALLEST_SCALE, 1.0));
            let reach = item.size().z / 2.0;
            at += Vec2::new(self.rng.random_range(-WANDER..WANDER) * cell, step + reach);
            step *= STEP_GROWTH;
            if self.is_wanted(part) {
                self.site.stand(item, main.spot.moved(at.x, at.y));
            }
        }
    }

    fn ring(&mut self, part: &Part<'a>) {
        let Some(piece) = self.model_for(part) else { return };
        for nth in 0..part.count {
            let item = self.posed(piece, Some(part.rule));
            let outward =
                part.main.spot.turned(TAU * (f32::from(nth) + 0.5) / f32::from(part.count));
            let radius = part.main.half().max_element() + part.gap + item.size().z / 2.0;
            if self.is_wanted(part) {
                self.copy(part, item, outward.moved(0.0, radius).reversed());
            }
        }
    }

    fn runner(&mut self, part: &Part<'a>) {
        let rug = self.usual(&part.group.pool, |_| true).filter(|_| !self.site.plot.is_cave());
        let Some(rug) = rug else { return };
        let is_long = self.site.shell.kit.has_shape(rug, PropShape::Long);
        let rug = Item::from(rug).turned(if is_long && part.count > 1 { FRAC_PI_2 } else { 0.0 });
        let length = rug.size().z + self.site.gap / 4.0;
        for nth in 0..part.count {
            let ahead = part.main.half().y + part.gap + f32::from(nth) * length;
            let spot = part.main.spot.moved(0.0, ahead);
            // A runner continues beyond the steps of a dais, but not beyond the room.
            if self.site.stand_against(rug, spot).is_none()
                && !self.site.plot.has(Cell::from_world(spot.at, self.site.cell))
            {
                return;
            }
        }
    }
}
