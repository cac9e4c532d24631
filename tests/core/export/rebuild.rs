//! Rebuilds a dungeon as an engine would, from nothing but its JSON and the kit's files.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::Gltf;
use serde::de::DeserializeOwned;
use serde_json::Value;
use undercroft::export::{self, Format, Options};
use undercroft::generate::generate;
use undercroft::glam::{Mat4, Quat, Vec3};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Assembly, Kit, Recipe};

use super::glb::triangles;
use crate::support::sample;

fn read<T: DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

/// The corners of the triangles of a model, with any leaves open. None of them sinks.
fn corners_of(number: u64, json: &Value, geometry: &Gltf, folder: &Path) -> Vec<Vec3> {
    let model = &json["models"][number as usize];
    if model["changed"] == false {
        let file = Gltf::open(folder.join(model["file"].as_str().unwrap())).unwrap();
        let roots = file.default_scene().unwrap().nodes();
        let (corners, fit) =
            (roots.flat_map(|root| triangles(&file, &root)), read::<Mat4>(&model["fit"]));
        return corners.map(|corner| fit.transform_point3(corner)).collect();
    }
    let node = |name: String| {
        triangles(geometry, &geometry.nodes().find(|node| node.name() == Some(&name)).unwrap())
    };
    let mut corners = node(format!("model_{number}"));
    for (nth, leaf) in model["leaves"].as_array().into_iter().flatten().enumerate() {
        let open = |corner: Vec3| match leaf["swing"].as_f64() {
            Some(degrees) => {
                let (hinge, angle) = (read::<Vec3>(&leaf["hinge"]), (degrees as f32).to_radians());
                hinge + Quat::from_rotation_y(angle) * (corner - hinge)
            }
            None => corner + read::<Vec3>(&leaf["slide"]),
        };
        corners.extend(node(format!("model_{number}_leaf_{nth}")).into_iter().map(open));
    }
    corners
}

/// Whether each triangle of `some` is among `all`, unless it has no area. A file may repeat one.
fn is_within(some: &[Vec3], all: &[Vec3]) -> bool {
    let middle = |[a, b, c]: &[Vec3; 3]| (a + b + c) / 3.0;
    let middles = Vec::from_iter(all.as_chunks().0.iter().map(middle));
    let solid = some.as_chunks().0.iter().filter(|[a, b, c]| (b - a).cross(c - a).length() > 1e-6);
    solid.map(middle).all(|own| middles.iter().any(|other| other.abs_diff_eq(own, 1e-3)))
}

/// Gives the JSON.
fn assert_rebuilt(folder: &Path) -> Value {
    let mut recipe = Recipe::new(Generator::Keep);
    recipe.set(Setting::Levels, Some(2)).unwrap();
    let (layout, kit) = (generate(&recipe).unwrap(), Kit::open(folder).unwrap());
    let mut options = Options::default();
    options.assembly.ceiling = true;
    let file = export::to_bytes(Format::Json, &layout, Some(&kit), &options).unwrap();
    let json: Value = serde_json::from_slice(&file).unwrap();
    let (_, geometry) = json["geometry"].as_str().unwrap().split_once(";base64,").unwrap();
    let geometry = Gltf::from_slice(&BASE64_STANDARD.decode(geometry).unwrap()).unwrap();

    let mut models = std::collections::BTreeMap::new();
    let assembly = Assembly::new(&layout, &kit, options.assembly);
    for (level, pieces) in assembly.pieces().chunk_by(|a, b| a.level == b.level).enumerate() {
        let records = json["levels"][level]["pieces"].as_array().unwrap();
        assert_eq!(records.len(), pieces.len());
        for (record, placed) in records.iter().zip(pieces) {
            let (number, piece) = (record["model"].as_u64().unwrap(), kit.piece(placed.piece));
            let sinks = piece.leaves.iter().any(|leaf| placed.motion(leaf) != leaf.motion);
            assert_eq!(record["sinks_by"].is_number(), sinks);
            let [scale, translation] = ["scale", "translation"].map(|key| read(&record[key]));
            let pose = Mat4::from_scale_rotation_translation(
                scale,
                read(&record["rotation"]),
                translation,
            );
            assert!(pose.abs_diff_eq(placed.transform().into(), 1e-4));
            if let Some(known) = models.insert(number, placed.piece) {
                assert_eq!(known, placed.piece);
                continue;
            }
            let rebuilt = corners_of(number, &json, &geometry, folder);
            let real = Vec::from_iter(piece.posed(1.0).flat_map(|(mesh, pose)| {
                mesh.indices
                    .iter()
                    .map(move |&index| pose.transform_point3(mesh.positions[index as usize]))
            }));
            assert!(is_within(&rebuilt, &real) && is_within(&real, &rebuilt), "{}", piece.name);
        }
    }
    json
}

#[test]
fn a_built_in_kit_is_rebuilt_and_says_what_its_fallbacks_were_made_from() {
    let json = assert_rebuilt(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/kits/stone"));
    let models = json["models"].as_array().unwrap();
    for (name, file, changed) in [
        ("barrel", Some("barrel.glb"), false),
        ("door", Some("door.glb"), true),
        ("secret door", Some("wall_plain_a.glb"), true),
    ] {
        let model = models.iter().find(|model| model["name"] == name).unwrap();
        assert_eq!((model["file"].as_str(), model["changed"].as_bool()), (file, Some(changed)));
    }
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn so_is_a_kit_whose_tiles_are_repeated_and_whose_corners_are_cut() {
    assert_rebuilt(&sample("kits/kaykit-dungeon"));
}
