//! A kit's wall, floor or door is mended before it is dropped, and `check` fails if one is lost.

use undercroft::check::{FindingKind, check};
use undercroft::generate::generate;
use undercroft::glam::{Affine3A, Vec3};
use undercroft::kit::{Draft, Role};
use undercroft::layout::GateKind;
use undercroft::recipe::Setting;
use undercroft::{Kit, Recipe};

use super::maker::{self, Node, fitted, floor, frame, leaf, wall};
use super::{assert_passes_check, first, gate_for, names, source_of};
use crate::lopsided::every_joint;
use crate::support::with_props;

/// Its plinth is two blocks, each of which runs 3% past one end.
fn overlong_wall() -> Node {
    let plinth = [[-2.12, 0.0, 0.2, 0.0, 0.5, 0.3], [0.0, 0.0, 0.2, 2.12, 0.5, 0.3]];
    Node::boxes("wall", &[[-2.0, 0.0, -0.2, 2.0, 3.0, 0.2], plinth[0], plinth[1]])
}

#[test]
fn a_wall_that_overlaps_the_next_is_trimmed_and_kit_init_keeps_that() {
    let folder = maker::folder([floor(), overlong_wall()]);
    let kit = Kit::open(folder.path()).unwrap();
    assert_eq!((names(&kit, Role::Wall), kit.cell_size()), (vec!["wall"], 4.0));
    assert!((first(&kit, Role::Wall).bounds.size().x - 4.0).abs() < 1e-3);
    assert_passes_check(&kit, 0..2);

    let manifest = folder.path().join("kit.toml");
    let text = Draft::for_folder(folder.path(), &manifest).unwrap().to_toml();
    assert!(text.contains("length = 4"), "{text}");
    std::fs::write(manifest, text).unwrap();
    assert_eq!(first(&Kit::open(folder.path()).unwrap(), Role::Wall), first(&kit, Role::Wall));
}

#[test]
fn a_narrow_wall_is_repeated_and_a_long_one_is_cut_to_make_a_cell() {
    for (half, cell) in [(0.5, 2.0), (8.0, 3.0)] {
        let kit = fitted([Node::boxes("wall", &[[-half, 0.0, -0.1, half, 3.0, 0.1]])]);
        assert_eq!((kit.cell_size(), kit.wall_height()), (cell, 3.0));
        assert_eq!(first(&kit, Role::Wall).fit.scale, Vec3::ONE);
        assert_passes_check(&kit, 0..1);
    }
}

#[test]
fn a_floor_that_is_no_square_is_cut_down_to_one() {
    let arms = [[-2.0, -0.2, -1.7, 2.0, 0.0, 1.7], [-0.9, -0.2, 1.7, 0.9, 0.0, 2.0]];
    let kit = fitted([
        Node::boxes("floor", &[arms[0], arms[1], [-0.9, -0.2, -2.0, 0.9, 0.0, -1.7]]),
        wall(),
    ]);
    assert_eq!(names(&kit, Role::Floor), ["floor"]);
    assert_passes_check(&kit, 0..1);
}

#[test]
fn a_square_is_cut_from_a_floor_that_is_a_strip_or_the_plan_of_a_whole_level() {
    let strip = [[-2.0, -0.2, -8.0, 2.0, 0.0, 8.0]];
    // Its middle is open.
    let bent = [[0.0, -0.2, 0.0, 4.0, 0.0, 12.0], [4.0, -0.2, 0.0, 12.0, 0.0, 4.0]];
    let with_passages = [
        [-2.0, -0.2, -2.0, 2.0, 0.0, 2.0],
        [2.0, -0.2, -0.4, 9.0, 0.0, 0.4],
        [-0.4, -0.2, 2.0, 0.4, 0.0, 9.0],
    ];
    for boxes in [&strip[..], &bent, &with_passages] {
        let kit = fitted([Node::boxes("floor", boxes), wall()]);
        assert_eq!(names(&kit, Role::Floor), ["floor"], "{boxes:?}");
        assert_passes_check(&kit, 0..1);
    }
}

#[test]
fn a_window_in_the_only_wall_is_closed_and_kit_init_keeps_that() {
    let sides = [[-2.0, 0.0, -0.2, -1.0, 3.0, 0.2], [0.0, 0.0, -0.2, 2.0, 3.0, 0.2]];
    let [sill, lintel] = [[-1.0, 0.0, -0.2, 0.0, 1.3, 0.2], [-1.0, 2.2, -0.2, 0.0, 3.0, 0.2]];
    let two_faced = Node::boxes("wall", &[sides[0], sides[1], sill, lintel]);
    for wall in [two_faced.clone().open_toward(Vec3::NEG_Z), two_faced] {
        let folder = maker::folder([wall]);
        let kit = Kit::open(folder.path()).unwrap();
        assert_eq!((names(&kit, Role::Wall), kit.cell_size()), (vec!["wall"], 4.0));
        assert_passes_check(&kit, 0..2);

        let manifest = folder.path().join("kit.toml");
        let text = Draft::for_folder(folder.path(), &manifest).unwrap().to_toml();
        assert!(text.contains("backed = true"), "{text}");
        std::fs::write(manifest, text).unwrap();
        assert_eq!(first(&Kit::open(folder.path()).unwrap(), Role::Wall), first(&kit, Role::Wall));
    }
}

#[test]
fn a_block_with_a_heaped_top_and_a_notched_corner_cannot_be_seen_past() {
    let notched = [[-2.0, 0.0, -2.0, 2.0, 3.0, 1.7], [-1.7, 0.0, 1.7, 2.0, 3.0, 2.0]];
    let heap = [-1.5, 3.0, -1.5, 1.5, 4.8, 1.5];
    let block = Node::boxes("wall", &[notched[0], notched[1], heap]).open_toward(Vec3::NEG_Y);
    let kit = fitted([block]);
    assert_eq!((names(&kit, Role::Wall), kit.wall_height()), (vec!["wall"], 3.0));
    assert_passes_check(&kit, 0..2);
}

#[test]
fn a_post_made_from_a_ribbed_wall_shares_no_plane_with_it() {
    // Its middle rib is as wide as its core is thick, so on a post the rib's sides are in the planes
    // of the core's faces.
    let core = [-2.0, 0.0, -0.16, 2.0, 3.0, 0.16];
    let rib = [-0.16, 0.0, -0.2, 0.16, 3.0, 0.2];
    let panels = [[-1.6, 0.0, -0.2, -0.4, 3.0, 0.2], [0.4, 0.0, -0.2, 1.6, 3.0, 0.2]];
    let kit = fitted([floor(), Node::boxes("wall", &[core, rib, panels[0], panels[1]])]);
    assert_eq!(names(&kit, Role::Post), ["fallback post"]);
    assert_passes_check(&kit, 0..2);
}

#[test]
fn a_wall_of_a_panel_between_posts_is_no_doorway() {
    let post = |x: f32| Node::boxes("post", &[[x, 0.0, -0.25, x + 0.3, 3.0, 0.25]]);
    let panel = Node::boxes("wall", &[[-1.7, 0.0, -0.1, 1.7, 2.8, 0.1]]);
    let beam = Node::boxes("beam", &[[-1.7, 2.8, -0.2, 1.7, 3.0, 0.2]]);
    let kit = fitted([floor(), panel.with(post(-2.0)).with(post(1.7)).with(beam)]);
    assert_eq!(names(&kit, Role::Wall), ["wall"]);
}

#[test]
fn a_door_with_a_sill_can_be_passed_at_the_top_of_steps() {
    let sill = Node::boxes("", &[[-0.8, 0.0, -0.2, 0.8, 0.12, 0.2]]);
    let mut frame = frame();
    frame.triangles.extend(sill.triangles);
    let kit = fitted([floor(), wall(), frame, leaf()]);
    let mut recipe = Recipe::default();
    recipe.set(Setting::Relief, Some(100)).unwrap();
    assert_eq!(check(&generate(&recipe).unwrap(), &kit, with_props(0.0)), []);
}

#[test]
fn a_door_with_a_face_in_the_plane_of_the_floor_is_lifted() {
    let kick_plate = Node::boxes("", &[[-0.8, -0.01, -0.2, 0.8, 0.0, 0.2]]);
    let mut door = leaf();
    door.triangles.extend(kick_plate.triangles);
    let kit = fitted([floor(), wall(), frame().with(door)]);
    assert_eq!(source_of(gate_for(&kit, GateKind::Door)), Some("wall_doorway"));
    assert_passes_check(&kit, 0..1);
}

#[test]
fn a_real_sized_door_in_a_long_high_wall_is_enlarged() {
    let sides = [[-2.5, 0.0, -0.1, -0.5, 5.0, 0.1], [0.5, 0.0, -0.1, 2.5, 5.0, 0.1]];
    let kit = fitted([
        floor().baked(Affine3A::from_scale(Vec3::splat(1.25))),
        Node::boxes("wall", &[[-2.5, 0.0, -0.1, 2.5, 5.0, 0.1]]),
        // Only its size says that it is a doorway.
        Node::boxes("passage", &[sides[0], sides[1], [-0.5, 2.1, -0.1, 0.5, 5.0, 0.1]]),
        Node::boxes("door", &[[-0.5, 0.0, -0.03, 0.5, 2.1, 0.03]]),
    ]);
    let gate = gate_for(&kit, GateKind::Door);
    assert_eq!(gate.name, "passage");
    assert!(
        gate.bounds.size().truncate().abs_diff_eq([5.0, 5.0].into(), 1e-3),
        "{:?}",
        gate.bounds
    );
    assert_passes_check(&kit, 0..1);
}

#[test]
fn a_wall_that_no_mend_cures_fails_check_until_the_manifest_gives_it_up() {
    // Its lower half is drawn only from behind, and its upper half only from the front.
    let upper = Node::boxes("wall", &[[-2.0, 1.5, -0.2, 2.0, 3.0, 0.2]]).open_toward(Vec3::NEG_Z);
    let lower = Node::boxes("", &[[-2.0, 0.0, -0.2, 2.0, 1.5, 0.2]]).open_toward(Vec3::Z);
    let folder = maker::folder([floor(), upper.with(lower)]);
    let findings = || check(&every_joint(), &Kit::open(folder.path()).unwrap(), with_props(0.0));
    let [lost] = &findings()[..] else { panic!("{:#?}", findings()) };
    assert_eq!((lost.kind, lost.file.as_deref()), (FindingKind::LostPiece, Some("wall.glb")));
    assert!(lost.message.contains("when it was tried"), "{lost}");

    maker::write(folder.path(), "kit.toml", "wall = []");
    assert_eq!(findings(), []);
}
