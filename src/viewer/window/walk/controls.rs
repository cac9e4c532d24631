//! Keyboard, mouse and touch input for a walk.

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::input::touch::Touch;
use bevy::prelude::*;

use crate::viewer::stage::StageCamera;
use crate::viewer::window::TouchState;
use crate::viewer::window::touch::TAP_TOLERANCE;

const RADIANS_PER_PIXEL: f32 = 0.0025;
const RADIANS_PER_TOUCH_PIXEL: f32 = 0.006;
const RADIANS_PER_SECOND: f32 = 2.0;
/// Running speed, as a multiple of walking speed.
const RUN: f32 = 2.0;
/// A thumb this many pixels from where it came down walks at the usual pace.
const THUMB_REACH: f32 = 50.0;

#[derive(SystemParam)]
pub struct Controls<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
    mouse: Res<'w, AccumulatedMouseMotion>,
    touches: Res<'w, Touches>,
    touch_events: MessageReader<'w, 's, TouchInput>,
    touch_state: Res<'w, TouchState>,
    window: Single<'w, 's, &'static Window>,
    camera: Single<'w, 's, &'static Camera, With<StageCamera>>,
}

impl Controls<'_, '_> {
    /// Whether a key or a finger is held down, which needs frames though it sends no events.
    pub fn is_held(&self) -> bool {
        self.keys.get_pressed().len() > 0 || self.touches.iter().next().is_some()
    }

    /// The turn to the left and upward, in radians.
    pub fn turn(&mut self, seconds: f32) -> Vec2 {
        let keys = self.axis(&[KeyCode::ArrowLeft], &[KeyCode::ArrowRight]);
        let is_touched = self.touch_events.read().count() > 0;
        let by_hand = match self.touch_state.is_in_use {
            // Bevy keeps a finger's last move for as long as it stays still.
            true if !is_touched => Vec2::ZERO,
            true => self.thumbs(false).map(Touch::delta).sum::<Vec2>() * RADIANS_PER_TOUCH_PIXEL,
            false => self.mouse.delta * RADIANS_PER_PIXEL * f32::from(self.window.focused),
        };
        Vec2::X * keys * RADIANS_PER_SECOND * seconds - by_hand
    }

    /// The movement to the right and ahead, where 1 is walking speed.
    pub fn stride(&self) -> Vec2 {
        use KeyCode::{ArrowDown, ArrowUp, KeyA, KeyD, KeyS, KeyW, ShiftLeft};
        let keys =
            vec2(self.axis(&[KeyD], &[KeyA]), self.axis(&[KeyW, ArrowUp], &[KeyS, ArrowDown]));
        let pace = if self.keys.pressed(ShiftLeft) { RUN } else { 1.0 };
        let pushes =
            self.thumbs(true).map(Touch::distance).filter(|push| push.length() > TAP_TOLERANCE);
        let push = pushes.sum::<Vec2>() * vec2(1.0, -1.0) / THUMB_REACH;
        (keys.normalize_or_zero() * pace + push).clamp_length_max(RUN)
    }

    /// Whether the use key was pressed.
    pub fn uses(&self) -> bool {
        let is_tap = |touch: &Touch| touch.distance().length() <= TAP_TOLERANCE;
        self.keys.any_just_pressed([KeyCode::KeyE, KeyCode::Space])
            || self.buttons.just_pressed(MouseButton::Left)
            || self.touches.iter_just_released().any(is_tap)
    }

    /// The fingers that came down on one half of the picture.
    fn thumbs(&self, is_left: bool) -> impl Iterator<Item = &Touch> {
        let middle = self.camera.logical_viewport_rect().unwrap_or_default().center().x;
        self.touches.iter().filter(move |touch| (touch.start_position().x < middle) == is_left)
    }

    /// 1 if a key of the first list is held, -1 for the second. A tap within one frame counts.
    fn axis(&self, positive: &[KeyCode], negative: &[KeyCode]) -> f32 {
        let is_down = |&code: &KeyCode| self.keys.pressed(code) || self.keys.just_pressed(code);
        f32::from(positive.iter().any(is_down)) - f32::from(negative.iter().any(is_down))
    }
}
