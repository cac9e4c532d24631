//! Flows with one-way links and locks, played to the end.

use std::collections::BTreeSet;
use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use undercroft::generate::generate;
use undercroft::layout::{KeyId, Problem};
use undercroft::recipe::Setting;
use undercroft::{Layout, Recipe};

use super::graphs::{planar, recipe_with};
use super::laid_out;
use super::player::Player;

/// A few rooms with keys of the designer's and added ones. Many such flows are refused.
fn random_flow(seed: u64) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let rooms = rng.random_range(4..10);
    let mut edges = planar(rooms, [0, 10, 30][seed as usize % 3], &mut rng);
    edges.iter_mut().filter(|_| rng.random_ratio(1, 5)).for_each(|ends| ends.reverse());
    let key_rooms = Vec::from_iter((0..rng.random_range(0..4)).map(|_| rng.random_range(0..rooms)));
    let room = |room| {
        let keys = (0..key_rooms.len()).filter(|&key| key_rooms[key] == room);
        let keys = Vec::from_iter(keys.map(|key| format!("k{key}")));
        format!("key = {keys:?}\n{}", if room + 1 == rooms { "role = 'boss'" } else { "" })
    };
    let locks = rng.random_range(0..4);
    let link = |_| {
        let key = rng.random_range(0..10);
        let lock = if key < key_rooms.len() { format!("key = 'k{key}'") } else { String::new() };
        format!("one-way = {}\n{lock}", rng.random_ratio(1, 3))
    };
    format!("seed = {seed}\nlocks = {locks}\n{}", recipe_with(&edges, room, link))
}

/// Says whether the flow was sound, unless it was refused, or lacks locks or one-way links.
fn play(text: &str) -> Option<bool> {
    let recipe = Recipe::from_toml(text.as_bytes()).ok()?;
    let has_added_locks = recipe.effective(Setting::Locks) > 0;
    let has_locks = has_added_locks || text.contains("key = '");
    (has_locks && text.contains("one-way = true")).then_some(())?;
    let layout = generate(&recipe).ok()?;
    let player = Player::in_dungeon(&layout);
    let barred = player.barred_by();
    let names = barred.iter().map(|&key| layout[0].key_name(key));
    let names = names.collect::<Option<BTreeSet<_>>>();
    let names = names.unwrap_or_else(|| panic!("an added lock cannot be opened in\n{text}"));

    let warnings = recipe.warnings();
    let of_locks = warnings.iter().filter(|warning| warning.contains("one-way"));
    let warned = BTreeSet::from_iter(of_locks.map(|warning| warning.split('`').nth(1).unwrap()));
    let found =
        BTreeSet::from_iter(layout.problems().into_iter().map(|(_, problem)| match problem {
            Problem::KeyOutOfReach { key, .. } | Problem::KeyLeftBehind { key, .. } => key,
            other => panic!("{other} in\n{text}"),
        }));
    assert_eq!(found, barred, "{text}");
    // An added lock may happen to make the player take a key that the flow itself lets them leave.
    assert!(warned == names || has_added_locks && warned.is_superset(&names), "{text}");
    assert!(!barred.is_empty() || player.always_wins(), "{text}");
    Some(barred.is_empty())
}

fn play_random_flows(seeds: Range<u64>) {
    let verdicts =
        Vec::from_par_iter(seeds.into_par_iter().filter_map(|seed| play(&random_flow(seed))));
    let sound = verdicts.iter().filter(|&&is_sound| is_sound).count();
    println!("{} flows with one-way links were played, and {sound} were sound", verdicts.len());
    assert!(sound >= 50 && verdicts.len() - sound >= 5);
}

#[test]
fn a_random_flow_is_played_to_the_end_or_its_broken_locks_are_named() {
    play_random_flows(0..1000);
}

#[test]
#[ignore = "slow"]
fn many_random_flows_are_played() {
    play_random_flows(0..20_000);
}

fn room_of(layout: &Layout, key: u32) -> &str {
    layout[0].room_at(layout[0].keys()[key as usize].cell).unwrap().name().unwrap()
}

#[test]
fn an_added_key_lies_on_its_locks_side_of_a_drop() {
    let text = "locks = 2
        room = [{ name = 'yard' }, { name = 'shed' }, { name = 'well' }, { name = 'den', role = 'boss' }]
        link = [
          { from = 'yard', to = 'shed' },
          { from = 'yard', to = 'well', one-way = true, gate = 'door' },
          { from = 'well', to = 'den' },
        ]";
    for seed in 0..6 {
        let layout = laid_out(text, seed);
        assert_eq!([room_of(&layout, 0), room_of(&layout, 1)], ["well", "yard"]);
    }
}

#[test]
fn a_designers_key_that_a_drop_parts_from_its_lock_is_named() {
    let flow = |in_yard: &str, in_well: &str, to_shed: &str, to_den: &str| {
        let text = format!(
            "room = [{{ name = 'yard' {in_yard} }}, {{ name = 'shed' }}, {{ name = 'well' {in_well} }},
               {{ name = 'den', role = 'boss' }}]
             link = [{{ from = 'yard', to = 'shed' {to_shed} }},
               {{ from = 'yard', to = 'well', one-way = true }}, {{ from = 'well', to = 'den' {to_den} }}]"
        );
        let recipe = Recipe::from_toml(text.as_bytes()).unwrap();
        (recipe.warnings().concat(), generate(&recipe).unwrap().problems())
    };
    let tin = ", key = 'tin'";
    let (warning, problems) = flow("", tin, tin, "");
    assert!(warning.contains("`tin` in `well` can never open the link from `yard` to `shed`"));
    assert!(matches!(problems[..], [(0, Problem::KeyOutOfReach { key: KeyId(0), .. })]));
    let (warning, problems) = flow(tin, "", "", tin);
    assert!(warning.contains("`tin` in `yard` can be left behind"), "{warning}");
    assert!(matches!(problems[..], [(0, Problem::KeyLeftBehind { key: KeyId(0), .. })]));
    assert_eq!(flow("", tin, "", tin), (String::new(), Vec::new()));
}

#[test]
fn an_added_lock_opens_whichever_key_got_the_player_to_it() {
    let text = "locks = 1
        room = [{ name = 'yard', key = 'tin' }, { name = 'loft', key = 'zinc' },
          { name = 'hall' }, { name = 'den', role = 'boss' }]
        link = [
          { from = 'yard', to = 'loft', gate = 'door' },
          { from = 'yard', to = 'hall', key = 'zinc' },
          { from = 'loft', to = 'hall', key = 'tin', one-way = true },
          { from = 'hall', to = 'den' },
        ]";
    assert_eq!(play(text), Some(false), "`zinc` can be left behind");
}
