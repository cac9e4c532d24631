//! Choosing by trial: small kits, each with one piece that looks right and is not.

use undercroft::Kit;
use undercroft::check::{FindingKind, check};
use undercroft::glam::{Affine3A, Vec3};
use undercroft::kit::{Role, Walls};
use undercroft::layout::GateKind;

use super::maker::{self, Node, fitted, floor, frame, leaf, pillar, wall};
use super::{assert_passes_check, first, gate_for, names};
use crate::lopsided::every_joint;
use crate::support::with_props;

#[track_caller]
fn assert_left_out(kit: &Kit, name: &str, words: &str) {
    let found = kit.left_out().iter().find(|unused| unused.model.name() == name);
    let reason = &found.unwrap_or_else(|| panic!("{name} is not left out")).reason;
    assert!(reason.contains(words), "{name}: {reason}");
}

#[track_caller]
fn assert_warns(kit: &Kit, words: &str) {
    assert!(kit.warnings().iter().any(|warning| warning.contains(words)), "{:?}", kit.warnings());
}

fn with_manifest(nodes: impl IntoIterator<Item = Node>, manifest: &str) -> Kit {
    let folder = maker::folder(nodes);
    maker::write(folder.path(), "kit.toml", manifest);
    Kit::open(folder.path()).unwrap()
}

fn scaled(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::new(x, y, z))
}

/// Two sides of a post, which leave the other corners open.
fn half_post() -> Node {
    Node::boxes("post", &[[-0.4, 0.0, -0.4, 0.4, 3.0, -0.3], [-0.4, 0.0, -0.3, -0.3, 3.0, 0.4]])
}

/// It must be blown up to cover the walls' ends, and its head then spans the doorway.
fn mushroom() -> Node {
    let head = [-0.7, 1.0, -0.7, 0.7, 3.0, 0.7];
    Node::boxes("column", &[[-0.15, 0.0, -0.15, 0.15, 1.0, 0.15], head])
}

#[test]
fn a_post_that_fails_gives_way_to_the_next_or_to_the_fallback() {
    let kit = fitted([floor(), wall(), half_post(), pillar()]);
    assert_eq!(names(&kit, Role::Post), ["pillar"]);
    assert_left_out(&kit, "post", "when it was tried");

    let kit = fitted([floor(), wall(), half_post()]);
    assert_eq!(first(&kit, Role::Post).file, None);
    assert_passes_check(&kit, 0..1);
}

#[test]
fn a_post_that_hides_a_gate_is_found_and_not_chosen() {
    let nodes = || [floor(), wall().baked(scaled(1.0, 1.0, 1.8)), frame().with(leaf()), mushroom()];
    assert_eq!(first(&fitted(nodes()), Role::Post).file, None);

    let stated =
        with_manifest(nodes(), "wall = { file = 'wall.glb' }\npost = { file = 'column.glb' }");
    assert_eq!(names(&stated, Role::Post), ["column"], "the manifest's word wins");
    let findings = check(&every_joint(), &stated, with_props(0.0));
    assert!(
        findings.iter().any(|finding| finding.kind == FindingKind::HiddenGate),
        "{findings:#?}"
    );
}

#[test]
fn a_wall_or_a_ceiling_that_fails_gives_way() {
    // Its lower half is drawn only from behind.
    let upper = Node::boxes("wall", &[[-2.0, 1.5, -0.2, 2.0, 3.0, 0.2]]).open_toward(Vec3::NEG_Z);
    let lower = Node::boxes("", &[[-2.0, 0.0, -0.2, 2.0, 1.5, 0.2]]).open_toward(Vec3::Z);
    let ring = [[-2.0, 0.0, -2.0, 2.0, 0.2, -0.2], [-2.0, 0.0, 0.2, 2.0, 0.2, 2.0]];
    let kit = fitted([
        floor(),
        upper.with(lower),
        wall().named("wall_old"),
        Node::boxes("ceiling", &ring),
    ]);
    assert_eq!(names(&kit, Role::Wall), ["wall_old"]);
    assert_eq!(first(&kit, Role::Ceiling).file, None);
    assert_left_out(&kit, "wall", "when it was tried");
    assert_left_out(&kit, "ceiling", "leaves a hole");
    assert_passes_check(&kit, 1..2);
}

#[test]
fn a_stated_fault_costs_no_other_piece_its_place() {
    let manifest = "[[floor]]\nfile = 'floor.glb'\nscale = 0.9";
    let kit = with_manifest(maker::lopsided(), manifest);
    let chosen = [Role::Wall, Role::Post, Role::Gate].map(|role| names(&kit, role)[0]);
    assert_eq!(chosen, ["wall", "pillar", "wall_doorway"]);
}

#[test]
fn a_thick_wall_is_thinned_and_beats_a_low_block() {
    let thick = Node::boxes("wall", &[[-2.0, 0.0, -1.2, 2.0, 4.0, 1.2]]);
    let kit = fitted([floor(), thick, Node::boxes("block", &[[-2.0, 0.0, -2.0, 2.0, 2.0, 2.0]])]);
    assert_eq!(names(&kit, Role::Wall), ["wall"]);
    assert!(matches!(kit.walls(), Walls::Slabs { back, face } if face - back < 1.0));
    assert_passes_check(&kit, 0..1);
}

#[test]
fn battlements_stand_above_the_height_of_the_wall() {
    let merlons = [-2.0, -0.4, 1.2].map(|x| [x, 3.0, -0.2, x + 0.8, 3.7, 0.2]);
    let body = [-2.0, 0.0, -0.2, 2.0, 3.0, 0.2];
    let kit = fitted([floor(), Node::boxes("wall", &[&merlons[..], &[body]].concat())]);
    assert_eq!((names(&kit, Role::Wall), kit.wall_height()), (vec!["wall"], 3.0));
    assert_passes_check(&kit, 0..2);
}

#[test]
fn a_folder_with_no_plausible_wall_says_so() {
    let gravestone = Node::boxes("slab", &[[-0.5, 0.0, -0.1, 0.5, 1.3, 0.1]]);
    let kit = fitted([floor(), gravestone]);
    assert_eq!(first(&kit, Role::Wall).file, None);
    assert_warns(&kit, "no model in the folder makes a plausible wall");
    assert_left_out(&kit, "slab", "too small");
}

#[test]
fn a_wall_too_low_for_the_doors_is_warned_of() {
    let gate = || frame().with(leaf());
    let kit = fitted([floor(), wall().baked(scaled(1.0, 0.6, 1.0)), gate()]);
    assert_warns(&kit, "the wall \"wall\" is too low for the kit's doors");
    assert!(!fitted([floor(), wall(), gate()]).warnings().concat().contains("too low"));
    let enlarged = with_manifest([floor(), wall(), leaf()], "cell_size = 8");
    assert!(!enlarged.warnings().concat().contains("too low"), "its doorway is cut from the wall");
}

#[test]
fn a_leaf_that_is_really_a_wall_is_not_chosen_and_is_warned_of() {
    let piers = [[-2.5, 0.0, -0.4, -2.0, 3.0, 0.4], [2.0, 0.0, -0.4, 2.5, 3.0, 0.4]];
    let joined = Node::boxes("wall_gate", &[piers[0], piers[1], [-2.5, 3.0, -0.4, 2.5, 3.3, 0.4]]);
    let nodes = || [floor(), wall(), joined.clone().with(wall().named("infill"))];
    let kit = fitted(nodes());
    assert!(kit.in_role(Role::Gate).all(|gate| gate.file.is_none()));
    assert_left_out(&kit, "wall_gate", "really a wall");
    assert_warns(&with_manifest(nodes(), "[[gate]]\nfile = 'wall_gate.glb'"), "really a wall");
}

#[test]
fn the_doorway_that_fits_the_wall_beats_a_plainer_name() {
    let sides = [[-3.0, 0.0, -0.9, -1.5, 6.0, 0.9], [1.5, 0.0, -0.9, 3.0, 6.0, 0.9]];
    let arch = Node::boxes("gate", &[sides[0], sides[1], [-1.5, 4.2, -0.9, 1.5, 6.0, 0.9]]);
    let kit = fitted([floor(), wall(), arch, frame().named("wall_doorway_square"), leaf()]);
    assert_eq!(gate_for(&kit, GateKind::Door).name, "wall_doorway_square");
}

#[test]
fn wall_variants_face_the_same_way() {
    // Its back has so much relief that it would be taken for its front.
    let studs =
        (0..12u8).map(|i| f32::from(i) * 0.25 - 1.5).map(|x| [x, 0.6, -0.32, x + 0.15, 2.6, -0.2]);
    let studded = wall().named("wall_cracked").with(Node::boxes("", &studs.collect::<Vec<_>>()));
    let kit = fitted([floor(), wall(), studded]);
    assert_eq!(names(&kit, Role::Wall), ["wall", "wall_cracked"]);
    for wall in kit.in_role(Role::Wall) {
        assert!((wall.bounds.max.z - 0.35).abs() < 0.01, "the plinth of {} is behind", wall.name);
    }
}

#[test]
fn tiles_of_half_a_cell_are_laid_four_to_a_cell() {
    let small = || floor().baked(scaled(0.5, 1.0, 0.5));
    let pebble = Node::boxes("", &[[0.1, 0.0, 0.1, 0.3, 0.07, 0.3]]);
    let kit = fitted([wall(), small(), small().named("floor_cracked").with(pebble)]);
    assert_eq!(kit.cell_size(), 4.0);
    let floors = kit.in_role(Role::Floor).map(|floor| {
        let triangles = floor.meshes.iter().flat_map(|mesh| mesh.triangles()).count();
        (floor.name.as_str(), floor.fit.scale.x, floor.bounds.size().x, triangles)
    });
    let expected = [("floor", 1.0, 4.0, 4 * 12), ("floor_cracked", 1.0, 4.0, 5 * 12)];
    assert_eq!(Vec::from_iter(floors), expected, "the pebble is there once");
    assert_passes_check(&kit, 0..2);
}

#[test]
fn a_floor_that_lost_half_of_each_face_is_restored() {
    let mut halved = floor();
    halved.triangles = halved.triangles.into_iter().step_by(2).collect();
    let kit = fitted([halved, wall()]);
    assert_eq!(names(&kit, Role::Floor), ["floor"]);
    assert_passes_check(&kit, 0..1);
}

#[test]
fn a_wall_with_no_top_gets_a_lid() {
    let kit = fitted([floor(), wall().open_toward(Vec3::Y)]);
    let faces = first(&kit, Role::Wall).meshes.iter().flat_map(|mesh| mesh.triangles());
    let top: f32 =
        faces.filter(|[a, ..]| a.y > 2.9).map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
    assert!((top - 4.0 * 0.4).abs() < 0.01, "{top}");
}

#[test]
fn every_model_is_used_or_left_out_with_a_reason() {
    let others = [
        wall().named("wall_half").baked(scaled(0.5, 1.0, 1.0)),
        floor().named("floor_trap"),
        pillar().named("pillar_stump").baked(scaled(1.0, 0.3, 1.0)),
        Node::boxes("knight", &[[0.0, 0.0, 0.0, 1.0, 2.0, 1.0]]),
    ];
    let kit = with_manifest(maker::lopsided().into_iter().chain(others), "prop = []");
    let left_out = Vec::from_iter(kit.left_out().iter().map(|unused| unused.model.name()));
    assert_eq!(left_out, ["floor_trap", "knight", "pillar_stump", "wall_half"]);
    assert_left_out(&kit, "floor_trap", "\"trap\" in its name");
    assert_left_out(&kit, "knight", "no role");
    assert_left_out(&kit, "pillar_stump", "too squat");
    assert_left_out(&kit, "wall_half", "0.50 times as long as wall");
}

#[test]
fn a_block_with_two_parapets_is_as_high_as_its_walkway() {
    let parapets = [-2.0, 1.6].map(|z| [-2.0, 4.0, z, 2.0, 4.8, z + 0.4]);
    let block = Node::boxes("wall", &[parapets[0], parapets[1], [-2.0, 0.0, -2.0, 2.0, 4.0, 2.0]]);
    let kit = fitted([floor(), block]);
    assert_eq!((names(&kit, Role::Wall), kit.wall_height()), (vec!["wall"], 4.0));
}

#[test]
fn a_wall_whose_relief_meets_at_the_corners_is_flattened() {
    let bench = [-1.5, 0.0, 0.2, 1.5, 0.9, 0.9];
    let kit = fitted([floor(), Node::boxes("wall", &[[-2.0, 0.0, -0.2, 2.0, 3.0, 0.2], bench])]);
    assert_eq!(first(&kit, Role::Wall).fit.scale, Vec3::new(1.0, 1.0, 0.5));
    assert_passes_check(&kit, 0..1);
}
