//! Layout JSON: the saved form of a layout, which other programs can read too.

mod design;
mod file;
mod outline;
mod read;
mod write;
pub(super) mod writer;

use std::ops::Not;

use serde::{Deserialize, Serialize};

pub use read::JsonError;

use super::{Cell, Facing, GateKind, KeyId, Light, PartitionKind, RoomId, RoomRole};
use crate::recipe::Seed;

const FORMAT: &str = "undercroft";

/// The newest version. Every one from 1 up to it is read.
const NEWEST: u64 = 3;

/// The character in `heights` for each height, from the lowest up.
const HEIGHT_MARKS: [char; 5] = ['b', 'a', '.', '1', '2'];

/// The column and row at which a stretch of cells begins, and how many run east from there.
type Run = (i32, i32, u16);

#[derive(Serialize, Deserialize)]
struct RoomRecord {
    id: RoomId,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    role: RoomRole,
    #[serde(skip_serializing_if = "Option::is_none")]
    purpose: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dressing_seed: Option<Seed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dressed_as: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    light: Option<Light>,
    #[serde(default, skip_serializing_if = "Not::not")]
    by_hand: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pinned: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    showpiece: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    leads_on: bool,
    center: Cell,
    /// Derived from the floor, so it is written but never read.
    #[serde(skip_deserializing)]
    depth: Option<u32>,
    runs: Option<Vec<Run>>,
}

#[derive(Serialize, Deserialize)]
struct GateRecord {
    cell: Cell,
    facing: Facing,
    kind: GateKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<KeyId>,
    open: Option<bool>,
    /// How many sides the whole gate spans.
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<u8>,
    #[serde(default, skip_serializing_if = "Not::not")]
    one_way: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    secret: bool,
}

#[derive(Serialize, Deserialize)]
struct KeyRecord {
    id: KeyId,
    cell: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct PartitionRecord {
    cell: Cell,
    facing: Facing,
    kind: PartitionKind,
}

/// The `kit` key of a file.
#[derive(Serialize)]
pub(crate) struct KitRecord<'a> {
    pub name: &'a str,
    /// Relative to the file's folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell_size: Option<f32>,
}
