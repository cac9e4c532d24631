//! Chooses the boss room, a start far from it, and treasure rooms off the way between them.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::Pass;
use super::generation::{Generation, Node, Walk};
use crate::layout::{NO_ROOM, Region, RoomId, RoomRole};
use crate::recipe::{Generator, Setting};

/// The fewest cells of a start room in a keep, which has closets too small for stairs.
const ENTRANCE_HALL: usize = 9;

/// The way through the dungeon.
pub(super) struct Route {
    pub boss: Node,
    /// The rooms as seen from the start, without passing through the boss room.
    pub from_start: Walk,
    from_boss: Walk,
}

impl Route {
    /// Whether `room` is on a shortest way from the start to the boss.
    pub fn passes(&self, room: Node) -> bool {
        self.from_start.depth(room) + self.from_boss.depth(room) == self.from_start.depth(self.boss)
    }
}

pub(super) fn assign(work: &mut Generation) -> Result<Route, Setting> {
    if work.graph.node_count() < 2 {
        return Err(Setting::Rooms);
    }
    let boss = work.boss.unwrap_or_else(|| large_outlying_room(work));
    let from_boss = work.walk(boss, None);
    let start = start(work, &from_boss);
    if work.attempt.rejects_dull_layouts()
        && !(is_grand(work, boss) && is_far(work, from_boss.depth(start)))
    {
        return Err(Setting::Rooms);
    }
    let route = Route { boss, from_start: work.walk(start, Some(boss)), from_boss };
    work.layout.rooms[start.index()].role = RoomRole::Start;
    work.layout.rooms[boss.index()].role = RoomRole::Boss;
    for room in treasure_rooms(work, &route) {
        work.layout.rooms[room.index()].role = RoomRole::Treasure;
    }
    work.finished(Pass::Roles);
    Ok(route)
}

/// The room farthest from the boss.
fn start(work: &Generation, from_boss: &Walk) -> Node {
    let mut rooms = from_boss.order[1..].iter().rev().filter(|&&room| !work.is_corridor(room));
    let least = if is_keep(work) { ENTRANCE_HALL } else { 0 };
    let roomy = rooms.clone().find(|&&room| work.area(room) >= least);
    roomy.or(rooms.next()).copied().unwrap_or(from_boss.farthest())
}

fn is_keep(work: &Generation) -> bool {
    work.recipe.generator == Generator::Keep
}

/// Whether `room` is a quarter larger than the average, and no mere gallery.
fn is_grand(work: &Generation, room: Node) -> bool {
    let total: usize = work.graph.node_indices().map(|room| work.area(room)).sum();
    let least = if is_keep(work) { 4 } else { 6 };
    4 * work.area(room) * work.graph.node_count() >= 5 * total && breadth(work, room) >= least
}

/// Whether a way of `depth` passages is long for a dungeon of this many rooms.
fn is_far(work: &Generation, depth: u32) -> bool {
    depth as usize >= (work.graph.node_count() / 2).min(5)
}

fn breadth(work: &Generation, room: Node) -> i32 {
    let bounds = Region::around(work.layout.rooms[room.index()].cells.iter().copied());
    bounds.map_or(0, |bounds| bounds.width().min(bounds.height()))
}

/// The broadest room toward either end of the dungeon that can be sealed without cutting off another.
fn large_outlying_room(work: &Generation) -> Node {
    let one_way = work.walk(work.walk(Node::new(0), None).farthest(), None);
    let other_way = work.walk(one_way.farthest(), None);
    let span = one_way.depth(one_way.farthest());
    let is_outlying = |&room: &Node| {
        [&one_way, &other_way]
            .iter()
            .any(|walk| walk.is_leaf(room) && 4 * walk.depth(room) >= 3 * span)
    };
    let outlying = work.graph.node_indices().filter(is_outlying);
    outlying
        .max_by_key(|&room| (breadth(work, room), work.area(room)))
        .unwrap_or(one_way.farthest())
}

/// About one room in six, dead ends first.
fn treasure_rooms(work: &Generation, route: &Route) -> Vec<Node> {
    // Where passages are nodes, the shortest way here may not be the layout's. No way leads through
    // a dead end.
    let is_safe = |room| !is_keep(work) || work.is_dead_end(room);
    let aside =
        |&room: &Node| route.from_start.is_leaf(room) && !route.passes(room) && is_safe(room);
    let mut rooms: Vec<Node> = work.graph.node_indices().filter(aside).collect();
    rooms.shuffle(&mut work.rng(Pass::Roles));
    rooms.sort_by_cached_key(|&room| Reverse(work.is_dead_end(room)));
    rooms.truncate(((work.graph.node_count() - work.corridors.len()) / 6).max(1));
    rooms
}

/// Numbers the rooms as a player meets them, from the start to the boss, as a printed plan would.
/// Corridors cease to be rooms.
pub(super) fn number_rooms(work: &mut Generation, route: &Route) {
    let mut ids = vec![0; work.layout.rooms.len()];
    work.corridors.iter().for_each(|corridor| ids[corridor.index()] = NO_ROOM);
    let others = route.from_start.order.iter().filter(|&&room| room != route.boss);
    let mut old: Vec<_> = work.layout.rooms.drain(..).map(Some).collect();
    for node in others.chain([&route.boss]).map(|room| room.index()) {
        if let Some(mut room) = old[node].take().filter(|_| ids[node] != NO_ROOM) {
            ids[node] = work.layout.rooms.len() as u32;
            room.id = RoomId(ids[node]);
            work.layout.rooms.push(room);
        }
    }
    for id in work.layout.room_of.values_mut() {
        *id = ids.get(*id as usize).copied().unwrap_or(*id);
    }
}
