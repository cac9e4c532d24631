//! The dungeon's title, story and numbered notes, in the panel.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use undercroft::layout::{Level, Note, Region};

use super::camera::FlyTo;
use super::{CurrentLevel, Document, on_click, theme};

/// The list scrolls, so that the controls below it stay in reach.
const LIST_HEIGHT: f32 = 132.0;
/// A longer list would slow every frame. Hovering still shows the other notes.
const MAX_LISTED: usize = 200;

/// Each note with its number, as on an exported plan.
pub fn numbered(level: &Level) -> impl Iterator<Item = (u32, &Note)> {
    (1..).zip(level.notes()).map(|(place, note)| (note.number.unwrap_or(place), note))
}

pub fn title(InMut(ui): InMut<Ui>, document: Res<Document>, current: CurrentLevel) {
    let (file, top) = (document.names.map(), &document.layout()[0]);
    let name = file.map(|file| file.file_name().unwrap_or_default().to_string_lossy());
    let Some(title) = current.level().title().or(name.as_deref()).or(top.title()) else { return };
    let label = ui.add(egui::Label::new(RichText::new(title).color(theme::ACCENT)).truncate());
    if let Some(file) = file {
        label.on_hover_text(file.display().to_string());
    }
}

/// Lists the story and the notes. A click on a note flies to it.
pub fn section(InMut(ui): InMut<Ui>, mut commands: Commands, current: CurrentLevel) {
    let level = current.level();
    if level.notes().is_empty() && level.story().is_none() {
        return;
    }
    let header = egui::CollapsingHeader::new(format!("Notes ({})", level.notes().len()));
    header.id_salt("notes").default_open(true).show_unindented(ui, |ui| {
        egui::ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
            if let Some(story) = level.story() {
                ui.label(RichText::new(story).small().italics());
            }
            for (number, note) in numbered(level).take(MAX_LISTED) {
                let text = RichText::new(format!("{number}. {}", note.text)).small();
                let line = ui.add(egui::Label::new(text).sense(egui::Sense::click()));
                let line = line.on_hover_text("Click to go there");
                on_click(line, &mut commands, FlyTo(Region::from(note.cell).grown(2)));
            }
        });
    });
}
