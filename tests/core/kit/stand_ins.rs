//! A furnished kit gets a generated tomb, throne and so on for each that it lacks.

use serde_json::json;
use tempfile::TempDir;
use undercroft::Kit;
use undercroft::glam::{Affine3A, Vec3};
use undercroft::kit::{Draft, Piece, Role};

use super::maker::{self, Node, fitted, folder, glb, lopsided, parts, wall};
use super::placed_for;
use super::props::block;

fn furnished(more: impl IntoIterator<Item = Node>) -> TempDir {
    folder(lopsided().into_iter().chain([block("crate", [1.0; 3])]).chain(more))
}

fn stand_ins(kit: &Kit) -> Vec<&str> {
    let generated = kit.in_role(Role::Prop).filter(|prop| prop.file.is_none());
    generated.map(|prop| prop.name.as_str()).collect()
}

fn prop<'a>(kit: &'a Kit, name: &str) -> &'a Piece {
    kit.in_role(Role::Prop).find(|prop| prop.name == name).expect(name)
}

#[test]
fn each_purpose_gets_its_telling_piece() {
    let kit = Kit::open(furnished([]).path()).unwrap();
    assert_eq!(stand_ins(&kit).len(), 23);
    assert!(stand_ins(&kit).iter().all(|name| prop(&kit, name).weight == 0.0));
    for (purpose, word) in [
        ("crypt", "sarcophagus"),
        ("boss hall", "throne"),
        ("shrine", "altar"),
        ("kitchen", "hearth"),
        ("forge", "forge"),
        ("well", "well"),
        ("cell block", "cage"),
        ("library", "bookcase"),
        ("armoury", "weapon rack"),
    ] {
        let placed = placed_for(purpose, &kit);
        let name = format!("fallback {word}");
        assert!(placed.iter().any(|it| it.starts_with(&name)), "{purpose}: {placed:?}");
    }
    assert!(prop(&kit, "fallback forge").flame.is_some());
}

#[test]
fn a_modern_kit_gets_machines() {
    let kit = Kit::open(furnished([block("computer", [1.5; 3]), block("pipe", [1.0; 3])]).path());
    let kit = kit.unwrap();
    assert_eq!(stand_ins(&kit).len(), 15);
    assert!(placed_for("crypt", &kit).contains("fallback tomb cryopod"));
}

#[test]
fn a_kit_keeps_its_own_and_a_bare_one_gets_none() {
    let folder = furnished([block("Throne", [1.2, 2.0, 1.0]), block("coffin", [1.0, 0.6, 2.2])]);
    let kit = Kit::open(folder.path()).unwrap();
    let has = |word| stand_ins(&kit).iter().any(|name| name.contains(word));
    assert_eq!(["throne", "sarcophagus", "altar"].map(has), [false, false, true]);
    assert!(stand_ins(&fitted(lopsided())).is_empty());
    let stone = Kit::built_in("stone").unwrap();
    assert_eq!(stand_ins(&stone).len(), 6, "it lacks only what a cave has");
}

#[test]
fn they_take_the_kits_colours_and_scale() {
    let mean = |piece: &Piece| {
        let colors = piece.meshes.iter().flat_map(|mesh| &mesh.colors);
        colors.map(|color| color.truncate()).sum::<Vec3>().normalize()
    };
    let tomb_beside = |[r, g, b]: [f32; 3]| {
        let (folder, (mut json, buffer)) = (furnished([]), parts(&[wall().named("stone_wall")]));
        json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([r, g, b, 1]);
        maker::write(folder.path(), "wall.glb", glb((json, buffer)));
        mean(prop(&Kit::open(folder.path()).unwrap(), "fallback sarcophagus knight"))
    };
    let (sandy, grey) = (tomb_beside([0.5, 0.35, 0.15]), tomb_beside([0.3; 3]));
    assert!(sandy.x > 2.0 * sandy.z && grey.x < 1.3 * grey.z, "{sandy} and {grey}");

    let height = |scale: f32| {
        let models = lopsided().into_iter().chain([block("crate", [1.0; 3])]);
        let kit = fitted(models.map(|it| it.baked(Affine3A::from_scale(Vec3::splat(scale)))));
        prop(&kit, "fallback throne").bounds.size().y / kit.wall_height()
    };
    assert!((height(1.0) - height(0.5)).abs() < 0.01 && (0.6..1.2).contains(&height(1.0)));
}

#[test]
fn a_manifest_names_none_and_can_leave_them_out() {
    let folder = furnished([]);
    let all = Kit::open(folder.path()).unwrap();
    let open = |manifest: &str| {
        maker::write(folder.path(), "kit.toml", manifest);
        Kit::open(folder.path()).unwrap()
    };
    let text = Draft::for_folder(folder.path(), folder.path().join("kit.toml")).unwrap().to_toml();
    assert!(!text.contains("throne") && open(&text).pieces() == all.pieces(), "{text}");

    let without_one = open("leave_out = ['fallback throne']");
    let mut expected = stand_ins(&all);
    expected.retain(|&name| name != "fallback throne");
    assert_eq!((stand_ins(&without_one), without_one.warnings()), (expected, all.warnings()));
    assert!(stand_ins(&open("leave_out = ['fallback props']")).is_empty());
}
