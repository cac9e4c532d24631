//! Any run of edits is reported, can be saved, and can be taken back.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;
use undercroft::assembly::{Options, Placed};
use undercroft::edit::{Edit, History, RoomCopy, RoomShape};
use undercroft::generate::generate;
use undercroft::kit::Role;
use undercroft::layout::{
    Gate, GateKind, KeyId, PartitionKind, Prop, Region, Room, RoomDetails, RoomId,
};
use undercroft::recipe::{Generator, Recipe};
use undercroft::{Assembly, Cell, Facing, Kit, Layout, Level};

use super::dungeon;

/// An edit of any kind, aimed by `pick` at something that `layout` has.
fn edit(layout: &Layout, kind: u8, pick: usize, [dx, dy]: [i32; 2]) -> Edit {
    let nth = |cells: Vec<Cell>| cells.get(pick % cells.len().max(1)).copied().unwrap_or_default();
    let floor = nth(layout.floor_cells().collect());
    let room = RoomId((pick % layout.rooms().len().max(1)) as u32);
    let patch = |cell: Cell, by: i32| {
        Region::between(cell, cell.offset(dx * by, dy * by)).cells().collect()
    };
    let (facing, by_gate) =
        (Facing::ALL[pick % 4], nth(layout.gates().iter().map(|gate| gate.cell).collect()));
    let sides = |cell: Cell| {
        Region::between(cell, cell.offset(dx, dy / 3))
            .cells()
            .map(|from| from.side(facing))
            .collect()
    };
    let bounds = layout.room(room).map_or(floor.into(), |room| RoomCopy::of(layout, room).bounds());
    let shapes = [
        RoomShape::Square,
        RoomShape::Rounded(2),
        RoomShape::Round,
        RoomShape::Octagon,
        RoomShape::Cave,
    ];
    let shape = shapes[pick % shapes.len()];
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
        9 => Edit::SetBoss(room),
        10 => Edit::ToggleSecret(nth(layout.gates().iter().map(|gate| gate.cell).collect())),
        11 => Edit::Grow(floor.offset(dx * 8, dy * 8).into()),
        12 => Edit::DrawWalls(sides(floor), PartitionKind::Wall),
        13 => Edit::DrawWalls(sides(by_gate), PartitionKind::Window),
        14 => Edit::EraseWalls(sides(floor)),
        15 => Edit::ToggleGateOn(floor.side(facing)),
        16 | 17 => Edit::ToggleGateOn(by_gate.offset(dx % 2, dy % 2).side(facing)),
        18 => {
            let mut details = RoomDetails::default();
            (details.name, details.purpose) = (Some(pick.to_string()), Some("library".into()));
            (details.is_pinned, details.kit) = (dx > 0, (dy > 0).then(|| "mine".into()));
            Edit::Describe(room, details)
        }
        19 => Edit::WriteNote(
            nth(layout.rooms().iter().map(|room| room.center).collect()),
            "x".repeat(pick % 2),
        ),
        20 => Edit::Furnish(
            floor,
            vec![Prop::new("table", floor), Prop::new("seat", floor.offset(dx % 2, 0))],
        ),
        21 => Edit::Redress(room, pick as u64),
        22 => Edit::PlaceKey(KeyId(pick as u32 % 4), floor, Some("iron".into())),
        23 => Edit::RemoveKey(KeyId(pick as u32 % 4)),
        24 => Edit::SetMarkers(floor, vec!["trap".into(); pick % 3]),
        25 => Edit::SetGate(
            Gate::new(by_gate.side(facing), GateKind::Locked, Some(KeyId(0))).one_way(),
        ),
        26 | 27 => Edit::AddRoom(Region::between(floor, floor.offset(dx, dy)), shape, None),
        28 | 29 => Edit::MoveRoom(room, bounds.min.offset(dx, dy), 0),
        30 => Edit::MoveRoom(room, bounds.min.offset(4 * dx, 4 * dy), pick as u8),
        31 | 32 => Edit::ReshapeRoom(
            room,
            Region::between(bounds.min, bounds.max.offset(dx / 2, dy / 2)),
            None,
        ),
        33 => Edit::ReshapeRoom(room, bounds, Some(shape)),
        34 => match layout.room(room) {
            Some(room) => {
                Edit::PasteRoom(RoomCopy::of(layout, room).into(), floor.offset(dx, dy), pick as u8)
            }
            None => Edit::SetTitle(pick.to_string()),
        },
        35 => Edit::RemoveRoom(room),
        36 => Edit::Connect(floor, floor.offset(3 * dx, 3 * dy)),
        37 => Edit::Lock(
            layout
                .gates()
                .get(pick % layout.gates().len().max(1))
                .map_or(floor.side(facing), Gate::side),
        ),
        38 => Edit::SetWater(patch(floor, 1), dx >= -2),
        39 => Edit::SetCave(patch(floor, 1), dx >= -2),
        40 => Edit::ChooseFloor(patch(floor, 1), Some("floor_flags_a".into())),
        41 => Edit::ChooseWall(sides(floor), Some("wall_plain_a".into())),
        42 => Edit::SetTorch(floor.side(facing), dx > 0),
        43 => Edit::AddStairs(floor.side(facing)),
        44 => Edit::SetHeight(patch(floor, 1), (dx / 2) as i8),
        _ => Edit::Refurnish(pick as u64),
    }
}

/// The pieces that a viewer would show, kept up by reassembling only what it is told to.
struct Scene<'a> {
    kit: &'a Kit,
    pieces: Vec<Placed>,
}

impl Scene<'_> {
    fn follow(&mut self, layout: &Layout, regions: &[(usize, Region)]) {
        let fresh = Assembly::new(layout, self.kit, Options::default());
        let unreported = |pieces: &[Placed]| -> Vec<Placed> {
            let outside = |placed: &&Placed| {
                !regions
                    .iter()
                    .any(|(level, region)| *level == placed.level && region.contains(placed.cell))
            };
            let mut pieces: Vec<_> = pieces
                .iter()
                .filter(|placed| placed.level < layout.count())
                .filter(outside)
                .copied()
                .collect();
            pieces.sort_by_key(|placed| (placed.level, placed.cell));
            pieces
        };
        assert!(unreported(&self.pieces) == unreported(fresh.pieces()), "a change went unreported");
        self.pieces = fresh.pieces().to_vec();
    }
}

/// A room is untouched if all within three cells of it is as it was.
fn assert_untouched_rooms_keep_their_furniture(layouts: [&Layout; 2], pieces: [&[Placed]; 2]) {
    let [before, after] = layouts;
    let is_same_map =
        before.region() == after.region() && before.dressing_seed() == after.dressing_seed();
    let surroundings = |level: &Level, bounds: Region| {
        let of_cell = |cell: Cell| {
            let sides = cell.sides().map(|side| {
                (
                    level.boundary(side),
                    level.wall_ends(side),
                    level.wall_model(side).map(String::from),
                )
            });
            let room = level
                .room_at(cell)
                .map(|room| (room.id, room.role, room.center, room.details().clone()));
            let marks = (
                level.keys().iter().any(|key| key.cell == cell),
                level.water().contains(&cell),
                level.is_cave(cell),
            );
            (
                sides,
                room,
                marks,
                level.floor_height(cell),
                level.floor_model(cell).map(String::from),
            )
        };
        let contents = (
            Vec::from_iter(level.props().iter().filter(|prop| bounds.contains(prop.cell)).cloned()),
            level.entrance(),
        );
        (Vec::from_iter(bounds.grown(3).cells().map(of_cell)), contents)
    };
    let [old, new] = [0, 1].map(|nth| {
        let mut props = BTreeMap::<_, Vec<_>>::new();
        for placed in
            pieces[nth].iter().filter(|placed| placed.level == 0 && placed.role == Role::Prop)
        {
            props
                .entry(layouts[nth].room_at(placed.cell).map(|room| room.id))
                .or_default()
                .push(placed);
        }
        props
    });
    let is_refurnished =
        |room: &&Room| is_same_map && old.get(&Some(room.id)) != new.get(&Some(room.id));
    for room in before.rooms().iter().filter(is_refurnished) {
        let bounds = RoomCopy::of(before, room).bounds();
        assert!(
            surroundings(before, bounds) != surroundings(after, bounds),
            "{:?} was refurnished",
            room.id
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_edits_are_reported_saved_and_undone(
        // With none, it is the usual castle.
        generator in prop::option::weighted(0.7, prop::sample::select(Generator::VARIANTS)),
        seed in 0..1000_u64,
        steps in prop::collection::vec((0..46_u8, 0..10_000_usize, [-5..=5, -5..=5]), 8..24),
    ) {
        static KIT: LazyLock<Kit> = LazyLock::new(|| Kit::open("stone").unwrap().with_room_kit("mine", &Kit::open("mine").unwrap()));
        let kit = KIT.clone();
        let castle = || {
            let mut recipe = Recipe::default();
            recipe.seed = seed;
            generate(&recipe).unwrap()
        };
        let original = generator.map_or_else(castle, |generator| dungeon(generator, seed));
        let (mut layout, mut history) = (original.clone(), History::default());
        let mut scene = Scene { kit: &kit, pieces: Assembly::new(&layout, &kit, Options::default()).pieces().to_vec() };
        for (kind, pick, size) in steps {
            let edit = edit(&layout, kind, pick, size);
            let (before, old_pieces) = (layout.clone(), scene.pieces.clone());
            let moves_a_torch = matches!(edit, Edit::SetTorch(..));
            let Ok(regions) = history.apply(&mut layout, edit) else {
                prop_assert_eq!(&layout, &before, "a refused edit changed the layout");
                continue;
            };
            scene.follow(&layout, &regions);
            if !moves_a_torch {
                assert_untouched_rooms_keep_their_furniture([&before, &layout], [&old_pieces, &scene.pieces]);
            }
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
