//! A designer's words reach the exports, and stay text there.

use undercroft::edit::Edit;
use undercroft::export::{Format, to_bytes};
use undercroft::generate::generate;
use undercroft::layout::KeyId;
use undercroft::{Layout, Recipe, import};

use super::{apply, describe, kit};

const AWKWARD: &str = r#"Bob's <b>"den"</b> &lt; \N ]"#;

fn designed() -> Layout {
    let mut layout = generate(&Recipe::preset("gauntlet").unwrap()).unwrap();
    let (id, cell) = (layout.rooms()[1].id, layout.rooms()[1].center);
    describe(&mut layout, id, |details| details.name = Some(AWKWARD.into()));
    apply(&mut layout, Edit::SetMarkers(cell, vec![AWKWARD.into(), "boss".into()]));
    apply(&mut layout, Edit::PlaceKey(KeyId(0), cell, Some(AWKWARD.into())));
    layout
}

fn written(format: Format) -> String {
    let bytes = to_bytes(format, &designed(), Some(&kit("stone")), &Default::default()).unwrap();
    String::from_utf8_lossy(&bytes).into()
}

#[test]
fn every_format_but_text_has_the_names_and_purposes() {
    for format in [Format::Glb, Format::Json, Format::Svg, Format::Tmx, Format::Godot, Format::Dot]
    {
        let text = written(format).to_lowercase();
        assert!(text.contains("respite") && text.contains("shrine"), "{format}");
    }
    roxmltree::Document::parse(&written(Format::Svg)).unwrap();
    assert!(written(Format::Godot).contains(r#"room_name = "Bob's <b>\"den\"</b> &lt; \\N ]""#));
}

#[test]
fn graphviz_gets_each_link_and_plain_labels() {
    let dot = written(Format::Dot);
    assert_eq!(
        [" -> ", "dir=forward", "style=dashed"].map(|text| dot.matches(text).count()),
        [8, 3, 1]
    );
    assert!(dot.contains(r#"label="Bob's <b>\"den\"</b> &amp;lt; \\N ]\nguard room"#), "{dot}");
}

#[test]
fn tiled_gives_them_back() {
    let (folder, layout) = (tempfile::tempdir().unwrap(), designed());
    let path = folder.path().join("map.tmx");
    std::fs::write(&path, written(Format::Tmx)).unwrap();
    let back = import::open(&path, &Default::default()).unwrap().layout;
    let details = |layout: &Layout| {
        Vec::from_iter(layout.rooms().iter().map(|room| (room.role, room.details().clone())))
    };
    assert_eq!(
        (details(&back), back.markers(), back.gates()),
        (details(&layout), layout.markers(), layout.gates())
    );
    assert_eq!(back.key_name(KeyId(0)), Some(AWKWARD));
}
