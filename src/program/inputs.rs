//! Refuses to write over a file that the dungeon was made from.

use std::path::{Path, PathBuf};

use undercroft::Kit;
use undercroft::kit::Location;

use super::Failure;

/// Whether two paths name one file, however they are spelt or linked.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Comparing them means opening them, and opening a pipe would block.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Refuses `output` if it is one of `inputs`.
pub fn refuse_to_replace(output: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    match inputs.iter().find(|input| is_same_file(output, input)) {
        Some(_) => Err(Failure::Job(format!(
            "{} is one of the files being read, and writing over it would lose what it holds; \
             choose another name",
            output.display()
        ))),
        None => Ok(()),
    }
}

/// Refuses `output` if it belongs to a kit that was named, but that the job has no need to load.
pub fn refuse_to_replace_in_kit(output: &Path, kit: &Path) -> Result<(), Failure> {
    if !output.is_file() {
        return Ok(());
    }
    // The manifest of a kit that does not load is protected too.
    let manifest = Location::of(kit).ok().flatten().map(|location| location.manifest);
    let manifests = [kit.to_owned(), kit.join("kit.toml")].into_iter().chain(manifest);
    refuse_to_replace(output, &manifests.collect::<Vec<_>>())?;
    Kit::open(kit).map_or(Ok(()), |kit| refuse_to_replace(output, kit.files()))
}
