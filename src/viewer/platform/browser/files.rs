//! Uploads and downloads. Dropped or chosen files go into the library's in-memory file system, and
//! files that the library writes there are downloaded.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use undercroft::files::memory;
use wasm_bindgen::{JsCast, JsValue};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::page::{self, Delivery};
use crate::program::Failure;
use crate::viewer::platform::DialogKind;
use crate::viewer::platform::upload::Upload;
use crate::viewer::window::{Document, Notice, TaskKind, Tasks, open_chosen};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, await_drop).add_systems(Last, download);
}

pub async fn choose(kind: DialogKind) -> Result<Vec<PathBuf>, Failure> {
    store(page::choose(kind == DialogKind::Folder).await)
}

fn await_drop(mut tasks: ResMut<Tasks>) {
    if !tasks.is_running(TaskKind::Drop) {
        tasks.start_async(TaskKind::Drop, async || store(page::next_drop().await), open_chosen);
    }
}

/// Stores the files in memory, and returns the paths to open.
fn store(delivery: JsValue) -> Result<Vec<PathBuf>, Failure> {
    let delivery: Delivery = delivery.unchecked_into();
    if let Some(refusal) = delivery.refusal() {
        return Err(Failure::Job(refusal));
    }
    let Upload { top_level, files } =
        Upload::of(&delivery.paths(), |index| delivery.bytes(index), memory::is_folder);
    for top in &top_level {
        memory::remove(top);
    }
    for (path, index) in files {
        memory::add(&path, delivery.bytes(index));
    }
    // The `./` keeps a folder from being taken for a built-in kit of the same name.
    let explicit =
        |top: PathBuf| if memory::is_folder(&top) { Path::new(".").join(top) } else { top };
    Ok(top_level.into_iter().map(explicit).collect())
}

/// Downloads the export that was asked for as `path`, and says where the user will find it.
pub fn deliver(path: &Path, _files: &[PathBuf]) -> Result<String, Failure> {
    Ok(super::describe_location(&download_written(path.with_extension("zip"))?))
}

fn download(mut commands: Commands, document: Res<Document>) {
    if let Err(failure) = download_written(format!("{}.zip", document.stem()).into()) {
        commands.trigger(Notice::from(failure));
    }
}

/// Returns the name of the download. Files that were written together go in one `zip` file, since
/// they may name each other, and a browser would ask about each and might rename it.
fn download_written(zip: PathBuf) -> Result<PathBuf, Failure> {
    match &memory::take_written()[..] {
        [] => Ok(zip),
        [(path, bytes)] => {
            page::download(&name_of(path), bytes);
            Ok(path.clone())
        }
        several => {
            page::download(&name_of(&zip), &zipped(several)?);
            Ok(zip)
        }
    }
}

fn zipped(files: &[(PathBuf, Vec<u8>)]) -> Result<Vec<u8>, Failure> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (path, bytes) in files {
        zip.start_file(path.to_string_lossy(), stored)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
