//! What is selected. Each kind of thing has a file, with its gestures, its page of the inspector and
//! what the [`Verb`]s do to it.

mod dungeon;
mod gate;
mod handles;
mod key;
mod props;
mod room;
mod surface;
mod torch;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;
pub use gate::{choose_gate_kind, gate_of_kind};
pub use props::{PROP_TURN, props_at};
pub use room::choose_shape;
use undercroft::edit::Edit;
use undercroft::layout::{Boundary, Cell, KeyId, Level, Prop, RoomId, Side};

use super::analysis::LevelChanged;
use super::editor::MapShifted;
use super::{Editor, Guides, Pointer, Step, Tool, on_click, theme, widgets};

/// Something on the current level.
#[derive(Resource, Clone, Default, PartialEq)]
pub enum Selection {
    #[default]
    Nothing,
    Room(RoomId),
    Gate(Side),
    Wall(Side),
    Floor(Cell),
    Torch(Side),
    Key(KeyId),
    /// The stairs that cover this cell.
    Stairs(Cell),
    /// Props of one room, by value, since an edit may change their indices.
    Props(Vec<Prop>),
}

/// Something to do to the selection, or to what a tool holds.
#[derive(Event, Clone, Copy, PartialEq)]
pub enum Verb {
    Turn,
    Copy,
    Paste,
    Delete,
}

impl Selection {
    fn exists_in(&self, level: &Level) -> bool {
        match *self {
            Self::Room(id) => level.room(id).is_some(),
            Self::Gate(side) => level.gate_on(side).is_some(),
            Self::Wall(side) | Self::Torch(side) => {
                matches!(level.boundary(side), Boundary::Wall | Boundary::Partition(_))
            }
            Self::Floor(cell) => level.is_floor(cell),
            Self::Key(id) => level.keys().iter().any(|key| key.id == id),
            Self::Stairs(cell) => level.flight_at(cell).is_some(),
            Self::Nothing | Self::Props(_) => true,
        }
    }

    /// The edit that deletes it, for the kinds that take only one.
    fn removal(&self) -> Option<Edit> {
        Some(match *self {
            Self::Room(id) => Edit::RemoveRoom(id),
            Self::Gate(side) => Edit::ToggleGateOn(side),
            Self::Wall(side) => Edit::EraseWalls(vec![side]),
            Self::Floor(cell) => Edit::Erase(vec![cell]),
            Self::Torch(wall) => Edit::SetTorch(wall, false),
            Self::Key(id) => Edit::RemoveKey(id),
            Self::Stairs(cell) => Edit::RemoveStairs(cell),
            Self::Nothing | Self::Props(_) => return None,
        })
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .add_systems(Update, forget_what_has_gone.after(Step::Use))
        .add_observer(
            |_: On<LevelChanged>,
             mut selection: ResMut<Selection>,
             mut level: Local<usize>,
             editor: Editor| {
                if std::mem::replace(&mut *level, editor.index()) != editor.index() {
                    *selection = Selection::Nothing;
                }
            },
        )
        .add_observer(|loaded: On<super::Loaded>, mut selection: ResMut<Selection>| {
            if loaded.is_new_layout || matches!(*selection, Selection::Props(_)) {
                *selection = Selection::Nothing;
            }
        })
        .add_observer(|_: On<MapShifted>, mut selection: ResMut<Selection>| {
            if !matches!(*selection, Selection::Room(_) | Selection::Key(_)) {
                *selection = Selection::Nothing;
            }
        })
        .add_observer(delete)
        .add_observer(room::obey)
        .add_observer(props::obey);
}

fn forget_what_has_gone(
    mut selection: ResMut<Selection>,
    tool: Res<Tool>,
    pointer: Res<Pointer>,
    editor: Editor,
) {
    if *tool != Tool::SELECT || !pointer.is_at_work() && !selection.exists_in(editor.level()) {
        selection.set_if_neq(Selection::Nothing);
    }
}

fn delete(verb: On<Verb>, mut selection: ResMut<Selection>, mut editor: Editor) {
    if let Some(edit) = selection.removal().filter(|_| *verb == Verb::Delete)
        && editor.edit(edit)
    {
        *selection = Selection::Nothing;
    }
}

/// Outlines the selection, and lets it take a drag.
pub fn gesture(world: &mut World) {
    match world.resource::<Selection>().clone() {
        Selection::Nothing => {}
        Selection::Room(id) => _ = world.run_system_cached_with(handles::gesture, id),
        Selection::Torch(wall) => _ = world.run_system_cached_with(torch::gesture, wall),
        Selection::Key(id) => _ = world.run_system_cached_with(key::gesture, id),
        Selection::Props(props) => _ = world.run_system_cached_with(props::gesture, props),
        still => _ = world.run_system_cached_with(outline, still),
    }
    _ = world.run_system_cached(props::select_by_dragging);
}

fn outline(In(selection): In<Selection>, mut guides: ResMut<Guides>, editor: Editor) {
    let level = editor.level();
    match selection {
        Selection::Gate(side) => {
            let Some(gate) = level.gate_on(side) else { return };
            gate.sides().for_each(|side| guides.wall(level, side, theme::ACCENT));
            key::link(level, gate.key, &mut guides);
        }
        Selection::Wall(side) => guides.wall(level, side, theme::ACCENT),
        Selection::Floor(cell) => guides.region(cell.into(), theme::ACCENT),
        Selection::Stairs(cell) => level
            .flight_at(cell)
            .into_iter()
            .flat_map(|flight| flight.cells())
            .for_each(|cell| guides.region(cell.into(), theme::ACCENT)),
        _ => {}
    }
}

/// Draws the selection's page of the inspector.
pub fn inspect(world: &mut World, ui: &mut Ui) {
    match world.resource::<Selection>().clone() {
        Selection::Nothing => _ = world.run_system_cached_with(dungeon::page, ui),
        Selection::Room(id) => _ = world.run_system_cached_with(room::page, (ui, id)),
        Selection::Gate(side) => _ = world.run_system_cached_with(gate::page, (ui, side)),
        Selection::Wall(side) => _ = world.run_system_cached_with(surface::wall_page, (ui, side)),
        Selection::Floor(cell) => _ = world.run_system_cached_with(surface::floor_page, (ui, cell)),
        Selection::Key(id) => _ = world.run_system_cached_with(key::page, (ui, id)),
        Selection::Props(props) => _ = world.run_system_cached_with(props::page, (ui, props)),
        Selection::Torch(_) => {
            header(ui, &mut world.commands(), icons::FLAME, "Torch", &[Verb::Delete]);
            widgets::advice(ui, "Drag it to another wall.");
        }
        Selection::Stairs(_) => {
            header(ui, &mut world.commands(), icons::STAIRS, "Stairs", &[Verb::Delete])
        }
    }
    world.flush();
}

/// The heading of a page, with a button for each of `verbs` at its right.
fn header(ui: &mut Ui, commands: &mut Commands, icon: &str, title: &str, verbs: &[Verb]) {
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &verb in verbs.iter().rev() {
            let (icon, name, keys) = match verb {
                Verb::Turn => (icons::ARROW_CLOCKWISE, "Turn", "T"),
                Verb::Copy => (icons::COPY, "Copy, and put the copy down", "Ctrl+C, Ctrl+V"),
                Verb::Paste => (icons::CLIPBOARD, "Paste", "Ctrl+V"),
                Verb::Delete => (icons::TRASH, "Delete", "Delete"),
            };
            let button = widgets::icon(ui, icon, name, keys);
            on_click(button.clone(), commands, verb);
            if verb == Verb::Copy {
                on_click(button, commands, Verb::Paste);
            }
        }
    };
    let sides = bevy_egui::egui::Sides::new().height(30.0).shrink_left().truncate();
    sides.show(ui, |ui| widgets::heading(ui, icon, title), buttons);
}
