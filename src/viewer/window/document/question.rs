//! The dialog that asks whether to save unsaved edits.

use bevy::prelude::*;
use bevy_egui::egui::{self, Context};

use super::actions::{perform, unsaved_files};
use super::{Document, DocumentAction, Save};
use crate::viewer::window::workshop::SaveManifests;
use crate::viewer::window::{Workshop, widgets};

pub fn ask(
    InRef(context): InRef<Context>,
    mut commands: Commands,
    mut document: ResMut<Document>,
    workshop: Res<Workshop>,
) {
    let Some(action) = document.question.clone() else { return };
    let dialog = egui::Modal::new("unsaved".into()).show(context, |ui| {
        ui.heading("Save your edits first?");
        for file in unsaved_files(&action, &document, &workshop) {
            ui.label(format!("They would be saved as {}.", file.display()));
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if widgets::answer(ui, "Save") {
                if !document.is_saved() {
                    commands.trigger(Save(Some(document.save_path())));
                }
                if matches!(action, DocumentAction::Quit) {
                    commands.trigger(SaveManifests);
                }
                // If the save failed there are still edits, and the question comes again.
                commands.trigger(action.clone());
            }
            if widgets::answer(ui, "Discard edits") {
                commands.run_system_cached_with(perform, action);
            }
            widgets::answer(ui, "Cancel");
        });
    });
    if dialog.should_close() {
        document.question = None;
    }
}
