//! The furniture in the open middle of a room, laid out on the largest rectangle of its floor.
//! Lengths are in cells, or in [paces](Furnisher::pace) where that is stated.

use glam::Vec2;
use rand::RngExt;

use super::catalog::{Use, is_long};
use super::furnish::Furnisher;
use super::piles::Growth;
use super::rings::Circle;
use super::spot::{Spot, centred};
use crate::layout::{Facing, Region};

/// In a room longer than this, the focus has the first row of cells to itself.
const LONG_ROOM: f32 = 4.5;
/// A room of tables that is broader than this has pillars too.
const PILLARED_ROOM: f32 = 5.5;
/// The fraction of a colonnade's width and length that takes tables if there is no rug.
const BETWEEN_PILLARS: f32 = 0.6;
/// Over 1, so that only a low density leaves the middle bare.
const MIDDLE_CHANCE: f32 = 2.0;

/// How far things may be spread to fill a floor, as a multiple of their minimum distance.
const MAX_SPREAD: f32 = 1.3;
const MAX_PER_ROW: f32 = 40.0;
/// Keeps rounding from losing a row that just fits.
const EPSILON: f32 = 0.001;

#[derive(Clone, Copy)]
pub(super) enum Middle {
    Colonnade,
    /// A colonnade with lights between its pillars.
    Nave,
    Pews,
    LongTables,
    Tables,
    Stacks,
    Stores,
    Hoards,
    Rubble,
    /// One tall thing, with lights round it.
    Monument,
    Boulders,
}

/// The open floor of a plot.
pub(super) struct OpenFloor {
    /// Its centre, facing along the room.
    pub middle: Spot,
    /// Its size across the room, and along it.
    pub size: Vec2,
}

impl OpenFloor {
    /// Spots in rows and columns at least `pitch` apart, and `margin` from the edges if there is room.
    pub fn grid(&self, pitch: Vec2, margin: Vec2) -> impl Iterator<Item = Spot> + use<> {
        let margin = margin.min(self.size / 2.0);
        let counts = ((self.size - 2.0 * margin) / pitch + (1.0 + EPSILON))
            .floor()
            .min(Vec2::splat(MAX_PER_ROW));
        let (middle, pitch) =
            (self.middle, pitch.max((self.size / counts).min(pitch * MAX_SPREAD)));
        let pitch =
            pitch.min((self.size - 2.0 * margin) / (counts - 1.0).max(Vec2::splat(EPSILON)));
        let rows = centred(counts.y as i32, pitch.y);
        rows.flat_map(move |z| centred(counts.x as i32, pitch.x).map(move |x| middle.moved(x, z)))
    }
}

/// The offsets that are tried for a prop, in cells, in case its place is on a path between doors.
pub(super) const NUDGES: [[f32; 2]; 5] =
    [[0.0, 0.0], [0.5, 0.0], [-0.5, 0.0], [0.0, 0.5], [0.0, -0.5]];

impl Furnisher<'_, '_> {
    /// The floor of `core`, facing away from the focal wall `toward`, or else along the room.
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

    /// Fills the plot's largest rectangle with `main`, and any others with something to match.
    pub fn middle(&mut self, main: Middle, toward: Option<Facing>) {
        let circle = self.site.plot.room.and_then(|room| Circle::of(room, self.site.shell));
        match (main, circle) {
            (Middle::Boulders, _) => return self.boulders(),
            (_, Some(circle)) if self.sometimes(MIDDLE_CHANCE) => return self.rings(main, circle),
            _ => {}
        }
        let wing = match main {
            Middle::Colonnade => Middle::Tables,
            Middle::Pews => Middle::Colonnade,
            Middle::Nave => Middle::Hoards,
            same => same,
        };
        let mut parts = self.site.plot.rectangles();
        if let Some(core) = parts.next() {
            let mut floor = self.floor(core, toward);
            if toward.is_some() && floor.size.y > LONG_ROOM * self.site.cell {
                floor.size.y -= self.site.cell;
                floor.middle = floor.middle.moved(0.0, self.site.cell / 2.0);
            }
            self.fill(main, floor);
        }
        for part in parts.take_while(|part| {
            part.width().min(part.height()) > 1 && part.width() * part.height() > 5
        }) {
            self.fill(wing, self.floor(part, None));
        }
    }

    fn fill(&mut self, middle: Middle, floor: OpenFloor) {
        if !self.sometimes(MIDDLE_CHANCE) {
            return;
        }
        match middle {
            Middle::Colonnade => {
                self.colonnade(&floor, false);
                match self.in_colour(Use::Rug) {
                    Some(rug) => _ = self.site.stand(rug.into(), floor.middle),
                    None => self.tables(&OpenFloor { size: floor.size * BETWEEN_PILLARS, ..floor }),
                }
            }
            Middle::Nave => self.colonnade(&floor, true),
            Middle::Pews => {
                self.colonnade(&floor, false);
                self.pews(&floor);
            }
            Middle::LongTables => {
                let before = self.site.placed().len();
                self.long_tables(&floor);
                if self.site.placed().len() == before {
                    self.tables(&floor);
                }
            }
            Middle::Tables => {
                if floor.size.min_element() > PILLARED_ROOM * self.site.cell {
                    self.colonnade(&floor, false);
                }
                self.tables(&floor);
            }
            Middle::Monument => self.monument(floor.middle),
            Middle::Stacks => self.stacks(&floor),
            Middle::Stores => self.free_piles(&floor, Use::Storage),
            Middle::Rubble | Middle::Boulders => {
                self.colonnade(&floor, false);
                self.free_piles(&floor, Use::Rubble);
            }
            Middle::Hoards => {
                self.colonnade(&floor, false);
                self.free_piles(&floor, Use::Treasure);
            }
        }
    }

    /// A pace: the unit by which furniture is spaced. Props are scaled to the wall height.
    pub fn pace(&self) -> f32 {
        self.site.height.clamp(self.site.cell, 2.0 * self.site.cell)
    }

    pub fn monument(&mut self, middle: Spot) {
        /// How far each light is from the middle, along both axes.
        const LIGHTS_AT: f32 = 0.42;
        let statue = self.any_that(Use::Shrine, |piece| !piece.traits.is_throne && !is_long(piece));
        let Some(piece) = statue.or_else(|| self.usual(Use::Pillar)) else { return };
        let cell = self.site.cell;
        let mut spots = NUDGES.into_iter().map(|[x, z]| middle.moved(x * cell, z * cell));
        let Some(middle) = spots.find(|&spot| self.site.stand(piece.into(), spot).is_some()) else {
            return;
        };
        for (x, z) in [(-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0)] {
            self.light(middle.moved(x * LIGHTS_AT * cell, z * LIGHTS_AT * cell));
        }
    }

    /// Rows of seats on both sides of an aisle, facing the altar.
    fn pews(&mut self, floor: &OpenFloor) {
        /// The distance from one seat to the next, in seat widths.
        const BENCH_PITCH: f32 = 1.05;
        const CHAIR_PITCH: f32 = 1.15;
        const LEG_ROOM: f32 = 0.34;
        const HALF_AISLE: f32 = 0.3;
        /// The floor left bare, across the room and along it.
        const BARE: Vec2 = Vec2::new(2.2, 1.9);
        const MAX_ROWS: i32 = 5;

        let Some(seat) = self.any_that(Use::Seat, is_long).or_else(|| self.usual(Use::Seat)) else {
            return;
        };
        let (size, cell) = (seat.bounds.size(), self.site.cell);
        let spacing = if is_long(seat) { BENCH_PITCH } else { CHAIR_PITCH };
        let pitch = Vec2::new(size.x * spacing, size.z + LEG_ROOM * cell);
        let room = floor.size - BARE * cell;
        let fewest = if is_long(seat) { 1 } else { 2 };
        let abreast = ((room.x / 2.0 / pitch.x) as i32).clamp(fewest, fewest + 1);
        for z in centred(((room.y / pitch.y) as i32 + 1).min(MAX_ROWS), pitch.y) {
            for x in centred(2 * abreast, pitch.x).map(|x| x + (HALF_AISLE * cell).copysign(x)) {
                self.site.stand(seat.into(), floor.middle.moved(x, z).reversed());
            }
        }
    }

    /// Tables end to end in twos and threes, down the length of the room.
    fn long_tables(&mut self, floor: &OpenFloor) {
        /// In paces: from a wall to the side of a table, and to its end; and between two ends.
        const SIDE_AISLE: f32 = 0.95;
        const END_AISLE: f32 = 0.8;
        const CROSSING: f32 = 0.5;
        /// Tables whose lengths differ by less than this fraction can be mixed.
        const ALIKE: f32 = 0.01;
        const SEATED: f32 = 0.9;

        let Some(usual) = self.any_that(Use::Table, is_long).or_else(|| self.usual(Use::Table))
        else {
            return;
        };
        let (size, pace) = (usual.bounds.size(), self.pace());
        let each = size.x * (1.0 + ALIKE) + self.site.gap;
        let fit = ((floor.size.y - 2.0 * SIDE_AISLE * pace) / each) as i32;
        let joined = if fit > 3 && fit != 6 { 2 } else { fit.clamp(1, 3) };
        let length = joined as f32 * each;
        let margin = Vec2::new(size.z / 2.0 + SIDE_AISLE * pace, length / 2.0 + END_AISLE * pace);
        for spot in floor.grid(Vec2::new(size.z + pace, length + CROSSING * pace), margin) {
            for z in centred(joined, each) {
                let alike = self.any_that(Use::Table, |table| {
                    (table.bounds.size().x / size.x - 1.0).abs() < ALIKE
                });
                let spot = spot.moved(0.0, z).facing(spot.ahead.left());
                self.table(alike.unwrap_or(usual), spot, SEATED);
            }
        }
    }

    /// Tables that stand apart. One that does not fit is nudged, then changed for a smaller one.
    fn tables(&mut self, floor: &OpenFloor) {
        /// In paces: between two tables, from a wall, and the greatest random offset of a table.
        const PITCH: f32 = 1.7;
        const MARGIN: f32 = 1.4;
        const JITTER: f32 = 0.12;
        const CHANCE: f32 = 0.85;
        const SEATED: f32 = 0.8;

        let (pace, cell) = (self.pace(), self.site.cell);
        let spots: Vec<_> =
            floor.grid(Vec2::splat(PITCH * pace), Vec2::splat(MARGIN * pace)).collect();
        for &spot in &spots {
            if spots.len() > 2 && !self.sometimes(CHANCE) {
                continue;
            }
            let [x, z] = [(); 2].map(|()| self.rng.random_range(-JITTER..JITTER) * pace);
            let spot = spot.moved(x, z).facing(spot.ahead.left());
            let large = self.largest_of(2, Use::Table, |_| true);
            let small = self.largest_of(2, Use::Table, |table| !is_long(table));
            let mut tries =
                [large, small].into_iter().flatten().flat_map(|table| NUDGES.map(|by| (table, by)));
            tries.find_map(|(table, [x, z])| {
                self.table(table, spot.moved(x * cell, z * cell), SEATED)
            });
        }
    }

    /// Rows of shelves back to back, with reading tables in the middle.
    fn stacks(&mut self, floor: &OpenFloor) {
        /// In paces: the aisle between two stacks, and the distance from one row to the next.
        const AISLE: f32 = 0.6;
        const ROW_PITCH: f32 = 1.25;
        /// In paces: from a wall to the end of a stack, and to the first row.
        const SIDE_AISLE: f32 = 0.8;
        const END_AISLE: f32 = 1.1;
        /// The rows within this many paces of the middle are tables.
        const READING_ROOM: f32 = 0.8;
        const SEATED: f32 = 0.7;

        let Some(shelf) = self.bookcase() else { return };
        let (width, pace) = (shelf.bounds.size().x + self.site.gap, self.pace());
        let pitch = Vec2::new(2.0 * width + AISLE * pace, ROW_PITCH * pace);
        let margin = Vec2::new(width + SIDE_AISLE * pace, END_AISLE * pace);
        for spot in floor.grid(pitch, margin) {
            if (spot.at - floor.middle.at).dot(spot.ahead.to_world()).abs() < READING_ROOM * pace {
                if let Some(table) = self.any(Use::Table) {
                    self.table(table, spot, SEATED);
                }
                continue;
            }
            for side in [spot, spot.reversed()] {
                for x in centred(2, width) {
                    self.site.stand_against(shelf.into(), side.moved(x, self.site.gap));
                }
            }
        }
    }

    /// Piles that stand free, with aisles between them.
    fn free_piles(&mut self, floor: &OpenFloor, used: Use) {
        /// In paces: between two piles, and from a wall.
        const PITCH: f32 = 1.9;
        const MARGIN: f32 = 1.7;
        /// The chance of each pile, on a floor that is broader than `WIDE` and on any other.
        const CHANCE: f32 = 0.9;
        const NARROW_CHANCE: f32 = 0.4;
        const WIDE: f32 = 3.5;

        let pace = self.pace();
        let wide = floor.size.min_element() > WIDE * self.site.cell;
        for spot in floor.grid(Vec2::splat(PITCH * pace), Vec2::splat(MARGIN * pace)) {
            if self.sometimes(if wide { CHANCE } else { NARROW_CHANCE }) {
                let count = self.rng.random_range(5..=8);
                self.pile(used, count, spot, Growth::AllRound);
            }
        }
    }
}
