//! What a map file says, whatever its format, and the passes that make a layout of it.

use std::collections::BTreeMap;

use super::error::Fault;
use super::{Imported, boss, gates, rooms};
use crate::layout::{Cell, GateKind, Grid, MAX_SIDE, Note, Region, SizeError};

/// A map as its file has it. Whatever it puts off the floor is dropped.
pub(super) struct Draft {
    pub floor: Grid<bool>,
    /// Doors take whole cells, which are floor.
    pub doors: BTreeMap<Cell, GateKind>,
    /// The rooms that the file names. If it names none, they are found.
    pub rooms: Vec<Vec<Cell>>,
    /// Cells marked as the start. The first counts.
    pub starts: Vec<Cell>,
    /// Cells marked as in the boss room. The first counts.
    pub bosses: Vec<Cell>,
    pub columns: Vec<Cell>,
    pub notes: Vec<Note>,
    pub title: Option<String>,
    /// Things in the file that a layout has no place for.
    pub not_shown: Vec<&'static str>,
    pub warnings: Vec<String>,
}

/// Pairs each item of each row with its cell.
pub(super) fn numbered<Row: IntoIterator>(
    rows: impl IntoIterator<Item = Row>,
) -> impl Iterator<Item = (Cell, Row::Item)> {
    (0..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, item)| (Cell::new(x, y), item)))
}

/// The start and length of the shortest run that covers each start and length given.
pub(super) fn span(runs: impl Iterator<Item = (i32, u32)> + Clone) -> Option<(i32, u64)> {
    let start = runs.clone().map(|(start, _)| start).min()?;
    let end = runs.map(|(start, length)| i64::from(start) + i64::from(length)).max()?;
    Some((start, end.abs_diff(start.into())))
}

impl Draft {
    /// Solid rock. A size past the limit is refused before any memory is taken.
    pub fn new(width: u64, height: u64) -> Result<Self, SizeError> {
        SizeError::check(width, height)?;
        Ok(Self {
            floor: Grid::new(width as u32, height as u32, false),
            doors: BTreeMap::new(),
            rooms: Vec::new(),
            starts: Vec::new(),
            bosses: Vec::new(),
            columns: Vec::new(),
            notes: Vec::new(),
            title: None,
            not_shown: Vec::new(),
            warnings: Vec::new(),
        })
    }

    /// Of two doors on one cell, the less ordinary stays.
    pub fn add_door(&mut self, cell: Cell, kind: GateKind) {
        self.doors.entry(cell).and_modify(|old| *old = kind.max(*old)).or_insert(kind);
    }

    pub fn finish(mut self) -> Result<Imported, Fault> {
        self.drop_what_is_off_the_floor();
        self.add_margin()?;
        let mut layout = rooms::lay_out(&self)?;
        rooms::choose_start(&mut layout, self.starts.first().copied());
        let steps = layout.steps_from_start();
        let no_boss = boss::choose(&mut layout, self.bosses.first().copied(), &steps).err();
        gates::place(&mut layout, &self.doors, &steps);

        let mut warnings = self.remarks();
        warnings.extend(no_boss.map(|reason| reason.to_string()));
        self.columns.sort_unstable();
        self.columns.dedup();
        layout.columns = self.columns;
        layout.notes = self.notes;
        layout.title = self.title.filter(|title| !title.trim().is_empty());
        Ok(Imported { layout, warnings })
    }

    fn drop_what_is_off_the_floor(&mut self) {
        let on_floor = |cell: &Cell| self.floor.get(*cell) == Some(true);
        self.doors.retain(|cell, _| on_floor(cell));
        self.notes.retain(|note| self.floor.region().contains(note.cell));
        for (what, marks) in [("start", &self.starts), ("boss", &self.bosses)] {
            if !marks.is_empty() && !marks.iter().any(on_floor) {
                self.warnings.push(format!(
                    "the {what} is marked off the floor, so another place is chosen"
                ));
            }
        }
        let marks = [&mut self.starts, &mut self.bosses, &mut self.columns];
        self.rooms.iter_mut().chain(marks).for_each(|cells| cells.retain(on_floor));
    }

    /// Adds a line of rock on each side where floor touches the border, if the limit allows.
    fn add_margin(&mut self) -> Result<(), Fault> {
        let old = self.floor.region();
        let used = Region::around(old.cells().filter(|&cell| self.floor[cell]));
        let new = used.ok_or(Fault::NoFloor)?.grown(1).union(old);
        if new == old || new.width().max(new.height()) > MAX_SIDE as i32 {
            return Ok(());
        }
        let moved = |cell: Cell| cell.offset(-new.min.x, -new.min.y);
        let mut floor = Grid::new(new.width() as u32, new.height() as u32, false);
        old.cells().for_each(|cell| floor[moved(cell)] = self.floor[cell]);
        self.floor = floor;
        self.doors = self.doors.iter().map(|(&cell, &kind)| (moved(cell), kind)).collect();
        let marks = [&mut self.starts, &mut self.bosses, &mut self.columns];
        let notes = self.notes.iter_mut().map(|note| &mut note.cell);
        let cells = self.rooms.iter_mut().chain(marks).flatten().chain(notes);
        cells.for_each(|cell| *cell = moved(*cell));
        Ok(())
    }

    fn remarks(&mut self) -> Vec<String> {
        let mut remarks = std::mem::take(&mut self.warnings);
        for (what, marks) in [("start", &self.starts), ("boss", &self.bosses)] {
            if let [first, _, ..] = marks[..] {
                let count = marks.len();
                remarks.push(format!(
                    "the {what} is marked {count} times; the one at {first} is used"
                ));
            }
        }
        if !self.not_shown.is_empty() {
            remarks.push(format!("in the file but not shown: {}", self.not_shown.join(", ")));
        }
        remarks
    }
}
