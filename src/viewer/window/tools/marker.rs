//! The Marker tool: a click puts a named marker on a cell, for a game to find.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;
use undercroft::edit::Edit;

use super::Tool;
use crate::viewer::window::interface::field::Field;
use crate::viewer::window::interface::show;
use crate::viewer::window::{Editor, Guides, Pointer, theme, widgets};

impl Tool {
    pub const MARKER: Self = Self {
        name: "Marker",
        icon: icons::MAP_PIN,
        key: "M",
        hint: "Click a cell to put the marker there, or to take it away",
        gesture: |world| _ = world.run_system_cached(gesture),
        options: |world, ui| show(world, ui, options),
    };
}

#[derive(Resource)]
struct NewMarker(String);

pub fn plugin(app: &mut App) {
    app.insert_resource(NewMarker("enemy".into()));
}

fn gesture(
    pointer: Res<Pointer>,
    new: Res<NewMarker>,
    mut guides: ResMut<Guides>,
    mut editor: Editor,
) {
    let Some(cell) = pointer.cell else { return };
    guides.region(cell.into(), theme::MARKER);
    if pointer.clicked {
        let here = editor.level().markers().iter().filter(|marker| marker.cell == cell);
        let (same, mut names): (Vec<_>, Vec<_>) =
            here.map(|marker| marker.name.clone()).partition(|name| name == new.0.trim());
        names.extend(same.is_empty().then(|| new.0.clone()));
        editor.edit(Edit::SetMarkers(cell, names));
    }
}

fn options(InMut(ui): InMut<Ui>, mut new: ResMut<NewMarker>) {
    Tool::MARKER.heading(ui);
    Field::new("marker", "Name").show(ui, &mut new.0);
    widgets::segments(ui, &mut new.0, ["enemy", "loot", "trap"].map(|name| (name.into(), name)));
}
