//! `undercroft export`: writes a dungeon for other programs.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::VariantArray;
use undercroft::export::{self, ExportError, Format, Packing, Pages, Paper, Target};
use undercroft::generate::generate;
use undercroft::import::Imported;
use undercroft::kit::KitChoice;
use undercroft::layout::{Neighbours, SavedKit};
use undercroft::{Kit, Layout, assembly, recipe};

use super::progress::Progress;
use super::source_args::{GateStates, SourceArgs};
use super::table_args::{TABLE, TableArgs};
use crate::program::inputs::{refuse_to_replace, refuse_to_replace_in_kit};
use crate::program::source::is_recipe;
use crate::program::{Failure, output, recipe_text};

const EXAMPLES: &str = "Examples:
  undercroft export --seed 7 -o dungeon.glb
  undercroft export crypt.json --kit mine --target godot --ceiling -o crypt.glb
  undercroft export --size 256x256 --instanced -o large.glb
  undercroft export --generator caves -o caves.tmx
  undercroft export level.txt --legend 'rock=-| ,floor=#' -o plan.svg
  undercroft export --levels 3 --relief 50 -o plan.png
  undercroft export --markers 1 -o dungeon.tmx
  undercroft export my-flow.toml -o graph.dot
  undercroft export crypt.json -o crypt.dd2vtt
  undercroft export --theme crypt -o crypt.pdf
  undercroft export crypt.json --player --pages map --paper letter -o handout.pdf
  undercroft export --format text -o -";

/// Write a dungeon as a 3D model, a tile map, a plan, a battle map, a key or data
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ExportArgs {
    /// The file to write: .glb, .json, .txt, .png, .svg, .tmx, .tscn, .dot, .dd2vtt, .foundry.json, .pdf, .md, or .toml for the recipe; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format to write [default: from the extension, or json on standard output]
    #[arg(long, value_name = "NAME", value_parser = format_parser(), ignore_case = true)]
    format: Option<Format>,
    /// A built-in kit, a kit.toml, a folder or a zip. With it, JSON lists the placed pieces [default: the one that the map was saved with; or stone, where one is needed]
    #[arg(long, value_name = "KIT")]
    kit: Option<PathBuf>,
    /// Open or close every gate [default: each as it starts]
    #[arg(long, value_name = "STATE", ignore_case = true)]
    gates: Option<GateStates>,
    /// Roof the dungeon (glb, json)
    #[arg(long)]
    ceiling: bool,
    /// With godot, add collision and navigation hints and use Godot's light scale (glb)
    #[arg(long, value_name = "NAME", default_value = "generic", value_parser = one_of(Target::VARIANTS), ignore_case = true)]
    target: Target,
    /// Store each model's pieces as instances, for few draw calls. Godot and Bevy cannot read them (glb)
    #[arg(long, conflicts_with = "merged")]
    instanced: bool,
    /// Merge each room's pieces into one mesh, for few draw calls in any engine (glb)
    #[arg(long)]
    merged: bool,
    /// A rock cell is a wall if one of its 4, or its 8, neighbours is floor (tmx, godot)
    #[arg(long, value_name = "N", default_value = "8", value_parser = walls_parser())]
    walls: Neighbours,
    #[command(flatten)]
    table: TableArgs,
    /// Draw plans in black on white, to save ink
    #[arg(long, help_heading = TABLE)]
    black_and_white: bool,
    /// The size of a page
    #[arg(long, value_name = "SIZE", default_value = "a4", value_parser = one_of(Paper::VARIANTS), ignore_case = true, help_heading = TABLE)]
    paper: Paper,
    /// What a PDF holds: map is one page for each level, key adds the long key, and sheets is the map at an inch to a square. The usual is the map and, for --player, the sheets
    #[arg(long, value_name = "WHICH", default_value = "usual", value_parser = one_of(Pages::VARIANTS), ignore_case = true, help_heading = TABLE)]
    pages: Pages,
    #[command(flatten)]
    source: SourceArgs,
}

impl ExportArgs {
    pub fn run(&self) -> Result<(), Failure> {
        if self.format.is_none() && is_recipe(&self.output) {
            return self.save_recipe(&self.source.map()?);
        }
        let format = self.format()?;
        if self.table.asks_for_a_battle_map() && !format.is_battle_map() {
            output::tell(format_args!(
                "warning: --pixels-per-cell and --grid have no effect on {format}, which is no battle map"
            ));
        }
        let has_squares =
            !matches!(format, Format::Glb | Format::Text | Format::Godot | Format::Dot);
        if self.table.squares_per_cell.is_some() && !has_squares {
            output::tell(format_args!("warning: --squares-per-cell has no effect on {format}"));
        }
        if self.pages != Pages::Usual && format != Format::Pdf {
            output::tell(format_args!("warning: --pages has no effect on {format}"));
        }
        let packing = self.packing(format)?;
        let Imported { mut layout, files, can_save_over, .. } = self.source.map()?;
        if let Some(gates) = self.gates {
            gates.apply(&mut layout);
        }
        let kit = self.kit_for(format, &mut layout)?;
        let mut options = self.table.options();
        (options.paper, options.black_and_white) = (self.paper, self.black_and_white);
        options.pages = self.pages;
        options.assembly = self.source.assembly_options();
        options.assembly.ceiling = self.ceiling;
        (options.target, options.packing) = (self.target, packing);
        options.walls = self.walls;
        options.level = self.source.level;
        output::warn(&export::warnings(format, &layout, kit.as_ref(), &options));
        let is_whole = !options.player && (layout.count() == 1 || options.level.is_none());
        output::warn(&export::warnings_about_files(&self.output, format, &layout, &options));
        let outputs = export::paths(&self.output, format, &layout, &options);
        let reads_back = can_save_over && format == Format::Json && is_whole;
        for output in &outputs {
            self.protect(output, &files, reads_back, kit.as_ref())?;
        }
        if !self.is_to_standard_output() {
            let (path, progress) = (&self.output, Progress::of("Exporting"));
            export::save_observed(path, format, &layout, kit.as_ref(), &options, |share| {
                progress.set(share)
            })?;
            output::tell_of_several(&outputs);
            return Ok(());
        }
        if format == Format::Foundry {
            return Err(Failure::Usage(
                "a Foundry scene has its picture beside it, so give a file's name".into(),
            ));
        }
        if outputs.len() > 1 && format != Format::Text {
            return Err(Failure::Usage(format!(
                "each of the {} levels is a {format} file of its own; give --level, or a file's name",
                outputs.len()
            )));
        }
        if format.has_tileset() {
            output::tell("warning: the tileset image is only written beside a file");
        }
        print(format, &layout, kit.as_ref(), &options)
    }

    fn packing(&self, format: Format) -> Result<Packing, Failure> {
        let packing = match (self.instanced, self.merged) {
            (true, _) => Packing::Instanced,
            (_, true) => Packing::Merged,
            _ => return Ok(Packing::Separate),
        };
        if format != Format::Glb {
            output::tell(format_args!("warning: --{packing} has no effect on {format}"));
        } else if self.instanced && self.target == Target::Godot {
            return Err(Failure::Usage("Godot cannot read --instanced; use --merged".into()));
        }
        Ok(packing)
    }

    fn is_to_standard_output(&self) -> bool {
        self.output == Path::new("-")
    }

    fn format(&self) -> Result<Format, Failure> {
        let by_name = || Format::from_path(&self.output);
        let format =
            self.format.or_else(by_name).or(self.is_to_standard_output().then_some(Format::Json));
        format.ok_or_else(|| {
            let known: Vec<_> = Format::VARIANTS.iter().map(|format| format.extension()).collect();
            Failure::Usage(format!(
                "cannot tell what to write to {}; end its name in .{}, or give --format",
                self.output.display(),
                known.join(", .")
            ))
        })
    }

    /// Opens the kit if `format` uses one, and has `layout` remember it.
    fn kit_for(&self, format: Format, layout: &mut Layout) -> Result<Option<Kit>, Failure> {
        let wants_markers = !self.source.assembly_options().markers.is_none();
        if wants_markers && (self.table.player || !format.has_markers()) {
            let what = if self.table.player { "--player".into() } else { format.to_string() };
            output::tell(format_args!("warning: --markers has no effect with {what}"));
        }
        let is_marked = wants_markers && format.has_markers() && !self.table.player;
        if !is_marked && !format.uses_a_kit() {
            if self.kit.is_some() {
                output::tell(format_args!(
                    "warning: --kit has no effect on {format}, which has no furniture"
                ));
            }
            return Ok(None);
        }
        let choice = KitChoice::new(self.kit.as_deref(), Some(layout));
        output::warn(choice.warning.as_slice());
        // JSON lists pieces only for a kit that was chosen, now or when it was saved.
        let is_chosen =
            self.kit.is_some() || layout.saved_kit().is_some() && choice.warning.is_none();
        if format == Format::Json && !is_marked && !is_chosen {
            return Ok(None);
        }
        // A kit that only a secret room asks for would give that room away.
        let seen = self.table.player.then(|| layout.for_players());
        let kit = self.source.kit(&choice.source, seen.as_ref().unwrap_or(layout))?;
        layout.set_saved_kit(Some(SavedKit::of(&kit, &choice.source)));
        Ok(Some(kit))
    }

    /// Refuses to write over an input, unless it is the map and that would read back whole.
    fn protect(
        &self,
        output: &Path,
        map: &[PathBuf],
        reads_back: bool,
        kit: Option<&Kit>,
    ) -> Result<(), Failure> {
        if self.is_to_standard_output() {
            return Ok(());
        }
        if !reads_back {
            refuse_to_replace(output, map)?;
        }
        match (kit, &self.kit) {
            (Some(kit), _) => refuse_to_replace(output, kit.files()),
            (None, Some(name)) => refuse_to_replace_in_kit(output, name),
            (None, None) => Ok(()),
        }
    }

    fn save_recipe(&self, map: &Imported) -> Result<(), Failure> {
        if self.table.player {
            return Err(Failure::Usage("a recipe tells all, so there is none for --player".into()));
        }
        let is_from_recipe = self.source.map_files().is_empty();
        self.protect(&self.output, &map.files, is_from_recipe, None)?;
        let is_theme = |path: &Path| path.is_file() && recipe::Theme::open(path).is_ok();
        if is_theme(&self.output) {
            return Err(Failure::in_file(
                &self.output,
                "that file is a theme; choose another name",
            ));
        }
        let none = || Failure::Job("this map was not generated, so it has no recipe".into());
        let recipe = map.layout.recipe().ok_or_else(none)?;
        if !is_from_recipe && generate(recipe).ok().as_ref() != Some(&map.layout) {
            output::tell(
                "warning: the map has been edited since it was generated, and the recipe lacks \
                 those edits; keep the .json as well",
            );
        }
        let flags = self.flags_beyond_a_recipe().join(", ");
        if !flags.is_empty() {
            output::tell(format_args!(
                "warning: a recipe does not keep {flags}; give them again when you use it"
            ));
        }
        // The comments of the file that is replaced stay, or else those of the one that was read.
        let earlier = [Some(&*self.output), self.source.recipe_file()].into_iter().flatten();
        let text = earlier.filter(|path| path.is_file() && !is_theme(path)).find_map(|path| {
            let old = undercroft::files::read_at_most(path, recipe::MAX_BYTES).ok()?;
            recipe_text::rewritten(&encoding_rs::UTF_8.decode(&old).0, recipe)
        });
        output::save(&self.output, text.unwrap_or_else(|| recipe.to_toml()).as_bytes())
    }

    /// Those that were given, of the flags that say how a dungeon is built and not how it is laid out.
    fn flags_beyond_a_recipe(&self) -> Vec<&'static str> {
        let (built, usual) = (self.source.assembly_options(), assembly::Options::default());
        let flags = [
            ("--kit", self.kit.is_some()),
            ("--room-kit", !self.source.room_kit.is_empty()),
            ("--cell-size", self.source.cell_size.is_some()),
            ("--props", built.props != usual.props),
            ("--markers", !built.markers.is_none()),
            ("--ceiling", self.ceiling),
            ("--gates", self.gates.is_some()),
            ("--level", self.source.level.is_some()),
            ("--squares-per-cell", self.table.squares_per_cell.is_some()),
        ];
        flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0).collect()
    }
}

/// Writes the export to standard output, once its progress is off the screen.
fn print(
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &export::Options,
) -> Result<(), Failure> {
    let progress = RefCell::new(Some(Progress::of("Exporting")));
    // The share is exactly 1 once all is made, just before the first byte is sent.
    let observer = |share| match share {
        1.0 => drop(progress.take()),
        _ => progress.borrow().iter().for_each(|progress| progress.set(share)),
    };
    match export::write(io::stdout().lock(), format, layout, kit, options, observer) {
        Err(ExportError::Stream(error)) => output::printed(Err(error)),
        other => Ok(other?),
    }
}

/// Takes a format's name, or its extension.
fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = Format::VARIANTS
        .iter()
        .map(|format| PossibleValue::new(<&str>::from(format)).alias(format.extension()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

fn one_of<T>(choices: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + Into<&'static str> + FromStr<Err = strum::ParseError>,
{
    PossibleValuesParser::new(choices.iter().map(|&choice| choice.into()))
        .try_map(|name| name.parse::<T>())
}

fn walls_parser() -> impl TypedValueParser<Value = Neighbours> {
    PossibleValuesParser::new(["4", "8"])
        .map(|count| if count == "4" { Neighbours::Four } else { Neighbours::Eight })
}
