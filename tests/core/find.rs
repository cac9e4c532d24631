//! `undercroft find`, and the flags that make a recipe.

use serde_json::Value;
use undercroft::Recipe;
use undercroft::generate::generate;

use crate::support::undercroft;

fn find(args: &str) -> assert_cmd::Command {
    let mut command = undercroft();
    command.arg("find").args(args.split_whitespace());
    command
}

fn json(command: &mut assert_cmd::Command) -> Vec<Value> {
    serde_json::from_slice(&command.arg("--json").assert().success().get_output().stdout).unwrap()
}

fn room_counts(seeds: u64) -> Vec<usize> {
    let mut recipe = Recipe::default();
    let count = |seed| {
        recipe.seed = seed;
        generate(&recipe).unwrap().rooms().len()
    };
    (0..seeds).map(count).collect()
}

#[test]
fn matches_come_in_seed_order_whatever_the_thread_count() {
    let expected = (0..).zip(room_counts(150)).filter(|(_, rooms)| (23..25).contains(rooms));
    let expected: Vec<_> = expected.map(|(seed, _)| u64::to_string(&seed)).collect();
    let seeds = |threads, more| -> Vec<String> {
        let args = format!("--seeds 0..150 --where rooms>=23 --where rooms<25 {more}");
        let found = json(find(&args).env("RAYON_NUM_THREADS", threads));
        found.iter().map(|entry| entry["seed"].as_str().unwrap().into()).collect()
    };
    assert_eq!([seeds("1", ""), seeds("5", "")], [&expected[..]; 2]);
    assert_eq!(seeds("5", "--limit 3"), expected[..3]);
}

#[test]
fn with_no_condition_each_metrics_spread_is_printed() {
    let mut counts = room_counts(41);
    counts.sort_unstable();
    let rooms = &json(&mut find("--seeds 0..=40"))[0];
    assert_eq!(rooms["metric"], "rooms");
    assert_eq!(
        [&rooms["min"], &rooms["median"], &rooms["max"]],
        [&counts[0], &counts[20], &counts[40]]
    );
}

#[test]
fn the_last_seed_of_all_can_be_searched() {
    let found =
        json(&mut find("--seeds 18446744073709551615..=18446744073709551615 --where locks=0"));
    assert_eq!((found.len(), found[0]["seed"].as_str()), (1, Some("18446744073709551615")));
}

#[test]
fn flags_override_a_recipe_file_and_a_sheet_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("r.toml"), "rooms = 7\nlocks = 1").unwrap();
    let mut command =
        find("--recipe r.toml --locks 3 --seeds 0..4 --where rooms=7,locks=3 -o sheet.png");
    assert_eq!(json(command.current_dir(&folder)).len(), 4);
    assert!(image::open(folder.path().join("sheet.png")).unwrap().width() > 200);
}

#[test]
fn mistakes_are_explained() {
    for (args, code, words) in [
        ("--where size>3", 2, "the valid ones are rooms, loops, boss-depth"),
        ("--where rooms", 2, "as in 'rooms>=12'"),
        ("--seeds 5..5", 2, "holds no seeds"),
        ("--generator maze", 2, "rooms, lines, caves"),
        ("--generator caves --fill 50", 2, "`fill` is not a setting of the caves generator"),
        ("--size 5000x20", 2, "to 4096"),
        ("--recipe missing.toml", 1, "missing.toml"),
        ("--generator lines --size 20x20 --fill 100 --locks 12 --seeds 0..2", 1, "lower `locks`"),
    ] {
        let assertion = find(args).assert().code(code).stdout("");
        let message = String::from_utf8_lossy(&assertion.get_output().stderr);
        assert!(message.contains(words), "{message}");
    }
}
