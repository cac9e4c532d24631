//! What the command line and the viewer share.

pub mod inputs;
pub mod output;
pub mod room_kits;
pub mod source;

pub use output::Failure;
