//! The site that a keep is built on: which cells are taken, and the walls that its rooms share.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::generate::Pass;
use crate::generate::generation::{Generation, Node};
use crate::layout::{Cell, Facing, Grid, Level, NO_ROOM, PartitionKind, Region, Side};

/// The cells of map per light well, and the cells of border per notch in the outline.
const CELLS_PER_WELL: u32 = 220;
const BORDER_PER_NOTCH: u32 = 16;
/// A large keep has wings round open yards, or it would be one solid block. These are the cells of
/// map per yard after the first, and the largest radius of a yard.
const CELLS_PER_YARD: u32 = 330;
const YARD_RADIUS: i32 = 9;
/// The space that large notches leave round the first hall, for the other halls to grow from.
const FIRST_HALL_CLEARING: i32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Boss,
    Hall,
    Courtyard,
    Passage,
    Chamber,
}

/// A straight row of cell sides that all face the same way.
#[derive(Clone, Copy)]
pub(super) struct SideRow {
    pub first: Side,
    pub length: i32,
}

impl SideRow {
    /// The outer wall of `room` that faces `facing`.
    pub fn of(room: Region, facing: Facing) -> Self {
        let (cell, length) = match facing {
            Facing::North => (room.min, room.width()),
            Facing::West => (room.min, room.height()),
            Facing::South => (Cell::new(room.min.x, room.max.y), room.width()),
            Facing::East => (Cell::new(room.max.x, room.min.y), room.height()),
        };
        Self { first: cell.side(facing), length }
    }

    /// The part of the same line that begins `from` sides along. It may run past either end.
    pub fn part(self, from: i32, length: i32) -> Self {
        Self { first: self.first.along(from), length }
    }

    /// This row, moved `steps` cells in the direction that it faces.
    pub fn ahead(self, steps: i32) -> Self {
        let Side { cell, facing } = self.first;
        let (dx, dy) = facing.delta();
        Self { first: cell.offset(dx * steps, dy * steps).side(facing), ..self }
    }

    /// The rectangle in front of this row, `depth` cells deep.
    pub fn rectangle(self, depth: i32) -> Region {
        let last = self.ahead(depth).first.along(self.length - 1);
        Region::between(self.first.beyond(), last.cell)
    }
}

/// A straight stretch of wall between two rooms.
#[derive(Clone, Copy)]
pub(super) struct SharedWall {
    pub front: SideRow,
    pub kinds: [Kind; 2],
}

impl SharedWall {
    pub fn touches(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    /// Whether it may have a door. Two passages with a door between them would be one.
    pub fn may_open(&self) -> bool {
        !self.touches(Kind::Boss) && self.kinds != [Kind::Passage; 2]
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> {
        (0..self.front.length).map(|steps| self.front.first.along(steps))
    }

    /// The middle side. If there are two, `later` picks the second.
    pub fn middle(&self, later: bool) -> Side {
        self.front.first.along((self.front.length - i32::from(!later)) / 2)
    }
}

pub(super) struct Site<'d, 'a> {
    pub work: &'d mut Generation<'a>,
    pub rng: ChaCha8Rng,
    /// The bounding box and the kind of each node of the graph.
    pub parts: Vec<(Region, Kind)>,
    /// The margin, all floor, and the rock that shapes the outline.
    taken: Grid<bool>,
    walls: Vec<SharedWall>,
    /// The number of rooms so far, not counting passages, and the number that the recipe asks for.
    rooms: u32,
    pub asked: Option<u32>,
}

impl<'d, 'a> Site<'d, 'a> {
    pub fn new(work: &'d mut Generation<'a>, asked: Option<u32>) -> Self {
        let mut taken = Grid::new(work.recipe.width, work.recipe.height, true);
        taken.fill(taken.region().grown(-1), false);
        let rng = work.rng(Pass::Rooms);
        Self { work, rng, parts: Vec::new(), taken, walls: Vec::new(), rooms: 0, asked }
    }

    /// Returns the number of rooms, and the walls between them.
    pub fn finish(self) -> (u32, Vec<SharedWall>) {
        (self.rooms, self.walls)
    }

    pub fn rooms(&self) -> u32 {
        self.rooms
    }

    pub fn is_full(&self) -> bool {
        Some(self.rooms) == self.asked
    }

    /// The map without its margin.
    pub fn inside(&self) -> Region {
        self.taken.region().grown(-1)
    }

    #[inline]
    pub fn is_free(&self, region: Region) -> bool {
        let map = self.taken.region();
        map.contains(region.min)
            && map.contains(region.max)
            && self.taken.rows(region).all(|row| !row.contains(&true))
    }

    #[inline]
    pub fn is_free_at(&self, cell: Cell) -> bool {
        self.taken.get(cell) == Some(false)
    }

    /// Reserves rock for an irregular outline: notches in the border, and light wells and yards.
    pub fn notch_outline(&mut self) {
        let (inside, attempt) = (self.inside(), self.work.attempt);
        let (width, height) = (inside.width() as u32, inside.height() as u32);
        let deepest = attempt.relaxed(width.min(height) / 4, 0) as i32;
        if deepest < 2 {
            return;
        }
        let corners = [Facing::North, Facing::South].map(|facing| SideRow::of(inside, facing));
        for cell in corners.iter().flat_map(|row| [row.first, row.first.along(row.length - 1)]) {
            self.notch(cell.cell, deepest);
        }
        for _ in 0..2 * (width + height) / BORDER_PER_NOTCH.max(4 * deepest as u32) {
            let border = SideRow::of(inside, Facing::ALL[self.rng.random_range(0..4_u32) as usize]);
            let along = self.rng.random_range(0..border.length);
            self.notch(border.first.along(along).cell, deepest / 2);
        }
        let yards = (width * height / CELLS_PER_YARD).saturating_sub(1);
        for (count, radius) in [(width * height / CELLS_PER_WELL, 2), (yards, YARD_RADIUS)] {
            for _ in 0..attempt.relaxed(count, 0) {
                let (x, y) = (self.rng.random_range(0..width), self.rng.random_range(0..height));
                self.notch(inside.min.offset(x as i32, y as i32), radius);
            }
        }
    }

    /// Reserves a random rectangle that reaches up to `radius` cells each way from `cell`.
    fn notch(&mut self, cell: Cell, radius: i32) {
        let [dx, dy] = [(); 2].map(|()| self.rng.random_range(1..=radius));
        let notch = Region { min: cell.offset(-dx, -dy), max: cell.offset(dx - 1, dy - 1) };
        let hall = self.parts.last().map(|(hall, _)| hall.grown(FIRST_HALL_CLEARING));
        let is_large = radius > FIRST_HALL_CLEARING;
        let boxes_in_hall = is_large && hall.is_some_and(|hall| notch.intersection(hall).is_some());
        if !boxes_in_hall && let Some(rock) = notch.intersection(self.inside()) {
            self.taken.fill(rock, true);
        }
    }

    /// Adds the first room, which has no neighbour to be walled off from.
    pub fn add_boss_room(&mut self, cells: Vec<Cell>) {
        cells.iter().for_each(|&cell| self.taken[cell] = true);
        self.parts.extend(Region::around(cells.iter().copied()).map(|bounds| (bounds, Kind::Boss)));
        self.work.boss = Some(self.work.add_room(cells));
        self.rooms += 1;
    }

    /// Adds a room on free cells, with a wall wherever it meets another room.
    pub fn add(&mut self, room: Region, kind: Kind) -> Node {
        self.taken.fill(room, true);
        self.parts.push((room, kind));
        let node = self.work.add_rectangle(room);
        match kind {
            Kind::Passage => self.work.corridors.push(node),
            _ => self.rooms += 1,
        }
        for front in Facing::ALL.map(|facing| SideRow::of(room, facing)) {
            let mut last = NO_ROOM;
            for side in (0..front.length).map(|steps| front.first.along(steps)) {
                let other = self.work.level.room_of[side.beyond()];
                if other != NO_ROOM {
                    self.work.level.set_partition(side, Some(PartitionKind::Wall));
                    match self.walls.last_mut() {
                        Some(wall) if other == last => wall.front.length += 1,
                        _ => self.walls.push(SharedWall {
                            front: SideRow { first: side, length: 1 },
                            kinds: [kind, self.parts[other as usize].1],
                        }),
                    }
                }
                last = other;
            }
        }
        node
    }

    /// A side for a door in the part of `wall` that begins `from` sides along: near the middle of
    /// that part, and at a cell that has no other door.
    pub fn door_in(&mut self, wall: SideRow, from: i32, length: i32) -> Option<Side> {
        let (first, end) = (from.max(0), (from + length).min(wall.length));
        let middle = (first + end - i32::from(self.rng.random::<bool>())) / 2;
        let places = [middle, middle - 1, middle + 1].into_iter();
        let mut sides =
            places.filter(|at| (first..end).contains(at)).map(|at| wall.first.along(at));
        sides.find(|side| !has_door(&self.work.level, side.cell))
    }
}

/// Whether `cell` has an opening into another room.
pub(super) fn has_door(level: &Level, cell: Cell) -> bool {
    let own = level.room_of[cell];
    Facing::ALL.into_iter().any(|facing| {
        let other = level.room_of[cell.step(facing)];
        other != own && other != NO_ROOM && level.partition_on(cell.side(facing)).is_none()
    })
}
