//! Reads maps whose cells have separators: spreadsheets, arrays in source code and spaced-out text.

use std::collections::BTreeSet;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::Legend;
use super::drawing::Drawing;
use super::lines::{MIN_ROWS, runs_of};
use crate::import::error::Fault;
use crate::import::parsed::numbered;
use crate::layout::{MAX_SIDE, SizeError};

/// In characters. A longer field is a title or a remark.
const MAX_FIELD: usize = 10;
/// The same limit where spaces separate fields. Anything longer is a word or a stretch of wall.
const MAX_SPACED_FIELD: usize = 3;
const MIN_COLUMNS: usize = 3;

/// Reads `lines` as a table, or returns `None` if most of them do not form one.
pub(super) fn read(lines: &[&str], legend: &Legend) -> Result<Option<Drawing>, Fault> {
    let filled: Vec<_> = (0..lines.len()).filter(|&at| !is_empty(lines[at])).collect();
    let is_spaced_out =
        || filled.iter().all(|&at| lines[at].chars().skip(1).step_by(2).all(|c| c == ' '));
    for separator in ['\t', ';', ',', ' '] {
        let with_separator = filled.iter().filter(|&&at| lines[at].contains(separator)).count();
        if with_separator * 2 <= filled.len()
            || (separator == ' ' && legend.names(' ') && !is_spaced_out())
        {
            continue;
        }
        let mut splitter = match separator {
            ' ' if is_spaced_out() => Splitter::EveryOther,
            ' ' => Splitter::Spaces,
            _ => Splitter::Csv(Box::new(ReaderBuilder::new().delimiter(separator as u8).build())),
        };
        // Any table includes the middle line. Testing it first avoids splitting all of a large
        // file.
        let middle = &filled[filled.len() / 2..];
        let Some(&probe) = middle.iter().take(2).find(|&&at| splitter.is_row(lines[at])) else {
            continue;
        };
        let fields = splitter.fields(lines[probe]);
        if fields.iter().skip(MAX_SIDE as usize + 1).any(|field| !field.is_empty()) {
            SizeError::check(fields.len() as u64, filled.len() as u64)?;
        }
        let is_row: Vec<_> = filled.iter().map(|&at| splitter.is_row(lines[at])).collect();
        // One odd field does not cut a table in two.
        let is_between_rows = |row: usize| {
            let has_neighbours = row > 0 && is_row[row - 1] && is_row.get(row + 1) == Some(&true);
            has_neighbours && lines[filled[row]].contains(separator)
        };
        let runs = runs_of(filled.len(), |row| is_row[row] || is_between_rows(row));
        let longest = runs.into_iter().max_by_key(|run| run.len()).unwrap_or_default();
        // Rows such as `#  #  #` are a drawing if a solid wall runs above or below them.
        let width = |row: usize| filled.get(row).map(|&at| lines[at].trim_end().chars().count());
        let is_wall = |row: usize, beside: usize| {
            width(row) == width(beside)
                && filled.get(row).is_some_and(|&at| !lines[at].trim().contains(separator))
        };
        let is_table = longest.len() >= MIN_ROWS && longest.len() * 2 > filled.len();
        if is_table
            && !is_wall(longest.start.wrapping_sub(1), longest.start)
            && !is_wall(longest.end, longest.end - 1)
        {
            return draw(lines, &filled[longest], &mut splitter);
        }
    }
    Ok(None)
}

/// A line of tabs is a row of empty fields, not an empty line.
fn is_empty(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() && c != '\t')
}

/// Builds a drawing from `rows`, which are indices into `lines`, dropping row and column headers.
fn draw(
    lines: &[&str],
    mut rows: &[usize],
    splitter: &mut Splitter,
) -> Result<Option<Drawing>, Fault> {
    let mut fields = |at: usize| splitter.fields(lines[at]);
    let is_filled = |field: &String| !field.is_empty();
    while rows.first().is_some_and(|&at| !fields(at).iter().any(is_filled)) {
        rows = &rows[1..];
    }
    while rows.last().is_some_and(|&at| !fields(at).iter().any(is_filled)) {
        rows = &rows[..rows.len() - 1];
    }
    if rows.first().is_some_and(|&at| are_labels(&fields(at))) {
        rows = &rows[1..];
    }
    let (Some(&first), Some(&last)) = (rows.first(), rows.last()) else { return Ok(None) };
    let (mut leftmost, mut widths) = (Vec::new(), BTreeSet::new());
    for row in rows.iter().map(|&at| fields(at)) {
        widths.extend(row.iter().rposition(is_filled).map(|last| last + 1));
        leftmost.extend(row.into_iter().next());
    }
    let Some(&width) = widths.last() else { return Ok(None) };
    // Empty fields between spaces cannot be counted, so ragged rows are not a table.
    if widths.len() > 1 && matches!(splitter, Splitter::Spaces) {
        return Ok(None);
    }
    let skipped = usize::from(are_labels(&leftmost));
    let mut drawing = Drawing::new(width - skipped, rows.len(), first..last + 1)?;
    let rows =
        rows.iter().map(|&at| splitter.fields(lines[at]).into_iter().take(width).skip(skipped));
    for (cell, field) in numbered(rows) {
        drawing.set(cell, if field.is_empty() { " " } else { &field })?;
    }
    Ok(Some(drawing))
}

/// Whether `fields` are row or column headers: all differ, which a map's cells would not.
fn are_labels(fields: &[String]) -> bool {
    let labels: Vec<_> = fields.iter().filter(|field| !field.is_empty()).collect();
    let is_whole = labels.len() > MIN_COLUMNS && labels.len() + 2 >= fields.len();
    is_whole && BTreeSet::from_iter(&labels).len() == labels.len()
}

enum Splitter {
    Csv(Box<Reader>),
    Spaces,
    /// Every second character is a space, to make the cells look square.
    EveryOther,
}

impl Splitter {
    fn fields(&mut self, line: &str) -> Vec<String> {
        match self {
            Self::EveryOther => line.chars().step_by(2).map(|c| tidy(&c.to_string())).collect(),
            Self::Spaces => unbracketed(line).split_whitespace().map(tidy).collect(),
            Self::Csv(reader) => {
                reader.reset();
                let mut input = unbracketed(line).as_bytes();
                let (mut buffer, mut filled) = (vec![0; input.len() + 1], 0);
                let mut fields = Vec::new();
                loop {
                    let (result, read, written) = reader.read_field(input, &mut buffer[filled..]);
                    (input, filled) = (&input[read..], filled + written);
                    match result {
                        ReadFieldResult::InputEmpty => {}
                        ReadFieldResult::Field { .. } => {
                            fields.push(tidy(&String::from_utf8_lossy(&buffer[..filled])));
                            filled = 0;
                        }
                        ReadFieldResult::OutputFull | ReadFieldResult::End => return fields,
                    }
                }
            }
        }
    }

    /// Whether `line` could be a row of a map.
    fn is_row(&mut self, line: &str) -> bool {
        let longest = if matches!(self, Self::Spaces) { MAX_SPACED_FIELD } else { MAX_FIELD };
        let is_word = |field: &str| {
            let is_short = field.chars().count() <= longest;
            is_short && field.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let is_cell = |field: &String| {
            field.chars().count() <= 1 || field.parse::<i16>().is_ok() || is_word(field)
        };
        let fields = self.fields(line);
        let is_title = fields.first().is_some_and(|first| first.chars().count() > MIN_COLUMNS)
            && fields[1..].iter().all(String::is_empty);
        (fields.len() >= MIN_COLUMNS || matches!(self, Self::EveryOther))
            && fields.iter().all(is_cell)
            && !is_title
    }
}

/// What is inside the brackets of an array's row, or else all of `line`.
fn unbracketed(line: &str) -> &str {
    let row = line.trim_end_matches([']', '}', ',', ';', ' ']);
    let has_brackets = line[row.len()..].contains([']', '}']);
    row.rsplit_once(['[', '{']).filter(|_| has_brackets).map_or(line, |(_, inside)| inside)
}

/// A field without its padding, quotation marks, or the decimals of a whole number.
fn tidy(field: &str) -> String {
    let field = field.trim().trim_end_matches('\u{fe0f}');
    let unquoted = ['"', '\''].into_iter().find_map(|q| field.strip_prefix(q)?.strip_suffix(q));
    let field = unquoted.map_or(field, str::trim);
    let is_decimal = field.len() > 1 && field.contains(['.', ',', 'e', 'E']);
    let number = is_decimal.then(|| field.replace(',', ".").parse::<f32>().ok()).flatten();
    let whole = number.filter(|number| number.fract() == 0.0);
    whole.map_or_else(|| field.to_owned(), |number| number.to_string())
}
