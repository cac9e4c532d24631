//! Opening and closing gates: all the boss gates at once, or any one.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icons;
use undercroft::layout::{Gate, GateKind, Layout, Side};
use undercroft::plugin::Dungeon;

use super::document::ShowChanges;
use super::{CurrentLevel, Document, Preview, on_click, theme, widgets};

/// In logical pixels.
const BUTTON_WIDTH: f32 = 168.0;

/// Opens or closes gates of the dungeon on screen, each named by its level and side.
#[derive(Event)]
pub struct SetGates {
    pub gates: Vec<(usize, Side)>,
    pub open: bool,
}

/// Closes every boss gate or, if they are all closed, opens them. Keys do not matter.
#[derive(Event, Clone)]
pub struct ToggleBossGates;

pub fn plugin(app: &mut App) {
    app.add_observer(toggle_boss_gates).add_observer(set_gates);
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

/// The button for the boss gates. In a narrow window it is only an icon.
pub fn button(
    (InMut(ui), In(is_narrow)): (InMut<Ui>, In<bool>),
    mut commands: Commands,
    current: CurrentLevel,
) {
    let layout = current.dungeon().layout();
    let exists = boss_gates(layout).next().is_some();
    let (icon, name, color) = match boss_gates(layout).all(|(_, gate)| !gate.open) {
        _ if !exists => (icons::SKULL, "No boss gate", theme::QUIET),
        true => (icons::LOCK_KEY, "Open the boss gate", theme::SEALED),
        false => (icons::SKULL, "Close the boss gate", theme::BOSS),
    };
    let (text, width) = if is_narrow {
        (icon.into(), widgets::LARGE)
    } else {
        (format!("{icon}  {name}"), BUTTON_WIDTH)
    };
    let button = egui::Button::new(egui::RichText::new(text).color(egui::Color32::WHITE))
        .fill(color.gamma_multiply(0.55));
    let button =
        ui.add_enabled_ui(exists, |ui| ui.add_sized([width, widgets::LARGE], button)).inner;
    on_click(widgets::tip(button, name, "G"), &mut commands, ToggleBossGates);
}
