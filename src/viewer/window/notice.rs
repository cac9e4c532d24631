//! The status message that the panel shows about the last action.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::plugin::DungeonFailed;

use super::{theme, widgets};
use crate::program::{Failure, output};
use crate::viewer::platform;

/// Raise one to show it. It stays until it is dismissed or the next one comes.
#[derive(Event, Resource, Clone, Default, PartialEq)]
pub enum Notice {
    #[default]
    None,
    Done(String),
    /// A side effect of an edit. Later edits do not clear it.
    Warning(String),
    Error(String),
}

impl Notice {
    pub fn saved(path: &Path) -> Self {
        Self::Done(format!("Saved {}", platform::describe_location(path)))
    }

    /// Clears an error, when the user tries again.
    pub fn forget_error(&mut self) {
        if matches!(self, Self::Error(_)) {
            *self = Self::None;
        }
    }
}

impl From<Failure> for Notice {
    fn from(failure: Failure) -> Self {
        Self::Error(failure.message().into())
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Notice>().add_observer(show).add_observer(
        |failed: On<DungeonFailed>, mut commands: Commands| {
            commands.trigger(Notice::Error(failed.message.clone()));
        },
    );
}

fn show(notice: On<Notice>, mut shown: ResMut<Notice>) {
    if let Notice::Error(message) = &*notice {
        output::tell(format_args!("error: {message}"));
    }
    *shown = notice.clone();
}

pub fn section(InMut(ui): InMut<Ui>, mut notice: ResMut<Notice>) {
    let (text, color) = match &*notice {
        Notice::None => return,
        Notice::Done(text) => (text, theme::GOOD),
        Notice::Warning(text) => (text, theme::ACCENT),
        Notice::Error(text) => (text, theme::BAD),
    };
    // Backticks are for a terminal.
    let text = widgets::capitalized(text.replace('`', "\""));
    let card = widgets::card(ui, color, |ui| ui.add(egui::Label::new(text).selectable(false)));
    if card.interact(egui::Sense::click()).on_hover_text("Click to dismiss").clicked() {
        *notice = Notice::None;
    }
}
