//! Small changes that may cure a piece that failed its trial. They are tried before it is dropped,
//! and the one that works is kept in its manifest entry.

use glam::{Vec3, Vec3Swizzles};

use super::floors::Tile;
use super::walls::Wall;
use crate::kit::manifest::Entry;
use crate::kit::{Piece, Role};

/// The lengths to trim a wall to, in case its ends overlap those of the next: that of whole floor
/// tiles, if it is a little longer than that, and then a little less than its own.
pub(super) fn trimmed_lengths(wall: &Wall, tiles: &[&Tile]) -> Vec<f32> {
    /// The fractions of its length that a wall may be left with.
    const LEFT: [f32; 2] = [0.98, 0.94];
    const ROUNDING: f32 = 1.001;
    let of_tiles = tiles.first().map(|tile| tile.side * (wall.length / tile.side).round());
    let of_tiles = of_tiles.filter(|&length| (LEFT[1]..ROUNDING).contains(&(length / wall.length)));
    let lengths = of_tiles.into_iter().chain(LEFT.map(|share| wall.length * share));
    lengths.filter(|_| !wall.block).collect()
}

/// Copies of `entry` to try next. `piece` is what it was fitted as.
pub(super) fn alternatives(entry: &Entry, piece: &Piece) -> Vec<Entry> {
    /// Factors that take a piece's faces out of the planes of its neighbours'.
    const NUDGES: [Vec3; 4] = [
        Vec3::new(0.998, 1.0, 1.0),
        Vec3::new(1.0, 1.0, 1.04),
        Vec3::new(1.0, 1.0, 0.92),
        Vec3::new(1.0, 1.007, 0.8),
    ];
    const FLATTER: Vec3 = Vec3::new(1.0, 0.83, 1.0);
    /// The fractions of a floor's width that are kept. The last is a square within a hexagon.
    const SQUARES: [f32; 3] = [0.97, 0.85, 0.65];
    let scaled = |factor: Vec3| Entry { scale: Some(piece.fit.scale * factor), ..entry.clone() };
    let width = (piece.bounds.size() / piece.fit.scale).xz().min_element();
    let trimmed = |share: f32| Entry { length: Some(width * share), ..entry.clone() };
    match piece.role {
        Role::Gate | Role::Window => NUDGES.map(scaled).into(),
        Role::Floor => [scaled(FLATTER)].into_iter().chain(SQUARES.map(trimmed)).collect(),
        _ => Vec::new(),
    }
}
