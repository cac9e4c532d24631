//! What a map's author wrote: its title, and its notes under their numbers.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use undercroft::layout::{Level, Note, Region};

use super::camera::FlyTo;
use super::document::Document;
use super::levels::CurrentLevel;
use super::panel::theme;

/// The list scrolls, so that the controls below it stay in reach.
const LIST_HEIGHT: f32 = 132.0;
/// A list of more would slow every frame. The pointer still finds the rest.
const MOST_LISTED: usize = 200;

/// Each note with its number, as on an exported plan.
pub fn numbered(layout: &Level) -> impl Iterator<Item = (u32, &Note)> {
    (1..).zip(layout.notes()).map(|(place, note)| (note.number.unwrap_or(place), note))
}

pub fn title(InMut(ui): InMut<Ui>, document: Res<Document>, current: CurrentLevel) {
    let Some(file) = document.names.map() else { return };
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let title = RichText::new(current.level().title().unwrap_or(&name)).color(theme::ACCENT);
    ui.add(egui::Label::new(title).truncate()).on_hover_text(file.display().to_string());
}

/// Lists the notes. A click on one flies to it.
pub fn section(InMut(ui): InMut<Ui>, mut commands: Commands, current: CurrentLevel) {
    let layout = current.level();
    if layout.notes().is_empty() {
        return;
    }
    let header = egui::CollapsingHeader::new(format!("Notes ({})", layout.notes().len()));
    header.id_salt("notes").default_open(true).show_unindented(ui, |ui| {
        egui::ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
            for (number, note) in numbered(layout).take(MOST_LISTED) {
                let text = RichText::new(format!("{number}. {}", note.text)).small();
                let line = ui.add(egui::Label::new(text).sense(egui::Sense::click()));
                if line.on_hover_text("Click to go there").clicked() {
                    commands.trigger(FlyTo(Region::from(note.cell).grown(2)));
                }
            }
        });
    });
}
