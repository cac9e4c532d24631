//! The flags that say where a dungeon comes from and how it is built, which most commands share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use undercroft::assembly::{Body, MarkerDensity};
use undercroft::generate::apply_theme;
use undercroft::import::Imported;
use undercroft::kit::KitChoice;
use undercroft::{Kit, Layout, assembly};

use super::map_args::MapArgs;
use super::progress::Progress;
use super::recipe_args::RecipeArgs;
use crate::program::Failure;
use crate::program::output::{counted, warn};
use crate::program::room_kits::{self, RoomKit};
use crate::program::source::{Source, is_recipe};

const BUILDING: &str = "Building";

/// A map file or a recipe, and the flags that change how it is assembled.
#[derive(Args, Clone, Debug)]
pub struct SourceArgs {
    /// A map (Watabou, donjon, Tiled, Universal VTT, MovingAI, plain text), a saved layout or a recipe. Several maps are the levels of one dungeon, top first [default: generate one]
    #[arg(value_name = "MAP")]
    map: Vec<PathBuf>,
    /// Start from a map with one small room, to draw on
    #[arg(long, conflicts_with = "map")]
    blank: bool,
    #[command(flatten)]
    reading: MapArgs,
    #[command(flatten)]
    recipe: RecipeArgs,
    /// The one level to draw, write or check; the top one is 0 [default: all]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = BUILDING)]
    pub level: Option<usize>,
    /// Scale the whole dungeon so that a cell is this many metres wide [default: as the map was saved, or the kit's own]
    #[arg(long, value_name = "M", value_parser = parse_length, allow_negative_numbers = true, help_heading = BUILDING)]
    pub cell_size: Option<f32>,
    /// A kit that rooms may ask for by name, as they may the built-in ones. Repeat it for more
    #[arg(long, value_name = "[NAME=]KIT", help_heading = BUILDING)]
    pub room_kit: Vec<RoomKit>,
    /// How densely rooms are furnished, from 0 (bare) to 2
    #[arg(long, value_name = "DENSITY", default_value = "1", value_parser = |text: &str| parse_within(text, 0.0..=2.0), allow_negative_numbers = true, help_heading = BUILDING)]
    props: f32,
    /// Add places for enemies, loot and traps, from 0 (none) to 4; 1 is usual. Or for each kind, as in enemy=2,loot=1,trap=0
    #[arg(long, value_name = "DENSITY", default_value = "0", value_parser = parse_markers, allow_negative_numbers = true, help_heading = BUILDING)]
    markers: MarkerDensity,
    /// The radius of the body that furniture, the check and a navmesh leave room for, in metres [default: 0.4, or less in a small kit]
    #[arg(long, value_name = "M", value_parser = parse_length, allow_negative_numbers = true, help_heading = BUILDING)]
    agent_radius: Option<f32>,
    /// The height of that body, in metres [default: 1.8, or less in a small kit]
    #[arg(long, value_name = "M", value_parser = parse_length, allow_negative_numbers = true, help_heading = BUILDING)]
    agent_height: Option<f32>,
}

/// The state to put every gate in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum GateStates {
    Open,
    Closed,
}

impl GateStates {
    /// Opens or closes every gate of `layout`.
    pub fn apply(self, layout: &mut Layout) {
        layout.set_all_gates_open(self == Self::Open);
    }
}

impl SourceArgs {
    /// The source that the flags name.
    pub fn source(&self) -> Result<Source, Failure> {
        match &self.map[..] {
            [] if self.blank && self.recipe.is_given() => Err(Failure::Usage(
                "a blank map is not generated, so leave out the flags that generate one".into(),
            )),
            [] if self.blank => Ok(Source::Blank),
            [] => self.recipe.recipe().map(Source::Recipe),
            [path] if is_recipe(path) => self.recipe.with_file(path)?.recipe().map(Source::Recipe),
            paths if paths.iter().any(|path| is_recipe(path)) => Err(Failure::Usage(
                "a recipe makes a whole dungeon, so give no other file with it; `--levels` sets its levels".into(),
            )),
            [path, ..] if self.recipe.is_given() => Err(Failure::Usage(format!(
                "{} is a map, so the flags that generate one do not apply; give one or the other",
                path.display()
            ))),
            paths => Ok(Source::Maps(paths.to_vec(), self.reading.options()?)),
        }
    }

    /// The map files that the flags name. There are none if the dungeon is to be generated.
    pub fn map_files(&self) -> &[PathBuf] {
        if self.map.iter().any(|path| is_recipe(path)) { &[] } else { &self.map }
    }

    /// Generates or reads the map, and tells the user of any warnings.
    pub fn map(&self) -> Result<Imported, Failure> {
        let source = self.source()?;
        let doing =
            if matches!(source, Source::Maps(..)) { "Reading the map" } else { "Generating" };
        let mut map = Progress::while_doing(doing, || source.load())?;
        warn(&map.warnings);
        self.check_level(map.layout.count())?;
        if let Some(seed) = self.recipe.seed {
            map.layout.set_dressing_seed(seed);
        }
        if !matches!(source, Source::Recipe(_))
            && let Some(theme) = self.recipe.theme()?
        {
            apply_theme(&mut map.layout, &theme);
        }
        map.files.extend(
            self.recipe_file().into_iter().chain(self.recipe.theme_file()).map(Path::to_owned),
        );
        Ok(map)
    }

    /// The recipe file that the flags name, if any.
    pub fn recipe_file(&self) -> Option<&Path> {
        self.map.first().map(PathBuf::as_path).filter(|path| is_recipe(path)).or(self.recipe.file())
    }

    /// Refuses a `--level` that a dungeon of `count` levels lacks.
    pub fn check_level(&self, count: usize) -> Result<(), Failure> {
        match self.level.filter(|&level| level >= count) {
            Some(level) => Err(Failure::Usage(format!(
                "--level is {level}, but the dungeon has {}, numbered from 0 at the top",
                counted(count, "level")
            ))),
            None => Ok(()),
        }
    }

    /// The kit to open for `layout`. Tells the user if the one that it was saved with is missing.
    pub fn which_kit(asked: Option<&Path>, layout: Option<&Layout>) -> PathBuf {
        let choice = KitChoice::new(asked, layout);
        warn(choice.warning.as_slice());
        choice.source
    }

    /// Opens a kit with the room kits that `layout` asks for, and tells the user of any warnings.
    pub fn unscaled_kit(&self, name: &Path, layout: Option<&Layout>) -> Result<Kit, Failure> {
        let _progress = Progress::of("Loading the kit");
        let mut kit = Kit::open(name)?;
        warn(kit.warnings());
        for wanted in layout.map(|layout| kit.missing_room_kits(layout)).unwrap_or_default() {
            match RoomKit::find(&wanted, &self.room_kit) {
                Some(found) => kit = found.add_to(&kit)?,
                None => warn(&[room_kits::not_found(&wanted)]),
            }
        }
        if let Some(layout) = layout {
            warn(&kit.missing_tag_warnings(layout));
        }
        Ok(kit)
    }

    /// The same, at the cell size asked for.
    pub fn kit(&self, name: &Path, layout: &Layout) -> Result<Kit, Failure> {
        let kit = self.unscaled_kit(name, Some(layout))?;
        self.scaled(&kit, Some(layout))
    }

    /// The cell size asked for, or else that which `layout` was saved with, if it is not `kit`'s own.
    pub fn cell_size_for(&self, kit: &Kit, layout: Option<&Layout>) -> Option<f32> {
        self.cell_size.or_else(|| layout?.saved_kit()?.cell_size_for(kit))
    }

    /// `kit` at that size. Tells the user if it is then too small for the body.
    pub fn scaled(&self, kit: &Kit, layout: Option<&Layout>) -> Result<Kit, Failure> {
        let kit = match self.cell_size_for(kit, layout) {
            Some(metres) => kit.with_cell_size(metres)?,
            None => kit.clone(),
        };
        warn(Body::warning(&kit, self.assembly_options()).as_slice());
        Ok(kit)
    }

    /// How to assemble the layout.
    pub fn assembly_options(&self) -> assembly::Options {
        let mut options = assembly::Options::default();
        (options.props, options.markers) = (self.props, self.markers);
        (options.agent_radius, options.agent_height) = (self.agent_radius, self.agent_height);
        options
    }
}

/// A kind that is left out of a list gets none.
fn parse_markers(text: &str) -> Result<MarkerDensity, String> {
    let number = |text: &str| parse_within(text.trim(), 0.0..=4.0);
    if !text.contains('=') {
        return number(text).map(MarkerDensity::all);
    }
    let mut density = MarkerDensity::default();
    for entry in text.split(',') {
        let (kind, value) = entry.split_once('=').unwrap_or((entry, ""));
        let own = match kind.trim().to_lowercase().as_str() {
            "enemy" | "enemies" => &mut density.enemies,
            "loot" => &mut density.loot,
            "trap" | "traps" => &mut density.traps,
            other => {
                return Err(format!(
                    "`{other}` is no kind of marker; there are enemy, loot and trap"
                ));
            }
        };
        *own = number(value)?;
    }
    Ok(density)
}

fn parse_length(text: &str) -> Result<f32, String> {
    parse_within(text, 0.01..=1000.0)
}

fn parse_within(text: &str, allowed: RangeInclusive<f32>) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| allowed.contains(number));
    number.ok_or_else(|| format!("expected a number from {} to {}", allowed.start(), allowed.end()))
}
