//! Starting Bevy, with a plain message where it would panic for want of a display or an adapter.

use std::panic;

use bevy::app::{PluginGroupBuilder, TaskPoolOptions};
use bevy::log::tracing::dispatcher;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;

use crate::program::Failure;

const NO_ADAPTER: &str = "no graphics adapter was found. Install a Vulkan driver; `mesa-vulkan-drivers` on Debian or Ubuntu works without a GPU. `undercroft export -o plan.png` draws a plan without one";
const NO_DISPLAY: &str = "cannot open a window: there is no X11 or XWayland display, or its libraries are missing (`scripts/run` installs them). `undercroft render -o dungeon.png` needs no display";

/// The graphics adapter that Bevy will choose.
pub fn adapter() -> Result<wgpu::AdapterInfo, Failure> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let power_preference =
        wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let adapter = bevy::tasks::block_on(
        instance.request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..default() }),
    );
    adapter.map(|adapter| adapter.get_info()).map_err(|_| Failure::Job(NO_ADAPTER.into()))
}

/// Bevy's plugins, as both the window and the studio use them.
pub fn plugins() -> PluginGroupBuilder {
    let plugins = DefaultPlugins
        // Otherwise a piece whose shader is still compiling is left out of the picture.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        // Enough threads, even on two cores, that one slow job does not hold up the next.
        .set(TaskPoolPlugin {
            task_pool_options: TaskPoolOptions { min_total_threads: 6, ..default() },
        });
    // The window starts a studio for its battle maps, and a process has only one log.
    if dispatcher::has_been_set() { plugins.disable::<LogPlugin>() } else { plugins }
}

/// An app with these plugins, one of which connects to the display.
pub fn app_with_window(plugins: PluginGroupBuilder) -> Result<App, Failure> {
    // Bevy has no way to ask first, and panics if it cannot connect.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins(plugins);
        app
    }));
    panic::set_hook(usual_hook);
    app.map_err(|_| Failure::Job(NO_DISPLAY.into()))
}
