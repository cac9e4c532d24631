//! A plain capsule plays the game: it follows the paths, takes the keys and reaches the boss.

use avian3d::prelude::*;
use bevy::prelude::*;
use undercroft::generate::generate;
use undercroft::play::{KeyRing, Path};
use undercroft::plugin::*;
use undercroft::recipe::{Setting, Theme};
use undercroft::{Kit, Recipe};

use crate::game::{Game, adventure};

/// In cells: the body's radius, that of its paths, and how far it goes in a second.
const RADIUS: f32 = 0.085;
const PATH_RADIUS: f32 = 0.1;
const SPEED: f32 = 2.0;
/// A second is this many frames.
const SECOND: f32 = 40.0;

struct Player<'a> {
    game: &'a mut Game,
    kit: &'a Kit,
    body: Entity,
    what: String,
    gates_tried: usize,
}

impl Player<'_> {
    fn half_height(kit: &Kit) -> f32 {
        0.24 * kit.wall_height()
    }

    fn feet(&self) -> Vec3 {
        self.game.position(self.body) - Vec3::Y * Self::half_height(self.kit)
    }

    fn path_to(&mut self, goal: Vec3) -> Option<Path> {
        let keys = self.game.world().get::<KeyRing>(self.body).unwrap().clone();
        self.game.path([self.feet(), goal], PATH_RADIUS * self.kit.cell_size(), &keys).ok()
    }

    /// One frame's walk toward `point`, after which it must still be over a floor.
    fn step(&mut self, point: Vec3) {
        let top_speed = SPEED * self.kit.cell_size();
        let pace = ((point - self.feet()).with_y(0.0) * SECOND).clamp_length_max(top_speed);
        let mut velocity = self.game.world_mut().get_mut::<LinearVelocity>(self.body).unwrap();
        velocity.0 = pace.with_y(velocity.y.min(0.0));
        self.game.update();

        let whereabouts = self.game.world().get::<Whereabouts>(self.body).unwrap();
        let place = whereabouts
            .place()
            .unwrap_or_else(|| panic!("{}: it left at {}", self.what, self.feet()));
        let dungeon = self.game.dungeon(whereabouts.dungeon().unwrap());
        let floor = dungeon.position_of(place).y;
        // It may have just stepped down from the cell that its whereabouts still name.
        let is_on_stairs = dungeon.layout()[place.level].flight_at(place.cell).is_some();
        let lowest = floor - if is_on_stairs { self.kit.storey_height() } else { 0.0 };
        assert!(
            self.feet().y > lowest - 0.1 * self.kit.wall_height(),
            "{}: it fell at {place}",
            self.what
        );
    }

    /// Follows `path` for as long as it gets on. Says whether it came to the end.
    fn follow(&mut self, path: &Path) -> bool {
        let stride = SPEED * self.kit.cell_size() / SECOND;
        for &point in &path.points {
            let (mut nearest, mut patience) = (f32::MAX, 0);
            while (point - self.feet()).xz().length() > stride / 8.0 {
                self.step(point);
                let distance = (point - self.feet()).xz().length();
                (nearest, patience) = if distance < nearest - stride / 20.0 {
                    (distance, 0)
                } else {
                    (nearest, patience + 1)
                };
                if patience > 10 {
                    return false;
                }
            }
        }
        true
    }

    /// Walks into each closed gate on the way, which must stop it, and then asks for it to open.
    fn go_to(&mut self, goal: Vec3) {
        for _ in 0..30 {
            let path = self
                .path_to(goal)
                .unwrap_or_else(|| panic!("{}: no path from {}", self.what, self.feet()));
            let root = self.game.all::<(Entity, &Dungeon)>()[0].0;
            let mut gates = path
                .gates
                .iter()
                .map(|&(level, side)| self.game.dungeon(root).gate_entity(side.on(level)).unwrap());
            let shut = gates.find(|&gate| self.game.world().get(gate) == Some(&GateState::Closed));
            let has_arrived = self.follow(&path);
            let Some(gate) = shut else {
                return assert!(
                    has_arrived,
                    "{}: it is stuck at {} on {:?}",
                    self.what,
                    self.feet(),
                    path.points
                );
            };
            let off = self.game.position(gate).distance(self.feet()) / self.kit.cell_size();
            assert!(
                !has_arrived && off < 1.6,
                "{}: it stopped at {}, {off} cells from a closed gate",
                self.what,
                self.feet()
            );
            self.gates_tried += 1;
            self.game.world_mut().trigger(OpenGate::new(gate, self.body));
            (0..SECOND as u32).for_each(|_| self.step(self.feet()));
            assert_eq!(self.game.world().get(gate), Some(&GateState::Open), "{}", self.what);
        }
        panic!("{}: it never arrived", self.what);
    }
}

fn spawn_capsule(game: &mut Game, kit: &Kit, feet: Vec3) -> Entity {
    let (radius, half_height) = (RADIUS * kit.cell_size(), Player::half_height(kit));
    game.build((
        (RigidBody::Dynamic, Collider::capsule(radius, 2.0 * (half_height - radius))),
        (LockedAxes::ROTATION_LOCKED, Friction::ZERO.with_combine_rule(CoefficientCombine::Min)),
        (Adventurer::new(radius), Transform::from_translation(feet + Vec3::Y * half_height)),
        GravityScale(kit.cell_size()),
    ))
}

fn play(game: &mut Game, kit: &Kit, recipe: Recipe) {
    let what = format!("{}, {:?}, seed {}", kit.name(), recipe.theme, recipe.seed);
    let whole = game.build((DungeonLayout::from(recipe), DungeonKit::from(kit.clone())));
    let [start, boss] = [SpawnPoint::Player, SpawnPoint::Boss].map(|point| game.spawn_point(point));
    let (radius, body) = (RADIUS * kit.cell_size(), spawn_capsule(game, kit, start));
    let mut keys = Vec::from_iter(
        game.all::<(&DungeonKey, &GlobalTransform)>()
            .iter()
            .map(|key| (key.0.id, key.1.translation())),
    );
    let mut player = Player { game, kit, body, what, gates_tried: 0 };

    let locks = keys.len();
    while !keys.is_empty() {
        assert!(
            player.path_to(boss).is_none() || keys.len() < locks,
            "{}: no lock is in the way",
            player.what
        );
        let next = keys.iter().position(|key| player.path_to(key.1).is_some());
        let (id, at) =
            keys.remove(next.unwrap_or_else(|| panic!("{}: no key can be reached", player.what)));
        player.go_to(at);
        player.step(player.feet());
        assert!(player.game.world().get::<KeyRing>(body).unwrap().has(id), "{}", player.what);
    }
    player.go_to(boss);
    (0..SECOND as u32).for_each(|_| player.step(player.feet()));
    assert!(locks > 0 && player.gates_tried >= locks, "{}", player.what);
    assert_eq!(player.game.all::<&BossFight>(), [&BossFight::Sealed], "{}", player.what);

    // The way back is barred, however the body pushes.
    let out = player.game.path(
        [player.feet(), start],
        radius,
        &KeyRing::from_iter((0..9).map(undercroft::layout::KeyId)),
    );
    assert!(!player.follow(&out.unwrap()), "{}: it walked out", player.what);
    assert_eq!(player.game.all::<&BossFight>(), [&BossFight::Sealed], "{}", player.what);
    [whole, body].into_iter().for_each(|entity| _ = game.world_mut().despawn(entity));
}

/// The generators take turns, and so do the kits, more slowly.
fn play_seeds(kits: &[Kit], seeds: std::ops::Range<u64>) {
    let mut game = Game::in_play();
    seeds.for_each(|seed| play(&mut game, &kits[seed as usize / 3 % kits.len()], adventure(seed)));
}

fn built_in() -> Vec<Kit> {
    Kit::BUILT_IN.iter().map(|name| Kit::built_in(name).unwrap()).collect()
}

#[test]
fn a_capsule_plays_the_first_fifty_seeds() {
    play_seeds(&built_in(), 0..50);
}

#[test]
fn a_capsule_plays_the_next_fifty_seeds() {
    play_seeds(&built_in(), 50..100);
}

#[test]
fn a_capsule_plays_every_theme_in_every_kit() {
    let mut game = Game::in_play();
    for (name, _) in Theme::BUILT_IN {
        for (kit, seed) in built_in().iter().zip(0..) {
            let mut recipe = Recipe::themed(Theme::named(name).unwrap());
            recipe.seed = seed;
            recipe.set(Setting::Locks, Some(1 + seed as u32 % 2)).unwrap();
            play(&mut game, kit, recipe);
        }
    }
}

#[test]
fn a_capsule_slides_round_a_round_room_without_catching() {
    let flow = b"room = [{ name = 'tower', shape = 'round', size = '7x7' }]";
    let layout = generate(&Recipe::from_toml(flow).unwrap()).unwrap();
    let (mut game, mut bare) = (Game::in_play(), DungeonOptions::default());
    bare.props = 0.0;
    for kit in built_in() {
        let size = kit.cell_size();
        let cells = &layout.rooms()[0].cells;
        let middle =
            cells.iter().map(|cell| cell.to_world(size)).sum::<Vec3>() / cells.len() as f32;
        let whole =
            game.build((DungeonLayout::from(layout.clone()), DungeonKit::from(kit.clone()), bare));
        let body = spawn_capsule(&mut game, &kit, middle + Vec3::X * 3.0 * size);
        let what = kit.name().to_string();
        let mut player = Player { game: &mut game, kit: &kit, body, what, gates_tried: 0 };
        // It pushes along the wall and into it, for more than a whole turn.
        for frame in 0..16 * SECOND as u32 {
            let (from, outward) = (player.feet(), (player.feet() - middle).with_y(0.0).normalize());
            player.step(from + (outward.cross(Vec3::Y) + 0.5 * outward) * size);
            let pace = player.feet().distance(from) * SECOND / size;
            assert!(frame < 2 || pace > SPEED / 2.0, "{}: {pace} at {from}", kit.name());
        }
        assert!(player.feet().distance(middle) > 3.0 * size, "{}", kit.name());
        [whole, body].into_iter().for_each(|entity| _ = game.world_mut().despawn(entity));
    }
}

#[test]
#[ignore = "slow, and needs UNDERCROFT_SAMPLES"]
fn a_capsule_plays_with_every_sample_kit() {
    let samples = std::env::var_os("UNDERCROFT_SAMPLES").expect("UNDERCROFT_SAMPLES is set");
    for folder in ["kits", "more-kits"].map(|name| std::path::Path::new(&samples).join(name)) {
        for path in folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|entry| entry.is_dir())
        {
            play_seeds(&[Kit::open(path).unwrap()], 0..8);
        }
    }
}
