//! A bare kit's wall, scale and up axis come from what its pieces share, whatever they are called.

use std::f32::consts::FRAC_PI_2;

use undercroft::Kit;
use undercroft::glam::{Affine3A, Vec3};
use undercroft::kit::{Draft, Role};

use super::maker::{self, Node, fitted, floor, folder, frame, leaf, lopsided, pillar, wall};
use super::{assert_box, first, names};

fn scaled(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::new(x, y, z))
}

fn cube(name: &str, side: f32) -> Node {
    Node::boxes(name, &[[0.0, 0.0, 0.0, side, side, side]])
}

fn warns(kit: &Kit, words: &str) -> bool {
    kit.warnings().iter().any(|warning| warning.contains(words))
}

#[test]
fn a_garden_wall_gives_way_to_the_piece_that_the_doors_were_made_for() {
    for name in ["panel", "Cube.012", "cargo_wall", "wall_trim", "Steinmauer"] {
        let garden = wall().baked(scaled(0.5, 0.4, 1.0));
        let kit = fitted([floor(), garden, wall().named(name), frame().with(leaf()), pillar()]);
        assert_eq!((names(&kit, Role::Wall), kit.wall_height()), (vec![name], 3.0));
    }
}

#[test]
fn a_wall_of_another_name_has_variants_that_are_named_after_it() {
    let kit = fitted([floor(), wall().named("panel_cracked"), wall().named("panel")]);
    assert_eq!(names(&kit, Role::Wall), ["panel", "panel_cracked"]);
}

#[test]
fn of_two_walls_the_one_that_has_a_doorway_is_the_main_one() {
    let doorway = frame().named("wall_stone_doorway").with(leaf());
    let kit = fitted([floor(), wall().named("wall_brick"), wall().named("wall_stone"), doorway]);
    assert_eq!(names(&kit, Role::Wall), ["wall_stone", "wall_brick"]);
}

#[test]
fn a_word_in_every_name_miscasts_nothing() {
    for prefix in ["Tomb", "LowPoly", "Tile"] {
        let pieces = lopsided().into_iter().chain([cube("crate", 1.0), cube("lever", 0.8)]);
        let kit = fitted(pieces.map(|node| node.clone().named(&format!("{prefix}_{}", node.name))));
        let own = |role| Vec::from_iter(kit.in_role(role).filter_map(|piece| piece.file.as_ref()));
        let counts = [Role::Floor, Role::Wall, Role::Gate, Role::Prop].map(|role| own(role).len());
        assert_eq!(counts, [1, 1, 1, 2], "{prefix}");
    }
}

#[test]
fn a_scene_is_split_into_its_pieces_and_not_into_their_materials() {
    let split = |name: &str, node: Node| {
        let (body, trim) = node.triangles.split_at(node.triangles.len() / 2);
        let halves = [("Floor", body), ("Wall", trim)].map(|(material, triangles)| Node {
            triangles: triangles.into(),
            ..Node::default().named(&format!("{name}_{material}_0"))
        });
        halves.into_iter().fold(Node::default().named(name), Node::with)
    };
    let crates = (0..8).map(|nth| cube(&format!("Cube.02{nth}"), 0.5));
    let group = crates.chain([wall().named("Cube.012"), split("Cube.013", floor())]);
    let group = group.fold(Node::default().named("Collection"), Node::with);
    let folder = folder([]);
    let scene = maker::parts(&[group, cube("Sky", 0.1)]);
    maker::write(folder.path(), "scene.glb", maker::glb(scene));
    let kit = Kit::open(folder.path()).unwrap();
    let chosen = [Role::Floor, Role::Wall].map(|role| names(&kit, role));
    assert_eq!(chosen, [["Cube.013"], ["Cube.012"]]);
}

#[test]
fn a_window_is_found_by_its_hole() {
    let sill = Node::boxes("", &[[-0.8, 0.0, -0.2, 0.8, 1.1, 0.2]]);
    let mut window = frame().named("wall_b");
    window.triangles.extend(sill.triangles);
    let kit = fitted([floor(), wall(), window]);
    assert_eq!([Role::Wall, Role::Window].map(|role| names(&kit, role)), [["wall"], ["wall_b"]]);
}

#[test]
fn a_kit_that_no_person_fits_is_scaled() {
    for factor in [0.1, 5.0] {
        let pieces = lopsided().into_iter().map(|node| node.baked(scaled(factor, factor, factor)));
        let folder = folder(pieces);
        let kit = Kit::open(folder.path()).unwrap();
        assert_eq!(kit.cell_size(), 4.0, "{factor}");
        assert!(warns(&kit, "so it is scaled to cells of 4 m"), "{:?}", kit.warnings());

        // A stated wall keeps its size.
        maker::write(folder.path(), "kit.toml", "wall = { file = 'wall.glb' }");
        let kit = Kit::open(folder.path()).unwrap();
        assert!(kit.cell_size() == 4.0 * factor && warns(&kit, "fits no person"), "{factor}");
    }
    assert!(!warns(&fitted(lopsided()), "person"));
}

#[test]
fn furniture_as_high_as_the_walls_shrinks_as_one() {
    let kit = fitted([floor(), wall(), cube("crate", 3.0), cube("box", 1.5), pillar()]);
    let height =
        |name| kit.in_role(Role::Prop).find(|prop| prop.name == name).unwrap().bounds.size().y;
    assert!((0.8..1.2).contains(&height("crate")) && warns(&kit, "its furniture is made for"));
    assert!((height("crate") / height("box") - 2.0).abs() < 0.01);
    assert_eq!(height("pillar"), 3.0);

    let [floor_of_1_m, wall_of_1_m] = [floor(), wall()].map(|it| it.baked(scaled(0.25, 0.3, 0.25)));
    let kit = fitted([floor_of_1_m, wall_of_1_m, cube("crate", 0.9)]);
    let side = first(&kit, Role::Prop).bounds.size().y;
    assert!(kit.cell_size() == 3.5 && (0.8..1.2).contains(&side), "{side}");

    let kit = fitted([floor(), wall(), cube("vase", 3.0), cube("crate", 0.8)]);
    assert!(super::own(&kit, Role::Prop).all(|prop| prop.bounds.size().y < 1.4));
}

#[test]
fn a_kit_that_lies_on_its_side_is_stood_up() {
    let numbered =
        || Vec::from_iter((0..).zip(lopsided()).map(|(i, it)| it.named(&format!("{i}"))));
    for (pieces, turn, up) in
        [(lopsided(), FRAC_PI_2, "z"), (lopsided(), -FRAC_PI_2, "-z"), (numbered(), FRAC_PI_2, "z")]
    {
        let lying = pieces.into_iter().map(|node| node.baked(Affine3A::from_rotation_x(turn)));
        let folder = folder(lying);
        let kit = Kit::open(folder.path()).unwrap();
        assert_box(first(&kit, Role::Wall).bounds, [-2.0, 0.0, -0.2], [2.0, 3.0, 0.35]);
        assert!(first(&kit, Role::Gate).file.is_some() && warns(&kit, "they are stood up"), "{up}");

        let draft = Draft::for_folder(folder.path(), folder.path().join("kit.toml")).unwrap();
        assert!(draft.to_toml().contains(&format!("\nup = \"{up}\"\n")));
        maker::write(folder.path(), "kit.toml", draft.to_toml());
        let written = Kit::open(folder.path()).unwrap();
        assert!(written.pieces() == kit.pieces() && !warns(&written, "their sides"));
    }
}

#[test]
fn a_floor_on_edge_is_enough_if_no_wall_tells_otherwise() {
    let lying = Affine3A::from_rotation_x(FRAC_PI_2) * Affine3A::from_rotation_y(FRAC_PI_2);
    let kit = fitted([floor(), wall()].map(|node| node.baked(lying)));
    assert_eq!((kit.cell_size(), kit.wall_height()), (4.0, 3.0));
}

#[test]
fn a_model_that_lies_among_upright_ones_is_warned_of() {
    let kit = fitted([floor(), pillar(), wall().baked(Affine3A::from_rotation_x(FRAC_PI_2))]);
    assert!(warns(&kit, "lie on their sides, such as wall.glb"), "{:?}", kit.warnings());
    assert_eq!(names(&kit, Role::Floor), ["floor"]);
}
