//! The skeleton of a keep: halls and courtyards, joined directly or by passages.

use rand::RngExt;

use super::ground::{Front, Ground, Kind, has_door};
use crate::generate::generation::{Node, one_of};
use crate::layout::{Facing, NO_ROOM, Region};

/// The lengths of passages. At 0, two halls share a wall.
const PASSAGES: [i32; 8] = [0, 0, 2, 3, 4, 4, 5, 6];
/// The sides of halls, and of courtyards.
const HALLS: [[i32; 2]; 6] = [[3, 3], [3, 4], [4, 3], [3, 5], [5, 3], [4, 4]];
const COURTYARDS: [[i32; 2]; 3] = [[3, 3], [3, 4], [4, 3]];
/// One hall in this many is a courtyard, beginning with the second.
const COURTYARD_EVERY: u32 = 5;
/// About how many rooms there are for each hall.
const ROOMS_PER_HALL: u32 = 4;
/// How many times each side of a hall is tried.
const TRIES: usize = 2;

pub(super) fn grow(ground: &mut Ground) {
    let most = ground.asked.map_or(u32::MAX, |rooms| 1 + rooms.div_ceil(ROOMS_PER_HALL));
    let mut growing = vec![Node::new(1)];
    while let Some(&hall) = growing.last()
        && ground.rooms() < most
    {
        let first = ground.rng.random_range(0..4_u32) as usize;
        let mut sides = (first..first + 4 * TRIES).map(|turn| Facing::ALL[turn % 4]);
        match sides.find_map(|facing| extend(ground, hall, facing)) {
            Some(next) => growing.push(next),
            None => _ = growing.pop(),
        }
    }
}

/// Tries to add a hall beyond one side of another, with the passage that leads to it.
fn extend(ground: &mut Ground, from: Node, facing: Facing) -> Option<Node> {
    let wall = Front::of(ground.parts[from.index()].0, facing);
    let at = ground.rng.random_range(0..wall.length);
    let door = wall.part(at, 1);
    if !ground.is_free_at(door.first.beyond()) || !ground.is_free(door.plot(2)) {
        return None;
    }
    let is_courtyard = ground.rooms() % COURTYARD_EVERY == 3;
    let (kind, sizes) =
        if is_courtyard { (Kind::Courtyard, &COURTYARDS[..]) } else { (Kind::Hall, &HALLS[..]) };
    let [width, depth] = one_of(sizes, &mut ground.rng);
    let length = one_of(&PASSAGES, &mut ground.rng);
    let beside = ground.rng.random_range(0..width);

    // The passage ends at the hall or, if it is long, may have the hall at its side.
    let turn = (length > 3 && ground.rng.random()).then(|| ground.rng.random::<bool>());
    let entry = match turn {
        None => door.ahead(length),
        Some(is_left) => {
            let end = door.ahead(length).first.cell;
            let facing = if is_left { facing.left() } else { facing.right() };
            Front { first: end.side(facing), length: 1 }
        }
    };
    let room = entry.part(-beside, width).plot(depth);
    let is_clear = ground.is_free(room)
        && (length == 0 || ground.is_free(door.plot(length)))
        && has_elbow_room(ground, room, from)
        && !has_door(&ground.work.level, door.first.cell);
    if !is_clear {
        return None;
    }
    if length > 0 {
        ground.add(door.plot(length), Kind::Passage);
        ground.work.dig(door.first.into());
    }
    let hall = ground.add(room, kind);
    ground.work.dig(entry.first.into());
    Some(hall)
}

/// Whether `room` would leave space for chambers between itself and all but its `parent`.
fn has_elbow_room(ground: &Ground, room: Region, parent: Node) -> bool {
    let around = room.grown(1).intersection(ground.inside()).unwrap_or(room);
    let is_other = |&id: &u32| id as usize != parent.index() && id != NO_ROOM;
    ground.work.level.room_of.rows(around).all(|row| !row.iter().any(is_other))
}
