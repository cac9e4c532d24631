//! Finds the locks that one-way gates part from their keys, in a flow or in a layout alike.
//!
//! The player is a careless one, who may walk past any key and go through any one-way gate. A lock
//! is sound if, however they came to stand before it, they can still get to its other side.

use std::cell::Cell;
use std::collections::BTreeSet;

/// The most areas, ways and keys that are looked at for one graph: about a second's work. The
/// search is exact, and so it can be slow where dozens of one-way gates exclude each other.
const MOST_WORK: usize = 300_000_000;

/// Areas within which one can walk freely, the passages between them, and where the keys lie.
/// Each of those is known by its number.
pub(crate) struct LockGraph {
    start: usize,
    ways_out: Vec<Vec<Way>>,
    keys_in: Vec<Vec<usize>>,
    passages: Vec<Passage>,
    key_count: usize,
    work: Cell<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Passage {
    /// From, and to.
    pub ends: [usize; 2],
    pub key: Option<usize>,
    pub is_one_way: bool,
}

/// A passage, as seen from one of the areas that it can be entered from.
#[derive(Clone, Copy)]
struct Way {
    to: usize,
    key: Option<usize>,
    is_one_way: bool,
}

/// A lock that a player may find no way past.
#[derive(Clone, Copy)]
pub(crate) struct BrokenLock {
    pub passage: usize,
    pub key: usize,
    /// Whether a careful player gets past it, so that only one who left a key behind does not.
    pub opens_with_care: bool,
}

impl LockGraph {
    /// `key_areas` has the area in which each key lies.
    pub fn new(areas: usize, start: usize, passages: Vec<Passage>, key_areas: &[usize]) -> Self {
        let (mut ways_out, mut keys_in) = (vec![Vec::new(); areas], vec![Vec::new(); areas]);
        for passage @ &Passage { key, is_one_way, .. } in &passages {
            for [from, to] in passage.directions() {
                ways_out[from].push(Way { to, key, is_one_way });
            }
        }
        key_areas.iter().enumerate().for_each(|(key, &area)| keys_in[area].push(key));
        Self { start, ways_out, keys_in, passages, key_count: key_areas.len(), work: Cell::new(0) }
    }

    /// In the order of their passages. Without a one-way passage there are none, since every step
    /// can then be taken back.
    pub fn broken_locks(&self) -> Vec<BrokenLock> {
        if self.passages.iter().all(|passage| !passage.is_one_way) {
            return Vec::new();
        }
        let locks = self.passages.iter().enumerate().take_while(|_| !self.has_given_up());
        let broken = locks.filter_map(|(passage, lock)| {
            let key = lock.key?;
            let [_, beyond] = lock.directions().find(|&ends| self.may_bar(ends, key))?;
            let opens_with_care = self.leads(self.start, &self.each_key(true), beyond);
            Some(BrokenLock { passage, key, opens_with_care })
        });
        broken.filter(|_| !self.has_given_up()).collect()
    }

    /// Whether the graph was too intricate for all of its locks to be tried.
    pub fn has_given_up(&self) -> bool {
        self.work.get() > MOST_WORK
    }

    /// Whether a player can come to `before` without `key`, and then have no way to `beyond`.
    fn may_bar(&self, [before, beyond]: [usize; 2], key: usize) -> bool {
        let mut all = self.each_key(true);
        if self.leads(before, &all, beyond) {
            return false;
        }
        all[key] = false;
        let (mut pending, mut tried) = (vec![all], BTreeSet::new());
        while let Some(allowed) = pending.pop() {
            if !tried.insert(allowed.clone()) || !self.leads(self.start, &allowed, before) {
                continue;
            }
            let held = self.fewest_keys(before, allowed.clone());
            // Any other way to get here does without one of these keys.
            pending.extend((0..self.key_count).filter(|&key| held[key]).map(|key| {
                Vec::from_iter(allowed.iter().enumerate().map(|(other, &is)| is && other != key))
            }));
            if !self.leads_with(before, held, &self.each_key(true), beyond) {
                return true;
            }
        }
        false
    }

    /// `keys`, which get a player from the start to `goal`, less each that can be done without.
    fn fewest_keys(&self, goal: usize, mut keys: Vec<bool>) -> Vec<bool> {
        for key in 0..self.key_count {
            if std::mem::take(&mut keys[key]) {
                keys[key] = !self.leads(self.start, &keys, goal);
            }
        }
        keys
    }

    /// Whether one who sets out with no key, and takes only those that are `wanted`, can get to `goal`.
    fn leads(&self, from: usize, wanted: &[bool], goal: usize) -> bool {
        self.leads_with(from, self.each_key(false), wanted, goal)
    }

    /// The same of one who sets out with the keys that are `held`. A key beyond a one-way passage
    /// may cost the way back, so going for each of those is tried in turn.
    fn leads_with(&self, from: usize, held: Vec<bool>, wanted: &[bool], goal: usize) -> bool {
        let (mut pending, mut tried) = (vec![(from, held)], Vec::<(usize, Vec<bool>)>::new());
        while let Some((area, mut held)) = pending.pop().filter(|_| !self.has_given_up()) {
            self.spend((1 + tried.len()) * self.key_count);
            let has_all = |more: &[bool]| held.iter().zip(more).all(|(own, other)| own <= other);
            if tried.iter().any(|(at, more)| *at == area && has_all(more)) {
                continue;
            }
            self.gather(area, &mut held, wanted);
            let ahead = self.ahead(area, &held);
            if ahead.contains(&goal) {
                return true;
            }
            let has_key =
                |&area: &usize| self.keys_in[area].iter().any(|&key| wanted[key] && !held[key]);
            pending.extend(ahead.into_iter().rev().filter(has_key).map(|it| (it, held.clone())));
            tried.push((area, held));
        }
        false
    }

    /// Takes the `wanted` keys that can be fetched with no one-way passage on the way.
    fn gather(&self, from: usize, held: &mut [bool], wanted: &[bool]) {
        let (mut pending, mut seen) = (vec![from], vec![false; self.ways_out.len()]);
        let mut behind = vec![Vec::new(); self.key_count];
        while let Some(area) = pending.pop() {
            if std::mem::replace(&mut seen[area], true) {
                continue;
            }
            for &key in self.keys_in[area].iter().filter(|&&key| wanted[key]) {
                held[key] = true;
                pending.append(&mut behind[key]);
            }
            for way in self.ways_out[area].iter().filter(|way| !way.is_one_way) {
                match way.key {
                    Some(key) if !held[key] => behind[key].push(way.to),
                    _ => pending.push(way.to),
                }
            }
        }
    }

    /// The areas that can be walked to with the keys that are `held`, nearest first.
    fn ahead(&self, from: usize, held: &[bool]) -> Vec<usize> {
        self.spend(self.ways_out.len() + 2 * self.passages.len());
        let (mut areas, mut seen) = (vec![from], vec![false; self.ways_out.len()]);
        seen[from] = true;
        let mut next = 0;
        while let Some(&area) = areas.get(next) {
            next += 1;
            let open = self.ways_out[area].iter().filter(|way| way.key.is_none_or(|key| held[key]));
            areas.extend(
                open.map(|way| way.to).filter(|&to| !std::mem::replace(&mut seen[to], true)),
            );
        }
        areas
    }

    fn each_key(&self, value: bool) -> Vec<bool> {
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
