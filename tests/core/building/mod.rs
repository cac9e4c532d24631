//! Thin walls, windows and wide gates, from the layout to each output.

mod edits;
mod files;
mod pieces;

use undercroft::layout::{
    Boundary, BuildError, Gate, GateKind, LayoutBuilder, Metric, PartitionKind, Problem, Region,
    Side, Steps,
};
use undercroft::{Cell, Facing, Layout, import};

/// A hall with a window onto a store, a door, a free wall's end, and a boss gate two cells wide.
const HOUSE: &str = "thin walls
+-+-+-+-+-+-+-+
|< . .:. .|. .|
+ + + + + + + +
|. . .D. .S. .|
+ + + +-+-+-+-+
|. . .|. . . .|
+-+ + + + + + +
|. . .D. . > .|
+ + + + + + + +
|. . .D. . . .|
+ + + + + + + +
|. . .|. . . .|
+-+-+-+-+-+-+-+";

const WINDOW: Side = Cell::new(3, 1).side(Facing::East);
const DOOR: Side = Cell::new(3, 2).side(Facing::East);
const WALL: Side = Cell::new(3, 3).side(Facing::East);
const BOSS_GATE: [Side; 2] =
    [Cell::new(3, 4).side(Facing::East), Cell::new(3, 5).side(Facing::East)];

fn house() -> Layout {
    import::text(HOUSE).unwrap()
}

#[test]
fn a_drawing_gives_its_rooms_partitions_and_gates() {
    let layout = house();
    assert_eq!(layout.problems(), []);
    assert_eq!(Vec::from_iter(layout.rooms().iter().map(|room| room.cells.len())), [18, 4, 4, 16]);
    assert_eq!(layout.partitions().count(), 9);
    let gates = layout.gates().iter().map(|gate| (gate.facing, gate.kind, gate.width()));
    let (east, boss) = (Facing::East, GateKind::Boss);
    let expected =
        [(east, GateKind::Door, 1), (east, GateKind::Secret, 1), (east, boss, 2), (east, boss, 2)];
    assert_eq!(Vec::from_iter(gates), expected);
    assert_eq!(layout.metrics()[Metric::Gates], 3);
}

#[test]
fn a_partition_is_one_wall_edge_and_the_same_from_both_cells() {
    let layout = house();
    assert_eq!(layout.wall_edges().len(), 2 * (7 + 6) + 9);
    assert!(layout.is_wall_edge(WALL) && !layout.is_wall_edge(WALL.flipped()));
    for (side, kind) in [(WALL, PartitionKind::Wall), (WINDOW, PartitionKind::Window)] {
        for side in [side, side.flipped()] {
            assert_eq!(layout.boundary(side), Boundary::Partition(kind));
            assert!(!layout.can_cross(side));
            assert_eq!(layout.can_see_across(side), kind == PartitionKind::Window);
        }
    }
}

#[test]
fn paths_go_round_a_window_and_never_cut_the_end_of_a_wall() {
    let mut layout = house();
    for steps in [Steps::Orthogonal, Steps::Diagonal] {
        let path = layout.shortest_path(WINDOW.cell, WINDOW.beyond(), steps).unwrap();
        assert_eq!(
            path,
            [WINDOW.cell, DOOR.cell, DOOR.beyond(), WINDOW.beyond()].map(|cell| cell.on(0))
        );
    }
    layout.set_gate_open(0, DOOR, false);
    assert!(!layout.reachable_from(WINDOW.cell).contains(WINDOW.beyond()));
}

#[test]
fn a_wide_gate_opens_and_closes_as_one_from_any_of_its_sides() {
    let mut layout = house();
    for (side, open) in [(BOSS_GATE[1].flipped(), false), (BOSS_GATE[0], true)] {
        assert!(layout.set_gate_open(0, side, open));
        assert_eq!(BOSS_GATE.map(|side| layout.can_cross(side)), [open; 2]);
        assert_eq!(layout.is_boss_sealed(), !open);
    }
}

#[test]
fn a_half_open_gate_in_a_file_is_a_problem_until_it_is_moved() {
    let mut json: serde_json::Value = serde_json::from_str(&house().to_json()).unwrap();
    json["gates"][3]["open"] = false.into();
    let mut layout = Layout::from_json(json.to_string()).unwrap();
    assert_eq!(layout.problems(), [(0, Problem::HalfOpenGate(BOSS_GATE[0]))]);
    layout.set_gate_open(0, BOSS_GATE[0], true);
    assert_eq!(layout, house());
}

#[test]
fn the_builder_keeps_partitions_and_gates_off_each_other() {
    let mut builder = LayoutBuilder::new(8, 8).unwrap();
    builder.floor(Region::between(Cell::new(1, 1), Cell::new(6, 6)).cells()).unwrap();
    let door = |side| Gate::new(side, GateKind::Door, None);
    let outer = Cell::new(1, 1).side(Facing::West);
    assert_eq!(
        builder.partition(outer, PartitionKind::Wall),
        Err(BuildError::NotFloor(outer.beyond()))
    );
    builder.partition(WALL.flipped(), PartitionKind::Wall).unwrap();
    assert_eq!(builder.gate(door(WALL)), Err(BuildError::Wall(WALL)));
    assert_eq!(builder.wide_gate(door(DOOR), 2), Err(BuildError::Wall(WALL)));
    assert_eq!(builder.wide_gate(door(BOSS_GATE[0]), 4), Err(BuildError::GateWidth(4)));
    builder.wide_gate(door(BOSS_GATE[0]), 2).unwrap();
    let on_gate = builder.partition(BOSS_GATE[1], PartitionKind::Window);
    assert_eq!(on_gate, Err(BuildError::SecondGate(BOSS_GATE[1])));
    assert_eq!(builder.clone().build().unwrap().gates().len(), 2);

    builder.partition(BOSS_GATE[0].cell.side(Facing::South), PartitionKind::Wall).unwrap();
    assert_eq!(builder.build(), Err(BuildError::BrokenGate(BOSS_GATE[0])));
}
