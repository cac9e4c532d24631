//! Undo, redo and transactions. A step stores only what it changed, not a copy of the map.

use std::collections::BTreeMap;

use super::change::Change;
use super::dirty::Dirty;
use super::transaction::{Entry, Transaction};
use super::{DirtyRegions, Edit, EditError, LevelEdit, gates};
use crate::layout::{Cell, Gate, Layout, Level, Side};

/// The inverse of one step. Its entries are applied last to first.
type Step = Vec<Entry>;

/// The edits made to one layout.
///
/// Each edit is one step of undo, unless it is made between [`begin`](Self::begin) and
/// [`commit`](Self::commit). Between calls gates may open and close; after any other change to the
/// layout, start a new history.
///
/// ```
/// use undercroft::edit::{Edit, History};
/// use undercroft::{Cell, Layout};
///
/// let (mut layout, mut history) = (Layout::blank(), History::default());
/// history.begin();
/// history.apply(&mut layout, Edit::Paint(vec![Cell::new(12, 8)]))?;
/// history.apply(&mut layout, Edit::AddLevel)?;
/// history.apply(&mut layout, Edit::Paint(vec![Cell::new(2, 2)]).on(1))?;
/// history.cancel(&mut layout);
/// assert_eq!(layout, Layout::blank());
/// # Ok::<(), undercroft::edit::EditError>(())
/// ```
#[derive(Clone, Debug)]
pub struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The inverse of the open transaction, if there is one.
    open: Option<Step>,
    /// The length of `undo` at the last save, or `None` if undo and redo cannot return there.
    saved: Option<usize>,
    /// The gate that the last edit removed, with its level and the step that restores it.
    taken_gate: Option<(usize, Gate, Step)>,
}

impl Default for History {
    fn default() -> Self {
        Self { undo: Vec::new(), redo: Vec::new(), open: None, saved: Some(0), taken_gate: None }
    }
}

impl History {
    /// Applies `edit` to the top level, or to the level given with [`Edit::on`]. An edit that fails
    /// or changes nothing adds no step of undo.
    pub fn apply(
        &mut self,
        layout: &mut Layout,
        edit: impl Into<LevelEdit>,
    ) -> Result<DirtyRegions, EditError> {
        let LevelEdit { level, edit } = edit.into();
        let takes = edit.gate_taken(layout.known(level)?);
        let taken = self.taken_gate.take().filter(|_| takes.is_none());
        let restored = taken.filter(|(on, gate, _)| *on == level && edit.toggles(gate));
        let (inverse, dirty) = match restored {
            Some((.., step)) => Transaction::replay(layout, step),
            None => Transaction::run(layout, level, edit)?,
        };
        self.taken_gate = takes.map(|gate| (level, gate, inverse.clone()));
        self.record(inverse);
        Ok(dirty)
    }

    /// Replaces the whole layout with `new`, as an edit that can be undone.
    pub fn replace(&mut self, layout: &mut Layout, new: Layout) -> DirtyRegions {
        let (inverse, dirty) = Transaction::replace(layout, new);
        self.taken_gate = None;
        self.record(inverse);
        dirty
    }

    /// Opens a transaction, such as a brush stroke or a drag. One that is still open is committed.
    pub fn begin(&mut self) {
        self.commit();
        self.open = Some(Step::new());
    }

    /// Rolls the open transaction back and applies `edits` in its place, as a drag does each time
    /// the pointer moves. Opens a transaction if there is none. If an edit fails, nothing changes.
    pub fn update(
        &mut self,
        layout: &mut Layout,
        edits: impl IntoIterator<Item: Into<LevelEdit>>,
    ) -> Result<DirtyRegions, EditError> {
        self.taken_gate = None;
        let so_far = self.open.replace(Step::new()).unwrap_or_default();
        let (redo, mut dirty) = Transaction::replay(layout, so_far);
        for edit in edits {
            match self.apply(layout, edit) {
                Ok(more) => dirty.extend(more),
                Err(refusal) => {
                    self.cancel(layout);
                    self.open = Some(Transaction::replay(layout, redo).0);
                    return Err(refusal);
                }
            }
        }
        Ok(merged(dirty))
    }

    /// Makes the open transaction one step of undo.
    pub fn commit(&mut self) {
        if let Some(step) = self.open.take() {
            self.record(step);
        }
    }

    /// Rolls back and closes the open transaction. The undo and redo stacks are unchanged.
    pub fn cancel(&mut self, layout: &mut Layout) -> DirtyRegions {
        self.taken_gate = None;
        Transaction::replay(layout, self.open.take().unwrap_or_default()).1
    }

    /// Undoes the last step, if there is one. An open transaction is committed first.
    pub fn undo(&mut self, layout: &mut Layout) -> Option<DirtyRegions> {
        self.commit();
        self.taken_gate = None;
        let (inverse, dirty) = Transaction::replay(layout, self.undo.pop()?);
        self.redo.push(inverse);
        Some(dirty)
    }

    /// Redoes the last step that was undone, if there is one.
    pub fn redo(&mut self, layout: &mut Layout) -> Option<DirtyRegions> {
        self.commit();
        self.taken_gate = None;
        let (inverse, dirty) = Transaction::replay(layout, self.redo.pop()?);
        self.undo.push(inverse);
        Some(dirty)
    }

    /// Where the cell that was (0, 0) before the first step is now. Only growing the map moves it.
    pub fn origin(&self) -> Cell {
        let entries = self.undo.iter().chain(&self.open).flatten();
        let changes = entries.flat_map(|entry| match entry {
            Entry::Changes(0, changes) => &changes[..],
            _ => &[],
        });
        // The inverse of a growth holds the smaller map's region within the larger.
        changes.fold(Cell::default(), |origin, change| match change {
            Change::Bounds(smaller) => origin.offset(smaller.min.x, smaller.min.y),
            _ => origin,
        })
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty() || self.has_uncommitted()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty() && !self.has_uncommitted()
    }

    /// Records that the layout has been saved as it is now. An open transaction is committed.
    pub fn mark_saved(&mut self) {
        self.commit();
        self.saved = Some(self.undo.len());
    }

    /// Whether the layout is as it was last saved or, before any save, as it began.
    pub fn is_saved(&self) -> bool {
        self.saved == Some(self.undo.len()) && !self.has_uncommitted()
    }

    fn has_uncommitted(&self) -> bool {
        self.open.as_ref().is_some_and(|step| !step.is_empty())
    }

    fn record(&mut self, inverse: Step) {
        if let Some(open) = &mut self.open {
            open.extend(inverse);
        } else if !inverse.is_empty() {
            self.redo.clear();
            self.saved = self.saved.filter(|&steps| steps <= self.undo.len());
            self.undo.push(inverse);
        }
    }
}

/// The same cells in fewer regions. A drag undoes and redoes nearly the same ones.
fn merged(dirty: DirtyRegions) -> DirtyRegions {
    let mut levels = BTreeMap::<usize, Dirty>::new();
    for (level, region) in dirty {
        levels.entry(level).or_default().add(region);
    }
    levels
        .into_iter()
        .flat_map(|(level, dirty)| dirty.0.into_iter().map(move |region| (level, region)))
        .collect()
}

impl Edit {
    /// The gate that this edit would remove, if it toggles one.
    fn gate_taken(&self, level: &Level) -> Option<Gate> {
        match *self {
            Self::ToggleGate(cell) => gates::at(level, cell),
            Self::ToggleGateOn(side) => level.gate_on(side).copied(),
            _ => None,
        }
    }

    /// Whether this edit toggles a gate on any of the sides or cells that `gate` had.
    fn toggles(&self, gate: &Gate) -> bool {
        let is_at =
            |side: Side| [Self::ToggleGate(side.cell), Self::ToggleGateOn(side)].contains(self);
        gate.sides().any(|side| is_at(side) || is_at(side.flipped()))
    }
}
