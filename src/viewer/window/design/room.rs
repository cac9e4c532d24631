//! The room tool: a room's name, note, purpose and kit; redressing it, and pinning it.

use bevy::prelude::*;
use bevy_egui::egui::{self, ComboBox, TextEdit, Ui};
use undercroft::assembly::{Furniture, Purpose};
use undercroft::edit::Edit;
use undercroft::layout::{Level, Place, Room, RoomDetails, RoomRole};

use super::Outline;
use super::field::TextField;
use crate::viewer::window::room_kits::RoomKits;
use crate::viewer::window::{Editor, KitList, Pointer, Step, Tool, theme};

/// A larger room is outlined by its centre alone.
const MAX_OUTLINED: usize = 4000;

#[derive(Resource, Default)]
pub(super) struct RoomForm {
    /// A cell of the selected room.
    chosen: Option<Place>,
    /// Becomes `chosen` a frame later, after the old room has received all that was typed for it.
    clicked: Option<Place>,
    name: TextField,
    note: TextField,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<RoomForm>().add_systems(Update, choose.in_set(Step::Act));
}

fn choose(
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    mut form: ResMut<RoomForm>,
    mut outline: ResMut<Outline>,
    editor: Editor,
) {
    form.chosen = form.clicked.take().or(form.chosen);
    if *tool != Tool::Room {
        return;
    }
    if pointer.clicked {
        form.clicked = pointer.cell.map(|cell| cell.on(editor.index()));
    }
    let Some(room) = form.room(editor.level(), editor.index()) else { return };
    let cells = if room.cells.len() > MAX_OUTLINED {
        std::slice::from_ref(&room.center)
    } else {
        &room.cells
    };
    let sides = cells.iter().flat_map(|cell| cell.sides());
    outline.add(editor.level(), sides.filter(|side| cells.binary_search(&side.beyond()).is_err()));
}

impl RoomForm {
    fn room<'a>(&self, level: &'a Level, index: usize) -> Option<&'a Room> {
        level.room_at(self.chosen.filter(|place| place.level == index)?.cell)
    }
}

pub(super) fn card(
    InMut(ui): InMut<Ui>,
    mut form: ResMut<RoomForm>,
    mut editor: Editor,
    (kits, kit_list): (Res<RoomKits>, Res<KitList>),
) {
    let (level, index) = (editor.level(), editor.index());
    let Some(room) = form.room(level, index) else { return drop(ui.label("Click a room.")) };
    let mut details = room.details().clone();
    ui.strong(format!("Room {} · {}", room.id.0 + 1, room.role));
    let RoomForm { name, note, .. } = &mut *form;
    name.follow(room.name().unwrap_or_default());
    let rename =
        name.show(ui, &editor, |text| TextEdit::singleline(text).hint_text("Name")).then(|| {
            let mut named = details.clone();
            named.name = Some(name.text.clone());
            Edit::Describe(room.id, named)
        });
    let written = level.note_of(room);
    note.follow(written.map_or("", |note| &note.text));
    let rewrite = note
        .show(ui, &editor, |text| TextEdit::multiline(text).desired_rows(2).hint_text("Note"))
        .then(|| Edit::WriteNote(written.map_or(room.center, |note| note.cell), note.text.clone()));
    egui::Grid::new("room").show(ui, |ui| {
        let by_chance = format!("({})", Purpose::name_of(level, editor.kit(), room));
        choice(ui, "Purpose", &mut details.purpose, &by_chance, || {
            Purpose::all_names(level, editor.kit())
        });
        let offered = || kits.available(&kit_list).into_iter().map(|kit| kit.name).collect();
        choice(ui, "Kit", &mut details.kit, "(the dungeon's)", offered);
    });
    ui.checkbox(&mut details.is_pinned, "Pinned")
        .on_hover_text("A reroll keeps this room, and all that is in it");
    if room.role == RoomRole::Boss {
        ui.checkbox(&mut details.leads_on, "Rooms may lie behind it");
    }
    let is_redressed =
        ui.button("Redress").on_hover_text("Furnish just this room afresh").clicked();
    let edits = edits(&editor, room, details, is_redressed);
    if !edits.is_empty() {
        editor.begin();
        editor.apply(index, edits);
        editor.commit();
    }
    for (field, edit) in [(name, rename), (note, rewrite)] {
        if let Some(edit) = edit {
            field.write(index, edit, &mut editor);
        }
    }
}

/// The edits that give `room` these details. A new purpose refurnishes it; a pin fixes its furniture.
fn edits(editor: &Editor, room: &Room, mut details: RoomDetails, is_redressed: bool) -> Vec<Edit> {
    let (level, kit, old) = (editor.level(), editor.kit(), room.details());
    let seed = old.dressing_seed.unwrap_or(level.dressing_seed());
    let then = if is_redressed {
        Some(Edit::Redress(room.id, seed.wrapping_add(1)))
    } else if details.purpose != old.purpose && old.is_furnished_by_hand {
        Some(Edit::Redress(room.id, seed))
    } else if details.is_pinned && !old.is_pinned {
        details.purpose = Some(Purpose::name_of(level, kit, room));
        Some(Furniture::at(room.center, level, kit, editor.options()).into_edit())
    } else {
        None
    };
    (details != *old).then_some(Edit::Describe(room.id, details)).into_iter().chain(then).collect()
}

/// A drop-down list of names, of which none need be chosen.
fn choice(
    ui: &mut Ui,
    label: &str,
    chosen: &mut Option<String>,
    none: &str,
    names: impl FnOnce() -> Vec<String>,
) {
    ui.label(label);
    let list = ComboBox::from_id_salt(label).selected_text(chosen.as_deref().unwrap_or(none));
    list.width(150.0).height(400.0).truncate().show_ui(ui, |ui| {
        ui.selectable_value(chosen, None, "(not chosen)");
        theme::choices(ui, chosen, names().into_iter().map(|name| (Some(name.clone()), name)));
    });
    ui.end_row();
}
