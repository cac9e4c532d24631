//! Gates (doors of every kind), which block a step between two cells while closed, and their keys.

use serde::{Deserialize, Serialize};

use super::{Cell, Facing, GateKind, GateList, Level, Region, Side};

/// A barrier on one side of a doorway cell. A wide gate has one of these for each side that it
/// spans, and they open and close together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gate {
    /// The doorway cell.
    pub cell: Cell,
    /// The side of that cell on which it stands, toward the room that it guards.
    pub facing: Facing,
    /// What kind of barrier it is.
    pub kind: GateKind,
    /// The key that it needs, if any.
    pub key: Option<KeyId>,
    /// Whether it can be passed now.
    pub open: bool,
    /// Whether it opens only from its doorway cell. Paths cross it either way while it is open, but
    /// [`Layout::problems`](super::Layout::problems) assumes that it may close.
    pub is_one_way: bool,
    /// Whether it is a boss gate that replaced a secret door.
    pub(crate) was_secret: bool,
    pub(crate) width: u8,
    /// Which of the sides of a wide gate this is, from 0.
    pub(crate) place: u8,
}

impl Gate {
    /// A gate in its starting state: closed unless it is a door or a boss gate that needs no key.
    pub fn new(side: Side, kind: GateKind, key: Option<KeyId>) -> Self {
        let open = key.is_none() && matches!(kind, GateKind::Door | GateKind::Boss);
        let Side { cell, facing } = side;
        let (is_one_way, was_secret) = (false, false);
        Self { cell, facing, kind, key, open, is_one_way, was_secret, width: 1, place: 0 }
    }

    /// The same gate, closed, and opening only from its doorway.
    pub fn one_way(self) -> Self {
        Self { open: false, is_one_way: true, ..self }
    }

    /// This gate with another kind and key, reset to its starting state.
    pub(crate) fn changed_to(self, kind: GateKind, key: Option<KeyId>) -> Self {
        let new =
            Self { width: self.width, place: self.place, ..Self::new(self.side(), kind, key) };
        if self.is_one_way { new.one_way() } else { new }
    }

    /// Whether it is a secret door, or a boss gate that replaced one in an imported map.
    pub fn is_secret(&self) -> bool {
        self.kind == GateKind::Secret || self.was_secret
    }

    /// The side that it stands on. No two gates share a side, so this identifies the gate.
    pub fn side(&self) -> Side {
        self.cell.side(self.facing)
    }
}

/// Identifies a key, and the lock that it opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct KeyId(pub u32);

impl KeyId {
    /// The sRGB colour of the key and of the marks on its gates. Colours repeat after eight.
    pub fn color(self) -> [u8; 3] {
        const COLORS: [[u8; 3]; 8] = [
            [255, 200, 40],
            [60, 170, 255],
            [70, 215, 110],
            [240, 100, 220],
            [255, 125, 40],
            [90, 235, 225],
            [160, 120, 255],
            [240, 240, 240],
        ];
        COLORS[self.0 as usize % COLORS.len()]
    }

    /// A short label that does not rely on colour: `A` to `Z`, then `A2` and so on.
    pub fn label(self) -> String {
        let letter = char::from(b'A' + (self.0 % 26) as u8);
        match self.0 / 26 {
            0 => letter.to_string(),
            round => format!("{letter}{}", round + 1),
        }
    }
}

/// A key lying on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Key {
    /// The id by which gates refer to it.
    pub id: KeyId,
    /// The floor cell that it is on.
    pub cell: Cell,
}

impl Level {
    /// Every gate, in the order of their sides. A wide gate is there once for each side.
    pub fn gates(&self) -> &[Gate] {
        &self.gates
    }

    /// The gates whose doorway is in `region`, found without looking at those outside it.
    pub(crate) fn gates_in(&self, region: Region) -> impl Iterator<Item = &Gate> {
        let rows = region.min.y.max(0)..region.max.y.min(self.region().max.y) + 1;
        rows.flat_map(move |y| self.gates.in_row(Cell::new(region.min.x.max(0), y), region.max.x))
    }

    /// Every key, in the order of their ids.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    pub(crate) fn has_key(&self, id: KeyId) -> bool {
        self.keys.binary_search_by_key(&id, |key| key.id).is_ok()
    }

    /// The gate that stands on `side`, whichever of the two cells there is its doorway.
    #[inline]
    pub fn gate_on(&self, side: Side) -> Option<&Gate> {
        self.gate_index(side).map(|index| &self.gates[index])
    }

    /// Opens or closes the gate on `side`, in its whole width. Returns whether there is one.
    pub(crate) fn set_gate_open(&mut self, side: Side, open: bool) -> bool {
        let Some(gate) = self.gate_on(side) else { return false };
        for side in gate.sides() {
            if let Some(index) = self.gate_index(side) {
                self.gates[index].open = open;
            }
        }
        true
    }

    /// Opens or closes every gate.
    pub(crate) fn set_all_gates_open(&mut self, open: bool) {
        for gate in self.gates.iter_mut() {
            gate.open = open;
        }
    }

    /// Whether there are boss gates, and all are closed.
    pub fn is_boss_sealed(&self) -> bool {
        let mut gates = self.gates.iter().filter(|gate| gate.kind == GateKind::Boss).peekable();
        gates.peek().is_some() && gates.all(|gate| !gate.open)
    }

    /// Replaces all gates. No two of them may share a side.
    pub(crate) fn set_gates(&mut self, gates: Vec<Gate>) {
        self.gates = GateList::new(gates);
    }

    #[inline]
    pub(super) fn gate_index(&self, side: Side) -> Option<usize> {
        self.gates.find(side).or_else(|| self.gates.find(side.flipped()))
    }
}
