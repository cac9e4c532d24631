//! Purposes and tags that a recipe or a kit defines.

use std::collections::BTreeSet;

use undercroft::assembly::Purpose;
use undercroft::generate::generate;
use undercroft::kit::{Manifest, Tag};
use undercroft::{Kit, Layout, Recipe};

use super::{keep, kit, props_in};

/// The manual's example.
fn definitions() -> &'static str {
    include_str!("../../../docs/dressing.md")
        .split("```toml")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap()
}

fn cellar(definitions: &str) -> Layout {
    let rooms = "room = [{ name = 'a' }, { name = 'b', size = '5x4', purpose = 'wine cellar' }]";
    let text = format!("{rooms}\nlink = [{{ from = 'a', to = 'b' }}]\n{definitions}");
    generate(&Recipe::from_toml(text.as_bytes()).unwrap()).unwrap()
}

/// The models of the storage in the cellar.
fn stores(layout: &Layout, kit: &Kit) -> BTreeSet<String> {
    let room = layout.room_named("b").unwrap();
    assert_eq!(Purpose::name_of(layout, kit, room), "wine cellar");
    let pieces = props_in(layout, kit, room.id).into_iter().map(|placed| kit.piece(placed.piece));
    pieces.filter(|piece| piece.tag == Some(Tag::Storage)).map(|piece| piece.name.clone()).collect()
}

fn stone_with(more: &str) -> Kit {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/kits/stone");
    let read = |path: &str| {
        let more = if path == "kit.toml" { more.as_bytes() } else { &[] };
        Ok([&std::fs::read(folder.join(path))?[..], more].concat())
    };
    Kit::from_files("kit.toml", read).unwrap()
}

fn are_casks(names: &BTreeSet<String>) -> bool {
    !names.is_empty() && names.iter().all(|name| name.contains("barrel") || name.contains("keg"))
}

#[test]
fn a_recipe_defines_a_purpose_and_a_tag_and_the_layout_keeps_them() {
    let layout = Layout::from_json(cellar(definitions()).to_json()).unwrap();
    assert!(are_casks(&stores(&layout, &kit("stone"))));
    let unheard_of = cellar(&definitions().replace("barrel", "tun").replace("keg", "vat"));
    assert!(!stores(&unheard_of, &kit("stone")).is_empty(), "what it is like stands in");
}

#[test]
fn a_kit_defines_them_for_a_recipe_and_for_any_room() {
    let (layout, own) = (cellar("[[purpose]]\nname = 'wine cellar'"), stone_with(definitions()));
    assert!(are_casks(&stores(&layout, &own)));
    assert!(stores(&layout, &kit("stone")).is_empty());
    let is_dealt = |kit: &Kit| {
        (0..4).any(|seed| Purpose::names(&keep(seed), kit).contains(&"wine cellar".into()))
    };
    assert!(is_dealt(&own));
    assert!(!is_dealt(&stone_with(&definitions().replace("focus =", "random = false\nfocus ="))));
}

#[test]
fn an_unknown_tag_is_named() {
    let text = definitions().replace("rows = \"cask\"", "rows = \"cosk\"");
    let errors = [
        Recipe::from_toml(text.as_bytes()).unwrap_err().to_string(),
        Manifest::parse(text.as_bytes()).unwrap_err().to_string(),
    ];
    assert!(
        errors
            .iter()
            .all(|error| error.contains("`wine cellar`") && error.contains("did you mean `cask`")),
        "{errors:?}"
    );
}
