//! A field for some text of the dungeon. Each letter is an edit at once, so that nothing typed is
//! ever outside the document, and all that is typed in one go is one step of undo.

use bevy_egui::egui::{TextEdit, Ui};
use undercroft::edit::Edit;

use crate::viewer::window::editor::Easel;

#[derive(Default)]
pub(super) struct Field {
    /// As the dungeon has it, but for blanks at its ends.
    pub text: String,
    has_begun: bool,
}

impl Field {
    /// Takes up what the dungeon has `now`, if something else has changed that.
    pub fn follow(&mut self, now: &str) {
        if self.text.trim() != now.trim() {
            *self = Self { text: now.into(), has_begun: false };
        }
    }

    /// Says whether the text has changed.
    pub fn show(&mut self, ui: &mut Ui, easel: &Easel, field: fn(&mut String) -> TextEdit) -> bool {
        let field = field(&mut self.text).desired_width(f32::INFINITY);
        let response = ui.add_enabled(easel.is_ready(), field);
        self.has_begun &= response.has_focus() || response.changed();
        response.changed()
    }

    /// Makes the edit that puts its text in the dungeon.
    pub fn write(&mut self, level: usize, edit: Edit, easel: &mut Easel) {
        if !std::mem::replace(&mut self.has_begun, true) {
            easel.begin();
        }
        easel.apply(level, [edit]);
    }
}
