//! Turns a floor plan and a modular kit into a 3D dungeon.
//!
//! ```
//! use undercroft::{Assembly, Kit, Recipe, generate::generate};
//!
//! let layout = generate(&Recipe::default())?;
//! let kit = Kit::built_in("stone")?;
//! let assembly = Assembly::new(&layout, &kit, Default::default());
//! assert!(assembly.pieces().len() > layout.wall_edges().len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Get a [`Layout`] | [`generate`] with a [`Recipe`], or [`import`] |
//! | Ask about its walls, rooms and paths, or change it | [`layout`], [`edit`] |
//! | Load a [`Kit`], and place its pieces | [`kit`], [`assembly`] |
//! | Find a change to a kit that mends a finding | [`trial`] |
//! | Audit the result, walk through it, or write it out | [`check`], [`walk`], [`export`] |
//! | Find paths and lines of sight, and place enemies and loot | [`play`] |
//! | Build it in an engine of your choice | [`scene`] |
//! | Show it in a Bevy app | `plugin`, with the feature `bevy` |
//!
//! The default features build the `undercroft` program, so a dependent crate turns them off.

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
mod light;
pub mod play;
#[cfg(feature = "bevy")]
pub mod plugin;
pub mod recipe;
pub mod scene;
mod terms;
pub mod trial;
pub mod walk;

pub use assembly::Assembly;
pub use glam;
pub use kit::Kit;
pub use layout::{Cell, Facing, Layout, Level};
pub use recipe::Recipe;

/// Compiles and runs the code in the manual.
#[cfg(all(doctest, feature = "viewer", feature = "avian"))]
#[doc = include_str!("../docs/game.md")]
struct GameManual;

/// Likewise the pages that need no physics.
#[cfg(all(doctest, feature = "viewer"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/plugin.md")]
struct Manual;
