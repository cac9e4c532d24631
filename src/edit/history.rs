//! Undo and redo. A step holds only what it changed, so its cost does not grow with the map.

use super::change::{Change, Changes};
use super::{Edit, EditError, gates};
use crate::layout::{Cell, Layout, Region, Side};

/// The edits made to one layout.
///
/// Each call returns regions that cover every cell whose placed pieces may now differ, with any
/// kit. Between calls gates may open and close; for any other change, start a new history.
#[derive(Clone, Debug)]
pub struct History {
    undo: Vec<Vec<Change>>,
    redo: Vec<Vec<Change>>,
    /// How many steps `undo` held at the last save, unless that state is out of reach.
    saved: Option<usize>,
    /// Whether the last step is the stroke being drawn.
    in_stroke: bool,
    /// The gate that the last edit took away, and the changes that put it back with its key.
    taken_gate: Option<(Side, Vec<Change>)>,
}

impl Default for History {
    fn default() -> Self {
        Self {
            undo: Vec::new(),
            redo: Vec::new(),
            saved: Some(0),
            in_stroke: false,
            taken_gate: None,
        }
    }
}

impl History {
    /// Makes `edit` as a new step. An edit that changes nothing takes no step.
    pub fn apply(&mut self, layout: &mut Layout, edit: Edit) -> Result<Vec<Region>, EditError> {
        self.in_stroke = false;
        self.extend(layout, edit)
    }

    /// Makes `edit` as part of the step that [`History::apply`] began: the rest of a brush stroke.
    pub fn extend(&mut self, layout: &mut Layout, edit: Edit) -> Result<Vec<Region>, EditError> {
        let toggled = if let Edit::ToggleGate(cell) = edit { Some(cell) } else { None };
        let standing = toggled.and_then(|cell| gates::at(layout, cell));
        let is_toggled = |side: Side| [side.cell, side.beyond()].map(Some).contains(&toggled);

        let mut changes = Changes::to(layout);
        match self.taken_gate.take().filter(|(side, _)| standing.is_none() && is_toggled(*side)) {
            Some((_, inverse)) => inverse.into_iter().rev().for_each(|change| changes.make(change)),
            None => edit.make(&mut changes)?,
        }
        let (inverse, regions) = changes.finish();
        self.taken_gate = standing.map(|gate| (gate.side(), inverse.clone()));
        if !inverse.is_empty() {
            self.redo.clear();
            self.saved = self.saved.filter(|&steps| steps <= self.undo.len());
            match self.undo.last_mut() {
                Some(stroke) if self.in_stroke => stroke.extend(inverse),
                _ => self.undo.push(inverse),
            }
            self.in_stroke = true;
        }
        Ok(regions)
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self, layout: &mut Layout) -> Option<Vec<Region>> {
        (self.in_stroke, self.taken_gate) = (false, None);
        reverse(layout, &mut self.undo, &mut self.redo)
    }

    /// Makes again the last step that was taken back, if there is one.
    pub fn redo(&mut self, layout: &mut Layout) -> Option<Vec<Region>> {
        (self.in_stroke, self.taken_gate) = (false, None);
        reverse(layout, &mut self.redo, &mut self.undo)
    }

    /// Where the cell that was (0, 0) before the first step is now. Only [`Edit::Grow`] moves it.
    pub fn origin(&self) -> Cell {
        // The change that takes a growth back says where the smaller map lies in the larger.
        self.undo.iter().flatten().fold(Cell::default(), |origin, change| match change {
            Change::Bounds(smaller) => origin.offset(smaller.min.x, smaller.min.y),
            _ => origin,
        })
    }

    /// Whether there is a step to take back.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is a step to make again.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Records that the layout has been saved as it is now.
    pub fn mark_saved(&mut self) {
        self.in_stroke = false;
        self.saved = Some(self.undo.len());
    }

    /// Whether the layout is as it was last saved or, before any save, as it began.
    pub fn is_saved(&self) -> bool {
        self.saved == Some(self.undo.len())
    }
}

/// Makes the last step of `from`, and puts the step that reverses it on `to`.
fn reverse(
    layout: &mut Layout,
    from: &mut Vec<Vec<Change>>,
    to: &mut Vec<Vec<Change>>,
) -> Option<Vec<Region>> {
    let mut changes = Changes::to(layout);
    from.pop()?.into_iter().rev().for_each(|change| changes.make(change));
    let (inverse, regions) = changes.finish();
    to.push(inverse);
    Some(regions)
}
