//! The side panel, and the order in which the whole interface is drawn.

mod drawer;
mod input;
mod placement;
mod recipe;
mod swipe;
pub mod theme;
mod view;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraOutputMode;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::render_resource::BlendState;
use bevy_egui::egui::{self, Context, Ui};
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext,
};
use undercroft::plugin::DungeonStatus;

pub use placement::Drawer;
use swipe::Swipe;
pub use view::ToggleCutaway;

use super::screenshot::Capturing;
use super::{
    MainRoot, Notice, Tasks, TouchState, Walk, Workshop, analysis, design, document, files, gates,
    inspect, kits, levels, notes, notice, overlay, paint, plan, players, replay, shortcuts, walk,
    workshop,
};

/// Around the panel's controls, in logical pixels.
const MARGIN: i8 = 12;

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
        self.has_pointer || layer.is_some_and(|layer| layer.order != egui::Order::Background)
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), input::plugin, view::plugin))
        .init_resource::<Focus>()
        .init_resource::<Drawer>()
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
        theme::apply(&context);
    }
    if !world.resource::<Focus>().has_keyboard {
        // Tab starts a walk, and must not also step into the seed field.
        context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }

    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut ui = Ui::new(context.clone(), "window".into(), whole);
    let Ok(window) = world.query::<&Window>().single(world) else { return };
    let stage = world.resource::<Drawer>().stage(window);
    if placement::has_drawer(window) {
        let height = window.height() - stage.max.y;
        bottom_drawer(world, &mut ui, height);
    } else {
        side_panel(world, &mut ui);
    }
    show(world, &mut ui, workshop::chooser::draw);

    if !world.contains_resource::<Capturing>() {
        let mut stage =
            ui.new_child(egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
        stage.set_clip_rect(stage.max_rect());
        show(world, &mut stage, overlay::draw);
        show(world, &mut stage, plan::draw);
        show(world, &mut stage, levels::bar);
        design::draw(world, &mut stage);
        show(world, &mut stage, inspect::caption);
        show(world, &mut stage, paint::banner);
        show(world, &mut stage, walk::hud);
        show(world, &mut stage, workshop::gallery::draw);
    }
    _ = world.run_system_cached_with(document::ask, &context);
    _ = world.run_system_cached_with(files::ask, &context);
    world.insert_resource(focus(&context, world.resource(), *world.resource(), stage));
}

fn frame() -> egui::Frame {
    egui::Frame::new().fill(theme::PANEL).inner_margin(MARGIN)
}

fn side_panel(world: &mut World, ui: &mut Ui) {
    let panel =
        egui::Panel::left("panel").exact_size(placement::WIDTH).resizable(false).frame(frame());
    panel.show_inside(ui, |ui| {
        let is_walking = world.contains_resource::<Walk>();
        if is_walking && world.resource::<TouchState>().is_in_use {
            return show(world, ui, drawer::handle);
        }
        ui.add_enabled_ui(!is_walking, |ui| contents(world, ui));
    });
}

fn bottom_drawer(world: &mut World, ui: &mut Ui, height: f32) {
    let is_open = world.resource::<Drawer>().is_open;
    let panel = egui::Panel::bottom("drawer").exact_size(height).resizable(false).frame(frame());
    panel.show_inside(ui, |ui| {
        show(world, ui, drawer::handle);
        if is_open {
            drawer::enlarge(ui);
            contents(world, ui);
        }
    });
    if !is_open && *world.resource::<Notice>() != Notice::None {
        let space = ui.available_rect_before_wrap();
        let area = egui::Area::new("notice".into()).pivot(egui::Align2::LEFT_BOTTOM).fade_in(false);
        area.fixed_pos(space.left_bottom()).show(ui.ctx(), |ui| {
            ui.set_width(space.width());
            frame().show(ui, |ui| show(world, ui, notice::section));
        });
    }
}

fn contents(world: &mut World, ui: &mut Ui) {
    let width = ui.available_width();
    messages(world, ui);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(width);
        sections(world, ui);
    });
}

/// The seed, the kit and the boss gate come first; the rest is folded away.
fn sections(world: &mut World, ui: &mut Ui) {
    show(world, ui, title);
    show(world, ui, notes::title);
    show(world, ui, recipe::seed);
    show(world, ui, kits::section);
    show(world, ui, gates::section);
    show(world, ui, analysis::counts);
    ui.separator();
    show(world, ui, notes::section);
    ui.collapsing("Generator", |ui| show(world, ui, recipe::settings));
    ui.collapsing("View", |ui| {
        show(world, ui, view::section);
        show(world, ui, players::checkbox);
    });
    ui.collapsing("Inspect", |ui| show(world, ui, inspect::section));
    ui.collapsing("Replay", |ui| show(world, ui, replay::section));
    ui.collapsing("Paint", |ui| show(world, ui, paint::section));
    ui.collapsing("Kit workshop", |ui| show(world, ui, workshop::section));
    ui.collapsing("Open, save, export", |ui| show(world, ui, files::section));
    ui.collapsing("Levels", |ui| show(world, ui, levels::section));
    ui.collapsing("Design", |ui| show(world, ui, design::section));
    ui.separator();
    if world.resource::<TouchState>().is_in_use {
        ui.small("Drag to orbit. Pinch to zoom, and pan with two fingers. Tap a gate; double-tap a room.");
    } else {
        show(world, ui, shortcuts::section);
    }
}

/// Messages come and go at the foot of the panel, where they move no control from under the pointer.
fn messages(world: &mut World, ui: &mut Ui) {
    let foot = egui::Panel::bottom("messages").frame(egui::Frame::NONE).show_separator_line(false);
    let height = ui.available_height() / 3.0;
    foot.min_size(0.0).show_inside(ui, |ui| {
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            show(world, ui, notice::section);
            show(world, ui, analysis::problems);
        })
    });
}

/// Draws one part of the interface. A part that needs a dungeon is skipped until there is one.
pub(super) fn show<M>(
    world: &mut World,
    ui: &mut Ui,
    part: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
) {
    _ = world.run_system_cached_with(part, ui);
}

/// The heading and the progress of any task. They share a line, so that the panel never jumps.
fn title(InMut(ui): InMut<Ui>, status: Single<&DungeonStatus, With<MainRoot>>, tasks: Res<Tasks>) {
    ui.horizontal(|ui| {
        ui.heading("Undercroft");
        match (**status, tasks.most_important()) {
            (DungeonStatus::Loading { progress }, _) if progress > 0.0 => {
                _ = ui.add(egui::ProgressBar::new(progress).desired_height(8.0))
            }
            (DungeonStatus::Loading { .. }, _) => _ = ui.small("Building…"),
            (_, Some(task)) => {
                let done = tasks.progress_of(task).map(|done| format!(" {:.0}%", done * 100.0));
                ui.small(format!("{task}…{}", done.unwrap_or_default()));
            }
            _ => {}
        }
    });
}

fn focus(context: &Context, workshop: &Workshop, swipe: Swipe, stage: Rect) -> Focus {
    let is_modal = context.memory(|memory| memory.top_modal_layer().is_some());
    let is_asking = is_modal || egui::Popup::is_any_open(context);
    let pressed_on_panel = context
        .input(|input| input.pointer.press_origin())
        .is_some_and(|position| !stage.contains(vec2(position.x, position.y)));
    Focus {
        has_keyboard: is_asking || workshop.has_keyboard() || context.text_edit_focused(),
        is_typing: context.text_edit_focused(),
        has_pointer: is_asking || pressed_on_panel || swipe != Swipe::None,
        context: Some(context.clone()),
    }
}
