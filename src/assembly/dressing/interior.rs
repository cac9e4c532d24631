//! What stands in the open middle of a room, laid out on the largest rectangle of its floor.

use glam::{Vec2, Vec3};
use rand::RngExt;

use super::furnish::Furnisher;
use super::piles::Growth;
use super::spot::{Item, Spot, centred};
use super::stock::{Use, is_long};
use crate::layout::{Facing, Region};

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
}

/// The open floor of a plot.
pub(super) struct Floor {
    /// It looks along the room.
    pub middle: Spot,
    /// Across the room, and along it.
    size: Vec2,
}

impl Floor {
    /// Spots in rows and columns at least `pitch` apart, and `margin` from the edges if there is room.
    fn grid(&self, pitch: Vec2, margin: Vec2) -> impl Iterator<Item = Spot> + use<> {
        let margin = margin.min(self.size / 2.0);
        let counts = ((self.size - 2.0 * margin) / pitch + 1.001).floor().min(Vec2::splat(40.0));
        let (middle, pitch) = (self.middle, pitch.max((self.size / counts).min(pitch * 1.3)));
        let pitch = pitch.min((self.size - 2.0 * margin) / (counts - 1.0).max(Vec2::splat(0.001)));
        let rows = centred(counts.y as i32, pitch.y);
        rows.flat_map(move |z| centred(counts.x as i32, pitch.x).map(move |x| middle.moved(x, z)))
    }
}

impl Furnisher<'_, '_> {
    /// The open floor, looking away from the wall that the room looks `toward`, or else lengthwise.
    pub fn floor(&self, core: Region, toward: Option<Facing>) -> Floor {
        let cell = self.site.cell;
        let is_wide = self.site.plot.is_whole_room() && core.width() > core.height();
        let lengthwise = if is_wide { Facing::East } else { Facing::South };
        let ahead = toward.map_or(lengthwise, Facing::opposite);
        let (width, height) = (core.width() as f32, core.height() as f32);
        let size = if ahead.delta().0 == 0 { [width, height] } else { [height, width] };
        let at = core.min.to_world(cell).midpoint(core.max.to_world(cell));
        Floor { middle: Spot { at, ahead }, size: Vec2::from(size) * cell }
    }

    /// Fills the roomiest part of the plot with `main`, and any wings with something to go with it.
    pub fn middle(&mut self, main: Middle, toward: Option<Facing>) {
        let wing = match main {
            Middle::Colonnade => Middle::Tables,
            Middle::Pews => Middle::Colonnade,
            Middle::Nave => Middle::Hoards,
            same => same,
        };
        let mut parts = self.site.plot.rectangles();
        if let Some(core) = parts.next() {
            let mut floor = self.floor(core, toward);
            if toward.is_some() && floor.size.y > 4.5 * self.site.cell {
                // The focus has the first row of cells.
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

    fn fill(&mut self, middle: Middle, floor: Floor) {
        if !self.sometimes(2.0) {
            return;
        }
        match middle {
            Middle::Colonnade => {
                self.colonnade(&floor, false);
                match self.in_colour(Use::Rug) {
                    Some(rug) => _ = self.site.stand(rug.into(), floor.middle),
                    None => self.tables(&Floor { size: floor.size * 0.6, ..floor }),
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
                if floor.size.min_element() > 5.5 * self.site.cell {
                    self.colonnade(&floor, false);
                }
                self.tables(&floor);
            }
            Middle::Stacks => self.stacks(&floor),
            Middle::Stores => self.islands(&floor, Use::Storage),
            Middle::Rubble => {
                self.colonnade(&floor, false);
                self.islands(&floor, Use::Rubble);
            }
            Middle::Hoards => {
                self.colonnade(&floor, false);
                self.islands(&floor, Use::Treasure);
            }
        }
    }

    /// The length by which furniture is spaced. Props are made to the scale of the walls' height.
    pub fn pace(&self) -> f32 {
        self.site.height.clamp(self.site.cell, 2.0 * self.site.cell)
    }

    /// Pairs of pillars down the room, with lights between them if it is to be `lit`.
    fn colonnade(&mut self, floor: &Floor, lit: bool) {
        let pillar = self.usual(Use::Pillar).map(|pillar| {
            let scale = Vec3::ONE.with_y(self.site.height / pillar.bounds.size().y);
            Item { scale, ..pillar.into() }
        });
        let lit = lit || pillar.is_none();
        let cell = self.site.cell;
        let cells = (floor.size / cell).round().as_ivec2();
        if !self.site.plot.is_whole_room() {
            return self.pillar_grid(pillar, lit);
        } else if cells.min_element() < 3 || cells.max_element() < 4 {
            return;
        }
        let inset = if cells.x >= 7 { 2.0 } else { 1.0 };
        let half = (cells.x as f32 / 2.0 - inset).max(0.7) * cell;
        let bays = ((cells.y - 2 + i32::from(lit)) / 2).max(1);
        let bay = (cells.y - 2) as f32 / bays as f32 * cell;
        let ahead = floor.middle.ahead;
        for z in centred(bays + 1, bay) {
            self.site.all_or_none(|site| {
                site.stand(pillar?, floor.middle.moved(-half, z).looking(ahead.left()))?;
                site.stand(pillar?, floor.middle.moved(half, z).looking(ahead.right()))
            });
        }
        for z in centred(bays, bay).filter(|_| lit) {
            self.light(floor.middle.moved(-half, z));
            self.light(floor.middle.moved(half, z));
        }
    }

    /// In a room of many plots, pillars keep to the map's grid, so that the plots line up.
    fn pillar_grid(&mut self, pillar: Option<Item>, lit: bool) {
        let (plot, size) = (self.site.plot, self.site.cell);
        for cell in plot.cells().filter(|cell| cell.x % 4 == 2) {
            let corner = Spot { at: cell.to_world(size), ahead: Facing::South }
                .moved(-size / 2.0, -size / 2.0);
            match pillar {
                Some(pillar) if cell.y % 4 == 2 => _ = self.site.stand(pillar, corner),
                _ if lit && cell.y % 8 == 4 => _ = self.light(corner),
                _ => {}
            }
        }
    }

    /// Rows of seats on both sides of an aisle, facing the altar.
    fn pews(&mut self, floor: &Floor) {
        let Some(seat) = self.any_that(Use::Seat, is_long).or_else(|| self.usual(Use::Seat)) else {
            return;
        };
        let (size, cell) = (seat.bounds.size(), self.site.cell);
        let pitch =
            Vec2::new(size.x * if is_long(seat) { 1.05 } else { 1.45 }, size.z + 0.42 * cell);
        let room = floor.size - Vec2::new(2.2, 1.9) * cell;
        let fewest = if is_long(seat) { 1 } else { 2 };
        let abreast = ((room.x / 2.0 / pitch.x) as i32).clamp(fewest, fewest + 1);
        for z in centred(((room.y / pitch.y) as i32 + 1).min(5), pitch.y) {
            for x in centred(2 * abreast, pitch.x).map(|x| x + (0.3 * cell).copysign(x)) {
                self.site.stand(seat.into(), floor.middle.moved(x, z).about());
            }
        }
    }

    /// Tables end to end in twos and threes, down the length of the room.
    fn long_tables(&mut self, floor: &Floor) {
        let Some(usual) = self.any_that(Use::Table, is_long).or_else(|| self.usual(Use::Table))
        else {
            return;
        };
        let (size, pace) = (usual.bounds.size(), self.pace());
        let each = size.x * 1.01 + self.site.gap;
        let fit = ((floor.size.y - 1.9 * pace) / each) as i32;
        let joined = if fit > 3 && fit != 6 { 2 } else { fit.clamp(1, 3) };
        let length = joined as f32 * each;
        let margin = Vec2::new(size.z / 2.0 + 0.95 * pace, length / 2.0 + 0.8 * pace);
        for spot in floor.grid(Vec2::new(size.z + pace, length + 0.5 * pace), margin) {
            for z in centred(joined, each) {
                let alike = self.any_that(Use::Table, |table| {
                    (table.bounds.size().x / size.x - 1.0).abs() < 0.01
                });
                self.table(
                    alike.unwrap_or(usual),
                    spot.moved(0.0, z).looking(spot.ahead.left()),
                    0.9,
                );
            }
        }
    }

    /// Tables that stand apart. One that does not fit is nudged, then changed for a smaller one.
    fn tables(&mut self, floor: &Floor) {
        const NUDGES: [[f32; 2]; 5] =
            [[0.0, 0.0], [0.5, 0.0], [-0.5, 0.0], [0.0, 0.5], [0.0, -0.5]];
        let (pace, cell) = (self.pace(), self.site.cell);
        let spots: Vec<_> = floor.grid(Vec2::splat(1.7 * pace), Vec2::splat(1.4 * pace)).collect();
        for &spot in &spots {
            if spots.len() > 2 && !self.sometimes(0.85) {
                continue;
            }
            let [x, z] = [(); 2].map(|()| self.rng.random_range(-0.12..0.12) * pace);
            let spot = spot.moved(x, z).looking(spot.ahead.left());
            let large = self.largest_of(2, Use::Table, |_| true);
            let small = self.largest_of(2, Use::Table, |table| !is_long(table));
            let mut tries =
                [large, small].into_iter().flatten().flat_map(|table| NUDGES.map(|by| (table, by)));
            tries
                .find_map(|(table, [x, z])| self.table(table, spot.moved(x * cell, z * cell), 0.8));
        }
    }

    /// Shelves back to back, in turn with reading tables.
    fn stacks(&mut self, floor: &Floor) {
        let Some(shelf) = self.bookcase() else { return };
        let (width, pace) = (shelf.bounds.size().x + self.site.gap, self.pace());
        let pitch = Vec2::new(2.0 * width + 0.6 * pace, 1.25 * pace);
        let margin = Vec2::new(width + 0.8 * pace, 1.1 * pace);
        for spot in floor.grid(pitch, margin) {
            if (spot.at - floor.middle.at).dot(spot.ahead.to_world()).abs() < 0.8 * pace {
                self.any(Use::Table).and_then(|table| self.table(table, spot, 0.7));
                continue;
            }
            for (side, x) in [spot, spot.about()]
                .into_iter()
                .flat_map(|side| centred(2, width).map(move |x| (side, x)))
            {
                self.site.stand_against(shelf.into(), side.moved(x, self.site.gap));
            }
        }
    }

    /// Piles that stand free, with aisles between them.
    fn islands(&mut self, floor: &Floor, used: Use) {
        let pace = self.pace();
        let wide = floor.size.min_element() > 3.5 * self.site.cell;
        for spot in floor.grid(Vec2::splat(1.9 * pace), Vec2::splat(1.7 * pace)) {
            if self.sometimes(if wide { 0.9 } else { 0.4 }) {
                let count = self.rng.random_range(5..=8);
                self.pile(used, count, spot, Growth::AllRound);
            }
        }
    }
}
