//! Opening maps.

mod bad_input;
mod rooms;
mod samples;

use undercroft::import::{self, Imported, Options};
use undercroft::layout::GateKind;
use undercroft::{Cell, Facing, Layout};

/// One dungeon of three halls in a row, in each format.
const MAPS: [(&str, &str); 7] = [
    ("text.txt", include_str!("../../fixtures/maps/text.txt")),
    ("watabou.json", include_str!("../../fixtures/maps/watabou.json")),
    ("donjon.json", include_str!("../../fixtures/maps/donjon.json")),
    ("donjon.tsv", include_str!("../../fixtures/maps/donjon.tsv")),
    ("tiled.tmx", include_str!("../../fixtures/maps/tiled.tmx")),
    ("tiled.tmj", include_str!("../../fixtures/maps/tiled.tmj")),
    ("movingai.map", include_str!("../../fixtures/maps/movingai.map")),
];

fn fixture(name: &str) -> &'static str {
    MAPS.iter().find(|map| map.0 == name).unwrap().1
}

fn read(map: impl AsRef<[u8]>) -> Imported {
    import::read("map", map.as_ref(), &Options::default()).unwrap()
}

fn with_legend(legend: &str) -> Options {
    let mut options = Options::default();
    options.legend = legend.parse().unwrap();
    options
}

fn gates(layout: &Layout) -> Vec<(i32, i32, Facing, GateKind)> {
    layout.gates().iter().map(|gate| (gate.cell.x, gate.cell.y, gate.facing, gate.kind)).collect()
}

#[test]
fn every_format_gives_the_same_dungeon() {
    let floor = |layout: &Layout| layout.floor_cells().collect::<Vec<_>>();
    let expected = floor(&read(fixture("text.txt")).layout);
    assert_eq!(expected.len(), 29);
    for (name, map) in MAPS {
        let layout = read(map).layout;
        assert_eq!(
            (layout.width(), layout.height(), floor(&layout)),
            (13, 5, expected.clone()),
            "{name}"
        );
        assert_eq!(layout.rooms().len(), 3, "{name}");
        assert_eq!(layout.start(), Some(Cell::new(2, 2)), "{name}");
        assert_eq!(layout.boss_room().unwrap().center, Cell::new(10, 2), "{name}");
        let all = [(4, 2, Facing::East, GateKind::Door), (8, 2, Facing::East, GateKind::Boss)];
        let has_no_doors = name == "movingai.map";
        assert_eq!(gates(&layout), all[usize::from(has_no_doors)..], "{name}");
    }
}

#[test]
fn titles_notes_and_columns_are_kept_and_water_is_mentioned() {
    for name in ["watabou.json", "donjon.json"] {
        let layout = read(fixture(name)).layout;
        assert_eq!(layout.title(), Some("Three Halls"));
        let notes: Vec<_> = layout.notes().iter().map(|note| (note.cell, &*note.text)).collect();
        assert_eq!(notes, [(Cell::new(6, 2), "A dry well")]);
    }
    let Imported { layout, warnings, .. } = read(fixture("watabou.json"));
    assert_eq!(layout.columns(), [Cell::new(5, 1), Cell::new(7, 3)]);
    assert_eq!(warnings, ["in the file but not shown: water"]);
}

#[test]
fn a_margin_is_added_only_where_floor_touches_the_border() {
    let layout = import::text("..#\n..#\n###").unwrap();
    assert_eq!((layout.width(), layout.height()), (4, 4));
    assert_eq!(layout.floor_cells().next(), Some(Cell::new(1, 1)));

    let widest = import::text(&".".repeat(4096)).unwrap();
    assert_eq!((widest.width(), widest.floor_cells().count()), (4096, 4096));
}

#[test]
fn inside_is_floor_only_where_it_is_walled_in() {
    let map = "  ####\n  #  #  #\n  ####";
    let floor = |legend| {
        let imported = import::read("map", map.as_bytes(), &with_legend(legend)).unwrap();
        imported.layout.floor_cells().count()
    };
    assert_eq!((floor("inside= "), floor("floor= ")), (2, 10));
}

#[test]
fn a_tiled_floor_can_be_named_by_layer_or_by_tiles() {
    let map = fixture("tiled.tmx").replace("Ground", "Level");
    let read = |layer: Option<&str>, tiles: &[std::ops::RangeInclusive<u32>]| {
        let mut options = Options::default();
        (options.floor_layer, options.floor_tiles) = (layer.map(Into::into), tiles.to_vec());
        import::read("map", map.as_bytes(), &options).map(|map| map.layout.floor_cells().count())
    };
    assert_eq!(read(Some("level"), &[]).unwrap(), 65);
    assert_eq!(read(None, &[1..=1]).unwrap(), 29);
    for question in [read(None, &[]), read(Some("Floor"), &[]), read(None, &[7..=9])] {
        let question = question.unwrap_err();
        assert_eq!(question.layers(), ["Level"]);
        assert!(
            question.to_string().contains(r#""Level": 65 set, most often 2 (x36)"#),
            "{question}"
        );
    }
}

#[test]
fn a_tiled_object_has_its_tiles_class_and_turns_about_its_corner() {
    let door = r#"<object gid="2147483651" x="96" y="32" width="16" height="16" rotation="90"/>"#;
    let map = fixture("tiled.tmx").replace("</objectgroup>", &format!("{door}</objectgroup>"));
    let cells: Vec<_> = read(map).layout.gates().iter().map(|gate| gate.cell).collect();
    assert_eq!(cells, [4, 6, 8].map(|x| Cell::new(x, 2)));
}
