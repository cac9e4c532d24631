//! Walking through the dungeon in first person. The rules of walking are the library's.
//!
//! When a walk ends, the gates, the keys and the camera are restored.

mod controls;

use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_egui::egui::{self, Align2, Color32, Ui};
use bevy_panorbit_camera::PanOrbitCamera;
use undercroft::Kit;
use undercroft::layout::{Cell, Facing, GateKind, Level};
use undercroft::play::Refusal;
use undercroft::plugin::{DungeonKey, DungeonOptions, DungeonView};
use undercroft::walk::{self, Walker};

use super::document::ShowChanges;
use super::interface::Focus;
use super::replay::EndReplay;
use super::{
    Document, FullPlan, LayoutChanged, Loaded, MainDungeon, MainRoot, Notice, Step, Tool,
    TouchState, Waker, theme, widgets,
};
use crate::viewer::stage::{self, Arrangement, CELL, LevelView, StageCamera};
use controls::Controls;

const SECONDS_TO_READ: f32 = 3.0;

/// Ends the walk, or begins one at the start or at the foot of the current level's stairs.
#[derive(Event, Clone)]
pub struct ToggleWalk;

/// Present during a walk.
#[derive(Resource)]
pub struct Walk {
    walker: Walker,
    /// The turn to the left and the tilt upward, in radians.
    gaze: Vec2,
    /// The latest message, and for how many more seconds to show it.
    message: (String, f32),
    before: SavedView,
}

/// The view settings to restore after the walk.
struct SavedView {
    orbit: PanOrbitCamera,
    projection: Projection,
    level_view: LevelView,
    cutaway: bool,
}

impl Walk {
    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.gaze.x, self.gaze.y, 0.0)
    }

    fn ahead(&self) -> Vec3 {
        Quat::from_rotation_y(self.gaze.x) * Vec3::NEG_Z
    }
}

type Settings<'w, 's> =
    Single<'w, 's, (&'static mut DungeonOptions, &'static mut DungeonView), With<MainRoot>>;

pub fn plugin(app: &mut App) {
    let systems = (look_around, step, hide_taken_keys).chain().run_if(resource_exists::<Walk>);
    app.add_systems(Update, systems.in_set(Step::Act))
        .add_observer(toggle)
        .add_observer(end_on::<Loaded>)
        .add_observer(end_on::<LayoutChanged>);
}

fn toggle(_: On<ToggleWalk>, mut commands: Commands, walk: Option<Res<Walk>>) {
    if walk.is_some() {
        commands.run_system_cached(end);
    } else {
        commands.trigger(EndReplay);
        commands.run_system_cached(begin);
    }
}

fn begin(
    mut commands: Commands,
    (mut document, dungeon, settings): (ResMut<Document>, MainDungeon, Settings),
    mut level_view: ResMut<LevelView>,
    camera: Single<(Entity, &PanOrbitCamera, &Projection)>,
    (mut cursor, touch): (Single<&mut CursorOptions>, Res<TouchState>),
    mut plan: ResMut<FullPlan>,
) {
    let ((mut options, mut view), (camera, &orbit, projection)) = (settings.into_inner(), *camera);
    let layout = document.layout();
    let level = match level_view.arrangement {
        Arrangement::Exploded => layout.start().map_or(0, |start| start.level),
        _ => level_view.current_in(layout),
    };
    let walker_at =
        |cell: Cell| Walker::at(cell.on(level), layout, dungeon.kit(), dungeon.options());
    let Some(walker) = layout[level].start().and_then(walker_at) else {
        return commands.trigger(Notice::Error("There is no floor to stand on.".into()));
    };
    let before = SavedView {
        orbit,
        projection: projection.clone(),
        level_view: *level_view,
        cutaway: view.cutaway,
    };
    *level_view = LevelView { current: level, arrangement: Arrangement::Inside };
    let gaze = Vec2::new(longest_view(&layout[level], &walker).opposite().yaw(), 0.0);
    document.begin_walk();
    commands.insert_resource(Walk { walker, gaze, message: default(), before });
    commands.insert_resource(Tool::SELECT);
    commands.entity(camera).remove::<PanOrbitCamera>().insert(stage::first_person());
    (options.ceiling, view.cutaway, plan.is_open) = (true, false, false);
    if !touch.is_in_use {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::Locked, false);
    }
}

/// The direction with the longest clear view, so that a walk does not begin facing a wall.
fn longest_view(level: &Level, walker: &Walker) -> Facing {
    let reach = |&facing: &Facing| {
        let onward = |cell: &Cell| level.can_cross(cell.side(facing)).then(|| cell.step(facing));
        std::iter::successors(Some(walker.place().cell), onward).count()
    };
    Facing::ALL.into_iter().max_by_key(reach).unwrap_or(Facing::North)
}

fn end(
    mut commands: Commands,
    walk: If<Res<Walk>>,
    (mut document, settings): (ResMut<Document>, Settings),
    camera: Single<Entity, With<StageCamera>>,
    mut cursor: Single<&mut CursorOptions>,
    mut keys: Query<&mut Visibility, With<DungeonKey>>,
) {
    let ((mut options, mut view), before) = (settings.into_inner(), &walk.before);
    document.end_walk();
    commands.trigger(ShowChanges(Vec::new()));
    commands.insert_resource(before.level_view);
    for mut key in &mut keys {
        *key = Visibility::Inherited;
    }
    let orbit = PanOrbitCamera { force_update: true, ..before.orbit };
    commands.entity(*camera).insert((orbit, before.projection.clone()));
    commands.remove_resource::<Walk>();
    (options.ceiling, view.cutaway) = (false, before.cutaway);
    (cursor.grab_mode, cursor.visible) = (CursorGrabMode::None, true);
}

/// A walker belongs to one layout and one kit, and either may be reloaded from outside.
fn end_on<E: Event>(_: On<E>, mut commands: Commands, _walk: If<Res<Walk>>) {
    commands.run_system_cached(end);
}

fn look_around(mut walk: ResMut<Walk>, mut controls: Controls, time: Res<Time>, waker: Res<Waker>) {
    if walk.message.1 > 0.0 || controls.is_held() {
        waker.wake();
    }
    walk.gaze += controls.turn(time.delta_secs());
    walk.gaze.y = walk.gaze.y.clamp(-1.4, 1.4);
}

/// In metres a second. It grows with the kit, so that a room takes about as long to cross in any.
fn walking_speed(kit: &Kit) -> f32 {
    0.7 * (kit.cell_size() + kit.wall_height())
}

fn step(
    mut commands: Commands,
    mut walk: ResMut<Walk>,
    (controls, focus): (Controls, Res<Focus>),
    time: Res<Time>,
    (mut document, dungeon, mut level_view): (ResMut<Document>, MainDungeon, ResMut<LevelView>),
    mut camera: Single<&mut Transform, With<StageCamera>>,
) {
    let (ahead, stride, uses) = (walk.ahead(), controls.stride(), controls.uses());
    let kit = dungeon.kit();
    let velocity = (ahead * stride.y + ahead.cross(Vec3::Y) * stride.x) * walking_speed(kit);

    walk.message.1 -= time.delta_secs();
    if (uses || stride != Vec2::ZERO) && !focus.has_keyboard {
        let has_moved_a_gate = document.change_gates(|layout| {
            let was_sealed_in = walk.walker.is_sealed_in();
            let mut events = walk.walker.advance(layout, velocity * time.delta_secs());
            if uses && was_sealed_in {
                walk.walker.defeat_boss(layout);
                walk.message = ("The boss falls.".into(), SECONDS_TO_READ);
            } else if uses {
                events.extend(walk.walker.use_gate(layout));
            }
            if let Some(message) = events.into_iter().rev().find_map(message_for) {
                walk.message = (message, SECONDS_TO_READ);
            }
        });
        if has_moved_a_gate {
            commands.trigger(ShowChanges(Vec::new()));
        }
    }
    level_view.current = walk.walker.place().level;
    // On the stage, the current level is at height 0.
    let eyes = walk.walker.eyes() - Vec3::Y * kit.floor_of_level(level_view.current);
    let pose = Transform::from_translation(eyes * CELL / kit.cell_size());
    camera.set_if_neq(pose.with_rotation(walk.rotation()));
}

fn message_for(event: walk::Event) -> Option<String> {
    match event {
        walk::Event::KeyTaken(key) => Some(format!("You take key {}.", key.label())),
        walk::Event::Refused(Refusal::NeedsKey(key)) => {
            Some(format!("It needs key {}.", key.label()))
        }
        walk::Event::SealedIn => Some("The gate is shut behind you.".into()),
        walk::Event::Refused(Refusal::WrongSide) => Some("It does not open from this side.".into()),
        walk::Event::LevelReached(level) => Some(format!("Level {level}")),
        _ => None,
    }
}

fn hide_taken_keys(walk: Res<Walk>, mut keys: Query<(&DungeonKey, &mut Visibility)>) {
    for (key, mut visibility) in &mut keys {
        if walk.walker.keys().contains(&key.id) {
            visibility.set_if_neq(Visibility::Hidden);
        }
    }
}

pub fn hud(
    InMut(ui): InMut<Ui>,
    walk: If<Res<Walk>>,
    document: Res<Document>,
    touch: Res<TouchState>,
) {
    let (painter, view) = (ui.painter(), ui.max_rect());
    painter.circle_filled(view.center(), 2.0, Color32::from_white_alpha(170));
    let (help, how) = match touch.is_in_use {
        true => ("Left thumb walks · right thumb looks", "Tap"),
        false => ("WASD and mouse to move · Shift to run · E to use · Tab or Esc to leave", "E"),
    };
    let bottom = view.center_bottom() - egui::vec2(0.0, 10.0);
    widgets::label(painter, bottom, Align2::CENTER_BOTTOM, help, theme::TEXT);
    for (row, &key) in walk.walker.keys().iter().enumerate() {
        let corner = view.min + egui::vec2(10.0, 10.0 + 28.0 * row as f32);
        let text = format!("Key {}", key.label());
        widgets::label(painter, corner, Align2::LEFT_TOP, text, theme::of_key(key));
    }
    let prompt = walk.walker.gate_in_reach(document.layout()).map(|gate| {
        match (gate.open, gate.kind, gate.key) {
            (true, ..) => format!("{how}: close"),
            (_, _, Some(key)) => format!("{how}: open with key {}", key.label()),
            (_, GateKind::Secret, _) => format!("{how}: push the wall"),
            _ => format!("{how}: open"),
        }
    });
    let prompt =
        if walk.walker.is_sealed_in() { Some(format!("{how}: defeat the boss")) } else { prompt };
    if let Some(text) = (walk.message.1 > 0.0).then(|| walk.message.0.clone()).or(prompt) {
        let middle = view.center() + egui::vec2(0.0, 60.0);
        widgets::label(painter, middle, Align2::CENTER_TOP, text, theme::ACCENT);
    }
}
