//! The room tool: a room's name, note, purpose and kit; redressing it, and pinning it.

use bevy::prelude::*;
use bevy_egui::egui::{self, ComboBox, TextEdit, Ui};
use undercroft::assembly::{Furniture, Purpose};
use undercroft::edit::{Edit, LevelsEdit};
use undercroft::layout::{Facing, Layout, Place, Room, RoomDetails, RoomRole};
use undercroft::plugin::Dungeon;

use super::Outline;
use crate::viewer::window::Step;
use crate::viewer::window::kits::Shelf;
use crate::viewer::window::paint::Easel;
use crate::viewer::window::pointer::{Pointer, Tool};
use crate::viewer::window::room_kits::RoomKits;

/// A larger room is outlined by its centre alone.
const MOST_OUTLINED: usize = 4000;

#[derive(Resource, Default)]
pub(super) struct Form {
    /// A cell of the room that is chosen.
    chosen: Option<Place>,
    name: Field,
    note: Field,
}

/// Text that is being typed, with the room that it is for.
#[derive(Default)]
struct Field(Option<(Place, String)>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Form>().add_systems(Update, choose.in_set(Step::Act));
}

fn choose(
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    mut form: ResMut<Form>,
    mut outline: ResMut<Outline>,
    mut easel: Easel,
) {
    // What was typed is kept, even if the card has gone or another room is clicked.
    if *tool != Tool::Room || pointer.clicked {
        let Form { name, note, .. } = &mut *form;
        name.0.take().into_iter().for_each(|typed| rename(typed, &mut easel));
        note.0.take().into_iter().for_each(|typed| write_note(typed, &mut easel));
    }
    let Some(layout) = easel.layout().filter(|_| *tool == Tool::Room) else { return };
    if pointer.clicked {
        form.chosen = pointer.cell.map(|cell| cell.on(easel.level()));
    }
    let Some(room) = form.room(layout, easel.level()) else { return };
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
    fn room<'a>(&self, layout: &'a Layout, level: usize) -> Option<&'a Room> {
        layout.room_at(self.chosen.filter(|place| place.level == level)?.cell)
    }
}

impl Field {
    /// Shows `now` until something is typed. Gives that when the user has finished.
    fn show(
        &mut self,
        ui: &mut Ui,
        place: Place,
        now: &str,
        field: fn(&mut String) -> TextEdit,
    ) -> Option<(Place, String)> {
        let mut text = self.0.clone().map_or_else(|| now.to_owned(), |(_, typed)| typed);
        let response = ui.add(field(&mut text).desired_width(f32::INFINITY));
        if response.changed() {
            self.0 = Some((place, text));
        }
        self.0.take_if(|_| !response.has_focus())
    }
}

fn rename((place, name): (Place, String), easel: &mut Easel) {
    let Some(room) =
        easel.levels().and_then(|it| it.get(place.level)?.room_at(place.cell).cloned())
    else {
        return;
    };
    let mut details = room.details().clone();
    details.name = Some(name);
    easel.apply(LevelsEdit::On(place.level, Edit::Describe(room.id, details)));
}

fn write_note((place, text): (Place, String), easel: &mut Easel) {
    let cell = easel.levels().and_then(|levels| {
        let layout = levels.get(place.level)?;
        let room = layout.room_at(place.cell)?;
        Some(layout.note_of(room).map_or(room.center, |note| note.cell))
    });
    cell.into_iter().for_each(|cell| {
        easel.apply(LevelsEdit::On(place.level, Edit::WriteNote(cell, text.clone())))
    });
}

pub(super) fn card(
    InMut(ui): InMut<Ui>,
    mut form: ResMut<Form>,
    mut easel: Easel,
    (kits, shelf): (Res<RoomKits>, Res<Shelf>),
) {
    let Some(dungeon) = easel.dungeon() else { return };
    let (layout, level) = (dungeon.layout(), easel.level());
    let Some(room) = form.room(layout, level) else { return drop(ui.label("Click a room.")) };
    let (place, mut details) = (room.center.on(level), room.details().clone());
    ui.strong(format!("Room {} · {}", room.id.0 + 1, room.role));
    let name = form.name.show(ui, place, room.name().unwrap_or_default(), |it| {
        TextEdit::singleline(it).hint_text("Name")
    });
    let note = layout.note_of(room).map_or("", |note| &note.text);
    let note = form
        .note
        .show(ui, place, note, |it| TextEdit::multiline(it).desired_rows(2).hint_text("Note"));
    egui::Grid::new("room").show(ui, |ui| {
        let by_chance = format!("({})", Purpose::name_of(layout, dungeon.kit(), room));
        choice(ui, "Purpose", &mut details.purpose, &by_chance, || {
            Purpose::all_names(layout, dungeon.kit())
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
    let edits = edits(dungeon, room, details, is_redressed);
    name.into_iter().for_each(|typed| rename(typed, &mut easel));
    note.into_iter().for_each(|typed| write_note(typed, &mut easel));
    easel.edit_as_one(edits);
}

/// What gives `room` these details. A new purpose needs new furniture, and a pin keeps the old.
fn edits(
    dungeon: &Dungeon,
    room: &Room,
    mut details: RoomDetails,
    is_redressed: bool,
) -> Vec<Edit> {
    let (layout, kit, old) = (dungeon.layout(), dungeon.kit(), room.details());
    let seed = old.dressing_seed.unwrap_or(layout.dressing_seed());
    let then = if is_redressed {
        Some(Edit::Redress(room.id, seed.wrapping_add(1)))
    } else if details.purpose != old.purpose && old.is_furnished_by_hand {
        Some(Edit::Redress(room.id, seed))
    } else if details.is_pinned && !old.is_pinned {
        details.purpose = Some(Purpose::name_of(layout, kit, room));
        Some(Furniture::at(room.center, layout, kit, dungeon.options()).into_edit())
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
