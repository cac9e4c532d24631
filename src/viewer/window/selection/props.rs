//! The selected props: adding to them, and moving, turning, copying, saving and deleting them.

use bevy::prelude::*;
use bevy_egui::egui::{CursorIcon, Ui};
use egui_phosphor::regular as icons;
use undercroft::assembly::{Furniture, Placed};
use undercroft::edit::Edit;
use undercroft::kit::Role;
use undercroft::layout::{Cell, Prop};

use super::{Selection, Verb};
use crate::viewer::window::interface::field::Field;
use crate::viewer::window::pointer::cell_at;
use crate::viewer::window::tools::{Clipboard, Held};
use crate::viewer::window::{Editor, Guides, Notice, Pointer, theme, widgets};

/// By how much `T` turns props, anticlockwise in degrees.
pub const PROP_TURN: i16 = -45;
const FINE_TURN: i16 = 15;
/// A dragged prop moves in steps of this many cells, so that it is not rebuilt for every pixel.
const DRAG_STEP: f32 = 0.025;

/// Some of the furniture of one room.
#[derive(Clone)]
pub struct Chosen {
    furniture: Furniture,
    indices: Vec<usize>,
}

fn furniture_at(cell: Cell, editor: &Editor) -> Furniture {
    Furniture::at(cell, editor.level(), editor.kit(), editor.options())
}

impl Chosen {
    /// Those of `props` that are still where they were, in the room of the first.
    fn find(props: &[Prop], editor: &Editor) -> Option<Self> {
        let furniture = furniture_at(props.first()?.cell, editor);
        let indices = Vec::from_iter(
            props.iter().filter_map(|prop| furniture.props.iter().position(|own| own == prop)),
        );
        (!indices.is_empty()).then_some(Self { furniture, indices })
    }

    /// They and all that goes with them.
    fn props(&self) -> Vec<Prop> {
        self.furniture
            .group(&self.indices)
            .into_iter()
            .map(|nth| self.furniture.props[nth].clone())
            .collect()
    }

    /// The edit that `change` comes to, and the selection after it.
    fn changed(mut self, change: impl FnOnce(&mut Furniture, &[usize])) -> (Edit, Selection) {
        change(&mut self.furniture, &self.indices);
        let props =
            self.indices.iter().filter_map(|&nth| self.furniture.props.get(nth).cloned()).collect();
        (self.furniture.into_edit(), Selection::Props(props))
    }
}

/// The prop that `placed` was made from, and all that goes with it.
pub fn props_at(placed: &Placed, editor: &Editor) -> Option<Vec<Prop>> {
    let furniture = (placed.role == Role::Prop).then(|| furniture_at(placed.cell, editor))?;
    Some(Chosen { indices: vec![furniture.find(placed, editor.kit())?], furniture }.props())
}

impl Selection {
    /// The selection after a click on `props`. If it `adds`, they join this one or leave it.
    pub fn with_props(&self, props: Vec<Prop>, adds: bool, editor: &Editor) -> Self {
        let Self::Props(old) = self else { return Self::Props(props) };
        let both = match old.contains(&props[0]) {
            true => old.iter().filter(|prop| !props.contains(prop)).cloned().collect(),
            false => [&old[..], &props].concat(),
        };
        match Chosen::find(&both, editor).filter(|_| adds) {
            Some(chosen) if chosen.indices.len() == both.len() => Self::Props(chosen.props()),
            _ => Self::Props(props),
        }
    }
}

pub(super) fn gesture(
    In(props): In<Vec<Prop>>,
    (mut pointer, mut selection): (ResMut<Pointer>, ResMut<Selection>),
    mut guides: ResMut<Guides>,
    mut editor: Editor,
    mut held: Local<Option<Chosen>>,
) {
    if pointer.drag.is_none_or(|drag| drag.is_new) {
        *held = Chosen::find(&props, &editor);
    }
    let Some(chosen) = held.clone() else { return *selection = Selection::Nothing };
    let height = editor.kit().wall_height() / editor.kit().cell_size();
    props.iter().for_each(|prop| guides.prop(prop, height, theme::ACCENT));
    let under = pointer.piece.and_then(|piece| chosen.furniture.find(&piece, editor.kit()));
    let is_on_them = under.is_some_and(|nth| chosen.indices.contains(&nth));
    guides.cursor = is_on_them.then_some(CursorIcon::Move);
    if let Some(drag) = pointer.hold_if(is_on_them) {
        let by = ((drag.to - drag.from) / DRAG_STEP).round() * DRAG_STEP;
        let (edit, moved) = chosen
            .changed(|list, indices| list.move_to(indices, list.props[indices[0]].point() + by));
        if editor.drag([edit]).is_ok() {
            *selection = moved;
        }
    }
}

/// A drag with Shift held selects the props that it encloses, in the room at its middle.
pub(super) fn select_by_dragging(
    (mut pointer, mut selection): (ResMut<Pointer>, ResMut<Selection>),
    mut guides: ResMut<Guides>,
    editor: Editor,
    mut is_enclosing: Local<bool>,
) {
    if pointer.drag.is_none_or(|drag| drag.is_new) {
        *is_enclosing = pointer.is_shift_down;
    }
    let Some(drag) =
        is_enclosing.then(|| pointer.take_drag()).flatten().filter(|drag| drag.has_moved)
    else {
        return;
    };
    let area = Rect::from_corners(drag.from, drag.to);
    guides.rectangle(area.min, area.max, theme::TEXT);
    if drag.is_over {
        let mut props = furniture_at(cell_at(area.center()), &editor).props;
        props.retain(|prop| area.contains(prop.point()));
        *selection = Chosen::find(&props, &editor)
            .map_or(Selection::Nothing, |chosen| Selection::Props(chosen.props()));
    }
}

pub(super) fn obey(
    verb: On<Verb>,
    mut selection: ResMut<Selection>,
    (mut clipboard, mut held): (ResMut<Clipboard>, ResMut<Held>),
    mut editor: Editor,
) {
    let Selection::Props(props) = &*selection else { return };
    let Some(chosen) = Chosen::find(props, &editor) else { return };
    match *verb {
        Verb::Turn => turn(chosen, PROP_TURN, &mut selection, &mut editor),
        Verb::Copy => {
            (*clipboard, *held) = (
                Clipboard::Props,
                Held { props: chosen.furniture.copy(&chosen.indices), ..default() },
            )
        }
        Verb::Delete => {
            editor.edit(chosen.changed(Furniture::remove).0);
            *selection = Selection::Nothing;
        }
        Verb::Paste => {}
    }
}

fn turn(chosen: Chosen, degrees: i16, selection: &mut Selection, editor: &mut Editor) {
    let (edit, turned) = chosen.changed(|list, indices| list.turn(indices, degrees));
    if editor.edit(edit) {
        *selection = turned;
    }
}

pub(super) fn page(
    (InMut(ui), In(props)): (InMut<Ui>, In<Vec<Prop>>),
    mut commands: Commands,
    mut selection: ResMut<Selection>,
    mut editor: Editor,
    mut name: Local<String>,
) {
    let Some(chosen) = Chosen::find(&props, &editor) else { return };
    let first =
        widgets::capitalized(props[0].model.as_ref().unwrap_or(&props[0].tag).replace('_', " "));
    let title = if props.len() > 1 { format!("{} props", props.len()) } else { first };
    super::header(
        ui,
        &mut commands,
        icons::ARMCHAIR,
        &title,
        &[Verb::Turn, Verb::Copy, Verb::Delete],
    );
    widgets::advice(ui, "Drag to move. Shift-click, or Shift-drag, to select more in this room.");
    ui.horizontal_wrapped(|ui| {
        for (degrees, icon) in
            [(FINE_TURN, icons::ARROW_COUNTER_CLOCKWISE), (-FINE_TURN, icons::ARROW_CLOCKWISE)]
        {
            if ui.button(format!("{icon} {FINE_TURN}°")).clicked() {
                turn(chosen.clone(), degrees, &mut selection, &mut editor);
            }
        }
        if ui.button("All in the room").clicked() {
            *selection = Selection::Props(chosen.furniture.props.clone());
        }
        if let Some(room) =
            editor.level().room_at(props[0].cell).filter(|_| ui.button("Select the room").clicked())
        {
            *selection = Selection::Room(room.id);
        }
    });
    widgets::caption(ui, "Save as an arrangement");
    let is_entered = Field::new("arrangement", "Its name").show(ui, &mut name).is_entered;
    let save = Edit::SaveArrangement(name.clone(), chosen.furniture.copy(&chosen.indices));
    if (ui.button("Save to the palette").clicked() || is_entered) && editor.edit(save) {
        editor.tell(Notice::Done(format!(
            "\"{}\" is in the Props tool's palette, and is saved with this dungeon.",
            name.trim()
        )));
        name.clear();
    }
}
