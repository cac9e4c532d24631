//! The tools. Each is one file, which has its gestures, its options and what the bar shows of it.

mod brush;
mod corridor;
mod door;
mod marker;
mod paste;
mod props;
mod room;
mod select;
mod stairs;
mod torch;
mod wall;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};
pub use paste::Clipboard;
pub use props::Held;

use super::interface::{Panels, Tab};
use super::pointer::CancelDrag;
use super::{CurrentLevel, Editor, Guides, Pointer, Step, TouchState, Walk, theme, widgets};

/// The tools in the bar, in order.
pub const TOOLS: [Tool; 11] = [
    Tool::SELECT,
    Tool::ROOM,
    Tool::CORRIDOR,
    Tool::DOOR,
    Tool::PROPS,
    Tool::TORCH,
    Tool::STAIRS,
    Tool::WALL,
    Tool::BRUSH,
    Tool::ERASER,
    Tool::MARKER,
];

/// What the left button does. The resource is the tool in hand.
#[derive(Resource, Clone, Copy)]
pub struct Tool {
    pub name: &'static str,
    icon: &'static str,
    /// The key that takes it.
    pub key: &'static str,
    /// How to use it, in a line.
    hint: &'static str,
    /// Acts on the pointer, in each frame.
    gesture: fn(&mut World),
    /// Draws its page of the inspector.
    pub options: fn(&mut World, &mut Ui),
}

impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Tool {
    /// The heading of its page.
    fn heading(self, ui: &mut Ui) {
        widgets::heading(ui, self.icon, self.name);
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Tool::SELECT)
        .add_plugins((brush::plugin, door::plugin, marker::plugin, paste::plugin))
        .add_plugins((props::plugin, room::plugin, wall::plugin))
        .add_systems(
            Update,
            (show_options, use_tool, end_drag, show_the_ground).chain().in_set(Step::Use),
        )
        .add_observer(|_: On<CancelDrag>, mut editor: Editor| editor.cancel());
}

fn show_options(tool: Res<Tool>, mut panels: ResMut<Panels>) {
    if tool.is_changed() && *tool != Tool::SELECT {
        panels.tab = Tab::Edit;
    }
}

fn use_tool(world: &mut World) {
    let tool = *world.resource::<Tool>();
    if tool != Tool::SELECT {
        world.resource_mut::<Pointer>().take_drag();
    }
    (tool.gesture)(world);
}

/// Makes all that a drag has done one step of undo.
fn end_drag(pointer: Res<Pointer>, mut editor: Editor) {
    if pointer.drag.is_some_and(|drag| drag.is_over && drag.is_taken) {
        editor.commit();
    }
}

/// A tool works over a grid, and over the walls of the level above.
fn show_the_ground(tool: Res<Tool>, current: CurrentLevel, mut guides: ResMut<Guides>) {
    guides.has_grid |= *tool != Tool::SELECT;
    if let Some(above) = current.index().checked_sub(1).filter(|_| guides.has_grid) {
        let above = &current.dungeon().layout()[above];
        guides.walls_of(above, above.region(), theme::MARKER.gamma_multiply(0.3));
    }
}

pub fn bar(world: &mut World, ui: &mut Ui, is_narrow: bool) {
    let in_hand = *world.resource::<Tool>();
    let length = if is_narrow { ui.available_width() } else { ui.available_height() };
    let side = (length / TOOLS.len() as f32).floor().min(widgets::LARGE);
    let gap = ((length - side * TOOLS.len() as f32) / TOOLS.len() as f32).floor().min(4.0);
    let layout = if is_narrow {
        egui::Layout::left_to_right(egui::Align::Center)
    } else {
        egui::Layout::top_down(egui::Align::Center)
    };
    ui.with_layout(layout, |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(gap);
        for tool in TOOLS {
            if widgets::tip(
                widgets::square(ui, tool.icon, side, tool == in_hand),
                tool.name,
                tool.key,
            )
            .clicked()
            {
                world.insert_resource(tool);
            }
        }
    });
}

/// The hint of the tool in hand, at the foot of the picture.
pub fn hint(
    InMut(ui): InMut<Ui>,
    tool: Res<Tool>,
    touch: Res<TouchState>,
    walk: Option<Res<Walk>>,
) {
    let text = match (*tool == Tool::SELECT, touch.is_in_use) {
        _ if walk.is_some() => return,
        (true, _) => return,
        (false, true) => format!("{} · two fingers move the view", tool.hint),
        (false, false) => format!("{} · right-drag orbits", tool.hint),
    };
    let bottom = ui.max_rect().center_bottom() - egui::vec2(0.0, 10.0);
    widgets::label(ui.painter(), bottom, Align2::CENTER_BOTTOM, text, theme::ACCENT);
}
