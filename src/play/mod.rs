//! Gameplay queries that need no engine: pathfinding, line of sight, keys, and where monsters go.
//!
//! Positions are in metres, in the space of the whole dungeon, unless an item says otherwise.

mod fight;
mod free_space;
mod game;
pub(crate) mod gate_motion;
mod graph;
mod heights;
mod keys;
mod markers;
mod navigator;
mod navmesh;
mod rules;
mod search;
mod sight;
mod smooth;
mod tiles;

pub(crate) use fight::Fight;
pub(crate) use free_space::FreeSpace;
pub use game::{Game, GameEvent, PlayerId};
pub use keys::{KeyRing, Refusal};
pub use markers::{PlacedMarker, markers};
pub(crate) use markers::{markers_of_level, with_markers};
pub use navigator::{Navigator, Path};
pub use navmesh::NavMesh;
#[cfg(feature = "bevy")]
pub(crate) use rules::Arena;
pub use rules::BossFight;
pub(crate) use rules::Stance;
pub use sight::Seen;
pub(crate) use tiles::SLANT_STEP;
