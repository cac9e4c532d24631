//! Reads a theme from a file of its own, or from the table in which a recipe stores it.

use std::path::Path;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use strum::VariantArray;
use toml::{Table, Value};

use super::{Ground, RoomRule, Theme, ThemeRules, Words};
use crate::files;
use crate::recipe::spelling::normalize_keys;
use crate::recipe::tables::{self, DECOR, check_version, parse, setting_value, text, wrong};
use crate::recipe::{Generator, MAX_BYTES, Recipe, RecipeError, Setting, parse_size};
use crate::terms::{Decor, RoomRole, did_you_mean, list};

const KEYS: [&str; 8] =
    ["version", "name", "generator", "size", "secrets", "ground", "counts-for", "room"];
const MAX_RULES: usize = 64;
const MAX_NAME_LENGTH: usize = 40;
const USUAL_COUNTS_FOR: u32 = 20;

impl Theme {
    /// Reads a theme file.
    pub fn from_toml(bytes: &[u8]) -> Result<Self, RecipeError> {
        Self::from_table(parse(bytes)?)
    }

    /// The built-in theme of this name, or else the theme in the file at this path.
    pub fn open(source: impl AsRef<Path>) -> Result<Self, RecipeError> {
        Self::open_from(Path::new(""), source.as_ref())
    }

    /// The same, with a path that starts from `folder`.
    pub(in crate::recipe) fn open_from(folder: &Path, source: &Path) -> Result<Self, RecipeError> {
        let (named, path) = (Self::named(&source.to_string_lossy()), folder.join(source));
        let is_a_path = source.extension().is_some() || source.components().count() > 1;
        if named.is_ok() || !is_a_path && !files::is_file(&path) {
            return named;
        }
        let blame = |why: String| RecipeError::Theme(format!("{}: {why}", path.display()));
        let bytes = files::read_at_most(&path, MAX_BYTES).map_err(|why| blame(why.to_string()))?;
        Self::from_toml(&bytes).map_err(|why| blame(why.to_string()))
    }

    pub(in crate::recipe) fn from_table(table: Table) -> Result<Self, RecipeError> {
        let settings = Setting::VARIANTS.iter().map(|setting| setting.name());
        let known =
            Vec::from_iter(KEYS.into_iter().chain(settings).chain(Words::KEYS).chain(DECOR));
        let mut table = normalize_keys(table, &known).map_err(RecipeError::Syntax)?;
        check_version(table.remove("version"))?;
        check_keys(&table, &known).map_err(RecipeError::Theme)?;
        let stated = table.clone();
        let generator = table.get("generator").map(|name| text(name).parse()).transpose()?;
        let generator: Generator = generator.unwrap_or_default();
        if generator == Generator::Flow {
            let why = "a theme cannot have the generator `flow`; give the flow's recipe a `theme`";
            return Err(RecipeError::Theme(why.into()));
        }
        let size = table.get("size").map(|size| parse_size(&text(size))).transpose()?;
        // A plain recipe refuses another generator's settings, and a size that is out of range.
        let mut plain = Recipe::new(generator);
        (plain.width, plain.height) = size.unwrap_or(plain.default_size());
        plain.validate()?;
        for &setting in Setting::VARIANTS {
            if let Some(value) = table.get(setting.name()) {
                plain.set(setting, Some(setting_value(setting, value)?))?;
            }
        }
        let decor = tables::decor(&mut table).map_err(RecipeError::Theme)?;
        decor.check().map_err(RecipeError::Theme)?;
        let rooms = room_rules(&mut table, &decor).map_err(RecipeError::Theme)?;
        let words = Words::shared().clone().with(&mut table, &decor).map_err(RecipeError::Theme)?;
        let of_rooms = rooms.iter().flat_map(|rule| rule.names.iter().chain(&rule.notes));
        words.check(of_rooms).map_err(RecipeError::Theme)?;
        Ok(Self(Arc::new(ThemeRules {
            name: name(&table)?,
            generator,
            size,
            values: plain.values,
            secrets: number(&table, "secrets", 0, 100)?,
            ground: table.get("ground").map(ground).transpose()?.unwrap_or_default(),
            counts_for: number(&table, "counts-for", 1, 10_000)?.unwrap_or(USUAL_COUNTS_FOR),
            rooms,
            words,
            decor,
            stated,
        })))
    }
}

/// A built-in theme is stored by its name, and any other whole.
impl Serialize for Theme {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.is_built_in() {
            true => serializer.serialize_str(self.name()),
            false => self.0.stated.serialize(serializer),
        }
    }
}

fn check_keys(table: &Table, known: &[&str]) -> Result<(), String> {
    match table.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) if ["seed", "link", "theme"].contains(&key.as_str()) => {
            Err(format!("a theme has no `{key}`; if this is a recipe, open it as one"))
        }
        Some(key) => Err(format!(
            "unknown key `{key}`; a theme may have {}{}",
            list(known),
            did_you_mean(key, known)
        )),
        None => Ok(()),
    }
}

/// It goes into the names of files, so it is plain.
fn name(table: &Table) -> Result<String, RecipeError> {
    let Some(stated) = table.get("name") else { return Ok("custom".into()) };
    let name = text(stated).trim().to_owned();
    let is_odd = |letter: char| letter.is_control() || letter.is_ascii_punctuation();
    let is_plain = name.chars().all(|letter| !is_odd(letter) || "-_'".contains(letter));
    match is_plain && (1..=MAX_NAME_LENGTH).contains(&name.chars().count()) {
        true => Ok(name),
        false => Err(wrong(
            "name",
            stated,
            &format!("1 to {MAX_NAME_LENGTH} letters, digits, spaces or hyphens"),
        )),
    }
}

fn ground(stated: &Value) -> Result<Ground, RecipeError> {
    text(stated).parse().map_err(|_| wrong("ground", stated, "rock, earth, grass or sand"))
}

fn number(
    table: &Table,
    key: &'static str,
    min: u32,
    max: u32,
) -> Result<Option<u32>, RecipeError> {
    let read = |value: &Value| {
        let number = value.as_integer().and_then(|number| u32::try_from(number).ok());
        let number = number.filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| wrong(key, value, &format!("a whole number from {min} to {max}")))
    };
    table.get(key).map(read).transpose()
}

fn room_rules(table: &mut Table, decor: &Decor) -> Result<Vec<RoomRule>, String> {
    let mut rules: Vec<RoomRule> = tables::take(table, "room")?;
    match rules.len() {
        0 => return Err("the theme has no rooms; add a [[room]] with a `purpose`".into()),
        1..=MAX_RULES => {}
        count => {
            return Err(format!("there are {count} [[room]] tables, and the limit is {MAX_RULES}"));
        }
    }
    let at = |rule: &RoomRule, why| format!("the [[room]] for `{}`: {why}", rule.purpose);
    for rule in &mut rules {
        rule.resolve(decor).map_err(|why| at(rule, why))?;
    }
    for (index, rule) in rules.iter().enumerate() {
        let role = rule.role();
        let mut alike = rules[..index].iter().filter(|other| other.role() == role);
        let is_listed = |name: &&String| rules.iter().any(|other| other.purpose == **name);
        if matches!(role, RoomRole::Start | RoomRole::Boss) && alike.clone().next().is_some() {
            return Err(at(rule, format!("another has the role `{role}`, and only one may")));
        } else if alike.any(|other| other.purpose == rule.purpose) {
            return Err(at(rule, "it is there twice; leave one out".into()));
        } else if let Some(name) =
            rule.beside.iter().chain(&rule.past).find(|name| !is_listed(name))
        {
            return Err(at(rule, format!("it needs a `{name}`, and no [[room]] has that purpose")));
        }
    }
    Ok(rules)
}
