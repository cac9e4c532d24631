//! A recipe as a table of keys: a TOML file of its own, or part of a saved layout.

use std::path::Path;
use std::sync::Arc;

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::VariantArray;
use toml::{Table, Value};

use super::flow::Flow;
use super::spelling::normalize_keys;
use super::tables::{self, VERSION, check_version, setting_value, take, text, wrong};
use super::{Generator, MAX_BYTES, Recipe, RecipeError, Setting, Theme, parse_size};
use crate::files;
use crate::terms::{did_you_mean, is_same_name, list};

/// The top-level keys other than settings: those with a single value, and those with tables.
const BASICS: [&str; 4] = ["version", "generator", "seed", "size"];
const WORDS: [&str; 3] = ["theme", "title", "story"];
const TABLES: [&str; 5] = ["room", "link", "purpose", "arrangement", "tag"];
/// Keys that only a theme has.
const OF_A_THEME: [&str; 5] = ["name", "titles", "stories", "counts-for", "secrets"];

const ESCAPED_SLANT: &str = "between double quotes, TOML does not take a `\\` as it is; put a \
                             `shape` with slanted walls between ''' and '''";

impl Recipe {
    /// Reads a recipe file. Missing keys take their defaults, but with neither a theme nor a
    /// generator it means `rooms`. For one whose `theme` is another file, use [`Self::open`].
    /// A theme's file is read as the recipe with that theme's defaults.
    pub fn from_toml(bytes: &[u8]) -> Result<Self, RecipeError> {
        Self::from_toml_in(bytes, None)
    }

    /// Reads the recipe file at `path`, and any theme file that it names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RecipeError> {
        let bytes = files::read_at_most(path.as_ref(), MAX_BYTES);
        let bytes = bytes.map_err(|error| RecipeError::Syntax(error.to_string()))?;
        Self::from_toml_in(&bytes, path.as_ref().parent())
    }

    fn from_toml_in(bytes: &[u8], folder: Option<&Path>) -> Result<Self, RecipeError> {
        let has_slant =
            || bytes.len() as u64 <= MAX_BYTES && has_escaped_slant(&files::decode(bytes));
        let table = tables::parse(bytes).map_err(|error| match has_slant() {
            true => RecipeError::Syntax(format!("{error}{ESCAPED_SLANT}")),
            false => error,
        });
        let recipe = Self::from_table(table?, folder)?;
        let mut rooms = recipe.flow.iter().flat_map(|flow| &flow.rooms);
        if rooms.any(|room| room.stated.has_slash()) && has_slant() {
            return Err(RecipeError::Syntax(ESCAPED_SLANT.into()));
        }
        Ok(recipe)
    }

    /// Writes a recipe file.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a recipe is plain data")
    }

    /// A theme may be a file only if there is a `folder` for its path to start from.
    fn from_table(table: Table, folder: Option<&Path>) -> Result<Self, RecipeError> {
        let settings = Setting::VARIANTS.iter().map(|setting| setting.name());
        let known = Vec::from_iter(BASICS.into_iter().chain(WORDS).chain(TABLES).chain(settings));
        let mut table = normalize_keys(table, &known).map_err(RecipeError::Syntax)?;
        if table.is_empty() {
            let message = "the recipe is empty; give it at least a `generator`";
            return Err(RecipeError::Syntax(message.into()));
        }
        if is_a_theme(&table) {
            return Theme::from_table(table).map(Self::themed);
        }
        check_version(table.remove("version"))?;
        check_table_names(&table).map_err(RecipeError::Design)?;
        let theme = table.remove("theme").map(|theme| theme_of(theme, folder)).transpose()?;
        let mut recipe = Self::new(match table.remove("generator") {
            Some(name) => text(&name).parse()?,
            None if table.contains_key("room") => Generator::Flow,
            // Stored recipes rely on `rooms`, whatever the default for a new dungeon is.
            None => theme.as_ref().map_or(Generator::Rooms, Theme::generator),
        });
        let mut words = |key| table.remove(key).map(|words| text(&words).trim().to_owned());
        (recipe.theme, recipe.title, recipe.story) = (theme, words("title"), words("story"));
        if let Some(seed) = table.remove("seed") {
            let expected = "a whole number from 0 to 18446744073709551615";
            recipe.seed = text(&seed).trim().parse().map_err(|_| wrong("seed", &seed, expected))?;
        }
        let size = table.remove("size").map(|size| parse_size(&text(&size))).transpose()?;
        recipe.read_design(&mut table).map_err(RecipeError::Design)?;
        for (key, value) in table {
            let setting = recipe.setting_named(key)?;
            recipe.set(setting, Some(setting_value(setting, &value)?))?;
        }
        (recipe.width, recipe.height) = size.unwrap_or(recipe.default_size());
        Ok(recipe)
    }

    /// Takes the purposes, tags, rooms and links out of `table`.
    fn read_design(&mut self, table: &mut Table) -> Result<(), String> {
        let own = tables::decor(table)?;
        let decor = self.theme.as_ref().map_or(own.clone(), |theme| own.over(&theme.rules().decor));
        decor.check()?;
        if table.contains_key("room") || table.contains_key("link") {
            if self.generator != Generator::Flow {
                return Err(format!(
                    "the {} generator takes no [[room]] or [[link]]; write generator = \"flow\"",
                    self.generator
                ));
            }
            let flow = Flow::new(take(table, "room")?, take(table, "link")?, &decor)?;
            self.flow = Some(Arc::new(flow));
        }
        self.decor = Arc::new(own);
        Ok(())
    }

    fn setting_named(&self, name: String) -> Result<Setting, RecipeError> {
        Setting::VARIANTS.iter().copied().find(|setting| setting.name() == name).ok_or_else(|| {
            let own = if self.generator == Generator::Flow { ", room, link" } else { "" };
            let settings = list(self.generator.settings());
            let valid = format!(
                "{}, {settings}{own}, {}, purpose, arrangement, tag",
                list(BASICS),
                list(WORDS)
            );
            RecipeError::Unknown { what: "key", name, valid }
        })
    }
}

/// Each room of a flow has a name, and none of a theme has.
fn is_a_theme(table: &Table) -> bool {
    let rooms = || table.get("room").and_then(Value::as_array).into_iter().flatten();
    let any_has = |key| {
        let mut keys = rooms().filter_map(Value::as_table).flat_map(Table::keys);
        keys.any(|own| is_same_name(own, key))
    };
    any_has("purpose") && !any_has("name")
}

fn theme_of(stated: Value, folder: Option<&Path>) -> Result<Theme, RecipeError> {
    match (stated, folder) {
        (Value::Table(table), _) => {
            Theme::from_table(table).map_err(|why| RecipeError::Theme(format!("[theme]: {why}")))
        }
        (Value::String(source), Some(folder)) => Theme::open_from(folder, source.trim().as_ref()),
        (Value::String(source), None) if source.to_lowercase().ends_with(".toml") => {
            Err(RecipeError::Theme(format!(
                "the theme `{source}` is another file, which cannot be read from here; export the \
                 recipe again, and it will hold the theme"
            )))
        }
        (name, _) => Theme::named(text(&name).trim()),
    }
}

/// Whether a `shape` between triple double quotes has a lone backslash. At the end of a row that is
/// valid TOML, but joins two rows.
fn has_escaped_slant(text: &str) -> bool {
    let parts = Vec::from_iter(text.split("\"\"\""));
    parts.as_chunks().0.iter().any(|[before, quoted]| {
        before.trim_end_matches([' ', '\t', '=']).to_lowercase().ends_with("shape")
            && quoted.replace("\\\\", "").contains('\\')
    })
}

/// Reports a misspelt table by name. Otherwise the error would be about its missing rooms or links.
fn check_table_names(table: &Table) -> Result<(), String> {
    let has_tables = |value: &Value| {
        value.is_table() || value.as_array().is_some_and(|items| items.iter().any(Value::is_table))
    };
    let is_known = |key: &str| TABLES.contains(&key) || BASICS.contains(&key) || key == "theme";
    if let Some(key) = OF_A_THEME.iter().find(|&&key| table.contains_key(key)) {
        return Err(format!(
            "unknown key `{key}`; only a theme has it, whose [[room]] tables have a `purpose` and no `name`"
        ));
    }
    match table.iter().find(|(key, value)| has_tables(value) && !is_known(key)) {
        Some((key, _)) => Err(format!(
            "unknown table [[{key}]]; a recipe may have {}{}",
            list(TABLES.map(|name| format!("[[{name}]]"))),
            did_you_mean(key, TABLES)
        )),
        None => Ok(()),
    }
}

impl Serialize for Recipe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("version", &VERSION)?;
        if let Some(theme) = &self.theme {
            map.serialize_entry("theme", theme)?;
        }
        map.serialize_entry("generator", &self.generator.to_string())?;
        map.serialize_entry("seed", &Seed(self.seed))?;
        if self.flow().is_none() || (self.width, self.height) != (0, 0) {
            map.serialize_entry("size", &format!("{}x{}", self.width, self.height))?;
        }
        for &setting in self.generator.settings() {
            if let Some(value) = self.get(setting) {
                map.serialize_entry(setting.name(), &value)?;
            }
        }
        for (key, words) in [("title", &self.title), ("story", &self.story)] {
            words.iter().try_for_each(|words| map.serialize_entry(key, words))?;
        }
        list_entry(&mut map, "purpose", self.decor.purposes.iter())?;
        list_entry(&mut map, "arrangement", self.decor.arrangements.iter())?;
        list_entry(&mut map, "tag", self.decor.tags.iter())?;
        if let Some(flow) = self.flow().filter(|_| self.flow.is_some()) {
            list_entry(&mut map, "room", flow.rooms.iter().map(|room| &room.stated))?;
            list_entry(&mut map, "link", flow.links.iter().map(|link| &link.stated))?;
        }
        map.end()
    }
}

fn list_entry<M: SerializeMap>(
    map: &mut M,
    key: &str,
    items: impl Iterator<Item: Serialize>,
) -> Result<(), M::Error> {
    let items = Vec::from_iter(items);
    if items.is_empty() { Ok(()) } else { map.serialize_entry(key, &items) }
}

impl<'de> Deserialize<'de> for Recipe {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_table(Table::deserialize(deserializer)?, None).map_err(de::Error::custom)
    }
}

/// A seed in a file. It is written as a string, since many readers round large numbers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seed(pub u64);

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let seed = text(&Value::deserialize(deserializer)?).trim().parse();
        seed.map(Self).map_err(|_| de::Error::custom("a seed must be a whole number, 0 or more"))
    }
}
