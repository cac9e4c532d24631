//! What a node says about itself: the `extras` of a GLB, and the same data in a [`Scene`](super::Scene).

use serde::Serialize;

use crate::assembly::{Anchor, Placed};
use crate::kit::{Kit, Role, Tag};
use crate::layout::{
    Cell, Facing, Gate, GateKind, KeyId, Level, PartitionKind, Room, RoomId, RoomRole,
};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Only placed pieces have a `role`, so that a program can find the pieces by that key.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Extras<'a> {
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
    /// Pieces that have become one mesh.
    Merged {
        pieces: usize,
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

impl<'a> Extras<'a> {
    pub fn of_dungeon(top: &'a Level, kit: &'a Kit, has_levels: bool) -> Self {
        Self::Dungeon {
            cell_size: kit.cell_size(),
            wall_height: kit.wall_height(),
            storey_height: has_levels.then(|| kit.storey_height()),
            kit: kit.name(),
            title: top.title(),
        }
    }

    pub fn to_value(&self) -> serde_json::Value {
        serde_json::to_value(self).expect("it is plain data")
    }

    pub fn of_room(room: &'a Room, room_role: RoomRole, purpose: String) -> Self {
        Self::Room {
            room: room.id,
            room_role,
            center: room.center,
            purpose,
            room_name: room.name(),
        }
    }

    pub fn of_piece(placed: &Placed, level: &'a Level, kit: &Kit) -> Self {
        let Placed { role, cell, .. } = *placed;
        match (placed.gate(level), placed.key) {
            (Some(&Gate { cell, facing, kind, open, key, width, is_one_way, .. }), _) => {
                Self::Gate { role, cell, facing, kind, open, width, key, one_way: is_one_way }
            }
            (None, Some(key)) => {
                let on_gate = matches!(placed.anchor, Anchor::Gate(_));
                Self::Key { role, key, cell, on_gate, key_name: level.key_name(key) }
            }
            (None, None) => {
                let tag = kit.piece(placed.piece).tag;
                Self::Piece { role, tag, partition: placed.partition(level) }
            }
        }
    }
}
