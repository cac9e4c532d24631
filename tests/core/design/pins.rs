//! Rerolling round pinned rooms.

use rayon::prelude::*;
use strum::VariantArray;
use undercroft::assembly::Furniture;
use undercroft::check::Checker;
use undercroft::edit::{Edit, History, reroll};
use undercroft::generate::generate;
use undercroft::layout::Room;
use undercroft::recipe::{Generator, Setting};
use undercroft::{Kit, Layout, Recipe};

use super::{apply, describe, kit};

/// The dungeon of `recipe` with two rooms of its top level pinned, which are called 0 and 1.
fn pinned(recipe: &Recipe, kit: &Kit) -> Layout {
    let mut dungeon = generate(recipe).unwrap();
    let (layout, seed) = (&mut dungeon, recipe.seed as usize);
    let count = layout.rooms().len();
    for (name, index) in [seed % count, (seed + 1 + seed / 3 % 2) % count].into_iter().enumerate() {
        let Room { id, center, .. } = layout.rooms()[index];
        let furniture = Furniture::at(center, layout, kit, Default::default());
        apply(layout, furniture.into_edit());
        apply(layout, Edit::SetMarkers(center, vec!["loot".into()]));
        describe(layout, id, |details| {
            (details.is_pinned, details.name) = (true, Some(name.to_string()))
        });
    }
    dungeon
}

fn rerolls(seeds: std::ops::Range<u64>) {
    let kit = kit("stone");
    let checker = Checker::new(&kit);
    seeds.into_par_iter().for_each(|seed| {
        let generator = Generator::VARIANTS[seed as usize % Generator::VARIANTS.len()];
        let mut recipe = Recipe::new(generator);
        recipe.seed = seed;
        recipe.set(Setting::Locks, Some(seed as u32 % 2)).unwrap();
        recipe.set(Setting::Levels, Some(1 + u32::from(seed % 4 == 3))).unwrap();
        let old = pinned(&recipe, &kit);
        recipe.seed += 1000;
        let new =
            reroll(&old, &recipe).unwrap_or_else(|error| panic!("{generator} {seed}: {error}"));
        assert_ne!(new[0].wall_edges(), old[0].wall_edges());
        let found = checker.check(&new, Default::default());
        assert!(found.iter().all(|finding| finding.by_hand), "{generator} {seed}: {found:?}");
        for name in ["0", "1"] {
            let contents = |layout: &Layout| {
                let room = layout.room_named(name).unwrap();
                let corner =
                    if generator == Generator::Flow { room.center } else { Default::default() };
                let own = |cell: undercroft::Cell| {
                    room.cells.contains(&cell).then(|| cell.offset(-corner.x, -corner.y))
                };
                let props = Vec::from_iter(
                    layout
                        .props()
                        .iter()
                        .filter_map(|prop| Some((own(prop.cell)?, prop.model.clone()))),
                );
                let markers =
                    Vec::from_iter(layout.markers().iter().filter_map(|marker| own(marker.cell)));
                (room.role, own(room.center), props, markers)
            };
            assert_eq!(contents(&new), contents(&old), "{generator} {seed}");
        }
        assert_eq!(Layout::from_json(new.to_json()).unwrap(), new);
        let (mut levels, mut history) = (old.clone(), History::default());
        history.replace(&mut levels, new.clone());
        assert_eq!(levels, new);
        history.undo(&mut levels);
        assert_eq!(levels, old);
    });
}

#[test]
fn pinned_rooms_stay_and_the_rest_is_new_and_sound() {
    rerolls(0..25);
}

#[test]
#[ignore = "slow"]
fn five_hundred_rerolls() {
    rerolls(0..500);
}
