//! Damaged, oversized and misplaced files get an error that names the cause.

use image::ImageFormat;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tempfile::TempDir;
use undercroft::Kit;
use undercroft::kit::Role;

use super::maker::{self, floor, folder, frame, glb, image, leaf, lopsided, parts, texture, wall};
use super::{first, names};

/// A kit whose manifest names a wall that `change` has been at. There is an image beside the kit.
fn with_wall(change: impl FnOnce(&mut Value)) -> Result<Kit, String> {
    let outer = TempDir::new().unwrap();
    let (mut json, buffer) = parts(&[wall()]);
    change(&mut json);
    let png = image(64, ImageFormat::Png);
    for (file, bytes) in [
        ("kit/kit.toml", b"wall = { file = 'wall.glb' }".to_vec()),
        ("kit/wall.glb", glb((json, buffer))),
        ("kit/my textures/rot ü.jpg", image(2, ImageFormat::Jpeg)),
        ("kit/wide.png", image(8193, ImageFormat::Png)),
        ("kit/cut.png", png[..png.len() - 30].to_vec()),
        ("outside.png", png),
    ] {
        maker::write(outer.path(), file, bytes);
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("../outside.png", outer.path().join("kit/link.png")).unwrap();
    Kit::open(outer.path().join("kit")).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(change: impl FnOnce(&mut Value), cause: &str) {
    let message = with_wall(change).expect_err(cause);
    assert!(message.contains("wall.glb") && message.contains(cause), "{message}");
}

/// The wall is there, without its texture.
#[track_caller]
fn assert_untextured(uri: &str, cause: &str) {
    let kit = with_wall(|json| texture(json, uri)).unwrap();
    let wall = first(&kit, Role::Wall);
    assert!(wall.name == "wall" && wall.meshes[0].material.base_color_texture.is_none());
    let told = |warning: &String| warning.starts_with("wall.glb: ") && warning.contains(cause);
    assert!(kit.warnings().iter().any(told), "{:?}", kit.warnings());
}

#[test]
fn damaged_structure_is_refused() {
    assert_refused(|json| json["accessors"][0]["count"] = 999.into(), "accessor 0 is out of range");
    assert_refused(|json| json["accessors"][0]["count"] = u64::MAX.into(), "over the limit");
    assert_refused(|json| json["accessors"][0]["byteOffset"] = u64::MAX.into(), "out of range");
    assert_refused(|json| json["bufferViews"][0]["byteLength"] = 99999.into(), "cut short");
    assert_refused(|json| json["meshes"][0]["primitives"][0]["material"] = 7.into(), "material 7");
    assert_refused(|json| json["nodes"][0]["children"] = json!([0]), "cycle");
    assert_refused(|json| json["nodes"][0]["matrix"][0] = 1e30.into(), "huge");
    assert_refused(|json| json["scenes"] = json!([{}]), "no triangles");
    assert_refused(|json| json["nodes"][0]["mesh"] = "one".into(), "nodes[0].mesh");
    let chain = (1..=5000).map(|next| json!({ "children": [next] })).chain([json!({})]);
    assert_refused(|json| json["nodes"] = chain.collect(), "nested over the limit");
}

#[test]
fn an_extension_that_is_needed_is_named() {
    let draco =
        |json: &mut Value| json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    assert_refused(
        draco,
        "KHR_draco_mesh_compression, which Undercroft does not read; import it into Blender",
    );
}

#[test]
fn uris_stay_within_the_kit() {
    for uri in ["../outside.png", "%2E%2E/outside.png", r"x\..\..\outside.png"] {
        assert_untextured(uri, "outside the kit's root");
        assert_refused(|json| json["buffers"][0]["uri"] = uri.into(), "outside the kit's root");
    }
    for uri in ["https://example.invalid/a.png", "file:///outside.png", "/outside.png"] {
        assert_untextured(uri, "only relative paths");
    }
    #[cfg(unix)]
    assert_untextured("link.png", "link to outside");
}

#[test]
fn images_load_or_say_why_not() {
    for uri in ["my%20textures/rot%20%C3%BC.jpg", r"My Textures\rot ü.JPG"] {
        let kit = with_wall(|json| texture(json, uri)).unwrap();
        let texture =
            first(&kit, Role::Wall).meshes[0].material.base_color_texture.clone().unwrap();
        assert!(texture.rgba.len() == 16 && texture.rgba[0].abs_diff(200) < 5);
    }
    assert_untextured("wide.png", "8193x2; resize it to at most 8192x8192");
    assert_untextured("lost.png", "lost.png");
    assert_untextured("kit.toml", "not a whole PNG, JPEG or WebP");
    assert_untextured("cut.png", "damaged");
}

#[test]
fn an_unreadable_model_that_nothing_names_is_a_warning() {
    let folder = folder(lopsided());
    let whole = glb(parts(&[wall()]));
    maker::write(folder.path(), "wall_b.glb", &whole[..whole.len() / 2]);
    maker::write(folder.path(), "__MACOSX/._wall.glb", "resource fork");
    let kit = Kit::open(folder.path()).unwrap();
    assert_eq!(names(&kit, Role::Wall), ["wall"]);
    let [cut_short, _fallbacks] = kit.warnings() else { panic!("{:?}", kit.warnings()) };
    assert!(cut_short.contains("wall_b.glb: it is cut short"));
}

#[test]
fn a_lost_image_costs_only_its_textures_and_is_told_once() {
    let folder = folder([floor()]);
    maker::write(folder.path(), "red.png", image(2, ImageFormat::Png));
    for name in ["wall_a", "wall_b", "wall_c"] {
        let (mut json, buffer) = parts(&[wall()]);
        texture(&mut json, "red.png");
        json["images"] = json!([{ "uri": "red.png" }, { "uri": "lost.png" }]);
        json["textures"] = json!([{ "source": 0 }, { "source": 1 }]);
        let material = &mut json["materials"][0];
        material["normalTexture"] = json!({ "index": 1 });
        material["emissiveTexture"] = json!({ "index": 1 });
        material["emissiveFactor"] = json!([1, 1, 1]);
        material["pbrMetallicRoughness"]["metallicRoughnessTexture"] = json!({ "index": 1 });
        maker::write(folder.path(), &format!("{name}.glb"), glb((json, buffer)));
    }
    let kit = Kit::open(folder.path()).unwrap();
    assert_eq!(names(&kit, Role::Wall), ["wall_a", "wall_b", "wall_c"]);
    let material = &first(&kit, Role::Wall).meshes[0].material;
    assert!(material.base_color_texture.is_some() && material.normal_texture.is_none());
    assert_eq!((material.emissive.max_element(), material.metallic), (0.0, 0.0));
    let told: Vec<_> =
        kit.warnings().iter().filter(|warning| warning.contains("lost.png")).collect();
    assert!(matches!(told[..], [one] if one.starts_with("wall_a.glb and 2 more")), "{told:?}");
}

#[test]
fn what_is_no_kit_says_what_to_do() {
    let folder = TempDir::new().unwrap();
    for file in [
        "kit.7z",
        "kit.zip",
        "fbx/Wall.FBX",
        "blend/Wall.blend",
        "zipped/kit.zip",
        "empty/readme.txt",
        "broken/wall.glb",
    ] {
        maker::write(folder.path(), file, "");
    }
    for (path, advice) in [
        ("kit.7z", "extract it"),
        ("kit.zip", "cannot be read as a zip file"),
        ("zipped", "extract kit.zip"),
        ("fbx", "Wall.FBX: it is not valid FBX"),
        ("blend", "Wall.blend; open them in Blender"),
        ("empty", "no .glb, .gltf, .fbx or .obj models"),
        ("broken", "wall.glb: it is not valid glTF"),
        ("broken/wall.glb", "give the folder"),
        ("nowhere", "stone, mine, outpost"),
    ] {
        let message = Kit::open(folder.path().join(path)).expect_err(path).to_string();
        assert!(message.contains(advice), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn corrupted_files_never_panic_or_give_nonsense(
        role in prop::sample::select(vec!["floor", "wall", "post", "gate", "torch", "key"]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), b'0'..=b'9']), 1..4),
    ) {
        let mut damaged = glb(parts(&[frame().with(leaf())]));
        for (place, byte) in edits {
            *place.get_mut(&mut damaged) = byte;
        }
        let shell = if role == "floor" { "wall" } else { "floor" };
        let kit = Kit::from_files("kit.toml", |path| Ok(match path {
            "kit.toml" => format!("{role} = {{ file = 'damaged' }}\n{shell} = {{ file = '{shell}' }}").into(),
            "floor" => glb(parts(&[floor()])),
            "wall" => glb(parts(&[wall()])),
            _ => damaged.clone(),
        }));
        for piece in kit.iter().flat_map(Kit::pieces) {
            prop_assert!(piece.posed(1.0).all(|(mesh, pose)| pose.is_finite() && mesh.positions.iter().all(|p| p.is_finite())));
        }
    }
}
