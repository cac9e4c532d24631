//! Kits and layouts through the asset server.

use bevy::prelude::*;
use undercroft::plugin::{DungeonKit, DungeonLayout};
use undercroft::{Kit, Layout};

use crate::game::{Game, recipe};

fn load<A: Asset>(game: &Game, path: &'static str) -> Handle<A> {
    game.world().resource::<AssetServer>().load(path)
}

#[test]
fn a_kit_and_a_map_load_from_assets() {
    let mut game = Game::new();
    let root = game.build((
        DungeonLayout::Asset(load(&game, "maps/crypt.txt")),
        DungeonKit::Asset(load(&game, "kits/mine/kit.toml")),
    ));
    assert_eq!(game.heard().failures, [""; 0]);
    assert!(game.dungeon(root).kit().pieces() == Kit::built_in("mine").unwrap().pieces());
    assert_eq!(game.dungeon(root).layout().width(), 21);
}

#[test]
fn a_changed_asset_rebuilds_the_dungeon() {
    let folder = tempfile::tempdir().unwrap();
    let save =
        |seed| std::fs::write(folder.path().join("level.toml"), recipe(seed).to_toml()).unwrap();
    save(1);
    let mut game = Game::with_assets(folder.path());
    let root = game.build(DungeonLayout::Asset(load(&game, "level.toml")));
    assert_eq!(game.dungeon(root).layout().recipe(), Some(&recipe(1)));

    save(2);
    game.world().resource::<AssetServer>().reload("level.toml");
    game.run_until(|game| game.heard().ready.len() == 2);
    assert_eq!(game.dungeon(root).layout().recipe(), Some(&recipe(2)));
}

#[test]
fn a_missing_refused_or_incomplete_asset_is_a_failure_and_not_a_wait() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("assets/kits/mine/kit.toml", folder.path().join("kit.toml")).unwrap();
    let mut game = Game::with_assets(folder.path());
    game.build(DungeonLayout::Asset(load::<Layout>(&game, "missing.txt")));
    game.build(DungeonLayout::Asset(load::<Layout>(&game, "../outside.txt")));
    game.build((DungeonLayout::from(recipe(1)), DungeonKit::Asset(load(&game, "kit.toml"))));

    let [missing, refused, incomplete] = &game.heard().failures[..] else {
        panic!("heard {:?}", game.heard().failures)
    };
    assert!(missing.contains("missing.txt"), "{missing}");
    assert!(refused.contains("refused"), "{refused}");
    assert!(incomplete.contains(".glb"), "{incomplete}");
}
