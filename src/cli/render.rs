//! `undercroft render`: a picture or an animated orbit, with no display.

use std::io::Cursor;
use std::path::PathBuf;

use bevy::math::UVec2;
use clap::Args;
use undercroft::import::ImportedLevels;

use super::source_args::{GateStates, SourceArgs};
use crate::program::inputs::refuse_to_replace;
use crate::program::{Failure, output};
use crate::viewer::Quality;
use crate::viewer::studio::{MOST_PIXELS, Studio, Subject, Viewpoint};

/// A turntable's frames are all kept until the end, to choose one palette for them.
const MOST_TURNTABLE_PIXELS: u32 = 1920;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft render -o dungeon.png
  undercroft render --seed 7 --kit mine --camera boss-gate --gates closed -o gate.png
  undercroft render --levels 3 --camera stairs -o stairs.png
  undercroft render --turntable -o orbit.gif")]
pub struct RenderArgs {
    /// The picture to write: a .png, or a .gif with --turntable
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A built-in kit, a kit.toml, or a folder of glTF files
    #[arg(long, default_value = "stone")]
    kit: PathBuf,
    /// Width and height in pixels [default: 1280x720, or 640x360 for a turntable]
    #[arg(long, value_name = "WxH", value_parser = parse_resolution)]
    resolution: Option<UVec2>,
    /// Where to look from
    #[arg(long, value_enum, default_value = "overview", conflicts_with = "turntable")]
    camera: Viewpoint,
    /// Open or close every gate
    #[arg(long, value_enum)]
    gates: Option<GateStates>,
    /// How much the picture may cost [default: high on a graphics card, otherwise medium]
    #[arg(long, value_enum)]
    quality: Option<Quality>,
    /// Use a parallel projection
    #[arg(long, conflicts_with = "turntable")]
    orthographic: bool,
    /// Leave the near walls at their full height
    #[arg(long)]
    no_cutaway: bool,
    /// Draw every piece in full, however far away it is
    #[arg(long)]
    no_stand_ins: bool,
    /// Write an animated orbit in which the boss gate closes
    #[arg(long)]
    turntable: bool,
    /// The number of frames in the orbit
    #[arg(long, value_name = "N", default_value_t = 60, requires = "turntable", value_parser = clap::value_parser!(u16).range(2..=240))]
    frames: u16,
    #[command(flatten)]
    source: SourceArgs,
}

impl RenderArgs {
    pub fn run(self) -> Result<(), Failure> {
        let size = self.size()?;
        self.check_output()?;
        let ImportedLevels { mut levels, files, .. } = self.source.map()?;
        let kit = self.source.kit(&self.kit, &levels)?;
        refuse_to_replace(&self.output, &[&files, kit.files()].concat())?;
        if let Some(gates) = self.gates {
            gates.apply(&mut levels);
        }
        let subject = Subject {
            levels,
            level: self.source.level,
            kit,
            options: self.source.assembly_options(),
            cutaway: !self.no_cutaway,
            stand_ins: !self.no_stand_ins,
        };
        let mut studio = Studio::new(size, self.quality)?;
        let bytes = if self.turntable {
            let progress = output::progress(self.frames.into());
            studio.turntable(subject, self.frames.into(), || progress.inc(1))?
        } else {
            let mut png = Cursor::new(Vec::new());
            studio
                .still(subject, self.camera, self.orthographic)?
                .write_to(&mut png, image::ImageFormat::Png)?;
            png.into_inner()
        };
        output::save(&self.output, &bytes)
    }

    fn size(&self) -> Result<UVec2, Failure> {
        match self.resolution {
            Some(size) if self.turntable && size.max_element() > MOST_TURNTABLE_PIXELS => {
                Err(Failure::Usage(format!(
                    "a turntable's --resolution is at most {MOST_TURNTABLE_PIXELS} pixels a side"
                )))
            }
            Some(size) => Ok(size),
            None if self.turntable => Ok(UVec2::new(640, 360)),
            None => Ok(UVec2::new(1280, 720)),
        }
    }

    /// Finds what is wrong with the file's name before the slow work, not after it.
    fn check_output(&self) -> Result<(), Failure> {
        let (path, wanted) = (&self.output, if self.turntable { "gif" } else { "png" });
        if path.as_os_str() != "-"
            && !path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted))
        {
            return Err(Failure::Usage(format!(
                "{} must end in .{wanted}: a still is a PNG, and a --turntable is a GIF",
                path.display()
            )));
        }
        match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            Some(folder) => Err(Failure::Job(format!(
                "cannot write {}: there is no folder {}",
                path.display(),
                folder.display()
            ))),
            None => Ok(()),
        }
    }
}

pub fn parse_resolution(text: &str) -> Result<UVec2, String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (16..=MOST_PIXELS).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or_else(|| {
        format!("write it as 1280x720, with each side from 16 to {MOST_PIXELS} pixels")
    })
}
