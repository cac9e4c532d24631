//! A layout's trip through Tiled.

use serde_json::{Value, json};
use strum::VariantArray;
use undercroft::export::{self, Format};
use undercroft::generate::generate;
use undercroft::recipe::{Generator, Setting};
use undercroft::{Layout, Level, Recipe, import};

use super::{reread, showcase, written};

fn assert_same(back: &Level, layout: &Level) {
    assert!(back.floor_cells().eq(layout.floor_cells()));
    assert_eq!((back.rooms(), back.gates()), (layout.rooms(), layout.gates()));
    assert_eq!((back.keys(), back.columns()), (layout.keys(), layout.columns()));
    assert_eq!((back.notes(), back.title()), (layout.notes(), layout.title()));
    assert_eq!(back.dressing_seed(), layout.dressing_seed());
}

#[test]
fn rooms_roles_gates_and_keys_come_back() {
    let mut keys = 0;
    for (&generator, seed) in
        Generator::VARIANTS.iter().flat_map(|generator| (0..6).map(move |seed| (generator, seed)))
    {
        let mut recipe = Recipe::new(generator);
        recipe.seed = seed;
        recipe.set(Setting::Locks, Some(1)).unwrap();
        let layout = generate(&recipe).unwrap();
        keys += layout.keys().len();
        assert_same(&reread(Format::Tmx, &layout), &layout);
    }
    assert!(keys > 0);
}

/// The showcase, with columns and with notes that need no cleaning.
fn annotated() -> Layout {
    let mut json: Value = serde_json::from_str(&showcase().to_json()).unwrap();
    json["title"] = "Cellar".into();
    json["columns"] = json!([[1, 3], [5, 1]]);
    json["notes"] = json!([{ "cell": [2, 2], "text": "Two\nlines", "number": 7 }]);
    json["gates"][0]["open"] = false.into();
    Layout::from_json(json.to_string()).unwrap()
}

#[test]
fn columns_notes_and_the_state_of_gates_come_back() {
    assert_same(&reread(Format::Tmx, &annotated()), &annotated());
}

#[test]
fn what_is_deleted_in_tiled_takes_no_more_with_it() {
    let without = |class: &str| {
        let file = written(Format::Tmx, &annotated()).replace(&format!(r#"type="{class}""#), "");
        import::read("map", file.as_bytes(), &import::Options::default()).unwrap()
    };
    assert_eq!(without("room").layout.gates().iter().filter(|gate| gate.key.is_some()).count(), 1);

    let keyless = without("key");
    assert_eq!(keyless.layout.gates().len(), annotated().gates().len());
    assert!(keyless.warnings[0].contains("key A lies nowhere"), "{:?}", keyless.warnings);
}

#[test]
fn no_number_in_an_object_can_break_the_reader() {
    let file = written(Format::Tmx, &annotated());
    let objects = file.find("<objectgroup").unwrap();
    let quoted = file.match_indices('"').map(|(at, _)| at).filter(|&at| at > objects);
    let mut opened = 0;
    for &[start, end] in Vec::from_iter(quoted).as_chunks().0 {
        if file[start + 1..end].parse::<i32>().is_err() {
            continue;
        }
        for number in ["-17", "2147483647", "1e300", "NaN"] {
            let changed = format!("{}{number}{}", &file[..=start], &file[end..]);
            if let Ok(map) = import::read("map", changed.as_bytes(), &import::Options::default()) {
                assert_eq!(Layout::from_json(map.layout.to_json()), Ok(map.layout));
                opened += 1;
            }
        }
    }
    assert!(opened > 100, "{opened}");
}

#[test]
fn the_levels_of_a_dungeon_come_back_with_their_locks_roles_and_story() {
    let folder = tempfile::tempdir().unwrap();
    let (path, options) = (folder.path().join("d.tmx"), export::Options::default());
    let mut keep = Recipe::new(Generator::Keep);
    keep.set(Setting::Levels, Some(3)).unwrap();
    keep.set(Setting::Locks, Some(3)).unwrap();
    for recipe in [Recipe::preset("descent").unwrap(), keep] {
        let mut file: Value = serde_json::from_str(&generate(&recipe).unwrap().to_json()).unwrap();
        file["levels"][0]["story"] = "Long ago".into();
        let levels = Layout::from_json(file.to_string()).unwrap();
        export::save(&path, Format::Tmx, &levels, None, &options).unwrap();
        let paths = export::paths(&path, Format::Tmx, &levels, &options);
        let back = import::stack(&paths, &Default::default()).unwrap();
        assert_eq!((&back.warnings[..], back.layout[0].story()), (&[][..], Some("Long ago")));
        back.layout.iter().zip(levels.iter()).for_each(|(back, layout)| assert_same(back, layout));
        assert!(back.layout.stairs().eq(levels.stairs()));
    }
}

#[test]
fn a_level_that_is_opened_without_its_keys_says_so() {
    let layout = generate(&Recipe::preset("descent").unwrap()).unwrap();
    let mut options = export::Options::default();
    options.level = Some(2);
    let file = export::to_bytes(Format::Tmx, &layout, None, &options).unwrap();
    let map = import::read("map", &file, &Default::default()).unwrap();
    assert!(
        map.warnings[0].contains("key A lies on a level that was not opened"),
        "{:?}",
        map.warnings
    );
    assert!(
        map.layout.keys().is_empty() && map.layout.gates().iter().all(|gate| gate.key.is_none())
    );
    assert!(
        export::warnings(Format::Json, &layout, None, &options)[0]
            .contains("drops locks whose keys")
    );
}

#[test]
fn a_format_says_what_it_drops_and_no_more() {
    let mut recipe = Recipe::preset("descent").unwrap();
    recipe.set(Setting::Relief, Some(100)).unwrap();
    let layout = generate(&recipe).unwrap();
    let said = |format| export::warnings(format, &layout, None, &Default::default()).concat();
    assert!(said(Format::Tmx).contains("drops heights;"), "{}", said(Format::Tmx));
    for thing in ["keys", "rooms are called", "heights"] {
        assert!(said(Format::Text).contains(thing), "{}", said(Format::Text));
    }
    assert_eq!(said(Format::Json), "");
}
