//! Rooms, the boss room and gates, where a map does not give them.

use Facing::{East, South, West};
use GateKind::{Boss, Door};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use undercroft::import::Imported;
use undercroft::layout::{GateKind, Problem};
use undercroft::{Cell, Facing};

use super::{gates, read};

fn map(rows: &[&str]) -> Imported {
    read(rows.join("\n"))
}

#[test]
fn side_by_side_doorways_each_get_a_gate() {
    let Imported { layout, warnings, .. } = map(&[
        "#############",
        "#...#...#...#",
        "#.<.+.....>.#",
        "#...+.......#",
        "#...#...#...#",
        "#############",
    ]);
    let expected = [(4, 2, East, Door), (8, 2, East, Boss), (4, 3, East, Door), (8, 3, East, Boss)];
    assert_eq!((gates(&layout), warnings), (expected.to_vec(), vec![]));
}

#[test]
fn a_door_faces_the_room_that_it_guards_or_else_away_from_the_start() {
    let layout = map(&[
        "#################",
        "#...#########...#",
        "#.>.....+...+.<.#",
        "#...#########...#",
        "#################",
    ])
    .layout;
    assert_eq!(gates(&layout), [(4, 2, West, Boss), (8, 2, West, Door), (12, 2, East, Door)]);
}

#[test]
fn a_marked_boss_room_that_cuts_off_another_is_kept_with_a_warning() {
    let Imported { layout, warnings, .. } =
        map(&["#############", "#...#...#...#", "#.<.+.>.+...#", "#...#...#...#", "#############"]);
    assert_eq!(gates(&layout), [(4, 2, East, Boss), (8, 2, West, Boss)]);
    assert!(warnings[0].contains("cut off 10 floor cells"), "{warnings:?}");
}

#[test]
fn a_dead_end_off_the_boss_room_belongs_to_it() {
    let Imported { layout, warnings, .. } =
        map(&["############", "#...#...####", "#.<.+.>....#", "#...#...####", "############"]);
    assert_eq!(layout.room_at(Cell::new(10, 2)), layout.boss_room());
    assert_eq!((gates(&layout), warnings), (vec![(4, 2, East, Boss)], vec![]));
}

#[test]
fn marks_in_the_smallest_spaces_still_make_rooms() {
    assert_eq!(gates(&map(&["#######", "#<.+.>#", "#######"]).layout), [(3, 1, East, Boss)]);
    assert_eq!(gates(&map(&["<", ".", ".", ">"]).layout), [(1, 3, South, Boss)]);
}

#[test]
fn a_pillared_hall_is_one_room() {
    let hall = ["..........", "..........", "..#..#..#.", "..........", ".........."];
    let Imported { layout, warnings, .. } = map(&hall);
    assert_eq!(layout.rooms().len(), 1);
    assert!(layout.gates().is_empty() && layout.boss_room().is_none());
    assert!(warnings[0].contains("no boss gate"), "{warnings:?}");
}

#[test]
fn disconnected_floor_is_a_warning() {
    let warnings = map(&["<..+...#..", "...#..>#.."]).warnings;
    assert!(warnings[0].starts_with("4 floor cells cannot be reached"), "{warnings:?}");
}

#[test]
fn on_any_floor_the_chosen_boss_room_seals_and_cuts_off_nothing_else() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let mut with_boss = 0;
    for _ in 0..400 {
        let (width, height, rock) =
            (rng.random_range(4..30), rng.random_range(4..20), rng.random_range(10..40));
        let mut cell = || match rng.random_range(0..100) {
            0 => '+',
            roll if roll < rock => '#',
            _ => '.',
        };
        let rows: Vec<String> = (0..height).map(|_| (0..width).map(|_| cell()).collect()).collect();
        let text = rows.join("\n");
        let layout = read(&text).layout;
        assert_eq!(layout.floor_cells().count(), text.matches(['.', '+']).count());
        let leaks = |(_, problem): &(usize, Problem)| {
            matches!(problem, Problem::BossRoomOpen(_) | Problem::BossGatesCutOff { .. })
        };
        assert_eq!(layout.problems().into_iter().find(leaks), None, "\n{text}");
        assert_eq!(
            undercroft::Layout::from_json(layout.to_json()).as_ref(),
            Ok(&layout),
            "\n{text}"
        );
        with_boss += usize::from(layout.boss_room().is_some());
    }
    assert!(with_boss > 200, "{with_boss}");
}

#[test]
fn an_unmarked_start_is_never_in_the_marked_boss_room() {
    let layout = map(&["#########", "#.>.#...#", "#.......#", "#...#...#", "#########"]).layout;
    assert_eq!(
        (layout.start(), gates(&layout)),
        (Some(Cell::new(6, 2).on(0)), vec![(4, 2, West, Boss)])
    );

    let only_a_passage = map(&["#########", "#.>.#####", "#.......#", "#...#####", "#########"]);
    assert_eq!(only_a_passage.layout.start(), Some(Cell::new(7, 2).on(0)));
}

#[test]
fn a_room_in_open_floor_is_not_caged_as_the_boss_room() {
    let (corridor, [first, second]) = (4, [1, 2].map(|number| 2 + (number << 6)));
    let cell = |x, y| match (x, y) {
        (0..2, 0..2) => first,
        (6..9, 2..5) => second,
        _ => corridor,
    };
    let cells: Vec<Vec<_>> = (0..7).map(|y| (0..11).map(|x| cell(x, y)).collect()).collect();
    let bits = serde_json::json!({ "room": 2, "corridor": 4, "room_id": 65472 });
    let cave = read(serde_json::json!({ "cell_bit": bits, "cells": cells }).to_string());
    assert_eq!((cave.layout.rooms().len(), cave.layout.gates()), (2, &[][..]));
    super::assert_warns(&cave, "no boss gate");
}

#[test]
fn boss_gates_in_a_slanting_passage_stand_side_by_side() {
    let rows =
        ["#######..", "######...", "#####....", "####.....", "###...#..", "##...##..", "<...#####"];
    assert_eq!(gates(&map(&rows).layout), [(6, 3, East, Boss), (6, 4, East, Boss)]);
}

#[test]
fn a_boss_gate_is_as_shut_as_the_door_that_it_replaces() {
    for (meaning, is_open) in [("door", true), ("locked", false), ("secret", false)] {
        let options = super::with_legend(&format!("{meaning}=D"));
        let map = undercroft::import::read("map", b"...#...\n.<.D.>.\n...#...", &options).unwrap();
        let [gate] = map.layout.gates() else { panic!("{meaning}") };
        assert_eq!((gate.kind, gate.open), (Boss, is_open), "{meaning}");
    }
}
