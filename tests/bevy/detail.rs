//! What the camera changes: stand-ins, the cutaway and the lamps.

use bevy::prelude::*;
use undercroft::kit::Role;
use undercroft::layout::Facing;
use undercroft::plugin::{
    DungeonGate, DungeonLayout, DungeonLight, DungeonOptions, DungeonPiece, DungeonView,
};

use crate::game::{Game, recipe};

fn looking_from(position: Vec3, at: Vec3) -> Transform {
    Transform::from_translation(position).looking_at(at, Vec3::Y)
}

#[test]
fn far_pieces_give_way_to_stand_ins_but_gates_stay_entities() {
    let mut game = Game::new();
    let mut large = recipe(1);
    (large.width, large.height) = (160, 160);
    let camera =
        game.build((Camera3d::default(), looking_from(Vec3::new(0.0, 600.0, 1.0), Vec3::ZERO)));
    let root = game.build(DungeonLayout::from(large));
    let layout = game.dungeon(root).layout().clone();
    let walls = |game: &mut Game| -> Vec<_> {
        game.all::<&DungeonPiece>()
            .iter()
            .filter(|piece| piece.role == Role::Wall)
            .filter_map(|piece| piece.side())
            .collect()
    };

    assert_eq!(walls(&mut game).len(), 0);
    assert_eq!(game.all::<&DungeonGate>().len(), layout.gates().len());
    assert_eq!(game.dungeon(root).piece_count(0, Role::Wall), layout.wall_edges().len());

    game.set(camera, looking_from(Vec3::new(0.0, 20.0, 1.0), Vec3::ZERO));
    let near = walls(&mut game);
    assert!(
        layout
            .wall_edges()
            .iter()
            .filter(|edge| edge.cell.x < 20 && edge.cell.y < 20)
            .all(|edge| near.contains(edge))
    );
    assert!(near.len() < layout.wall_edges().len() / 2);

    let mut in_full = DungeonView::default();
    in_full.stand_ins_below = 0.0;
    game.set(root, in_full);
    assert_eq!(walls(&mut game).len(), layout.wall_edges().len());
}

#[test]
fn the_cutaway_follows_the_camera() {
    let mut game = Game::new();
    let mut view = DungeonView::default();
    view.cutaway = true;
    let camera = game.build(Camera3d::default());
    game.build((DungeonLayout::from(recipe(1)), view));

    for (from, near_side) in
        [(Vec3::new(0.0, 50.0, 50.0), Facing::South), (Vec3::new(-50.0, 50.0, 0.0), Facing::West)]
    {
        game.set(camera, looking_from(from, Vec3::ZERO));
        for (wall, transform) in game
            .all::<(&DungeonPiece, &Transform)>()
            .iter()
            .filter(|found| found.0.role == Role::Wall)
        {
            assert_eq!(transform.scale.y < 0.5, wall.facing == Some(near_side), "{wall:?}");
        }
    }
}

#[test]
fn lamps_keep_to_their_budget_near_the_camera() {
    let mut game = Game::new();
    let mut light = DungeonLight::default();
    (light.lamps, light.shadows) = (5, 2);
    let eye = Vec3::new(35.0, 8.0, 30.0);
    let camera = game.build((Camera3d::default(), Transform::from_translation(eye)));
    game.build((DungeonLayout::from(recipe(1)), light));

    let lamps = game.all::<(&PointLight, &Transform)>();
    assert_eq!(
        (lamps.len(), lamps.iter().filter(|lamp| lamp.0.shadow_maps_enabled).count()),
        (5, 2)
    );
    assert!(lamps.iter().all(|lamp| lamp.1.translation.distance(eye) < 25.0));
    game.set(camera, Transform::from_xyz(0.0, 500.0, 0.0));
    assert_eq!(game.all::<&PointLight>().len(), 0);
}

#[test]
fn from_inside_far_rooms_are_hidden_and_what_the_game_hid_stays_hidden() {
    let mut game = Game::new();
    let (mut view, mut options) = (DungeonView::default(), DungeonOptions::default());
    (view.hide_unseen, options.ceiling) = (true, true);
    let above = looking_from(Vec3::new(0.0, 50.0, 1.0), Vec3::ZERO);
    let camera = game.build((Camera3d::default(), above));
    let root = game.build((DungeonLayout::from(recipe(1)), view, options));
    let layout = game.dungeon(root).layout().clone();
    let [start, boss] = [layout.start_room(), layout.boss_room()].map(|room| room.unwrap().center);
    let is_hidden = |game: &Game, piece: Entity| {
        let world = game.world();
        let patch = world.get::<ChildOf>(piece).unwrap().parent();
        [piece, patch].iter().any(|&entity| world.get(entity) == Some(&Visibility::Hidden))
    };
    let world = game.world_mut();
    let floors = [start, boss, boss.offset(1, 0), boss.offset(0, 1)].map(|cell| {
        let mut pieces = world.query::<(Entity, &DungeonPiece)>();
        pieces
            .iter(world)
            .find(|(_, piece)| (piece.role, piece.cell) == (Role::Floor, cell))
            .unwrap()
            .0
    });
    game.set(floors[2], Visibility::Hidden);

    let within = |cell| Transform::from_translation(game.dungeon(root).position_of(cell) + Vec3::Y);
    let (in_start, in_boss) = (within(start), within(boss));
    game.set(camera, in_start);
    // This one is out of sight already.
    game.set(floors[3], Visibility::Hidden);
    for (pose, expected) in [
        (in_start, [false, true, true, true]),
        (in_boss, [true, false, true, true]),
        (above, [false, false, true, true]),
    ] {
        game.set(camera, pose);
        assert_eq!(floors.map(|floor| is_hidden(&game, floor)), expected);
    }
}
