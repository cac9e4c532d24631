//! The question that stands between unsaved edits and losing them.

use bevy::prelude::*;
use bevy_egui::egui::{self, Context};

use super::actions::{go, unsaved_files};
use super::{Document, Leave, Save};
use crate::viewer::window::workshop::{SaveManifests, Workshop};

/// Asks what to do with unsaved edits, when something waits on the answer.
pub fn ask(
    InRef(context): InRef<Context>,
    mut commands: Commands,
    mut document: ResMut<Document>,
    workshop: Res<Workshop>,
) {
    let Some(leave) = document.question.clone() else { return };
    let dialog = egui::Modal::new("unsaved".into()).show(context, |ui| {
        ui.heading("Save your edits first?");
        for file in unsaved_files(&leave, &document, &workshop) {
            ui.label(format!("They would be saved as {}.", file.display()));
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui.button("Save").clicked() {
                if !document.is_saved() {
                    commands.trigger(Save::default());
                }
                if matches!(leave, Leave::Quit) {
                    commands.trigger(SaveManifests);
                }
                // If the save failed there are still edits, and the question comes again.
                commands.trigger(leave.clone());
                ui.close();
            }
            if ui.button("Discard edits").clicked() {
                commands.run_system_cached_with(go, leave);
                ui.close();
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
    });
    if dialog.should_close() {
        document.question = None;
    }
}
