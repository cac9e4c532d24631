//! The `rooms` generator. Starting from the boss room, each new room is seeded a short gap from an
//! existing one and expands until it meets its neighbours, so the level is connected and dense.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Pass;
use super::bitmap::Bitmap;
use super::corridors;
use super::gaps::Gaps;
use super::generation::{Attempt, Generation, Node, Passage, one_of};
use super::outline::RoomOutline;
use crate::layout::{Cell, Facing, Region};
use crate::recipe::Setting;

/// The side of the smallest room.
const MIN_SIDE: i32 = 3;

/// The cells from the centre of a round room to its wall.
const ROTUNDA_RADIUS: i32 = 2;

/// The length of a passage is one of these.
const LENGTHS: [i32; 8] = [1, 1, 1, 2, 2, 2, 3, 3];

/// How many times growth may be started before an attempt is given up.
const SWEEPS: u32 = 4;

pub(super) fn lay_out(work: &mut Generation) -> Result<(), Setting> {
    let passages = Packer::new(work).fill()?;
    work.finished(Pass::Rooms);
    passages.into_iter().for_each(|(rooms, passage)| work.dig_between(rooms, passage));
    work.finished(Pass::Corridors);
    add_loops(work)
}

fn add_loops(work: &mut Generation) -> Result<(), Setting> {
    let reach = if work.attempt.squeeze == 0 { 4 } else { 7 };
    let gaps = Gaps::find(work, reach, Pass::Loops, |_, _| true);
    corridors::close_loops(work, gaps.iter(), |work, passage| {
        corridors::avoids_corners(&work.level, passage)
            && !work.rooms_of(passage).map(Some).contains(&work.boss)
    })
}

struct Packer<'d, 'a> {
    work: &'d mut Generation<'a>,
    rng: ChaCha8Rng,
    /// The map without its margin.
    inside: Region,
    /// The cells that no new room may take: all floor, and the rock that touches floor.
    taken: Bitmap,
    /// The cells on or beside a planned passage.
    doorsteps: Bitmap,
    /// The longest side of an ordinary room.
    longest: i32,
    /// The [`LENGTHS`] that this attempt has space for.
    lengths: &'static [i32],
    /// The planned passages, each with the rooms that it will join.
    passages: Vec<([Node; 2], Passage)>,
}

impl<'d, 'a> Packer<'d, 'a> {
    fn new(work: &'d mut Generation<'a>) -> Self {
        let (width, height) = (work.recipe.width, work.recipe.height);
        let taken = Bitmap::new(width, height);
        // Rooms are larger when there are few of them on a large map.
        let share = (width * height / work.recipe.effective(Setting::Rooms)).isqrt() as i32;
        let longest = ((share - 1).clamp(6, 12) - work.attempt.squeeze as i32).max(MIN_SIDE);
        let longest = if work.attempt.squeeze == Attempt::MAX_SQUEEZE { MIN_SIDE } else { longest };
        Self {
            rng: work.rng(Pass::Rooms),
            lengths: &LENGTHS[..work.attempt.relaxed(LENGTHS.len() as u32, 3) as usize],
            inside: work.level.region().grown(-1),
            work,
            taken,
            doorsteps: Bitmap::new(width, height),
            longest,
            passages: Vec::new(),
        }
    }

    /// Adds rooms until there are enough or no more fit. Returns the passages that will join them.
    fn fill(mut self) -> Result<Vec<([Node; 2], Passage)>, Setting> {
        let recipe = self.work.recipe;
        let asked = recipe.get(Setting::Rooms).map(|rooms| rooms as usize);
        let enough = asked.unwrap_or(recipe.effective(Setting::Rooms) as usize * 7 / 8);
        let boss = self.add_boss_room();
        (0..SWEEPS).find_map(|_| self.add_neighbour(boss)).ok_or(Setting::Rooms)?;
        // Growth can die out by chance while there is still space, so it gets several starts.
        for _ in 0..SWEEPS {
            self.grow(asked.unwrap_or(usize::MAX));
            if self.work.graph.node_count() >= enough {
                return Ok(self.passages);
            }
        }
        let (attempt, count) = (self.work.attempt, self.work.graph.node_count());
        let is_acceptable =
            !attempt.rejects_dull_layouts() && (2 * count >= enough || attempt.squeeze > 0);
        if asked.is_none() && is_acceptable { Ok(self.passages) } else { Err(Setting::Rooms) }
    }

    /// Adds neighbours to every room but the boss room, which keeps its single entrance.
    fn grow(&mut self, limit: usize) {
        let mut growing: Vec<Node> = self.work.graph.node_indices().skip(1).collect();
        while !growing.is_empty() && self.work.graph.node_count() < limit {
            // Carrying on from a recent room makes long routes, with side branches.
            let recent = growing.len().saturating_sub(2) as u32..growing.len() as u32;
            let index = self.rng.random_range(recent) as usize;
            match self.add_neighbour(growing[index]) {
                Some(room) => growing.push(room),
                None => _ = growing.remove(index),
            }
        }
    }

    /// The boss room lies against the edge of the map, so that the rest can stretch away from it.
    fn add_boss_room(&mut self) -> Node {
        let inside = self.inside;
        let extra = if self.work.theme().is_some() { 2 } else { 1 };
        let grand = self.longest + i32::from(self.longest > MIN_SIDE) * extra;
        let narrow = (grand - self.rng.random_range(0..=1)).max(MIN_SIDE);
        let mut sides = [grand, narrow];
        sides.rotate_left(usize::from(self.rng.random::<bool>()));
        let mut span = |side: i32, space: i32| {
            let side = side.min(space / 2).max(MIN_SIDE);
            let start = 1 + self.rng.random_range(0..=1) * (space - side);
            (start, start + side - 1)
        };
        let ((west, east), (north, south)) =
            (span(sides[0], inside.width()), span(sides[1], inside.height()));
        // A theme keeps the south-east, which the usual camera sees, for the entrance.
        let back = if self.work.theme().is_some() && north > 1 { west - 1 } else { 0 };
        let bounds = Region::between(Cell::new(west - back, north), Cell::new(east - back, south));
        let outline = match self.work.recipe.effective(Setting::Shapes) {
            0 => RoomOutline::arena(bounds, &mut self.rng),
            _ => RoomOutline::notched(bounds, 0),
        };
        let boss = self.add(outline);
        self.work.boss = Some(boss);
        boss
    }

    /// Tries to add a room beside `parent`.
    fn add_neighbour(&mut self, parent: Node) -> Option<Node> {
        let rounds = 2 + 2 * self.work.attempt.squeeze as usize;
        let first = self.rng.random_range(0..4_u32) as usize;
        (0..4 * rounds).find_map(|turn| {
            let passage = self.way_out(parent, Facing::ALL[(first + turn) % 4])?;
            let core = Region::from(passage.cell(passage.length + 1)).grown(1);
            if !self.is_free(core) || !self.can_dig(passage) {
                return None;
            }
            let outline = self.outline_beyond(passage, core);
            let room = self.add(outline);
            self.reserve([parent, room], passage);
            Some(room)
        })
    }

    /// The outline of a room that has `core`. One that is to get a shape is laid out to take it.
    fn outline_beyond(&mut self, passage: Passage, core: Region) -> RoomOutline {
        let percent = self.work.recipe.effective(Setting::Shapes);
        let is_for_a_shape = percent > 0 && self.rng.random_ratio(percent, 100);
        let rotunda =
            Region::from(passage.cell(passage.length + ROTUNDA_RADIUS)).grown(ROTUNDA_RADIUS);
        if is_for_a_shape
            && self.work.attempt.squeeze == 0
            && self.rng.random()
            && self.is_free(rotunda)
        {
            // Passages avoid corners, so they will meet it in the middle of its sides.
            return RoomOutline::notched(rotunda, 1);
        }
        let bounds = self.expand(core, passage.facing);
        let entry = passage.cell(passage.length).side(passage.facing);
        match is_for_a_shape {
            true => RoomOutline::notched(bounds, 0),
            false => RoomOutline::room(bounds, entry, &mut self.rng),
        }
    }

    /// A passage that leaves `room` somewhere along its `facing` side.
    fn way_out(&mut self, room: Node, facing: Facing) -> Option<Passage> {
        let level = &self.work.level;
        let cell = one_of(&level.rooms[room.index()].cells, &mut self.rng);
        let floor = level.floor.seen_from(cell, facing);
        // No room is so narrow that a cell has a wall on both flanks.
        let aside = i32::from(floor.at(0, 1)) - i32::from(floor.at(0, -1));
        let mut ahead = 1;
        while floor.at(ahead, aside) {
            ahead += 1;
        }
        let length = one_of(self.lengths, &mut self.rng);
        let off_corner = floor.at(ahead - 1, aside - 1) & floor.at(ahead - 1, aside + 1);
        let first = floor.cell(ahead, aside);
        off_corner.then_some(Passage::new(first, facing, length))
    }

    /// Passages are dug later, so planned ones are known only by the cells that they reserve.
    fn can_dig(&self, passage: Passage) -> bool {
        !self.doorsteps.meets(passage.first.into())
            && (1..passage.length).all(|steps| !self.taken.meets(passage.cell(steps).into()))
            && corridors::is_clear(&self.work.level, passage)
    }

    fn reserve(&mut self, rooms: [Node; 2], passage: Passage) {
        let around = Region::between(passage.first, passage.cell(passage.length - 1)).grown(1);
        self.taken.insert(around);
        self.doorsteps.insert(around);
        self.passages.push((rooms, passage));
    }

    /// Pushes out the far side and the flanks of `bounds`, up to a random size.
    fn expand(&mut self, mut bounds: Region, ahead: Facing) -> Region {
        let mut extra = || {
            let limit = self.longest - MIN_SIDE;
            // Two dice, so that most rooms are of middling size.
            (self.rng.random_range(0..=limit) + self.rng.random_range(0..=limit) + 1) / 2
        };
        let (deeper, wider) = (extra(), extra());
        let leftward = self.rng.random_range(0..=wider);
        let left = self.push(&mut bounds, ahead.left(), leftward);
        let right = self.push(&mut bounds, ahead.right(), wider - left);
        self.push(&mut bounds, ahead.left(), wider - left - right);
        self.push(&mut bounds, ahead, deeper);
        bounds
    }

    /// Moves one side of `bounds` out by up to `limit` cells. Returns how far it moved.
    fn push(&self, bounds: &mut Region, facing: Facing, limit: i32) -> i32 {
        for moved in 0..limit {
            let Region { min, max } = *bounds;
            let strip = match facing {
                Facing::North => Region { min, max: Cell::new(max.x, min.y) },
                Facing::East => Region { min: Cell::new(max.x, min.y), max },
                Facing::South => Region { min: Cell::new(min.x, max.y), max },
                Facing::West => Region { min, max: Cell::new(min.x, max.y) },
            };
            let strip = Region { min: strip.min.step(facing), max: strip.max.step(facing) };
            if !self.is_free(strip) {
                return moved;
            }
            *bounds = bounds.union(strip);
        }
        limit
    }

    fn is_free(&self, region: Region) -> bool {
        let is_inside = self.inside.contains(region.min) && self.inside.contains(region.max);
        is_inside && !self.taken.meets(region)
    }

    fn add(&mut self, outline: RoomOutline) -> Node {
        outline.rows().for_each(|row| self.taken.insert(row.grown(1)));
        self.work.add_rows(outline.rows())
    }
}
