//! The parts of a level that are not drawn: its rooms, its marks and its navigation mesh.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3};
use serde_json::Value;

use super::{Extras, marks_of};
use crate::assembly::{Options, Purpose, merged};
use crate::kit::{Bounds, Kit};
use crate::layout::{Layout, Level, Room, RoomId};
use crate::play::{NavMesh, markers_of_level};

/// The name of a node, and what it says about itself.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// It is unique on its level, and no change elsewhere in the map alters it.
    pub name: String,
    /// A JSON object.
    pub extras: Value,
}

impl Label {
    pub(super) fn new(name: String, extras: &Extras) -> Self {
        Self { name, extras: extras.to_value() }
    }
}

/// One level of a [`Scene`](super::Scene).
#[non_exhaustive]
pub struct SceneLevel {
    /// Such as `level_0`.
    pub label: Label,
    /// Every room.
    pub rooms: Vec<SceneRoom>,
    /// Its spawn points, markers and notes.
    pub marks: Vec<Mark>,
    /// It has a gap at each gate, which that gate's own mesh fills.
    pub navmesh: NavMesh,
}

/// A room, and the space that it takes.
#[non_exhaustive]
pub struct SceneRoom {
    /// Such as `room_3_boss`.
    pub label: Label,
    /// Its id on its level.
    pub id: RoomId,
    /// The floor at its middle.
    pub position: Vec3,
    /// A few boxes that cover its cells, from the floor to the top of the walls.
    pub boxes: Vec<Bounds>,
}

/// A place where a game puts something of its own.
#[non_exhaustive]
pub struct Mark {
    /// Such as `spawn_boss` or `marker_enemy_at_4_7`.
    pub label: Label,
    /// What goes there: `player`, `boss`, `note`, or a marker's name.
    pub kind: String,
    /// A spot on the floor.
    pub position: Vec3,
}

impl SceneLevel {
    /// The level, still without its navigation mesh.
    pub(super) fn new(layout: &Layout, index: usize, kit: &Kit, options: Options) -> Self {
        let (level, offset) = (&layout[index], Vec3::Y * kit.floor_of_level(index));
        let room = |(room, purpose): (&Room, String)| SceneRoom {
            label: Label::new(
                format!("room_{}_{}", room.id.0, room.role),
                &Extras::of_room(room, room.role, purpose),
            ),
            id: room.id,
            position: level.position_of(room.center, kit) + offset,
            boxes: boxes_of(room, level, kit, offset),
        };
        let mark = |(name, position, extras): (String, Vec3, Extras)| {
            let kind = match extras {
                Extras::Spawn { spawn: kind, .. } | Extras::Marker { marker: kind, .. } => kind,
                _ => "note",
            };
            Mark {
                label: Label::new(name, &extras),
                kind: kind.into(),
                position: position + offset,
            }
        };
        let markers = markers_of_level(level, index, kit, options);
        let has_player = layout.start().is_some_and(|start| start.level == index);
        Self {
            label: Label::new(format!("level_{index}"), &Extras::Level { level: index }),
            rooms: level.rooms().iter().zip(Purpose::names(level, kit)).map(room).collect(),
            marks: marks_of(level, kit, &markers, has_player).into_iter().map(mark).collect(),
            navmesh: NavMesh::default(),
        }
    }
}

fn boxes_of(room: &Room, level: &Level, kit: &Kit, offset: Vec3) -> Vec<Bounds> {
    let mut by_height = BTreeMap::<_, BTreeSet<_>>::new();
    for &cell in &room.cells {
        by_height.entry(level.floor_height(cell)).or_default().insert(cell);
    }
    let half = Vec3::splat(kit.cell_size() / 2.0);
    let boxes = by_height.into_iter().flat_map(|(height, cells)| {
        let floor = f32::from(height) * kit.relief_height();
        let in_cell = Bounds { min: (-half).with_y(floor), max: half.with_y(kit.wall_height()) };
        merged(cells, in_cell.transformed(Affine3A::from_translation(offset)), kit.cell_size())
    });
    boxes.collect()
}
