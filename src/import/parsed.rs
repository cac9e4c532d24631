//! A map as parsed from any format, and the passes that turn it into a level.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use glam::DVec2;

use super::design::ParsedDesign;
use super::error::Fault;
use super::gates::{self, Door};
use super::parts::members;
use super::relief::ParsedRelief;
use super::shapes::ParsedShapes;
use super::stack::Frame;
use super::{Imported, rooms};
use crate::generate::take_hints;
use crate::layout::{
    Cell, Gate, GateKind, Grid, Key, Layout, LayoutBuilder, MAX_SIDE, Note, PartitionKind, Region,
    RoomRole, Side, SizeError,
};
use crate::recipe::theme::Words;

/// A mark up to this many cells off the floor, as in an outer doorway, is moved onto the floor.
const SNAP_DISTANCE: i32 = 2;

/// Whether a map is the lowest level of its dungeon.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    /// Above another level. Its end is the stairs down, so it gets no boss gates.
    Upper,
    /// The lowest, or the only one.
    Lowest,
}

/// The contents of a map file. Whatever lies off the floor is dropped later.
pub(super) struct ParsedMap {
    pub floor: Grid<bool>,
    /// Doors take whole cells, which are floor.
    pub doors: BTreeMap<Cell, Door>,
    pub partitions: Vec<(Side, PartitionKind)>,
    /// Doors on sides, which face east or south until it is known what they guard.
    pub side_doors: BTreeMap<Side, Door>,
    /// Gates whose side and facing the file gives, and their widths.
    pub gates: Vec<Gate>,
    pub gate_widths: BTreeMap<Side, u8>,
    pub keys: Vec<Key>,
    /// The rooms that the file names. If there are none, they are inferred.
    pub rooms: Vec<ParsedRoom>,
    /// Whether the file holds a finished level, whose rooms and boss gates are left as they are.
    pub is_finished: bool,
    /// Whether no gate may be added, so that only a room with doors can be the boss room.
    pub has_all_its_doors: bool,
    /// Cells marked as the start. The first is used.
    pub starts: Vec<Cell>,
    /// The cells of each entrance from outside, best first. Used for the start if none is marked.
    pub entrances: Vec<Vec<Cell>>,
    /// Cells marked as in the boss room. The first is used.
    pub bosses: Vec<Cell>,
    pub columns: Vec<Cell>,
    pub relief: ParsedRelief,
    pub shapes: ParsedShapes,
    pub design: ParsedDesign,
    pub notes: Vec<Note>,
    pub title: Option<String>,
    pub dressing_seed: u64,
    pub frame: Option<Frame>,
    /// Things in the file that a level cannot represent.
    pub not_shown: Vec<&'static str>,
    pub warnings: Vec<String>,
    /// The other files that were read, such as tilesets.
    pub files: Vec<PathBuf>,
}

pub(super) struct ParsedRoom {
    pub cells: Vec<Cell>,
    /// Never `Start` or `Boss`, which come from `starts` and `bosses`.
    pub role: RoomRole,
    pub center: Option<Cell>,
}

impl ParsedRoom {
    pub fn plain(cells: Vec<Cell>) -> Self {
        Self { cells, role: RoomRole::Plain, center: None }
    }
}

/// Pairs each item of each row with its cell.
pub(super) fn numbered<Row: IntoIterator>(
    rows: impl IntoIterator<Item = Row>,
) -> impl Iterator<Item = (Cell, Row::Item)> {
    (0..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, item)| (Cell::new(x, y), item)))
}

/// The smallest range that covers all `runs`. Each range is a start and a length.
pub(super) fn span(runs: impl Iterator<Item = (i32, u32)> + Clone) -> Option<(i32, u64)> {
    let start = runs.clone().map(|(start, _)| start).min()?;
    let end = runs.map(|(start, length)| i64::from(start) + i64::from(length)).max()?;
    Some((start, end.abs_diff(start.into())))
}

/// The cell that contains `point`, which is measured in cells.
pub(super) fn cell_under(point: DVec2) -> Cell {
    point.floor().as_ivec2().to_array().into()
}

impl ParsedMap {
    /// A map of solid rock. The size is checked before anything is allocated.
    pub fn new(width: u64, height: u64) -> Result<Self, SizeError> {
        SizeError::check(width, height)?;
        Ok(Self {
            floor: Grid::new(width as u32, height as u32, false),
            doors: BTreeMap::new(),
            partitions: Vec::new(),
            side_doors: BTreeMap::new(),
            gates: Vec::new(),
            gate_widths: BTreeMap::new(),
            keys: Vec::new(),
            rooms: Vec::new(),
            is_finished: false,
            has_all_its_doors: false,
            starts: Vec::new(),
            entrances: Vec::new(),
            bosses: Vec::new(),
            columns: Vec::new(),
            relief: ParsedRelief::default(),
            shapes: ParsedShapes::default(),
            design: ParsedDesign::default(),
            notes: Vec::new(),
            title: None,
            dressing_seed: 0,
            frame: None,
            not_shown: Vec::new(),
            warnings: Vec::new(),
            files: Vec::new(),
        })
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.floor.get(cell) == Some(true)
    }

    /// Adds a door. If the cell has one already, the more special kind wins.
    pub fn add_door(&mut self, cell: Cell, kind: GateKind) {
        let door = self.doors.entry(cell).or_insert(Door { kind, key: None });
        door.kind = gates::more_special(door.kind, kind);
    }

    /// Adds a note, under the number that its author gave it.
    pub fn add_note(&mut self, cell: Cell, text: String, number: Option<u32>) {
        let number = number.filter(|&number| number as usize != self.notes.len() + 1);
        self.notes.push(Note::new(cell, text, number));
    }

    pub fn finish(mut self, depth: Depth) -> Result<Imported, Fault> {
        self.snap_marks_to_floor();
        self.drop_off_floor();
        self.add_margin()?;
        let mut builder = LayoutBuilder::new(self.floor.width(), self.floor.height())?;
        builder.floor(members(&self.floor))?;
        self.partitions.iter().try_for_each(|&(side, kind)| builder.partition(side, kind))?;
        let no_boss = rooms::add(&mut builder, &self)?;
        for key in &self.keys {
            builder.key(key.id, key.cell)?;
        }
        let mut warnings = self.all_warnings();
        warnings
            .extend(no_boss.filter(|_| depth == Depth::Lowest).map(|reason| reason.to_string()));
        for gate in gates::place(builder.level(), &self, depth) {
            if let Err(reason) = builder.gate(gate) {
                warnings.push(format!("the gate at {} is left out: {reason}", gate.side()));
            }
        }
        self.columns.iter().try_for_each(|&cell| builder.column(cell))?;
        self.notes.into_iter().for_each(|note| builder.numbered_note(note));
        builder.dressing_seed(self.dressing_seed);
        if let Some(title) = self.title.filter(|title| !title.trim().is_empty()) {
            builder.title(title);
        }
        let mut level = builder.build_level()?;
        level.join_gates(|side| {
            self.gate_widths.get(&side).copied().or(self.is_finished.then_some(1))
        });
        warnings.extend(self.relief.add_to(&mut level, &self.shapes.mouths));
        warnings.extend(self.shapes.add_to(&mut level));
        self.design.add_to(&mut level);
        if !self.is_finished {
            take_hints(&mut level, Words::shared());
        }
        let has_marked_end = !self.bosses.is_empty();
        let Self { files, frame, .. } = self;
        Ok(Imported { warnings, files, has_marked_end, frame, ..Layout::from(level).into() })
    }

    /// If no start mark is on the floor, uses the nearest floor cell. The same goes for the boss.
    fn snap_marks_to_floor(&mut self) {
        let on_floor = |cell: &Cell| self.floor.get(*cell) == Some(true);
        let nearest = |&mark: &Cell| {
            let steps = |cell: &Cell| cell.x.abs_diff(mark.x) + cell.y.abs_diff(mark.y);
            let near = Region::from(mark).grown(SNAP_DISTANCE).intersection(self.floor.region())?;
            let nearest = near.cells().filter(on_floor).min_by_key(steps);
            nearest.filter(|cell| steps(cell) <= SNAP_DISTANCE as u32)
        };
        for (what, marks) in [("start", &mut self.starts), ("boss", &mut self.bosses)] {
            if !marks.iter().any(on_floor)
                && let Some(cell) = marks.iter().find_map(nearest)
            {
                *marks = vec![cell];
                self.warnings.push(format!(
                    "the {what} is marked just off the floor, so the floor beside it is taken"
                ));
            }
        }
    }

    fn drop_off_floor(&mut self) {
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
        let rooms = self.rooms.iter_mut().map(|room| &mut room.cells);
        rooms.chain(marks).for_each(|cells| cells.retain(on_floor));

        let mut kept = BTreeSet::new();
        self.keys.retain(|key| on_floor(&key.cell) && kept.insert(key.id));
        let needed = self.doors.values_mut().map(|door| &mut door.key);
        let needed = needed.chain(self.gates.iter_mut().map(|gate| &mut gate.key));
        let lost: BTreeSet<_> =
            needed.filter_map(|key| key.take_if(|id| !kept.contains(id))).collect();
        self.warnings.extend(lost.first().map(|key| {
            format!("key {} lies nowhere on the floor, so its gates need no key", key.label())
        }));
    }

    /// Adds a line of rock on each side where floor touches the border, if the limit allows.
    pub fn add_margin(&mut self) -> Result<(), Fault> {
        let old = self.floor.region();
        let used = Region::around(members(&self.floor));
        let new = used.ok_or(Fault::NoFloor)?.grown(1).union(old);
        if new == old || new.width().max(new.height()) > MAX_SIDE as i32 {
            return Ok(());
        }
        let moved = |cell: Cell| cell.offset(-new.min.x, -new.min.y);
        let mut floor = Grid::new(new.width() as u32, new.height() as u32, false);
        old.cells().for_each(|cell| floor[moved(cell)] = self.floor[cell]);
        self.floor = floor;
        self.move_marks(moved);
        Ok(())
    }

    /// Applies `moved` to every stored cell, other than those of `floor`.
    pub fn move_marks(&mut self, moved: impl Fn(Cell) -> Cell) {
        let side = |side: &Side| moved(side.cell).side(side.facing);
        self.doors = self.doors.iter().map(|(&cell, &door)| (moved(cell), door)).collect();
        self.side_doors = self.side_doors.iter().map(|(at, &door)| (side(at), door)).collect();
        self.gate_widths = self.gate_widths.iter().map(|(at, &width)| (side(at), width)).collect();
        let marks = [&mut self.starts, &mut self.bosses, &mut self.columns].into_iter().flatten();
        let cells = marks
            .chain(self.rooms.iter_mut().flat_map(|r| r.cells.iter_mut().chain(&mut r.center)))
            .chain(self.entrances.iter_mut().flatten())
            .chain(self.frame.iter_mut().map(|frame| &mut frame.corner))
            .chain(self.notes.iter_mut().map(|note| &mut note.cell))
            .chain(self.gates.iter_mut().map(|gate| &mut gate.cell))
            .chain(self.partitions.iter_mut().map(|(side, _)| &mut side.cell))
            .chain(self.design.cells_mut())
            .chain(self.keys.iter_mut().map(|key| &mut key.cell));
        cells.for_each(|cell| *cell = moved(*cell));
        self.relief.move_cells(&moved);
        self.shapes.move_cells(moved);
    }

    fn all_warnings(&mut self) -> Vec<String> {
        let mut all_warnings = std::mem::take(&mut self.warnings);
        for (what, marks) in [("start", &self.starts), ("boss", &self.bosses)] {
            if let [first, _, ..] = marks[..] {
                let count = marks.len();
                all_warnings.push(format!(
                    "the {what} is marked {count} times; the one at {first} is used"
                ));
            }
        }
        if !self.not_shown.is_empty() {
            all_warnings.push(format!("in the file but not shown: {}", self.not_shown.join(", ")));
        }
        all_warnings
    }
}
