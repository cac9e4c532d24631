use serde_json::{Value, json};
use undercroft::generate::generate;
use undercroft::recipe::{Generator, Setting};
use undercroft::{Layout, Recipe};

use super::{at, gate, sketch};

fn small() -> Value {
    sketch(&["Sa..B.", "..##.."], json!([gate(3, 0, "east", "boss", Some(0))]))
}

#[test]
fn generated_layouts_come_back_whole() {
    for generator in [Generator::Rooms, Generator::Lines, Generator::Caves] {
        let mut recipe = Recipe::new(generator);
        recipe.seed = u64::MAX;
        recipe.set(Setting::Locks, Some(2)).unwrap();
        let mut layout = generate(&recipe).unwrap();
        layout.set_gate_open(0, layout.gates()[0].side(), !layout.gates()[0].open);
        assert_eq!(Layout::from_json(layout.to_json()).unwrap(), layout);

        let file: Value = serde_json::from_str(&layout.to_json()).unwrap();
        assert_eq!([&file["dressing_seed"], &file["recipe"]["seed"]], ["18446744073709551615"; 2]);
        let entries = file["wall_edges"].as_array().unwrap().iter();
        let sides =
            entries.map(|entry| json!({ "cell": entry["cell"], "facing": entry["facing"] }));
        assert_eq!(Value::from_iter(sides), json!(layout.wall_edges()));
    }
}

#[test]
fn an_authors_words_and_columns_come_back() {
    let mut file = small();
    file["title"] = json!("The \"Deep\"\n\u{1F5DD}");
    file["notes"] = json!([{ "cell": [0, 0], "text": "</a>\\" }]);
    file["columns"] = json!([[5, 1], [0, 1]]);
    let layout = Layout::from_json(file.to_string()).unwrap();
    assert_eq!(layout.title(), file["title"].as_str());
    assert_eq!((&*layout.notes()[0].text, layout.columns()), ("</a>\\", &[at(0, 1), at(5, 1)][..]));
    assert_eq!(Layout::from_json(layout.to_json()).unwrap(), layout);
}

#[test]
fn rooms_without_runs_take_the_open_floor_around_their_centres() {
    let layout = Layout::from_json(format!("\u{feff}{:#}\r\n", small())).unwrap();
    assert_eq!(layout.rooms()[0].cells, [at(0, 0), at(1, 0), at(0, 1), at(1, 1)]);
    assert_eq!(layout.rooms()[1].cells, [at(4, 0), at(5, 0), at(4, 1), at(5, 1)]);
    assert!(layout.is_boss_sealed() && layout.problems().is_empty());
}

#[test]
fn a_broken_file_is_refused_with_the_field_named() {
    let room = |id, role, runs| json!({ "id": id, "role": role, "center": [4, 0], "runs": runs });
    let twice = json!([gate(2, 0, "east", "door", None), gate(3, 0, "west", "door", None)]);
    for (pointer, value, words) in [
        ("/format", json!("tiled"), "format: it is \"tiled\""),
        ("/version", json!(99), "version 99, newer"),
        ("/width", json!(5_000_000_000_u64), "from 1 to 4096"),
        ("/height", json!(3), "rows: there are 2"),
        ("/rows/1", json!("..#"), "rows[1]: it has 3 cells"),
        ("/rows/1", json!("..##.é"), "rows[1]: 'é'"),
        ("/rows", json!(["######", "######"]), "no floor"),
        ("/keys/0/cell", json!([-1, 0]), "keys[0].cell: (-1, 0) is not floor"),
        ("/gates/0/key", json!(7), "gates[0].key"),
        ("/gates/0/facing", json!("south"), "gates[0].facing: there is a wall"),
        ("/gates/0/kind", json!("trap"), "gates[0].kind: unknown variant `trap`"),
        ("/gates", twice, "gates[1]: another gate"),
        ("/rooms/1/center", json!([2, 1]), "rooms[1].center: (2, 1) is not floor"),
        ("/rooms/1", room(0, "boss", json!(null)), "rooms[1].id"),
        ("/rooms/1", room(1, "start", json!(null)), "rooms[1].role: another room has the role"),
        ("/rooms/1", room(1, "boss", json!([[4, 0, 60000]])), "rooms[1].runs: (6, 0) is not floor"),
        ("/rooms/1", room(1, "boss", json!([[0, 0, 5]])), "(0, 0) is already in a room"),
        ("/rooms/1", room(1, "boss", json!([])), "rooms[1].runs: the room has no cells"),
        ("/rooms/1", room(1, "boss", json!([[5, 0, 1]])), "rooms[1].center: (4, 0) is not among"),
        ("/version", json!(0), "the first is 1"),
    ] {
        let mut file = small();
        *file.pointer_mut(pointer).unwrap() = value;
        let error = Layout::from_json(file.to_string()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(Layout::from_json(format!("{} x", small())).is_err());
}

#[test]
fn a_key_that_is_neither_read_nor_exported_is_a_warning() {
    use undercroft::export::{Format, to_bytes};
    let warnings =
        |json: &[u8]| undercroft::import::read("a", json, &Default::default()).unwrap().warnings;
    let layout = Layout::from_json(include_str!("../../fixtures/v1/layout.json")).unwrap();
    let kit = undercroft::Kit::open("stone").unwrap();
    let exported = to_bytes(Format::Json, &layout, Some(&kit), &Default::default()).unwrap();
    assert_eq!(warnings(&exported), [""; 0]);

    let misspelt = (layout.to_json().replace("\"columns\"", "\"colums\""))
        .replace("\"notes\"", "\"Notes\"")
        .replace("\"key\":", "\"kee\":");
    let warnings = warnings(misspelt.as_bytes());
    let named: Vec<_> = warnings.iter().filter_map(|warning| warning.split('`').nth(1)).collect();
    assert_eq!(named, ["Notes", "colums", "gates[].kee"]);
}
