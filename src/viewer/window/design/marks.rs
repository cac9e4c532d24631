//! The tools for gates, keys and markers.

use bevy::prelude::*;
use bevy_egui::egui::{TextEdit, Ui};
use undercroft::Layout;
use undercroft::edit::Edit;
use undercroft::layout::{Facing, Gate, GateKind, KeyId, Level, Side};

use super::Outline;
use super::field::Field;
use crate::viewer::window::Step;
use crate::viewer::window::editor::Easel;
use crate::viewer::window::pointer::{Pointer, Tool};

const KINDS: [GateKind; 4] = [GateKind::Door, GateKind::Locked, GateKind::Secret, GateKind::Boss];
/// A card lists this many keys.
const MOST_KEYS: usize = 40;

#[derive(Resource)]
pub(super) struct Form {
    gate: Option<Side>,
    /// The key that a click lays. With none, it lays a new one.
    key: Option<KeyId>,
    key_name: Field,
    marker: String,
}

pub fn plugin(app: &mut App) {
    let form = Form { gate: None, key: None, key_name: default(), marker: "enemy".into() };
    app.insert_resource(form).add_systems(Update, use_tool.in_set(Step::Act));
}

fn use_tool(
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    mut form: ResMut<Form>,
    mut outline: ResMut<Outline>,
    mut easel: Easel,
) {
    let layout = easel.level();
    let clicked = pointer.cell.filter(|_| pointer.clicked);
    match (*tool, clicked) {
        (Tool::Lock, _) => {
            if pointer.clicked {
                form.gate = pointer.gate().or_else(|| nearest_gate(layout, &pointer));
            }
            let gate = form.gate.and_then(|side| layout.gate_on(side));
            gate.into_iter().flat_map(Gate::sides).for_each(|side| outline.add_side(side));
        }
        (Tool::Key, Some(cell)) => {
            let last = keys(easel.layout()).last().map(|key| key.0);
            let id =
                form.key.unwrap_or(last.map_or(KeyId(0), |last| KeyId(last.0.saturating_add(1))));
            easel.edit(Edit::PlaceKey(id, cell, Some(form.key_name.text.clone())));
            form.key = Some(id);
        }
        (Tool::Marker, Some(cell)) => {
            let here = layout.markers().iter().filter(|marker| marker.cell == cell);
            let (same, mut names): (Vec<_>, Vec<_>) =
                here.map(|marker| marker.name.clone()).partition(|name| name == form.marker.trim());
            names.extend(same.is_empty().then(|| form.marker.clone()));
            easel.edit(Edit::SetMarkers(cell, names));
        }
        _ => {}
    }
}

/// On the plan there are no pieces to hit.
fn nearest_gate(layout: &Level, pointer: &Pointer) -> Option<Side> {
    let (cell, point) = pointer.ground.zip(pointer.point)?;
    let sides = Facing::ALL.map(|facing| cell.side(facing)).into_iter();
    let distance = |side: &Side| side.to_world(1.0).xz().distance(point);
    sides
        .filter(|&side| layout.gate_on(side).is_some())
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Every key, in order, with its level and its name.
fn keys(levels: &Layout) -> Vec<(KeyId, usize, &str)> {
    let on_level = levels.iter().enumerate().flat_map(|(level, layout)| {
        layout
            .keys()
            .iter()
            .map(move |key| (key.id, level, layout.key_name(key.id).unwrap_or_default()))
    });
    let mut keys = Vec::from_iter(on_level);
    keys.sort_unstable();
    keys
}

/// Chooses one of the keys or, with the button that says `none`, no key. Says whether it changed.
fn key_choice(ui: &mut Ui, chosen: &mut Option<KeyId>, none: &str, levels: &Layout) -> bool {
    let before = *chosen;
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(chosen, None, none);
        for (id, _, name) in keys(levels).into_iter().take(MOST_KEYS) {
            ui.selectable_value(chosen, Some(id), format!("{} {name}", id.label()).trim());
        }
    });
    before != *chosen
}

pub(super) fn gate_card(InMut(ui): InMut<Ui>, form: Res<Form>, mut easel: Easel) {
    let gate = form.gate.and_then(|side| easel.level().gate_on(side).copied());
    let Some(gate) = gate else {
        return drop(ui.label("Click a gate."));
    };
    let (mut side, Gate { mut kind, mut key, mut is_one_way, .. }) = (gate.side(), gate);
    ui.strong(format!("Gate at {side}"));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        KINDS.into_iter().for_each(|it| _ = ui.selectable_value(&mut kind, it, it.to_string()))
    });
    key.take_if(|_| kind == GateKind::Door && gate.kind != kind);
    if key_choice(ui, &mut key, "No key", easel.layout()) && key.is_some() && kind == GateKind::Door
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
        easel.edit(Edit::SetGate(if is_one_way { new.one_way() } else { new }));
    }
}

pub(super) fn key_card(InMut(ui): InMut<Ui>, mut form: ResMut<Form>, mut easel: Easel) {
    let levels = easel.layout().clone();
    let has_changed = key_choice(ui, &mut form.key, "New key", &levels);
    let chosen = keys(&levels).into_iter().find(|key| Some(key.0) == form.key);
    if has_changed || chosen.is_some() {
        form.key_name.follow(chosen.map_or("", |key| key.2));
    }
    let is_renamed = form
        .key_name
        .show(ui, &easel, |it| TextEdit::singleline(it).hint_text("Name, such as iron"));
    let Some((id, level, _)) = chosen else { return form.key = None };
    if let Some(key) = levels[level].keys().iter().find(|key| is_renamed && key.id == id) {
        let rename = Edit::PlaceKey(id, key.cell, Some(form.key_name.text.clone()));
        form.key_name.write(level, rename, &mut easel);
    }
    if ui.button("Remove this key").clicked() {
        easel.edit_on(level, Edit::RemoveKey(id));
    }
    ui.small("The Gate tool gives it a gate to open.");
}

pub(super) fn marker_card(InMut(ui): InMut<Ui>, mut form: ResMut<Form>) {
    ui.add(TextEdit::singleline(&mut form.marker).hint_text("Name"));
    ui.horizontal(|ui| {
        for name in ["enemy", "loot", "trap"] {
            ui.selectable_value(&mut form.marker, name.into(), name);
        }
    });
}
