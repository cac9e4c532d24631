//! Reading files as people save them, and writing them so that a failure loses nothing.

mod read;
mod write;

pub use read::read_at_most;
pub(crate) use read::{check_size, decode, explain_lookalike};
pub use write::write_atomically;
