//! A recipe is the input of generation: a theme or a generator, a seed, a size and settings.

mod file;
pub(crate) mod flow;
mod limits;
mod presets;
mod setting;
mod spelling;
mod tables;
pub(crate) mod theme;
mod themed;

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use strum::{EnumCount, VariantArray};

pub(crate) use file::Seed;
pub use limits::{MAX_BYTES, MAX_LEVELS, MAX_SIDE};
pub use setting::{Generator, Setting};
pub(crate) use theme::Ground;
pub use theme::Theme;

use crate::terms::{Decor, list};
use flow::Flow;

/// Everything that decides a generated layout. Equal recipes give equal layouts. That is meant to
/// hold on every platform, and is tested on x86-64 Linux.
///
/// ```
/// use undercroft::recipe::{Generator, Recipe, Setting};
///
/// let mut recipe = Recipe::new(Generator::Caves);
/// recipe.seed = 7;
/// recipe.set(Setting::Locks, Some(2))?;
/// assert_eq!(undercroft::generate::generate(&recipe)?.keys().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The algorithm that lays out the floor.
    pub generator: Generator,
    /// The source of every random choice.
    pub seed: u64,
    /// The number of columns of cells, margin included. A flow with 0 here and in `height` is as
    /// large as it needs to be.
    pub width: u32,
    /// The number of rows of cells, margin included.
    pub height: u32,
    /// The kind of place. It gives the settings that the recipe does not, and the rooms' purposes.
    pub theme: Option<Theme>,
    /// The dungeon's title, in place of the theme's.
    pub title: Option<String>,
    /// The dungeon's story, in place of the theme's.
    pub story: Option<String>,
    values: [Option<u32>; Setting::COUNT],
    flow: Option<Arc<Flow>>,
    pub(crate) decor: Arc<Decor>,
}

/// A recipe that cannot be read, or that asks for the impossible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// The file is empty, or not TOML.
    #[error("{0}")]
    Syntax(String),
    /// The file comes from a later release.
    #[error("the recipe is version {0}, newer than this Undercroft reads; update Undercroft")]
    Newer(i64),
    /// A generator or key that does not exist.
    #[error("unknown {what} `{name}`; the valid ones are {valid}")]
    Unknown {
        /// What kind of name it is.
        what: &'static str,
        /// The name as it was given.
        name: String,
        /// The names that exist.
        valid: String,
    },
    /// A value of the wrong kind, or out of range.
    #[error("`{key}` is {value}, but it must be {expected}")]
    Value {
        /// The setting or key.
        key: &'static str,
        /// The value as it was given.
        value: String,
        /// A description of the valid values.
        expected: String,
    },
    /// A setting of another generator.
    #[error(
        "`{setting}` is not a setting of the {generator} generator, which takes {}",
        list(generator.settings())
    )]
    Foreign {
        /// The setting.
        setting: Setting,
        /// The recipe's generator.
        generator: Generator,
    },
    /// Settings that no seed could satisfy together.
    #[error("{0}")]
    Impossible(String),
    /// A fault in a room, a link, a purpose or a tag. The message names it.
    #[error("{0}")]
    Design(String),
    /// A fault in a theme, or in reading its file. The message names it.
    #[error("{0}")]
    Theme(String),
}

/// The castle.
impl Default for Recipe {
    fn default() -> Self {
        Self::themed(Theme::default())
    }
}

impl Recipe {
    /// The defaults of one generator, with no theme.
    pub fn new(generator: Generator) -> Self {
        let (width, height, theme, title, story, values, flow, decor) = Default::default();
        let mut recipe =
            Self { generator, seed: 1, width, height, theme, title, story, values, flow, decor };
        (recipe.width, recipe.height) = recipe.default_size();
        recipe
    }

    /// The width and height that suit the theme, or the generator and its settings.
    pub fn default_size(&self) -> (u32, u32) {
        if let Some(size) = self.size_of_theme() {
            return size;
        }
        let rooms = self.get(Setting::Rooms).or(self.of_theme(Setting::Rooms));
        let for_rooms = |cells_per_room: u32, min_width| {
            let cells = rooms.unwrap_or(0) * cells_per_room;
            let width = cells.isqrt().clamp(min_width, MAX_SIDE);
            (width, width * 4 / 5)
        };
        match self.generator {
            Generator::Rooms => for_rooms(56, 27),
            Generator::Keep if self.effective(Setting::Shapes) > 0 => {
                // Towers and an apse stand out from the walls.
                let (width, height) = for_rooms(20, 21);
                ((width + 5).min(MAX_SIDE), height + 7)
            }
            Generator::Keep => for_rooms(34, 21),
            Generator::Lines => {
                let tile = self.effective(Setting::RoomTile);
                (7 * tile, 6 * tile)
            }
            Generator::Caves => (38, 30),
            Generator::Flow => (0, 0),
        }
    }

    /// The value given to `setting`, or `None` if it is left to the theme or the generator.
    pub fn get(&self, setting: Setting) -> Option<u32> {
        self.values[setting as usize].filter(|_| self.generator.settings().contains(&setting))
    }

    /// Gives `setting` a value or, with `None`, leaves it to the generator.
    pub fn set(&mut self, setting: Setting, value: Option<u32>) -> Result<(), RecipeError> {
        if let Some(value) = value {
            if !self.generator.settings().contains(&setting) {
                return Err(RecipeError::Foreign { setting, generator: self.generator });
            }
            if !setting.range().contains(&value) {
                return Err(out_of_range(setting, value));
            }
        }
        self.values[setting as usize] = value;
        Ok(())
    }

    /// The value of `setting`, or the theme's, or its default. If `rooms` or `loops` is unset, the real number
    /// varies with the seed, and this is a typical one.
    pub fn effective(&self, setting: Setting) -> u32 {
        if let Some(flow) = self.flow().filter(|_| setting == Setting::Levels) {
            return self.get(setting).unwrap_or(flow.levels());
        }
        let cells_per_room = if self.generator == Generator::Keep { 28 } else { 42 };
        let rooms = self.width.saturating_mul(self.height) / cells_per_room;
        // A theme's numbers of rooms and loops give way on a map that has no space for them.
        let of_theme =
            self.of_theme(setting).filter(|_| !matches!(setting, Setting::Rooms | Setting::Loops));
        self.get(setting).or(of_theme).or(self.generator.default_value(setting)).unwrap_or_else(
            || match setting {
                Setting::Loops => self.effective(Setting::Rooms) / 6,
                _ => rooms.clamp(2, *setting.range().end()),
            },
        )
    }

    /// Likely mistakes in a flow, such as a lock that a loop bypasses.
    pub fn warnings(&self) -> Vec<String> {
        self.flow().map(Flow::warnings).unwrap_or_default()
    }

    /// The rooms and links to lay out, if the generator is `flow`.
    pub(crate) fn flow(&self) -> Option<&Flow> {
        let is_flow = self.generator == Generator::Flow;
        is_flow.then(|| self.flow.as_deref().unwrap_or_else(|| presets::default_flow()))
    }
}

/// Reads a size such as `32x26`.
pub fn parse_size(text: &str) -> Result<(u32, u32), RecipeError> {
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)))
        .ok_or_else(|| RecipeError::Value {
            key: "size",
            value: format!("{text:?}"),
            expected: "a width and a height in cells, such as \"32x26\"".into(),
        })
}

impl FromStr for Generator {
    type Err = RecipeError;

    fn from_str(name: &str) -> Result<Self, RecipeError> {
        let found =
            Self::VARIANTS.iter().find(|known| known.to_string().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| RecipeError::Unknown {
            what: "generator",
            name: name.into(),
            valid: list(Self::VARIANTS),
        })
    }
}

fn out_of_range(setting: Setting, value: impl Display) -> RecipeError {
    let (min, max) = setting.range().into_inner();
    let expected = format!("a whole number from {min} to {max}");
    RecipeError::Value { key: setting.name(), value: value.to_string(), expected }
}
