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
/// The cap on a frame's time step, and the lower cap for the first frame after being idle.
const MAX_FRAME_TIME: Duration = Duration::from_millis(250);
const FIRST_FRAME_TIME: Duration = Duration::from_millis(30);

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

/// A flag that another thread raises, as when a watched file is saved.
#[derive(Default)]
pub struct Signal(Arc<AtomicBool>);

impl Signal {
    /// A callback that raises the flag, and wakes the window.
    pub fn sender(&self, waker: &Waker) -> impl Fn() + Send + use<> {
        let (flag, waker) = (self.0.clone(), waker.clone());
        move || {
            flag.store(true, Ordering::Relaxed);
            waker.wake();
        }
    }

    /// Lowers the flag, and returns whether it was raised.
    pub fn take(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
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
        .add_systems(Last, (keep_drawing, wake_on_captured_mouse));
}

/// A captured mouse sends only raw motion, which otherwise must not wake the window.
fn wake_on_captured_mouse(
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
    let is_input =
        |event: &&_| !matches!(event, WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_));
    let touched = input.read().filter(is_input).count() > 0;
    let busy =
        dungeons.iter().any(|status| *status != DungeonStatus::Idle) || !moved_cameras.is_empty();
    *frames_left = if waker.woken.swap(false, Ordering::Relaxed) || touched || busy {
        FRAMES_TO_SHOW
    } else {
        frames_left.saturating_sub(1)
    };
    time.set_max_delta(if *frames_left > 0 { MAX_FRAME_TIME } else { FIRST_FRAME_TIME });
    if *frames_left > 0 {
        redraw.write(RequestRedraw);
    }
}
