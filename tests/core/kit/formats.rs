//! FBX, OBJ and WebP give the kit that glTF and PNG give.

use base64::Engine;
use image::ImageFormat;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use tempfile::TempDir;
use undercroft::export::{self, Format};
use undercroft::glam::{Affine3A, Vec2, Vec3};
use undercroft::kit::{Mesh, Motion, Role};
use undercroft::layout::GateKind;
use undercroft::{Kit, import};

use super::maker::{self, Node, floor, frame, glb, leaf, lopsided, parts, wall, write};
use super::text_models::{Fbx, obj};
use super::zipped::{files_of, zipped};
use super::{assert_box, assert_passes_check, first, gate_for, names};
use crate::support::sample;

const GREY: [f32; 3] = [0.8; 3];
const BROWN: [f32; 3] = [0.5, 0.4, 0.3];

fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        write(folder.path(), name, bytes);
    }
    folder
}

fn kit_of(files: &[(&str, &[u8])]) -> Kit {
    Kit::open(folder_of(files).path()).unwrap()
}

fn wall_mesh(kit: &Kit) -> &Mesh {
    &first(kit, Role::Wall).meshes[0]
}

/// The width of the wall's colour texture, which tells the tests' images apart.
fn image_width(kit: &Kit) -> Option<u32> {
    wall_mesh(kit).material.base_color_texture.as_ref().map(|texture| texture.width)
}

fn png(width: u32) -> Vec<u8> {
    maker::image(width, ImageFormat::Png)
}

fn warns(kit: &Kit, words: &str) -> bool {
    kit.warnings().iter().any(|warning| warning.contains(words))
}

#[track_caller]
fn assert_same_shell(kit: &Kit, expected: &Kit) {
    let shell = |kit| {
        let gates = [GateKind::Door, GateKind::Boss].map(|kind| gate_for(kit, kind));
        [Role::Floor, Role::Wall, Role::Post].map(|role| first(kit, role)).into_iter().chain(gates)
    };
    for (piece, expected) in shell(kit).zip(shell(expected)) {
        assert_eq!((&piece.name, piece.leaves.len()), (&expected.name, expected.leaves.len()));
        assert_box(piece.bounds, expected.bounds.min.into(), expected.bounds.max.into());
    }
}

#[test]
fn a_kit_in_fbx_or_obj_is_the_kit_that_it_is_in_gltf() {
    let as_fbx: fn(&Node) -> String = |node| Fbx::of(node, BROWN).text();
    for (extension, text) in [("FBX", as_fbx), ("obj", obj)] {
        let folder = folder_of(&[("kit parts.mtl", b"newmtl brick\nKd 0.5 0.4 0.3\n")]);
        for node in lopsided() {
            write(folder.path(), &format!("{}.{extension}", node.name), text(&node));
        }
        let kit = Kit::open(folder.path()).unwrap();
        assert_same_shell(&kit, &maker::fitted(lopsided()));
        let color = wall_mesh(&kit).material.base_color.truncate();
        assert!(color.abs_diff_eq(Vec3::new(0.214, 0.133, 0.073), 1e-3), "{color} is not linear");
        assert_passes_check(&kit, 0..1);

        let home = folder_of(&[("pack.zip", &zipped(&files_of(folder.path(), "pack/")))]);
        assert_same_shell(&Kit::open(home.path().join("pack.zip")).unwrap(), &kit);
    }
}

#[test]
fn a_door_in_a_file_of_its_own_is_hung_in_the_doorway_that_it_is_named_for() {
    let nodes = [floor(), wall(), frame(), leaf().named("wall_doorway_door")];
    let door = gate_for(&maker::fitted(nodes), GateKind::Door).clone();
    let leaf = door.leaves[0].meshes.iter().flat_map(Mesh::triangles);
    assert_eq!((door.name.as_str(), leaf.count()), ("wall_doorway", 24));
}

#[test]
fn an_fbx_door_turns_about_its_pivot_or_moves_as_it_is_animated() {
    let motion = |door: Fbx| {
        let wall = Fbx::of(&wall(), BROWN).text();
        let files =
            [("wall.fbx", wall.as_bytes()), ("wall_doorway.fbx", &door.text().into_bytes())];
        gate_for(&kit_of(&files), GateKind::Door).leaves[0].motion
    };
    for side in [-0.8, 0.8] {
        let hung = Node { transform: Affine3A::from_translation(Vec3::X * side), ..leaf() };
        let found = motion(Fbx::of(&frame().with(hung), BROWN));
        let is_at_side = |hinge: Vec3| (hinge.x - side).abs() < 0.06;
        assert!(matches!(found, Motion::Swing { hinge, .. } if is_at_side(hinge)), "{found:?}");
    }
    let found = motion(Fbx::of(&frame().with(leaf()), BROWN).raising("door", 2.1));
    let is_raised = |travel: Vec3| travel.abs_diff_eq(Vec3::Y * 2.1, 0.02);
    assert!(matches!(found, Motion::Slide { travel } if is_raised(travel)), "{found:?}");
}

#[test]
fn a_texture_is_embedded_or_found_by_its_name_but_never_outside_the_root() {
    let naming = |path: &str| Fbx::of(&wall(), BROWN).textured(path, "").text();
    for (path, width) in [
        (r"C:\Users\artist\old\Stone.PNG", 3),
        ("/home/artist/new/stone.png", 4),
        (r"..\..\source\new\stone.psd", 4),
        ("../art/old/stone.png", 3),
    ] {
        let kit = kit_of(&[
            ("models/wall.fbx", naming(path).as_bytes()),
            ("art/old/stone.png", &png(3)),
            ("art/new/stone.png", &png(4)),
        ]);
        assert_eq!(image_width(&kit), Some(width), "{path}");
        assert_eq!(wall_mesh(&kit).material.base_color.to_array(), [1.0; 4]);
        assert_eq!(wall_mesh(&kit).uvs[0], Vec2::splat(0.25), "V runs the other way");
    }

    let content = base64::prelude::BASE64_STANDARD.encode(png(5));
    let embedded = Fbx::of(&wall(), BROWN).textured("stone.png", &content).text();
    assert_eq!(image_width(&kit_of(&[("wall.fbx", embedded.as_bytes())])), Some(5));

    let home = folder_of(&[("stone.png", &png(3))]);
    for path in ["../stone.png", home.path().join("stone.png").to_str().unwrap()] {
        write(home.path(), "kit/wall.fbx", naming(path));
        let kit = Kit::open(home.path().join("kit")).unwrap();
        assert!(image_width(&kit).is_none() && warns(&kit, "the image stone.png is left out"));
    }
}

#[test]
fn a_material_with_no_colour_gets_the_image_that_was_meant_for_it() {
    for (color, images, width) in [
        (GREY, &["Materials/Kit_Texture.png", "preview.png"][..], Some(1)),
        (GREY, &["Textures/wood_albedo.png", "Textures/Brick_Albedo.png"], Some(2)),
        (GREY, &["Textures/brick_normal.png", "Previews/brick.png", "sample.png"], None),
        (GREY, &["wood_texture.png", "iron_texture.png"], None),
        (BROWN, &["atlas.png"], None),
    ] {
        let folder = folder_of(&[("wall.fbx", Fbx::of(&wall(), color).text().as_bytes())]);
        for (image, width) in images.iter().zip(1..) {
            write(folder.path(), image, png(width));
        }
        let kit = Kit::open(folder.path()).unwrap();
        assert_eq!(image_width(&kit), width, "{images:?}");
        assert_eq!(warns(&kit, "is used in its place"), width.is_some(), "{:?}", kit.warnings());
    }
}

#[test]
fn obj_and_mtl_are_read_however_they_were_saved() {
    let (model, mtl) = (obj(&wall()), "newmtl brick\nmap_Kd -s 2 2 1 my art\\old stone.png\n");
    let utf16 = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        utf16,
    ];
    for (way, saved) in ways.into_iter().enumerate() {
        let (model, mtl, image) = (saved(&model), saved(mtl), png(3));
        let kit = kit_of(&[("wall.obj", &model), ("wall.mtl", &mtl), ("old stone.png", &image)]);
        assert_eq!(
            (image_width(&kit), wall_mesh(&kit).uvs[0]),
            (Some(3), Vec2::new(0.5, -0.5)),
            "{way}"
        );
    }
    assert!(warns(&kit_of(&[("wall.obj", model.as_bytes())]), "kit parts.mtl is not in the kit"));

    let red =
        model.lines().map(|line| [line, if line.starts_with("v ") { " 1 0 0\n" } else { "\n" }]);
    let kit = kit_of(&[("wall.obj", String::from_iter(red.flatten()).as_bytes())]);
    assert_eq!(wall_mesh(&kit).colors[0].to_array(), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_damaged_or_oversized_model_says_what_is_wrong() {
    let fan = format!(
        "v 0 0 0\nv 1 0 0\nv 0 1 0\n{}",
        format!("f{}\n", " 1 2 3".repeat(334)).repeat(2001)
    );
    let deep = (0..300).fold(wall(), |child, i| wall().named(&format!("n{i}")).with(child));
    for (file, text, fault) in [
        ("wall.obj", "v 0 0 0\nv 1 0 0\nf 1 2 9\n", "a face uses a vertex that the file lacks"),
        ("wall.obj", "v 0 0 0\nv 0,5 0 0\n", "line 2 has a comma in a number"),
        ("wall.obj", "v 0 0 0\nv 1e30 0 0\nv 0 1 0\nf 1 2 3\n", "huge, or not numbers"),
        ("wall.obj", &fan, "over the limit of 2000000 triangles"),
        ("wall.fbx", &Fbx::of(&deep, GREY).text(), "nested over the limit of 256"),
        ("wall.fbx", "Kaydara FBX Binary  \0\x1a\0\u{1c}", "not valid FBX"),
    ] {
        let error =
            Kit::open(folder_of(&[(file, text.as_bytes())]).path()).unwrap_err().to_string();
        assert!(error.contains(file) && error.contains(fault), "{error}");
    }
}

#[test]
fn a_download_in_several_formats_uses_each_model_once() {
    let folder = TempDir::new().unwrap();
    let files = || {
        let kit = Kit::open(folder.path()).unwrap();
        let unused = kit.left_out().iter().map(|left| left.model.file.clone());
        let used = kit.pieces().iter().filter_map(|piece| piece.file.clone());
        std::collections::BTreeSet::from_iter(used.chain(unused))
    };
    let all_in = |format: &str| files().iter().all(|file| file.starts_with(format));
    for node in lopsided().into_iter().chain([leaf()]) {
        write(folder.path(), &format!("obj/{}.obj", node.name), obj(&node));
    }
    for node in lopsided() {
        let file = format!("fbx/{}.fbx", node.name.replace('_', "-"));
        write(folder.path(), &file, Fbx::of(&node, BROWN).text());
    }
    assert!(all_in("fbx/"), "{:?}", files());
    write(folder.path(), "gltf/kit.glb", glb(parts(&lopsided())));
    assert!(all_in("gltf/"), "{:?}", files());

    let own = maker::folder([floor()]);
    write(own.path(), "wall.obj", obj(&wall()));
    assert_eq!(
        names(&Kit::open(own.path()).unwrap(), Role::Wall),
        ["wall"],
        "formats may be mixed"
    );
}

#[test]
fn a_webp_texture_is_shown_and_is_exported_as_png() {
    let mut webp = Vec::new();
    let pixels = [10, 200, 30, 128].repeat(6);
    image_webp::WebPEncoder::new(&mut webp)
        .encode(&pixels, 3, 2, image_webp::ColorType::Rgba8)
        .unwrap();
    let (mut json, buffer) = parts(&[wall()]);
    maker::texture(&mut json, "stone.webp");
    json["textures"] = json!([{ "extensions": { "EXT_texture_webp": { "source": 0 } } }]);
    json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    let model = glb((json, buffer));
    let kit = kit_of(&[("wall.glb", &model), ("stone.webp", &webp)]);
    assert_eq!(wall_mesh(&kit).material.base_color_texture.as_ref().unwrap().rgba, pixels);
    assert!(!warns(&kit, "webp"), "{:?}", kit.warnings());

    let layout = import::text("<..>").unwrap();
    let exported = export::to_bytes(Format::Glb, &layout, Some(&kit), &Default::default()).unwrap();
    let has = |word: &[u8]| exported.windows(word.len()).any(|bytes| bytes == word);
    assert!(has(b"\x89PNG") && has(b"image/png") && !has(b"WEBP"));

    let cut_short = kit_of(&[("wall.glb", &model), ("stone.webp", &webp[..webp.len() - 8])]);
    assert!(warns(&cut_short, "the image stone.webp is left out"));
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn real_downloads_in_fbx_and_obj_are_textured_and_give_the_shell_of_their_gltf() {
    let expected = Kit::open(sample("kits/kaykit-dungeon")).unwrap();
    for format in ["fbx", "obj"] {
        let kit = Kit::open(sample(&format!("other-makers/kaykit-{format}"))).unwrap();
        assert_same_shell(&kit, &expected);
        assert_eq!(image_width(&kit), image_width(&expected));
    }
    let kit = Kit::open(sample("other-makers/brokenvector-fbx")).unwrap();
    assert_eq!((kit.cell_size(), image_width(&kit)), (4.0, Some(33)));
    assert!(first(&kit, Role::Floor).bounds.size().y < 0.5, "it lies on its side");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_changed_byte_never_causes_a_panic(is_fbx: bool, at: prop::sample::Index, byte in b' '..b'~') {
        let node = frame().with(leaf());
        let fbx = Fbx::of(&node, GREY).textured("a.png", "").raising("door", 2.0);
        let (file, text) = if is_fbx { ("a.fbx", fbx.text()) } else { ("a.obj", obj(&node)) };
        let mut bytes = text.into_bytes();
        *at.get_mut(&mut bytes) = byte;
        let manifest = format!("[[floor]]\nfile = '{file}'").into_bytes();
        let read = |path: &str| Ok(if path == file { &bytes } else { &manifest }.clone());
        if let Err(error) = Kit::from_files("kit.toml", read) {
            prop_assert!(error.to_string().contains(file), "{error}");
        }
    }
}
