//! The pall over a sealed boss room. Light can only add, and red added to a pale floor is pink. So
//! the floor is also veiled, which takes the other colours out of whatever light falls there.

use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;

use super::DungeonLight;
use crate::kit;
use crate::layout::Cell;
use crate::plugin::{Dungeon, material};

/// How much of the other colours it takes away, and how much of the seal's own is left.
const DEPTH: f32 = 0.9;
const BRIGHTNESS: f32 = 0.62;
/// Its height, in cells: just over the floor and its rugs.
const HEIGHT: f32 = 0.016;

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
        let model = (
            Mesh3d(meshes.add(over(&room.cells, kit.cell_size()))),
            MeshMaterial3d(materials.add(veil)),
        );
        let shadowless = (NotShadowCaster, NotShadowReceiver);
        pall.entity =
            Some(commands.spawn((Name::new("Pall"), model, shadowless, ChildOf(root))).id());
    }
}

/// A rectangle over each unbroken row of `cells`.
fn over(cells: &[Cell], size: f32) -> Mesh {
    let mut mesh = kit::Mesh::default();
    for row in cells.chunk_by(|a, b| a.offset(1, 0) == *b) {
        let (west, east, first) = (row[0], row[row.len() - 1], mesh.positions.len() as u32);
        let corners = [(west, -0.5, -0.5), (west, -0.5, 0.5), (east, 0.5, 0.5), (east, 0.5, -0.5)];
        mesh.positions
            .extend(corners.map(|(cell, x, z)| cell.to_world(size) + vec3(x, HEIGHT, z) * size));
        mesh.normals.extend([Vec3::Y; 4]);
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    material::mesh(&mesh)
}
