//! The tools for gates, keys and markers.

use bevy::prelude::*;
use bevy_egui::egui::{TextEdit, Ui};
use undercroft::Layout;
use undercroft::edit::Edit;
use undercroft::layout::{Gate, GateKind, KeyId, Level, Side};

use super::Outline;
use super::field::TextField;
use crate::viewer::window::gates::GATE_KINDS;
use crate::viewer::window::pointer::cell_at;
use crate::viewer::window::{Editor, Pointer, Step, Tool, theme};
const MAX_KEYS: usize = 40;

#[derive(Resource)]
pub(super) struct LockForm {
    gate: Option<Side>,
    /// The key that a click places. If `None`, a click places a new key.
    key: Option<KeyId>,
    key_name: TextField,
    marker: String,
}

pub fn plugin(app: &mut App) {
    let form = LockForm { gate: None, key: None, key_name: default(), marker: "enemy".into() };
    app.insert_resource(form).add_systems(Update, use_tool.in_set(Step::Act));
}

fn use_tool(
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    mut form: ResMut<LockForm>,
    mut outline: ResMut<Outline>,
    mut editor: Editor,
) {
    let level = editor.level();
    let clicked = pointer.cell.filter(|_| pointer.clicked);
    match (*tool, clicked) {
        (Tool::Lock, _) => {
            if pointer.clicked {
                form.gate = pointer.gate().or_else(|| nearest_gate(level, &pointer));
            }
            let gate = form.gate.and_then(|side| level.gate_on(side));
            outline.add(level, gate.into_iter().flat_map(Gate::sides));
        }
        (Tool::Key, Some(cell)) => {
            let last = keys(editor.layout()).last().map(|key| key.0);
            let id =
                form.key.unwrap_or(last.map_or(KeyId(0), |last| KeyId(last.0.saturating_add(1))));
            editor.edit(Edit::PlaceKey(id, cell, Some(form.key_name.text.clone())));
            form.key = Some(id);
        }
        (Tool::Marker, Some(cell)) => {
            let here = level.markers().iter().filter(|marker| marker.cell == cell);
            let (same, mut names): (Vec<_>, Vec<_>) =
                here.map(|marker| marker.name.clone()).partition(|name| name == form.marker.trim());
            names.extend(same.is_empty().then(|| form.marker.clone()));
            editor.edit(Edit::SetMarkers(cell, names));
        }
        _ => {}
    }
}

/// On the plan there are no pieces to hit.
fn nearest_gate(level: &Level, pointer: &Pointer) -> Option<Side> {
    let point = pointer.point?;
    let sides = cell_at(point).sides().into_iter();
    let distance = |side: &Side| side.to_world(1.0).xz().distance(point);
    sides
        .filter(|&side| level.gate_on(side).is_some())
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Every key, in order, with its level and its name.
fn keys(layout: &Layout) -> Vec<(KeyId, usize, &str)> {
    let mut keys = Vec::new();
    for (index, level) in layout.iter().enumerate() {
        let ids = level.keys().iter().map(|key| key.id);
        keys.extend(ids.map(|id| (id, index, level.key_name(id).unwrap_or_default())));
    }
    keys.sort_unstable();
    keys
}

/// A row of keys to choose from, after a button labelled `none`. Returns whether the choice changed.
fn key_choice(ui: &mut Ui, chosen: &mut Option<KeyId>, none: &str, layout: &Layout) -> bool {
    let before = *chosen;
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(chosen, None, none);
        for (id, _, name) in keys(layout).into_iter().take(MAX_KEYS) {
            ui.selectable_value(chosen, Some(id), format!("{} {name}", id.label()).trim());
        }
    });
    before != *chosen
}

pub(super) fn gate_card(InMut(ui): InMut<Ui>, form: Res<LockForm>, mut editor: Editor) {
    let gate = form.gate.and_then(|side| editor.level().gate_on(side).copied());
    let Some(gate) = gate else {
        return drop(ui.label("Click a gate."));
    };
    let (mut side, Gate { mut kind, mut key, mut is_one_way, .. }) = (gate.side(), gate);
    ui.strong(format!("Gate at {side}"));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        theme::choices(ui, &mut kind, GATE_KINDS.map(|kind| (kind, kind)));
    });
    key.take_if(|_| kind == GateKind::Door && gate.kind != kind);
    if key_choice(ui, &mut key, "No key", editor.layout())
        && key.is_some()
        && kind == GateKind::Door
    {
        kind = GateKind::Locked;
    }
    ui.horizontal(|ui| {
        ui.checkbox(&mut is_one_way, "One-way")
            .on_hover_text(format!("It opens only going {}", side.facing));
        if ui.button("Turn round").clicked() {
            side = side.flipped();
        }
    });
    if (side, kind, key, is_one_way) != (gate.side(), gate.kind, gate.key, gate.is_one_way) {
        let new = Gate::new(side, kind, key);
        editor.edit(Edit::SetGate(if is_one_way { new.one_way() } else { new }));
    }
}

pub(super) fn key_card(InMut(ui): InMut<Ui>, mut form: ResMut<LockForm>, mut editor: Editor) {
    let layout = editor.layout().clone();
    let has_changed = key_choice(ui, &mut form.key, "New key", &layout);
    let chosen = keys(&layout).into_iter().find(|key| Some(key.0) == form.key);
    if has_changed || chosen.is_some() {
        form.key_name.follow(chosen.map_or("", |key| key.2));
    }
    let name = &mut form.key_name;
    let is_renamed =
        name.show(ui, &editor, |text| TextEdit::singleline(text).hint_text("Name, such as iron"));
    let Some((id, level, _)) = chosen else { return form.key = None };
    if let Some(key) = layout[level].keys().iter().find(|key| is_renamed && key.id == id) {
        let rename = Edit::PlaceKey(id, key.cell, Some(form.key_name.text.clone()));
        form.key_name.write(level, rename, &mut editor);
    }
    if ui.button("Remove this key").clicked() {
        editor.edit_on(level, Edit::RemoveKey(id));
    }
    ui.small("The Gate tool gives it a gate to open.");
}

pub(super) fn marker_card(InMut(ui): InMut<Ui>, mut form: ResMut<LockForm>) {
    ui.add(TextEdit::singleline(&mut form.marker).hint_text("Name"));
    let names = ["enemy", "loot", "trap"].map(|name| (name.into(), name));
    ui.horizontal(|ui| theme::choices(ui, &mut form.marker, names));
}
