//! Turns a floor plan and a modular glTF kit into a 3D dungeon.

pub mod assembly;
mod canvas;
pub mod check;
mod color;
pub mod edit;
pub mod export;
pub mod files;
pub mod generate;
pub mod import;
pub mod kit;
pub mod layout;
#[cfg(feature = "bevy")]
pub mod plugin;
pub mod recipe;
pub mod sketch;
pub mod walk;

pub use assembly::Assembly;
pub use glam;
pub use kit::Kit;
pub use layout::{Cell, Facing, Layout};
pub use recipe::Recipe;
