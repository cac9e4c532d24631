//! `undercroft theme`: lists the themes that come with Undercroft, or writes one out to be changed.

use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use undercroft::recipe::Theme;

use super::preset::{copy, list};
use crate::program::Failure;

const EXAMPLES: &str = "Examples:
  undercroft theme
  undercroft theme crypt -o my-theme.toml
  undercroft my-theme.toml";

/// List the themes that come with Undercroft, or write one as a file to start from
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ThemeArgs {
    /// The one to write [default: list them all]
    #[arg(value_parser = PossibleValuesParser::new(Theme::BUILT_IN.iter().map(|(name, _)| name)), ignore_case = true, group = "what")]
    name: Option<String>,
    /// Write the word lists, patterns and hints that every theme begins with
    #[arg(long, group = "what")]
    shared_words: bool,
    /// The file to write, which must be new; - is standard output
    #[arg(short, long, value_name = "FILE.toml", default_value = "-", requires = "what")]
    output: PathBuf,
}

impl ThemeArgs {
    pub fn run(&self) -> Result<(), Failure> {
        let is_named =
            |own: &str| self.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(own));
        match Theme::BUILT_IN.iter().find(|(name, _)| is_named(name)) {
            Some((_, text)) => copy(text, &self.output),
            None if self.shared_words => copy(Theme::SHARED_WORDS, &self.output),
            None => list(Theme::BUILT_IN),
        }
    }
}
