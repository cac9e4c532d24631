//! The bar at the top: the document's files, undo, and what the viewer is busy with.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use egui_phosphor::regular as icons;
use undercroft::plugin::DungeonStatus;

use super::widgets::{self, on_click};
use super::{show, theme};
use crate::viewer::window::document::Save;
use crate::viewer::window::editor::{Redo, Undo};
use crate::viewer::window::files::{Dialog, OpenFiles};
use crate::viewer::window::{Document, DocumentAction, MainRoot, Tasks};

/// In a narrower window than this, the buttons have no words.
const WORDY: f32 = 900.0;

pub fn draw(world: &mut World, ui: &mut Ui, is_narrow: bool) {
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if !is_narrow {
            ui.add_space(6.0);
            ui.label(RichText::new("Undercroft").size(17.0).color(theme::ACCENT));
            ui.add_space(14.0);
        }
        show(world, ui, files);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            show(world, ui, sharing);
            ui.add_space(8.0);
            show(world, ui, status);
        });
    });
}

/// A button with an icon and, if there is space, its name.
fn button(ui: &mut Ui, icon: &str, name: &str, keys: &str) -> egui::Response {
    match ui.ctx().viewport_rect().width() >= WORDY {
        true => widgets::tip(ui.add(widgets::flat(format!("{icon}  {name}"))), name, keys),
        false => widgets::icon(ui, icon, name, keys),
    }
}

fn files(InMut(ui): InMut<Ui>, mut commands: Commands, document: Res<Document>) {
    on_click(button(ui, icons::FILE_PLUS, "New", ""), &mut commands, DocumentAction::Blank);
    on_click(button(ui, icons::FOLDER_OPEN, "Open", "Ctrl+O"), &mut commands, OpenFiles);
    on_click(button(ui, icons::FLOPPY_DISK, "Save", "Ctrl+S"), &mut commands, Save::default());
    if widgets::icon(ui, icons::FLOPPY_DISK_BACK, "Save as", "Ctrl+Shift+S").clicked() {
        commands.insert_resource(Dialog::save(&document));
    }
    ui.separator();
    let history = document.history();
    let undo = |ui: &mut Ui| widgets::icon(ui, icons::ARROW_U_UP_LEFT, "Undo", "Ctrl+Z");
    on_click(ui.add_enabled(history.can_undo(), undo), &mut commands, Undo);
    let redo = |ui: &mut Ui| widgets::icon(ui, icons::ARROW_U_UP_RIGHT, "Redo", "Ctrl+Y");
    on_click(ui.add_enabled(history.can_redo(), redo), &mut commands, Redo);
}

fn sharing(InMut(ui): InMut<Ui>, mut commands: Commands) {
    let export = ui.add(widgets::primary(format!("{}  Export", icons::EXPORT)));
    if widgets::tip(export, "Export for a game or a table", "Ctrl+E").clicked() {
        commands.insert_resource(Dialog::Export);
    }
    ui.add_space(4.0);
    if button(ui, icons::SHARE_NETWORK, "Share", "").clicked() {
        commands.insert_resource(Dialog::Share(None));
    }
    if ui.ctx().viewport_rect().width() >= WORDY
        && widgets::icon(ui, icons::KEYBOARD, "Keys", "F1").clicked()
    {
        commands.insert_resource(Dialog::Keys);
    }
}

/// The progress of any task, or else the dungeon's title.
fn status(
    InMut(ui): InMut<Ui>,
    status: Single<&DungeonStatus, With<MainRoot>>,
    (tasks, document): (Res<Tasks>, Res<Document>),
) {
    let percent = |share: f32| format!(" {:.0}%", share * 100.0);
    let text = match (**status, tasks.most_important()) {
        (DungeonStatus::Loading { progress }, _) if progress > 0.0 => {
            format!("Building…{}", percent(progress))
        }
        (DungeonStatus::Loading { .. }, _) => "Building…".into(),
        (_, Some(task)) => {
            format!("{task}…{}", tasks.progress_of(task).map(percent).unwrap_or_default())
        }
        _ => {
            let title = document.layout()[0].title().map_or_else(|| document.stem(), String::from);
            if document.is_saved() { title } else { format!("{title}  •  unsaved") }
        }
    };
    let middle = Layout::centered_and_justified(egui::Direction::LeftToRight);
    ui.with_layout(middle, |ui| {
        ui.add(egui::Label::new(RichText::new(text).color(theme::QUIET)).truncate())
    });
}
