//! Finds soft locks in a flow or a layout: locks that one-way gates can separate from their keys.
//!
//! The player is assumed to be careless, and may walk past any key and through any one-way gate. A
//! lock is sound if the player can still get past it, however they reached it.

use std::cell::Cell;
use std::collections::BTreeSet;

/// The budget for one graph, in areas, exits and keys visited: about a second. The search is exact,
/// so it can be slow where dozens of one-way gates exclude each other.
const MAX_WORK: usize = 300_000_000;

/// A graph of areas, within which one can walk freely, joined by passages and holding keys. Areas,
/// passages and keys are identified by index.
pub(crate) struct LockGraph {
    start: usize,
    exits: Vec<Vec<Exit>>,
    keys_in: Vec<Vec<usize>>,
    passages: Vec<Passage>,
    key_count: usize,
    work: Cell<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Passage {
    /// The areas that it leads from and to.
    pub ends: [usize; 2],
    pub key: Option<usize>,
    pub is_one_way: bool,
}

/// A passage, as seen from one of the areas that it can be entered from.
#[derive(Clone, Copy)]
struct Exit {
    to: usize,
    key: Option<usize>,
    is_one_way: bool,
}

/// A lock that a player may find no way past.
#[derive(Clone, Copy)]
pub(crate) struct BrokenLock {
    pub passage: usize,
    pub key: usize,
    /// Whether a player who leaves no key behind can get past it.
    pub opens_with_care: bool,
}

impl LockGraph {
    /// `key_areas` has the area in which each key lies.
    pub fn new(areas: usize, start: usize, passages: Vec<Passage>, key_areas: &[usize]) -> Self {
        let (mut exits, mut keys_in) = (vec![Vec::new(); areas], vec![Vec::new(); areas]);
        for passage @ &Passage { key, is_one_way, .. } in &passages {
            for [from, to] in passage.directions() {
                exits[from].push(Exit { to, key, is_one_way });
            }
        }
        key_areas.iter().enumerate().for_each(|(key, &area)| keys_in[area].push(key));
        Self { start, exits, keys_in, passages, key_count: key_areas.len(), work: Cell::new(0) }
    }

    /// The broken locks, in the order of their passages. There are none without a one-way passage,
    /// since every step can then be undone.
    pub fn broken_locks(&self) -> Vec<BrokenLock> {
        if self.passages.iter().all(|passage| !passage.is_one_way) {
            return Vec::new();
        }
        let locks = self.passages.iter().enumerate().take_while(|_| !self.has_given_up());
        let broken = locks.filter_map(|(passage, lock)| {
            let key = lock.key?;
            let [_, beyond] = lock.directions().find(|&ends| self.may_block(ends, key))?;
            let opens_with_care = self.can_reach(self.start, &self.key_mask(true), beyond);
            Some(BrokenLock { passage, key, opens_with_care })
        });
        broken.filter(|_| !self.has_given_up()).collect()
    }

    /// Whether the work budget ran out before all locks were checked.
    pub fn has_given_up(&self) -> bool {
        self.work.get() > MAX_WORK
    }

    /// Whether a player can reach `before` without `key`, and then be unable to reach `beyond`.
    fn may_block(&self, [before, beyond]: [usize; 2], key: usize) -> bool {
        let mut all = self.key_mask(true);
        if self.can_reach(before, &all, beyond) {
            return false;
        }
        all[key] = false;
        let (mut pending, mut tried) = (vec![all], BTreeSet::new());
        while let Some(allowed) = pending.pop() {
            if !tried.insert(allowed.clone()) || !self.can_reach(self.start, &allowed, before) {
                continue;
            }
            let held = self.fewest_keys(before, allowed.clone());
            // Any other route here must omit one of these keys.
            pending.extend((0..self.key_count).filter(|&key| held[key]).map(|key| {
                Vec::from_iter(allowed.iter().enumerate().map(|(other, &is)| is && other != key))
            }));
            if !self.can_reach_with(before, held, &self.key_mask(true), beyond) {
                return true;
            }
        }
        false
    }

    /// A minimal subset of `keys` that still gets a player from the start to `goal`.
    fn fewest_keys(&self, goal: usize, mut keys: Vec<bool>) -> Vec<bool> {
        for key in 0..self.key_count {
            if std::mem::take(&mut keys[key]) {
                keys[key] = !self.can_reach(self.start, &keys, goal);
            }
        }
        keys
    }

    /// Whether a player who starts with no keys, and takes only the `wanted` ones, can reach
    /// `goal`.
    fn can_reach(&self, from: usize, wanted: &[bool], goal: usize) -> bool {
        self.can_reach_with(from, self.key_mask(false), wanted, goal)
    }

    /// As `can_reach`, starting with the `held` keys. Fetching a key beyond a one-way passage may
    /// cut off the way back, so each such key is tried in turn.
    fn can_reach_with(&self, from: usize, held: Vec<bool>, wanted: &[bool], goal: usize) -> bool {
        let (mut pending, mut tried) = (vec![(from, held)], Vec::<(usize, Vec<bool>)>::new());
        while let Some((area, mut held)) = pending.pop().filter(|_| !self.has_given_up()) {
            self.spend((1 + tried.len()) * self.key_count);
            let has_all = |more: &[bool]| held.iter().zip(more).all(|(own, other)| own <= other);
            if tried.iter().any(|(at, more)| *at == area && has_all(more)) {
                continue;
            }
            self.collect_keys(area, &mut held, wanted);
            let reachable = self.reachable(area, &held);
            if reachable.contains(&goal) {
                return true;
            }
            let has_key =
                |&area: &usize| self.keys_in[area].iter().any(|&key| wanted[key] && !held[key]);
            let with_keys = reachable.into_iter().rev().filter(has_key);
            pending.extend(with_keys.map(|next| (next, held.clone())));
            tried.push((area, held));
        }
        false
    }

    /// Takes the `wanted` keys that can be fetched with no one-way passage on the way.
    fn collect_keys(&self, from: usize, held: &mut [bool], wanted: &[bool]) {
        let (mut pending, mut seen) = (vec![from], vec![false; self.exits.len()]);
        let mut behind = vec![Vec::new(); self.key_count];
        while let Some(area) = pending.pop() {
            if std::mem::replace(&mut seen[area], true) {
                continue;
            }
            for &key in self.keys_in[area].iter().filter(|&&key| wanted[key]) {
                held[key] = true;
                pending.append(&mut behind[key]);
            }
            for exit in self.exits[area].iter().filter(|exit| !exit.is_one_way) {
                match exit.key {
                    Some(key) if !held[key] => behind[key].push(exit.to),
                    _ => pending.push(exit.to),
                }
            }
        }
    }

    /// The areas that can be walked to with the keys that are `held`, nearest first.
    fn reachable(&self, from: usize, held: &[bool]) -> Vec<usize> {
        self.spend(self.exits.len() + 2 * self.passages.len());
        let (mut areas, mut seen) = (vec![from], vec![false; self.exits.len()]);
        seen[from] = true;
        let mut next = 0;
        while let Some(&area) = areas.get(next) {
            next += 1;
            let open = self.exits[area].iter().filter(|exit| exit.key.is_none_or(|key| held[key]));
            let targets = open.map(|exit| exit.to);
            areas.extend(targets.filter(|&to| !std::mem::replace(&mut seen[to], true)));
        }
        areas
    }

    fn key_mask(&self, value: bool) -> Vec<bool> {
        vec![value; self.key_count]
    }

    fn spend(&self, work: usize) {
        self.work.set(self.work.get().saturating_add(work));
    }
}

impl Passage {
    /// Each area that it can be entered from, with the one that it then leads to.
    fn directions(&self) -> impl Iterator<Item = [usize; 2]> {
        let [from, to] = self.ends;
        [[from, to], [to, from]].into_iter().take(if self.is_one_way { 1 } else { 2 })
    }
}
