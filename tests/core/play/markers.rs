//! Markers: where they stand, how many there are, and the files that hold them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use undercroft::assembly::{ColliderKind, MarkerDensity, Options, Purpose};
use undercroft::check::{Checker, FindingKind, check};
use undercroft::edit::{Edit, History};
use undercroft::export::{self, ExportError, Format};
use undercroft::layout::{Prop, RoomRole};
use undercroft::play::{Navigator, PlacedMarker, markers};
use undercroft::{Assembly, Cell, Kit, Layout};

use super::{clearance, dungeon, kits, stone};

fn dense(density: f32) -> Options {
    let mut options = Options::default();
    options.markers = MarkerDensity::all(density);
    options
}

fn markers_on(level: usize, layout: &Layout, kit: &Kit, options: Options) -> Vec<PlacedMarker> {
    markers(layout, kit, options).into_iter().filter(|marker| marker.level == level).collect()
}

#[test]
fn markers_are_clear_of_props_and_doorways_and_can_be_walked_to() {
    for (seed, kit) in (0..).zip(kits()) {
        let (mut layout, options) = (dungeon(seed), dense(4.0));
        layout.set_all_gates_open(true);
        assert_eq!(Checker::new(&kit).check(&layout, options), []);
        let navigator = Navigator::new(&layout, &kit, options, 0.1 * kit.cell_size());
        let start = layout.position_of(layout.start().unwrap(), &kit);
        assert_eq!(Assembly::new(&layout, &kit, options), Assembly::new(&layout, &kit, dense(0.0)));
        let colliders = Assembly::colliders(&layout, &kit, options, layout.region().grown(1));
        for (index, level) in layout.iter().enumerate() {
            let doorways = level
                .doorways()
                .into_iter()
                .flat_map(|doorway| [doorway.cell, doorway.side().beyond()]);
            let mut taken =
                BTreeSet::from_iter(doorways.chain(level.keys().iter().map(|key| key.cell)));
            let all = markers_on(index, &layout, &kit, options);
            assert!(all.len() > 10, "{}", kit.name());
            for PlacedMarker { cell, position, .. } in all {
                assert!(taken.insert(cell) && Cell::from_world(position, kit.cell_size()) == cell);
                assert!(level.room_at(cell).is_none_or(|room| room.role != RoomRole::Start));
                for collider in colliders.iter().filter(|collider| {
                    collider.level == index && collider.kind != ColliderKind::Floor
                }) {
                    assert!(clearance(position, collider, &kit) > 0.11 * kit.cell_size());
                }
                let end = navigator.path(&layout, start, position).unwrap().point_at(f32::MAX);
                assert!(end.distance(position) < 0.01 * kit.cell_size(), "{} {cell}", kit.name());
            }
        }
    }
}

#[test]
fn numbers_follow_the_density_the_purpose_and_the_depth() {
    let kit = stone();
    let (mut totals, mut by_level, mut by_half) = ([0; 3], [0; 2], [[0.0; 2]; 2]);
    let mut by_purpose = BTreeMap::<(String, String), f32>::new();
    for level in (0..12).map(|seed| dungeon(4 * seed)[1].clone()) {
        let at_depth = |depth: usize, density| {
            let copies = Layout::of(vec![level.clone(); depth + 1]).unwrap();
            markers_on(depth, &copies, &kit, dense(density))
        };
        for (total, density) in totals.iter_mut().zip([0.0, 0.5, 1.0]) {
            *total += at_depth(0, density).len();
        }
        by_level = [0, 1].map(|deep| by_level[deep] + at_depth(3 * deep, 0.5).len());
        let purposes = Purpose::names(&level, &kit);
        for marker in at_depth(0, 1.0) {
            let Some(room) = marker.room else { continue };
            *by_purpose.entry((purposes[room.0 as usize].clone(), marker.name)).or_default() += 1.0;
            by_half[0][usize::from(marker.depth > 0.5)] += 1.0;
        }
        // Every free cell has one of these, so they count the floor.
        for marker in at_depth(15, 4.0).iter().filter(|marker| marker.room.is_some()) {
            by_half[1][usize::from(marker.depth > 15.5)] += 1.0;
        }
    }
    assert!(totals[0] == 0 && totals[1] > 50 && totals[2] > totals[1] * 17 / 10, "{totals:?}");
    assert!(by_level[1] > by_level[0] * 3 / 2, "{by_level:?}");
    assert!(by_half[0][1] / by_half[1][1] > 1.15 * by_half[0][0] / by_half[1][0], "{by_half:?}");
    let count =
        |purpose: &str, name: &str| *by_purpose.get(&(purpose.into(), name.into())).unwrap_or(&0.0);
    assert!(count("treasury", "loot") > 2.0 * count("treasury", "enemy"), "{by_purpose:?}");
    assert!(count("barracks", "enemy") > 2.0 * count("barracks", "loot"), "{by_purpose:?}");

    let mut only_traps = dense(f32::NAN);
    only_traps.markers.traps = f32::INFINITY;
    let all = markers(&dungeon(0), &kit, only_traps);
    assert!(!all.is_empty() && all.iter().all(|marker| marker.name == "trap"));
}

#[test]
fn a_marker_by_hand_steps_aside_from_a_prop_or_is_reported() {
    let (mut layout, kit, cell) = (Layout::blank(), stone(), Cell::new(10, 8));
    let mut history = History::default();
    history.apply(&mut layout, Edit::SetMarkers(cell, vec!["ghost".into()])).unwrap();
    history.apply(&mut layout, Edit::Furnish(cell, vec![Prop::new("pillar", cell)])).unwrap();
    let is_blocked = |layout: &Layout| {
        check(layout, &kit, dense(0.0))
            .iter()
            .any(|finding| finding.kind == FindingKind::BlockedMarker)
    };
    let [ghost] = &markers(&layout, &kit, dense(0.0))[..] else { panic!() };
    assert!(ghost.is_by_hand && ghost.position.distance(cell.to_world(3.0)) > 0.4);
    assert!(!is_blocked(&layout));

    let offsets = [-330, 0, 330].into_iter().flat_map(|x| [-330, 0, 330].map(|z| [x, z]));
    let pillars = offsets.map(|offset| {
        let mut pillar = Prop::new("pillar", cell);
        pillar.offset = offset;
        pillar
    });
    history.apply(&mut layout, Edit::Furnish(cell, pillars.collect())).unwrap();
    assert!(is_blocked(&layout));
}

#[test]
fn every_file_has_the_same_markers_and_the_players_have_none() {
    let (layout, kit, mut options) = (dungeon(3), stone(), export::Options::default());
    options.assembly = dense(1.0);
    let placed = [0, 1].map(|level| markers_on(level, &layout, &kit, options.assembly));
    let write =
        |format, options: &_| export::to_bytes(format, &layout, Some(&kit), options).unwrap();

    let glb = gltf::Gltf::from_slice(&write(Format::Glb, &options)).unwrap();
    let nodes = glb.nodes().filter_map(|node| {
        let extras: Value = serde_json::from_str(node.extras().as_ref()?.get()).ok()?;
        Some((extras.get("marker")?.as_str()?.to_owned(), node.transform().decomposed().0))
    });
    let wanted =
        placed.iter().flatten().map(|marker| (marker.name.clone(), marker.position.to_array()));
    assert_eq!(Vec::from_iter(nodes), Vec::from_iter(wanted));

    let json = write(Format::Json, &options);
    let value: Value = serde_json::from_slice(&json).unwrap();
    assert_eq!(value["levels"][1]["placed_markers"].as_array().unwrap().len(), placed[1].len());
    let read = undercroft::import::read("saved.json", &json, &Default::default()).unwrap();
    assert!(read.layout == layout && read.warnings.is_empty());

    options.level = Some(1);
    for (format, sign) in [(Format::Tmx, r#"type="marker""#), (Format::Godot, "metadata/marker = ")]
    {
        let text = String::from_utf8(write(format, &options)).unwrap();
        assert_eq!(text.matches(sign).count(), placed[1].len());
    }
    let kitless = export::to_bytes(Format::Tmx, &layout, None, &options);
    assert!(matches!(kitless, Err(ExportError::MarkersNeedAKit)));

    (options.player, options.level) = (true, Some(0));
    for format in [Format::Glb, Format::Json, Format::Tmx, Format::Svg] {
        assert!(!String::from_utf8_lossy(&write(format, &options)).contains("enemy"), "{format}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_flag_takes_one_density_or_one_for_each_kind() {
    let export = |density: &str| {
        let args = ["export", "--format", "tmx", "-o", "-", "--markers", density];
        let output = crate::support::undercroft().args(args).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let kinds =
            ["enemy", "loot", "trap"].map(|kind| text.contains(&format!("name=\"{kind}\"")));
        (output.status.code().unwrap(), kinds)
    };
    assert_eq!(export("2"), (0, [true; 3]));
    assert_eq!(export("Enemies=2, trap=1"), (0, [true, false, true]));
    assert_eq!(export("0"), (0, [false; 3]));
    for wrong in ["5", "-1", "NaN", "", "ghost=1", "enemy=", "enemy=1,2"] {
        assert_eq!(export(wrong).0, 2, "{wrong}");
    }
}

#[test]
fn a_marker_by_hand_has_room_in_every_cell_that_furniture_leaves_open() {
    let kit = stone();
    let checker = Checker::new(&kit);
    for seed in 0..8 {
        let mut layout = crate::support::locked_dungeon(undercroft::recipe::Generator::Keep, seed);
        for cell in layout.rooms().to_vec().into_iter().flat_map(|room| room.cells) {
            History::default()
                .apply(&mut layout, Edit::SetMarkers(cell, vec!["x".into()]))
                .unwrap();
        }
        assert_eq!(checker.check(&layout, dense(0.0)), [], "seed {seed}");
    }
}
