//! Chooses the boss room, a start far from it, and treasure rooms off the way between them.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::Pass;
use super::draft::{Draft, Node, Walk};
use crate::layout::{Layout, Region, RoomId, RoomRole};
use crate::recipe::Setting;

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

pub(super) fn assign(draft: &mut Draft) -> Result<Route, Setting> {
    if draft.graph.node_count() < 2 {
        return Err(Setting::Rooms);
    }
    let boss = draft.boss.unwrap_or_else(|| large_outlying_room(draft));
    let from_boss = draft.walk(boss, None);
    let start = from_boss.farthest();
    if draft.attempt.is_choosy()
        && !(is_grand(draft, boss) && is_far(draft, from_boss.depth(start)))
    {
        return Err(Setting::Rooms);
    }
    let route = Route { boss, from_start: draft.walk(start, Some(boss)), from_boss };
    draft.layout.rooms[start.index()].role = RoomRole::Start;
    draft.layout.rooms[boss.index()].role = RoomRole::Boss;
    for room in treasure_rooms(draft, &route) {
        draft.layout.rooms[room.index()].role = RoomRole::Treasure;
    }
    draft.finished(Pass::Roles);
    Ok(route)
}

/// Whether `room` is a quarter larger than the average, and no mere gallery.
fn is_grand(draft: &Draft, room: Node) -> bool {
    let total: usize = draft.graph.node_indices().map(|room| draft.area(room)).sum();
    4 * draft.area(room) * draft.graph.node_count() >= 5 * total && breadth(draft, room) >= 6
}

/// Whether a way of `depth` passages is long for a dungeon of this many rooms.
fn is_far(draft: &Draft, depth: u32) -> bool {
    depth as usize >= (draft.graph.node_count() / 2).min(5)
}

fn breadth(draft: &Draft, room: Node) -> i32 {
    let bounds = Region::around(draft.layout.rooms[room.index()].cells.iter().copied());
    bounds.map_or(0, |bounds| bounds.width().min(bounds.height()))
}

/// The broadest room toward either end of the dungeon that can be sealed without cutting off another.
fn large_outlying_room(draft: &Draft) -> Node {
    let one_way = draft.walk(draft.walk(Node::new(0), None).farthest(), None);
    let other_way = draft.walk(one_way.farthest(), None);
    let span = one_way.depth(one_way.farthest());
    let is_outlying = |&room: &Node| {
        [&one_way, &other_way]
            .iter()
            .any(|walk| walk.is_leaf(room) && 4 * walk.depth(room) >= 3 * span)
    };
    let outlying = draft.graph.node_indices().filter(is_outlying);
    outlying
        .max_by_key(|&room| (breadth(draft, room), draft.area(room)))
        .unwrap_or(one_way.farthest())
}

/// About one room in six, dead ends first.
fn treasure_rooms(draft: &Draft, route: &Route) -> Vec<Node> {
    let aside = |&room: &Node| route.from_start.is_leaf(room) && !route.passes(room);
    let mut rooms: Vec<Node> = draft.graph.node_indices().filter(aside).collect();
    rooms.shuffle(&mut draft.rng(Pass::Roles));
    rooms.sort_by_cached_key(|&room| Reverse(draft.is_dead_end(room)));
    rooms.truncate((draft.graph.node_count() / 6).max(1));
    rooms
}

/// Numbers the rooms as a player meets them, from the start to the boss, as a printed plan would.
pub(super) fn number_rooms(layout: &mut Layout, route: &Route) {
    let others = route.from_start.order.iter().filter(|&&room| room != route.boss);
    let mut ids = vec![0; layout.rooms.len()];
    for (id, room) in (0..).zip(others.chain([&route.boss])) {
        ids[room.index()] = id;
        layout.rooms[room.index()].id = RoomId(id);
    }
    layout.rooms.sort_by_cached_key(|room| room.id);
    for id in layout.room_of.values_mut() {
        *id = ids.get(*id as usize).copied().unwrap_or(*id);
    }
}
