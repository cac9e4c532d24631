//! Gameplay objects, which are the entities that last as long as the layout: gates, keys, rooms and spawn points.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::gate::{self, GateState};
use crate::assembly::{Anchor, Placed};
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Gate, Key, KeyId, Level, Room, RoomId, RoomRole, Side};

/// A room. It stands at the room's centre; [`Level::room`] has its cells.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DungeonRoom {
    /// The level that it is on.
    pub level: usize,
    /// Which room of that level.
    pub id: RoomId,
    /// What it is for.
    pub role: RoomRole,
}

impl DungeonRoom {
    pub(super) fn new(level: usize, room: &Room) -> Self {
        Self { level, id: room.id, role: room.role }
    }
}

/// A key, with its model below it. Hide or despawn the entity when it is picked up.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref)]
pub struct DungeonKey(Key);

/// A place where someone begins.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SpawnPoint {
    /// The centre of the start room.
    Player,
    /// The centre of the boss room.
    Boss,
}

/// The entities that the objects of one level belong to.
#[derive(Clone, Copy)]
pub(super) struct Parents {
    pub root: Entity,
    pub level: Entity,
    pub level_index: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Object {
    Gate(Gate),
    Key(Key),
    Room(DungeonRoom, Cell),
    Spawn(SpawnPoint, Cell),
}

/// What stays the same about an object for as long as it keeps its entity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    Gate(Side),
    Key(KeyId),
    Room(RoomId),
    Spawn(SpawnPoint),
}

impl Object {
    fn all_in(level: &Level, index: usize) -> impl Iterator<Item = Self> {
        let gates = level.gates().iter().copied().map(Self::Gate);
        let keys = level.keys().iter().copied().map(Self::Key);
        let rooms = level
            .rooms()
            .iter()
            .map(move |room| Self::Room(DungeonRoom::new(index, room), room.center));
        let has_player = level.start_room().is_some() || !level.has_level_above();
        let player =
            level.start().filter(|_| has_player).map(|cell| Self::Spawn(SpawnPoint::Player, cell));
        let boss = level.boss_room().map(|room| Self::Spawn(SpawnPoint::Boss, room.center));
        gates.chain(keys).chain(rooms).chain(player).chain(boss)
    }

    fn identity(self) -> Identity {
        match self {
            Self::Gate(gate) => Identity::Gate(gate.side()),
            Self::Key(key) => Identity::Key(key.id),
            Self::Room(room, _) => Identity::Room(room.id),
            Self::Spawn(point, _) => Identity::Spawn(point),
        }
    }

    fn pose(self, level: &Level, kit: &Kit) -> Transform {
        match self {
            Self::Gate(gate) => {
                let sill = f32::from(level.sill_height(gate.side())) * kit.relief_height();
                Transform::from_translation(gate.side().to_world(kit.cell_size()).with_y(sill))
                    .with_rotation(Quat::from_rotation_y(gate.facing.yaw()))
            }
            Self::Key(Key { cell, .. }) | Self::Room(_, cell) | Self::Spawn(_, cell) => {
                Transform::from_translation(level.position_of(cell, kit))
            }
        }
    }

    /// It uses `try_insert`, since a game may have despawned the entity.
    fn insert(self, entity: &mut EntityCommands, pose: Transform, parents: Parents) {
        entity.try_insert(pose);
        match self {
            Self::Gate(gate) => entity
                .try_insert((
                    Name::new("Gate"),
                    gate::DungeonGate::new(parents.level_index, gate),
                    GateState::of(gate.open),
                ))
                .try_insert_if_new(gate::Openness::at_rest(parents.root, gate.open)),
            Self::Key(key) => entity
                .try_insert((Name::new("Key"), DungeonKey(key)))
                .try_insert_if_new(Visibility::default()),
            Self::Room(room, _) => entity.try_insert((Name::new("Room"), room)),
            Self::Spawn(point, _) => entity.try_insert((Name::new("Spawn point"), point)),
        };
    }
}

/// The objects of one level, sorted by identity, with their entities.
pub(super) struct Objects {
    spawned: Vec<((Object, Transform), Entity)>,
    /// Whether the layout may have changed since the last update.
    pub outdated: bool,
}

impl Default for Objects {
    fn default() -> Self {
        Self { spawned: Vec::new(), outdated: true }
    }
}

impl Objects {
    /// Whether an object, and not a patch, is the parent of this piece.
    pub fn own_piece(placed: &Placed) -> bool {
        placed.role == Role::Gate || matches!(placed.anchor, Anchor::Key(_))
    }

    /// The object that is the parent of this piece, and where it stands.
    pub fn parent_of(&self, placed: &Placed) -> Option<(Entity, Transform)> {
        let identity = match placed.anchor {
            Anchor::Gate(side) => Identity::Gate(side),
            Anchor::Key(id) => Identity::Key(id),
            _ => return None,
        };
        self.find(identity).map(|((_, pose), entity)| (entity, pose))
    }

    pub fn gate(&self, side: Side) -> Option<Entity> {
        self.find(Identity::Gate(side)).map(|(_, entity)| entity)
    }

    pub fn key(&self, id: KeyId) -> Option<Entity> {
        self.find(Identity::Key(id)).map(|(_, entity)| entity)
    }

    pub fn room(&self, id: RoomId) -> Option<Entity> {
        self.find(Identity::Room(id)).map(|(_, entity)| entity)
    }

    fn find(&self, identity: Identity) -> Option<((Object, Transform), Entity)> {
        let index =
            self.spawned.binary_search_by_key(&identity, |((object, _), _)| object.identity());
        index.ok().map(|index| self.spawned[index])
    }

    /// Bevy looks for a child from the end of its parent's list, so the last goes first. Any other
    /// order takes seconds on a large map.
    pub fn clear(&mut self, commands: &mut Commands) {
        for (_, entity) in self.spawned.drain(..).rev() {
            commands.entity(entity).try_despawn();
        }
    }

    /// Spawns, changes and despawns entities until they match `level`.
    pub fn update(&mut self, commands: &mut Commands, parents: Parents, level: &Level, kit: &Kit) {
        self.outdated = false;
        let posed = || {
            Object::all_in(level, parents.level_index)
                .map(|object| (object, object.pose(level, kit)))
        };
        if posed().eq(self.spawned.iter().map(|(object, _)| *object)) {
            return;
        }
        let mut old: BTreeMap<_, _> =
            self.spawned.drain(..).map(|old @ ((object, _), _)| (object.identity(), old)).collect();
        for (object, pose) in posed() {
            let was = old.remove(&object.identity());
            let entity = was
                .map_or_else(|| commands.spawn(ChildOf(parents.level)).id(), |(_, entity)| entity);
            if was.is_none_or(|(was, _)| was != (object, pose)) {
                object.insert(&mut commands.entity(entity), pose, parents);
            }
            self.spawned.push(((object, pose), entity));
        }
        for (_, entity) in old.into_values().rev() {
            commands.entity(entity).try_despawn();
        }
    }
}
