//! Applies one edit to a whole layout, and records its inverse. Other levels are updated so that
//! all keep one size, one start, one boss, both ends of their stairs and a key for every lock.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::change::{Change, Changes};
use super::hangings::follow_walls;
use super::{DirtyRegions, Edit, EditError, design, floor, gates, relief, stairs, walls};
use crate::layout::{
    BuildError, Cell, Gate, KeyId, Layout, Level, RoomId, RoomRole, dressing_seed_of,
};

/// One part of a transaction's inverse.
#[derive(Clone, Debug)]
pub(super) enum Entry {
    /// Changes to one level, to be made last to first.
    Changes(usize, Vec<Change>),
    PushLevel(Arc<Level>),
    PopLevel,
}

/// A transaction's inverse, and the regions that it has changed.
type Outcome = (Vec<Entry>, DirtyRegions);

/// A layout being changed, with the inverse and the dirty regions so far.
pub(super) struct Transaction<'a> {
    pub layout: &'a mut Layout,
    inverse: Vec<Entry>,
    dirty: DirtyRegions,
}

impl<'a> Transaction<'a> {
    fn new(layout: &'a mut Layout) -> Self {
        Self { layout, inverse: Vec::new(), dirty: Vec::new() }
    }

    /// Applies `edit` to `level`. If it fails, the layout is unchanged.
    pub fn run(layout: &'a mut Layout, level: usize, edit: Edit) -> Result<Outcome, EditError> {
        let mut transaction = Self::new(layout);
        // Changing a gate's settings never removes the key that it needed.
        let keeps_keys = matches!(edit, Edit::SetGate(_));
        let needed = if keeps_keys { BTreeSet::new() } else { transaction.needed_keys() };
        if let Err(refusal) = transaction.make(level, edit) {
            Self::replay(transaction.layout, transaction.inverse);
            return Err(refusal);
        }
        stairs::remove_orphan_flights(&mut transaction);
        transaction.repair_locks(&needed);
        transaction.straighten_faults();
        Ok((transaction.inverse, transaction.dirty))
    }

    /// Applies `entries` last to first, which reverses the transaction that recorded them.
    pub fn replay(layout: &'a mut Layout, entries: Vec<Entry>) -> Outcome {
        let mut transaction = Self::new(layout);
        for entry in entries.into_iter().rev() {
            match entry {
                Entry::Changes(level, all) => {
                    transaction.change(level, |changes| changes.make_all(all.into_iter().rev()))
                }
                Entry::PushLevel(level) => transaction.push_level(level),
                Entry::PopLevel => transaction.pop_level(),
            }
        }
        (transaction.inverse, transaction.dirty)
    }

    pub fn replace(layout: &'a mut Layout, new: Layout) -> Outcome {
        let pushes = new.levels.into_iter().rev().map(Entry::PushLevel);
        let entries = pushes.chain(std::iter::repeat_n(Entry::PopLevel, layout.count())).collect();
        Self::replay(layout, entries)
    }

    pub fn change<R>(&mut self, level: usize, change: impl FnOnce(&mut Changes) -> R) -> R {
        let mut changes = Changes::to(self.layout.level_mut(level));
        let result = change(&mut changes);
        let (inverse, regions) = changes.finish();
        if !inverse.is_empty() {
            self.inverse.push(Entry::Changes(level, inverse));
        }
        self.dirty.extend(regions.into_iter().map(|region| (level, region)));
        result
    }

    pub fn push_level(&mut self, level: Arc<Level>) {
        self.dirty.push((self.layout.count(), level.region().grown(1)));
        self.layout.levels.push(level);
        self.inverse.push(Entry::PopLevel);
    }

    fn pop_level(&mut self) {
        self.inverse.extend(self.layout.levels.pop().map(Entry::PushLevel));
    }

    fn make(&mut self, level: usize, edit: Edit) -> Result<(), EditError> {
        let all = 0..self.layout.count();
        match edit {
            Edit::Paint(cells) => self.move_walls(level, |changes| floor::paint(changes, cells))?,
            Edit::Erase(cells) => self.change(level, |changes| floor::erase(changes, cells))?,
            Edit::Grow(region) => {
                for level in all {
                    self.change(level, |changes| floor::grow(changes, region))?;
                }
            }
            Edit::SetHeight(cells, height) => {
                self.change(level, |changes| relief::set_height(changes, cells, height))?
            }
            Edit::DrawWalls(sides, kind) => {
                self.move_walls(level, |changes| walls::draw(changes, sides, kind))?
            }
            Edit::EraseWalls(sides) => {
                self.move_walls(level, |changes| walls::erase(changes, sides))
            }

            Edit::ToggleGate(cell) => self.change(level, |changes| gates::toggle(changes, cell))?,
            Edit::ToggleGateOn(side) => {
                self.move_walls(level, |changes| walls::toggle_gate(changes, side))?
            }
            Edit::ToggleSecret(cell) => {
                self.change(level, |changes| gates::toggle_secret(changes, cell))?
            }
            Edit::SetGate(Gate { key: Some(id), .. })
                if !self.layout.iter().any(|level| level.has_key(id)) =>
            {
                return Err(BuildError::NoSuchKey(id).into());
            }
            Edit::SetGate(gate) => self.change(level, |changes| gates::set(changes, gate))?,
            Edit::PlaceKey(id, cell, name) => self.place_key(level, id, cell, name)?,
            Edit::RemoveKey(id) if !self.layout[level].has_key(id) => {
                return Err(BuildError::NoSuchKey(id).into());
            }
            Edit::RemoveKey(id) => self.change(level, |changes| gates::remove_lock(changes, id)),

            Edit::SetStart(id) => {
                self.change_room(level, id, |changes| gates::set_start(changes, id))?;
                self.take_role_from_others(level, RoomRole::Start);
            }
            Edit::SetBoss(id) => {
                self.change_room(level, id, |changes| gates::set_boss(changes, id))?;
                self.take_role_from_others(level, RoomRole::Boss);
            }
            Edit::Describe(id, details) => {
                self.change_room(level, id, |changes| design::describe(changes, id, details))?
            }
            Edit::Redress(id, seed) => {
                self.change_room(level, id, |changes| design::redress(changes, id, seed))?
            }
            Edit::Refurnish(seed) => {
                for level in all {
                    let seed = dressing_seed_of(level, seed);
                    self.change(level, |changes| design::refurnish(changes, seed));
                }
            }
            Edit::Furnish(cell, props) => {
                self.change(level, |changes| design::furnish(changes, cell, props))?
            }
            Edit::WriteNote(cell, text) => {
                self.change(level, |changes| design::write_note(changes, cell, &text))?
            }
            Edit::SetMarkers(cell, names) => {
                self.change(level, |changes| design::set_markers(changes, cell, names))?
            }

            Edit::AddLevel => stairs::add_level(self)?,
            Edit::RemoveLevel if self.layout.count() == 1 => return Err(EditError::NoFloorLeft),
            Edit::RemoveLevel => self.pop_level(),
            Edit::AddStairs(from) => stairs::add(self, level, from)?,
            Edit::RemoveStairs(cell) => {
                let flight = self.layout[level].flight_at(cell).ok_or(EditError::NoStairs(cell))?;
                self.change(level, |changes| relief::remove_flight(changes, flight));
            }
        }
        Ok(())
    }

    /// Applies a change that may move walls, and moves the props that hang on them.
    fn move_walls<R>(&mut self, level: usize, change: impl FnOnce(&mut Changes) -> R) -> R {
        self.change(level, |changes| follow_walls(changes, change))
    }

    fn change_room(
        &mut self,
        level: usize,
        id: RoomId,
        change: impl FnOnce(&mut Changes),
    ) -> Result<(), EditError> {
        self.layout[level].room(id).ok_or(EditError::NoSuchRoom(id))?;
        self.change(level, change);
        Ok(())
    }

    fn take_role_from_others(&mut self, level: usize, role: RoomRole) {
        for other in (0..self.layout.count()).filter(|&other| other != level) {
            self.change(other, |changes| gates::clear_role(changes, role));
        }
    }

    /// A key that comes from another level keeps its name, unless it is given one.
    fn place_key(
        &mut self,
        level: usize,
        id: KeyId,
        cell: Cell,
        name: Option<String>,
    ) -> Result<(), EditError> {
        let name =
            name.or_else(|| self.layout.iter().find_map(|level| Some(level.key_name(id)?.into())));
        self.change(level, |changes| design::place_key(changes, id, cell, name))?;
        for other in 0..self.layout.count() {
            if other != level && self.layout[other].has_key(id) {
                self.change(other, |changes| changes.make(Change::Key(id, None)));
            }
        }
        Ok(())
    }

    /// Slanted walls give way to what has been built beside them.
    fn straighten_faults(&mut self) {
        for (level, region) in self.dirty.clone() {
            if self.layout.get(level).is_some_and(|level| !level.is_square()) {
                self.change(level, |changes| changes.straighten_faults(region));
            }
        }
    }

    fn needed_keys(&self) -> BTreeSet<KeyId> {
        self.layout.iter().flat_map(Level::gates).filter_map(|gate| gate.key).collect()
    }

    /// Unlocks the gates whose key has gone, and removes the keys that have just lost their last gate.
    fn repair_locks(&mut self, were_needed: &BTreeSet<KeyId>) {
        let existing =
            BTreeSet::from_iter(self.layout.iter().flat_map(Level::keys).map(|key| key.id));
        let needed = self.needed_keys();
        let spare = were_needed.difference(&needed).filter(|id| existing.contains(id));
        for &id in needed.difference(&existing).chain(spare) {
            for level in 0..self.layout.count() {
                self.change(level, |changes| gates::remove_lock(changes, id));
            }
        }
    }
}
