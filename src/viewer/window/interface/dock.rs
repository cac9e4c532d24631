//! The bar at the foot, with what most people come for: the theme, reroll, the kits and the boss gate.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icons;

use super::widgets::{self, on_click};
use super::{Panels, recipe, show};
use crate::viewer::window::camera::FrameAll;
use crate::viewer::window::plan::TogglePlan;
use crate::viewer::window::walk::ToggleWalk;
use crate::viewer::window::{FullPlan, Walk, gates, kits};

/// The width of the wide dock's controls, which are centred.
const USUAL_WIDTH: f32 = 900.0;

pub fn draw(world: &mut World, ui: &mut Ui, is_narrow: bool) {
    if world.contains_resource::<Walk>() {
        if ui.centered_and_justified(|ui| ui.button("End the walk")).inner.clicked() {
            world.trigger(ToggleWalk);
        }
        return;
    }
    let spare = (ui.available_width() - USUAL_WIDTH).max(0.0);
    let hidden = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
    egui::ScrollArea::horizontal().scroll_bar_visibility(hidden).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            ui.spacing_mut().interact_size.y = widgets::LARGE;
            ui.add_space(spare / 2.0);
            show(world, ui, recipe::theme);
            _ = world.run_system_cached_with(recipe::reroll, (&mut *ui, is_narrow));
            divide(ui, is_narrow);
            _ = world.run_system_cached_with(kits::pictures, (&mut *ui, is_narrow));
            divide(ui, is_narrow);
            _ = world.run_system_cached_with(gates::button, (&mut *ui, is_narrow));
            divide(ui, is_narrow);
            _ = world.run_system_cached_with(views, (&mut *ui, is_narrow));
        });
    });
}

fn divide(ui: &mut Ui, is_narrow: bool) {
    if !is_narrow {
        ui.add(egui::Separator::default().spacing(12.0).shrink(8.0));
    }
}

fn views(
    (InMut(ui), In(is_narrow)): (InMut<Ui>, In<bool>),
    mut commands: Commands,
    plan: Res<FullPlan>,
    mut panels: ResMut<Panels>,
) {
    on_click(
        widgets::large_icon(ui, icons::PERSON_SIMPLE_WALK, "Walk", "Tab", false),
        &mut commands,
        ToggleWalk,
    );
    if is_narrow {
        let more =
            widgets::large_icon(ui, icons::SLIDERS_HORIZONTAL, "Details", "", panels.is_sheet_open);
        panels.is_sheet_open ^= more.clicked();
    } else {
        on_click(
            widgets::large_icon(ui, icons::MAP_TRIFOLD, "Plan", "P", plan.is_open),
            &mut commands,
            TogglePlan,
        );
        on_click(
            widgets::large_icon(ui, icons::CORNERS_OUT, "Frame all", "F", false),
            &mut commands,
            FrameAll,
        );
    }
}
