//! A body finds its way from the start down to the boss, through the colliders.

use std::collections::{BTreeMap, HashMap, HashSet};

use undercroft::assembly::Options;
use undercroft::glam::Vec3;
use undercroft::layout::{Layout, Place, Steps};
use undercroft::recipe::Generator;
use undercroft::walk::{Event, Walker};
use undercroft::{Cell, Facing, Kit};

use super::dungeon;
use crate::support::CHOOSERS;
use crate::support::sample;

/// Strides to a cell.
const STRIDES: f32 = 8.0;

/// Tries a stride each way from wherever it has got to, nearest to the boss first.
fn strides_to_boss(layout: &mut Layout, first: &Walker, kit: &Kit) -> Option<Vec<Vec3>> {
    let (plan, boss, stride) = (layout.clone(), layout.boss()?, kit.cell_size() / STRIDES);
    let mut distances = HashMap::new();
    let mut distance = |from: Place| {
        let path = || plan.shortest_path(from, boss, Steps::Orthogonal);
        *distances.entry(from).or_insert_with(|| path().map_or(usize::MAX, |path| path.len()))
    };
    let mut seen = HashSet::new();
    let mut pending = BTreeMap::from([((0, 0), (first.clone(), Vec::new()))]);
    while let Some((_, (walker, strides))) = pending.pop_first() {
        for step in Facing::ALL.map(|facing| facing.to_world() * stride) {
            let (mut next, strides) = (walker.clone(), [&strides[..], &[step]].concat());
            if next.advance(layout, step).contains(&Event::SealedIn) {
                return Some(strides);
            }
            if seen.insert(Cell::from_world(next.position(), stride).on(next.place().level)) {
                let order = (distance(next.place()), seen.len());
                pending.insert(order, (next, strides));
            }
        }
    }
    None
}

fn walk_down(kit: &Kit, generator: Generator, seed: u64) {
    let mut layout = dungeon(generator, seed);
    layout.set_all_gates_open(true);
    let mut walker = Walker::new(&layout, kit, Options::default()).unwrap();
    let strides = strides_to_boss(&mut layout.clone(), &walker, kit);
    let mut events = Vec::new();
    for stride in strides.unwrap_or_else(|| panic!("{generator} {seed}: there is no way")) {
        let before = walker.position().y;
        events.extend(walker.advance(&mut layout, stride));
        assert!((walker.position().y - before).abs() < 0.26 * kit.wall_height(), "it fell");
    }
    assert!(events.contains(&Event::LevelReached(1)) && events.contains(&Event::LevelReached(2)));
    assert!(layout[2].is_boss_sealed());
    let floor = layout.position_of(walker.place().cell.on(2), kit).y;
    assert!((walker.position().y - floor).abs() < 0.15 * kit.wall_height());
}

#[test]
fn a_body_walks_from_the_start_to_the_boss_in_a_built_in_kit() {
    for (name, &generator) in Kit::BUILT_IN.iter().cycle().zip(CHOOSERS) {
        walk_down(&Kit::built_in(name).unwrap(), generator, 1);
    }
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn a_body_walks_from_the_start_to_the_boss_in_kaykit() {
    let folder = sample("kits/kaykit-dungeon");
    let kit = Kit::open(folder).unwrap();
    for (seed, &generator) in (2..).zip(CHOOSERS) {
        walk_down(&kit, generator, seed);
    }
}
