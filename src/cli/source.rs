//! The flags that say where a dungeon comes from and how it is built, which most commands share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use strum::VariantNames;
use undercroft::generate::generate;
use undercroft::import::{self, Imported, Legend, LegendError};
use undercroft::recipe::Recipe;
use undercroft::{Kit, Layout, assembly};

use super::Failure;
use super::output::tell;
use super::recipe_args::RecipeArgs;

const READING: &str = "Reading a map";
const BUILDING: &str = "Building";

/// A map file or a recipe, and the flags that change how it is assembled.
#[derive(Args, Clone, Debug)]
pub struct SourceArgs {
    /// A map (Watabou, donjon, Tiled, MovingAI, plain text), a saved layout or a recipe [default: generate one]
    #[arg(value_name = "MAP")]
    map: Option<PathBuf>,
    /// The map's format [default: recognised from its content]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(), ignore_case = true, requires = "map", help_heading = READING)]
    from: Option<import::Format>,
    /// What the characters of a text map mean, as in 'rock=-| ,floor=.#'. The meanings are rock, floor, inside, door, locked, secret, column, start and boss [default: rock=#,floor=.,door=+,start=<@,boss=>]
    #[arg(long, value_name = "MEANING=CHARS", value_parser = parse_legend, requires = "map", help_heading = READING)]
    legend: Vec<String>,
    /// The layer of a Tiled map that holds the floor
    #[arg(long, value_name = "NAME", requires = "map", help_heading = READING)]
    floor_layer: Option<String>,
    /// The global ids of a Tiled map's floor tiles, as in 5,12-14; 0 is an empty cell
    #[arg(long, value_name = "IDS", value_delimiter = ',', value_parser = parse_tiles, requires = "map", help_heading = READING)]
    floor_tiles: Vec<RangeInclusive<u32>>,
    #[command(flatten)]
    recipe: RecipeArgs,
    /// Scale the whole dungeon so that a cell is this many metres wide [default: the kit's own]
    #[arg(long, value_name = "M", value_parser = |text: &str| parse_within(text, 0.01..=1000.0), allow_negative_numbers = true, help_heading = BUILDING)]
    pub cell_size: Option<f32>,
    /// How densely rooms are furnished, from 0 (bare) to 2
    #[arg(long, value_name = "DENSITY", default_value = "1", value_parser = |text: &str| parse_within(text, 0.0..=2.0), allow_negative_numbers = true, help_heading = BUILDING)]
    props: f32,
}

/// Where a layout comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A generator.
    Recipe(Recipe),
    /// A file, and how to read it.
    Map(PathBuf, import::Options),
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

impl Source {
    /// What a file stands for: a `.toml` is a recipe, and anything else a map.
    pub fn of_file(path: &Path, options: import::Options) -> Result<Self, Failure> {
        if is_recipe(path) {
            return RecipeArgs::default().with_file(path)?.recipe().map(Self::Recipe);
        }
        Ok(Self::Map(path.to_owned(), options))
    }

    /// Generates or reads the layout. Prints nothing.
    pub fn load(&self) -> Result<Imported, Failure> {
        match self {
            Self::Recipe(recipe) => Ok(generate(recipe)?.into()),
            Self::Map(path, options) => Ok(import::open(path, options)?),
        }
    }
}

impl SourceArgs {
    /// The source that the flags name.
    pub fn source(&self) -> Result<Source, Failure> {
        match &self.map {
            None => self.recipe.recipe().map(Source::Recipe),
            Some(path) if is_recipe(path) => {
                self.recipe.with_file(path)?.recipe().map(Source::Recipe)
            }
            Some(path) if self.recipe.is_given() => Err(Failure::Usage(format!(
                "{} is a map, so the flags that generate one do not apply; give one or the other",
                path.display()
            ))),
            Some(path) => Source::of_file(path, self.import_options()?),
        }
    }

    /// Loads the layout, and tells the user of any warnings.
    pub fn layout(&self) -> Result<Layout, Failure> {
        let Imported { layout, warnings, .. } = self.source()?.load()?;
        warn(&warnings);
        Ok(layout)
    }

    /// Opens a kit at the cell size asked for, and tells the user of any warnings.
    pub fn kit(&self, name: &Path) -> Result<Kit, Failure> {
        let kit = Kit::open(name)?;
        warn(kit.warnings());
        Ok(match self.cell_size {
            Some(metres) => kit.with_cell_size(metres)?,
            None => kit,
        })
    }

    /// How to assemble the layout.
    pub fn assembly_options(&self) -> assembly::Options {
        let mut options = assembly::Options::default();
        options.props = self.props;
        options
    }

    /// How to read a map.
    pub fn import_options(&self) -> Result<import::Options, Failure> {
        let mut options = import::Options::default();
        options.from = self.from;
        options.floor_layer = self.floor_layer.clone();
        options.floor_tiles = self.floor_tiles.clone();
        if !self.legend.is_empty() {
            options.legend = self.legend.join(",").parse()?;
        }
        Ok(options)
    }
}

/// Tells the user of each warning.
pub fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
}

/// Whether `path` names a recipe file.
pub fn is_recipe(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn format_parser() -> impl TypedValueParser<Value = import::Format> {
    PossibleValuesParser::new(import::Format::VARIANTS)
        .try_map(|name| name.parse::<import::Format>())
}

fn parse_legend(text: &str) -> Result<String, LegendError> {
    text.parse::<Legend>().map(|_| text.to_owned())
}

fn parse_tiles(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a tile id such as 5, or a rising range such as 12-14"),
    }
}

fn parse_within(text: &str, allowed: RangeInclusive<f32>) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| allowed.contains(number));
    number.ok_or_else(|| format!("expected a number from {} to {}", allowed.start(), allowed.end()))
}
