//! Where the panel is: at the left of a wide window, and a drawer at the foot of a narrow one.

use bevy::prelude::*;

/// In logical pixels.
pub const WIDTH: f32 = 272.0;
const CLOSED_HEIGHT: f32 = 60.0;
/// A portrait window narrower than this has the drawer.
const NARROW: f32 = 2.5 * WIDTH;
/// The share of the window that the open drawer takes.
const OPEN_SHARE: f32 = 0.55;

#[derive(Resource, Default)]
pub struct Drawer {
    pub is_open: bool,
    /// The width of a second panel beside the first, in logical pixels.
    pub docked: f32,
}

pub fn has_drawer(window: &Window) -> bool {
    window.width() < NARROW && window.width() < window.height()
}

impl Drawer {
    /// The part of the window that the panel leaves for the picture.
    pub fn stage(&self, window: &Window) -> Rect {
        let size = window.size();
        let (left, foot) = match has_drawer(window) {
            false => (WIDTH + self.docked, 0.0),
            true if self.is_open => (0.0, (OPEN_SHARE * size.y).round()),
            true => (0.0, CLOSED_HEIGHT),
        };
        Rect { min: vec2(left, 0.0), max: vec2(size.x.max(left + 1.0), (size.y - foot).max(1.0)) }
    }
}
