//! The parts of Tiled's data model that the importer uses, in the shape of Tiled's JSON.

use std::collections::BTreeMap;
use std::str::FromStr;

use glam::DVec2;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::data::{Chunk, Data};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub orientation: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
    pub properties: Properties,
}

/// A layer of tiles, a layer of objects, or a group of layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    pub compression: String,
    pub width: u32,
    pub height: u32,
    pub data: Option<Data>,
    /// An infinite map has these in place of `data`.
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub name: String,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    pub properties: Properties,
    /// The template file that supplies the fields left out here.
    pub template: Option<String>,
    /// Set if the object is a tile.
    pub gid: u32,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Degrees clockwise about its position.
    pub rotation: Option<f64>,
    pub polygon: Vec<Point>,
    pub polyline: Vec<Point>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl From<Point> for DVec2 {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Template {
    /// The tileset that the object's tile is from.
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    /// The external file that holds the other fields, if any.
    pub source: Option<String>,
    pub name: String,
    pub objectalignment: String,
    pub tiles: Listed<Tile, Tile>,
    /// Before Tiled 1.2, the properties of each tile by its id.
    pub tileproperties: BTreeMap<String, Properties>,
}

/// A JSON list. Before Tiled 1.2 it was an object, keyed by id or by name.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub(super) enum Listed<Item, Keyed> {
    List(Vec<Item>),
    Keyed(BTreeMap<String, Keyed>),
    Other(IgnoredAny),
}

impl<Item, Keyed> Default for Listed<Item, Keyed> {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    pub properties: Properties,
    /// Its collision shapes.
    pub objectgroup: Option<Layer>,
}

pub(super) type Properties = Listed<Property, Value>;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    pub value: Value,
}

impl Properties {
    pub fn iter(&self) -> Box<dyn Iterator<Item = (&str, &Value)> + '_> {
        match self {
            Self::List(list) => Box::new(list.iter().map(|item| (item.name.as_str(), &item.value))),
            Self::Keyed(map) => Box::new(map.iter().map(|(name, value)| (name.as_str(), value))),
            Self::Other(_) => Box::new(std::iter::empty()),
        }
    }

    /// Parses a property. XML stores every value as text, and JSON stores typed values.
    pub fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        let (_, value) = self.iter().find(|&(found, _)| found == name)?;
        value.as_str().map_or(value.to_string(), str::to_owned).parse().ok()
    }

    /// The names of the boolean properties whose value is `wanted`.
    pub fn that_are(&self, wanted: bool) -> impl Iterator<Item = &str> {
        let is_wanted = move |value: &Value| {
            let text = value.as_str().map(str::to_ascii_lowercase);
            value.as_bool().or_else(|| text?.parse().ok()) == Some(wanted)
        };
        self.iter().filter(move |(_, value)| is_wanted(value)).map(|(name, _)| name)
    }
}

impl Tileset {
    /// Its tiles, whichever version of Tiled wrote them. A tile may come twice.
    pub fn take_tiles(&mut self) -> Vec<Tile> {
        let with_id = |(id, tile): (String, Tile)| Some(Tile { id: id.parse().ok()?, ..tile });
        let mut tiles = match std::mem::take(&mut self.tiles) {
            Listed::List(tiles) => tiles,
            Listed::Keyed(tiles) => tiles.into_iter().filter_map(with_id).collect(),
            Listed::Other(_) => Vec::new(),
        };
        for (id, properties) in std::mem::take(&mut self.tileproperties) {
            tiles.extend(with_id((id, Tile { properties, ..Tile::default() })));
        }
        tiles
    }
}

impl Object {
    /// Fills each unset field from `template`.
    pub fn inherit(&mut self, template: &Self) {
        fn fill<T: Clone + Default + PartialEq>(own: &mut T, inherited: &T) {
            if *own == T::default() {
                own.clone_from(inherited);
            }
        }
        fill(&mut self.name, &template.name);
        fill(&mut self.class, &template.class);
        fill(&mut self.gid, &template.gid);
        fill(&mut self.width, &template.width);
        fill(&mut self.height, &template.height);
        fill(&mut self.rotation, &template.rotation);
        if self.polygon.is_empty() && self.polyline.is_empty() {
            (self.polygon, self.polyline) = (template.polygon.clone(), template.polyline.clone());
        }
        let all = template.properties.iter().chain(self.properties.iter());
        self.properties =
            Listed::Keyed(all.map(|(name, value)| (name.into(), value.clone())).collect());
    }
}
