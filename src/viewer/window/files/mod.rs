//! Opening, saving, exporting and sharing, and the dialogs that ask about those.

mod export;
pub mod names;
mod open;
mod save;
mod settings;
mod share;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Context, Layout, Ui};
#[cfg(browser)]
pub use open::open_chosen;
pub use open::{OpenFiles, browse};
use save::WriteFile;

use super::document::MapFiles;
use super::interface::field::Field;
use super::interface::show;
use super::{Document, DocumentAction, Notice, shortcuts, widgets};
use crate::program::source::parse_tiles;
use crate::viewer::platform::{self, HAS_DISK};

/// In logical pixels.
const WIDTH: f32 = 400.0;
/// What a dialog leaves of a small window's width, and of its height.
const MARGIN: f32 = 48.0;

/// The dialog that is open, if any.
#[derive(Resource, Clone)]
pub enum Dialog {
    /// With the path that is typed, since not every desktop has a file dialog.
    Open(String),
    Save(String),
    Export,
    /// With its text, once that has been made.
    Share(Option<String>),
    Keys,
    /// Which of these layers of a Tiled map is its floor, or else which tiles, as typed.
    Layer(MapFiles, Vec<String>, String),
    /// Which of the maps of a folder is to be opened.
    Map(MapFiles),
    /// Whether to write over this file.
    Replace(PathBuf, WriteFile),
    /// Whether to open the edits that were unsaved when the viewer last stopped.
    Restore(PathBuf),
}

impl Dialog {
    pub fn save(document: &Document) -> Self {
        Self::Save(document.save_path().to_string_lossy().into())
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((export::plugin, open::plugin));
}

pub fn draw_dialog(world: &mut World, context: &Context) {
    let Some(mut dialog) = world.remove_resource::<Dialog>() else { return };
    let id = egui::Id::new(("dialog", std::mem::discriminant(&dialog)));
    let space = context.viewport_rect().size() - egui::Vec2::splat(MARGIN);
    let frame = egui::Frame::window(&context.global_style()).corner_radius(10);
    let modal = egui::Modal::new(id).frame(frame).show(context, |ui| {
        ui.set_width(
            if matches!(dialog, Dialog::Export) { export::WIDTH } else { WIDTH }.min(space.x),
        );
        egui::ScrollArea::vertical()
            .max_height(space.y)
            .min_scrolled_height(space.y)
            .show(ui, |ui| contents(world, ui, &mut dialog));
    });
    world.flush();
    // It may have led on to another.
    if !modal.should_close() && !world.contains_resource::<Dialog>() {
        world.insert_resource(dialog);
    }
}

fn contents(world: &mut World, ui: &mut Ui, dialog: &mut Dialog) {
    match dialog {
        Dialog::Open(typed) => _ = world.run_system_cached_with(open::dialog, (ui, typed)),
        Dialog::Save(typed) => _ = world.run_system_cached_with(save::dialog, (ui, typed)),
        Dialog::Export => show(world, ui, export::dialog),
        Dialog::Share(text) => _ = world.run_system_cached_with(share::dialog, (ui, text)),
        Dialog::Keys => {
            ui.heading("Keys");
            shortcuts::list(ui);
            answers(ui, None);
        }
        Dialog::Layer(files, layers, tiles) => {
            ui.heading("Which layer is the floor?");
            for layer in layers.iter().filter(|layer| widgets::answer(ui, layer)) {
                let mut files = files.clone();
                files.options.floor_layer = Some(layer.clone());
                world.trigger(DocumentAction::Open(files));
            }
            widgets::caption(ui, "Or which tiles?");
            let is_entered =
                Field::new("tiles", "Their global ids, as in 5,12-14").show(ui, tiles).is_entered;
            if answers(ui, Some("Open")) || is_entered {
                match tiles.split(',').map(parse_tiles).collect() {
                    Ok(ids) => {
                        ui.close();
                        files.options.floor_tiles = ids;
                        world.trigger(DocumentAction::Open(files.clone()));
                    }
                    Err(why) => world.trigger(Notice::Error(why.into())),
                }
            }
        }
        Dialog::Map(files) => {
            ui.heading("Which map?");
            for path in &files.paths {
                let above = path.ancestors().nth(2).unwrap_or(Path::new(""));
                if widgets::answer(ui, &path.strip_prefix(above).unwrap_or(path).to_string_lossy())
                {
                    world.trigger(DocumentAction::Open(MapFiles {
                        paths: vec![path.clone()],
                        ..files.clone()
                    }));
                }
            }
            answers(ui, None);
        }
        Dialog::Replace(file, job) => {
            ui.heading(format!("Replace {}?", file.display()));
            if answers(ui, Some("Replace")) {
                _ = world.run_system_cached_with(save::write, job.clone());
            }
        }
        Dialog::Restore(draft) => {
            ui.heading("Go on where you were?");
            ui.label(format!(
                "Undercroft stopped before your edits to \"{}\" were saved.",
                draft.file_stem().unwrap_or_default().display()
            ));
            if widgets::answer(ui, "Discard them") {
                platform::discard_draft(draft);
            }
            if answers(ui, Some("Restore")) {
                world.trigger(DocumentAction::Open(MapFiles {
                    paths: vec![draft.clone()],
                    is_draft: true,
                    ..default()
                }));
            }
        }
    }
}

/// The buttons at the foot of a dialog, which close it. Returns whether the one for `verb` was clicked.
fn answers(ui: &mut Ui, verb: Option<&str>) -> bool {
    ui.add_space(8.0);
    let size = egui::vec2(ui.available_width(), 30.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let is_clicked = verb.is_some_and(|verb| ui.add(widgets::primary(verb)).clicked());
        if ui.add(widgets::flat(if verb.is_some() { "Cancel" } else { "Close" })).clicked()
            || is_clicked
        {
            ui.close();
        }
        is_clicked
    });
    row.inner
}

enum PathChoice {
    Typed(PathBuf),
    /// The system's dialog is to ask.
    Browse,
}

/// A field for a path and the dialog's buttons. Returns the choice once the user has made one.
fn ask_for_path(ui: &mut Ui, typed: &mut String, hint: &str, verb: &str) -> Option<PathChoice> {
    const BROWSE_WIDTH: f32 = 100.0;
    let row = ui.horizontal(|ui| {
        let width = ui.available_width() - if HAS_DISK { BROWSE_WIDTH } else { 0.0 };
        let is_entered = Field::new(verb, hint).width(width).focused().show(ui, typed).is_entered;
        (is_entered, HAS_DISK && ui.button("Browse…").clicked())
    });
    let (is_entered, is_browsing) = row.inner;
    let is_confirmed = answers(ui, Some(verb)) || is_entered;
    if is_entered || is_browsing {
        ui.close();
    }
    // A path copied from a file manager often comes in quotes.
    let path = Some(typed.trim().trim_matches('"')).filter(|path| !path.is_empty());
    match path {
        Some(path) if is_confirmed => Some(PathChoice::Typed(path.into())),
        _ => (is_confirmed || is_browsing).then_some(PathChoice::Browse),
    }
}
