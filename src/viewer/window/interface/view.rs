//! The controls that change how the dungeon is seen, but not the dungeon.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use clap::ValueEnum;
use undercroft::plugin::{DungeonOptions, DungeonView};

use crate::viewer::Quality;
use crate::viewer::stage::{PIN_COLORS, StageCamera};
use crate::viewer::window::camera::{FrameAll, ToggleProjection};
use crate::viewer::window::plan::{Minimap, TogglePlan};
use crate::viewer::window::screenshot::TakeScreenshot;
use crate::viewer::window::walk::ToggleWalk;
use crate::viewer::window::{MainRoot, on_click, widgets};

/// Raises or drops the near walls.
#[derive(Event, Clone)]
pub struct ToggleCutaway;

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<ToggleCutaway>, mut views: Query<&mut DungeonView>| {
        for mut view in &mut views {
            view.cutaway ^= true;
        }
    });
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    view: Single<&DungeonView, With<MainRoot>>,
    projection: Single<&Projection, With<StageCamera>>,
    mut options: Single<&mut DungeonOptions, With<MainRoot>>,
    mut quality: ResMut<Quality>,
    mut minimap: ResMut<Minimap>,
) {
    let cutaway = ui.checkbox(&mut view.cutaway.clone(), "Cut away near walls");
    on_click(cutaway, &mut commands, ToggleCutaway);
    let mut is_orthographic = matches!(*projection, Projection::Orthographic(_));
    on_click(ui.checkbox(&mut is_orthographic, "Orthographic"), &mut commands, ToggleProjection);
    ui.checkbox(&mut minimap.is_shown, "Minimap");
    widgets::caption(ui, "Props, and markers for a game");
    let mut chosen = **options;
    ui.add(egui::Slider::new(&mut chosen.props, 0.0..=2.0).step_by(0.1).text("props"));
    let markers = &mut chosen.markers;
    let densities = [&mut markers.enemies, &mut markers.loot, &mut markers.traps];
    for (density, (name, [r, g, b])) in densities.into_iter().zip(PIN_COLORS) {
        let name = egui::RichText::new(name).color(egui::Color32::from_rgb(r, g, b));
        let slider = egui::Slider::new(density, 0.0..=4.0).step_by(0.1).text(name);
        ui.add(slider.clamping(egui::SliderClamping::Edits))
            .on_hover_text("Adds markers for a game");
    }
    options.set_if_neq(chosen);
    widgets::caption(ui, "Quality");
    let mut chosen = *quality;
    widgets::segments(
        ui,
        &mut chosen,
        Quality::value_variants().iter().map(|&level| (level, widgets::capitalized(level))),
    );
    quality.set_if_neq(chosen);
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        on_click(ui.button("Frame all"), &mut commands, FrameAll);
        on_click(ui.button("Plan"), &mut commands, TogglePlan);
        on_click(ui.button("Walk"), &mut commands, ToggleWalk);
        on_click(ui.button("Screenshot"), &mut commands, TakeScreenshot);
    });
}
