//! The furniture on the open floor of a room: rows or rings of one arrangement, and things that lie
//! about. Lengths are in [paces](Furnisher::pace), unless they are said to be in cells.

use glam::{Vec2, Vec3Swizzles};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::arrange::Backing;
use super::catalog::Group;
use super::furnish::Furnisher;
use super::spot::{Item, Spot, centred};
use crate::kit::Piece;
use crate::layout::{Facing, Region};

/// In a room of more cells than this from end to end, the focus has the first row to itself.
const LONG_ROOM: f32 = 3.5;
/// Over 1, so that only a low density leaves the middle bare.
const MIDDLE_CHANCE: f32 = 2.0;
/// The bare floor between two arrangements that do not say, and between one and a wall.
const SPACING: [f32; 2] = [1.0, 1.0];
const FROM_WALLS: f32 = 0.6;
const HALF_AISLE: f32 = 0.24;
/// Models may be mixed in one row if their sizes differ by less than this fraction.
const ALIKE: f32 = 0.12;
/// The scales at which an arrangement is tried.
const SCALES: [f32; 2] = [1.0, 0.75];
const MAX_PER_ROW: f32 = 40.0;
/// Keeps rounding from losing a row that just fits.
const EPSILON: f32 = 0.001;

/// The chance that something lies in a cell, and how far from its centre it may be, in cells.
const SCATTER_CHANCE: f32 = 0.13;
const SCATTER: f32 = 0.45;

/// The open floor of a plot.
#[derive(Clone, Copy)]
pub(super) struct OpenFloor {
    /// Its centre, facing along the room.
    pub middle: Spot,
    /// Its size across the room, and along it.
    pub size: Vec2,
}

impl OpenFloor {
    /// Spots in rows and columns for things of this `size`, which have `spacing` between them and
    /// `margin` at the edges. They leave `aisle` bare on each side of the axis.
    fn grid(self, size: Vec2, spacing: Vec2, margin: f32, aisle: f32) -> Vec<Spot> {
        let (pitch, halves) = (size + spacing, if aisle > 0.0 { 2.0 } else { 1.0 });
        let room = (self.size - 2.0 * margin - Vec2::X * 2.0 * aisle) / Vec2::new(halves, 1.0);
        let counts =
            ((room + spacing) / pitch + EPSILON).floor().clamp(Vec2::ONE, Vec2::splat(MAX_PER_ROW));
        let across = centred((counts.x * halves) as i32, pitch.x).map(|x| x + aisle.copysign(x));
        let rows = centred(counts.y as i32, pitch.y);
        rows.flat_map(|z| across.clone().map(move |x| self.middle.moved(x, z))).collect()
    }
}

impl<'a> Furnisher<'_, 'a> {
    /// The floor of `core`, facing away from the focus that lies `toward`, or else along the room.
    pub fn floor(&self, core: Region, toward: Option<Facing>) -> OpenFloor {
        let cell = self.site.cell;
        let is_wide = self.site.plot.is_whole_room() && core.width() > core.height();
        let lengthwise = if is_wide { Facing::East } else { Facing::South };
        let ahead = toward.map_or(lengthwise, Facing::opposite);
        let (width, height) = (core.width() as f32, core.height() as f32);
        let size = if ahead.delta().0 == 0 { [width, height] } else { [height, width] };
        let at = core.min.to_world(cell).midpoint(core.max.to_world(cell));
        OpenFloor { middle: Spot::new(at, ahead), size: Vec2::from(size) * cell }
    }

    /// The largest rectangle of the plot, less the row that a focus takes.
    pub fn floor_before_focus(&self, toward: Option<Facing>) -> OpenFloor {
        let (floor, cell) = (self.floor(self.site.plot.core(), toward), self.site.cell);
        let taken = if toward.is_some() && floor.size.y > LONG_ROOM * cell { cell } else { 0.0 };
        OpenFloor {
            middle: floor.middle.moved(0.0, taken / 2.0),
            size: floor.size - Vec2::Y * taken,
        }
    }

    /// Fills the open floor with the first of the purpose's arrangements that fits.
    pub fn middle(&mut self, toward: Option<Facing>) {
        let groups = self.available(|rule| &rule.middle);
        if !groups.is_empty() && self.sometimes(MIDDLE_CHANCE) {
            let mut tries = groups.iter().flat_map(|group| SCALES.map(|scale| (group, scale)));
            tries.find_map(|(group, scale)| self.fill(group, scale, toward));
        }
    }

    fn fill(&mut self, group: &Group<'a>, scale: f32, toward: Option<Facing>) -> Option<()> {
        let (usual, pace) = (self.usual(&group.pool, |_| true)?, self.pace());
        let size = self.posed(usual, group.rule).scaled(scale).size().xz();
        let spacing = Vec2::from(group.get(|rule| rule.spacing).unwrap_or(SPACING)) * pace;
        let has_aisle = self.purpose.get(|rule| rule.aisle) == Some(true);
        let aisle = if has_aisle { HALF_AISLE * pace } else { 0.0 };
        let in_rows = self.floor_before_focus(toward).grid(size, spacing, FROM_WALLS * pace, aisle);
        let in_rings =
            self.circle().map(|it| it.spots(size, spacing, FROM_WALLS * pace, has_aisle));
        let mut spots = in_rings.filter(|spots| spots.len() > 1).unwrap_or(in_rows);
        // If there are too many, those nearest to the focus or to the middle are kept.
        if !has_aisle {
            let (middle, cell) = (self.floor_before_focus(toward).middle.at, self.site.cell);
            spots.sort_by_key(|spot| (spot.at.distance(middle) / cell * 8.0 + 0.31) as i32);
        }
        let most = group.get(|rule| rule.count).map_or(usize::MAX, |most| self.scaled(most));
        let before = self.site.checkpoint();
        let placed = spots.into_iter().filter_map(|spot| {
            let item = self.like(usual, group)?.scaled(scale);
            // Seats before a focus keep their rows. Anything else may step aside from a path.
            match has_aisle {
                true => self.arrange(group.rule, item, spot, Backing::Open, 0).map(drop),
                false => self.in_the_open(group, item, spot),
            }
        });
        // An aisle is between two things at least.
        if placed.take(most).count() >= if has_aisle { most.min(2) } else { 1 } {
            return Some(());
        }
        self.site.roll_back(before);
        let item = self.like(usual, group).filter(|_| !has_aisle)?.scaled(scale);
        self.in_the_open(group, item, self.floor_before_focus(toward).middle)
    }

    /// `count` at the prop density, and at least 1.
    pub fn scaled(&self, count: u8) -> usize {
        (f32::from(count) * self.density * self.site.catalog.fullness()).ceil() as usize
    }

    /// A main prop for `group` that can stand in a row with `usual`.
    pub fn like(&mut self, usual: &'a Piece, group: &Group<'a>) -> Option<Item<'a>> {
        let difference = |piece: &Piece| piece.bounds.size().xz() / usual.bounds.size().xz() - 1.0;
        let piece = self.any(&group.pool, |piece| difference(piece).abs().max_element() < ALIKE);
        Some(self.posed(piece.unwrap_or(usual), group.rule))
    }

    /// Strews the floor with things such as boulders or bones. A cave always has boulders.
    pub fn scatter(&mut self) {
        let (plot, size) = (self.site.plot, self.site.cell);
        let mut groups = self.available(|rule| &rule.scatter);
        let chance = if groups.is_empty() { SCATTER_CHANCE / 2.0 } else { SCATTER_CHANCE };
        if groups.is_empty() && plot.is_cave() {
            groups.extend(self.site.catalog.group("boulder"));
        }
        let limits = groups.iter().map(|group| group.get(|rule| rule.count).unwrap_or(u8::MAX));
        let mut left = limits.max().unwrap_or(0);
        for cell in plot.cells() {
            let Some(group) = groups.choose(&mut self.rng).filter(|_| left > 0) else { return };
            let piece = self.sometimes(chance).then(|| self.any(&group.pool, |_| true));
            let Some(piece) = piece.flatten() else { continue };
            let [x, z] = [(); 2].map(|()| self.rng.random_range(-SCATTER..SCATTER) * size);
            let ahead = *Facing::ALL.choose(&mut self.rng).unwrap_or(&Facing::South);
            let spot = Spot::new(cell.to_world(size), ahead).moved(x, z);
            let item = self.posed(piece, group.rule).scaled(self.rng.random_range(0.7..1.0));
            left -= u8::from(self.arrange(group.rule, item, spot, Backing::Open, 0).is_some());
        }
    }
}
