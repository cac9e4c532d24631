//! What can be seen from where, and what has been.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::tiles::{Ground, point_of};
use crate::assembly::Body;
use crate::kit::Kit;
use crate::layout::{Cell, Facing, Layout, Place, Region, Room};

/// A cell is seen if any of these is: its middle, or a point near a corner. They are in cells.
const GLIMPSES: [[f32; 2]; 5] = [[0.0, 0.0], [-0.4, -0.4], [0.4, -0.4], [0.4, 0.4], [-0.4, 0.4]];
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
            || [here, goal].iter().any(|it| !self[it.level].is_floor(it.cell))
        {
            return false;
        }
        let (start, along) = (from.xz() / kit.cell_size(), (to - from).xz() / kit.cell_size());
        let east_or_west = if along.x > 0.0 { Facing::East } else { Facing::West };
        let south_or_north = if along.y > 0.0 { Facing::South } else { Facing::North };
        loop {
            let leaves = |facing: Facing| {
                let out = IVec2::from(facing.delta()).as_vec2();
                let middle = Vec2::new(here.cell.x as f32, here.cell.y as f32);
                (((middle - start).dot(out) + 0.5) / along.dot(out), facing)
            };
            let exits = [
                (here.cell.x != goal.cell.x).then(|| leaves(east_or_west)),
                (here.cell.y != goal.cell.y).then(|| leaves(south_or_north)),
            ];
            let exit = exits.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0));
            let point = exit.map_or(to, |(share, _)| from.lerp(to, share));
            let Some(level) = self.level_reached(here, point, kit) else { return false };
            let Some((_, facing)) = exit else { return true };
            here = here.cell.step(facing).on(level);
            if !self[level].can_see_across(here.cell.side(facing.opposite()))
                || self.level_reached(here, point, kit).is_none()
            {
                return false;
            }
        }
    }

    /// The level of `point`, if a line that is in `place` can get to it without meeting the ground.
    fn level_reached(&self, Place { level, cell }: Place, point: Vec3, kit: &Kit) -> Option<usize> {
        let reached = self.place_at(point, kit).level;
        let flight = self[level].flight_at(cell).filter(|flight| flight.is_joined);
        let ground = Ground::of(cell, &self[level]).position(point_of(point, kit), kit).y;
        let lowest = ground + kit.floor_of_level(level) - TREAD_SLACK * kit.wall_height();
        let is_open =
            reached == level || flight.is_some_and(|it| it.leads_to(level) == Some(reached));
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
            let middle = cell.to_world(size).with_y(eyes);
            let mut points = GLIMPSES.iter().map(|&[x, z]| middle + Vec3::new(x, 0.0, z) * size);
            middle.xz().distance(eye.xz()) <= range && points.any(|it| layout.can_see(eye, it, kit))
        };
        let reach = (range / size).min((level.width() + level.height()) as f32) as i32;
        let around = level.floor_in(Region::from(cell).grown(reach.max(0) + 1));
        let unseen = around.filter(|cell| !self.contains(cell.on(index)));
        let new = Vec::from_iter(
            unseen.filter(|&it| it == cell || is_in_sight(it)).map(|it| it.on(index)),
        );
        self.0.extend(&new);
        new
    }

    /// Whether this cell has been seen.
    pub fn contains(&self, place: Place) -> bool {
        self.0.contains(&place)
    }

    /// Every cell that has, from the top level down and in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Place> {
        self.0.iter().copied()
    }

    /// Each room of which any cell has been seen, with its level.
    pub fn rooms<'a>(&self, layout: &'a Layout) -> Vec<(usize, &'a Room)> {
        let room = |it: Place| Some((it.level, layout.get(it.level)?.room_at(it.cell)?.id));
        let rooms = BTreeSet::from_iter(self.cells().filter_map(room));
        rooms.into_iter().map(|(level, id)| (level, &layout[level][id])).collect()
    }
}
