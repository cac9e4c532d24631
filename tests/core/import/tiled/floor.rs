//! Which cells are floor.

use super::*;
use crate::import::{TWO_ROOMS, assert_warns, picture, read};

#[track_caller]
fn two_rooms(parts: &[String]) -> Imported {
    let map = read(tmx(parts));
    assert_eq!(picture(&map.layout), TWO_ROOMS, "{:?}", map.warnings);
    map
}

#[test]
fn layers_that_only_sound_like_floor_are_named_and_not_used() {
    for (name, rows) in
        [("Background", FULL), ("Ground", FULL), ("FloorDecor", FULL), ("Foreground", SPECK)]
    {
        let map = two_rooms(&[layer(name, rows), layer("Floor", FLOOR)]);
        assert_warns(&map, &format!("not used: {name:?}"));
    }
    two_rooms(&[layer("Base", FLOOR), layer("Foreground", SPECK)]);
    two_rooms(&[layer("Floor", FLOOR), layer("Wall decorations", SPECK)]);
}

#[test]
fn walls_are_taken_out_of_any_ground() {
    let walls =
        ["Walls", "wall_2", "Collidable", "Collisions", "Obstacles", "blocked", "Tile Layer 2"];
    for (ground, walls) in
        ["Ground", "Terrain", "Tile Layer 1"].into_iter().flat_map(|g| walls.map(|w| (g, w)))
    {
        assert_warns(&two_rooms(&[layer(ground, FULL), layer(walls, WALLS)]), walls);
    }
    two_rooms(&[layer("Walls", WALLS)]);
    let wider = |rows: &str| rows.replace(' ', "0 ") + "0";
    two_rooms(&[layer("Floor", &wider(FULL)), layer("Masonry", &wider(WALLS))]);
    two_rooms(&[layer("Ground", FULL), layer("Ground 2", SPECK), layer("Walls", WALLS)]);
}

#[test]
fn stairs_and_bridges_join_the_floor() {
    let rooms = layer("Floor", &FLOOR.replace("01111111110", "01110001110"));
    let between = "00000000000 00000000000 00003330000 00000000000 00000000000";
    two_rooms(&[rooms.clone(), layer("Stairs", between)]);

    let named = read_with(&[rooms, layer("Extra", between)], |options| {
        (options.floor_layer, options.more_floor_layers) =
            (Some("floor".into()), vec!["Extra".into()]);
    });
    assert_eq!(picture(&named.unwrap().layout), TWO_ROOMS);
}

#[test]
fn groups_pass_on_their_names_offsets_and_visibility() {
    let group = |name: &str, layer: String| format!(r#"<group name="{name}">{layer}</group>"#);
    two_rooms(&[group("Floor", layer("Stone", FLOOR)), layer("Other", FULL)]);
    two_rooms(&[layer("Floor", FLOOR), hidden(group("Drafts", layer("Walls", SPECK)))]);

    let moved = group("Moved", layer("Walls", "222 000 222")).replacen('>', r#" offsetx="48">"#, 1);
    two_rooms(&[layer("Floor", "111111111 111111111 111111111"), moved]);
}

#[test]
fn a_hidden_layer_counts_only_if_it_is_for_collision() {
    assert_warns(
        &two_rooms(&[layer("Floor", FLOOR), hidden(layer("old walls", SPECK))]),
        "old walls",
    );
    two_rooms(&[layer("Floor", FULL), hidden(layer("Collision", WALLS))]);
    two_rooms(&[layer("Ground", BOTH), hidden(layer("Walkable", FLOOR))]);
}

#[test]
fn a_tile_is_solid_by_its_class_properties_or_collision_shape() {
    let shape = r#"<objectgroup><object width="16" height="8"/></objectgroup>"#;
    let signs = [
        property("collides", "true"),
        property("Collidable", "True"),
        property("walkable", "false"),
        shape.into(),
    ];
    for sign in signs {
        let map =
            two_rooms(&[tileset(&format!(r#"<tile id="1">{sign}</tile>"#)), layer("Level", BOTH)]);
        assert_warns(&map, "within the walls");
    }
    let ids = Vec::from_iter(BOTH.matches(char::is_numeric)).join(",");
    let before_tiled_1_2 = format!(
        r#"{{ "tilesets": [{{ "firstgid": 1, "tileproperties": {{ "1": {{ "collides": true }} }} }}],
             "layers": [{{ "name": "World", "width": 11, "height": 5, "data": [{ids}] }}] }}"#
    );
    assert_warns(&read(before_tiled_1_2), "within the walls");
}

#[test]
fn collision_objects_are_walls_in_a_map_that_has_no_others() {
    let shapes = r#"<object x="0" y="0" width="176" height="16"/>
        <object x="0" y="70" width="176" height="4"/>
        <object x="8" y="0"><polyline points="0,0 0,80"/></object>
        <object x="176" y="0" width="80" height="16" rotation="90"/>
        <object x="64" y="16"><polygon points="0,0 48,0 48,16 0,16"/></object>
        <object x="62" y="47" width="51" height="18"/>"#;
    two_rooms(&[layer("Ground", FULL), objects("Collisions", shapes)]);

    let table = objects("Collisions", r#"<object x="16" y="16" width="16" height="16"/>"#);
    assert_warns(&two_rooms(&[layer("Ground", FULL), layer("Walls", WALLS), table]), "not used");
}

#[test]
fn tilesets_called_floor_and_wall_sort_the_tiles() {
    let sets = r#"<tileset firstgid="1" name="Floor"/><tileset firstgid="2" name="Wall"/>"#;
    assert_warns(&two_rooms(&[sets.into(), layer("Level", BOTH)]), "less the walls");
}

#[test]
fn a_map_that_names_nothing_is_read_from_its_drawing() {
    let rimmed = "9999999999999 9455555555549 9611156511169 9611811111169 9611156511169 9455555555549 9999999999999";
    for (rows, tiles) in [(BOTH, "tiles 1;"), (FLOOR, "tiles 1;"), (rimmed, "tiles 1,8;")] {
        assert_warns(&two_rooms(&[layer("Tile Layer 1", rows)]), tiles);
    }
}

#[test]
fn a_named_floor_keeps_its_walls_and_says_how_to_take_them_out() {
    let parts = [layer("Floor", FULL), layer("Walls", WALLS)];
    let whole = read_with(&parts, |options| options.floor_layer = Some("Floor".into())).unwrap();
    assert_eq!(whole.layout.floor_cells().count(), 55);
    assert_warns(&whole, "--wall-layer Walls");

    for floor in [Some("Floor"), None] {
        let by_layer = read_with(&parts, |options| {
            (options.floor_layer, options.wall_layers) =
                (floor.map(Into::into), vec!["Walls".into()]);
        });
        let by_tiles = read_with(&parts, |options| {
            (options.floor_layer, options.wall_tiles) = (floor.map(Into::into), vec![2..=2]);
        });
        assert_eq!([by_layer, by_tiles].map(|map| picture(&map.unwrap().layout)), [TWO_ROOMS; 2]);
    }
}

#[test]
fn what_is_unclear_is_asked_with_a_list_of_layers_and_tiles() {
    let parts = [layer("Level", "1122 1122 1222")];
    let read = |layer: Option<&str>, tiles: &[std::ops::RangeInclusive<u32>]| {
        let map = read_with(&parts, |options| {
            (options.floor_layer, options.floor_tiles) = (layer.map(Into::into), tiles.to_vec());
        });
        map.map(|map| map.layout.floor_cells().count())
    };
    assert_eq!((read(Some("level"), &[]).unwrap(), read(None, &[1..=1]).unwrap()), (12, 5));
    for question in [read(None, &[]), read(Some("Floor"), &[]), read(None, &[7..=9])] {
        let question = question.unwrap_err();
        assert_eq!(question.layers(), ["Level"]);
        assert!(
            question.to_string().contains(r#""Level": 12 set, most often 2 (x7)"#),
            "{question}"
        );
    }
}

#[test]
fn a_missing_tileset_is_named_when_it_might_have_said() {
    let parts = [r#"<tileset firstgid="1" source="stone.tsx"/>"#.into(), layer("Tiles", BOTH)];
    assert!(open(&parts, &[]).unwrap_err().to_string().contains("stone.tsx"));

    let map = open(&parts, &[("stone.tsx", r#"<tileset><tile id="0" type="floor"/></tileset>"#)])
        .unwrap();
    assert_eq!((&*picture(&map.layout), map.warnings), (TWO_ROOMS, vec![]));
    let files = Vec::from_iter(map.files.iter().map(|file| file.file_name().unwrap()));
    assert_eq!(files, ["map.tmx", "stone.tsx"]);
}

#[test]
fn an_arch_in_the_layer_of_the_walls_is_a_way_through() {
    let walls =
        |middle| format!("22222222222 20002220002 2000{middle}0002 20002220002 22222222222");
    for arch in ["050", "567"] {
        assert_warns(&two_rooms(&[layer("Floor", FLOOR), layer("Walls", &walls(arch))]), "arches");
    }
    let cells = |parts: &[String]| read(tmx(parts)).layout.floor_cells().count();
    assert_eq!(cells(&[layer("Floor", FLOOR), layer("Walls", &walls("020"))]), 20);
    assert_eq!(cells(&[layer("Floor", FLOOR), layer("Collision", &walls("050"))]), 20);
    let statue = WALLS.replacen("20002220002", "20502220002", 1);
    assert_eq!(cells(&[layer("Floor", FLOOR), layer("Walls", &statue)]), 20);
}
