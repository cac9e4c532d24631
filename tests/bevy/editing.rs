//! The live scene under random edits.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use undercroft::Assembly;
use undercroft::assembly::Placed;
use undercroft::edit::{Edit, History};
use undercroft::layout::{Cell, Layout, Region};
use undercroft::plugin::{
    Dungeon, DungeonGate, DungeonKey, DungeonLayout, DungeonPiece, DungeonRoom,
};
use undercroft::recipe::Setting;

use crate::game::{Game, recipe};

fn random_edit(layout: &Layout, rng: &mut ChaCha8Rng) -> Edit {
    let cell = Cell::new(
        rng.random_range(0..layout.width() as i32),
        rng.random_range(0..layout.height() as i32),
    );
    let cells = Region::between(cell, cell.offset(rng.random_range(0..4), rng.random_range(0..3)))
        .cells()
        .collect();
    let room = layout.rooms()[rng.random_range(0..layout.rooms().len())].id;
    let doorways = layout.doorways();
    match rng.random_range(0..11) {
        0..3 => Edit::Paint(cells),
        3..5 => Edit::Erase(cells),
        5 => Edit::ToggleGate(doorways[rng.random_range(0..doorways.len())].cell),
        6 => Edit::SetStart(room),
        7 => Edit::Grow(cell.offset(rng.random_range(-20..20), rng.random_range(-20..20)).into()),
        8 => Edit::ToggleSecret(doorways[rng.random_range(0..doorways.len())].cell),
        9 => Edit::Refurnish(rng.random()),
        _ => Edit::SetBoss(room),
    }
}

fn in_order(pieces: impl Iterator<Item = Placed>) -> Vec<String> {
    let mut pieces: Vec<String> = pieces.map(|placed| format!("{placed:?}")).collect();
    pieces.sort();
    pieces
}

fn assert_scene_is_fresh(game: &mut Game, root: Entity) {
    let dungeon = game.dungeon(root);
    let (layout, fresh) = (
        dungeon.layout().clone(),
        Assembly::new(dungeon.layout(), dungeon.kit(), dungeon.options()),
    );
    let live = game.all::<(&DungeonPiece, &GlobalTransform)>();
    assert!(live.iter().all(|(piece, at)| at.affine().abs_diff_eq(piece.transform(), 1e-3)));
    assert!(
        in_order(live.iter().map(|it| **it.0)) == in_order(fresh.pieces().iter().copied()),
        "the scene is stale"
    );
    assert_eq!(game.all::<&DungeonGate>().len(), layout.gates().len());
    assert_eq!(game.all::<&DungeonKey>().len(), layout.keys().len());
    assert!(
        game.all::<&DungeonRoom>()
            .iter()
            .all(|room| layout.room(room.id).is_some_and(|it| it.role == room.role))
    );
}

#[test]
fn the_live_scene_equals_a_fresh_assembly_and_undo_restores_the_original() {
    for seed in 0..3 {
        let (mut game, mut history, mut rng) =
            (Game::new(), History::default(), ChaCha8Rng::seed_from_u64(seed));
        let mut recipe = recipe(seed);
        recipe.set(Setting::Locks, Some(2)).unwrap();
        let root = game.build(DungeonLayout::from(recipe));
        let original = Layout::clone(game.dungeon(root).layout());

        for _ in 0..15 {
            // Some edits arrive while the last one is still being built.
            for _ in 0..rng.random_range(1..4) {
                let mut dungeon = game.world_mut().get_mut::<Dungeon>(root).unwrap();
                dungeon.edit(|layout| {
                    history.apply(layout, random_edit(layout, &mut rng)).unwrap_or_default()
                });
                game.update();
            }
            game.settle();
            assert_scene_is_fresh(&mut game, root);
        }
        assert_ne!(**game.dungeon(root).layout(), original);

        while history.can_undo() {
            game.world_mut()
                .get_mut::<Dungeon>(root)
                .unwrap()
                .edit(|layout| history.undo(layout).unwrap());
        }
        game.settle();
        assert_eq!(**game.dungeon(root).layout(), original);
        assert_scene_is_fresh(&mut game, root);
    }
}
