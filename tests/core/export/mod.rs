//! Writing dungeons.

mod checkers;
#[cfg(feature = "cli")]
mod command;
mod engines;
mod glb;
mod godot;
mod packed;
mod plan;
mod rebuild;
mod tmx;

use std::collections::BTreeSet;
use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use strum::VariantArray;
use undercroft::export::{self, Format, Options};
use undercroft::generate::generate;
use undercroft::layout::{Neighbours, Side};
use undercroft::recipe::Generator;
use undercroft::{Assembly, Cell, Kit, Layout, Recipe, import};

/// Words that mean something in XML, in a scene file or to a terminal.
const AWKWARD: &str = "</text>&\"\\]\n[node \u{1b}é";

fn generated(generator: Generator, seed: u64) -> Layout {
    let mut recipe = Recipe::new(generator);
    recipe.seed = seed;
    generate(&recipe).unwrap()
}

/// A small dungeon with a gate of each kind, a key, and awkward words as its title and note.
fn showcase() -> Layout {
    let mut options = import::Options::default();
    options.legend = "locked=L,secret=S".parse().unwrap();
    let map = "<..+...L...+...\n...#...#...#.>.\n...#...#...#...\n#S#############\n...\n...";
    let layout = import::read("showcase", map.as_bytes(), &options).unwrap().layout;
    let mut json: Value = serde_json::from_str(&layout.to_json()).unwrap();
    json["title"] = AWKWARD.into();
    json["notes"] = json!([{ "cell": [2, 2], "text": AWKWARD }]);
    json["keys"] = json!([{ "id": 0, "cell": [2, 6] }]);
    json["gates"][1]["key"] = 0.into();
    Layout::from_json(json.to_string()).unwrap()
}

fn written(format: Format, layout: &Layout) -> String {
    String::from_utf8(export::to_bytes(format, layout, None, &Options::default()).unwrap()).unwrap()
}

fn reread(format: Format, layout: &Layout) -> Layout {
    let file = written(format, layout);
    import::read("export", file.as_bytes(), &import::Options::default()).unwrap().layout
}

#[test]
fn json_round_trips_whole_and_text_and_tmx_keep_floor_and_doors() {
    let floor = |layout: &Layout| layout.floor_cells().collect::<Vec<_>>();
    // Text shows either a door's cell or, with thin walls, its side, and never which way it faces.
    let doors = |layout: &Layout| {
        let cell = |side: Side| if layout.has_partitions() { side.canonical() } else { side }.cell;
        layout.gates().iter().map(|gate| cell(gate.side())).collect::<BTreeSet<_>>()
    };
    let seeds =
        Generator::VARIANTS.iter().flat_map(|&kind| (0..40).map(move |seed| generated(kind, seed)));
    for layout in seeds.chain([showcase()]) {
        assert_eq!(reread(Format::Json, &layout), layout);
        for format in [Format::Text, Format::Tmx] {
            let (back, text) = (reread(format, &layout), written(Format::Text, &layout));
            assert_eq!(floor(&back), floor(&layout), "{format}\n{text}");
            assert_eq!(doors(&back), doors(&layout), "{format}\n{text}");
            assert!(back.partitions().eq(layout.partitions()), "{format}\n{text}");
            assert_eq!(back.start(), layout.start(), "{format}\n{text}");
        }
    }
}

#[test]
fn json_with_a_kit_lists_the_pieces_and_still_loads() {
    let (layout, kit, options) = (showcase(), Kit::built_in("stone").unwrap(), Options::default());
    let file = export::to_bytes(Format::Json, &layout, Some(&kit), &options).unwrap();
    assert_eq!(Layout::from_json(&file).as_ref(), Ok(&layout));
    let json: Value = serde_json::from_slice(&file).unwrap();
    let (listed, assembly) =
        (json["pieces"].as_array().unwrap(), Assembly::new(&layout, &kit, options.assembly));
    assert_eq!(listed.len(), assembly.pieces().len());
    for (record, placed) in listed.iter().zip(assembly.pieces()) {
        let model = &json["models"][record["model"].as_u64().unwrap() as usize];
        assert_eq!(model["name"], kit.piece(placed.piece).name);
        let translation: [f32; 3] = serde_json::from_value(record["translation"].clone()).unwrap();
        assert_eq!(translation, placed.translation.to_array());
    }
}

#[test]
fn a_godot_scene_has_a_tile_for_each_floor_cell_and_wall_tile() {
    let layout = generated(Generator::Rooms, 1);
    for rule in [Neighbours::Four, Neighbours::Eight] {
        let mut options = Options::default();
        options.walls = rule;
        let scene = export::to_bytes(Format::Godot, &layout, None, &options).unwrap();
        let scene = String::from_utf8(scene).unwrap();
        let data = scene.lines().find(|line| line.starts_with("tile_map_data")).unwrap();
        let data = BASE64_STANDARD.decode(data.split('"').nth(1).unwrap()).unwrap();
        let numbers: Vec<_> =
            data.as_chunks().0.iter().map(|&n| i32::from(i16::from_le_bytes(n))).collect();
        let (tiles, rest) = numbers[1..].as_chunks();
        assert_eq!((numbers[0], rest.len()), (0, 0));
        assert_eq!(tiles.len(), layout.floor_cells().count() + layout.wall_tiles(rule).len());
        for &[x, y, source, column, row, alternative] in tiles {
            let cell = Cell::new(x, y);
            assert_eq!([source, row, alternative], [0; 3]);
            let collides = scene.contains(&format!("\n{column}:0/0/physics_layer_0"));
            assert_eq!(collides, layout.is_wall_tile(cell, rule), "{cell}");
            assert_eq!(column == 2, collides && layout.is_floor(cell.offset(0, 1)), "{cell}");
        }
    }
}

#[test]
fn titles_and_notes_stay_text() {
    let one_line = AWKWARD.replace(char::is_control, " ");
    let (tiled, kept) = (reread(Format::Tmx, &showcase()), AWKWARD.replace('\u{1b}', " "));
    assert_eq!((tiled.title(), &tiled.notes()[0].text), (Some(&*kept), &kept));

    let svg = written(Format::Svg, &showcase());
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.descendants().any(|node| node.text() == Some(one_line.trim())));

    let scene = written(Format::Godot, &showcase());
    for key in ["title", "text"] {
        assert!(scene.contains(&format!(r#"{key} = "</text>&\"\\]\n[node  é""#)), "{scene}");
    }
}

#[test]
fn a_plan_shows_each_key_in_its_colour() {
    let layout = showcase();
    let [r, g, b] = layout.keys()[0].id.color();
    let plan = export::to_bytes(Format::Png, &layout, None, &Options::default()).unwrap();
    let sheet = export::contact_sheet(&vec![("seed 1".to_owned(), layout[0].clone()); 5]);
    let count = |png: &[u8]| {
        let picture = image::load_from_memory(png).unwrap().to_rgb8();
        picture.pixels().filter(|pixel| pixel.0 == [r, g, b]).count()
    };
    assert!(count(&plan) > 300 && count(&sheet) > 5 * 40, "{} {}", count(&plan), count(&sheet));
    assert!(written(Format::Svg, &layout).contains(&format!("#{r:02x}{g:02x}{b:02x}")));
}

#[test]
fn the_tileset_is_shared_and_never_replaces_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let theirs = folder.path().join("undercroft-tiles.png");
    fs::write(&theirs, "repainted").unwrap();
    for (name, format) in [("a.tmx", Format::Tmx), ("b.tscn", Format::Godot)] {
        let path = folder.path().join(name);
        export::save(&path, format, &showcase(), None, &Options::default()).unwrap();
        assert!(fs::read_to_string(path).unwrap().contains("\"undercroft-tiles-2.png\""));
    }
    assert_eq!(fs::read(theirs).unwrap(), b"repainted");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
}

#[test]
fn a_failed_export_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.glb");
    fs::write(&path, "old").unwrap();
    assert!(export::save(&path, Format::Glb, &showcase(), None, &Options::default()).is_err());
    assert_eq!(fs::read(path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
