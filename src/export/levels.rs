//! Writes a dungeon of several levels: as one file in 3D, as data and for print, and as one for
//! each level in 2D.

use std::borrow::Cow;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::format::split_name;
use super::{ExportError, Format, Job, Options, Subject, battle};
use crate::files::{pour, scratch};
use crate::kit::Kit;
use crate::layout::Levels;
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
    let (job, mut file) = (Job { format, kit, options, progress: &observer }, scratch());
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
    let job = Job { format, kit, options, progress: &observer };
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
    let (levels, mut maps) = (shown(levels, true, options), Vec::new());
    for (path, subject) in files(path, format, &levels, options)? {
        let map = battle::Map::of(subject, Some(kit), options)?;
        maps.push(battle::BattleMap { map, path, format });
    }
    Ok(maps)
}

/// The files that [`save_levels`] writes for `path`: that one or, for several levels in a 2D format,
/// `NAME-level-0.EXT` and so on. After those come the pictures of any Foundry scenes.
pub fn paths(path: &Path, format: Format, levels: &Levels, options: &Options) -> Vec<PathBuf> {
    let mut paths = own_paths(path, format, &shown(levels, true, options), options);
    if format == Format::Foundry {
        paths.extend(Vec::from_iter(paths.iter().map(|scene| battle::picture_beside(scene))));
    }
    paths
}

/// What the user should know about the files of an export.
pub fn warnings(format: Format, levels: &Levels, options: &Options) -> Vec<String> {
    let warning = format.is_battle_map().then(|| battle::warning(&levels[0], options));
    warning.flatten().into_iter().collect()
}

/// Does `work` with the dungeon and the options as the file is to have them.
fn prepared<T>(
    job: Job,
    levels: &Levels,
    work: impl FnOnce(Job, &Levels) -> Result<T, ExportError>,
) -> Result<T, ExportError> {
    let (Job { format, kit, .. }, options) = (job, &job.options.for_its_reader());
    let levels = marked(shown(levels, is_furnished(format, kit), options), format, kit, options)?;
    work(Job { options, ..job }, &levels)
}

fn in_one_file<'a>(job: Job, levels: &'a Levels) -> Result<Vec<Subject<'a>>, ExportError> {
    let (format, subjects) = (job.format, subjects(job.format, levels, job.options)?);
    if subjects.len() > 1 && format != Format::Text {
        return Err(ExportError::SeveralLevels { format, count: levels.count() });
    }
    Ok(subjects)
}

/// The dungeon as the reader of the export is to know it. The rooms of the players' are there only
/// for their furniture.
fn shown<'a>(levels: &'a Levels, is_furnished: bool, options: &Options) -> Cow<'a, Levels> {
    if !options.player {
        return Cow::Borrowed(levels);
    }
    let mut seen = levels.for_players();
    if !is_furnished {
        (0..seen.count()).for_each(|level| seen.layout_mut(level).forget_rooms());
    }
    Cow::Owned(seen)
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

fn is_furnished(format: Format, kit: Option<&Kit>) -> bool {
    kit.is_some() && (matches!(format, Format::Glb | Format::Json) || format.is_battle_map())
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
    let (stem, extension) = split_name(path);
    let numbered = |level: usize| {
        let mut name = stem.to_owned();
        name.push(format!("-level-{level}"));
        path.with_file_name(name).with_added_extension(&extension)
    };
    (0..levels.count()).map(numbered).collect()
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
