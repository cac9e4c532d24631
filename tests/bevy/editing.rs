//! The live scene under random edits.

use bevy::math::Affine3A;
use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use undercroft::Assembly;
use undercroft::assembly::Placed;
use undercroft::edit::{Edit, History, LevelEdit};
use undercroft::layout::{Cell, Layout, Level, Region};
use undercroft::plugin::{
    Dungeon, DungeonGate, DungeonKey, DungeonLayout, DungeonPiece, DungeonRoom,
};
use undercroft::recipe::Setting;

use crate::game::{Game, recipe};

fn random_edit(layout: &Layout, rng: &mut ChaCha8Rng) -> LevelEdit {
    let level = rng.random_range(0..layout.count());
    let layout = &layout[level];
    let cell = Cell::new(
        rng.random_range(0..layout.width() as i32),
        rng.random_range(0..layout.height() as i32),
    );
    let cells = Region::between(cell, cell.offset(rng.random_range(0..4), rng.random_range(0..3)))
        .cells()
        .collect();
    let room = layout.rooms()[rng.random_range(0..layout.rooms().len())].id;
    let doorways = layout.doorways();
    let edit = match rng.random_range(0..11) {
        0..3 => Edit::Paint(cells),
        3..5 => Edit::Erase(cells),
        5 => Edit::ToggleGate(doorways[rng.random_range(0..doorways.len())].cell),
        6 => Edit::SetStart(room),
        7 => Edit::Grow(cell.offset(rng.random_range(-20..20), rng.random_range(-20..20)).into()),
        8 => Edit::ToggleSecret(doorways[rng.random_range(0..doorways.len())].cell),
        9 => Edit::Refurnish(rng.random()),
        _ => Edit::SetBoss(room),
    };
    edit.on(level)
}

fn in_order(pieces: impl Iterator<Item = Placed>) -> Vec<String> {
    let mut pieces: Vec<String> = pieces.map(|placed| format!("{placed:?}")).collect();
    pieces.sort();
    pieces
}

fn assert_scene_is_fresh(game: &mut Game, root: Entity) {
    let dungeon = game.dungeon(root);
    let (layout, kit, options) =
        (dungeon.layout().clone(), dungeon.kit().clone(), dungeon.options());
    for (index, level) in layout.iter().enumerate() {
        let fresh = Assembly::of_region(level, &kit, options, level.region().grown(1));
        let lowered = Affine3A::from_translation(Vec3::Y * kit.floor_of_level(index));
        let mut live = Vec::new();
        for (piece, pose) in game.all::<(&DungeonPiece, &GlobalTransform)>() {
            if piece.level == index {
                assert!(pose.affine().abs_diff_eq(lowered * piece.transform(), 1e-3));
                let mut placed = **piece;
                placed.level = 0;
                live.push(placed);
            }
        }
        assert!(
            in_order(live.into_iter()) == in_order(fresh.pieces().iter().copied()),
            "level {index} is stale"
        );
    }
    let total = |count: fn(&Level) -> usize| layout.iter().map(count).sum::<usize>();
    assert_eq!(game.all::<&DungeonGate>().len(), total(|level| level.gates().len()));
    assert_eq!(game.all::<&DungeonKey>().len(), total(|level| level.keys().len()));
    for room in game.all::<&DungeonRoom>() {
        assert_eq!(layout[room.level][room.id].role, room.role);
    }
}

#[test]
fn the_live_scene_equals_a_fresh_assembly_and_undo_restores_the_original() {
    for seed in 0..3 {
        let (mut game, mut history, mut rng) =
            (Game::new(), History::default(), ChaCha8Rng::seed_from_u64(seed));
        let mut recipe = recipe(seed);
        recipe.set(Setting::Locks, Some(2)).unwrap();
        recipe.set(Setting::Levels, Some(1 + seed as u32)).unwrap();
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
        assert_ne!(*game.dungeon(root).layout(), original);

        while history.can_undo() {
            game.world_mut()
                .get_mut::<Dungeon>(root)
                .unwrap()
                .edit(|layout| history.undo(layout).unwrap());
        }
        game.settle();
        assert_eq!(*game.dungeon(root).layout(), original);
        assert_scene_is_fresh(&mut game, root);
    }
}
