//! Runs one export: encodes the selected levels in a format, and saves the files. The formats that
//! grow with the map are streamed to the disk.

use std::fmt;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use super::furniture::{self, Thing};
use super::numbers::Numbers;
use super::page::Page;
use super::players::Furnished;
use super::tiles::{self, TileMap};
use super::{
    ExportError, Format, Options, Selection, Target, battle, dot, glb, json, key, print, text,
};
use crate::canvas::pdf;
use crate::files::{PendingFile, Sink, Stream, write_atomically};
use crate::kit::Kit;
use crate::layout::Cell;
use crate::recipe::Ground;

/// What the tile maps call their tileset, unless another file has that name.
const TILESET: &str = "undercroft-tiles";

/// A callback that is given the fraction of the work that is done, from 0 to 1.
pub(super) type Progress<'a> = &'a dyn Fn(f32);

/// The settings that all the files of one export share.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub format: Format,
    pub kit: Option<&'a Kit>,
    pub options: &'a Options,
    pub progress: Progress<'a>,
    /// For the players' files, the separate layout that pieces are placed in.
    pub furnished: Option<&'a Furnished>,
    /// What the dungeon's theme stands it in.
    pub ground: Ground,
}

impl<'a> Job<'a> {
    pub fn without_progress(format: Format, kit: Option<&'a Kit>, options: &'a Options) -> Self {
        Self { format, kit, options, progress: &|_| (), furnished: None, ground: Ground::default() }
    }

    /// The furniture of the first level of `selection`. The players are not shown loose treasure.
    pub fn furniture(self, selection: Selection) -> Vec<Thing> {
        let (level, corner) = match self.furnished {
            Some(Furnished { layout, region }) => {
                (&layout[selection.only.unwrap_or(0)], region.min)
            }
            None => (selection.level(), Cell::default()),
        };
        let mut things = furniture::of(level, self.kit, self.options.assembly, corner);
        things.retain(|thing| !(self.options.player && thing.kind.is_loot()));
        things
    }

    pub fn bytes(self, selections: &[Selection]) -> Result<Vec<u8>, ExportError> {
        let mut bytes = Cursor::new(Vec::new());
        self.write(selections, &mut bytes).map(|()| bytes.into_inner())
    }

    /// Writes one file. Only plain text can have several selections, one for each level.
    pub fn write(self, selections: &[Selection], out: &mut dyn Sink) -> Result<(), ExportError> {
        for (level, &selection) in selections.iter().enumerate() {
            if selections.len() > 1 {
                writeln!(out, "{}level {level}", if level > 0 { "\n" } else { "" })?;
            }
            self.encode(selection, Path::new(""), &tileset_name(1), out)?;
        }
        Ok(())
    }

    /// Saves each selection to its path. No file is replaced until all have been written.
    pub fn save(self, files: &[(PathBuf, Selection)]) -> Result<(), ExportError> {
        let tileset = match files.first().filter(|_| self.format.has_tileset()) {
            Some((path, _)) => at_path(path, || Ok(save_tileset(path)?))?,
            None => String::new(),
        };
        let mut made = Vec::new();
        let mut make = |path: &Path, fill: &dyn Fn(&mut dyn Sink) -> Result<(), ExportError>| {
            let mut file = at_path(path, || Ok(PendingFile::new(path)?))?;
            at_path(path, || fill(file.sink())).map(|()| made.push((path.to_owned(), file)))
        };
        for (nth, &(ref path, selection)) in files.iter().enumerate() {
            let progress = &|share| (self.progress)((nth as f32 + share) / files.len() as f32);
            if self.format.is_battle_map() {
                let maps = battle::maps(path, selection, self)?;
                for (path, bytes) in maps.iter().flat_map(|map| map.drawn_files(self.kit)) {
                    make(&path, &|out| Ok(out.write_all(&bytes)?))?;
                }
            } else {
                make(path, &|out| Job { progress, ..self }.encode(selection, path, &tileset, out))?;
            }
            progress(1.0);
        }
        for (path, file) in made {
            at_path(&path, || Ok(file.save()?))?;
            if self.format == Format::Glb && self.options.target == Target::Godot {
                glb::save_import_settings(&path)?;
            }
        }
        Ok(())
    }

    /// Writes one selection to `out`. `path` is empty if the bytes go to no file.
    fn encode(
        self,
        selection: Selection,
        path: &Path,
        tileset: &str,
        out: &mut dyn Sink,
    ) -> Result<(), ExportError> {
        let Self { format, kit, options, progress, .. } = self;
        let mut whole = |bytes: Vec<u8>| Ok(out.write_all(&bytes)?);
        match format {
            Format::Glb => {
                glb::write(selection, kit.ok_or(ExportError::NoKit)?, options, progress, out)
            }
            Format::Json => json::write(selection, self, path, out),
            Format::Text => whole(text::write(selection.level())),
            Format::Png => whole(Page::picture(selection, self).png()),
            Format::Svg => stream(out, |svg| Page::picture(selection, self).canvas.write_svg(svg)),
            Format::Dot => stream(out, |dot| dot::write(&selection.to_layout(), dot)),
            Format::Uvtt | Format::Foundry => whole(battle::bytes(selection, self)?),
            Format::Pdf => whole(pdf(&print::pages(selection, self)?)),
            Format::Markdown if options.player => Err(ExportError::KeyForPlayers),
            Format::Markdown => {
                let key = key::of(selection, &Numbers::of(selection.layout), self);
                stream(out, |text| key::markdown(&key, text))
            }
            Format::Tmx => stream(out, |tmx| {
                tiles::tmx::write(&TileMap::of(selection), options.walls, tileset, tmx)
            }),
            Format::Godot => stream(out, |scene| {
                tiles::godot::write(&TileMap::of(selection), options.walls, tileset, scene)
            }),
        }
    }
}

fn stream<'a>(
    out: &'a mut dyn Sink,
    write: impl FnOnce(&mut Stream<&'a mut dyn Sink>) -> fmt::Result,
) -> Result<(), ExportError> {
    let mut text = Stream::new(out);
    write(&mut text).map_err(io::Error::other)?;
    Ok(text.finish().map(drop)?)
}

/// Runs `work`, and adds `path` to any error of writing.
fn at_path<T>(
    path: &Path,
    work: impl FnOnce() -> Result<T, ExportError>,
) -> Result<T, ExportError> {
    work().map_err(|error| match error {
        ExportError::Stream(cause) => ExportError::Write { path: path.to_owned(), cause },
        other => other,
    })
}

fn tileset_name(number: u32) -> String {
    if number == 1 { format!("{TILESET}.png") } else { format!("{TILESET}-{number}.png") }
}

/// Makes sure that the tileset image is beside `map`, and returns its file name.
fn save_tileset(map: &Path) -> io::Result<String> {
    let image = tiles::tileset_png();
    for name in (1..u32::MAX).map(tileset_name) {
        let path = map.with_file_name(&name);
        if path.symlink_metadata().is_err() {
            return write_atomically(&path, &image).map(|()| name);
        }
        if path.is_file() && std::fs::read(&path).is_ok_and(|found| found == image) {
            return Ok(name);
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
