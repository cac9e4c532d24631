//! The JSON of a dungeon of several levels, which wraps the keys of each in a list.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;

use super::read::{File, Header, JsonError, invalid, parse_known, require};
use super::writer::JsonWriter;
use crate::layout::{Layout, Levels, LevelsError, RoomRole, SavedKit, Stairs};
use crate::recipe::{MAX_LEVELS, Recipe};

#[derive(Deserialize)]
struct Wrapper {
    levels: Vec<File>,
    #[serde(default)]
    stairs: Vec<Stairs>,
    title: Option<String>,
    recipe: Option<Recipe>,
    #[serde(default)]
    kit: serde_json::Value,
}

impl Levels {
    /// Reads layout JSON, of one level or of several.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, JsonError> {
        Self::read_json(&crate::files::decode(json.as_ref())).map(|(levels, _)| levels)
    }

    /// The dungeon as JSON. With one level, that is the JSON of its layout.
    pub fn to_json(&self) -> String {
        self.to_json_at(Path::new(""))
    }

    /// The same, for a file at `path`. The way to [its kit](Self::saved_kit) then starts from that
    /// file's folder, and not from the current one.
    pub fn to_json_at(&self, path: &Path) -> String {
        JsonWriter::to_string(|json| {
            self.write_json(json, |_, _| ());
            self[0].write_kit(json, path);
        })
    }

    /// Adds the keys of a file of this dungeon. `more` may add keys to each level.
    pub(crate) fn write_json(
        &self,
        json: &mut JsonWriter,
        mut more: impl FnMut(usize, &mut JsonWriter),
    ) {
        if self.count() == 1 {
            self[0].write_json(json);
            return more(0, json);
        }
        json.version(2);
        json.objects("levels", self.count(), |level, json| {
            self[level].write_keys(json, true);
            more(level, json);
        });
        json.list("stairs", self.stairs());
    }

    /// As [`Levels::from_json`], with a warning for each key that means nothing in a layout.
    pub(crate) fn read_json(text: &str) -> Result<(Self, Vec<String>), JsonError> {
        let Header { version, levels, .. } = Header::read(text)?;
        let Some(levels) = levels else {
            let (file, warnings): (File, _) = parse_known(text)?;
            return Ok((file.into_layout(version, &BTreeSet::new())?.into(), warnings));
        };
        let count = levels.len();
        require!(count <= MAX_LEVELS as usize, "levels: {}", LevelsError::Count(count));
        let (wrapper, warnings): (Wrapper, _) = parse_known(text)?;
        Ok((wrapper.into_levels(version)?, warnings))
    }
}

impl Layout {
    /// Its JSON, to go inside a file of another format. Its gates may need keys that lie on other
    /// levels, and its stairs are joined again when the levels are stacked.
    pub(crate) fn to_level_json(&self) -> String {
        let mut own = self.clone();
        own.flights.iter_mut().for_each(|flight| flight.is_joined = false);
        let text = JsonWriter::to_string(|json| {
            json.version(2);
            own.write_keys(json, true);
        });
        let mut keys: serde_json::Map<_, _> = serde_json::from_str(&text).expect("it is JSON");
        keys.retain(|key, _| !["wall_edges", "doorways"].contains(&key.as_str()));
        serde_json::Value::from(keys).to_string()
    }

    /// Reads what [`Self::to_level_json`] gave.
    pub(crate) fn from_level_json(text: &str) -> Result<Self, JsonError> {
        let version = Header::read(text)?.version;
        let (file, _): (File, _) = parse_known(text)?;
        let needed = file.gates.iter().filter_map(|gate| gate.key).collect();
        file.into_layout(version, &needed)
    }
}

impl Wrapper {
    fn into_levels(self, version: u64) -> Result<Levels, JsonError> {
        let mut ids = BTreeSet::new();
        for (level, file) in self.levels.iter().enumerate() {
            for (index, key) in file.keys.iter().enumerate() {
                let (is_new, id) = (ids.insert(key.id), key.id.0);
                require!(is_new, "levels[{level}].keys[{index}].id: another key has the id {id}");
            }
        }
        let layouts = self.levels.into_iter().enumerate().map(|(level, file)| {
            file.into_layout(version, &ids).map_err(|error| match error {
                JsonError::Invalid(why) => JsonError::Invalid(format!("levels[{level}].{why}")),
                other => other,
            })
        });
        let layouts = layouts.collect::<Result<Vec<_>, _>>()?;
        let mut levels = Levels::new(layouts).map_err(|why| invalid("levels", why))?;
        for role in [RoomRole::Start, RoomRole::Boss] {
            let count = levels.iter().flat_map(|it| &it.rooms).filter(|it| it.role == role).count();
            require!(count < 2, "levels: {count} rooms have the role `{role}`, and only one may");
        }
        for (index, stairs) in self.stairs.into_iter().enumerate() {
            levels
                .add_stairs(stairs)
                .map_err(|why| invalid(format_args!("stairs[{index}]"), why))?;
        }
        levels.set_saved_kit(SavedKit::read(&self.kit));
        let top = levels.layout_mut(0);
        (top.title, top.recipe) =
            (self.title.or(top.title.take()), self.recipe.or(top.recipe.take()));
        Ok(levels)
    }
}
