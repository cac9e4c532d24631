//! The row at the top of the drawer, which is all that shows of it when it is shut.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::Drawer;
use crate::viewer::window::document::Reroll;
use crate::viewer::window::gates::ToggleBossGates;
use crate::viewer::window::kits::NextKit;
use crate::viewer::window::walk::{ToggleWalk, Walk};

/// As high as a finger needs.
const BUTTON_HEIGHT: f32 = 36.0;

pub fn handle(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    mut drawer: ResMut<Drawer>,
    walk: Option<Res<Walk>>,
) {
    let button = |ui: &mut Ui, text: &str| {
        ui.add_sized([ui.available_width(), BUTTON_HEIGHT], egui::Button::new(text)).clicked()
    };
    if walk.is_some() {
        drawer.is_open = false;
        button(ui, "End the walk").then(|| commands.trigger(ToggleWalk));
        return;
    }
    ui.columns_const(|[reroll, kit, gate, walk, more]| {
        button(reroll, "Reroll").then(|| commands.trigger(Reroll));
        button(kit, "Kit").then(|| commands.trigger(NextKit));
        button(gate, "Gate").then(|| commands.trigger(ToggleBossGates));
        button(walk, "Walk").then(|| commands.trigger(ToggleWalk));
        drawer.is_open ^= button(more, if drawer.is_open { "Less" } else { "More" });
    });
}

/// Makes room for fingers in the controls of `ui`.
pub fn enlarge(ui: &mut Ui) {
    let spacing = ui.spacing_mut();
    (spacing.interact_size.y, spacing.item_spacing.y, spacing.icon_width) = (30.0, 8.0, 20.0);
}
