//! The Door tool: a click puts a door in a wall or across a passage.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;
use undercroft::edit::Edit;
use undercroft::layout::{Cell, Facing, Gate, GateKind, Level};

use super::Tool;
use crate::viewer::window::interface::show;
use crate::viewer::window::pointer::nearest_side;
use crate::viewer::window::selection::{Selection, choose_gate_kind, gate_of_kind};
use crate::viewer::window::{Editor, Guides, Pointer, theme, widgets};

impl Tool {
    pub const DOOR: Self = Self {
        name: "Door",
        icon: icons::DOOR_OPEN,
        key: "4",
        hint: "Click a wall or a passage to add a door, or a door to change it",
        gesture: |world| _ = world.run_system_cached(gesture),
        options: |world, ui| show(world, ui, options),
    };
}

#[derive(Resource)]
struct NewDoor(GateKind);

pub fn plugin(app: &mut App) {
    app.insert_resource(NewDoor(GateKind::Door));
}

fn gesture(
    pointer: Res<Pointer>,
    new: Res<NewDoor>,
    (mut tool, mut selection): (ResMut<Tool>, ResMut<Selection>),
    mut guides: ResMut<Guides>,
    mut editor: Editor,
) {
    let level = editor.level();
    let Some(side) = pointer.side(level).or(pointer.point.map(nearest_side)) else { return };
    let tunnel =
        pointer.cell.filter(|&cell| pointer.side(level).is_none() && is_tunnel(level, cell));
    let mut sides = tunnel.map_or(vec![side], |cell| cell.sides().into());
    // A plain door widens the one beside it. A lock there is meant for that door.
    if new.0 != GateKind::Door && tunnel.is_none() {
        let beside = [side.facing.left(), side.facing.right()]
            .map(|hand| side.cell.step(hand).side(side.facing));
        sides.extend(beside.into_iter().flat_map(|next| [next, next.beyond().side(next.facing)]));
    }
    if let Some(&gate) = sides.into_iter().find_map(|side| level.gate_on(side)) {
        gate.sides().for_each(|side| guides.wall(level, side, theme::TEXT));
        if pointer.clicked && new.0 != GateKind::Door && gate.kind != GateKind::Boss {
            editor.edit_all(gate_of_kind(&gate, new.0, editor.layout()));
        } else if pointer.clicked {
            (*tool, *selection) = (Tool::SELECT, Selection::Gate(gate.side()));
        }
        return;
    }
    match tunnel {
        Some(cell) => guides.region(cell.into(), theme::ACCENT),
        None => guides.wall(level, side, theme::ACCENT),
    }
    if pointer.clicked {
        let before = Vec::from_iter(level.gates().iter().map(Gate::side));
        editor.stroke([tunnel.map_or(Edit::ToggleGateOn(side), Edit::ToggleGate)]);
        let added =
            editor.level().gates().iter().find(|gate| before.binary_search(&gate.side()).is_err());
        if let Some(&gate) = added.filter(|gate| gate.kind == GateKind::Door && gate.width() == 1) {
            editor.stroke(gate_of_kind(&gate, new.0, editor.layout()));
        }
    }
}

/// Whether `cell` is floor with rock on two opposite sides.
fn is_tunnel(level: &Level, cell: Cell) -> bool {
    let is_flanked =
        |to: Facing| [to, to.opposite()].iter().all(|&side| !level.is_floor(cell.step(side)));
    level.is_floor(cell) && [Facing::East, Facing::South].into_iter().any(is_flanked)
}

fn options(InMut(ui): InMut<Ui>, mut new: ResMut<NewDoor>) {
    Tool::DOOR.heading(ui);
    new.0 = choose_gate_kind(ui, new.0).unwrap_or(new.0);
    widgets::advice(
        ui,
        "A locked door lays its key where it can be fetched. A plain door beside another widens that one, up to three cells.",
    );
}
