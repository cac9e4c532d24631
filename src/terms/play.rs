//! The gameplay roles of rooms, and the kinds of gate.

use serde::{Deserialize, Serialize};

/// What a room is for in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum RoomRole {
    /// Where the player begins.
    Start,
    /// The goal, behind boss gates.
    Boss,
    /// A reward off the main path.
    Treasure,
    /// Any other room.
    Plain,
}

/// What kind of barrier a gate is. A kit may have a model for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum GateKind {
    /// An ordinary door.
    Door,
    /// A locked door.
    Locked,
    /// An entrance to the boss room.
    Boss,
    /// A door that looks like the wall while it is closed.
    Secret,
    /// A grating that is raised to pass, and that can be seen through while it is down.
    Portcullis,
}
