//! `check`: it finds each kind of misfit, and nothing in kits that fit.

mod advice;
mod body;
#[cfg(feature = "cli")]
mod command;
pub mod crowded;
mod misfits;

use strum::VariantArray;
use undercroft::Kit;
use undercroft::check::Checker;
use undercroft::recipe::Generator;

use crate::lopsided::{self, every_joint};
use crate::support::{locked_dungeon, sample, with_props};

fn assert_sound(kit: &Kit) {
    let checker = Checker::new(kit);
    let mut options = with_props(1.0);
    options.ceiling = true;
    let generated = Generator::VARIANTS.iter().flat_map(|&generator| {
        (0..3).map(move |seed| (format!("{generator} {seed}"), locked_dungeon(generator, seed)))
    });
    for (name, layout) in generated.chain([("every joint".into(), every_joint())]) {
        let findings = checker.check(&layout, options);
        assert_eq!(findings.first(), None, "{} on {name}", kit.name());
    }
}

#[test]
fn well_fitted_slabs_sheets_and_blocks_pass() {
    for wall in ["node = 'wall'", "node = 'sheet'", "node = 'block'"] {
        assert_sound(&lopsided::misfitted("wall", &[wall]));
    }
}

#[test]
fn the_built_in_kits_pass() {
    Kit::BUILT_IN.iter().for_each(|name| assert_sound(&Kit::built_in(name).unwrap()));
}

#[test]
fn an_open_door_in_a_cave_shuts_off_no_floor_beside_it() {
    for layout in (0..100).map(|seed| locked_dungeon(Generator::Caves, seed)) {
        for gate in layout.gates() {
            let (inside, ahead) = (gate.side().beyond(), gate.side().beyond().step(gate.facing));
            for aside in [gate.facing.left(), gate.facing.right()] {
                let has_way_round = layout.is_floor(ahead) && layout.is_floor(ahead.step(aside));
                assert!(has_way_round || !layout.is_floor(inside.step(aside)), "{gate:?}");
            }
        }
    }
}

#[test]
fn a_kit_passes_at_any_scale() {
    for metres in [0.01, 1000.0] {
        assert_sound(&lopsided::kit().with_cell_size(metres).unwrap());
    }
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn the_sample_kits_pass_as_bare_folders() {
    let kits = sample("kits");
    for entry in std::fs::read_dir(kits).unwrap().map(|entry| entry.unwrap().path()) {
        if entry.is_dir() {
            assert_sound(&Kit::open(entry).unwrap());
        }
    }
}
