//! The page for when nothing is selected: the dungeon's title, story and notes, and how to begin.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icons;
use undercroft::edit::Edit;
use undercroft::layout::Region;

use crate::viewer::window::camera::FlyTo;
use crate::viewer::window::interface::field::Field;
use crate::viewer::window::{CurrentLevel, Editor, TouchState, inspect, on_click, widgets};

/// A longer list would slow every frame. Hovering still shows the other notes.
const MAX_LISTED: usize = 200;

pub fn page(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    mut editor: Editor,
    current: CurrentLevel,
    touch: Res<TouchState>,
) {
    super::header(ui, &mut commands, icons::CASTLE_TURRET, "Dungeon", &[]);
    if !current.is_preview() {
        let top = editor.layout().clone();
        editor.text(ui, Field::new("title", "Title"), top[0].title(), Edit::SetTitle);
        editor.text(ui, Field::new("story", "Story").rows(3), top[0].story(), Edit::SetStory);
    }
    let how = match touch.is_in_use {
        true => {
            "Tap a room, a door, a wall or a prop to change it, and then drag it to move it. Drag anywhere else to orbit, and pinch to zoom."
        }
        false => {
            "Click a room, a door, a wall or a prop to change it, and then drag it to move it. Drag anywhere else to orbit, right-drag to pan, and scroll to zoom."
        }
    };
    widgets::advice(
        ui,
        &format!("{how} The Room tool, {}, drags out new rooms.", icons::SELECTION_PLUS),
    );
    let level = current.level();
    if !level.notes().is_empty() {
        widgets::caption(ui, "Notes");
    }
    for (number, note) in inspect::numbered(level).take(MAX_LISTED) {
        let text = RichText::new(format!("{number}. {}", note.text)).small();
        let line = ui.add(egui::Label::new(text).sense(egui::Sense::click()));
        on_click(
            line.on_hover_cursor(egui::CursorIcon::PointingHand),
            &mut commands,
            FlyTo(Region::from(note.cell).grown(2)),
        );
    }
}
