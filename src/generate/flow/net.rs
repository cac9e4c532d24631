//! A flow as what is laid out: pieces of floor, and ties that join two on one level. A link is one
//! tie or, if it changes level or crosses another, several with small pieces between them.

use std::collections::VecDeque;

use super::blocks::Edge;
use super::crossings::Strings;
use crate::layout::{GateKind, RoomRole};
use crate::recipe::flow::{Flow, Link};
use crate::recipe::{Recipe, Setting};

pub(super) struct Net {
    /// The rooms come first, in the order of the flow.
    pub pieces: Vec<Piece>,
    /// Those of one link are together, in its direction.
    pub ties: Vec<Tie>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece {
    Room,
    /// A square of corridor this wide. Two links on different levels may share its place.
    Lobby(u8),
    /// A flight with both its landings.
    Stairs,
}

#[derive(Clone, Copy)]
pub(super) struct Tie {
    pub ends: Edge,
    pub link: usize,
    pub level: usize,
    pub width: u8,
}

impl Net {
    /// The net, and the level of each room.
    pub fn of(recipe: &Recipe, flow: &Flow, strings: &Strings) -> (Self, Vec<usize>) {
        let lowest = recipe.effective(Setting::Levels) as usize - 1;
        let room_levels = room_levels(flow, strings, lowest);
        let piece = |vertex| if vertex < flow.rooms.len() { Piece::Room } else { Piece::Lobby(1) };
        let mut net = Self { pieces: (0..strings.vertices).map(piece).collect(), ties: Vec::new() };
        // The level on which each vertex has been passed. The links that cross give way to the rest.
        let mut passed = vec![None; strings.vertices];
        let mut links = Vec::from_iter(0..flow.links.len());
        links.sort_by_key(|&link| strings.crossers.iter().position(|it| it.0 == link));
        for link in links {
            let (string, [from, to]) = (&strings.strings[link], flow.links[link].ends);
            let mut stops = vec![(from, room_levels[from])];
            let mut level = room_levels[from];
            for &vertex in &string[1..string.len() - 1] {
                if passed[vertex].replace(level) == Some(level) {
                    let goes_up = level == lowest || room_levels[to] < level;
                    level = if goes_up { level - 1 } else { level + 1 };
                }
                stops.push((vertex, level));
            }
            stops.push((to, room_levels[to]));
            net.tie(link, &stops, width_of(&flow.links[link], recipe));
        }
        (net, room_levels)
    }

    /// Ties the `stops` of one link together, each a piece and its level, with stairs between any
    /// two levels. Those are narrow, so a wide link then has its width only at its two ends.
    fn tie(&mut self, link: usize, stops: &[(usize, usize)], width: u8) {
        let (mut string, (first, mut level)) = (Vec::new(), stops[0]);
        let is_direct = matches!(stops, [(_, from), (_, to)] if from == to);
        let has_lobbies = width > 1 && !is_direct;
        if has_lobbies {
            string.push((self.add(Piece::Lobby(width)), level));
        }
        for (place, &(stop, next_level)) in stops.iter().enumerate().skip(1) {
            while level != next_level {
                string.push((self.add(Piece::Stairs), level));
                level = if next_level > level { level + 1 } else { level - 1 };
            }
            if has_lobbies && place + 1 == stops.len() {
                string.push((self.add(Piece::Lobby(width)), level));
            }
            string.push((stop, level));
        }
        let mut before = first;
        for (place, &(piece, level)) in string.iter().enumerate() {
            let width = if place == 0 || place + 1 == string.len() { width } else { 1 };
            self.ties.push(Tie { ends: [before, piece], link, level, width });
            before = piece;
        }
    }

    fn add(&mut self, piece: Piece) -> usize {
        self.pieces.push(piece);
        self.pieces.len() - 1
    }

    pub fn edges(&self) -> Vec<Edge> {
        self.ties.iter().map(|tie| tie.ends).collect()
    }

    /// For each piece, the highest level that it is on.
    pub fn top_levels(&self) -> Vec<usize> {
        let mut levels = vec![None::<usize>; self.pieces.len()];
        for tie in &self.ties {
            for end in tie.ends {
                levels[end] = Some(levels[end].map_or(tie.level, |it| it.min(tie.level)));
            }
        }
        levels.into_iter().map(Option::unwrap_or_default).collect()
    }
}

impl Tie {
    /// The piece at the other end from `piece`.
    pub fn beyond(&self, piece: usize) -> usize {
        self.ends[usize::from(self.ends[0] == piece)]
    }
}

pub(super) fn width_of(link: &Link, recipe: &Recipe) -> u8 {
    let is_boss = link.gate == Some(GateKind::Boss);
    link.stated.width.unwrap_or(if is_boss { recipe.effective(Setting::BossGateWidth) } else { 1 })
        as u8
}

/// A room with no level of its own is on that of the room before it. If the designer has left all
/// levels open, a room at one end of each link that must cross goes down, with what is behind it.
fn room_levels(flow: &Flow, strings: &Strings, lowest: usize) -> Vec<usize> {
    let stated = flow.rooms.iter().map(|room| room.stated.level.map(|level| level as usize));
    let mut levels = Vec::from_iter(stated);
    if lowest > 0 && flow.levels() == 1 {
        let ends = strings.crossers.iter().flat_map(|&(link, _)| {
            let degree =
                |room: &usize| flow.links.iter().filter(|it| it.ends.contains(room)).count();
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
