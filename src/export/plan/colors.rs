//! The colours of a plan, and what they become in black and white.

use crate::canvas::Color;
use crate::layout::{GateKind, RoomRole, Slope};

pub(in crate::export) const INK: Color = [44, 40, 42];
pub(in crate::export) const WHITE: Color = [255, 255, 255];
pub(super) const PAPER: Color = [236, 230, 216];
pub(super) const EARTH: Color = [245, 229, 201];
pub(super) const GRID: Color = [206, 200, 188];
pub(super) const SHADOW: Color = [196, 187, 169];
pub(super) const HATCHING: Color = [104, 96, 88];
pub(super) const LABEL: Color = [102, 94, 86];
pub(super) const WINDOW: Color = [150, 208, 240];
pub(super) const NOTE: Color = [58, 84, 150];
pub(super) const SECRET: Color = [104, 48, 156];
pub(super) const WATER: Color = [168, 206, 226];
pub(super) const RIPPLE: Color = [92, 146, 180];
pub(super) const RAIL: Color = [128, 96, 64];
pub(super) const STEP: Color = [140, 132, 120];
pub(super) const PROP: Color = [206, 190, 164];
pub(super) const MARKER: Color = [32, 132, 124];

pub(in crate::export) fn room_color(role: RoomRole) -> Color {
    match role {
        RoomRole::Start => [198, 232, 196],
        RoomRole::Boss => [246, 196, 188],
        RoomRole::Treasure => [250, 229, 160],
        RoomRole::Plain => [252, 248, 238],
    }
}

pub(super) fn gate_color(kind: GateKind) -> Color {
    match kind {
        GateKind::Door => [196, 138, 78],
        GateKind::Locked => [112, 126, 148],
        GateKind::Boss => [214, 44, 40],
        GateKind::Secret => [150, 88, 200],
        GateKind::Portcullis => WHITE,
    }
}

pub(super) fn flight_color(slope: Slope) -> Color {
    match slope {
        Slope::Up => [226, 234, 244],
        Slope::Down => [186, 178, 196],
    }
}

/// Lines and letters become black, and all that they enclose white. The grid stays faint.
pub(super) fn black_or_white(color: Color) -> Color {
    match color {
        GRID => [190; 3],
        INK | HATCHING | LABEL | NOTE | SECRET | RIPPLE | RAIL | STEP | MARKER => [0; 3],
        _ => WHITE,
    }
}
