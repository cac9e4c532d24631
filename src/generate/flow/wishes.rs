//! What makes one place better for a piece than another. It should stand snugly against the rest,
//! yet leave space for what is to come, and lead a loop back toward its other end.

use std::collections::VecDeque;

use super::ground::{Ground, Opening, Stand};
use super::lanes::Lanes;
use super::patch::Patch;
use super::route::STEP;
use crate::layout::{Cell, Region, Side};

/// The breadth of a small room, and so the space that a port needs before it to be of use.
const ROOM: i32 = 3;
/// How many such ports each tie would like, and the cost of each that it lacks.
const PORTS_FOR_A_TIE: i32 = 4;
const PER_PORT_LACKING: i32 = 9;
/// The cost of a cell before the port of an opening that has just enough.
const IN_THE_WAY: i32 = 8;
/// The gain for each side that is shared with other floor.
const PER_SHARED_SIDE: i32 = 3;
/// The cost of each row or column that the map gains, and that it has past its limit.
const PER_ROW: i32 = 4;
const PER_ROW_TOO_MANY: i32 = 60;
/// The cost of each cell by which a loop comes back too soon; and the most gap that it is asked to keep.
const TOO_NEAR: i32 = 4;
const WIDEST_GAP: i32 = 7;
/// How far past its last piece the way back of a loop is measured; and the gap where there is none.
const MEASURED: i32 = 16;
const NO_WAY: i32 = 60;

pub(super) struct Wishes {
    /// The cost of standing on each cell, to the ties that would have liked to go there.
    wanted: Patch<i32>,
    /// For each tie that is to close a loop, the steps from its other end.
    ways_back: Vec<Patch<Option<u16>>>,
    /// How many more pieces come before those close, and how many ties will leave this one.
    to_come: i32,
    onward: i32,
    bounds: Region,
    limit: (i32, i32),
}

/// A piece that is to be placed at the end of a tie.
#[derive(Clone, Copy)]
pub(super) struct Errand<'a> {
    pub tie: usize,
    pub piece: usize,
    /// The ties that close its loop, and how many pieces come before they do.
    pub closing: &'a [usize],
    pub to_come: usize,
}

impl Wishes {
    pub fn new(ground: &Ground, lanes: &Lanes, errand: Errand, limit: (i32, i32)) -> Self {
        let Errand { tie, piece, closing, to_come } = errand;
        let own = [closing, &[tie]].concat();
        let mut wanted = Patch::new(lanes.area(), 0);
        for opening in &lanes.openings {
            let is_other = |it: &&usize| **it != tie && (to_come > 0 || !closing.contains(it));
            let need = PORTS_FOR_A_TIE * opening.ties.iter().filter(is_other).count() as i32;
            let roomy = Vec::from_iter(roomy_ports(ground, opening));
            let has = (roomy.len() as i32).max(need).max(1);
            for cell in roomy.into_iter().flat_map(before) {
                wanted.set(
                    cell,
                    wanted.get(cell).unwrap_or(0) + IN_THE_WAY * need * need / (has * has),
                );
            }
        }
        let is_lane = (!closing.is_empty()).then(|| lanes.except(&own, ground));
        let from = ground.stands[ground.net.ties[tie].beyond(piece)].as_ref().map(Stand::bounds);
        let ways_back =
            closing.iter().take(if to_come > 0 { 1 } else { usize::MAX }).filter_map(|it| {
                let opening = lanes.openings.iter().find(|opening| opening.ties.contains(it))?;
                Some(steps_from(opening, from?.grown(1), is_lane.as_ref()?, ground))
            });
        let closed = if to_come > 0 { 0 } else { closing.len() };
        Self {
            wanted,
            ways_back: ways_back.collect(),
            to_come: to_come as i32,
            onward: (ground.ties_of(piece).len() - 1 - closed) as i32,
            bounds: ground.bounds(),
            limit,
        }
    }

    /// The cost of `stand`, and what closing its loops is likely to cost besides; unless it does not fit.
    pub fn costs(&self, stand: &Stand, ground: &Ground) -> Option<[i32; 2]> {
        stand.cells().all(|cell| ground.is_free(cell)).then_some(())?;
        let mut cost =
            stand.form.cost + stand.cells().filter_map(|it| self.wanted.get(it)).sum::<i32>();
        let mut roomy = 0;
        for (side, is_port) in stand.form.rim.iter().map(|it| (stand.side(it.0), it.1)) {
            if !ground.is_free(side.beyond()) {
                cost -= PER_SHARED_SIDE;
            } else if is_port && self.onward > 0 {
                roomy += i32::from(before(side).all(|cell| ground.is_free(cell)));
            }
        }
        // The side that a piece is entered from is of little use to the next.
        cost +=
            PER_PORT_LACKING * (PORTS_FOR_A_TIE * self.onward + self.onward.min(2) - roomy).max(0);
        cost += self.size_cost(self.bounds.union(stand.bounds())) - self.size_cost(self.bounds);
        let gap = |steps: &Patch<Option<u16>>| {
            stand
                .cells()
                .filter_map(|cell| steps.get(cell).flatten())
                .min()
                .map_or(NO_WAY, i32::from)
        };
        let closing = self.ways_back.iter().map(|steps| self.gap_cost(gap(steps))).sum();
        Some(if self.to_come > 0 { [cost + closing, 0] } else { [cost, closing] })
    }

    fn size_cost(&self, bounds: Region) -> i32 {
        let (width, height) = (bounds.width(), bounds.height());
        let over = (width - self.limit.0).max(0) + (height - self.limit.1).max(0);
        PER_ROW * (width + height + width.max(height)) / 2 + PER_ROW_TOO_MANY * over
    }

    /// The pieces to come should just about fill the gap.
    fn gap_cost(&self, gap: i32) -> i32 {
        let (least, most) =
            ((3 * (self.to_come - 1) / 2).min(WIDEST_GAP), (ROOM * self.to_come - 1).max(0));
        STEP * (gap - most).max(0) + TOO_NEAR * (least - gap).max(0)
    }
}

/// What the ties still to come are likely to cost, for want of space.
pub(super) fn crowding(ground: &Ground, lanes: &Lanes) -> i32 {
    let lacking = |opening: &Opening| {
        PORTS_FOR_A_TIE * opening.ties.len() as i32 - roomy_ports(ground, opening).count() as i32
    };
    lanes.openings.iter().map(|opening| PER_PORT_LACKING * lacking(opening).max(0)).sum()
}

fn roomy_ports(ground: &Ground, opening: &Opening) -> impl Iterator<Item = Side> {
    opening.ports.iter().copied().filter(|&port| before(port).all(|cell| ground.is_free(cell)))
}

fn before(port: Side) -> impl Iterator<Item = Cell> {
    let (dx, dy) = port.facing.delta();
    (1..=ROOM).map(move |steps| Cell::new(port.cell.x + dx * steps, port.cell.y + dy * steps))
}

/// The steps from `opening` to each cell, as far as `goal` and a little more. No lane is crossed.
fn steps_from(
    opening: &Opening,
    goal: Region,
    is_lane: &Patch<bool>,
    ground: &Ground,
) -> Patch<Option<u16>> {
    let mut steps = Patch::new(is_lane.region, None);
    let mut pending = VecDeque::from_iter(opening.ports.iter().map(|port| (port.beyond(), 0)));
    let mut most = i32::MAX;
    while let Some((cell, count)) = pending.pop_front().filter(|it| it.1 <= most) {
        if steps.get(cell) == Some(None) && ground.is_free(cell) {
            steps.set(cell, Some(count as u16));
            most = if goal.contains(cell) { most.min(count + MEASURED) } else { most };
            if is_lane.get(cell) == Some(false) {
                pending.extend(cell.neighbours().map(|next| (next, count + 1)));
            }
        }
    }
    steps
}
