//! Everything that differs between a desktop and a browser. Both modules export the same items.

#[cfg(any(browser, test))]
mod address;
#[cfg(browser)]
mod browser;
#[cfg(not(browser))]
mod desktop;
#[cfg(any(browser, test))]
mod upload;

use bevy::app::{PluginGroupBuilder, TaskPoolOptions};
use bevy::log::tracing::dispatcher;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::RenderCreation;
use undercroft::recipe::{Recipe, Setting};

#[cfg(browser)]
pub use browser::*;
#[cfg(not(browser))]
pub use desktop::*;

use crate::program::Failure;

/// What a file dialog asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum DialogKind {
    /// Maps, a recipe, or a kit's manifest or zip file.
    Files,
    Folder,
}

/// A text field, for a platform that has fields of its own.
#[cfg_attr(not(browser), expect(dead_code, reason = "only a page has"))]
pub struct NativeField<'a> {
    pub id: u64,
    /// Its left, top, width and height, in logical pixels.
    pub rect: [f32; 4],
    pub hint: &'a str,
    pub is_multiline: bool,
    /// Whether it takes the keyboard when it appears.
    pub wants_focus: bool,
}

/// What the user has done in a text field, in this frame.
#[derive(Clone, Copy)]
pub struct Typed {
    pub is_changed: bool,
    pub has_focus: bool,
    /// Whether it was left with Enter.
    pub is_entered: bool,
    /// Whether it was left in any way but with Escape.
    pub is_left: bool,
}

/// [`allow_size`] for the dungeon that `recipe` would generate.
pub fn allow_recipe(recipe: &Recipe) -> Result<(), Failure> {
    allow_size(recipe.width, recipe.height, recipe.effective(Setting::Levels))
}

/// Bevy's plugins, as both the window and the studio use them.
fn plugins(render_creation: RenderCreation) -> PluginGroupBuilder {
    let plugins = DefaultPlugins
        // Otherwise a piece whose shader is still compiling is left out of the picture.
        .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
        // Wayland's title bar complains of a desktop that does not say which theme it has.
        .set(LogPlugin { level: Level::ERROR, filter: "sctk_adwaita=off".into(), ..default() })
        // Enough threads, even on two cores, that one slow job does not hold up the next.
        .set(TaskPoolPlugin {
            task_pool_options: TaskPoolOptions { min_total_threads: 6, ..default() },
        });
    // The window starts a studio for its battle maps, and a process has only one log.
    if dispatcher::has_been_set() { plugins.disable::<LogPlugin>() } else { plugins }
}

/// Closing is left to the document, which first asks about unsaved edits.
fn window_plugins(window: Window) -> PluginGroupBuilder {
    let primary_window = Some(window);
    let plugin = WindowPlugin { primary_window, close_when_requested: false, ..default() };
    plugins(default()).set(plugin)
}
