//! The Torch tool: a click hangs a torch on a wall, or takes one away.

use bevy::prelude::*;
use egui_phosphor::regular as icons;
use undercroft::edit::Edit;
use undercroft::kit::Role;

use super::Tool;
use crate::viewer::window::{Editor, Guides, Pointer, theme, widgets};

impl Tool {
    pub const TORCH: Self = Self {
        name: "Torch",
        icon: icons::FLAME,
        key: "6",
        hint: "Click a wall to hang a torch, or a torch to take it away",
        gesture: |world| _ = world.run_system_cached(gesture),
        options: |_, ui| {
            Self::TORCH.heading(ui);
            widgets::advice(
                ui,
                "To move a torch, select it and drag it to another wall. To darken a whole room, select the room and choose its light.",
            );
        },
    };
}

fn gesture(pointer: Res<Pointer>, mut guides: ResMut<Guides>, mut editor: Editor) {
    let Some(wall) = pointer.side(editor.level()) else { return };
    let is_there = pointer.piece.is_some_and(|piece| piece.role == Role::Torch);
    guides.wall(editor.level(), wall, if is_there { theme::BAD } else { theme::ACCENT });
    if pointer.clicked {
        editor.edit(Edit::SetTorch(wall, !is_there));
    }
}
