//! Adds the locks that the `locks` setting asks for to a flow, each on a link that no loop
//! bypasses.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::layout::GateKind;
use crate::recipe::flow::{Flow, Key, Link};

/// Returns `flow` with `count` more locks. The error is the number of locks that fit.
pub(super) fn add(flow: &Flow, count: u32, rng: &mut ChaCha8Rng) -> Result<Flow, u32> {
    let (first_added, mut flow) = (flow.keys.len(), flow.clone());
    let is_free =
        |&link: &usize| flow.links[link].key.is_none() && flow.links[link].stated.gate.is_none();
    let mut links = Vec::from_iter((0..flow.links.len()).filter(is_free));
    links.shuffle(rng);
    // Links are tried from the end, so boss gates are locked first.
    links.sort_by_key(|&link| flow.links[link].gate == Some(GateKind::Boss));
    let mut links = links.into_iter().rev();
    for added in 0..count {
        flow = links.find_map(|link| with_lock(&flow, link)).ok_or(added)?;
    }
    if count > 0 {
        move_unsafe_keys(&mut flow, first_added);
    }
    Ok(flow)
}

/// Moves each added key that a one-way link could separate from its lock.
fn move_unsafe_keys(flow: &mut Flow, first_added: usize) {
    let mut unmoved = Vec::from_iter(first_added..flow.keys.len());
    loop {
        let graph = flow.lock_graph();
        let broken = graph.broken_locks();
        let may_be_broken =
            |key: &mut usize| graph.has_given_up() || broken.iter().any(|lock| lock.key == *key);
        let to_move = Vec::from_iter(unmoved.extract_if(.., may_be_broken));
        if to_move.is_empty() {
            return;
        }
        for key in to_move {
            flow.keys[key].room = room_near_lock(flow, key).unwrap_or(flow.keys[key].room);
        }
    }
}

/// A room for `key` that can always be reached from its lock, and left again.
fn room_near_lock(flow: &Flow, key: usize) -> Option<usize> {
    let lock = flow.links.iter().find(|link| link.key == Some(key))?;
    let outside = flow.walk(flow.start, |link, _| link.key != Some(key));
    let before = lock.ends.into_iter().find(|&end| outside[end])?;
    let near = flow.depths(before, |link, from| {
        link.key.is_none() && !link.is_one_way && Some(link.beyond(from)) != flow.boss
    });
    let is_free = |room| flow.keys.iter().all(|key| key.room != room);
    (0..flow.rooms.len())
        .filter(|&room| near[room].is_some())
        .max_by_key(|&room| (Some(room) != flow.boss, is_free(room), near[room]))
}

/// Returns `flow` with `link` locked. The key goes in the farthest room that has no other key.
fn with_lock(flow: &Flow, link: usize) -> Option<Flow> {
    let is_other = |other: &_| !std::ptr::eq(other, &flow.links[link]);
    let around = flow.walk(flow.start, |other, _| is_other(other));
    if flow.links[link].ends.iter().all(|&end| around[end]) {
        return None;
    }
    let before_boss = |link: &Link| flow.boss.is_none_or(|boss| !link.ends.contains(&boss));
    let reached =
        flow.play(flow.start, flow.no_keys(), |other| is_other(other) && before_boss(other)).rooms;
    let depths = flow.depths(flow.start, |_, _| true);
    let rooms = (0..flow.rooms.len()).filter(|&room| reached[room]);
    let room =
        rooms.max_by_key(|&room| (flow.keys.iter().all(|key| key.room != room), depths[room]))?;

    let mut flow = flow.clone();
    let link = &mut flow.links[link];
    link.key = Some(flow.keys.len());
    link.gate = link.gate.filter(|&kind| kind == GateKind::Boss).or(Some(GateKind::Locked));
    flow.keys.push(Key { name: None, room });
    flow.check_play().ok().map(|()| flow)
}
