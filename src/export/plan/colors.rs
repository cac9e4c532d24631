//! The colours of a plan, and what they become in black and white.

use crate::canvas::{Color, lightness};
use crate::layout::RoomRole;

pub(in crate::export) const INK: Color = [34, 30, 30];
pub(in crate::export) const WHITE: Color = [255, 255, 255];
pub(in crate::export) const PAPER: Color = [250, 247, 238];
/// The second ink, for numbers and for what only the game master knows.
pub(in crate::export) const RED: Color = [158, 34, 28];
/// The wash under the hatching.
pub(super) const ROCK: Color = [224, 219, 208];
pub(super) const GRID: Color = [196, 192, 185];
pub(super) const EARTH: Color = [248, 242, 228];
pub(super) const WOOD: Color = [236, 222, 196];
pub(super) const STONE: Color = [214, 213, 210];
pub(super) const CLOTH: Color = [240, 222, 216];
pub(super) const HEM: Color = [196, 150, 142];
pub(super) const GOLD: Color = [244, 208, 96];
pub(super) const FLAME: Color = [232, 132, 52];
pub(super) const WATER: Color = [198, 222, 234];
pub(super) const SHALLOWS: Color = [222, 237, 243];
pub(super) const RIPPLE: Color = [84, 130, 160];

/// The tint of a room where a plan is too small for words.
pub(in crate::export) fn room_color(role: RoomRole) -> Color {
    match role {
        RoomRole::Start => [198, 232, 196],
        RoomRole::Boss => [246, 196, 188],
        RoomRole::Treasure => [250, 229, 160],
        RoomRole::Plain => [252, 248, 238],
    }
}

/// Both inks become black, the faintest tints white, and all else grey.
pub(in crate::export) fn black_and_white(color: Color) -> Color {
    match color {
        INK | RED => [0; 3],
        PAPER | EARTH | WOOD | ROCK => WHITE,
        WATER => [232; 3],
        _ => [lightness(color); 3],
    }
}
