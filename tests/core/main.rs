//! Tests of the core and the command line. Nothing here needs Bevy.

mod dressing;
mod edit;
#[cfg(feature = "cli")]
mod find;
mod generate;
mod layout;
mod recipe;
mod support;
