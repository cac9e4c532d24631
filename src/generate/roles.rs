//! Chooses the boss room, a start far from it, and treasure rooms off the way between them.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Pass;
use super::generation::{Generation, Node, Walk};
use super::theme::entrance;
use crate::layout::{NO_ROOM, Region, RoomId, RoomRole};
use crate::recipe::{Generator, Setting};

/// The fewest cells of a start room in a keep, which has closets too small for stairs.
const MIN_KEEP_START_CELLS: usize = 9;

/// The main path, from the start to the boss.
pub(super) struct Route {
    pub boss: Node,
    /// The search from the start, which does not pass through the boss room.
    pub from_start: Walk,
    from_boss: Walk,
}

impl Route {
    /// Whether `room` is on a shortest way from the start to the boss.
    pub fn passes(&self, room: Node) -> bool {
        self.from_start.depth(room) + self.from_boss.depth(room) == self.from_start.depth(self.boss)
    }
}

/// The boss room of the lowest level. Fails if the attempt rejects it as too small.
pub(super) fn boss(work: &Generation) -> Result<Node, Setting> {
    let boss = work.boss.unwrap_or_else(|| large_outlying_room(work));
    let is_dull = work.attempt.rejects_dull_layouts() && !is_large(work, boss);
    if is_dull { Err(Setting::Rooms) } else { Ok(boss) }
}

pub(super) fn assign(work: &mut Generation, boss: Node) -> Result<Route, Setting> {
    let from_boss = work.walk(boss, None);
    let start = start(work, &from_boss);
    if work.attempt.rejects_dull_layouts() && !is_far(work, from_boss.depth(start)) {
        return Err(Setting::Rooms);
    }
    let route = Route { boss, from_start: work.walk(start, Some(boss)), from_boss };
    work.set_role(start, RoomRole::Start);
    work.set_role(boss, RoomRole::Boss);
    for room in treasure_rooms(work, &route) {
        work.set_role(room, RoomRole::Treasure);
    }
    work.finished(Pass::Roles);
    Ok(route)
}

/// The room of the top level that is farthest from the boss.
fn start(work: &Generation, from_boss: &Walk) -> Node {
    let suits =
        |&&room: &&Node| !work.is_corridor(room) && work.storey_of(room) + 1 == work.storeys();
    let mut rooms = from_boss.order[1..].iter().rev().filter(suits);
    let min = if is_keep(work) { MIN_KEEP_START_CELLS } else { 0 };
    if work.theme().is_some()
        && let Some(room) = by_an_outer_wall(work, rooms.clone().copied(), from_boss)
    {
        return room;
    }
    let roomy = rooms.clone().find(|&&room| work.area(room) >= min);
    roomy.or(rooms.next()).copied().unwrap_or(from_boss.farthest())
}

/// The one of `rooms`, which are farthest first, that has the best wall for a way in from outside.
fn by_an_outer_wall(
    work: &Generation,
    rooms: impl Iterator<Item = Node> + Clone,
    from_boss: &Walk,
) -> Option<Node> {
    let (top, farthest) = (work.storey(work.storeys() - 1), from_boss.depth(rooms.clone().next()?));
    let rank = |room: Node| {
        let (wall, _) = entrance::best_wall(top, work.room(room))?;
        let is_far = 4 * from_boss.depth(room) >= 3 * farthest;
        // A castle's tower has little straight wall, and still makes a good gatehouse.
        let is_roomy = (wall.is_roomy || is_keep(work)) && work.area(room) >= MIN_KEEP_START_CELLS;
        let is_in_front = wall.is_outside && wall.is_seen;
        Some(((is_roomy, is_in_front, is_far, wall, from_boss.depth(room)), room))
    };
    let far_half = rooms.take_while(|&room| 2 * from_boss.depth(room) >= farthest);
    Some(far_half.filter_map(rank).max()?.1)
}

fn is_keep(work: &Generation) -> bool {
    work.recipe.generator == Generator::Keep
}

/// Whether `room` is a quarter larger than the average, and not narrow.
fn is_large(work: &Generation, room: Node) -> bool {
    let total: usize = work.graph.node_indices().map(|room| work.area(room)).sum();
    let min = if is_keep(work) { 4 } else { 6 };
    4 * work.area(room) * work.graph.node_count() >= 5 * total && breadth(work, room) >= min
}

/// Whether a way of `depth` passages is long for a dungeon of this many rooms.
fn is_far(work: &Generation, depth: u32) -> bool {
    depth as usize >= (work.graph.node_count() / 2).min(5)
}

fn breadth(work: &Generation, room: Node) -> i32 {
    let bounds = Region::around(work.room(room).cells.iter().copied());
    bounds.map_or(0, |bounds| bounds.width().min(bounds.height()))
}

/// The widest room near either end of the dungeon that can be sealed without cutting off another.
fn large_outlying_room(work: &Generation) -> Node {
    let one_way = work.walk(work.walk(Node::new(0), None).farthest(), None);
    let other_way = work.walk(one_way.farthest(), None);
    let span = one_way.depth(one_way.farthest());
    let is_outlying = |&room: &Node| {
        let is_far_leaf = |walk: &Walk| walk.is_leaf(room) && 4 * walk.depth(room) >= 3 * span;
        is_far_leaf(&one_way) || is_far_leaf(&other_way)
    };
    let outlying = work.graph.node_indices().filter(is_outlying);
    let widest = outlying.max_by_key(|&room| (breadth(work, room), work.area(room)));
    widest.unwrap_or(one_way.farthest())
}

/// About one room in six, or as many as the theme says, dead ends first.
fn treasure_rooms(work: &Generation, route: &Route) -> Vec<Node> {
    // Where corridors are nodes, the graph's shortest path may differ from the level's. A dead end
    // is on neither.
    let is_safe = |room| !is_keep(work) || work.is_dead_end(room);
    let aside =
        |&room: &Node| route.from_start.is_leaf(room) && !route.passes(room) && is_safe(room);
    let mut rooms: Vec<Node> = work.graph.node_indices().filter(aside).collect();
    let (mut rng, all) = (work.rng(Pass::Roles), work.graph.node_count() - work.corridors.len());
    rooms.shuffle(&mut rng);
    let mut count = (all / 6).max(1);
    if let Some(theme) = work.theme() {
        let rules = theme.with_role(RoomRole::Treasure);
        let counts = rules.clone().map(|rule| theme.count(rule, all));
        count = counts
            .map(|count| rng.random_range(count.min..=count.max).min(all as u32) as usize)
            .sum();
        let has_size = |room| {
            rules
                .clone()
                .any(|rule| rule.cells.is_none_or(|cells| cells.contains(work.area(room) as u32)))
        };
        let is_shallow =
            |room| 2 * route.from_start.depth(room) < route.from_start.depth(route.boss);
        rooms.retain(|&room| !work.is_corridor(room));
        rooms.sort_by_cached_key(|&room| (!has_size(room), is_shallow(room)));
    }
    rooms.sort_by_cached_key(|&room| Reverse(work.is_dead_end(room)));
    rooms.truncate(count);
    rooms
}

/// Numbers the rooms as a player meets them, from the start to the boss, as a printed plan would.
/// Corridors cease to be rooms.
pub(super) fn number_rooms(work: &mut Generation, route: &Route) {
    let others = route.from_start.order.iter().filter(|&&room| room != route.boss);
    let mut orders = vec![Vec::new(); work.storeys()];
    for &node in others.chain([&route.boss]).filter(|&&node| !work.is_corridor(node)) {
        orders[work.storey_of(node)].push(work.room(node).id);
    }
    for (storey, order) in orders.into_iter().enumerate() {
        let level = work.storey_mut(storey);
        // Maps old ids to new. The last entry is for `NO_ROOM`.
        let mut ids = vec![NO_ROOM; level.rooms.len() + 1];
        let mut old: Vec<_> = level.rooms.drain(..).map(Some).collect();
        for mut room in order.into_iter().filter_map(|id| old[id.dense_index()].take()) {
            ids[room.id.dense_index()] = level.rooms.len() as u32;
            room.id = RoomId(level.rooms.len() as u32);
            level.rooms.push(room);
        }
        for id in level.room_of.values_mut() {
            *id = ids[(*id as usize).min(ids.len() - 1)];
        }
    }
}
