//! Every recipe gives the layout that it gave in the release.
//!
//! Each line of `digests.txt` is a digest that the released code made, and then a recipe, with `;`
//! for its line breaks. The recipes cover every generator and setting, sizes from the least to
//! 4096, and maps so crowded that the generator must try again.

use std::fmt::Write;

use rayon::prelude::*;
use undercroft::generate::generate;
use undercroft::{Layout, Recipe};

use super::fixture;

/// All that a released program can learn of a layout, in words that no file format dictates.
fn describe(layout: &Layout) -> Result<String, std::fmt::Error> {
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

fn parse(recipe: &str) -> Recipe {
    Recipe::from_toml(recipe.replace(';', "\n").as_bytes()).unwrap()
}

fn digest(recipe: &str) -> String {
    let layout = generate(&parse(recipe)).unwrap_or_else(|error| panic!("{recipe}: {error}"));
    let mut sum = flate2::Crc::new();
    sum.update(describe(&layout).unwrap().as_bytes());
    format!("{:08x}", sum.sum())
}

#[test]
fn recipes_give_the_layouts_that_they_gave() {
    let file = std::fs::read_to_string(fixture("digests.txt")).unwrap();
    let pinned: Vec<_> = file.lines().map(|line| line.split_once(' ').unwrap()).collect();
    assert!(pinned.len() >= 1000, "only {} recipes are pinned", pinned.len());
    let changed: Vec<_> =
        pinned.par_iter().filter(|(old, recipe)| digest(recipe) != *old).collect();
    assert!(
        changed.is_empty(),
        "{} recipes now give another layout, such as `{}`. Put the change under a new setting",
        changed.len(),
        changed[0].1
    );
}

#[test]
fn the_saved_recipe_is_among_them() {
    let saved = Recipe::from_toml(&std::fs::read(fixture("recipe.toml")).unwrap()).unwrap();
    let file = std::fs::read_to_string(fixture("digests.txt")).unwrap();
    let (_, first) = file.lines().next().unwrap().split_once(' ').unwrap();
    assert_eq!(parse(first), saved);
}
