//! Files in and out of the page. What is dropped or chosen is put in the library's memory, and what
//! the library writes is downloaded.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use undercroft::files::memory;
use wasm_bindgen::{JsCast, JsValue};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::page::{self, Delivery};
use crate::program::Failure;
use crate::viewer::platform::Wanted;
use crate::viewer::platform::intake::Intake;
use crate::viewer::window::for_the_page::{Document, Errand, Errands, Notice, open_chosen};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, await_drop).add_systems(Last, download);
}

pub async fn choose(wanted: Wanted) -> Result<Vec<PathBuf>, Failure> {
    take_in(page::choose(wanted == Wanted::Folder).await)
}

fn await_drop(mut errands: ResMut<Errands>) {
    if !errands.is_running(Errand::Drop) {
        errands.start_async(Errand::Drop, async || take_in(page::next_drop().await), open_chosen);
    }
}

/// Puts a delivery in memory, and gives the paths to open.
fn take_in(delivery: JsValue) -> Result<Vec<PathBuf>, Failure> {
    let delivery: Delivery = delivery.unchecked_into();
    if let Some(refusal) = delivery.refusal() {
        return Err(Failure::Job(refusal));
    }
    let Intake { tops, files } =
        Intake::of(&delivery.paths(), |index| delivery.bytes(index), memory::is_folder);
    tops.iter().for_each(|top| memory::remove(top));
    for (path, index) in files {
        memory::add(&path, delivery.bytes(index));
    }
    // A folder may have the name of a built-in kit.
    let spelt_out =
        |top: PathBuf| if memory::is_folder(&top) { Path::new(".").join(top) } else { top };
    Ok(tops.into_iter().map(spelt_out).collect())
}

/// Downloads the export that was asked for as `path`, and says where the user will find it.
pub fn hand_over(path: &Path, _files: &[PathBuf]) -> Result<String, Failure> {
    Ok(super::whereabouts(&download_written(path.with_extension("zip"))?))
}

fn download(mut commands: Commands, document: Res<Document>) {
    if let Err(failure) = download_written(format!("{}.zip", document.stem()).into()) {
        commands.trigger(Notice::from(failure));
    }
}

/// Gives the name of the download. Files that were written together go in one `zip` file. They may
/// name each other, and a browser would ask about each and might rename it.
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
