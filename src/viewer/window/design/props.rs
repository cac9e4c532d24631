//! The prop tool: adding props from a palette, and moving, turning and deleting them.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::assembly::Furniture;
use undercroft::layout::{Cell, Facing, Prop};

use super::Outline;
use crate::viewer::window::Step;
use crate::viewer::window::editor::Easel;
use crate::viewer::window::pointer::{CancelDrag, Pointer, Tool, cell_at};

/// The side of the outline of a prop whose size is not known, in thousandths of a cell.
const USUAL_SIZE: u16 = 450;
const PALETTE_HEIGHT: f32 = 300.0;

/// Changes the prop that is chosen.
#[derive(Event, Clone, Copy)]
pub enum ChangeProp {
    /// By so many degrees, anticlockwise.
    Turn(i16),
    Delete,
}

impl ChangeProp {
    pub const TURN: Self = Self::Turn(45);
}

#[derive(Resource, Default)]
pub(super) struct Hand {
    /// The model from the palette that a click on the floor adds.
    model: Option<String>,
    /// Its place in a list would not outlast an edit, so it is known by all that it is.
    chosen: Option<Prop>,
    /// Where on the ground the drag that moves it began.
    drag_from: Option<Vec2>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Hand>()
        .add_systems(Update, use_tool.in_set(Step::Act))
        .add_observer(|change: On<ChangeProp>, mut hand: ResMut<Hand>, mut easel: Easel| {
            hand.change(&mut easel, |furniture, index| match *change {
                ChangeProp::Turn(degrees) => furniture.turn(index, degrees),
                ChangeProp::Delete => furniture.remove(index),
            });
            hand.chosen.take_if(|_| matches!(*change, ChangeProp::Delete));
        })
        .add_observer(|_: On<CancelDrag>, mut hand: ResMut<Hand>| hand.drag_from = None);
}

fn furniture_at(cell: Cell, easel: &Easel) -> Furniture {
    Furniture::at(cell, easel.level(), easel.kit(), easel.options())
}

impl Hand {
    /// Changes the furniture that the chosen prop is in, and follows that prop.
    fn change(
        &mut self,
        easel: &mut Easel,
        change: impl FnOnce(&mut Furniture, usize),
    ) -> Option<()> {
        let chosen = self.chosen.take()?;
        let mut furniture = furniture_at(chosen.cell, easel);
        let index = furniture.props.iter().position(|prop| *prop == chosen)?;
        change(&mut furniture, index);
        self.make(furniture, index, easel);
        // If the edit was refused, the prop is where it was.
        self.chosen.get_or_insert(chosen);
        Some(())
    }

    fn make(&mut self, furniture: Furniture, index: usize, easel: &mut Easel) {
        let prop = furniture.props.get(index).cloned();
        easel.edit(furniture.into_edit());
        self.chosen = prop.filter(|prop| easel.level().props().contains(prop));
    }

    fn add(&mut self, point: Vec2, easel: &mut Easel) -> Option<()> {
        let cell = cell_at(point);
        let (mut furniture, kit) = (furniture_at(cell, easel), easel.kit());
        let palette = Furniture::palette(cell, easel.level(), kit);
        let mut pieces = palette.into_iter().chain(kit.pieces());
        furniture.add(
            pieces.find(|it| it.tag.is_some() && Some(&it.name) == self.model.as_ref())?,
            kit,
            point,
        );
        let last = furniture.props.len() - 1;
        self.make(furniture, last, easel);
        Some(())
    }
}

fn use_tool(
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    mut hand: ResMut<Hand>,
    mut outline: ResMut<Outline>,
    mut easel: Easel,
) {
    if *tool != Tool::Props {
        return *hand = default();
    }
    if let Some(point) = pointer.point.filter(|_| pointer.clicked && hand.model.is_some()) {
        hand.add(point, &mut easel);
    } else if pointer.pressed_point.is_some() {
        hand.chosen = pointer.pressed_piece.and_then(|placed| {
            let mut furniture = furniture_at(placed.cell, &easel);
            Some(furniture.props.swap_remove(furniture.find(&placed, easel.kit())?))
        });
        hand.drag_from = pointer.pressed_point;
    }
    let mut by = hand.drag_from.zip(pointer.point).map_or(Vec2::ZERO, |(from, to)| to - from);
    if hand.drag_from.take_if(|_| pointer.released).is_some() {
        let by = std::mem::take(&mut by);
        if !pointer.clicked && by != Vec2::ZERO {
            hand.change(&mut easel, |it, index| it.move_to(index, it.props[index].point() + by));
        }
    }
    if let Some(prop) = &hand.chosen {
        let [width, _, depth] =
            prop.size.unwrap_or([USUAL_SIZE; 3]).map(|it| f32::from(it) / 1000.0);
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
    mut hand: ResMut<Hand>,
    easel: Easel,
) {
    let name = hand.chosen.as_ref().map(|prop| prop.model.as_ref().unwrap_or(&prop.tag));
    ui.add(
        egui::Label::new(
            egui::RichText::new(name.map_or("No prop is chosen", String::as_str)).strong(),
        )
        .truncate(),
    );
    ui.add_enabled_ui(hand.chosen.is_some(), |ui| {
        ui.horizontal(|ui| {
            for (text, change) in [
                ("Left", ChangeProp::Turn(15)),
                ("Right", ChangeProp::Turn(-15)),
                ("Delete", ChangeProp::Delete),
            ] {
                if ui.button(text).clicked() {
                    commands.trigger(change);
                }
            }
        })
    });
    ui.separator();
    ui.small("To add one, choose it here and click the floor. Choose it again to stop.");
    let near = hand.chosen.as_ref().map_or(Cell::new(-1, -1), |prop| prop.cell);
    let mut palette = Furniture::palette(near, easel.level(), easel.kit());
    palette.sort_by_key(|piece| (piece.tag, &piece.name));
    egui::ScrollArea::vertical()
        .max_height(PALETTE_HEIGHT)
        .min_scrolled_height(PALETTE_HEIGHT)
        .show(ui, |ui| {
            for pieces in palette.chunk_by(|a, b| a.tag == b.tag) {
                ui.small(pieces[0].tag.map(|tag| tag.to_string()).unwrap_or_default());
                ui.horizontal_wrapped(|ui| {
                    for piece in pieces {
                        let is_in_hand = hand.model.as_ref() == Some(&piece.name);
                        if ui.selectable_label(is_in_hand, &piece.name).clicked() {
                            hand.model = (!is_in_hand).then(|| piece.name.clone());
                        }
                    }
                });
            }
        });
}
