//! What a game asks of a dungeon, with no engine: paths, sight, keys, and where its monsters go.
//!
//! Positions are in metres, in the space of the whole dungeon, unless an item says otherwise.

mod graph;
mod heights;
mod keys;
mod markers;
mod mesh;
mod navigator;
mod navmesh;
mod search;
mod sight;
mod smooth;
mod tiles;

pub use keys::{KeyRing, Refusal};
pub(crate) use markers::with_markers;
pub use markers::{PlacedMarker, markers};
pub use navigator::{Navigator, Path};
pub(crate) use navmesh::NavMesh;
pub use sight::Seen;
