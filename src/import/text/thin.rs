//! Reads text maps with thin walls, whose characters alternate between cells and their sides:
//!
//! ```text
//! thin walls
//! +-+-+-+-+
//! |< .|. .|
//! + + + + +
//! |. .D. >|
//! +-+-+-+-+
//! ```
//!
//! What is drawn at the corners means nothing. A cell may be several characters wide.

use super::legend::{Legend, Meaning};
use crate::import::error::{Fault, malformed};
use crate::import::gates::Door;
use crate::import::parsed::{ParsedMap, numbered};
use crate::import::parts::Space;
use crate::import::relief::read_arrow;
use crate::layout::{Cell, Facing, GateKind, Grid, MAX_SIDE, PartitionKind, Side, SizeError};

/// The line by which such a map is recognised.
pub(crate) const HEADING: &str = "thin walls";
/// The most characters from one corner to the next.
const MAX_PITCH: usize = 5;

pub(in crate::import) fn has_heading(text: &str) -> bool {
    text.trim_start().lines().next().is_some_and(|line| line.trim().eq_ignore_ascii_case(HEADING))
}

/// What can be drawn on a side.
#[derive(Clone, Copy)]
enum Stroke {
    Open,
    Partition(PartitionKind),
    Door(GateKind),
}

pub(in crate::import) fn read(text: &str, legend: &Legend) -> Result<ParsedMap, Fault> {
    let is_preamble = |line: &&str| line.trim().is_empty() || has_heading(line);
    let skipped = text.lines().take_while(is_preamble).count();
    // One line past the limit is enough to have the size refused.
    let lines: Vec<_> =
        text.trim_end().lines().skip(skipped).take(2 * MAX_SIDE as usize + 3).collect();
    let indent =
        lines.iter().filter_map(|line| line.chars().position(|c| !c.is_whitespace())).min();
    let indent = indent.ok_or(Fault::NoFloor)?;
    let columns = lines.iter().map(|line| line.trim_end().chars().count()).max().unwrap_or(0);
    SizeError::check(columns.div_ceil(MAX_PITCH + 1) as u64, lines.len() as u64 / 2)?;
    let reader = ThinReader { indent, pitch: pitch(&lines, indent), skipped, legend };
    let width = (columns - reader.indent + reader.pitch - 2) / reader.pitch;
    let mut map = ParsedMap::new(width as u64, lines.len() as u64 / 2)?;

    let tiles = Grid::new(2 * width as u32 + 1, lines.len() as u32 | 1, ' ');
    let tiles = reader.tiles(&lines, tiles);
    reader.read_cells(&tiles, &mut map)?;
    reader.read_sides(&tiles, &mut map)?;
    Ok(map)
}

/// The number of characters from one corner to the next. It is more than 2 only in a drawing made
/// of `+--+`, with at most one mark in each cell.
fn pitch(lines: &[&str], indent: usize) -> usize {
    let fits = |&pitch: &usize| {
        lines.iter().enumerate().all(|(row, line)| {
            let characters: Vec<_> = line.chars().skip(indent).collect();
            characters.chunks(pitch).all(|span| {
                let marks = span[1..].iter().filter(|&&c| !c.is_whitespace() && c != '-');
                let is_corner = row % 2 == 1 || matches!(span[0], '+' | ' ');
                is_corner && marks.clone().count() <= 1 && !marks.copied().any(|c| "+|".contains(c))
            })
        })
    };
    let first_wall = lines[0].split('+').nth(1).map(|stroke| stroke.chars().count() + 1);
    first_wall.filter(|pitch| (3..=MAX_PITCH).contains(pitch)).filter(fits).unwrap_or(2)
}

struct ThinReader<'a> {
    /// The number of lines before the drawing, and of blank characters to its left.
    skipped: usize,
    indent: usize,
    pitch: usize,
    legend: &'a Legend,
}

impl ThinReader<'_> {
    /// Fills `tiles` with one character for each cell, side and corner.
    fn tiles(&self, lines: &[&str], mut tiles: Grid<char>) -> Grid<char> {
        for (at, character) in numbered(lines.iter().map(|line| line.chars().skip(self.indent))) {
            let (cell, within) = (at.x / self.pitch as i32, at.x % self.pitch as i32);
            let tile = Cell::new(2 * cell + i32::from(within > 0), at.y);
            // In `+-D-+`, the door overrides the dashes.
            if !character.is_whitespace() && matches!(tiles.get(tile), Some(' ' | '-')) {
                tiles[tile] = character;
            }
        }
        tiles
    }

    fn read_cells(&self, tiles: &Grid<char>, map: &mut ParsedMap) -> Result<(), Fault> {
        let mut has_floor = false;
        for cell in map.floor.region().cells().filter(|cell| tiles[cell.widened()] != ' ') {
            let tile = cell.widened();
            let rule = "a cell is `.` floor, `#` rock, `<` the start or `>` the boss";
            let meaning = self.legend.meaning(tiles[tile]);
            let meaning = meaning.ok_or_else(|| self.unknown(tiles, tile, rule))?;
            let arrow = read_arrow(tiles[tile]).filter(|_| meaning == Meaning::Floor);
            map.relief.flights.extend(arrow.map(|arrow| (cell, arrow)));
            has_floor |= matches!(meaning, Meaning::Floor | Meaning::Inside);
            super::mark(map, cell, meaning);
        }
        // With no floor drawn, as in a maze, the floor is all that the walls enclose.
        if !has_floor {
            let mut drawn = Grid::new(tiles.width(), tiles.height(), false);
            let is_wall = |tile: Cell| tiles[tile] != ' ' && (tile.x % 2 == 0 || tile.y % 2 == 0);
            tiles.region().cells().for_each(|tile| drawn[tile] = is_wall(tile));
            for tile in Space::inside(&drawn).into_iter().flat_map(|space| space.cells) {
                if tile == tile.narrowed().min.widened() && tiles[tile] == ' ' {
                    map.floor[tile.narrowed().min] = true;
                }
            }
        }
        Ok(())
    }

    fn read_sides(&self, tiles: &Grid<char>, map: &mut ParsedMap) -> Result<(), Fault> {
        let cells = map.floor.region().cells();
        let sides = cells.flat_map(|cell| [cell.side(Facing::East), cell.side(Facing::South)]);
        for side in sides {
            let stroke = self.stroke(tiles[side.widened()]).ok_or_else(|| {
                let rule = "a side is `|` or `-` a wall, `:` a window, `D` a door, `L` a locked one, \
                            `S` a secret one, or blank";
                self.unknown(tiles, side.widened(), rule)
            })?;
            if map.is_floor(side.cell) && map.is_floor(side.beyond()) {
                draw(map, side, stroke);
            } else if matches!(stroke, Stroke::Door(_) | Stroke::Partition(PartitionKind::Window)) {
                const OUTER: &str = "doors and windows with rock behind them";
                map.not_shown.extend((!map.not_shown.contains(&OUTER)).then_some(OUTER));
            }
        }
        Ok(())
    }

    fn stroke(&self, character: char) -> Option<Stroke> {
        let named = self.legend.names(character);
        Some(match (character, self.legend.meaning(character)) {
            (' ', _) => Stroke::Open,
            ('|' | '-' | '_' | '│' | '─' | '║' | '═', _) if !named => {
                Stroke::Partition(PartitionKind::Wall)
            }
            (':' | '=', _) if !named => Stroke::Partition(PartitionKind::Window),
            ('D', None) | (_, Some(Meaning::Door)) => Stroke::Door(GateKind::Door),
            ('L', None) | (_, Some(Meaning::Locked)) => Stroke::Door(GateKind::Locked),
            ('S', None) | (_, Some(Meaning::Secret)) => Stroke::Door(GateKind::Secret),
            (_, Some(Meaning::Rock)) => Stroke::Partition(PartitionKind::Wall),
            (_, Some(Meaning::Floor | Meaning::Inside)) => Stroke::Open,
            _ => return None,
        })
    }

    fn unknown(&self, tiles: &Grid<char>, tile: Cell, rule: &str) -> Fault {
        let (x, line) = (tile.x as usize, self.skipped + tile.y as usize + 1);
        let column = self.indent + x / 2 * self.pitch + x % 2 + 1;
        malformed!(
            "line {line}, column {column}: {:?} means nothing there. Cells and sides take turns, \
             and {rule}; or name it with --legend",
            tiles[tile]
        )
    }
}

fn draw(map: &mut ParsedMap, side: Side, stroke: Stroke) {
    match stroke {
        Stroke::Open => {}
        Stroke::Partition(kind) => map.partitions.push((side, kind)),
        Stroke::Door(kind) => _ = map.side_doors.insert(side, Door { kind, key: None }),
    }
}
