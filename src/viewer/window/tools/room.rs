//! The Room tool: one drag makes a furnished room, with a door to its neighbour.

use bevy::prelude::*;
use bevy_egui::egui::{CursorIcon, Ui};
use egui_phosphor::regular as icons;
use undercroft::assembly::Purpose;
use undercroft::edit::{Edit, RoomShape};
use undercroft::layout::Region;

use super::Tool;
use crate::viewer::window::interface::show;
use crate::viewer::window::pointer::cell_at;
use crate::viewer::window::selection::{Selection, choose_shape};
use crate::viewer::window::{Editor, Guides, Pointer, theme, widgets};

impl Tool {
    pub const ROOM: Self = Self {
        name: "Room",
        icon: icons::SELECTION_PLUS,
        key: "2",
        hint: "Drag out a room, or click one to change it",
        gesture: |world| _ = world.run_system_cached(gesture),
        options: |world, ui| show(world, ui, options),
    };
}

#[derive(Resource, Default)]
struct NewRoom {
    shape: RoomShape,
    purpose: Option<String>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<NewRoom>();
}

fn gesture(
    pointer: Res<Pointer>,
    new: Res<NewRoom>,
    (mut tool, mut selection): (ResMut<Tool>, ResMut<Selection>),
    mut guides: ResMut<Guides>,
    mut editor: Editor,
    mut purpose: Local<String>,
) {
    if pointer.drag.is_some_and(|drag| drag.is_new) {
        *purpose =
            new.purpose.clone().unwrap_or_else(|| any_purpose(new.shape, &editor).to_string());
    }
    let Some(drag) = pointer.drag.filter(|drag| drag.has_moved) else {
        let Some(cell) = pointer.point.map(cell_at) else { return };
        guides.region(cell.into(), theme::ACCENT);
        guides.cursor = Some(CursorIcon::Crosshair);
        if let Some(room) = editor.level().room_at(cell).filter(|_| pointer.clicked) {
            (*tool, *selection) = (Tool::SELECT, Selection::Room(room.id));
        }
        return;
    };
    let bounds = Region::between(cell_at(drag.from), cell_at(drag.to));
    let outcome = editor.drag([Edit::AddRoom(bounds, new.shape, Some(purpose.clone()))]);
    guides.room_in_hand(
        Region::between(cell_at(drag.now(drag.from)), cell_at(drag.now(drag.to))),
        outcome.err(),
    );
}

/// The first purpose that suits `shape`, of those that the level has fewest of.
fn any_purpose(shape: RoomShape, editor: &Editor) -> Purpose {
    use Purpose::*;
    let suitable: &[Purpose] = match shape {
        RoomShape::Cave => &[Cavern, Grotto, Camp],
        _ => &[
            DiningHall, Library, Barracks, Shrine, Kitchen, Armoury, StoreRoom, Forge, Crypt,
            Study, GuardRoom,
        ],
    };
    let level = editor.level();
    let count = |purpose: &Purpose| {
        level
            .rooms()
            .iter()
            .filter(|room| Purpose::of(level, editor.kit(), room) == *purpose)
            .count()
    };
    suitable.iter().copied().min_by_key(count).unwrap_or(Hall)
}

fn options(InMut(ui): InMut<Ui>, mut new: ResMut<NewRoom>, editor: Editor) {
    Tool::ROOM.heading(ui);
    widgets::caption(ui, "Shape");
    new.shape = choose_shape(ui, Some(new.shape)).unwrap_or(new.shape);
    widgets::caption(ui, "Purpose");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = [2.0; 2].into();
        ui.selectable_value(&mut new.purpose, None, "Any");
        let mut names = Purpose::all_names(editor.level(), editor.kit());
        names.sort();
        widgets::choices(
            ui,
            &mut new.purpose,
            names.into_iter().map(|name| (Some(name.clone()), widgets::capitalized(name))),
        );
    });
}
