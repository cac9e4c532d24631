//! Reads text maps and spreadsheets. Symbols that the legend lacks are guessed, with a warning, if
//! the drawing makes their meaning clear.

mod blanks;
mod conventions;
mod drawing;
mod guess;
mod legend;
mod lines;
mod maze;
mod prose;
mod solid;
mod symbols;
mod table;
pub(crate) mod thin;

use drawing::{BLANK, Drawing};
use legend::Meaning;
pub use legend::{Legend, LegendError};
use lines::{Block, Context};

use super::error::{Fault, malformed, shell_quoted};
use super::parsed::ParsedMap;
use super::parts::{cells_where, take_connected, touching};
use super::relief::read_arrow;
use crate::layout::{Cell, GateKind, Grid};

pub(super) fn read(text: &str, legend: &Legend) -> Result<ParsedMap, Fault> {
    let lines = lines::of(text)?;
    if let Some(table) = table::read(&lines, legend)? {
        return interpret(&table, &lines, legend, Context::Other);
    }
    let is_known = |character: char| {
        legend.names(character) || Meaning::by_default(character.encode_utf8(&mut [0; 4])).is_some()
    };
    let is_plain = lines.iter().all(|line| line.trim_end().chars().all(is_known));
    let is_document = !is_plain && prose::is_writing(&lines, legend);
    if !is_document {
        lines::check_width(&lines)?;
    }
    let block = (!is_plain).then(|| lines::map_among(&lines, is_known)).flatten();
    let is_drawn =
        |block: &Block| block.context != Context::Other || !prose::is_writing(&block.rows, legend);
    let Some(block) = block.filter(is_drawn) else {
        if is_document {
            return Err(prose::no_map());
        }
        let drawing = all_of(&lines, legend)?;
        return finish(exact_meanings(&drawing, legend)?, &drawing, legend, Vec::new());
    };
    let drawing = Drawing::of_lines(&block.rows, block.first_line, legend)?;
    if let Some(maze) = maze::redrawn(&block.rows).filter(|_| *legend == Legend::default()) {
        let mut map = thin::read(&maze, legend)?;
        map.warnings.extend(lines_left_out(&drawing, &lines));
        map.warnings.push(
            "the map is read as a maze with thin walls; a --legend reads it a character to a cell"
                .into(),
        );
        return Ok(map);
    }
    interpret(&drawing, &lines, legend, block.context)
}

/// Reads `drawing`, which is some or all of `lines`, by the legend or else by a guess.
fn interpret(
    drawing: &Drawing,
    lines: &[&str],
    legend: &Legend,
    context: Context,
) -> Result<ParsedMap, Fault> {
    let mut warnings = Vec::from_iter(lines_left_out(drawing, lines));
    let cells = match exact_meanings(drawing, legend) {
        Ok(cells) => cells,
        Err(question) => {
            // A document may have tables, diagrams and rules, so there a guess must be confident.
            let is_document = context == Context::Other
                && *legend == Legend::default()
                && prose::is_writing(lines, legend);
            let guess = guess::meanings(drawing, legend, context == Context::Vault);
            let guess = guess.filter(|guess| !is_document || guess.is_sure);
            let guess =
                guess.ok_or_else(|| if is_document { prose::no_map() } else { question })?;
            warnings.push(format!(
                "the map is read as if with --legend {}; give a legend to read it otherwise",
                shell_quoted(&guess.legend)
            ));
            guess.cells
        }
    };
    finish(cells, drawing, legend, warnings)
}

/// Builds the map, after reinterpreting any block of `+` that cannot be doors.
fn finish(
    mut cells: Grid<Meaning>,
    drawing: &Drawing,
    legend: &Legend,
    mut warnings: Vec<String>,
) -> Result<ParsedMap, Fault> {
    if !legend.names('+') {
        warnings.extend(solid::settle_doors(&mut cells, drawing));
    }
    Ok(ParsedMap { warnings, ..parsed(&cells, drawing)? })
}

/// Reads every line, one character per cell, and guesses nothing.
pub(super) fn read_exactly(text: &str, legend: &Legend) -> Result<ParsedMap, Fault> {
    let drawing = all_of(&lines::of(text)?, legend)?;
    parsed(&exact_meanings(&drawing, legend)?, &drawing)
}

fn all_of(lines: &[&str], legend: &Legend) -> Result<Drawing, Fault> {
    let first = lines.iter().take_while(|line| line.trim().is_empty()).count();
    Drawing::of_lines(&lines[first..], first, legend)
}

fn lines_left_out(drawing: &Drawing, lines: &[&str]) -> Option<String> {
    let (above, below) = (&lines[..drawing.lines.start], &lines[drawing.lines.end..]);
    let has_words =
        |line: &&str| line.contains(|c: char| !c.is_whitespace() && !",;[]".contains(c));
    above.iter().chain(below).any(has_words).then(|| {
        let (first, last) = (drawing.lines.start + 1, drawing.lines.end);
        format!("only lines {first} to {last} are read as the map")
    })
}

/// What each cell means, if the legend has every symbol.
fn exact_meanings(drawing: &Drawing, legend: &Legend) -> Result<Grid<Meaning>, Fault> {
    let mut known = legend.meanings(&drawing.symbols);
    for (meaning, symbol) in known.iter_mut().zip(&drawing.symbols) {
        *meaning = meaning.or(Meaning::by_default(symbol));
    }
    let mut cells = Grid::new(drawing.cells.width(), drawing.cells.height(), Meaning::Rock);
    for (cell, symbol) in drawing.each() {
        cells[cell] = known[symbol].ok_or_else(|| unknown_symbol(drawing, &known, cell, symbol))?;
    }
    settle_inside(&mut cells, drawing);
    Ok(cells)
}

/// Turns into rock the `inside` cells that connect to the end of a line or the edge of the map.
fn settle_inside(cells: &mut Grid<Meaning>, drawing: &Drawing) {
    let mut unreached = cells_where(cells, |cell| cells[cell] == Meaning::Inside);
    for cell in cells.region().cells() {
        if unreached[cell] && cell.neighbours().iter().any(|&next| drawing.at(next).is_none()) {
            let outside = take_connected(&mut unreached, cell, touching);
            outside.into_iter().for_each(|cell| cells[cell] = Meaning::Rock);
        }
    }
}

/// The error for an unknown `symbol` at `cell`. It suggests a legend for all unknown symbols.
fn unknown_symbol(
    drawing: &Drawing,
    known: &[Option<Meaning>],
    cell: Cell,
    symbol: usize,
) -> Fault {
    const MAX_SUGGESTED: usize = 40;
    let place = format!("line {}, column {}", drawing.lines.start as i32 + cell.y + 1, cell.x + 1);
    let symbol = &drawing.symbols[symbol];
    let shown = match symbol.parse::<char>() {
        Ok(char::REPLACEMENT_CHARACTER) => {
            return malformed!("{place}: the text is saved as neither UTF-8 nor Unicode");
        }
        Ok('\t') => return malformed!("{place}: a tab has no width in cells; type spaces instead"),
        Ok(character) => format!("{character:?}"),
        Err(_) => format!("{symbol:?}"),
    };
    let mut unknown: Vec<_> = drawing.used().filter(|&symbol| known[symbol].is_none()).collect();
    unknown.truncate(MAX_SUGGESTED);
    let likely = guess::rough_meanings(drawing, known);
    let example = legend::legend_text(unknown.iter().map(|&s| (&*drawing.symbols[s], likely[s])));
    let blank =
        if unknown.contains(&BLANK) { " `inside` is floor where it is walled in." } else { "" };
    malformed!(
        "{place}: {shown} is not in the legend, and the drawing does not make it plain. Remove the \
         line if it is no part of the map, or say what is rock and what is floor, as in --legend \
         {}.{blank}",
        shell_quoted(&example)
    )
}

fn parsed(cells: &Grid<Meaning>, drawing: &Drawing) -> Result<ParsedMap, Fault> {
    let mut map = ParsedMap::new(cells.width().into(), cells.height().into())?;
    cells.region().cells().for_each(|cell| mark(&mut map, cell, cells[cell]));
    let arrows =
        Vec::from_iter(drawing.symbols.iter().map(|text| text.parse().ok().and_then(read_arrow)));
    if arrows.iter().any(Option::is_some) {
        let on_floor = drawing.each().filter(|&(cell, _)| cells[cell] == Meaning::Floor);
        let flights = on_floor.filter_map(|(cell, symbol)| Some((cell, arrows[symbol]?)));
        map.relief.flights.extend(flights);
    }
    Ok(map)
}

fn mark(map: &mut ParsedMap, cell: Cell, meaning: Meaning) {
    map.floor[cell] = meaning != Meaning::Rock;
    match meaning {
        Meaning::Rock | Meaning::Floor | Meaning::Inside => {}
        Meaning::Door => map.add_door(cell, GateKind::Door),
        Meaning::Locked => map.add_door(cell, GateKind::Locked),
        Meaning::Secret => map.add_door(cell, GateKind::Secret),
        Meaning::Column => map.columns.push(cell),
        Meaning::Start => map.starts.push(cell),
        Meaning::Boss => map.bosses.push(cell),
    }
}
