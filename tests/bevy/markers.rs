//! Markers as entities, a game's own scenes, and the news of each piece.

use bevy::prelude::*;
use undercroft::assembly::{MarkerDensity, Options};
use undercroft::edit::{Edit, History};
use undercroft::kit::{Role, Tag};
use undercroft::play::markers;
use undercroft::plugin::*;

use crate::game::{Game, adventure, recipe};

#[derive(Component)]
struct Chest;

#[derive(Component)]
struct Goblin;

fn marked() -> DungeonOptions {
    let mut options = Options::default();
    options.markers = MarkerDensity::all(1.0);
    DungeonOptions(options)
}

fn assert_follows(game: &mut Game, root: Entity) {
    let dungeon = game.dungeon(root);
    let mut wanted = markers(dungeon.layout(), dungeon.kit(), dungeon.options());
    let mut found = game.all::<(&DungeonMarker, &GlobalTransform)>();
    wanted.sort_by_key(|marker| marker.cell.on(marker.level));
    found.sort_by_key(|(marker, _)| marker.cell.on(marker.level));
    assert!(!wanted.is_empty());
    assert_eq!(found.len(), wanted.len());
    for ((found, pose), wanted) in found.iter().zip(wanted) {
        assert_eq!(
            (&found.name, found.room, found.depth),
            (&wanted.name, wanted.room, wanted.depth)
        );
        assert!(pose.translation().distance(wanted.position) < 1e-3);
    }
}

#[test]
fn markers_follow_the_options_the_kit_and_the_levels() {
    let mut game = Game::new();
    let root = game.build(DungeonLayout::from(adventure(1)));
    assert_eq!(game.all::<&DungeonMarker>().len(), 0);
    game.set(root, marked());
    for kit in ["stone", "outpost"] {
        game.set(root, DungeonKit::from(kit));
        assert_follows(&mut game, root);
    }
}

#[test]
fn an_edit_adds_its_marker_and_leaves_the_others_their_entities() {
    let mut game = Game::new();
    let root = game.build((DungeonLayout::from(recipe(2)), marked()));
    let before =
        Vec::from_iter(game.all::<(Entity, &DungeonMarker)>().iter().map(|marker| marker.0));
    game.world_mut().get_mut::<Dungeon>(root).unwrap().edit(|layout| {
        let edit = Edit::SetMarkers(layout[0].start().unwrap(), vec!["merchant".into()]);
        History::default().apply(layout, edit).unwrap()
    });
    game.settle();
    assert_follows(&mut game, root);
    assert_eq!(game.all::<&DungeonMarker>().len(), before.len() + 1);
    assert!(before.iter().all(|&entity| game.world().get_entity(entity).is_ok()));
}

#[test]
fn own_scenes_take_the_place_of_a_tag_and_stand_on_markers() {
    let mut game = Game::new();
    let root = game.build((DungeonLayout::from(adventure(0)), marked()));
    let scenes =
        DungeonScenes::default().for_tag("Treasure", || Chest).for_marker("enemy", || Goblin);
    game.set(root, scenes);
    let kit = game.all::<&Dungeon>()[0].kit().clone();
    let pieces = game.all::<(&DungeonPiece, Has<Mesh3d>, Option<&Children>)>();
    let treasure = Vec::from_iter(
        pieces.iter().filter(|piece| kit.piece(piece.0.piece).tag == Some(Tag::Treasure)),
    );
    assert!(
        !treasure.is_empty()
            && treasure.iter().all(|piece| !piece.1 && piece.2.unwrap().len() == 1)
    );
    let chests = treasure.len();
    let enemies =
        game.all::<&DungeonMarker>().iter().filter(|marker| marker.name == "enemy").count();
    assert_eq!((game.all::<&Chest>().len(), game.all::<&Goblin>().len()), (chests, enemies));

    // One that the game has slain stays so when only the view changes.
    let slain = game.all::<(Entity, &Goblin)>()[0].0;
    game.world_mut().despawn(slain);
    let mut view = DungeonView::default();
    view.hidden.push(Role::Torch);
    game.set(root, view);
    assert_eq!(game.all::<&Goblin>().len(), enemies - 1);

    game.set(root, DungeonScenes::default());
    assert_eq!((game.all::<&Chest>().len(), game.all::<&Goblin>().len()), (0, 0));
}

#[test]
fn a_game_is_told_of_each_piece_with_its_room() {
    #[derive(Component)]
    struct Told(bool);

    let mut game = Game::new();
    game.add_observer(
        |spawned: On<PieceSpawned>, dungeons: Query<&Dungeon>, mut commands: Commands| {
            let layout = dungeons.get(spawned.dungeon).unwrap().layout();
            if spawned.placed.role == Role::Floor {
                let room = layout.room_at(spawned.placed.cell).map(|room| (room.id, room.role));
                assert_eq!(spawned.room.map(|room| (room.id, room.role)), room);
            }
            commands.entity(spawned.entity).insert(Told(spawned.room.is_some()));
        },
    );
    game.build(DungeonLayout::from(recipe(1)));
    let told = Vec::from_iter(
        game.all::<(&DungeonPiece, Option<&Told>)>().iter().map(|piece| piece.1.unwrap().0),
    );
    assert!(told.contains(&true) && told.contains(&false));
}
