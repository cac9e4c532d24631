//! Round rooms, polygons and slanted walls keep their authors' lines.

use serde_json::{Value, json};
use undercroft::export::{self, Format};
use undercroft::glam::Vec2;
use undercroft::import::{self, Imported};
use undercroft::{Cell, Layout, Level};

use super::lines::{
    Segment, assert_same_ways, centre, distance, doorsteps, gap, polygon, segments, walls,
};
use super::read;
use crate::support::sample;

/// Reads a map, and checks that it keeps the rules of a layout.
#[track_caller]
fn checked(map: impl ToString) -> Layout {
    let layout = read(map.to_string()).layout;
    assert_eq!(read(layout.to_json()).layout, layout);
    layout
}

fn xy(point: &Value) -> Vec2 {
    Vec2::from(["x", "y"].map(|key| point[key].as_f64().unwrap() as f32))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A Universal VTT file of 30 cells by 30.
fn uvtt(lines: &[Vec<Vec2>], doors: &[Segment]) -> Value {
    let line =
        |line: &[Vec2]| Value::from_iter(line.iter().map(|at| json!({"x": at.x, "y": at.y})));
    json!({
        "resolution": { "map_size": { "x": 30, "y": 30 } },
        "line_of_sight": Value::from_iter(lines.iter().map(|points| line(points))),
        "portals": Value::from_iter(doors.iter().map(|ends| json!({ "bounds": line(ends) }))),
    })
}

fn line(points: &[[f32; 2]]) -> Vec<Vec2> {
    points.iter().copied().map(Vec2::from).collect()
}

/// A Watabou map of one rotunda at (0, 0), with a door of each of these types round it.
fn rotunda(width: i32, types: &[u32], columns: &[Vec2]) -> Value {
    let half = width / 2;
    let places = [(half, -1), (width, half), (half, width), (-1, half)];
    let doors = places
        .iter()
        .zip(types)
        .map(|((x, y), kind)| json!({"x": x, "y": y, "w": 1, "h": 1, "type": kind}));
    let doors = Vec::from_iter(doors);
    let room = json!({"x": 0, "y": 0, "w": width, "h": width, "rotunda": true});
    let columns = Value::from_iter(columns.iter().map(|at| json!({"x": at.x, "y": at.y})));
    json!({ "rects": ([&[room], &doors[..]].concat()), "doors": doors, "columns": columns })
}

/// How far the ends of the walls that are on or in the square of a round room are from its circle.
fn off_the_circle(level: &Level, middle: Vec2, radius: f32) -> f32 {
    let ends = walls(level).into_iter().flatten().map(|end| end - middle);
    let own = ends.filter(|end| end.abs().max_element() < radius + 0.1);
    own.map(|end| (end.length() - radius).abs()).reduce(f32::max).unwrap()
}

#[test]
fn a_rotunda_is_round_whatever_leads_into_it() {
    for (width, cells) in [(3, 9), (5, 21), (7, 37), (9, 61)] {
        // An entrance, a door, steps, stairs down and a secret door.
        for types in [[3, 1, 9, 6], [3, 9, 8, 9], [3, 0, 2, 5]] {
            let layout = checked(rotunda(width, &types, &[]));
            let radius = width as f32 / 2.0;
            let middle = Vec2::splat(2.0 + radius);
            let inside =
                layout.floor_cells().filter(|&cell| centre(cell).distance(middle) < radius);
            assert_eq!(inside.count(), cells);
            assert!(off_the_circle(&layout, middle, radius) < 0.09, "{width} {types:?}");
            assert_eq!(layout.flights().len(), usize::from(types.contains(&8)));
        }
    }
}

#[test]
fn a_rotunda_stays_round_between_steps_and_stairs() {
    let mut map = rotunda(5, &[9, 0, 8], &[]);
    let entrance = json!({"x": 2, "y": -2, "w": 1, "h": 1, "type": 3});
    for key in ["rects", "doors"] {
        map[key].as_array_mut().unwrap().push(entrance.clone());
    }
    assert!(off_the_circle(&checked(map), Vec2::new(3.5, 5.5), 2.5) < 0.09);
}

#[test]
fn a_ring_of_columns_stands_where_it_was_drawn() {
    for (width, count) in [(5, 8), (7, 12), (7, 16), (9, 20)] {
        let middle = Vec2::splat(width as f32 / 2.0);
        let turn = |nth: i16| (f32::from(nth) + 0.5) * std::f32::consts::TAU / f32::from(count);
        let ring = (0..count).map(|nth| middle + Vec2::from_angle(turn(nth)) * (middle.x - 1.0));
        let ring = Vec::from_iter(ring);
        let layout = checked(rotunda(width, &[3, 1, 1, 1], &ring));
        assert_eq!(layout.columns().len(), ring.len());
        for drawn in ring {
            let places = layout.columns().iter().map(|&cell| layout.column_position(cell));
            let miss = places.map(|at| at.distance(drawn + 2.0)).fold(f32::MAX, f32::min);
            assert!(miss < 0.1, "{width}: {drawn} is missed by {miss}");
        }
    }
}

/// A donjon map of one room at (2, 2), with a door north of one of its columns.
fn donjon(width: usize, room: Value, door: usize) -> Value {
    let mut cells = vec![vec![0; width + 4]; width + 4];
    cells[2..2 + width].iter_mut().for_each(|row| row[2..2 + width].fill(2 | 64));
    cells[1][2 + door] = 4;
    json!({
        "cell_bit": { "room": 2, "corridor": 4, "room_id": 65472 },
        "cells": cells,
        "rooms": [null, room],
    })
}

#[test]
fn donjons_polygons_point_north_and_a_passage_reaches_them_from_any_door() {
    for (width, corners) in [5, 7, 9].into_iter().flat_map(|width| (3..=8).map(move |n| (width, n)))
    {
        let drawn =
            segments(&polygon(Vec2::splat(2.0 + width as f32 / 2.0), width as f32 / 2.0, corners));
        for door in (0..width).step_by(2) {
            let layout =
                checked(donjon(width, json!({"shape": "polygon", "polygon": corners}), door));
            assert_eq!(layout.problems(), []);
            let is_clear = |at: Vec2| (at.x - 2.5 - door as f32).abs() > 1.0 && at.y > 3.0;
            let gap = gap(&drawn, &walls(&layout), is_clear);
            assert!(gap.mean < 0.1, "{width} {corners} {door}: {gap:?}");
        }
    }
    let round = checked(donjon(7, json!({"shape": "circle"}), 3));
    assert!(off_the_circle(&round, Vec2::splat(5.5), 3.5) < 0.05);
}

#[test]
fn a_cavernous_donjon_map_is_a_cave() {
    let mut map = donjon(7, json!({}), 3);
    assert!(checked(&map).is_square());
    map["settings"] = json!({ "dungeon_layout": "Cavernous" });
    let cave = checked(map);
    assert!(!cave.is_square() && cave.floor_cells().all(|cell| cave.is_cave(cell)));
}

#[test]
fn a_long_wall_is_straight_at_any_angle() {
    for degrees in (0..90u8).step_by(5) {
        let turn = Vec2::from_angle(f32::from(degrees).to_radians());
        let placed = |points: &[[f32; 2]]| {
            Vec::from_iter(line(points).iter().map(|&at| turn.rotate(at) + 15.0))
        };
        let hall = placed(&[[-9.0, -6.0], [9.0, -6.0], [9.0, 6.0], [-9.0, 6.0], [-9.0, -6.0]]);
        let screen = placed(&[[-6.0, 0.0], [6.0, 0.0]]);
        let drawn = [segments(&hall), segments(&screen)].concat();
        let layout = checked(uvtt(&[hall.clone(), screen], &[]));
        let is_between_ends = |at: Vec2| hall.iter().all(|corner| corner.distance(at) > 1.5);
        let outer = |at: Vec2| is_between_ends(at) && distance(drawn[4], at) > 1.0;
        let (outer, all) =
            (gap(&walls(&layout), &drawn, outer), gap(&walls(&layout), &drawn, |_| true));
        assert!(outer.worst < 0.08 && all.mean < 0.04, "{degrees}: {outer:?}, {all:?}");
        assert!(gap(&drawn, &walls(&layout), |_| true).mean < 0.05, "{degrees}");
        assert_same_ways(&layout, &drawn, &degrees.to_string());
    }
}

#[test]
fn a_diamond_through_the_centres_of_cells_keeps_its_tips() {
    let diamond = line(&[[2.0, 6.0], [6.0, 2.0], [10.0, 6.0], [6.0, 10.0], [2.0, 6.0]]);
    let (drawn, ours) = (segments(&diamond), walls(&checked(uvtt(&[diamond], &[]))));
    for gap in [gap(&drawn, &ours, |_| true), gap(&ours, &drawn, |_| true)] {
        assert!(gap.mean < 0.06 && gap.worst < 0.13, "{gap:?}");
    }
}

#[test]
fn walls_that_wobble_about_the_grid_stay_on_it() {
    let mut house = line(&[[2.03, 1.96], [8.0, 2.04], [13.96, 2.0], [14.04, 9.03], [2.0, 8.95]]);
    house.push(house[0]);
    let inner = line(&[[8.04, 2.0], [7.97, 3.0], [8.02, 4.01], [7.96, 6.4]]);
    assert!(checked(uvtt(&[house.clone(), inner.clone()], &[])).is_square());

    house[4] = Vec2::new(5.0, 9.02);
    house.insert(5, Vec2::new(1.97, 6.0));
    let layout = checked(uvtt(&[house, inner], &[]));
    let off_grid =
        Vec::from_iter(walls(&layout).into_iter().flatten().filter(|end| *end != end.round()));
    let slant = [Vec2::new(5.0, 9.0), Vec2::new(2.0, 6.0)];
    assert!(
        !off_grid.is_empty() && off_grid.iter().all(|&end| distance(slant, end) < 0.1),
        "{off_grid:?}"
    );
}

#[test]
fn a_door_in_a_slanted_wall_is_one_gate() {
    let hall = line(&[[3.0, 3.0], [20.0, 3.0], [20.0, 14.0], [3.0, 14.0], [3.0, 3.0]]);
    let [a, b, c, d] = [[5.0, 3.0], [10.4, 7.95], [11.7, 9.14], [17.0, 14.0]].map(Vec2::from);
    let layout = checked(uvtt(&[hall.clone(), vec![a, b], vec![c, d]], &[[b, c]]));
    assert_eq!(layout.gates().iter().filter(|gate| gate.is_first()).count(), 1);
    assert_same_ways(&layout, &[segments(&hall), vec![[a, d]]].concat(), "hall");
}

#[test]
fn stacked_towers_stay_round() {
    let (folder, middle) = (tempfile::tempdir().unwrap(), Vec2::splat(6.0));
    let paths = ["upper", "lower"].map(|name| folder.path().join(name));
    for path in &paths {
        std::fs::write(path, uvtt(&[polygon(middle, 6.0, 64)], &[]).to_string()).unwrap();
    }
    let layout = import::stack(&paths, &Default::default()).unwrap().layout;
    assert_eq!((layout.stairs().count(), &read(layout.to_json()).layout), (1, &layout));
    // They touch the border, so they get a margin.
    assert!(layout.iter().all(|level| off_the_circle(level, middle + 1.0, 6.0) < 0.09));
}

#[test]
fn an_exported_map_comes_back_with_its_shape_even_from_its_lines_alone() {
    let layout = checked(rotunda(7, &[3, 1, 0, 2], &[]));
    let mut options = export::Options::default();
    options.pixels_per_cell = Some(16);
    let bytes = export::to_bytes(Format::Uvtt, &layout, None, &options).unwrap();
    assert_eq!(read(&bytes).layout, layout);
    let mut file: Value = serde_json::from_slice(&bytes).unwrap();
    file.as_object_mut().unwrap().remove("undercroft");
    assert!(off_the_circle(&checked(file), Vec2::splat(5.5), 3.5) < 0.06);
}

fn open(path: &str) -> (Value, Imported) {
    let text = std::fs::read_to_string(sample(path)).unwrap();
    checked(&text);
    (serde_json::from_str(&text).unwrap(), read(text))
}

/// Compares both ways wherever it `counts`, and prints the figures. Left out are the walls of doorsteps, and the
/// author's lines that have no floor beside them.
#[track_caller]
fn assert_follows(level: &Level, drawn: &[Segment], counts: impl Fn(Vec2) -> bool, name: &str) {
    let (ours, doorsteps) = (walls(level), doorsteps(level));
    let touches = |cell: Cell, at: Vec2, by: f32| (centre(cell) - at).abs().max_element() <= by;
    let is_drawn = |at| counts(at) && !doorsteps.iter().any(|&cell| touches(cell, at, 0.5));
    let is_by_floor = |at| counts(at) && level.floor_cells().any(|cell| touches(cell, at, 1.0));
    let (to, from) = (gap(&ours, drawn, is_drawn), gap(drawn, &ours, is_by_floor));
    println!("{name}: ours to the author's {to:.3?}, and back {from:.3?}");
    assert!(to.mean < 0.1 && from.mean < 0.1, "{name}");
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn the_walls_of_tabletop_maps_follow_their_authors() {
    // With the margin that each gets, and the factor by which its walls are enlarged.
    for (name, margin, enlargement) in [
        ("shapes/blue-tower", [1.0, 1.0], 1.0),
        ("shapes/gold-room", [1.0, 1.0], 1.0),
        ("maps/uvtt/akesari12-hobblestone", [0.0, 1.0], 1.0),
        ("maps/uvtt/hinnful-cave-map", [1.0, 1.0], 1.0),
        ("maps/uvtt/hinnful-sample-map", [0.0, 1.0], 1.048),
        ("maps/uvtt/imagix-samplemap", [0.0, 0.0], 1.0),
        ("maps/uvtt/mbround18-safe-room", [1.0, 1.0], 1.0),
        ("maps/uvtt/mbround18-the-litch-and-his-tomb", [0.0, 0.0], 1.0),
        ("maps/uvtt/oganm-test", [1.0, 0.0], 1.0),
    ] {
        let (file, Imported { layout, warnings, .. }) = open(&format!("{name}.dd2vtt"));
        let [origin, size] = ["map_origin", "map_size"].map(|key| xy(&file["resolution"][key]));
        let middle = size / 2.0 + Vec2::from(margin);
        let placed = |point: &Value| middle + (xy(point) - origin - size / 2.0) / enlargement;
        let portals = list(&file["portals"]).iter().map(|portal| &portal["bounds"]);
        let lines = list(&file["line_of_sight"]).iter().chain(portals);
        let drawn = lines.flat_map(|line| segments(&Vec::from_iter(list(line).iter().map(placed))));
        let drawn = Vec::from_iter(drawn);
        let is_in_the_picture = |at: Vec2| ((at - middle).abs() - size / 2.0).max_element() < 0.0;
        assert_follows(&layout, &drawn, is_in_the_picture, name);
        assert_same_ways(&layout, &drawn, name);
        assert!(warnings.iter().all(|warning| !warning.contains("have no place")), "{name}");
    }
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn watabous_rotundas_and_columns_are_where_he_draws_them() {
    for (name, cells) in
        [("swamp_tomb_of_the_jade_oracle", 121), ("secret_halls_of_the_fallen_emperor", 427)]
    {
        let (file, Imported { layout, .. }) = open(&format!("shapes/{name}.json"));
        let shift = 1.0 - list(&file["rects"]).iter().map(xy).fold(Vec2::MAX, Vec2::min);
        let rects = Vec::from_iter(list(&file["rects"]).iter().map(|rect| {
            let size = Vec2::from(["w", "h"].map(|key| rect[key].as_f64().unwrap() as f32));
            (xy(rect) + shift, size, rect["rotunda"] == true)
        }));
        let mut drawn = Vec::new();
        for (own, &(corner, size, is_round)) in rects.iter().enumerate() {
            let square =
                [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO].map(|to| corner + size * to);
            let edge = if is_round {
                polygon(corner + size / 2.0, size.x / 2.0, 96)
            } else {
                square.into()
            };
            let pieces = segments(&edge).into_iter().flat_map(|[from, to]| {
                let count = from.distance(to).ceil();
                (0..count as u8)
                    .map(move |nth| [nth, nth + 1].map(|end| from.lerp(to, f32::from(end) / count)))
            });
            drawn.extend(pieces.filter(|&[from, to]| {
                let beyond = from.midpoint(to) - (to - from).normalize().perp() * 0.2;
                let holds = |&(corner, size, _): &(Vec2, Vec2, bool)| {
                    beyond.clamp(corner, corner + size) == beyond
                };
                !rects.iter().enumerate().any(|(other, rect)| other != own && holds(rect))
            }));
        }
        drawn.extend(layout.gates().iter().map(|gate| layout.wall_ends(gate.side())));
        assert_follows(&layout, &drawn, |_| true, name);
        assert_same_ways(&layout, &drawn, name);
        assert_eq!((layout.floor_cells().count(), layout.problems()), (cells, vec![]));
        for column in list(&file["columns"]) {
            let mut places = layout.columns().iter().map(|&cell| layout.column_position(cell));
            assert!(places.any(|at| at.distance(xy(column) + shift) < 0.08), "{name}: {column}");
        }
    }
}
