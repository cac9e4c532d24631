//! Text fields. In a page they are the browser's own, which bring its clipboard, its fonts, its input
//! methods and a phone's keyboard.

use std::hash::Hash;

use bevy_egui::egui::{self, Id, Margin, TextEdit, Ui};

use super::fonts;
use crate::viewer::platform::{self, NativeField, Typed};

pub struct Field<'a> {
    id: Id,
    hint: &'a str,
    rows: usize,
    width: f32,
    takes_focus: bool,
}

impl<'a> Field<'a> {
    /// A field of one line, as wide as there is space for. The `hint` is shown while it is empty.
    pub fn new(id: impl Hash, hint: &'a str) -> Self {
        Self { id: Id::new(("field", id)), hint, rows: 1, width: f32::INFINITY, takes_focus: false }
    }

    pub fn id(&self) -> Id {
        self.id
    }

    pub fn rows(self, rows: usize) -> Self {
        Self { rows, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// It takes the keyboard when it appears, with all its text selected.
    pub fn focused(self) -> Self {
        Self { takes_focus: true, ..self }
    }

    pub fn show(&self, ui: &mut Ui, text: &mut String) -> Typed {
        let frame = ui.ctx().cumulative_pass_nr();
        let last_shown = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or(self.id.with("shown"), 0), frame)
        });
        let wants_focus = self.takes_focus && (last_shown + 1 < frame || ui.is_sizing_pass());
        let edit =
            if self.rows > 1 { TextEdit::multiline(text) } else { TextEdit::singleline(text) };
        let edit =
            edit.id(self.id).hint_text(self.hint).desired_rows(self.rows).desired_width(self.width);
        let mut output =
            edit.margin(Margin::symmetric(7, 5)).interactive(!platform::HAS_OWN_FIELDS).show(ui);
        let response = &output.response;

        let shown = response.rect.intersect(ui.clip_rect());
        let top_layer =
            ui.memory(|memory| memory.top_modal_layer()).or(ui.ctx().layer_id_at(shown.center()));
        let is_uncovered =
            shown.is_positive() && top_layer.is_none_or(|layer| layer == ui.layer_id());
        let native = NativeField {
            id: self.id.value(),
            rect: [shown.min.x, shown.min.y, shown.width(), shown.height()],
            hint: self.hint,
            is_multiline: self.rows > 1,
            wants_focus: self.takes_focus,
        };
        if is_uncovered
            && ui.is_enabled()
            && let Some(typed) = platform::show_field(&native, text)
        {
            return typed;
        }
        fonts::cover(ui.ctx(), text);
        let is_left =
            response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
        let typed = Typed {
            is_changed: response.changed(),
            has_focus: response.has_focus(),
            is_entered: is_left && ui.input(|input| input.key_pressed(egui::Key::Enter)),
            is_left,
        };
        if wants_focus
            || self.takes_focus && ui.memory(|memory| memory.focused().is_none()) && !is_left
        {
            response.request_focus();
            let all = egui::text::CCursorRange::two(
                egui::text::CCursor::new(0),
                egui::text::CCursor::new(text.chars().count()),
            );
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui.ctx(), self.id);
        }
        typed
    }

    /// Shows text that is kept elsewhere and is `now`, but for the spaces around it. Returns what the
    /// field has.
    pub fn show_text(&self, ui: &mut Ui, now: &str) -> (String, Typed) {
        let kept = ui.data(|data| data.get_temp::<String>(self.id));
        let mut text = kept.filter(|text| text.trim() == now.trim()).unwrap_or_else(|| now.into());
        let typed = self.show(ui, &mut text);
        ui.data_mut(|data| data.insert_temp(self.id, text.clone()));
        (text, typed)
    }
}
