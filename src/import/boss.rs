//! The boss room of a map: the one that its file marks, or a far one that can be sealed.

use super::flood::{flood, groups};
use super::rooms::{annex, marked_room};
use crate::layout::{Cell, Grid, Layout, NO_ROOM, Room, RoomId, RoomRole};

#[derive(Debug, thiserror::Error)]
pub(super) enum NoBoss {
    #[error("no room away from the start can be sealed, so the dungeon has no boss gate")]
    NoneToSeal,
    #[error("the boss is marked in the start room, so the dungeon has no boss gate")]
    AtStart,
}

/// Names the boss room. `steps` has each cell's distance from the start.
pub(super) fn choose(
    layout: &mut Layout,
    mark: Option<Cell>,
    steps: &Grid<u32>,
) -> Result<(), NoBoss> {
    let room = match mark {
        Some(mark) => marked_room(layout, mark),
        None => far_sealable_room(layout, steps),
    };
    let room = &mut layout.rooms[room.ok_or(NoBoss::NoneToSeal)?.index()];
    if room.role == RoomRole::Start {
        return Err(NoBoss::AtStart);
    }
    room.role = RoomRole::Boss;
    let room = room.id;
    take_in_dead_ends(layout, room);
    Ok(())
}

/// Gives the room every corridor that leads to no other room, since its gates cut those off too.
fn take_in_dead_ends(layout: &mut Layout, room: RoomId) {
    let mut outside = layout.floor.clone();
    let cells = layout.rooms[room.index()].cells.clone();
    cells.iter().for_each(|&cell| outside[cell] = false);
    for way in cells.into_iter().flat_map(Cell::neighbours) {
        let part = flood(&mut outside, way);
        if part.iter().all(|&cell| layout.room_of[cell] == NO_ROOM) {
            part.into_iter().for_each(|cell| annex(layout, room, cell));
        }
    }
    layout.rooms[room.index()].cells.sort_unstable();
}

/// What can be reached only through a place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Behind {
    Nothing,
    Corridor,
    Room,
}

/// Of the sealable rooms in the farthest third, the one with the most floor for each way in. Those
/// with no dead end behind them come first.
fn far_sealable_room(layout: &Layout, steps: &Grid<u32>) -> Option<RoomId> {
    let start = layout.start_room()?.id;
    let links = links(layout);
    let behind = behind_each(&links, layout.rooms.len(), start.index());
    let distance = |room: &Room| steps[room.center];
    let sealable = layout.rooms.iter().filter(|room| {
        room.id != start && distance(room) != u32::MAX && behind[room.id.index()] != Behind::Room
    });
    let farthest = sealable.clone().map(distance).max()?;
    let far = sealable.filter(|room| distance(room) >= farthest - farthest / 3);
    let floor_per_way = |room: &Room| room.cells.len() / (links[room.id.index()].len() + 1);
    let is_tidy = |room: &Room| behind[room.id.index()] == Behind::Nothing;
    far.max_by_key(|room| (is_tidy(room), floor_per_way(room), distance(room))).map(|room| room.id)
}

/// For each room, and then each connected stretch of corridor, what each step out of it leads to.
fn links(layout: &Layout) -> Vec<Vec<u32>> {
    let mut corridor = layout.floor.clone();
    layout.rooms.iter().flat_map(|room| &room.cells).for_each(|&cell| corridor[cell] = false);
    let mut place_of = layout.room_of.clone();
    let mut links = vec![Vec::new(); layout.rooms.len()];
    for stretch in groups(corridor) {
        stretch.into_iter().for_each(|cell| place_of[cell] = links.len() as u32);
        links.push(Vec::new());
    }
    for cell in layout.floor_cells() {
        let beside = cell.neighbours().into_iter().filter(|&next| layout.is_floor(next));
        let others = beside.map(|next| place_of[next]).filter(|&other| other != place_of[cell]);
        links[place_of[cell] as usize].extend(others);
    }
    links
}

/// What lies behind each place, seen from `start`. This is Tarjan's search for cut vertices.
fn behind_each(links: &[Vec<u32>], rooms: usize, start: usize) -> Vec<Behind> {
    const UNSEEN: usize = usize::MAX;
    let mut depth = vec![UNSEEN; links.len()];
    // The least depth that a place's subtree links to, and the most that the subtree holds.
    let mut low = depth.clone();
    let mut holds = vec![Behind::Room; rooms];
    holds.resize(links.len(), Behind::Corridor);
    let mut behind = vec![Behind::Nothing; links.len()];
    let mut path = vec![(start, links[start].iter())];
    depth[start] = 0;
    while let Some((place, onward)) = path.last_mut() {
        let place = *place;
        match onward.next().map(|&next| next as usize) {
            Some(next) if depth[next] == UNSEEN => {
                depth[next] = path.len();
                path.push((next, links[next].iter()));
            }
            Some(next) => low[place] = low[place].min(depth[next]),
            None => {
                path.pop();
                if let Some(&(parent, _)) = path.last() {
                    if low[place] >= depth[parent] {
                        behind[parent] = behind[parent].max(holds[place]);
                    }
                    holds[parent] = holds[parent].max(holds[place]);
                    low[parent] = low[parent].min(low[place]);
                }
            }
        }
    }
    behind
}
