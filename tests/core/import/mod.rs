//! Opening maps.

mod bad_input;
mod limits;
pub mod lines;
mod rooms;
mod samples;
mod shapes;
mod text;
mod tiled;
mod uvtt;

use undercroft::import::{self, Imported, Options};
use undercroft::layout::{GateKind, Region};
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

/// The floor as rows of `.` and `#`, without the rock around it.
fn picture(layout: &Layout) -> String {
    let bounds = Region::around(layout.floor_cells()).unwrap();
    let mark = |x, y| if layout.is_floor(Cell::new(x, y)) { '.' } else { '#' };
    let row = |y| String::from_iter((bounds.min.x..=bounds.max.x).map(|x| mark(x, y)));
    Vec::from_iter((bounds.min.y..=bounds.max.y).map(row)).join("\n")
}

/// The [`picture`] of most of the maps in these tests.
const TWO_ROOMS: &str = "...###...\n.........\n...###...";

#[track_caller]
fn assert_warns(map: &Imported, words: &str) {
    assert!(map.warnings.iter().any(|warning| warning.contains(words)), "{:?}", map.warnings);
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
        assert_eq!(layout.start(), Some(Cell::new(2, 2).on(0)), "{name}");
        assert_eq!(layout.boss_room().unwrap().center, Cell::new(10, 2), "{name}");
        let all = [(4, 2, Facing::East, GateKind::Door), (8, 2, Facing::East, GateKind::Boss)];
        let has_no_doors = name == "movingai.map";
        assert_eq!(gates(&layout), all[usize::from(has_no_doors)..], "{name}");
    }
}

#[test]
fn titles_notes_and_columns_are_kept_and_water_in_rock_is_mentioned() {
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
fn a_portcullis_stays_one_and_does_not_shut_the_boss_room() {
    for (name, door, portcullis) in [
        ("watabou.json", "\"type\": 1", "\"type\": 4"),
        ("donjon.json", "\"door\"", "\"portcullis\""),
        ("donjon.tsv", "DR", "DPR"),
    ] {
        let [plain, barred] =
            [door, portcullis].map(|word| read(fixture(name).replace(door, word)).layout);
        let [outer, boss] = barred.gates() else { panic!("{name}: {:?}", barred.gates()) };
        assert_eq!((outer.kind, outer.open), (GateKind::Portcullis, false), "{name}");
        assert_eq!(*boss, plain.gates()[1], "{name}");
    }
}

#[test]
fn a_watabou_dungeon_starts_at_its_main_entrance() {
    let map = r#"{
        "rects": [{"x": 0, "y": 0, "w": 1, "h": 1}, {"x": 1, "y": -2, "w": 4, "h": 4}, {"x": 5, "y": 1, "w": 1, "h": 1}],
        "doors": [{"x": 5, "y": 1, "type": 3}, {"x": 0, "y": 0, "type": 3}]
    }"#;
    let layout = read(map).layout;
    assert_eq!(layout.start(), Some(Cell::new(1, 3).on(0)));
    assert_eq!(layout.start_room().unwrap().cells.len(), 17);
}

#[test]
fn each_watabou_column_moves_within_its_own_room() {
    let map = r#"{
        "rects": [{"x": 0, "y": 0, "w": 6, "h": 6}, {"x": 7, "y": 0, "w": 4, "h": 4}],
        "columns": [{"x": 1, "y": 1}, {"x": 5, "y": 5}, {"x": 8, "y": 1}, {"x": 10, "y": 3}]
    }"#;
    let expected = [(8, 1), (2, 2), (11, 4), (5, 5)].map(|(x, y)| Cell::new(x, y));
    assert_eq!(read(map).layout.columns(), expected);
}

#[test]
fn no_watabou_column_takes_the_cell_before_a_door() {
    let by_a_door = r#"{
        "rects": [{"x": 0, "y": 0, "w": 4, "h": 4}, {"x": -1, "y": 0, "w": 1, "h": 1}],
        "doors": [{"x": -1, "y": 0, "type": 1}], "columns": [{"x": 1, "y": 1}]
    }"#;
    let layout = read(by_a_door).layout;
    assert!(matches!(layout.columns(), [it] if *it != Cell::new(2, 1)));
    assert_eq!(layout.column_position(layout.columns()[0]).to_array(), [3.0, 2.0]);
}

#[test]
fn an_upper_level_has_only_the_doors_that_are_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let lower = "...###...\n.<.....>.\n...###...";
    for (way, kinds) in
        [("...", vec![]), ("..+", vec![GateKind::Door]), ("..S", vec![GateKind::Secret])]
    {
        let upper = format!("...###...\n.<.{way}.>.\n...###...");
        let paths = ["upper.txt", "lower.txt"].map(|name| folder.path().join(name));
        std::fs::write(&paths[0], upper).unwrap();
        std::fs::write(&paths[1], lower).unwrap();
        let layout = import::stack(&paths, &with_legend("secret=S")).unwrap().layout;
        assert_eq!(Vec::from_iter(layout[0].gates().iter().map(|gate| gate.kind)), kinds);
        assert_eq!((layout[1].gates()[0].kind, layout.problems()), (GateKind::Boss, vec![]));
    }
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
