//! What makes a keep a keep.

use std::collections::BTreeSet;

use undercroft::generate::generate;
use undercroft::layout::{Metric, PartitionKind, Region, Room};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Layout, Recipe};

use super::rules;

fn usual(seed: u64) -> Recipe {
    let mut recipe = Recipe::new(Generator::Keep);
    recipe.seed = seed;
    recipe
}

fn keeps() -> Vec<Layout> {
    (0..100).map(|seed| generate(&usual(seed)).unwrap()).collect()
}

fn bounds(room: &Room) -> Region {
    Region::around(room.cells.iter().copied()).unwrap()
}

#[test]
fn most_rooms_are_two_to_four_cells_across_and_the_outline_is_ragged() {
    for layout in keeps() {
        let is_small = |room: &&Room| {
            [bounds(room).width(), bounds(room).height()].iter().all(|side| (2..=4).contains(side))
        };
        assert!(2 * layout.rooms().iter().filter(is_small).count() > layout.rooms().len());
        let around = Region::around(layout.floor_cells()).unwrap().cells().count();
        assert!(10 * layout.floor_cells().count() < 9 * around);
    }
}

#[test]
fn keeps_have_passages_courtyards_loops_and_secrets() {
    let keeps = keeps();
    let share = |has: &dyn Fn(&Layout) -> bool| keeps.iter().filter(|keep| has(keep)).count();
    assert!(share(&|keep| keep.floor_cells().any(|cell| keep.room_at(cell).is_none())) > 85);
    let windows = |keep: &Layout| {
        keep.partitions().filter(|partition| partition.kind == PartitionKind::Window).count()
    };
    assert!(share(&|keep| windows(keep) >= 4) > 60);
    assert!(share(&|keep| keep.metrics()[Metric::Loops] > 0) > 95);
    assert!(share(&|keep| keep.metrics()[Metric::Secrets] > 0) > 30);
}

#[test]
fn the_boss_room_varies_in_shape_and_place() {
    let (mut shapes, mut quarters) = (BTreeSet::new(), BTreeSet::new());
    for layout in keeps() {
        let boss = layout.boss_room().unwrap();
        let corner = bounds(boss).min;
        shapes.insert(Vec::from_iter(
            boss.cells.iter().map(|cell| cell.offset(-corner.x, -corner.y)),
        ));
        quarters.insert((
            2 * boss.center.x / layout.width() as i32,
            2 * boss.center.y / layout.height() as i32,
        ));
    }
    assert!(shapes.len() > 20 && quarters.len() == 4, "{} shapes in {quarters:?}", shapes.len());
}

#[test]
fn any_number_of_rooms_fits_the_default_size() {
    for (seed, rooms) in (0..).zip((2..40).chain([100, 500])) {
        let mut recipe = usual(seed);
        recipe.set(Setting::Rooms, Some(rooms)).unwrap();
        (recipe.width, recipe.height) = recipe.default_size();
        rules::generate_and_check(&recipe);
    }
}

#[test]
fn every_recipe_is_written_as_version_3() {
    let plain = Recipe::new(Generator::Rooms);
    let mut wide = plain.clone();
    wide.set(Setting::BossGateWidth, Some(3)).unwrap();
    for recipe in [plain, wide, usual(1)] {
        assert!(recipe.to_toml().starts_with("version = 3"));
        assert_eq!(Recipe::from_toml(recipe.to_toml().as_bytes()).unwrap(), recipe);
    }
}

#[test]
#[ignore = "takes about a minute"]
fn ten_thousand_keeps_of_the_default_size() {
    for seed in 0..10_000 {
        let mut recipe = usual(seed);
        recipe.set(Setting::Locks, Some(seed as u32 % 4)).unwrap();
        rules::generate_and_check(&recipe);
    }
}

#[test]
fn a_large_keep_fills_its_map() {
    for seed in 0..12 {
        let mut recipe = usual(seed);
        (recipe.width, recipe.height) = (450, 450);
        let rooms = generate(&recipe).unwrap().rooms().len();
        assert!(rooms > 5000, "seed {seed} has {rooms} rooms");
    }
}

#[test]
fn a_short_passage_has_no_gates_back_to_back() {
    rules::generate_and_check(&usual(3616));
}
