//! The pieces that stand and the ties that are dug, all on one plane, with a way to take them back.

use std::rc::Rc;

use super::form::Form;
use super::net::Net;
use super::patch::Patch;
use super::work::Work;
use crate::layout::{Cell, Region, Side};

/// How many cells the record of what is taken grows by, all round.
const GROWTH: i32 = 32;

/// A form in its place.
#[derive(Clone)]
pub(super) struct Stand {
    pub form: Rc<Form>,
    /// How far its cells are moved.
    pub by: (i32, i32),
}

/// The floor of a tie, which has none if it is a gap in a shared wall.
#[derive(Clone)]
pub(super) struct Route {
    pub cells: Vec<Cell>,
    /// For each end of the tie, the first side of its door, facing out of the piece.
    pub doors: [Side; 2],
    pub cost: i32,
}

#[derive(Clone)]
pub(super) enum Move {
    Stand(usize, Stand),
    Dig(usize, Route),
}

/// A stretch of one piece's wall, and the ties that are still to leave by it.
pub(super) struct Opening {
    pub piece: usize,
    /// Clockwise, like the ports.
    pub ties: Vec<usize>,
    /// The sides on which a door may be.
    pub ports: Vec<Side>,
}

pub(super) struct Ground<'a> {
    pub net: &'a Net,
    pub work: &'a Work,
    rotation: Vec<Vec<usize>>,
    pub stands: Vec<Option<Stand>>,
    pub routes: Vec<Option<Route>>,
    /// Each with the rectangle round all that there is after it.
    moves: Vec<(Move, Region)>,
    taken: Patch<bool>,
    /// The ties that are dug, less the pieces that stand.
    closed: isize,
}

impl Stand {
    #[inline]
    pub fn place(&self, cell: Cell) -> Cell {
        Cell::new(cell.x + self.by.0, cell.y + self.by.1)
    }

    pub fn side(&self, side: Side) -> Side {
        self.place(side.cell).side(side.facing)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.form.shape.cells.iter().map(|&cell| self.place(cell))
    }

    pub fn bounds(&self) -> Region {
        Region { min: self.place(self.form.bounds.min), max: self.place(self.form.bounds.max) }
    }
}

impl Move {
    fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Stand(_, stand) => stand.cells().collect(),
            Self::Dig(_, route) => route.cells.clone(),
        }
    }
}

impl<'a> Ground<'a> {
    pub fn new(net: &'a Net, work: &'a Work, rotation: Vec<Vec<usize>>) -> Self {
        let (stands, routes) = (vec![None; net.pieces.len()], vec![None; net.ties.len()]);
        let taken = Patch::new(Region::from(Cell::default()).grown(GROWTH), false);
        Self { net, work, rotation, stands, routes, moves: Vec::new(), taken, closed: 0 }
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.taken.get(cell) != Some(true)
    }

    pub fn bounds(&self) -> Region {
        self.moves.last().map_or(Cell::default().into(), |&(_, bounds)| bounds)
    }

    pub fn make(&mut self, step: Move) {
        let cells = step.cells();
        let bounds = cells.iter().map(|&cell| cell.into()).fold(self.bounds(), Region::union);
        if self.taken.region.union(bounds) != self.taken.region {
            let mut larger = Patch::new(self.taken.region.union(bounds.grown(GROWTH)), false);
            self.bounds().cells().for_each(|cell| larger.set(cell, !self.is_free(cell)));
            self.taken = larger;
        }
        cells.into_iter().for_each(|cell| self.taken.set(cell, true));
        match &step {
            Move::Stand(piece, stand) => self.stands[*piece] = Some(stand.clone()),
            Move::Dig(tie, route) => self.routes[*tie] = Some(route.clone()),
        }
        self.closed += if matches!(step, Move::Dig(..)) { 1 } else { -1 };
        self.moves.push((step, bounds));
    }

    /// How many moves have been made.
    pub fn mark(&self) -> usize {
        self.moves.len()
    }

    /// Takes back the moves since `mark`, and returns them.
    pub fn take_back(&mut self, mark: usize) -> Vec<Move> {
        let moves = Vec::from_iter(self.moves.drain(mark..).map(|(step, _)| step));
        for step in &moves {
            step.cells().into_iter().for_each(|cell| self.taken.set(cell, false));
            match *step {
                Move::Stand(piece, _) => self.stands[piece] = None,
                Move::Dig(tie, _) => self.routes[tie] = None,
            }
            self.closed -= if matches!(step, Move::Dig(..)) { 1 } else { -1 };
        }
        moves
    }

    /// The cost of the ties that have been dug since `mark`.
    pub fn dug_since(&self, mark: usize) -> i32 {
        let cost =
            |(step, _): &(Move, Region)| if let Move::Dig(_, it) = step { it.cost } else { 0 };
        self.moves[mark..].iter().map(cost).sum()
    }

    /// Frees the place of all that is on finished levels alone, so that the rest may go under it.
    pub fn clear_finished_levels(&mut self) {
        let ties = &self.net.ties;
        let unfinished = ties.iter().zip(&self.routes).filter(|(_, route)| route.is_none());
        let open = unfinished.fold(0_u32, |levels, (tie, _)| levels | 1 << tie.level);
        let matters = |tie: &usize| open & 1 << ties[*tie].level != 0;
        let (kept, gone): (Vec<_>, Vec<_>) = self.moves.iter().partition(|(step, _)| match step {
            Move::Stand(piece, _) => self.rotation[*piece].iter().any(matters),
            Move::Dig(tie, _) => matters(tie),
        });
        for (moves, is_taken) in [(gone, false), (kept, true)] {
            moves
                .into_iter()
                .flat_map(|it| it.0.cells())
                .for_each(|it| self.taken.set(it, is_taken));
        }
    }

    /// The ties of `piece`, clockwise.
    pub fn ties_of(&self, piece: usize) -> &[usize] {
        &self.rotation[piece]
    }

    /// The first side of the door by which `tie` leaves `piece`, if it is dug.
    pub fn door(&self, piece: usize, tie: usize) -> Option<Side> {
        let end = usize::from(self.net.ties[tie].ends[0] != piece);
        self.routes[tie].as_ref().map(|route| route.doors[end])
    }

    /// Every opening, with only those ports that have nothing before them.
    pub fn openings(&self) -> Vec<Opening> {
        let mut all =
            Vec::from_iter((0..self.stands.len()).flat_map(|piece| self.openings_of(piece)));
        all.iter_mut().for_each(|it| it.ports.retain(|port| self.is_free(port.beyond())));
        all
    }

    /// The opening of one tie, with all its ports: the piece that it leads to may stand before one.
    pub fn opening_for(&self, piece: usize, tie: usize) -> Option<Opening> {
        self.openings_of(piece).into_iter().find(|opening| opening.ties.contains(&tie))
    }

    /// While there are loops to come, each tie must leave between the doors of those before it and
    /// after it. Once there are none, any order will do.
    fn openings_of(&self, piece: usize) -> Vec<Opening> {
        let ties = &self.rotation[piece];
        let is_pending = |tie: &usize| self.routes[*tie].is_none();
        let Some(stand) = self.stands[piece].as_ref().filter(|_| ties.iter().any(is_pending))
        else {
            return Vec::new();
        };
        let has_loops_left =
            self.closed < self.net.ties.len() as isize - self.stands.len() as isize;
        let doors =
            Vec::from_iter(ties.iter().filter_map(|&tie| Some((tie, self.door(piece, tie)?))));
        let rim = &stand.form.rim;
        let place = |door: Side| rim.iter().position(|it| stand.side(it.0) == door).unwrap_or(0);
        let ports = |from: usize, count: usize| {
            let stretch = rim.iter().cycle().skip(from).take(count).filter(|it| it.1);
            let is_open = |side: &Side| doors.iter().all(|it| it.1 != *side);
            stretch.map(|it| stand.side(it.0)).filter(is_open).collect()
        };
        if doors.is_empty() || !has_loops_left {
            let ties = ties.iter().copied().filter(is_pending).collect();
            return vec![Opening { piece, ties, ports: ports(0, rim.len()) }];
        }
        let between = doors.iter().zip(doors.iter().cycle().skip(1));
        let openings = between.filter_map(|(&(tie, door), &(_, next_door))| {
            let after = ties.iter().cycle().skip_while(|&&it| it != tie).skip(1);
            let ties = Vec::from_iter(after.copied().take_while(is_pending));
            let (from, to) = (place(door) + 1, place(next_door));
            let count = (to + rim.len() - from) % rim.len();
            (!ties.is_empty()).then(|| Opening { piece, ties, ports: ports(from, count) })
        });
        openings.collect()
    }
}
