//! The flags that make a recipe. Each generator's own flags come from the table of settings.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use strum::VariantArray;
use undercroft::recipe::{Generator, Recipe, RecipeError, Setting, Theme, parse_size};

use crate::program::Failure;
use crate::program::source::read_recipe;

const HEADING: &str = "Generating";

/// A recipe, from a file or from flags. Flags override the file.
#[derive(Args, Clone, Debug, Default, PartialEq)]
pub struct RecipeArgs {
    /// The kind of place: castle, crypt, temple, prison, cavern, or a file. It also applies to a MAP or a flow [default: castle, unless there is a generator, a recipe or a MAP]
    #[arg(long, value_name = "NAME|FILE.toml", help_heading = HEADING)]
    theme: Option<PathBuf>,
    /// How to lay out the floor [default: the theme's]
    #[arg(long, value_name = "NAME", value_parser = generator_parser(), ignore_case = true, help_heading = HEADING)]
    generator: Option<Generator>,
    /// The same seed and settings always give the same dungeon. With a MAP, it chooses only the furniture [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = HEADING)]
    pub seed: Option<u64>,
    /// Width and height in cells, up to 4096 each [default: one that suits the generator]
    #[arg(long, value_name = "WxH", value_parser = parse_size, help_heading = HEADING)]
    size: Option<(u32, u32)>,
    /// Read the generator, seed and settings from a file; flags override it
    #[arg(long, value_name = "FILE.toml", help_heading = HEADING)]
    recipe: Option<PathBuf>,
    /// Use a flow that comes with Undercroft; `undercroft preset` lists them
    #[arg(long, value_name = "NAME", value_parser = super::preset::name_parser(), ignore_case = true, conflicts_with = "recipe", help_heading = HEADING)]
    preset: Option<String>,
    #[command(flatten)]
    settings: SettingArgs,
}

impl RecipeArgs {
    /// Whether any of these flags was given, other than the seed and the theme, which also apply to
    /// a map.
    pub fn is_given(&self) -> bool {
        *self != Self { seed: self.seed, theme: self.theme.clone(), ..Self::default() }
    }

    /// The theme that `--theme` names.
    pub fn theme(&self) -> Result<Option<Theme>, Failure> {
        self.theme.as_ref().map(Theme::open).transpose().map_err(|error| match error {
            RecipeError::Unknown { .. } => Failure::Usage(format!("{error}")),
            _ => Failure::Job(error.to_string()),
        })
    }

    /// The path that `--theme` names, if it is a file.
    pub fn theme_file(&self) -> Option<&Path> {
        self.theme.as_deref().filter(|path| path.is_file())
    }

    /// The recipe file that `--recipe` names.
    pub fn file(&self) -> Option<&Path> {
        self.recipe.as_deref()
    }

    /// The same flags, over the recipe file at `path`.
    pub fn with_file(&self, path: &Path) -> Result<Self, Failure> {
        if self.recipe.is_some() || self.preset.is_some() {
            let flag = if self.recipe.is_some() { "--recipe" } else { "--preset" };
            return Err(Failure::Usage(format!("two recipes were given; leave out `{flag}`")));
        }
        Ok(Self { recipe: Some(path.to_owned()), ..self.clone() })
    }

    /// The recipe that the flags describe, checked.
    pub fn recipe(&self) -> Result<Recipe, Failure> {
        let usage = |error: RecipeError| Failure::Usage(error.to_string());
        let mut recipe = self.base()?;
        for &(setting, value) in &self.settings.0 {
            recipe.set(setting, Some(value)).map_err(usage)?;
        }
        recipe.seed = self.seed.unwrap_or(recipe.seed);
        if let Some(size) = self.size.or(self.recipe.is_none().then(|| recipe.default_size())) {
            (recipe.width, recipe.height) = size;
        }
        recipe.validate().map_err(|error| match &self.recipe {
            Some(path) => Failure::in_file(path, error),
            None => usage(error),
        })?;
        Ok(recipe)
    }

    fn base(&self) -> Result<Recipe, Failure> {
        let theme = self.theme()?;
        let (mut recipe, name) =
            match (&self.recipe, self.preset.as_deref().and_then(Recipe::preset)) {
                (Some(path), _) => (read_recipe(path)?, path.display().to_string()),
                (None, Some(preset)) => (preset, "a preset".into()),
                (None, None) => {
                    let Some(generator) = self.generator else {
                        return Ok(Recipe::themed(theme.unwrap_or_default()));
                    };
                    (Recipe::new(generator), String::new())
                }
            };
        if let Some(other) = self.generator.filter(|&other| other != recipe.generator) {
            return Err(Failure::Usage(format!(
                "{name} is a recipe for the {} generator; leave out `--generator {other}`",
                recipe.generator
            )));
        }
        if let Some(theme) = theme {
            replace_theme(&mut recipe, theme, self.generator.is_some());
        }
        Ok(recipe)
    }
}

/// A generator and a size that came from the old theme go with it.
fn replace_theme(recipe: &mut Recipe, theme: Theme, keeps_generator: bool) {
    let has_default_size = (recipe.width, recipe.height) == recipe.default_size();
    if !keeps_generator
        && recipe.theme.as_ref().is_some_and(|old| old.generator() == recipe.generator)
    {
        recipe.generator = theme.generator();
    }
    recipe.theme = Some(theme);
    if has_default_size {
        (recipe.width, recipe.height) = recipe.default_size();
    }
}

fn generator_parser() -> impl TypedValueParser<Value = Generator> {
    PossibleValuesParser::new(Generator::VARIANTS.iter().map(<&str>::from))
        .try_map(|name| name.parse::<Generator>())
}

/// The settings that were given as flags.
#[derive(Clone, Debug, Default, PartialEq)]
struct SettingArgs(Vec<(Setting, u32)>);

impl Args for SettingArgs {
    fn augment_args(command: Command) -> Command {
        command.args(Setting::VARIANTS.iter().map(|&setting| flag(setting)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SettingArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |&setting: &Setting| Some((setting, *matches.get_one(setting.name())?));
        Ok(Self(Setting::VARIANTS.iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

fn flag(setting: Setting) -> Arg {
    let owners =
        Generator::VARIANTS.iter().filter(|generator| generator.settings().contains(&setting));
    let mut default =
        setting.default_value().map_or("follows the size".into(), |value| value.to_string());
    for generator in owners.clone() {
        let own = generator
            .default_value(setting)
            .filter(|&value| Some(value) != setting.default_value());
        default.extend(own.map(|value| format!("; {value} in {generator}")));
    }
    let owners: Vec<&str> = owners.map(<&str>::from).collect();
    let (least, most) = setting.range().into_inner();
    Arg::new(setting.name())
        .long(setting.name())
        .aliases(setting.name().contains('-').then(|| underscored(setting.name())))
        .value_name(if matches!(setting, Setting::Relief | Setting::Shapes) {
            "PERCENT"
        } else {
            "N"
        })
        .value_parser(value_parser!(u32).range(i64::from(least)..=i64::from(most)))
        .allow_negative_numbers(true)
        .help(format!("{} ({}) [default: {default}]", setting.help(), owners.join(", ")))
        .help_heading(HEADING)
}

/// The other spelling of a name with hyphens. Clap keeps its names until the program ends.
pub fn underscored(name: &str) -> &'static str {
    name.replace('-', "_").leak()
}
