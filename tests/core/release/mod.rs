//! What the first release gave its users, and every later one must. Its fixtures are never edited.

mod files;
mod layouts;

use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)
}
