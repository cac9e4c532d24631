//! Writing battle maps.

use std::collections::BTreeSet;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use strum::VariantArray;
use undercroft::assembly::Furniture;
use undercroft::export::{self, ExportError, Format, Options};
use undercroft::generate::generate;
use undercroft::glam::{IVec2, Vec2};
use undercroft::layout::{GateKind, Side};
use undercroft::recipe::Generator;
use undercroft::{Cell, Facing, Kit, Layout, Level, Recipe, import};

use super::{AWKWARD, crypt, crypt_saying, dungeon, json, small};
use crate::import::lines::{gap, walls};

fn point(value: &Value) -> Vec2 {
    Vec2::new(value["x"].as_f64().unwrap() as f32, value["y"].as_f64().unwrap() as f32)
}

/// The sides that a line of points runs along.
fn sides(line: &Value) -> Vec<Side> {
    let points =
        Vec::from_iter(line.as_array().unwrap().iter().map(|corner| point(corner).as_ivec2()));
    let along = |ends: &[IVec2]| {
        let (min, size) = (ends[0].min(ends[1]), (ends[0] - ends[1]).abs());
        assert!(size.min_element() == 0 && size != IVec2::ZERO);
        (0..size.max_element()).map(move |nth| match size.x {
            0 => Cell::new(min.x - 1, min.y + nth).side(Facing::East),
            _ => Cell::new(min.x + nth, min.y - 1).side(Facing::South),
        })
    };
    points.windows(2).flat_map(along).collect()
}

fn list<'a>(file: &'a Value, key: &str) -> &'a [Value] {
    file[key].as_array().unwrap()
}

/// With a square to a cell, so that lines are measured in cells.
fn in_cells() -> Options {
    let mut options = small();
    options.squares_per_cell = Some(1);
    options
}

fn read(file: &Value) -> import::Imported {
    import::read("map", file.to_string().as_bytes(), &Default::default()).unwrap()
}

#[test]
fn every_generator_reads_back_whole_and_by_its_lines_alone() {
    let doors = |index: &Level| {
        let plain = index.gates().iter().filter(|gate| !gate.is_secret());
        BTreeSet::from_iter(plain.map(|gate| gate.side().canonical()))
    };
    for (&generator, seed) in
        Generator::VARIANTS.iter().flat_map(|generator| (0..4).map(move |seed| (generator, seed)))
    {
        let (layout, mut options) = (dungeon(generator, seed), small());
        let (folder, mut paths) = (tempfile::tempdir().unwrap(), Vec::new());
        for (index, level) in layout.iter().enumerate() {
            options.level = Some(index);
            paths.push(folder.path().join(format!("{index}.dd2vtt")));
            export::save(&paths[index], Format::Uvtt, &layout, None, &options).unwrap();

            // As another program would have saved it.
            let mut options = options;
            options.squares_per_cell = Some(1);
            let file = export::to_bytes(Format::Uvtt, &layout, None, &options).unwrap();
            let mut file: Value = serde_json::from_slice(&file).unwrap();
            file.as_object_mut().unwrap().remove("undercroft");
            let back = read(&file).layout;
            if level.gates().iter().any(|gate| gate.is_secret()) {
                continue;
            } else if !level.is_square() {
                assert!(
                    gap(&walls(level), &walls(&back), |_| true).mean < 0.03,
                    "{generator} {seed}"
                );
                assert_eq!(doors(&back), doors(level), "{generator} {seed}");
            } else {
                assert_eq!(
                    (back.wall_edges(), doors(&back)),
                    (level.wall_edges(), doors(level)),
                    "{generator} {seed}"
                );
            }
        }
        let back = import::stack(&paths, &Default::default()).unwrap();
        let without_recipe = |level: &Layout| {
            Vec::from_iter(
                level
                    .to_json()
                    .lines()
                    .filter(|line| !line.contains("\"recipe\""))
                    .map(String::from),
            )
        };
        assert_eq!(without_recipe(&back.layout), without_recipe(&layout), "{generator} {seed}");
        assert_eq!(back.warnings, [""; 0]);
    }
}

#[test]
fn a_file_whose_walls_were_changed_is_read_from_them_and_says_so() {
    let mut file = json(Format::Uvtt, &Layout::blank(), &small());
    for point in file["line_of_sight"][0].as_array_mut().unwrap() {
        point["x"] = (point["x"].as_i64().unwrap() * 3 / 2).into();
    }
    let map = read(&file);
    assert_eq!((map.layout.floor_cells().count(), map.layout.squares_per_cell()), (9 * 6, 1));
    assert!(map.warnings[0].contains("have been changed"), "{:?}", map.warnings);
}

#[test]
fn a_file_from_before_squares_keeps_its_cells_and_its_secret_door() {
    let line = |points: &[[i32; 2]]| {
        Value::from_iter(points.iter().map(|[x, y]| json!({ "x": x, "y": y })))
    };
    let room = |role: &str, x: i32| json!({ "role": role, "center": [x, 1], "cells": [[x, 1]] });
    let layout = read(&json!({
        "resolution": { "map_size": { "x": 4, "y": 3 } },
        "line_of_sight": [line(&[[1, 1], [3, 1], [3, 2], [1, 2], [1, 1]])],
        "portals": [{ "bounds": line(&[[2, 1], [2, 2]]), "undercroft": { "kind": "secret", "facing": "east" } }],
        "undercroft": { "floor": [[1, 1], [2, 1]], "rooms": [room("start", 1), room("treasure", 2)] },
    }))
    .layout;
    assert_eq!((layout.floor_cells().count(), layout.squares_per_cell()), (2, 2));
    assert_eq!(layout.gates()[0].kind, GateKind::Secret);
}

#[test]
fn a_cell_is_two_squares_unless_the_map_or_the_user_says_otherwise() {
    let open = |name: &str| {
        let map = import::stack(&[format!("tests/fixtures/maps/{name}")], &Default::default());
        map.unwrap().layout
    };
    let through = |format, layout: &Layout, options: &Options| {
        let file = export::to_bytes(format, layout, None, options).unwrap();
        import::read("map", &file, &Default::default()).unwrap().layout
    };
    let mut three = small();
    (three.squares_per_cell, three.pixels_per_cell) = (Some(3), None);
    for (layout, squares) in [
        (Layout::blank(), 2),
        (open("text.txt"), 2),
        (open("donjon.json"), 2),
        (open("watabou.json"), 1),
        (open("uvtt.dd2vtt"), 1),
        (through(Format::Json, &open("text.txt"), &three), 3),
    ] {
        for format in [Format::Json, Format::Tmx, Format::Uvtt] {
            assert_eq!(
                through(format, &layout, &small())[0].squares_per_cell(),
                squares,
                "{format}"
            );
        }
        let file = json(Format::Uvtt, &layout, &Options::default());
        assert_eq!(file["resolution"]["map_size"]["x"], layout[0].width() * squares);
        assert_eq!(file["resolution"]["pixels_per_grid"], 100);
        let scene = json(Format::Foundry, &layout, &Options::default());
        assert_eq!(scene["width"], layout[0].width() * squares * 100);
        assert_eq!(scene["grid"]["size"], 100);
        // The two formats put a light in one place, and give it one reach.
        for (own, other) in list(&file, "lights").iter().zip(list(&scene, "lights")) {
            assert!(point(&own["position"]).distance(point(other) / 100.0) < 0.02);
            assert_eq!(own["range"].as_f64().unwrap() * 5.0, other["config"]["dim"]);
        }
    }
}

#[test]
fn a_foundry_scene_has_a_grid_that_foundry_takes_a_version_and_a_name_of_its_own() {
    let (layout, folder, mut options) = (crypt(1), tempfile::tempdir().unwrap(), small());
    options.level = None;
    let path = folder.path().join("my.crypt.foundry.json");
    export::save(&path, Format::Foundry, &layout, None, &options).unwrap();
    let file = std::fs::read(&export::paths(&path, Format::Foundry, &layout, &options)[1]).unwrap();
    let scene: Value = serde_json::from_slice(&file).unwrap();
    assert_eq!((&scene["name"], &scene["grid"]["size"]), (&json!("my.crypt-level-1"), &json!(20)));
    assert!(scene["_stats"]["coreVersion"].as_str().unwrap().starts_with("13."));
    assert!(
        export::warnings(Format::Foundry, &layout, None, &options)[0]
            .contains("40 pixels and not 16")
    );

    let names = export::paths(Path::new("my.crypt.dd2vtt"), Format::Uvtt, &layout, &options);
    assert_eq!(names, ["my-crypt-level-0.dd2vtt", "my-crypt-level-1.dd2vtt"].map(Path::new));
}

#[test]
fn the_lines_and_the_portals_leave_no_gap_and_cover_no_side_twice() {
    for &generator in Generator::VARIANTS.iter().filter(|&&other| other != Generator::Caves) {
        let plain = dungeon(generator, 3).to_json().replace("\"secret\"", "\"door\"");
        let levels = Layout::from_json(plain).unwrap();
        let (layout, file) = (&levels[0], json(Format::Uvtt, &levels, &in_cells()));
        let portals = list(&file, "portals").iter().map(|portal| &portal["bounds"]);
        let mut drawn =
            Vec::from_iter(list(&file, "line_of_sight").iter().chain(portals).flat_map(sides));
        let gates = layout.gates().iter().map(|gate| gate.side());
        let mut wanted =
            Vec::from_iter(layout.wall_edges().into_iter().chain(gates).map(Side::canonical));
        [&mut drawn, &mut wanted].into_iter().for_each(|sides| sides.sort());
        assert_eq!(drawn, wanted, "{generator}");
        assert!(list(&file, "line_of_sight").len() * 4 < drawn.len(), "the lines are not merged");

        let lit = Vec::from_iter(
            list(&file, "lights").iter().map(|light| point(&light["position"]).as_ivec2()),
        );
        assert!(lit.len() > 10 && lit.iter().all(|at| layout.is_floor(at.to_array().into())));
    }
}

#[test]
fn the_picture_agrees_with_every_wall_line() {
    const SCALE: f32 = 70.0;
    let (levels, mut options) = (dungeon(Generator::Rooms, 2).for_players(), in_cells());
    options.pixels_per_cell = Some(SCALE as u32);
    let (layout, file) = (&levels[0], json(Format::Uvtt, &levels, &options));
    let png = BASE64_STANDARD.decode(file["image"].as_str().unwrap()).unwrap();
    let picture = image::load_from_memory(&png).unwrap().into_rgb8();
    let size = point(&file["resolution"]["map_size"]) * SCALE;
    assert_eq!(picture.dimensions(), size.as_uvec2().into());
    for side in list(&file, "line_of_sight").iter().flat_map(sides) {
        let out = if layout.is_floor(side.cell) { side } else { side.flipped() };
        let way = IVec2::from(out.facing.delta()).as_vec2();
        let line = (Vec2::new(out.cell.x as f32, out.cell.y as f32) + 0.5 + way / 2.0) * SCALE;
        let [inside, wall] =
            [-1.5, 1.5].map(|far| picture[<(u32, u32)>::from((line + way * far).as_uvec2())].0[0]);
        assert!(inside > 200 && wall < 60, "{out}: {inside} {wall}");
    }
}

#[test]
fn a_foundry_scene_keeps_locks_secrets_and_notes_which_stay_text() {
    let (layout, folder) = (crypt_saying(AWKWARD), tempfile::tempdir().unwrap());
    let (path, mut options) = (folder.path().join("a crypt.foundry.json"), small());
    options.level = None;
    export::save(&path, Format::Foundry, &layout, None, &options).unwrap();
    let paths = export::paths(&path, Format::Foundry, &layout, &options);
    assert!(paths.len() == 4 && paths.iter().all(|path| path.is_file()));

    let scene: Value = serde_json::from_slice(&std::fs::read(&paths[0]).unwrap()).unwrap();
    assert_eq!(scene["background"]["src"], "a%20crypt-level-0.foundry.png");
    assert_eq!(scene["width"], image::open(&paths[2]).unwrap().width());
    let doors = list(&scene, "walls").iter().filter(|wall| wall["door"] != 0);
    let mut doors = Vec::from_iter(
        doors.map(|door| [&door["door"], &door["ds"]].map(|value| value.as_u64().unwrap())),
    );
    doors.sort();
    assert_eq!(doors, [[1, 0], [1, 2], [2, 0]]);
    let notes = list(&scene, "drawings");
    assert!(notes.len() == 2 && notes.iter().all(|note| note["hidden"] == true));
    assert_eq!(notes[0]["text"], format!("1. {AWKWARD}"));
    assert_eq!(scene["name"], format!("Level 0: {AWKWARD}"));
}

#[test]
fn a_photograph_is_taken_of_walled_up_secrets_and_must_fit() {
    let (levels, kit) = (crypt(1), Kit::built_in("stone").unwrap());
    let maps = export::battle_maps(Path::new("a.png"), Format::Png, &levels, &kit, &small());
    let [map] = &maps.unwrap()[..] else { panic!("one level has one map") };
    let (layout, scale) = (map.pictured(), map.pixels_per_cell());
    assert!(layout.gates().iter().all(|gate| gate.kind != GateKind::Secret));
    let pixels = (layout.width() * layout.height() * scale * scale) as usize;
    let take = |spoilt: usize| map.files([9, 99, 9, 255].repeat(pixels - spoilt));
    let picture = image::load_from_memory(&take(0).unwrap()[0].1).unwrap().into_rgb8();
    assert_eq!(picture[(0, 0)].0, [9, 99, 9]);
    assert!(matches!(take(1), Err(ExportError::Picture)));
}

#[test]
fn a_scale_past_the_limits_is_refused_and_one_past_a_browsers_is_a_warning() {
    let (layout, mut options) = (crypt(1), small());
    for scale in [0, 15, 5000, u32::MAX] {
        options.pixels_per_cell = Some(scale);
        let refusal = export::to_bytes(Format::Uvtt, &layout, None, &options);
        assert!(matches!(refusal, Err(ExportError::Scale { .. })), "{scale}");
    }
    let long = import::text(&".".repeat(200)).unwrap();
    assert!(
        export::warnings(Format::Uvtt, &long, None, &Options::default())
            .concat()
            .contains("78 pixels")
    );
}

#[test]
fn a_bed_is_about_one_square_by_two() {
    let recipe = r#"version = 2
        room = [{ name = "a", role = "start" }, { name = "b", purpose = "barracks", size = "5x4" }, { name = "c", role = "boss" }]
        link = [{ from = "a", to = "b" }, { from = "b", to = "c" }]"#;
    let layout = generate(&Recipe::from_toml(recipe.as_bytes()).unwrap()).unwrap();
    let file = json(Format::Uvtt, &layout, &small());
    let squares = point(&file["resolution"]["map_size"]).x / layout[0].width() as f32;
    let (middle, kit) =
        (layout[0].room_named("b").unwrap().center, Kit::built_in("stone").unwrap());
    let furniture = Furniture::at(middle, &layout[0], &kit, Default::default()).props;
    let [x, _, z] = furniture.iter().find(|prop| prop.tag == "bed").unwrap().size.unwrap();
    let size = Vec2::new(x.min(z).into(), x.max(z).into()) / 1000.0 * squares;
    assert!(size.distance(Vec2::new(1.0, 2.0)) < 0.4, "{size}");
}
