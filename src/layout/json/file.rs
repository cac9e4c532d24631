//! Reads and writes a layout file. One level has its keys at the top; several are in `levels`.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;

use super::NEWEST;
use super::read::{File, Header, JsonError, invalid, parse_known, require};
use super::writer::JsonWriter;
use crate::layout::{Layout, Level, LevelError, RoomRole, SavedKit, Stairs};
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

impl Layout {
    /// Reads layout JSON. Derived keys, such as `doorways`, are ignored. A room without `runs`
    /// takes the open floor around its centre.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, JsonError> {
        Self::read_json(&crate::files::decode(json.as_ref())).map(|(layout, _)| layout)
    }

    /// The dungeon as JSON. [`Layout::from_json`] gives back an equal layout.
    pub fn to_json(&self) -> String {
        self.to_json_at(Path::new(""))
    }

    /// The JSON for a file at `path`. The path of [its kit](Level::saved_kit) is then relative to
    /// that file's folder, and not to the current one.
    pub fn to_json_at(&self, path: &Path) -> String {
        JsonWriter::to_string(|json| {
            self.write_json(json, |_, _| ());
            self[0].write_kit(json, path);
        })
    }

    /// Writes the dungeon's JSON keys. `more` may add keys to each level.
    pub(crate) fn write_json(
        &self,
        json: &mut JsonWriter,
        mut more: impl FnMut(usize, &mut JsonWriter),
    ) {
        json.version(NEWEST);
        if self.count() == 1 {
            self[0].write_keys(json);
            return more(0, json);
        }
        json.objects("levels", self.count(), |level, json| {
            self[level].write_keys(json);
            more(level, json);
        });
        json.list("stairs", self.stairs());
    }

    /// As [`Layout::from_json`], with a warning for each unknown key.
    pub(crate) fn read_json(text: &str) -> Result<(Self, Vec<String>), JsonError> {
        let Header { version, levels, .. } = Header::read(text)?;
        let Some(levels) = levels else {
            let (file, warnings): (File, _) = parse_known(text)?;
            return Ok((file.into_level(version, &BTreeSet::new())?.into(), warnings));
        };
        let count = levels.len();
        require!(count <= MAX_LEVELS as usize, "levels: {}", LevelError::Count(count));
        let (wrapper, warnings): (Wrapper, _) = parse_known(text)?;
        Ok((wrapper.into_layout(version)?, warnings))
    }
}

impl Level {
    /// This level's JSON, to embed in a file of another format. Its gates may need keys that lie on
    /// other levels, and its stairs are joined again when the levels are stacked.
    pub(crate) fn to_level_json(&self) -> String {
        let mut own = self.clone();
        for flight in &mut own.flights {
            flight.is_joined = false;
        }
        let text = JsonWriter::to_string(|json| {
            json.version(NEWEST);
            own.write_keys(json);
        });
        let mut keys: serde_json::Map<_, _> = serde_json::from_str(&text).expect("it is JSON");
        keys.retain(|key, _| key != "doorways" && (key != "wall_edges" || !self.is_square()));
        serde_json::Value::from(keys).to_string()
    }

    /// Reads what [`Self::to_level_json`] gave.
    pub(crate) fn from_level_json(text: &str) -> Result<Self, JsonError> {
        let version = Header::read(text)?.version;
        let (file, _): (File, _) = parse_known(text)?;
        let needed = file.gates.iter().filter_map(|gate| gate.key).collect();
        file.into_level(version, &needed)
    }
}

impl Wrapper {
    fn into_layout(self, version: u64) -> Result<Layout, JsonError> {
        let mut ids = BTreeSet::new();
        for (level, file) in self.levels.iter().enumerate() {
            for (index, key) in file.keys.iter().enumerate() {
                let (is_new, id) = (ids.insert(key.id), key.id.0);
                require!(is_new, "levels[{level}].keys[{index}].id: another key has the id {id}");
            }
        }
        let levels = self.levels.into_iter().enumerate().map(|(level, file)| {
            file.into_level(version, &ids).map_err(|error| match error {
                JsonError::Invalid(why) => JsonError::Invalid(format!("levels[{level}].{why}")),
                other => other,
            })
        });
        let levels = levels.collect::<Result<Vec<_>, _>>()?;
        let mut layout = Layout::of(levels).map_err(|why| invalid("levels", why))?;
        for role in [RoomRole::Start, RoomRole::Boss] {
            let count =
                layout.iter().flat_map(Level::rooms).filter(|room| room.role == role).count();
            require!(count < 2, "levels: {count} rooms have the role `{role}`, and only one may");
        }
        for (index, stairs) in self.stairs.into_iter().enumerate() {
            let field = format_args!("stairs[{index}]");
            layout.add_stairs(stairs).map_err(|why| invalid(field, why))?;
        }
        layout.set_saved_kit(SavedKit::read(&self.kit));
        let top = layout.level_mut(0);
        top.title = self.title.or(top.title.take());
        top.recipe = self.recipe.or(top.recipe.take());
        Ok(layout)
    }
}
