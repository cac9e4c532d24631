//! Sharing a dungeon as text: a link from a page, and a recipe from a desktop.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::{Dialog, answers};
use crate::viewer::platform::{self, HAS_DISK};
use crate::viewer::window::{Document, KitList, MainDungeon, Notice, theme, widgets};

/// How much of the text is shown.
const MAX_SHOWN: usize = 400;

pub(super) fn dialog(
    (InMut(ui), InMut(text)): (InMut<Ui>, InMut<Option<String>>),
    mut commands: Commands,
    (document, kit_list, dungeon): (Res<Document>, Res<KitList>, MainDungeon),
) {
    ui.heading("Share");
    if text.is_none() {
        let layout = document.layout_to_save(&kit_list);
        *text =
            platform::share(&layout, document.pure_recipe(), &kit_list.current, dungeon.options());
    }
    let Some(text) = text else {
        ui.label("No recipe gives this dungeon as it is now. Save it, and send the file: it opens in the viewer, in the page and in a game.");
        if answers(ui, Some("Save")) {
            commands.insert_resource(Dialog::save(&document));
        }
        return;
    };
    let (noun, advice) = match HAS_DISK {
        true => (
            "recipe",
            "This recipe gives the same dungeon anywhere. Paste it into a .toml file, and open that.",
        ),
        false => (
            "link",
            "This link opens the dungeon as it is now, with your edits. It cannot hold a kit of your own.",
        ),
    };
    widgets::advice(ui, advice);
    let shown = RichText::new(String::from_iter(text.chars().take(MAX_SHOWN))).monospace().small();
    widgets::card(ui, theme::QUIET, |ui| ui.add(egui::Label::new(shown.color(theme::TEXT)).wrap()));
    if answers(ui, Some(&format!("Copy the {noun}"))) {
        ui.ctx().copy_text(text.clone());
        commands.trigger(Notice::Done(format!("Copied the {noun}.")));
    }
}
