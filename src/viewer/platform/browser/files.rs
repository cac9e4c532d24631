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
use crate::program::{Failure, has_extension};
use crate::viewer::platform::Wanted;
use crate::viewer::window::for_the_page::{Document, Errand, Errands, Notice, open_chosen};

/// Models that come in no folder, as from a phone, are put in this one.
const LOOSE_KIT: &str = "my-kit";
const MODELS: &[&str] = &["glb", "gltf"];
/// What a Tiled map refers to. They come with it, and are no maps themselves.
const COMPANIONS: &[&str] = &["tsx", "tsj", "tx", "tj", "png", "jpg", "jpeg"];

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
    let mut paths = Vec::from_iter(delivery.paths().into_iter().map(PathBuf::from));
    if paths.iter().any(|path| top_of(path) == *path && has_extension(path, MODELS)) {
        paths.iter_mut().for_each(|path| *path = Path::new(LOOSE_KIT).join(&path));
    }
    let mut tops = Vec::from_iter(paths.iter().map(|path| top_of(path)));
    tops.sort();
    tops.dedup();
    tops.iter().for_each(|top| memory::remove(top));
    for (index, path) in paths.iter().enumerate() {
        memory::add(path, delivery.bytes(index));
    }
    if !tops.iter().all(|top| has_extension(top, COMPANIONS)) {
        tops.retain(|top| !has_extension(top, COMPANIONS));
    }
    // A folder may have the name of a built-in kit.
    let spelt_out =
        |top: PathBuf| if memory::is_folder(&top) { Path::new(".").join(top) } else { top };
    Ok(tops.into_iter().map(spelt_out).collect())
}

fn top_of(path: &Path) -> PathBuf {
    path.iter().take(1).collect()
}

/// Files that were written together go in one zip file. They may name each other, and a browser
/// would ask about each and might rename it.
fn download(mut commands: Commands, document: Res<Document>) {
    match &memory::take_written()[..] {
        [] => {}
        [(path, bytes)] => page::download(&name_of(path), bytes),
        several => match zipped(several) {
            Ok(bytes) => page::download(&format!("{}.zip", document.stem()), &bytes),
            Err(failure) => commands.trigger(Notice::from(failure)),
        },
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
