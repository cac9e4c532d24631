//! `undercroft preset`: lists the flows that come with Undercroft, or writes one out to be changed.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use undercroft::Recipe;

use super::recipe_args::underscored;
use crate::program::{Failure, output};

const EXAMPLES: &str = "Examples:
  undercroft preset
  undercroft preset hub -o my-dungeon.toml";

/// List the flows that come with Undercroft, or write one as a recipe to start from
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct PresetArgs {
    /// The one to write [default: list them all]
    #[arg(value_parser = name_parser(), ignore_case = true)]
    name: Option<String>,
    /// The file to write, which must be new; - is standard output
    #[arg(short, long, value_name = "FILE.toml", default_value = "-", requires = "name")]
    output: PathBuf,
}

impl PresetArgs {
    pub fn run(&self) -> Result<(), Failure> {
        let text = Recipe::PRESETS.iter().find(|(name, _)| self.name.as_deref() == Some(name));
        text.map_or_else(|| list(Recipe::PRESETS), |(_, text)| copy(text, &self.output))
    }
}

/// Prints each name, with the comment that begins its file.
pub fn list(files: &[(&str, &str)]) -> Result<(), Failure> {
    let width = files.iter().map(|(name, _)| name.len() + 2).max().unwrap_or(0);
    let line = |(name, text): &(&str, &str)| {
        let summary = text.lines().next().unwrap_or_default().trim_start_matches("# ");
        format!("{name:<width$}{summary}\n")
    };
    output::print(String::from_iter(files.iter().map(line)))
}

/// Writes `text` to a new file, or to standard output.
pub fn copy(text: &str, path: &Path) -> Result<(), Failure> {
    if path.is_file() {
        return Err(Failure::in_file(path, "that file exists; choose another name"));
    }
    output::save(path, text.as_bytes())
}

/// Gives the preset's own name, in whatever case it was typed, and with hyphens or underscores.
pub fn name_parser() -> impl TypedValueParser<Value = String> {
    let names =
        Recipe::PRESETS.iter().map(|(name, _)| PossibleValue::new(name).alias(underscored(name)));
    PossibleValuesParser::new(names).map(|name| name.to_ascii_lowercase().replace('_', "-"))
}
