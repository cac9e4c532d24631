//! Editing: what each edit does, and that the history can report it and take it back.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use undercroft::assembly::{Options, Placed};
use undercroft::edit::{Edit, EditError, History};
use undercroft::generate::generate;
use undercroft::layout::{GateKind, Region, RoomId, RoomRole};
use undercroft::recipe::{Generator, Recipe, Setting};
use undercroft::{Assembly, Cell, Facing, Kit, Layout};

fn dungeon(generator: Generator, seed: u64) -> Layout {
    let mut recipe = Recipe::new(generator);
    (recipe.seed, recipe.width, recipe.height) = (seed, 40, 36);
    recipe.set(Setting::Locks, Some(1)).unwrap();
    generate(&recipe).unwrap()
}

/// Two rooms that nothing joins.
fn two_rooms() -> Layout {
    let row = "#....#####....#\n";
    let rock = "###############\n";
    undercroft::import::text(&[rock, rock, row, row, row, row, rock, rock].concat()).unwrap()
}

fn cells(from: [i32; 2], to: [i32; 2]) -> Vec<Cell> {
    Region::between(from.into(), to.into()).cells().collect()
}

fn room_at(layout: &Layout, x: i32, y: i32) -> Option<RoomId> {
    layout.room_at(Cell::new(x, y)).map(|room| room.id)
}

#[test]
fn floor_along_a_wall_widens_the_room() {
    let mut layout = two_rooms();
    History::default().apply(&mut layout, Edit::Paint(cells([5, 2], [6, 5]))).unwrap();
    assert_eq!(layout.room_at(Cell::new(6, 5)).unwrap().cells, cells([1, 2], [6, 5]));
}

#[test]
fn a_tunnel_is_corridor_whether_brushed_or_painted_at_once() {
    let tunnel = cells([5, 3], [9, 3]);
    for stroke in [tunnel.chunks(1), tunnel.chunks(5)] {
        let (mut layout, mut history) = (two_rooms(), History::default());
        for dab in stroke {
            history.extend(&mut layout, Edit::Paint(dab.to_vec())).unwrap();
        }
        assert!(tunnel.iter().all(|&cell| layout.is_floor(cell) && layout.room_at(cell).is_none()));
        history.undo(&mut layout).unwrap();
        assert_eq!((layout, history.can_undo()), (two_rooms(), false));
    }
}

#[test]
fn refusals_say_why_and_change_nothing() {
    let (mut layout, mut history) = (two_rooms(), History::default());
    let (ring, open) = (Cell::new(0, 3), Cell::new(2, 3));
    for (edit, error) in [
        (Edit::Paint(vec![ring]), EditError::OuterRing(ring)),
        (Edit::Erase(layout.region().cells().collect()), EditError::NoFloorLeft),
        (Edit::ToggleGate(open), EditError::NotAPassage(open)),
        (Edit::SetBoss(RoomId(9)), EditError::NoSuchRoom(RoomId(9))),
    ] {
        assert_eq!(history.apply(&mut layout, edit), Err(error));
    }
    assert_eq!((layout, history.can_undo()), (two_rooms(), false));
}

#[test]
fn a_new_gate_faces_the_room_and_is_a_boss_gate_into_the_boss_room() {
    let (mut layout, mut history) = (two_rooms(), History::default());
    let (west, east) = (Cell::new(5, 3), Cell::new(9, 3));
    let boss = room_at(&layout, 10, 3).unwrap();
    let edits = [
        Edit::SetBoss(boss),
        Edit::Paint(cells([5, 3], [9, 3])),
        Edit::ToggleGate(west),
        Edit::ToggleGate(east),
    ];
    for edit in edits {
        history.apply(&mut layout, edit).unwrap();
    }
    let gates: Vec<_> = layout.gates().iter().map(|gate| (gate.side(), gate.kind)).collect();
    assert_eq!(
        gates,
        [(west.side(Facing::West), GateKind::Door), (east.side(Facing::East), GateKind::Boss)]
    );
    let next = Edit::ToggleGate(west.offset(1, 0));
    assert_eq!(history.apply(&mut layout, next), Err(EditError::NextToGate(west)));
    history.apply(&mut layout, Edit::ToggleGate(west)).unwrap();
    assert_eq!(layout.gates().len(), 1);
}

#[test]
fn the_boss_gates_follow_the_boss_to_any_room() {
    let (mut layout, mut history) = (dungeon(Generator::Rooms, 3), History::default());
    for id in (0..layout.rooms().len() as u32).map(RoomId) {
        history.apply(&mut layout, Edit::SetBoss(id)).unwrap();
        let inside = |cell: Cell| room_at(&layout, cell.x, cell.y) == Some(id);
        let sides =
            layout.floor_cells().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing)));
        let ways_in: Vec<_> =
            sides.filter(|side| inside(side.beyond()) && !inside(side.cell)).collect();
        let gates = layout.gates().iter().filter(|gate| gate.kind == GateKind::Boss);
        assert_eq!(gates.map(|gate| gate.side()).collect::<Vec<_>>(), ways_in);
        let count = |role| layout.rooms().iter().filter(|room| room.role == role).count();
        assert_eq!([RoomRole::Start, RoomRole::Boss].map(count), [1, 1]);
    }
}

#[test]
fn saved_means_as_it_was_saved() {
    let (mut layout, mut history) = (two_rooms(), History::default());
    let paint = |x| Edit::Paint(vec![Cell::new(x, 1)]);
    history.apply(&mut layout, paint(1)).unwrap();
    assert!(!history.is_saved());
    history.mark_saved();
    history.extend(&mut layout, paint(2)).unwrap();
    assert!(!history.is_saved());
    history.undo(&mut layout);
    assert!(history.is_saved());
    history.undo(&mut layout);
    history.apply(&mut layout, paint(3)).unwrap();
    assert!(!history.is_saved() && !history.can_redo());
}

#[test]
fn a_stroke_that_begins_on_floor_is_still_its_own_step() {
    let (mut layout, mut history) = (two_rooms(), History::default());
    let paint = |x| Edit::Paint(vec![Cell::new(x, 1)]);
    history.apply(&mut layout, paint(1)).unwrap();
    let before = layout.clone();
    history.apply(&mut layout, paint(1)).unwrap();
    history.extend(&mut layout, paint(2)).unwrap();
    history.undo(&mut layout);
    assert_eq!(layout, before);
}

#[test]
fn undo_leaves_other_gates_as_the_player_left_them() {
    let (mut layout, mut history) = (dungeon(Generator::Rooms, 1), History::default());
    let mut expected = layout.clone();
    history.apply(&mut layout, Edit::Paint(cells([1, 1], [9, 9]))).unwrap();
    layout.set_all_gates_open(false);
    expected.set_all_gates_open(false);
    history.undo(&mut layout);
    assert_eq!(layout, expected);
}

/// An edit of any kind, aimed by `pick` at something that `layout` has.
fn edit(layout: &Layout, kind: u8, pick: usize, [dx, dy]: [i32; 2]) -> Edit {
    let nth = |cells: Vec<Cell>| cells.get(pick % cells.len().max(1)).copied().unwrap_or_default();
    let floor = nth(layout.floor_cells().collect());
    let room = RoomId((pick % layout.rooms().len().max(1)) as u32);
    let patch = |cell: Cell, by: i32| {
        Region::between(cell, cell.offset(dx * by, dy * by)).cells().collect()
    };
    match kind {
        0 | 1 => Edit::Paint(patch(floor, 1)),
        2 => Edit::Paint(patch(floor, 5)),
        3 => Edit::Erase(patch(floor, 1)),
        4 => Edit::Erase(layout.room(room).map_or(Vec::new(), |room| room.cells.clone())),
        5 => Edit::Erase(patch(nth(layout.keys().iter().map(|key| key.cell).collect()), 1)),
        6 => Edit::ToggleGate(nth(layout.gates().iter().map(|gate| gate.cell).collect())),
        7 => Edit::ToggleGate(nth(layout
            .floor_cells()
            .filter(|&cell| layout.room_at(cell).is_none())
            .collect())),
        8 => Edit::SetStart(room),
        _ => Edit::SetBoss(room),
    }
}

/// The pieces that a viewer would show, kept up by reassembling only what it is told to.
struct Scene<'a> {
    kit: &'a Kit,
    pieces: Vec<Placed>,
}

impl Scene<'_> {
    fn follow(&mut self, layout: &Layout, regions: &[Region]) {
        let fresh = Assembly::new(layout, self.kit, Options::default());
        let unreported = |pieces: &[Placed]| -> Vec<Placed> {
            let outside =
                |placed: &&Placed| !regions.iter().any(|region| region.contains(placed.cell));
            let mut pieces: Vec<_> = pieces.iter().filter(outside).copied().collect();
            pieces.sort_by_key(|placed| placed.cell);
            pieces
        };
        assert!(unreported(&self.pieces) == unreported(fresh.pieces()), "a change went unreported");
        self.pieces = fresh.pieces().to_vec();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_edits_are_reported_saved_and_undone(
        generator in prop::sample::select(vec![Generator::Rooms, Generator::Lines, Generator::Caves]),
        seed in 0..1000_u64,
        steps in prop::collection::vec((0..10_u8, 0..10_000_usize, [-5..=5, -5..=5]), 1..16),
    ) {
        let kit = Kit::open("stone").unwrap();
        let original = dungeon(generator, seed);
        let (mut layout, mut history) = (original.clone(), History::default());
        let mut scene = Scene { kit: &kit, pieces: Assembly::new(&layout, &kit, Options::default()).pieces().to_vec() };
        for (kind, pick, size) in steps {
            let edit = edit(&layout, kind, pick, size);
            let regions = history.apply(&mut layout, edit).unwrap_or_default();
            scene.follow(&layout, &regions);
            prop_assert_eq!(&Layout::from_json(layout.to_json()).unwrap(), &layout);
        }
        let edited = layout.clone();
        while let Some(regions) = history.undo(&mut layout) {
            scene.follow(&layout, &regions);
        }
        prop_assert_eq!(&layout, &original);
        while history.redo(&mut layout).is_some() {}
        prop_assert_eq!(layout, edited);
    }
}
