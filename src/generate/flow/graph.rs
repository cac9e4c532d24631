//! The graph that is drawn for a flow. Nodes are rooms, junctions and stairs, and an edge joins two
//! nodes on one level. A link that changes level or crosses another becomes a chain of edges.

use std::collections::VecDeque;

use super::blocks::Endpoints;
use super::planarize::Planarized;
use crate::layout::{GateKind, RoomRole};
use crate::recipe::flow::{Flow, Link};
use crate::recipe::{Recipe, Setting};

pub(super) struct Graph {
    /// The rooms come first, in the order of the flow.
    pub nodes: Vec<Node>,
    /// The edges of one link are consecutive, and follow its direction.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Node {
    Room,
    /// A square of corridor of this width. Two links on different levels may share its position.
    Junction(u8),
    /// A flight with both its landings.
    Stairs,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub ends: Endpoints,
    pub link: usize,
    pub level: usize,
    pub width: u8,
}

impl Graph {
    /// Returns the graph, and the level of each room.
    pub fn of(recipe: &Recipe, flow: &Flow, planar: &Planarized) -> (Self, Vec<usize>) {
        let lowest = recipe.effective(Setting::Levels) as usize - 1;
        let room_levels = room_levels(flow, planar, lowest);
        let node = |vertex| if vertex < flow.rooms.len() { Node::Room } else { Node::Junction(1) };
        let mut graph = Self { nodes: (0..planar.vertices).map(node).collect(), edges: Vec::new() };
        // The level on which a link last passed each vertex. Links that cross others go last.
        let mut passed = vec![None; planar.vertices];
        let mut links = Vec::from_iter(0..flow.links.len());
        links.sort_by_key(|&link| planar.crossers.iter().position(|&(crosser, _)| crosser == link));
        for link in links {
            let (chain, [from, to]) = (&planar.chains[link], flow.links[link].ends);
            let mut stops = vec![(from, room_levels[from])];
            let mut level = room_levels[from];
            for &vertex in &chain[1..chain.len() - 1] {
                if passed[vertex].replace(level) == Some(level) {
                    let goes_up = level == lowest || room_levels[to] < level;
                    level = if goes_up { level - 1 } else { level + 1 };
                }
                stops.push((vertex, level));
            }
            stops.push((to, room_levels[to]));
            graph.add_link(link, &stops, width_of(&flow.links[link], recipe));
        }
        (graph, room_levels)
    }

    /// Adds the edges of one link through its `stops`, each a node and its level, with stairs at
    /// each change of level. Stairs are one cell wide, so a wide link is then wide only at its
    /// ends.
    fn add_link(&mut self, link: usize, stops: &[(usize, usize)], width: u8) {
        let (mut chain, (first, mut level)) = (Vec::new(), stops[0]);
        let is_direct = matches!(stops, [(_, from), (_, to)] if from == to);
        let has_junctions = width > 1 && !is_direct;
        if has_junctions {
            chain.push((self.add(Node::Junction(width)), level));
        }
        for (index, &(stop, next_level)) in stops.iter().enumerate().skip(1) {
            while level != next_level {
                chain.push((self.add(Node::Stairs), level));
                level = if next_level > level { level + 1 } else { level - 1 };
            }
            if has_junctions && index + 1 == stops.len() {
                chain.push((self.add(Node::Junction(width)), level));
            }
            chain.push((stop, level));
        }
        let mut before = first;
        for (index, &(node, level)) in chain.iter().enumerate() {
            let width = if index == 0 || index + 1 == chain.len() { width } else { 1 };
            self.edges.push(Edge { ends: [before, node], link, level, width });
            before = node;
        }
    }

    fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn endpoints(&self) -> Vec<Endpoints> {
        self.edges.iter().map(|edge| edge.ends).collect()
    }

    /// For each node, the topmost level that it is on.
    pub fn top_levels(&self) -> Vec<usize> {
        let mut levels = vec![None::<usize>; self.nodes.len()];
        for edge in &self.edges {
            for end in edge.ends {
                levels[end] = Some(levels[end].map_or(edge.level, |top| top.min(edge.level)));
            }
        }
        levels.into_iter().map(Option::unwrap_or_default).collect()
    }
}

impl Edge {
    /// The node at the other end from `node`.
    pub fn beyond(&self, node: usize) -> usize {
        self.ends[usize::from(self.ends[0] == node)]
    }
}

pub(super) fn width_of(link: &Link, recipe: &Recipe) -> u8 {
    let is_boss = link.gate == Some(GateKind::Boss);
    link.stated.width.unwrap_or(if is_boss { recipe.effective(Setting::BossGateWidth) } else { 1 })
        as u8
}

/// A room with no stated level is on the level of the room before it. If no room states a level,
/// one end of each link that must cross goes down a level, with all the rooms behind it.
fn room_levels(flow: &Flow, planar: &Planarized, lowest: usize) -> Vec<usize> {
    let stated = flow.rooms.iter().map(|room| room.stated.level.map(|level| level as usize));
    let mut levels = Vec::from_iter(stated);
    if lowest > 0 && flow.levels() == 1 {
        let ends = planar.crossers.iter().flat_map(|&(link, _)| {
            let degree =
                |room: &usize| flow.links.iter().filter(|link| link.ends.contains(room)).count();
            let may_move = |&room: &usize| flow.rooms[room].role == RoomRole::Plain;
            flow.links[link].ends.into_iter().filter(may_move).min_by_key(degree)
        });
        let sunk = Vec::from_iter(ends.filter(|&room| levels[room].is_none()));
        let on_top = flow.walk(flow.start, |link, from| !sunk.contains(&link.beyond(from)));
        for (level, is_on_top) in levels.iter_mut().zip(on_top) {
            level.get_or_insert(usize::from(!is_on_top));
        }
    }
    let mut pending = VecDeque::from([(flow.start, 0)]);
    let mut found = vec![None; levels.len()];
    while let Some((room, level)) = pending.pop_front() {
        if found[room].is_none() {
            let level = *found[room].insert(levels[room].unwrap_or(level));
            let links = flow.links.iter().filter(|link| link.ends.contains(&room));
            pending.extend(links.map(|link| (link.beyond(room), level)));
        }
    }
    found.into_iter().map(Option::unwrap_or_default).collect()
}
