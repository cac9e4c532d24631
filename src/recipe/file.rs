//! A recipe as a flat table of keys: a TOML file of its own, or part of a saved layout.

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::VariantArray;
use toml::{Table, Value};

use super::{MAX_BYTES, Recipe, RecipeError, Setting, list, out_of_range, parse_size};
use crate::files;

/// The newest version. Every one from 1 up to it is read, and a recipe that names none is 1.
const NEWEST: i64 = 2;

impl Recipe {
    /// Reads a recipe file. Keys that are left out take their defaults.
    pub fn from_toml(bytes: &[u8]) -> Result<Self, RecipeError> {
        files::check_size(bytes.len() as u64, MAX_BYTES)
            .map_err(|error| RecipeError::Syntax(error.to_string()))?;
        let text = files::decode(bytes);
        Self::from_table(text.parse::<Table>().map_err(|error| {
            let lookalike = files::explain_lookalike(&text, error.span());
            RecipeError::Syntax(lookalike.unwrap_or_else(|| error.to_string()))
        })?)
    }

    /// Writes a recipe file.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a recipe is a flat table of numbers and strings")
    }

    fn from_table(mut table: Table) -> Result<Self, RecipeError> {
        if table.is_empty() {
            return Err(RecipeError::Syntax(
                "the recipe is empty; give it at least a `generator`".into(),
            ));
        }
        match table.remove("version") {
            None | Some(Value::Integer(1..=NEWEST)) => {}
            Some(Value::Integer(newer)) if newer > NEWEST => {
                return Err(RecipeError::Newer(newer));
            }
            Some(other) => return Err(wrong("version", &other, "a whole number, 1 or more")),
        }
        let mut recipe = match table.remove("generator") {
            Some(name) => Self::new(text(&name).parse()?),
            None => Self::default(),
        };
        if let Some(seed) = table.remove("seed") {
            let expected = "a whole number from 0 to 18446744073709551615";
            recipe.seed = text(&seed).trim().parse().map_err(|_| wrong("seed", &seed, expected))?;
        }
        let size = table.remove("size").map(|size| parse_size(&text(&size))).transpose()?;
        for (key, value) in table {
            let setting = recipe.setting_named(key)?;
            let number = value.as_integer().and_then(|number| number.try_into().ok());
            recipe.set(setting, Some(number.ok_or_else(|| out_of_range(setting, &value))?))?;
        }
        (recipe.width, recipe.height) = size.unwrap_or(recipe.default_size());
        Ok(recipe)
    }

    /// The lowest version that holds this recipe, so that older releases read it if they can.
    pub(crate) fn lowest_version(&self) -> i64 {
        let given = self.generator.settings().iter().filter(|&&it| self.get(it).is_some());
        given.map(|setting| setting.since()).fold(self.generator.since(), i64::max)
    }

    fn setting_named(&self, name: String) -> Result<Setting, RecipeError> {
        Setting::VARIANTS.iter().copied().find(|setting| setting.name() == name).ok_or_else(|| {
            let valid =
                format!("version, generator, seed, size, {}", list(self.generator.settings()));
            RecipeError::Unknown { what: "key", name, valid }
        })
    }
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
        map.serialize_entry("version", &self.lowest_version())?;
        map.serialize_entry("generator", &self.generator.to_string())?;
        map.serialize_entry("seed", &Seed(self.seed))?;
        map.serialize_entry("size", &format!("{}x{}", self.width, self.height))?;
        for &setting in self.generator.settings() {
            if let Some(value) = self.get(setting) {
                map.serialize_entry(setting.name(), &value)?;
            }
        }
        map.end()
    }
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
