//! The skeleton of a keep: halls and courtyards, joined directly or by passages.

use rand::RngExt;

use super::site::{Kind, SideRow, Site, has_door};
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

pub(super) fn grow(site: &mut Site) {
    let max_rooms = site.asked.map_or(u32::MAX, |rooms| 1 + rooms.div_ceil(ROOMS_PER_HALL));
    let mut growing = vec![Node::new(1)];
    while let Some(&hall) = growing.last()
        && site.rooms() < max_rooms
    {
        let first = site.rng.random_range(0..4_u32) as usize;
        let mut sides = (first..first + 4 * TRIES).map(|turn| Facing::ALL[turn % 4]);
        match sides.find_map(|facing| extend(site, hall, facing)) {
            Some(next) => growing.push(next),
            None => _ = growing.pop(),
        }
    }
}

/// Tries to add a hall beyond one side of another, with the passage that leads to it.
fn extend(site: &mut Site, from: Node, facing: Facing) -> Option<Node> {
    let wall = SideRow::of(site.parts[from.index()].0, facing);
    let at = site.rng.random_range(0..wall.length);
    let door = wall.part(at, 1);
    if !site.is_free_at(door.first.beyond()) || !site.is_free(door.rectangle(2)) {
        return None;
    }
    let is_courtyard = site.rooms() % COURTYARD_EVERY == 3;
    let (kind, sizes) =
        if is_courtyard { (Kind::Courtyard, &COURTYARDS[..]) } else { (Kind::Hall, &HALLS[..]) };
    let [width, depth] = one_of(sizes, &mut site.rng);
    let length = one_of(&PASSAGES, &mut site.rng);
    let beside = site.rng.random_range(0..width);

    // The passage ends at the hall or, if it is long, may have the hall at its side.
    let turn = (length > 3 && site.rng.random()).then(|| site.rng.random::<bool>());
    let entry = match turn {
        None => door.ahead(length),
        Some(is_left) => {
            let end = door.ahead(length).first.cell;
            let facing = if is_left { facing.left() } else { facing.right() };
            SideRow { first: end.side(facing), length: 1 }
        }
    };
    let room = entry.part(-beside, width).rectangle(depth);
    let is_clear = site.is_free(room)
        && (length == 0 || site.is_free(door.rectangle(length)))
        && has_clearance(site, room, from)
        && !has_door(&site.work.level, door.first.cell);
    if !is_clear {
        return None;
    }
    if length > 0 {
        site.add(door.rectangle(length), Kind::Passage);
        site.work.dig(door.first.into());
    }
    let hall = site.add(room, kind);
    site.work.dig(entry.first.into());
    Some(hall)
}

/// Whether `room` would leave space for chambers between itself and all but its `parent`.
fn has_clearance(site: &Site, room: Region, parent: Node) -> bool {
    let around = room.grown(1).intersection(site.inside()).unwrap_or(room);
    let is_other = |&id: &u32| id as usize != parent.index() && id != NO_ROOM;
    site.work.level.room_of.rows(around).all(|row| !row.iter().any(is_other))
}
