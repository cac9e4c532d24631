//! Chooses an imported map's boss room: the one that is marked, or a far one that can be sealed.

use super::Rooms;
use crate::import::parsed::ParsedMap;
use crate::layout::{Cell, Facing, Grid, NO_ROOM, Room, RoomId, RoomRole, Side};

#[derive(Debug, thiserror::Error)]
pub(in crate::import) enum NoBoss {
    #[error("no room away from the start can be sealed, so the dungeon has no boss gate")]
    NoneToSeal,
    #[error("the boss is marked in the start room, so the dungeon has no boss gate")]
    AtStart,
}

/// Chooses the boss room, and adjusts its outline for its gates.
pub(super) fn choose(rooms: &mut Rooms, map: &ParsedMap, start: Cell) -> Result<(), NoBoss> {
    let mark = map.bosses.first().copied();
    let room = match mark {
        Some(mark) => rooms.marked(mark),
        None if map.is_finished => return Ok(()),
        None => far_sealable_room(rooms, map, start),
    };
    let room = &mut rooms.list[room.ok_or(NoBoss::NoneToSeal)?.dense_index()];
    if room.role == RoomRole::Start {
        return Err(NoBoss::AtStart);
    }
    room.role = RoomRole::Boss;
    let room = room.id;
    if !map.is_finished {
        annex_dead_ends(rooms, room);
        straighten_entrances(rooms, room, map);
    }
    Ok(())
}

/// Adds to the room every corridor that leads to no other room, since its gates cut those off too.
fn annex_dead_ends(rooms: &mut Rooms, room: RoomId) {
    let mut outside = rooms.floor_where(|cell| rooms.room_of[cell] != room.0);
    for cell in rooms.list[room.dense_index()].cells.clone() {
        for way in rooms.beside(cell) {
            let part = rooms.take_connected(&mut outside, way);
            if part.iter().all(|&cell| rooms.at(cell).is_none()) {
                part.into_iter().for_each(|cell| rooms.annex(room, cell));
            }
        }
    }
}

/// Removes each tip of the room that would put two gates at right angles in one doorway. The two
/// gates then stand side by side.
fn straighten_entrances(rooms: &mut Rooms, room: RoomId, map: &ParsedMap) {
    let Room { center, mut cells, .. } = rooms.list[room.dense_index()].clone();
    cells.retain(|&tip| {
        let is_in = |cell| rooms.room_of.get(cell) == Some(room.0);
        let is_free = |cell| rooms.at(cell).is_none() && !map.doors.contains_key(&cell);
        let is_bent = |inward: Facing| match Vec::from_iter(rooms.beside(tip))[..] {
            [a, b] if is_in(tip.step(inward)) && [a, b].contains(&tip.step(inward)) => {
                [a, b].into_iter().any(|doorway| {
                    is_free(doorway) && is_in(doorway.step(inward)) && doorway.step(inward) != tip
                })
            }
            _ => false,
        };
        let has_door = map.doors.contains_key(&tip)
            || tip.sides().iter().any(|side| map.side_doors.contains_key(&side.canonical()));
        let is_spare = !has_door && tip != center && map.bosses.first() != Some(&tip);
        let is_removed = is_spare && Facing::ALL.into_iter().any(is_bent);
        if is_removed {
            rooms.room_of[tip] = NO_ROOM;
        }
        !is_removed
    });
    rooms.list[room.dense_index()].cells = cells;
}

/// What lies behind a room or corridor, and can be reached only through it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Behind {
    Nothing,
    Corridor,
    Room,
}

/// Of the sealable rooms in the farthest third, the one with the most floor per entrance. Rooms
/// with no dead end behind them are preferred.
fn far_sealable_room(rooms: &Rooms, map: &ParsedMap, start: Cell) -> Option<RoomId> {
    let steps = steps_from(rooms, start);
    let start = rooms.at(start)?.id;
    let links = links(rooms);
    let behind = behind_each(&links, rooms.list.len(), start.dense_index());
    let distance = |room: &Room| steps[room.center];
    let ways = |room: &Room| links[room.id.dense_index()].len();
    let walls = |room: &Room| {
        let sides = room.cells.iter().flat_map(|cell| cell.sides());
        sides.filter(|&side| rooms.level.has_wall(side)).count()
    };
    let has_doors = |room: &Room| {
        let is_exit = |&side: &Side| {
            rooms.level.is_passable(side) && rooms.room_of[side.beyond()] != room.id.0
        };
        let mut exits = room.cells.iter().flat_map(|cell| cell.sides()).filter(is_exit);
        exits.all(|way| map.side_doors.contains_key(&way.canonical()))
    };
    let allowed = rooms.list.iter().filter(|room| !map.has_all_its_doors || has_doors(room));
    // The room that the dungeon's entrance opens into is too close to the start.
    let is_first =
        |room: &Room| !map.entrances.is_empty() && links[room.id.dense_index()].contains(&start.0);
    let sealable = allowed.filter(|room| !is_first(room)).filter(|room| {
        let is_reached = room.id != start && distance(room) != u32::MAX;
        // With more gates than walls it would be a cage.
        is_reached && behind[room.id.dense_index()] != Behind::Room && ways(room) <= walls(room)
    });
    let farthest = sealable.clone().map(distance).max()?;
    let far = sealable.filter(|room| distance(room) >= farthest - farthest / 3);
    let floor_per_way = |room: &Room| room.cells.len() / (ways(room) + 1);
    let is_tidy = |room: &Room| behind[room.id.dense_index()] == Behind::Nothing;
    far.max_by_key(|room| (is_tidy(room), floor_per_way(room), distance(room))).map(|room| room.id)
}

/// The walking distance from `start` to each cell, or `u32::MAX` if it cannot be reached.
fn steps_from(rooms: &Rooms, start: Cell) -> Grid<u32> {
    let mut steps = Grid::new(rooms.level.width(), rooms.level.height(), u32::MAX);
    steps[start] = 0;
    rooms.level.flood([start], |side| {
        let is_new = steps[side.beyond()] == u32::MAX;
        if is_new {
            steps[side.beyond()] = steps[side.cell] + 1;
        }
        is_new
    });
    steps
}

/// The adjacency list of the rooms and then the connected corridors, with an entry per open side.
fn links(rooms: &Rooms) -> Vec<Vec<u32>> {
    let mut node_of = rooms.room_of.clone();
    let mut links = vec![Vec::new(); rooms.list.len()];
    for stretch in rooms.parts(rooms.floor_where(|cell| rooms.at(cell).is_none())) {
        stretch.into_iter().for_each(|cell| node_of[cell] = links.len() as u32);
        links.push(Vec::new());
    }
    for cell in rooms.level.floor_cells() {
        let beside = rooms.beside(cell).map(|next| node_of[next]);
        links[node_of[cell] as usize].extend(beside.filter(|&other| other != node_of[cell]));
    }
    links
}

/// What lies behind each node, seen from `start`, by Tarjan's search for cut vertices.
fn behind_each(links: &[Vec<u32>], rooms: usize, start: usize) -> Vec<Behind> {
    const UNSEEN: usize = usize::MAX;
    let mut depth = vec![UNSEEN; links.len()];
    // For each node's subtree: its lowpoint, and the most important thing that it holds.
    let mut low = depth.clone();
    let mut holds = vec![Behind::Room; rooms];
    holds.resize(links.len(), Behind::Corridor);
    let mut behind = vec![Behind::Nothing; links.len()];
    let mut path = vec![(start, links[start].iter())];
    depth[start] = 0;
    while let Some((node, onward)) = path.last_mut() {
        let node = *node;
        match onward.next().map(|&next| next as usize) {
            Some(next) if depth[next] == UNSEEN => {
                depth[next] = path.len();
                path.push((next, links[next].iter()));
            }
            Some(next) => low[node] = low[node].min(depth[next]),
            None => {
                path.pop();
                if let Some(&(parent, _)) = path.last() {
                    if low[node] >= depth[parent] {
                        behind[parent] = behind[parent].max(holds[node]);
                    }
                    holds[parent] = holds[parent].max(holds[node]);
                    low[parent] = low[parent].min(low[node]);
                }
            }
        }
    }
    behind
}
