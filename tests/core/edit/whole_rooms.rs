//! Rooms as things: added, stretched, moved, turned, copied, joined, locked and removed.

use undercroft::assembly::{Furniture, Options};
use undercroft::check::check;
use undercroft::edit::{Edit, EditError, History, RoomCopy, RoomShape};
use undercroft::generate::generate;
use undercroft::kit::Role;
use undercroft::layout::{Gate, GateKind, Light, Prop, Region, RoomId};
use undercroft::recipe::{Recipe, Setting};
use undercroft::{Assembly, Cell, Facing, Kit, Layout};

const START: RoomId = RoomId(0);
const NEW: RoomId = RoomId(1);

fn region(from: [i32; 2], to: [i32; 2]) -> Region {
    Region::between(from.into(), to.into())
}

fn apply(layout: &mut Layout, edit: Edit) {
    History::default().apply(layout, edit).unwrap();
    assert_eq!(&Layout::from_json(layout.to_json()).unwrap(), layout);
}

fn bounds_of(layout: &Layout, id: RoomId) -> Region {
    RoomCopy::of(layout, &layout[0][id]).bounds()
}

/// A blank map, whose start spans (9, 7) to (11, 9), with a library east of that.
fn with_a_library(shape: RoomShape) -> Layout {
    let mut layout = Layout::blank();
    apply(&mut layout, Edit::Grow(region([0, 0], [40, 30])));
    apply(&mut layout, Edit::AddRoom(region([15, 6], [19, 10]), shape, Some("library".into())));
    layout
}

/// The furniture of a room, with each cell counted from the room's corner.
fn furniture(layout: &Layout, kit: &Kit, id: RoomId) -> Vec<(Option<String>, Cell)> {
    let corner = bounds_of(layout, id).min;
    let props = Furniture::at(layout[0][id].center, layout, kit, Options::default()).props;
    props.into_iter().map(|prop| (prop.model, prop.cell.offset(-corner.x, -corner.y))).collect()
}

#[test]
fn a_new_room_of_any_shape_is_furnished_and_has_a_door_to_its_neighbour() {
    let kit = Kit::built_in("stone").unwrap();
    for shape in [
        RoomShape::Square,
        RoomShape::Rounded(1),
        RoomShape::Round,
        RoomShape::Octagon,
        RoomShape::Cave,
    ] {
        let layout = with_a_library(shape);
        assert_eq!(layout.problems(), [], "{shape:?}");
        assert_eq!(RoomCopy::of(&layout, &layout[0][NEW]).shape(), Some(shape));
        assert_eq!(layout.is_square(), shape == RoomShape::Square);
        assert_eq!(layout.gates().is_empty(), shape == RoomShape::Cave);
        assert!(furniture(&layout, &kit, NEW).len() > 3, "{shape:?}");
        assert_eq!(check(&layout, &kit, Options::default()).len(), 0, "{shape:?}");
    }
}

#[test]
fn a_room_that_touches_another_gets_a_thin_wall_with_one_door_in_its_middle() {
    let mut layout = Layout::blank();
    apply(&mut layout, Edit::AddRoom(region([12, 7], [15, 9]), RoomShape::Square, None));
    assert_eq!(
        Vec::from_iter(layout.gates().iter().map(Gate::side)),
        [Cell::new(11, 8).side(Facing::East)]
    );
    assert_eq!((layout.partitions().count(), layout.floor_cells().count()), (2, 9 + 12));
}

#[test]
fn a_room_past_the_border_grows_the_map_in_the_same_step() {
    let (mut layout, mut history) = (Layout::blank(), History::default());
    history
        .apply(&mut layout, Edit::AddRoom(region([-2, 7], [2, 9]), RoomShape::Square, None))
        .unwrap();
    assert_eq!(
        (history.origin(), bounds_of(&layout, NEW)),
        (Cell::new(8, 0), region([6, 7], [10, 9]))
    );
    assert_eq!(layout.problems(), []);
    history.undo(&mut layout);
    assert_eq!(layout, Layout::blank());
}

#[test]
fn a_moved_room_takes_its_furniture_note_key_and_locked_door_and_leaves_no_stub() {
    let (mut layout, kit) = (with_a_library(RoomShape::Square), Kit::built_in("stone").unwrap());
    let door = layout
        .gates()
        .iter()
        .find(|gate| layout.room_at(gate.side().beyond()).unwrap().id == NEW)
        .unwrap()
        .side();
    apply(&mut layout, Edit::Lock(door));
    apply(&mut layout, Edit::WriteNote(Cell::new(16, 7), "Dust".into()));
    apply(&mut layout, Edit::SetMarkers(Cell::new(19, 10), vec!["enemy".into()]));
    let (before, original) = (furniture(&layout, &kit, NEW), layout.clone());

    apply(&mut layout, Edit::MoveRoom(NEW, Cell::new(22, 16), 0));
    assert_eq!(furniture(&layout, &kit, NEW), before);
    assert_eq!(
        (layout.notes()[0].cell, layout.markers()[0].cell),
        (Cell::new(23, 17), Cell::new(26, 20))
    );
    let moved_door = layout.gate_on(door.cell.offset(7, 10).side(door.facing)).unwrap();
    assert_eq!((moved_door.kind, moved_door.key), (GateKind::Locked, Some(layout.keys()[0].id)));
    assert_eq!(layout.problems(), []);

    apply(&mut layout, Edit::MoveRoom(START, Cell::new(3, 3), 0));
    assert_eq!(layout.keys()[0].cell, Cell::new(4, 4));
    apply(&mut layout, Edit::MoveRoom(START, Cell::new(9, 7), 0));
    apply(&mut layout, Edit::MoveRoom(NEW, Cell::new(15, 6), 0));
    let ways_out =
        |cell: Cell| cell.neighbours().into_iter().filter(|&next| layout.is_floor(next)).count();
    assert!(layout.floor_cells().all(|cell| ways_out(cell) > 1), "a passage leads nowhere");
    assert!(layout.floor_cells().count() < original.floor_cells().count() + 8);
}

#[test]
fn four_quarter_turns_bring_a_room_and_its_props_back() {
    let mut layout = with_a_library(RoomShape::Square);
    apply(
        &mut layout,
        Edit::ReshapeRoom(NEW, region([15, 6], [21, 10]), Some(RoomShape::Rounded(2))),
    );
    let mut table = Prop::new("table", Cell::new(17, 7));
    table.offset = [100, 250];
    apply(&mut layout, Edit::Furnish(table.cell, vec![table.clone()]));
    let before = layout.clone();
    apply(&mut layout, Edit::MoveRoom(NEW, Cell::new(15, 6), 1));
    let turned = &layout.props()[0];
    assert_eq!((turned.cell, turned.offset, turned.degrees), (Cell::new(18, 8), [-250, 100], 270));
    assert_eq!(bounds_of(&layout, NEW), region([15, 6], [19, 12]));
    for _ in 0..3 {
        apply(&mut layout, Edit::MoveRoom(NEW, Cell::new(15, 6), 1));
        assert_eq!(layout.problems(), []);
    }
    assert_eq!((layout.props(), &layout[0][NEW].cells), (&[table][..], &before[0][NEW].cells));
    assert_eq!(RoomCopy::of(&layout, &layout[0][NEW]).shape(), Some(RoomShape::Rounded(2)));
}

#[test]
fn a_stretched_room_keeps_its_shape_and_its_passage_and_pushes_into_a_neighbour() {
    let mut layout = with_a_library(RoomShape::Round);
    let gates = layout.gates().to_vec();
    apply(&mut layout, Edit::ReshapeRoom(NEW, region([15, 6], [23, 10]), None));
    assert_eq!(RoomCopy::of(&layout, &layout[0][NEW]).shape(), Some(RoomShape::Round));
    assert_eq!(layout.gates(), gates);

    apply(&mut layout, Edit::ReshapeRoom(NEW, region([11, 6], [23, 10]), Some(RoomShape::Square)));
    assert_eq!(
        (layout[0][START].cells.len(), layout.gates().len(), layout.problems()),
        (6, 1, vec![])
    );
    let over_all = Edit::ReshapeRoom(NEW, region([8, 6], [23, 10]), None);
    assert_eq!(History::default().apply(&mut layout, over_all), Err(EditError::CoversRoom(START)));
}

#[test]
fn a_room_is_copied_joined_by_a_corridor_and_removed_with_its_passages() {
    let mut layout = with_a_library(RoomShape::Octagon);
    let (original, kit) = (layout.clone(), Kit::built_in("stone").unwrap());
    let copy = Box::new(RoomCopy::of(&layout, &layout[0][NEW]));
    apply(&mut layout, Edit::PasteRoom(copy, Cell::new(25, 6), 0));
    let pasted = RoomId(2);
    assert_eq!(layout[0][pasted].details().purpose.as_deref(), Some("library"));
    assert_eq!(furniture(&layout, &kit, pasted), furniture(&original, &kit, NEW));
    let (from, to, links) =
        (layout[0][pasted].center, layout[0][START].center, layout.links().len());
    apply(&mut layout, Edit::Connect(from, to));
    assert_eq!((layout.links().len(), layout.problems()), (links + 1, vec![]));
    apply(&mut layout, Edit::RemoveRoom(pasted));
    assert!(layout.floor_cells().eq(original.floor_cells()));
    assert_eq!(layout.gates(), original.gates());
}

#[test]
fn stairs_stay_when_their_room_moves_and_a_passage_leads_to_them() {
    let mut layout = with_a_library(RoomShape::Square);
    apply(&mut layout, Edit::AddStairs(Cell::new(16, 7).side(Facing::East)));
    let stairs = Vec::from_iter(layout.stairs());
    for corner in [[16, 6], [14, 5], [25, 18], [15, 6]] {
        apply(&mut layout, Edit::MoveRoom(NEW, corner.into(), 0));
        assert_eq!(
            (Vec::from_iter(layout.stairs()), layout.problems()),
            (stairs.clone(), vec![]),
            "{corner:?}"
        );
    }
}

#[test]
fn any_room_of_a_generated_dungeon_can_be_nudged_or_dragged_out_and_all_is_still_reached() {
    let (mut made, mut tried) = (0, 0);
    for (seed, recipe) in (0..4).flat_map(|seed| {
        [Recipe::default(), Recipe::new(undercroft::recipe::Generator::Rooms)]
            .map(|recipe| (seed, recipe))
    }) {
        let mut recipe = recipe;
        recipe.seed = seed;
        recipe.set(Setting::Locks, Some(1)).unwrap();
        let original = generate(&recipe).unwrap();
        for room in original.rooms() {
            let Region { min, max } = bounds_of(&original, room.id);
            let outside = Cell::new(original.width() as i32 + 1, min.y);
            let edits = [min.offset(1, 0), min.offset(0, -1), outside]
                .map(|to| Edit::MoveRoom(room.id, to, 0));
            for edit in edits.into_iter().chain([Edit::ReshapeRoom(
                room.id,
                Region::between(min, max.offset(0, 1)),
                None,
            )]) {
                let mut layout = original.clone();
                tried += 1;
                if History::default().apply(&mut layout, edit.clone()).is_ok() {
                    made += 1;
                    let problems = layout.problems();
                    let is_unreached = |(_, problem): &(usize, _)| {
                        matches!(
                            problem,
                            undercroft::layout::Problem::Unreachable { .. }
                                | undercroft::layout::Problem::BossRoomOpen(_)
                        )
                    };
                    assert!(
                        !problems.iter().any(is_unreached),
                        "seed {seed}, {edit:?}: {problems:?}"
                    );
                    assert_eq!(layout.keys().len(), original.keys().len(), "seed {seed}, {edit:?}");
                }
            }
        }
    }
    assert!(made * 10 > tried * 9, "only {made} of {tried} were allowed");
}

#[test]
fn every_door_of_a_dungeon_can_be_locked_and_its_key_fetched() {
    let mut layout = generate(&Recipe::default()).unwrap();
    for side in Vec::from_iter(layout.gates().iter().map(Gate::side)) {
        apply(&mut layout, Edit::Lock(side));
        assert!(layout.gate_on(side).unwrap().key.is_some());
        assert_eq!(layout.problems(), []);
    }
}

#[test]
fn a_chosen_floor_wall_torch_and_light_show_in_the_assembly() {
    let (mut layout, kit) = (with_a_library(RoomShape::Square), Kit::built_in("stone").unwrap());
    let pieces = |layout: &Layout, role| {
        let all = Assembly::new(layout, &kit, Options::default());
        Vec::from_iter(all.pieces().iter().copied().filter(|placed| placed.role == role))
    };
    let wall = Cell::new(16, 6).side(Facing::North);
    for (role, side) in [(Role::Floor, None), (Role::Wall, Some(wall))] {
        for piece in kit.in_role(role) {
            let model = Some(piece.name.clone());
            apply(
                &mut layout,
                side.map_or(Edit::ChooseFloor(vec![wall.cell], model.clone()), |side| {
                    Edit::ChooseWall(vec![side], model)
                }),
            );
            let there = pieces(&layout, role)
                .into_iter()
                .find(|placed| placed.cell == wall.cell && placed.side() == side);
            assert_eq!(kit.piece(there.unwrap().piece).name, piece.name);
        }
    }

    let torches = |layout: &Layout| {
        Vec::from_iter(pieces(layout, Role::Torch).iter().filter_map(|torch| torch.side()))
    };
    let lit = torches(&layout);
    let old = *lit.iter().find(|side| side.cell.x >= 15).unwrap();
    let new = Cell::new(19, 10).side(Facing::South);
    apply(&mut layout, Edit::SetTorch(old, false));
    assert_eq!(torches(&layout), Vec::from_iter(lit.iter().copied().filter(|&side| side != old)));
    apply(&mut layout, Edit::SetTorch(new, true));
    assert!(!lit.contains(&new) && torches(&layout).contains(&new));

    let (mut details, count) = (layout[0][NEW].details().clone(), torches(&layout).len());
    details.light = Some(Light::Dark);
    apply(&mut layout, Edit::Describe(NEW, details));
    assert!(torches(&layout).len() < count);
}

#[test]
fn a_table_takes_its_seats_and_a_saved_selection_comes_back_as_it_stood() {
    let (mut layout, kit) = (with_a_library(RoomShape::Square), Kit::built_in("stone").unwrap());
    let palette = Furniture::palette(&layout, &kit);
    let (_, laid) = palette.iter().find(|(name, _)| name == "table").unwrap();
    assert!(laid.iter().any(|prop| prop.tag == "seat"));
    let mut room = Furniture::at(Cell::new(17, 8), &layout, &kit, Options::default());
    room.props.clear();
    room.add(laid, glam::Vec2::new(17.0, 8.0), 90);
    assert_eq!(room.group(&[0]).len(), laid.len());

    let copy = room.copy(&[0]);
    apply(&mut layout, Edit::SaveArrangement("my table".into(), copy.clone()));
    let (name, saved) = &Furniture::palette(&layout, &kit)[0];
    let poses = |props: &[Prop]| {
        let mut poses =
            Vec::from_iter(props.iter().map(|prop| {
                (prop.model.clone(), prop.cell, prop.offset, prop.degrees, prop.lift > 0)
            }));
        poses.sort();
        poses
    };
    assert_eq!((name.as_str(), poses(saved)), ("my table", poses(&copy)));
    let unnamed = History::default().apply(&mut layout, Edit::SaveArrangement(" ".into(), copy));
    assert_eq!(unnamed, Err(EditError::BadArrangement));
}

#[test]
fn a_room_with_an_apse_keeps_it_when_it_is_stretched() {
    let original = generate(&Recipe::default()).unwrap();
    let slanted = |layout: &Layout, id: RoomId| {
        let sides = layout[0][id].cells.iter().flat_map(|cell| cell.sides());
        sides
            .filter(|&side| {
                layout.is_wall_edge(side)
                    && layout.wall_ends(side).iter().any(|end| end.fract() != glam::Vec2::ZERO)
            })
            .count()
    };
    let last_row = original.rooms().iter().map(|room| bounds_of(&original, room.id).max.y).max();
    let mut stretched = 0;
    for room in original.rooms().iter().filter(|room| slanted(&original, room.id) > 0) {
        let (Region { min, max }, mut layout) = (bounds_of(&original, room.id), original.clone());
        if Some(max.y + 2) >= last_row {
            apply(
                &mut layout,
                Edit::ReshapeRoom(room.id, Region::between(min, max.offset(0, 2)), None),
            );
            assert!(slanted(&layout, room.id) > 0, "{:?} became square", room.id);
            stretched += 1;
        }
    }
    assert!(stretched > 2);
}
