//! The tools that say what a dungeon is: its rooms, props, gates, keys and markers. Each has a card
//! over the picture while it is in hand.

mod field;
mod marks;
mod pins;
mod props;
mod room;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::layout::Side;

pub use pins::{RerollRound, has_pins};
pub use props::ChangeProp;

use super::Step;
use super::document::Leave;
use super::panel::show;
use super::pointer::Tool;

/// Each tool, with its name and what a banner says of it.
pub const TOOLS: [(Tool, &str, &str); 5] = [
    (Tool::Room, "Room", "Click a room to name it, furnish it or pin it"),
    (Tool::Props, "Props", "Drag a prop to move it; T turns it, and Delete deletes it"),
    (Tool::Lock, "Gate", "Click a gate to change its kind or its key"),
    (Tool::Key, "Key", "Click a cell to lay the key there"),
    (Tool::Marker, "Marker", "Click a cell to put the marker there, or to take it away"),
];

const CARD_WIDTH: f32 = 230.0;

/// Lines round what a tool has chosen, in cells from the middle of cell (0, 0).
#[derive(Resource, Default)]
pub struct Outline(pub Vec<[Vec2; 2]>);

impl Outline {
    fn add_side(&mut self, side: Side) {
        let (middle, half) = (side.to_world(1.0).xz(), side.facing.right().to_world().xz() / 2.0);
        self.0.push([middle - half, middle + half]);
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Outline>()
        .add_systems(Update, (|mut outline: ResMut<Outline>| outline.0.clear()).in_set(Step::Input))
        .add_plugins((marks::plugin, pins::plugin, props::plugin, room::plugin));
}

pub fn section(InMut(ui): InMut<Ui>, mut commands: Commands, mut tool: ResMut<Tool>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 5.0;
        TOOLS.iter().for_each(|&(it, name, _)| _ = ui.selectable_value(&mut *tool, it, name))
    });
    if ui.button("New blank map").clicked() {
        commands.trigger(Leave::Blank);
    }
}

/// The card of the tool in hand, if it has one.
pub fn draw(world: &mut World, ui: &mut Ui) {
    let tool = *world.resource::<Tool>();
    if !TOOLS.iter().any(|it| it.0 == tool) || world.contains_resource::<super::walk::Walk>() {
        return;
    }
    let area =
        egui::Area::new("design".into()).fixed_pos(ui.max_rect().min + egui::vec2(10.0, 76.0));
    area.fade_in(false).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).shadow(egui::Shadow::NONE).show(ui, |ui| {
            ui.set_width(CARD_WIDTH);
            match tool {
                Tool::Room => show(world, ui, room::card),
                Tool::Props => show(world, ui, props::card),
                Tool::Lock => show(world, ui, marks::gate_card),
                Tool::Key => show(world, ui, marks::key_card),
                _ => show(world, ui, marks::marker_card),
            }
        })
    });
}
