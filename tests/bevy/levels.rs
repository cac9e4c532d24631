//! A dungeon of several levels, in a game.

use bevy::prelude::*;
use undercroft::Recipe;
use undercroft::plugin::{DungeonKit, DungeonLayout, DungeonLevels, DungeonStack, SpawnPoint};
use undercroft::recipe::Setting;

use crate::game::{Game, recipe};

fn of_levels(count: u32) -> Recipe {
    let mut recipe = recipe(2);
    recipe.set(Setting::Levels, Some(count)).unwrap();
    recipe
}

fn roots(game: &Game, whole: Entity) -> Vec<Entity> {
    game.world().get::<DungeonStack>(whole).unwrap().entities().to_vec()
}

#[test]
fn each_level_is_a_dungeon_one_storey_below_the_last() {
    let mut game = Game::new();
    let whole = game.build(DungeonLevels::from(of_levels(3)));
    let before = roots(&game, whole);
    assert_eq!((before.len(), game.all::<&SpawnPoint>().len()), (3, 2));

    game.set(whole, DungeonKit::from("mine"));
    assert_eq!(roots(&game, whole), before);
    for (level, &root) in (0_u8..).zip(&before) {
        let (kit, pose) = (game.dungeon(root).kit(), game.world().get::<Transform>(root).unwrap());
        assert_eq!(kit.name(), "mine");
        assert_eq!(pose.translation.y, -f32::from(level) * kit.storey_height());
    }

    game.set(whole, DungeonLevels::from(of_levels(2)));
    assert_eq!(roots(&game, whole).len(), 2);
    assert!(game.world().get_entity(before[2]).is_err());
}

#[test]
fn the_component_for_one_level_names_that_for_several() {
    let mut game = Game::new();
    game.build(DungeonLayout::from(of_levels(2)));
    assert!(game.heard().failures[0].contains("DungeonLevels"), "{:?}", game.heard().failures);
}
