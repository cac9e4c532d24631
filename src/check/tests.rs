//! Props where the dressing would never put them.

use glam::Vec3;

use super::{Checker, FindingKind as Kind};
use crate::assembly::{Assembly, Options, Placed};
use crate::kit::{Kit, Piece, Tag};
use crate::layout::{Cell, Facing, Gate, GateKind, RoomRole};

/// Two rooms, with a door on the east side of (4, 1) and a second way round by (4, 3).
const MAP: &str = "\
##########
#...+....#
#.<.#....#
#........#
##########";

/// The kinds of finding when the bare map gets a crate at each (x, y, width), all in cells.
fn with_crates(crates: &[(f32, f32, f32)]) -> Vec<Kind> {
    let (mut layout, kit) = (crate::import::text(MAP).unwrap(), Kit::built_in("stone").unwrap());
    layout.rooms.iter_mut().for_each(|room| room.role = RoomRole::Plain);
    layout.set_gates(vec![Gate::new(Cell::new(4, 1).side(Facing::East), GateKind::Door, None)]);
    let options = Options { props: 0.0, ceiling: false };
    let is_crate = |it: &&Piece| it.tag == Some(Tag::Storage) && it.name.contains("crate");
    let (piece, size) = (kit.pieces().iter().find(is_crate).unwrap(), kit.cell_size());
    let mut pieces = Assembly::new(&layout, &kit, options).pieces().to_vec();
    pieces.extend(crates.iter().map(|&(x, y, width)| {
        let place = Vec3::new(x, 0.0, y) * size;
        let scale = Vec3::new(width, width.min(0.4), width) * size / piece.bounds.size();
        Placed { scale, ..Placed::new(piece, Cell::from_world(place, size), place) }
    }));
    let findings = Checker::new(&kit).audit(&layout, options, &|_| pieces.clone());
    let mut kinds: Vec<_> = findings.iter().map(|finding| finding.kind).collect();
    kinds.dedup();
    kinds
}

#[test]
fn props_may_touch_and_may_fill_a_cell_that_can_be_walked_round() {
    assert_eq!(with_crates(&[(7.0, 2.0, 1.0), (7.7, 2.0, 0.4)]), []);
}

#[test]
fn a_prop_may_not_run_into_another_a_wall_or_a_swing() {
    assert!(with_crates(&[(7.0, 2.0, 0.4), (7.2, 2.1, 0.3)]).contains(&Kind::PropOverlap));
    assert!(with_crates(&[(7.0, 2.0, 0.8), (7.0, 2.0, 0.2)]).contains(&Kind::PropOverlap));
    assert_eq!(with_crates(&[(8.4, 2.0, 0.3)]), [Kind::PropOverlap]);
    assert!(with_crates(&[(4.7, 1.0, 0.2)]).contains(&Kind::PropOverlap));
}

#[test]
fn a_prop_may_not_block_a_passage_even_if_there_is_a_way_round() {
    assert_eq!(with_crates(&[(4.0, 3.0, 0.55)]), [Kind::BlockedWay]);
}

#[test]
fn props_may_not_cut_a_room_in_two() {
    let row = [1.1, 2.0, 2.9].map(|y| (6.5, y, 0.75));
    assert_eq!(with_crates(&row), [Kind::BlockedWay]);
    assert_eq!(with_crates(&row[..2]), []);
}
