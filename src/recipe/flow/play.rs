//! Simulates playing a flow's graph, to find what would trap a player before anything is laid out.

use std::collections::BTreeSet;

use super::{Flow, Link};
use crate::terms::list;
use crate::terms::lock_graph::{BrokenLock, LockGraph, Passage};

/// A message names this many rooms, and counts the rest.
const MAX_NAMED: usize = 5;

/// For each room, whether the player has reached it, and for each key, whether they hold it.
pub(crate) struct Progress {
    pub rooms: Vec<bool>,
    pub keys: Vec<bool>,
}

impl Flow {
    /// Refuses a room that cannot be reached, a key behind its own lock, and a one-way trap.
    pub fn check_play(&self) -> Result<(), String> {
        let start = &self.rooms[self.start];
        let linked = self.walk(self.start, |_, _| true);
        if let Some(lost) = self.missing_from(&linked) {
            return Err(format!("no links lead from the start, {start}, to {lost}"));
        }
        let with_all_keys = self.walk(self.start, |link, from| link.leads_from(from));
        if let Some(lost) = self.missing_from(&with_all_keys) {
            return Err(format!("one-way links leave no way from the start, {start}, to {lost}"));
        }
        let Progress { rooms, keys } = self.play(self.start, self.no_keys(), |_| true);
        let bars = |link: &&Link| rooms[link.ends[0]] != rooms[link.ends[1]];
        let mut locks = self.links.iter().filter(bars).filter_map(|link| Some((link, link.key?)));
        if let Some((link, key)) = locks.find(|&(_, key)| !keys[key]) {
            let (name, room) = (self.key_name(key), &self.rooms[self.keys[key].room]);
            return Err(format!(
                "the key `{name}` is behind its own lock: it lies in {room}, which cannot be \
                 reached without it or another key that is shut in, and it opens {link}"
            ));
        }
        self.check_traps()
    }

    /// Checks that the boss can be reached after each one-way link. The player is assumed to hold
    /// only the keys that could not be avoided on the way to that link.
    fn check_traps(&self) -> Result<(), String> {
        let Some(boss) = self.boss.filter(|_| self.links.iter().any(|link| link.is_one_way)) else {
            return Ok(());
        };
        let play_without = |avoided: &dyn Fn(&Link) -> bool| {
            self.play(self.start, self.no_keys(), |link| !avoided(link)).rooms
        };
        let without_key = Vec::from_iter(self.keys.iter().enumerate().map(|(number, key)| {
            match key.room == self.start {
                true => vec![false; self.rooms.len()],
                false => {
                    play_without(&|link| link.key == Some(number) || link.ends.contains(&key.room))
                }
            }
        }));
        let before_boss = play_without(&|link| link.ends.contains(&boss));
        for link in self.links.iter().filter(|link| link.is_one_way && before_boss[link.ends[0]]) {
            let is_held = |key: usize| link.key == Some(key) || !without_key[key][link.ends[0]];
            let held = (0..self.keys.len()).map(is_held).collect();
            if !self.play(link.ends[1], held, |_| true).rooms[boss] {
                return Err(format!(
                    "{link} is a one-way trap: a player who takes it may never reach the boss \
                     room, {}; add a link that leads back",
                    self.rooms[boss]
                ));
            }
        }
        Ok(())
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for key in 0..self.keys.len() {
            let (name, room) = (self.key_name(key), &self.rooms[self.keys[key].room]);
            let mut locks = self.links.iter().filter(|link| link.key == Some(key)).peekable();
            if locks.peek().is_none() {
                warnings.push(format!("the key `{name}` in {room} opens nothing"));
            }
            let without = self.play(self.start, self.no_keys(), |link| link.key != Some(key)).rooms;
            for link in locks.filter(|link| link.ends.iter().all(|&end| without[end])) {
                warnings.push(format!(
                    "a loop bypasses the lock on {link}, so `{name}` is not needed there"
                ));
            }
        }
        warnings
            .extend(self.lock_graph().broken_locks().into_iter().map(|lock| self.describe(lock)));
        let mut seen = BTreeSet::new();
        for link in &self.links {
            let [from, to] = link.ends;
            let ends = if link.is_one_way { [from, to] } else { [from.min(to), from.max(to)] };
            if !seen.insert((ends, link.gate, link.key, link.is_one_way)) {
                warnings.push(format!("{link} is there twice, and gets two passages"));
            }
            if link.gate.is_none() && self.boss.is_some_and(|boss| link.ends.contains(&boss)) {
                warnings.push(format!("{link} has no gate, so the boss room does not seal"));
            }
        }
        warnings
    }

    /// The flow as a lock graph, whose areas are the rooms and whose passages are the links.
    pub fn lock_graph(&self) -> LockGraph {
        let passage =
            |link: &Link| Passage { ends: link.ends, key: link.key, is_one_way: link.is_one_way };
        let passages = self.links.iter().map(passage).collect();
        let key_rooms = Vec::from_iter(self.keys.iter().map(|key| key.room));
        LockGraph::new(self.rooms.len(), self.start, passages, &key_rooms)
    }

    fn describe(&self, BrokenLock { passage, key, opens_with_care }: BrokenLock) -> String {
        let (name, room) = (self.key_name(key), &self.rooms[self.keys[key].room]);
        let link = &self.links[passage];
        let fault = match opens_with_care {
            true => format!(
                "can be left behind: a player who takes a one-way link without it may never open {link}"
            ),
            false => format!("can never open {link}, since a one-way link lies between the two"),
        };
        format!("the key `{name}` in {room} {fault}; move the key, or add a link that leads back")
    }

    pub fn no_keys(&self) -> Vec<bool> {
        vec![false; self.keys.len()]
    }

    /// Explores from `from` through the `usable` links as far as the keys allow, collecting keys.
    pub fn play(
        &self,
        from: usize,
        mut keys: Vec<bool>,
        usable: impl Fn(&Link) -> bool,
    ) -> Progress {
        let mut exits = vec![Vec::new(); self.rooms.len()];
        for link in self.links.iter().filter(|link| usable(link)) {
            let entries = link.ends.into_iter().filter(|&end| link.leads_from(end));
            entries.for_each(|end| exits[end].push(link));
        }
        let mut keys_in = vec![Vec::new(); self.rooms.len()];
        self.keys.iter().enumerate().for_each(|(number, key)| keys_in[key.room].push(number));
        let (mut rooms, mut pending) = (vec![false; self.rooms.len()], vec![from]);
        // For each key that is not yet held, the rooms that it would open.
        let mut behind = vec![Vec::new(); keys.len()];
        while let Some(room) = pending.pop() {
            if std::mem::replace(&mut rooms[room], true) {
                continue;
            }
            for &key in &keys_in[room] {
                keys[key] = true;
                pending.append(&mut behind[key]);
            }
            for link in &exits[room] {
                match link.key {
                    Some(key) if !keys[key] => behind[key].push(link.beyond(room)),
                    _ => pending.push(link.beyond(room)),
                }
            }
        }
        Progress { rooms, keys }
    }

    /// Which rooms can be reached, given whether one `may_take` a link from a given room.
    pub fn walk(&self, from: usize, may_take: impl Fn(&Link, usize) -> bool) -> Vec<bool> {
        self.depths(from, may_take).iter().map(Option::is_some).collect()
    }

    /// As `walk`, but gives the number of links on the shortest path to each room.
    pub fn depths(&self, from: usize, may_take: impl Fn(&Link, usize) -> bool) -> Vec<Option<u32>> {
        let mut exits = vec![Vec::new(); self.rooms.len()];
        for link in &self.links {
            for end in link.ends.into_iter().filter(|&end| may_take(link, end)) {
                exits[end].push(link.beyond(end));
            }
        }
        let mut depths = vec![None; self.rooms.len()];
        let mut pending = std::collections::VecDeque::from([(from, 0)]);
        while let Some((room, depth)) = pending.pop_front() {
            if depths[room].is_none() {
                depths[room] = Some(depth);
                pending.extend(exits[room].iter().map(|&next| (next, depth + 1)));
            }
        }
        depths
    }

    fn key_name(&self, key: usize) -> &str {
        self.keys[key].name.as_deref().unwrap_or_default()
    }

    /// The names of the rooms that were not `reached`, if there are any.
    fn missing_from(&self, reached: &[bool]) -> Option<String> {
        let lost = (0..reached.len()).filter(|&room| !reached[room]);
        let lost = Vec::from_iter(lost.map(|room| &self.rooms[room]));
        let named = list(lost.iter().take(MAX_NAMED));
        match lost.len() {
            0 => None,
            1..=MAX_NAMED => Some(named),
            count => Some(format!("{named} and {} more rooms", count - MAX_NAMED)),
        }
    }
}

impl Link {
    fn leads_from(&self, room: usize) -> bool {
        !self.is_one_way || self.ends[0] == room
    }
}
