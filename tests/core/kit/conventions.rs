//! Bare folders made in the ways that kit makers and exporters really differ.

use std::f32::consts::{FRAC_PI_2, PI};

use tempfile::TempDir;
use undercroft::Kit;
use undercroft::glam::{Affine3A, Vec3};
use undercroft::kit::{Motion, Role, Tag, Walls};
use undercroft::layout::GateKind;

use super::maker::{self, Node, bars, fitted, floor, frame, leaf, lopsided, pillar, wall};
use super::{assert_box, assert_passes_check, first, gate_for, names};

fn moved(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}

fn scaled(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::new(x, y, z))
}

/// The lopsided kit's shell is back as it was modelled.
#[track_caller]
fn assert_recovered(kit: &Kit) {
    assert_eq!((kit.cell_size(), kit.wall_height()), (4.0, 3.0));
    assert_box(first(kit, Role::Floor).bounds, [-2.0, -0.2, -2.0], [2.0, 0.0, 2.0]);
    assert_box(first(kit, Role::Wall).bounds, [-2.0, 0.0, -0.2], [2.0, 3.0, 0.35]);
    let door = gate_for(kit, GateKind::Door);
    assert_box(door.opening.unwrap(), [-0.8, 0.0, -0.2], [0.8, 2.2, 0.2]);
    assert!(door.file.is_some() && !kit.warnings().iter().any(|warning| warning.contains("leaf")));
    let swung = door
        .posed(1.0)
        .flat_map(|(mesh, pose)| mesh.positions.iter().map(move |&p| pose.transform_point3(p).z));
    assert!(swung.fold(0.0, f32::max) > 1.5, "the leaf swings toward the room");
}

#[test]
fn pivots_anywhere_and_walls_along_z() {
    let turned = moved(1.8, -1.5, 0.0) * Affine3A::from_rotation_y(FRAC_PI_2);
    let kit = fitted(lopsided().into_iter().map(|node| node.baked(turned)));
    assert_recovered(&kit);
    assert_box(first(&kit, Role::Torch).bounds, [-0.1, 1.68, 0.0], [0.1, 2.28, 0.4]);
    assert!(first(&kit, Role::Torch).flame.unwrap().abs_diff_eq(Vec3::new(0.0, 2.28, 0.34), 0.01));
    assert_passes_check(&kit, 0..1);
}

#[test]
fn nodes_scaled_by_100_and_turned() {
    let fbx = Affine3A::from_rotation_x(-FRAC_PI_2) * scaled(100.0, 100.0, 100.0);
    assert_recovered(&fitted(
        lopsided().into_iter().map(|node| node.baked(fbx.inverse()).placed(fbx)),
    ));
}

#[test]
fn centimetres_mirrors_and_walls_left_askew() {
    for transform in [scaled(100.0, 100.0, 100.0), scaled(1.0, 1.0, -1.0)] {
        assert_recovered(&fitted(lopsided().into_iter().map(|node| node.placed(transform))));
    }
    assert_recovered(&fitted([
        floor(),
        wall().placed(Affine3A::from_rotation_y(0.5)),
        frame().with(leaf()),
    ]));
}

#[test]
fn all_pieces_as_nodes_of_one_file() {
    for spacing in [0.0, 6.0] {
        let pieces = [floor(), wall(), frame(), leaf(), pillar()];
        let showroom = (0u8..)
            .zip(pieces)
            .map(|(i, node)| node.placed(moved(f32::from(i) * spacing, 0.0, 0.0)));
        let root = showroom.fold(Node::default().named("RootNode"), Node::with);
        let folder = TempDir::new().unwrap();
        maker::write(folder.path(), "Dungeon Pack ü.glb", maker::glb(maker::parts(&[root])));
        let kit = Kit::open(folder.path()).unwrap();
        assert_recovered(&kit);
        assert_eq!(first(&kit, Role::Post).node.as_deref(), Some("pillar"));
    }
}

#[test]
fn names_that_say_nothing() {
    let crate_ = Node::boxes("", &[[-0.5, 0.0, -0.5, 0.5, 1.0, 0.5]]);
    let pieces = [crate_, frame().with(leaf().named("Cube.009")), pillar(), wall(), floor()];
    let kit = fitted((0..).zip(pieces).map(|(i, node)| node.named(&format!("Cube.00{i}"))));
    assert_recovered(&kit);
    assert!(kit.warnings()[1].contains("Cube.003.glb was chosen for its shape"));
    assert_eq!(
        (names(&kit, Role::Wall), names(&kit, Role::Post)),
        (vec!["Cube.003"], vec!["Cube.002"])
    );
}

#[test]
fn only_solid_whole_pieces_make_the_shell() {
    let holed = [[-2.0, 0.0, -0.2, 2.0, 1.2, 0.2], [-2.0, 1.5, -0.2, 2.0, 3.0, 0.2]];
    let rock = [-0.5, 0.0, -0.5, 0.5, 0.8, 0.5];
    let ring = [[-2.0, -0.2, -2.0, 2.0, 0.0, -1.0], [-2.0, -0.2, 1.0, 2.0, 0.0, 2.0]];
    let kit = fitted([
        floor().named("SM_Env_Tiles_01"),
        floor().named("SM_Env_Tiles_Cracked_01"),
        floor().named("SM_Env_FloorWood_01"),
        floor().named("SM_Env_Tiles_02").with(Node::boxes("", &[rock])),
        floor().named("SM_Env_Tiles_03").baked(scaled(0.5, 1.0, 0.5)),
        floor().named("SM_Env_TrapTile_01"),
        Node::boxes("SM_Env_Tiles_04", &ring),
        Node::boxes("SM_Env_Wall_00", &holed),
        wall().named("SM_Env_Wall_01"),
        wall().named("SM_Env_WallMossy_01"),
        wall().named("SM_Env_Wall_02").baked(scaled(0.5, 1.0, 1.0)),
        wall().named("SM_Env_Wall_03").baked(scaled(1.0, 0.4, 1.0)),
        wall().named("SM_Env_Wall_04").with(Node::boxes("", &[[-2.0, 0.0, 0.2, -1.6, 3.0, 3.8]])),
    ]);
    let listed = |role| {
        kit.in_role(role)
            .map(|piece| (&piece.name[7..], piece.usage(), piece.weight))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        listed(Role::Wall),
        [("Wall_01", "wall".into(), 6.0), ("WallMossy_01", "wall".into(), 1.0)]
    );
    assert_eq!(
        listed(Role::Floor),
        [
            ("Tiles_01", "floor".into(), 6.0),
            ("Tiles_Cracked_01", "floor".into(), 1.0),
            ("FloorWood_01", "floor: wood".into(), 1.0)
        ]
    );
}

#[test]
fn one_sided_walls_and_flat_floors() {
    let plane = |node: Node, flatten| {
        Node { triangles: node.triangles[..12].into(), ..node }.baked(flatten)
    };
    let wall = plane(wall().named("Wall"), moved(2.0, 0.0, 0.0) * scaled(1.0, 1.0, 1e-6))
        .open_toward(Vec3::Z);
    let kit = fitted([plane(floor(), scaled(1.0, 1e-6, 1.0)).open_toward(Vec3::NEG_Y), wall]);
    assert_eq!(first(&kit, Role::Wall).fit.rotation, Vec3::Y * 180.0);
    assert_passes_check(&kit, 0..1);
}

#[test]
fn cracks_are_backed_with_mortar() {
    let bricks = [[-2.0, 0.0, -0.2, -0.02, 3.0, 0.2], [0.02, 0.0, -0.2, 2.0, 3.0, 0.2]];
    let flags = [[-2.0, -0.2, -2.0, -0.15, 0.0, 2.0], [0.15, -0.2, -2.0, 2.0, 0.0, 2.0]];
    let kit = fitted([Node::boxes("floor", &flags), Node::boxes("wall", &bricks)]);
    assert_eq!([Role::Floor, Role::Wall].map(|role| names(&kit, role)), [["floor"], ["wall"]]);
    assert_passes_check(&kit, 0..1);
}

#[test]
fn a_lantern_that_hangs_below_its_bracket_faces_out() {
    let plate = [-0.2, 0.0, 0.0, 0.2, 0.9, 0.04];
    let lantern = Node::boxes(
        "wall_lamp",
        &[plate, [-0.02, 0.6, 0.0, 0.02, 0.64, 0.5], [-0.1, 0.2, 0.4, 0.1, 0.5, 0.6]],
    );
    let kit = fitted([floor(), wall(), lantern.baked(Affine3A::from_rotation_y(FRAC_PI_2))]);
    assert_eq!(first(&kit, Role::Torch).fit.rotation, Vec3::Y * -90.0);
}

#[test]
fn trim_does_not_mislead() {
    let cap = Node::boxes("", &[[-2.3, 2.6, -0.3, 2.3, 2.8, 0.3]]);
    let stone = Node::boxes("", &[[0.0, 0.0, 1.6, 0.2, 0.1, 1.9]]);
    let kit = fitted([floor(), wall().with(cap).with(stone)]);
    assert_eq!((kit.cell_size(), kit.walls()), (4.0, Walls::Slabs { back: -0.2, face: 0.2 }));
}

#[test]
fn a_wall_that_would_block_the_way_is_moved_back() {
    let bulging = [[-2.0, 0.0, 0.0, 2.0, 3.0, 1.8], [-0.5, 0.0, 1.8, 0.5, 0.9, 2.4]];
    let kit = fitted([floor(), Node::boxes("wall", &bulging)]);
    assert!((first(&kit, Role::Wall).bounds.max.z - 1.2).abs() < 0.01);
}

#[test]
fn leaves_in_files_of_their_own() {
    let ajar = Affine3A::from_rotation_y(PI / 3.0) * moved(0.8, 0.0, 0.0) * scaled(0.95, 0.95, 1.0);
    let kit =
        fitted([floor(), wall(), frame(), leaf().baked(ajar), bars().baked(moved(0.0, -1.1, 3.0))]);
    assert_recovered(&kit);
    let boss = gate_for(&kit, GateKind::Boss);
    assert!(
        matches!(boss.leaves[0].motion, Motion::Slide { travel } if travel.y < -2.2),
        "bars sink"
    );
    assert_passes_check(&kit, 0..1);
}

#[test]
fn a_door_in_the_same_mesh_as_its_frame() {
    let mut both = frame();
    both.triangles.extend(leaf().triangles);
    assert_recovered(&fitted([floor(), wall(), both]));
}

#[test]
fn half_a_double_door_is_used_twice() {
    let kit = fitted([floor(), wall(), frame(), leaf().baked(scaled(0.5, 1.0, 1.0))]);
    let hinges = gate_for(&kit, GateKind::Door).leaves.iter().map(|leaf| match leaf.motion {
        Motion::Swing { hinge, angle } => ((hinge.x * 10.0).round(), angle.to_degrees().round()),
        other => panic!("{other:?}"),
    });
    assert_eq!(hinges.collect::<Vec<_>>(), [(-8.0, -90.0), (8.0, 90.0)]);
}

#[test]
fn frames_two_cells_wide() {
    assert_recovered(&fitted([floor(), wall(), frame().with(leaf()).baked(scaled(2.0, 1.0, 1.0))]));
    assert_recovered(&fitted([floor(), wall(), frame().with(leaf()).baked(scaled(2.0, 2.0, 2.0))]));
}

#[test]
fn what_a_gate_lacks_is_made_up() {
    let sides = [[-1.0, 0.0, -0.3, -0.8, 2.4, 0.3], [0.8, 0.0, -0.3, 1.0, 2.4, 0.3]];
    let narrow = Node::boxes("DoorFrame", &[sides[0], sides[1], [-0.8, 2.2, -0.3, 0.8, 2.4, 0.3]]);
    for gate in [vec![narrow, leaf()], vec![leaf()], vec![frame()], vec![]] {
        let kit = fitted([floor(), wall()].into_iter().chain(gate));
        let door = gate_for(&kit, GateKind::Door);
        assert!(door.bounds.size().truncate().abs_diff_eq([4.0, 3.0].into(), 1e-3));
        assert_eq!(door.leaves.len(), 1);
        assert_passes_check(&kit, 0..1);
    }
}

#[test]
fn missing_roles_get_fallbacks_and_a_warning() {
    let block = Node::boxes("wall", &[[0.0, 0.0, 0.0, 2.0, 2.0, 2.0]]);
    for (only, roles) in
        [(floor(), "wall, post, gate"), (wall(), "floor, post, gate"), (block, "floor, gate")]
    {
        let kit = fitted([only]);
        assert!(
            kit.warnings()[0].ends_with(&format!(": {roles}, ceiling, torch, key")),
            "{:?}",
            kit.warnings()
        );
        assert_passes_check(&kit, 0..1);
    }
}

#[test]
fn props_are_tagged_turned_and_stood_on_the_floor() {
    let chair = Node::boxes(
        "WoodenChair",
        &[[-0.3, -0.5, -0.3, 0.3, 0.0, 0.3], [0.2, 0.0, -0.3, 0.3, 0.6, 0.3]],
    );
    let table = Node::boxes("Table_Big", &[[3.0, 0.0, 0.0, 4.0, 0.9, 2.0]]);
    let rug = Node::boxes("carpet", &[[-1.0, 0.0, -1.0, 1.0, 1e-6, 1.0]]);
    let giant = Node::boxes("crate", &[[0.0, 0.0, 0.0, 90.0, 90.0, 90.0]]);
    let kit = fitted([
        floor(),
        wall(),
        chair,
        table,
        rug,
        giant,
        Node::boxes("knight", &[[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]]),
    ]);
    let prop = |tag| kit.in_role(Role::Prop).find(|prop| prop.tag == Some(tag)).unwrap();
    assert_eq!(super::own(&kit, Role::Prop).count(), 4);
    assert_box(prop(Tag::Table).bounds, [-1.0, 0.0, -0.5], [1.0, 0.9, 0.5]);
    assert!(
        prop(Tag::Seat).meshes[0].positions.iter().all(|p| p.y < 1.0 || p.z < -0.19),
        "its back is at -Z"
    );
    assert!(prop(Tag::Rug).bounds.min.y > 0.005, "it would flicker against the floor");
    assert!(prop(Tag::Storage).bounds.max.y <= 3.001);
}

#[test]
fn collision_meshes_and_coarser_levels_are_left_out() {
    let hull = |name| Node::boxes(name, &[[-3.0, 0.0, -3.0, 3.0, 5.0, 3.0]]);
    assert_recovered(&fitted([
        floor(),
        wall().with(hull("UCX_wall")).with(hull("wall_LOD1")),
        frame().with(leaf()),
    ]));
}
