//! Finds the way for a passage through rock, by A* search. It likes straight lines, the middles of
//! walls, and rock on both hands.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use foldhash::fast::FixedState;

use super::room_copy::middle_of;
use crate::layout::{Boundary, Cell, Level, Region, RoomId, RoomRole, Side};

/// The costs of a way: for each cell, each turn, each wall shared with other floor, each cell beside
/// a curve, and breaking into a corridor on the way.
const STEP: u32 = 10;
const TURN: u32 = 8;
const THIN_WALL: u32 = 6;
const BY_A_CURVE: u32 = 40;
const JUNCTION: u32 = 90;
/// The costs of a door: for each cell from where it should be, in a slanted wall, beside another
/// way in, behind a prop, and into the boss room.
const OFF_CENTRE: u32 = 3;
const SLANTED: u32 = 400;
const CROWDED: u32 = 70;
const BLOCKED: u32 = 40;
const TO_THE_BOSS: u32 = 300;
/// The most steps that one search takes.
const MAX_STEPS: usize = 12_000;

/// What one end of a passage opens into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Room(RoomId),
    /// A cell of corridor, or of rock that is to be dug.
    Cell(Cell),
    /// The nearest floor.
    Anywhere,
}

/// One end of a passage.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub goal: Goal,
    /// The side through which it would best leave its goal, and the cost of using any other.
    pub door: Option<(Side, u32)>,
}

impl Goal {
    pub fn at(level: &Level, cell: Cell) -> Self {
        level.room_at(cell).map_or(Self::Cell(cell), |room| Self::Room(room.id))
    }

    fn cells(self, level: &Level) -> Vec<Cell> {
        match self {
            Self::Room(id) => level.room(id).map(|room| room.cells.clone()).unwrap_or_default(),
            Self::Cell(cell) => vec![cell],
            Self::Anywhere => Vec::new(),
        }
    }

    fn has(self, level: &Level, cell: Cell) -> bool {
        match self {
            Self::Room(id) => level.room_of.get(cell) == Some(id.0),
            Self::Cell(own) => own == cell,
            Self::Anywhere => level.is_floor(cell),
        }
    }
}

/// An end, with the rectangle around its goal.
struct Terminal {
    end: End,
    bounds: Option<Region>,
}

impl Terminal {
    /// The cost of a door on `side`, which faces out of the goal. `None` if there can be none.
    fn door_cost(&self, level: &Level, side: Side) -> Option<u32> {
        let (cell, beyond) = (side.cell, side.beyond());
        let is_barred = level.is_flight(cell)
            || level.is_flight(beyond)
            || level.columns().binary_search(&cell).is_ok()
            || level.is_floor(beyond) && level.drops_at(side);
        (!is_barred).then_some(())?;
        let (wanted, penalty) = match self.end.door {
            Some((door, _)) if door == side => {
                return Some(SLANTED * u32::from(level.outline().is_slanted(side)));
            }
            Some((door, penalty)) => (door.cell, penalty),
            None => (
                self.bounds
                    .map(middle_of)
                    .or(level.room_at(cell).map(|room| room.center))
                    .unwrap_or(cell),
                0,
            ),
        };
        let apart = |one: Cell| {
            if side.facing.delta().0 == 0 { one.x.abs_diff(cell.x) } else { one.y.abs_diff(cell.y) }
        };
        let is_way = |side: Side| {
            level.is_passable(side) && level.room_of[side.cell] != level.room_of[side.beyond()]
        };
        let is_crowded = level.gates_in(Region::between(cell, beyond).grown(1)).next().is_some()
            || [-1, 1].into_iter().any(|steps| is_way(side.along(steps)));
        let is_marked = level.markers().binary_search_by_key(&cell, |marker| marker.cell).is_ok();
        let is_boss = self.end.goal == Goal::Anywhere
            && level.room_at(cell).is_some_and(|room| room.role == RoomRole::Boss);
        let costs = [
            (SLANTED, level.outline().is_slanted(side) && !level.is_cave(cell) || is_marked),
            (CROWDED, is_crowded),
            (
                BLOCKED,
                level.props_in(cell.into()).next().is_some() || level.floor_height(cell) != 0,
            ),
            (TO_THE_BOSS, is_boss),
        ];
        let extras = costs.into_iter().map(|(cost, applies)| cost * u32::from(applies));
        Some(penalty + OFF_CENTRE * apart(wanted) + extras.sum::<u32>())
    }

    /// A lower bound on the cost from `cell` to the goal.
    fn estimate(&self, cell: Cell) -> u32 {
        self.bounds.map_or(0, |Region { min, max }| {
            let steps = cell.x.abs_diff(cell.x.clamp(min.x, max.x))
                + cell.y.abs_diff(cell.y.clamp(min.y, max.y));
            STEP * steps.saturating_sub(1)
        })
    }
}

/// The sides that a passage crosses from one end to the other, if there is a way.
pub(super) fn find(level: &Level, from: End, to: End) -> Option<Vec<Side>> {
    let starts = from.goal.cells(level);
    let from = Terminal { end: from, bounds: Region::around(starts.iter().copied()) };
    let to = Terminal { end: to, bounds: Region::around(to.goal.cells(level)) };
    let inside = level.region().grown(-1);
    let is_goal = |cell| to.end.goal.has(level, cell) && !from.end.goal.has(level, cell);
    let is_corridor =
        |cell| level.is_floor(cell) && level.room_at(cell).is_none() && !level.is_flight(cell);

    // The cost of crossing `side`, if it can be crossed.
    let cost_of = |side: Side| {
        let next = side.beyond();
        match level.boundary(side) {
            Boundary::Gate(_) | Boundary::Ledge => None,
            _ if from.end.goal.has(level, next) => None,
            _ if is_goal(next) => to.door_cost(level, side.flipped()),
            Boundary::Open => is_corridor(next).then_some(STEP),
            _ if level.is_floor(next) => {
                (is_corridor(next) && level.floor_height(next) == 0).then_some(JUNCTION)
            }
            _ => inside.contains(next).then(|| {
                let flanks = next
                    .neighbours()
                    .into_iter()
                    .filter(|&flank| flank != side.cell && level.is_floor(flank));
                STEP + THIN_WALL * flanks.count() as u32
                    + BY_A_CURVE * u32::from(level.outline().is_warped(next))
            }),
        }
    };

    let mut pending = BinaryHeap::new();
    let mut came_from = HashMap::<Side, Option<Side>, FixedState>::default();
    let is_new_door =
        |side: &Side| matches!(from.end.goal, Goal::Cell(_)) || !level.is_passable(*side);
    for side in starts.iter().flat_map(|cell| cell.sides()).filter(is_new_door) {
        if let Some(cost) = cost_of(side).and_then(|step| Some(step + from.door_cost(level, side)?))
        {
            pending.push(Reverse((cost + to.estimate(side.beyond()), cost, side, None)));
        }
    }
    while let Some(Reverse((_, cost, side, before))) =
        pending.pop().filter(|_| came_from.len() < MAX_STEPS)
    {
        if came_from.contains_key(&side) {
            continue;
        }
        came_from.insert(side, before);
        if is_goal(side.beyond()) {
            let mut way = Vec::from_iter(std::iter::successors(Some(side), |side| came_from[side]));
            way.reverse();
            return Some(way);
        }
        for (facing, turn) in
            [(side.facing, 0), (side.facing.left(), TURN), (side.facing.right(), TURN)]
        {
            let next = side.beyond().side(facing);
            if let Some(step) = cost_of(next).filter(|_| !came_from.contains_key(&next)) {
                let cost = cost + turn + step;
                pending.push(Reverse((cost + to.estimate(next.beyond()), cost, next, Some(side))));
            }
        }
    }
    None
}
