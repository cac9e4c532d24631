//! The menu bar of a Mac.

use bevy::ecs::system::NonSendMarker;
use objc2::MainThreadMarker;
use objc2_app_kit::NSApplication;

/// The last item of winit's menu is Quit, which ends the process without a question about unsaved
/// edits. With that gone, Cmd+Q reaches the window as a shortcut.
pub fn remove_quit(_main_thread: NonSendMarker) {
    let app = MainThreadMarker::new().map(NSApplication::sharedApplication);
    if let Some(menu) = app.and_then(|app| app.mainMenu()?.itemAtIndex(0)?.submenu()) {
        menu.removeItemAtIndex(menu.numberOfItems() - 1);
    }
}
