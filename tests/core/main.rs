//! Tests of the core and the command line. Nothing here needs Bevy.

mod support;
