use serde_json::json;
use undercroft::layout::{Metric, RoomId};

use super::{at, drawn};

/// Rooms 0, 1, 3 and 4 make a ring. The boss room, 2, and a dead end, 5, hang from it.
const RING: [&str; 7] = [
    "S...R...B.",
    "..##..##..",
    ".###.#####",
    "R...R.####",
    "..##..####",
    "####.#####",
    "####R#####",
];

#[test]
fn the_room_graph_gives_depths_loops_and_the_critical_path() {
    let layout = drawn(&RING, json!([]));
    let graph = layout.room_graph();
    let depths: Vec<_> = (0..7).map(|id| graph.depth(RoomId(id))).collect();
    assert_eq!(depths, [Some(0), Some(1), Some(2), Some(1), Some(2), Some(3), None]);
    assert_eq!(graph.neighbours(RoomId(1)), [0, 2, 4].map(RoomId));
    assert_eq!(layout.critical_path(), [0, 1, 2].map(RoomId));
    let metrics = layout.metrics();
    let named = [
        Metric::Rooms,
        Metric::Loops,
        Metric::BossDepth,
        Metric::CriticalPath,
        Metric::DeadEnds,
        Metric::FloorCells,
    ];
    assert_eq!(named.map(|metric| metrics[metric]), [6, 1, 2, 8, 1, 30]);
}

#[test]
fn a_doorway_knows_both_sides_and_which_is_nearer_the_start() {
    let doorways = drawn(&RING, json!([])).doorways();
    let of_room_1 = doorways.iter().filter(|doorway| doorway.room == RoomId(1));
    assert_eq!(
        of_room_1
            .map(|doorway| (doorway.cell, doorway.leads_to.unwrap().0, doorway.is_entrance))
            .collect::<Vec<_>>(),
        [(at(3, 0), 0, true), (at(6, 0), 2, false), (at(4, 2), 4, false)]
    );
}

#[test]
fn rooms_that_touch_share_one_passage_and_a_junction_is_no_loop() {
    let touching = drawn(&["S..B", "...."], json!([]));
    assert_eq!((touching.doorways().len(), touching.room_graph().loops()), (4, 0));
    assert_eq!(touching.critical_path().len(), 2);

    let junction = drawn(&["S...B", "##.##", "##R##"], json!([]));
    assert_eq!(junction.room_graph().loops(), 0);
    assert_eq!(junction.room_graph().neighbours(RoomId(2)), [0, 1].map(RoomId));
    assert!(junction.doorways().iter().all(|doorway| doorway.leads_to.is_none()));
}

#[test]
fn layouts_with_no_rooms_or_no_way_to_the_boss_have_no_path() {
    for layout in [drawn(&[".#."], json!([])), drawn(&["S#B"], json!([]))] {
        assert!(layout.critical_path().is_empty() && layout.doorways().is_empty());
        assert_eq!(
            [Metric::BossDepth, Metric::CriticalPath, Metric::Loops]
                .map(|metric| layout.metrics()[metric]),
            [0; 3]
        );
    }
}
