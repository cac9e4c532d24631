//! The flags that say how to read a map.

use std::ops::RangeInclusive;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;
use undercroft::import::{self, Legend, LegendError};

use crate::program::Failure;
use crate::program::source::parse_tiles;

const READING: &str = "Reading a map";

/// How to read the `MAP`, where the file alone does not say.
#[derive(Args, Clone, Debug)]
pub struct MapArgs {
    /// The map's format [default: recognised from its content]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(), ignore_case = true, requires = "map", help_heading = READING)]
    from: Option<import::Format>,
    /// What the characters of a text map mean, as in 'rock=-| ,floor=.#'. The meanings are rock, floor, inside, door, locked, secret, column, start and boss [default: rock=#,floor=.,door=+,start=<@,boss=>, and a guess for the rest]
    #[arg(long, value_name = "MEANING=CHARS", value_parser = parse_legend, requires = "map", help_heading = READING)]
    legend: Vec<String>,
    /// A layer or group of a Tiled map that holds floor; repeat it for several
    #[arg(long, value_name = "NAME", requires = "map", help_heading = READING)]
    floor_layer: Vec<String>,
    /// The global ids of a Tiled map's floor tiles, as in 5,12-14; 0 is an empty cell
    #[arg(long, value_name = "IDS", value_delimiter = ',', value_parser = parse_tiles, requires = "map", help_heading = READING)]
    floor_tiles: Vec<RangeInclusive<u32>>,
    /// A layer or group of a Tiled map whose cells are taken out of the floor; repeat it for several
    #[arg(long, value_name = "NAME", requires = "map", help_heading = READING)]
    wall_layer: Vec<String>,
    /// The global ids of a Tiled map's wall tiles, whose cells are taken out of the floor
    #[arg(long, value_name = "IDS", value_delimiter = ',', value_parser = parse_tiles, requires = "map", help_heading = READING)]
    wall_tiles: Vec<RangeInclusive<u32>>,
}

impl MapArgs {
    /// How to read a map.
    pub fn options(&self) -> Result<import::Options, Failure> {
        let mut options = import::Options::default();
        options.from = self.from;
        options.floor_layer = self.floor_layer.first().cloned();
        options.more_floor_layers = self.floor_layer.iter().skip(1).cloned().collect();
        options.wall_layers = self.wall_layer.clone();
        options.wall_tiles = self.wall_tiles.clone();
        options.floor_tiles = self.floor_tiles.clone();
        if !self.legend.is_empty() {
            options.legend = self.legend.join(",").parse()?;
        }
        Ok(options)
    }
}

fn format_parser() -> impl TypedValueParser<Value = import::Format> {
    PossibleValuesParser::new(import::Format::VARIANTS)
        .try_map(|name| name.parse::<import::Format>())
}

fn parse_legend(text: &str) -> Result<String, LegendError> {
    text.parse::<Legend>().map(|_| text.to_owned())
}
