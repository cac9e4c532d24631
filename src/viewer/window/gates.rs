//! Opening and closing gates: all the boss gates at once, or any gate with a click.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::layout::GateKind;
use undercroft::plugin::{Dungeon, DungeonGate, DungeonLevel, GateState};

use super::levels::Stack;
use super::panel::theme;
use super::pointer::{Pointer, Tool};
use super::{Shown, Step, Working};

/// Closes every boss gate or, if they are all closed, opens them. Keys do not matter.
#[derive(Event, Clone)]
pub struct ToggleBossGates;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, toggle_clicked.in_set(Step::Act)).add_observer(toggle_boss_gates);
}

fn toggle_boss_gates(
    _: On<ToggleBossGates>,
    shown: Single<(Entity, Has<Working>), With<Shown>>,
    levels: Query<(), With<DungeonLevel>>,
    mut gates: Query<(&DungeonGate, &ChildOf, &mut GateState)>,
) {
    let is_shown = |root: Entity| root == shown.0 || shown.1 && levels.contains(root);
    let boss = gates
        .iter_mut()
        .filter(|(gate, root, _)| gate.kind == GateKind::Boss && is_shown(root.parent()));
    let states: Vec<_> = boss.map(|(.., state)| state).collect();
    let wanted = if states.iter().any(|state| **state == GateState::Open) {
        GateState::Closed
    } else {
        GateState::Open
    };
    states.into_iter().for_each(|mut state| *state = wanted);
}

fn toggle_clicked(
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    dungeon: Single<&Dungeon, With<Shown>>,
    mut states: Query<&mut GateState>,
) {
    if !pointer.clicked || *tool != Tool::Look {
        return;
    }
    // On the plan and from afar there are no pieces to hit, so the doorway cell will do.
    let in_doorway = || {
        dungeon
            .layout()
            .gates()
            .iter()
            .find(|gate| pointer.piece.is_none() && Some(gate.cell) == pointer.cell)
    };
    let side = pointer.gate().or_else(|| Some(in_doorway()?.side()));
    if let Some(mut state) = side.and_then(|side| states.get_mut(dungeon.gate_entity(side)?).ok()) {
        *state = state.toggled();
    }
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    shown: Single<(&Dungeon, Has<Working>), With<Shown>>,
    stack: Stack,
) {
    let has_gate =
        |it: &&Dungeon| it.layout().gates().iter().any(|gate| gate.kind == GateKind::Boss);
    let mut others = stack.dungeons().map(|(_, dungeon)| dungeon).filter(|_| shown.1);
    let dungeon = others.find(has_gate).unwrap_or(shown.0);
    let (layout, exists) = (dungeon.layout(), has_gate(&dungeon));
    let (text, color) = match layout.is_boss_sealed() {
        _ if !exists => ("No boss gate", theme::QUIET),
        true => ("Open the boss gate", theme::SEALED),
        false => ("Close the boss gate", theme::BOSS),
    };
    let button = egui::Button::new(egui::RichText::new(text).color(egui::Color32::WHITE))
        .fill(color.gamma_multiply(0.55));
    if ui.add_enabled(exists, button.min_size(egui::vec2(ui.available_width(), 30.0))).clicked() {
        commands.trigger(ToggleBossGates);
    }
}
