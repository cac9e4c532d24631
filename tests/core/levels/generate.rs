//! Generated levels, played by a solver that shares no code with the library.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use undercroft::Facing;
use undercroft::generate::generate;
use undercroft::layout::{Gate, GateKind, KeyId, Layout, Place, RoomRole, Side, Steps};
use undercroft::recipe::{Generator, Setting};

use super::{dungeon, recipe};
use crate::support::CHOOSERS;

/// The cells between the landings of all stairs, on both their levels.
fn flights(layout: &Layout) -> HashSet<Place> {
    let mut places = HashSet::new();
    for stairs in layout.stairs() {
        let (top, bottom) = (stairs.top.cell, stairs.bottom.cell);
        let step = [bottom.x - top.x, bottom.y - top.y].map(i32::signum);
        let mut cell = top.offset(step[0], step[1]);
        while cell != bottom {
            places.extend([cell.on(stairs.top.level), cell.on(stairs.bottom.level)]);
            cell = cell.offset(step[0], step[1]);
        }
    }
    places
}

/// Where one can go from the start. Stairs lead from landing to landing, and ledges are not climbed.
fn explore(layout: &Layout, is_shut: impl Fn(&Gate) -> bool) -> HashSet<Place> {
    let (flights, mut pending) = (flights(layout), vec![layout.start().unwrap()]);
    let ends = layout
        .stairs()
        .flat_map(|stairs| [(stairs.top, stairs.bottom), (stairs.bottom, stairs.top)]);
    let (ends, mut seen) = (Vec::from_iter(ends), HashSet::from([pending[0]]));
    while let Some(here) = pending.pop() {
        let level = &layout[here.level];
        let is_open = |side: &Side| {
            level.is_floor(side.beyond())
                && level.partition_on(*side).is_none()
                && !level.gate_on(*side).is_some_and(&is_shut)
                && level.floor_height(side.cell).abs_diff(level.floor_height(side.beyond())) < 2
        };
        let sides = Facing::ALL.map(|facing| here.cell.side(facing)).into_iter().filter(is_open);
        let by_stairs = ends.iter().filter(|pair| pair.0 == here).map(|pair| pair.1);
        for next in sides.map(|side| side.beyond().on(here.level)).chain(by_stairs) {
            if !flights.contains(&next) && seen.insert(next) {
                pending.push(next);
            }
        }
    }
    seen
}

fn assert_connected_sealed_and_solvable(layout: &Layout, name: &str) {
    let (start, boss) = (layout.start().unwrap(), layout.boss().unwrap());
    assert_eq!((start.level, boss.level), (0, layout.count() - 1), "{name}");
    let floor: usize = layout.iter().map(|index| index.floor_cells().count()).sum();
    assert_eq!(explore(layout, |_| false).len() + flights(layout).len(), floor, "{name}");

    let outside = explore(layout, |gate| gate.kind == GateKind::Boss);
    for (index, level) in layout.iter().enumerate() {
        for room in level.rooms() {
            let is_reached = outside.contains(&room.center.on(index));
            assert_eq!(is_reached, room.role != RoomRole::Boss, "{name}: {:?}", room.center);
        }
    }

    let keys = layout.iter().enumerate().flat_map(|(index, level)| {
        level.keys().iter().map(move |key| (key.id, key.cell.on(index)))
    });
    let (mut lying, mut held) = (HashMap::<KeyId, Place>::from_iter(keys), Vec::new());
    loop {
        let seen = explore(layout, |gate| {
            gate.kind == GateKind::Secret || gate.key.is_some_and(|key| !held.contains(&key))
        });
        let before = held.len();
        held.extend(lying.extract_if(|_, place| seen.contains(place)).map(|(key, _)| key));
        if held.len() == before {
            assert!(seen.contains(&boss) && lying.is_empty(), "{name}");
            break;
        }
    }
    assert_eq!(layout.problems(), [], "{name}");
}

fn sweep(seeds: Range<u64>) {
    for &generator in CHOOSERS {
        for seed in seeds.clone() {
            let name = format!("{generator} {seed}");
            let layout = generate(&recipe(generator, seed)).expect(&name);
            assert_connected_sealed_and_solvable(&layout, &name);
        }
    }
}

#[test]
fn three_levels_are_connected_sealed_and_solvable() {
    sweep(0..40);
}

#[test]
#[ignore = "takes a few minutes"]
fn ten_thousand_seeds_of_three_levels() {
    sweep(0..10_000);
}

#[test]
fn sixteen_levels_are_made_and_seventeen_refused() {
    for &generator in CHOOSERS {
        let mut recipe = recipe(generator, 1);
        recipe.set(Setting::Levels, Some(16)).unwrap();
        assert_connected_sealed_and_solvable(&generate(&recipe).unwrap(), generator.into());
        let too_many = recipe.set(Setting::Levels, Some(17));
        assert!(too_many.is_err() || generate(&recipe).is_err());
    }
}

#[test]
fn loops_and_locks_span_levels() {
    for &generator in CHOOSERS {
        let all = Vec::from_iter((0..20).map(|seed| dungeon(generator, seed)));
        let has_far_key = |layout: &Layout| {
            layout.iter().any(|level| {
                let mut needed = level.gates().iter().filter_map(|gate| gate.key);
                needed.any(|id| level.keys().iter().all(|key| key.id != id))
            })
        };
        assert!(all.iter().any(|layout| layout.stairs().count() > 2), "{generator}");
        assert!(all.iter().any(has_far_key), "{generator}");
        assert!(all.iter().any(|layout| layout[0].has_relief()), "{generator}");
    }
}

#[test]
fn a_path_goes_down_the_stairs_and_stops_at_a_shut_gate() {
    let mut layout = dungeon(Generator::Rooms, 3);
    let (start, boss) = (layout.start().unwrap(), layout.boss().unwrap());
    layout.set_all_gates_open(true);
    let path = layout.shortest_path(start, boss, Steps::Orthogonal).unwrap();
    for [from, to] in path.array_windows() {
        assert!(from.cell.neighbours().contains(&to.cell) && from.level.abs_diff(to.level) < 2);
    }
    layout.set_all_gates_open(false);
    assert_eq!(layout.shortest_path(start, boss, Steps::Orthogonal), None);
}
