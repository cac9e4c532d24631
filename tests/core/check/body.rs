//! The one body: its size in each kit, and what stops it.

use undercroft::assembly::{Body, Options};
use undercroft::check::{Checker, FindingKind};
use undercroft::generate::generate;
use undercroft::recipe::Setting;
use undercroft::{Kit, Recipe};

use crate::lopsided::{self, every_joint};
use crate::support::CHOOSERS;

fn sized(radius: f32, height: f32) -> Options {
    let mut options = Options::default();
    (options.agent_radius, options.agent_height) = (Some(radius), Some(height));
    options
}

fn size_in(kit: &Kit, options: Options) -> [f32; 2] {
    let body = Body::of(kit, options);
    [body.radius, body.height]
}

#[test]
fn the_built_in_kits_take_a_person_and_what_engines_bake_for() {
    for kit in Kit::BUILT_IN.iter().map(|name| Kit::built_in(name).unwrap()) {
        assert_eq!(size_in(&kit, Options::default()), [0.4, 1.8]);
        assert_eq!(Body::warning(&kit, Options::default()), None);
        assert_eq!(Body::warning(&kit, sized(0.5, 2.0)), None, "{}", kit.name());
        let checker = Checker::new(&kit);
        for (seed, &generator) in (0..12).zip(CHOOSERS.iter().cycle()) {
            let mut recipe = Recipe::new(generator);
            recipe.seed = seed;
            for (setting, value) in
                [(Setting::Levels, 2), (Setting::Relief, 60), (Setting::Locks, 1)]
            {
                recipe.set(setting, Some(value)).unwrap();
            }
            let findings = checker.check(&generate(&recipe).unwrap(), sized(0.5, 2.0));
            assert_eq!(findings.first(), None, "{}, {generator} {seed}", kit.name());
        }
    }
}

#[test]
fn a_body_that_is_too_wide_or_too_tall_is_stopped_by_a_door() {
    // One checker remembers what it has measured, and must not take one body for another.
    let kit = Kit::built_in("stone").unwrap();
    let checker = Checker::new(&kit);
    for (radius, height, is_stopped) in [(0.4, 1.8, false), (0.9, 1.8, true), (0.4, 2.5, true)] {
        let findings = checker.check(&every_joint(), sized(radius, height));
        let blocks = findings.iter().any(|finding| finding.kind == FindingKind::GateBlocks);
        assert_eq!(blocks, is_stopped, "{radius} by {height}: {findings:?}");
        assert_eq!(Body::warning(&kit, sized(radius, height)).is_some(), is_stopped);
    }
}

#[test]
fn a_small_kit_gets_a_small_body_and_advice_that_works() {
    let stone = Kit::built_in("stone").unwrap();
    // One has small cells, and the other a low door.
    for kit in [stone.with_cell_size(1.0).unwrap(), lopsided::kit()] {
        let [radius, height] = size_in(&kit, Options::default());
        assert!(radius < 0.4 && height < 1.8, "{radius} by {height}");
        assert_eq!(size_in(&kit, sized(0.4, 1.8)), [0.4, 1.8]);
        assert!(Body::warning(&kit, sized(0.4, 1.8)).unwrap().contains("may not get through"));

        let warning = Body::warning(&kit, Options::default()).unwrap();
        let advised = warning.split_once("--cell-size ").unwrap().1.split(' ').next().unwrap();
        let larger = kit.with_cell_size(advised.parse().unwrap()).unwrap();
        assert_eq!(size_in(&larger, Options::default()), [0.4, 1.8], "{warning}");
        for kit in [kit, larger] {
            assert_eq!(Checker::new(&kit).check(&every_joint(), Options::default()), []);
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_checks_the_body_against_the_kit_at_its_cell_size() {
    let check = |flags: &[&str]| {
        let output = crate::support::undercroft().arg("check").args(flags).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap().contains("too small"))
    };
    assert_eq!(check(&["--agent-radius", "0.9"]), (Some(1), false));
    assert_eq!(check(&["--agent-radius", "0.9", "--cell-size", "7"]), (Some(0), false));
    assert_eq!(check(&["--cell-size", "1"]), (Some(0), true));
    assert_eq!(check(&["--agent-height", "-2"]), (Some(2), false));
}
