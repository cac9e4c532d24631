//! A room keeps its id, its purpose and its furniture when the map is edited elsewhere.

use std::collections::BTreeMap;

use strum::VariantArray;
use undercroft::assembly::{MarkerDensity, Placed, Purpose};
use undercroft::check::check;
use undercroft::edit::{Edit, History, reroll};
use undercroft::export::{self, Format};
use undercroft::generate::generate;
use undercroft::kit::Role;
use undercroft::layout::{Metric, Region, Room, RoomDetails, RoomId, RoomRole};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Assembly, Cell, Kit, Layout, Recipe, import};

/// Each generator on one level and on two, and a map whose rooms are too large to furnish whole.
fn dungeons() -> Vec<Layout> {
    let recipes = Generator::VARIANTS.iter().flat_map(|&generator| {
        [1, 2].map(|layout| {
            let mut recipe = Recipe::new(generator);
            recipe.seed = layout.into();
            recipe.set(Setting::Levels, Some(layout)).unwrap();
            recipe.set(Setting::Relief, Some(40)).unwrap();
            recipe
        })
    });
    let row = |door| format!("....{door}{}{door}....#....\n", ".".repeat(27));
    let halls = [row('#').repeat(11), row('+').replace(".#.", ".+."), row('#').repeat(11)].concat();
    let generated = recipes.map(|recipe| generate(&recipe).unwrap());
    generated.chain([import::text(&halls).unwrap()]).collect()
}

/// The purpose and the props of each room, by its level and id.
fn contents(layout: &Layout, kit: &Kit) -> BTreeMap<(usize, RoomId), (Purpose, Vec<Placed>)> {
    let (assembly, mut rooms) = (Assembly::new(layout, kit, Default::default()), BTreeMap::new());
    for (index, level) in layout.iter().enumerate() {
        for room in level.rooms() {
            let props = assembly.pieces().iter().copied().filter(|placed| {
                placed.role == Role::Prop
                    && placed.level == index
                    && room.cells.binary_search(&placed.cell).is_ok()
            });
            rooms.insert((index, room.id), (Purpose::of(level, kit, room), props.collect()));
        }
    }
    rooms
}

/// Erases the first plain room of the top level, so that the ids have a gap. Returns that room.
fn erase_a_room(layout: &mut Layout, history: &mut History) -> Room {
    let room = layout.rooms().iter().find(|room| room.role == RoomRole::Plain).unwrap().clone();
    history.apply(layout, Edit::Erase(room.cells.clone())).unwrap();
    assert!(layout.room(room.id).is_none());
    room
}

#[test]
fn erasing_a_room_leaves_distant_rooms_as_they_were() {
    let (kit, mut compared) = (Kit::built_in("stone").unwrap(), 0);
    for (case, mut layout) in dungeons().into_iter().enumerate() {
        let (original, before) = (layout.clone(), contents(&layout, &kit));
        let erased = erase_a_room(&mut layout, &mut History::default());
        let nearby = Region::around(erased.cells).unwrap().grown(5);
        for ((level, id), after) in contents(&layout, &kit) {
            let room = &layout[level][id];
            if !room.cells.iter().any(|&cell| nearby.contains(cell)) {
                assert_eq!(room, &original[level][id]);
                assert!(after == before[&(level, id)], "case {case}, level {level}, {id:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 80, "{compared}");
}

#[test]
fn growing_north_or_west_moves_every_room_with_its_furniture() {
    let kits = Vec::from_iter(Kit::BUILT_IN.iter().map(|name| Kit::built_in(name).unwrap()));
    let mut changed = Vec::new();
    for (case, (original, kit)) in dungeons().into_iter().zip(kits.iter().cycle()).enumerate() {
        let before = contents(&original, kit);
        for [x, y] in [[1, 0], [0, 1], [3, 5], [8, 2], [13, 70]] {
            let mut layout = original.clone();
            History::default().apply(&mut layout, Edit::Grow(Cell::new(-x, -y).into())).unwrap();
            let after = contents(&Layout::from_json(layout.to_json()).unwrap(), kit);
            assert!(after.keys().eq(before.keys()));
            let shift = Cell::new(x, y).to_world(kit.cell_size());
            let is_moved = |(old, new): (&Placed, &Placed)| {
                (old.piece, old.cell.offset(x, y)) == (new.piece, new.cell)
                    && (old.translation + shift).distance(new.translation) < 0.01
                    && (old.yaw - new.yaw).abs() < 0.01
            };
            for (room, (purpose, old)) in &before {
                let (new_purpose, new) = &after[room];
                assert_eq!(purpose, new_purpose, "case {case}, {room:?}, grown by {x}, {y}");
                if old.len() != new.len() || !old.iter().zip(new).all(is_moved) {
                    changed.push(format!("case {case}, {room:?}, grown by {x}, {y}"));
                }
            }
        }
    }
    assert!(changed.is_empty(), "{changed:#?}");
}

#[test]
fn ids_with_a_gap_survive_json_undo_and_redo_and_every_query() {
    let kit = Kit::built_in("stone").unwrap();
    for original in dungeons() {
        let (mut layout, mut history) = (original.clone(), History::default());
        let erased = erase_a_room(&mut layout, &mut history).id;
        let edited = layout.clone();
        assert_eq!(Layout::from_json(layout.to_json()).unwrap(), layout);
        history.undo(&mut layout);
        assert_eq!(layout, original);
        history.redo(&mut layout);
        assert_eq!(layout, edited);

        let (graph, doorways) = (layout.room_graph(), layout.doorways());
        for room in layout.rooms() {
            for &neighbour in graph.neighbours(room.id).iter() {
                assert!(neighbour != erased && graph.neighbours(neighbour).contains(&room.id));
            }
        }
        assert!(graph.neighbours(erased).is_empty() && !layout.critical_path().contains(&erased));
        for doorway in doorways {
            assert_eq!(layout.room_at(doorway.side().beyond()).unwrap().id, doorway.room);
        }
        let rooms = |layout: &Layout| layout.metrics()[Metric::Rooms];
        assert_eq!(rooms(&layout) + 1, rooms(&original));
        let seen = layout.for_players();
        assert_eq!(Layout::from_json(seen.to_json()).unwrap(), seen);
        check(&layout, &kit, Default::default());
    }
}

fn keep_with_a_gap() -> Layout {
    let mut layout = generate(&Recipe::new(Generator::Keep)).unwrap();
    let erased = erase_a_room(&mut layout, &mut History::default());
    assert!(layout.rooms().last().unwrap().id > erased.id);
    layout
}

#[test]
fn ids_with_a_gap_export_in_every_format() {
    let (layout, kit) = (keep_with_a_gap(), Kit::built_in("stone").unwrap());
    let (folder, mut options) = (tempfile::tempdir().unwrap(), export::Options::default());
    (options.assembly.markers, options.pixels_per_cell) = (MarkerDensity::all(1.0), Some(32));
    for &format in Format::VARIANTS {
        let path = folder.path().join(format.to_string());
        export::save(&path, format, &layout, Some(&kit), &options).unwrap();
        if [Format::Json, Format::Tmx, Format::Uvtt].contains(&format) {
            let back = import::open(&path, &Default::default()).unwrap().layout;
            assert_eq!(back.rooms(), layout.rooms(), "{format}");
        }
    }
}

#[test]
fn a_room_after_a_gap_can_be_pinned_and_rerolled_around() {
    let (mut layout, mut details) = (keep_with_a_gap(), RoomDetails::default());
    let last = layout.rooms().last().unwrap().clone();
    (details.is_pinned, details.name) = (true, Some("pinned".into()));
    History::default().apply(&mut layout, Edit::Describe(last.id, details)).unwrap();
    let mut recipe = Recipe::new(Generator::Keep);
    recipe.seed = 99;
    let rerolled = reroll(&layout, &recipe).unwrap();
    assert_eq!(rerolled.room_named("pinned").unwrap().cells, last.cells);
    assert_eq!(rerolled.problems(), []);
    assert_eq!(Layout::from_json(rerolled.to_json()).unwrap(), rerolled);
}
