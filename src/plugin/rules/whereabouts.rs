//! Who is where.

use bevy::prelude::*;

use super::Adventurer;
use crate::layout::{Facing, Level, Place, RoomId, RoomRole, Side};
use crate::play::{KeyRing, Seen};
use crate::plugin::Dungeons;
use crate::plugin::whole::Whole;

/// How far from the middle of a gate it is in reach, in cells.
const REACH: f32 = 1.05;

/// Where an entity is in the dungeon, going by its origin. Add it, and the rules keep it up to date.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct Whereabouts {
    pub(super) standing: Option<Standing>,
    room: Option<RoomEntered>,
    /// The root of the dungeon that it was last in, and which of its layouts that had.
    visit: Option<(Entity, u64)>,
    /// Where it last looked round, and the revision of that level then.
    looked: Option<(Place, u64)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    /// The root of the whole dungeon, and of the level.
    pub root: Entity,
    pub level: Entity,
    pub place: Place,
    /// In the space of the whole dungeon.
    pub position: Vec3,
    gate: Option<Entity>,
}

impl Whereabouts {
    /// Its level and its cell, unless it is in no dungeon.
    pub fn place(&self) -> Option<Place> {
        Some(self.standing?.place)
    }

    /// The root of its level, which has the [`Dungeon`](crate::plugin::Dungeon).
    pub fn dungeon(&self) -> Option<Entity> {
        Some(self.standing?.level)
    }

    /// The entity of its room, which has a [`DungeonRoom`](crate::plugin::DungeonRoom).
    pub fn room(&self) -> Option<Entity> {
        Some(self.room?.room)
    }

    /// The nearest gate that is within about a cell, and not behind a wall. It may be a secret one.
    pub fn gate_in_reach(&self) -> Option<Entity> {
        self.standing?.gate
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
    /// The root of its level.
    pub dungeon: Entity,
    /// Its place in that level's layout.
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
    /// The root of its level.
    pub dungeon: Entity,
    /// Its place in that level's layout.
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
    let wholes = Vec::from_iter(dungeons.all());
    for (entity, mut whereabouts, keys, seen) in &mut visitors {
        let Ok(pose) = transforms.compute_global_transform(entity) else { continue };
        let whole = Whole::holding(&wholes, pose.translation());
        whereabouts.standing = whole.map(|whole| stand(whole, pose.translation()));
        if let Some(whole) = whole {
            let visit = (whole.root, whole.parts[0].1.layouts);
            // Keys and cells mean nothing in another layout.
            if whereabouts.visit.replace(visit).is_some_and(|last| last != visit) {
                keys.into_iter().for_each(|mut keys| *keys = default());
                seen.into_iter().for_each(|mut seen| *seen = default());
                whereabouts.looked = None;
            }
        }

        let room = whole.zip(whereabouts.place()).and_then(|(whole, place)| {
            let (dungeon, on_it) = whole.parts[place.level];
            let room = on_it.layout.room_at(place.cell)?;
            let (id, role) = (room.id, room.role);
            Some(RoomEntered { entity, room: on_it.room_entity(id)?, dungeon, id, role })
        });
        let before = std::mem::replace(&mut whereabouts.room, room);
        if before.map(|it| it.room) != whereabouts.room() {
            if let Some(RoomEntered { entity, room, dungeon, id, role }) = before {
                commands.trigger(RoomLeft { entity, room, dungeon, id, role });
            }
            room.into_iter().for_each(|entered| commands.trigger(entered));
        }
    }
}

fn stand(whole: &Whole, position: Vec3) -> Standing {
    let (place, position) = (whole.place_at(position), whole.local(position));
    let (level, dungeon) = whole.parts[place.level];
    let size = whole.kit().cell_size();
    let distance = |side: &Side| side.to_world(size).xz().distance(position.xz());
    let gates = gates_about(place, &dungeon.layout).filter(|side| distance(side) < REACH * size);
    let nearest = gates.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let gate = nearest.and_then(|side| dungeon.gate_entity(side));
    Standing { root: whole.root, level, place, position, gate }
}

/// The gates of a cell, and of those that it opens on.
fn gates_about(Place { cell, .. }: Place, layout: &Level) -> impl Iterator<Item = Side> {
    let ways = Facing::ALL.map(|to| cell.side(to)).into_iter().filter(|&it| layout.can_cross(it));
    let sides =
        ways.map(Side::beyond).chain([cell]).flat_map(|it| Facing::ALL.map(|to| it.side(to)));
    sides.filter(|&side| layout.gate_on(side).is_some())
}

/// Each adventurer looks again from each new cell, and when a gate has opened.
pub(super) fn look_round(
    mut adventurers: Query<(&Adventurer, &mut Whereabouts, &mut Seen)>,
    dungeons: Dungeons,
) {
    for whole in dungeons.all() {
        for (adventurer, mut whereabouts, mut seen) in &mut adventurers {
            let Some(at) = whereabouts.standing.filter(|it| it.root == whole.root) else {
                continue;
            };
            let now = (at.place, whole.parts[at.place.level].1.revision);
            if whereabouts.looked.replace(now) != Some(now) {
                let range = whole.local_length(adventurer.sight);
                let new = seen.bypass_change_detection().look(
                    &whole.levels,
                    whole.kit(),
                    at.position,
                    range,
                );
                (!new.is_empty()).then(|| seen.set_changed());
            }
        }
    }
}
