//! Where each room lies among the routes through a dungeon. Rooms are named by their index here.

use petgraph::graph::NodeIndex;

use super::{RoomGraph, steps_from};

/// Of a passage that joins more rooms than this, only so many are listed.
const MAX_ON_A_PASSAGE: usize = 12;

impl RoomGraph {
    /// For each room, whether it is on any shortest way from the start to the boss.
    pub(crate) fn on_the_way(&self) -> Vec<bool> {
        let from_boss = steps_from(&self.graph, self.boss);
        let whole = self.boss.and_then(|boss| self.steps[boss.index()]);
        let through = |room: usize| Some(self.steps[room]? + from_boss[room]?);
        (0..self.ids.len()).map(|room| whole.is_some() && through(room) == whole).collect()
    }

    /// The rooms that one passage leads to from `room`, each with whether it leads nowhere else.
    pub(crate) fn near(&self, room: usize) -> impl Iterator<Item = (usize, bool)> {
        self.graph.neighbors(NodeIndex::new(room)).flat_map(move |passage| {
            let rooms = self.graph.neighbors(passage).take(MAX_ON_A_PASSAGE).map(NodeIndex::index);
            let is_direct = self.graph.neighbors(passage).nth(2).is_none();
            rooms.filter(move |&other| other != room).map(move |other| (other, is_direct))
        })
    }

    /// For each room, the last room before it that every way from the start leads through.
    ///
    /// It is a depth-first search for cut vertices. A node's parent guards it if nothing below the
    /// node reaches above the parent; otherwise the two have the same guard.
    pub(crate) fn guards(&self) -> Vec<Option<usize>> {
        const UNSEEN: usize = usize::MAX;
        let count = self.graph.node_count();
        let (mut entered, mut lowest) = (vec![UNSEEN; count], vec![UNSEEN; count]);
        let (mut tree, mut stack) = (Vec::new(), Vec::new());
        let onward = |node: usize| self.graph.neighbors(NodeIndex::new(node));
        if let Some(start) = self.steps.iter().position(|&steps| steps == Some(0)) {
            entered[start] = 0;
            stack.push((start, onward(start)));
        }
        while let Some((node, others)) = stack.last_mut() {
            let node = *node;
            match others.next().map(NodeIndex::index) {
                Some(next) if entered[next] == UNSEEN => {
                    tree.push((next, node));
                    entered[next] = tree.len();
                    stack.push((next, onward(next)));
                }
                Some(next) => lowest[node] = lowest[node].min(entered[next]),
                None => {
                    stack.pop();
                    if let Some(&(parent, _)) = stack.last() {
                        lowest[parent] = lowest[parent].min(lowest[node]);
                    }
                }
            }
        }
        let mut guards = vec![None; count];
        for (node, parent) in tree {
            let is_guard = parent < self.ids.len() && lowest[node] >= entered[parent];
            guards[node] = if is_guard { Some(parent) } else { guards[parent] };
        }
        guards.truncate(self.ids.len());
        guards
    }
}
