//! Puts pools of water in caverns, away from all that a player has to walk to.

use glam::Vec2;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::generate::generation::one_of;
use crate::layout::{Cell, Grid, Level, Region, Room, RoomRole};

/// The cells of cavern for each place that is tried for a pool.
const CELLS_PER_TRY: u32 = 40;
/// A pool is two overlapping discs: the range of their radii, and how far apart they may be along
/// each axis, in cells.
const RADII: std::ops::Range<f32> = 1.1..2.0;
const SPREAD: f32 = 1.6;
/// No cell of a pool is further than this from its first, along either axis.
const REACH: i32 = 4;
const MIN_POOL_CELLS: usize = 5;
/// Water covers at most one part in this many of a cavern.
const MAX_SHARE: usize = 4;

pub(super) fn fill(level: &mut Level, may_be_wet: impl Fn(&Room) -> bool, rng: &mut ChaCha8Rng) {
    let mut stays_dry = Grid::new(level.width(), level.height(), false);
    let places = (level.keys().iter().map(|key| key.cell))
        .chain(level.markers().iter().map(|marker| marker.cell))
        .chain(level.props().iter().map(|prop| prop.cell))
        .chain(level.flights().iter().flat_map(|flight| flight.cells().chain([flight.landing])));
    places.for_each(|cell| keep_dry_around(cell, &mut stays_dry));
    let mut water = Vec::new();
    for room in level.rooms().iter().filter(|room| is_wild(level, room) && may_be_wet(room)) {
        level.ways_into(room).for_each(|way| keep_dry_around(way.beyond(), &mut stays_dry));
        let mut left = room.cells.len() / MAX_SHARE;
        let tries = (room.cells.len() as u32 + rng.random_range(0..CELLS_PER_TRY)) / CELLS_PER_TRY;
        for _ in 0..tries {
            let pool = pool(level, room, &stays_dry, rng);
            if (MIN_POOL_CELLS..=left).contains(&pool.len()) {
                left -= pool.len();
                pool.iter().for_each(|&cell| keep_dry_around(cell, &mut stays_dry));
                water.extend(pool);
            }
        }
    }
    level.water.extend(water);
    level.water.sort_unstable();
}

/// The player and the boss begin on dry floor.
fn is_wild(level: &Level, room: &Room) -> bool {
    level.is_cave(room.center) && !matches!(room.role, RoomRole::Start | RoomRole::Boss)
}

fn keep_dry_around(cell: Cell, stays_dry: &mut Grid<bool>) {
    if let Some(around) = Region::from(cell).grown(1).intersection(stays_dry.region()) {
        stays_dry.fill(around, true);
    }
}

/// A blob of cells at a random place in `room`. It may be empty.
fn pool(level: &Level, room: &Room, stays_dry: &Grid<bool>, rng: &mut ChaCha8Rng) -> Vec<Cell> {
    let first = one_of(&room.cells, rng);
    let discs = [0.5, SPREAD].map(|spread| {
        let offset = Vec2::from([(); 2].map(|()| rng.random_range(-spread..spread)));
        (first.centre() + offset, rng.random_range(RADII))
    });
    // Water lies on level floor, and never on what is raised.
    let height = level.floor_height(first).min(0);
    let is_level = |cell: Cell| !level.is_floor(cell) || level.floor_height(cell) == height;
    let is_wet = |&cell: &Cell| {
        discs.iter().any(|&(centre, radius)| cell.centre().distance(centre) < radius)
            && level.room_of.get(cell) == Some(room.id.0)
            && !stays_dry[cell]
            && (level.is_flat() || Region::from(cell).grown(1).cells().all(is_level))
    };
    let blob = Vec::from_iter(Region::from(first).grown(REACH).cells().filter(is_wet));
    // A cell with fewer than two wet neighbours would be a spike, or a puddle of its own.
    let is_in_body = |cell: &Cell| {
        cell.neighbours().iter().filter(|next| blob.binary_search(next).is_ok()).count() >= 2
    };
    blob.iter().copied().filter(is_in_body).collect()
}
