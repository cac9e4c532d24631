//! The desktop platform (Linux, Windows and macOS): a disk, threads and file dialogs.

mod drafts;
#[cfg(target_os = "macos")]
mod menu;
mod text;
mod watch;

use std::panic;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::PollType;
use bevy::tasks::block_on;
pub use drafts::discard_draft;
pub use text::*;
use undercroft::import;

pub use watch::{Watcher, watch};

use super::DialogKind;
use crate::program::{Failure, output};

/// Whether the user can name a file by its path, and it can be watched.
pub const HAS_DISK: bool = true;
/// WebGL has no ambient occlusion, and lets only one lamp cast a shadow.
pub const IS_WEBGL: bool = false;

const NO_ADAPTER: &str = "no graphics adapter was found. Install a Vulkan driver; `mesa-vulkan-drivers` on Debian or Ubuntu works without a GPU. `undercroft export -o plan.png` draws a plan without one";
const NO_DISPLAY: &str = "cannot open a window: there is no Wayland or X11 display, or its libraries are missing (`scripts/run` installs them). `undercroft render -o dungeon.png` needs no display";

/// The graphics adapter that Bevy will choose. Without one, it would panic.
pub fn adapter() -> Result<wgpu::AdapterInfo, Failure> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let power_preference =
        wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let adapter = block_on(
        instance.request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..default() }),
    );
    adapter.map(|adapter| adapter.get_info()).map_err(|_| Failure::Job(NO_ADAPTER.into()))
}

/// An app that has connected to the display.
pub fn app_with_window() -> Result<App, Failure> {
    adapter()?;
    let resize_constraints =
        WindowResizeConstraints { min_width: 360.0, min_height: 320.0, ..default() };
    let plugins = super::window_plugins(Window {
        title: "Undercroft".into(),
        name: Some("undercroft".into()),
        resolution: (1280, 720).into(),
        resize_constraints,
        ..default()
    });
    // Bevy has no way to ask first, and panics if it cannot connect.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins((plugins, drafts::plugin));
        #[cfg(target_os = "macos")]
        app.add_systems(Startup, menu::remove_quit);
        app
    }));
    panic::set_hook(usual_hook);
    app.map_err(|_| Failure::Job(NO_DISPLAY.into()))
}

/// The plugins for off-screen rendering, in which the caller runs each frame.
pub fn studio_plugins() -> Result<PluginGroupBuilder, Failure> {
    adapter()?;
    let plugins = super::plugins(default());
    Ok(plugins.disable::<PipelinedRenderingPlugin>().disable::<TerminalCtrlCHandlerPlugin>())
}

/// How to wait for the GPU to finish a frame.
pub fn poll_type() -> PollType {
    PollType::wait_indefinitely()
}

/// Refuses a dungeon that is too large for the platform. A desktop takes any size.
pub fn allow_size(_width: u32, _height: u32, _levels: u32) -> Result<(), Failure> {
    Ok(())
}

/// Runs `work` on another thread.
pub fn in_background(work: impl AsyncFnOnce() + Send + 'static) {
    std::thread::spawn(move || block_on(work()));
}

/// Yields to other work for a moment.
pub async fn pause() {
    std::thread::sleep(Duration::from_millis(3));
}

/// Opens a file dialog. The list is empty if the user cancels.
pub async fn choose(kind: DialogKind) -> Result<Vec<PathBuf>, Failure> {
    let dialog = rfd::FileDialog::new();
    let extensions = [import::EXTENSIONS, &["toml", "zip"]].concat();
    let chosen = match kind {
        DialogKind::Files => dialog.add_filter("Maps, recipes and kits", &extensions).pick_files(),
        DialogKind::Folder => {
            dialog.set_title("Choose a kit's folder").pick_folder().map(|folder| vec![folder])
        }
    };
    Ok(chosen.unwrap_or_default())
}

/// Asks the user where to write a file.
pub fn choose_save_path(suggested: &Path) -> Option<PathBuf> {
    let name = suggested.file_name().unwrap_or_default().to_string_lossy();
    rfd::FileDialog::new().set_file_name(name).save_file()
}

/// Where the user will find a file that has been written.
pub fn describe_location(path: &Path) -> String {
    std::path::absolute(path).unwrap_or(path.into()).display().to_string()
}

/// Says where the user will find the `files` of an export.
pub fn deliver(_path: &Path, files: &[PathBuf]) -> Result<String, Failure> {
    let others = (files.len() > 1).then(|| format!(", with {} more", files.len() - 1));
    Ok(describe_location(&files[0]) + &others.unwrap_or_default())
}

pub fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    entries.filter(|entry| !entry.file_type().is_dir()).map(walkdir::DirEntry::into_path)
}

/// Ends the viewer, which can no longer draw, and says `why`.
pub fn exit_with_error(why: &str, world: &mut World) {
    output::tell(format_args!("error: {why}"));
    world.write_message(AppExit::error());
}
