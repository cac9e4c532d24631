//! The `shapes` setting: towers, octagons, apses and cut corners.

use rayon::prelude::*;
use undercroft::edit::reroll;
use undercroft::generate::generate;
use undercroft::layout::{Region, Room};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Level, Recipe};

use super::walls::{assert_curves_are_whole, is_round, is_shaped, outline_of};
use super::{rules, varied};
use crate::design::describe;

const BUILDERS: [Generator; 3] = [Generator::Keep, Generator::Rooms, Generator::Lines];

fn usual(generator: Generator, seed: u64, settings: &[(Setting, u32)]) -> Recipe {
    let mut recipe = Recipe::new(generator);
    recipe.seed = seed;
    for &(setting, value) in settings {
        recipe.set(setting, Some(value)).unwrap();
    }
    (recipe.width, recipe.height) = recipe.default_size();
    recipe
}

fn towers(level: &Level) -> Vec<&Room> {
    let all = Region::around(level.floor_cells()).unwrap().grown(-4);
    let is_in_a_corner = |room: &&Room| {
        !(all.min.x..=all.max.x).contains(&room.center.x)
            && !(all.min.y..=all.max.y).contains(&room.center.y)
    };
    level.rooms().iter().filter(is_in_a_corner).filter(|room| is_round(level, room)).collect()
}

#[test]
fn a_layout_with_shapes_keeps_every_rule() {
    for generator in BUILDERS {
        (0..8).into_par_iter().for_each(|seed| {
            let mut recipe = varied(generator, seed);
            recipe.set(Setting::Shapes, Some(100 - seed as u32 * 12)).unwrap();
            let layout = generate(&recipe).unwrap();
            rules::check(&recipe, &layout);
            assert_curves_are_whole(&layout);
        });
    }
}

#[test]
fn no_shapes_is_the_same_as_leaving_them_out() {
    for generator in BUILDERS.into_iter().chain([Generator::Flow]) {
        let [none, unset] = [&[(Setting::Shapes, 0)][..], &[]]
            .map(|settings| generate(&usual(generator, 3, settings)).unwrap());
        assert!(none.is_square() && none.rooms() == unset.rooms() && none.gates() == unset.gates());
    }
}

#[test]
fn about_that_share_of_the_rooms_gets_a_shape() {
    for generator in BUILDERS.into_iter().chain([Generator::Flow]) {
        let percent = |asked| {
            let (mut shaped, mut all) = (0, 0);
            for seed in 0..8 {
                let layout =
                    generate(&usual(generator, seed, &[(Setting::Shapes, asked)])).unwrap();
                shaped += layout.rooms().iter().filter(|room| is_shaped(&layout, room)).count();
                all += layout.rooms().len();
            }
            100 * shaped / all
        };
        let (few, many) = (percent(20), percent(60));
        assert!(
            (15..=30).contains(&few) && (30..=68).contains(&many),
            "{generator}: {few}, {many}"
        );
    }
}

#[test]
fn a_castle_has_four_round_towers_and_an_apse_whatever_its_stairs_and_relief() {
    let settings =
        [(Setting::Shapes, 60), (Setting::Levels, 2), (Setting::Relief, 100), (Setting::Locks, 2)];
    for seed in 0..12 {
        let layout = generate(&usual(Generator::Keep, seed, &settings)).unwrap();
        assert_eq!(layout.problems(), []);
        for level in layout.iter() {
            assert_eq!(towers(level).len(), 4, "seed {seed}");
            assert!(level.has_relief());
            assert_curves_are_whole(level);
        }
        let boss = layout[1].boss_room().unwrap();
        assert!(is_shaped(&layout[1], boss));
        assert!(boss.cells.iter().any(|&cell| layout[1].floor_height(cell) > 0), "it has a dais");
    }
}

#[test]
fn a_castle_has_just_as_many_rooms_as_are_asked_for() {
    for (seed, rooms) in (0..).zip((2..40).chain([150])) {
        let recipe =
            usual(Generator::Keep, seed, &[(Setting::Shapes, 60), (Setting::Rooms, rooms)]);
        let layout = generate(&recipe).unwrap();
        rules::check(&recipe, &layout);
        assert!(rooms < 12 || towers(&layout).len() == 4, "{rooms} rooms");
    }
}

#[test]
fn a_pinned_tower_stays_round_through_a_reroll() {
    let mut recipe = usual(Generator::Keep, 1, &[(Setting::Shapes, 60)]);
    let layout = generate(&recipe).unwrap();
    let tower = towers(&layout)[0].clone();
    let mut pinned = layout.clone();
    describe(&mut pinned, tower.id, |details| details.is_pinned = true);
    for seed in 2..6 {
        recipe.seed = seed;
        let new = reroll(&pinned, &recipe).unwrap();
        assert_eq!(
            outline_of(&new, new.room_at(tower.center).unwrap()),
            outline_of(&layout, &tower)
        );
    }
}
