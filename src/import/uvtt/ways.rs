//! Reopens the narrow, slanting or winding passages that snapping a map to cells has closed.
//!
//! Each dot (raster point) of floor belongs to the cell whose middle is the shortest walk from it.
//! Where the dots of two cells meet there is a passage, so the cells must be joined there or close
//! by.

use std::collections::{BTreeMap, BTreeSet};

use super::Drawing;
use super::areas::PORTAL_PROBE;
use super::raster::Dot;
use super::snap::{Mark, Snapped};
use crate::layout::{Cell, Grid, Side, flood};

/// Two cells are joined closely enough if each is within this many steps of some third cell.
const CLOSE_BY: u8 = 3;
/// Neighbours that meet along this many dots have only a bulge of rock between their middles.
const WIDE_MEETING: usize = 3;
const NO_OWNER: u32 = u32::MAX;

pub(super) fn keep_open(snapped: &mut Snapped, drawing: &Drawing, is_door: &[bool]) {
    let (owners, meetings) = Owners::of(snapped);
    let mut unjoined = BTreeSet::new();
    for ([a, b], width) in meetings {
        match side_between(a, b).filter(|_| width >= WIDE_MEETING) {
            Some(side) => snapped.set_mark(side, Mark::Open),
            None => _ = unjoined.insert([a, b]),
        }
    }
    unjoined.retain(|&cells| !join(snapped, &owners, cells, Mark::Open));
    for (portal, stroke) in drawing.portals.iter().enumerate() {
        let dots = stroke.flanks(PORTAL_PROBE).map(|at| snapped.areas.raster.dot_at(at));
        if let [Some(a), Some(b)] = dots.map(|dot| owners.at(dot))
            && is_door[portal]
            && !snapped.is_placed[portal]
        {
            join(snapped, &owners, [a, b], Mark::Portal(portal));
        }
    }
    unjoined.retain(|&cells| !join(snapped, &owners, cells, Mark::Open));
    snapped.closed_ways = unjoined.len();
}

struct Owners {
    /// For each dot, the index in `cells` of the cell that it belongs to.
    owner_of: Grid<u32>,
    cells: Vec<Cell>,
}

impl Owners {
    /// Also returns each pair of cells whose dots meet with no open side, and along how many dots.
    fn of(snapped: &Snapped) -> (Self, BTreeMap<[Cell; 2], usize>) {
        let raster = &snapped.areas.raster;
        let cells =
            Vec::from_iter(snapped.map.cells().filter(|&cell| snapped.area_of(cell).is_some()));
        let (mut owner_of, on_map) = (raster.grid(NO_OWNER), raster.dots_of(snapped.map));
        (0..).zip(&cells).for_each(|(owner, &cell)| owner_of[raster.middle_of(cell)] = owner);
        let mut meetings = BTreeMap::new();
        flood(cells.iter().map(|&cell| raster.middle_of(cell)), |step| {
            let is_passable = on_map.contains(step.beyond())
                && raster.is_free(step)
                && snapped.areas.floor_at(step.beyond()).is_some();
            let (own, other) = (owner_of[step.cell], owner_of[step.beyond()]);
            if is_passable && other == NO_OWNER {
                owner_of[step.beyond()] = own;
            } else if is_passable && own < other {
                let [a, b] = [own, other].map(|owner| cells[owner as usize]);
                if side_between(a, b).is_none_or(|side| snapped.mark(side) == Some(Mark::Wall)) {
                    *meetings.entry([a, b]).or_default() += 1;
                }
            }
            is_passable && other == NO_OWNER
        });
        (Self { owner_of, cells }, meetings)
    }

    fn at(&self, dot: Dot) -> Option<Cell> {
        self.cells.get(self.owner_of.get(dot)? as usize).copied()
    }
}

/// Makes sure that two cells are joined close by, and returns whether they are. A new passage runs
/// through rock in which one of them has dots, and its final side gets the mark `last`.
fn join(snapped: &mut Snapped, owners: &Owners, [from, to]: [Cell; 2], last: Mark) -> bool {
    let [near_from, near_to] = [from, to].map(|cell| close_by(snapped, cell));
    if !near_from.is_disjoint(&near_to) {
        return true;
    }
    let has_their_dots = |cell: Cell| {
        let mut dots = snapped.areas.raster.dots_of(cell.into()).cells();
        dots.any(|dot| owners.at(dot).is_some_and(|owner| owner == from || owner == to))
    };
    let (mut entered_by, mut end) = (BTreeMap::<Cell, Side>::new(), None);
    flood([from], |side| {
        let next = side.beyond();
        let may_enter = match snapped.mark(side) {
            Some(Mark::Open) => true,
            Some(Mark::Portal(_)) => false,
            _ => !snapped.is_floor(next) || near_to.contains(&next),
        };
        let is_new = end.is_none() && next != from && !entered_by.contains_key(&next);
        let enters = is_new && may_enter && has_their_dots(next);
        if enters {
            entered_by.insert(next, side);
            end = near_to.contains(&next).then_some(side);
        }
        enters
    });
    let mut mark = last;
    for side in std::iter::successors(end, |side| entered_by.get(&side.cell).copied()) {
        snapped.add_floor(side.cell);
        snapped.set_mark(side, std::mem::replace(&mut mark, Mark::Open));
    }
    end.is_some()
}

fn side_between(a: Cell, b: Cell) -> Option<Side> {
    a.sides().into_iter().find(|side| side.beyond() == b)
}

fn close_by(snapped: &Snapped, cell: Cell) -> BTreeSet<Cell> {
    let mut steps = BTreeMap::from([(cell, 0)]);
    flood([cell], |side| {
        let far = steps[&side.cell] + 1;
        let is_new = far <= CLOSE_BY
            && !steps.contains_key(&side.beyond())
            && snapped.mark(side) == Some(Mark::Open);
        if is_new {
            steps.insert(side.beyond(), far);
        }
        is_new
    });
    steps.into_keys().collect()
}
