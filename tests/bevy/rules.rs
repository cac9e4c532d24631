//! The rules, for a body that is put where the test wants it.

use bevy::prelude::*;
use undercroft::layout::{GateKind, RoomRole};
use undercroft::play::{KeyRing, Refusal, Seen};
use undercroft::plugin::*;

use crate::game::{Game, adventure};

#[derive(Resource, Default)]
struct Log(Vec<String>);

struct Table {
    game: Game,
    whole: Entity,
    hero: Entity,
}

impl Table {
    /// The dungeon is moved, turned and scaled, so that a muddle of spaces shows.
    fn new(seed: u64) -> Self {
        let mut game = Game::in_play();
        game.init_resource::<Log>()
            .add_observer(|event: On<RoomEntered>, mut log: ResMut<Log>| {
                log.0.push(format!("in {}", event.role))
            })
            .add_observer(|event: On<RoomLeft>, mut log: ResMut<Log>| {
                log.0.push(format!("out {}", event.role))
            })
            .add_observer(|event: On<KeyTaken>, mut log: ResMut<Log>| {
                log.0.push(format!("key {}", event.key.0))
            })
            .add_observer(|event: On<GateAnswered>, mut log: ResMut<Log>| {
                log.0.push(format!("{:?}", event.result))
            })
            .add_observer(|event: On<BossFightChanged>, mut log: ResMut<Log>| {
                log.0.push(format!("{:?}", event.fight))
            });
        let pose = Transform::from_xyz(40.0, 7.0, -9.0).with_rotation(Quat::from_rotation_y(1.0));
        let whole =
            game.build((DungeonLayout::from(adventure(seed)), pose.with_scale(Vec3::splat(1.5))));
        let start = Transform::from_translation(game.spawn_point(SpawnPoint::Player));
        let hero = game.build((Adventurer::new(0.4), start));
        Self { game, whole, hero }
    }

    fn heard(&mut self) -> Vec<String> {
        std::mem::take(&mut self.game.world_mut().resource_mut::<Log>().0)
    }

    fn go(&mut self, to: Vec3) -> Vec<String> {
        self.game.set(self.hero, Transform::from_translation(to));
        self.heard()
    }

    fn ask(&mut self, gate: Entity) -> Vec<String> {
        self.game.world_mut().trigger(OpenGate::new(gate, self.hero));
        self.game.settle();
        self.heard()
    }

    /// A gate, and the position that is `metres` in front of it.
    fn gate(&mut self, is_it: impl Fn(&DungeonGate) -> bool, metres: f32) -> (Entity, Vec3) {
        let all = self.game.all::<(Entity, &DungeonGate, &GlobalTransform)>();
        let (gate, _, pose) = all.into_iter().find(|gate| is_it(gate.1)).unwrap();
        (gate, pose.transform_point(Vec3::Z * metres))
    }

    fn of_hero<C: Component + Clone>(&self) -> C {
        self.game.world().get::<C>(self.hero).unwrap().clone()
    }

    fn is_sealed(&mut self) -> bool {
        self.game.all::<&Dungeon>().iter().any(|dungeon| dungeon.layout().is_boss_sealed())
    }
}

#[test]
fn a_lock_opens_for_its_key_which_is_forgotten_with_the_layout() {
    let mut table = Table::new(1);
    assert_eq!(table.heard(), ["in start"]);
    let (gate, before_it) = table.gate(|gate| gate.key.is_some(), -1.0);
    let key = table.game.world().get::<DungeonGate>(gate).unwrap().key.unwrap();
    assert_eq!(table.go(before_it)[0], "out start");
    assert_eq!(table.of_hero::<Whereabouts>().gate_in_reach(), Some(gate));
    assert_eq!(table.ask(gate), [format!("{:?}", Err::<(), _>(Refusal::NeedsKey(key)))]);
    assert_eq!(table.game.world().get(gate), Some(&GateState::Closed));

    let lying =
        table.game.all::<(Entity, &DungeonKey)>().iter().find(|lying| lying.1.id == key).unwrap().0;
    assert!(table.go(table.game.position(lying)).contains(&format!("key {}", key.0)));
    assert_eq!(table.game.world().get(lying), Some(&Visibility::Hidden));
    table.go(before_it);
    assert_eq!(table.ask(gate), ["Ok(())"]);
    assert_eq!(table.game.world().get(gate), Some(&GateState::Open));

    let seen = table.of_hero::<Seen>();
    assert!(seen.contains(table.of_hero::<Whereabouts>().place().unwrap()));
    table.game.set(table.whole, DungeonKit::from("mine"));
    assert!(table.of_hero::<KeyRing>().has(key));
    table.game.set(table.whole, DungeonLayout::from(adventure(2)));
    let start = table.game.spawn_point(SpawnPoint::Player);
    table.go(start);
    assert_eq!(table.of_hero::<KeyRing>().keys(), []);
    assert!(!seen.cells().all(|place| table.of_hero::<Seen>().contains(place)));
}

#[test]
fn the_boss_gate_shuts_behind_the_whole_party_and_never_on_one_of_it() {
    let mut table = Table::new(0);
    let (gate, in_the_gate) = table.gate(|gate| gate.kind == GateKind::Boss, 0.2);
    let (start, middle) =
        (table.game.position(table.hero), table.game.spawn_point(SpawnPoint::Boss));
    table.game.set(gate, GateState::Open);
    table.heard();
    assert_eq!(table.go(in_the_gate), ["out start", "in boss"]);
    let friend = table.game.build((Adventurer::new(0.4), Transform::from_translation(start)));
    table.go(middle);
    assert!(!table.is_sealed());

    // The friend comes in, and runs back as the gate begins to fall.
    table.game.world_mut().entity_mut(friend).insert(Transform::from_translation(middle));
    (0..3).for_each(|_| table.game.update());
    table.game.set(friend, Transform::from_translation(in_the_gate));
    assert_eq!(table.heard(), ["out start", "in boss", "Closing", "Waiting"]);
    assert!(!table.is_sealed());

    table.game.world_mut().despawn(friend);
    table.game.settle();
    assert_eq!(table.heard(), ["Closing", "Sealed"]);
    assert_eq!(table.ask(gate), ["Err(Sealed)"]);
    assert!(table.is_sealed());
    assert_eq!(table.go(start), ["out boss", "in start", "Waiting"]);
    assert!(!table.is_sealed());

    table.go(middle);
    let room = table.of_hero::<Whereabouts>().room().unwrap();
    assert_eq!(table.game.world().get::<DungeonRoom>(room).unwrap().role, RoomRole::Boss);
    table.game.set(room, BossFight::Won);
    assert_eq!(table.heard(), ["Won"]);
    assert!(!table.is_sealed());
}

#[test]
fn paths_and_sight_are_in_world_space_and_follow_a_reroll() {
    let mut table = Table::new(0);
    for seed in [1, 2] {
        table.game.set(table.whole, DungeonLayout::from(adventure(seed)));
        let game = &mut table.game;
        let ends = [SpawnPoint::Player, SpawnPoint::Boss].map(|point| game.spawn_point(point));
        let keys = KeyRing::from_iter(game.all::<&DungeonKey>().iter().map(|key| key.id));
        assert_eq!(game.path(ends, 0.45, &KeyRing::default()), Err(NoPath::Blocked));
        assert_eq!(game.path([Vec3::splat(900.0), ends[1]], 0.45, &keys), Err(NoPath::Outside));
        let path = game.path(ends, 0.45, &keys).unwrap();
        assert!(
            path.points[0].distance(ends[0]) < 2.0 && path.point_at(1e9).distance(ends[1]) < 2.0
        );
        let eyes = [path.points[0], path.point_at(1.0), ends[1]].map(|point| point + Vec3::Y);
        let sees = game
            .ask(move |dungeons: Dungeons| [1, 2].map(|to| dungeons.can_see(eyes[0], eyes[to])));
        assert_eq!(sees, [true, false]);
    }
}

#[test]
fn a_boss_gate_slams_once_and_its_dust_settles() {
    #[derive(Resource, Default)]
    struct Slams(usize);
    let mut game = Game::in_play();
    game.world_mut().init_resource::<Slams>();
    game.world_mut().add_observer(|_: On<GateSlammed>, mut slams: ResMut<Slams>| slams.0 += 1);
    let map = undercroft::import::text("#########\n#...#...#\n#.<.+.>.#\n#...#...#\n#########");
    game.build(DungeonLayout::from(map.unwrap()));
    let gate = game.all::<(Entity, &DungeonGate)>()[0].0;
    // The slams so far and the clouds of dust, after some fortieths of a second.
    let mut after = |state: GateState, frames: u32| {
        game.world_mut().entity_mut(gate).insert(state);
        (0..frames).for_each(|_| game.update());
        let clouds = game.all::<&Name>().iter().filter(|name| name.as_str() == "Dust").count();
        (game.world().resource::<Slams>().0, clouds)
    };
    assert_eq!(after(GateState::Open, 60), (0, 0));
    assert_eq!(after(GateState::Closed, 15), (0, 0));
    assert_eq!(after(GateState::Closed, 30), (1, 1));
    assert_eq!(after(GateState::Closed, 80), (1, 0));
    assert_eq!(after(GateState::Open, 60), (1, 0));
}
