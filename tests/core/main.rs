//! Tests of the core and the command line. Nothing here needs Bevy.

mod dressing;
mod edit;
mod export;
#[cfg(feature = "cli")]
mod find;
mod generate;
mod import;
mod kit;
mod layout;
mod recipe;
mod support;
mod version_1;
