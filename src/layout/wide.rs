//! Wide gates, which span two or three neighbouring sides. Each side has its own [`Gate`] entry,
//! with the gate's width and its own index in the row.

use super::{Boundary, Gate, Level, Side};

/// The most sides that one gate may span.
pub const MAX_GATE_WIDTH: u8 = 3;

impl Gate {
    /// How many sides it spans. [`Level::gates`] has an entry for each of them.
    pub fn width(&self) -> u8 {
        self.width
    }

    /// All the sides that it spans, from west to east or from north to south.
    pub fn sides(&self) -> impl Iterator<Item = Side> + Clone + use<> {
        let first = self.first_side();
        (0..self.width).map(move |place| first.along(place.into()))
    }

    /// The first of its [`sides`](Self::sides), to which its model is anchored.
    pub fn first_side(&self) -> Side {
        self.side().along(-i32::from(self.place))
    }

    /// Whether this is the entry for its first side. Filter by this to see each gate once.
    pub fn is_first(&self) -> bool {
        self.place == 0
    }

    /// The `width` entries of a copy of this gate that begins on this side.
    pub(crate) fn row(self, width: u8) -> impl Iterator<Item = Self> {
        let cell = move |place: u8| self.side().along(place.into()).cell;
        (0..width).map(move |place| Self { cell: cell(place), width, place, ..self })
    }

    /// Whether the two could be sides of one gate.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.facing, self.kind, self.key) == (other.facing, other.kind, other.key)
            && (self.is_one_way, self.was_secret) == (other.is_one_way, other.was_secret)
    }
}

impl Level {
    /// Whether one gate could span `side` and the next in its row: nothing ends between them.
    pub(crate) fn can_span_next_side(&self, side: Side) -> bool {
        let between = [side.cell, side.beyond()].map(|cell| cell.side(side.onward()));
        between.into_iter().all(|between| self.boundary(between) == Boundary::Open)
            && self.sill_height(side) == self.sill_height(side.along(1))
    }

    /// Whether `gate` has all its sides, with nothing ending between them.
    pub(crate) fn is_whole(&self, gate: &Gate) -> bool {
        (0..gate.width).zip(gate.sides()).all(|(place, side)| {
            let is_part =
                |part: &Gate| part.is_like(gate) && (part.width, part.place) == (gate.width, place);
            self.gate_on(side).is_some_and(is_part)
                && (place + 1 == gate.width || self.can_span_next_side(side))
        })
    }

    /// Merges each row of matching single gates into wide ones. `stated` may give the width of the
    /// gate that begins on a side; otherwise it is as wide as possible.
    pub(crate) fn join_gates(&mut self, stated: impl Fn(Side) -> Option<u8>) {
        for index in 0..self.gates.len() {
            let first = self.gates[index];
            let joins = |&place: &u8| {
                let side = first.side().along(place.into());
                self.gate_on(side).is_some_and(|next| next.is_like(&first) && next.width == 1)
                    && self.can_span_next_side(side.along(-1))
            };
            if first.width > 1 {
                continue;
            }
            let in_row = 1 + (1..=MAX_GATE_WIDTH + 1).take_while(joins).count() as u8;
            let width = stated(first.side()).unwrap_or(widest_of(in_row));
            for part in first.row(width.min(in_row).min(MAX_GATE_WIDTH)) {
                if let Some(index) = self.gate_index(part.side()) {
                    self.gates[index] = Gate { open: self.gates[index].open, ..part };
                }
            }
        }
    }
}

/// The width of the first gate in a row of `in_row` sides. Four are split as 2 + 2, not 3 + 1.
pub(crate) fn widest_of(in_row: u8) -> u8 {
    if in_row == MAX_GATE_WIDTH + 1 { in_row / 2 } else { in_row.min(MAX_GATE_WIDTH) }
}
