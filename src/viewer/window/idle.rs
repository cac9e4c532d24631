//! The window draws only while something changes, so a still viewer leaves the processor alone.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{
    EventLoopProxy, EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent,
};
use undercroft::plugin::DungeonStatus;

/// A change takes this many frames to pass through the panel, the plugin and the renderer.
const FRAMES_TO_SHOW: u8 = 3;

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
    let on_demand = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.init_resource::<Waker>()
        .insert_resource(WinitSettings { focused_mode: on_demand, unfocused_mode: on_demand })
        .add_systems(Last, keep_drawing);
}

fn keep_drawing(
    waker: Res<Waker>,
    mut input: MessageReader<WindowEvent>,
    dungeons: Query<&DungeonStatus>,
    moved_cameras: Query<(), (With<Camera>, Changed<Transform>)>,
    mut redraw: MessageWriter<RequestRedraw>,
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
    if *frames_left > 0 {
        redraw.write(RequestRedraw);
    }
}
