//! Real downloads, given as bare folders, and the Khronos sample models.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;
use tempfile::TempDir;
use undercroft::assembly::Options;
use undercroft::check::{Checker, check};
use undercroft::generate::generate;
use undercroft::glam::Vec3;
use undercroft::kit::{Motion, Role, Tag, Walls};
use undercroft::layout::GateKind;
use undercroft::recipe::{Generator, Setting, Theme};
use undercroft::{Kit, Recipe};
use walkdir::WalkDir;

use super::{
    assert_box, assert_passes_check, first, gate_for, maker, names, source_of, wide_gate_for,
};
use crate::support::{optional_samples, sample};

/// Each download: its cell and wall height, its floor, wall, door and boss gate.
const KITS: [(&str, [f32; 2], [&str; 4]); 15] = [
    ("kits/kaykit-dungeon", [4.0, 4.0], ["floor_tile_large", "wall", "wall_doorway", "wall_gated"]),
    ("kits/kaykit-prototype", [4.0, 4.0], ["Floor", "Wall", "Wall_Doorway", "Wall_Doorway"]),
    (
        "kits/kenney-building",
        [2.0, 2.4],
        ["floor", "wall", "wall-doorway-square", "wall-doorway-wide-square"],
    ),
    ("kits/kenney-mini-dungeon", [1.0, 1.0], ["floor", "wall", "wall-opening", "wall-opening"]),
    (
        "kits/kenney-modular-dungeon",
        [4.0, 4.05],
        ["template-floor", "template-wall", "gate-door", "gate-metal-bars"],
    ),
    ("more-kits/kenney-mini-arena", [1.0, 1.0], ["floor", "wall", "wall-gate", "wall-gate"]),
    ("more-kits/kenney-retro-fantasy", [1.0, 1.0], ["floor", "wall", "wall-door", "wall-gate"]),
    (
        "more-kits/kenney-space-station",
        [1.0, 1.0],
        ["floor", "wall", "wall-door", "wall-door-wide"],
    ),
    ("more-kits/one-file-dungeon", [3.0, 3.0], ["Floor", "Full Wall", "DoorWALL", "WallGate"]),
    (
        "more-kits/quaternius-dungeon",
        [2.045, 2.039],
        ["ModularFloor", "ModularStoneWall", "Entrance", "Entrance"],
    ),
    (
        "other-makers/brokenvector-fbx",
        [4.0, 5.183],
        ["FloorTIle", "Dungeon_Wall_Var3", "Dungeon_Passage", "Holefix_Single"],
    ),
    ("other-makers/cats", [3.0, 3.0], ["floorB-col", "wallA-col", "wallB-col", "wallB-col"]),
    ("other-makers/dcjam", [5.0, 5.0], ["db_floor", "db_wall", "db_doorway", "db_doorway"]),
    (
        "other-makers/hubs",
        [4.0, 4.5],
        [
            "Floor_Plat_4x4_Base",
            "Wall_4x45_Base",
            "Wall_4x45_Door_1x2_375_Base",
            "Wall_4x45_Door_2x2_375_Base",
        ],
    ),
    ("other-makers/rgsdev", [2.106, 3.062], ["floor", "brick wall", "door arc", "door arc"]),
];

fn bare(name: &str) -> Kit {
    Kit::open(sample(&format!("kits/{name}"))).unwrap()
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn each_download_gets_its_own_pieces_and_passes_check() {
    for (path, size, expected) in KITS {
        let folder = sample(path);
        let kit = Kit::open(&folder).unwrap();
        let gates = [GateKind::Door, GateKind::Boss].map(|kind| gate_for(&kit, kind).name.as_str());
        let chosen = [names(&kit, Role::Floor)[0], names(&kit, Role::Wall)[0], gates[0], gates[1]];
        assert_eq!(([kit.cell_size(), kit.wall_height()], chosen), (size, expected), "{path}");
        for width in [2, 3] {
            let boss = wide_gate_for(&kit, GateKind::Boss, width);
            assert_eq!(source_of(boss), Some(expected[3]), "{path}, {width} wide");
        }
        assert!(Kit::open(&folder).unwrap() == kit, "{path} was fitted in another way");
        assert_passes_check(&kit, 0..2);
    }
}

#[test]
#[ignore = "checks 7,200 dungeons"]
fn each_kit_passes_check_on_100_seeds_with_and_without_a_ceiling() {
    let mut failures = Vec::new();
    let downloads = optional_samples(&KITS.map(|(path, ..)| path));
    for path in Kit::BUILT_IN.iter().map(Into::into).chain(downloads) {
        let checker = Checker::new(&Kit::open(&path).unwrap());
        for (seed, ceiling) in (0..100).flat_map(|seed| [(seed, false), (seed, true)]) {
            for generator in [Generator::Rooms, Generator::Keep] {
                let (mut recipe, mut options) = (Recipe::new(generator), Options::default());
                (recipe.seed, options.ceiling) = (seed, ceiling);
                recipe.set(Setting::Levels, (generator == Generator::Keep).then_some(2)).unwrap();
                let findings = checker.check(&generate(&recipe).unwrap(), options);
                failures.extend(
                    findings
                        .first()
                        .map(|finding| format!("{path:?}, {generator} {seed}: {finding}")),
                );
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

/// The findings of every kit on shaped keeps, caves and each theme.
fn findings_in_shapes_and_themes(seeds: std::ops::Range<u64>, kits: &[&str]) -> Vec<String> {
    let stacked = ["generator = 'keep'\nshapes = 60", "generator = 'caves'"]
        .map(|recipe| format!("{recipe}\nlevels = 2\nrelief = 50"));
    let themed = Theme::BUILT_IN.iter().map(|(name, _)| format!("theme = '{name}'"));
    let recipes = stacked.into_iter().chain(themed).flat_map(|recipe| {
        seeds.clone().map(move |seed| format!("version = 3\nseed = {seed}\n{recipe}"))
    });
    let layouts = Vec::from_iter(
        recipes.map(|text| (generate(&Recipe::from_toml(text.as_bytes()).unwrap()).unwrap(), text)),
    );
    let mut failures = Vec::new();
    for path in Kit::BUILT_IN.iter().map(Into::into).chain(optional_samples(kits)) {
        let checker = Checker::new(&Kit::open(&path).unwrap());
        for (layout, recipe) in &layouts {
            let findings = checker.check(layout, Options::default());
            failures.extend(findings.first().map(|first| format!("{path:?}, {recipe:?}: {first}")));
        }
    }
    failures
}

/// These have arched bays, blocks, kerbs, double-sided models and a floor of small tiles.
#[test]
fn shapes_and_themes_pass_check_in_the_most_awkward_kits() {
    let kits = [
        "kits/kaykit-dungeon",
        "kits/kenney-mini-dungeon",
        "more-kits/kenney-space-station",
        "more-kits/one-file-dungeon",
    ];
    assert_eq!(findings_in_shapes_and_themes(0..2, &kits), [""; 0]);
}

#[test]
#[ignore = "checks 14,700 dungeons"]
fn each_kit_passes_check_on_100_seeds_of_shapes_caves_and_every_theme() {
    assert_eq!(findings_in_shapes_and_themes(0..100, &KITS.map(|(path, ..)| path)), [""; 0]);
}

/// A copy in which every model, node and mesh has a number for its name. Gives the old names too.
fn without_names(folder: &Path) -> (TempDir, BTreeMap<String, String>) {
    let (copy, mut old) = (TempDir::new().unwrap(), BTreeMap::new());
    let mut rename = |name: &str| {
        let new = format!("{}", old.len() * 7919 % 10_007);
        old.insert(new.clone(), name.to_owned());
        new
    };
    let files = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    for file in files.filter(|entry| entry.file_type().is_file()) {
        let (path, mut bytes) = (file.path(), std::fs::read(file.path()).unwrap());
        let mut place = path.strip_prefix(folder).unwrap().to_owned();
        if let Some(end @ ("glb" | "gltf")) =
            path.extension().and_then(|extension| extension.to_str())
        {
            let glb = gltf::Glb::from_slice(&bytes).ok();
            let text = glb.as_ref().map_or(&bytes[..], |glb| &glb.json);
            let mut json: Value = serde_json::from_slice(text).unwrap();
            for list in ["nodes", "meshes"] {
                for item in json[list].as_array_mut().unwrap() {
                    item["name"] = rename(item["name"].as_str().unwrap_or_default()).into();
                }
            }
            bytes = match glb {
                Some(glb) => maker::glb((json, glb.bin.unwrap().into())),
                None => json.to_string().into(),
            };
            place.set_file_name(format!("{}.{end}", rename(&file.file_name().to_string_lossy())));
        }
        maker::write(copy.path(), place.to_str().unwrap(), bytes);
    }
    (copy, old)
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn downloads_with_meaningless_names_pass_with_their_own_wall() {
    let mut strays = Vec::new();
    for (path, ..) in KITS.into_iter().filter(|(path, ..)| !path.starts_with("other-makers")) {
        let folder = sample(path);
        let (copy, old) = without_names(&folder);
        let kit = Kit::open(copy.path()).unwrap();
        let wall = old.get(names(&kit, Role::Wall)[0]).cloned().unwrap_or_default();
        let findings =
            check(&generate(&Recipe::new(Generator::Rooms)).unwrap(), &kit, Options::default());
        if !wall.to_lowercase().contains("wall") || !findings.is_empty() {
            strays.push((path, wall, findings.into_iter().next()));
        }
    }
    assert!(strays.len() <= 2, "{strays:#?}");
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn kaykit_accounts_for_every_model_and_uses_its_small_tiles() {
    let kit = bare("kaykit-dungeon");
    let used = kit.pieces().iter().filter_map(|piece| piece.file.as_ref());
    let left_out = kit.left_out().iter().map(|unused| &unused.model.file);
    assert_eq!(used.collect::<BTreeSet<_>>().len() + left_out.count(), 203);
    assert!(names(&kit, Role::Floor).contains(&"floor_tile_small_broken_A"));
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn kaykit_has_one_texture_and_tagged_props() {
    let kit = bare("kaykit-dungeon");
    let meshes = kit.pieces().iter().flat_map(|piece| piece.posed(0.0));
    let textures = meshes.filter_map(|(mesh, _)| mesh.material.base_color_texture.as_ref());
    assert_eq!(textures.map(Arc::as_ptr).collect::<BTreeSet<_>>().len(), 1);
    let walls = names(&kit, Role::Wall);
    assert_eq!(walls[..4], ["wall", "wall_scaffold", "wall_arched", "wall_cracked"]);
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
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn kaykit_rooms_get_its_special_walls_and_the_props_that_it_lacks() {
    let kit = bare("kaykit-dungeon");
    for (purpose, expected) in [
        ("library", ["wall_shelves", "fallback bookcase"]),
        ("cell block", ["wall_gated", "fallback cage"]),
        ("ruin", ["wall_broken", "floor_dirt_large"]),
        ("boss hall", ["wall", "fallback throne"]),
    ] {
        let placed = super::placed_for(purpose, &kit);
        assert!(expected.iter().all(|&name| placed.contains(name)), "{purpose}: {placed:?}");
    }
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn kenney_modular_faces_the_floor_and_bars_the_boss_room() {
    let kit = bare("kenney-modular-dungeon");
    assert_eq!(first(&kit, Role::Wall).fit.rotation.y, 180.0);
    assert_eq!(first(&kit, Role::Floor).meshes[0].triangles().count(), 2, "they are stored twice");
    let boss = gate_for(&kit, GateKind::Boss);
    assert!(
        boss.name == "gate-metal-bars" && matches!(boss.leaves[0].motion, Motion::Slide { .. })
    );
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn the_worked_example_loads() {
    let models = sample("kits/kaykit-dungeon/gltf");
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
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn khronos_models_load_as_their_makers_measured_them() {
    let root = sample("gltf");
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

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn each_door_is_as_wide_as_its_maker_made_it() {
    for (name, width) in [
        ("kaykit-dungeon", 2.0),
        ("kaykit-prototype", 1.6),
        ("kenney-building", 0.9),
        ("kenney-mini-dungeon", 0.8),
        ("kenney-modular-dungeon", 3.0),
    ] {
        let kit = bare(name);
        let found = gate_for(&kit, GateKind::Door).opening.unwrap().size().x;
        assert!((found - width).abs() < 0.01, "{name}: {found}");
    }
}
