//! Any run of edits is reported, can be saved, and can be taken back.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;
use undercroft::assembly::{Options, Placed};
use undercroft::edit::{Edit, History};
use undercroft::layout::{Gate, GateKind, KeyId, PartitionKind, Prop, Region, RoomDetails, RoomId};
use undercroft::recipe::Generator;
use undercroft::{Assembly, Cell, Facing, Kit, Layout};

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
            let outside =
                |placed: &&Placed| !regions.iter().any(|(_, region)| region.contains(placed.cell));
            let mut pieces: Vec<_> = pieces.iter().filter(outside).copied().collect();
            pieces.sort_by_key(|placed| placed.cell);
            pieces
        };
        assert!(unreported(&self.pieces) == unreported(fresh.pieces()), "a change went unreported");
        self.pieces = fresh.pieces().to_vec();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_edits_are_reported_saved_and_undone(
        generator in prop::sample::select(Generator::VARIANTS),
        seed in 0..1000_u64,
        steps in prop::collection::vec((0..27_u8, 0..10_000_usize, [-5..=5, -5..=5]), 1..16),
    ) {
        static KIT: LazyLock<Kit> = LazyLock::new(|| Kit::open("stone").unwrap().with_room_kit("mine", &Kit::open("mine").unwrap()));
        let kit = KIT.clone();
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
