//! Real downloads, given as bare folders, and the Khronos sample models.

use std::collections::BTreeSet;
use std::sync::Arc;

use undercroft::Kit;
use undercroft::glam::Vec3;
use undercroft::kit::{Motion, Role, Tag, Walls};
use undercroft::layout::GateKind;

use super::{assert_box, assert_passes_check, first, gate_for, maker, names};
use crate::support::sample;

fn bare(name: &str) -> Option<Kit> {
    Some(Kit::open(sample(&format!("kits/{name}"))?).unwrap())
}

#[test]
fn each_download_is_measured_and_passes_check() {
    for (name, cell, height, floor, wall, opening) in [
        ("kaykit-dungeon", 4.0, 4.0, "floor_tile_large", "wall", 2.0),
        ("kaykit-prototype", 4.0, 4.0, "Floor", "Wall", 1.6),
        ("kenney-building", 2.0, 2.4, "floor", "wall", 0.9),
        ("kenney-mini-dungeon", 1.0, 1.0, "floor", "wall", 0.8),
        ("kenney-modular-dungeon", 4.0, 4.05, "template-floor", "template-wall", 3.0),
    ] {
        let Some(kit) = bare(name) else { return };
        assert_eq!((kit.cell_size(), kit.wall_height()), (cell, height), "{name}");
        assert_eq!((names(&kit, Role::Floor)[0], names(&kit, Role::Wall)[0]), (floor, wall));
        assert_eq!(kit.walls() == Walls::Blocks, name == "kenney-mini-dungeon");
        assert!(
            (gate_for(&kit, GateKind::Door).opening.unwrap().size().x - opening).abs() < 0.01,
            "{name}"
        );
        assert_passes_check(&kit, 0..2);
    }
}

#[test]
fn kaykit_has_one_texture_and_tagged_props() {
    let Some(kit) = bare("kaykit-dungeon") else { return };
    let meshes = kit.pieces().iter().flat_map(|piece| piece.posed(0.0));
    let textures = meshes.filter_map(|(mesh, _)| mesh.material.base_color_texture.as_ref());
    assert_eq!(textures.map(Arc::as_ptr).collect::<BTreeSet<_>>().len(), 1);
    assert_eq!(names(&kit, Role::Wall), ["wall", "wall_arched", "wall_cracked", "wall_scaffold"]);
    assert_eq!(names(&kit, Role::Torch), ["torch_mounted"]);
    let tag =
        |name| kit.in_role(Role::Prop).find(|prop| prop.name == name).and_then(|prop| prop.tag);
    assert_eq!(
        ["keg", "bed_floor", "shelves", "banner_red", "chest_gold", "coin", "barrier_column"]
            .map(tag),
        [
            Some(Tag::Storage),
            Some(Tag::Bed),
            Some(Tag::Hanging),
            Some(Tag::Hanging),
            Some(Tag::Treasure),
            None,
            None
        ]
    );
}

#[test]
fn kenney_modular_faces_the_floor_and_bars_the_boss_room() {
    let Some(kit) = bare("kenney-modular-dungeon") else { return };
    assert_eq!(first(&kit, Role::Wall).fit.rotation.y, 180.0);
    assert_eq!(first(&kit, Role::Floor).meshes[0].triangles().count(), 2, "they are stored twice");
    let boss = gate_for(&kit, GateKind::Boss);
    assert!(
        boss.name == "gate-metal-bars" && matches!(boss.leaves[0].motion, Motion::Slide { .. })
    );
}

#[test]
fn the_worked_example_loads() {
    let Some(models) = sample("kits/kaykit-dungeon/gltf") else { return };
    let root = format!("root = {}", toml::Value::from(models.to_str().unwrap()));
    let manifest =
        include_str!("../../../docs/examples/kaykit.toml").replace("root = \"gltf\"", &root);
    let folder = maker::folder([]);
    maker::write(folder.path(), "kit.toml", manifest);
    let kit = Kit::open(folder.path()).unwrap();
    assert_eq!(kit.name(), "KayKit Dungeon");
    assert_passes_check(&kit, 0..2);
}

#[test]
fn khronos_models_load_as_their_makers_measured_them() {
    let Some(root) = sample("gltf") else { return };
    let load = |file: &str| {
        let folder = maker::folder([]);
        let manifest = format!(
            "root = {}\nwall = {{ file = 'Box/glTF/Box.gltf' }}\n\
             prop = {{ file = '{file}', tag = 'storage', scale = 1, offset = [0, 0, 0] }}\n\
             floor = []\npost = []\ngate = []\nceiling = []\ntorch = []\nkey = []",
            toml::Value::from(root.to_str().unwrap())
        );
        maker::write(folder.path(), "kit.toml", manifest);
        Kit::open(folder.path()).map(|kit| first(&kit, Role::Prop).clone())
    };
    let (cube, square) = (([-0.5; 3], [0.5; 3]), ([0.0; 3], [1.0, 1.0, 0.0]));
    for (file, (min, max), triangles) in [
        ("Box/glTF/Box.gltf", cube, 12),
        ("Box/glTF-Binary/Box.glb", cube, 12),
        ("Box/glTF-Embedded/Box.gltf", cube, 12),
        ("Box With Spaces/glTF/Box With Spaces.gltf", ([-1.0; 3], [1.0; 3]), 12),
        ("BoxInterleaved/glTF-Binary/BoxInterleaved.glb", cube, 12),
        ("BoxVertexColors/glTF-Binary/BoxVertexColors.glb", ([0.0; 3], [1.0; 3]), 12),
        ("TriangleWithoutIndices/glTF/TriangleWithoutIndices.gltf", square, 1),
        ("SimpleSparseAccessor/glTF/SimpleSparseAccessor.gltf", ([0.0; 3], [6.0, 4.0, 0.0]), 12),
        (
            "NegativeScaleTest/glTF-Binary/NegativeScaleTest.glb",
            ([-5.162, -4.454, -0.5], [5.162, 4.454, 0.5]),
            7724,
        ),
        ("Unicode❤♻Test/glTF/Unicode❤♻Test.gltf", square, 2),
        ("MultipleScenes/glTF/MultipleScenes.gltf", square, 2),
    ] {
        let prop = load(file).unwrap();
        assert_box(prop.bounds, min, max);
        assert_eq!(
            prop.meshes.iter().map(|mesh| mesh.indices.len() / 3).sum::<usize>(),
            triangles,
            "{file}"
        );
        for mesh in &prop.meshes {
            let agree = |(corners, [a, b, c]): (&[u32], [_; 3])| {
                mesh.normals[corners[0] as usize].dot(Vec3::cross(b - a, c - a)) > 0.0
            };
            assert!(
                mesh.indices.chunks(3).zip(mesh.triangles()).all(agree),
                "{file} is inside out"
            );
        }
    }
    assert_eq!(Kit::open(root.join("Box With Spaces")).unwrap().walls(), Walls::Blocks);
    let quantized = load("AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf").unwrap().bounds;
    assert_box(quantized, [-1.0; 3], [1.0; 3]);
    assert!(
        load("Box/glTF-Draco/Box.gltf")
            .unwrap_err()
            .to_string()
            .contains("KHR_draco_mesh_compression")
    );
}
