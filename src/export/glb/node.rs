//! A glTF node, and what Undercroft says about it in `extras`. Defaults are left out.

use glam::{Quat, Vec3};
use serde::Serialize;

use crate::kit::{Role, Tag};
use crate::layout::{Cell, Facing, GateKind, KeyId, PartitionKind, RoomId, RoomRole};

#[derive(Default, Serialize)]
pub(super) struct Node<'a> {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub translation: Vec3,
    #[serde(skip_serializing_if = "is_default")]
    pub rotation: Quat,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<Vec3>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Extras<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extensions: Option<serde_json::Value>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Only a placed piece has a `role`, so that a program can find the pieces by that key.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Extras<'a> {
    Dungeon {
        cell_size: f32,
        wall_height: f32,
        #[serde(skip_serializing_if = "Option::is_none")]
        storey_height: Option<f32>,
        kit: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        title: Option<&'a str>,
    },
    Level {
        level: usize,
    },
    Room {
        room: RoomId,
        room_role: RoomRole,
        center: Cell,
        purpose: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        room_name: Option<&'a str>,
    },
    Piece {
        role: Role,
        #[serde(skip_serializing_if = "Option::is_none")]
        tag: Option<Tag>,
        #[serde(skip_serializing_if = "Option::is_none")]
        partition: Option<PartitionKind>,
    },
    Gate {
        role: Role,
        cell: Cell,
        facing: Facing,
        kind: GateKind,
        open: bool,
        /// How many sides it spans, from `cell` east or south.
        width: u8,
        #[serde(skip_serializing_if = "Option::is_none")]
        key: Option<KeyId>,
        #[serde(skip_serializing_if = "is_default")]
        one_way: bool,
    },
    /// A key to pick up, or the mark of its lock on a gate.
    Key {
        role: Role,
        key: KeyId,
        cell: Cell,
        on_gate: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        key_name: Option<&'a str>,
    },
    Spawn {
        spawn: &'static str,
        cell: Cell,
    },
    Marker {
        marker: &'a str,
        cell: Cell,
        /// It is not called `room`, so that a program can find the rooms by that key.
        #[serde(skip_serializing_if = "Option::is_none")]
        in_room: Option<RoomId>,
        depth: f32,
    },
    Note {
        note: &'a str,
        number: u32,
        cell: Cell,
    },
}
