//! `undercroft render`: a picture, a battle map or an animated orbit, with no display.

use std::io::Cursor;
use std::path::PathBuf;

use bevy::math::UVec2;
use bevy::tasks::block_on;
use clap::Args;
use undercroft::export::{self, Format};
use undercroft::import::Imported;
use undercroft::{Kit, Layout};

use super::progress::Progress;
use super::source_args::{GateStates, SourceArgs};
use super::table_args::TableArgs;
use crate::program::inputs::refuse_to_replace;
use crate::program::{Failure, has_extension, output};
use crate::viewer::Quality;
use crate::viewer::studio::{self, MAX_PIXELS, Studio, Subject, Viewpoint};

/// A turntable's frames are all kept until the end, to choose one palette for them.
const MAX_TURNTABLE_PIXELS: u32 = 1920;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft render -o dungeon.png
  undercroft render --seed 7 --kit mine --camera boss-gate --gates closed -o gate.png
  undercroft render --levels 3 --camera stairs -o stairs.png
  undercroft render --camera map --grid --player -o map.png
  undercroft render crypt.json --kit mine -o crypt.dd2vtt
  undercroft render --turntable -o orbit.gif")]
pub struct RenderArgs {
    /// The picture to write: a .png; a .gif with --turntable; or a battle map, as .dd2vtt or .foundry.json
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A built-in kit, a kit.toml, or a folder or zip of glTF, FBX or OBJ models [default: the one that the map was saved with, or stone]
    #[arg(long)]
    kit: Option<PathBuf>,
    /// Width and height in pixels [default: 1280x720, or 640x360 for a turntable]
    #[arg(long, value_name = "WxH", value_parser = parse_resolution)]
    resolution: Option<UVec2>,
    /// Where to look from [default: overview, or map for a battle map]
    #[arg(long, value_enum, conflicts_with = "turntable")]
    camera: Option<Viewpoint>,
    /// The room to show: its name, its purpose or its id
    #[arg(long, conflicts_with = "turntable")]
    room: Option<String>,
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
    table: TableArgs,
    #[command(flatten)]
    source: SourceArgs,
}

impl RenderArgs {
    pub fn run(self) -> Result<(), Failure> {
        let size = self.size()?;
        let (battle_map, viewpoint) = (self.battle_map()?, self.viewpoint()?);
        self.check_output(battle_map)?;
        let Imported { mut layout, files, .. } = self.source.map()?;
        let kit_source = SourceArgs::which_kit(self.kit.as_deref(), Some(&layout));
        let kit = self.source.kit(&kit_source, &layout)?;
        let inputs = [&files, kit.files()].concat();
        refuse_to_replace(&self.output, &inputs)?;
        if self.table.player && !battle_map.is_some_and(Format::is_battle_map) {
            output::warn(export::warning_for_players(&layout).as_slice());
        }
        if let Some(format) = battle_map {
            return self.save_battle_maps(format, &layout, &kit, &inputs);
        }
        if self.table.player {
            layout = export::furnished_for_players(&layout, &kit, self.source.assembly_options());
            self.source.check_level(layout.count())?;
        }
        if let Some(gates) = self.gates {
            gates.apply(&mut layout);
        }
        let subject = Subject {
            layout,
            level: self.source.level,
            room: self.room.clone(),
            kit,
            options: self.source.assembly_options(),
            cutaway: !self.no_cutaway,
            stand_ins: !self.no_stand_ins,
        };
        let progress = Progress::in_steps("Rendering", self.frames.into());
        let mut studio = Studio::new(size, self.quality)?;
        let bytes = if self.turntable {
            studio.turntable(subject, self.frames.into(), || progress.step())?
        } else {
            let mut png = Cursor::new(Vec::new());
            block_on(studio.still(subject, viewpoint, self.orthographic))?
                .write_to(&mut png, image::ImageFormat::Png)?;
            png.into_inner()
        };
        drop(progress);
        output::save(&self.output, &bytes)
    }

    fn viewpoint(&self) -> Result<Viewpoint, Failure> {
        match (self.camera, self.room.is_some()) {
            (None, false) => Ok(Viewpoint::Overview),
            (None, true) => Ok(Viewpoint::Room),
            (Some(camera @ (Viewpoint::Room | Viewpoint::Inside)), _) | (Some(camera), false) => {
                Ok(camera)
            }
            (Some(_), true) => {
                Err(Failure::Usage("--room is for `--camera room` and `--camera inside`".into()))
            }
        }
    }

    /// The format of the battle map that is asked for, if one is.
    fn battle_map(&self) -> Result<Option<Format>, Failure> {
        let by_name = Format::from_path(&self.output).filter(|format| format.is_battle_map());
        let format = by_name.or((self.camera == Some(Viewpoint::Map)).then_some(Format::Png));
        let is_framed = self.turntable
            || self.resolution.is_some()
            || self.room.is_some()
            || self.camera.is_some_and(|camera| camera != Viewpoint::Map);
        let misuse = match format {
            Some(_) if is_framed => {
                "a battle map is seen by `--camera map`, at the size that --pixels-per-cell gives it; leave out --resolution, --room, --turntable and any other camera"
            }
            None if self.table.asks_for_a_battle_map() || self.table.squares_per_cell.is_some() => {
                "--pixels-per-cell, --squares-per-cell and --grid are for `--camera map`"
            }
            _ => return Ok(format),
        };
        Err(Failure::Usage(misuse.into()))
    }

    fn save_battle_maps(
        &self,
        format: Format,
        layout: &Layout,
        kit: &Kit,
        inputs: &[PathBuf],
    ) -> Result<(), Failure> {
        let mut options = self.table.options();
        (options.assembly, options.level) = (self.source.assembly_options(), self.source.level);
        let paths = export::paths(&self.output, format, layout, &options);
        if self.output.as_os_str() == "-" && paths.len() > 1 {
            return Err(Failure::Usage(
                "each level is a picture of its own; give --level, or a file's name".into(),
            ));
        }
        paths.iter().try_for_each(|path| refuse_to_replace(path, inputs))?;
        if format.is_battle_map() {
            output::warn(&export::warnings(format, layout, Some(kit), &options));
        }
        output::warn(&export::warnings_about_files(&self.output, format, layout, &options));
        let progress = Progress::of("Rendering");
        let files = block_on(studio::battle_maps(
            (&self.output, format),
            layout,
            kit,
            &options,
            self.quality,
            |share| progress.set(share),
        ))?;
        drop(progress);
        files.iter().try_for_each(|(path, bytes)| output::save(path, bytes))?;
        output::tell_of_several(&paths);
        Ok(())
    }

    fn size(&self) -> Result<UVec2, Failure> {
        match self.resolution {
            Some(size) if self.turntable && size.max_element() > MAX_TURNTABLE_PIXELS => {
                Err(Failure::Usage(format!(
                    "a turntable's --resolution is at most {MAX_TURNTABLE_PIXELS} pixels a side"
                )))
            }
            Some(size) => Ok(size),
            None if self.turntable => Ok(UVec2::new(640, 360)),
            None => Ok(UVec2::new(1280, 720)),
        }
    }

    /// Finds what is wrong with the file's name before the slow work, not after it.
    fn check_output(&self, battle_map: Option<Format>) -> Result<(), Failure> {
        let (path, wanted) = (&self.output, if self.turntable { "gif" } else { "png" });
        if path.as_os_str() != "-"
            && !battle_map.is_some_and(Format::is_battle_map)
            && !has_extension(path, &[wanted])
        {
            return Err(Failure::Usage(format!(
                "{} must end in .{wanted}: a still is a PNG, a --turntable is a GIF, and a battle map may also be .dd2vtt or .foundry.json",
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
        |text: &str| text.trim().parse().ok().filter(|side| (16..=MAX_PIXELS).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or_else(|| {
        format!("write it as 1280x720, with each side from 16 to {MAX_PIXELS} pixels")
    })
}
