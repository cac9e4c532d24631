//! Building a layout part by part, and asking what stands on its sides.

use undercroft::Facing::{East, North, West};
use undercroft::layout::{
    Boundary, BuildError, Gate, GateKind, KeyId, LayoutBuilder, Region, RoomId, RoomRole,
};

use super::at;

/// One row of floor, from (1, 1) to (5, 1). The first two cells are the start, a key lies on the
/// first, and a door stands east of the third.
fn corridor() -> LayoutBuilder {
    let mut builder = LayoutBuilder::new(7, 3).unwrap();
    builder.floor(Region::between(at(1, 1), at(5, 1)).cells()).unwrap();
    builder.room(RoomRole::Start, [at(1, 1), at(2, 1)]).unwrap();
    builder.key(KeyId(0), at(1, 1)).unwrap();
    builder.gate(Gate::new(at(3, 1).side(East), GateKind::Locked, Some(KeyId(0)))).unwrap();
    builder
}

#[test]
fn a_part_that_is_refused_says_why_and_changes_nothing() {
    use BuildError::*;
    let mut builder = corridor();
    let door = |x, facing, key| Gate::new(at(x, 1).side(facing), GateKind::Door, key);
    let refusals = [
        (builder.floor([at(1, 0), at(7, 0)]), OffMap(at(7, 0))),
        (builder.room(RoomRole::Plain, [at(5, 1), at(6, 1)]).map(drop), NotFloor(at(6, 1))),
        (builder.room(RoomRole::Plain, [at(3, 1), at(2, 1)]).map(drop), InRoom(at(2, 1))),
        (builder.room(RoomRole::Plain, []).map(drop), EmptyRoom),
        (builder.room(RoomRole::Start, [at(5, 1)]).map(drop), SecondRoom(RoomRole::Start)),
        (builder.center(RoomId(0), at(3, 1)), OutsideRoom(at(3, 1))),
        (builder.key(KeyId(0), at(2, 1)), SecondKey(KeyId(0))),
        (builder.gate(door(4, North, None)), Wall(at(4, 1).side(North))),
        (builder.gate(door(4, West, None)), SecondGate(at(4, 1).side(West))),
        (builder.gate(door(4, East, Some(KeyId(1)))), NoSuchKey(KeyId(1))),
        (builder.column(at(0, 0)), NotFloor(at(0, 0))),
    ];
    for (result, error) in refusals {
        assert_eq!(result, Err(error));
    }
    assert_eq!(builder.build(), corridor().build());
    assert_eq!(LayoutBuilder::new(2, 2).unwrap().build(), Err(NoFloor));
}

#[test]
fn a_side_holds_the_same_thing_from_both_its_cells() {
    let layout = corridor().build().unwrap();
    let expected = [
        (at(0, 0).side(East), Boundary::Rock),
        (at(2, 1).side(North), Boundary::Wall),
        (at(2, 1).side(East), Boundary::Open),
        (at(3, 1).side(East), Boundary::Gate(layout.gates()[0])),
    ];
    for (side, boundary) in expected {
        assert_eq!([layout.boundary(side), layout.boundary(side.flipped())], [boundary; 2]);
    }
}
