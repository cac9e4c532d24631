//! The Select tool. A click selects what is under the pointer, and a drag that the selection does not
//! take moves the camera.

use bevy::prelude::*;
use egui_phosphor::regular as icons;
use undercroft::kit::Role;
use undercroft::layout::{Boundary, Level, Room};

use super::Tool;
use crate::viewer::window::gates::SetGates;
use crate::viewer::window::interface::{Panels, Tab};
use crate::viewer::window::levels::ShowLevel;
use crate::viewer::window::selection::{self, Selection};
use crate::viewer::window::{CurrentLevel, Editor, Pointer};

/// The camera is far if the pointer's reach is more than this many cells.
const FAR: f32 = 0.4;

impl Tool {
    pub const SELECT: Self = Self {
        name: "Select",
        icon: icons::CURSOR,
        key: "1",
        hint: "",
        gesture: |world| {
            selection::gesture(world);
            _ = world.run_system_cached(click);
        },
        options: selection::inspect,
    };
}

fn click(
    mut commands: Commands,
    pointer: Res<Pointer>,
    (mut selection, mut panels): (ResMut<Selection>, ResMut<Panels>),
    (editor, current): (Editor, CurrentLevel),
) {
    if !pointer.clicked {
        return;
    }
    let level = current.level();
    let gate = pointer.gate(level).and_then(|side| level.gate_on(side));
    let is_selected = |side| matches!(*selection, Selection::Gate(own) if level.gate_on(own).is_some_and(|own| own.first_side() == side));
    if let Some(other) = pointer.other_level {
        commands.trigger(ShowLevel(Some(other)));
    } else if let Some(gate) =
        gate.filter(|gate| current.is_preview() || is_selected(gate.first_side()))
    {
        commands
            .trigger(SetGates { gates: vec![(current.index(), gate.side())], open: !gate.open });
    } else if editor.is_ready() && panels.tab != Tab::Kit && !pointer.double_clicked {
        *selection = pointed_at(&pointer, level, &selection, &editor).unwrap_or_default();
        if *selection != Selection::Nothing {
            panels.tab = Tab::Edit;
        }
    }
}

/// A click on the floor of the room that is selected already means that one tile.
fn pointed_at(
    pointer: &Pointer,
    level: &Level,
    old: &Selection,
    editor: &Editor,
) -> Option<Selection> {
    let (cell, role) = (pointer.cell?, pointer.piece.map(|piece| piece.role));
    let key = level.keys().iter().find(|key| key.cell == cell);
    if let Some(side) = pointer.gate(level) {
        return Some(Selection::Gate(side));
    }
    // From afar a prop is too small to have been meant, unless its room is selected already.
    let is_elsewhere = |room: &&Room| match old {
        Selection::Room(id) => *id != room.id,
        Selection::Props(props) => props.iter().all(|prop| level.room_at(prop.cell) != Some(room)),
        _ => true,
    };
    if let Some(room) = level.room_at(cell).filter(is_elsewhere)
        && role == Some(Role::Prop)
        && pointer.reach > FAR
    {
        return Some(Selection::Room(room.id));
    }
    if let Some(props) = pointer.piece.and_then(|piece| selection::props_at(&piece, editor)) {
        return Some(old.with_props(props, pointer.is_shift_down, editor));
    }
    let has_wall =
        |side: &_| matches!(level.boundary(*side), Boundary::Wall | Boundary::Partition(_));
    Some(match (pointer.side(level).filter(has_wall), key, level.room_at(cell)) {
        (Some(side), ..) if role == Some(Role::Torch) => Selection::Torch(side),
        (Some(side), ..) => Selection::Wall(side),
        _ if level.flight_at(cell).is_some() => Selection::Stairs(cell),
        (_, Some(key), _) if role != Some(Role::Floor) => Selection::Key(key.id),
        (.., Some(room)) if *old != Selection::Room(room.id) => Selection::Room(room.id),
        _ => level.is_floor(cell).then_some(Selection::Floor(cell))?,
    })
}
