//! The tint of a sealed boss room. Light can only add, and red added to a pale floor is pink. So the
//! room is wrapped in a mesh with multiplicative blending, which takes the other colours out.

use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;

use super::{DungeonLight, LitLevel, LitLevels};
use crate::kit::{self, Kit};
use crate::layout::{Level, Room};
use crate::plugin::material;

/// How much of the other colours it takes away, and how much of the seal's own is left.
const DEPTH: f32 = 0.82;
const BRIGHTNESS: f32 = 0.8;
/// Its height, as a share of the walls': just below their tops.
const HEIGHT: f32 = 0.96;

/// The tint of one level, while its boss room is sealed.
#[derive(Component, Default)]
pub(in crate::plugin) struct BossTint {
    entity: Option<Entity>,
    /// The level's revision and settings when it was last updated.
    made_for: Option<(u64, DungeonLight)>,
}

pub(in crate::plugin) fn tint_boss_room(
    mut commands: Commands,
    mut levels: Query<(Entity, &mut BossTint)>,
    lit: LitLevels,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (entity, mut tint) in &mut levels {
        let Some(LitLevel { level, spawned, models, light }) = lit.get(entity) else { continue };
        if tint.made_for.replace((spawned.revision, light)) == Some((spawned.revision, light)) {
            continue;
        }
        if let Some(old) = tint.entity.take() {
            commands.entity(old).try_despawn();
        }
        let kit = &models.kit;
        let sealed = level.boss_room().filter(|_| light.brightness > 0.0 && level.is_boss_sealed());
        let Some(room) = sealed else { continue };
        let hue = kit.lighting().sealed / kit.lighting().sealed.max_element().max(f32::EPSILON);
        let multiply = StandardMaterial {
            base_color: LinearRgba::from_vec3(Vec3::ONE.lerp(hue, DEPTH) * BRIGHTNESS).into(),
            alpha_mode: AlphaMode::Multiply,
            unlit: true,
            ..default()
        };
        let model =
            (Mesh3d(meshes.add(around(room, level, kit))), MeshMaterial3d(materials.add(multiply)));
        let shadowless = (NotShadowCaster, NotShadowReceiver);
        tint.entity =
            Some(commands.spawn((Name::new("Boss tint"), model, shadowless, ChildOf(entity))).id());
    }
}

/// The lid and the sides of the space that `room` fills, facing out.
fn around(room: &Room, level: &Level, kit: &Kit) -> Mesh {
    let (size, up) = (kit.cell_size(), Vec3::Y * HEIGHT * kit.wall_height());
    let mut mesh = kit::Mesh::default();
    let mut add = |corners: [Vec3; 4]| {
        let first = mesh.positions.len() as u32;
        mesh.positions.extend(corners);
        mesh.normals.extend([Vec3::Y; 4]);
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    };
    for row in room.cells.chunk_by(|a, b| a.offset(1, 0) == *b) {
        let (west, east) = (row[0], row[row.len() - 1]);
        let corners = [(west, -0.5, -0.5), (west, -0.5, 0.5), (east, 0.5, 0.5), (east, 0.5, -0.5)];
        add(corners.map(|(cell, x, z)| cell.to_world(size) + vec3(x, 0.0, z) * size + up));
    }
    let sides = room.cells.iter().flat_map(|cell| cell.sides());
    for side in
        sides.filter(|side| level.room_at(side.beyond()).is_none_or(|other| other.id != room.id))
    {
        let (middle, along) = (side.to_world(size), side.facing.left().to_world() * size / 2.0);
        let foot = middle.with_y(level.position_of(side.cell, kit).y.min(0.0));
        add([foot - along, foot + along, middle + along + up, middle - along + up]);
    }
    material::mesh(&mesh)
}
