//! Recognises mazes drawn as `+-+-+`, which have thin walls but no `thin walls` heading.

use super::legend::Meaning;
use super::lines::MIN_ROWS;

/// The characters that a thin-wall map allows on a side.
const STROKES: &str = "|-:=DLS";

/// Rewrites `rows` as a thin-wall map, if every other character of every other row is a corner.
/// Unknown marks, such as a drawn solution, are erased.
pub(super) fn redrawn(rows: &[&str]) -> Option<String> {
    let indent = rows.iter().filter_map(|row| row.find(|c| c != ' ')).min()?;
    let row = |row: &&str| Vec::from_iter(row.trim_end().chars().skip(indent));
    let rows = Vec::from_iter(rows.iter().map(row));
    if !is_lattice(&rows) {
        return None;
    }

    let each = || rows.iter().flatten().copied();
    let times = |mark: char| each().filter(|&other| other == mark).count();
    let only = |marks: &str| marks.chars().find(|&mark| times(mark) == 1);
    let start = only("<@SP");
    let boss = start.and(only(">BGE"));
    // Dots are floor if most cells have one, and otherwise a drawn solution.
    let has_floor = times('.') * 2 > rows.len() / 2 * (rows[0].len() / 2);
    let in_a_cell = |mark: char| match Meaning::by_default(mark.encode_utf8(&mut [0; 4])) {
        _ if Some(mark) == start => '<',
        _ if Some(mark) == boss => '>',
        Some(Meaning::Rock | Meaning::Start | Meaning::Boss) => mark,
        Some(Meaning::Floor) if has_floor => mark,
        _ if has_floor && mark != ' ' => '.',
        _ => ' ',
    };
    let redraw = |(y, row): (usize, &Vec<char>)| {
        String::from_iter(row.iter().enumerate().map(|(x, &mark)| match (x % 2, y % 2) {
            (0, 0) => '+',
            (1, 1) => in_a_cell(mark),
            _ if STROKES.contains(mark) => mark,
            _ => ' ',
        }))
    };
    Some(Vec::from_iter(rows.iter().enumerate().map(redraw)).join("\n"))
}

/// Whether walls run only along the lines of a lattice, most of whose corners are drawn.
fn is_lattice(rows: &[Vec<char>]) -> bool {
    let (mut corners, mut drawn, mut walls) = (0, 0, 0);
    for (y, row) in rows.iter().enumerate() {
        for (x, &mark) in row.iter().enumerate() {
            let (is_on_column, is_on_row) = (x % 2 == 0, y % 2 == 0);
            let fits = match mark {
                '+' => is_on_column && is_on_row,
                '-' => is_on_row,
                '|' => is_on_column,
                ' ' => true,
                _ => !(is_on_column && is_on_row),
            };
            if !fits {
                return false;
            }
            corners += usize::from(is_on_column && is_on_row);
            drawn += usize::from(mark == '+');
            walls += usize::from(mark == '|');
        }
    }
    rows.len() >= MIN_ROWS && rows.len() % 2 == 1 && walls > 0 && drawn * 2 > corners
}
