//! Walking through the dungeon in first person. The rules of walking are the library's.
//!
//! A walk is a trial: when it ends, the gates, the keys and the camera are as they were.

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

use super::document::{Document, Loaded, ShowChanges};
use super::idle::Waker;
use super::notice::Notice;
use super::panel::{Focus, theme};
use super::plan::FullPlan;
use super::pointer::Tool;
use super::replay::EndReplay;
use super::survey::LayoutChanged;
use super::touch::Fingers;
use super::{MainDungeon, MainRoot, Step};
use crate::viewer::stage::{self, Arrangement, CELL, StageCamera, Storeys};
use controls::Controls;

const SECONDS_TO_READ: f32 = 3.0;

/// Drops in at the start or, if a lower level is shown, at the foot of its stairs; or goes back to the orbit.
#[derive(Event, Clone)]
pub struct ToggleWalk;

/// Present during a walk.
#[derive(Resource)]
pub struct Walk {
    walker: Walker,
    /// The turn to the left and the tilt upward, in radians.
    gaze: Vec2,
    /// The last thing that happened, and for how many more seconds to say so.
    news: (String, f32),
    before: Before,
}

/// What a walk changes, to be put back.
struct Before {
    orbit: PanOrbitCamera,
    projection: Projection,
    storeys: Storeys,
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
    app.add_systems(
        Update,
        (look_around, step, show_keys).chain().in_set(Step::Act).run_if(resource_exists::<Walk>),
    )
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
    mut storeys: ResMut<Storeys>,
    camera: Single<(Entity, &PanOrbitCamera, &Projection)>,
    (mut cursor, fingers): (Single<&mut CursorOptions>, Res<Fingers>),
    mut plan: ResMut<FullPlan>,
) {
    let ((mut options, mut view), (camera, &orbit, projection)) = (settings.into_inner(), *camera);
    let levels = document.layout();
    let level = match storeys.arrangement {
        Arrangement::Apart => levels.start().map_or(0, |start| start.level),
        _ => storeys.current_in(levels),
    };
    let walker_at =
        |cell: Cell| Walker::at(cell.on(level), levels, dungeon.kit(), dungeon.options());
    let Some(walker) = levels[level].start().and_then(walker_at) else {
        return commands.trigger(Notice::Error("There is no floor to stand on.".into()));
    };
    let before = Before {
        orbit,
        projection: projection.clone(),
        storeys: std::mem::replace(
            &mut *storeys,
            Storeys { current: level, arrangement: Arrangement::Within },
        ),
        cutaway: view.cutaway,
    };
    let gaze = Vec2::new(longest_view(&levels[level], &walker).opposite().yaw(), 0.0);
    document.begin_walk();
    commands.insert_resource(Walk { walker, gaze, news: default(), before });
    commands.insert_resource(Tool::Look);
    commands.entity(camera).remove::<PanOrbitCamera>().insert(stage::eyes());
    (options.ceiling, view.cutaway, plan.is_open) = (true, false, false);
    if !fingers.are_in_use {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::Locked, false);
    }
}

/// The way in which one sees furthest, so that a walk does not begin facing a wall.
fn longest_view(layout: &Level, walker: &Walker) -> Facing {
    let reach = |&facing: &Facing| {
        let onward = |cell: &Cell| layout.can_cross(cell.side(facing)).then(|| cell.step(facing));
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
    commands.insert_resource(before.storeys);
    keys.iter_mut().for_each(|mut key| *key = Visibility::Inherited);
    commands
        .entity(*camera)
        .insert((PanOrbitCamera { force_update: true, ..before.orbit }, before.projection.clone()));
    commands.remove_resource::<Walk>();
    (options.ceiling, view.cutaway) = (false, before.cutaway);
    (cursor.grab_mode, cursor.visible) = (CursorGrabMode::None, true);
}

/// A walker belongs to one layout and one kit, and either may be reloaded from outside.
fn end_on<E: Event>(_: On<E>, mut commands: Commands, _walk: If<Res<Walk>>) {
    commands.run_system_cached(end);
}

fn look_around(mut walk: ResMut<Walk>, mut controls: Controls, time: Res<Time>, waker: Res<Waker>) {
    if walk.news.1 > 0.0 || controls.is_held() {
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
    (mut document, dungeon, mut storeys): (ResMut<Document>, MainDungeon, ResMut<Storeys>),
    mut camera: Single<&mut Transform, With<StageCamera>>,
) {
    let (ahead, stride, uses) = (walk.ahead(), controls.stride(), controls.uses());
    let kit = dungeon.kit();
    let velocity = (ahead * stride.y + ahead.cross(Vec3::Y) * stride.x) * walking_speed(kit);

    walk.news.1 -= time.delta_secs();
    if (uses || stride != Vec2::ZERO) && !focus.has_keyboard {
        let has_moved_a_gate = document.change_gates(|layout| {
            let was_sealed_in = walk.walker.is_sealed_in();
            let mut events = walk.walker.advance(layout, velocity * time.delta_secs());
            if uses && was_sealed_in {
                walk.walker.defeat_boss(layout);
                walk.news = ("The boss falls.".into(), SECONDS_TO_READ);
            } else if uses {
                events.extend(walk.walker.use_gate(layout));
            }
            if let Some(news) = events.into_iter().rev().find_map(headline) {
                walk.news = (news, SECONDS_TO_READ);
            }
        });
        if has_moved_a_gate {
            commands.trigger(ShowChanges(Vec::new()));
        }
    }
    storeys.current = walk.walker.place().level;
    // On the stage, the current level is at height 0.
    let eyes = walk.walker.eyes() - Vec3::Y * kit.floor_of_level(storeys.current);
    let pose = Transform::from_translation(eyes * CELL / kit.cell_size());
    camera.set_if_neq(pose.with_rotation(walk.rotation()));
}

fn headline(event: walk::Event) -> Option<String> {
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

fn show_keys(walk: Res<Walk>, mut keys: Query<(&DungeonKey, &mut Visibility)>) {
    for (_, mut visibility) in
        keys.iter_mut().filter(|(key, _)| walk.walker.keys().contains(&key.id))
    {
        visibility.set_if_neq(Visibility::Hidden);
    }
}

pub fn hud(
    InMut(ui): InMut<Ui>,
    walk: If<Res<Walk>>,
    document: Res<Document>,
    fingers: Res<Fingers>,
) {
    let (painter, view) = (ui.painter(), ui.max_rect());
    painter.circle_filled(view.center(), 2.0, Color32::from_white_alpha(170));
    let (help, how) = match fingers.are_in_use {
        true => ("Left thumb walks · right thumb looks", "Tap"),
        false => ("WASD and mouse to move · Shift to run · E to use · Tab or Esc to leave", "E"),
    };
    theme::plate(
        painter,
        view.center_bottom() - egui::vec2(0.0, 10.0),
        Align2::CENTER_BOTTOM,
        help,
        theme::TEXT,
    );
    for (row, &key) in walk.walker.keys().iter().enumerate() {
        theme::plate(
            painter,
            view.min + egui::vec2(10.0, 10.0 + 28.0 * row as f32),
            Align2::LEFT_TOP,
            format!("Key {}", key.label()),
            theme::of_key(key),
        );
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
    if let Some(text) = (walk.news.1 > 0.0).then(|| walk.news.0.clone()).or(prompt) {
        theme::plate(
            painter,
            view.center() + egui::vec2(0.0, 60.0),
            Align2::CENTER_TOP,
            text,
            theme::ACCENT,
        );
    }
}
