//! Opening and closing gates: all the boss gates at once, or any gate with a click.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::layout::{Gate, GateKind, Layout, Side};
use undercroft::plugin::Dungeon;

use super::document::ShowChanges;
use super::{CurrentLevel, Document, Pointer, Preview, Step, Tool, on_click, theme};

pub const GATE_KINDS: [GateKind; 5] =
    [GateKind::Door, GateKind::Locked, GateKind::Portcullis, GateKind::Secret, GateKind::Boss];

/// Opens or closes gates of the dungeon on screen, each named by its level and side.
#[derive(Event)]
struct SetGates {
    gates: Vec<(usize, Side)>,
    open: bool,
}

/// Closes every boss gate or, if they are all closed, opens them. Keys do not matter.
#[derive(Event, Clone)]
pub struct ToggleBossGates;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, toggle_clicked.in_set(Step::Act))
        .add_observer(toggle_boss_gates)
        .add_observer(set_gates);
}

/// A preview's gates move too, but that leaves the document alone.
fn set_gates(
    asked: On<SetGates>,
    mut commands: Commands,
    mut document: ResMut<Document>,
    preview: Option<Single<&mut Dungeon, With<Preview>>>,
) {
    let set = |layout: &mut Layout| {
        for &(level, side) in &asked.gates {
            layout.set_gate_open(level, side, asked.open);
        }
    };
    if let Some(mut preview) = preview {
        preview.edit(|layout| {
            set(layout);
            Vec::new()
        });
    } else if document.change_gates(set) {
        commands.trigger(ShowChanges(Vec::new()));
    }
}

/// Every gate, with the index of its level.
pub fn all_gates(layout: &Layout) -> impl Iterator<Item = (usize, &Gate)> {
    let levels = layout.iter().enumerate();
    levels.flat_map(|(index, level)| level.gates().iter().map(move |gate| (index, gate)))
}

fn boss_gates(layout: &Layout) -> impl Iterator<Item = (usize, &Gate)> {
    all_gates(layout).filter(|(_, gate)| gate.kind == GateKind::Boss)
}

fn toggle_boss_gates(_: On<ToggleBossGates>, mut commands: Commands, current: CurrentLevel) {
    let layout = current.dungeon().layout();
    let gates = boss_gates(layout).map(|(level, gate)| (level, gate.side())).collect();
    commands.trigger(SetGates { gates, open: boss_gates(layout).all(|(_, gate)| !gate.open) });
}

fn toggle_clicked(
    mut commands: Commands,
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    current: CurrentLevel,
) {
    if !pointer.clicked || *tool != Tool::Look {
        return;
    }
    let level = current.level();
    let gate = match pointer.piece {
        Some(_) => pointer.gate().and_then(|side| level.gate_on(side)),
        // On the plan and from afar there are no pieces to hit, so the doorway cell will do.
        None => level.gates().iter().find(|gate| Some(gate.cell) == pointer.cell),
    };
    if let Some(gate) = gate {
        commands
            .trigger(SetGates { gates: vec![(current.index(), gate.side())], open: !gate.open });
    }
}

pub fn section(InMut(ui): InMut<Ui>, mut commands: Commands, current: CurrentLevel) {
    let layout = current.dungeon().layout();
    let exists = boss_gates(layout).next().is_some();
    let (text, color) = match boss_gates(layout).all(|(_, gate)| !gate.open) {
        _ if !exists => ("No boss gate", theme::QUIET),
        true => ("Open the boss gate", theme::SEALED),
        false => ("Close the boss gate", theme::BOSS),
    };
    let button = egui::Button::new(egui::RichText::new(text).color(egui::Color32::WHITE))
        .fill(color.gamma_multiply(0.55));
    let button = ui.add_enabled(exists, button.min_size(egui::vec2(ui.available_width(), 30.0)));
    on_click(button, &mut commands, ToggleBossGates);
}
