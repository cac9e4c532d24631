//! Scenes for Foundry VTT.

use serde_json::{Value, json};
use undercroft::assembly::MarkerDensity;
use undercroft::export::{self, Format, Options};

use super::{AWKWARD, crypt, crypt_saying, for_players, json, small};

fn list<'a>(scene: &'a Value, key: &str) -> &'a [Value] {
    scene[key].as_array().unwrap()
}

fn of_all_levels() -> Options {
    let mut options = small();
    options.level = None;
    options
}

#[test]
fn one_level_suits_version_13_and_has_a_grid_that_foundry_takes() {
    let (layout, folder, options) = (crypt(1), tempfile::tempdir().unwrap(), small());
    let path = folder.path().join("my.crypt.foundry.json");
    export::save(&path, Format::Foundry, &layout, None, &options).unwrap();
    let scene: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    assert_eq!((&scene["name"], &scene["grid"]["size"]), (&json!("my.crypt"), &json!(20)));
    assert_eq!(scene["background"]["src"], "my.crypt.foundry.png");
    assert!(scene["_stats"]["coreVersion"].as_str().unwrap().starts_with("13."));
    assert!(list(&scene, "regions").is_empty(), "version 13 cannot change levels");
    assert!(
        export::warnings(Format::Foundry, &layout, None, &options)[0]
            .contains("40 pixels and not 16")
    );
}

#[test]
fn a_scene_holds_every_level_with_its_locks_secrets_and_notes_which_stay_text() {
    let (layout, folder, options) =
        (crypt_saying(AWKWARD), tempfile::tempdir().unwrap(), of_all_levels());
    let path = folder.path().join("a crypt.foundry.json");
    export::save(&path, Format::Foundry, &layout, None, &options).unwrap();
    let paths = export::paths(&path, Format::Foundry, &layout, &options);
    assert_eq!((paths.len(), std::fs::read_dir(&folder).unwrap().count()), (3, 3));

    let scene: Value = serde_json::from_slice(&std::fs::read(&paths[0]).unwrap()).unwrap();
    let [upper, lower] = list(&scene, "levels") else { panic!("it has two levels") };
    assert_eq!(lower["background"]["src"], "a%20crypt-level-1.foundry.png");
    assert_eq!(lower["elevation"]["top"], upper["elevation"]["bottom"]);
    for (level, picture) in [upper, lower].into_iter().zip(&paths[1..]) {
        assert_eq!(scene["width"], image::open(picture).unwrap().width());
        assert_eq!(level["_id"].as_str().unwrap().len(), 16);
        assert!(
            list(&scene, "walls")
                .iter()
                .filter(|wall| wall["levels"] == json!([level["_id"]]))
                .count()
                >= 4
        );
    }
    let [stairs] = list(&scene, "regions") else { panic!("it has one flight") };
    assert_eq!(stairs["levels"], json!([upper["_id"], lower["_id"]]));

    let doors = list(&scene, "walls")
        .iter()
        .filter(|wall| wall["door"] != 0 && wall["levels"][0] == upper["_id"]);
    let mut doors = Vec::from_iter(
        doors.map(|door| [&door["door"], &door["ds"]].map(|value| value.as_u64().unwrap())),
    );
    doors.sort();
    assert_eq!(doors, [[1, 0], [1, 2], [2, 0]]);
    let notes = list(&scene, "drawings");
    assert!(notes.iter().all(|note| note["hidden"] == true));
    let first = format!("1. {AWKWARD}\n{AWKWARD}");
    let wanted =
        [&first, "2. Stacks", "3. NAME-vault\nNOTE-gold", "5. Arena", AWKWARD, "4. NAME-cellar"];
    assert_eq!(Vec::from_iter(notes.iter().map(|note| &note["text"])), wanted);
    assert_eq!(scene["name"], AWKWARD);
}

#[test]
fn keys_markers_and_treasure_are_hidden_tokens_and_the_players_get_none() {
    let (layout, mut masters, mut theirs) = (crypt(1), of_all_levels(), for_players());
    (masters.assembly.markers, theirs.assembly.markers) =
        (MarkerDensity::all(1.0), MarkerDensity::all(1.0));
    let scene = json(Format::Foundry, &layout, &masters);
    let named = |name: &str| list(&scene, "tokens").iter().find(|token| token["name"] == name);
    assert!(list(&scene, "tokens").iter().all(|token| token["hidden"] == true));
    assert!(named("enemy").is_some() && named("Treasure").is_some());
    let floor =
        undercroft::layout::Region::around(layout.iter().flat_map(|level| level.floor_cells()));
    let (corner, key) = (floor.unwrap().grown(1).min, layout[0].keys()[0].cell);
    let at = ["x", "y"]
        .map(|axis| named("Key A (NAME-iron)").unwrap()[axis].as_i64().unwrap() as i32 / 40);
    assert_eq!(at, [key.x - corner.x, key.y - corner.y]);

    let scene = json(Format::Foundry, &layout, &theirs);
    assert!(["tokens", "drawings", "regions"].iter().all(|key| list(&scene, key).is_empty()));
}
