//! The Corridor tool: a drag from one room to another digs a passage between them.

use bevy::prelude::*;
use bevy_egui::egui::CursorIcon;
use egui_phosphor::regular as icons;
use undercroft::edit::Edit;

use super::Tool;
use crate::viewer::window::pointer::cell_at;
use crate::viewer::window::{Editor, Guides, Pointer, theme, widgets};

impl Tool {
    pub const CORRIDOR: Self = Self {
        name: "Corridor",
        icon: icons::PATH,
        key: "3",
        hint: "Drag from one room to another",
        gesture: |world| _ = world.run_system_cached(gesture),
        options: |_, ui| {
            Self::CORRIDOR.heading(ui);
            widgets::advice(
                ui,
                "It finds its own way through the rock, and has a door at each room. It may also end in another corridor, or in rock. To lay one cell by cell, use the Brush.",
            );
        },
    };
}

fn gesture(pointer: Res<Pointer>, mut guides: ResMut<Guides>, mut editor: Editor) {
    if let Some(drag) = pointer.drag.filter(|drag| drag.has_moved) {
        let outcome = editor.drag([Edit::Connect(cell_at(drag.from), cell_at(drag.to))]);
        guides.line(drag.from, drag.to, theme::ACCENT.gamma_multiply(0.6));
        guides.handle(drag.from, theme::ACCENT, false);
        if let Err(why) = outcome {
            guides.label(drag.to, widgets::capitalized(why), theme::BAD);
        }
    }
    let Some(cell) = pointer.point.map(cell_at) else { return };
    guides.cursor = Some(CursorIcon::Crosshair);
    match editor.level().room_at(cell) {
        Some(room) => guides.floor(editor.level(), &room.cells, theme::ACCENT),
        None => guides.region(cell.into(), theme::ACCENT),
    }
}
