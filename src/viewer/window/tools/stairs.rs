//! The Stairs tool: a click leads stairs down to the level below, and adds that level if need be.

use bevy::prelude::*;
use egui_phosphor::regular as icons;
use undercroft::edit::Edit;
use undercroft::layout::Region;

use super::Tool;
use crate::viewer::window::interface::show;
use crate::viewer::window::pointer::{middle, nearest_side};
use crate::viewer::window::{Editor, Guides, Notice, Pointer, levels, theme, widgets};

impl Tool {
    pub const STAIRS: Self = Self {
        name: "Stairs",
        icon: icons::STAIRS,
        key: "7",
        hint: "Click the floor to lead stairs down, or stairs to take them away",
        gesture: |world| _ = world.run_system_cached(gesture),
        options: |world, ui| {
            Self::STAIRS.heading(ui);
            widgets::advice(
                ui,
                "They go down from the cell under the pointer, across its nearest side. Below the lowest level they make a new one.",
            );
            show(world, ui, levels::section);
        },
    };
}

fn gesture(
    mut commands: Commands,
    pointer: Res<Pointer>,
    mut guides: ResMut<Guides>,
    mut editor: Editor,
) {
    let (Some(from), level) = (pointer.point.map(nearest_side), editor.level()) else { return };
    let from = if level.is_floor(from.cell) { from } else { from.flipped() };
    if let Some(flight) =
        pointer.cell.into_iter().chain([from.cell]).find_map(|cell| level.flight_at(cell))
    {
        flight.cells().for_each(|cell| guides.region(cell.into(), theme::BAD));
        if pointer.clicked {
            editor.edit(Edit::RemoveStairs(flight.entry().beyond()));
        }
    } else if level.is_floor(from.cell) {
        let foot = from.beyond().step(from.facing);
        guides.region(Region::between(from.beyond(), foot), theme::ACCENT);
        guides.handle(middle(from.cell), theme::ACCENT, false);
        guides.label(middle(foot), "Down", theme::ACCENT);
        if pointer.clicked && editor.edit(Edit::AddStairs(from)) {
            let below = editor.index() + 1;
            commands.trigger(Notice::Done(format!("The stairs lead to level {below}. Choose that in the picture's corner to build there.")));
        }
    }
}
