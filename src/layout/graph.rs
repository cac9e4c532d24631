//! The room graph: which rooms lead to which, whatever the state of the gates.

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
    /// The rooms come first, then the passages. Every edge joins a room to a passage.
    graph: UnGraph<(), ()>,
    /// The id of each room, in order.
    ids: Vec<RoomId>,
    /// For each node, the steps from the start.
    steps: Vec<Option<u32>>,
    boss: Option<NodeIndex>,
}

impl Level {
    /// Works out the room graph, in time proportional to the size of the map.
    pub fn room_graph(&self) -> RoomGraph {
        RoomGraph::new(self, &self.places())
    }

    /// The rooms on a shortest way from the start to the boss room, both included. It is empty if
    /// there is no such way.
    pub fn critical_path(&self) -> Vec<RoomId> {
        self.room_graph().critical_path()
    }

    /// Numbers every room by its place in the list, and then every stretch of corridor. Rock is [`NO_ROOM`].
    pub(super) fn places(&self) -> Grid<u32> {
        let mut places = self.room_of.clone();
        let mut next = self.rooms.len() as u32;
        for (index, room) in (0..).zip(&self.rooms).filter(|(index, room)| *index != room.id.0) {
            for &cell in &room.cells {
                places[cell] = index;
            }
        }
        self.floor_cells().for_each(|first| {
            if places[first] == NO_ROOM {
                places[first] = next;
                self.flood([first], |side| {
                    let is_new = places[side.beyond()] == NO_ROOM;
                    if is_new {
                        places[side.beyond()] = next;
                    }
                    is_new
                });
                next += 1;
            }
        });
        places
    }
}

impl RoomGraph {
    pub(super) fn new(level: &Level, places: &Grid<u32>) -> Self {
        let rooms = level.rooms.len();
        let mut graph = UnGraph::default();
        let count = places.rows(places.region()).flatten().filter(|&&it| it != NO_ROOM).max();
        (0..count.map_or(0, |last| last + 1)).for_each(|_| _ = graph.add_node(()));
        for (own, room) in (0..).zip(&level.rooms) {
            let outside: BTreeSet<u32> =
                level.ways_into(room).map(|way| places[way.cell]).collect();
            for place in outside {
                if place as usize >= rooms {
                    graph.add_edge(own.into(), place.into(), ());
                } else if place > own {
                    let contact = graph.add_node(());
                    graph.extend_with_edges([
                        (own.into(), contact),
                        (NodeIndex::from(place), contact),
                    ]);
                }
            }
        }
        let steps = steps_from(&graph, level.start().map(|cell: Cell| places[cell].into()));
        let ids = level.rooms.iter().map(|room| room.id).collect();
        Self { graph, ids, steps, boss: level.boss_room().map(|room| places[room.center].into()) }
    }

    /// The graph of a whole dungeon, whose rooms are numbered on from level to level. Stairs make
    /// one passage of those at their two ends.
    pub(super) fn of_layout(layout: &Layout) -> Self {
        let places = Vec::from_iter(layout.iter().map(Level::places));
        let parts = Vec::from_iter(layout.iter().zip(&places).map(|(it, at)| Self::new(it, at)));
        let rooms: usize = parts.iter().map(|part| part.ids.len()).sum();
        let (mut next_room, mut next_passage) = (0..rooms, rooms..);
        let mut numbers = Vec::new();
        for part in &parts {
            let passages = next_passage.by_ref().take(part.graph.node_count() - part.ids.len());
            numbers.push(Vec::from_iter(next_room.by_ref().take(part.ids.len()).chain(passages)));
        }
        let number = |Place { level, cell }| numbers[level][places[level][cell] as usize];
        let mut same = UnionFind::new(next_passage.start);
        for flight in layout.stairs().filter_map(|it| Some((it.top.level, it.flight().ok()?))) {
            let (level, cell) = (flight.0, flight.1.cell(1));
            same.union(number(cell.on(level)), number(cell.on(level + 1)));
        }
        let mut graph = UnGraph::default();
        (0..next_passage.start).for_each(|_| _ = graph.add_node(()));
        let node = |number: usize| NodeIndex::new(same.find(number));
        for (part, numbers) in parts.iter().zip(&numbers) {
            for edge in part.graph.raw_edges() {
                let [a, b] = [edge.source(), edge.target()].map(|it| node(numbers[it.index()]));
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

    /// The rooms on a shortest way from the start to the boss room, both included. It is empty if
    /// there is no such way.
    pub fn critical_path(&self) -> Vec<RoomId> {
        let steps = |node: NodeIndex| self.steps[node.index()];
        let boss = self.boss.filter(|&boss| steps(boss).is_some());
        let back =
            |&node: &NodeIndex| self.graph.neighbors(node).find(|&next| steps(next) < steps(node));
        let mut path: Vec<_> = std::iter::successors(boss, back)
            .filter_map(|node| self.ids.get(node.index()).copied())
            .collect();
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
        self.passages_of(room).filter(|&passage| self.rooms_on(passage).nth(1).is_some()).count()
            == 1
    }

    /// The room other than `room` that the place numbered `place` is or leads to, if there is just one.
    pub(super) fn only_room_beyond(&self, room: RoomId, place: u32) -> Option<RoomId> {
        if let Some(&id) = self.ids.get(place as usize) {
            return Some(id);
        }
        let mut others = self.rooms_on(place.into()).filter(|&other| other != room);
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
