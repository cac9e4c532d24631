//! A partial drawing of the graph on the grid, with undo: the nodes that are placed and the edges
//! that are routed. All levels share one plane. A port is a side of a node that may hold a door.

use std::rc::Rc;

use super::budget::Budget;
use super::footprint::Footprint;
use super::graph::Graph;
use super::offset_grid::OffsetGrid;
use crate::layout::{Cell, Region, Side};

/// The margin, in cells, that is added whenever the occupancy grid has to grow.
const GRID_MARGIN: i32 = 32;

/// A footprint at a position.
#[derive(Clone)]
pub(super) struct Placement {
    pub footprint: Rc<Footprint>,
    /// The offset of its cells.
    pub offset: (i32, i32),
}

/// The passage of an edge. It has no cells if the edge is a gap in a shared wall.
#[derive(Clone)]
pub(super) struct Route {
    pub cells: Vec<Cell>,
    /// For each end of the edge, the first side of its door, facing out of the node.
    pub doors: [Side; 2],
    pub cost: i32,
}

#[derive(Clone)]
pub(super) enum Move {
    Place(usize, Placement),
    Route(usize, Route),
}

/// A stretch of one node's wall, and the unrouted edges that must leave through it.
pub(super) struct Opening {
    pub node: usize,
    /// In clockwise order, like the ports.
    pub edges: Vec<usize>,
    /// The sides on which a door may be.
    pub ports: Vec<Side>,
}

pub(super) struct Drawing<'a> {
    pub graph: &'a Graph,
    pub budget: &'a Budget,
    rotation: Vec<Vec<usize>>,
    pub placements: Vec<Option<Placement>>,
    pub routes: Vec<Option<Route>>,
    /// The undo stack. Each move comes with the drawing's bounding box after it.
    moves: Vec<(Move, Region)>,
    taken: OffsetGrid<bool>,
    /// The number of routed edges minus the number of placed nodes.
    net_edges: isize,
}

impl Placement {
    #[inline]
    pub fn place(&self, cell: Cell) -> Cell {
        Cell::new(cell.x + self.offset.0, cell.y + self.offset.1)
    }

    pub fn side(&self, side: Side) -> Side {
        self.place(side.cell).side(side.facing)
    }

    /// The cells that nothing else may take.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.footprint.taken.iter().map(|&cell| self.place(cell))
    }

    pub fn floor(&self) -> impl Iterator<Item = Cell> {
        self.footprint.shape.cells.iter().map(|&cell| self.place(cell))
    }

    pub fn bounds(&self) -> Region {
        let Region { min, max } = self.footprint.bounds;
        Region { min: self.place(min), max: self.place(max) }
    }
}

impl Move {
    fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Place(_, placement) => placement.cells().collect(),
            Self::Route(_, route) => route.cells.clone(),
        }
    }
}

impl<'a> Drawing<'a> {
    pub fn new(graph: &'a Graph, budget: &'a Budget, rotation: Vec<Vec<usize>>) -> Self {
        let placements = vec![None; graph.nodes.len()];
        let routes = vec![None; graph.edges.len()];
        let taken = OffsetGrid::new(Region::from(Cell::default()).grown(GRID_MARGIN), false);
        Self { graph, budget, rotation, placements, routes, moves: vec![], taken, net_edges: 0 }
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.taken.get(cell) != Some(true)
    }

    pub fn bounds(&self) -> Region {
        self.moves.last().map_or(Cell::default().into(), |&(_, bounds)| bounds)
    }

    pub fn apply(&mut self, step: Move) {
        let cells = step.cells();
        let bounds = cells.iter().map(|&cell| cell.into()).fold(self.bounds(), Region::union);
        if self.taken.region.union(bounds) != self.taken.region {
            let mut larger =
                OffsetGrid::new(self.taken.region.union(bounds.grown(GRID_MARGIN)), false);
            self.bounds().cells().for_each(|cell| larger.set(cell, !self.is_free(cell)));
            self.taken = larger;
        }
        cells.into_iter().for_each(|cell| self.taken.set(cell, true));
        match &step {
            Move::Place(node, placement) => self.placements[*node] = Some(placement.clone()),
            Move::Route(edge, route) => self.routes[*edge] = Some(route.clone()),
        }
        self.net_edges += if matches!(step, Move::Route(..)) { 1 } else { -1 };
        self.moves.push((step, bounds));
    }

    /// The number of moves so far, to pass to `undo_to`.
    pub fn mark(&self) -> usize {
        self.moves.len()
    }

    /// Undoes the moves since `mark`, and returns them.
    pub fn undo_to(&mut self, mark: usize) -> Vec<Move> {
        let moves = Vec::from_iter(self.moves.drain(mark..).map(|(step, _)| step));
        for step in &moves {
            step.cells().into_iter().for_each(|cell| self.taken.set(cell, false));
            match *step {
                Move::Place(node, _) => self.placements[node] = None,
                Move::Route(edge, _) => self.routes[edge] = None,
            }
            self.net_edges -= if matches!(step, Move::Route(..)) { 1 } else { -1 };
        }
        moves
    }

    /// The cost of the edges routed since `mark`.
    pub fn cost_since(&self, mark: usize) -> i32 {
        let cost = |step: &Move| if let Move::Route(_, route) = step { route.cost } else { 0 };
        self.moves[mark..].iter().map(|(step, _)| cost(step)).sum()
    }

    /// Frees the cells that only finished levels use, so that lower levels may go under them.
    pub fn clear_finished_levels(&mut self) {
        let edges = &self.graph.edges;
        let unfinished = edges.iter().zip(&self.routes).filter(|(_, route)| route.is_none());
        let open = unfinished.fold(0_u32, |levels, (edge, _)| levels | 1 << edge.level);
        let matters = |edge: &usize| open & 1 << edges[*edge].level != 0;
        let (kept, gone): (Vec<_>, Vec<_>) = self.moves.iter().partition(|(step, _)| match step {
            Move::Place(node, _) => self.rotation[*node].iter().any(matters),
            Move::Route(edge, _) => matters(edge),
        });
        for (moves, is_taken) in [(gone, false), (kept, true)] {
            for cell in moves.into_iter().flat_map(|(step, _)| step.cells()) {
                self.taken.set(cell, is_taken);
            }
        }
    }

    /// The edges of `node`, clockwise.
    pub fn edges_of(&self, node: usize) -> &[usize] {
        &self.rotation[node]
    }

    /// The first side of the door by which `edge` leaves `node`, if the edge is routed.
    pub fn door(&self, node: usize, edge: usize) -> Option<Side> {
        let end = usize::from(self.graph.edges[edge].ends[0] != node);
        self.routes[edge].as_ref().map(|route| route.doors[end])
    }

    /// Every opening, with only the ports that face a free cell.
    pub fn openings(&self) -> Vec<Opening> {
        let mut all =
            Vec::from_iter((0..self.placements.len()).flat_map(|node| self.openings_of(node)));
        all.iter_mut().for_each(|opening| opening.ports.retain(|port| self.is_free(port.beyond())));
        all
    }

    /// The opening of one edge, with blocked ports too: the edge's other node may be the blocker.
    pub fn opening_for(&self, node: usize, edge: usize) -> Option<Opening> {
        self.openings_of(node).into_iter().find(|opening| opening.edges.contains(&edge))
    }

    /// While loops remain to be closed, edges must leave the node in the embedding's cyclic order.
    /// After that, any order will do.
    fn openings_of(&self, node: usize) -> Vec<Opening> {
        let edges = &self.rotation[node];
        let is_pending = |edge: &usize| self.routes[*edge].is_none();
        let placement = self.placements[node].as_ref().filter(|_| edges.iter().any(is_pending));
        let Some(placement) = placement else { return Vec::new() };
        let has_loops_left =
            self.net_edges < self.graph.edges.len() as isize - self.placements.len() as isize;
        let doors =
            Vec::from_iter(edges.iter().filter_map(|&edge| Some((edge, self.door(node, edge)?))));
        let perimeter = &placement.footprint.perimeter;
        let index_of = |door: Side| {
            perimeter.iter().position(|&(side, _)| placement.side(side) == door).unwrap_or(0)
        };
        let ports = |from: usize, count: usize| {
            let stretch = perimeter.iter().cycle().skip(from).take(count);
            let ports = stretch.filter(|&&(_, is_port)| is_port);
            let is_open = |side: &Side| doors.iter().all(|&(_, door)| door != *side);
            ports.map(|&(side, _)| placement.side(side)).filter(is_open).collect()
        };
        if doors.is_empty() || !has_loops_left {
            let edges = edges.iter().copied().filter(is_pending).collect();
            return vec![Opening { node, edges, ports: ports(0, perimeter.len()) }];
        }
        let between = doors.iter().zip(doors.iter().cycle().skip(1));
        let openings = between.filter_map(|(&(edge, door), &(_, next_door))| {
            let after = edges.iter().cycle().skip_while(|&&other| other != edge).skip(1);
            let edges = Vec::from_iter(after.copied().take_while(is_pending));
            let (from, to) = (index_of(door) + 1, index_of(next_door));
            let count = (to + perimeter.len() - from) % perimeter.len();
            (!edges.is_empty()).then(|| Opening { node, edges, ports: ports(from, count) })
        });
        openings.collect()
    }
}
