//! Gates of two and three cells are made from the kit's own, and generated parts wear its materials.

use image::ImageFormat;
use undercroft::check::check;
use undercroft::glam::{Affine3A, Vec3};
use undercroft::kit::{Bounds, Leaf, Mesh, Motion, Piece, Role};
use undercroft::layout::GateKind;
use undercroft::{Kit, import};

use super::maker::{self, Node, bars, fitted, floor, frame, leaf, wall};
use super::{first, source_of, wide_gate_for};

fn bounds_of(leaf: &Leaf) -> Bounds {
    Bounds::around(leaf.meshes.iter().flat_map(|mesh| mesh.positions.iter().copied())).unwrap()
}

/// Whether any closed leaf of `gate` is in front of the point `(x, y)`.
fn is_shut_at(gate: &Piece, x: f32, y: f32) -> bool {
    let point = Vec3::new(x, y, 0.0);
    let mut faces = gate.leaves.iter().flat_map(|leaf| &leaf.meshes).flat_map(Mesh::triangles);
    faces.any(|[a, b, c]| {
        let is_inside = |from: Vec3, to: Vec3| (to - from).cross(point - from).z >= 0.0;
        (b - a).cross(c - a).z > 1e-6 && is_inside(a, b) && is_inside(b, c) && is_inside(c, a)
    })
}

#[test]
fn the_boss_gate_is_the_kit_s_portcullis_at_every_width_and_its_bars_keep_their_spacing() {
    let kit =
        fitted([floor(), wall(), frame().with(leaf()), frame().named("wall_gated").with(bars())]);
    for width in [2, 3] {
        let gate = wide_gate_for(&kit, GateKind::Boss, width);
        assert_eq!((source_of(gate), gate.leaves.len()), (Some("wall_gated"), 1));
        assert!((gate.bounds.size().x - 4.0 * f32::from(width)).abs() < 0.02, "{:?}", gate.bounds);
        let opening = gate.opening.unwrap();
        assert!(
            gate.bounds.max.y > 3.5 && opening.max.y < 3.0,
            "it is grander, and under the ceiling"
        );

        let across =
            (0..2000u16).map(|step| opening.min.x + opening.size().x * f32::from(step) / 2000.0);
        let shut = Vec::from_iter(across.map(|x| is_shut_at(gate, x, 1.3)));
        let gaps = shut.chunk_by(|a, b| a == b).filter(|run| !run[0]);
        let widest = gaps.map(<[_]>::len).max().unwrap() as f32 / 2000.0 * opening.size().x;
        assert!((0.2..0.36).contains(&widest), "the model's gaps are 0.24 m, and one is {widest}");
    }
}

#[test]
fn an_ornament_between_two_bars_does_not_upset_their_spacing() {
    let mut bars = bars();
    bars.triangles.extend(Node::boxes("", &[[-0.28, 0.1, -0.03, -0.22, 0.52, 0.03]]).triangles);
    let kit = fitted([floor(), wall(), frame().named("wall_gated").with(bars)]);
    let gate = wide_gate_for(&kit, GateKind::Door, 2);
    let shut = Vec::from_iter((-200..200i16).map(|x| is_shut_at(gate, f32::from(x) / 100.0, 1.3)));
    let runs = Vec::from_iter(shut.chunk_by(|a, b| a == b));
    let gaps = runs[1..runs.len() - 1].iter().filter(|run| !run[0]).map(|run| run.len());
    let centimetres = Vec::from_iter(gaps);
    assert!(centimetres.iter().all(|gap| (20..29).contains(gap)), "{centimetres:?}");
}

#[test]
fn the_strap_of_a_rounded_door_stays_level_in_a_pair() {
    let mut door = Node::boxes("door", &[[-0.8, 0.0, -0.05, 0.8, 1.7, 0.05]]);
    let mut top = Node::boxes("", &[[-0.8, 1.7, -0.05, 0.8, 2.2, 0.05]]);
    for corner in top.triangles.as_flattened_mut().iter_mut().filter(|corner| corner.y > 2.0) {
        corner.x *= 0.3;
    }
    door.triangles.extend(top.triangles);
    door.triangles.extend(Node::boxes("", &[[-0.75, 1.4, -0.09, 0.75, 1.5, 0.09]]).triangles);
    let kit = fitted([floor(), wall(), door]);
    let leaf = &wide_gate_for(&kit, GateKind::Door, 2).leaves[0];
    let (front, corners) = (bounds_of(leaf).max.z, leaf.meshes.iter().flat_map(|it| &it.positions));
    let strap = Bounds::around(corners.copied().filter(|corner| corner.z > front - 0.01)).unwrap();
    assert!(strap.size().y < 0.11, "{strap:?}");
}

#[test]
fn a_towering_gate_of_two_cells_is_the_boss_s_and_is_widened_for_three() {
    let sides = [[-4.0, 0.0, -0.3, -2.8, 5.0, 0.3], [2.8, 0.0, -0.3, 4.0, 5.0, 0.3]];
    let gatehouse =
        Node::boxes("gatehouse", &[sides[0], sides[1], [-2.8, 2.6, -0.2, 2.8, 4.0, 0.2]]);
    let doors = Node::boxes(
        "doors",
        &[[-2.8, 0.0, -0.05, -0.01, 2.6, 0.05], [0.01, 0.0, -0.05, 2.8, 2.6, 0.05]],
    );
    let kit = fitted([floor(), wall(), frame().with(leaf()), gatehouse.with(doors)]);
    assert_eq!(wide_gate_for(&kit, GateKind::Boss, 2).name, "gatehouse");
    assert_eq!(source_of(wide_gate_for(&kit, GateKind::Boss, 3)), Some("gatehouse"));
    assert_eq!(source_of(wide_gate_for(&kit, GateKind::Door, 2)), Some("wall_doorway"));
}

#[test]
fn a_single_door_becomes_a_pair_that_swings_into_the_room() {
    let mirrored = leaf().baked(Affine3A::from_rotation_y(std::f32::consts::PI));
    for door in [leaf(), mirrored] {
        let kit = fitted([floor(), wall(), frame().with(door)]);
        for (kind, width) in [(GateKind::Door, 2), (GateKind::Locked, 3), (GateKind::Boss, 2)] {
            let gate = wide_gate_for(&kit, kind, width);
            assert_eq!((source_of(gate), gate.leaves.len()), (Some("wall_doorway"), 2));
            for leaf in &gate.leaves {
                let open = bounds_of(leaf).transformed(leaf.motion.at(1.0));
                assert!(open.max.z > 2.0 && open.center().x.abs() > 2.0, "{kind}: {open:?}");
            }
        }
    }
}

#[test]
fn two_rounded_doors_leave_no_notch_where_they_meet() {
    let courses = [(0.0, 0.25), (0.25, 0.5), (0.5, 1.7), (1.7, 1.95), (1.95, 2.2)];
    let mut door =
        Node::boxes("door", &courses.map(|(from, to)| [-0.8, from, -0.05, 0.8, to, 0.05]));
    for corner in door.triangles.as_flattened_mut() {
        corner.x *= 1.0 - 2.0 * ((corner.y - 1.1).abs() - 0.6).max(0.0).powi(2);
    }
    let kit = fitted([floor(), wall(), door]);
    let gate = wide_gate_for(&kit, GateKind::Door, 2);
    let near_top = gate.opening.unwrap().max.y - 0.1;
    assert!([-0.1, 0.1].iter().all(|&x| is_shut_at(gate, x, near_top) && is_shut_at(gate, x, 0.1)));
}

#[test]
fn a_door_that_slid_aside_sinks_once_it_is_too_long_to_hide() {
    let kit = fitted([floor(), wall(), frame(), leaf().named("door_sliding")]);
    for leaf in &wide_gate_for(&kit, GateKind::Boss, 3).leaves {
        assert!(matches!(leaf.motion, Motion::Slide { .. }));
        assert!(bounds_of(leaf).transformed(leaf.motion.at(1.0)).max.y < 0.0);
    }
}

#[test]
fn an_off_centre_doorway_makes_wide_gates_that_pass_check() {
    let sides = [[-2.0, 0.0, -0.2, -1.6, 3.0, 0.2], [0.0, 0.0, -0.2, 2.0, 3.0, 0.2]];
    let frame = Node::boxes("doorway", &[sides[0], sides[1], [-1.6, 2.2, -0.2, 0.0, 3.0, 0.2]]);
    let kit = fitted([floor(), wall(), frame, leaf()]);
    assert_eq!(source_of(wide_gate_for(&kit, GateKind::Door, 2)), Some("doorway"));
    let map = "thin walls\n+-+-+-+-+\n|< . . .|\n+ + + + +\n|. . . .|\n+-+D+D+-+\n|. . . .|\n+ + + + +\n|. . . >|\n+-+-+-+-+";
    assert_eq!(check(&import::text(map).unwrap(), &kit, Default::default()), []);
}

#[test]
fn generated_pieces_are_mapped_within_the_wall_s_part_of_a_texture_atlas() {
    let mut file = maker::parts(&[Node::boxes("wall", &[[-2.0, 0.0, -0.2, 2.0, 3.0, 0.2]])]);
    let corners = Node::boxes("", &[[-2.0, 0.0, -0.2, 2.0, 3.0, 0.2]]).triangles;
    // The wall has the left quarter of the image.
    let uvs = corners.as_flattened().iter().flat_map(|at| [(at.x + 2.0) / 16.0, at.y / 3.0]);
    let uvs = maker::floats(&mut file, 2, &Vec::from_iter(uvs));
    file.0["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = uvs.into();
    maker::texture(&mut file.0, "atlas.png");
    let folder = maker::folder([floor()]);
    maker::write(folder.path(), "wall.glb", maker::glb(file));
    maker::write(folder.path(), "atlas.png", maker::image(512, ImageFormat::Png));

    let kit = Kit::open(folder.path()).unwrap();
    let atlas = &first(&kit, Role::Wall).meshes[0].material.base_color_texture;
    let boss = wide_gate_for(&kit, GateKind::Boss, 2);
    for mesh in [boss, first(&kit, Role::Riser)].into_iter().flat_map(|piece| &piece.meshes) {
        assert!(atlas.is_some() && mesh.material.base_color_texture == *atlas);
        assert_eq!(mesh.uvs.len(), mesh.positions.len());
        assert!(mesh.uvs.iter().all(|uv| (-1e-3..0.251).contains(&uv.x)), "{:?}", mesh.uvs);
    }
}
