//! The middle of a round room, where furniture stands in rings. Lengths are in cells.

use std::f32::consts::TAU;

use glam::Vec2;

use super::catalog::{Use, is_long};
use super::furnish::Furnisher;
use super::interior::Middle;
use super::piles::Growth;
use super::spot::Spot;
use crate::assembly::Shell;
use crate::assembly::space::to_world;
use crate::kit::median;
use crate::layout::{Cell, Facing, Room};

/// A room is round if this share of its wall is slanted, and this share lies on one circle, give or
/// take this share of the radius. So an octagon is round, and so is a tower with one flat side.
const SLANTED: f32 = 0.5;
const ON_THE_CIRCLE: f32 = 0.7;
const TOLERANCE: f32 = 0.1;
/// A room of more cells than this is not measured.
const LARGEST_ROOM: usize = 600;

/// How far the ring of pillars is from the wall, and the least radius that it may have.
const AISLE: f32 = 0.95;
const SMALLEST_COLONNADE: f32 = 1.0;
const PILLAR_PITCH: f32 = 1.3;
/// The radius of the first ring of seats, and the distance to each next one and from the wall.
const FIRST_SEATS: f32 = 0.85;
const SEAT_ROWS_APART: f32 = 0.55;
const SEATS_FROM_WALL: f32 = 0.7;
/// The distance from one seat to the next, in seat widths.
const SEAT_PITCH: f32 = 1.5;
/// In paces: how far tables and piles stand from the wall, from the middle, and from each other.
const GROUPS_FROM_WALL: f32 = 1.2;
const SMALLEST_GROUP_RING: f32 = 1.4;
const GROUP_PITCH: f32 = 1.9;
const SEATED: f32 = 0.8;
const PILE: u32 = 6;

/// The shape of a round room, in metres.
#[derive(Clone, Copy)]
pub(super) struct Circle {
    middle: Spot,
    radius: f32,
}

impl Circle {
    /// The circle that the wall of `room` follows, if it does.
    pub fn of(room: &Room, shell: &Shell) -> Option<Self> {
        let (level, outline, size) = (shell.level, shell.outline, shell.kit.cell_size());
        if outline.is_square() || room.cells.len() > LARGEST_ROOM || level.is_cave(room.center) {
            return None;
        }
        let sides = room.cells.iter().copied().flat_map(Cell::sides);
        let walls = Vec::from_iter(sides.filter(|&side| level.has_wall(side)));
        let share = |count: usize| count as f32 / walls.len() as f32;
        let slanted = walls.iter().filter(|&&wall| outline.is_slanted(wall)).count();
        (share(slanted) >= SLANTED).then_some(())?;

        let points = Vec::from_iter(walls.iter().map(|&wall| outline.ends(wall)[0]));
        let [min, max] = [Vec2::min, Vec2::max].map(|most| points.iter().copied().reduce(most));
        let middle = min?.midpoint(max?);
        let radius = median(points.iter().map(|point| point.distance(middle)))?;
        let is_on_it = |point: &&Vec2| (point.distance(middle) / radius - 1.0).abs() <= TOLERANCE;
        let middle = Spot::new(to_world(middle, size), Facing::South);
        (share(points.iter().filter(is_on_it).count()) >= ON_THE_CIRCLE)
            .then_some(Self { middle, radius: radius * size })
    }

    /// Spots at about `pitch` round a ring, facing the middle. None is on an axis, where doors are.
    fn ring(self, radius: f32, pitch: f32) -> impl Iterator<Item = Spot> {
        let count = 4 * ((TAU * radius / pitch / 4.0).round() as u16).max(1);
        (0..count).map(move |nth| {
            let yaw = TAU * (f32::from(nth) + 0.5) / f32::from(count);
            Spot::toward(self.middle.at, yaw).moved(0.0, radius).reversed()
        })
    }
}

impl Furnisher<'_, '_> {
    /// Fills the middle of a round room with a centrepiece, and rings around it.
    pub fn rings(&mut self, middle: Middle, circle: Circle) {
        match middle {
            Middle::Colonnade | Middle::Monument => {
                self.ring_of_pillars(circle, false);
                self.monument(circle.middle);
            }
            Middle::Nave => self.ring_of_pillars(circle, true),
            Middle::Pews => {
                self.monument(circle.middle);
                self.rings_of_seats(circle);
            }
            Middle::Tables | Middle::LongTables | Middle::Stacks => {
                for spot in self.places_for_groups(circle) {
                    if let Some(table) = self.largest_of(2, Use::Table, |table| !is_long(table)) {
                        self.table(table, spot, SEATED);
                    }
                }
            }
            Middle::Stores => self.ring_of_piles(circle, Use::Storage),
            Middle::Hoards => self.ring_of_piles(circle, Use::Treasure),
            Middle::Rubble | Middle::Boulders => {
                self.ring_of_pillars(circle, false);
                self.pile(Use::Rubble, PILE, circle.middle, Growth::AllRound);
            }
        }
    }

    fn ring_of_pillars(&mut self, circle: Circle, lit: bool) {
        let cell = self.site.cell;
        let radius = circle.radius - AISLE * cell;
        if radius < SMALLEST_COLONNADE * cell || self.site.plot.has_columns {
            return;
        }
        let pillar = self.pillar();
        for (nth, spot) in circle.ring(radius, PILLAR_PITCH * cell).enumerate() {
            // In a lit ring, the pairs beside the east and west axes are lights.
            match pillar.filter(|_| !lit || (nth + 1) % 4 < 2) {
                Some(pillar) => _ = self.site.stand(pillar, spot),
                None => _ = self.light(spot),
            }
        }
    }

    fn rings_of_seats(&mut self, circle: Circle) {
        let (Some(seat), cell) = (self.usual(Use::Seat), self.site.cell) else { return };
        let radii = (0u8..).map(|nth| (FIRST_SEATS + f32::from(nth) * SEAT_ROWS_APART) * cell);
        for radius in radii.take_while(|radius| radius + SEATS_FROM_WALL * cell < circle.radius) {
            for spot in circle.ring(radius, SEAT_PITCH * seat.bounds.size().x) {
                self.site.stand(seat.into(), spot);
            }
        }
    }

    fn ring_of_piles(&mut self, circle: Circle, used: Use) {
        for spot in self.places_for_groups(circle) {
            self.pile(used, PILE, spot, Growth::AllRound);
        }
    }

    /// The middle and, if there is room, a ring round it.
    fn places_for_groups(&self, circle: Circle) -> Vec<Spot> {
        let pace = self.pace();
        let radius = Some(circle.radius - GROUPS_FROM_WALL * pace);
        let ring = radius.filter(|&radius| radius >= SMALLEST_GROUP_RING * pace);
        let ring = ring.into_iter().flat_map(|radius| circle.ring(radius, GROUP_PITCH * pace));
        [circle.middle].into_iter().chain(ring).collect()
    }
}
