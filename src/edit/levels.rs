//! Editing a dungeon of several levels. An edit is made on one, and the others then follow it, so
//! that they keep one grid, one start, one boss, whole stairs and whole locks.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::change::{Change, Changes};
use super::history::origin_after;
use super::steps::Steps;
use super::{Edit, EditError, gates, relief, stairs};
use crate::layout::{
    BuildError, Cell, Gate, KeyId, Layout, Levels, Region, RoomRole, Side, dressing_seed_of,
};

/// One thing that a designer does to a dungeon of any number of levels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelsEdit {
    /// An edit of one level. [`Edit::Grow`] and [`Edit::Refurnish`] are made on all.
    On(usize, Edit),
    /// Adds a level at the bottom: one small room, with stairs down to it if there is a place.
    AddLevel,
    /// Takes away the lowest level, and the stairs down to it.
    RemoveLevel,
    /// Builds stairs that go down across this side of a floor cell of this level. A landing in
    /// rock is dug out, and below the lowest level a new one is added.
    AddStairs(usize, Side),
    /// Takes away the stairs on this cell of this level, and leaves floor.
    RemoveStairs(usize, Cell),
}

/// For each level that has changed, a region whose placed pieces may now differ.
pub type Disturbed = Vec<(usize, Region)>;

#[derive(Clone, Debug)]
enum Entry {
    /// To be made last to first.
    On(usize, Vec<Change>),
    Push(Arc<Layout>),
    Pop,
}

/// Levels being changed, and the record of it.
pub(super) struct Work<'a> {
    pub levels: &'a mut Levels,
    inverse: Vec<Entry>,
    disturbed: Disturbed,
}

impl<'a> Work<'a> {
    fn on(levels: &'a mut Levels) -> Self {
        Self { levels, inverse: Vec::new(), disturbed: Vec::new() }
    }

    fn reverse(levels: &'a mut Levels, step: Vec<Entry>) -> (Vec<Entry>, Disturbed) {
        let mut work = Self::on(levels);
        for entry in step.into_iter().rev() {
            match entry {
                Entry::On(level, all) => {
                    work.change(level, |changes| {
                        all.into_iter().rev().for_each(|it| changes.make(it))
                    });
                }
                Entry::Push(layout) => work.push(layout),
                Entry::Pop => work.pop(),
            }
        }
        (work.inverse, work.disturbed)
    }

    pub fn change<R>(&mut self, level: usize, change: impl FnOnce(&mut Changes) -> R) -> R {
        let mut changes = Changes::to(self.levels.layout_mut(level));
        let result = change(&mut changes);
        let (inverse, regions) = changes.finish();
        self.inverse.extend((!inverse.is_empty()).then_some(Entry::On(level, inverse)));
        self.disturbed.extend(regions.into_iter().map(|region| (level, region)));
        result
    }

    pub fn push(&mut self, layout: Arc<Layout>) {
        self.disturbed.push((self.levels.count(), layout.region().grown(1)));
        self.levels.layouts.push(layout);
        self.inverse.push(Entry::Pop);
    }

    fn pop(&mut self) {
        self.inverse.extend(self.levels.layouts.pop().map(Entry::Push));
    }

    fn make(&mut self, edit: LevelsEdit) -> Result<(), EditError> {
        // A key that a designer has laid outlasts a change to its gate.
        let keeps_keys = matches!(edit, LevelsEdit::On(_, Edit::SetGate(_)));
        let needed = if keeps_keys { BTreeSet::new() } else { self.needed_keys() };
        match edit {
            LevelsEdit::On(level, edit) => self.edit(level, edit)?,
            LevelsEdit::AddLevel => stairs::add_level(self)?,
            LevelsEdit::RemoveLevel if self.levels.count() == 1 => {
                return Err(EditError::NoFloorLeft);
            }
            LevelsEdit::RemoveLevel => self.pop(),
            LevelsEdit::AddStairs(level, from) => stairs::add(self, level, from)?,
            LevelsEdit::RemoveStairs(level, cell) => {
                let flight = self.levels.known(level)?.flight_at(cell);
                let flight = flight.ok_or(EditError::NoStairs(cell))?;
                self.change(level, |changes| relief::remove_flight(changes, flight));
            }
        }
        stairs::remove_halves(self);
        self.mend_locks(&needed);
        Ok(())
    }

    fn edit(&mut self, level: usize, edit: Edit) -> Result<(), EditError> {
        let (all, role) = (0..self.levels.count(), edit.role());
        let others = all.clone().filter(|&other| other != level);
        match edit {
            Edit::Grow(_) | Edit::Refurnish(_) => all.into_iter().try_for_each(|level| {
                let edit = match edit {
                    Edit::Refurnish(seed) => Edit::Refurnish(dressing_seed_of(level, seed)),
                    _ => edit.clone(),
                };
                self.change(level, |changes| edit.make(changes))
            })?,
            Edit::PlaceKey(id, cell, name) => {
                let old_name = self.levels.iter().find_map(|it| it.key_name(id)).map(str::to_owned);
                self.change(level, |it| Edit::PlaceKey(id, cell, name.or(old_name)).make(it))?;
                for other in others.clone() {
                    if self.levels[other].has_key(id) {
                        self.change(other, |changes| changes.make(Change::Key(id, None)));
                    }
                }
            }
            Edit::SetGate(Gate { key: Some(id), .. })
                if !self.levels.iter().any(|it| it.has_key(id)) =>
            {
                return Err(BuildError::NoSuchKey(id).into());
            }
            _ => self.change(level, |changes| edit.make(changes))?,
        }
        if let Some(role) = role {
            others.for_each(|other| self.change(other, |changes| gates::give_up(changes, role)));
        }
        Ok(())
    }

    fn needed_keys(&self) -> BTreeSet<KeyId> {
        self.levels.iter().flat_map(Layout::gates).filter_map(|gate| gate.key).collect()
    }

    /// Unlocks the gates whose key has gone, and removes the keys that have just lost their last gate.
    fn mend_locks(&mut self, were_needed: &BTreeSet<KeyId>) {
        let lying =
            BTreeSet::from_iter(self.levels.iter().flat_map(Layout::keys).map(|key| key.id));
        let needed = self.needed_keys();
        let spare = were_needed.difference(&needed).filter(|id| lying.contains(id));
        for &id in needed.difference(&lying).chain(spare) {
            for level in 0..self.levels.count() {
                self.change(level, |changes| gates::remove_lock(changes, id));
            }
        }
    }
}

impl Edit {
    /// The role that it gives to a room, which no other may then have.
    fn role(&self) -> Option<RoomRole> {
        match self {
            Self::SetStart(_) => Some(RoomRole::Start),
            Self::SetBoss(_) => Some(RoomRole::Boss),
            _ => None,
        }
    }
}

/// The edits made to one dungeon. It is to [`Levels`] what [`History`](super::History) is to a layout.
#[derive(Clone, Debug, Default)]
pub struct LevelsHistory {
    steps: Steps<Entry>,
    /// The gate that the last edit took away, and what puts it back with its key.
    taken_gate: Option<(usize, Gate, Vec<Entry>)>,
}

impl LevelsHistory {
    /// Makes `edit` as a new step. One that is refused changes nothing.
    pub fn apply(&mut self, levels: &mut Levels, edit: LevelsEdit) -> Result<Disturbed, EditError> {
        self.steps.end_stroke();
        self.extend(levels, edit)
    }

    /// Makes `edit` as part of the step that [`apply`](Self::apply) began.
    pub fn extend(
        &mut self,
        levels: &mut Levels,
        edit: LevelsEdit,
    ) -> Result<Disturbed, EditError> {
        let (mut takes, mut back) = (None, None);
        let taken = self.taken_gate.take();
        if let LevelsEdit::On(level, edit) = &edit {
            takes = edit.takes_gate(levels.known(*level)?).map(|gate| (*level, gate));
            back =
                taken.filter(|(on, gate, _)| takes.is_none() && on == level && edit.toggles(gate));
        }
        let (inverse, disturbed) = match back {
            Some((.., inverse)) => Work::reverse(levels, inverse),
            None => {
                let mut work = Work::on(levels);
                if let Err(error) = work.make(edit) {
                    let inverse = work.inverse;
                    Work::reverse(levels, inverse);
                    return Err(error);
                }
                (work.inverse, work.disturbed)
            }
        };
        self.taken_gate = takes.map(|(level, gate)| (level, gate, inverse.clone()));
        self.steps.record(inverse);
        Ok(disturbed)
    }

    /// Puts `new` in the place of all of `levels`, as a step that can be taken back.
    pub fn replace(&mut self, levels: &mut Levels, new: Levels) -> Disturbed {
        let mut work = Work::on(levels);
        (0..work.levels.count()).for_each(|_| work.pop());
        new.layouts.into_iter().for_each(|layout| work.push(layout));
        self.taken_gate = None;
        self.steps.end_stroke();
        self.steps.record(work.inverse);
        work.disturbed
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self, levels: &mut Levels) -> Option<Disturbed> {
        self.taken_gate = None;
        self.steps.undo(|step| Work::reverse(levels, step))
    }

    /// Makes again the last step that was taken back, if there is one.
    pub fn redo(&mut self, levels: &mut Levels) -> Option<Disturbed> {
        self.taken_gate = None;
        self.steps.redo(|step| Work::reverse(levels, step))
    }

    /// Where the cell that was (0, 0) before the first step is now.
    pub fn origin(&self) -> Cell {
        origin_after(self.steps.made().flat_map(|entry| match entry {
            Entry::On(0, changes) => &changes[..],
            _ => &[],
        }))
    }

    /// Whether there is a step to take back.
    pub fn can_undo(&self) -> bool {
        self.steps.can_undo()
    }

    /// Whether there is a step to make again.
    pub fn can_redo(&self) -> bool {
        self.steps.can_redo()
    }

    /// Records that the dungeon has been saved as it is now.
    pub fn mark_saved(&mut self) {
        self.steps.mark_saved();
    }

    /// Whether the dungeon is as it was last saved or, before any save, as it began.
    pub fn is_saved(&self) -> bool {
        self.steps.is_saved()
    }
}
