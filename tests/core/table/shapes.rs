//! Slanted, round and rough walls in plans and battle maps.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use serde_json::Value;
use undercroft::export::{self, Format, Options};
use undercroft::glam::Vec2;
use undercroft::recipe::Generator;
use undercroft::{Kit, Layout, import};

use super::{crop_of, dungeon, small, uncropped};
use crate::import::lines::{Segment, gap, segments, walls};
use crate::lopsided;

const SCALE: f32 = 48.0;

/// A diamond, with a thin wall across it that runs into its sides.
fn diamond() -> Layout {
    let map = r#"{"resolution": {"map_size": {"x": 16, "y": 16}}, "line_of_sight": [
        [{"x":8,"y":1.3}, {"x":14.7,"y":8}, {"x":8,"y":14.7}, {"x":1.3,"y":8}, {"x":8,"y":1.3}],
        [{"x":4.3,"y":5}, {"x":9.3,"y":7.7}]
    ]}"#;
    import::read("diamond", map.as_bytes(), &Default::default()).unwrap().layout
}

fn in_cells() -> Options {
    let mut options = small();
    (options.squares_per_cell, options.pixels_per_cell) = (Some(1), Some(SCALE as u32));
    options
}

/// A file with no furniture, whose picture is in ink.
fn json(format: Format, layout: &Layout, options: &Options) -> Value {
    let mut options = *options;
    options.black_and_white = true;
    serde_json::from_slice(&export::to_bytes(format, layout, None, &options).unwrap()).unwrap()
}

fn point(value: &Value) -> Vec2 {
    Vec2::from(["x", "y"].map(|key| value[key].as_f64().unwrap() as f32))
}

/// The walls and portals of a Universal VTT file.
fn lines(file: &Value) -> Vec<Segment> {
    let portals = file["portals"].as_array().unwrap().iter().map(|portal| &portal["bounds"]);
    let lines = file["line_of_sight"].as_array().unwrap().iter().chain(portals);
    lines
        .flat_map(|line| segments(&Vec::from_iter(line.as_array().unwrap().iter().map(point))))
        .collect()
}

fn picture(file: &Value) -> RgbImage {
    let png = BASE64_STANDARD.decode(file["image"].as_str().unwrap()).unwrap();
    image::load_from_memory(&png).unwrap().into_rgb8()
}

fn red(picture: &RgbImage, at: Vec2) -> u8 {
    picture[<(u32, u32)>::from((at * SCALE).as_uvec2())].0[0]
}

#[test]
fn tabletop_walls_follow_the_outline_with_no_gap() {
    for layout in [diamond(), dungeon(Generator::Caves, 2).for_players()] {
        let drawn = lines(&uncropped(json(Format::Uvtt, &layout, &in_cells()), &layout[0]));
        for (from, to) in [(&drawn, &walls(&layout)), (&walls(&layout), &drawn)] {
            assert!(gap(from, to, |_| true).worst < 0.04);
        }
        let mut meeting = BTreeMap::<_, usize>::new();
        for end in drawn.iter().flatten() {
            *meeting.entry(end.to_array().map(f32::to_bits)).or_default() += 1;
        }
        let loose_ends = meeting.values().filter(|&&count| count == 1).count();
        assert_eq!(loose_ends, usize::from(layout.has_partitions()));

        let scene = json(Format::Foundry, &layout, &in_cells());
        let ends = |wall: &Value| {
            let at = |nth: usize| wall["c"][nth].as_f64().unwrap() as f32 / SCALE;
            [Vec2::new(at(0), at(1)), Vec2::new(at(2), at(3))].map(|end| end + crop_of(&layout[0]))
        };
        let in_foundry = Vec::from_iter(scene["walls"].as_array().unwrap().iter().map(ends));
        assert!(gap(&drawn, &in_foundry, |_| true).worst < 0.02);
    }
    let merged = lines(&json(Format::Uvtt, &diamond(), &in_cells())).len();
    assert!(merged * 3 < diamond().wall_edges().len(), "{merged} lines");
}

#[test]
fn the_picture_has_ink_along_a_slanted_wall_and_floor_beside_it() {
    for layout in [diamond(), dungeon(Generator::Caves, 2).for_players()] {
        let picture = picture(&json(Format::Uvtt, &layout, &in_cells()));
        let is_by_a_gate = |wall: &undercroft::layout::Side| {
            layout.gates().iter().any(|gate| {
                gate.cell.x.abs_diff(wall.cell.x) + gate.cell.y.abs_diff(wall.cell.y) < 3
            })
        };
        for wall in layout.wall_edges().into_iter().filter(|wall| !is_by_a_gate(wall)) {
            let [left, right] = layout.wall_ends(wall);
            let (middle, inward) = (left.midpoint(right), (right - left).normalize().perp());
            let at = |far: f32| red(&picture, middle + inward * far - crop_of(&layout[0]));
            // A pebble or a crack may lie at one of these.
            let (floor, ink) = (at(0.08).max(at(0.11)).max(at(0.22)), at(0.0));
            assert!(floor > 110 && ink < 60, "{wall}: {floor} {ink}");
        }
    }
}

#[test]
fn the_grid_is_straight_and_stays_on_the_floor() {
    let (layout, mut options) = (diamond(), in_cells());
    let drawn = |options: &Options| {
        picture(
            &serde_json::from_slice(
                &export::to_bytes(Format::Uvtt, &layout, None, options).unwrap(),
            )
            .unwrap(),
        )
    };
    let bare = drawn(&options);
    options.grid = true;
    let ruled = drawn(&options);
    let changed = bare.enumerate_pixels().filter(|&(x, y, pixel)| ruled[(x, y)] != *pixel);
    let points = Vec::from_iter(
        changed.map(|(x, y, _)| Vec2::new(x as f32, y as f32) / SCALE + crop_of(&layout[0])),
    );
    let depth = |at: &Vec2| 6.7 - (*at - 8.0).abs().element_sum();
    assert!(points.iter().all(|at| at.fract().min_element() == 0.0 && depth(at) > -0.1));
    // Two cells of line for each cell of floor, but for what the walls cover.
    let (length, area) = (points.len() as f32 / SCALE, 2.0 * 6.7 * 6.7);
    assert!((1.8..2.0).contains(&(length / area)), "{length}");
}

#[test]
fn a_kit_of_blocks_keeps_its_cells_and_says_so() {
    let manifest = lopsided::manifest("wall", &["node = 'block'"]);
    let blocks = lopsided::open(&manifest.replace("version = 1", "version = 1\nwalls = 'blocks'"));
    let (layout, mut options) = (diamond(), in_cells());
    (options.black_and_white, options.assembly.props) = (true, 0.0);
    let bytes = export::to_bytes(Format::Uvtt, &layout, Some(&blocks), &options).unwrap();
    let file: Value = serde_json::from_slice(&bytes).unwrap();
    let picture = picture(&file);
    for [from, to] in lines(&file) {
        assert!(from == from.round() && (to - from).abs().min_element() == 0.0);
        let middle = from + (to - from).normalize() / 2.0;
        assert!(red(&picture, middle) < 60);
    }
    let says_so = |format, kit: &Kit| {
        let warnings = export::warnings(format, &layout, Some(kit), &options);
        warnings.iter().any(|warning| warning.contains("are blocks"))
    };
    assert!(says_so(Format::Uvtt, &blocks) && says_so(Format::Glb, &blocks));
    assert!(!says_so(Format::Pdf, &blocks) && !says_so(Format::Glb, &lopsided::kit()));
}

#[test]
fn text_and_tile_maps_say_that_they_drop_slants_and_caves() {
    let cave = dungeon(Generator::Caves, 2);
    for format in [Format::Text, Format::Tmx, Format::Godot] {
        let warnings = export::warnings(format, &cave, None, &small()).concat();
        assert!(
            warnings.contains("slanted and round walls") && warnings.contains("caves"),
            "{format}"
        );
    }
}
