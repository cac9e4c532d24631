//! Every recipe gives the layout that it gave in the release.
//!
//! Each line of `digests.txt` is a digest that the released code made, and then a recipe, with `;`
//! for its line breaks. The recipes cover every generator and setting, sizes from the least to
//! 4096, maps so crowded that the generator must try again, and flows.

use std::fmt::Write;

use rayon::prelude::*;
use undercroft::generate::generate;
use undercroft::{Level, Recipe};

use super::fixture;

type Describe = fn(&Level) -> Result<String, std::fmt::Error>;

/// All that a layout of version 1 has, in words that no file format dictates.
fn describe_v1(layout: &Level) -> Result<String, std::fmt::Error> {
    let mut text = format!("{}x{} {}\n", layout.width(), layout.height(), layout.dressing_seed());
    text.extend(layout.region().cells().map(|cell| if layout.is_floor(cell) { '.' } else { '#' }));
    for room in layout.rooms() {
        write!(text, "\nroom {} {} {}", room.id.0, room.role, room.center)?;
        room.cells.iter().try_for_each(|cell| write!(text, " {cell}"))?;
    }
    for gate in layout.gates() {
        let key = gate.key.map(|key| key.0);
        write!(text, "\ngate {} {} {key:?} {}", gate.side(), gate.kind, gate.open)?;
    }
    layout.keys().iter().try_for_each(|key| write!(text, "\nkey {} {}", key.id.0, key.cell))?;
    layout.columns().iter().try_for_each(|cell| write!(text, "\ncolumn {cell}"))?;
    layout.wall_edges().iter().try_for_each(|edge| write!(text, "\nwall {edge}"))?;
    Ok(text)
}

/// That, and what version 2 added.
fn describe_v2(layout: &Level) -> Result<String, std::fmt::Error> {
    let mut text = describe_v1(layout)?;
    for room in layout.rooms() {
        write!(text, "\nname {:?}", room.details().name)?;
    }
    for gate in layout.gates() {
        write!(text, "\nwidth {} {} {}", gate.width(), gate.is_one_way, gate.is_secret())?;
    }
    for partition in layout.partitions() {
        write!(text, "\npartition {} {}", partition.side, partition.kind)?;
    }
    for flight in layout.flights() {
        write!(text, "\nflight {} {} {}", flight.entry(), flight.end(), flight.slope)?;
    }
    layout.floor_cells().try_for_each(|cell| write!(text, " {}", layout.floor_height(cell)))?;
    Ok(text)
}

fn parse(recipe: &str) -> Recipe {
    Recipe::from_toml(recipe.replace(';', "\n").as_bytes()).unwrap()
}

fn digest(recipe: &str, describe: Describe) -> String {
    let layout = generate(&parse(recipe)).unwrap_or_else(|error| panic!("{recipe}: {error}"));
    let mut sum = flate2::Crc::new();
    layout.iter().for_each(|level| sum.update(describe(level).unwrap().as_bytes()));
    format!("{:08x}", sum.sum())
}

/// Each digest of a version, with its recipe.
fn pinned(version: &str) -> Vec<(String, String)> {
    let file = std::fs::read_to_string(fixture(&format!("{version}/digests.txt"))).unwrap();
    let pairs = file.lines().map(|line| line.split_once(' ').unwrap());
    pairs.map(|(digest, recipe)| (digest.into(), recipe.into())).collect()
}

fn assert_unchanged(version: &str, at_least: usize, describe: Describe) {
    let pinned = pinned(version);
    assert!(pinned.len() >= at_least, "only {} recipes are pinned", pinned.len());
    let changed: Vec<_> =
        pinned.par_iter().filter(|(old, recipe)| digest(recipe, describe) != *old).collect();
    assert!(
        changed.is_empty(),
        "{} recipes now give another layout, such as `{}`. Put the change under a new setting",
        changed.len(),
        changed[0].1
    );
}

#[test]
fn recipes_of_version_1_give_the_layouts_that_they_gave() {
    assert_unchanged("v1", 1000, describe_v1);
}

#[test]
fn recipes_of_version_2_give_the_layouts_that_they_gave() {
    assert_unchanged("v2", 600, describe_v2);
}

#[test]
fn the_saved_recipes_are_among_them() {
    for (version, name) in [("v1", "recipe"), ("v2", "keep"), ("v2", "flow")] {
        let file = std::fs::read(fixture(&format!("{version}/{name}.toml"))).unwrap();
        let saved = Recipe::from_toml(&file).unwrap();
        assert!(pinned(version).iter().any(|(_, recipe)| parse(recipe) == saved), "{name}");
    }
}
