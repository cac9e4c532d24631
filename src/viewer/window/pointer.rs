//! Picking: what the mouse or a finger is over, and its clicks and drags.
//!
//! Points are on the ground of the current level, in cells from the middle of cell (0, 0).

use std::collections::VecDeque;
use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::math::bounding::{Aabb3d, RayCast3d};
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use undercroft::assembly::Placed;
use undercroft::kit::Role;
use undercroft::layout::{Cell, Facing, Level, Side};
use undercroft::plugin::{DungeonLevel, DungeonPiece};

use super::editor::MapShifted;
use super::interface::Focus;
use super::touch::{Gesture, TAP_TOLERANCE};
use super::{CurrentLevel, FullPlan, Step, TouchState, Waker, Walk};
use crate::viewer::stage::{CELL, StageCamera};

/// A press that moves further than this many pixels is a drag.
const CLICK_TOLERANCE: f32 = 5.0;
const DOUBLE_CLICK: Duration = Duration::from_millis(450);
/// How many pixels from a handle the mouse may be, and a finger.
const MOUSE_REACH: f32 = 12.0;
const FINGER_REACH: f32 = 22.0;
/// With no piece to hit, as on the plan, a point means a side if it is within this many cells of it.
const SIDE_REACH: f32 = 0.25;
/// The pointer stops this many cells outside the map, since the ground is endless.
const MAX_OUTSIDE_MAP: i32 = 48;

/// Abandons the drag that is under way.
#[derive(Event)]
pub struct CancelDrag;

/// What the pointer is over. The flags are about the left button, in this frame.
#[derive(Resource, Default)]
pub struct Pointer {
    /// Whether it is on the 3D picture, clear of the panels and the plan.
    pub is_on_stage: bool,
    /// The nearest piece of the current level under it.
    pub piece: Option<Placed>,
    /// The level of a nearer piece, if there is one.
    pub other_level: Option<usize>,
    /// The cell of that piece, or else the cell of the ground.
    pub cell: Option<Cell>,
    /// The point on the ground under it, whatever is in the way.
    pub point: Option<Vec2>,
    /// How near to a handle it must be, in cells.
    pub reach: f32,
    /// Present from the frame of a press to that of its release.
    pub drag: Option<Drag>,
    pub clicked: bool,
    pub double_clicked: bool,
    pub is_shift_down: bool,
    /// The direction on the ground in which the camera looks at it.
    gaze: Vec2,
    hit: Option<Vec2>,
    position: Option<Vec2>,
    last_click: Option<Click>,
    /// What has happened, but is left for a later frame.
    waiting: VecDeque<Gesture>,
}

/// Its points keep the coordinates that the map had when it began, even if the map grows meanwhile.
#[derive(Clone, Copy)]
pub struct Drag {
    pub from: Vec2,
    pub to: Vec2,
    /// What the map's growth has added to every cell's coordinates since.
    pub shift: IVec2,
    pub is_new: bool,
    /// Whether it has gone too far to be a click.
    pub has_moved: bool,
    pub is_over: bool,
    /// Whether a tool has taken it. If not, it moves the camera.
    pub is_taken: bool,
    start: Vec2,
}

impl Pointer {
    /// Takes the drag, if there is one, for a tool.
    pub fn take_drag(&mut self) -> Option<Drag> {
        let drag = self.drag.as_mut()?;
        drag.is_taken = true;
        Some(*drag)
    }

    /// Takes a drag that begins while the pointer `is_on_it`, unless Shift is held. Returns that drag
    /// once it has moved.
    pub fn hold_if(&mut self, is_on_it: bool) -> Option<Drag> {
        let drag = self.drag.as_mut().filter(|_| !self.is_shift_down)?;
        drag.is_taken |= drag.is_new && is_on_it;
        (drag.is_taken && drag.has_moved).then_some(*drag)
    }

    /// Whether a tool is in the middle of a drag.
    pub fn is_at_work(&self) -> bool {
        self.drag.is_some_and(|drag| drag.is_taken && drag.has_moved && !drag.is_over)
    }

    /// The side of the wall or the gate under it, from the cell that it is seen from. With no piece
    /// under it, that is any side that it is near.
    pub fn side(&self, level: &Level) -> Option<Side> {
        let side = match self.piece {
            Some(piece)
                if matches!(piece.role, Role::Wall | Role::Gate | Role::Key | Role::Torch) =>
            {
                // A block of wall has no side of its own.
                let open =
                    piece.cell.sides().into_iter().filter(|side| level.is_floor(side.beyond()));
                let toward = |side: &Side| -direction(side.facing).dot(self.gaze);
                let of_block = open
                    .max_by(|a, b| toward(a).total_cmp(&toward(b)))
                    .filter(|_| piece.role == Role::Wall);
                let side = piece.side().or(of_block)?;
                let is_from_behind =
                    piece.role != Role::Torch && direction(side.facing).dot(self.gaze) < 0.0;
                if is_from_behind { side.flipped() } else { side }
            }
            Some(_) => return None,
            None => {
                let point = self.point?;
                let side = nearest_side(point);
                (0.5 - (point - middle(side.cell)).dot(direction(side.facing)) < SIDE_REACH)
                    .then_some(side)?
            }
        };
        [side, side.flipped()].into_iter().find(|side| level.is_floor(side.cell))
    }

    /// The point below where it meets a prop, if it is on one.
    pub fn point_on_piece(&self) -> Option<Vec2> {
        self.hit.filter(|_| self.piece.is_some_and(|piece| piece.role == Role::Prop))
    }

    /// The gate under it, if any.
    pub fn gate(&self, level: &Level) -> Option<Side> {
        let side = self
            .side(level)
            .filter(|_| self.piece.is_none_or(|piece| piece.role != Role::Torch))?;
        Some(level.gate_on(side)?.side())
    }
}

impl Drag {
    /// A point of this drag, in the coordinates that the map has now.
    pub fn now(&self, point: Vec2) -> Vec2 {
        point + self.shift.as_vec2()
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
        .add_systems(Update, (read_buttons, find_target).chain().in_set(Step::Input))
        .add_observer(|_: On<CancelDrag>, mut pointer: ResMut<Pointer>| pointer.drag = None)
        .add_observer(|shifted: On<MapShifted>, mut pointer: ResMut<Pointer>| {
            if let Some(drag) = &mut pointer.drag {
                drag.shift += shifted.0;
            }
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
        camera.viewport_to_world(transform, position).ok().filter(|_| !self.plan.is_open)
    }

    fn ground(&self, position: Vec2) -> Option<Vec2> {
        if self.plan.is_open {
            return self.plan.point_at(position);
        }
        let ground = InfinitePlane3d::new(Vec3::Y);
        Some(self.ray(position)?.plane_intersection_point(Vec3::ZERO, ground)?.xz() / CELL)
    }
}

/// The cell that holds a point.
pub fn cell_at(point: Vec2) -> Cell {
    Cell::from_world(point.extend(0.0).xzy(), 1.0)
}

/// The point in the middle of a cell.
pub fn middle(cell: Cell) -> Vec2 {
    cell.to_world(1.0).xz()
}

pub fn direction(facing: Facing) -> Vec2 {
    facing.to_world().xz()
}

/// The side of the cell under `point` that it is nearest to.
pub fn nearest_side(point: Vec2) -> Side {
    let cell = cell_at(point);
    let toward = |facing: &Facing| (point - middle(cell)).dot(direction(*facing));
    let facing = Facing::ALL.into_iter().max_by(|a, b| toward(a).total_cmp(&toward(b)));
    cell.side(facing.unwrap_or(Facing::North))
}

/// On a slow adapter a whole drag may come in one frame, with the typing before it. Each press and
/// each release is given a frame of its own, and the typing too.
fn read_buttons(
    mut events: MessageReader<WindowEvent>,
    (mut pointer, mut touch_state): (ResMut<Pointer>, ResMut<TouchState>),
    screen: Screen,
    (frame, waker, keys): (Res<FrameCount>, Res<Waker>, Res<ButtonInput<KeyCode>>),
) {
    (pointer.clicked, pointer.double_clicked) = (false, false);
    pointer.is_shift_down = keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    pointer.drag =
        pointer.drag.filter(|drag| !drag.is_over).map(|drag| Drag { is_new: false, ..drag });
    let mut has_typed = false;
    for event in events.read() {
        has_typed |= screen.focus.is_typing && matches!(event, WindowEvent::KeyboardInput(_));
        pointer.waiting.extend(gestures_of(event, &mut touch_state));
    }
    let tolerance = if touch_state.is_in_use { TAP_TOLERANCE } else { CLICK_TOLERANCE };
    while let Some(gesture) = pointer.waiting.pop_front_if(|_| !has_typed) {
        match gesture {
            Gesture::Move(position) => {
                pointer.position = Some(position);
                if let Some(drag) = &mut pointer.drag {
                    drag.has_moved |= drag.start.distance(position) > tolerance;
                }
            }
            Gesture::Leave => pointer.position = None,
            Gesture::Press => {
                let start = pointer.position.filter(|&position| screen.is_free(position));
                pointer.drag = start.and_then(|start| {
                    let (from, (shift, has_moved, is_over, is_taken)) =
                        (screen.ground(start)?, default());
                    Some(Drag {
                        from,
                        to: from,
                        shift,
                        is_new: true,
                        has_moved,
                        is_over,
                        is_taken,
                        start,
                    })
                });
                break;
            }
            Gesture::Release => {
                let Some(drag) = &mut pointer.drag else { continue };
                drag.is_over = true;
                if !drag.has_moved {
                    let click =
                        Click { position: drag.start, time: Instant::now(), frame: frame.0 };
                    let first = pointer.last_click.replace(click);
                    pointer.clicked = true;
                    pointer.double_clicked =
                        first.is_some_and(|first| click.doubles(first, tolerance));
                }
                break;
            }
        }
    }
    if !pointer.waiting.is_empty() {
        waker.wake();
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
    (screen, touch): (Screen, Res<TouchState>),
    current: CurrentLevel,
    pieces: Query<(&DungeonPiece, &GlobalTransform, &ChildOf, &InheritedVisibility)>,
    (parents, levels): (Query<&ChildOf>, Query<&DungeonLevel>),
) {
    let level_of =
        |patch: &ChildOf| Some(**levels.get(parents.get(patch.parent()).ok()?.parent()).ok()?);
    let is_dragging = pointer.drag.is_some_and(|drag| drag.is_taken);
    let position = pointer.position.filter(|&position| is_dragging || screen.is_free(position));
    let ray = position.and_then(|position| screen.ray(position));
    let limits = current.level().region().grown(MAX_OUTSIDE_MAP);
    let point = position.and_then(|position| screen.ground(position));
    pointer.point = point.map(|point| point.clamp(middle(limits.min), middle(limits.max)));
    (pointer.is_on_stage, pointer.gaze) =
        (ray.is_some(), ray.map_or(Vec2::ZERO, |ray| ray.direction.xz()));
    let pixels = if touch.is_in_use { FINGER_REACH } else { MOUSE_REACH };
    let aside = position.and_then(|position| screen.ground(position + Vec2::Y * pixels));
    pointer.reach = point.zip(aside).map_or(0.0, |(here, aside)| here.distance(aside));

    let first_on = |ray: Ray3d| {
        let hits = pieces.iter().filter(|(.., visibility)| visibility.get()).filter_map(
            |(piece, transform, patch, _)| {
                let level = level_of(patch)
                    .filter(|&level| current.is_exploded() || level == current.index())?;
                let bounds = current.kit().piece(piece.piece).bounds;
                let to_piece = transform.affine().inverse();
                let (direction, stretch) =
                    Dir3::new_and_length(to_piece.transform_vector3(*ray.direction)).ok()?;
                let cast =
                    RayCast3d::new(to_piece.transform_point3(ray.origin), direction, f32::MAX);
                let bounds = Aabb3d { min: bounds.min.into(), max: bounds.max.into() };
                Some((cast.aabb_intersection_at(&bounds)? / stretch, **piece, level))
            },
        );
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(distance, piece, level)| (piece, level, ray.get_point(distance).xz() / CELL))
    };
    let hit = ray.and_then(first_on);
    pointer.piece = hit.filter(|hit| hit.1 == current.index()).map(|hit| hit.0);
    pointer.hit = hit.map(|hit| hit.2);
    pointer.other_level = hit.map(|hit| hit.1).filter(|&level| level != current.index());
    pointer.cell = pointer.piece.map(|piece| piece.cell).or(pointer.point.map(cell_at));
    let Pointer { drag, point, .. } = &mut *pointer;
    if let Some(drag) = drag {
        drag.to = point.map_or(drag.to, |point| point - drag.shift.as_vec2());
        if drag.is_new {
            drag.from = drag.to;
        }
    }
}
