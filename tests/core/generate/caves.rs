//! What makes a cave look natural: its outline and its pools.

use undercroft::generate::generate;
use undercroft::layout::{Region, RoomRole};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Layout, Level};

use super::recipe;
use super::walls::{clearance, length, narrowest_gap, turns};

fn caves(settings: &[(Setting, u32)]) -> Vec<Layout> {
    let cave = |seed| generate(&recipe(Generator::Caves, (38, 30), seed, settings)).unwrap();
    (0..20).map(cave).collect()
}

fn share<T>(all: &[T], holds: impl Fn(&T) -> bool) -> f32 {
    all.iter().filter(|item| holds(item)).count() as f32 / all.len() as f32
}

#[test]
fn the_outline_flows_and_leaves_room_to_walk() {
    let (mut slabs, mut joints) = (Vec::new(), Vec::new());
    for cave in caves(&[(Setting::Locks, 1)]) {
        assert!(cave.floor_cells().all(|cell| cave.is_cave(cell)));
        assert!(clearance(&cave) >= 0.28, "a wall is {} from a centre", clearance(&cave));
        assert!(narrowest_gap(&cave) >= 0.85, "a passage is {} wide", narrowest_gap(&cave));
        slabs.extend(cave.wall_edges().into_iter().map(|wall| cave.wall_ends(wall)));
        joints.extend(turns(&cave));
    }
    assert!(share(&slabs, |&ends| (0.6..=1.25).contains(&length(ends))) > 0.99);
    assert!(share(&slabs, |[from, to]| from.x == to.x || from.y == to.y) < 0.15);
    assert!(share(&joints, |&degrees| degrees > 65.0) < 0.06);
    assert!(share(&joints, |&degrees| degrees < 3.0) < 0.15);
}

fn assert_pools_are_out_of_the_way(level: &Level) {
    for &wet in level.water() {
        let (room, near) = (level.room_at(wet).unwrap(), Region::from(wet).grown(1));
        assert!(!matches!(room.role, RoomRole::Start | RoomRole::Boss));
        assert!(!level.keys().iter().any(|key| near.contains(key.cell)));
        assert!(!level.gates().iter().any(|gate| near.contains(gate.cell)));
        assert!(!level.flights().iter().any(|flight| near.contains(flight.landing)));
        assert!(
            level.floor_in(near).all(|cell| level.floor_height(cell) == level.floor_height(wet))
        );
    }
}

#[test]
fn most_caves_have_pools_that_are_in_the_way_of_nothing() {
    let caves = caves(&[(Setting::Locks, 2), (Setting::Levels, 2), (Setting::Relief, 50)]);
    assert!(share(&caves, |cave| cave.iter().any(|level| !level.water().is_empty())) > 0.8);
    for cave in caves {
        assert_eq!(Layout::from_json(cave.to_json()).unwrap(), cave);
        cave.iter().for_each(assert_pools_are_out_of_the_way);
    }
}
