//! Avian's colliders are where the dungeon is, whatever is done to it.

use avian3d::prelude::*;
use bevy::prelude::*;
use undercroft::Cell;
use undercroft::assembly::ColliderKind;
use undercroft::edit::{Edit, History};
use undercroft::layout::Region;
use undercroft::plugin::*;

use crate::game::{Game, adventure, recipe};

/// What a ray meets first, and how far away.
fn hit(game: &mut Game, from: Vec3, toward: Vec3) -> Option<(ColliderKind, f32)> {
    game.ask(move |space: SpatialQuery, kinds: Query<&DungeonCollider>| {
        let hit =
            space.cast_ray(from, Dir3::new(toward).ok()?, toward.length(), true, &default())?;
        Some((**kinds.get(hit.entity).unwrap(), hit.distance))
    })
}

/// A ray falls on each cell of each level.
fn assert_floors_fit(game: &mut Game) {
    let mut spots = Vec::new();
    for (dungeon, pose) in game.all::<(&Dungeon, &GlobalTransform)>() {
        let height = 0.2 * dungeon.kit().wall_height();
        for (index, level) in dungeon.layout().iter().enumerate() {
            let cells =
                level.region().grown(3).cells().filter(|&cell| level.flight_at(cell).is_none());
            for cell in cells {
                let above = dungeon.position_of(cell.on(index)) + Vec3::Y * height;
                spots.push((pose.transform_point(above), level.is_floor(cell), height));
            }
        }
    }
    let mut floors = 0;
    for (from, is_floor, height) in spots {
        match hit(game, from, Vec3::NEG_Y * height * 1.1) {
            Some((ColliderKind::Floor, distance)) => {
                assert!(is_floor && (distance - height).abs() < 0.01, "{from}: {distance}");
                floors += 1;
            }
            other => assert_eq!(other.is_some(), is_floor, "{from}: {other:?}"),
        }
    }
    assert!(floors > 100);
}

#[test]
fn colliders_follow_rerolls_kit_swaps_and_the_root() {
    let mut game = Game::in_play();
    let whole = game.build(DungeonLayout::from(adventure(0)));
    let count = game.all::<&Collider>().len();
    assert_floors_fit(&mut game);
    game.set(whole, DungeonLayout::from(adventure(1)));
    assert_floors_fit(&mut game);
    game.set(whole, DungeonKit::from("outpost"));
    assert_floors_fit(&mut game);
    game.set(whole, Transform::from_xyz(5.0, 2.0, 1.0).with_rotation(Quat::from_rotation_y(0.7)));
    assert_floors_fit(&mut game);
    game.set(whole, (DungeonLayout::from(adventure(0)), DungeonKit::default()));
    assert_eq!(game.all::<&Collider>().len(), count);
    game.world_mut().despawn(whole);
    assert_eq!(game.all::<&Collider>().len(), 0);
}

#[test]
fn colliders_follow_an_edit_and_its_undoing() {
    let (mut game, mut history) = (Game::in_play(), History::default());
    let root = game.build(DungeonLayout::from(recipe(3)));
    let count = game.all::<&Collider>().len();
    let hall = Region::between(Cell::new(-4, 5), Cell::new(50, 8));
    let mut dungeon = game.world_mut().get_mut::<Dungeon>(root).unwrap();
    dungeon.edit(|layout| history.apply(layout, Edit::Paint(hall.cells().collect())).unwrap());
    game.settle();
    assert_floors_fit(&mut game);
    game.world_mut().get_mut::<Dungeon>(root).unwrap().edit(|layout| history.undo(layout).unwrap());
    game.settle();
    assert_floors_fit(&mut game);
    assert_eq!(game.all::<&Collider>().len(), count);
}

#[test]
fn a_gate_is_solid_when_shut_and_its_colliders_move_with_its_leaves() {
    let mut game = Game::in_play();
    game.build(DungeonLayout::from(adventure(1)));
    let gates = Vec::from_iter(game.all::<(Entity, &DungeonGate)>().iter().map(|gate| gate.0));
    let count_solid = |game: &mut Game| {
        let is_solid = |gate: &&Entity| {
            let pose = *game.world().get::<GlobalTransform>(**gate).unwrap();
            let met = hit(game, pose.transform_point(vec3(0.05, 1.2, -0.5)), *pose.back());
            matches!(met, Some((ColliderKind::Gate(_), _)))
        };
        gates.iter().filter(is_solid).count()
    };
    for (state, solid) in [(GateState::Closed, gates.len()), (GateState::Open, 0)] {
        gates.iter().for_each(|&gate| _ = game.world_mut().entity_mut(gate).insert(state));
        game.settle();
        assert_eq!(count_solid(&mut game), solid);
    }

    let poses = |game: &mut Game| {
        let all = game.all::<(Entity, &DungeonCollider, &Position, &Rotation)>();
        let mut all = Vec::from_iter(all.iter().map(|part| (part.0, *part.2, *part.3)));
        all.sort_by_key(|part| part.0);
        all
    };
    let open = poses(&mut game);
    game.world_mut().entity_mut(gates[0]).insert(GateState::Closed);
    (0..12).for_each(|_| game.update());
    let halfway = poses(&mut game);
    game.settle();
    assert!(open != halfway && halfway != poses(&mut game));
}
