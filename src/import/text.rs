//! Plain text: one character to a cell.

use std::collections::BTreeSet;

use super::draft::{Draft, numbered};
use super::error::Fault;
use super::flood::flood;
use super::legend::{Legend, Meaning};
use crate::layout::{Cell, GateKind, Grid};

pub(super) fn read(text: &str, legend: &Legend) -> Result<Draft, Fault> {
    let first_line = text.lines().take_while(|line| line.trim().is_empty()).count();
    let rows = rows(text, legend).skip(first_line);
    let width = rows.clone().map(|row| row.chars().count()).max().ok_or(Fault::NoFloor)?;
    let mut draft = Draft::new(width as u64, rows.clone().count() as u64)?;
    let mut inside = Vec::new();
    for (cell, character) in numbered(rows.map(str::chars)) {
        let (line, column) = (first_line + cell.y as usize + 1, cell.x as usize + 1);
        let Some(meaning) = legend.meaning(character) else {
            let unknown = unknown_characters(text, legend);
            return Err(Fault::Character { line, column, character, unknown });
        };
        draft.floor[cell] = meaning != Meaning::Rock;
        match meaning {
            Meaning::Rock | Meaning::Floor => {}
            Meaning::Inside => inside.push(cell),
            Meaning::Door => draft.add_door(cell, GateKind::Door),
            Meaning::Locked => draft.add_door(cell, GateKind::Locked),
            Meaning::Secret => draft.add_door(cell, GateKind::Secret),
            Meaning::Column => draft.columns.push(cell),
            Meaning::Start => draft.starts.push(cell),
            Meaning::Boss => draft.bosses.push(cell),
        }
    }
    remove_outside(&mut draft, &inside, text.lines().skip(first_line));
    Ok(draft)
}

/// The lines, less any blank space at their ends that the legend gives no meaning to.
fn rows<'a>(text: &'a str, legend: &'a Legend) -> impl Iterator<Item = &'a str> + Clone {
    let filled =
        text.lines().count() - text.lines().rev().take_while(|l| l.trim().is_empty()).count();
    let is_padding = |c: char| c.is_whitespace() && legend.meaning(c).is_none();
    text.lines().take(filled).map(move |line| line.trim_end_matches(is_padding))
}

/// Enough of the characters outside the legend to mend it in one go.
fn unknown_characters(text: &str, legend: &Legend) -> String {
    let characters = rows(text, legend).flat_map(str::chars);
    let unknown: BTreeSet<char> = characters.filter(|&c| legend.meaning(c).is_none()).collect();
    unknown.into_iter().take(40).collect()
}

/// Turns to rock those `inside` cells that run out past the end of a line or the edge of the map.
fn remove_outside<'a>(draft: &mut Draft, inside: &[Cell], lines: impl Iterator<Item = &'a str>) {
    if inside.is_empty() {
        return;
    }
    let height = draft.floor.height();
    let lengths: Vec<_> = lines.take(height as usize).map(|line| line.chars().count()).collect();
    let is_drawn =
        |cell: Cell| lengths.get(cell.y as usize).is_some_and(|&n| (cell.x as usize) < n);
    let mut unreached = Grid::new(draft.floor.width(), height, false);
    inside.iter().for_each(|&cell| unreached[cell] = true);
    for &cell in inside.iter().filter(|cell| !cell.neighbours().into_iter().all(is_drawn)) {
        flood(&mut unreached, cell).into_iter().for_each(|cell| draft.floor[cell] = false);
    }
}
