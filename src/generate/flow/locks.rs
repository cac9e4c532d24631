//! The locks that the setting `locks` adds to a flow: each on a link that no loop bypasses.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::layout::GateKind;
use crate::recipe::flow::{Flow, Key, Link};

/// `flow` with `count` more locks, or else how many it has links for.
pub(super) fn add(flow: &Flow, count: u32, rng: &mut ChaCha8Rng) -> Result<Flow, u32> {
    let mut flow = flow.clone();
    let is_free =
        |&link: &usize| flow.links[link].key.is_none() && flow.links[link].stated.gate.is_none();
    let mut links = Vec::from_iter((0..flow.links.len()).filter(is_free));
    links.shuffle(rng);
    // The last is tried first, and a boss gate is the best of locks.
    links.sort_by_key(|&link| flow.links[link].gate == Some(GateKind::Boss));
    for added in 0..count {
        flow =
            std::iter::from_fn(|| links.pop()).find_map(|link| locked(&flow, link)).ok_or(added)?;
    }
    Ok(flow)
}

/// With a lock on `link`, and its key as far from the start as it can be, in a room with no other.
fn locked(flow: &Flow, link: usize) -> Option<Flow> {
    let is_other = |other: &_| !std::ptr::eq(other, &flow.links[link]);
    let around = flow.walk(flow.start, |other, _| is_other(other));
    flow.links[link].ends.iter().any(|&end| !around[end]).then_some(())?;
    let before_boss = |it: &Link| flow.boss.is_none_or(|boss| !it.ends.contains(&boss));
    let reached = flow.play(flow.start, flow.no_keys(), |it| is_other(it) && before_boss(it)).rooms;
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
