//! A plot is the floor that is dressed in one go: a room, a square of a large room, or one cell of
//! corridor. This finds its straight walls, corners, exits and open middle.

use std::cmp::Reverse;

use super::lattice;
use super::mask::CellMask;
use crate::assembly::Shell;
use crate::layout::{Cell, Level, MAX_PLOT_SIDE, Outline, Region, Room, RoomRole, Side, WallEdge};

// A row of the widest plot must fit in one integer.
const _: () = assert!(MAX_PLOT_SIDE as u32 <= lattice::MAX_CELLS);
const _: () = assert!(MAX_PLOT_SIDE as u32 <= CellMask::WIDEST);

/// The floor cells that are dressed together.
pub(super) struct Plot<'a> {
    level: &'a Level,
    pub outline: Outline<'a>,
    /// `None` for a corridor cell.
    pub room: Option<&'a Room>,
    pub bounds: Region,
    /// Whether the map marks columns in this room, which then gets no other pillars.
    pub has_columns: bool,
    mask: CellMask,
    /// Its straight walls, longest first.
    pub runs: Vec<Run>,
    /// The sides of its cells that lead to other floor.
    pub exits: Vec<Side>,
}

/// A straight stretch of wall: consecutive cell sides in one line, or one slanted slab.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The leftmost side, as seen from the room.
    pub first: WallEdge,
    pub len: i32,
}

impl Run {
    pub fn edge(self, index: i32) -> WallEdge {
        let (dx, dy) = self.first.facing.right().delta();
        self.first.cell.offset(dx * index, dy * index).side(self.first.facing)
    }

    pub fn edges(self) -> impl Iterator<Item = WallEdge> {
        (0..self.len).map(move |index| self.edge(index))
    }
}

impl<'a> Plot<'a> {
    pub fn corridor(shell: &Shell<'a>, cell: Cell) -> Self {
        Self::new(shell, None, cell.into())
    }

    pub fn of_room(shell: &Shell<'a>, room: &'a Room, bounds: Region, has_columns: bool) -> Self {
        Self { has_columns, ..Self::new(shell, Some(room), bounds) }
    }

    fn new(shell: &Shell<'a>, room: Option<&'a Room>, bounds: Region) -> Self {
        let Shell { level, outline, .. } = *shell;
        let id = |room: Option<&Room>| room.map(|room| room.id);
        let cells = level.floor_in(bounds).filter(|&cell| id(level.room_at(cell)) == id(room));
        let mask = CellMask::new(bounds, cells);
        let mut plot = Self {
            level,
            outline,
            room,
            bounds,
            has_columns: false,
            mask,
            runs: Vec::new(),
            exits: Vec::new(),
        };
        let (mut runs, mut exits) = (Vec::new(), Vec::new());
        for cell in plot.cells() {
            for side in cell.sides() {
                let is_rim = !plot.has(side.beyond());
                if is_rim && level.is_passable(side) {
                    exits.push(side);
                } else if is_rim || level.has_partitions() {
                    runs.extend(plot.run_from(side));
                }
            }
        }
        runs.sort_by_key(|run| Reverse(run.len));
        (plot.runs, plot.exits) = (runs, exits);
        plot
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.mask.contains(cell)
    }

    pub fn has_wall(&self, side: Side) -> bool {
        self.has(side.cell) && self.level.has_wall(side)
    }

    pub fn has_straight_wall(&self, side: Side) -> bool {
        self.has_wall(side) && !self.outline.is_slanted(side)
    }

    /// Whether `side` is a way between two walls or ledges, with a slanted wall next to it.
    pub fn is_winding_way(&self, side: Side) -> bool {
        let is_barred = |arm: Side| self.level.has_wall(arm) || self.level.is_ledge(arm);
        let has_wall = |end: [Side; 3]| end.into_iter().any(is_barred);
        self.outline.is_warped(side.cell)
            && self.is_passable(side)
            && side.meeting().into_iter().all(has_wall)
    }

    pub fn is_passable(&self, side: Side) -> bool {
        self.level.is_passable(side)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.bounds.cells().filter(|&cell| self.has(cell))
    }

    /// The run that begins at `first`, if one does.
    fn run_from(&self, first: Side) -> Option<Run> {
        let run = Run { first, len: 0 };
        if self.outline.is_slanted(first) {
            return self.has_wall(first).then_some(Run { first, len: 1 });
        }
        let begins = self.has_straight_wall(first) && !self.has_straight_wall(run.edge(-1));
        begins.then(|| Run {
            len: (0..).take_while(|&i| self.has_straight_wall(run.edge(i))).count() as i32,
            first,
        })
    }

    /// The runs whose left end is in a square corner of the room.
    pub fn corners(&self) -> impl Iterator<Item = Run> {
        let in_corner = |run: &Run| {
            let beside = run.first.cell.side(run.first.facing.left());
            self.has_straight_wall(run.first) && self.has_straight_wall(beside)
        };
        self.runs.iter().copied().filter(in_corner)
    }

    /// The exits that lead out of the room, not just into another plot of it.
    pub fn doorways(&self) -> impl Iterator<Item = Side> {
        let leaves = |side: &Side| {
            let beyond = self.level.room_at(side.beyond());
            self.room.is_some_and(|room| beyond.is_none_or(|beyond| beyond.id != room.id))
        };
        self.exits.iter().copied().filter(leaves)
    }

    /// If this is a boss room, the doorways of its widest gate, in order.
    pub fn boss_gate(&self) -> Vec<Side> {
        let is_boss = self.room.is_some_and(|room| room.role == RoomRole::Boss);
        let gated = self.doorways().filter_map(|side| Some((side, self.level.gate_on(side)?)));
        let mut gated = Vec::from_iter(gated.filter(|_| is_boss));
        let widest =
            gated.iter().max_by_key(|(_, gate)| gate.width()).map(|(_, gate)| gate.first_side());
        gated.retain(|(_, gate)| Some(gate.first_side()) == widest);
        gated.into_iter().map(|(side, _)| side).collect()
    }

    pub fn is_cave(&self) -> bool {
        self.level.is_cave(self.room.map_or(self.bounds.min, |room| room.center))
    }

    pub fn is_whole_room(&self) -> bool {
        self.room.is_some_and(|room| room.single_plot().is_some())
    }

    /// Whether the centre of the room is in this plot.
    pub fn is_central(&self) -> bool {
        self.room.is_some_and(|room| self.has(room.center))
    }

    /// The wall at the end of `cell`, if that is a dead end of the plot.
    pub fn dead_end(&self, cell: Cell) -> Option<WallEdge> {
        let is_end = |end: &Side| {
            let walled = [end.facing.left(), end.facing, end.facing.right()];
            walled.iter().all(|&facing| self.has_wall(cell.side(facing)))
        };
        cell.sides().into_iter().find(is_end)
    }

    /// The largest and squarest rectangle of the plot.
    pub fn core(&self) -> Region {
        self.mask.best_rectangle().unwrap_or(self.bounds)
    }
}
