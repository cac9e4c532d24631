//! Random numbers that choose piece variants and props. They depend only on the level's dressing
//! seed and on a position, so that any part of a dungeon can be assembled alone.

use std::cell::RefCell;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::kit::{Piece, Role};
use crate::layout::{Cell, Facing, Level, MAX_SIDE, Room};

/// How many cells of a row are rolled at once. ChaCha makes 64 words at a time in any case.
const RUN: usize = 16;

/// One random number for each side of each cell, for one role.
///
/// Each row is a ChaCha stream, and each side is a word in it, so rolling along a row is cheap.
pub(crate) struct Dice<'a> {
    level: &'a Level,
    seed: u64,
    number: u8,
    /// A cache: the first cell of the last run that was rolled, and that run's rolls.
    run: RefCell<(Option<Cell>, [[u32; 4]; RUN])>,
}

impl<'a> Dice<'a> {
    pub fn new(level: &'a Level, role: Role) -> Self {
        let seed = level.dressing_seed();
        Self { level, seed, number: stream_of(role), run: RefCell::default() }
    }

    /// Dice for the markers of `room`, or of the corridors. Markers have no role.
    pub fn for_markers(level: &'a Level, room: Option<&Room>) -> Self {
        Self { level, seed: level.seed_of(room), number: u8::MAX, run: RefCell::default() }
    }

    /// The number for one side of a cell. Something that is not on a side may use any of the four.
    pub fn roll(&self, cell: Cell, facing: Facing) -> u32 {
        let cell = self.level.dressing_cell(cell);
        let along = cell.x.rem_euclid(RUN as i32);
        let first = Cell::new(cell.x - along, cell.y);
        let (drawn, rolls) = &mut *self.run.borrow_mut();
        if drawn.replace(first) != Some(first) {
            let mut rng = stream(self.seed, Scope::Row, self.number, first.y as u32);
            rng.set_word_pos(u128::from(first.x as u32) * 4);
            rng.fill(rolls.as_flattened_mut());
        }
        rolls[along as usize][facing as usize]
    }
}

/// The random generator of a room, or of the corridors, for the pieces of one role. It is keyed by
/// the room's centre.
pub(crate) fn for_room(level: &Level, room: Option<&Room>, role: Role) -> ChaCha8Rng {
    match room {
        Some(own) => for_place(level, room, own.center, role),
        None => for_dungeon(level.dressing_seed(), role),
    }
}

/// The random generator for the part of a room, or the cell of corridor, that begins at `cell`.
pub(crate) fn for_place(level: &Level, room: Option<&Room>, cell: Cell, role: Role) -> ChaCha8Rng {
    let Cell { x, y } = level.dressing_cell_in(room, cell);
    let index = (y as u32).wrapping_mul(MAX_SIDE).wrapping_add(x as u32);
    stream(level.seed_of(room), Scope::Room, stream_of(role), index)
}

/// A random generator that is the same everywhere in a level.
pub(crate) fn for_dungeon(seed: u64, role: Role) -> ChaCha8Rng {
    stream(seed, Scope::Room, stream_of(role), 0)
}

enum Scope {
    Row = 1,
    Room = 2,
}

/// The number that a role adds to its streams' keys. Changing one changes every dungeon's dressing.
fn stream_of(role: Role) -> u8 {
    match role {
        Role::Floor => 0,
        Role::Wall => 1,
        Role::Post => 2,
        Role::Gate => 3,
        Role::Ceiling => 4,
        Role::Torch => 5,
        Role::Key => 6,
        Role::Prop => 7,
        Role::Partition => 8,
        Role::Window => 9,
        Role::Corner => 10,
        Role::Stairs => 11,
        Role::Rail => 12,
        Role::Steps => 13,
        Role::Riser => 14,
        Role::Portal => 15,
        Role::Water => 16,
    }
}

fn stream(seed: u64, scope: Scope, number: u8, index: u32) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..10].copy_from_slice(&[scope as u8, number]);
    let mut rng = ChaCha8Rng::from_seed(key);
    rng.set_stream(index.into());
    rng
}

/// A weighted choice among `pieces`, made by `roll`. If no piece has any weight, the first.
pub(crate) fn pick<'a>(
    pieces: impl IntoIterator<Item = &'a Piece, IntoIter: Clone>,
    roll: u32,
) -> Option<&'a Piece> {
    pick_by(pieces.into_iter(), roll, |piece| piece.weight.into())
}

/// As [`pick`], among pieces that were asked for by name: one of no weight counts as one of weight 1.
pub(crate) fn pick_any<'a>(
    pieces: impl Iterator<Item = &'a Piece> + Clone,
    roll: u32,
) -> Option<&'a Piece> {
    pick_by(pieces, roll, |piece| if piece.weight > 0.0 { piece.weight.into() } else { 1.0 })
}

fn pick_by<'a>(
    mut pieces: impl Iterator<Item = &'a Piece> + Clone,
    roll: u32,
    weight: impl Fn(&Piece) -> f64,
) -> Option<&'a Piece> {
    let share = f64::from(roll) / (f64::from(u32::MAX) + 1.0);
    let mut left = share * pieces.clone().map(&weight).sum::<f64>();
    let chosen = pieces.clone().find(|piece| {
        left -= weight(piece);
        left < 0.0
    });
    chosen.or_else(|| pieces.next())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::layout::Region;

    #[test]
    fn each_side_has_its_own_roll_in_whatever_order_it_is_asked_for() {
        let cells = Region::between(Cell::new(-2, -2), Cell::new(40, 3)).cells();
        let sides: Vec<_> = cells.flat_map(|cell| Facing::ALL.map(|to| (cell, to))).collect();
        let level = crate::Layout::blank();
        let dice = Dice::new(&level, Role::Wall);
        let in_order: Vec<_> = sides.iter().map(|&(cell, to)| dice.roll(cell, to)).collect();
        let alone = sides.iter().map(|&(cell, to)| Dice::new(&level, Role::Wall).roll(cell, to));
        assert_eq!(in_order, alone.collect::<Vec<_>>());
        assert_eq!(in_order.iter().collect::<BTreeSet<_>>().len(), sides.len());
    }
}
