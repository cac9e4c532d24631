//! File access: reads with size limits and text decoding, and atomic writes.
//!
//! A browser has no disk, so there every path that this library is given names a file in `memory`.

#[cfg(not(browser))]
mod disk;
#[cfg(browser)]
pub mod memory;
mod read;
mod stream;

#[cfg(not(browser))]
use disk as store;
#[cfg(browser)]
use memory as store;

#[cfg(not(browser))]
pub use disk::{Mount, mount};
pub use read::read_at_most;
pub(crate) use read::{check_size, decode, explain_lookalike};
pub(crate) use store::{
    PendingFile, Reader, below, canonical, children, exists, is_file, open, scratch,
};
pub use store::{is_folder, write_atomically};
pub(crate) use stream::{Sink, Stream, copy_scratch};
