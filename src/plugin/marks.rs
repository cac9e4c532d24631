//! The entities that last as long as the layout: gates, keys, rooms and spawn points.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Dungeon;
use super::gate::{self, GateState};
use crate::assembly::{Anchor, Placed};
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Gate, Key, KeyId, Level, RoomId, RoomRole, Side};

/// A room. It stands at the room's centre; [`Level::room`] has its cells.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DungeonRoom {
    /// Which room.
    pub id: RoomId,
    /// What it is for.
    pub role: RoomRole,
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

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Gate(Gate),
    Key(Key),
    Room(DungeonRoom, Cell),
    Spawn(SpawnPoint, Cell),
}

/// What stays the same about a mark for as long as it keeps its entity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    Gate(Side),
    Key(KeyId),
    Room(RoomId),
    Spawn(SpawnPoint),
}

impl Mark {
    fn all_in(layout: &Level) -> impl Iterator<Item = Self> {
        let gates = layout.gates().iter().copied().map(Self::Gate);
        let keys = layout.keys().iter().copied().map(Self::Key);
        let rooms = layout
            .rooms()
            .iter()
            .map(|room| Self::Room(DungeonRoom { id: room.id, role: room.role }, room.center));
        let has_player = layout.start_room().is_some() || !layout.has_level_above();
        let player =
            layout.start().filter(|_| has_player).map(|cell| Self::Spawn(SpawnPoint::Player, cell));
        let boss = layout.boss_room().map(|room| Self::Spawn(SpawnPoint::Boss, room.center));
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

    fn pose(self, layout: &Level, kit: &Kit) -> Transform {
        match self {
            Self::Gate(gate) => {
                let sill = f32::from(layout.sill_height(gate.side())) * kit.relief_height();
                Transform::from_translation(gate.side().to_world(kit.cell_size()).with_y(sill))
                    .with_rotation(Quat::from_rotation_y(gate.facing.yaw()))
            }
            Self::Key(Key { cell, .. }) | Self::Room(_, cell) | Self::Spawn(_, cell) => {
                Transform::from_translation(layout.position_of(cell, kit))
            }
        }
    }

    /// Tries, since a game may have despawned the entity.
    fn put_on(self, entity: &mut EntityCommands, pose: Transform) {
        entity.try_insert(pose);
        match self {
            Self::Gate(gate) => entity
                .try_insert((
                    Name::new("Gate"),
                    gate::DungeonGate::from(gate),
                    GateState::of(gate.open),
                ))
                .try_insert_if_new(gate::Openness::at_rest(gate.open)),
            Self::Key(key) => entity
                .try_insert((Name::new("Key"), DungeonKey(key)))
                .try_insert_if_new(Visibility::default()),
            Self::Room(room, _) => entity.try_insert((Name::new("Room"), room)),
            Self::Spawn(point, _) => entity.try_insert((Name::new("Spawn point"), point)),
        };
    }
}

/// The marks of one dungeon, sorted by identity, with their entities.
#[derive(Default)]
pub(super) struct Marks {
    spawned: Vec<((Mark, Transform), Entity)>,
    /// Whether the layout may have changed since the last update.
    pub outdated: bool,
}

impl Marks {
    /// Whether a mark, and not a patch, is the parent of this piece.
    pub fn carries(placed: &Placed) -> bool {
        placed.role == Role::Gate || matches!(placed.anchor, Anchor::Key(_))
    }

    /// The entity that carries this piece, and where it stands.
    pub fn carrier(&self, placed: &Placed) -> Option<(Entity, Transform)> {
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

    pub fn room(&self, id: RoomId) -> Option<Entity> {
        self.find(Identity::Room(id)).map(|(_, entity)| entity)
    }

    fn find(&self, identity: Identity) -> Option<((Mark, Transform), Entity)> {
        let index = self.spawned.binary_search_by_key(&identity, |((mark, _), _)| mark.identity());
        index.ok().map(|index| self.spawned[index])
    }

    /// Bevy looks for a child from the end of its parent's list, so the last goes first. Any other
    /// order takes seconds on a large map.
    pub fn clear(&mut self, commands: &mut Commands) {
        self.spawned.drain(..).rev().for_each(|(_, entity)| commands.entity(entity).try_despawn());
    }

    /// Spawns, changes and despawns entities until they match `layout`.
    pub fn update(&mut self, commands: &mut Commands, root: Entity, layout: &Level, kit: &Kit) {
        self.outdated = false;
        let posed = || Mark::all_in(layout).map(|mark| (mark, mark.pose(layout, kit)));
        if posed().eq(self.spawned.iter().map(|(mark, _)| *mark)) {
            return;
        }
        let mut old: BTreeMap<_, _> =
            self.spawned.drain(..).map(|it| (it.0.0.identity(), it)).collect();
        for (mark, pose) in posed() {
            let was = old.remove(&mark.identity());
            let entity =
                was.map_or_else(|| commands.spawn(ChildOf(root)).id(), |(_, entity)| entity);
            if was.is_none_or(|(was, _)| was != (mark, pose)) {
                mark.put_on(&mut commands.entity(entity), pose);
            }
            self.spawned.push(((mark, pose), entity));
        }
        old.into_values().rev().for_each(|(_, entity)| commands.entity(entity).try_despawn());
    }
}

pub(super) fn follow_edits(mut commands: Commands, mut dungeons: Query<(Entity, &mut Dungeon)>) {
    for (root, dungeon) in dungeons.iter_mut().filter(|(_, dungeon)| dungeon.marks.outdated) {
        let Dungeon { marks, layout, models, .. } = dungeon.into_inner();
        marks.update(&mut commands, root, layout, &models.kit);
    }
}
