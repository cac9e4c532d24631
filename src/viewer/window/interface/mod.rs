//! The interface around the picture, and the order in which it is drawn.

mod dock;
pub mod field;
mod fonts;
mod input;
mod inspector;
mod panels;
mod recipe;
mod swipe;
pub mod theme;
pub mod thumbnails;
pub mod tile;
mod top_bar;
mod view;
pub mod widgets;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraOutputMode;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::render_resource::BlendState;
use bevy_egui::egui::{self, Context, Panel, Ui};
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext,
};

pub use panels::{Panels, Tab};
use swipe::Swipe;
pub use view::ToggleCutaway;

use super::screenshot::Capturing;
use super::{
    Notice, Walk, Workshop, document, files, inspect, levels, notice, overlay, plan, tools, walk,
    workshop,
};
use crate::viewer::platform;

/// Which input the interface had captured at the end of the last frame.
#[derive(Resource, Default)]
pub struct Focus {
    /// The user is typing, choosing from a list or answering a question, so no key is a shortcut.
    pub has_keyboard: bool,
    /// The caret is in a field.
    pub is_typing: bool,
    /// The user is answering a question, or dragging a control.
    has_pointer: bool,
    context: Option<Context>,
}

impl Focus {
    /// Whether the interface captures a pointer at `position`, as it does over a floating card.
    pub fn takes(&self, position: Vec2) -> bool {
        let position = egui::pos2(position.x, position.y);
        let layer = self.context.as_ref().and_then(|context| context.layer_id_at(position));
        let is_solid = |layer: egui::LayerId| {
            !matches!(layer.order, egui::Order::Background | egui::Order::Tooltip)
        };
        self.has_pointer || layer.is_some_and(is_solid)
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), input::plugin, view::plugin, thumbnails::plugin))
        .init_resource::<Focus>()
        .init_resource::<Panels>()
        // Otherwise a new glyph or plan texture reaches the renderer a frame late.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(Startup, spawn_camera)
        .add_systems(EguiPrimaryContextPass, draw);
}

/// The interface has a camera of its own, because the stage's covers only part of the window.
fn spawn_camera(mut commands: Commands, mut settings: ResMut<EguiGlobalSettings>) {
    settings.auto_create_primary_context = false;
    let output_mode = CameraOutputMode::Write {
        blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        clear_color: ClearColorConfig::None,
    };
    let clear_color = ClearColorConfig::Custom(Color::NONE);
    let camera = Camera { order: 1, output_mode, clear_color, ..default() };
    let no_effects = (RenderLayers::none(), Msaa::Off, Tonemapping::None);
    commands.spawn((Name::new("Interface"), PrimaryEguiContext, Camera2d, camera, no_effects));
}

fn draw(world: &mut World, mut styled: Local<bool>) {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let Ok(mut context) = contexts.single_mut(world) else { return };
    let context = context.get_mut().clone();
    if !std::mem::replace(&mut *styled, true) {
        // The fonts are ready in the next frame.
        fonts::install(&context);
        return theme::apply(&context);
    }
    if !world.resource::<Focus>().has_keyboard {
        // Tab starts a walk, and must not also step into a field.
        context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut ui = Ui::new(context.clone(), "window".into(), whole);
    let Ok(window) = world.query::<&Window>().single(world) else { return };
    let (stage, sheet) =
        (world.resource::<Panels>().stage(window), world.resource::<Panels>().sheet(window));
    let is_narrow = panels::is_narrow(window);

    draw_panels(world, &mut ui, is_narrow, sheet);
    show(world, &mut ui, workshop::chooser::draw);
    if !world.contains_resource::<Capturing>() {
        let mut stage =
            ui.new_child(egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
        stage.set_clip_rect(stage.max_rect());
        draw_over_the_picture(world, &mut stage, is_narrow && sheet == 0.0);
    }
    _ = world.run_system_cached_with(document::ask, &context);
    files::draw_dialog(world, &context);
    _ = world.run_system_cached_with(fonts::cover_the_dungeon, &context);
    _ = world.run_system_cached_with(thumbnails::draw_wanted, &context);

    platform::remove_unused_fields();
    for command in context.output(|output| output.commands.clone()) {
        if let egui::OutputCommand::CopyText(text) = command {
            platform::copy(&text);
        }
    }
    world.insert_resource(focus(&context, world.resource(), *world.resource(), stage));
}

fn draw_panels(world: &mut World, ui: &mut Ui, is_narrow: bool, sheet: f32) {
    let is_walking = world.contains_resource::<Walk>();
    let mut panel =
        |panel: Panel, size: f32, is_enabled: bool, contents: fn(&mut World, &mut Ui, bool)| {
            let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(theme::PANEL_MARGIN);
            panel.exact_size(size).resizable(false).frame(frame).show_inside(ui, |ui| {
                if !is_enabled {
                    ui.disable();
                }
                contents(world, ui, is_narrow);
            });
        };
    panel(Panel::top("top bar"), panels::TOP_BAR, !is_walking, top_bar::draw);
    panel(Panel::bottom("dock"), panels::DOCK, true, dock::draw);
    let tool_bar = if is_narrow { Panel::bottom("tool row") } else { Panel::left("tool bar") };
    panel(tool_bar, panels::TOOL_BAR, !is_walking, tools::bar);
    if !is_narrow {
        panel(Panel::right("inspector"), panels::INSPECTOR, !is_walking, inspector::draw);
    } else if sheet > 0.0 {
        panel(Panel::bottom("sheet"), sheet, !is_walking, inspector::draw);
    }
}

fn draw_over_the_picture(world: &mut World, stage: &mut Ui, is_inspector_hidden: bool) {
    show(world, stage, overlay::draw);
    show(world, stage, plan::draw);
    show(world, stage, levels::bar);
    show(world, stage, inspect::caption);
    show(world, stage, tools::hint);
    show(world, stage, walk::hud);
    show(world, stage, workshop::gallery::draw);
    if is_inspector_hidden && *world.resource::<Notice>() != Notice::None {
        let space = stage.max_rect().shrink(8.0);
        widgets::floating(stage, "notice", egui::Align2::LEFT_TOP, space.left_top(), |ui| {
            ui.set_width(space.width() - 16.0);
            show(world, ui, notice::section);
        });
    }
}

/// Draws one part of the interface. A part that needs a dungeon is skipped until there is one.
pub fn show<M>(
    world: &mut World,
    ui: &mut Ui,
    part: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
) {
    _ = world.run_system_cached_with(part, ui);
}

fn focus(context: &Context, workshop: &Workshop, swipe: Swipe, stage: Rect) -> Focus {
    let is_modal = context.memory(|memory| memory.top_modal_layer().is_some());
    let is_asking = is_modal || egui::Popup::is_any_open(context);
    let pressed_on_panel = context
        .input(|input| input.pointer.press_origin())
        .is_some_and(|position| !stage.contains(vec2(position.x, position.y)));
    let is_typing = context.text_edit_focused() || platform::is_field_focused();
    Focus {
        has_keyboard: is_asking || workshop.has_keyboard() || is_typing,
        is_typing,
        has_pointer: is_asking || pressed_on_panel || swipe != Swipe::None,
        context: Some(context.clone()),
    }
}
