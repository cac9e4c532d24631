//! A recipe as a table of keys: a TOML file of its own, or part of a saved layout.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::VariantArray;
use toml::{Table, Value};

use super::flow::Flow;
use super::spelling::normalize_keys;
use super::{Generator, MAX_BYTES, Recipe, RecipeError, Setting, out_of_range, parse_size};
use crate::files;
use crate::terms::{Decor, did_you_mean, list};

/// The version that is written. All versions from 1 up are read, and the default is 1.
const VERSION: i64 = 3;

/// The top-level keys other than settings: those with a single value, and those with tables.
const BASICS: [&str; 4] = ["version", "generator", "seed", "size"];
const TABLES: [&str; 5] = ["room", "link", "purpose", "arrangement", "tag"];

const ESCAPED_SLANT: &str = "between double quotes, TOML does not take a `\\` as it is; put a \
                             `shape` with slanted walls between ''' and '''";

impl Recipe {
    /// Reads a recipe file. Missing keys take their defaults, but a missing generator is `rooms`.
    pub fn from_toml(bytes: &[u8]) -> Result<Self, RecipeError> {
        files::check_size(bytes.len() as u64, MAX_BYTES)
            .map_err(|error| RecipeError::Syntax(error.to_string()))?;
        let text = files::decode(bytes);
        let table = text.parse::<Table>().map_err(|error| {
            let lookalike = files::explain_lookalike(&text, error.span());
            let why = lookalike.unwrap_or_else(|| error.to_string());
            RecipeError::Syntax(if has_escaped_slant(&text) { why + ESCAPED_SLANT } else { why })
        });
        let recipe = Self::from_table(table?)?;
        let mut rooms = recipe.flow.iter().flat_map(|flow| &flow.rooms);
        if rooms.any(|room| room.stated.has_slash()) && has_escaped_slant(&text) {
            return Err(RecipeError::Syntax(ESCAPED_SLANT.into()));
        }
        Ok(recipe)
    }

    /// Writes a recipe file.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a recipe is plain data")
    }

    fn from_table(table: Table) -> Result<Self, RecipeError> {
        let settings = Setting::VARIANTS.iter().map(|setting| setting.name());
        let known = Vec::from_iter(BASICS.into_iter().chain(TABLES).chain(settings));
        let mut table = normalize_keys(table, &known).map_err(RecipeError::Syntax)?;
        if table.is_empty() {
            let message = "the recipe is empty; give it at least a `generator`";
            return Err(RecipeError::Syntax(message.into()));
        }
        match table.remove("version") {
            None | Some(Value::Integer(1..=VERSION)) => {}
            Some(Value::Integer(newer)) if newer > VERSION => {
                return Err(RecipeError::Newer(newer));
            }
            Some(other) => return Err(wrong("version", &other, "a whole number, 1 or more")),
        }
        check_table_names(&table).map_err(RecipeError::Design)?;
        let mut recipe = match table.remove("generator") {
            Some(name) => Self::new(text(&name).parse()?),
            None if table.contains_key("room") => Self::new(Generator::Flow),
            // Stored recipes rely on this, whatever the default for a new dungeon is.
            None => Self::new(Generator::Rooms),
        };
        if let Some(seed) = table.remove("seed") {
            let expected = "a whole number from 0 to 18446744073709551615";
            recipe.seed = text(&seed).trim().parse().map_err(|_| wrong("seed", &seed, expected))?;
        }
        let size = table.remove("size").map(|size| parse_size(&text(&size))).transpose()?;
        recipe.read_design(&mut table).map_err(RecipeError::Design)?;
        for (key, value) in table {
            let setting = recipe.setting_named(key)?;
            let number = value.as_integer().and_then(|number| number.try_into().ok());
            recipe.set(setting, Some(number.ok_or_else(|| out_of_range(setting, &value))?))?;
        }
        (recipe.width, recipe.height) = size.unwrap_or(recipe.default_size());
        Ok(recipe)
    }

    /// Takes the purposes, tags, rooms and links out of `table`.
    fn read_design(&mut self, table: &mut Table) -> Result<(), String> {
        let decor = Decor {
            purposes: tables(table, "purpose")?,
            arrangements: tables(table, "arrangement")?,
            tags: tables(table, "tag")?,
        };
        decor.check()?;
        if table.contains_key("room") || table.contains_key("link") {
            if self.generator != Generator::Flow {
                return Err(format!(
                    "the {} generator takes no [[room]] or [[link]]; write generator = \"flow\"",
                    self.generator
                ));
            }
            let flow = Flow::new(tables(table, "room")?, tables(table, "link")?, &decor)?;
            self.flow = Some(Arc::new(flow));
        }
        self.decor = Arc::new(decor);
        Ok(())
    }

    fn setting_named(&self, name: String) -> Result<Setting, RecipeError> {
        Setting::VARIANTS.iter().copied().find(|setting| setting.name() == name).ok_or_else(|| {
            let own = if self.generator == Generator::Flow { ", room, link" } else { "" };
            let settings = list(self.generator.settings());
            let valid = format!("{}, {settings}{own}, purpose, arrangement, tag", list(BASICS));
            RecipeError::Unknown { what: "key", name, valid }
        })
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
    let is_known = |key: &str| TABLES.contains(&key) || BASICS.contains(&key);
    match table.iter().find(|(key, value)| has_tables(value) && !is_known(key)) {
        Some((key, _)) => Err(format!(
            "unknown table [[{key}]]; a recipe may have {}{}",
            list(TABLES.map(|name| format!("[[{name}]]"))),
            did_you_mean(key, TABLES)
        )),
        None => Ok(()),
    }
}

/// Removes and parses the array of tables under `key`. An error names the faulty table.
fn tables<T: DeserializeOwned>(table: &mut Table, key: &str) -> Result<Vec<T>, String> {
    let items = match table.remove(key) {
        None => Vec::new(),
        Some(Value::Array(items)) => items,
        Some(one @ Value::Table(_)) => vec![one],
        Some(other) => return Err(format!("`{key}` is {other}, but must be [[{key}]] tables")),
    };
    let read = |(number, item): (u32, Value)| {
        let item = match item {
            Value::Table(table) => normalize_keys(table, &[]).map(Value::Table),
            other => Ok(other),
        };
        let name = item.as_ref().ok().and_then(|item| item.get("name"));
        let name = name.map(|name| format!(" (`{}`)", text(name))).unwrap_or_default();
        let explain = |error: toml::de::Error| error.to_string().trim_end().replace('\n', " ");
        let read = item.and_then(|item| item.try_into().map_err(explain));
        read.map_err(|why| format!("[[{key}]] number {number}{name}: {why}"))
    };
    (1..).zip(items).map(read).collect()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn wrong(key: &'static str, value: &Value, expected: &str) -> RecipeError {
    RecipeError::Value { key, value: value.to_string(), expected: expected.into() }
}

impl Serialize for Recipe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("version", &VERSION)?;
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
        Self::from_table(Table::deserialize(deserializer)?).map_err(de::Error::custom)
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
