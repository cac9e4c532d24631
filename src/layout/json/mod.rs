//! Layout JSON: the saved form of a layout, which other programs can read too.

mod levels;
mod read;
pub(crate) mod write;

use serde::{Deserialize, Serialize};

pub use read::JsonError;

use super::{Cell, Facing, GateKind, KeyId, PartitionKind, RoomId, RoomRole};

const FORMAT: &str = "undercroft";

/// The newest version. Every one from 1 up to it is read.
const NEWEST: u64 = 2;

/// What stands in `heights` for each height, from the lowest up.
const HEIGHT_MARKS: [char; 5] = ['b', 'a', '.', '1', '2'];

/// The column and row at which a stretch of cells begins, and how many run east from there.
type Run = (i32, i32, u16);

#[derive(Serialize, Deserialize)]
struct RoomRecord {
    id: RoomId,
    role: RoomRole,
    center: Cell,
    /// It follows from the floor, so it is only written.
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
}

#[derive(Serialize, Deserialize)]
struct PartitionRecord {
    cell: Cell,
    facing: Facing,
    kind: PartitionKind,
}
