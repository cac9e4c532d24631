//! One placed piece as an entity.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::cutaway::Lowering;
use super::gate::Leaf;
use super::models::Part;
use super::patch::Blueprint;
use crate::assembly::Placed;
use crate::kit::Role;

/// One piece of the kit, in its place. Its meshes are on this entity or below it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref)]
#[require(Transform, Visibility)]
pub struct DungeonPiece(Placed);

/// Spawns `placed` below `parent`, which stands at `parent_pose` in the dungeon.
pub(super) fn spawn(
    commands: &mut Commands,
    parent: Entity,
    parent_pose: Transform,
    placed: Placed,
    blueprint: &Blueprint,
) -> Entity {
    let Blueprint { layout, models, cutaway, .. } = blueprint;
    let (piece, model) = (models.kit.piece(placed.piece), models.of(placed.piece));

    let unturn = parent_pose.rotation.inverse();
    let mut transform = Transform {
        translation: unturn * (placed.translation - parent_pose.translation),
        rotation: unturn * placed.rotation(),
        scale: placed.scale,
    };
    let mut visibility = Visibility::Inherited;
    let lowering =
        Lowering::of(&placed, layout, &models.kit).map(|lowering| lowering.settled(*cutaway));
    if let Some(lowering) = &lowering {
        (transform.scale.y, visibility) = lowering.pose(&placed);
    }

    let tint = placed.key.filter(|_| placed.role == Role::Key).map(|key| models.key_material(key));
    let tinted =
        |(mesh, material): &Part| (mesh.clone(), tint.as_ref().unwrap_or(material).clone());
    let base = (DungeonPiece(placed), transform, visibility, ChildOf(parent));
    // Most pieces are one mesh, and so cost one entity.
    let mut entity = match &model.fixed[..] {
        [only] => commands.spawn((base, tinted(only))),
        parts => {
            let mut entity = commands.spawn(base);
            for part in parts {
                entity.with_child(tinted(part));
            }
            entity
        }
    };
    if let Some(lowering) = lowering {
        entity.insert(lowering);
    }

    let is_open = placed.side().and_then(|side| layout.gate_on(side)).is_some_and(|gate| gate.open);
    for (leaf, parts) in piece.leaves.iter().zip(&model.leaves) {
        for part in parts {
            entity.with_child((Leaf::new(placed.motion(leaf), is_open), part.clone()));
        }
    }
    let glows = piece.meshes.iter().any(|mesh| mesh.material.emissive != Vec3::ZERO);
    if let Some(flame) = piece.flame.filter(|_| !glows) {
        let tall = Transform::from_translation(flame).with_scale(Vec3::new(1.0, 1.5, 1.0));
        entity.with_child((models.flame.clone(), tall, NotShadowCaster));
    }
    entity.id()
}
