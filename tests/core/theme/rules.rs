//! Each dungeon keeps what its theme's file says, as that is read here and worked out from the map.

use std::collections::BTreeSet;

use undercroft::generate::{generate, theme_warnings};
use undercroft::layout::{Room, RoomRole};
use undercroft::recipe::{Setting, Theme};
use undercroft::{Kit, Layout, Recipe};

use super::{BUILT_IN, SEEDS, Sample, dungeon, generated, purpose, sixth_theme, words};
use crate::support::CHOOSERS;

/// The least and the most under `key`.
fn span(rule: &toml::Value, key: &str) -> Option<[usize; 2]> {
    let number = |value: &toml::Value| value.as_integer().unwrap() as usize;
    Some(match rule.get(key)? {
        toml::Value::Array(ends) => [number(&ends[0]), number(&ends[1])],
        only => [number(only); 2],
    })
}

/// Whether `goal` can be walked to with every gate open, and never through a room that `is_barred`.
fn can_reach(layout: &Layout, goal: &Room, is_barred: impl Fn(&Room) -> bool) -> bool {
    let mut open = layout.clone();
    open.set_all_gates_open(true);
    let (mut pending, mut seen) = (vec![open.start_room().unwrap().center], BTreeSet::new());
    while let Some(cell) = pending.pop() {
        if !open.room_at(cell).is_some_and(&is_barred) && seen.insert(cell) {
            let ways = cell.sides().into_iter().filter(|&side| open.can_cross(side));
            pending.extend(ways.map(|side| side.beyond()));
        }
    }
    seen.contains(&goal.center)
}

fn assert_keeps_its_rules(sample: &Sample, layout: &Layout) {
    let (rooms, graph) = (layout.rooms(), layout.room_graph());
    let counts_for = sample.file["counts-for"].as_integer().unwrap() as usize;
    let deepest = rooms.iter().filter_map(|room| graph.depth(room.id)).max().unwrap();
    let mut ruled = 0;
    for rule in sample.rules() {
        let name = rule["purpose"].as_str().unwrap();
        let own = Vec::from_iter(rooms.iter().filter(|room| purpose(room) == name));
        let [least, most] = span(rule, "count").unwrap_or([1, 1]);
        let allowed = least..=most * rooms.len().div_ceil(counts_for);
        assert!(allowed.contains(&own.len()), "{} of `{name}`", own.len());
        ruled += own.len();
        for room in own {
            let role = words(rule, "role").pop().unwrap_or("plain");
            assert_eq!(room.role.to_string(), role, "`{name}`");
            let depth = graph.depth(room.id).unwrap() * 100 / deepest;
            for (key, number) in [("cells", room.cells.len()), ("depth", depth as usize)] {
                let [least, most] = span(rule, key).unwrap_or([number; 2]);
                assert!((least..=most).contains(&number), "`{name}` has {key} {number}");
            }
            let [beside, past] = ["beside", "past"].map(|key| words(rule, key));
            let near = graph.neighbours(room.id).into_iter().map(|id| purpose(&layout[0][id]));
            assert!(
                beside.is_empty() || near.into_iter().any(|other| beside.contains(&other)),
                "`{name}` is not beside {beside:?}"
            );
            assert!(
                past.is_empty() || !can_reach(layout, room, |other| past.contains(&purpose(other))),
                "`{name}` is not past {past:?}"
            );
            let is_on_the_way = graph.critical_path().contains(&room.id);
            match words(rule, "way").pop() {
                Some("off") => assert!(!is_on_the_way, "`{name}` is on the way"),
                Some("dead end") => assert!(graph.is_dead_end(room.id), "`{name}` leads on"),
                _ => {}
            }
        }
    }
    assert_eq!(ruled, rooms.len(), "a room has a purpose that the theme does not list");
}

#[test]
fn every_dungeon_keeps_its_counts_sizes_depths_and_neighbours() {
    for sample in BUILT_IN.iter() {
        sample.each(|layout| assert_keeps_its_rules(sample, layout));
    }
}

#[test]
fn every_dungeon_has_six_purposes_and_can_be_played() {
    for sample in BUILT_IN.iter() {
        sample.each(|layout| {
            let purposes = BTreeSet::from_iter(layout.rooms().iter().map(purpose));
            assert!(purposes.len() >= 6, "{purposes:?}");
            assert_eq!(layout.problems(), []);
            assert!(Layout::from_json(layout.to_json()).unwrap() == *layout);
        });
    }
}

#[test]
fn titles_hardly_repeat_and_every_slot_is_filled() {
    for sample in BUILT_IN.iter() {
        let titles = BTreeSet::from_iter(sample.dungeons.iter().map(|layout| layout.title()));
        assert!(titles.len() as u64 >= SEEDS * 95 / 100, "{titles:?}");
        sample.each(|layout| {
            let notes = layout.notes().iter().map(|note| &*note.text);
            let names = layout.rooms().iter().filter_map(Room::name);
            for text in
                notes.chain(names).chain([layout.title(), layout.story()].map(Option::unwrap))
            {
                assert!(!text.contains(['{', '}']) && !text.contains("the the"), "{text}");
                assert!(text.starts_with(char::is_uppercase), "{text}");
            }
        });
    }
}

#[test]
fn one_room_of_a_purpose_has_its_showpiece() {
    let mut libraries = 0;
    for layout in BUILT_IN.iter().flat_map(|sample| &sample.dungeons) {
        for name in ["hall", "library"] {
            let own = Vec::from_iter(layout.rooms().iter().filter(|room| purpose(room) == name));
            let shown = own.iter().filter(|room| room.details().is_showpiece);
            assert_eq!(shown.count(), own.len().min(1));
            libraries += usize::from(name == "library") * own.len();
        }
    }
    assert!(libraries > 0);
}

#[test]
fn a_kit_never_changes_a_purpose() {
    let layout = &BUILT_IN[0].dungeons[0];
    for name in Kit::BUILT_IN {
        let kit = Kit::built_in(name).unwrap();
        let format = undercroft::export::Format::Json;
        let json = undercroft::export::to_bytes(format, layout, Some(&kit), &Default::default());
        let json: serde_json::Value = serde_json::from_slice(&json.unwrap()).unwrap();
        let purposes = Vec::from_iter(layout.rooms().iter().map(purpose));
        assert_eq!(json["furnished_as"], serde_json::json!(purposes), "{name}");
    }
}

#[test]
fn the_theme_in_the_manual_keeps_its_rules_and_has_its_own_purpose() {
    let sample = Sample::of(sixth_theme(), 30);
    sample.each(|layout| {
        assert_keeps_its_rules(&sample, layout);
        assert!(layout.rooms().iter().any(|room| purpose(room) == "brewhouse"));
        assert!(Layout::from_json(layout.to_json()).unwrap() == *layout);
    });
}

#[test]
fn a_theme_works_with_any_generator_and_on_several_levels() {
    for (name, _) in Theme::BUILT_IN {
        for (seed, generator) in CHOOSERS.iter().enumerate() {
            let levels = 1 + seed % 3;
            let text = format!("theme = '{name}'\ngenerator = '{generator}'\nlevels = {levels}");
            let layout = generated(&text);
            assert_eq!((layout.count(), layout.problems()), (levels, vec![]), "{text}");
            let mut rooms = layout.iter().flat_map(|level| level.rooms());
            assert!(rooms.all(|room| room.details().purpose.is_some()), "{text}");
        }
    }
}

#[test]
fn a_theme_gives_way_on_a_map_that_is_too_small_for_its_rooms() {
    for (name, _) in Theme::BUILT_IN {
        for seed in 0..3 {
            let layout = generated(&format!("theme = '{name}'\nsize = '14x12'\nseed = {seed}"));
            assert_eq!((layout.width(), layout.problems()), (14, vec![]), "{name} {seed}");
        }
    }
}

#[test]
fn a_required_room_that_is_missing_is_named() {
    for sample in BUILT_IN.iter() {
        sample.each(|layout| assert_eq!(theme_warnings(layout), [""; 0]));
    }
    let too_large = sixth_theme().replace("cells = [9, 40]", "cells = [900, 999]");
    let layout = dungeon(&Theme::from_toml(too_large.as_bytes()).unwrap(), 0);
    let warnings = theme_warnings(&layout);
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[1].contains("asks for 1 of `dining hall`, and this dungeon has 0"));
}

#[test]
fn a_recipes_own_settings_come_before_its_themes() {
    let prison = Theme::named("prison").unwrap();
    assert_eq!(dungeon(&prison, 1).keys().len(), 2);
    let mut recipe = Recipe::themed(prison);
    recipe.set(Setting::Locks, Some(0)).unwrap();
    recipe.title = Some("Mine Own".into());
    let layout = generate(&recipe).unwrap();
    assert_eq!((layout.keys().len(), layout.title()), (0, Some("Mine Own")));
    assert_eq!(layout.recipe(), Some(&recipe));
    assert_eq!(layout.rooms()[0].role, RoomRole::Start);
}
