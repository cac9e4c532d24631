//! Chooses where one node goes: the cheapest nearby position that blocks no edge's escape path or,
//! failing that, a position further out along the node's own escape path.

use rand::RngExt;

use super::cost::{CostModel, Request, crowding};
use super::drawing::{Move, Placement};
use super::ears::{EarPlacer, MARGIN, Stuck};
use super::escapes::Escapes;
use super::route::{self, STEP_COST, Search, Tip};
use crate::layout::Cell;

/// The highest passage cost of a nearby position, and of a closing edge that is routed at once.
const MAX_NEAR_COST: i32 = 6 * STEP_COST;
const MAX_JOIN_COST: i32 = 16 * STEP_COST;
/// Roughly how many cells are examined for one batch of candidate positions.
const CELLS_PER_BATCH: usize = 9000;
const MIN_CANDIDATES: usize = 100;
/// Positions with an unwanted length of passage are sampled this many times more rarely.
const PASSAGES_RARER: u32 = 4;
/// How many candidates of a batch are tried, and how many valid ones are compared if a loop closes.
const MAX_TRIED: usize = 10;
const COMPARED: usize = 3;
/// The number of passage tips in the first batch of far positions. Each later batch is 4 times
/// that.
const FIRST_FAR_BATCH: usize = 100;
/// The most random noise that is added to a candidate's cost.
const MAX_NOISE: i32 = 12;
/// One in this many nodes that are on no loop prefers to have a passage before it.
const PASSAGE_RARITY: u32 = 5;

pub(super) struct NodePlacer<'g, 'a> {
    placer: &'g mut EarPlacer<'a>,
    request: Request<'g>,
    /// The node that its edge comes from.
    from: usize,
    cost_model: CostModel,
    /// The preferred length of the passage before it.
    distance: i32,
    /// The number of escape paths.
    escape_count: i32,
}

/// A possible position for the node, and the passage that leads to it.
struct Candidate {
    placement: Placement,
    tip: Tip,
    /// Its own cost, and an estimate for the edges that close its loops.
    costs: [i32; 2],
}

impl<'g, 'a> NodePlacer<'g, 'a> {
    pub fn of(placer: &'g mut EarPlacer<'a>, request: Request<'g>) -> Result<Self, Stuck> {
        let EarPlacer { drawing, rng, limit, .. } = placer;
        let escapes = Escapes::find(drawing, MARGIN)?;
        let likes_passage = request.closing.is_empty() && rng.random_ratio(1, PASSAGE_RARITY);
        Ok(Self {
            request,
            from: drawing.graph.edges[request.edge].beyond(request.node),
            cost_model: CostModel::new(drawing, &escapes, request, *limit),
            distance: if likes_passage { rng.random_range(1..=2) } else { 0 },
            escape_count: escapes.count() as i32,
            placer,
        })
    }

    /// The moves that place the node at the end of its edge, and close its loops if they are short.
    pub fn moves(mut self) -> Result<Vec<Move>, Stuck> {
        let (drawing, edge) = (&self.placer.drawing, self.request.edge);
        let mut search = Search::new(drawing, self.from, edge, None);
        let near = std::iter::from_fn(|| search.next(|cell| drawing.is_free(cell)));
        let near = Vec::from_iter(near.take_while(|tip| tip.cost <= MAX_NEAR_COST));
        self.best_of(&near, &search).map_or_else(|| self.further_out(), Ok)
    }

    fn further_out(&mut self) -> Result<Vec<Move>, Stuck> {
        let EarPlacer { drawing, footprints, .. } = &*self.placer;
        // Past this margin there is space for the node, and for every escape path to go round it.
        let bounds = footprints[self.request.node].iter().map(|footprint| footprint.bounds);
        let size = bounds.map(|bounds| bounds.width() + bounds.height()).max().unwrap_or(0);
        let escapes = Escapes::find(drawing, MARGIN + size + self.escape_count)?;
        let is_escape = escapes.except(&[self.request.edge], drawing);
        let mut search = Search::new(drawing, self.from, self.request.edge, None);
        let (mut count, mut outermost) = (FIRST_FAR_BATCH, Vec::new());
        loop {
            let is_free = |cell: Cell| {
                is_escape.get(cell) == Some(false) && self.placer.drawing.is_free(cell)
            };
            let tips = Vec::from_iter(std::iter::from_fn(|| search.next(is_free)).take(count));
            if tips.is_empty() {
                return self.best_of(&outermost, &search).ok_or(self.request.node);
            } else if let Some(moves) = self.best_of(&tips, &search) {
                return Ok(moves);
            }
            let is_outermost = |tip: &Tip| !is_escape.region.contains(tip.front.beyond());
            outermost.extend(tips.into_iter().filter(is_outermost));
            count *= 4;
        }
    }

    /// The moves for the best position at `tips`, or `None` if the cheapest few are all invalid.
    fn best_of(&mut self, tips: &[Tip], search: &Search) -> Option<Vec<Move>> {
        let mut candidates = self.candidates(tips);
        candidates.sort_by_key(|candidate| candidate.costs[0] + candidate.costs[1]);
        let closes = self.request.remaining == 0 && !self.request.closing.is_empty();
        let (from, ends) = (self.from, self.placer.drawing.graph.edges[self.request.edge].ends);
        let mut results = Vec::new();
        let with_route = |next: Candidate| (search.route_to(next.tip, from, ends), next);
        let clear = candidates.into_iter().map(with_route).filter(|(route, candidate)| {
            candidate.placement.cells().all(|cell| route.cells.binary_search(&cell).is_err())
        });
        for (route, Candidate { placement, costs: [own, guess], .. }) in clear.take(MAX_TRIED) {
            let mark = self.placer.drawing.mark();
            self.placer.drawing.apply(Move::Route(self.request.edge, route));
            self.placer.drawing.apply(Move::Place(self.request.node, placement));
            let rest = self.close_loops(if closes { self.request.closing } else { &[] }, guess);
            let moves = self.placer.drawing.undo_to(mark);
            results.extend(rest.map(|rest| (own + rest, moves)));
            if results.len() == if closes { COMPARED } else { 1 } {
                break;
            }
        }
        results.into_iter().min_by_key(|(cost, _)| *cost).map(|(_, moves)| moves)
    }

    /// Routes as many of `edges` as are short and block no escape path. Returns their cost plus an
    /// estimate for the rest, or `None` if an escape path is blocked even without them.
    fn close_loops(&mut self, edges: &[usize], guess: i32) -> Option<i32> {
        let (mark, drawing) = (self.placer.drawing.mark(), &mut self.placer.drawing);
        for &edge in edges {
            let route = route::join(drawing, edge, MAX_JOIN_COST, |cell| drawing.is_free(cell));
            let Some(route) = route else { break };
            drawing.apply(Move::Route(edge, route));
        }
        loop {
            let left = edges.len() - (drawing.mark() - mark);
            if let Ok(escapes) = Escapes::find(drawing, 1) {
                let undone = if left > 0 { guess + MAX_JOIN_COST * left as i32 } else { 0 };
                return Some(drawing.cost_since(mark) + undone + crowding(drawing, &escapes));
            }
            if drawing.mark() == mark {
                return None;
            }
            drawing.undo_to(drawing.mark() - 1);
        }
    }

    /// A random sample of the positions in which the node has its door at one of `tips`.
    fn candidates(&mut self, tips: &[Tip]) -> Vec<Candidate> {
        let EarPlacer { drawing, footprints, rng, .. } = &mut *self.placer;
        let (width, footprints) =
            (drawing.graph.edges[self.request.edge].width, &footprints[self.request.node]);
        let mut doors = [const { Vec::new() }; 4];
        for footprint in footprints {
            for door in footprint.doors(width) {
                let cost = footprint.door_cost(door, width);
                doors[door.facing.opposite() as usize].push((footprint, door.cell, cost));
            }
        }
        let rarity = |tip: &Tip| if tip.length == self.distance { 1 } else { PASSAGES_RARER };
        let tips = Vec::from_iter(tips.iter().filter(|tip| drawing.is_free(tip.front.beyond())));
        let options = |tip: &Tip| doors[tip.front.facing as usize].len() as u32;
        let count: u32 = tips.iter().map(|tip| options(tip) * PASSAGES_RARER / rarity(tip)).sum();
        let wanted = (CELLS_PER_BATCH / footprints[0].shape.cells.len()).max(MIN_CANDIDATES) as u32;
        let mut candidates = Vec::new();
        for &tip in tips {
            let stride = (count * rarity(&tip) / PASSAGES_RARER / wanted).max(1);
            let (skip, step) = (rng.random_range(0..stride) as usize, stride as usize);
            let facing_doors = doors[tip.front.facing as usize].iter();
            for &(footprint, door, cost) in facing_doors.skip(skip).step_by(step) {
                let at = tip.front.beyond();
                let offset = (at.x - door.x, at.y - door.y);
                let placement = Placement { footprint: footprint.clone(), offset };
                let Some([own, closing]) = self.cost_model.costs(&placement, drawing) else {
                    continue;
                };
                let off = STEP_COST
                    * ((tip.length - self.distance).abs() * (1 + self.distance) - tip.length);
                let own = own + cost + tip.cost + off + rng.random_range(0..MAX_NOISE);
                candidates.push(Candidate { placement, tip, costs: [own, closing] });
            }
        }
        candidates
    }
}
