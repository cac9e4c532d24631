//! The ways that a passage could take from the doors of a piece, cheapest first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::form::doors_among;
use super::ground::{Ground, Route};
use crate::layout::{Cell, Facing, Region, Side};

/// The cost of a cell of passage. Every other cost in a flow is weighed against it.
pub(super) const STEP: i32 = 10;
const TURN: i32 = 8;
/// The cost of a door in a cell that has another.
const BY_A_DOOR: i32 = 25;

/// The far end of a passage so far.
#[derive(Clone, Copy)]
pub(super) struct Tip {
    /// The first of the sides across it, facing onward.
    pub front: Side,
    pub cost: i32,
    /// How many rows have been dug.
    pub length: i32,
    /// It may turn once this has reached its width.
    run: u8,
    /// Its place in the search, and that of the tip before it.
    place: usize,
    before: Option<usize>,
}

pub(super) struct Search {
    width: u8,
    /// What it heads for, if anything.
    goal: Option<Region>,
    tips: Vec<Tip>,
    open: BinaryHeap<(Reverse<i32>, usize)>,
    seen: HashSet<(Side, u8)>,
}

impl Search {
    /// From wherever `tie` may leave `piece`.
    pub fn new(ground: &Ground, piece: usize, tie: usize, goal: Option<Region>) -> Self {
        let (width, (tips, open, seen)) = (ground.net.ties[tie].width, Default::default());
        let mut search = Self { width, goal, tips, open, seen };
        for (front, cost) in doors(ground, piece, tie) {
            search.add(Tip { front, cost, length: 0, run: 0, place: 0, before: None });
        }
        search
    }

    fn add(&mut self, tip: Tip) {
        let (cell, place) = (tip.front.beyond(), self.tips.len());
        let gap = |Region { min, max }| {
            (min.x - cell.x).max(cell.x - max.x).max(0)
                + (min.y - cell.y).max(cell.y - max.y).max(0)
        };
        self.open.push((Reverse(tip.cost + STEP * self.goal.map_or(0, gap)), place));
        self.tips.push(Tip { place, ..tip });
    }

    fn row(&self, first: Side) -> impl Iterator<Item = Cell> + use<> {
        (0..self.width).map(move |lane| first.along(lane.into()).cell)
    }

    /// The passage up to `tip`, from the piece that the search began at.
    pub fn route_to(&self, tip: Tip, piece: usize, ends: [usize; 2]) -> Route {
        let tips =
            Vec::from_iter(std::iter::successors(Some(tip), |it| Some(self.tips[it.before?])));
        let (first, dug) = (tips[tips.len() - 1], &tips[..tips.len() - 1]);
        let mut cells = Vec::from_iter(dug.iter().flat_map(|it| self.row(it.front)));
        cells.sort_unstable();
        cells.dedup();
        let doors = ends.map(|end| if end == piece { first.front } else { tip.front.flipped() });
        Route { cells, doors, cost: tip.cost }
    }

    /// The next cheapest tip, over the cells that pass `is_free`.
    pub fn next(&mut self, is_free: impl Fn(Cell) -> bool) -> Option<Tip> {
        let tip = loop {
            let tip = self.tips[self.open.pop()?.1];
            if self.seen.insert((tip.front, tip.run)) {
                break tip;
            }
        };
        let (Tip { front, cost, length, run, .. }, width) = (tip, self.width);
        let (ahead, before) = (front.beyond().side(front.facing), Some(tip.place));
        if self.row(ahead).all(is_free) {
            let (cost, run) = (cost + STEP, (run + 1).min(width));
            self.add(Tip { front: ahead, cost, length: length + 1, run, before, ..tip });
        }
        if run == width {
            // It turns within the last square of its floor.
            let (last, (dx, dy)) = (i32::from(width) - 1, front.facing.delta());
            let Region { min, max } =
                Region::between(front.cell.offset(-dx * last, -dy * last), front.along(last).cell);
            for facing in [front.facing.left(), front.facing.right()] {
                let first = match facing {
                    Facing::North | Facing::West => min,
                    Facing::East => Cell::new(max.x, min.y),
                    Facing::South => Cell::new(min.x, max.y),
                };
                self.add(Tip {
                    front: first.side(facing),
                    cost: cost + TURN,
                    run: run - 1,
                    before,
                    ..tip
                });
            }
        }
        Some(tip)
    }
}

/// Each place where `tie` may leave `piece`, with its cost.
fn doors(ground: &Ground, piece: usize, tie: usize) -> Vec<(Side, i32)> {
    let (Some(stand), Some(opening)) = (&ground.stands[piece], ground.opening_for(piece, tie))
    else {
        return Vec::new();
    };
    let others =
        Vec::from_iter(ground.ties_of(piece).iter().filter_map(|&it| ground.door(piece, it)));
    let (width, (dx, dy)) = (ground.net.ties[tie].width, stand.by);
    let cost = |door: Side| {
        let is_crowded = others.iter().any(|other| other.cell == door.cell);
        stand.form.door_cost(door.cell.offset(-dx, -dy).side(door.facing), width)
            + BY_A_DOOR * i32::from(is_crowded)
    };
    doors_among(&opening.ports, width).into_iter().map(|door| (door, cost(door))).collect()
}

/// The cheapest passage for a `tie` between two pieces that stand, if one costs at most `limit`.
pub(super) fn join(
    ground: &Ground,
    tie: usize,
    limit: i32,
    is_free: impl Fn(Cell) -> bool,
) -> Option<Route> {
    let ends @ [from, to] = ground.net.ties[tie].ends;
    let goals = doors(ground, to, tie);
    let goal = Region::around(goals.iter().map(|(door, _)| door.cell))?;
    let mut search = Search::new(ground, from, tie, Some(goal));
    let (mut best, mut limit) = (None, limit);
    while search.open.peek().is_some_and(|&(Reverse(least), _)| least <= limit)
        && let Some(tip) = search.next(&is_free)
    {
        let door = goals.iter().find(|(door, _)| *door == tip.front.flipped());
        if let Some(cost) = door.map(|(_, cost)| tip.cost + cost).filter(|&cost| cost <= limit) {
            (best, limit) = (Some(Tip { cost, ..tip }), cost - 1);
        }
    }
    best.map(|tip| search.route_to(tip, from, ends))
}
