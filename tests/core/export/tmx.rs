//! A layout's trip through Tiled.

use serde_json::{Value, json};
use strum::VariantArray;
use undercroft::export::Format;
use undercroft::generate::generate;
use undercroft::recipe::{Generator, Setting};
use undercroft::{Layout, Recipe, import};

use super::{reread, showcase, written};

fn assert_same(back: &Layout, layout: &Layout) {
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
        Generator::VARIANTS.iter().flat_map(|it| (0..6).map(move |seed| (it, seed)))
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
