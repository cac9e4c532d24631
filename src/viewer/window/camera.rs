//! The orbit camera: framing, flying to a place, and the choice of projection.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::camera::Viewport;
use bevy::prelude::*;
use bevy_panorbit_camera::{ActiveCameraData, PanOrbitCamera, PanOrbitCameraPlugin};
use undercroft::layout::{Cell, Layout, Region};

use super::analysis::{LayoutChanged, LevelChanged};
use super::editor::MapShifted;
use super::interface::Panels;
use super::plan::Minimap;
use super::{CurrentLevel, Document, Loaded, MainDungeon, Pointer, Step, Tool, TouchState};
use crate::viewer::stage::{self, Arrangement, CELL, Frame, LevelView, Shot, StageCamera};

/// A drawn level with no more floor cells than this is framed with so many cells around its start,
/// and from this direction.
const BARE_FLOOR: usize = 12;
const SPACE_TO_BUILD: i32 = 8;
const BUILDING_YAW: f32 = 0.3;

/// Brings the whole dungeon into view.
#[derive(Event, Clone)]
pub struct FrameAll;

/// Flies to some cells.
#[derive(Event, Clone)]
pub struct FlyTo(pub Region);

/// Switches between the perspective and the orthographic projection.
#[derive(Event, Clone)]
pub struct ToggleProjection;

/// The cell to look at when the window opens, in place of the overview.
#[derive(Resource)]
pub struct InitialFocus(pub Option<Cell>);

/// The last overview shot, and the map's region then. Until the user moves the camera from there, it
/// is reframed when the dungeon or the window changes.
#[derive(Resource, Default)]
struct Overview(Option<(Shot, Region)>);

impl Overview {
    fn is_shown_by(&self, orbit: &PanOrbitCamera) -> bool {
        self.0.is_some_and(|(shot, _)| shot == shot_of(orbit))
    }
}

type Screen<'w, 's> = (Single<'w, 's, &'static Window>, Res<'w, Panels>);

pub fn plugin(app: &mut App) {
    app.add_plugins(PanOrbitCameraPlugin)
        .init_resource::<Overview>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (fit_window, share_pointer, fly_on_double_click).in_set(Step::Act))
        .add_observer(follow_new_layout)
        .add_observer(follow_shift)
        // The view holds still once the user builds in it.
        .add_observer(|_: On<LayoutChanged>, mut overview: ResMut<Overview>| overview.0 = None)
        .add_observer(|_: On<LevelChanged>, mut commands: Commands| {
            commands.run_system_cached(keep_overview)
        })
        .add_observer(frame_all)
        .add_observer(fly_to)
        .add_observer(toggle_projection);
}

fn spawn(mut commands: Commands) {
    let orbit = PanOrbitCamera {
        pitch_lower_limit: Some(0.08),
        pitch_upper_limit: Some(FRAC_PI_2),
        zoom_lower_limit: CELL,
        ..default()
    };
    let pose = Transform::from_xyz(0.0, 100.0, 100.0);
    commands.spawn((Name::new("Camera"), StageCamera, orbit, pose));
}

/// The part of the window that the panel leaves, with this many pixels of its corner covered.
fn frame((window, panels): &Screen, projection: &Projection, covered: Vec2) -> Frame {
    let size = panels.stage(window).size();
    Frame {
        aspect: size.x / size.y,
        is_orthographic: matches!(projection, Projection::Orthographic(_)),
        covered: covered / size,
    }
}

fn shot_of(orbit: &PanOrbitCamera) -> Shot {
    Shot {
        focus: orbit.target_focus,
        yaw: orbit.target_yaw,
        pitch: orbit.target_pitch,
        radius: orbit.target_radius,
    }
}

fn move_to(orbit: &mut PanOrbitCamera, shot: Shot) {
    // Turn the short way round.
    let yaw = orbit.target_yaw + (shot.yaw - orbit.target_yaw + PI).rem_euclid(TAU) - PI;
    (orbit.target_focus, orbit.target_yaw, orbit.target_pitch, orbit.target_radius) =
        (shot.focus, yaw, shot.pitch, shot.radius);
}

fn skip_animation(mut orbit: Single<&mut PanOrbitCamera>) {
    let shot = shot_of(&orbit);
    (orbit.focus, orbit.yaw, orbit.pitch, orbit.radius) =
        (shot.focus, Some(shot.yaw), Some(shot.pitch), Some(shot.radius));
    orbit.force_update = true;
}

/// Frames the dungeon again, unless the user has moved the camera from the overview.
fn keep_overview(mut commands: Commands, orbit: Query<&PanOrbitCamera>, overview: Res<Overview>) {
    if orbit.iter().any(|orbit| overview.is_shown_by(orbit)) {
        commands.trigger(FrameAll);
    }
}

/// Sets the viewport to the part of the window that the panel leaves.
fn fit_window(
    mut commands: Commands,
    (window, panels): Screen,
    mut camera: Single<&mut Camera, With<StageCamera>>,
) {
    let whole = window.physical_size().max(UVec2::ONE);
    let Rect { min, max } = panels.stage(&window);
    let physical_position = (min * window.scale_factor()).as_uvec2().min(whole - 1);
    let far_corner = (max * window.scale_factor()).round().as_uvec2();
    let physical_size = far_corner.clamp(physical_position + 1, whole) - physical_position;
    let old = camera.viewport.as_ref().map(|old| (old.physical_position, old.physical_size));
    if old != Some((physical_position, physical_size)) {
        camera.viewport = Some(Viewport { physical_position, physical_size, ..default() });
        commands.run_system_cached(keep_overview);
    }
}

/// A tool takes the left button and a single finger, and the orbit moves over to the right one.
fn share_pointer(
    (pointer, touch, tool): (Res<Pointer>, Res<TouchState>, Res<Tool>),
    (window, panels): Screen,
    camera: Single<(Entity, &mut PanOrbitCamera)>,
    mut active: ResMut<ActiveCameraData>,
) {
    let (entity, mut orbit) = camera.into_inner();
    // If the camera plugin detects this itself, it loses the first scroll event.
    active.set_if_neq(ActiveCameraData {
        entity: Some(entity),
        viewport_size: Some(panels.stage(&window).size()),
        window_size: Some(window.size()),
        manual: true,
    });
    let is_taken = pointer.drag.is_some_and(|drag| drag.is_taken) && !touch.is_multi_touch();
    orbit.enabled = pointer.is_on_stage && !is_taken;
    orbit.touch_enabled = *tool == Tool::SELECT || touch.is_multi_touch();
    (orbit.button_orbit, orbit.button_pan) = match *tool == Tool::SELECT {
        true => (MouseButton::Left, MouseButton::Right),
        false => (MouseButton::Right, MouseButton::Middle),
    };
}

fn follow_new_layout(
    loaded: On<Loaded>,
    mut commands: Commands,
    document: Res<Document>,
    orbit: Single<&PanOrbitCamera>,
    overview: Res<Overview>,
    mut initial_focus: ResMut<InitialFocus>,
    mut level_count: Local<usize>,
) {
    let layout = document.layout();
    let has_as_many_levels = std::mem::replace(&mut *level_count, layout.count()) == layout.count();
    let same_size =
        has_as_many_levels && overview.0.is_some_and(|(_, map)| map == layout[0].region());
    if !loaded.is_new_layout || same_size && !overview.is_shown_by(&orbit) {
        return;
    }
    commands.trigger(FrameAll);
    if let Some(cell) = initial_focus.0.take() {
        commands.trigger(FlyTo(Region::from(cell).grown(1)));
    }
    if !same_size {
        commands.run_system_cached(skip_animation);
    }
}

fn follow_shift(shifted: On<MapShifted>, mut orbit: Single<&mut PanOrbitCamera>) {
    let shift = Cell::new(shifted.0.x, shifted.0.y).to_world(CELL);
    orbit.focus += shift;
    orbit.target_focus += shift;
    orbit.force_update = true;
}

fn frame_all(
    _: On<FrameAll>,
    (dungeon, level_view): (MainDungeon, Res<LevelView>),
    screen: Screen,
    camera: Single<(&mut PanOrbitCamera, &mut Projection)>,
    minimap: Res<Minimap>,
    mut overview: ResMut<Overview>,
) {
    let (mut orbit, mut projection) = camera.into_inner();
    let (layout, kit) = (dungeon.layout(), dungeon.kit());
    let index = level_view.current_in(layout);
    let frame = frame(&screen, &projection, minimap.covers(&layout[index]));
    let shot = if layout.count() > 1 && level_view.arrangement == Arrangement::Exploded {
        Shot::exploded(layout, index, kit, frame)
    } else if layout[index].floor_cells().nth(BARE_FLOOR).is_none() && layout[0].recipe().is_none()
    {
        // There is space to build in around it.
        let first = layout[index].start().unwrap_or_default();
        Shot::of_region(Region::from(first).grown(SPACE_TO_BUILD), BUILDING_YAW, frame)
    } else {
        Shot::overview(&layout[index], kit, frame)
    };
    move_to(&mut orbit, shot);
    orbit.zoom_upper_limit = Some(shot.radius * 4.0);
    if let Projection::Orthographic(lens) = &mut *projection {
        lens.far = depth_for(dungeon.layout());
    }
    overview.0 = Some((shot_of(&orbit), layout[0].region()));
}

fn fly_to(fly: On<FlyTo>, screen: Screen, camera: Single<(&mut PanOrbitCamera, &Projection)>) {
    let (mut orbit, projection) = camera.into_inner();
    let shot = Shot::of_region(fly.0, orbit.target_yaw, frame(&screen, projection, Vec2::ZERO));
    move_to(&mut orbit, shot);
}

fn fly_on_double_click(
    mut commands: Commands,
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    current: CurrentLevel,
) {
    let level = current.level();
    let wanted = pointer.double_clicked && *tool == Tool::SELECT && pointer.gate(level).is_none();
    if let Some(cell) = pointer.cell.filter(|&cell| wanted && level.is_floor(cell)) {
        let room = level.room_at(cell).and_then(|room| Region::around(room.cells.iter().copied()));
        commands.trigger(FlyTo(room.unwrap_or(Region::from(cell).grown(2))));
    }
}

fn toggle_projection(
    _: On<ToggleProjection>,
    mut commands: Commands,
    camera: Single<(&mut PanOrbitCamera, &mut Projection)>,
    dungeon: MainDungeon,
) {
    let (mut orbit, mut projection) = camera.into_inner();
    let depth = depth_for(dungeon.layout());
    *projection = match *projection {
        Projection::Orthographic(_) => stage::perspective(stage::FIELD_OF_VIEW),
        _ => Projection::Orthographic(stage::orthographic(depth)),
    };
    orbit.force_update = true;
    commands.run_system_cached(keep_overview);
}

/// An orthographic camera stands half its depth from its focus, and must clear the whole map.
fn depth_for(layout: &Layout) -> f32 {
    4.0 * layout[0].region().grown(4).max.to_world(CELL).length() * layout.count() as f32
}
