//! The prop tool: adding props from a palette, and moving, turning and deleting them.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::assembly::Furniture;
use undercroft::layout::{Cell, Facing, Prop};

use super::Outline;
use crate::viewer::window::pointer::{CancelDrag, cell_at};
use crate::viewer::window::{Editor, Pointer, Step, Tool, on_click};

/// The side of the outline of a prop whose size is not known, in thousandths of a cell.
const DEFAULT_SIZE: u16 = 450;
const PALETTE_HEIGHT: f32 = 300.0;

/// Changes the selected prop.
#[derive(Event, Clone, Copy)]
pub enum ChangeProp {
    /// In degrees, anticlockwise.
    Turn(i16),
    Delete,
}

impl ChangeProp {
    pub const TURN: Self = Self::Turn(45);
}

#[derive(Resource, Default)]
pub(super) struct PropTool {
    /// The model from the palette that a click on the floor adds.
    model: Option<String>,
    /// The selected prop, by value, since an edit may change its index.
    chosen: Option<Prop>,
    /// The point on the ground where the current drag began.
    drag_from: Option<Vec2>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<PropTool>()
        .add_systems(Update, use_tool.in_set(Step::Act))
        .add_observer(change_prop)
        .add_observer(|_: On<CancelDrag>, mut state: ResMut<PropTool>| state.drag_from = None);
}

fn change_prop(change: On<ChangeProp>, mut state: ResMut<PropTool>, mut editor: Editor) {
    state.change(&mut editor, |furniture, index| match *change {
        ChangeProp::Turn(degrees) => furniture.turn(index, degrees),
        ChangeProp::Delete => furniture.remove(index),
    });
    state.chosen.take_if(|_| matches!(*change, ChangeProp::Delete));
}

fn furniture_at(cell: Cell, editor: &Editor) -> Furniture {
    Furniture::at(cell, editor.level(), editor.kit(), editor.options())
}

impl PropTool {
    /// Edits the furniture list that has the selected prop, and keeps that prop selected.
    fn change(
        &mut self,
        editor: &mut Editor,
        change: impl FnOnce(&mut Furniture, usize),
    ) -> Option<()> {
        let chosen = self.chosen.take()?;
        let mut furniture = furniture_at(chosen.cell, editor);
        let index = furniture.props.iter().position(|prop| *prop == chosen)?;
        change(&mut furniture, index);
        self.make(furniture, index, editor);
        // If the edit was refused, the prop is where it was.
        self.chosen.get_or_insert(chosen);
        Some(())
    }

    fn make(&mut self, furniture: Furniture, index: usize, editor: &mut Editor) {
        let prop = furniture.props.get(index).cloned();
        editor.edit(furniture.into_edit());
        self.chosen = prop.filter(|prop| editor.level().props().contains(prop));
    }

    fn add(&mut self, point: Vec2, editor: &mut Editor) -> Option<()> {
        let cell = cell_at(point);
        let (mut furniture, kit) = (furniture_at(cell, editor), editor.kit());
        let palette = Furniture::palette(cell, editor.level(), kit);
        let mut pieces = palette.into_iter().chain(kit.pieces());
        let model = self.model.as_ref()?;
        let piece = pieces.find(|piece| piece.tag.is_some() && piece.name == *model)?;
        furniture.add(piece, kit, point);
        let last = furniture.props.len() - 1;
        self.make(furniture, last, editor);
        Some(())
    }
}

fn use_tool(
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    mut state: ResMut<PropTool>,
    mut outline: ResMut<Outline>,
    mut editor: Editor,
) {
    if *tool != Tool::Props {
        return *state = default();
    }
    if let Some(point) = pointer.point.filter(|_| pointer.clicked && state.model.is_some()) {
        state.add(point, &mut editor);
    } else if pointer.pressed_point.is_some() {
        state.chosen = pointer.pressed_piece.and_then(|placed| {
            let mut furniture = furniture_at(placed.cell, &editor);
            Some(furniture.props.swap_remove(furniture.find(&placed, editor.kit())?))
        });
        state.drag_from = pointer.pressed_point;
    }
    let mut by = state.drag_from.zip(pointer.point).map_or(Vec2::ZERO, |(from, to)| to - from);
    if state.drag_from.take_if(|_| pointer.released).is_some() {
        let by = std::mem::take(&mut by);
        if !pointer.clicked && by != Vec2::ZERO {
            state.change(&mut editor, |list, index| {
                list.move_to(index, list.props[index].point() + by)
            });
        }
    }
    if let Some(prop) = &state.chosen {
        let [width, _, depth] =
            prop.size.unwrap_or([DEFAULT_SIZE; 3]).map(|size| f32::from(size) / 1000.0);
        let turn = Vec2::from_angle(-f32::from(prop.degrees).to_radians());
        let corner = |facing: Facing| {
            let toward = (facing.to_world() + facing.right().to_world()).xz();
            prop.point() + by + turn.rotate(toward * vec2(width, depth) / 2.0)
        };
        outline.0.extend(Facing::ALL.map(|facing| [corner(facing), corner(facing.right())]));
    }
}

pub(super) fn card(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    mut state: ResMut<PropTool>,
    editor: Editor,
) {
    let name = state.chosen.as_ref().map(|prop| prop.model.as_ref().unwrap_or(&prop.tag));
    let name = egui::RichText::new(name.map_or("No prop is chosen", String::as_str));
    ui.add(egui::Label::new(name.strong()).truncate());
    ui.add_enabled_ui(state.chosen.is_some(), |ui| {
        ui.horizontal(|ui| {
            on_click(ui.button("Left"), &mut commands, ChangeProp::Turn(15));
            on_click(ui.button("Right"), &mut commands, ChangeProp::Turn(-15));
            on_click(ui.button("Delete"), &mut commands, ChangeProp::Delete);
        })
    });
    ui.separator();
    ui.small("To add one, choose it here and click the floor. Choose it again to stop.");
    let near = state.chosen.as_ref().map_or(Cell::new(-1, -1), |prop| prop.cell);
    let mut palette = Furniture::palette(near, editor.level(), editor.kit());
    palette.sort_by_key(|piece| (piece.tag, &piece.name));
    let list = egui::ScrollArea::vertical().max_height(PALETTE_HEIGHT);
    list.min_scrolled_height(PALETTE_HEIGHT).show(ui, |ui| {
        for pieces in palette.chunk_by(|a, b| a.tag == b.tag) {
            ui.small(pieces[0].tag.map(|tag| tag.to_string()).unwrap_or_default());
            ui.horizontal_wrapped(|ui| {
                for piece in pieces {
                    let is_selected = state.model.as_ref() == Some(&piece.name);
                    if ui.selectable_label(is_selected, &piece.name).clicked() {
                        state.model = (!is_selected).then(|| piece.name.clone());
                    }
                }
            });
        }
    });
}
