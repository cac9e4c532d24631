//! The row of buttons at the top of the drawer, which is the panel's form on a phone.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::Drawer;
use crate::viewer::window::document::Reroll;
use crate::viewer::window::gates::ToggleBossGates;
use crate::viewer::window::kits::NextKit;
use crate::viewer::window::walk::ToggleWalk;
use crate::viewer::window::{Walk, on_click};

/// Large enough to tap.
const BUTTON_HEIGHT: f32 = 36.0;

pub fn handle(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    mut drawer: ResMut<Drawer>,
    walk: Option<Res<Walk>>,
) {
    let button = |ui: &mut Ui, text: &str| {
        ui.add_sized([ui.available_width(), BUTTON_HEIGHT], egui::Button::new(text))
    };
    if walk.is_some() {
        drawer.is_open = false;
        return on_click(button(ui, "End the walk"), &mut commands, ToggleWalk);
    }
    ui.columns_const(|[reroll, kit, gate, walk, more]| {
        on_click(button(reroll, "Reroll"), &mut commands, Reroll);
        on_click(button(kit, "Kit"), &mut commands, NextKit);
        on_click(button(gate, "Gate"), &mut commands, ToggleBossGates);
        on_click(button(walk, "Walk"), &mut commands, ToggleWalk);
        drawer.is_open ^= button(more, if drawer.is_open { "Less" } else { "More" }).clicked();
    });
}

/// Enlarges the controls of `ui` for touch.
pub fn enlarge(ui: &mut Ui) {
    let spacing = ui.spacing_mut();
    (spacing.interact_size.y, spacing.item_spacing.y, spacing.icon_width) = (30.0, 8.0, 20.0);
}
