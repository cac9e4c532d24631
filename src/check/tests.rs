//! Plants faults that assembly would never make, to test that the check finds them.

use std::sync::Arc;

use glam::Vec3;

use super::{Checker, FindingKind as Kind};
use crate::assembly::{Anchor, Assembly, Options, Placed};
use crate::generate::generate;
use crate::kit::{Kit, Piece, Role, Tag};
use crate::layout::{Cell, Facing, Gate, GateKind, Level, RoomRole};
use crate::recipe::{Generator, Setting};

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
    let level = layout.level_mut(0);
    level.rooms.iter_mut().for_each(|room| room.role = RoomRole::Plain);
    level.set_gates(vec![Gate::new(Cell::new(4, 1).side(Facing::East), GateKind::Door, None)]);
    let options = Options { props: 0.0, ..Options::default() };
    let is_crate = |piece: &&Piece| piece.tag == Some(Tag::Storage) && piece.name.contains("crate");
    let (piece, size) = (kit.pieces().iter().find(is_crate).unwrap(), kit.cell_size());
    let mut pieces = Assembly::new(&layout, &kit, options).pieces().to_vec();
    pieces.extend(crates.iter().map(|&(x, y, width)| {
        let place = Vec3::new(x, 0.0, y) * size;
        let scale = Vec3::new(width, width.min(0.4), width) * size / piece.bounds.size();
        Placed { scale, ..Placed::new(piece, Cell::from_world(place, size), place) }
    }));
    let findings = Checker::new(&kit).audit(&layout, options, &|_, _| pieces.clone(), &|_| ());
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

/// The kinds of finding in a keep, after `spoil` has changed its level and its pieces.
fn in_a_keep(kit: &Kit, spoil: impl Fn(&mut Level, &mut Vec<Placed>)) -> Vec<Kind> {
    let recipe = crate::Recipe::new(Generator::Keep);
    let (mut layout, options) = (crate::generate::generate(&recipe).unwrap(), Options::default());
    let mut pieces = Assembly::new(&layout, kit, options).pieces().to_vec();
    spoil(layout.level_mut(0), &mut pieces);
    let findings = Checker::new(kit).audit(&layout, options, &|_, _| pieces.clone(), &|_| ());
    findings.iter().map(|finding| finding.kind).collect()
}

#[test]
fn a_missing_partition_and_a_doubled_slab_are_found() {
    let kit = Kit::built_in("stone").unwrap();
    assert_eq!(in_a_keep(&kit, |_, _| ()), []);
    for role in [Role::Wall, Role::Window] {
        let slab = |level: &Level, pieces: &[Placed]| {
            let is_thin = |placed: &Placed| {
                placed.side().is_some_and(|side| level.partition_on(side).is_some())
            };
            let has_role = |placed: &Placed| kit.piece(placed.piece).role == role;
            pieces.iter().position(|placed| is_thin(placed) && has_role(placed)).unwrap()
        };
        let missing = in_a_keep(&kit, |level, pieces| _ = pieces.remove(slab(level, pieces)));
        assert!(missing.contains(&Kind::MissingSlab), "{missing:?}");
        assert_eq!(missing.contains(&Kind::WallHole), role == Role::Wall);

        // The second is the same slab again, or the one that the other room would have.
        for is_turned in [false, true] {
            let doubled = in_a_keep(&kit, |level, pieces| {
                let first = pieces[slab(level, pieces)];
                let Anchor::Wall(side) = first.anchor else { panic!("{first:?}") };
                let turned = Placed { yaw: side.facing.yaw(), ..first.on_wall(side.flipped()) };
                pieces.push(if is_turned { turned } else { first });
            });
            assert!(doubled.contains(&Kind::DoubledSlab), "{doubled:?}");
        }
    }
}

#[test]
fn a_half_open_wide_gate_is_found_in_a_layout_and_in_a_kit() {
    let mut kit = Kit::built_in("stone").unwrap();
    let half_open = in_a_keep(&kit, |level, _| {
        level.gates.iter_mut().find(|gate| !gate.is_first()).unwrap().open = false;
    });
    assert_eq!(half_open, [Kind::HalfOpenGate]);

    // One leaf of the double door is stuck, and the double door is the only wide gate.
    for gate in Arc::make_mut(&mut kit.pieces).iter_mut().filter(|piece| piece.width == 2) {
        match &mut gate.leaves[..] {
            [stuck, _] => stuck.motion = crate::kit::Motion::Slide { travel: Vec3::ZERO },
            _ => gate.kinds = vec![GateKind::Secret],
        }
    }
    assert!(in_a_keep(&kit, |_, _| ()).contains(&Kind::GateBlocks));
}

/// The kinds of finding in a keep of two levels, after `spoil` has changed or removed each piece.
fn on_two_levels(spoil: impl Fn(usize, Placed) -> Option<Placed>) -> Vec<Kind> {
    let (mut recipe, kit) = (crate::Recipe::new(Generator::Keep), Kit::built_in("stone").unwrap());
    recipe.set(Setting::Levels, Some(2)).unwrap();
    recipe.set(Setting::Relief, Some(100)).unwrap();
    let (levels, options) = (generate(&recipe).unwrap(), Options::default());
    let assemble = |level: usize, region| {
        let assembly = Assembly::of_region(&levels[level], &kit, options, region);
        assembly.pieces().iter().filter_map(|&placed| spoil(level, placed)).collect()
    };
    let findings = Checker::new(&kit).audit(&levels, options, &assemble, &|_| ());
    findings.iter().map(|finding| finding.kind).collect()
}

#[test]
fn each_fault_of_stairs_is_found() {
    assert_eq!(on_two_levels(|_, placed| Some(placed)), []);
    let wall = Kit::built_in("stone").unwrap().wall_height();
    let change = |role: Role, change: &dyn Fn(Placed) -> Option<Placed>| {
        on_two_levels(|_, placed| if placed.role == role { change(placed) } else { Some(placed) })
    };
    let short =
        |placed: Placed| Some(Placed { scale: placed.scale * Vec3::ONE.with_z(0.8), ..placed });
    assert!(change(Role::Stairs, &short).contains(&Kind::StairGap));
    let raised = |placed: Placed| Some(placed.raised(0.13 * wall));
    assert!(change(Role::Stairs, &raised).contains(&Kind::StepTooHigh));
    assert!(change(Role::Steps, &|_| None).contains(&Kind::StepTooHigh));
    assert!(change(Role::Rail, &|_| None).contains(&Kind::OpenFall));
    assert!(change(Role::Riser, &|_| None).contains(&Kind::OpenRiser));
}

#[test]
fn a_floor_over_the_stairs_leaves_no_headroom() {
    let wide = Vec3::new(3.0, 1.0, 3.0);
    let findings = on_two_levels(|level, placed| {
        let is_spoilt = level == 0 && placed.role == Role::Floor;
        Some(if is_spoilt { Placed { scale: wide, ..placed } } else { placed })
    });
    assert!(findings.contains(&Kind::LowHeadroom), "{findings:?}");
}

/// The kinds of finding in a keep with round towers, after `spoil` has changed its pieces. It is
/// given the first slab that is well off the grid's directions.
fn with_shapes(spoil: impl Fn(Placed, &mut Vec<Placed>)) -> Vec<Kind> {
    let (mut recipe, kit) = (crate::Recipe::new(Generator::Keep), Kit::built_in("stone").unwrap());
    recipe.set(Setting::Shapes, Some(100)).unwrap();
    let (layout, options) = (generate(&recipe).unwrap(), Options::default());
    let mut pieces = Assembly::new(&layout, &kit, options).pieces().to_vec();
    let is_slanted = |slab: &&Placed| slab.role == Role::Wall && (2.0 * slab.yaw).sin().abs() > 0.5;
    spoil(*pieces.iter().find(is_slanted).unwrap(), &mut pieces);
    let findings = Checker::new(&kit).audit(&layout, options, &|_, _| pieces.clone(), &|_| ());
    findings.iter().map(|finding| finding.kind).collect()
}

#[test]
fn a_gap_at_a_slanted_joint_is_found() {
    assert_eq!(with_shapes(|_, _| ()), []);
    let found = with_shapes(|slab, pieces| {
        pieces.iter_mut().filter(|placed| **placed == slab).for_each(|slab| slab.scale.x *= 0.8);
    });
    assert!(
        found.iter().any(|kind| matches!(kind, Kind::WallHole | Kind::OpenCorner)),
        "{found:?}"
    );
}

#[test]
fn a_floor_that_stops_short_of_an_arc_is_found() {
    let is_in_a_bulge =
        |tile: &Placed| tile.role == Role::Floor && tile.anchor != Anchor::Cell(tile.cell);
    let found = with_shapes(|_, pieces| pieces.retain(|placed| !is_in_a_bulge(placed)));
    assert!(found.contains(&Kind::FloorHole), "{found:?}");
}
