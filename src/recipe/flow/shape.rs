//! The floor of a flow's room that has a fixed `size`, or a `shape` that is named or drawn in text.

use std::collections::BTreeSet;

use strum::{Display, VariantArray};

use super::stated::StatedRoom;
use crate::recipe::parse_size;
use crate::terms::{Cell, Decor, Facing, Region, Side, did_you_mean, is_same_name};

/// The most cells along either side of a shape.
const MAX_SIDE: u32 = 64;
/// The narrowest octagon that has a cell of straight wall on each side of a door.
pub(crate) const MIN_OCTAGON: i32 = 5;

const FLOOR: char = '.';
const DOOR: char = '+';
const WATER: char = '~';
const SLANTS: [char; 2] = ['/', '\\'];
const ROCK: [char; 3] = ['#', ' ', '\t'];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    /// Sorted, and connected.
    pub cells: Vec<Cell>,
    /// The sides where passages may enter. If it is empty, any side will do.
    pub doors: Vec<Side>,
    pub marks: Vec<(Cell, Mark)>,
    pub slants: Vec<Slant>,
    /// Cells outside it that stay rock, so that no neighbour shares a wall that is off the grid.
    pub margin: Vec<Cell>,
    pub may_turn: bool,
    pub may_mirror: bool,
}

/// A cell that a slanted wall runs through, from corner to corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slant {
    pub cell: Cell,
    /// The floor cell that is diagonally next to it, and that the wall faces.
    pub inside: Cell,
}

/// A `shape` that is given by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Style {
    Round,
    Octagon,
    Cave,
}

impl Style {
    /// Where `props` or `markers` name letters, a `shape` is a drawing, whatever it spells.
    pub(super) fn stated(room: &StatedRoom) -> Option<Self> {
        let name =
            room.shape.as_ref().filter(|_| room.props.is_empty() && room.markers.is_empty())?;
        Self::VARIANTS.iter().copied().find(|style| is_same_name(&style.to_string(), name.trim()))
    }
}

/// What a letter in a shape stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// A prop with this tag.
    Prop(String),
    Marker(String),
    Water,
}

impl Shape {
    pub fn rectangle(width: i32, height: i32) -> Self {
        let region = Region::between(Cell::new(0, 0), Cell::new(width - 1, height - 1));
        Self { cells: region.cells().collect(), ..Self::default() }
    }

    /// The shape that `room` states, if any. By default a `shape` may turn, and a `size` may not.
    pub(super) fn stated(room: &StatedRoom, decor: &Decor) -> Result<Option<Self>, String> {
        let drawing = room.shape.as_ref().filter(|_| Style::stated(room).is_none());
        let shape = match (&room.size, drawing) {
            (Some(_), Some(text)) => {
                return Err(match name_hint(text) {
                    hint if hint.is_empty() => {
                        "it has a `size` and a drawn `shape`; leave one out".into()
                    }
                    hint => format!("`{}` is not the name of a shape{hint}", text.trim()),
                });
            }
            (_, None) if !room.props.is_empty() || !room.markers.is_empty() => {
                return Err("`props` and `markers` name the letters of a `shape`; draw one".into());
            }
            (None, None) => return Ok(None),
            (Some(size), None) => {
                let (width, height) = parse_size(size).map_err(|error| error.to_string())?;
                check_size(width, height)?;
                if Style::stated(room) == Some(Style::Octagon)
                    && width.min(height) < MIN_OCTAGON as u32
                {
                    return Err(format!(
                        "it is {width}x{height} cells, but an octagon needs {MIN_OCTAGON} each way \
                         for its doors; raise its `size`, or make it `round`"
                    ));
                }
                Self::rectangle(width as i32, height as i32)
            }
            (None, Some(text)) => Self::drawn(text, room, decor)?,
        };
        let may_turn = room.turn.unwrap_or(drawing.is_some());
        Ok(Some(Self { may_turn, may_mirror: room.mirror.unwrap_or(may_turn), ..shape }))
    }

    fn drawn(text: &str, room: &StatedRoom, decor: &Decor) -> Result<Self, String> {
        let legend = legend(room, decor)?;
        let (mut floor, mut doors, mut marks) = (BTreeSet::new(), Vec::new(), Vec::new());
        let mut slanted = Vec::new();
        for (y, row) in (0..).zip(text.lines()) {
            for (x, letter) in (0..).zip(row.chars()).filter(|(_, letter)| !ROCK.contains(letter)) {
                let cell = Cell::new(x, y);
                match legend.iter().find(|(own, _)| *own == letter) {
                    Some((_, mark)) => marks.push((cell, mark.clone())),
                    None if letter == FLOOR => {}
                    None if letter == WATER => marks.push((cell, Mark::Water)),
                    None if letter == DOOR => {
                        doors.push(cell);
                        continue;
                    }
                    None if SLANTS.contains(&letter) => {
                        slanted.push(cell);
                        continue;
                    }
                    None => {
                        return Err(format!(
                            "{letter:?} in row {} of its `shape` is not '.' for floor, '#' for \
                             rock, '+' for a door, '~' for water or a slash for a slanted wall, \
                             and neither `props` nor `markers` names it{}",
                            y + 1,
                            name_hint(text)
                        ));
                    }
                }
                floor.insert(cell);
            }
        }
        let bounds = Region::around(floor.iter().copied()).ok_or("its `shape` has no floor")?;
        check_size(bounds.width() as u32, bounds.height() as u32)?;
        let doors = door_sides(&mut floor, &doors)?;
        check_connected(&floor)?;
        let slants = slanted.into_iter().filter_map(|cell| slant_in(cell, &floor).transpose());
        let slants = slants.collect::<Result<_, _>>()?;
        Ok(Self { cells: floor.into_iter().collect(), doors, marks, slants, ..Self::default() })
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// Every allowed rotation and mirror image.
    pub fn poses(&self) -> Vec<Self> {
        let mut poses = vec![self.clone()];
        for turns in (0..3).filter(|_| self.may_turn) {
            poses.push(poses[turns].transformed(|cell| Cell::new(-cell.y, cell.x), Facing::right));
        }
        for pose in (0..poses.len()).filter(|_| self.may_mirror) {
            let mirrored = |to: Facing| if to.delta().0 == 0 { to } else { to.opposite() };
            poses.push(poses[pose].transformed(|cell| Cell::new(-cell.x, cell.y), mirrored));
        }
        poses
    }

    fn transformed(&self, cell: fn(Cell) -> Cell, facing: fn(Facing) -> Facing) -> Self {
        let mut cells = Vec::from_iter(self.cells.iter().copied().map(cell));
        cells.sort_unstable();
        let doors = self.doors.iter().map(|door| cell(door.cell).side(facing(door.facing)));
        let marks = self.marks.iter().map(|(at, mark)| (cell(*at), mark.clone()));
        let slant = |own: &Slant| Slant { cell: cell(own.cell), inside: cell(own.inside) };
        Self {
            cells,
            doors: doors.collect(),
            marks: marks.collect(),
            slants: self.slants.iter().map(slant).collect(),
            margin: self.margin.iter().copied().map(cell).collect(),
            ..*self
        }
    }
}

/// Advice for a `shape` that looks more like a word than a drawing.
fn name_hint(text: &str) -> String {
    if !text.trim().chars().all(char::is_alphabetic) {
        return String::new();
    }
    let names = Vec::from_iter(Style::VARIANTS.iter().map(Style::to_string));
    let hint = did_you_mean(text.trim(), &names);
    format!(
        "; a `shape` with no `props` or `markers` may also be one of {}{hint}",
        names.join(", ")
    )
}

/// The wall that a slash in `cell` stands for. The floor beside it says which way it slants. Where
/// two slanted walls meet in a point there is none, and the point is blunt.
fn slant_in(cell: Cell, floor: &BTreeSet<Cell>) -> Result<Option<Slant>, String> {
    let beside = Vec::from_iter(cell.neighbours().into_iter().filter(|next| floor.contains(next)));
    let inside = match beside[..] {
        [_] => return Ok(None),
        [a, b] => Cell::new(a.x + b.x - cell.x, a.y + b.y - cell.y),
        _ => cell,
    };
    floor.contains(&inside).then_some(Some(Slant { cell, inside })).ok_or_else(|| {
        format!(
            "the slash in row {}, column {} of its `shape` must have floor on one side of it, \
             and rock on the other",
            cell.y + 1,
            cell.x + 1
        )
    })
}

fn legend(room: &StatedRoom, decor: &Decor) -> Result<Vec<(char, Mark)>, String> {
    let props = room.props.iter().map(|(key, tag)| (key, decor.tag_name(tag).map(Mark::Prop)));
    let markers = room.markers.iter().map(|(key, name)| (key, Ok(Mark::Marker(name.clone()))));
    let mut legend = Vec::new();
    for (key, mark) in props.chain(markers) {
        let is_free = |letter: &char| {
            ![FLOOR, DOOR].contains(letter)
                && !ROCK.contains(letter)
                && legend.iter().all(|(taken, _)| taken != letter)
        };
        let letter = key.parse().ok().filter(is_free).ok_or_else(|| {
            format!("`{key}` cannot stand for a prop or a marker; use one letter for each")
        })?;
        legend.push((letter, mark?));
    }
    Ok(legend)
}

/// The sides that the `+` cells mark as doors. A `+` in the wall marks the floor beside it. A `+`
/// in the edge of the floor becomes floor, and is entered from outside.
fn door_sides(floor: &mut BTreeSet<Cell>, doors: &[Cell]) -> Result<Vec<Side>, String> {
    let marked = BTreeSet::from_iter(doors);
    // In a row of doors, look at the cell past the end of the row.
    let meets_floor = |cell: Cell, facing: &Facing| {
        cell.ray(*facing)
            .find(|cell| !marked.contains(cell))
            .is_some_and(|cell| floor.contains(&cell))
    };
    let (in_floor, in_wall): (Vec<Cell>, Vec<Cell>) = doors
        .iter()
        .partition(|&&cell| Facing::ALL.iter().filter(|to| meets_floor(cell, to)).count() > 1);
    floor.extend(&in_floor);
    let mut sides = Vec::new();
    for cell in in_floor.into_iter().chain(in_wall) {
        let both_ways = cell.sides().into_iter().flat_map(|side| [side, side.flipped()]);
        let is_edge = |side: &Side| floor.contains(&side.cell) && !floor.contains(&side.beyond());
        let before = sides.len();
        sides.extend(both_ways.filter(is_edge));
        if sides.len() == before {
            return Err(format!("the '+' in row {} of its `shape` is not at its edge", cell.y + 1));
        }
    }
    Ok(sides)
}

fn check_size(width: u32, height: u32) -> Result<(), String> {
    if [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Ok(());
    }
    Err(format!("it is {width}x{height} cells, but each side must be 1 to {MAX_SIDE}"))
}

fn check_connected(floor: &BTreeSet<Cell>) -> Result<(), String> {
    let mut left = floor.clone();
    let mut pending = Vec::from_iter(left.pop_first());
    while let Some(cell) = pending.pop() {
        pending.extend(cell.neighbours().into_iter().filter(|next| left.remove(next)));
    }
    let Some(cell) = left.first() else { return Ok(()) };
    Err(format!("floor in row {} of its `shape` is cut off from the rest", cell.y + 1))
}
