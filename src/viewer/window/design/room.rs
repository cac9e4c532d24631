//! The room tool: a room's name, note, purpose and kit; redressing it, and pinning it.

use bevy::prelude::*;
use bevy_egui::egui::{self, ComboBox, TextEdit, Ui};
use undercroft::assembly::{Furniture, Purpose};
use undercroft::edit::Edit;
use undercroft::layout::{Facing, Level, Place, Room, RoomDetails, RoomRole};

use super::Outline;
use super::field::Field;
use crate::viewer::window::Step;
use crate::viewer::window::editor::Easel;
use crate::viewer::window::kits::Shelf;
use crate::viewer::window::pointer::{Pointer, Tool};
use crate::viewer::window::room_kits::RoomKits;

/// A larger room is outlined by its centre alone.
const MOST_OUTLINED: usize = 4000;

#[derive(Resource, Default)]
pub(super) struct Form {
    /// A cell of the room that is chosen.
    chosen: Option<Place>,
    /// It is chosen a frame later, when the last room has had all that was typed for it.
    clicked: Option<Place>,
    name: Field,
    note: Field,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Form>().add_systems(Update, choose.in_set(Step::Act));
}

fn choose(
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    mut form: ResMut<Form>,
    mut outline: ResMut<Outline>,
    easel: Easel,
) {
    form.chosen = form.clicked.take().or(form.chosen);
    if *tool != Tool::Room {
        return;
    }
    if pointer.clicked {
        form.clicked = pointer.cell.map(|cell| cell.on(easel.index()));
    }
    let Some(room) = form.room(easel.level(), easel.index()) else { return };
    let cells = if room.cells.len() > MOST_OUTLINED {
        std::slice::from_ref(&room.center)
    } else {
        &room.cells
    };
    let sides = cells.iter().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing)));
    sides
        .filter(|side| cells.binary_search(&side.beyond()).is_err())
        .for_each(|it| outline.add_side(it));
}

impl Form {
    fn room<'a>(&self, layout: &'a Level, level: usize) -> Option<&'a Room> {
        layout.room_at(self.chosen.filter(|place| place.level == level)?.cell)
    }
}

pub(super) fn card(
    InMut(ui): InMut<Ui>,
    mut form: ResMut<Form>,
    mut easel: Easel,
    (kits, shelf): (Res<RoomKits>, Res<Shelf>),
) {
    let (layout, level) = (easel.level(), easel.index());
    let Some(room) = form.room(layout, level) else { return drop(ui.label("Click a room.")) };
    let mut details = room.details().clone();
    ui.strong(format!("Room {} · {}", room.id.0 + 1, room.role));
    let Form { name, note, .. } = &mut *form;
    name.follow(room.name().unwrap_or_default());
    let rename =
        name.show(ui, &easel, |it| TextEdit::singleline(it).hint_text("Name")).then(|| {
            let mut named = details.clone();
            named.name = Some(name.text.clone());
            Edit::Describe(room.id, named)
        });
    let written = layout.note_of(room);
    note.follow(written.map_or("", |it| &it.text));
    let rewrite = note
        .show(ui, &easel, |it| TextEdit::multiline(it).desired_rows(2).hint_text("Note"))
        .then(|| Edit::WriteNote(written.map_or(room.center, |it| it.cell), note.text.clone()));
    egui::Grid::new("room").show(ui, |ui| {
        let by_chance = format!("({})", Purpose::name_of(layout, easel.kit(), room));
        choice(ui, "Purpose", &mut details.purpose, &by_chance, || {
            Purpose::all_names(layout, easel.kit())
        });
        let offered = || kits.on_offer(&shelf).into_iter().map(|kit| kit.name).collect();
        choice(ui, "Kit", &mut details.kit, "(the dungeon's)", offered);
    });
    ui.checkbox(&mut details.is_pinned, "Pinned")
        .on_hover_text("A reroll keeps this room, and all that is in it");
    if room.role == RoomRole::Boss {
        ui.checkbox(&mut details.leads_on, "Rooms may lie behind it");
    }
    let is_redressed =
        ui.button("Redress").on_hover_text("Furnish just this room afresh").clicked();
    let edits = edits(&easel, room, details, is_redressed);
    if !edits.is_empty() {
        easel.begin();
        easel.apply(level, edits);
        easel.commit();
    }
    for (field, edit) in [(name, rename), (note, rewrite)] {
        if let Some(edit) = edit {
            field.write(level, edit, &mut easel);
        }
    }
}

/// What gives `room` these details. A new purpose needs new furniture, and a pin keeps the old.
fn edits(easel: &Easel, room: &Room, mut details: RoomDetails, is_redressed: bool) -> Vec<Edit> {
    let (layout, kit, old) = (easel.level(), easel.kit(), room.details());
    let seed = old.dressing_seed.unwrap_or(layout.dressing_seed());
    let then = if is_redressed {
        Some(Edit::Redress(room.id, seed.wrapping_add(1)))
    } else if details.purpose != old.purpose && old.is_furnished_by_hand {
        Some(Edit::Redress(room.id, seed))
    } else if details.is_pinned && !old.is_pinned {
        details.purpose = Some(Purpose::name_of(layout, kit, room));
        Some(Furniture::at(room.center, layout, kit, easel.options()).into_edit())
    } else {
        None
    };
    (details != *old).then_some(Edit::Describe(room.id, details)).into_iter().chain(then).collect()
}

/// A row that chooses one of some names, or none.
fn choice(
    ui: &mut Ui,
    label: &str,
    chosen: &mut Option<String>,
    none: &str,
    names: impl FnOnce() -> Vec<String>,
) {
    ui.label(label);
    let shown = chosen.clone().unwrap_or(none.into());
    ComboBox::from_id_salt(label)
        .selected_text(shown)
        .width(150.0)
        .height(400.0)
        .truncate()
        .show_ui(ui, |ui| {
            ui.selectable_value(chosen, None, "(not chosen)");
            names()
                .into_iter()
                .for_each(|name| _ = ui.selectable_value(chosen, Some(name.clone()), name));
        });
    ui.end_row();
}
