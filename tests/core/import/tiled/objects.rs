//! Doors, the start and the boss.

use GateKind::{Door, Locked};
use undercroft::layout::GateKind;
use undercroft::{Cell, Layout};

use super::*;
use crate::import::{TWO_ROOMS, assert_warns, picture, read};

fn doors(layout: &Layout) -> Vec<(i32, i32, GateKind)> {
    let doors = layout.gates().iter().filter(|gate| gate.kind != GateKind::Boss);
    doors.map(|gate| (gate.cell.x, gate.cell.y, gate.kind)).collect()
}

fn with(things: &str) -> Layout {
    let tiles = tileset(r#"<tile id="4" type="door"/><tile id="5" type="locked"/>"#);
    read(tmx(&[tiles, layer("Floor", FLOOR), objects("Things", things)])).layout
}

#[test]
fn the_start_goes_by_many_names_but_not_by_an_enemys() {
    let start =
        |words: &str| with(&format!(r#"<object {words} x="136" y="40"/>"#)).start().unwrap().cell;
    for name in ["playerSpawn", "Spawn Point", "player_start", "Hero", "Player 1", "spawn"] {
        assert_eq!(start(&format!(r#"name="{name}""#)), Cell::new(8, 2), "{name}");
    }
    for words in [r#"name="enemySpawn""#, r#"name="goblin" type="spawn""#, r#"name="playerChest""#]
    {
        assert_eq!(start(words), Cell::new(2, 2), "{words}");
    }
}

#[test]
fn a_door_is_where_tiled_draws_it() {
    let things = [
        r#"<object type="door" x="64" y="32" width="16" height="16"/>"#,
        r#"<object gid="5" x="64" y="48"/>"#,
        r#"<object gid="2147483653" x="64" y="32" width="16" height="16" rotation="90"/>"#,
        r#"<object name="cellarDoor" x="80" y="48"><polygon points="0,0 -16,0 -16,-16 0,-16"/></object>"#,
        r#"<object gid="5" x="64" y="48" width="16" height="32"/>"#,
    ];
    let mut layouts = Vec::from(things.map(with));
    let floor = layer("Floor", FLOOR);
    let lowered =
        objects("Things", &things[0].replace("32", "16")).replacen('>', r#" offsety="16">"#, 1);
    layouts.push(read(tmx(&[floor.clone(), lowered])).layout);
    for (alignment, x, y) in [("topleft", 64, 32), ("center", 72, 40), ("bottomright", 80, 48)] {
        let tiles = format!(
            r#"<tileset firstgid="1" objectalignment="{alignment}"><tile id="4" type="door"/></tileset>"#
        );
        let door = format!(r#"<object gid="5" x="{x}" y="{y}" width="16" height="16"/>"#);
        layouts.push(read(tmx(&[tiles, floor.clone(), objects("Things", &door)])).layout);
    }
    let tiles = layer("Doors", "00000000000 00007000000 00007000000 00000000000 00000000000");
    layouts.push(read(tmx(&[floor, tiles])).layout);
    for (number, layout) in layouts.iter().enumerate() {
        assert_eq!((doors(layout), &*picture(layout)), (vec![(4, 2, Door)], TWO_ROOMS), "{number}");
    }
}

#[test]
fn a_template_gives_what_its_object_leaves_out() {
    let files = [
        ("plain.tx", r#"<template><object type="door" width="16" height="16"/></template>"#),
        (
            "tile.tx",
            r#"<template><tileset firstgid="1" source="doors.tsx"/><object gid="2" width="16" height="16"/></template>"#,
        ),
        ("doors.tsx", r#"<tileset><tile id="1" type="locked"/></tileset>"#),
    ];
    let map = |object: &str| {
        let tiles = r#"<tileset firstgid="10" source="doors.tsx"/>"#.into();
        open(&[tiles, layer("Floor", FLOOR), objects("Things", object)], &files).unwrap()
    };
    assert_eq!(
        doors(&map(r#"<object template="plain.tx" x="64" y="32"/>"#).layout),
        [(4, 2, Door)]
    );
    assert_eq!(
        doors(&map(r#"<object template="tile.tx" x="64" y="48"/>"#).layout),
        [(4, 2, Locked)]
    );
    assert_warns(&map(r#"<object template="gone.tx"/>"#), "gone.tx");
}

#[test]
fn a_door_is_locked_by_its_property_its_tile_or_its_name() {
    let (place, locked) = (r#"x="72" y="40""#, property("locked", "true"));
    let things = [
        format!(r#"<object type="door" {place}>{locked}</object>"#),
        format!(r#"<object name="LockedDoor" {place}/>"#),
        r#"<object name="door" gid="6" x="64" y="48" width="16" height="16"/>"#.into(),
    ];
    for thing in things {
        assert_eq!(doors(&with(&thing)), [(4, 2, Locked)], "{thing}");
    }
    assert_eq!(doors(&with(&format!(r#"<object type="chest" {place}>{locked}</object>"#))), []);
}

#[test]
fn a_large_door_gets_one_line_of_gates_across_its_passage() {
    let floor = layer(
        "Floor",
        "0000000000000 0111001110000 0111001110111 0111001111111 0000000000111 0000000000000",
    );
    let door = objects("Things", r#"<object type="door" x="64" y="16" width="32" height="32"/>"#);
    let layout = read(tmx(&[floor, door])).layout;
    assert_eq!(doors(&layout), [(5, 1, Door), (5, 2, Door)]);
    assert!(layout.is_floor(Cell::new(4, 1)) && layout.is_floor(Cell::new(4, 2)));
}

#[test]
fn a_wall_layer_that_is_mostly_door_tiles_has_no_doors() {
    let walls = WALLS.replace("22222222222", "25555555552");
    let map = read(tmx(&[tileset(r#"<tile id="4" type="door"/>"#), layer("Walls", &walls)]));
    assert_eq!((doors(&map.layout), &*picture(&map.layout)), (vec![], TWO_ROOMS));
    assert_warns(&map, "taken for walls");
}

#[test]
fn a_start_just_off_the_floor_is_on_the_floor_beside_it() {
    let start = |x: i32, y: i32| {
        let mark = format!(r#"<object name="player" x="{}" y="{}"/>"#, 16 * x + 8, 16 * y + 8);
        read(tmx(&[layer("Floor", FLOOR), objects("Things", &mark)]))
    };
    for (x, y) in [(8, 4), (8, 5)] {
        assert_eq!(start(x, y).layout.start(), Some(Cell::new(8, 3).on(0)));
        assert_warns(&start(x, y), "just off the floor");
    }
    assert_warns(&start(8, 40), "another place is chosen");
}
