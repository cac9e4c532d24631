//! The pall over a sealed boss room. Light can only add, and red added to a pale floor is pink. So
//! the room is also seen through a veil, which takes the other colours out of whatever lights it.

use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;

use super::DungeonLight;
use crate::kit::{self, Kit};
use crate::layout::{Facing, Level, Room};
use crate::plugin::{Dungeon, material};

/// How much of the other colours it takes away, and how much of the seal's own is left.
const DEPTH: f32 = 0.82;
const BRIGHTNESS: f32 = 0.8;
/// Its height, for that of the walls: just below their tops.
const HEIGHT: f32 = 0.96;

/// The pall of one root, while its boss room is sealed.
#[derive(Component, Default)]
pub(in crate::plugin) struct Pall {
    entity: Option<Entity>,
    /// The dungeon's revision and settings when it was last looked at.
    made_for: Option<(u64, DungeonLight)>,
}

pub(in crate::plugin) fn spread_pall(
    mut commands: Commands,
    mut roots: Query<(Entity, &mut Pall, &Dungeon, &DungeonLight)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (root, mut pall, dungeon, &light) in &mut roots {
        if pall.made_for.replace((dungeon.revision, light)) == Some((dungeon.revision, light)) {
            continue;
        }
        pall.entity.take().into_iter().for_each(|old| commands.entity(old).try_despawn());
        let (layout, kit) = (&dungeon.layout, dungeon.kit());
        let sealed =
            layout.boss_room().filter(|_| light.brightness > 0.0 && layout.is_boss_sealed());
        let Some(room) = sealed else { continue };
        let hue = kit.lighting().sealed / kit.lighting().sealed.max_element().max(f32::EPSILON);
        let veil = StandardMaterial {
            base_color: LinearRgba::from_vec3(Vec3::ONE.lerp(hue, DEPTH) * BRIGHTNESS).into(),
            alpha_mode: AlphaMode::Multiply,
            unlit: true,
            ..default()
        };
        let model =
            (Mesh3d(meshes.add(around(room, layout, kit))), MeshMaterial3d(materials.add(veil)));
        let shadowless = (NotShadowCaster, NotShadowReceiver);
        pall.entity =
            Some(commands.spawn((Name::new("Pall"), model, shadowless, ChildOf(root))).id());
    }
}

/// The lid and the sides of the space that `room` fills, facing out.
fn around(room: &Room, layout: &Level, kit: &Kit) -> Mesh {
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
    let sides = room.cells.iter().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing)));
    for side in sides.filter(|it| layout.room_at(it.beyond()).is_none_or(|it| it.id != room.id)) {
        let (middle, along) = (side.to_world(size), side.facing.left().to_world() * size / 2.0);
        let foot = middle.with_y(layout.position_of(side.cell, kit).y.min(0.0));
        add([foot - along, foot + along, middle + along + up, middle - along + up]);
    }
    material::mesh(&mesh)
}
