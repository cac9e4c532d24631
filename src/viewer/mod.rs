//! Everything that shows a dungeon in 3D: the interactive `window`, the off-screen renderer `studio`,
//! and the `stage`, which is the lighting and camera framing that they share.

mod dropped;
mod platform;
mod stage;
pub mod studio;
pub mod window;

#[cfg(not(browser))]
pub use platform::adapter;
#[cfg(browser)]
pub use platform::run_in_page;
pub use stage::Quality;
