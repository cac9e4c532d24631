//! Where the panels are. A wide window has the tools at its left and the inspector at its right. A
//! narrow one has both at its foot, where the inspector is a sheet that can be put away.

use bevy::prelude::*;

/// In logical pixels.
pub const TOP_BAR: f32 = 44.0;
pub const TOOL_BAR: f32 = 48.0;
pub const DOCK: f32 = 68.0;
pub const INSPECTOR: f32 = 288.0;
/// A window that is narrower than this has its panels at the foot.
const NARROW: f32 = 720.0;
/// The share of the window's height that the open sheet takes.
const SHEET_SHARE: f32 = 0.42;

/// A page of the inspector.
#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::VariantArray)]
pub enum Tab {
    /// The selection, or the tool's options.
    #[default]
    Edit,
    Generate,
    Kit,
    View,
    Inspect,
}

#[derive(Resource, Default)]
pub struct Panels {
    pub tab: Tab,
    pub is_sheet_open: bool,
    /// The width of a further panel at the left of the picture, in logical pixels.
    pub docked: f32,
}

pub fn is_narrow(window: &Window) -> bool {
    window.width() < NARROW
}

impl Panels {
    /// The height of the inspector in a narrow window.
    pub fn sheet(&self, window: &Window) -> f32 {
        if self.is_sheet_open { (SHEET_SHARE * window.height()).round() } else { 0.0 }
    }

    /// The part of the window that the panels leave for the picture.
    pub fn stage(&self, window: &Window) -> Rect {
        let (min, taken) = match is_narrow(window) {
            true => (vec2(0.0, TOP_BAR), vec2(0.0, DOCK + TOOL_BAR + self.sheet(window))),
            false => (vec2(TOOL_BAR + self.docked, TOP_BAR), vec2(INSPECTOR, DOCK)),
        };
        Rect { min, max: (window.size() - taken).max(min + 1.0) }
    }
}
