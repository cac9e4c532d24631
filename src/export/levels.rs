//! Writes a dungeon of several levels: as one file in 3D, as data and for print, and as one for
//! each level in 2D.

use std::borrow::Cow;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::format::split_name;
use super::players::Known;
use super::{ExportError, Format, Job, Options, Subject, battle};
use crate::files::{pour, scratch};
use crate::kit::Kit;
use crate::layout::{Levels, SQUARES_PER_CELL};
use crate::play;

/// As [`to_bytes`](super::to_bytes), for any number of levels. Text has them one after another, and
/// the other 2D formats need [`Options::level`] if there are several.
pub fn levels_to_bytes(
    format: Format,
    levels: &Levels,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<Vec<u8>, ExportError> {
    let job = Job::unwatched(format, kit, options);
    prepared(job, levels, |job, levels| job.bytes(&in_one_file(job, levels)?))
}

/// Sends the same bytes to `out`, without holding them in memory. Nothing is sent until all is
/// made. `observer` is as for [`save_levels_observed`].
pub fn write_levels(
    mut out: impl Write,
    format: Format,
    levels: &Levels,
    kit: Option<&Kit>,
    options: &Options,
    observer: impl Fn(f32),
) -> Result<(), ExportError> {
    let (job, mut file) =
        (Job { format, kit, options, progress: &observer, furnished: None }, scratch());
    prepared(job, levels, |job, levels| job.write(&in_one_file(job, levels)?, &mut file))?;
    observer(1.0);
    Ok(pour(file, &mut out).and_then(|()| out.flush())?)
}

/// As [`save`](super::save), for any number of levels. It writes the files that [`paths`] names.
pub fn save_levels(
    path: &Path,
    format: Format,
    levels: &Levels,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<(), ExportError> {
    save_levels_observed(path, format, levels, kit, options, |_| ())
}

/// The same, and tells `observer` the share that is done, which rises to 1. It is told after each
/// file, and often while pieces are placed.
pub fn save_levels_observed(
    path: &Path,
    format: Format,
    levels: &Levels,
    kit: Option<&Kit>,
    options: &Options,
    observer: impl Fn(f32),
) -> Result<(), ExportError> {
    let job = Job { format, kit, options, progress: &observer, furnished: None };
    prepared(job, levels, |job, levels| job.save(&files(path, format, levels, job.options)?))
}

/// The battle maps that [`save_levels`] would write, but for pictures of your own. A `format` that
/// is [no battle map](Format::is_battle_map) gives those alone, as PNG.
pub fn battle_maps(
    path: &Path,
    format: Format,
    levels: &Levels,
    kit: &Kit,
    options: &Options,
) -> Result<Vec<battle::BattleMap>, ExportError> {
    let format = if format.is_battle_map() { format } else { Format::Png };
    let shown = Shown::of(levels, false, options)?;
    let furnished = shown.known.as_ref().map(|known| known.furnished(kit, shown.options.assembly));
    let job =
        Job { furnished: furnished.as_ref(), ..Job::unwatched(format, Some(kit), &shown.options) };
    let map = |(path, subject)| {
        Ok(battle::BattleMap { map: battle::Map::of(subject, job)?, path, format })
    };
    files(path, format, &shown.levels, job.options)?.into_iter().map(map).collect()
}

/// The files that [`save_levels`] writes for `path`: that one or, for several levels in a 2D format,
/// `NAME-level-0.EXT` and so on. After those come the pictures of any Foundry scenes.
pub fn paths(path: &Path, format: Format, levels: &Levels, options: &Options) -> Vec<PathBuf> {
    let mut paths = match Shown::of(levels, false, options) {
        Ok(shown) => own_paths(path, format, &shown.levels, options),
        Err(_) => own_paths(path, format, levels, options),
    };
    if format == Format::Foundry {
        paths.extend(Vec::from_iter(paths.iter().map(|scene| battle::picture_beside(scene))));
    }
    paths
}

/// Does `work` with the dungeon and the options as the file is to have them.
fn prepared<T>(
    job: Job,
    levels: &Levels,
    work: impl FnOnce(Job, &Levels) -> Result<T, ExportError>,
) -> Result<T, ExportError> {
    let Job { format, kit, .. } = job;
    let has_pieces = kit.is_some() && format == Format::Json;
    let Shown { mut levels, known, options } = Shown::of(levels, has_pieces, job.options)?;
    let mut furnished = None;
    if let Some((known, kit)) = known.zip(kit) {
        if format == Format::Glb {
            levels = Cow::Owned(known.modelled(kit, options.assembly));
        } else if has_pieces || format.is_battle_map() {
            furnished = Some(known.furnished(kit, options.assembly));
        }
    }
    let levels = marked(levels, format, kit, &options)?;
    work(Job { options: &options, furnished: furnished.as_ref(), ..job }, &levels)
}

fn in_one_file<'a>(job: Job, levels: &'a Levels) -> Result<Vec<Subject<'a>>, ExportError> {
    let (format, subjects) = (job.format, subjects(job.format, levels, job.options)?);
    if subjects.len() > 1 && format != Format::Text {
        return Err(ExportError::SeveralLevels { format, count: levels.count() });
    }
    Ok(subjects)
}

/// The dungeon as the reader of the export is to know it.
pub(super) struct Shown<'a> {
    pub levels: Cow<'a, Levels>,
    /// What those were made from, if they are the players'.
    known: Option<Known<'a>>,
    /// With a level as the reader numbers it.
    pub options: Options,
}

impl<'a> Shown<'a> {
    /// The players' have rooms only if `has_rooms`.
    pub fn of(levels: &'a Levels, has_rooms: bool, options: &Options) -> Result<Self, ExportError> {
        let (mut options, known) =
            (options.for_its_reader(), options.player.then(|| Known::of(levels)));
        let mut levels = Cow::Borrowed(levels);
        if let Some(known) = &known {
            options.level = options.level.map(|level| known.level(level)).transpose()?;
            levels = Cow::Owned(known.written(has_rooms));
        }
        if let Some(squares) = options.squares_per_cell {
            if !SQUARES_PER_CELL.contains(&squares) {
                return Err(ExportError::SquaresPerCell(squares));
            }
            levels.to_mut().layout_mut(0).squares_per_cell = squares;
        }
        Ok(Self { levels, known, options })
    }
}

/// With the markers that were asked for, if `format` knows them only by their cells.
fn marked<'a>(
    levels: Cow<'a, Levels>,
    format: Format,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<Cow<'a, Levels>, ExportError> {
    if options.assembly.markers.is_none() || !format.has_markers() {
        return Ok(levels);
    }
    let kit = kit.ok_or(ExportError::MarkersNeedAKit)?;
    Ok(match format {
        Format::Glb | Format::Json => levels,
        _ => Cow::Owned(play::with_markers(&levels, kit, options.assembly)),
    })
}

fn is_split(format: Format, levels: &Levels, options: &Options) -> bool {
    levels.count() > 1 && options.level.is_none() && !format.holds_levels()
}

fn files<'a>(
    path: &Path,
    format: Format,
    levels: &'a Levels,
    options: &Options,
) -> Result<Vec<(PathBuf, Subject<'a>)>, ExportError> {
    let paths = own_paths(path, format, levels, options);
    Ok(paths.into_iter().zip(subjects(format, levels, options)?).collect())
}

fn own_paths(path: &Path, format: Format, levels: &Levels, options: &Options) -> Vec<PathBuf> {
    if !is_split(format, levels, options) {
        return vec![path.to_owned()];
    }
    (0..levels.count()).map(|level| level_path(path, format, level)).collect()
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
fn subjects<'a>(
    format: Format,
    levels: &'a Levels,
    options: &Options,
) -> Result<Vec<Subject<'a>>, ExportError> {
    if let Some(level) = options.level {
        levels.known(level)?;
    }
    Ok(match (levels.count(), options.level) {
        (1, _) => vec![Subject::Layout(&levels[0])],
        (_, Some(level)) => vec![Subject::Level(levels, level)],
        _ if is_split(format, levels, options) => Subject::Levels(levels).each(),
        _ => vec![Subject::Levels(levels)],
    })
}
