//! The selected gate: its kind, its key, and the way that it opens.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;
use undercroft::edit::Edit;
use undercroft::layout::{Gate, GateKind, Layout, Side};

use super::Verb;
use crate::viewer::window::gates::{SetGates, all_gates};
use crate::viewer::window::{Editor, widgets};

/// More keys than this are not offered.
const MAX_KEYS: usize = 40;

/// Returns the kind that is clicked, if any.
pub fn choose_gate_kind(ui: &mut Ui, mut kind: GateKind) -> Option<GateKind> {
    let kinds = [
        (GateKind::Door, "Door"),
        (GateKind::Locked, "Locked"),
        (GateKind::Portcullis, "Portcullis"),
        (GateKind::Secret, "Secret"),
    ];
    widgets::segments(ui, &mut kind, kinds).then_some(kind)
}

/// The edits that make `gate` one of this `kind`. A lock gets a key, and a plain door has none.
pub fn gate_of_kind(gate: &Gate, kind: GateKind, layout: &Layout) -> Vec<Edit> {
    let key = gate.key.filter(|_| kind != GateKind::Door);
    let mut edits = vec![changed(Gate::new(gate.side(), kind, key), gate.is_one_way)];
    edits.extend((kind == GateKind::Locked && key.is_none()).then_some(Edit::Lock(gate.side())));
    edits.extend(spare_key(gate, layout).filter(|_| key.is_none()));
    edits
}

fn changed(new: Gate, is_one_way: bool) -> Edit {
    Edit::SetGate(if is_one_way { new.one_way() } else { new })
}

/// The edit that removes the key of `gate`, if that opens nothing else.
fn spare_key(gate: &Gate, layout: &Layout) -> Option<Edit> {
    let others = all_gates(layout).filter(|(_, other)| other.is_first() && other.key == gate.key);
    gate.key.filter(|_| others.count() == 1).map(Edit::RemoveKey)
}

pub(super) fn page(
    (InMut(ui), In(side)): (InMut<Ui>, In<Side>),
    mut commands: Commands,
    mut editor: Editor,
) {
    let Some(&gate) = editor.level().gate_on(side) else { return };
    let is_boss = gate.kind == GateKind::Boss;
    super::header(
        ui,
        &mut commands,
        icons::DOOR_OPEN,
        if is_boss { "Boss gate" } else { "Door" },
        &[Verb::Delete],
    );
    let (mut edits, layout) = (Vec::new(), editor.layout());
    if let Some(kind) = choose_gate_kind(ui, gate.kind) {
        edits = gate_of_kind(&gate, kind, layout);
    }
    ui.horizontal(|ui| {
        if ui.button(if gate.open { "Close it" } else { "Open it" }).clicked() {
            commands.trigger(SetGates { gates: vec![(editor.index(), side)], open: !gate.open });
        }
        let mut is_one_way = gate.is_one_way;
        let checkbox = ui
            .checkbox(&mut is_one_way, "One-way")
            .on_hover_text(format!("It opens only going {}", gate.facing));
        let is_turned = widgets::icon(ui, icons::ARROWS_LEFT_RIGHT, "Turn it round", "").clicked();
        if checkbox.changed() || is_turned {
            let side = if is_turned { gate.side().flipped() } else { gate.side() };
            edits.push(changed(Gate::new(side, gate.kind, gate.key), is_one_way));
        }
    });

    widgets::caption(ui, "Key");
    let mut key = gate.key;
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(&mut key, None, "None");
        let keys = layout
            .iter()
            .flat_map(|level| level.keys().iter().map(|key| (key.id, level.key_name(key.id))));
        for (id, name) in keys.take(MAX_KEYS) {
            ui.selectable_value(
                &mut key,
                Some(id),
                format!("{} {} {}", icons::KEY, id.label(), name.unwrap_or_default()),
            );
        }
        if gate.key.is_none() && ui.button(format!("{}  New key", icons::PLUS)).clicked() {
            edits.push(Edit::Lock(side));
        }
    });
    if key != gate.key {
        let kind = match (gate.kind, key) {
            (GateKind::Door, Some(_)) => GateKind::Locked,
            (GateKind::Locked, None) => GateKind::Door,
            (kind, _) => kind,
        };
        edits.push(changed(Gate::new(gate.side(), kind, key), gate.is_one_way));
        edits.extend(spare_key(&gate, layout));
    }
    if gate.key.is_some() {
        widgets::advice(
            ui,
            "The line leads to its key. Click the key to name it, and then drag it to move it.",
        );
    }
    if !edits.is_empty() {
        editor.edit_all(edits);
    }
}
