//! Chooses locks that no loop bypasses, and puts each key where it is reached before its lock.
//!
//! A passage joins rooms whose depths from the start differ by at most one. A *wing* is a connected
//! component of the rooms at some depth or deeper, so it is entered only from the depth just above.
//! Those passages are a cut of the room graph, and no two wings share one. A lock closes one such
//! cut.

use petgraph::unionfind::UnionFind;

use rand::seq::SliceRandom;

use super::Pass;
use super::generation::{Generation, Node, one_of};
use super::roles::Route;
use crate::layout::{Key, KeyId, RoomRole};
use crate::recipe::Setting;

/// The locks of a dungeon. Their keys are numbered in the order in which they are found.
pub(super) struct Locks {
    /// For each room, the key that is needed to enter it from the depth above.
    entry: Vec<Option<KeyId>>,
    /// For each key, the room in which it lies.
    pub key_rooms: Vec<Node>,
}

impl Locks {
    pub fn key_into(&self, room: Node) -> Option<KeyId> {
        self.entry.get(room.index()).copied().flatten()
    }
}

struct Wing {
    /// Its shallowest rooms, through which it is entered.
    entrances: Vec<Node>,
    leads_to_boss: bool,
}

pub(super) fn choose(work: &Generation, route: &Route) -> Result<Locks, Setting> {
    let count = work.recipe.effective(Setting::Locks) as usize;
    if count == 0 {
        return Ok(Locks { entry: Vec::new(), key_rooms: Vec::new() });
    }
    let mut chosen = pick(work, wings(work, route), count - 1).ok_or(Setting::Locks)?;
    chosen.sort_by_key(|wing| route.from_start.depth(wing.entrances[0]));
    let mut entry = vec![None; work.graph.node_count()];
    for (id, wing) in (0..).zip(&chosen) {
        wing.entrances.iter().for_each(|room| entry[room.index()] = Some(KeyId(id)));
    }
    entry[route.boss.index()] = Some(KeyId(chosen.len() as u32));
    let key_rooms = key_rooms(work, route, &entry, count);
    Ok(Locks { entry, key_rooms })
}

/// Every wing that cannot be entered through the boss room instead, deepest first. Stairs have no
/// gate, so a wing that is entered by stairs cannot be locked.
fn wings(work: &Generation, route: &Route) -> Vec<Wing> {
    let depth = |room: Node| route.from_start.depth(room);
    let rooms: Vec<Node> =
        route.from_start.order[1..].iter().copied().filter(|&room| room != route.boss).collect();
    let mut sets = UnionFind::<Node>::new(work.graph.node_count());
    // For each set, how many of the ways into the boss room start in it.
    let mut boss_doors = vec![0; work.graph.node_count()];
    work.graph.neighbors(route.boss).for_each(|room| boss_doors[room.index()] += 1);
    let all_boss_doors = work.graph.neighbors(route.boss).count();

    let by_stairs = |room: Node| {
        let is_way_in =
            |from| depth(from) < depth(room) && work.storey_of(from) != work.storey_of(room);
        work.storeys() > 1 && work.graph.neighbors(room).any(is_way_in)
    };

    let mut wings = Vec::new();
    for layer in rooms.chunk_by(|&a, &b| depth(a) == depth(b)).rev() {
        for &room in layer {
            let within = |&next: &Node| next != route.boss && depth(next) >= depth(room);
            for next in work.graph.neighbors(room).filter(within) {
                let (a, b) = (sets.find_mut(room), sets.find_mut(next));
                if sets.union(a, b) {
                    boss_doors[sets.find_mut(a).index()] =
                        boss_doors[a.index()] + boss_doors[b.index()];
                }
            }
        }
        let mut members: Vec<(Node, Node)> =
            layer.iter().map(|&room| (sets.find_mut(room), room)).collect();
        members.sort_unstable();
        for wing in members.chunk_by(|a, b| a.0 == b.0) {
            let doors = boss_doors[wing[0].0.index()];
            if (doors == 0 || doors == all_boss_doors)
                && !wing.iter().any(|&(_, room)| by_stairs(room))
            {
                let entrances = wing.iter().map(|&(_, room)| room).collect();
                wings.push(Wing { entrances, leads_to_boss: doors > 0 });
            }
        }
    }
    wings
}

/// Spreads `count` locks evenly along the way to the boss, and puts any left over on side wings.
fn pick(work: &Generation, wings: Vec<Wing>, count: usize) -> Option<Vec<Wing>> {
    let (main, mut side): (Vec<_>, Vec<_>) = wings.into_iter().partition(|wing| wing.leads_to_boss);
    // A lock in every doorway of the main path would be tedious.
    let on_main = count.min(main.len().div_ceil(2)).max(count.saturating_sub(side.len()));
    let (picks, places) = (on_main as u64, main.len() as u64);
    // The picks lean toward the boss, which leaves more side rooms to hide the first key in.
    let is_pick = |place: u64| (place * picks + places * 2 / 3) % places < picks;
    let mut chosen: Vec<Wing> =
        (1..).zip(main).filter(|&(place, _)| is_pick(place)).map(|(_, wing)| wing).collect();
    side.shuffle(&mut work.rng(Pass::Keys));
    chosen.extend(side.into_iter().take(count - on_main));
    (chosen.len() == count).then_some(chosen)
}

/// Each key lies in the part that the key before it opened, so every lock is needed. Within that
/// part it lies as far off the main path as it can.
fn key_rooms(work: &Generation, route: &Route, entry: &[Option<KeyId>], count: usize) -> Vec<Node> {
    let walk = &route.from_start;
    // For each room, the number of keys that the player holds on first reaching it.
    let mut stage = vec![0; work.graph.node_count()];
    let mut best = vec![walk.order[0]; count];
    let mut best_score = vec![None; count];
    for &room in walk.order.iter().filter(|&&room| room != route.boss) {
        let is_above = |&next: &Node| next != route.boss && walk.depth(next) < walk.depth(room);
        let inherited =
            work.graph.neighbors(room).find(is_above).map_or(0, |above| stage[above.index()]);
        let held = entry[room.index()].map_or(inherited, |key| key.0 as usize + 1);
        stage[room.index()] = held;
        // A theme has few treasure rooms, and one that holds a key cannot be hidden.
        let suits = (work.role(room) == RoomRole::Treasure) == work.theme().is_none();
        let score = Some((!work.is_corridor(room), !route.passes(room), suits, walk.depth(room)));
        if score > best_score[held] {
            (best[held], best_score[held]) = (room, score);
        }
    }
    best
}

pub(super) fn lay_keys(work: &mut Generation, locks: &Locks) {
    let mut rng = work.rng(Pass::Keys);
    for (id, &node) in (0..).zip(&locks.key_rooms) {
        let room = work.room(node);
        // The centre of the start room is where the player stands.
        let others = || room.cells.iter().copied().filter(|&cell| cell != room.center);
        let cell = match room.role {
            RoomRole::Start => one_of(&Vec::from_iter(others()), &mut rng),
            _ => room.center,
        };
        work.storey_mut(work.storey_of(node)).keys.push(Key { id: KeyId(id), cell });
    }
}
