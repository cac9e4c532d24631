//! Picking: what the mouse or a finger is over, and its presses and clicks.

use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::math::bounding::{Aabb3d, RayCast3d};
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use undercroft::assembly::Placed;
use undercroft::kit::Role;
use undercroft::layout::{Cell, Side};
use undercroft::plugin::DungeonPiece;

use super::panel::Focus;
use super::touch::{Gesture, TAP_TOLERANCE};
use super::{CurrentLevel, FullPlan, Step, TouchState, Walk};
use crate::viewer::stage::{CELL, StageCamera};

/// A press that moves further than this many pixels is a drag.
const CLICK_TOLERANCE: f32 = 5.0;
const DOUBLE_CLICK: Duration = Duration::from_millis(450);

/// Abandons the stroke or drag that a tool has begun.
#[derive(Event)]
pub struct CancelDrag;

/// What the left button does.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Look,
    Floor,
    Rock,
    Wall,
    Window,
    /// Takes walls and windows away.
    Open,
    Gate,
    Secret,
    Start,
    Boss,
    Height,
    Stairs,
    /// Selects a room, to edit its details.
    Room,
    Props,
    /// Selects a gate, to change its kind.
    Lock,
    Key,
    Marker,
}

impl Tool {
    /// Whether it is dragged over cells.
    pub fn is_brush(self) -> bool {
        matches!(self, Self::Floor | Self::Rock | Self::Height)
    }
}

/// What the pointer is over. The flags are about the left button, in this frame.
#[derive(Resource, Default)]
pub struct Pointer {
    /// Whether it is on the 3D picture, clear of the panel and the plan.
    pub is_on_stage: bool,
    /// The nearest piece under it.
    pub piece: Option<Placed>,
    /// The piece where the button went down, if it just did.
    pub pressed_piece: Option<Placed>,
    /// The cell of that piece, or else the cell of the ground.
    pub cell: Option<Cell>,
    /// The point on the ground under it, whatever is in the way, in cells from the middle of cell (0, 0).
    pub point: Option<Vec2>,
    /// The point on the ground where the button went down, if it just did.
    pub pressed_point: Option<Vec2>,
    /// Whether the button went down on the picture or the plan, and is still down.
    pub is_held: bool,
    pub released: bool,
    pub clicked: bool,
    pub double_clicked: bool,
    position: Option<Vec2>,
    press: Option<Vec2>,
    just_pressed: Option<Vec2>,
    last_click: Option<Click>,
}

impl Pointer {
    /// The gate under it, if any.
    pub fn gate(&self) -> Option<Side> {
        self.piece.filter(|piece| matches!(piece.role, Role::Gate | Role::Key))?.side()
    }
}

/// Uses the system clock, since Bevy's trails by a frame, which in an idle window may be very long.
#[derive(Clone, Copy)]
struct Click {
    position: Vec2,
    time: Instant,
    frame: u32,
}

impl Click {
    /// On a slow GPU clicks arrive late, and only the frame count shows that they were quick.
    fn doubles(self, first: Self, tolerance: f32) -> bool {
        let is_quick =
            self.time - first.time <= DOUBLE_CLICK || self.frame.wrapping_sub(first.frame) <= 2;
        is_quick && self.position.distance(first.position) <= tolerance
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Pointer>()
        .init_resource::<TouchState>()
        .init_resource::<Tool>()
        .add_systems(Update, (read_buttons, find_target).chain().in_set(Step::Input))
        .add_observer(|_: On<CancelDrag>, mut pointer: ResMut<Pointer>| {
            (pointer.is_held, pointer.press) = (false, None)
        });
}

/// The camera, and the plan that may cover it.
#[derive(bevy::ecs::system::SystemParam)]
struct Screen<'w, 's> {
    camera: Single<'w, 's, (&'static Camera, &'static GlobalTransform), With<StageCamera>>,
    plan: Res<'w, FullPlan>,
    focus: Res<'w, Focus>,
    walk: Option<Res<'w, Walk>>,
}

impl Screen<'_, '_> {
    fn is_free(&self, position: Vec2) -> bool {
        let inside =
            self.camera.0.logical_viewport_rect().is_some_and(|view| view.contains(position));
        inside && self.walk.is_none() && !self.focus.takes(position)
    }

    fn ray(&self, position: Vec2) -> Option<Ray3d> {
        let (camera, transform) = *self.camera;
        let ray = camera.viewport_to_world(transform, position).ok();
        ray.filter(|_| self.is_free(position) && !self.plan.is_open)
    }

    fn ground(&self, position: Vec2) -> Option<Vec2> {
        if self.plan.is_open {
            return self.plan.point_at(position).filter(|_| self.is_free(position));
        }
        let ground = InfinitePlane3d::new(Vec3::Y);
        Some(self.ray(position)?.plane_intersection_point(Vec3::ZERO, ground)?.xz() / CELL)
    }
}

/// The cell that holds a point of the ground.
pub fn cell_at(point: Vec2) -> Cell {
    Cell::from_world(point.extend(0.0).xzy(), 1.0)
}

/// Goes through the events in order, since on a slow adapter a whole drag may fall in one frame.
fn read_buttons(
    mut events: MessageReader<WindowEvent>,
    (mut pointer, mut touch_state): (ResMut<Pointer>, ResMut<TouchState>),
    screen: Screen,
    frame: Res<FrameCount>,
) {
    (pointer.released, pointer.clicked, pointer.double_clicked) = (false, false, false);
    (pointer.pressed_point, pointer.just_pressed) = (None, None);
    let gestures =
        Vec::from_iter(events.read().flat_map(|event| gestures_of(event, &mut touch_state)));
    let tolerance = if touch_state.is_in_use { TAP_TOLERANCE } else { CLICK_TOLERANCE };
    for gesture in gestures {
        match gesture {
            Gesture::Move(position) => {
                pointer.position = Some(position);
                pointer.press = pointer.press.filter(|press| press.distance(position) <= tolerance);
            }
            Gesture::Leave => pointer.position = None,
            Gesture::Press => {
                pointer.press = pointer.position.filter(|&position| screen.is_free(position));
                pointer.pressed_point = pointer.press.and_then(|position| screen.ground(position));
                pointer.just_pressed = pointer.press;
                pointer.is_held = pointer.press.is_some();
            }
            Gesture::Release => {
                (pointer.is_held, pointer.released) = (false, true);
                let Some(press) = pointer.press.take() else { continue };
                let click = Click { position: press, time: Instant::now(), frame: frame.0 };
                let first = pointer.last_click.replace(click);
                pointer.clicked = true;
                pointer.double_clicked = first.is_some_and(|first| click.doubles(first, tolerance));
            }
        }
    }
}

fn gestures_of(event: &WindowEvent, touch_state: &mut TouchState) -> Vec<Gesture> {
    match event {
        WindowEvent::TouchInput(touch) => touch_state.follow(touch),
        WindowEvent::CursorMoved(moved) => vec![Gesture::Move(moved.position)],
        WindowEvent::CursorLeft(_) => vec![Gesture::Leave],
        WindowEvent::MouseButtonInput(input) if input.button == MouseButton::Left => {
            touch_state.is_in_use = false;
            vec![if input.state.is_pressed() { Gesture::Press } else { Gesture::Release }]
        }
        _ => Vec::new(),
    }
}

fn find_target(
    mut pointer: ResMut<Pointer>,
    screen: Screen,
    current: CurrentLevel,
    pieces: Query<(&DungeonPiece, &GlobalTransform, &ChildOf, &InheritedVisibility)>,
    parents: Query<&ChildOf>,
    tool: Res<Tool>,
) {
    let level = current.entity();
    let is_on_level = |parent: &ChildOf| {
        parents.get(parent.parent()).is_ok_and(|grandparent| Some(grandparent.parent()) == level)
    };
    let ray = pointer.position.and_then(|position| screen.ray(position));
    pointer.is_on_stage = ray.is_some();
    pointer.point = pointer.position.and_then(|position| screen.ground(position));
    let first_on = |ray: Ray3d| {
        let drawn = pieces
            .iter()
            .filter(|(.., parent, visibility)| visibility.get() && is_on_level(parent))
            // The bounding box of a wall or a post is larger than it looks, and would hide nearby props.
            .filter(|(piece, ..)| {
                *tool != Tool::Props || matches!(piece.role, Role::Prop | Role::Floor)
            });
        let hits = drawn.filter_map(|(piece, transform, ..)| {
            let bounds = current.kit().piece(piece.piece).bounds;
            let to_piece = transform.affine().inverse();
            let (direction, stretch) =
                Dir3::new_and_length(to_piece.transform_vector3(*ray.direction)).ok()?;
            let cast = RayCast3d::new(to_piece.transform_point3(ray.origin), direction, f32::MAX);
            let bounds = Aabb3d { min: bounds.min.into(), max: bounds.max.into() };
            Some((cast.aabb_intersection_at(&bounds)? / stretch, **piece))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, piece)| piece)
    };
    pointer.piece = ray.and_then(first_on);
    pointer.pressed_piece = pointer.just_pressed.and_then(|at| screen.ray(at)).and_then(first_on);
    pointer.cell = pointer.piece.map(|piece| piece.cell).or(pointer.point.map(cell_at));
}
