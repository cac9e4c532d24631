//! Walking, with no window.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;
use undercroft::assembly::{Body, Options};
use undercroft::generate::generate;
use undercroft::glam::{Quat, Vec3, Vec3Swizzles};
use undercroft::layout::{GateKind, KeyId, Place, RoomRole};
use undercroft::play::{Navigator, Refusal};
use undercroft::recipe::{Generator, Setting};
use undercroft::walk::{Event, Walker};
use undercroft::{Cell, Kit, Layout, Recipe};

use crate::lopsided::{self, CELL, every_joint};
use crate::support::{CHOOSERS, locked_dungeon, with_props};

/// A walker in a furnished dungeon, steered along the paths of a navigator.
struct Player {
    layout: Layout,
    kit: Kit,
    navigator: Navigator,
    walker: Walker,
    events: Vec<Event>,
}

impl Player {
    fn new(layout: Layout, kit: Kit) -> Self {
        let options = Options::default();
        let navigator = Navigator::new(&layout, &kit, options, Body::of(&kit, options).radius);
        let walker = Walker::new(&layout, &kit, options).unwrap();
        Self { layout, kit, navigator, walker, events: Vec::new() }
    }

    /// The corners of a path to `goal` through the gates that the player has the keys for, and
    /// through the boss gates only if `to_boss`.
    fn route(&self, goal: Place, to_boss: bool) -> Option<Vec<Vec3>> {
        let mut plan = self.layout.clone();
        for (index, level) in self.layout.iter().enumerate() {
            for gate in level.gates() {
                let has_key = gate.key.is_none_or(|key| self.walker.keys().contains(&key));
                plan.set_gate_open(
                    index,
                    gate.side(),
                    has_key && (to_boss || gate.kind != GateKind::Boss),
                );
            }
        }
        Some(
            self.navigator
                .path(&plan, self.walker.position(), plan.position_of(goal, &self.kit))?
                .points,
        )
    }

    /// Walks along `route`, and opens each closed gate that stops it. Returns whether it arrived.
    fn follow(&mut self, route: &[Vec3]) -> bool {
        route.iter().all(|&corner| {
            (0..20).any(|_| {
                let step = corner - self.walker.position();
                self.events.extend(self.walker.advance(&mut self.layout, step));
                let has_arrived = corner.xz().distance(self.walker.position().xz()) < 0.01;
                if !has_arrived
                    && self.walker.gate_in_reach(&self.layout).is_some_and(|gate| !gate.open)
                {
                    self.events.extend(self.walker.use_gate(&mut self.layout));
                }
                has_arrived
            })
        })
    }
}

fn is_in_boss_room(layout: &Layout, cell: Cell) -> bool {
    layout.room_at(cell).is_some_and(|room| room.role == RoomRole::Boss)
}

#[test]
fn a_player_takes_the_keys_enters_the_boss_room_and_cannot_leave() {
    for (name, &generator) in Kit::BUILT_IN.iter().zip(Generator::VARIANTS) {
        let mut layout = locked_dungeon(generator, 2);
        layout.set_all_gates_open(false);
        let plan = layout.clone();
        let mut player = Player::new(layout, Kit::built_in(name).unwrap());
        while let Some(route) = plan
            .keys()
            .iter()
            .filter(|key| !player.walker.keys().contains(&key.id))
            .find_map(|key| player.route(key.cell.into(), false))
        {
            let held = player.walker.keys().len();
            assert!(
                player.follow(&route) && player.walker.keys().len() > held,
                "{name}: {}",
                player.walker.place()
            );
        }
        let taken = player.events.iter().filter(|event| matches!(event, Event::KeyTaken(_)));
        assert_eq!((taken.count(), player.walker.keys().len()), (2, 2), "{name}");

        assert!(player.follow(&player.route(plan.boss().unwrap(), true).unwrap()), "{name}");
        assert!(player.events.contains(&Event::SealedIn), "{name}");
        assert!(player.layout.is_boss_sealed());

        player.events.clear();
        assert!(!player.follow(&player.route(plan.start().unwrap(), true).unwrap()));
        assert!(player.events.contains(&Event::Refused(Refusal::Sealed)), "it tried the gate");
        assert!(
            is_in_boss_room(&plan, player.walker.place().cell) && player.layout.is_boss_sealed()
        );

        player.walker.defeat_boss(&mut player.layout);
        assert!(player.follow(&player.route(plan.start().unwrap(), true).unwrap()), "{name}");
    }
}

#[test]
fn a_walker_gets_to_every_room_of_every_level_and_back() {
    for (seed, (&generator, name)) in (0..).zip(CHOOSERS.iter().zip(Kit::BUILT_IN.iter().cycle())) {
        let mut recipe = Recipe::new(generator);
        recipe.seed = seed;
        recipe.set(Setting::Levels, Some(2)).unwrap();
        recipe.set(Setting::Relief, Some(80)).unwrap();
        let mut layout = generate(&recipe).unwrap();
        layout.set_all_gates_open(true);
        let mut player = Player::new(layout.clone(), Kit::built_in(name).unwrap());
        player.walker.defeat_boss(&mut player.layout);
        let centers = layout
            .iter()
            .enumerate()
            .flat_map(|(index, level)| level.rooms().iter().map(move |room| room.center.on(index)));
        for goal in centers.chain(layout.start()) {
            let route = player
                .navigator
                .path(&layout, player.walker.position(), layout.position_of(goal, &player.kit))
                .unwrap()
                .points;
            assert!(player.follow(&route), "{generator}, to {goal}: {}", player.walker.place());
            let off_the_ground = (player.walker.position().y - route.last().unwrap().y).abs();
            assert!(off_the_ground < 0.2 * player.kit.wall_height(), "{generator}, at {goal}");
            assert_eq!(player.walker.place().level, goal.level);
        }
    }
}

#[test]
fn a_walker_that_clips_a_corner_steps_around_it() {
    let mut layout = undercroft::import::text("...###\n.<....\n...###").unwrap();
    layout.set_all_gates_open(true);
    let (kit, options) = (lopsided::kit(), with_props(0.0));
    let passed = |offset: f32| {
        let (mut layout, mut walker) =
            (layout.clone(), Walker::new(&layout, &kit, options).unwrap());
        let middle = layout.position_of(layout.start().unwrap(), &kit);
        walker.advance(&mut layout, middle + Vec3::Z * offset - walker.position());
        let before = walker.position();
        walker.advance(&mut layout, Vec3::X * 2.0 * CELL);
        let has_stepped_aside = (walker.position().z - before.z).abs() > 0.01;
        (walker.position().x > middle.x + 1.5 * CELL, has_stepped_aside)
    };
    // From the middle of the opening outward, it walks straight through, then sidesteps, then stops.
    let outcomes = Vec::from_iter((0..20).map(|step| passed(step as f32 * 0.05 * CELL)));
    let (through, stopped) =
        outcomes.split_at(outcomes.iter().take_while(|(passes, _)| *passes).count());
    assert!(through.is_sorted() && through[0] == (true, false), "{outcomes:?}");
    assert!(through.ends_with(&[(true, true)]), "{outcomes:?}");
    assert!(!stopped.is_empty() && stopped.iter().all(|(passes, _)| !passes), "{outcomes:?}");
}

#[test]
fn no_speed_or_frame_time_passes_through_a_wall_or_a_closed_gate() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let walls = ["node = 'wall'", "node = 'sheet'", "node = 'block'"];
    for kit in walls.map(|wall| lopsided::misfitted("wall", &[wall])) {
        for mut layout in [every_joint(), locked_dungeon(Generator::Rooms, 5)] {
            layout.set_all_gates_open(false);
            let allowed = layout.reachable_from(layout.start().unwrap());
            let mut walker = Walker::new(&layout, &kit, with_props(1.0)).unwrap();
            let mut visited = BTreeSet::new();
            for _ in 0..600 {
                let turn =
                    Quat::from_rotation_y(rng.random_range(0..24) as f32 * 15f32.to_radians());
                let length = [0.01, 0.3, 2.0, 5.0, 1e3, 1e30][rng.random_range(0..6)];
                walker.advance(&mut layout, turn * Vec3::X * length);
                // A block gate's leaf is in the middle of its doorway, which is open from both sides.
                let here = walker.place().cell;
                let is_doorway = layout.gates().iter().any(|gate| gate.cell == here);
                assert!(
                    allowed.contains(here)
                        || is_doorway && kit.walls() == undercroft::kit::Walls::Blocks,
                    "{here}"
                );
                visited.insert(here);
            }
            assert!(visited.len() > 5, "it did move");
        }
    }
}

/// A start room, a gate of this kind in the middle of a corridor, and a boss room.
fn corridor(gate: &str) -> (Layout, Walker) {
    let saved = format!(
        r###########"{{ "format": "undercroft", "version": 1, "width": 9, "height": 3,
        "rows": ["#########", "#.......#", "#########"],
        "rooms": [{{ "id": 0, "role": "start", "center": [2, 1] }},
                  {{ "id": 1, "role": "boss", "center": [5, 1] }}],
        "gates": [{{ "cell": [4, 1], "facing": "east", {gate} }}],
        "keys": [{{ "id": 0, "cell": [1, 1] }}] }}"###########
    );
    let read = undercroft::import::read("saved.json", saved.as_bytes(), &Default::default());
    let layout = read.unwrap().layout;
    let walker = Walker::new(&layout, &lopsided::kit(), with_props(0.0)).unwrap();
    (layout, walker)
}

#[test]
fn a_locked_gate_opens_only_with_its_key() {
    let (mut layout, mut walker) = corridor(r#""kind": "locked", "key": 0"#);
    let side = layout.gates()[0].side();
    assert_eq!(walker.use_gate(&mut layout), None, "it is out of reach");
    walker.advance(&mut layout, Vec3::X * 100.0);
    assert_eq!(walker.gate_in_reach(&layout), Some(&layout.gates()[0]));
    assert_eq!(walker.use_gate(&mut layout), Some(Event::Refused(Refusal::NeedsKey(KeyId(0)))));
    assert_eq!(walker.advance(&mut layout, Vec3::NEG_X * 100.0), [Event::KeyTaken(KeyId(0))]);
    walker.advance(&mut layout, Vec3::X * 100.0);
    assert_eq!(walker.use_gate(&mut layout), Some(Event::GateOpened(side)));
    assert_eq!(walker.use_gate(&mut layout), Some(Event::GateClosed(side)));
}

#[test]
fn the_boss_gate_shuts_behind_the_walker_and_never_on_it() {
    let (mut layout, mut walker) = corridor(r#""kind": "boss""#);
    let side = layout.gates()[0].side();
    let past_gate = |walker: &Walker| walker.position().x - side.to_world(CELL).x;
    walker.advance(&mut layout, Vec3::X * (-0.1 - past_gate(&walker)));
    assert_eq!(walker.use_gate(&mut layout), None, "it stands in the opening");
    let events = (0..100)
        .map(|_| walker.advance(&mut layout, Vec3::X * 0.02))
        .find(|events| !events.is_empty());
    assert_eq!(events.unwrap(), [Event::SealedIn]);
    assert!(layout.is_boss_sealed());
    assert!(past_gate(&walker) > 0.25 * CELL);
}

#[test]
fn a_walker_slides_along_walls_and_ignores_nonsense() {
    let (mut layout, mut walker) = corridor(r#""kind": "door""#);
    let start = walker.position();
    for nonsense in [Vec3::NAN, Vec3::INFINITY, Vec3::Y, Vec3::ZERO] {
        walker.advance(&mut layout, nonsense);
        assert_eq!(walker.position(), start);
    }
    walker.advance(&mut layout, Vec3::new(2.0, 0.0, 3.0));
    let to_wall = 0.9 - undercroft::assembly::Body::of(&lopsided::kit(), with_props(0.0)).radius;
    assert!((walker.position() - start).xz().distance([2.0, to_wall].into()) < 0.02);
}

#[test]
fn a_gate_that_is_closed_on_the_walker_pushes_it_out() {
    let (mut layout, mut walker) = corridor(r#""kind": "door""#);
    let gate = layout.gates()[0].side().to_world(CELL);
    walker.advance(&mut layout, gate - Vec3::X * 0.01 - walker.position());
    layout.set_all_gates_open(false);
    walker.advance(&mut layout, Vec3::ZERO);
    assert!(walker.position().x < gate.x - 0.1 * CELL);
}
