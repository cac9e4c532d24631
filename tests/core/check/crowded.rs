//! Doors that crowd each other, and settings and maps that nobody chose.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use undercroft::assembly::Placed;
use undercroft::check::Checker;
use undercroft::glam::Vec3;
use undercroft::kit::{Motion, Role};
use undercroft::layout::{Facing, Gate, GateKind, LayoutBuilder};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Assembly, Cell, Kit, Layout, Recipe, import};

use crate::lopsided;
use crate::support::CHOOSERS;
use crate::support::{sample, with_props};

/// A layout in which each of `^`, `>`, `v` and `<` is a doorway with a gate on that side, and `L`
/// one with gates on its north and its east.
pub fn with_gates(kind: GateKind, rows: &[&str]) -> Layout {
    let mut builder = LayoutBuilder::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    let marks = (0..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, mark)| (Cell::new(x, y), mark)));
    builder.floor(marks.clone().filter(|&(_, mark)| mark != '#').map(|(cell, _)| cell)).unwrap();
    for (cell, mark) in marks {
        for (facing, marks) in Facing::ALL.into_iter().zip(["^L", ">L", "v", "<"]) {
            if marks.contains(mark) {
                builder.gate(Gate::new(cell.side(facing), kind, None)).unwrap();
            }
        }
    }
    builder.build().unwrap()
}

fn kits() -> Vec<Kit> {
    let built_in = Kit::BUILT_IN.iter().map(|name| Kit::built_in(name).unwrap());
    built_in.chain([lopsided::kit()]).collect()
}

/// Faults of the layout itself, such as floor that cannot be reached, are the map's own.
fn assert_no_piece_at_fault(checker: &Checker, layout: &Layout, props: f32, what: &str) {
    let findings = checker.check(layout, with_props(props));
    assert_eq!(findings.iter().find(|finding| finding.role.is_some()), None, "{what}");
}

/// For each gate, the cell that its first leaf swings into, or `None` if that sinks.
fn swung_into(layout: &Layout, kit: &Kit) -> Vec<Option<[i32; 2]>> {
    let assembly = Assembly::new(layout, kit, with_props(0.0));
    let gates = assembly.pieces().iter().filter(|placed| placed.role == Role::Gate);
    let cell = |gate: &Placed| {
        let motion = gate.motion(&kit.piece(gate.piece).leaves[0]);
        let middle = (gate.transform() * motion.at(1.0)).transform_point3(Vec3::Y);
        assert_eq!(middle.y < 0.0, matches!(motion, Motion::Slide { .. }));
        (middle.y > 0.0).then(|| Cell::from_world(middle, kit.cell_size()).into())
    };
    gates.map(cell).collect()
}

#[test]
fn a_door_swings_forward_or_else_back_or_else_sinks() {
    type Case = (&'static [&'static str], &'static [Option<[i32; 2]>]);
    let cases: [Case; 5] = [
        // Into one corner of a room, and into two.
        (&["###..", ".>...", "##^##", "##.##"], &[Some([1, 1]), Some([2, 2])]),
        (&[".>..", "##..", "###^", "###."], &[Some([2, 0]), Some([3, 1])]),
        // Into a bend toward the hinge, and into one away from it.
        (&[".>.", "##.", "##."], &[Some([1, 0])]),
        (&["##.", "##.", ".>."], &[Some([2, 2])]),
        (&["#.###", "#>...", "##.##"], &[None]),
    ];
    for (rows, expected) in cases {
        let layout = with_gates(GateKind::Door, rows);
        assert_eq!(swung_into(&layout, &lopsided::kit()), expected, "{rows:?}");
        for kit in kits() {
            assert_eq!(Checker::new(&kit).check(&layout, with_props(1.0)), [], "{rows:?}");
        }
    }
}

#[test]
fn gates_that_meet_at_a_corner_do_not_flicker() {
    for rows in [&["#.#", ".L.", "#.#"][..], &["##.#", "##v#", ".>..", "##.."]] {
        for kit in kits() {
            for kind in [GateKind::Door, GateKind::Boss] {
                let findings = Checker::new(&kit).check(&with_gates(kind, rows), with_props(1.0));
                assert_eq!(findings, [], "{} on {rows:?}", kit.name());
            }
        }
    }
}

#[test]
fn a_block_kits_gate_in_a_bend_stands_on_its_side() {
    let (layout, kit) = (
        with_gates(GateKind::Door, &[">..", ".##", ".##"]),
        lopsided::misfitted("wall", &["node = 'block'"]),
    );
    let assembly = Assembly::new(&layout, &kit, with_props(0.0));
    let gate = assembly.pieces().iter().find(|placed| placed.role == Role::Gate).unwrap();
    assert_eq!(gate.translation, layout.gates()[0].side().to_world(kit.cell_size()));
    assert_eq!(Checker::new(&kit).check(&layout, with_props(1.0)), []);
}

#[test]
fn the_smallest_rooms_take_a_door_on_every_side() {
    let mut recipe = Recipe::new(Generator::Lines);
    for (setting, value) in [(Setting::RoomTile, 4), (Setting::Fill, 100), (Setting::Doors, 100)] {
        recipe.set(setting, Some(value)).unwrap();
    }
    for kit in kits() {
        let checker = Checker::new(&kit);
        for seed in 0..3 {
            recipe.seed = seed;
            let layout = undercroft::generate::generate(&recipe).unwrap();
            assert_eq!(checker.check(&layout, with_props(1.0)), [], "{} {seed}", kit.name());
        }
    }
}

#[test]
fn nothing_stands_where_the_steps_to_a_terrace_turn() {
    let recipe = "generator = 'lines'\nseed = 481\nsize = '30x51'\nfill = 100\nroom-tile = 12\n\
                  locks = 6\ndoors = 20\nboss-gate-width = 1\nlevels = 2\nrelief = 53";
    let levels =
        undercroft::generate::generate(&Recipe::from_toml(recipe.as_bytes()).unwrap()).unwrap();
    let (layout, turn) = (levels.get(1).unwrap(), Cell::new(6, 43));
    assert_eq!(turn.neighbours().map(|cell| layout.floor_height(cell)), [0, 0, 0, 2]);
    for kit in kits() {
        let assembly = Assembly::of_region(layout, &kit, with_props(2.0), turn.into());
        assert!(assembly.pieces().iter().all(|placed| placed.role != Role::Prop), "{}", kit.name());
        assert_eq!(Checker::new(&kit).check(&levels, with_props(2.0)), []);
    }
}

/// Small values and the ends of each range are the likeliest, since they crowd a map most.
fn random_recipe(rng: &mut ChaCha8Rng) -> Recipe {
    let mut recipe = Recipe::new(*CHOOSERS.choose(rng).unwrap());
    (recipe.width, recipe.height) = (rng.random_range(20..56), rng.random_range(20..56));
    recipe.seed = rng.random_range(0..1000);
    for &setting in recipe.generator.settings() {
        let (least, most) = setting.range().into_inner();
        let most = match setting {
            Setting::Levels => 2,
            _ if most > 100 => least + 8,
            _ => most,
        };
        let values = [None, Some(least), Some(most), Some(rng.random_range(least..=most))];
        recipe.set(setting, *values.choose(rng).unwrap()).unwrap();
    }
    recipe
}

/// A tangle of short passages, with a door in about every third cell that is part of one.
fn random_map(rng: &mut ChaCha8Rng) -> String {
    const SIDE: usize = 24;
    let (mut map, mut floor) = ([['#'; SIDE]; SIDE], vec![Cell::new(12, 12)]);
    for _ in 0..90 {
        let (mut cell, facing) = (*floor.choose(rng).unwrap(), *Facing::ALL.choose(rng).unwrap());
        for _ in 0..rng.random_range(2..8) {
            if cell.x.min(cell.y) > 0 && cell.x.max(cell.y) < SIDE as i32 - 1 {
                map[cell.y as usize][cell.x as usize] = '.';
                floor.push(cell);
                cell = cell.step(facing);
            }
        }
    }
    for cell in floor {
        let around =
            String::from_iter(cell.neighbours().map(|next| map[next.y as usize][next.x as usize]));
        if around.matches('#').count() == 2 && !around.contains('+') && rng.random_ratio(1, 3) {
            map[cell.y as usize][cell.x as usize] = '+';
        }
    }
    map.map(String::from_iter).join("\n")
}

fn sweep(seeds: std::ops::Range<u64>) {
    let kits = kits();
    let checkers: Vec<_> = kits.iter().map(|kit| (kit.name(), Checker::new(kit))).collect();
    let mut generated = 0;
    for seed in seeds.clone() {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (recipe, map) = (random_recipe(&mut rng), random_map(&mut rng));
        let props = *[0.5, 1.0, 2.0].choose(&mut rng).unwrap();
        // Some settings do not fit their map.
        let layout = undercroft::generate::generate(&recipe).ok();
        generated += usize::from(layout.is_some());
        let imported = import::text(&map).unwrap();
        for (kit, checker) in &checkers {
            if let Some(layout) = &layout {
                assert_eq!(
                    checker.check(layout, with_props(props)),
                    [],
                    "{kit} {props} {recipe:?}"
                );
            }
            assert_no_piece_at_fault(checker, &imported, props, &format!("{kit} {props}\n{map}"));
        }
    }
    assert!(2 * generated > seeds.count(), "only {generated} recipes fitted their maps");
}

#[test]
fn random_settings_and_maps_give_no_finding() {
    sweep(0..12);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_random_settings_and_maps_give_no_finding() {
    sweep(0..1000);
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn no_piece_is_at_fault_in_the_sample_maps_with_doors() {
    let kits = kits();
    let checkers: Vec<_> = kits.iter().map(Checker::new).collect();
    for folder in ["maps/donjon", "maps/watabou"].map(sample) {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| !path.ends_with("SOURCE.md")) {
            let layout = import::open(&path, &import::Options::default()).unwrap().layout;
            for checker in &checkers {
                assert_no_piece_at_fault(checker, &layout, 1.0, &path.to_string_lossy());
            }
        }
    }
}
