//! Connected components ("parts") of sets of cells, and the blank spaces that drawn walls enclose.

use crate::layout::{Cell, Grid, Side, flood};

/// Flood fill: removes the cells connected to `from` from `set`, and returns them nearest first.
pub(super) fn take_connected(
    set: &mut Grid<bool>,
    from: Cell,
    joins: impl Fn(Side) -> bool,
) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut take = |cell: Cell| {
        let is_taken = set.get(cell) == Some(true);
        if is_taken {
            set[cell] = false;
            cells.push(cell);
        }
        is_taken
    };
    if take(from) {
        flood([from], |side| joins(side) && take(side.beyond()));
    }
    cells
}

/// The parts of `set`, in the reading order of their first cells.
pub(super) fn parts(
    mut set: Grid<bool>,
    joins: impl Fn(Side) -> bool,
) -> impl Iterator<Item = Vec<Cell>> {
    let cells = set.region().cells();
    cells.map(move |cell| take_connected(&mut set, cell, &joins)).filter(|part| !part.is_empty())
}

/// A `joins` test that connects all neighbours, for sets that have no thin walls.
pub(super) fn touching(_: Side) -> bool {
    true
}

/// The cells of `grid` that pass `test`.
pub(super) fn cells_where<T: Copy>(grid: &Grid<T>, test: impl Fn(Cell) -> bool) -> Grid<bool> {
    let mut set = Grid::new(grid.width(), grid.height(), false);
    grid.region().cells().for_each(|cell| set[cell] = test(cell));
    set
}

pub(super) fn members(set: &Grid<bool>) -> impl Iterator<Item = Cell> {
    set.region().cells().filter(|&cell| set[cell])
}

pub(super) fn count(set: &Grid<bool>) -> usize {
    set.values().iter().filter(|&&is_member| is_member).count()
}

/// Whether most of `set` is in one component, as a floor is and scattered obstacles are not.
pub(super) fn is_mostly_connected(set: &Grid<bool>) -> bool {
    let largest = parts(set.clone(), touching).map(|part| part.len()).max();
    largest.is_some_and(|largest| largest * 2 > count(set))
}

/// The first and the last cell that is drawn in each row and each column.
pub(super) struct Outline {
    rows: Vec<Option<[i32; 2]>>,
    columns: Vec<Option<[i32; 2]>>,
}

impl Outline {
    pub fn of(drawn: &Grid<bool>) -> Self {
        let mut rows = vec![None; drawn.height() as usize];
        let mut columns = vec![None; drawn.width() as usize];
        for Cell { x, y } in members(drawn) {
            rows[y as usize].get_or_insert([x; 2])[1] = x;
            columns[x as usize].get_or_insert([y; 2])[1] = y;
        }
        Self { rows, columns }
    }

    /// The outermost cells. A corner appears twice.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let rows = (0..).zip(&self.rows);
        let columns = (0..).zip(&self.columns);
        let across = rows.filter_map(|(y, ends)| Some((*ends)?.map(|x| Cell::new(x, y))));
        let down = columns.filter_map(|(x, ends)| Some((*ends)?.map(|y| Cell::new(x, y))));
        across.chain(down).flatten()
    }

    /// Whether `cell` lies between the ends of its row, and of its column.
    fn brackets(&self, cell: Cell) -> [bool; 2] {
        let is_between = |lines: &[Option<[i32; 2]>], line: i32, at: i32| {
            let ends = lines.get(line as usize).copied().flatten();
            ends.is_some_and(|[first, last]| (first..=last).contains(&at))
        };
        [is_between(&self.rows, cell.y, cell.x), is_between(&self.columns, cell.x, cell.y)]
    }
}

/// A maze has a gap or two in its outer wall. A space with more than this is open to the outside.
pub(super) const MAX_GAPS: usize = 4;

/// A connected region of blank cells among the walls of a drawing.
pub(super) struct Space {
    pub cells: Vec<Cell>,
    /// How many of its cells touch the outside.
    pub gaps: usize,
    /// How many of its cells have something drawn in all four directions.
    pub surrounded: usize,
}

impl Space {
    pub fn all(drawn: &Grid<bool>) -> Vec<Self> {
        let outline = Outline::of(drawn);
        let is_outside = |cell: &Cell| outline.brackets(*cell) == [false; 2];
        let blank = cells_where(drawn, |cell| !drawn[cell] && !is_outside(&cell));
        let space = |cells: Vec<Cell>| Self {
            gaps: cells.iter().filter(|cell| cell.neighbours().iter().any(is_outside)).count(),
            surrounded: cells.iter().filter(|&&cell| outline.brackets(cell) == [true; 2]).count(),
            cells,
        };
        parts(blank, touching).map(space).collect()
    }

    /// Whether it is enclosed, except for an entrance or two.
    pub fn is_walled_in(&self) -> bool {
        self.gaps == 0 || (self.gaps <= MAX_GAPS && self.surrounded > 2 * self.gaps)
    }

    /// The interior of a drawing that has only walls. If the walls have so many gaps that they
    /// enclose little, the interior is everything that they surround.
    pub fn inside(drawn: &Grid<bool>) -> Vec<Self> {
        let mut spaces = Self::all(drawn);
        let walled_in = spaces.iter().filter(|space| space.is_walled_in());
        let walled_in: usize = walled_in.map(|space| space.cells.len()).sum();
        spaces.retain(|space| space.is_walled_in() || space.surrounded > 2 * walled_in);
        spaces
    }
}
