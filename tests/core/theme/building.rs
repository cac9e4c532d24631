//! What a theme builds: the boss room on an axis, the way in from outside, and water.

use std::collections::BTreeMap;

use undercroft::kit::Role;
use undercroft::layout::{GateKind, PartitionKind, RoomRole};
use undercroft::{Assembly, Cell, Facing, Kit};

use super::{BUILT_IN, purpose};

#[test]
fn the_boss_room_is_the_same_on_both_sides_of_the_axis_of_its_one_gate() {
    for sample in BUILT_IN.iter() {
        sample.each(|layout| {
            let gates =
                Vec::from_iter(layout.gates().iter().filter(|gate| gate.kind == GateKind::Boss));
            assert_eq!(gates.len(), usize::from(gates[0].width()));
            let (first, last) = (gates[0].cell, gates[gates.len() - 1].cell);
            let mirrored = |cell: Cell| match gates[0].facing {
                Facing::North | Facing::South => Cell::new(first.x + last.x - cell.x, cell.y),
                Facing::East | Facing::West => Cell::new(cell.x, first.y + last.y - cell.y),
            };
            let cells = &layout.boss_room().unwrap().cells;
            assert!(cells.len() >= 20, "it has {} cells", cells.len());
            for &cell in cells {
                assert!(cells.contains(&mirrored(cell)), "{cell}");
                assert_eq!(layout.floor_height(cell), layout.floor_height(mirrored(cell)));
            }
        });
    }
}

#[test]
fn a_throne_stands_on_a_dais() {
    BUILT_IN[0].each(|layout| {
        let cells = &layout.boss_room().unwrap().cells;
        assert!(cells.iter().any(|&cell| layout.floor_height(cell) > 0));
    });
}

#[test]
fn the_start_room_has_a_way_in_that_the_players_see() {
    for sample in BUILT_IN.iter() {
        sample.each(|layout| {
            let wall = layout.entrance().expect("there is an entrance");
            assert_eq!(layout.room_at(wall.cell).unwrap().role, RoomRole::Start);
            let outside = [wall.beyond(), wall.beyond().step(wall.facing)];
            assert!(!outside.iter().any(|&cell| layout.is_floor(cell)));
            assert_eq!(layout.for_players().entrance(), Some(wall));
        });
    }
}

#[test]
fn built_water_is_sunk_and_only_where_the_theme_allows_it() {
    let mut wet = 0;
    for sample in BUILT_IN.iter() {
        let rules = || sample.rules().iter();
        let may_be_wet = rules().filter(|rule| rule.get("pool").or(rule.get("flood")).is_some());
        let may_be_wet = Vec::from_iter(may_be_wet.map(|rule| rule["purpose"].as_str().unwrap()));
        let has_pools = rules().filter(|rule| rule.get("pool") == Some(&100.into()));
        let has_pools = Vec::from_iter(has_pools.map(|rule| rule["purpose"].as_str().unwrap()));
        sample.each(|layout| {
            let bed = |cell| if layout.is_cave(cell) { 0 } else { -1 };
            assert!(layout.water().iter().all(|&cell| layout.floor_height(cell) == bed(cell)));
            for room in layout.rooms() {
                let is_wet = room.cells.iter().any(|cell| layout.water().contains(cell));
                let allowed = if is_wet {
                    may_be_wet.contains(&purpose(room))
                } else {
                    !has_pools.contains(&purpose(room))
                };
                assert!(allowed, "a {} is wet: {is_wet}", purpose(room));
            }
        });
        wet += sample.dungeons.iter().filter(|layout| !layout.water().is_empty()).count();
    }
    assert!(wet >= 200, "only {wet} dungeons have water");
}

#[test]
fn no_window_shows_the_boss_room_or_a_secret() {
    let mut windows = 0;
    for layout in BUILT_IN.iter().flat_map(|sample| &sample.dungeons) {
        let known = layout.for_players();
        for window in layout.partitions().filter(|wall| wall.kind == PartitionKind::Window) {
            for cell in [window.side.cell, window.side.beyond()] {
                assert!(known.is_floor(cell));
                assert!(layout.room_at(cell).is_none_or(|room| room.role != RoomRole::Boss));
            }
            windows += 1;
        }
    }
    assert!(windows > 0);
}

#[test]
fn no_model_is_over_a_tenth_of_a_themes_props() {
    let kaykit = crate::support::optional_samples(&["kits/kaykit-dungeon"]);
    for kit in kaykit.into_iter().chain(["stone".into()]).map(|kit| Kit::open(kit).unwrap()) {
        let commonest = BUILT_IN.iter().map(|sample| {
            let mut counts = BTreeMap::new();
            for layout in &sample.dungeons {
                let assembly = Assembly::new(layout, &kit, Default::default());
                for prop in assembly.pieces().iter().filter(|placed| placed.role == Role::Prop) {
                    *counts.entry(&kit.piece(prop.piece).name).or_insert(0.0) += 1.0;
                }
            }
            let all: f32 = counts.values().sum();
            let (name, most) = counts.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            (name, most / all)
        });
        let commonest = Vec::from_iter(commonest);
        assert!(commonest.iter().all(|model| model.1 <= 0.1), "{}: {commonest:?}", kit.name());
    }
}
