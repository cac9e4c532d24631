//! Tests of the core and the command line. Nothing here needs Bevy.

mod generate;
mod layout;
mod recipe;
mod support;
