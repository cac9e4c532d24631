//! Tests of the core and the command line. Nothing here needs Bevy.

#[cfg(feature = "cli")]
mod find;
mod generate;
mod layout;
mod recipe;
mod support;
