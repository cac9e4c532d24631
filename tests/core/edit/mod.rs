//! Editing: what each edit does, and that the history can report it and take it back.

mod random;
mod stable_rooms;
mod transactions;
mod whole_rooms;

use undercroft::edit::{Edit, EditError, History};
use undercroft::generate::generate;
use undercroft::kit::Role;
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
        history.begin();
        for dab in stroke {
            history.apply(&mut layout, Edit::Paint(dab.to_vec())).unwrap();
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
    history.begin();
    history.apply(&mut layout, paint(2)).unwrap();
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
    history.begin();
    history.apply(&mut layout, paint(1)).unwrap();
    history.apply(&mut layout, paint(2)).unwrap();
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

#[test]
fn a_painted_room_is_furnished_as_the_same_shape_in_a_text_map_is() {
    let hall = cells([4, 9], [8, 13]);
    // At once, row by row, and with the outline drawn first.
    let mut outline_first = hall.clone();
    outline_first.sort_by_key(|&cell| cells([5, 10], [7, 12]).contains(&cell));
    for stroke in [hall.chunks(25), hall.chunks(1), outline_first.chunks(1)] {
        let (mut layout, mut history) = (two_rooms(), History::default());
        history.apply(&mut layout, Edit::Grow(Cell::new(0, 14).into())).unwrap();
        history.begin();
        for dab in stroke.chain(cells([4, 6], [4, 8]).chunks(1)) {
            history.apply(&mut layout, Edit::Paint(dab.to_vec())).unwrap();
        }
        history.apply(&mut layout, Edit::ToggleGate(Cell::new(4, 8))).unwrap();

        assert_eq!(layout.room_at(Cell::new(6, 11)).unwrap().cells, hall);
        assert_eq!((layout.rooms().len(), room_at(&layout, 4, 7)), (3, None));
        assert_eq!(layout.gates()[0].side(), Cell::new(4, 8).side(Facing::South));
        let assembly = Assembly::new(&layout, &Kit::open("stone").unwrap(), Default::default());
        let props = assembly.pieces().iter().filter(|placed| placed.role == Role::Prop);
        assert!(props.filter(|placed| hall.contains(&placed.cell)).count() >= 3);
    }
}

#[test]
fn a_passage_two_cells_wide_is_still_corridor() {
    let (mut layout, mut history) = (two_rooms(), History::default());
    history.apply(&mut layout, Edit::Grow(Cell::new(0, 12).into())).unwrap();
    history.apply(&mut layout, Edit::Paint(cells([2, 9], [11, 10]))).unwrap();
    assert_eq!(layout.rooms().len(), 2);
}

#[test]
fn growing_west_and_north_moves_everything_with_the_floor() {
    let original = Layout::from_json(include_str!("../../fixtures/v1/layout.json")).unwrap();
    let (mut layout, mut history) = (original.clone(), History::default());
    history
        .apply(&mut layout, Edit::Grow(Region::between([-3, -2].into(), [30, 4].into())))
        .unwrap();
    assert_eq!((layout.width(), layout.height()), (34, original.height() + 2));
    assert_eq!(history.origin(), Cell::new(3, 2));

    let places = |layout: &Layout| -> Vec<Cell> {
        (layout.floor_cells().chain(layout.columns().iter().copied()))
            .chain(layout.rooms().iter().map(|room| room.center))
            .chain(layout.gates().iter().map(|gate| gate.cell))
            .chain(layout.keys().iter().map(|key| key.cell))
            .chain(layout.notes().iter().map(|note| note.cell))
            .collect()
    };
    let moved: Vec<_> = places(&original).iter().map(|cell| cell.offset(3, 2)).collect();
    assert_eq!(places(&layout), moved);
    history.undo(&mut layout);
    assert_eq!((&layout, history.origin()), (&original, Cell::default()));

    for far in [4096, i32::MAX, i32::MIN] {
        let refusal = history.apply(&mut layout, Edit::Grow(Cell::new(far, 0).into()));
        assert!(matches!(refusal, Err(EditError::TooLarge(_))), "{far}");
    }
}

#[test]
fn a_second_click_puts_back_the_gate_and_key_that_the_first_took() {
    let original = Layout::from_json(include_str!("../../fixtures/v1/layout.json")).unwrap();
    assert!(original.gates().iter().any(|gate| gate.kind == GateKind::Secret));
    for gate in original.gates() {
        let (mut layout, mut history) = (original.clone(), History::default());
        history.apply(&mut layout, Edit::ToggleGate(gate.cell)).unwrap();
        assert_eq!(layout.gate_on(gate.side()), None);
        history.apply(&mut layout, Edit::ToggleGate(gate.cell)).unwrap();
        assert_eq!(layout, original);
    }
}

#[test]
fn any_gate_but_a_boss_gate_can_be_made_secret() {
    let (mut layout, mut history) = (two_rooms(), History::default());
    let (west, east) = (Cell::new(5, 3), Cell::new(9, 3));
    history.apply(&mut layout, Edit::Paint(cells([5, 3], [9, 3]))).unwrap();
    for expected in [GateKind::Secret, GateKind::Door, GateKind::Secret] {
        history.apply(&mut layout, Edit::ToggleSecret(west)).unwrap();
        assert_eq!(layout.gates().iter().map(|gate| gate.kind).collect::<Vec<_>>(), [expected]);
    }
    let boss = Edit::SetBoss(room_at(&layout, 10, 3).unwrap());
    history.apply(&mut layout, boss).unwrap();
    let refusal = history.apply(&mut layout, Edit::ToggleSecret(east));
    assert_eq!(refusal, Err(EditError::BossGate(east)));
}

#[test]
fn refurnishing_is_a_step_that_can_be_undone() {
    let (mut layout, mut history) = (two_rooms(), History::default());
    history.apply(&mut layout, Edit::Refurnish(8)).unwrap();
    assert_eq!(layout.dressing_seed(), 8);
    history.undo(&mut layout);
    assert_eq!(layout, two_rooms());
}
