//! A dungeon of several levels, in a game.

use bevy::prelude::*;
use undercroft::Recipe;
use undercroft::edit::{Edit, History};
use undercroft::kit::Role;
use undercroft::plugin::{
    Dungeon, DungeonKit, DungeonLayout, DungeonLevel, DungeonRoom, SpawnPoint,
};
use undercroft::recipe::Setting;

use crate::game::{Game, recipe};

fn of_levels(count: u32) -> Recipe {
    let mut recipe = recipe(2);
    recipe.set(Setting::Levels, Some(count)).unwrap();
    recipe
}

fn level_entities(game: &Game, root: Entity) -> Vec<Entity> {
    (0..).map_while(|level| game.dungeon(root).level_entity(level)).collect()
}

#[test]
fn one_root_has_each_level_a_storey_below_the_last() {
    let mut game = Game::new();
    let root = game.build(DungeonLayout::from(of_levels(3)));
    let before = level_entities(&game, root);
    assert_eq!((before.len(), game.all::<&SpawnPoint>().len()), (3, 2));
    assert_eq!((game.all::<&Dungeon>().len(), game.heard().ready.len()), (1, 1));

    game.set(root, DungeonKit::from("outpost"));
    assert_eq!(level_entities(&game, root), before);
    let storey = game.dungeon(root).kit().storey_height();
    for (level, &entity) in (0_u8..).zip(&before) {
        assert_eq!(game.position(entity).y, -f32::from(level) * storey);
    }

    game.set(root, DungeonLayout::from(of_levels(2)));
    assert_eq!(level_entities(&game, root).len(), 2);
    assert!(game.world().get_entity(before[2]).is_err());
}

#[test]
fn an_edit_adds_and_removes_a_level() {
    let (mut game, mut history) = (Game::new(), History::default());
    let root = game.build(DungeonLayout::from(recipe(2)));
    let rooms = game.all::<&DungeonRoom>().len();
    for (edit, levels) in [(Edit::AddLevel, 2), (Edit::RemoveLevel, 1)] {
        let mut dungeon = game.world_mut().get_mut::<Dungeon>(root).unwrap();
        dungeon.edit(|layout| history.apply(layout, edit).unwrap());
        game.settle();
        assert_eq!(game.all::<&DungeonLevel>().len(), levels);
        assert_eq!(game.all::<&DungeonRoom>().len(), rooms + levels - 1);
        let lowest = &game.dungeon(root).layout()[levels - 1];
        assert_eq!(
            game.dungeon(root).piece_count(levels - 1, Role::Wall),
            lowest.wall_edges().len()
        );
    }
}
