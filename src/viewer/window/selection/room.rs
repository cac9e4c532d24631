//! The selected room: its name, note, purpose, shape, light and role, and turning and copying it.

use bevy::prelude::*;
use bevy_egui::egui::{self, ComboBox, Ui};
use egui_phosphor::regular as icons;
use undercroft::assembly::{Furniture, Purpose};
use undercroft::edit::{Edit, RoomCopy, RoomShape};
use undercroft::layout::{Light, Room, RoomDetails, RoomId, RoomRole};

use super::{Selection, Verb, surface};
use crate::viewer::window::interface::field::Field;
use crate::viewer::window::interface::thumbnails::Pictures;
use crate::viewer::window::room_kits::RoomKits;
use crate::viewer::window::tools::Clipboard;
use crate::viewer::window::{Editor, KitList, widgets};

/// Returns the shape that is clicked, if any.
pub fn choose_shape(ui: &mut Ui, mut shape: Option<RoomShape>) -> Option<RoomShape> {
    let shapes = [
        (RoomShape::Square, "Square"),
        (RoomShape::Round, "Round"),
        (RoomShape::Octagon, "Octagon"),
        (RoomShape::Cave, "Cave"),
    ];
    widgets::segments(ui, &mut shape, shapes.map(|(shape, name)| (Some(shape), name)))
        .then_some(shape)?
}

/// The edit that states the purpose of a room that has one only by chance, which its size may change.
pub(super) fn keeping_its_purpose(room: &Room, editor: &Editor) -> Option<Edit> {
    let mut details = room.details().clone();
    (details.purpose.is_none() && room.role == RoomRole::Plain).then_some(())?;
    details.purpose = Some(Purpose::name_of(editor.level(), editor.kit(), room));
    Some(Edit::Describe(room.id, details))
}

pub(super) fn obey(
    verb: On<Verb>,
    selection: Res<Selection>,
    mut clipboard: ResMut<Clipboard>,
    mut editor: Editor,
) {
    let Selection::Room(id) = *selection else { return };
    let Some(copy) = editor.level().room(id).map(|room| RoomCopy::of(editor.level(), room)) else {
        return;
    };
    match *verb {
        Verb::Turn => {
            // It turns about its middle.
            let bounds = copy.bounds();
            let aside = (bounds.width() - bounds.height()) / 2;
            editor.edit(Edit::MoveRoom(id, bounds.min.offset(aside, -aside), 1));
        }
        Verb::Copy => *clipboard = Clipboard::Room(copy.into(), 0),
        Verb::Paste | Verb::Delete => {}
    }
}

pub(super) fn page(
    (InMut(ui), In(id)): (InMut<Ui>, In<RoomId>),
    mut commands: Commands,
    mut editor: Editor,
    (kits, kit_list, mut pictures): (Res<RoomKits>, Res<KitList>, ResMut<Pictures>),
) {
    let (layout, index) = (editor.layout().clone(), editor.index());
    let level = &layout[index];
    let Some(room) = level.room(id) else { return };
    let copy = RoomCopy::of(level, room);
    let title = format!("Room · {} × {}", copy.bounds().width(), copy.bounds().height());
    super::header(
        ui,
        &mut commands,
        icons::SELECTION,
        &title,
        &[Verb::Turn, Verb::Copy, Verb::Delete],
    );

    let purposes = Purpose::all_names(level, editor.kit());
    let rename = |name: String| {
        let mut details = room.details().clone();
        // A room that is named for a purpose is furnished as one, until it is given another.
        let named_for = |name: &str| {
            purposes.iter().find(|purpose| purpose.eq_ignore_ascii_case(name.trim())).cloned()
        };
        if details.purpose.is_none() || details.purpose == room.name().and_then(named_for) {
            details.purpose = named_for(&name);
        }
        details.name = Some(name);
        Edit::Describe(id, details)
    };
    editor.text(ui, Field::new(("name", index, id), "Name"), room.name(), rename);
    let note = level.note_of(room);
    let rewrite = |text| Edit::WriteNote(note.map_or(room.center, |note| note.cell), text);
    editor.text(
        ui,
        Field::new(("note", index, id), "Note").rows(2),
        note.map(|note| &*note.text),
        rewrite,
    );

    let (mut details, mut edits) = (room.details().clone(), Vec::new());
    let seed = details.dressing_seed.unwrap_or(level.dressing_seed());
    widgets::caption(ui, "Purpose");
    ui.horizontal(|ui| {
        choose(
            ui,
            "purpose",
            &mut details.purpose,
            &Purpose::name_of(level, editor.kit(), room),
            purposes,
        );
        if widgets::icon(ui, icons::DICE_FIVE, "Furnish it afresh", "").clicked() {
            edits.push(Edit::Redress(id, seed.wrapping_add(1)));
        }
    });
    widgets::caption(ui, "Shape");
    if let Some(shape) = choose_shape(ui, copy.shape()) {
        edits.extend(keeping_its_purpose(room, &editor));
        edits.push(Edit::ReshapeRoom(id, copy.bounds(), Some(shape)));
    }
    widgets::caption(ui, "Light");
    let lights = [
        (None, "Usual"),
        (Some(Light::Warm), "Warm"),
        (Some(Light::Cold), "Cold"),
        (Some(Light::Dark), "Dark"),
    ];
    widgets::segments(ui, &mut details.light, lights);
    widgets::caption(ui, "Role");
    ui.horizontal(|ui| {
        for (role, name, edit) in [
            (RoomRole::Start, "Start", Edit::SetStart(id)),
            (RoomRole::Boss, "Boss room", Edit::SetBoss(id)),
        ] {
            edits.extend(
                ui.add(egui::Button::new(name).selected(room.role == role))
                    .clicked()
                    .then_some(edit),
            );
        }
        ui.checkbox(&mut details.is_pinned, "Pinned")
            .on_hover_text("A reroll keeps this room, and all that is in it");
    });
    if room.role == RoomRole::Boss {
        ui.checkbox(&mut details.leads_on, "Rooms may lie behind it");
    }
    widgets::caption(ui, "Floor");
    let chosen =
        surface::choose_floor(ui, level.floor_model(room.center), editor.kit(), &mut pictures);
    edits.extend(chosen.map(|model| Edit::ChooseFloor(room.cells.clone(), model)));
    widgets::caption(ui, "Kit");
    let offered = kits.available(&kit_list).into_iter().map(|kit| kit.name).collect();
    choose(ui, "room kit", &mut details.kit, "the dungeon's", offered);

    edits.extend(describe(&editor, room, details, seed));
    if !edits.is_empty() {
        editor.edit_all(edits);
    }
}

/// The edits that give `room` these details. A new purpose refurnishes it; a pin fixes its furniture.
fn describe(editor: &Editor, room: &Room, mut details: RoomDetails, seed: u64) -> Vec<Edit> {
    let (level, kit, old) = (editor.level(), editor.kit(), room.details());
    let then = if details.purpose != old.purpose && old.is_furnished_by_hand {
        Some(Edit::Redress(room.id, seed))
    } else if details.is_pinned && !old.is_pinned {
        details.purpose = Some(Purpose::name_of(level, kit, room));
        Some(Furniture::at(room.center, level, kit, editor.options()).into_edit())
    } else {
        None
    };
    (details != *old).then_some(Edit::Describe(room.id, details)).into_iter().chain(then).collect()
}

/// A drop-down list of names, of which none need be chosen. It then shows `usual`.
fn choose(ui: &mut Ui, id: &str, chosen: &mut Option<String>, usual: &str, mut names: Vec<String>) {
    names.sort();
    let list = ComboBox::from_id_salt(id)
        .selected_text(widgets::capitalized(chosen.as_deref().unwrap_or(usual)));
    list.width(200.0).height(400.0).truncate().show_ui(ui, |ui| {
        ui.selectable_value(chosen, None, "Any");
        widgets::choices(
            ui,
            chosen,
            names.into_iter().map(|name| (Some(name.clone()), widgets::capitalized(name))),
        );
    });
}
