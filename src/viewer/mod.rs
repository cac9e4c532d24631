//! Everything that shows a dungeon in 3D: the `window`, the off-screen `studio`, and the `stage`
//! that both of them light and frame it on.

mod dropped;
mod platform;
mod stage;
pub mod studio;
pub mod window;

#[cfg(not(browser))]
pub use platform::adapter;
#[cfg(browser)]
pub use platform::visit;
pub use stage::Quality;
