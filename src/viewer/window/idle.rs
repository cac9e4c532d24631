//! The window draws only while something changes, so a still viewer leaves the processor alone.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, RequestRedraw, WindowEvent};
use bevy::winit::{
    EventLoopProxy, EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent,
};
use undercroft::plugin::DungeonStatus;

/// A change takes this many frames to pass through the panel, the plugin and the renderer.
const FRAMES_TO_SHOW: u8 = 3;

const SLEEP: Duration = Duration::from_secs(3600);
/// The most time that one frame stands for, and the most for the first frame after a rest.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const WAKING_FRAME: Duration = Duration::from_millis(30);

/// Asks for frames to be drawn. It works from any thread.
#[derive(Resource, Clone)]
pub struct Waker {
    event_loop: EventLoopProxy<WinitUserEvent>,
    woken: Arc<AtomicBool>,
}

impl Waker {
    pub fn wake(&self) {
        self.woken.store(true, Ordering::Relaxed);
        // This fails only once the window has closed.
        _ = self.event_loop.send_event(WinitUserEvent::WakeUp);
    }
}

impl FromWorld for Waker {
    fn from_world(world: &mut World) -> Self {
        Self {
            event_loop: (**world.resource::<EventLoopProxyWrapper>()).clone(),
            woken: Arc::new(true.into()),
        }
    }
}

pub fn plugin(app: &mut App) {
    let on_demand = UpdateMode::reactive_low_power(SLEEP);
    app.init_resource::<Waker>()
        .insert_resource(WinitSettings { focused_mode: on_demand, unfocused_mode: on_demand })
        .add_systems(Last, (keep_drawing, hear_captured_mouse));
}

/// A captured mouse sends only raw motion, which otherwise must not wake the window.
fn hear_captured_mouse(
    cursor: Single<&CursorOptions, Changed<CursorOptions>>,
    mut settings: ResMut<WinitSettings>,
) {
    settings.focused_mode = match cursor.grab_mode {
        CursorGrabMode::None => UpdateMode::reactive_low_power(SLEEP),
        _ => UpdateMode::reactive(SLEEP),
    };
}

fn keep_drawing(
    waker: Res<Waker>,
    mut input: MessageReader<WindowEvent>,
    dungeons: Query<&DungeonStatus>,
    moved_cameras: Query<(), (With<Camera>, Changed<Transform>)>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut time: ResMut<Time<Virtual>>,
    mut frames_left: Local<u8>,
) {
    // Raw mouse motion arrives from all over the desktop.
    let touched = input
        .read()
        .filter(|event| {
            !matches!(event, WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_))
        })
        .count()
        > 0;
    let busy =
        dungeons.iter().any(|status| *status != DungeonStatus::Idle) || !moved_cameras.is_empty();
    *frames_left = if waker.woken.swap(false, Ordering::Relaxed) || touched || busy {
        FRAMES_TO_SHOW
    } else {
        frames_left.saturating_sub(1)
    };
    time.set_max_delta(if *frames_left > 0 { LONGEST_FRAME } else { WAKING_FRAME });
    if *frames_left > 0 {
        redraw.write(RequestRedraw);
    }
}
