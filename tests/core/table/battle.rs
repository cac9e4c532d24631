//! Writing battle maps.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use strum::VariantArray;
use undercroft::assembly::{Assembly, Furniture};
use undercroft::export::{self, ExportError, Format, Options};
use undercroft::generate::generate;
use undercroft::glam::{IVec2, Vec2, Vec3};
use undercroft::kit::Role;
use undercroft::layout::{GateKind, Region, Side};
use undercroft::recipe::{Generator, Theme};
use undercroft::{Cell, Facing, Kit, Layout, Level, Recipe, import};

use super::{crop_of, crypt, dungeon, json, small, stone, uncropped};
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
            let mut file = uncropped(serde_json::from_slice(&file).unwrap(), level);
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
    file["resolution"]["map_size"]["x"] = 30.into();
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
        let across =
            (Region::around(layout[0].floor_cells()).unwrap().width() as u32 + 2) * squares;
        assert_eq!(file["resolution"]["map_size"]["x"], across);
        assert_eq!(file["resolution"]["pixels_per_grid"], 100);
        let scene = json(Format::Foundry, &layout, &Options::default());
        assert_eq!(scene["width"], across * 100);
        assert_eq!(scene["grid"]["size"], 100);
        // The two formats put a light in one place, and give it one reach.
        for (own, other) in list(&file, "lights").iter().zip(list(&scene, "lights")) {
            assert!(point(&own["position"]).distance(point(other) / 100.0) < 0.02);
            assert_eq!(own["range"].as_f64().unwrap() * 5.0, other["config"]["dim"]);
        }
    }
}

#[test]
fn the_levels_have_names_that_foundrys_importer_keeps_apart_and_one_crop() {
    let (layout, folder, mut options) = (crypt(1), tempfile::tempdir().unwrap(), small());
    options.level = None;
    let path = folder.path().join("my.crypt.dd2vtt");
    export::save(&path, Format::Uvtt, &layout, None, &options).unwrap();
    let size = |file: &Value| point(&file["resolution"]["map_size"]);
    let [upper, lower] = ["my-crypt-level-0.dd2vtt", "my-crypt-level-1.dd2vtt"].map(|name| {
        size(&serde_json::from_slice(&std::fs::read(folder.path().join(name)).unwrap()).unwrap())
    });
    let floor = Region::around(layout.iter().flat_map(Level::floor_cells)).unwrap().grown(1);
    assert_eq!([upper, lower], [IVec2::new(floor.width(), floor.height()).as_vec2() * 2.0; 2]);
    options.level = Some(1);
    assert!(
        size(&json(Format::Uvtt, &layout, &options)).element_product()
            < lower.element_product() / 2.0
    );
}

#[test]
fn the_lines_and_the_portals_leave_no_gap_and_cover_no_side_twice() {
    for &generator in Generator::VARIANTS.iter().filter(|&&other| other != Generator::Caves) {
        let plain = dungeon(generator, 3).to_json().replace("\"secret\"", "\"door\"");
        let levels = Layout::from_json(plain).unwrap();
        let (layout, mut options) = (&levels[0], in_cells());
        options.assembly.props = 0.0;
        let file = uncropped(json(Format::Uvtt, &levels, &options), layout);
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
    let file = export::to_bytes(Format::Uvtt, &levels, None, &options).unwrap();
    let (layout, file) = (&levels[0], serde_json::from_slice::<Value>(&file).unwrap());
    let picture = image_of(&file);
    let size = point(&file["resolution"]["map_size"]) * SCALE;
    assert_eq!(picture.dimensions(), size.as_uvec2().into());
    for side in list(&file, "line_of_sight").iter().flat_map(sides) {
        let corner = crop_of(layout).as_ivec2();
        let out = if layout.is_floor(side.cell.offset(corner.x, corner.y)) {
            side
        } else {
            side.flipped()
        };
        let way = IVec2::from(out.facing.delta()).as_vec2();
        let line = (Vec2::new(out.cell.x as f32, out.cell.y as f32) + 0.5 + way / 2.0) * SCALE;
        // A wall has a dark edge, six pixels to each side of its line.
        let [floor, edge, rock] = [-10.5, -6.1, 11.0]
            .map(|far| picture[<(u32, u32)>::from((line + way * far).as_uvec2())].0[0]);
        assert!(floor > 110 && edge < 90 && rock < 70, "{out}: {floor} {edge} {rock}");
    }
}

/// Whether a wall line of `file` lies between two points.
fn blocks_sight(file: &Value, [from, to]: [Vec2; 2]) -> bool {
    let sides = |[a, b]: [Vec2; 2], of: [Vec2; 2]| of.map(|at| (b - a).perp_dot(at - a) > 0.0);
    let crosses = |ends: &[Value]| {
        let wall = [point(&ends[0]), point(&ends[1])];
        [sides(wall, [from, to]), sides([from, to], wall)].iter().all(|[one, other]| one != other)
    };
    list(file, "line_of_sight").iter().any(|line| line.as_array().unwrap().windows(2).any(crosses))
}

#[test]
fn pillars_block_sight_and_the_entrance_is_a_door() {
    let (mut pillars, mut entrances) = (0, 0);
    for seed in 0..4 {
        let layout = super::themed("temple", seed);
        let (level, file) =
            (&layout[0], uncropped(json(Format::Uvtt, &layout, &in_cells()), &layout[0]));
        let pieces = Assembly::new(&layout, stone(), Default::default());
        for placed in
            pieces.pieces().iter().filter(|placed| stone().piece(placed.piece).name == "pillar")
        {
            let at =
                Vec2::new(placed.translation.x, placed.translation.z) / stone().cell_size() + 0.5;
            // A room beside a secret door is furnished as if it had none.
            let is_changed = level.gates().iter().any(|gate| gate.is_secret());
            assert!(
                is_changed || blocks_sight(&file, [at - 0.3, at + Vec2::new(0.3, 0.28)]),
                "{seed} {at}"
            );
            pillars += usize::from(blocks_sight(&file, [at - 0.3, at + Vec2::new(0.3, 0.28)]));
        }
        if let Some(wall) = level.entrance() {
            let [left, right] = level.wall_ends(wall);
            let (middle, across) = (left.midpoint(right), (right - left).perp() / 4.0);
            assert!(!blocks_sight(&file, [middle - across, middle + across]));
            assert!(
                list(&file, "portals")
                    .iter()
                    .any(|door| point(&door["position"]).distance(middle) < 0.01)
            );
            entrances += 1;
        }
    }
    assert!(pillars > 20 && entrances > 2, "{pillars} {entrances}");
}

#[test]
fn the_picture_has_no_key_no_mark_of_a_lock_and_no_loose_treasure() {
    let names = |layout: &Layout| {
        let pieces = Assembly::new(layout, stone(), Default::default());
        let props =
            pieces.pieces().iter().filter(|placed| [Role::Key, Role::Prop].contains(&placed.role));
        Vec::from_iter(props.map(|placed| stone().piece(placed.piece).name.clone()))
    };
    let is_taken = |name: &&String| name.starts_with("key") || name.starts_with("coins");
    for seed in 0..4 {
        let layout = super::themed("crypt", seed);
        let maps = export::battle_maps(Path::new("a.png"), Format::Png, &layout, stone(), &small())
            .unwrap();
        let (all, pictured) = (names(&layout), names(&maps[0].pictured().clone().into()));
        let taken = all.iter().filter(is_taken).count();
        assert!(taken > 3 && pictured.iter().find(is_taken).is_none(), "{seed}");
        assert!(pictured.len() * 10 > (all.len() - taken) * 9, "the other furniture stays");
        let fires = |names: &[String]| names.iter().filter(|name| *name == "brazier").count();
        assert!(
            fires(&pictured) <= fires(&all),
            "{seed}: those of the porch are not copied indoors"
        );
        assert_eq!(maps[0].pictured().rooms().len(), layout[0].rooms().len(), "secret rooms too");
    }
}

#[test]
fn a_theme_gives_its_ground_and_a_light_in_which_every_room_can_be_read() {
    const SCALE: u32 = 24;
    let (mut options, mut grounds) = (small(), BTreeMap::new());
    options.pixels_per_cell = Some(SCALE);
    for &(theme, _) in Theme::BUILT_IN {
        let layout = super::themed(theme, 1);
        let picture = image_of(&json(Format::Uvtt, &layout, &options));
        let mean = |points: &mut dyn Iterator<Item = Vec2>| {
            let colors =
                Vec::from_iter(points.map(|at| {
                    Vec3::from(picture[<(u32, u32)>::from(at.as_uvec2())].0.map(f32::from))
                }));
            colors.iter().sum::<Vec3>() / colors.len() as f32
        };
        grounds.insert(theme, mean(&mut (0..picture.width()).map(|x| Vec2::new(x as f32, 0.0))));
        let middle = |cell: &Cell| {
            (Vec2::new(cell.x as f32, cell.y as f32) + 0.5 - crop_of(&layout[0])) * SCALE as f32
        };
        let rooms = Vec::from_iter(
            layout[0].rooms().iter().map(|room| mean(&mut room.cells.iter().map(middle))),
        );
        assert!(rooms.iter().all(|room| room.max_element() > 60.0), "{theme}: {rooms:?}");
        let warmth = Vec::from_iter(rooms.iter().map(|room| (room.x - room.z) as i32));
        assert!(
            warmth.iter().max().unwrap() - warmth.iter().min().unwrap() > 30,
            "{theme}: {warmth:?}"
        );
    }
    let (grass, rock, sand) = (grounds["castle"], grounds["cavern"], grounds["temple"]);
    assert!(
        grass.y > 1.2 * grass.x
            && rock.max_element() - rock.min_element() < 12.0
            && sand.x > 1.3 * sand.z
    );
}

fn image_of(file: &Value) -> image::RgbImage {
    let png = BASE64_STANDARD.decode(file["image"].as_str().unwrap()).unwrap();
    image::load_from_memory(&png).unwrap().into_rgb8()
}

#[test]
fn a_dark_photograph_on_black_is_lightened_and_stood_on_ground() {
    let (layout, mut options) = (import::text(&"........\n".repeat(6)).unwrap(), small());
    options.pixels_per_cell = Some(20);
    let maps =
        export::battle_maps(Path::new("a.png"), Format::Png, &layout, stone(), &options).unwrap();
    let is_floor = |x, y| (20..180).contains(&x) && (20..140).contains(&y);
    let photograph = image::RgbaImage::from_fn(200, 160, |x, y| {
        if is_floor(x, y) { [34, 30, 30, 255] } else { [1, 0, 8, 255] }.into()
    });
    let png = &maps[0].files(photograph.into_raw()).unwrap()[0].1;
    let picture = image::load_from_memory(png).unwrap().into_luma8();
    assert!((55..66).contains(&picture[(100, 80)].0[0]), "{:?}", picture[(100, 80)]);
    let ground = BTreeSet::from_iter((0..200).map(|x| picture[(x, 2)].0[0]));
    assert!(ground.len() > 10 && ground.first() > Some(&24), "{ground:?}");
}

#[test]
fn a_photograph_is_taken_of_walled_up_secrets_and_must_fit() {
    let (levels, kit) = (crypt(1), Kit::built_in("stone").unwrap());
    let maps = export::battle_maps(Path::new("a.png"), Format::Png, &levels, &kit, &small());
    let [map] = &maps.unwrap()[..] else { panic!("one level has one map") };
    let (layout, scale) = (map.pictured(), map.pixels_per_cell());
    assert!(layout.gates().iter().all(|gate| gate.kind != GateKind::Secret));
    let pixels = (map.region().width() * map.region().height()) as usize * scale.pow(2) as usize;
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

fn drowned_temple() -> Layout {
    let recipe = include_bytes!("../../../assets/presets/drowned-temple.toml");
    generate(&Recipe::from_toml(recipe).unwrap()).unwrap()
}

#[test]
fn the_way_out_of_a_tall_room_is_open_in_a_photograph() {
    const SCALE: u32 = 40;
    let (layout, mut options) = (drowned_temple(), small());
    options.pixels_per_cell = Some(SCALE);
    let maps =
        export::battle_maps(Path::new("a.png"), Format::Png, &layout, stone(), &options).unwrap();
    // A photograph with a wall on every side of every cell.
    let (wall, floor) = ([200, 80, 200, 255], [90, 160, 90, 255]);
    let [width, height] =
        [maps[0].region().width(), maps[0].region().height()].map(|cells| cells as u32 * SCALE);
    let photograph = image::RgbaImage::from_fn(width, height, |x, y| {
        if [x, y].iter().any(|at| (at + 4) % SCALE < 8) { wall } else { floor }.into()
    });
    let picture = image::load_from_memory(&maps[0].files(photograph.into_raw()).unwrap()[0].1)
        .unwrap()
        .into_rgba8();
    let (level, mut ways) = (&layout[0], 0);
    let cells = &level.room_named("sanctum").unwrap().cells;
    for side in
        cells.iter().flat_map(|cell| cell.sides()).filter(|side| !cells.contains(&side.beyond()))
    {
        let middle =
            (level.wall_ends(side).into_iter().sum::<Vec2>() / 2.0 - crop_of(level)) * SCALE as f32;
        if level.can_cross(side) && level.gate_on(side).is_none() {
            assert_eq!(picture[<(u32, u32)>::from(middle.as_uvec2())].0, floor, "{side}");
            ways += 1;
        }
    }
    assert!(ways > 1);
}

#[test]
fn four_heroes_and_six_monsters_have_room_to_move_in_the_temples_halls() {
    let layout = drowned_temple();
    for name in ["flooded hall", "sanctum", "tombs", "bell chapel"] {
        let (level, room) =
            layout.iter().find_map(|level| Some((level, level.room_named(name)?))).unwrap();
        let props = Furniture::at(room.center, level, stone(), Default::default()).props;
        let touches = |prop: &undercroft::layout::Prop, square: Vec2| {
            let [width, _, depth] = prop.size.unwrap();
            let reach = f32::from(width.max(depth)) / 2000.0 + 0.25;
            prop.tag != "rug" && (prop.point() - square).abs().max_element() < reach
        };
        let quarters = [[-0.25, -0.25], [0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]].map(Vec2::from);
        let squares = room
            .cells
            .iter()
            .flat_map(|cell| quarters.map(|to| Vec2::new(cell.x as f32, cell.y as f32) + to));
        let free =
            squares.filter(|&square| !props.iter().any(|prop| touches(prop, square))).count();
        assert!(free >= 4 * (4 + 6), "{name} has {free} free squares");
    }
}

#[test]
fn a_bed_is_about_one_square_by_two() {
    let recipe = r#"version = 2
        room = [{ name = "a", role = "start" }, { name = "b", purpose = "barracks", size = "5x4" }, { name = "c", role = "boss" }]
        link = [{ from = "a", to = "b" }, { from = "b", to = "c" }]"#;
    let layout = generate(&Recipe::from_toml(recipe.as_bytes()).unwrap()).unwrap();
    let file = json(Format::Uvtt, &layout, &small());
    let cells = Region::around(layout[0].floor_cells()).unwrap().width() + 2;
    let squares = point(&file["resolution"]["map_size"]).x / cells as f32;
    let (middle, kit) =
        (layout[0].room_named("b").unwrap().center, Kit::built_in("stone").unwrap());
    let furniture = Furniture::at(middle, &layout[0], &kit, Default::default()).props;
    let [x, _, z] = furniture.iter().find(|prop| prop.tag == "bed").unwrap().size.unwrap();
    let size = Vec2::new(x.min(z).into(), x.max(z).into()) / 1000.0 * squares;
    assert!(size.distance(Vec2::new(1.0, 2.0)) < 0.4, "{size}");
}
