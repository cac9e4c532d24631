//! Writes a dungeon of several levels: as one file in 3D and as data, and as one for each level in 2D.

use std::path::{Path, PathBuf};

use super::{ExportError, Format, Options, Subject, encode, save_all, tileset_name};
use crate::kit::Kit;
use crate::layout::Levels;

/// As [`to_bytes`](super::to_bytes), for any number of levels. Text has them one after another, and
/// the other 2D formats need [`Options::level`] if there are several.
pub fn levels_to_bytes(
    format: Format,
    levels: &Levels,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<Vec<u8>, ExportError> {
    let encode = |subject| encode(format, subject, kit, options, &tileset_name(1));
    match subjects(format, levels, options)?[..] {
        [only] => encode(only),
        ref several if format == Format::Text => {
            let page = |(level, &subject)| {
                Ok([format!("level {level}\n").into(), encode(subject)?].concat())
            };
            let pages: Result<Vec<Vec<u8>>, ExportError> =
                several.iter().enumerate().map(page).collect();
            Ok(pages?.join(&b'\n'))
        }
        _ => Err(ExportError::SeveralLevels { format, count: levels.count() }),
    }
}

/// As [`save`](super::save), for any number of levels. It writes the files that [`paths`] names.
pub fn save_levels(
    path: &Path,
    format: Format,
    levels: &Levels,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<(), ExportError> {
    let files =
        paths(path, format, levels, options).into_iter().zip(subjects(format, levels, options)?);
    save_all(&Vec::from_iter(files), format, kit, options)
}

/// The files that [`save_levels`] writes for `path`: that one or, for several levels in a 2D format,
/// `NAME-level-0.EXT` and so on.
pub fn paths(path: &Path, format: Format, levels: &Levels, options: &Options) -> Vec<PathBuf> {
    if !is_split(format, levels, options) {
        return vec![path.to_owned()];
    }
    let numbered = |level: usize| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-level-{level}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    (0..levels.count()).map(numbered).collect()
}

fn is_split(format: Format, levels: &Levels, options: &Options) -> bool {
    levels.count() > 1
        && options.level.is_none()
        && !matches!(format, Format::Glb | Format::Json | Format::Dot)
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
        (count, None) if is_split(format, levels, options) => {
            (0..count).map(|level| Subject::Level(levels, level)).collect()
        }
        _ => vec![Subject::Levels(levels)],
    })
}
