//! Draws a 3D pin on each generated enemy, loot or trap marker.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use undercroft::plugin::{Dungeon, DungeonMarker};

/// The colour of each kind, in sRGB.
pub const PIN_COLORS: [(&str, [u8; 3]); 3] =
    [("enemy", [255, 40, 40]), ("loot", [255, 215, 40]), ("trap", [170, 70, 255])];

/// The height of a pin, in cells.
const HEIGHT: f32 = 0.75;

/// One pin for each of [`PIN_COLORS`]. Their shapes differ too, for colour-blind users.
#[derive(Resource)]
struct Pins([(Mesh3d, MeshMaterial3d<StandardMaterial>); 3]);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, make_pins).add_observer(spawn_pin);
}

fn make_pins(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let heads: [Mesh; 3] = [
        Sphere::new(0.2).mesh().uv(12, 8),
        Cuboid::from_length(0.3).into(),
        Cone::new(0.22, 0.4).into(),
    ];
    let mut colors = PIN_COLORS.map(|(_, color)| Srgba::from_u8_array_no_alpha(color)).into_iter();
    commands.insert_resource(Pins(heads.map(|head| {
        let mut pin = head.translated_by(Vec3::Y * 0.9);
        _ = pin.merge(&Mesh::from(Cylinder::new(0.035, 0.8)).translated_by(Vec3::Y * 0.4));
        let color = colors.next().unwrap_or_default();
        let material = StandardMaterial { unlit: true, ..Color::from(color).into() };
        (Mesh3d(meshes.add(pin)), MeshMaterial3d(materials.add(material)))
    })));
}

/// A marker keeps its entity through a kit swap, and then gets a pin of that kit's size.
fn spawn_pin(
    put: On<Insert, DungeonMarker>,
    mut commands: Commands,
    markers: Query<&DungeonMarker>,
    parents: Query<&ChildOf>,
    dungeons: Query<&Dungeon>,
    pins: Res<Pins>,
) {
    let Ok(marker) = markers.get(put.entity) else { return };
    let kind = PIN_COLORS.iter().position(|&(name, _)| name == marker.name && !marker.is_by_hand);
    let mut entity = commands.entity(put.entity);
    entity.despawn_children();
    if let Some((kind, dungeon)) = kind.zip(dungeons.get(parents.root_ancestor(put.entity)).ok()) {
        let size = Transform::from_scale(Vec3::splat(HEIGHT * dungeon.kit().cell_size()));
        entity.with_child((pins.0[kind].clone(), size, NotShadowCaster));
    }
}
