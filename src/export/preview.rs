//! Shows what an export would write, without writing it.

use std::path::{Path, PathBuf};

use glam::UVec2;
use image::RgbaImage;

use super::output::{paths, prepared, selections};
use super::page::Page;
use super::{ExportError, Format, Job, Options, Pages, Selection, battle, print};
use crate::canvas::Canvas;
use crate::kit::Kit;
use crate::layout::Layout;

/// The most pixels on a side of a preview's picture.
const LONGEST: u32 = 900;

/// What an export would write.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preview {
    /// The files, as [`paths`] gives them.
    pub files: Vec<PathBuf>,
    /// The first page or map, if the format has any: its size, of at most 900 pixels a side, and its
    /// RGBA bytes. A battle map is the drawn one.
    pub picture: Option<(UVec2, Vec<u8>)>,
}

/// What [`save`](super::save) would write, given the same arguments.
pub fn preview(
    path: &Path,
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &Options,
) -> Result<Preview, ExportError> {
    let draw =
        |job: Job, layout: &Layout| first_picture(selections(format, layout, job.options)?[0], job);
    let picture = format
        .has_picture()
        .then(|| prepared(Job::without_progress(format, kit, options), layout, draw));
    let picture =
        picture.transpose()?.map(|picture| (picture.dimensions().into(), picture.into_raw()));
    Ok(Preview { files: paths(path, format, layout, options), picture })
}

fn first_picture(selection: Selection, job: Job) -> Result<RgbaImage, ExportError> {
    let small = |page: &Canvas| page.pixels(LONGEST as f32 / page.size().max_element());
    let first = selection.each()[0];
    match job.format {
        Format::Pdf => {
            let pages =
                if job.options.pages == Pages::Usual { Pages::Map } else { job.options.pages };
            let options = &Options { pages, ..*job.options };
            Ok(small(&print::pages(first, Job { options, ..job })?[0]))
        }
        Format::Png | Format::Svg => Ok(small(&Page::picture(first, job).canvas)),
        _ => Ok(battle::Map::of(first, job)?.thumbnail(job.kit, LONGEST)),
    }
}

/// The usual name of an export of the dungeon called `stem`. That of a players' file says so:
/// `crypt.pdf` is the game master's, and `crypt-players.pdf` is theirs.
pub fn file_name(stem: &str, format: Format, options: &Options) -> PathBuf {
    const MARK: &str = "-players";
    let reader = if options.player { MARK } else { "" };
    format!("{}{reader}.{}", stem.strip_suffix(MARK).unwrap_or(stem), format.extension()).into()
}
