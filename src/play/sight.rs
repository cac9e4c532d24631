//! Lines of sight, and the fog of war.

use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::tiles::{Ground, point_of};
use crate::assembly::{Body, on_plan};
use crate::kit::Kit;
use crate::layout::{Cell, Layout, March, Place, Region, Room};

/// A cell is seen if any of these is: its middle, or a point near a corner. They are in cells.
const SAMPLE_POINTS: [[f32; 2]; 5] =
    [[0.0, 0.0], [-0.4, -0.4], [0.4, -0.4], [0.4, 0.4], [-0.4, 0.4]];
/// How far below the line of its treads a point on stairs may be, in wall heights.
const TREAD_SLACK: f32 = 0.1;

impl Layout {
    /// Whether the line between two positions is clear, with the gates as they are now.
    ///
    /// Walls and closed gates stop it at any height. Floors and stairs stop it too, and it passes
    /// between levels through their stairwells. Windows, rails and props do not stop it.
    pub fn can_see(&self, from: Vec3, to: Vec3, kit: &Kit) -> bool {
        // Always from the same end, so that a line through a corner is the same both ways.
        let (from, to) = if from.to_array() <= to.to_array() { (from, to) } else { (to, from) };
        let (mut here, goal) = (self.place_at(from, kit), self.place_at(to, kit));
        if !(from + to).is_finite()
            || [here, goal].iter().any(|end| !self[end.level].is_floor(end.cell))
        {
            return false;
        }
        let [start, end] = [from, to].map(|position| on_plan(position, kit.cell_size()));
        let mut march = March::new((here.cell, start), (goal.cell, end));
        while let Some((share, side)) = march.next_side(self[here.level].outline_in(kit)) {
            let point = from.lerp(to, share);
            let Some(level) = self.level_reached(here, point, kit) else { return false };
            here = side.beyond().on(level);
            if !self[level].can_see_across(side.flipped())
                || self.level_reached(here, point, kit).is_none()
            {
                return false;
            }
        }
        self.level_reached(here, to, kit).is_some()
    }

    /// The level of `point`, or `None` if a floor or stairs block the line to it from `place`.
    fn level_reached(&self, Place { level, cell }: Place, point: Vec3, kit: &Kit) -> Option<usize> {
        let reached = self.place_at(point, kit).level;
        let flight = self[level].flight_at(cell).filter(|flight| flight.is_joined);
        let ground = Ground::of(cell, &self[level]).position(point_of(point, kit), kit).y;
        let lowest = ground + kit.floor_of_level(level) - TREAD_SLACK * kit.wall_height();
        let is_open = reached == level
            || flight.is_some_and(|flight| flight.leads_to(level) == Some(reached));
        (is_open && point.y >= lowest).then_some(reached)
    }
}

/// The floor that someone has seen so far, for a minimap or a fog of war.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub struct Seen(BTreeSet<Place>);

impl Seen {
    /// Adds what one who stands at `position` sees of that level, all round and for `range` metres.
    /// Returns the cells that are new.
    pub fn look(&mut self, layout: &Layout, kit: &Kit, position: Vec3, range: f32) -> Vec<Place> {
        let Place { level: index, cell } = layout.place_at(position, kit);
        let (level, size) = (&layout[index], kit.cell_size());
        if !level.is_floor(cell) {
            return Vec::new();
        }
        let eyes = kit.floor_of_level(index) + Body::of(kit, Default::default()).height;
        // On stairs, the eyes are kept where they see this level and are clear of the treads.
        let eye = position.with_y(eyes.max(position.y));
        let is_in_sight = |cell: Cell| {
            let middle = level.position_of(cell, kit).with_y(eyes);
            let points = SAMPLE_POINTS.iter().map(|&[x, z]| middle + Vec3::new(x, 0.0, z) * size);
            let mut points = points.filter(|&point| level.cell_at(point, kit) == cell);
            middle.xz().distance(eye.xz()) <= range
                && points.any(|point| layout.can_see(eye, point, kit))
        };
        let reach = (range / size).min((level.width() + level.height()) as f32) as i32;
        let around = level.floor_in(Region::from(cell).grown(reach.max(0) + 1));
        let unseen = around.filter(|cell| !self.contains(cell.on(index)));
        let new = Vec::from_iter(
            unseen.filter(|&other| other == cell || is_in_sight(other)).map(|cell| cell.on(index)),
        );
        self.0.extend(&new);
        new
    }

    /// Whether this cell has been seen.
    pub fn contains(&self, place: Place) -> bool {
        self.0.contains(&place)
    }

    /// Every cell that has been seen, from the top level down and in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Place> {
        self.0.iter().copied()
    }

    /// Each room of which any cell has been seen, with its level.
    pub fn rooms<'a>(&self, layout: &'a Layout) -> Vec<(usize, &'a Room)> {
        let room = |place: Place| Some((place.level, layout.room_at(place)?.id));
        let rooms = BTreeSet::from_iter(self.cells().filter_map(room));
        rooms.into_iter().map(|(level, id)| (level, &layout[level][id])).collect()
    }
}
