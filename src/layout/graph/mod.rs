//! The room graph: which rooms lead to which, whatever the state of the gates.

mod routes;

use std::collections::{BTreeSet, VecDeque};

use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::unionfind::UnionFind;

use super::{Cell, Grid, Layout, Level, NO_ROOM, Place, RoomId};

/// Which rooms lead to which. Gates are taken as open.
///
/// A *passage* is one connected stretch of corridor, which may join any number of rooms, or the
/// place where two rooms touch.
#[derive(Clone, Debug)]
pub struct RoomGraph {
    /// A bipartite graph: room nodes first, then passage nodes. Every edge joins one of each.
    graph: UnGraph<(), ()>,
    /// The id of each room, in order.
    ids: Vec<RoomId>,
    /// For each node, its distance in edges from the start.
    steps: Vec<Option<u32>>,
    boss: Option<NodeIndex>,
}

impl Level {
    /// Works out the room graph, in time proportional to the size of the map.
    pub fn room_graph(&self) -> RoomGraph {
        RoomGraph::new(self, &self.graph_nodes())
    }

    /// The rooms on a shortest path from the start to the boss room, inclusive. Empty if none.
    pub fn critical_path(&self) -> Vec<RoomId> {
        self.room_graph().critical_path()
    }

    /// Labels each cell with its graph node: a room's index in the list or, after those, one number
    /// for each connected stretch of corridor. Rock is [`NO_ROOM`].
    pub(super) fn graph_nodes(&self) -> Grid<u32> {
        let mut nodes = self.room_of.clone();
        let mut next = self.rooms.len() as u32;
        for (index, room) in (0..).zip(&self.rooms).filter(|(index, room)| *index != room.id.0) {
            nodes.set_each(&room.cells, index);
        }
        for first in self.floor_cells() {
            if nodes[first] == NO_ROOM {
                nodes[first] = next;
                self.flood([first], |side| {
                    let is_new = nodes[side.beyond()] == NO_ROOM;
                    if is_new {
                        nodes[side.beyond()] = next;
                    }
                    is_new
                });
                next += 1;
            }
        }
        nodes
    }
}

impl RoomGraph {
    pub(super) fn new(level: &Level, nodes: &Grid<u32>) -> Self {
        let rooms = level.rooms.len();
        let last = nodes.values().iter().filter(|&&node| node != NO_ROOM).max();
        let mut graph = with_nodes(last.map_or(0, |&last| last as usize + 1));
        for (own, room) in (0..).zip(&level.rooms) {
            for node in BTreeSet::from_iter(level.ways_into(room).map(|way| nodes[way.cell])) {
                if node as usize >= rooms {
                    graph.add_edge(own.into(), node.into(), ());
                } else if node > own {
                    let contact = graph.add_node(());
                    graph.add_edge(own.into(), contact, ());
                    graph.add_edge(node.into(), contact, ());
                }
            }
        }
        let steps = steps_from(&graph, level.start().map(|cell: Cell| nodes[cell].into()));
        let ids = level.rooms.iter().map(|room| room.id).collect();
        Self { graph, ids, steps, boss: level.boss_room().map(|room| nodes[room.center].into()) }
    }

    /// The graph of a whole dungeon, with its rooms numbered consecutively across levels. Stairs
    /// merge the passages at their two ends into one.
    pub(crate) fn of_layout(layout: &Layout) -> Self {
        let nodes = Vec::from_iter(layout.iter().map(Level::graph_nodes));
        let parts =
            Vec::from_iter(layout.iter().zip(&nodes).map(|(level, nodes)| Self::new(level, nodes)));
        let rooms: usize = parts.iter().map(|part| part.ids.len()).sum();
        let (mut next_room, mut next_passage) = (0..rooms, rooms..);
        let mut numbers = Vec::new();
        for part in &parts {
            let passages = next_passage.by_ref().take(part.graph.node_count() - part.ids.len());
            numbers.push(Vec::from_iter(next_room.by_ref().take(part.ids.len()).chain(passages)));
        }
        let number = |Place { level, cell }| numbers[level][nodes[level][cell] as usize];
        let mut same = UnionFind::new(next_passage.start);
        for stairs in layout.stairs() {
            let Ok(flight) = stairs.flight() else { continue };
            let (level, cell) = (stairs.top.level, flight.cell(1));
            same.union(number(cell.on(level)), number(cell.on(level + 1)));
        }
        let mut graph = with_nodes(next_passage.start);
        let node = |number: usize| NodeIndex::new(same.find(number));
        for (part, numbers) in parts.iter().zip(&numbers) {
            for edge in part.graph.raw_edges() {
                let [a, b] = [edge.source(), edge.target()].map(|end| node(numbers[end.index()]));
                graph.update_edge(a, b, ());
            }
        }
        let steps = steps_from(&graph, layout.start().map(|start| node(number(start))));
        let ids = (0..rooms as u32).map(RoomId).collect();
        Self { graph, ids, steps, boss: layout.boss().map(|boss| NodeIndex::new(number(boss))) }
    }

    /// The fewest passages between the start and the boss room.
    pub(super) fn boss_depth(&self) -> Option<u32> {
        self.steps[self.boss?.index()].map(|steps| steps / 2)
    }

    /// The rooms that one passage leads to from `room`, in the order of their ids.
    pub fn neighbours(&self, room: RoomId) -> Vec<RoomId> {
        let beyond = self.passages_of(room).flat_map(|passage| self.rooms_on(passage));
        beyond.filter(|&other| other != room).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The fewest passages between the start and `room`, or `None` if it cannot be reached.
    pub fn depth(&self, room: RoomId) -> Option<u32> {
        self.steps[self.node_of(room)?.index()].map(|steps| steps / 2)
    }

    /// The rooms on a shortest path from the start to the boss room, inclusive. Empty if none.
    pub fn critical_path(&self) -> Vec<RoomId> {
        let steps = |node: NodeIndex| self.steps[node.index()];
        let boss = self.boss.filter(|&boss| steps(boss).is_some());
        let back =
            |&node: &NodeIndex| self.graph.neighbors(node).find(|&next| steps(next) < steps(node));
        let nodes = std::iter::successors(boss, back);
        let mut path = Vec::from_iter(nodes.filter_map(|node| self.ids.get(node.index()).copied()));
        path.reverse();
        path
    }

    /// The number of independent cycles.
    pub fn loops(&self) -> usize {
        let parts = petgraph::algo::connected_components(&self.graph);
        self.graph.edge_count() + parts - self.graph.node_count()
    }

    /// Whether just one passage leads from `room` to other rooms.
    pub fn is_dead_end(&self, room: RoomId) -> bool {
        let joins_rooms = |&passage: &NodeIndex| self.rooms_on(passage).nth(1).is_some();
        self.passages_of(room).filter(joins_rooms).count() == 1
    }

    /// The room that `node` is or, for a passage, the only room besides `room` that it joins.
    pub(super) fn only_room_beyond(&self, room: RoomId, node: u32) -> Option<RoomId> {
        if let Some(&id) = self.ids.get(node as usize) {
            return Some(id);
        }
        let mut others = self.rooms_on(node.into()).filter(|&other| other != room);
        others.next().filter(|_| others.next().is_none())
    }

    fn passages_of(&self, room: RoomId) -> impl Iterator<Item = NodeIndex> {
        self.node_of(room).into_iter().flat_map(|node| self.graph.neighbors(node))
    }

    fn node_of(&self, room: RoomId) -> Option<NodeIndex> {
        self.ids.binary_search(&room).ok().map(NodeIndex::new)
    }

    fn rooms_on(&self, passage: NodeIndex) -> impl Iterator<Item = RoomId> {
        self.graph.neighbors(passage).map(|node| self.ids[node.index()])
    }
}

fn with_nodes(count: usize) -> UnGraph<(), ()> {
    let mut graph = UnGraph::default();
    for _ in 0..count {
        graph.add_node(());
    }
    graph
}

fn steps_from(graph: &UnGraph<(), ()>, start: Option<NodeIndex>) -> Vec<Option<u32>> {
    let mut steps = vec![None; graph.node_count()];
    let mut pending: VecDeque<_> = start.map(|start| (start, 0)).into_iter().collect();
    while let Some((node, count)) = pending.pop_front() {
        if steps[node.index()].is_none() {
            steps[node.index()] = Some(count);
            pending.extend(graph.neighbors(node).map(|next| (next, count + 1)));
        }
    }
    steps
}
