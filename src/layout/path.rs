//! Finds the shortest path between two cells with A*, on one level or across several.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::{Cell, Facing, Layout, Level, Place, Side};

/// The moves that a path may make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Steps {
    /// North, east, south and west.
    #[default]
    Orthogonal,
    /// Diagonals too, at a cost of √2, but only where both ways round the corner are open.
    Diagonal,
}

/// The costs of the two kinds of step. Whole numbers rank paths the same on every platform.
const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = 6_074_001_000;

impl Layout {
    /// A shortest path with the gates as they are now, from `from` to `to` inclusive. The cells of
    /// stairs are given as on their upper level.
    pub fn shortest_path(
        &self,
        from: impl Into<Place>,
        to: impl Into<Place>,
        steps: Steps,
    ) -> Option<Vec<Place>> {
        Search { layout: self, steps, is_open: Level::can_cross }.path(from.into(), to.into())
    }
}

pub(super) struct Search<'a, F> {
    pub layout: &'a Layout,
    pub steps: Steps,
    pub is_open: F,
}

impl<F: Fn(&Level, Side) -> bool> Search<'_, F> {
    pub fn path(&self, from: Place, to: Place) -> Option<Vec<Place>> {
        let on_floor =
            |place: Place| self.layout.get(place.level)?.is_floor(place.cell).then_some(place);
        let (from, to) = (self.canonical(on_floor(from)?), self.canonical(on_floor(to)?));
        // A*. A map rather than a grid keeps a short path cheap on a large layout.
        let mut best = HashMap::from([(from, (0, from))]);
        let mut open = BinaryHeap::from([(Reverse(self.min_cost(from, to)), 0, from)]);
        while let Some((_, cost, here)) = open.pop() {
            if here == to {
                let back = |place: &Place| (*place != from).then(|| best[place].1);
                let mut path: Vec<Place> = std::iter::successors(Some(to), back).collect();
                path.reverse();
                return Some(path);
            }
            if cost > best[&here].0 {
                continue;
            }
            let on_level = self.moves(here).map(|cell| self.canonical(cell.on(here.level)));
            for next in on_level.chain(self.off_the_stairs(here)) {
                let cost = cost + self.min_cost(here, next);
                if best.get(&next).is_none_or(|&(known, _)| cost < known) {
                    best.insert(next, (cost, here));
                    open.push((Reverse(cost + self.min_cost(next, to)), cost, next));
                }
            }
        }
        None
    }

    /// The cells of stairs exist on two levels. This maps both to the upper one.
    fn canonical(&self, Place { level, cell }: Place) -> Place {
        let flight = self.layout[level].flight_at(cell);
        let climbs = flight.is_some_and(|flight| flight.climbs_to_level_above());
        cell.on(level.saturating_sub(usize::from(climbs)))
    }

    /// The lower landing, if `here` is the last cell before it.
    fn off_the_stairs(&self, here: Place) -> Option<Place> {
        let flight = self.layout[here.level].flight_at(here.cell)?;
        let (side, below) = (here.cell.side(flight.facing), self.layout.get(here.level + 1)?);
        (flight.is_joined && side.beyond() == flight.end() && (self.is_open)(below, side))
            .then_some(flight.end().on(here.level + 1))
    }

    fn moves(&self, Place { level, cell }: Place) -> impl Iterator<Item = Cell> {
        let is_open = move |side| (self.is_open)(&self.layout[level], side);
        let open = Facing::ALL.map(|facing| is_open(cell.side(facing)));
        Facing::ALL.into_iter().filter(move |&facing| open[facing as usize]).flat_map(
            move |facing| {
                let (ahead, turn) = (cell.step(facing), facing.right());
                let diagonal = self.steps == Steps::Diagonal
                    && open[turn as usize]
                    && is_open(ahead.side(turn))
                    && is_open(cell.step(turn).side(facing));
                std::iter::once(ahead).chain(diagonal.then(|| ahead.step(turn)))
            },
        )
    }

    /// The A* heuristic: the cost of going from `a` to `b` over open floor.
    fn min_cost(&self, Place { cell: a, .. }: Place, Place { cell: b, .. }: Place) -> u64 {
        let (dx, dy) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
        match self.steps {
            Steps::Orthogonal => (dx + dy) * STRAIGHT,
            Steps::Diagonal => dx.abs_diff(dy) * STRAIGHT + dx.min(dy) * DIAGONAL,
        }
    }
}
