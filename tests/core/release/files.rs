//! Files of each released version, which every later release must open whole.

use serde_json::Value;
use undercroft::edit::{Edit, History};
use undercroft::export::{self, Format};
use undercroft::glam::Vec3;
use undercroft::kit::{CornerShape, Motion, Role, Tag, Walls};
use undercroft::layout::{GateKind, RoomDetails, RoomId};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Kit, Layout, Recipe, import};

use super::fixture;

/// Whether all that `old` says is in `new`, which may have gained keys.
fn is_within(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(key, old)| is_within(old, &new[key])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn layouts_open_whole() {
    for path in ["v1/layout.json", "v2/layout.json"].map(fixture) {
        let mut old: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        // Files are written in the newest version, and so is the recipe in them.
        old["version"] = 3.into();
        if let Some(recipe) = old.get_mut("recipe") {
            recipe["version"] = 3.into();
        }
        let levels = old.get_mut("levels").and_then(Value::as_array_mut).into_iter().flatten();
        for recipe in levels.filter_map(|level| level.get_mut("recipe")) {
            recipe["version"] = 3.into();
        }
        let imported = import::open(&path, &import::Options::default()).unwrap();
        let new: Value = serde_json::from_str(&imported.layout.to_json()).unwrap();
        for (key, value) in old.as_object().unwrap() {
            assert!(is_within(value, &new[key]), "{key} was {value}, and is now {}", new[key]);
        }
        assert_eq!(imported.warnings, [""; 0]);
    }
}

#[test]
fn a_recipe_of_version_1_opens_whole() {
    let recipe = Recipe::from_toml(&std::fs::read(fixture("v1/recipe.toml")).unwrap()).unwrap();
    assert_eq!((recipe.generator, recipe.seed), (Generator::Rooms, u64::MAX));
    assert_eq!((recipe.width, recipe.height), (48, 36));
    let settings = [Setting::Rooms, Setting::Loops, Setting::Locks];
    assert_eq!(settings.map(|setting| recipe.get(setting)), [14, 2, 1].map(Some));
}

#[test]
fn a_manifest_of_version_1_opens_whole() {
    let kit = Kit::open(fixture("v1/kit.toml")).unwrap();
    assert_eq!((kit.name(), kit.cell_size(), kit.wall_height()), ("First", 2.0, 3.0));
    assert!(matches!(kit.walls(), Walls::Slabs { .. }));
    let light = kit.lighting();
    assert_eq!(
        [light.torch, light.ambient, light.boss, light.sealed],
        [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE]
    );
    let from_file =
        |role| kit.in_role(role).filter(|piece| piece.file.is_some()).collect::<Vec<_>>();
    let others = [Role::Wall, Role::Post, Role::Ceiling, Role::Torch, Role::Key, Role::Prop];
    assert_eq!(others.map(|role| from_file(role).len()), [1; 6]);

    let floors = from_file(Role::Floor);
    assert_eq!((floors[0].weight, &*floors[1].family), (3.0, "wood"));
    let prop = from_file(Role::Prop)[0];
    assert_eq!((prop.tag, prop.flame), (Some(Tag::Light), Some(Vec3::Y * 0.75)));
    let expected = [Vec3::new(0.0, 90.0, 0.0), Vec3::splat(0.5), Vec3::new(0.0, 0.25, 0.0)];
    assert_eq!([prop.fit.rotation, prop.fit.scale, prop.fit.offset], expected);

    let gate =
        |kind| from_file(Role::Gate).into_iter().find(|gate| gate.kinds.contains(&kind)).unwrap();
    assert!(matches!(gate(GateKind::Door).leaves[0].motion, Motion::Swing { .. }));
    assert_eq!(gate(GateKind::Boss).leaves[0].motion, Motion::Slide { travel: Vec3::Y * 2.0 });
}

#[test]
fn recipes_of_version_2_open_whole() {
    for path in ["v2/keep.toml", "v2/flow.toml"].map(fixture) {
        let text = std::fs::read_to_string(path).unwrap();
        let written = Recipe::from_toml(text.as_bytes()).unwrap().to_toml();
        let [mut old, new] = [text, written].map(|text| toml::from_str::<Value>(&text).unwrap());
        old["version"] = new["version"].clone();
        // A seed may be read as a number, but is always written as a string.
        old["seed"] = old["seed"].to_string().trim_matches('"').into();
        assert!(is_within(&old, &new), "{old} is now {new}");
    }
}

#[test]
fn a_manifest_of_version_2_opens_whole() {
    let kit = Kit::open(fixture("v2/kit.toml")).unwrap();
    assert_eq!((kit.name(), kit.cell_size(), kit.wall_height()), ("Second", 2.0, 3.0));
    let own = |role| kit.in_role(role).filter(|piece| piece.file.is_some());
    let nodes = |role| Vec::from_iter(own(role).filter_map(|piece| piece.node.as_deref()));
    let roles = [Role::Partition, Role::Window, Role::Corner, Role::Rail, Role::Prop];
    assert_eq!(roles.map(nodes), [["wall"], ["frame"], ["cube"], ["leaf"], ["cube"]]);
    assert_eq!(nodes(Role::Post), [""; 0]);

    assert_eq!(own(Role::Partition).next().unwrap().weight, 2.0);
    assert_eq!(own(Role::Corner).next().unwrap().shape, Some(CornerShape::Cross));
    assert_eq!(own(Role::Prop).next().unwrap().tag, Some(Tag::Storage));
    let boss_gate = own(Role::Gate).find(|gate| gate.kinds == [GateKind::Boss]).unwrap();
    assert_eq!(boss_gate.width, 2);

    let mut layout = Layout::blank();
    let mut details = RoomDetails::default();
    details.purpose = Some("box room".into());
    History::default().apply(&mut layout, Edit::Describe(RoomId(0), details)).unwrap();
    let json = export::to_bytes(Format::Json, &layout, Some(&kit), &Default::default()).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&json).unwrap()["furnished_as"][0], "box room");
}

#[test]
fn a_manifest_of_version_3_opens_whole() {
    let kit = Kit::open(fixture("v3/kit.toml")).unwrap();
    assert_eq!(Vec::from_iter(kit.in_role(Role::Wall).map(|wall| &wall.family)), ["", "red"]);
    let size = kit.in_role(Role::Prop).next().unwrap().bounds.size();
    assert_eq!(size.y, size.x + 1.0, "its part is on top");
}
