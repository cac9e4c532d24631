//! Models the built-in kits, and writes them to `assets/kits`: `cargo run -p kit-builder`.

mod cave;
mod glb;
mod kit;
mod mine;
mod model;
mod outpost;
mod parts;
mod stone;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{fs, io};

use kit::Kit;

fn kits() -> [Kit; 4] {
    [stone::kit(), mine::kit(), outpost::kit(), cave::kit()]
}

fn folder(kit: &Kit) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/kits").join(kit.name)
}

fn main() -> io::Result<()> {
    for kit in kits() {
        // Start afresh, so that a renamed piece leaves no file behind.
        let folder = folder(&kit);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        let mut size = 0;
        for (name, bytes) in kit.files() {
            size += bytes.len();
            fs::write(folder.join(name), bytes)?;
        }
        println!("{}: {} pieces, {} kB", kit.name, kit.pieces.len(), size / 1000);
    }
    Ok(())
}
