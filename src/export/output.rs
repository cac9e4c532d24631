//! The entry points of an export. In 3D, data and print formats all levels go into one file; in 2D
//! formats each level has its own.

use std::borrow::Cow;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::format::split_name;
use super::players::PlayerView;
use super::{ExportError, Format, Job, Options, Selection, battle};
use crate::files::{copy_scratch, scratch};
use crate::kit::Kit;
use crate::layout::{Layout, SQUARES_PER_CELL};
use crate::play;

/// The bytes of one file. A tile map or a Foundry scene refers to a picture, which only [`save`]
/// writes. Text has several levels one after another; the other 2D formats need [`Options::level`].
pub fn to_bytes(
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<Vec<u8>, ExportError> {
    let job = Job::without_progress(format, kit, options);
    prepared(job, layout, |job, layout| job.bytes(&in_one_file(job, layout)?))
}

/// Writes the bytes of [`to_bytes`] to `out`, without holding them in memory. Nothing is sent until
/// the whole file is ready. `observer` is as for [`save_observed`].
pub fn write(
    mut out: impl Write,
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &Options,
    observer: impl Fn(f32),
) -> Result<(), ExportError> {
    let job = Job { progress: &observer, ..Job::without_progress(format, kit, options) };
    let mut file = scratch();
    prepared(job, layout, |job, layout| job.write(&in_one_file(job, layout)?, &mut file))?;
    observer(1.0);
    Ok(copy_scratch(file, &mut out).and_then(|()| out.flush())?)
}

/// Writes the files that [`paths`] names. Each is replaced atomically, so a failure leaves any
/// existing file unchanged.
///
/// A tile map gets its tileset beside it, as `undercroft-tiles.png` or, if a different file has
/// that name, under the next free number. A GLB for [`Target::Godot`](super::Target::Godot) gets
/// Godot's import settings beside it, as `NAME.glb.import`, unless that file exists. A Foundry
/// scene gets its picture, as `NAME.foundry.png`, or one for each level.
pub fn save(
    path: &Path,
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<(), ExportError> {
    save_observed(path, format, layout, kit, options, |_| ())
}

/// Like [`save`], and calls `observer` with the fraction that is done, which rises to 1. It is
/// called after each file, and often while pieces are placed.
pub fn save_observed(
    path: &Path,
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &Options,
    observer: impl Fn(f32),
) -> Result<(), ExportError> {
    let job = Job { progress: &observer, ..Job::without_progress(format, kit, options) };
    prepared(job, layout, |job, layout| job.save(&files(path, format, layout, job.options)?))
}

/// The battle maps that [`save`] would write, waiting for pictures that you render. A `format` that
/// is [not a battle map](Format::is_battle_map) gives the pictures alone, as PNG.
pub fn battle_maps(
    path: &Path,
    format: Format,
    layout: &Layout,
    kit: &Kit,
    options: &Options,
) -> Result<Vec<battle::BattleMap>, ExportError> {
    let format = if format.is_battle_map() { format } else { Format::Png };
    prepared(Job::without_progress(format, Some(kit), options), layout, |job, layout| {
        let mut maps = Vec::new();
        for (path, selection) in files(path, format, layout, job.options)? {
            maps.extend(battle::maps(&path, selection, job)?);
        }
        Ok(maps)
    })
}

/// The files that [`save`] writes for `path`: that one or, for several levels in a 2D format,
/// `NAME-level-0.EXT` and so on. After those come the pictures of a Foundry scene.
pub fn paths(path: &Path, format: Format, layout: &Layout, options: &Options) -> Vec<PathBuf> {
    let shown = Shown::of(layout, false, options);
    let layout = shown.as_ref().map_or(layout, |shown| &shown.layout);
    let mut paths = own_paths(path, format, layout, options);
    if format == Format::Foundry {
        let levels = if options.level.is_some() { 1 } else { layout.count() };
        paths.extend(battle::pictures_beside(path, levels));
    }
    paths
}

/// Runs `work` with the layout and the options adjusted for the file's reader and format.
pub(super) fn prepared<T>(
    job: Job,
    layout: &Layout,
    work: impl FnOnce(Job, &Layout) -> Result<T, ExportError>,
) -> Result<T, ExportError> {
    let Job { format, kit, .. } = job;
    let theme = layout[0].recipe().and_then(|recipe| recipe.theme.as_ref());
    let ground = theme.map(|theme| theme.rules().ground).unwrap_or_default();
    let has_pieces = kit.is_some() && format == Format::Json;
    let Shown { mut layout, known, options } = Shown::of(layout, has_pieces, job.options)?;
    let mut furnished = None;
    if let Some((known, kit)) = known.zip(kit) {
        if format == Format::Glb {
            layout = Cow::Owned(known.modelled(kit, options.assembly));
        } else if has_pieces || format.has_picture() {
            furnished = Some(known.furnished(kit, options.assembly));
        }
    }
    let layout = with_markers(layout, format, kit, &options)?;
    work(Job { options: &options, furnished: furnished.as_ref(), ground, ..job }, &layout)
}

fn in_one_file<'a>(job: Job, layout: &'a Layout) -> Result<Vec<Selection<'a>>, ExportError> {
    let (format, selections) = (job.format, selections(job.format, layout, job.options)?);
    if selections.len() > 1 && format != Format::Text {
        return Err(ExportError::SeveralLevels { format, count: layout.count() });
    }
    Ok(selections)
}

/// The dungeon as the reader of the export may see it: all of it, or the players' part.
pub(super) struct Shown<'a> {
    pub layout: Cow<'a, Layout>,
    /// What `layout` was made from, if it is the players'.
    known: Option<PlayerView<'a>>,
    /// The options, with `level` renumbered for `layout`.
    pub options: Options,
}

impl<'a> Shown<'a> {
    /// The players' layout keeps its rooms only if `has_rooms`.
    pub fn of(layout: &'a Layout, has_rooms: bool, options: &Options) -> Result<Self, ExportError> {
        let (mut options, known) =
            (options.for_its_reader(), options.player.then(|| PlayerView::of(layout)));
        let mut layout = Cow::Borrowed(layout);
        if let Some(known) = &known {
            options.level = options.level.map(|level| known.level(level)).transpose()?;
            layout = Cow::Owned(known.written(has_rooms));
        }
        if let Some(squares) = options.squares_per_cell {
            if !SQUARES_PER_CELL.contains(&squares) {
                return Err(ExportError::SquaresPerCell(squares));
            }
            layout.to_mut().level_mut(0).squares_per_cell = squares;
        }
        Ok(Self { layout, known, options })
    }
}

/// `layout` with the automatic markers added, if `format` stores markers only by their cells.
fn with_markers<'a>(
    layout: Cow<'a, Layout>,
    format: Format,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<Cow<'a, Layout>, ExportError> {
    if options.assembly.markers.is_none() || !format.has_markers() {
        return Ok(layout);
    }
    let kit = kit.ok_or(ExportError::MarkersNeedAKit)?;
    Ok(match format {
        Format::Glb | Format::Json => layout,
        _ => Cow::Owned(play::with_markers(&layout, kit, options.assembly)),
    })
}

fn is_split(format: Format, layout: &Layout, options: &Options) -> bool {
    layout.count() > 1 && options.level.is_none() && !format.holds_levels()
}

fn files<'a>(
    path: &Path,
    format: Format,
    layout: &'a Layout,
    options: &Options,
) -> Result<Vec<(PathBuf, Selection<'a>)>, ExportError> {
    let paths = own_paths(path, format, layout, options);
    Ok(paths.into_iter().zip(selections(format, layout, options)?).collect())
}

fn own_paths(path: &Path, format: Format, layout: &Layout, options: &Options) -> Vec<PathBuf> {
    if !is_split(format, layout, options) {
        return vec![path.to_owned()];
    }
    (0..layout.count()).map(|level| level_path(path, format, level)).collect()
}

/// The file for one of several levels.
pub(super) fn level_path(path: &Path, format: Format, level: usize) -> PathBuf {
    let (stem, extension) = split_name(path);
    let mut name = match stem.to_str().filter(|_| format == Format::Uvtt) {
        // Foundry's importer cuts a name at its first dot, and would give all levels one picture.
        Some(stem) => stem.replace('.', "-").into(),
        None => stem.to_owned(),
    };
    name.push(format!("-level-{level}"));
    path.with_file_name(name).with_added_extension(&extension)
}

/// What goes into each file.
pub(super) fn selections<'a>(
    format: Format,
    layout: &'a Layout,
    options: &Options,
) -> Result<Vec<Selection<'a>>, ExportError> {
    if let Some(level) = options.level {
        layout.known(level)?;
    }
    Ok(match options.level {
        Some(level) => vec![Selection::one(layout, level)],
        None if is_split(format, layout, options) => Selection::all(layout).each(),
        None => vec![Selection::all(layout)],
    })
}
