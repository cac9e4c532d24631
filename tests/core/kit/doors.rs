//! Doors move as they were made to, and the boss gets the grandest.

use serde_json::json;
use undercroft::Kit;
use undercroft::glam::{Affine3A, Quat, Vec3};
use undercroft::kit::Motion;
use undercroft::layout::GateKind;

use super::maker::{self, Node, fitted, floor, frame, leaf, wall};
use super::{assert_passes_check, gate_for};

fn motions(kit: &Kit) -> Vec<Motion> {
    gate_for(kit, GateKind::Door).leaves.iter().map(|leaf| leaf.motion).collect()
}

/// A leaf with no handle, between these two places along the doorway.
fn panel(name: &str, from: f32, to: f32) -> Node {
    Node::boxes(name, &[[from, 0.0, -0.05, to, 2.2, 0.05]])
}

/// The kit whose `door.glb` has these nodes, and a clip that takes the first few to these values.
fn animated(nodes: &[Node], path: &str, ends: &[[&[f32]; 2]]) -> Kit {
    let mut file = maker::parts(nodes);
    let times = maker::floats(&mut file, 1, &[0.0, 1.0]);
    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    for (node, ends) in ends.iter().enumerate() {
        let values = maker::floats(&mut file, ends[0].len(), &ends.concat());
        samplers.push(json!({ "input": times, "output": values }));
        channels.push(json!({ "sampler": node, "target": { "node": node, "path": path } }));
        // An animated node may not have a matrix.
        let entry = file.0["nodes"][node].as_object_mut().unwrap();
        entry.remove("matrix");
        entry.insert("translation".into(), json!(nodes[node].transform.translation.to_array()));
    }
    file.0["animations"] = json!([{ "name": "open", "samplers": samplers, "channels": channels }]);
    let folder = maker::folder([floor(), wall(), frame()]);
    maker::write(folder.path(), "door.glb", maker::glb(file));
    Kit::open(folder.path()).unwrap()
}

#[test]
fn an_animation_gives_the_hinge_and_the_swing() {
    // Neither its edge nor the side opposite its handle.
    let pivot = Affine3A::from_translation(Vec3::X * 0.55);
    let door = leaf().baked(pivot.inverse()).placed(pivot);
    let turned = Quat::from_rotation_y(95f32.to_radians()).to_array();
    let kit = animated(&[door], "rotation", &[[&Quat::IDENTITY.to_array(), &turned]]);
    let [Motion::Swing { hinge, angle }] = motions(&kit)[..] else { panic!("{:?}", motions(&kit)) };
    assert!(
        (hinge.x - 0.55).abs() < 0.02 && (angle.to_degrees() - 95.0).abs() < 0.1,
        "{hinge} {angle}"
    );
}

#[test]
fn an_animation_parts_two_leaves_of_one_model() {
    let halves = [panel("left", -0.8, 0.0), panel("right", 0.0, 0.8)];
    let ends: [[&[f32]; 2]; 2] = [[&[0.0; 3], &[-0.75, 0.0, 0.0]], [&[0.0; 3], &[0.75, 0.0, 0.0]]];
    let kit = animated(&halves, "translation", &ends);
    assert_eq!(motions(&kit), [-0.75, 0.75].map(|x| Motion::Slide { travel: Vec3::X * x }));
    assert_passes_check(&kit, 0..1);
}

#[test]
fn a_double_door_parts_at_its_seam_or_is_cut_in_two() {
    let mut seamed = panel("door", -0.8, -0.005);
    seamed.triangles.extend(panel("", 0.005, 0.8).triangles);
    for door in [seamed, panel("door_double", -0.8, 0.8)] {
        let kit = fitted([floor(), wall(), frame(), door]);
        let hinges = motions(&kit).into_iter().map(|motion| match motion {
            Motion::Swing { hinge, .. } => (hinge.x * 10.0).round(),
            Motion::Slide { travel } => (travel.x / 0.9 * 10.0).round(),
            other => panic!("{other:?}"),
        });
        assert_eq!(Vec::from_iter(hinges), [-8.0, 8.0]);
        assert_passes_check(&kit, 0..1);
    }
}

#[test]
fn a_sliding_door_slides_into_the_wall() {
    let narrow = Affine3A::from_scale(Vec3::new(0.8, 1.0, 1.0));
    let sides = [[-2.0, 0.0, -0.2, -0.64, 3.0, 0.2], [0.64, 0.0, -0.2, 2.0, 3.0, 0.2]];
    let frame =
        Node::boxes("wall_doorway", &[sides[0], sides[1], [-0.64, 2.2, -0.2, 0.64, 3.0, 0.2]]);
    let kit = fitted([floor(), wall(), frame, panel("door_sliding", -0.8, 0.8).baked(narrow)]);
    assert!(
        matches!(motions(&kit)[..], [Motion::Slide { travel }] if travel.x < -1.0 && travel.y == 0.0)
    );
    assert_passes_check(&kit, 0..1);
}

#[test]
fn a_manifest_overrules_a_name() {
    let folder = maker::folder([floor(), wall(), frame(), panel("door_double_sliding", -0.8, 0.8)]);
    let manifest = "[[gate]]\nfile = 'wall_doorway.glb'\nleaf = { file = 'door_double_sliding.glb', swing = 90 }";
    maker::write(folder.path(), "kit.toml", manifest);
    assert!(matches!(motions(&Kit::open(folder.path()).unwrap())[..], [Motion::Swing { .. }]));
}

#[test]
fn a_barred_window_makes_a_portcullis_for_the_boss() {
    let (xs, ys) = ([-2.0, -1.4, 1.4, 2.0], [0.0, 0.6, 2.4, 3.0]);
    let around = (0..9).filter(|&i| i != 4).map(|i| (i % 3, i / 3));
    let around = around.map(|(x, y)| [xs[x], ys[y], -0.2, xs[x + 1], ys[y + 1], 0.2]);
    let bars =
        (0..8u8).map(|i| f32::from(i) * 0.36 - 1.3).map(|x| [x, 0.59, -0.03, x + 0.08, 2.41, 0.03]);
    let window = Node::boxes("wall_gated", &around.chain(bars).collect::<Vec<_>>());
    let kit = fitted([floor(), wall(), frame().with(leaf()), window]);
    assert_eq!(gate_for(&kit, GateKind::Door).name, "wall_doorway");
    let boss = gate_for(&kit, GateKind::Boss);
    assert_eq!((boss.name.as_str(), boss.opening.unwrap().min.y), ("wall_gated", 0.0));
    assert!(matches!(boss.leaves[0].motion, Motion::Slide { .. }));
    assert_passes_check(&kit, 0..1);
}

#[test]
fn a_wide_frame_makes_a_double_door_for_the_boss() {
    let sides = [[-2.0, 0.0, -0.2, -1.5, 3.0, 0.2], [1.5, 0.0, -0.2, 2.0, 3.0, 0.2]];
    let wide =
        Node::boxes("wall_doorway_wide", &[sides[0], sides[1], [-1.5, 2.2, -0.2, 1.5, 3.0, 0.2]]);
    let kit = fitted([floor(), wall(), frame(), wide, leaf()]);
    let gates = [GateKind::Door, GateKind::Boss].map(|kind| gate_for(&kit, kind));
    assert_eq!(
        gates.map(|gate| (&*gate.name, gate.leaves.len())),
        [("wall_doorway", 1), ("wall_doorway_wide", 2)]
    );
}

#[test]
fn a_door_that_is_stuck_on_a_solid_wall_opens() {
    let solid = Node::boxes(
        "wall_door",
        &[[-2.0, 0.0, -0.2, 2.0, 3.0, 0.2], [-0.8, 0.0, -0.25, 0.8, 2.2, 0.25]],
    );
    let kit = fitted([floor(), wall(), solid]);
    let door = gate_for(&kit, GateKind::Door);
    assert!(door.name == "wall_door" && (door.opening.unwrap().size().x - 1.6).abs() < 0.05);
    assert_passes_check(&kit, 0..1);
}

#[test]
fn a_frame_with_only_a_front_gets_a_back() {
    let kit = fitted([floor(), wall(), frame().open_toward(Vec3::NEG_Z), leaf()]);
    let door = gate_for(&kit, GateKind::Door);
    let areas = door
        .meshes
        .iter()
        .flat_map(|mesh| mesh.triangles())
        .map(|[a, b, c]| (b - a).cross(c - a).z);
    assert!(door.file.is_some() && areas.sum::<f32>().abs() < 0.01, "as much faces each way");
}
