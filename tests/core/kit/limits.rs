//! What is over a limit is refused unread. The large files here are holes that take no room, and
//! the many triangles have no data, so reading either would give another error.

use std::path::Path;

use serde_json::{Value, json};
use undercroft::Kit;
use undercroft::kit::Role;

use super::maker::{self, floor, folder, glb, parts, texture, wall};
use super::names;

const MIB: u64 = 1 << 20;

fn hole(folder: &Path, file: &str, bytes: u64) {
    std::fs::File::create(folder.join(file)).unwrap().set_len(bytes).unwrap();
}

fn write_wall(folder: &Path, file: &str, change: impl FnOnce(&mut Value)) {
    let (mut json, buffer) = parts(&[wall()]);
    change(&mut json);
    maker::write(folder, file, glb((json, buffer)));
}

#[track_caller]
fn assert_refused(folder: &Path, cause: &str) {
    let message = Kit::open(folder).map(drop).expect_err(cause).to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn triangles_are_counted_before_they_are_decoded() {
    let folder = folder([floor()]);
    for number in 0..11 {
        let two_million = |json: &mut Value| json["accessors"][0]["count"] = 6_000_000.into();
        write_wall(folder.path(), &format!("wall_{number}.glb"), two_million);
    }
    assert_refused(folder.path(), "over the limit of 20000000 triangles");

    maker::write(folder.path(), "kit.toml", "floor = { file = 'floor.glb' }");
    let kit = Kit::open(folder.path()).unwrap();
    assert!(kit.warnings()[0].contains("20000000 triangles"), "{:?}", kit.warnings());
}

#[test]
fn each_instance_counts_toward_a_models_triangles() {
    let folder = folder([]);
    write_wall(folder.path(), "wall.glb", |json| {
        let many = json!({ "count": 100_000, "componentType": 5126, "type": "VEC3" });
        json["accessors"] = json!([json["accessors"][0], many]);
        json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
            1.into();
    });
    assert_refused(folder.path(), "wall.glb: it is over the limit of 2000000 triangles");
}

#[test]
fn each_kind_of_file_has_a_limit() {
    for (file, limit) in [("kit.toml", 1), ("wall.glb", 512), ("wall.gltf", 256)] {
        let folder = folder([]);
        hole(folder.path(), file, limit * MIB + 1);
        assert_refused(folder.path(), &format!("limit of {limit} MiB"));
    }
    let folder = folder([]);
    hole(folder.path(), "wall.glb", 256 * MIB);
    assert_refused(folder.path(), "neither binary glTF nor JSON");

    write_wall(folder.path(), "wall.glb", |json| json["buffers"][0]["uri"] = "wall.bin".into());
    hole(folder.path(), "wall.bin", 512 * MIB + 1);
    assert_refused(folder.path(), "wall.bin: it is larger than the limit of 512 MiB");

    write_wall(folder.path(), "wall.glb", |json| texture(json, "wall.png"));
    hole(folder.path(), "wall.png", 256 * MIB + 1);
    let kit = Kit::open(folder.path()).unwrap();
    assert_eq!(names(&kit, Role::Wall), ["wall"]);
    assert!(
        kit.warnings()
            .concat()
            .contains("wall.png is left out: it is larger than the limit of 256")
    );
}

#[test]
fn the_files_of_a_kit_have_a_limit_together() {
    let folder = folder([floor()]);
    for number in 0..5 {
        let image = format!("{number}.png");
        write_wall(folder.path(), &format!("wall_{number}.glb"), |json| texture(json, &image));
        hole(folder.path(), &image, 250 * MIB);
    }
    assert_refused(folder.path(), "over the limit of 1024 MiB of models and images");
}
