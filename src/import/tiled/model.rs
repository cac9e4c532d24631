//! The parts of a Tiled map that bear on its floor, in the shape of Tiled's JSON.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::Value;

/// The other bits of a tile's id flip and turn it.
pub(super) const ID_BITS: u32 = 0x0FFF_FFFF;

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
    pub compression: String,
    pub width: u32,
    pub height: u32,
    pub data: Option<Data>,
    /// An infinite map has these in place of `data`.
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of tile ids, or base64 text")]
pub(super) enum Data {
    Ids(Vec<u32>),
    Base64(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub name: String,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    /// Set if the object is a tile, which stands on its position instead of hanging from it.
    pub gid: u32,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Degrees clockwise about its position.
    pub rotation: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    /// The file that holds its tiles, if the map does not.
    pub source: Option<String>,
    pub tiles: Tiles,
}

/// Before Tiled 1.2 these were keyed by id, and had no classes. Those are passed over.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum ListOrOlder<T> {
    List(Vec<T>),
    Older(serde::de::IgnoredAny),
}

pub(super) type Tiles = ListOrOlder<Tile>;
pub(super) type Properties = ListOrOlder<Property>;

impl<T> ListOrOlder<T> {
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        match self {
            Self::List(list) => list.iter(),
            Self::Older(_) => [].iter(),
        }
    }
}

impl<T> Default for ListOrOlder<T> {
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
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    pub value: Value,
}

impl Tile {
    /// Its class, and the name of each property that is true.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let is_true = |property: &&Property| property.value == true || property.value == "true";
        let names = self.properties.iter().filter(is_true).map(|property| property.name.as_str());
        names.chain([self.class.as_str()])
    }
}

impl Layer {
    /// This layer and all that it holds, with the tiles of each in `chunks`.
    pub fn flatten_into(mut self, layers: &mut Vec<Layer>) {
        let (width, height) = (self.width, self.height);
        self.chunks.extend(self.data.take().map(|data| Chunk { x: 0, y: 0, width, height, data }));
        let inner = std::mem::take(&mut self.layers);
        layers.push(self);
        inner.into_iter().for_each(|layer| layer.flatten_into(layers));
    }
}

impl Chunk {
    /// Its tile ids, row by row. Its size has been checked against the limit.
    pub fn ids(&self, compression: &str) -> Result<Vec<u32>, String> {
        let count = self.width as usize * self.height as usize;
        let mut ids = match &self.data {
            Data::Ids(ids) => ids.clone(),
            Data::Base64(text) => {
                let bytes = unpack(text, compression, (count as u64 + 1) * 4)?;
                bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect()
            }
        };
        if ids.len() != count {
            let (width, height) = (self.width, self.height);
            let amount = if ids.len() < count { "few" } else { "many" };
            return Err(format!("it has too {amount} tiles for its size of {width}x{height}"));
        }
        ids.iter_mut().for_each(|id| *id &= ID_BITS);
        Ok(ids)
    }
}

/// At most `limit` of the bytes in `text`.
fn unpack(text: &str, compression: &str, limit: u64) -> Result<Vec<u8>, String> {
    let broken = |error: &dyn std::error::Error| format!("its data is damaged: {error}");
    let packed = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
    let packed = &packed.map_err(|error| broken(&error))?[..];
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|e| broken(&e))?)
        }
        other => return Err(format!("its compression is {other:?}, not zlib, gzip or zstd")),
    };
    let mut bytes = Vec::new();
    reader.take(limit).read_to_end(&mut bytes).map_err(|error| broken(&error))?;
    Ok(bytes)
}
