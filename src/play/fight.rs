//! Runs the boss fight on a layout's gates.

use super::rules::{Arena, BossFight, Stance};
use crate::kit::Kit;
use crate::layout::{Gate, Layout, LevelSide};

/// The state of a fight, and the gates that it has shut.
#[derive(Clone, Default)]
pub(crate) struct Fight {
    state: BossFight,
    /// The gates that were open when it last began.
    shut: Vec<LevelSide>,
}

impl Fight {
    pub fn state(&self) -> BossFight {
        self.state
    }

    /// See [`Arena::next`].
    pub fn next(
        &self,
        (layout, kit): (&Layout, &Kit),
        party: &[(Stance, f32)],
        gates_at_rest: bool,
    ) -> BossFight {
        let next = |arena: Arena| arena.next(self.state, party, gates_at_rest);
        Arena::of(layout, kit).map_or(self.state, next)
    }

    /// Shuts the gates if the fight begins, and opens them again if it ends. Returns those that
    /// moved, each by its first side.
    pub fn set(&mut self, next: BossFight, layout: &mut Layout, kit: &Kit) -> &[LevelSide] {
        let before = std::mem::replace(&mut self.state, next);
        let Some(arena) = Arena::of(layout, kit).filter(|_| before.is_on() != next.is_on()) else {
            return &[];
        };
        if next.is_on() {
            let open = arena.gates().filter(|gate| gate.open && gate.is_first());
            self.shut = open.map(|gate| gate.side().on(arena.level_index)).collect();
        }
        for &LevelSide { level, side } in &self.shut {
            layout.set_gate_open(level, side, !next.is_on());
        }
        &self.shut
    }

    /// Whether it keeps `gate`, which is on `level`, from being opened.
    pub fn seals(&self, gate: &Gate, level: usize, layout: &Layout, kit: &Kit) -> bool {
        let arena = Arena::of(layout, kit).filter(|arena| arena.level_index == level);
        self.state.is_on() && arena.is_some_and(|arena| arena.gates().any(|own| own == gate))
    }
}
