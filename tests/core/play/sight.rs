//! Lines of sight, and what has been seen.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use undercroft::glam::Vec3;
use undercroft::layout::{Boundary, PartitionKind, Place};
use undercroft::play::Seen;
use undercroft::recipe::Generator;
use undercroft::{Cell, Facing, Kit, Layout};

use super::{drawn, dungeon, dungeon_of, stone};

const EYES: Vec3 = Vec3::new(0.0, 1.5, 0.0);

#[test]
fn walls_and_closed_gates_stop_the_eye_and_windows_do_not() {
    let (kit, mut windows) = (stone(), 0);
    for seed in 0..4 {
        let layout = dungeon_of(Generator::Keep, seed);
        let eye = |cell: Cell| layout.position_of(cell.on(0), &kit) + EYES;
        let level = &layout[0];
        for side in level.floor_cells().flat_map(|cell| Facing::ALL.map(|to| cell.side(to))) {
            let is_clear = match level.boundary(side) {
                _ if [side.cell, side.beyond()]
                    .iter()
                    .any(|&cell| level.flight_at(cell).is_some()) =>
                {
                    continue;
                }
                Boundary::Ledge => continue,
                Boundary::Partition(PartitionKind::Window) => {
                    windows += 1;
                    true
                }
                Boundary::Gate(gate) => gate.open,
                other => other == Boundary::Open,
            };
            assert_eq!(
                layout.can_see(eye(side.cell), eye(side.beyond()), &kit),
                is_clear,
                "{side}"
            );
        }
    }
    assert!(windows > 0);
}

/// Goes along the line in tiny steps.
fn sees_slowly(layout: &Layout, kit: &Kit, from: Vec3, to: Vec3) -> bool {
    let cell = |nth: u16| layout.place_at(from.lerp(to, f32::from(nth) / 5000.0), kit).cell;
    (0..5000).map(|nth| (cell(nth), cell(nth + 1))).all(|(here, next)| {
        let side = here.sides().into_iter().find(|side| side.beyond() == next);
        layout[0].is_floor(here) && side.is_none_or(|side| layout[0].can_see_across(side))
    })
}

#[test]
fn sight_is_mutual_and_agrees_with_a_walk_along_the_line() {
    let (kit, mut rng) = (stone(), ChaCha8Rng::seed_from_u64(1));
    let layout = crate::support::locked_dungeon(Generator::Caves, 1);
    let cells = Vec::from_iter(layout[0].floor_cells());
    let mut counts = [0; 2];
    for _ in 0..400 {
        let [from, to] = [(); 2].map(|()| {
            let nudge = Vec3::new(rng.random_range(-1.4..1.4), 0.0, rng.random_range(-1.4..1.4));
            cells[rng.random_range(0..cells.len() / 3)].to_world(3.0) + nudge + EYES
        });
        let sees = layout.can_see(from, to, &kit);
        assert_eq!(
            [layout.can_see(to, from, &kit), sees_slowly(&layout, &kit, from, to)],
            [sees; 2]
        );
        counts[usize::from(sees)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn one_sees_down_stairs_but_not_through_a_floor() {
    let kit = stone();
    for seed in 0..8 {
        let mut layout = dungeon(seed);
        layout.set_all_gates_open(true);
        let eye = |place: Place| layout.position_of(place, &kit) + EYES;
        for stairs in layout.stairs() {
            // From the edge of each landing, since the floor of the upper is in the way from further.
            let toward = (eye(stairs.bottom) - eye(stairs.top)).with_y(0.0).normalize() * 1.4;
            assert!(layout.can_see(eye(stairs.top) + toward, eye(stairs.bottom) - toward, &kit));
        }
        for cell in layout[0].floor_cells().filter(|&cell| layout[0].flight_at(cell).is_none()) {
            assert!(!layout.can_see(eye(cell.on(0)), eye(cell.on(1)), &kit));
        }
    }
}

#[test]
fn a_room_is_seen_once_its_door_is_open() {
    let mut layout = drawn("#########\n#...#...#\n#...#...#\n#...+...#\n#########\n");
    let (kit, mut seen) = (stone(), Seen::default());
    let feet = Cell::new(2, 3).to_world(3.0);
    let has_far_room = |seen: &Seen, layout: &Layout| {
        seen.rooms(layout).iter().any(|(_, room)| room.cells.contains(&Cell::new(7, 3)))
    };
    layout.set_all_gates_open(false);
    assert!(seen.look(&layout, &kit, feet, 100.0).len() >= 9 && !has_far_room(&seen, &layout));
    assert_eq!(seen.look(&layout, &kit, feet, f32::INFINITY), []);

    layout.set_all_gates_open(true);
    seen.look(&layout, &kit, feet, 7.0);
    assert!(!has_far_room(&seen, &layout), "it is out of range");
    seen.look(&layout, &kit, feet, 100.0);
    assert!(has_far_room(&seen, &layout) && seen.contains(Cell::new(7, 3).on(0)));
    assert!(!seen.contains(Cell::new(5, 1).on(0)), "that is round the corner");
}
