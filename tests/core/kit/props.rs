//! Props are whole things with the right tag and a sensible size, and torches suit their wall.

use serde_json::json;
use undercroft::assembly::Purpose;
use undercroft::generate::generate;
use undercroft::glam::{Affine3A, Vec3};
use undercroft::kit::{Draft, Role, Tag};
use undercroft::recipe::Generator;
use undercroft::{Kit, Recipe};

use super::first;
use super::maker::{self, Node, fitted, floor, folder, glb, parts, wall};

pub(super) fn block(name: &str, [x, y, z]: [f32; 3]) -> Node {
    Node::boxes(name, &[[-x / 2.0, 0.0, -z / 2.0, x / 2.0, y, z / 2.0]])
}

/// A top on one leg and a foot.
fn on_a_leg(name: &str, half: f32, high: f32) -> Node {
    let top = [-half, high - 0.1, -half, half, high, half];
    Node::boxes(
        name,
        &[top, [-0.04, 0.0, -0.04, 0.04, high, 0.04], [-0.2, 0.0, -0.2, 0.2, 0.05, 0.2]],
    )
}

fn with_shell(models: impl IntoIterator<Item = Node>) -> Kit {
    fitted([floor(), wall()].into_iter().chain(models))
}

fn tag_of(kit: &Kit, name: &str) -> Option<Tag> {
    kit.in_role(Role::Prop).find(|prop| prop.name == name)?.tag
}

#[test]
fn geometry_decides_among_the_tags_that_a_name_suggests() {
    let cloth = [-0.5, 1.2, 0.0, 0.5, 2.4, 0.04];
    let cross = [[-0.5, 0.0, -0.25, 0.5, 0.6, 0.25], [-0.25, 0.0, -0.5, 0.25, 0.6, 0.5]];
    let cases = [
        (on_a_leg("table_round", 0.6, 0.9), Some(Tag::Table)),
        (on_a_leg("table_lamp", 0.2, 0.9), Some(Tag::Light)),
        (block("chairDesk", [0.6, 1.0, 0.6]), Some(Tag::Seat)),
        (block("book_shelf", [1.5, 2.0, 0.5]), Some(Tag::Shelf)),
        (block("bookcase_doors", [1.5, 2.0, 0.6]), Some(Tag::Shelf)),
        (block("computerMouse", [0.1, 0.05, 0.15]), Some(Tag::Clutter)),
        (block("trunk_a", [1.2, 0.7, 0.8]), Some(Tag::Storage)),
        (Node::boxes("trunk_b", &cross), None),
        (block("trunk_long", [2.4, 0.5, 0.5]), None),
        (block("treasurechest", [0.9, 0.4, 0.5]), Some(Tag::Treasure)),
        (block("coin", [0.6, 0.6, 0.1]), None),
        (block("coin_flat", [0.6, 0.1, 0.6]), None),
        (Node::boxes("flag_a", &[cloth]), Some(Tag::Hanging)),
        (Node::boxes("flag_b", &[cloth, [-0.56, 0.0, 0.0, -0.5, 2.5, 0.06]]), None),
        (block("trophy", [0.4, 0.5, 0.4]), Some(Tag::Clutter)),
        (block("column_broken", [1.6, 0.6, 0.6]), Some(Tag::Rubble)),
        (
            Node::boxes("stairs_rails", &[-1.0, 1.0].map(|x| [x, 0.0, -1.5, x + 0.1, 2.0, 1.5])),
            None,
        ),
        (block("stairs_rail", [0.1, 2.0, 3.0]), None),
        (block("rug_rolled", [2.0, 0.4, 0.4]), None),
    ];
    let kit = with_shell(cases.iter().map(|(model, _)| model.clone()));
    for (model, tag) in cases {
        assert_eq!(tag_of(&kit, &model.name), tag, "{}", model.name);
    }
}

#[test]
fn props_that_only_some_purposes_have_get_a_tag_and_no_weight() {
    let on_request = [
        (block("Forge", [2.0, 2.5, 1.2]), Tag::Shelf),
        (block("skull_cage", [1.5, 2.2, 1.5]), Tag::Shelf),
        (block("stone_well", [2.0, 1.2, 2.0]), Tag::Shrine),
        (block("training_dummy", [1.0, 1.8, 0.5]), Tag::Shrine),
        (block("water_trough", [1.6, 0.6, 0.8]), Tag::Storage),
        (block("skeleton", [1.8, 0.3, 0.7]), Tag::Rubble),
        (block("Mushrooms", [0.6, 0.5, 0.6]), Tag::Rubble),
        (block("cobweb", [1.2, 1.0, 0.02]), Tag::Hanging),
        (block("sword", [0.3, 1.3, 0.06]), Tag::Hanging),
    ];
    let usual = [
        (block("weapon_rack", [1.6, 1.8, 0.5]), Tag::Shelf),
        (on_a_leg("forge_table", 0.6, 0.9), Tag::Table),
        (block("crystal_bottle", [0.2, 0.4, 0.2]), Tag::Clutter),
    ];
    let no_props = [
        block("skeleton_warrior", [1.7, 1.9, 0.5]),
        block("sword_dropped", [0.3, 0.06, 1.3]),
        block("forge_hammer", [0.4, 0.2, 0.15]),
    ];
    let models = on_request.iter().chain(&usual).map(|(model, _)| model);
    let kit = with_shell(models.chain(&no_props).cloned());
    let found = |model: &Node| {
        let prop = kit.in_role(Role::Prop).find(|prop| prop.name == model.name)?;
        Some((prop.tag?, prop.weight))
    };
    for (cases, weight) in [(&on_request[..], 0.0), (&usual, 1.0)] {
        for (model, tag) in cases {
            assert_eq!(found(model), Some((*tag, weight)), "{}", model.name);
        }
    }
    for model in &no_props {
        assert_eq!(found(model), None, "{}", model.name);
    }
    assert!(super::placed_for("forge", &kit).contains("Forge"));
}

fn wholes_and_parts() -> [Node; 7] {
    [
        block("bed", [1.4, 0.8, 2.6]),
        block("chest", [1.2, 0.9, 0.8]),
        block("bed_cover", [1.4, 0.5, 1.8]),
        block("chest_lid", [1.2, 0.5, 0.8]),
        block("chest_deckel", [1.2, 0.35, 0.8]),
        block("cabinet_door", [0.7, 1.6, 0.2]),
        block("pillar_middle", [0.5, 2.0, 0.5]),
    ]
}

#[test]
fn parts_are_not_chosen_as_props() {
    let kit = with_shell(wholes_and_parts());
    assert_eq!(super::names(&kit, Role::Prop), ["bed", "chest"]);
}

/// An open box, 1.2 long, 0.5 high and 0.8 deep.
fn tub(name: &str) -> Node {
    let sides = [-0.4, 0.35].map(|z| [-0.6, 0.0, z, 0.6, 0.5, z + 0.05]);
    let ends = [-0.6, 0.55].map(|x| [x, 0.0, -0.35, x + 0.05, 0.5, 0.35]);
    Node::boxes(name, &[&sides[..], &ends, &[[-0.55, 0.0, -0.35, 0.55, 0.05, 0.35]]].concat())
}

#[test]
fn a_lid_is_put_on_its_chest() {
    // The lid's origin is on its hinge, and its hasp hangs below its rim.
    let hasp = [-0.05, -0.15, 0.8, 0.05, 0.1, 0.82];
    let lid = Node::boxes("Chest_Lid", &[[-0.6, 0.0, 0.0, 0.6, 0.3, 0.8], hasp]);
    let folder = folder([floor(), wall(), tub("Chest"), lid]);
    let kit = Kit::open(folder.path()).unwrap();
    assert_eq!(super::names(&kit, Role::Prop), ["Chest"]);
    let size = first(&kit, Role::Prop).bounds.size();
    assert!(size.abs_diff_eq(Vec3::new(1.2, 0.8, 0.82), 0.02), "{size}");

    maker::write(folder.path(), "kit.toml", Draft::open(folder.path()).unwrap().to_toml());
    assert_eq!(first(&Kit::open(folder.path()).unwrap(), Role::Prop), first(&kit, Role::Prop));
}

#[test]
fn an_open_chest_is_kept_open_and_fragments_and_halves_are_left_out() {
    let aside = |node: Node, x: f32| node.placed(Affine3A::from_translation(Vec3::X * x));
    let lid = Node::boxes("chest top", &[[-0.6, 0.4, -0.9, 0.6, 1.2, -0.38]]);
    let hoops = [0.0, 0.2, 0.4, 0.6, 0.8].map(|y| [-0.5, y, -0.5, 0.5, y + 0.2, 0.5]);
    let mut scene = vec![tub("chest bottom"), lid, aside(Node::boxes("barrel", &hoops), 3.0)];
    let stave = |nth: u8| block(&format!("barrel.00{nth}"), [0.4, 1.0, 0.4]);
    scene.extend((1..4).map(|nth| aside(stave(nth), 6.0 + f32::from(nth) * 0.1)));
    scene.push(aside(block("pillar_b", [0.8, 3.0, 0.4]), 9.0));
    let folder = folder([floor(), wall()]);
    maker::write(folder.path(), "props.glb", glb(parts(&scene)));
    let kit = Kit::open(folder.path()).unwrap();
    assert_eq!(super::names(&kit, Role::Prop), ["barrel", "chest bottom"]);
    let chest = super::own(&kit, Role::Prop).last().unwrap().bounds.size();
    assert!(chest.abs_diff_eq(Vec3::new(1.2, 1.2, 1.3), 0.01), "{chest}");
}

#[test]
fn a_kit_with_one_prop_has_it_in_few_rooms() {
    let kit = with_shell([block("bed", [1.4, 0.8, 2.6])]);
    let mut purposes = Vec::new();
    for seed in 0..5 {
        let mut recipe = Recipe::new(Generator::Rooms);
        recipe.seed = seed;
        purposes.extend(Purpose::names(&generate(&recipe).unwrap()[0], &kit));
    }
    let barracks = purposes.iter().filter(|name| *name == "barracks").count();
    assert!((1..purposes.len() / 4).contains(&barracks), "{barracks} of {}", purposes.len());
}

#[test]
fn a_part_that_a_manifest_names_is_used_with_a_warning() {
    let folder = folder([floor(), wall()].into_iter().chain(wholes_and_parts()));
    let upper = block("Urn.001", [0.8, 0.4, 0.8]).placed(Affine3A::from_translation(Vec3::Y));
    maker::write(folder.path(), "props.glb", glb(parts(&[block("Urn", [0.8, 1.0, 0.8]), upper])));
    let warned = |entries: &str| {
        maker::write(
            folder.path(),
            "kit.toml",
            format!("prop = [{{ file = 'chest.glb' }}, {entries}]"),
        );
        let kit = Kit::open(folder.path()).unwrap();
        assert_eq!(super::own(&kit, Role::Prop).count(), 2);
        kit.warnings().iter().filter(|warning| warning.contains("seems to be a part")).count()
    };
    assert_eq!(warned("{ file = 'bed.glb' }"), 0);
    assert_eq!(warned("{ file = 'bed_cover.glb' }"), 1);
    assert_eq!(warned("{ file = 'chest_deckel.glb' }"), 1);
    assert_eq!(warned("{ file = 'props.glb', node = 'Urn' }"), 0);
    assert_eq!(warned("{ file = 'props.glb', node = 'Urn.001' }"), 1);
    assert_eq!(warned("{ file = 'bed_cover.glb', offset = [0, 0.8, 0] }"), 0);
}

#[test]
fn a_prop_in_other_units_gets_a_usual_size() {
    for factor in [0.01, 1.0, 100.0] {
        let kit = with_shell([block("barrel", [factor, factor * 1.2, factor])]);
        let high = first(&kit, Role::Prop).bounds.size().y;
        assert!((1.0..1.6).contains(&high), "{factor}: {high}");
    }
}

#[test]
fn a_torch_stands_up_and_faces_the_room_however_it_was_modelled() {
    let plate = [-0.15, 0.0, 0.0, 0.15, 0.7, 0.03];
    let (arm, stick) = ([-0.02, 0.3, 0.0, 0.02, 0.35, 0.3], [-0.03, -0.3, 0.27, 0.03, 0.6, 0.33]);
    let torch = Node::boxes("torch", &[plate, arm, stick, [-0.15, 0.6, 0.15, 0.15, 0.85, 0.45]]);
    let brand = Node::boxes("torch", &[stick, [-0.1, 0.6, 0.2, 0.1, 0.85, 0.4]]);
    let quarter = std::f32::consts::FRAC_PI_2;
    for turns in 0..4 {
        let turned = Affine3A::from_rotation_y(quarter * turns as f32);
        let kit = with_shell([torch.clone().baked(turned)]);
        let (fitted, flame) =
            (first(&kit, Role::Torch).bounds, first(&kit, Role::Torch).flame.unwrap());
        assert!(fitted.size().abs_diff_eq(Vec3::new(0.3, 1.15, 0.45), 1e-3), "{turns}: {fitted:?}");
        assert!(flame.z > 0.25, "{turns}: {flame}");

        let kit = with_shell([brand.clone().baked(turned * Affine3A::from_rotation_x(quarter))]);
        let fitted = first(&kit, Role::Torch);
        let points = fitted.meshes.iter().flat_map(|mesh| &mesh.positions);
        let mut wide = points.filter(|point| point.x.abs() > 0.05);
        assert!(fitted.bounds.size().y > 1.1, "{turns}: {:?}", fitted.bounds);
        assert!(wide.all(|point| point.y > fitted.bounds.center().y), "{turns}: its head is down");
    }
}

#[test]
fn fallbacks_suit_the_kit() {
    let made = |kit: &Kit| [Role::Torch, Role::Key].map(|role| first(kit, role).name.clone());
    let (old, modern) = (["fallback torch", "fallback key"], ["fallback lamp", "fallback card"]);
    let things = |names: &[&str]| with_shell(names.iter().map(|name| block(name, [0.8; 3])));
    assert_eq!(made(&things(&[])), old);
    assert_eq!(made(&things(&["computer", "pipe_bend"])), modern);
    assert_eq!(made(&things(&["sword", "skull", "pipe_bend"])), old);

    for (colour, expected) in [([0.1, 0.6, 0.6, 1.0], modern), ([0.3, 0.3, 0.3, 1.0], old)] {
        let folder = folder([floor(), wall().named("dungeon_wall")]);
        let (mut json, buffer) = parts(&[maker::leaf()]);
        json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!(colour);
        maker::write(folder.path(), "door.glb", glb((json, buffer)));
        assert_eq!(made(&Kit::open(folder.path()).unwrap()), expected, "a door of {colour:?}");
    }
    for (material, expected) in [
        (json!({ "pbrMetallicRoughness": { "baseColorFactor": [0.9, 0.3, 0.02, 1] } }), old),
        (json!({ "pbrMetallicRoughness": { "baseColorFactor": [0.4, 0.45, 0.7, 1] } }), modern),
        (
            json!({ "name": "Stone", "emissiveFactor": [1, 0.4, 0], "pbrMetallicRoughness": { "baseColorFactor": [0.3, 0.3, 0.3, 1] } }),
            old,
        ),
        (
            json!({ "emissiveFactor": [0, 0.8, 1], "pbrMetallicRoughness": { "baseColorFactor": [0.3, 0.3, 0.3, 1] } }),
            modern,
        ),
    ] {
        let folder = folder([floor()]);
        let (mut json, buffer) = parts(&[wall()]);
        json["materials"][0] = material.clone();
        maker::write(folder.path(), "wall.glb", glb((json, buffer)));
        assert_eq!(made(&Kit::open(folder.path()).unwrap()), expected, "{material}");
    }
}
