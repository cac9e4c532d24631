//! Draws the numbers and names of rooms and notes on a plan.

use std::collections::BTreeSet;

use glam::Vec2;

use super::colors::{INK, LABEL, NOTE, WHITE};
use super::floor::{Plan, letter};
use crate::canvas::{Align, CHARACTER_WIDTH, Canvas, columns, fitted, wrapped};
use crate::export::numbers::{self, Numbered};
use crate::layout::{Cell, Region, Room, RoomRole, most_central};

/// The height of a name's letters, in cells.
const NAME_SIZE: f32 = 0.36;
const MIN_NAME_SIZE: f32 = 0.24;
const MAX_NAME_LINES: usize = 2;
/// A number may be this many cells from the middle of its room.
const NEAR: i32 = 2;

impl Plan<'_> {
    pub(super) fn draw_labels(&self, canvas: &mut Canvas) {
        let level = self.level;
        let keys = level.keys().iter().map(|key| key.cell);
        let landings = level.flights().iter().map(|flight| flight.landing);
        let entrance = level.entrance();
        let markers = level.markers().iter().filter(|marker| !marker.is_at(entrance));
        let markers = markers.map(|marker| marker.cell);
        let covered =
            keys.chain(landings).chain(markers).chain(level.columns().iter().copied()).collect();
        for Numbered { number, room, note } in numbers::of(level) {
            let in_room = room.map(|room| self.clear_place(room, &covered));
            let Some(at) = in_room.or(note.map(|note| self.center(note.cell))) else { continue };
            if let Some(room) = room {
                self.draw_name(canvas, room, at);
            }
            match note {
                Some(_) => draw_note_mark(canvas, at, self.scale, number),
                None => letter(canvas, &number.to_string(), at, self.scale * 1.1, LABEL),
            }
        }
    }

    /// A point near the middle of `room`, but on none of the cells that are `covered`.
    fn clear_place(&self, room: &Room, covered: &BTreeSet<Cell>) -> Vec2 {
        // A small room of even width has no middle cell, and its doors would cover the number.
        let bounds = room.single_plot().filter(|plot| plot.cells().count() == room.cells.len());
        if let Some(Region { min, max }) =
            bounds.filter(|plot| !plot.cells().any(|at| covered.contains(&at)))
        {
            return self.center(min).midpoint(self.center(max));
        }
        // The centre of a start room may be its doorway.
        let middle = most_central(&room.cells).unwrap_or(room.center);
        let is_free = |at: &Cell| !covered.contains(at) && room.cells.binary_search(at).is_ok();
        let near = Region::from(middle).grown(NEAR);
        // A name goes under its number, across the room.
        let hides_name = |at: &Cell| {
            let mut below = (near.min.x..=near.max.x).map(|x| Cell::new(x, at.y + 1));
            room.name().is_some()
                && (!is_free(&at.offset(0, 1)) || below.any(|cell| covered.contains(&cell)))
        };
        let distance = |at: &Cell| (at.x - middle.x).pow(2) + (at.y - middle.y).pow(2);
        let best = near.cells().filter(is_free).min_by_key(|at| (hides_name(at), distance(at)));
        self.center(best.unwrap_or(middle))
    }

    /// Writes a room's name under its number, which is `at`. In black and white, an unnamed room
    /// shows its role instead.
    fn draw_name(&self, canvas: &mut Canvas, room: &Room, at: Vec2) {
        let shows_role = self.is_black_and_white && room.role != RoomRole::Plain;
        let name = room.name().map(str::to_owned).or(shows_role.then(|| room.role.to_string()));
        let Some((name, bounds)) = name.zip(Region::around(room.cells.iter().copied())) else {
            return;
        };
        let width = (bounds.width() as f32 - 0.2) * self.scale;
        // Smaller letters are better than a word that is broken in two.
        let longest = name.split_whitespace().map(columns).max().unwrap_or(0) as f32 + 0.5;
        let size = (width / (longest * CHARACTER_WIDTH))
            .clamp(MIN_NAME_SIZE * self.scale, NAME_SIZE * self.scale);
        let mut lines = wrapped(&name, size, width);
        if lines.len() > MAX_NAME_LINES {
            lines = vec![fitted(&name, size, width)];
        }
        let middle = self.center(bounds.min).midpoint(self.center(bounds.max)).x;
        for (row, line) in lines.iter().enumerate() {
            let below = 0.62 * self.scale + row as f32 * size;
            canvas.text(line, Vec2::new(middle, at.y + below), size, Align::Center, INK);
        }
    }
}

pub(super) fn draw_note_mark(canvas: &mut Canvas, at: Vec2, scale: f32, number: u32) {
    canvas.disc(at, scale * 0.38, NOTE);
    letter(canvas, &number.to_string(), at, scale * 0.9, WHITE);
}
