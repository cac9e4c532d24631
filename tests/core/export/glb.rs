//! The GLB, read back with the `gltf` crate and compared with the assembly.

use std::collections::{BTreeMap, BTreeSet};

use gltf::animation::Property;
use gltf::animation::util::ReadOutputs;
use gltf::{Gltf, Node};
use serde_json::Value;
use undercroft::export::{self, Format, Options};
use undercroft::generate::generate;
use undercroft::glam::{Mat4, Quat, Vec3};
use undercroft::kit::Bounds;
use undercroft::layout::GateKind;
use undercroft::recipe::Generator;
use undercroft::{Assembly, Cell, Kit, Layout, Recipe};

use super::showcase;
use crate::check::crowded::with_gates;

fn exported(layout: &Layout, kit: &Kit, options: &Options) -> (Gltf, usize) {
    let file = export::to_bytes(Format::Glb, layout, Some(kit), options).unwrap();
    (Gltf::from_slice(&file).unwrap(), file.len())
}

pub(super) fn extras(node: &Node) -> Value {
    node.extras().as_ref().map_or(Value::Null, |raw| serde_json::from_str(raw.get()).unwrap())
}

/// The nodes of placed pieces, in the order of the assembly.
fn pieces(gltf: &Gltf) -> Vec<Node<'_>> {
    gltf.nodes().filter(|node| extras(node)["role"].is_string()).collect()
}

/// The corners of each triangle on or below `node`, in its parent's space.
pub(super) fn triangles(gltf: &Gltf, node: &Node) -> Vec<Vec3> {
    let own = node.mesh().into_iter().flat_map(|mesh| mesh.primitives()).flat_map(|primitive| {
        let reader = primitive.reader(|_| gltf.blob.as_deref());
        let positions: Vec<_> = reader.read_positions().unwrap().map(Vec3::from).collect();
        reader.read_indices().unwrap().into_u32().map(|i| positions[i as usize]).collect::<Vec<_>>()
    });
    let to_parent = Mat4::from_cols_array_2d(&node.transform().matrix());
    let below = node.children().flat_map(|child| triangles(gltf, &child));
    own.chain(below).map(|point| to_parent.transform_point3(point)).collect()
}

#[test]
fn each_piece_is_where_the_assembly_puts_it() {
    let (layout, mut options) = (showcase(), Options::default());
    options.assembly.ceiling = true;
    for name in Kit::BUILT_IN {
        let kit = Kit::built_in(name).unwrap();
        let (gltf, _) = exported(&layout, &kit, &options);
        let assembly = Assembly::new(&layout, &kit, options.assembly);
        assert_eq!(pieces(&gltf).len(), assembly.pieces().len());
        let mut meshes = BTreeMap::new();
        for (node, placed) in pieces(&gltf).iter().zip(assembly.pieces()) {
            let (piece, name) = (kit.piece(placed.piece), node.name().unwrap());
            assert_eq!(extras(node)["role"], placed.role.to_string());
            let is_open =
                placed.side().and_then(|side| layout.gate_on(side)).is_some_and(|g| g.open);
            let expected = piece.posed(is_open.into()).flat_map(|(mesh, pose)| {
                mesh.triangles()
                    .flatten()
                    .map(move |at| (placed.transform() * pose).transform_point3(at))
            });
            let (found, expected) = (triangles(&gltf, node), Vec::from_iter(expected));
            assert_eq!(found.len(), expected.len(), "{name}");
            assert!(found.iter().zip(expected).all(|(a, b)| a.distance(b) < 1e-3), "{name}");

            let mesh = node.mesh().map(|mesh| mesh.index());
            assert_eq!(*meshes.entry((placed.piece, placed.key)).or_insert(mesh), mesh, "{name}");
            assert!(node.children().all(|child| extras(&child).is_null()), "{name}");
            assert_eq!(node.children().any(|child| child.light().is_some()), piece.flame.is_some());
        }
    }
}

#[test]
fn rooms_gates_keys_and_spawn_points_carry_extras() {
    let (layout, kit) = (showcase(), Kit::built_in("mine").unwrap());
    let (gltf, _) = exported(&layout, &kit, &Options::default());
    let names: BTreeSet<_> = gltf.nodes().map(|node| node.name().unwrap()).collect();
    assert_eq!(names.len(), gltf.nodes().len());
    let named = |name: &str| gltf.nodes().find(|node| node.name() == Some(name)).unwrap();

    let roots: Vec<_> = gltf.default_scene().unwrap().nodes().map(|root| extras(&root)).collect();
    assert_eq!((roots.len(), &roots[0]["cell_size"]), (1, &kit.cell_size().into()));
    let boss = named(&format!("room_{}_boss", layout.boss_room().unwrap().id.0));
    assert_eq!(extras(&boss)["room_role"], "boss");
    assert!(boss.children().any(|child| extras(&child)["kind"] == "boss"));
    let locked = extras(&named("gate_8_1_east"));
    assert_eq!((&locked["key"], &locked["open"]), (&0.into(), &false.into()));
    assert_eq!(extras(&named("note_2_2"))["number"], 1);
    let spawn = Vec3::from(named("spawn_player").transform().decomposed().0);
    assert_eq!(Some(Cell::from_world(spawn, kit.cell_size()).on(0)), layout.start());

    let key = gltf.nodes().find(|node| extras(node)["on_gate"] == false).unwrap();
    let material = key.mesh().unwrap().primitives().next().unwrap().material();
    let [red, green, blue, _] = material.pbr_metallic_roughness().base_color_factor();
    assert!(red == 1.0 && (green - 0.578).abs() < 0.01 && blue < 0.03, "the first key is gold");
}

#[test]
fn each_gate_opens_and_closes_between_its_two_poses() {
    let (mut layout, kit) = (showcase(), Kit::built_in("stone").unwrap());
    for (open, first_of, last_of) in [(true, "_close", "_open"), (false, "_open", "_close")] {
        layout.set_all_gates_open(open);
        let (gltf, _) = exported(&layout, &kit, &Options::default());
        assert_eq!(gltf.animations().len(), 2 * layout.gates().len());
        for channel in gltf.animations().flat_map(|animation| animation.channels()) {
            let (translation, rotation, _) = channel.target().node().transform().decomposed();
            let is_at_rest: Vec<_> = match channel.reader(|_| gltf.blob.as_deref()).read_outputs() {
                Some(ReadOutputs::Translations(keys)) => {
                    keys.map(|key| key == translation).collect()
                }
                Some(ReadOutputs::Rotations(keys)) => keys
                    .into_f32()
                    .map(|key| Quat::from_array(key) == Quat::from_array(rotation))
                    .collect(),
                _ => panic!("a leaf swings or slides"),
            };
            let name = channel.animation().name().unwrap();
            assert_eq!(is_at_rest.first(), Some(&name.ends_with(first_of)), "{name}");
            assert_eq!(is_at_rest.last(), Some(&name.ends_with(last_of)), "{name}");
        }
    }
}

#[test]
fn a_leaf_with_no_room_to_swing_is_below_the_floor_when_open_and_in_its_frame_when_shut() {
    let mut layout = with_gates(GateKind::Door, &["#.###", "#>...", "##.##"]);
    let kit = Kit::built_in("stone").unwrap();
    for open in [true, false] {
        layout.set_all_gates_open(open);
        let (gltf, _) = exported(&layout, &kit, &Options::default());
        let leaf = gltf.nodes().find(|node| node.name() == Some("gate_1_1_east_leaf_0")).unwrap();
        let bounds = Bounds::around(triangles(&gltf, &leaf)).unwrap();
        assert!(bounds.center().x.abs() < 0.05, "{bounds:?}");
        assert!(if open { bounds.max.y < 0.0 } else { bounds.min.y.abs() < 0.05 }, "{bounds:?}");
        let mut channels = gltf.animations().flat_map(|animation| animation.channels());
        assert!(channels.all(|channel| channel.target().property() == Property::Translation));
    }
}

#[test]
fn each_further_piece_takes_at_most_180_bytes() {
    let kit = Kit::built_in("stone").unwrap();
    let [small, large] = [96, 160].map(|side| {
        let mut recipe = Recipe::new(Generator::Rooms);
        (recipe.width, recipe.height) = (side, side);
        let (layout, options) = (generate(&recipe).unwrap(), Options::default());
        let pieces = Assembly::new(&layout, &kit, options.assembly).pieces().len();
        (pieces, exported(&layout, &kit, &options).1)
    });
    let bytes = (large.1 - small.1) / (large.0 - small.0);
    assert!((100..=180).contains(&bytes), "{bytes} bytes a piece");
}

#[test]
fn too_much_floor_is_refused_before_it_is_assembled() {
    let mut recipe = Recipe::new(Generator::Lines);
    (recipe.width, recipe.height) = (4096, 4096);
    let (layout, kit) = (generate(&recipe).unwrap(), Kit::built_in("stone").unwrap());
    let error =
        export::to_bytes(Format::Glb, &layout, Some(&kit), &Options::default()).unwrap_err();
    assert!(error.to_string().contains("4000000 floor cells"), "{error}");
}
