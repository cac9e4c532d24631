//! Walking, with no window.

use std::collections::{BTreeSet, HashMap, VecDeque};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;
use undercroft::assembly::{ColliderKind, Options};
use undercroft::glam::{Quat, Vec3, Vec3Swizzles};
use undercroft::kit::Bounds;
use undercroft::layout::{GateKind, KeyId, RoomRole};
use undercroft::play::Refusal;
use undercroft::recipe::Generator;
use undercroft::walk::{Event, Walker};
use undercroft::{Assembly, Cell, Facing, Kit, Layout};

use crate::lopsided::{self, CELL, every_joint};
use crate::support::{locked_dungeon, with_props};

/// A walker in a furnished dungeon, steered round the furniture along a fine grid.
struct Player {
    layout: Layout,
    walker: Walker,
    events: Vec<Event>,
    /// The side of a square of the grid.
    fine: f32,
    /// The squares that are too near to a wall or a prop.
    taken: BTreeSet<Cell>,
}

/// Squares of the grid along each side of a cell.
const FINE: f32 = 12.0;

impl Player {
    fn new(layout: Layout, kit: &Kit) -> Self {
        let (options, fine) = (Options::default(), kit.cell_size() / FINE);
        let mut taken = BTreeSet::new();
        for collider in Assembly::colliders(&layout, kit, options, layout.region().grown(1)) {
            let Bounds { min, max } = collider.bounds;
            if matches!(collider.kind, ColliderKind::Wall | ColliderKind::Prop)
                && min.y < kit.wall_height() / 2.0
            {
                let margin = 0.1 * kit.cell_size() - fine / 2.0;
                let [a, b] = [min - margin, max + margin].map(|it| Cell::from_world(it, fine));
                taken.extend(undercroft::layout::Region::between(a, b).cells());
            }
        }
        let walker = Walker::new(&layout, kit, options).unwrap();
        Self { layout, walker, events: Vec::new(), fine, taken }
    }

    fn cell_of(&self, square: Cell) -> Cell {
        Cell::from_world(square.to_world(1.0) + 0.01, FINE)
    }

    /// The squares to the nearest that `is_goal`, through no gate that it cannot open, and into
    /// the boss room only if `to_boss`.
    fn route(&self, to_boss: bool, is_goal: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        let start = Cell::from_world(self.walker.position(), self.fine);
        let (mut pending, mut came_from) =
            (VecDeque::from([start]), HashMap::from([(start, start)]));
        while let Some(square) = pending.pop_front() {
            let cell = self.cell_of(square);
            if is_goal(cell) {
                let back = |it: &Cell| (*it != start).then(|| came_from[it]);
                let back: Vec<_> = std::iter::successors(Some(square), back).collect();
                return Some(back.into_iter().rev().collect());
            }
            for (facing, next) in Facing::ALL.map(|facing| (facing, square.step(facing))) {
                let gate = self.layout.gate_on(cell.side(facing));
                let is_barred = gate.filter(|_| self.cell_of(next) != cell).is_some_and(|gate| {
                    gate.key.is_some_and(|key| !self.walker.keys().contains(&key))
                        || gate.kind == GateKind::Boss && !to_boss
                });
                if !is_barred && !self.taken.contains(&next) && !came_from.contains_key(&next) {
                    came_from.insert(next, square);
                    pending.push_back(next);
                }
            }
        }
        None
    }

    /// Walks along `route`, and opens each closed gate that it comes up against.
    fn follow(&mut self, route: &[Cell]) {
        for square in route {
            let to_go = |walker: &Walker| square.to_world(self.fine) - walker.position();
            let step = to_go(&self.walker);
            self.events.extend(self.walker.advance(&mut self.layout, step));
            let left = to_go(&self.walker);
            if left.length() > self.fine {
                self.events.extend(self.walker.use_gate(&mut self.layout));
            }
        }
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
        let (plan, kit) = (layout.clone(), Kit::built_in(name).unwrap());
        let mut player = Player::new(layout, &kit);
        for _ in plan.keys() {
            let held = player.walker.keys().to_vec();
            let has_key =
                |cell| plan.keys().iter().any(|it| it.cell == cell && !held.contains(&it.id));
            player.follow(&player.route(false, has_key).unwrap());
        }
        let taken = player.events.iter().filter(|event| matches!(event, Event::KeyTaken(_)));
        assert_eq!((taken.count(), player.walker.keys().len()), (2, 2), "{name}");

        let deep_inside =
            |cell: Cell| cell.diagonals().iter().all(|&it| is_in_boss_room(&plan, it));
        player.follow(&player.route(true, deep_inside).unwrap());
        assert_eq!(player.events.last(), Some(&Event::SealedIn), "{name}");
        assert!(player.layout.is_boss_sealed());

        player.events.clear();
        player.follow(&player.route(true, |cell| Some(cell.on(0)) == plan.start()).unwrap());
        assert!(player.events.contains(&Event::Refused(Refusal::Sealed)), "it tried the gate");
        assert!(
            is_in_boss_room(&plan, player.walker.place().cell) && player.layout.is_boss_sealed()
        );
    }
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
    let events =
        (0..100).map(|_| walker.advance(&mut layout, Vec3::X * 0.02)).find(|it| !it.is_empty());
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
