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
fn any_edit(levels: &Layout, rng: &mut ChaCha8Rng) -> LevelEdit {
    let level = rng.random_range(0..levels.count());
    let layout = &levels[level];
    let by_stairs = layout.flights().iter().flat_map(|it| it.cells().chain([it.landing]));
    let cells =
        if rng.random() { Vec::from_iter(by_stairs) } else { layout.floor_cells().collect() };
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
    edit.on(level)
}

#[test]
fn random_edits_are_reported_saved_and_undone() {
    let (kit, mut rng) = (Kit::built_in("stone").unwrap(), ChaCha8Rng::seed_from_u64(1));
    for (seed, &generator) in (0..24).zip(CHOOSERS.iter().cycle()) {
        let original = dungeon(generator, seed);
        let (mut levels, mut history) = (original.clone(), History::default());
        let mut shown = Assembly::new(&levels, &kit, Options::default());
        for _ in 0..10 {
            let edit = any_edit(&levels, &mut rng);
            let count_before = levels.count();
            let disturbed = history.apply(&mut levels, edit.clone()).unwrap_or_default();
            let fresh = Assembly::new(&levels, &kit, Options::default());
            for level in 0..count_before.min(levels.count()) {
                let is_unreported = |placed: &&Placed| {
                    usize::from(placed.level) == level
                        && !disturbed
                            .iter()
                            .any(|(on, it)| *on == level && it.contains(placed.cell))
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
            assert!(Layout::from_json(levels.to_json()).unwrap() == levels, "{seed}: {edit:?}");
        }
        let edited = levels.clone();
        while history.undo(&mut levels).is_some() {}
        assert!(levels == original, "{seed}");
        while history.redo(&mut levels).is_some() {}
        assert!(levels == edited, "{seed}");
    }
}

#[test]
fn a_new_level_has_stairs_down_to_it_and_erasing_them_takes_both_ends() {
    let mut levels = import::text("<....\n.....\n.....\n.....").unwrap();
    let mut history = History::default();
    let from = Cell::new(2, 2).side(Facing::East);
    history.apply(&mut levels, Edit::AddStairs(from)).unwrap();
    let stairs = levels.stairs().next().unwrap();
    assert_eq!((levels.count(), stairs.top), (2, from.cell.on(0)));
    let path = levels.shortest_path(levels.start().unwrap(), stairs.bottom, Steps::Orthogonal);
    assert!(path.is_some());

    history.apply(&mut levels, Edit::Erase(vec![from.beyond()]).on(1)).unwrap();
    assert!(levels.iter().all(|layout| layout.flights().is_empty()));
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
