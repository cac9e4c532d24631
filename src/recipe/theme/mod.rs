//! A theme: a kind of place, as data. It gives a generator and its settings, the rooms that there
//! are and where they lie, and the words that describe them.

mod file;
mod ground;
mod room_rule;
mod words;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use ground::Ground;
pub(crate) use room_rule::{RoomRule, RoomShape, Span, Way};
use strum::EnumCount;
use toml::Table;
pub(crate) use words::{Fact, Part, Words, parts};

use super::{Generator, RecipeError, Setting};
use crate::terms::{Decor, RoomRole, did_you_mean, is_same_name, list};

macro_rules! themes {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../assets/themes/", $name, ".toml")))),*]
    };
}

/// A kind of place, such as a crypt. Cloning one is cheap.
///
/// ```
/// use undercroft::recipe::{Recipe, Theme};
///
/// let layout = undercroft::generate::generate(&Recipe::themed(Theme::named("crypt")?))?;
/// assert!(layout.title().is_some() && layout.story().is_some());
/// assert!(layout.rooms().iter().all(|room| room.details().purpose.is_some()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Theme(Arc<ThemeRules>);

/// What a theme's file says.
pub(crate) struct ThemeRules {
    /// The file itself, which is what a recipe stores.
    stated: Table,
    pub name: String,
    generator: Generator,
    pub(super) size: Option<(u32, u32)>,
    pub(super) values: [Option<u32>; Setting::COUNT],
    /// The percentage of treasure rooms that are hidden, of those that can be.
    pub secrets: Option<u32>,
    pub ground: Ground,
    /// The number of rooms in a dungeon for which the counts of `rooms` are stated.
    counts_for: u32,
    pub rooms: Vec<RoomRule>,
    pub words: Words,
    pub decor: Decor,
}

impl Theme {
    /// The name and the TOML text of each theme that comes with Undercroft. The first line is a
    /// comment that describes it, and the first theme is the default.
    pub const BUILT_IN: &[(&str, &str)] = themes!("castle", "crypt", "temple", "prison", "cavern");

    /// The TOML text of the words that every theme has, unless it gives its own.
    pub const SHARED_WORDS: &str = include_str!("../../../assets/themes/shared-words.toml");

    /// Finds one of the [`BUILT_IN`](Self::BUILT_IN) themes by name, in any case.
    pub fn named(name: &str) -> Result<Self, RecipeError> {
        static READ: [OnceLock<Theme>; Theme::BUILT_IN.len()] = [const { OnceLock::new() }; _];
        let names = Self::BUILT_IN.iter().map(|(name, _)| name);
        let Some(index) = names.clone().position(|own| is_same_name(own, name)) else {
            let valid = list(names.clone()) + &did_you_mean(name, names);
            return Err(RecipeError::Unknown { what: "theme", name: name.into(), valid });
        };
        let read = || Self::from_toml(Self::BUILT_IN[index].1.as_bytes());
        Ok(READ[index].get_or_init(|| read().expect("every built-in theme is valid")).clone())
    }

    /// The name that its file gives it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The generator that it uses, unless a recipe names another.
    pub fn generator(&self) -> Generator {
        self.0.generator
    }

    /// Whether it says just what a built-in theme says, and so can be stored by name.
    pub(super) fn is_built_in(&self) -> bool {
        Self::named(self.name()).is_ok_and(|own| own == *self)
    }

    pub(crate) fn rules(&self) -> &ThemeRules {
        &self.0
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::named(Self::BUILT_IN[0].0).expect("it is built in")
    }
}

impl PartialEq for Theme {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.stated == other.0.stated
    }
}

impl Eq for Theme {}

impl fmt::Debug for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Theme").field(&self.name()).finish()
    }
}

impl ThemeRules {
    /// The fewest and the most rooms of `rule` in a dungeon of so many `rooms`.
    pub fn count(&self, rule: &RoomRule, rooms: usize) -> Span {
        let (rooms, count) = (rooms as u32, rule.count);
        let [low, high] = [rooms / self.counts_for, rooms.div_ceil(self.counts_for)];
        Span { min: count.min.saturating_mul(low.max(1)), max: count.max.saturating_mul(high) }
    }

    pub fn with_role(&self, role: RoomRole) -> impl Iterator<Item = &RoomRule> + Clone {
        self.rooms.iter().filter(move |rule| rule.role() == role)
    }
}
