//! What a theme's rules ask of each room: its size and shape, and where it lies among the others.

use super::figure;
use crate::generate::water;
use crate::layout::{Layout, Room, RoomGraph, RoomId, RoomRole};
use crate::recipe::theme::RoomShape;

/// How many of the rooms that guard a room count for `past`, from the nearest.
const MAX_GUARDS: usize = 3;

/// One room of a dungeon. Other rooms are named by their index, counted across its levels.
pub(super) struct Site {
    pub level: usize,
    pub id: RoomId,
    pub role: RoomRole,
    pub cells: u32,
    /// In percent of the depth of the deepest room.
    pub depth: u32,
    pub is_on_the_way: bool,
    pub is_dead_end: bool,
    pub is_wet: bool,
    pub shape: Option<RoomShape>,
    /// The rooms of its level that one passage leads to. The first `direct` have one to themselves.
    pub neighbours: Vec<usize>,
    pub direct: usize,
    /// The rooms that every way to it leads through, nearest first.
    pub guards: Vec<usize>,
}

impl Site {
    pub fn all(layout: &Layout) -> Vec<Self> {
        let levels = layout.iter().enumerate();
        let rooms =
            levels.flat_map(|(index, level)| level.rooms().iter().map(move |room| (index, room)));
        let (rooms, graph) = (Vec::from_iter(rooms), RoomGraph::of_layout(layout));
        let (on_the_way, guards) = (graph.on_the_way(), graph.guards());
        let depth = |index: usize| graph.depth(RoomId(index as u32));
        let deepest = (0..rooms.len()).filter_map(depth).max().unwrap_or(0).max(1);
        let site = |(index, &(level, room)): (usize, &(usize, &Room))| {
            let mut near =
                Vec::from_iter(graph.near(index).filter(|&(other, _)| rooms[other].0 == level));
            near.sort_by_key(|&(_, is_direct)| !is_direct);
            Self {
                level,
                id: room.id,
                role: room.role,
                cells: room.cells.len() as u32,
                depth: depth(index).map_or(100, |depth| depth * 100 / deepest),
                is_on_the_way: on_the_way[index],
                is_dead_end: graph.is_dead_end(RoomId(index as u32)),
                is_wet: water::is_wet(&layout[level], room),
                shape: figure::of(&layout[level], room).map(|(shape, _)| shape),
                direct: near.partition_point(|&(_, is_direct)| is_direct),
                neighbours: near.into_iter().map(|(other, _)| other).collect(),
                guards: std::iter::successors(guards[index], |&guard| guards[guard])
                    .take(MAX_GUARDS)
                    .collect(),
            }
        };
        rooms.iter().enumerate().map(site).collect()
    }

    pub fn room<'a>(&self, layout: &'a Layout) -> &'a Room {
        &layout[self.level][self.id]
    }
}
