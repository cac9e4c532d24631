//! The selected key: naming it, and dragging it to another cell or sending it to another level.

use bevy::prelude::*;
use bevy_egui::egui::{CursorIcon, Ui};
use egui_phosphor::regular as icons;
use undercroft::edit::Edit;
use undercroft::layout::{Cell, KeyId, Level};

use super::Verb;
use crate::viewer::window::interface::field::Field;
use crate::viewer::window::pointer::{cell_at, middle};
use crate::viewer::window::{Editor, Guides, Pointer, theme, widgets};

fn cell_of(level: &Level, id: KeyId) -> Option<Cell> {
    Some(level.keys().iter().find(|key| key.id == id)?.cell)
}

/// Draws a line from a key to each of its gates.
pub(super) fn link(level: &Level, id: Option<KeyId>, guides: &mut Guides) {
    let Some((id, cell)) = id.and_then(|id| Some((id, cell_of(level, id)?))) else { return };
    guides.region(cell.into(), theme::of_key(id));
    for gate in level.gates().iter().filter(|gate| gate.is_first() && gate.key == Some(id)) {
        guides.line(middle(cell), gate.middle(1.0).xz(), theme::of_key(id));
    }
}

pub(super) fn gesture(
    In(id): In<KeyId>,
    mut pointer: ResMut<Pointer>,
    mut guides: ResMut<Guides>,
    mut editor: Editor,
) {
    link(editor.level(), Some(id), &mut guides);
    let is_on_it = pointer.cell.is_some() && pointer.cell == cell_of(editor.level(), id);
    guides.cursor = is_on_it.then_some(CursorIcon::Move);
    if let Some(drag) = pointer.hold_if(is_on_it) {
        _ = editor.drag([Edit::PlaceKey(id, cell_at(drag.to), None)]);
    }
}

pub(super) fn page(
    (InMut(ui), In(id)): (InMut<Ui>, In<KeyId>),
    mut commands: Commands,
    mut editor: Editor,
) {
    let (layout, index) = (editor.layout().clone(), editor.index());
    let Some(cell) = cell_of(&layout[index], id) else { return };
    super::header(ui, &mut commands, icons::KEY, &format!("Key {}", id.label()), &[Verb::Delete]);
    let rename = |name| Edit::PlaceKey(id, cell, Some(name));
    editor.text(
        ui,
        Field::new(("key", id), "Name, such as iron"),
        layout[index].key_name(id),
        rename,
    );
    widgets::advice(ui, "Drag it to another cell.");
    for (other, level) in layout.iter().enumerate().filter(|&(other, _)| other != index) {
        if let Some(start) =
            level.start().filter(|_| ui.button(format!("Send it to level {other}")).clicked())
        {
            editor.edit_on(other, Edit::PlaceKey(id, start, None));
        }
    }
}
