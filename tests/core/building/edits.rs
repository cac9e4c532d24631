//! Drawing walls, and putting gates in them.

use undercroft::edit::{Edit, EditError, History};
use undercroft::layout::{GateKind, PartitionKind, RoomRole};
use undercroft::{Cell, Facing, Layout, import};

use super::{BOSS_GATE, DOOR, WALL, WINDOW, house};

/// Makes the edits, having seen that they can be taken back and that the result can be saved.
fn edited(mut layout: Layout, edits: impl IntoIterator<Item = Edit>) -> Layout {
    let (original, mut history) = (layout.clone(), History::default());
    edits.into_iter().for_each(|edit| _ = history.apply(&mut layout, edit).unwrap());
    let result = layout.clone();
    while history.undo(&mut layout).is_some() {}
    assert_eq!(layout, original);
    assert_eq!(Layout::from_json(result.to_json()).unwrap(), result);
    result
}

fn widths(layout: &Layout, kind: GateKind) -> Vec<u8> {
    let gates = layout.gates().iter().filter(|gate| gate.kind == kind && gate.is_first());
    gates.map(|gate| gate.width()).collect()
}

#[test]
fn a_wall_across_a_room_makes_two_and_a_gate_in_it_joins_them() {
    let across = Vec::from_iter((1..=3).map(|x| Cell::new(x, 3).side(Facing::South)));
    let walled = edited(house(), [Edit::DrawWalls(across.clone(), PartitionKind::Wall)]);
    assert_eq!(
        Vec::from_iter(walled.rooms().iter().map(|room| room.cells.len())),
        [9, 4, 4, 16, 9]
    );
    assert_eq!(
        [walled.rooms()[0].role, walled.rooms()[4].role],
        [RoomRole::Start, RoomRole::Plain]
    );
    assert!(!walled.problems().is_empty());

    let gated = edited(walled.clone(), [Edit::ToggleGateOn(across[1])]);
    assert!(gated.problems().is_empty() && gated.partition_on(across[1]).is_none());
    assert_eq!(edited(walled, [Edit::EraseWalls(across)]).problems(), []);
}

#[test]
fn a_gate_beside_a_gate_widens_it_up_to_three_cells() {
    let wider = edited(house(), [Edit::ToggleGateOn(WALL)]);
    assert_eq!(
        (widths(&wider, GateKind::Door), widths(&wider, GateKind::Boss)),
        (vec![1], vec![3])
    );
    let fourth = edited(wider, [Edit::ToggleGateOn(Cell::new(3, 6).side(Facing::East))]);
    assert_eq!((widths(&fourth, GateKind::Boss), fourth.problems()), (vec![3, 1], vec![]));
    assert_eq!(widths(&edited(house(), [Edit::ToggleGateOn(WINDOW)]), GateKind::Door), [2]);
    assert_eq!(
        widths(&edited(house(), [Edit::ToggleGateOn(BOSS_GATE[1])]), GateKind::Boss),
        [0; 0]
    );
}

#[test]
fn a_wide_gate_is_narrowed_or_parted_by_what_is_put_in_its_way() {
    let into_its_middle = vec![BOSS_GATE[0].cell.side(Facing::South)];
    for (edit, expected) in [
        (Edit::DrawWalls(vec![BOSS_GATE[0]], PartitionKind::Window), &[1][..]),
        (Edit::Erase(vec![BOSS_GATE[1].beyond()]), &[1]),
        (Edit::DrawWalls(into_its_middle, PartitionKind::Wall), &[1, 1]),
    ] {
        assert_eq!(widths(&edited(house(), [edit]), GateKind::Boss), expected);
    }
}

#[test]
fn partitions_go_with_their_floor_and_move_with_the_map() {
    assert_eq!(edited(house(), [Edit::Erase(vec![WINDOW.cell])]).partitions().count(), 8);
    let grown = edited(house(), [Edit::Grow(Cell::new(-2, -5).into())]);
    let moved = WINDOW.cell.offset(2, 5).side(WINDOW.facing);
    assert_eq!(grown.partition_on(moved), Some(PartitionKind::Window));
}

#[test]
fn a_gate_goes_through_one_cell_of_rock_and_no_more() {
    let mut layout = import::text("<..#...\n...#...\n...#..>").unwrap();
    let dug = edited(layout.clone(), [Edit::ToggleGateOn(DOOR)]);
    assert_eq!((widths(&dug, GateKind::Boss), dug.problems()), (vec![1], vec![]));

    let (outer, within) = (Cell::new(1, 1).side(Facing::North), Cell::new(1, 2).side(Facing::East));
    for (edit, error) in [
        (Edit::ToggleGateOn(outer), EditError::LeadsNowhere(outer)),
        (Edit::ToggleGateOn(within), EditError::NotInAWall(within)),
        (Edit::DrawWalls(vec![outer], PartitionKind::Wall), EditError::NotBetweenFloor(outer)),
    ] {
        assert_eq!(History::default().apply(&mut layout, edit), Err(error));
    }
}
