//! The design tools, for rooms, props, gates, keys and markers. While one is selected, its settings
//! are on a card that floats over the picture.

mod field;
mod marks;
mod pins;
mod props;
mod room;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::layout::{Level, Side};

pub use pins::{RerollAroundPins, has_pins};
pub use props::ChangeProp;

use super::panel::show;
use super::{DocumentAction, Step, Tool, Walk, on_click, theme};

/// Each tool, with its name and its hint.
pub const TOOLS: [(Tool, &str, &str); 5] = [
    (Tool::Room, "Room", "Click a room to name it, furnish it or pin it"),
    (Tool::Props, "Props", "Drag a prop to move it; T turns it, and Delete deletes it"),
    (Tool::Lock, "Gate", "Click a gate to change its kind or its key"),
    (Tool::Key, "Key", "Click a cell to lay the key there"),
    (Tool::Marker, "Marker", "Click a cell to put the marker there, or to take it away"),
];

const CARD_WIDTH: f32 = 230.0;

/// The outline of the selection, as line segments in cells from the middle of cell (0, 0).
#[derive(Resource, Default)]
pub struct Outline(pub Vec<[Vec2; 2]>);

impl Outline {
    fn add(&mut self, level: &Level, sides: impl Iterator<Item = Side>) {
        self.0.extend(sides.map(|side| level.wall_ends(side).map(|end| end - 0.5)));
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
        theme::choices(ui, &mut *tool, TOOLS.map(|(tool, name, _)| (tool, name)));
    });
    on_click(ui.button("New blank map"), &mut commands, DocumentAction::Blank);
}

/// Draws the selected tool's card, if it has one.
pub fn draw(world: &mut World, ui: &mut Ui) {
    let tool = *world.resource::<Tool>();
    if !TOOLS.iter().any(|&(own, ..)| own == tool) || world.contains_resource::<Walk>() {
        return;
    }
    let corner = ui.max_rect().min + egui::vec2(10.0, 76.0);
    theme::floating(ui, "design", egui::Align2::LEFT_TOP, corner, |ui| {
        ui.set_width(CARD_WIDTH);
        match tool {
            Tool::Room => show(world, ui, room::card),
            Tool::Props => show(world, ui, props::card),
            Tool::Lock => show(world, ui, marks::gate_card),
            Tool::Key => show(world, ui, marks::key_card),
            _ => show(world, ui, marks::marker_card),
        }
    });
}
