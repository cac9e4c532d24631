//! Finishes: the models and torches that a designer chose for single floor tiles and walls.

use serde::{Deserialize, Serialize};

use super::{Cell, Facing, Level, Side};

/// What was chosen for the floor of a cell or, with a `facing`, for one of its walls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Finish {
    pub cell: Cell,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<Facing>,
    /// A kit that has no model of this name uses its usual ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// Whether a torch hangs on the wall, whatever the room would have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub torch: Option<bool>,
}

impl Finish {
    /// What finishes are sorted by. A level has at most one for each.
    pub fn place(&self) -> (Cell, Option<Facing>) {
        (self.cell, self.facing)
    }
}

impl Level {
    /// The name of the model that was chosen for the floor of `cell`, if any.
    pub fn floor_model(&self, cell: Cell) -> Option<&str> {
        self.finish(cell, None)?.model.as_deref()
    }

    /// The name of the model that was chosen for the wall on `side`, from either of its cells.
    pub fn wall_model(&self, side: Side) -> Option<&str> {
        let seen_from = |side: Side| self.finish(side.cell, Some(side.facing))?.model.as_deref();
        seen_from(side).or_else(|| seen_from(side.flipped()))
    }

    /// Whether a torch was put on this wall or taken from it, if either.
    pub(crate) fn torch_on(&self, wall: Side) -> Option<bool> {
        self.finish(wall.cell, Some(wall.facing))?.torch
    }

    #[inline]
    pub(crate) fn finishes_of(&self, cell: Cell) -> &[Finish] {
        let all = &self.design.finishes;
        let from = &all[all.partition_point(|finish| finish.cell < cell)..];
        &from[..from.partition_point(|finish| finish.cell == cell)]
    }

    #[inline]
    fn finish(&self, cell: Cell, facing: Option<Facing>) -> Option<&Finish> {
        self.finishes_of(cell).iter().find(|finish| finish.facing == facing)
    }
}
