//! One placed piece as an entity.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::DungeonRoom;
use super::cutaway::Lowering;
use super::gate::Leaf;
use super::models::Part;
use super::patch::Blueprint;
use crate::assembly::Placed;
use crate::kit::{Role, Tag};

/// One piece of the kit, in its place. Its meshes are on this entity or below it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref)]
#[require(Transform, Visibility)]
pub struct DungeonPiece(Placed);

/// Raised on each [`DungeonPiece`] as it appears, which may be many times as the camera moves.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PieceSpawned {
    /// The piece.
    pub entity: Entity,
    /// The root of its dungeon.
    pub dungeon: Entity,
    /// What it is, and where in the space of its level.
    pub placed: Placed,
    /// For a prop, what kind.
    pub tag: Option<Tag>,
    /// The room that it [goes with](Placed::room).
    pub room: Option<DungeonRoom>,
}

/// The transform that puts `placed` in its place, below an entity that stands at `parent_pose`.
pub(super) fn pose_below(parent_pose: Transform, placed: &Placed) -> Transform {
    let unturn = parent_pose.rotation.inverse();
    Transform {
        translation: unturn * (placed.translation - parent_pose.translation),
        rotation: unturn * placed.rotation(),
        scale: placed.scale,
    }
}

/// Spawns `placed` below `parent`, which stands at `parent_pose` on its level. A tile that is `cut`
/// has those parts, even if the game has a scene for whole ones.
pub(super) fn spawn(
    commands: &mut Commands,
    (parent, parent_pose): (Entity, Transform),
    placed: Placed,
    cut: Option<&[Part]>,
    blueprint: &Blueprint,
) -> Entity {
    let Blueprint { level, level_index, models, cutaway, .. } = blueprint;
    let placed = Placed { level: *level_index, ..placed };
    let piece = models.kit.piece(placed.piece);
    let mut transform = pose_below(parent_pose, &placed);
    let mut visibility = Visibility::Inherited;
    let lowering =
        Lowering::of(&placed, level, &models.kit).map(|lowering| lowering.settled(*cutaway));
    if let Some(lowering) = &lowering {
        (transform.scale.y, visibility) = lowering.pose(&placed);
    }

    let base = (DungeonPiece(placed), transform, visibility, ChildOf(parent));
    let entity =
        match blueprint.scenes.of_piece(piece, level, &models.kit).filter(|_| cut.is_none()) {
            Some(scene) => {
                let entity = commands.spawn(base).id();
                scene.spawn(commands, entity);
                entity
            }
            None => spawn_model(commands, base, placed, cut, blueprint),
        };
    if let Some(lowering) = lowering {
        commands.entity(entity).insert(lowering);
    }
    let room = placed.room(level).map(|room| DungeonRoom::new(*level_index, room));
    commands.trigger(PieceSpawned {
        entity,
        dungeon: blueprint.root,
        placed,
        tag: piece.tag,
        room,
    });
    entity
}

fn spawn_model(
    commands: &mut Commands,
    base: impl Bundle,
    placed: Placed,
    cut: Option<&[Part]>,
    blueprint: &Blueprint,
) -> Entity {
    let Blueprint { level, models, .. } = blueprint;
    let (piece, model) = (models.kit.piece(placed.piece), models.of(placed.piece));
    let tint = placed.key.filter(|_| placed.role == Role::Key).map(|key| models.key_material(key));
    let tinted =
        |(mesh, material): &Part| (mesh.clone(), tint.as_ref().unwrap_or(material).clone());
    // Most pieces are one mesh, and so cost one entity.
    let mut entity = match cut.unwrap_or(&model.fixed) {
        [only] => commands.spawn((base, tinted(only))),
        parts => {
            let mut entity = commands.spawn(base);
            for part in parts {
                entity.with_child(tinted(part));
            }
            entity
        }
    };
    let is_open = placed.side().and_then(|side| level.gate_on(side)).is_some_and(|gate| gate.open);
    for (leaf, parts) in piece.leaves.iter().zip(&model.leaves) {
        for part in parts {
            entity.with_child((Leaf::new(placed.motion(leaf), is_open), part.clone()));
        }
    }
    if let Some(flame) = piece.bare_flame() {
        let tall = Transform::from_translation(flame).with_scale(Vec3::new(1.0, 1.5, 1.0));
        entity.with_child((models.flame.clone(), tall, NotShadowCaster));
    }
    entity.id()
}
