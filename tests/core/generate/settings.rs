//! Each setting does what it says, at its extremes too.

use std::collections::BTreeSet;

use undercroft::generate::{Pass, generate, generate_observed};
use undercroft::layout::{GateKind, Metric, Region};
use undercroft::recipe::Generator::{Caves, Lines, Rooms};
use undercroft::recipe::Setting;
use undercroft::{Cell, Layout, Recipe};

use super::recipe;
use super::rules::generate_and_check;

#[test]
fn two_rooms_a_line_of_rooms_and_tiny_maps_work() {
    for seed in 0..20 {
        generate_and_check(&recipe(
            Rooms,
            (32, 26),
            seed,
            &[(Setting::Rooms, 2), (Setting::Locks, 1)],
        ));
        generate_and_check(&recipe(Rooms, (9, 5), seed, &[]));
        generate_and_check(&recipe(
            Rooms,
            (5, 60),
            seed,
            &[(Setting::Rooms, 8), (Setting::Locks, 7)],
        ));
        generate_and_check(&recipe(Lines, (10, 5), seed, &[]));
        generate_and_check(&recipe(Lines, (80, 5), seed, &[(Setting::Locks, 4)]));
        generate_and_check(&recipe(Caves, (12, 12), seed, &[]));
        generate_and_check(&recipe(Caves, (120, 12), seed, &[(Setting::Locks, 3)]));
    }
}

#[test]
fn crowded_maps_deliver_all_that_was_asked() {
    for seed in 0..5 {
        generate_and_check(&recipe(Rooms, (32, 26), seed, &[(Setting::Rooms, 30)]));
        generate_and_check(&recipe(
            Rooms,
            (32, 26),
            seed,
            &[(Setting::Loops, 8), (Setting::Locks, 4)],
        ));
        generate_and_check(&recipe(
            Lines,
            (40, 30),
            seed,
            &[(Setting::Fill, 100), (Setting::Locks, 8)],
        ));
        generate_and_check(&recipe(Caves, (44, 36), seed, &[(Setting::Locks, 10)]));
    }
    for generator in [Rooms, Lines, Caves] {
        generate_and_check(&recipe(generator, (160, 160), 1, &[(Setting::Locks, 30)]));
    }
}

#[test]
fn impossible_settings_are_refused_before_any_work() {
    for (recipe, words) in [
        (recipe(Rooms, (4097, 20), 1, &[]), "`size` is 4097x20"),
        (recipe(Caves, (u32::MAX, u32::MAX), 1, &[]), "to 4096 cells"),
        (recipe(Rooms, (6, 6), 1, &[]), "raise `size`"),
        (recipe(Rooms, (20, 20), 1, &[(Setting::Rooms, 500)]), "lower `rooms`"),
        (recipe(Rooms, (99, 99), 1, &[(Setting::Rooms, 4), (Setting::Loops, 9)]), "lower `loops`"),
        (recipe(Rooms, (99, 99), 1, &[(Setting::Rooms, 4), (Setting::Locks, 4)]), "lower `locks`"),
        (recipe(Lines, (40, 40), 1, &[(Setting::RoomTile, 32)]), "lower `room-tile`"),
    ] {
        let error = recipe.validate().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!(generate(&recipe).unwrap_err().to_string(), error);
    }
}

#[test]
fn too_many_locks_are_an_error_and_never_fewer() {
    let error =
        generate(&recipe(Lines, (20, 20), 1, &[(Setting::Fill, 100), (Setting::Locks, 12)]));
    assert!(error.unwrap_err().to_string().contains("lower `locks`"));
}

#[test]
fn the_default_has_about_a_dozen_rooms_and_a_large_far_boss_room() {
    for seed in 0..100 {
        let metrics = generate(&recipe(Rooms, Recipe::new(Rooms).default_size(), seed, &[]))
            .unwrap()
            .metrics();
        assert!((8..=18).contains(&metrics[Metric::Rooms]), "{seed}: {metrics:?}");
        assert!(
            metrics[Metric::BossCells] >= 38 && metrics[Metric::BossDepth] >= 4,
            "{seed}: {metrics:?}"
        );
    }
}

#[test]
fn room_count_follows_the_area() {
    let rooms = |side| generate(&recipe(Rooms, (side, side), 1, &[])).unwrap().rooms().len();
    assert!((14..=19).contains(&(rooms(256) / rooms(64))));
}

/// The tiles of a `lines` room whose map is a whole number of tiles.
fn tiles(cells: &[Cell], side: i32) -> Region {
    let floor = Region::around(cells.iter().copied()).unwrap();
    assert_eq!(cells.len() as i32, floor.width() * floor.height());
    let walled = floor.grown(1);
    assert!(
        [walled.min.x, walled.min.y, walled.width(), walled.height()].iter().all(|n| n % side == 0)
    );
    let tile = |cell: Cell| Cell::new(cell.x / side, cell.y / side);
    Region::between(tile(floor.min), tile(floor.max))
}

#[test]
fn lines_fills_its_share_and_joins_every_pair_of_neighbours_once() {
    for (side, fill) in [(5, 35), (6, 100), (32, 60)] {
        let settings = [(Setting::RoomTile, side), (Setting::Fill, fill)];
        let layout = generate(&recipe(Lines, (10 * side, 10 * side), 3, &settings)).unwrap();
        let rooms: Vec<_> =
            layout.rooms().iter().map(|room| (room.id, tiles(&room.cells, side as i32))).collect();
        assert_eq!(
            rooms.iter().map(|(_, bounds)| bounds.cells().count() as u32).sum::<u32>(),
            fill
        );
        let doorways = layout.doorways();
        for (id, room) in &rooms {
            assert!(room.width() <= 3 && room.height() <= 3);
            let beside: BTreeSet<_> = room.cells().flat_map(Cell::neighbours).collect();
            let touching = rooms.iter().filter(|(other, bounds)| {
                other != id && bounds.cells().any(|tile| beside.contains(&tile))
            });
            let mut joined: Vec<_> = doorways
                .iter()
                .filter(|doorway| doorway.room == *id)
                .map(|doorway| doorway.leads_to.unwrap())
                .collect();
            joined.sort();
            assert_eq!(joined, touching.map(|(id, _)| *id).collect::<Vec<_>>());
        }
    }
}

#[test]
fn doors_change_the_gates_and_nothing_else() {
    let with = |doors| generate(&recipe(Rooms, (48, 48), 5, &[(Setting::Doors, doors)])).unwrap();
    let (none, all) = (with(0), with(100));
    assert!(none.gates().iter().all(|gate| gate.kind != GateKind::Door));
    assert_eq!(all.gates().len(), all.doorways().len() / 2);
    assert_eq!((none.rooms(), none.wall_edges()), (all.rooms(), all.wall_edges()));
}

#[test]
fn cave_settings_shape_the_cave() {
    let count = |metric, setting, value| {
        generate(&recipe(Caves, (96, 96), 2, &[(setting, value)])).unwrap().metrics()[metric]
    };
    assert!(
        count(Metric::FloorCells, Setting::Rock, 25)
            > count(Metric::FloorCells, Setting::Rock, 48) * 3 / 2
    );
    assert!(
        count(Metric::Rooms, Setting::Cavern, 10) > count(Metric::Rooms, Setting::Cavern, 40) * 3
    );
    assert!(
        count(Metric::WallPieces, Setting::Smoothing, 1)
            > count(Metric::WallPieces, Setting::Smoothing, 8)
    );
}

#[test]
fn an_observer_sees_each_pass_once_and_ends_on_the_result() {
    use Pass::{Corridors, Doorways, Gates, Keys, Loops, Noise, Roles, Smoothing, Weathering};
    for (generator, own) in [
        (Rooms, vec![Pass::Rooms, Corridors, Loops]),
        (Lines, vec![Pass::Lines, Pass::Rooms, Doorways]),
        (Caves, vec![Noise, Smoothing, Smoothing, Smoothing, Pass::Rooms, Corridors, Loops]),
    ] {
        let mut recipe = Recipe::new(generator);
        recipe.set(Setting::Locks, Some(2)).unwrap();
        let mut seen: Vec<(Pass, Layout)> = Vec::new();
        let layout =
            generate_observed(&recipe, |_, pass, so_far| seen.push((pass, so_far.clone().into())))
                .unwrap();
        let (passes, stages): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
        let last = Vec::from_iter((generator == Caves).then_some(Weathering));
        assert_eq!(passes, [own, vec![Roles, Gates, Keys], last].concat());
        assert!(stages[0].floor_cells().count() > 0 && stages[0].gates().is_empty());
        assert_eq!((stages.last(), Ok(&layout)), (Some(&layout), generate(&recipe).as_ref()));
    }
}
