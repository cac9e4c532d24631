//! Partitions and wide gates in the files that are read and written.

use serde_json::{Value, json};
use undercroft::export::{self, Format};
use undercroft::layout::{GateKind, Side};
use undercroft::recipe::Generator;
use undercroft::{Cell, Facing, Layout, import};

use super::{BOSS_GATE, HOUSE, house};
use crate::support::locked_dungeon;

fn written(format: Format, layout: &Layout) -> String {
    String::from_utf8(export::to_bytes(format, layout, None, &Default::default()).unwrap()).unwrap()
}

fn read(text: &str) -> Result<import::Imported, String> {
    import::read("map", text.as_bytes(), &Default::default()).map_err(|error| error.to_string())
}

fn changed(change: impl FnOnce(&mut Value)) -> Result<Layout, String> {
    let mut json: Value = serde_json::from_str(&house().to_json()).unwrap();
    change(&mut json);
    Layout::from_json(json.to_string()).map_err(|error| error.to_string())
}

#[test]
fn json_lists_each_partition_once() {
    let json: Value = serde_json::from_str(&house().to_json()).unwrap();
    assert_eq!(json["version"], 3);
    assert_eq!(
        json["partitions"][0],
        json!({ "cell": [3, 1], "facing": "east", "kind": "window" })
    );
    let edges = json["wall_edges"].as_array().unwrap();
    assert!(edges.contains(&json!({ "cell": [3, 1], "facing": "east" })));
    assert!(!edges.contains(&json!({ "cell": [4, 1], "facing": "west" })));
}

#[test]
fn gates_in_a_row_are_one_in_version_2_unless_they_say_otherwise() {
    let width = |layout: Result<Layout, _>| layout.unwrap().gate_on(BOSS_GATE[0]).unwrap().width();
    let unstated =
        |json: &mut Value| (2..4).for_each(|gate| json["gates"][gate]["width"] = Value::Null);
    assert_eq!(width(changed(unstated)), 2);
    assert_eq!(
        width(changed(|json| (2..4).for_each(|gate| json["gates"][gate]["width"] = 1.into()))),
        1
    );
    let released = changed(|json| {
        unstated(json);
        json["version"] = 1.into();
    });
    assert_eq!(width(released), 1);
}

#[test]
fn a_wrong_partition_or_width_is_refused_by_its_field() {
    for (list, index, key, value, field) in [
        ("partitions", 0, "cell", json!([0, 0]), "partitions[0].cell"),
        ("partitions", 0, "cell", json!([3, 2]), "gates[0].facing"),
        ("partitions", 0, "kind", json!("hedge"), "partitions[0].kind"),
        ("gates", 0, "width", json!(2), "gates[0].width"),
        ("gates", 2, "width", json!(9), "gates[2].width"),
        ("gates", 3, "kind", json!("door"), "gates[2].width"),
    ] {
        let error = changed(|json| json[list][index][key] = value).unwrap_err();
        assert!(error.starts_with(field), "{error}");
    }
}

#[test]
fn a_keep_survives_text_and_tiled() {
    let places = |layout: &Layout| {
        let mut sides: Vec<Side> =
            layout.gates().iter().map(|gate| gate.side().canonical()).collect();
        sides.sort_unstable();
        sides
    };
    for layout in (0..40).map(|seed| locked_dungeon(Generator::Keep, seed)) {
        let [text, tiled] =
            [Format::Text, Format::Tmx].map(|format| read(&written(format, &layout)).unwrap());
        for back in [&text.layout, &tiled.layout] {
            assert!(back.partitions().eq(layout.partitions()) && back.region() == layout.region());
            assert_eq!((places(back), back.start()), (places(&layout), layout.start()));
            assert_eq!(back.boss_room().unwrap().cells, layout.boss_room().unwrap().cells);
        }
        assert_eq!((text.warnings, tiled.warnings), (vec![], vec![]));
        assert_eq!((tiled.layout.gates(), tiled.layout.keys()), (layout.gates(), layout.keys()));
        assert_eq!(tiled.layout.rooms(), layout.rooms());
    }
}

#[test]
fn a_tile_map_has_a_wall_tile_for_each_partition() {
    let (layout, tmx) = (house(), written(Format::Tmx, &house()));
    let as_tiles = read(&tmx.replace("\"widened\"", "\"other\"")).unwrap().layout;
    let tile = |side: Side| Cell::new(2 * side.cell.x + 1, 2 * side.cell.y + 1).step(side.facing);
    assert!(!as_tiles.has_partitions());
    for side in layout.floor_cells().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing))) {
        let is_wall = layout.is_wall_edge(side) || layout.is_wall_edge(side.flipped());
        assert_eq!(as_tiles.is_floor(tile(side)), !is_wall, "{side}");
    }
    assert_eq!(written(Format::Godot, &layout).matches("groups=[\"windows\"]").count(), 1);
}

#[test]
fn a_thin_map_reads_the_same_however_it_is_typed() {
    let wide = |line: &str| {
        let spread = |(at, mark): (usize, char)| match mark {
            _ if at % 2 == 0 => mark.to_string(),
            '-' => "---".to_owned(),
            _ => format!(" {mark} "),
        };
        String::from_iter(line.chars().enumerate().map(spread)) + "\n"
    };
    let drawing = HOUSE.strip_prefix("thin walls\n").unwrap();
    for text in [
        format!("\u{feff}\n Thin Walls \n\n{}\n\n", drawing.replace('\n', "  \r\n")),
        format!("thin walls\n    {}", drawing.replace('\n', "\n    ")),
        format!("thin walls\n{}", String::from_iter(drawing.lines().map(wide))),
        HOUSE.replace('.', " "),
        HOUSE.replace(['|', '-', '+'], "#"),
        HOUSE.replace('D', "+"),
    ] {
        assert_eq!(read(&text).map(|map| map.layout), Ok(house()), "{text}");
    }
    let mut options = import::Options::default();
    options.from = Some(import::Format::Thin);
    assert_eq!(import::read("map", drawing.as_bytes(), &options).unwrap().layout, house());
}

#[test]
fn a_slip_in_a_thin_map_is_named_by_its_place() {
    let error = read(&HOUSE.replace("|< . .:", "|< .|:")).unwrap_err();
    assert!(error.contains("line 3, column 6: ':'"), "{error}");
    assert!(read("thin walls\n").unwrap_err().contains("no floor"));
}

#[test]
fn a_double_door_in_any_map_is_one_gate() {
    let layout = import::text("<..#...#...\n...+...+...\n...+...+...\n...#...+..>").unwrap();
    let gates = layout.gates().iter().filter(|gate| gate.is_first());
    assert_eq!(
        Vec::from_iter(gates.map(|gate| (gate.kind, gate.width()))),
        [(GateKind::Door, 2), (GateKind::Boss, 3)]
    );
}
