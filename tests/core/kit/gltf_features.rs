//! What glTF allows and exporters write is read as a glTF viewer shows it, and exported so.

use image::ImageFormat;
use serde_json::{Value, json};
use undercroft::Kit;
use undercroft::export::{self, Format};
use undercroft::glam::{Affine3A, Mat4, Vec2, Vec3};
use undercroft::kit::{Material, Role, TextureSlot};

use super::maker::{self, Node, floats, floor, folder, glb, image, parts, texture};
use super::{assert_box, first, names};

type Parts = (Value, Vec<u8>);

/// Of twelve triangles.
fn slab() -> Node {
    Node::boxes("wall", &[[-2.0, 0.0, -0.2, 2.0, 3.0, 0.2]])
}

/// A bare folder of a floor, `red.png`, and a wall that `change` has been at.
fn with_wall(wall: Node, manifest: &str, change: impl FnOnce(&mut Parts)) -> Kit {
    let folder = folder([floor()]);
    let mut parts = parts(&[wall]);
    change(&mut parts);
    maker::write(folder.path(), "wall.glb", glb(parts));
    maker::write(folder.path(), "red.png", image(2, ImageFormat::Png));
    maker::write(folder.path(), "kit.toml", manifest);
    let kit = Kit::open(folder.path()).unwrap();
    assert_eq!(names(&kit, Role::Wall), ["wall"], "{:?}", kit.warnings());
    kit
}

fn material(kit: &Kit) -> &Material {
    &first(kit, Role::Wall).meshes[0].material
}

fn triangles(kit: &Kit) -> usize {
    first(kit, Role::Wall).meshes.iter().map(|mesh| mesh.triangles().count()).sum()
}

fn warns(kit: &Kit, words: &str) -> bool {
    kit.warnings().iter().any(|warning| warning.contains(words))
}

fn exported(kit: &Kit) -> Vec<u8> {
    let layout = undercroft::generate::generate(&undercroft::Recipe::new(
        undercroft::recipe::Generator::Rooms,
    ))
    .unwrap();
    export::to_bytes(Format::Glb, &layout, Some(kit), &export::Options::default()).unwrap()
}

#[test]
fn specular_glossiness_keeps_its_colours() {
    const NAME: &str = "KHR_materials_pbrSpecularGlossiness";
    let old = |values: Value| {
        with_wall(slab(), "", |(json, _)| {
            texture(json, "red.png");
            json["extensionsRequired"] = json!([NAME]);
            json["materials"][0] = json!({ "extensions": { NAME: values } });
        })
    };
    let brick = old(json!({ "diffuseTexture": { "index": 0 }, "glossinessFactor": 0.25 }));
    assert_eq!(material(&brick).base_color_texture.as_ref().unwrap().rgba[..3], [200, 0, 0]);
    assert_eq!((material(&brick).metallic, material(&brick).roughness), (0.0, 0.75));
    assert!(!warns(&brick, NAME));
    let gold = old(json!({ "diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25] }));
    assert_eq!((material(&gold).metallic, material(&gold).base_color.y), (1.0, 0.75));
}

#[test]
fn a_required_finish_that_is_not_read_is_a_warning() {
    let require =
        |(json, _): &mut Parts| json["extensionsRequired"] = json!(["KHR_materials_sheen"]);
    assert!(warns(&with_wall(slab(), "", require), "KHR_materials_sheen"));
}

#[test]
fn unlit_materials_are_lit_unless_the_manifest_says_not() {
    let unlit = |(json, _): &mut Parts| {
        texture(json, "red.png");
        json["materials"][0]["extensions"] = json!({ "KHR_materials_unlit": {} });
    };
    let lit = with_wall(slab(), "", unlit);
    assert!(!material(&lit).unlit && material(&lit).base_color_texture.is_some());
    assert_eq!(material(&lit).metallic, 0.0);
    assert!(material(&with_wall(slab(), "version = 2\nunlit = true", unlit)).unlit);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let armature = Affine3A::from_rotation_x(1.5) * Affine3A::from_scale(Vec3::splat(0.01));
    let bone = Node { name: "bone".into(), ..Node::default() };
    let rig = Node { transform: armature, ..Node::default() }.with(slab()).with(bone);
    // The bone has been stretched to half as high again since the mesh was bound to it.
    let bound = Mat4::from(armature.inverse() * Affine3A::from_scale(Vec3::new(1.0, 1.5, 1.0)));
    let kit = with_wall(rig, "", |parts| {
        let joints = floats(parts, 4, &[0.0; 36 * 4]);
        let weights = floats(parts, 4, [[1.0, 0.0, 0.0, 0.0]; 36].as_flattened());
        let unbind = floats(parts, 16, &bound.to_cols_array());
        let json = &mut parts.0;
        json["meshes"][0]["primitives"][0]["attributes"]["JOINTS_0"] = joints.into();
        json["meshes"][0]["primitives"][0]["attributes"]["WEIGHTS_0"] = weights.into();
        json["nodes"][0]["skin"] = 0.into();
        json["skins"] = json!([{ "joints": [1], "inverseBindMatrices": unbind }]);
    });
    assert_box(first(&kit, Role::Wall).bounds, [-2.0, 0.0, -0.2], [2.0, 4.5, 0.2]);
}

#[test]
fn every_instance_is_drawn() {
    let course = Node::boxes("wall", &[[-2.0, 0.0, -0.2, 2.0, 1.0, 0.2]]);
    let kit = with_wall(course, "", |parts| {
        let moves = floats(parts, 3, &[0.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
        let scales = floats(parts, 3, &[1.0, 1.0, 1.0, 1.0, 2.0, 1.0]);
        let attributes = json!({ "TRANSLATION": moves, "SCALE": scales });
        parts.0["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
    });
    assert_eq!((kit.wall_height(), triangles(&kit)), (3.0, 24));
}

#[test]
fn a_second_scene_is_a_warning() {
    let kit = with_wall(slab(), "", |(json, _)| {
        json["nodes"] = json!([json["nodes"][0], { "name": "keg", "mesh": 0 }]);
        json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1] }]);
    });
    assert!(warns(&kit, "wall.glb: only one of its 2 scenes is read, which leaves out keg"));
}

#[test]
fn collision_meshes_and_coarser_levels_are_not_drawn() {
    let extra = |name| Node::boxes(name, &[[-1.0, 0.5, 0.2, 1.0, 1.0, 0.25]]);
    let count = |child| triangles(&with_wall(slab().with(child), "", |_| {}));
    for name in ["box-colonly.001", "UCX_wall_00", "Collider (2)", "wall_LOD1.003", "wall-lod2"] {
        assert_eq!(count(extra(name)), 12, "{name}");
        assert_eq!(count(Node::default().named(name).with(extra("Cube"))), 12, "below {name}");
    }
    for name in ["plaque_LOD0", "plaque-col", "plaque_NoCollision", "lodestone1"] {
        assert_eq!(count(extra(name)), 24, "{name}");
    }
}

#[test]
fn the_finest_level_that_a_model_has_is_drawn_however_coarse() {
    let coarser = Node::boxes("wall_LOD5", &[[-1.0, 0.5, 0.2, 1.0, 1.0, 0.25]]);
    assert_eq!(triangles(&with_wall(slab().named("wall_LOD4").with(coarser), "", |_| {})), 12);

    let kit = super::maker::fitted(["wall_LOD3", "wall_LOD2"].map(|name| slab().named(name)));
    assert_eq!(super::names(&kit, Role::Wall), ["wall_LOD2"]);
    assert_eq!(kit.left_out()[0].reason, "it is a coarser copy of wall_LOD2.glb");
}

#[test]
fn valid_forms_that_the_gltf_crate_refuses_load() {
    with_wall(slab(), "", |(json, _)| {
        json["accessors"][0]["count"] = 36.0.into();
        json["accessors"][0]["componentType"] = 5126.0.into();
        json["nodes"][0]["mesh"] = 0.0.into();
    });
    with_wall(slab(), "", |(json, _)| {
        let pointer =
            json!({ "KHR_animation_pointer": { "pointer": "/materials/0/emissiveFactor" } });
        let channel =
            json!({ "sampler": 0, "target": { "path": "pointer", "extensions": pointer } });
        json["animations"] =
            json!([{ "channels": [channel], "samplers": [{ "input": 0, "output": 0 }] }]);
    });
    let sourceless = with_wall(slab(), "", |(json, _)| {
        texture(json, "red.png");
        json["textures"] = json!([{}]);
    });
    assert!(warns(&sourceless, "texture 0 has no PNG, JPEG or WebP image"));
}

#[test]
fn pixel_art_is_exported_with_both_filters_nearest() {
    use gltf::texture::{MagFilter, MinFilter};
    for sampler in [json!({ "magFilter": 9728, "minFilter": 9987 }), json!({ "minFilter": 9728 })] {
        let kit = with_wall(slab(), "", |(json, _)| {
            texture(json, "red.png");
            json["textures"][0]["sampler"] = 0.into();
            json["samplers"] = json!([sampler]);
        });
        let file = gltf::Gltf::from_slice(&exported(&kit)).unwrap();
        let filters: Vec<_> =
            file.samplers().map(|sampler| (sampler.mag_filter(), sampler.min_filter())).collect();
        assert_eq!(filters, [(Some(MagFilter::Nearest), Some(MinFilter::NearestMipmapLinear))]);
    }
}

/// A wall whose first set of coordinates is each vertex's X and Y, and whose second is its Y and X.
fn with_maps(material: Value) -> Kit {
    with_wall(slab(), "", |parts| {
        let corners = slab().triangles.into_flattened();
        for (set, order) in [("TEXCOORD_0", [0, 1]), ("TEXCOORD_1", [1, 0])] {
            let uvs: Vec<_> = corners.iter().flat_map(|at| order.map(|axis| at[axis])).collect();
            parts.0["meshes"][0]["primitives"][0]["attributes"][set] =
                floats(parts, 2, &uvs).into();
        }
        texture(&mut parts.0, "red.png");
        parts.0["materials"][0] = material;
    })
}

#[test]
fn each_map_keeps_its_own_coordinates_and_strength() {
    let scaled = |by: f32| json!({ "KHR_texture_transform": { "scale": [by, by] } });
    let kit = with_maps(json!({
        "name": "mapped",
        "pbrMetallicRoughness": { "baseColorTexture": { "index": 0, "extensions": scaled(2.0) } },
        "normalTexture": { "index": 0, "scale": 0.25, "extensions": scaled(4.0) },
        "emissiveTexture": { "index": 0, "texCoord": 1 },
        "occlusionTexture": { "index": 0, "texCoord": 1, "strength": 0.5 },
    }));
    let file = gltf::Gltf::from_slice(&exported(&kit)).unwrap();
    let is_whole = |mesh: &gltf::Mesh| mesh.name().is_some_and(|name| name.starts_with("wall"));
    let primitive = file.meshes().find(is_whole).unwrap().primitives().next().unwrap();
    let (material, reader) = (primitive.material(), primitive.reader(|_| file.blob.as_deref()));
    let (normal, occlusion) =
        (material.normal_texture().unwrap(), material.occlusion_texture().unwrap());
    assert_eq!((normal.scale(), occlusion.strength()), (0.25, 0.5));
    type Mapping = fn(Vec2) -> Vec2;
    let expected: [(u32, Mapping); 4] = [
        (material.pbr_metallic_roughness().base_color_texture().unwrap().tex_coord(), |at| {
            at * 2.0
        }),
        (normal.tex_coord(), |at| at * 4.0),
        (material.emissive_texture().unwrap().tex_coord(), |at| Vec2::new(at.y, at.x)),
        (occlusion.tex_coord(), |at| Vec2::new(at.y, at.x)),
    ];
    for (set, mapping) in expected {
        let uvs: Vec<_> = reader.read_tex_coords(set).unwrap().into_f32().map(Vec2::from).collect();
        let points = reader.read_positions().unwrap().map(|[x, y, _]| mapping(Vec2::new(x, y)));
        assert_eq!(uvs, points.collect::<Vec<_>>(), "set {set}");
    }

    // A secret door is cut from the wall, and its new corners need every set too.
    let cut = kit.in_role(Role::Gate).flat_map(|gate| gate.posed(0.0));
    let cut: Vec<_> = cut.filter(|(mesh, _)| mesh.material.name == "mapped").collect();
    assert!(!cut.is_empty());
    for (mesh, _) in cut {
        let [color, glow] = [TextureSlot::BaseColor, TextureSlot::Emissive]
            .map(|slot| mesh.uv_set(mesh.material.uv_set(slot)));
        assert_eq!(glow.len(), mesh.positions.len());
        assert!(color.iter().zip(glow).all(|(a, b)| (a.x - b.y * 2.0).abs() < 1e-4));
    }
}

#[test]
fn a_lone_normal_map_keeps_its_transform() {
    let moved =
        json!({ "KHR_texture_transform": { "scale": [4, 4], "offset": [1, 0], "texCoord": 1 } });
    let kit = with_maps(json!({ "normalTexture": { "index": 0, "extensions": moved } }));
    let mesh = &first(&kit, Role::Wall).meshes[0];
    let expected = mesh.positions.iter().map(|at| Vec2::new(at.y * 4.0 + 1.0, at.x * 4.0));
    assert_eq!(mesh.uvs, expected.collect::<Vec<_>>());
    assert_eq!(mesh.material.uv_set(TextureSlot::Normal), 0);
}

#[test]
fn an_export_in_the_kits_folder_never_joins_the_kit() {
    let one_file = folder([]);
    maker::write(one_file.path(), "pack.glb", glb(parts(&[floor(), slab()])));
    for folder in [folder(maker::lopsided()), one_file] {
        let first = exported(&Kit::open(folder.path()).unwrap());
        maker::write(folder.path(), "walls/dungeon.glb", &first);
        assert!(exported(&Kit::open(folder.path()).unwrap()) == first);
    }
}

#[test]
fn a_kit_lists_the_files_that_it_was_made_from() {
    let folder = folder([floor(), slab().named("unused")]);
    let mut wall = parts(&[slab()]);
    texture(&mut wall.0, "RED.png");
    maker::write(folder.path(), "wall.glb", glb(wall));
    for file in ["red.png", "preview.png"] {
        maker::write(folder.path(), file, image(2, ImageFormat::Png));
    }
    maker::write(folder.path(), "kit.toml", "name = 'mine'");
    maker::write(folder.path(), "dungeon.glb", exported(&Kit::open(folder.path()).unwrap()));
    let mut files = Kit::open(folder.path()).unwrap().files().to_vec();
    files.sort();
    let made_from = ["floor.glb", "kit.toml", "red.png", "unused.glb", "wall.glb"];
    assert_eq!(files, made_from.map(|file| folder.path().join(file)));
}
