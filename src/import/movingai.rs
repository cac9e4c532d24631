//! MovingAI's benchmark maps: a short header, then one character to a cell.

use super::error::{Fault, malformed};
use super::parsed::{ParsedMap, numbered};

pub(super) fn read(text: &str) -> Result<ParsedMap, Fault> {
    let mut lines = (1..).zip(text.trim_end().lines().map(str::trim_end));
    let [width, height] = header(&mut lines)?;
    let mut map = ParsedMap::new(width, height)?;
    let rows: Vec<_> = lines.by_ref().take(height as usize).collect();
    let count = rows.len() + lines.count();
    if count as u64 != height {
        return Err(malformed!("the header gives a height of {height}, but {count} rows follow"));
    }
    if let Some((line, _)) = rows.iter().find(|(_, row)| row.chars().count() as u64 > width) {
        return Err(malformed!("line {line} is longer than the header's width of {width}"));
    }
    let (mut swamp, mut water) = (false, false);
    for (cell, character) in numbered(rows.iter().map(|(_, row)| row.chars())) {
        if !".GS@OTW".contains(character) {
            let (line, column) = (rows[cell.y as usize].0, cell.x + 1);
            return Err(malformed!(
                "line {line}, column {column}: {character:?} is none of MovingAI's . G S @ O T W"
            ));
        }
        map.floor[cell] = matches!(character, '.' | 'G' | 'S');
        swamp |= character == 'S';
        water |= character == 'W';
    }
    map.not_shown.extend(swamp.then_some("swamp (it is floor)"));
    map.not_shown.extend(water.then_some("water (it is rock)"));
    Ok(map)
}

/// Reads up to the line `map`, and returns the width and height.
fn header<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<[u64; 2], Fault> {
    let (mut width, mut height) = (None, None);
    for (line, text) in lines {
        let number = |value: &str| {
            value.parse().map_err(|_| malformed!("line {line}: {value:?} is not a number of cells"))
        };
        match text.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["type", _] => {}
            ["width", value] => width = Some(number(value)?),
            ["height", value] => height = Some(number(value)?),
            ["map"] => break,
            _ => return Err(malformed!("line {line}: expected `height N`, `width N` or `map`")),
        }
    }
    let size = width.zip(height).map(<[u64; 2]>::from);
    size.ok_or_else(|| malformed!("the header needs the lines `height N` and `width N`"))
}
