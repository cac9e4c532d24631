//! Tests of the core and the command line. Nothing here needs Bevy.

mod arrangements;
mod assembly;
mod building;
mod check;
mod design;
mod dressing;
mod edit;
mod export;
mod files;
#[cfg(feature = "cli")]
mod find;
mod flow;
mod generate;
mod import;
mod kit;
mod layers;
mod layout;
mod levels;
mod lopsided;
#[cfg(feature = "cli")]
mod outputs;
mod play;
mod recipe;
mod release;
mod support;
mod table;
mod theme;
mod walk;
