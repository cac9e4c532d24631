//! What users stored with a release, and every later one must open. The fixtures are never edited.

mod files;
mod layouts;

use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}
