//! `undercroft check`.

use std::process::Output;

use serde_json::Value;
use undercroft::Recipe;
use undercroft::generate::generate;
use undercroft::recipe::Setting;

use crate::lopsided;
use crate::support::undercroft;

/// Runs `check` beside a folder "Ann's kit", whose walls are too short.
fn run(arguments: &[&str]) -> (Option<i32>, String, String) {
    let home = tempfile::tempdir().unwrap();
    let kit = home.path().join("Ann's kit");
    std::fs::create_dir(&kit).unwrap();
    let manifest = lopsided::manifest("wall", &["scale = [0.95, 1, 1]"]);
    for name in ["kit.toml", "boxes.gltf", "boxes.bin"] {
        std::fs::write(kit.join(name), lopsided::file(name).unwrap_or(manifest.clone().into()))
            .unwrap();
    }
    std::fs::write(home.path().join("map.txt"), "#####\n#<..#\n#####").unwrap();
    let Output { status, stdout, stderr } =
        undercroft().current_dir(&home).arg("check").args(arguments).output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn a_sound_kit_exits_with_0() {
    let (code, report, _) = run(&["--seeds", "0..2"]);
    assert_eq!(report, "no findings in 2 dungeons with the kit \"stone\"\n");
    assert_eq!(code, Some(0));
}

#[test]
#[cfg(unix)]
fn a_finding_names_its_place_its_fix_and_the_command_that_shows_it() {
    let (code, report, error) = run(&["map.txt", "--kit", "Ann's kit", "--props=0", "--ceiling"]);
    let first = Vec::from_iter(report.lines().take(3));
    assert_eq!(
        first,
        [
            "wall-hole: the wall \"wall\" at (1, 1) north can be seen through",
            "  fix:  in kit.toml, for the wall \"boxes.gltf\", set scale = [1, 1, 1], offset = [0, 0, 0]",
            r"  view: undercroft map.txt --kit 'Ann'\''s kit' --props=0 --focus 1,1",
        ]
    );
    assert!(report.contains("`--all` lists each one"), "{report}");
    assert!(error.contains("findings in 1 of 1 dungeon"), "{error}");
    assert_eq!(code, Some(1));
}

#[test]
fn json_lists_findings_in_seed_order() {
    let (code, report, _) = run(&["--kit", "Ann's kit", "--seeds", "8..=11", "--json", "--all"]);
    let report: Value = serde_json::from_str(&report).unwrap();
    let findings = report["findings"].as_array().unwrap();
    let mut seeds =
        Vec::from_iter(findings.iter().map(|finding| finding["seed"].as_str().unwrap()));
    seeds.dedup();
    assert_eq!(seeds, ["8", "9", "10", "11"]);
    assert_eq!((&report["failed"], &report["total"]), (&4.into(), &findings.len().into()));
    let command = findings[0]["command"].as_str().unwrap();
    assert!(command.starts_with("undercroft --seed 8 --kit ") && !command.contains("--seeds"));
    assert_eq!(code, Some(1));
}

#[test]
fn seeds_do_not_go_with_a_map_or_a_seed() {
    for arguments in [&["map.txt"][..], &["--seed", "1"]] {
        let (code, _, error) = run(&[arguments, &["--seeds", "0..2"]].concat());
        assert!(code == Some(2) && error.contains("--seeds"), "{error}");
    }
}

#[test]
fn seeds_that_do_not_fit_are_named_and_the_rest_are_checked() {
    let crowded = "--generator rooms --size 200x200 --rooms 12 --loops 6 --seeds 0..6";
    let crowded = Vec::from_iter(crowded.split(' '));
    let (code, report, error) = run(&[&crowded[..], &["--json"]].concat());
    let report: Value = serde_json::from_str(&report).unwrap();
    let unfit = report["unfit"].as_array().unwrap();
    let fits = |seed: &u64| {
        let mut recipe = Recipe::new(undercroft::recipe::Generator::Rooms);
        (recipe.width, recipe.height, recipe.seed) = (200, 200, *seed);
        recipe.set(Setting::Rooms, Some(12)).unwrap();
        recipe.set(Setting::Loops, Some(6)).unwrap();
        generate(&recipe).is_ok()
    };
    let expected = Vec::from_iter((0..6).filter(|seed| !fits(seed)).map(|seed| seed.to_string()));
    assert_eq!(Vec::from_iter(unfit.iter().map(|entry| entry["seed"].as_str().unwrap())), expected);
    assert!(unfit[0]["message"].as_str().unwrap().contains("do not fit"));
    assert_eq!(report["checked"], 6 - unfit.len());
    assert!(code == Some(1) && error.contains("did not fit"), "{error}");
    assert!(run(&crowded).1.contains(&format!("seed {}: not checked: ", expected[0])));
}
