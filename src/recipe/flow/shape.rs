//! The floor of a flow's room that has a fixed `size`, or a `shape` drawn in text.

use std::collections::BTreeSet;

use super::stated::StatedRoom;
use crate::recipe::parse_size;
use crate::terms::{Cell, Decor, Facing, Region, Side};

/// The most cells along either side of a shape.
const MAX_SIDE: u32 = 64;

const FLOOR: char = '.';
const DOOR: char = '+';
const ROCK: [char; 3] = ['#', ' ', '\t'];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    /// Sorted, and connected.
    pub cells: Vec<Cell>,
    /// The sides where passages may enter. If it is empty, any side will do.
    pub doors: Vec<Side>,
    pub marks: Vec<(Cell, Mark)>,
    pub may_turn: bool,
    pub may_mirror: bool,
}

/// What a letter in a shape stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// A prop with this tag.
    Prop(String),
    Marker(String),
}

impl Shape {
    pub fn rectangle(width: i32, height: i32) -> Self {
        let region = Region::between(Cell::new(0, 0), Cell::new(width - 1, height - 1));
        Self { cells: region.cells().collect(), ..Self::default() }
    }

    /// The shape that `room` states, if any. By default a `shape` may turn, and a `size` may not.
    pub(super) fn stated(room: &StatedRoom, decor: &Decor) -> Result<Option<Self>, String> {
        let shape = match (&room.size, &room.shape) {
            (Some(_), Some(_)) => return Err("it has a `size` and a `shape`; leave one out".into()),
            (_, None) if !room.props.is_empty() || !room.markers.is_empty() => {
                return Err("`props` and `markers` name the letters of a `shape`; draw one".into());
            }
            (None, None) => return Ok(None),
            (Some(size), None) => {
                let (width, height) = parse_size(size).map_err(|error| error.to_string())?;
                check_size(width, height)?;
                Self::rectangle(width as i32, height as i32)
            }
            (None, Some(text)) => Self::drawn(text, room, decor)?,
        };
        let may_turn = room.turn.unwrap_or(room.shape.is_some());
        Ok(Some(Self { may_turn, may_mirror: room.mirror.unwrap_or(may_turn), ..shape }))
    }

    fn drawn(text: &str, room: &StatedRoom, decor: &Decor) -> Result<Self, String> {
        let legend = legend(room, decor)?;
        let (mut floor, mut doors, mut marks) = (BTreeSet::new(), Vec::new(), Vec::new());
        for (y, row) in (0..).zip(text.lines()) {
            for (x, letter) in (0..).zip(row.chars()).filter(|(_, letter)| !ROCK.contains(letter)) {
                let cell = Cell::new(x, y);
                match legend.iter().find(|(own, _)| *own == letter) {
                    Some((_, mark)) => marks.push((cell, mark.clone())),
                    None if letter == FLOOR => {}
                    None if letter == DOOR => {
                        doors.push(cell);
                        continue;
                    }
                    None => {
                        return Err(format!(
                            "{letter:?} in row {} of its `shape` is not '.' for floor, '#' for \
                             rock or '+' for a door, and neither `props` nor `markers` names it",
                            y + 1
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
        Ok(Self { cells: floor.into_iter().collect(), doors, marks, ..Self::default() })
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
        Self { cells, doors: doors.collect(), marks: marks.collect(), ..*self }
    }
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
