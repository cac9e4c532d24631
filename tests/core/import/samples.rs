//! Other people's maps, against counts that were measured without Undercroft.

use undercroft::Cell;
use undercroft::import::{self, ImportError, Imported, Options};
use undercroft::layout::Steps;

use super::with_legend;
use crate::support::sample;

fn open(path: &str, options: &Options) -> Result<Imported, ImportError> {
    import::open(&sample(&format!("maps/{path}")), options)
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn floors_and_slabs_match_the_measured_counts() {
    let maps = [
        ("watabou/v1.1.1_ragerock_fortress.json", 107, 112),
        ("watabou/v1.1.1_maze_of_the_purple_god.json", 231, 248),
        ("watabou/v1.1.1_infected_chambers_of_arhun-kyron.json", 137, 132),
        ("watabou/v1.2.4b_observatory_of_the_serpent_savant.json", 532, 626),
        ("watabou/v1.2.4b_chapel_of_the_void_god.json", 392, 494),
        ("watabou/v1.2.4b_forsaken_asylum_of_the_scarlet_dragon.json", 184, 190),
        ("watabou/v1.2.5_bloodfire_palace.json", 591, 684),
        ("watabou/v1.2.5_chapel_of_the_storm_dragon.json", 110, 94),
        ("donjon/dark_vaults_of_emirkol.json", 969, 968),
        ("donjon/pit_of_woeful_ruin.json", 2453, 4104),
        ("donjon/maze_map_45.tsv.txt", 951, 1192),
        ("donjon/keep_of_truth.tsv.txt", 585, 878),
        ("movingai/room-32-32-4.map", 682, 800),
        ("movingai/den312d.map", 2445, 998),
        ("movingai/maze512-32-9.map", 253_792, 16_702),
        ("movingai/arena.map", 2054, 306),
    ];
    for (path, floor, slabs) in maps {
        // They were counted with every room square.
        let text = std::fs::read_to_string(sample(&format!("maps/{path}"))).unwrap();
        let squared = text.replace("\"rotunda\"", "\"_\"").replace("\"shape\"", "\"_\"");
        let squared = super::read(squared).layout;
        let Imported { layout, warnings, .. } = open(path, &Options::default()).unwrap();
        assert_eq!(
            (squared.floor_cells().count(), squared.wall_edges().len()),
            (floor, slabs),
            "{path}"
        );
        assert_eq!(layout.problems(), [], "{path}");
        let says_so = warnings.iter().any(|warning| warning.contains("no boss gate"));
        assert_eq!(layout.boss_room().is_none(), says_so, "{path}");
        assert_eq!(says_so, path.contains("arena") || path.contains("maze512"), "{path}");
    }
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn text_maps_open_alike_with_a_legend_and_without() {
    let maps = [
        ("libtcod_sample.txt", "floor= ,rock==", " "),
        ("minihack_quest.txt", "rock=-| ,floor=#L", ".#L"),
        ("minihack_quest_hard.txt", "rock=-| ,floor=L", ".L+"),
        ("asciitorium_map.art", "rock=─│├┤┬┴╭╮╯╰╵╶╷,floor= b,door=o", " bo"),
    ];
    for (name, legend, floor) in maps {
        let path = sample(&format!("maps/text/{name}"));
        let layout = import::open(&path, &with_legend(legend)).unwrap().layout;
        assert_eq!(import::open(&path, &Options::default()).unwrap().layout, layout, "{name}");
        let expected =
            std::fs::read_to_string(path).unwrap().matches(|c| floor.contains(c)).count();
        assert_eq!(layout.floor_cells().count(), expected, "{name}");
        assert!(layout.boss_room().is_some(), "{name}");
    }
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn tiled_maps_open_by_layer_and_otherwise_warn_of_a_guess_or_ask() {
    let maps = [
        ("ourcade/dungeon-01.tmx", "Ground", 397),
        ("ourcade/dungeon-01.json", "Ground", 397),
        ("kenney-tiny-dungeon/sampleMap.tmx", "Dungeon", 640),
        ("hadley/dungeon.tmx", "Tile Layer 1", 242),
        ("tiled-examples/sewers.tmx", "Top", 30),
        ("tiled-examples/perspective_walls.tmx", "Walls", 77),
        ("encodings/tiled_base64_gzip.tmx", "Tile Layer 1", 161),
        ("encodings/tiled_base64_zstandard.tmx", "Tile Layer 1", 161),
        ("encodings/tiled_base64_zlib_infinite.tmx", "Ground", 273),
        ("encodings/tiled_xml.tmx", "Tile Layer 1", 70),
        ("encodings/tiled_group_layers.tmx", "tile-3", 9),
    ];
    for (name, layer, floor) in maps {
        let path = sample(&format!("maps/tiled/{name}"));
        let mut options = Options::default();
        match import::open(&path, &options) {
            Ok(map) => assert!(!map.warnings.is_empty(), "{name}"),
            Err(question) => assert!(question.layers().contains(&layer.into()), "{question}"),
        }
        options.floor_layer = Some(layer.into());
        let layout = import::open(&path, &options).unwrap().layout;
        assert_eq!(layout.floor_cells().count(), floor, "{name}");
    }
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn path_lengths_match_the_arena_scenarios() {
    let map = open("movingai/arena.map", &Options::default());
    let layout = map.unwrap().layout;
    let answers = std::fs::read_to_string(sample("maps/movingai/arena.map.scen")).unwrap();
    let scenarios: Vec<Vec<f64>> = (answers.lines().skip(1))
        .map(|line| line.split_whitespace().skip(4).map(|n| n.parse().unwrap()).collect())
        .collect();
    assert_eq!(scenarios.len(), 160);
    for numbers in scenarios {
        let [from, to] = [0, 2].map(|at| Cell::new(numbers[at] as i32, numbers[at + 1] as i32));
        let path = layout.shortest_path(from, to, Steps::Diagonal).unwrap();
        let path = Vec::from_iter(path.iter().map(|place| place.cell));
        let step =
            |pair: &[Cell]| f64::from(pair[0].x - pair[1].x).hypot((pair[0].y - pair[1].y).into());
        let length: f64 = path.windows(2).map(step).sum();
        assert!((length - numbers[4]).abs() < 1e-3, "{from} to {to}: {length}, not {}", numbers[4]);
    }
}
