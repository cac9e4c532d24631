//! Decodes the tile ids of a Tiled layer: a list, or base64 that may be compressed.

use std::fmt;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

/// The mask of a tile's id. The other bits flip and rotate the tile.
pub(super) const ID_BITS: u32 = 0x0FFF_FFFF;

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub(super) enum Data {
    Ids(Vec<u32>),
    Base64(String),
}

// An untagged enum would first copy the list, at eight times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListOrText)
    }
}

struct ListOrText;

impl<'de> Visitor<'de> for ListOrText {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of tile ids, or base64 text")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Data, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(Data::Ids)
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.to_owned()))
    }
}

impl Chunk {
    /// Its tile ids, row by row. The caller must have checked its size against the limit.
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

/// Decodes and decompresses at most `limit` bytes of `text`.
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
