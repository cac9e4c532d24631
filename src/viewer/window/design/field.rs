//! A text field that edits the document. Each keystroke is applied at once, so that a save never
//! misses one, and a run of typing is one undo step.

use bevy_egui::egui::{TextEdit, Ui};
use undercroft::edit::Edit;

use crate::viewer::window::Editor;

#[derive(Default)]
pub(super) struct TextField {
    /// Equal to the document's text, except for leading and trailing spaces.
    pub text: String,
    has_begun: bool,
}

impl TextField {
    /// Resets the field to the document's text, `now`, if something else has changed that.
    pub fn follow(&mut self, now: &str) {
        if self.text.trim() != now.trim() {
            *self = Self { text: now.into(), has_begun: false };
        }
    }

    /// Returns whether the text has changed.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        field: fn(&mut String) -> TextEdit,
    ) -> bool {
        let field = field(&mut self.text).desired_width(f32::INFINITY);
        let response = ui.add_enabled(editor.is_ready(), field);
        self.has_begun &= response.has_focus() || response.changed();
        response.changed()
    }

    /// Applies the edit that stores the text.
    pub fn write(&mut self, level: usize, edit: Edit, editor: &mut Editor) {
        if !std::mem::replace(&mut self.has_begun, true) {
            editor.begin();
        }
        editor.apply(level, [edit]);
    }
}
