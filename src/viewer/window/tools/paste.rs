//! The tool that puts down copies of a room. It is not in the bar: copying a room takes it.

use bevy::prelude::*;
use egui_phosphor::regular as icons;
use undercroft::edit::{Edit, RoomCopy};
use undercroft::layout::Region;

use super::Tool;
use crate::viewer::window::pointer::cell_at;
use crate::viewer::window::selection::{Selection, Verb};
use crate::viewer::window::{Editor, Guides, Pointer, widgets};

impl Tool {
    pub const PASTE: Self = Self {
        name: "Paste",
        icon: icons::CLIPBOARD,
        key: "Ctrl+V",
        hint: "Click to put the copy down; T turns it",
        gesture: |world| _ = world.run_system_cached(gesture),
        options: |world, ui| {
            Self::PASTE.heading(ui);
            if ui.button(format!("{}  Turn", icons::ARROW_CLOCKWISE)).clicked() {
                world.trigger(Verb::Turn);
            }
            widgets::advice(
                ui,
                "The copy has the room's shape, furniture and note, and gets a door of its own.",
            );
        },
    };
}

/// What was copied last.
#[derive(Resource, Default)]
pub enum Clipboard {
    #[default]
    Empty,
    /// A room, and by how many quarters it is to be turned.
    Room(Box<RoomCopy>, u8),
    /// The Props tool holds them.
    Props,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Clipboard>().add_observer(obey);
}

fn obey(verb: On<Verb>, mut clipboard: ResMut<Clipboard>, mut tool: ResMut<Tool>) {
    match (*verb, &mut *clipboard) {
        (Verb::Paste, Clipboard::Room(..)) => *tool = Tool::PASTE,
        (Verb::Paste, Clipboard::Props) => *tool = Tool::PROPS,
        (Verb::Turn, Clipboard::Room(_, quarters)) if *tool == Tool::PASTE => {
            *quarters = (*quarters + 1) % 4
        }
        _ => {}
    }
}

fn gesture(
    pointer: Res<Pointer>,
    clipboard: Res<Clipboard>,
    (mut tool, mut selection): (ResMut<Tool>, ResMut<Selection>),
    mut guides: ResMut<Guides>,
    mut editor: Editor,
) {
    let (Clipboard::Room(room, quarters), Some(point)) = (&*clipboard, pointer.point) else {
        return;
    };
    let size = ivec2(room.bounds().width(), room.bounds().height()) - 1;
    let size = if quarters.is_multiple_of(2) { size } else { size.yx() };
    let corner = cell_at(point - size.as_vec2() / 2.0);
    guides.room_in_hand(Region::between(corner, corner.offset(size.x, size.y)), None::<&str>);
    let id = editor.level().rooms().last().map(|last| last.id);
    if pointer.drag.is_some_and(|drag| drag.is_over)
        && editor.edit(Edit::PasteRoom(room.clone(), corner, *quarters))
    {
        let new = editor.level().rooms().iter().find(|room| Some(room.id) > id);
        (*tool, *selection) =
            (Tool::SELECT, new.map_or(Selection::Nothing, |room| Selection::Room(room.id)));
    }
}
