//! Levels in and out of files.

use std::fs;

use gltf::Gltf;
use serde_json::{Value, json};
use undercroft::assembly::{self, ColliderKind};
use undercroft::export::{self, Format, Options};
use undercroft::kit::Role;
use undercroft::layout::{Slope, Stairs, Steps};
use undercroft::recipe::Generator;
use undercroft::{Assembly, Cell, Kit, Layout, import};

use super::dungeon;
use crate::support::CHOOSERS;
use crate::support::sample;

/// Two rooms, one on each level, with rock between their landings.
fn typed_by_hand() -> Value {
    let level = |rows: [&str; 8]| json!({ "rows": rows });
    let (rock, floor) = ("#####", "#...#");
    json!({
        "format": "undercroft",
        "version": 2,
        "levels": [
            level([rock, floor, floor, rock, rock, rock, rock, rock]),
            level([rock, rock, rock, rock, rock, floor, floor, rock]),
        ],
        "stairs": [{ "top": { "level": 0, "cell": [2, 2] }, "bottom": { "level": 1, "cell": [2, 5] } }],
    })
}

#[test]
fn json_keeps_the_whole_dungeon() {
    for &generator in CHOOSERS {
        let layout = dungeon(generator, 2);
        assert!(Layout::from_json(layout.to_json()).unwrap() == layout, "{generator}");
    }
}

#[test]
fn stairs_that_are_typed_may_go_through_rock() {
    let layout = Layout::from_json(typed_by_hand().to_string()).unwrap();
    let (top, bottom) = (Cell::new(2, 2).on(0), Cell::new(2, 5).on(1));
    assert_eq!(Vec::from_iter(layout.stairs()), [Stairs::new(top, bottom)]);
    assert_eq!(layout.shortest_path(top, bottom, Steps::Orthogonal).unwrap().len(), 4);
}

#[test]
fn stairs_that_cannot_be_built_are_named() {
    for (bottom, why) in [
        (json!({ "level": 1, "cell": [3, 5] }), "not in one row or column"),
        (json!({ "level": 0, "cell": [2, 5] }), "go down one level"),
        (json!({ "level": 1, "cell": [2, 4] }), "on level 1"),
        (json!({ "level": 1, "cell": [2, i32::MAX] }), "on level 0"),
    ] {
        let mut file = typed_by_hand();
        file["stairs"][0]["bottom"] = bottom;
        let error = Layout::from_json(file.to_string()).unwrap_err().to_string();
        assert!(error.contains("stairs[0]") && error.contains(why), "{error}");
    }
}

#[test]
fn a_file_of_several_levels_is_read_like_any_other() {
    let file = typed_by_hand().to_string();
    let read = import::read("two", file.as_bytes(), &Default::default()).unwrap().layout;
    assert_eq!((read.count(), &read), (2, &Layout::from_json(&file).unwrap()));
}

#[test]
fn a_file_for_each_level_opens_again_with_the_same_stairs() {
    for &generator in CHOOSERS {
        for (format, name) in [(Format::Text, "plan.txt"), (Format::Tmx, "plan.tmx")] {
            let (layout, folder) = (dungeon(generator, 5), tempfile::tempdir().unwrap());
            let (path, options) = (folder.path().join(name), Options::default());
            export::save(&path, format, &layout, None, &options).unwrap();
            let paths = export::paths(&path, format, &layout, &options);
            assert!(paths[2].ends_with(name.replace('.', "-level-2.")) && !path.exists());
            let read = import::stack(&paths, &import::Options::default()).unwrap();
            let stairs = |layout: &Layout| Vec::from_iter(layout.stairs());
            assert_eq!(stairs(&read.layout), stairs(&layout), "{generator} {name}");
        }
    }
}

#[test]
fn maps_are_joined_at_their_marks_or_get_a_message() {
    let folder = tempfile::tempdir().unwrap();
    let open = |maps: [&str; 2]| {
        let paths = ["upper.txt", "lower.txt"].map(|name| folder.path().join(name));
        paths.iter().zip(maps).for_each(|(path, map)| fs::write(path, map).unwrap());
        import::stack(&paths, &import::Options::default()).unwrap()
    };
    let read = open(["<..#...\n...+.>.\n...#...", "...#...\n.<.+...\n...#..>"]);
    let (start, boss) = (read.layout.start().unwrap(), read.layout.boss().unwrap());
    assert_eq!((start.level, boss.level, read.layout.problems()), (0, 1, vec![]));

    let read = open(["...\n.<.\n...", "...\n.<.\n..."]);
    assert!(read.warnings.iter().any(|warning| warning.contains("no stairs join")));
}

#[test]
fn the_glb_and_the_colliders_hold_every_level() {
    let (layout, kit) = (dungeon(Generator::Keep, 1), Kit::built_in("stone").unwrap());
    let file = export::to_bytes(Format::Glb, &layout, Some(&kit), &Options::default());
    let gltf = Gltf::from_slice(&file.unwrap()).unwrap();
    let extras = gltf.nodes().filter_map(|node| node.extras().clone());
    let extras =
        Vec::from_iter(extras.map(|raw| serde_json::from_str::<Value>(raw.get()).unwrap()));
    let pieces = Assembly::new(&layout, &kit, assembly::Options::default()).pieces().len();
    assert_eq!(extras.iter().filter(|extra| extra["role"].is_string()).count(), pieces);
    assert!(extras.iter().any(|extra| extra["role"] == "stairs"));
    let storey = extras.iter().find_map(|extra| extra["storey_height"].as_f64());
    assert_eq!(storey.map(|height| height as f32), Some(kit.storey_height()));

    let colliders =
        Assembly::colliders(&layout, &kit, Default::default(), layout.region().grown(1));
    let treads = colliders
        .iter()
        .filter(|collider| collider.level == 2 && collider.kind == ColliderKind::Stairs);
    let top = treads.map(|tread| tread.bounds.max.y).fold(f32::MIN, f32::max);
    assert!((top + kit.storey_height()).abs() < 1e-3, "the last tread is level with the landing");
}

#[test]
fn a_picture_is_of_one_level_that_exists() {
    let (layout, mut options) = (dungeon(Generator::Rooms, 1), Options::default());
    let error = export::to_bytes(Format::Svg, &layout, None, &options).unwrap_err();
    assert!(error.to_string().contains("3 levels"), "{error}");
    options.level = Some(3);
    let error = export::to_bytes(Format::Svg, &layout, None, &options).unwrap_err();
    assert!(error.to_string().contains("no level 3"), "{error}");
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn watabou_maps_show_their_stairs_and_water() {
    let folder = sample("maps/watabou");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "json"));
    let open = |path| import::open(&path as &std::path::PathBuf, &import::Options::default());
    let layouts = Vec::from_iter(paths.map(|path| open(path).unwrap().layout));
    assert!(
        layouts
            .iter()
            .any(|layout| layout.flights().iter().any(|flight| flight.slope == Slope::Down))
    );
    assert!(layouts.iter().any(|layout| !layout.water().is_empty()));
}

#[test]
fn the_usual_calls_take_three_levels() {
    let (layout, kit) = (dungeon(Generator::Rooms, 2), Kit::built_in("stone").unwrap());
    let mut options = Options::default();
    options.assembly.markers = assembly::MarkerDensity::all(2.0);
    let assembly = Assembly::new(&layout, &kit, options.assembly);
    let colliders = Assembly::colliders(&layout, &kit, options.assembly, layout.region().grown(1));
    let markers = undercroft::play::markers(&layout, &kit, options.assembly);
    assert_eq!(layout.count(), 3);
    for (index, level) in layout.iter().enumerate() {
        let pieces = assembly.pieces().iter().filter(|placed| placed.level == index);
        let walls = pieces.filter(|placed| placed.role == Role::Wall);
        let mut slabs = Vec::from_iter(walls.filter_map(|placed| placed.side()));
        let mut edges = level.wall_edges();
        slabs.sort();
        edges.sort();
        assert_eq!(slabs, edges, "level {index}");
        assert!(colliders.iter().any(|collider| collider.level == index));
        assert!(markers.iter().any(|marker| marker.level == index));
    }
    for marker in markers {
        assert_eq!(layout.place_at(marker.position, &kit), marker.cell.on(marker.level));
    }
    assert_eq!(undercroft::check::check(&layout, &kit, options.assembly), []);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.json");
    export::save(&path, Format::Json, &layout, None, &Options::default()).unwrap();
    let bytes = export::to_bytes(Format::Json, &layout, None, &Options::default()).unwrap();
    assert_eq!(fs::read(&path).unwrap(), bytes);
    assert_eq!(import::open(&path, &Default::default()).unwrap().layout, layout);
}
