//! What the plugin spawns, and how it follows a game's changes.

use std::collections::BTreeSet;

use bevy::prelude::*;
use undercroft::generate::generate;
use undercroft::kit::Role;
use undercroft::layout::{GateKind, Side};
use undercroft::plugin::{
    Dungeon, DungeonGate, DungeonKit, DungeonLayout, DungeonOptions, DungeonPiece, DungeonRoom,
    GateState, SpawnPoint,
};

use crate::game::{Game, recipe};

fn boss_gates(game: &mut Game) -> Vec<Entity> {
    let gates = game.all::<(Entity, &DungeonGate)>();
    gates
        .into_iter()
        .filter(|(_, gate)| gate.kind == GateKind::Boss)
        .map(|(entity, _)| entity)
        .collect()
}

fn boss_is_reachable(dungeon: &Dungeon) -> bool {
    let layout = dungeon.layout();
    layout.reachable_from(layout.start().unwrap()).contains(layout.boss_room().unwrap().center)
}

fn poses_below(game: &mut Game, gate: Entity) -> Vec<Transform> {
    let world = game.world_mut();
    let mut children = world.query::<&Children>();
    children.query(world).iter_descendants(gate).map(|part| *world.get(part).unwrap()).collect()
}

#[test]
fn each_wall_edge_has_one_wall_on_its_side_turned_to_the_floor() {
    let mut game = Game::new();
    let root = game.build((DungeonLayout::from(recipe(3)), DungeonKit::from("mine")));
    let (edges, size) =
        (game.dungeon(root).layout().wall_edges(), game.dungeon(root).kit().cell_size());

    let mut found = Vec::new();
    for (piece, transform) in game
        .all::<(&DungeonPiece, &GlobalTransform)>()
        .into_iter()
        .filter(|piece| piece.0.role == Role::Wall)
    {
        let edge = piece.side().unwrap();
        let ((dx, dy), cell) = (edge.facing.delta(), edge.cell);
        let outward = Vec3::new(dx as f32, 0.0, dy as f32);
        let middle = (Vec3::new(cell.x as f32, 0.0, cell.y as f32) + outward / 2.0) * size;
        assert!(transform.translation().distance(middle) < 0.01, "the wall of {edge} is misplaced");
        assert!(
            (transform.rotation() * Vec3::Z).distance(-outward) < 1e-3,
            "the wall of {edge} faces the rock"
        );
        found.push(edge);
    }
    found.sort();
    assert_eq!(found, edges);
}

#[test]
fn gates_rooms_and_spawn_points_are_entities_of_their_own() {
    let mut game = Game::new();
    let root = game.build(DungeonLayout::from(recipe(3)));
    let layout = game.dungeon(root).layout().clone();

    let level = game.dungeon(root).level_entity(0).unwrap();
    let gates = game.all::<(&DungeonGate, &ChildOf, &Children)>();
    assert!(gates.iter().all(|(_, parent, model)| parent.parent() == level && model.len() == 1));
    let sides: BTreeSet<Side> = gates.iter().map(|(gate, ..)| gate.side).collect();
    assert_eq!(sides, layout.gates().iter().map(|gate| gate.side()).collect());
    assert_eq!(game.all::<&DungeonRoom>().len(), layout.rooms().len());

    let start = game.dungeon(root).position_of(layout.start().unwrap());
    assert!(game.all::<(&SpawnPoint, &Transform)>().iter().any(|point| (
        *point.0,
        point.1.translation
    ) == (
        SpawnPoint::Player,
        start
    )));
}

#[test]
fn gates_are_spawned_after_the_walls() {
    #[derive(Resource, Default)]
    struct WallsSoFar(Vec<usize>);

    let mut game = Game::new();
    game.init_resource::<WallsSoFar>().add_observer(
        |_: On<Add, DungeonGate>, pieces: Query<&DungeonPiece>, mut seen: ResMut<WallsSoFar>| {
            seen.0.push(pieces.iter().filter(|piece| piece.role == Role::Wall).count());
        },
    );
    let root = game.build(DungeonLayout::from(recipe(3)));
    let layout = game.dungeon(root).layout();
    assert_eq!(
        game.world().resource::<WallsSoFar>().0,
        vec![layout.wall_edges().len(); layout.gates().len()]
    );
}

#[test]
fn closing_a_gate_moves_its_leaf_blocks_the_way_and_is_announced() {
    let mut game = Game::new();
    let mut layout = generate(&recipe(3)).unwrap();
    layout.set_all_gates_open(true);
    let root = game.build(DungeonLayout::from(layout));
    let gates = boss_gates(&mut game);
    let open = poses_below(&mut game, gates[0]);
    assert!(boss_is_reachable(game.dungeon(root)) && game.heard().gates.is_empty());

    for &gate in &gates {
        game.world_mut().entity_mut(gate).insert(GateState::Closed);
    }
    (0..3).for_each(|_| game.update());
    let moving = poses_below(&mut game, gates[0]);
    assert!(!boss_is_reachable(game.dungeon(root)));
    game.settle();
    let closed = poses_below(&mut game, gates[0]);

    assert!(open != moving && moving != closed && closed != open);
    assert_eq!(
        game.heard().gates,
        gates.iter().map(|&gate| (gate, GateState::Closed)).collect::<Vec<_>>()
    );
}

#[test]
fn a_kit_swap_keeps_the_layout_and_gates_and_never_leaves_a_gap() {
    let mut game = Game::new();
    let root = game.build(DungeonLayout::from(recipe(3)));
    let gate = boss_gates(&mut game)[0];
    let state = game.world().get::<GateState>(gate).unwrap().toggled();
    game.set(gate, state);
    let layout = game.dungeon(root).layout().clone();

    game.world_mut().entity_mut(root).insert(DungeonKit::from("mine"));
    game.run_until(|game| {
        let floors =
            game.all::<&DungeonPiece>().iter().filter(|piece| piece.role == Role::Floor).count();
        assert_eq!(floors, layout.floor_cells().count());
        game.dungeon(root).kit().name() == "mine"
    });
    assert_eq!(game.dungeon(root).layout(), &layout);
    assert_eq!(game.world().get(gate), Some(&state));
    assert_eq!(
        game.heard().ready.iter().map(|ready| ready.new_layout).collect::<Vec<_>>(),
        [true, false]
    );

    let mut bare = DungeonOptions::default();
    bare.0.props = 0.0;
    game.set(root, bare);
    assert_eq!(game.dungeon(root).piece_count(0, Role::Prop), 0);
    assert_eq!(game.dungeon(root).layout(), &layout);
}

#[test]
fn a_failure_is_announced_and_the_last_dungeon_stays() {
    let mut game = Game::new();
    let root = game.build(DungeonLayout::from(recipe(3)));
    let pieces = game.all::<&DungeonPiece>().len();

    let mut impossible = recipe(3);
    impossible.width = 5000;
    game.set(root, DungeonLayout::from(impossible));
    game.set(root, DungeonKit::from("no-such-kit"));
    let [size, kit] = &game.heard().failures[..] else {
        panic!("heard {:?}", game.heard().failures)
    };
    assert!(size.contains("4096") && kit.contains("no-such-kit"));
    assert_eq!(game.all::<&DungeonPiece>().len(), pieces);
}

#[test]
fn the_newest_request_wins() {
    let mut game = Game::new();
    let root = game.world_mut().spawn_empty().id();
    for seed in 0..6 {
        game.world_mut().entity_mut(root).insert(DungeonLayout::from(recipe(seed)));
        game.update();
    }
    game.settle();
    assert_eq!(*game.dungeon(root).layout(), generate(&recipe(5)).unwrap());
}

#[test]
fn dungeons_coexist_each_under_its_own_transform() {
    let mut game = Game::new();
    let here = game.build(DungeonLayout::from(recipe(3)));
    let there = game.build((DungeonLayout::from(recipe(3)), Transform::from_xyz(0.0, 50.0, 0.0)));
    let heights: Vec<f32> = game
        .all::<(&DungeonGate, &GlobalTransform)>()
        .iter()
        .map(|piece| piece.1.translation().y)
        .collect();
    assert_eq!(heights.iter().filter(|&&height| height == 50.0).count() * 2, heights.len());

    let gate = game.dungeon(there).layout().gates()[0];
    let entity = game.dungeon(there).gate_entity(gate.side()).unwrap();
    game.set(entity, if gate.open { GateState::Closed } else { GateState::Open });
    assert_eq!(
        [here, there].map(|root| game.dungeon(root).layout().gates()[0].open),
        [gate.open, !gate.open]
    );
}

/// Rerolls and swaps `rounds` times, and checks the counts each time the first dungeon comes back.
fn counts_stay_flat(rounds: u64) {
    let census = |game: &mut Game| {
        let world = game.world();
        let assets = [
            world.resource::<Assets<Mesh>>().len(),
            world.resource::<Assets<StandardMaterial>>().len(),
            world.resource::<Assets<Image>>().len(),
        ];
        (assets, game.all::<&Transform>().len())
    };
    let kits = ["stone", "mine"].map(|name| undercroft::Kit::built_in(name).unwrap());
    let dungeon = |round: u64| {
        (
            DungeonLayout::from(recipe(round % 10)),
            DungeonKit::from(kits[round as usize % 2].clone()),
        )
    };
    let mut game = Game::new();
    let root = game.build(dungeon(0));
    let first = census(&mut game);
    assert!(first.0[0] * 4 < first.1, "pieces share their meshes");
    for round in 1..=rounds {
        game.set(root, dungeon(round));
        if round % 10 == 0 {
            assert_eq!(census(&mut game), first, "after {round} rounds");
        }
    }
    game.world_mut().despawn(root);
    game.settle();
    assert_eq!(census(&mut game), ([0; 3], 0));
}

#[test]
fn entity_and_asset_counts_stay_flat_over_100_rerolls_and_kit_swaps() {
    counts_stay_flat(100);
}

#[test]
#[ignore = "slow; run it under a memory profiler"]
fn entity_and_asset_counts_stay_flat_over_1000_rerolls_and_kit_swaps() {
    counts_stay_flat(1000);
}

#[test]
fn either_side_of_a_wide_gate_moves_all_of_it() {
    let mut game = Game::new();
    let root = game
        .build(DungeonLayout::from(undercroft::Recipe::new(undercroft::recipe::Generator::Keep)));
    let mut sides = boss_gates(&mut game);
    sides.sort_by_key(|&gate| game.world().get::<DungeonGate>(gate).unwrap().side);
    let [first, second] = sides[..] else { panic!("{sides:?}") };
    let open = poses_below(&mut game, first);
    for (gate, state) in [(second, GateState::Closed), (first, GateState::Open)] {
        game.world_mut().entity_mut(gate).insert(state);
        game.settle();
        assert_eq!(
            [first, second].map(|gate| *game.world().get::<GateState>(gate).unwrap()),
            [state; 2]
        );
        assert_eq!(boss_is_reachable(game.dungeon(root)), state == GateState::Open);
        assert_eq!(poses_below(&mut game, first) == open, state == GateState::Open);
    }
}
