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
