//! Reads the keys and tables that recipe files and theme files share.

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::spelling::normalize_keys;
use super::{MAX_BYTES, RecipeError, Setting, out_of_range};
use crate::files;
use crate::terms::Decor;

/// The version that is written. All versions from 1 up are read, and the default is 1.
pub(super) const VERSION: i64 = 3;

/// The keys that [`decor`] takes.
pub(super) const DECOR: [&str; 3] = ["purpose", "arrangement", "tag"];

pub(super) fn parse(bytes: &[u8]) -> Result<Table, RecipeError> {
    files::check_size(bytes.len() as u64, MAX_BYTES)
        .map_err(|error| RecipeError::Syntax(error.to_string()))?;
    let text = files::decode(bytes);
    text.parse::<Table>().map_err(|error| {
        let lookalike = files::explain_lookalike(&text, error.span());
        RecipeError::Syntax(lookalike.unwrap_or_else(|| error.to_string()))
    })
}

pub(super) fn check_version(version: Option<Value>) -> Result<(), RecipeError> {
    match version {
        None | Some(Value::Integer(1..=VERSION)) => Ok(()),
        Some(Value::Integer(newer)) if newer > VERSION => Err(RecipeError::Newer(newer)),
        Some(other) => Err(wrong("version", &other, "a whole number, 1 or more")),
    }
}

pub(super) fn setting_value(setting: Setting, value: &Value) -> Result<u32, RecipeError> {
    let number = value.as_integer().and_then(|number| number.try_into().ok());
    number
        .filter(|number| setting.range().contains(number))
        .ok_or_else(|| out_of_range(setting, value))
}

/// Takes the tables that say how rooms are furnished out of `table`. They are not yet checked.
pub(super) fn decor(table: &mut Table) -> Result<Decor, String> {
    Ok(Decor {
        purposes: take(table, "purpose")?,
        arrangements: take(table, "arrangement")?,
        tags: take(table, "tag")?,
    })
}

/// Removes and parses the array of tables under `key`. An error names the faulty table.
pub(super) fn take<T: DeserializeOwned>(table: &mut Table, key: &str) -> Result<Vec<T>, String> {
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
        let name = item.as_ref().ok().and_then(|item| item.get("name").or(item.get("purpose")));
        let name = name.map(|name| format!(" (`{}`)", text(name))).unwrap_or_default();
        let explain = |error: toml::de::Error| error.to_string().trim_end().replace('\n', " ");
        let read = item.and_then(|item| item.try_into().map_err(explain));
        read.map_err(|why| format!("[[{key}]] number {number}{name}: {why}"))
    };
    (1..).zip(items).map(read).collect()
}

pub(super) fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub(super) fn wrong(key: &'static str, value: &Value, expected: &str) -> RecipeError {
    RecipeError::Value { key, value: value.to_string(), expected: expected.into() }
}
