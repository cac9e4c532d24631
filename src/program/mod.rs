//! What the command line and the viewer share.

pub mod inputs;
pub mod output;
pub mod recipe_text;
pub mod room_kits;
pub mod source;

use std::path::Path;

pub use output::Failure;

/// Whether the name of `path` ends in one of `extensions`, in either case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
}
