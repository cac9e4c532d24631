//! The browser platform: files in memory, one thread, WebGL2, and a web page around the canvas.

mod files;
mod page;
mod session;
mod text;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderDevice, RenderInstance, RenderQueue,
};
use bevy::render::settings::RenderCreation;
use bevy::render::{RenderApp, RenderStartup};
use undercroft::plugin::DungeonStatus;

pub use files::{choose, deliver};
pub use page::pause;
pub use session::run_in_page;
pub use text::{
    HAS_OWN_FIELDS, copy, font_with, is_field_focused, paste, remove_unused_fields, share,
    show_field,
};
pub use undercroft::files::memory::files_below;

use crate::program::Failure;
use crate::viewer::window::{MainRoot, TaskKind, Tasks};

pub const HAS_DISK: bool = false;
pub const IS_WEBGL: bool = true;

/// A dungeon may have as many cells, over all its levels, as a square with this side.
const MAX_SIDE: u64 = 1024;

thread_local! {
    /// The window's renderer. WebGL needs a canvas, so off-screen rendering shares this one.
    static RENDERER: OnceCell<RenderCreation> = const { OnceCell::new() };
}

pub fn app_with_window() -> Result<App, Failure> {
    let window = Window { canvas: Some("canvas".into()), fit_canvas_to_parent: true, ..default() };
    let mut app = App::new();
    app.add_plugins((super::window_plugins(window), files::plugin, session::plugin, text::plugin))
        .add_systems(Last, update_page);
    app.sub_app_mut(RenderApp).add_systems(RenderStartup, keep_renderer);
    Ok(app)
}

fn keep_renderer(
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    (info, adapter, instance): (Res<RenderAdapterInfo>, Res<RenderAdapter>, Res<RenderInstance>),
) {
    let (info, adapter, instance) = (info.clone(), adapter.clone(), instance.clone());
    let renderer = RenderCreation::manual(device.clone(), queue.clone(), info, adapter, instance);
    RENDERER.with(|kept| _ = kept.set(renderer));
}

fn update_page(
    window: Single<&Window>,
    status: Single<&DungeonStatus, With<MainRoot>>,
    tasks: Res<Tasks>,
) {
    page::set_title(&window.title);
    let task = tasks.most_important().filter(|&task| task != TaskKind::Dialog);
    let building = matches!(*status, DungeonStatus::Loading { .. }).then(|| "Building".into());
    page::set_busy(task.map(|task| task.to_string()).or(building));
    if **status == DungeonStatus::Idle {
        page::reveal();
    }
}

pub fn studio_plugins() -> Result<PluginGroupBuilder, Failure> {
    let renderer = RENDERER.with(|kept| match kept.get() {
        Some(RenderCreation::Manual(parts)) => Some(parts.clone().into()),
        _ => None,
    });
    Ok(super::plugins(renderer.ok_or_else(|| Failure::Job("WebGL has not started".into()))?))
}

/// A page must not block.
pub fn poll_type() -> PollType {
    PollType::Poll
}

pub fn allow_size(width: u32, height: u32, levels: u32) -> Result<(), Failure> {
    let cells = [width, height, levels].map(u64::from).into_iter().fold(1, u64::saturating_mul);
    if cells <= MAX_SIDE * MAX_SIDE {
        return Ok(());
    }
    Err(Failure::Job(format!(
        "a browser takes as many cells as one level of {MAX_SIDE}x{MAX_SIDE}, and this dungeon has more; \
         the desktop program can open it"
    )))
}

/// The work blocks the only thread, so the page first gets to paint its busy sign.
pub fn in_background(work: impl AsyncFnOnce() + Send + 'static) {
    wasm_bindgen_futures::spawn_local(async move {
        page::painted().await;
        work().await;
    });
}

/// The browser decides where a download goes.
pub fn choose_save_path(suggested: &Path) -> Option<PathBuf> {
    Some(suggested.into())
}

pub fn describe_location(path: &Path) -> String {
    format!("{} to your downloads", files::name_of(path))
}

/// Ends the viewer, which can no longer draw, and says `why`.
pub fn exit_with_error(why: &str, _: &mut World) {
    page::fail(&format!("{why}\nReload the page to go on."));
}

/// A page keeps its drafts in the browser's storage, and restores them unasked.
pub fn discard_draft(_: &Path) {}

/// A page's files never change under it.
pub struct Watcher;

pub fn watch(_: &Path, _: Option<&Path>, _: impl Fn()) -> Result<Watcher, Failure> {
    Ok(Watcher)
}
