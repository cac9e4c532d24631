//! Finds out whether a room is round, and the rings that its furniture then stands in.

use std::f32::consts::TAU;

use glam::Vec2;

use super::spot::Spot;
use crate::assembly::Shell;
use crate::assembly::space::to_world;
use crate::kit::median;
use crate::layout::{Cell, Facing, Room, Side};

/// A room is round if this share of its wall is slanted, and this share lies on one circle, give or
/// take this share of the radius. So an octagon is round, and so is a tower with one flat side.
const SLANTED: f32 = 0.5;
const ON_THE_CIRCLE: f32 = 0.7;
const TOLERANCE: f32 = 0.1;
/// Its slanted walls must be in so many of its quarters.
const MIN_QUADRANTS: u32 = 3;
/// A room of more cells than this is not measured.
const LARGEST_ROOM: usize = 600;

const MAX_RINGS: u8 = 8;
/// Things in a ring are turned, and so need this much more space than in a row.
const RING_SLACK: f32 = 1.45;

/// The shape of a round room, in metres.
#[derive(Clone, Copy)]
pub(super) struct Circle {
    pub middle: Spot,
    pub radius: f32,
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
        let slanted =
            Vec::from_iter(walls.iter().copied().filter(|&wall| outline.is_slanted(wall)));
        (share(slanted.len()) >= SLANTED).then_some(())?;

        let points = Vec::from_iter(walls.iter().map(|&wall| outline.ends(wall)[0]));
        let [min, max] = [Vec2::min, Vec2::max].map(|most| points.iter().copied().reduce(most));
        let middle = min?.midpoint(max?);
        let radius = median(points.iter().map(|point| point.distance(middle)))?;
        // An apse is on a circle too, but only at one end of its room.
        let quadrant = |&wall: &Side| outline.ends(wall)[0].cmpgt(middle).bitmask();
        let quadrants = slanted.iter().map(quadrant).fold(0_u8, |set, nth| set | 1 << nth);
        (quadrants.count_ones() >= MIN_QUADRANTS).then_some(())?;
        let is_on_it = |point: &&Vec2| (point.distance(middle) / radius - 1.0).abs() <= TOLERANCE;
        let middle = Spot::new(to_world(middle, size), Facing::South);
        (share(points.iter().filter(is_on_it).count()) >= ON_THE_CIRCLE)
            .then_some(Self { middle, radius: radius * size })
    }

    /// Spots at about `pitch` round a ring, facing the middle. None is on an axis, where doors are.
    pub fn ring(self, radius: f32, pitch: f32) -> impl Iterator<Item = Spot> {
        let count = 4 * ((TAU * radius / pitch / 4.0).round() as u16).max(1);
        (0..count).map(move |nth| {
            let yaw = TAU * (f32::from(nth) + 0.5) / f32::from(count);
            Spot::toward(self.middle.at, yaw).moved(0.0, radius).reversed()
        })
    }

    /// Spots for things of this `size`, with `spacing` between them and `margin` from the wall: in
    /// the middle unless that `is_taken`, and in rings. As in a row, they face away from the focus.
    pub fn spots(self, size: Vec2, spacing: Vec2, margin: f32, is_taken: bool) -> Vec<Spot> {
        let (pitch, outermost) = (size + spacing, self.radius - margin - size.y / 2.0);
        let innermost = pitch.max_element().max(self.radius / 3.0).min(outermost);
        let radii = (0..MAX_RINGS).map(|nth| innermost + f32::from(nth) * pitch.y);
        let radii = radii
            .filter(|&radius| radius <= outermost && (is_taken || radius >= pitch.max_element()));
        let rings =
            radii.flat_map(|radius| self.ring(radius, RING_SLACK * pitch.x).map(Spot::reversed));
        (!is_taken).then_some(self.middle).into_iter().chain(rings).collect()
    }
}
