//! The inspector: one panel of a fixed size, with a page for the selection and one for each other job.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use strum::VariantArray;

use super::{Panels, Tab, recipe, show, view, widgets};
use crate::viewer::window::{
    Tool, TouchState, analysis, inspect, kits, levels, notice, plan, players, replay, workshop,
};

/// The space at each side of its pages, in logical pixels.
const PADDING: i8 = 8;

pub fn draw(world: &mut World, ui: &mut Ui, _is_narrow: bool) {
    if world.resource::<TouchState>().is_in_use {
        let spacing = ui.spacing_mut();
        (spacing.interact_size.y, spacing.item_spacing.y, spacing.icon_width) = (30.0, 8.0, 20.0);
    }
    let mut tab = world.resource::<Panels>().tab;
    widgets::segments(ui, &mut tab, Tab::VARIANTS.iter().map(|&tab| (tab, tab.to_string())));
    world.resource_mut::<Panels>().tab = tab;
    egui::Frame::new().inner_margin(egui::Margin::symmetric(PADDING, 2)).show(ui, |ui| {
        let width = ui.available_width();
        messages(world, ui);
        egui::ScrollArea::vertical().id_salt(tab.to_string()).auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(width);
            page(world, ui, tab);
        });
    });
}

fn page(world: &mut World, ui: &mut Ui, tab: Tab) {
    match tab {
        Tab::Edit => (world.resource::<Tool>().options)(world, ui),
        Tab::Generate => {
            show(world, ui, recipe::seed);
            show(world, ui, recipe::settings);
            widgets::caption(ui, "Levels");
            show(world, ui, levels::section);
        }
        Tab::Kit => {
            show(world, ui, kits::section);
            show(world, ui, workshop::section);
        }
        Tab::View => {
            show(world, ui, view::section);
            show(world, ui, players::checkbox);
        }
        Tab::Inspect => {
            widgets::caption(ui, "Overlays");
            show(world, ui, inspect::section);
            widgets::caption(ui, "Wall rules, on the plan");
            show(world, ui, plan::section);
            widgets::caption(ui, "Replay");
            show(world, ui, replay::section);
            widgets::caption(ui, "Counts");
            show(world, ui, analysis::counts);
        }
    }
}

/// Messages come and go at the foot of the panel, where they move no control from under the pointer.
fn messages(world: &mut World, ui: &mut Ui) {
    let foot = egui::Panel::bottom("messages").frame(egui::Frame::NONE).show_separator_line(false);
    let height = ui.available_height() / 3.0;
    foot.min_size(0.0).show_inside(ui, |ui| {
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            show(world, ui, notice::section);
            show(world, ui, kits::missing);
            show(world, ui, analysis::problems);
        })
    });
}
