//! Everything that shows a dungeon in 3D: the `window`, the off-screen `studio`, and the `stage`
//! that both of them light and frame it on.

mod platform;
mod stage;
pub mod studio;
pub mod window;

pub use platform::adapter;
pub use stage::Quality;
