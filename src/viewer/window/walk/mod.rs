//! Walking through the dungeon in first person. The rules of walking are the library's.
//!
//! A walk is a trial: when it ends, the gates, the keys and the camera are as they were.

mod controls;

use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_egui::egui::{self, Align2, Color32, Ui};
use bevy_panorbit_camera::PanOrbitCamera;
use undercroft::layout::{Cell, Facing, Gate, GateKind, Level};
use undercroft::plugin::{
    Dungeon, DungeonKey, DungeonOptions, DungeonStack, DungeonView, LevelsReady,
};
use undercroft::walk::{self, Walker};

use super::idle::Waker;
use super::levels::Stack;
use super::notice::Notice;
use super::panel::{Focus, theme};
use super::plan::FullPlan;
use super::pointer::Tool;
use super::replay::EndReplay;
use super::touch::Fingers;
use super::{Step, Whole, Working};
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
    /// For each level.
    gates: Vec<Vec<Gate>>,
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
    Single<'w, 's, (&'static mut DungeonOptions, &'static mut DungeonView), With<Whole>>;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (look_around, step, show_keys).chain().in_set(Step::Act).run_if(resource_exists::<Walk>),
    )
    .add_observer(toggle)
    .add_observer(end_for_a_new_dungeon);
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
    (stack, dungeon, settings): (Stack, Single<&Dungeon, With<Working>>, Settings),
    mut storeys: ResMut<Storeys>,
    camera: Single<(Entity, &PanOrbitCamera, &Projection)>,
    (mut cursor, fingers): (Single<&mut CursorOptions>, Res<Fingers>),
    mut plan: ResMut<FullPlan>,
) {
    let ((mut options, mut view), (camera, &orbit, projection)) = (settings.into_inner(), *camera);
    let Some(levels) = stack.levels() else { return };
    let level = match storeys.arrangement {
        Arrangement::Apart => levels.start().map_or(0, |start| start.level),
        _ => storeys.current,
    };
    let Some(walker) = Walker::on_level(&levels, level, dungeon.kit(), dungeon.options()) else {
        return commands.trigger(Notice::Error("There is no floor to stand on.".into()));
    };
    let before = Before {
        orbit,
        projection: projection.clone(),
        gates: levels.iter().map(|layout| layout.gates().to_vec()).collect(),
        storeys: std::mem::replace(
            &mut *storeys,
            Storeys { current: level, arrangement: Arrangement::Within },
        ),
        cutaway: view.cutaway,
    };
    let gaze = Vec2::new(longest_view(&levels[level], &walker).opposite().yaw(), 0.0);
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
        std::iter::successors(Some(walker.cell()), onward).count()
    };
    Facing::ALL.into_iter().max_by_key(reach).unwrap_or(Facing::North)
}

fn end(
    mut commands: Commands,
    walk: Res<Walk>,
    (mut stack, mut dungeons, settings): (Single<&mut DungeonStack>, Query<&mut Dungeon>, Settings),
    camera: Single<Entity, With<StageCamera>>,
    mut cursor: Single<&mut CursorOptions>,
    mut keys: Query<&mut Visibility, With<DungeonKey>>,
) {
    let ((mut options, mut view), before) = (settings.into_inner(), &walk.before);
    stack.edit(&mut dungeons, |levels| {
        for (level, gates) in before.gates.iter().enumerate() {
            gates.iter().for_each(|gate| _ = levels.set_gate_open(level, gate.side(), gate.open));
        }
        Vec::new()
    });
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
fn end_for_a_new_dungeon(
    ready: On<LevelsReady>,
    mut commands: Commands,
    mut walk: If<ResMut<Walk>>,
) {
    if ready.new_levels {
        walk.before.gates.clear();
    }
    commands.trigger(ToggleWalk);
}

fn look_around(mut walk: ResMut<Walk>, mut controls: Controls, time: Res<Time>, waker: Res<Waker>) {
    if walk.news.1 > 0.0 || controls.is_held() {
        waker.wake();
    }
    walk.gaze += controls.turn(time.delta_secs());
    walk.gaze.y = walk.gaze.y.clamp(-1.4, 1.4);
}

fn step(
    mut walk: ResMut<Walk>,
    (controls, focus): (Controls, Res<Focus>),
    time: Res<Time>,
    (stack, mut dungeons, mut storeys): (
        Single<&DungeonStack>,
        Query<&mut Dungeon>,
        ResMut<Storeys>,
    ),
    mut camera: Single<&mut Transform, With<StageCamera>>,
) {
    let level = stack.entities().get(walk.walker.level());
    let Some(mut dungeon) = level.and_then(|&level| dungeons.get_mut(level).ok()) else { return };
    let (ahead, stride, uses) = (walk.ahead(), controls.stride(), controls.uses());
    let velocity = (ahead * stride.y + ahead.cross(Vec3::Y) * stride.x) * walk.walker.speed();

    walk.news.1 -= time.delta_secs();
    if (uses || stride != Vec2::ZERO) && !focus.has_keyboard {
        dungeon.edit(|layout| {
            let mut events = walk.walker.advance(layout, velocity * time.delta_secs());
            let is_still_here = walk.walker.level() == storeys.current;
            events.extend(
                (uses && is_still_here).then(|| walk.walker.use_gate(layout, ahead)).flatten(),
            );
            if let Some(news) = events.into_iter().rev().find_map(headline) {
                walk.news = (news, SECONDS_TO_READ);
            }
            Vec::new()
        });
    }
    let (walker, kit) = (&walk.walker, dungeon.kit());
    storeys.current = walker.level();
    let above_level = Vec3::Y * (walker.eye_height() - kit.floor_of_level(walker.level()));
    let eyes = (walker.position() + above_level) * CELL / kit.cell_size();
    camera.set_if_neq(Transform::from_translation(eyes).with_rotation(walk.rotation()));
}

fn headline(event: walk::Event) -> Option<String> {
    match event {
        walk::Event::KeyTaken(key) => Some(format!("You take key {}.", key.label())),
        walk::Event::NeedsKey(key) => Some(format!("It needs key {}.", key.label())),
        walk::Event::SealedIn => Some("The gate is shut behind you. There is no way out.".into()),
        walk::Event::WrongSide => Some("It does not open from this side.".into()),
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
    dungeon: Single<&Dungeon, With<Working>>,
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
    let prompt = walk.walker.gate_in_reach(dungeon.layout(), walk.ahead()).map(|gate| {
        match (gate.open, gate.kind, gate.key) {
            (true, ..) => format!("{how}: close"),
            (_, _, Some(key)) => format!("{how}: open with key {}", key.label()),
            (_, GateKind::Secret, _) => format!("{how}: push the wall"),
            _ => format!("{how}: open"),
        }
    });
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
