//! Where things are in the viewer's window of 1280x720, for `xdotool`.

use undercroft::Level;

/// Puts the pointer on an empty part of the top bar.
pub const PARK: &str = "mousemove 520 8";
pub const NEW: &str = "145 22";
pub const SAVE: &str = "282 22";
pub const ROOM_TOOL: &str = "24 108";
pub const GENERATE_TAB: &str = "1082 65";
pub const KIT_TAB: &str = "1136 65";
/// The first two rows of the Edit tab: a room's name and note, or the dungeon's title and story.
pub const FIRST_FIELD: &str = "1130 137";
pub const SECOND_FIELD: &str = "1130 172";
pub const SEED_FIELD: &str = "1130 128";
/// The second of four choices in that first row: a locked door.
pub const LOCKED: &str = "1103 138";
/// The first picture of the palette, and its search field.
pub const FIRST_PROP: &str = "1050 200";
pub const PALETTE_SEARCH: &str = "1130 127";
/// In the Kit tab, with one kit of the user's own.
pub const ALL_MODELS: &str = "1065 186";

/// Where a point of `level` is on the plan as that opens. Whole numbers are the middles of cells.
pub fn on_plan(level: &Level, [x, y]: [f32; 2]) -> String {
    let (middle, space) = (glam::vec2(520.0, 348.0), glam::vec2(896.0, 560.0));
    let size = glam::uvec2(level.width(), level.height()).as_vec2();
    let at = middle + (glam::vec2(x, y) + 0.5 - size / 2.0) * (space / size).min_element();
    format!("{:.0} {:.0}", at.x, at.y)
}
