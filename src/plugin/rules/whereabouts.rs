//! Tracks which dungeon, cell and room an entity is in, and what it has seen.

use bevy::prelude::*;

use super::Adventurer;
use crate::layout::{Place, Room, RoomId, RoomRole};
use crate::play::{KeyRing, Seen, Stance};
use crate::plugin::Dungeons;

/// Where an entity is in the dungeon, going by its origin. Add it, and the rules keep it up to date.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct Whereabouts {
    /// The root of its dungeon, and where it stands in that.
    stance: Option<(Entity, Stance)>,
    gate_in_reach: Option<Entity>,
    room: Option<RoomEntered>,
    /// The root of the dungeon that it was last in, and which of its layouts that had.
    visit: Option<(Entity, u64)>,
    /// Where its [`Seen`] was last updated, and the revision of that level then.
    looked_from: Option<(Place, u64)>,
}

impl Whereabouts {
    /// Its level and its cell, unless it is in no dungeon.
    pub fn place(&self) -> Option<Place> {
        Some(self.stance?.1.place)
    }

    /// The root of its dungeon, which has the [`Dungeon`](crate::plugin::Dungeon).
    pub fn dungeon(&self) -> Option<Entity> {
        Some(self.stance?.0)
    }

    pub(super) fn stance_in(&self, root: Entity) -> Option<Stance> {
        self.stance.filter(|(own, _)| *own == root).map(|(_, stance)| stance)
    }

    /// The entity of its room, which has a [`DungeonRoom`](crate::plugin::DungeonRoom).
    pub fn room(&self) -> Option<Entity> {
        Some(self.room?.room)
    }

    /// The nearest gate that is within about a cell, and not behind a wall. It may be a secret one.
    pub fn gate_in_reach(&self) -> Option<Entity> {
        self.gate_in_reach
    }
}

/// Raised on an entity with [`Whereabouts`] when it comes into a room, or begins in one.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RoomEntered {
    /// Who came in.
    pub entity: Entity,
    /// The entity of the room.
    pub room: Entity,
    /// The root of its dungeon.
    pub dungeon: Entity,
    /// The level that the room is on.
    pub level: usize,
    /// Which room of that level.
    pub id: RoomId,
    /// What it is for.
    pub role: RoomRole,
}

/// Raised on an entity when it leaves a room, before any [`RoomEntered`] for the next.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RoomLeft {
    /// Who left.
    pub entity: Entity,
    /// The entity of the room. It is gone if the layout has been replaced.
    pub room: Entity,
    /// The root of its dungeon.
    pub dungeon: Entity,
    /// The level that the room is on.
    pub level: usize,
    /// Which room of that level.
    pub id: RoomId,
    /// What it is for.
    pub role: RoomRole,
}

type Visitor<'a> = (Entity, &'a mut Whereabouts, Option<&'a mut KeyRing>, Option<&'a mut Seen>);

pub(super) fn locate(
    mut commands: Commands,
    mut visitors: Query<Visitor>,
    dungeons: Dungeons,
    // A `GlobalTransform` is not right until the end of an entity's first frame.
    transforms: TransformHelper,
) {
    for (entity, mut whereabouts, keys, seen) in &mut visitors {
        let Ok(pose) = transforms.compute_global_transform(entity) else { continue };
        let last_room = whereabouts.room.take();
        (whereabouts.stance, whereabouts.gate_in_reach) = (None, None);
        if let Some(found) = dungeons.at(pose.translation()) {
            let (root, dungeon, stance) =
                (found.root, found.dungeon, found.stance(pose.translation()));
            let level = stance.place.level;
            whereabouts.stance = Some((root, stance));
            let gate = stance.gate_in_reach(&dungeon.layout, dungeon.kit());
            whereabouts.gate_in_reach =
                gate.and_then(|gate| dungeon.gate_entity(gate.side().on(level)));
            whereabouts.room =
                dungeon.layout.room_at(stance.place).and_then(|&Room { id, role, .. }| {
                    Some(RoomEntered {
                        entity,
                        room: dungeon.room_entity(level, id)?,
                        dungeon: root,
                        level,
                        id,
                        role,
                    })
                });

            // Keys and cells mean nothing in another layout.
            let visit = (root, dungeon.generation);
            if whereabouts.visit.replace(visit).is_some_and(|last| last != visit) {
                if let Some(mut keys) = keys {
                    *keys = default();
                }
                if let Some(mut seen) = seen {
                    *seen = default();
                }
                whereabouts.looked_from = None;
            }
        }
        if last_room.map(|last| last.room) != whereabouts.room() {
            if let Some(RoomEntered { entity, room, dungeon, level, id, role }) = last_room {
                commands.trigger(RoomLeft { entity, room, dungeon, level, id, role });
            }
            if let Some(entered) = whereabouts.room {
                commands.trigger(entered);
            }
        }
    }
}

/// Each adventurer looks again from each new cell, and when a gate has opened.
pub(super) fn update_seen(
    mut adventurers: Query<(&Adventurer, &mut Whereabouts, &mut Seen)>,
    dungeons: Dungeons,
) {
    for found in dungeons.all() {
        let dungeon = found.dungeon;
        for (adventurer, mut whereabouts, mut seen) in &mut adventurers {
            let Some(Stance { place, position }) = whereabouts.stance_in(found.root) else {
                continue;
            };
            let now = (place, dungeon.levels.get(place.level).map_or(0, |level| level.revision));
            if whereabouts.looked_from.replace(now) != Some(now) {
                let range = found.local_length(adventurer.sight);
                let new = seen.bypass_change_detection().look(
                    &dungeon.layout,
                    dungeon.kit(),
                    position,
                    range,
                );
                if !new.is_empty() {
                    seen.set_changed();
                }
            }
        }
    }
}
