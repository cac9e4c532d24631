//! Small changes that may cure a piece that failed its trial. They are tried before it is dropped,
//! and the one that works is kept in its manifest entry.

use glam::{Vec3, Vec3Swizzles};

use super::floors::Tile;
use super::walls::Wall;
use crate::kit::fallback::END_INSET;
use crate::kit::fit::trim::widest_solid_square;
use crate::kit::manifest::Entry;
use crate::kit::shape::Shape;
use crate::kit::{Piece, Role};

/// A piece that failed its trial.
pub(super) struct Failed<'a> {
    pub entry: &'a Entry,
    /// What the entry was fitted as.
    pub piece: &'a Piece,
    /// Its model, as it is in its file.
    pub model: Shape,
}

/// Makes the entries to try in place of one that failed, in order.
type Mends = fn(&Failed) -> Vec<Entry>;

/// The mends for the pieces of a role, if it has any. Those for walls are [`of_wall`].
pub(super) fn of_role(role: Role) -> Option<Mends> {
    match role {
        Role::Gate | Role::Window => Some(of_frame),
        Role::Floor => Some(of_floor),
        _ => None,
    }
}

/// A wall with its holes closed. A thin one is also tried with its ends cut off, in case they overlap
/// those of the next, and at half its depth, so that its protruding parts do not collide at corners.
pub(super) fn of_wall(failed: &Failed, wall: &Wall, floor: Option<&Tile>) -> Vec<Entry> {
    /// The fractions of its length that a wall may be left with.
    const LEFT: [f32; 2] = [0.98, 0.94];
    const ROUNDING: f32 = 1.001;
    const SHALLOWER: Vec3 = Vec3::new(1.0, 1.0, 0.5);
    let backed = |entry: Entry| Entry { backed: Some(true), ..entry };
    if wall.block {
        return vec![backed(failed.entry.clone())];
    }
    let if_holed = |entry: &Entry| (!wall.solid).then(|| backed(entry.clone()));
    let of_tiles = floor.map(|tile| tile.side * (wall.length / tile.side).round());
    let of_tiles = of_tiles.filter(|&length| (LEFT[1]..ROUNDING).contains(&(length / wall.length)));
    let lengths = of_tiles.into_iter().chain(LEFT.map(|share| wall.length * share));
    let trimmed = lengths.map(|length| failed.trimmed(length));
    let shallower = failed.scaled(SHALLOWER);
    let shallower = [Some(shallower.clone()), if_holed(&shallower)].into_iter().flatten();
    if_holed(failed.entry).into_iter().chain(trimmed).chain(shallower).collect()
}

/// A gate or a window, with its faces taken out of the planes of its neighbours'.
fn of_frame(failed: &Failed) -> Vec<Entry> {
    const NUDGES: [Vec3; 4] = [
        Vec3::new(1.0 - 2.0 * END_INSET, 1.0, 1.0),
        Vec3::new(1.0, 1.0, 1.04),
        Vec3::new(1.0, 1.0, 0.92),
        Vec3::new(1.0, 1.007, 0.8),
    ];
    NUDGES.map(|factor| failed.scaled(factor)).into()
}

/// A floor, made flatter, and then cut down to ever smaller squares.
fn of_floor(failed: &Failed) -> Vec<Entry> {
    const FLATTER: Vec3 = Vec3::new(1.0, 0.83, 1.0);
    /// The fractions of its width that are kept. The last is a square within a hexagon.
    const SQUARES: [f32; 3] = [0.97, 0.85, 0.65];
    let [wide, medium, narrow] =
        SQUARES.map(|share| failed.model.size().xz().min_element() * share);
    let sides = [wide, medium, widest_solid_square(&failed.model).unwrap_or(narrow)];
    [failed.scaled(FLATTER)].into_iter().chain(sides.map(|side| failed.trimmed(side))).collect()
}

impl Failed<'_> {
    fn scaled(&self, factor: Vec3) -> Entry {
        Entry { scale: Some(self.piece.fit.scale * factor), ..self.entry.clone() }
    }

    fn trimmed(&self, length: f32) -> Entry {
        Entry { length: Some(length), ..self.entry.clone() }
    }
}
