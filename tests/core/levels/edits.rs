//! Adding levels, placing stairs and painting heights.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use undercroft::assembly::{Options, Placed};
use undercroft::edit::{Edit, History, LevelEdit};
use undercroft::layout::{Layout, PartitionKind, Region, RoomId, Steps};
use undercroft::recipe::Generator;
use undercroft::{Assembly, Cell, Facing, Kit, import};

use super::dungeon;
use crate::support::CHOOSERS;

/// An edit of any kind, often aimed at the stairs.
fn any_edit(layout: &Layout, rng: &mut ChaCha8Rng) -> LevelEdit {
    let index = rng.random_range(0..layout.count());
    let level = &layout[index];
    let by_stairs =
        level.flights().iter().flat_map(|flight| flight.cells().chain([flight.landing]));
    let cells =
        if rng.random() { Vec::from_iter(by_stairs) } else { level.floor_cells().collect() };
    let cell = cells.choose(rng).copied().unwrap_or_default();
    let far = cell.offset(rng.random_range(-2..=2), rng.random_range(-2..=2));
    let patch = Region::between(cell, far).cells().collect();
    let side = cell.side(Facing::ALL[rng.random_range(0..4)]);
    let edit = match rng.random_range(0..14) {
        0 => Edit::AddLevel,
        1 => Edit::RemoveLevel,
        2 | 3 => Edit::AddStairs(side),
        4 => Edit::RemoveStairs(cell),
        5 | 6 => Edit::SetHeight(patch, rng.random_range(-2..=2)),
        7 => Edit::Paint(patch),
        8 => Edit::Erase(patch),
        9 => Edit::DrawWalls(vec![side], PartitionKind::Wall),
        10 => Edit::ToggleGateOn(side),
        11 => Edit::SetBoss(RoomId(0)),
        12 => Edit::SetStart(RoomId(1)),
        _ => Edit::Grow(cell.offset(-20, 3).into()),
    };
    edit.on(index)
}

#[test]
fn random_edits_are_reported_saved_and_undone() {
    let (kit, mut rng) = (Kit::built_in("stone").unwrap(), ChaCha8Rng::seed_from_u64(1));
    for (seed, &generator) in (0..24).zip(CHOOSERS.iter().cycle()) {
        let original = dungeon(generator, seed);
        let (mut layout, mut history) = (original.clone(), History::default());
        let mut shown = Assembly::new(&layout, &kit, Options::default());
        for _ in 0..10 {
            let edit = any_edit(&layout, &mut rng);
            let count_before = layout.count();
            let disturbed = history.apply(&mut layout, edit.clone()).unwrap_or_default();
            let fresh = Assembly::new(&layout, &kit, Options::default());
            for level in 0..count_before.min(layout.count()) {
                let is_unreported = |placed: &&Placed| {
                    placed.level == level
                        && !disturbed
                            .iter()
                            .any(|(on, region)| *on == level && region.contains(placed.cell))
                };
                let [before, after] = [&shown, &fresh].map(|assembly| {
                    let mut pieces = Vec::from_iter(assembly.pieces().iter().filter(is_unreported));
                    pieces.sort_by_key(|placed| placed.cell);
                    pieces
                });
                let odd = before.iter().zip(&after).find(|(a, b)| a != b);
                assert_eq!((odd, before.len()), (None, after.len()), "{seed}: {edit:?}");
            }
            shown = fresh;
            assert!(Layout::from_json(layout.to_json()).unwrap() == layout, "{seed}: {edit:?}");
        }
        let edited = layout.clone();
        while history.undo(&mut layout).is_some() {}
        assert!(layout == original, "{seed}");
        while history.redo(&mut layout).is_some() {}
        assert!(layout == edited, "{seed}");
    }
}

#[test]
fn a_new_level_has_stairs_down_to_it_and_erasing_them_takes_both_ends() {
    let mut layout = import::text("<....\n.....\n.....\n.....").unwrap();
    let mut history = History::default();
    let from = Cell::new(2, 2).side(Facing::East);
    history.apply(&mut layout, Edit::AddStairs(from)).unwrap();
    let stairs = layout.stairs().next().unwrap();
    assert_eq!((layout.count(), stairs.top), (2, from.cell.on(0)));
    let path = layout.shortest_path(layout.start().unwrap(), stairs.bottom, Steps::Orthogonal);
    assert!(path.is_some());

    history.apply(&mut layout, Edit::Erase(vec![from.beyond()]).on(1)).unwrap();
    assert!(layout.iter().all(|level| level.flights().is_empty()));
}

#[test]
fn a_part_of_a_level_is_assembled_as_in_the_whole() {
    let kit = Kit::built_in("mine").unwrap();
    for level in dungeon(Generator::Keep, 4).iter() {
        let whole = Assembly::of_region(level, &kit, Options::default(), level.region().grown(1));
        for cell in level.floor_cells().step_by(3) {
            let part = Assembly::of_region(level, &kit, Options::default(), cell.into());
            let expected = whole.pieces().iter().filter(|placed| placed.cell == cell);
            assert_eq!(Vec::from_iter(part.pieces()), Vec::from_iter(expected));
        }
    }
}
