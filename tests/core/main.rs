//! Tests of the core and the command line. Nothing here needs Bevy.

mod assembly;
mod check;
mod dressing;
mod edit;
mod export;
#[cfg(feature = "cli")]
mod find;
mod generate;
mod import;
mod kit;
mod layout;
mod lopsided;
mod recipe;
mod release;
mod support;
mod walk;
