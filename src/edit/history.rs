//! Undo and redo. A step holds only what it changed, so its cost does not grow with the map.

use super::change::{Change, Changes};
use super::steps::Steps;
use super::{Edit, EditError, gates};
use crate::layout::{Cell, Gate, Layout, Region, Side};

/// The edits made to one layout. For a dungeon of several levels, see
/// [`LevelsHistory`](super::LevelsHistory).
///
/// Each call returns regions that cover every cell whose placed pieces may now differ, with any
/// kit. Between calls gates may open and close; for any other change, start a new history.
#[derive(Clone, Debug, Default)]
pub struct History {
    steps: Steps<Change>,
    /// The gate that the last edit took away, and the changes that put it back with its key.
    taken_gate: Option<(Gate, Vec<Change>)>,
}

impl History {
    /// Makes `edit` as a new step. An edit that changes nothing takes no step.
    pub fn apply(&mut self, layout: &mut Layout, edit: Edit) -> Result<Vec<Region>, EditError> {
        self.steps.end_stroke();
        self.extend(layout, edit)
    }

    /// Makes `edit` as part of the step that [`History::apply`] began: the rest of a brush stroke.
    pub fn extend(&mut self, layout: &mut Layout, edit: Edit) -> Result<Vec<Region>, EditError> {
        let takes = edit.takes_gate(layout);
        let back = self.taken_gate.take().filter(|(gate, _)| takes.is_none() && edit.toggles(gate));
        let (inverse, regions) = match back {
            Some((_, inverse)) => Changes::reverse(layout, inverse),
            None => {
                let mut changes = Changes::to(layout);
                edit.make(&mut changes)?;
                changes.finish()
            }
        };
        self.taken_gate = takes.map(|gate| (gate, inverse.clone()));
        self.steps.record(inverse);
        Ok(regions)
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self, layout: &mut Layout) -> Option<Vec<Region>> {
        self.taken_gate = None;
        self.steps.undo(|step| Changes::reverse(layout, step))
    }

    /// Makes again the last step that was taken back, if there is one.
    pub fn redo(&mut self, layout: &mut Layout) -> Option<Vec<Region>> {
        self.taken_gate = None;
        self.steps.redo(|step| Changes::reverse(layout, step))
    }

    /// Where the cell that was (0, 0) before the first step is now. Only [`Edit::Grow`] moves it.
    pub fn origin(&self) -> Cell {
        origin_after(self.steps.made())
    }

    /// Whether there is a step to take back.
    pub fn can_undo(&self) -> bool {
        self.steps.can_undo()
    }

    /// Whether there is a step to make again.
    pub fn can_redo(&self) -> bool {
        self.steps.can_redo()
    }

    /// Records that the layout has been saved as it is now.
    pub fn mark_saved(&mut self) {
        self.steps.mark_saved();
    }

    /// Whether the layout is as it was last saved or, before any save, as it began.
    pub fn is_saved(&self) -> bool {
        self.steps.is_saved()
    }
}

impl Edit {
    /// The gate that this takes away, if it toggles one.
    pub(super) fn takes_gate(&self, layout: &Layout) -> Option<Gate> {
        match *self {
            Self::ToggleGate(cell) => gates::at(layout, cell),
            Self::ToggleGateOn(side) => layout.gate_on(side).copied(),
            _ => None,
        }
    }

    /// Whether it is aimed at any part of the place where `gate` stood.
    pub(super) fn toggles(&self, gate: &Gate) -> bool {
        let is_at =
            |side: Side| [Self::ToggleGate(side.cell), Self::ToggleGateOn(side)].contains(self);
        gate.sides().any(|side| is_at(side) || is_at(side.flipped()))
    }
}

/// The change that takes a growth back says where the smaller map lies in the larger.
pub(super) fn origin_after<'a>(inverses: impl Iterator<Item = &'a Change>) -> Cell {
    inverses.fold(Cell::default(), |origin, change| match change {
        Change::Bounds(smaller) => origin.offset(smaller.min.x, smaller.min.y),
        _ => origin,
    })
}
