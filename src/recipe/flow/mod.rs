//! A flow: a designer's graph of named rooms and the links between them, with all names resolved.

mod play;
mod shape;
mod stated;

use std::collections::BTreeMap;
use std::fmt;

pub(crate) use shape::{MIN_OCTAGON, Mark, Shape, Slant, Style};
pub(crate) use stated::Water;
use stated::{StatedGate, StatedLink, StatedRoom};

use super::MAX_LEVELS;
use crate::terms::{Decor, GateKind, Purpose, RoomRole, did_you_mean, place_of_name};

pub(crate) const MAX_ROOMS: usize = 500;
const MAX_LINKS: usize = 3 * MAX_ROOMS;
const MAX_KEYS: usize = 100;
/// The width of the widest gate, in cells.
const MAX_WIDTH: u32 = 3;

/// Rooms, links and keys refer to each other by their indices in these lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flow {
    pub rooms: Vec<Room>,
    pub links: Vec<Link>,
    pub keys: Vec<Key>,
    pub start: usize,
    pub boss: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Room {
    pub stated: StatedRoom,
    pub role: RoomRole,
    pub purpose: Option<String>,
    /// `None` if the generator chooses the shape.
    pub shape: Option<Shape>,
    /// What becomes of the rectangle that `shape` is, or that the generator chooses.
    pub style: Option<Style>,
    pub is_cave: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub stated: StatedLink,
    /// The `from` room and the `to` room.
    pub ends: [usize; 2],
    pub gate: Option<GateKind>,
    pub key: Option<usize>,
    pub is_one_way: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub name: Option<String>,
    pub room: usize,
}

impl Flow {
    /// Resolves names, and checks that the flow can be played. An error names the room or link.
    pub fn new(
        rooms: Vec<StatedRoom>,
        links: Vec<StatedLink>,
        decor: &Decor,
    ) -> Result<Self, String> {
        check_count("rooms", rooms.len(), MAX_ROOMS)?;
        check_count("links", links.len(), MAX_LINKS)?;
        check_count("keys", rooms.iter().map(|room| room.keys().len()).sum(), MAX_KEYS)?;
        let rooms = (1..).zip(rooms).map(|(number, room)| Room::new(number, room, decor));
        let mut flow = Self::of_rooms(rooms.collect::<Result<_, _>>()?)?;
        for stated in links {
            let name = format!("the link from `{}` to `{}`", stated.from, stated.to);
            flow.links.push(flow.link(stated).map_err(|why| format!("{name}: {why}"))?);
        }
        flow.check_play()?;
        Ok(flow)
    }

    fn of_rooms(mut rooms: Vec<Room>) -> Result<Self, String> {
        let (mut names, mut keys) = (BTreeMap::new(), Vec::<Key>::new());
        for (index, room) in rooms.iter().enumerate() {
            if names.insert(&room.stated.name, index).is_some() {
                return Err(format!("two rooms are called {room}; give each a name of its own"));
            }
            for name in room.stated.keys() {
                if let Some(key) = keys.iter().find(|key| key.name.as_ref() == Some(name)) {
                    let other = &rooms[key.room];
                    return Err(format!("the key `{name}` lies in both {other} and {room}"));
                }
                keys.push(Key { name: Some(name.clone()), room: index });
            }
        }
        let with_role = |role| (0..rooms.len()).filter(|&room| rooms[room].role == role).collect();
        let only = |role| match Vec::as_slice(&with_role(role)) {
            &[a, b, ..] => {
                Err(format!("both {} and {} have the role `{role}`", rooms[a], rooms[b]))
            }
            found => Ok(found.first().copied()),
        };
        let (start, boss) = (only(RoomRole::Start)?, only(RoomRole::Boss)?);
        let start = start.or_else(|| rooms.iter().position(|room| room.stated.role.is_none()));
        let start = start.ok_or("there is no start; add a [[room]] with role = \"start\"")?;
        rooms[start].role = RoomRole::Start;
        for room in rooms.iter_mut().filter(|room| room.role == RoomRole::Plain) {
            let by_name = Purpose::named(&room.stated.name).map(|purpose| purpose.to_string());
            room.purpose = room.purpose.take().or(by_name);
        }
        Ok(Self { rooms, links: Vec::new(), keys, start, boss })
    }

    fn link(&self, stated: StatedLink) -> Result<Link, String> {
        let room = |name: &String| {
            let names = self.rooms.iter().map(|room| &room.stated.name);
            let found = place_of_name(name, names.clone());
            found.ok_or_else(|| format!("no room is called `{name}`{}", did_you_mean(name, names)))
        };
        let key = |name: &String| {
            let names = self.keys.iter().filter_map(|key| key.name.as_ref());
            let found = place_of_name(name, names.clone());
            found
                .ok_or_else(|| format!("no room has the key `{name}`{}", did_you_mean(name, names)))
        };
        let ends = [room(&stated.from)?, room(&stated.to)?];
        let (key, is_one_way) =
            (stated.key.as_ref().map(key).transpose()?, stated.one_way == Some(true));
        if ends[0] == ends[1] {
            return Err("a link joins two rooms, not one to itself".into());
        } else if let Some(width) = stated.width.filter(|width| !(1..=MAX_WIDTH).contains(width)) {
            return Err(format!("`width` is {width}, but it must be from 1 to {MAX_WIDTH}"));
        } else if stated.gate == Some(StatedGate::None) && (key.is_some() || is_one_way) {
            return Err("it needs a gate to be locked or one-way; leave out `gate`".into());
        }
        let gate = match stated.gate {
            Some(StatedGate::Door) if key.is_some() => Some(GateKind::Locked),
            Some(gate) => gate.kind(),
            None if self.boss.is_some_and(|boss| ends.contains(&boss)) => Some(GateKind::Boss),
            None if key.is_some() => Some(GateKind::Locked),
            None => is_one_way.then_some(GateKind::Door),
        };
        Ok(Link { stated, ends, gate, key, is_one_way })
    }

    /// How many levels its rooms ask for.
    pub fn levels(&self) -> u32 {
        self.rooms.iter().filter_map(|room| room.stated.level).max().unwrap_or(0) + 1
    }

    /// Refuses a room below the `allowed` levels, and a top level with no room.
    pub fn check_levels(&self, allowed: u32) -> Result<(), String> {
        if let Some(room) = self.rooms.iter().find(|room| room.stated.level >= Some(allowed)) {
            let needed = self.levels();
            return Err(format!("{room} is below the lowest level; raise `levels` to {needed}"));
        }
        let start = &self.rooms[self.start];
        let is_on_top = |room: &Room| room.stated.level == Some(0);
        match start.stated.level.is_none() || self.rooms.iter().any(is_on_top) {
            true => Ok(()),
            false => Err(format!("no room is on level 0, the top one; move {start} up to it")),
        }
    }
}

impl Room {
    fn new(number: usize, stated: StatedRoom, decor: &Decor) -> Result<Self, String> {
        if stated.name.trim().is_empty() {
            return Err(format!("[[room]] number {number}: its `name` is empty"));
        }
        let at = |why| format!("the room `{}`: {why}", stated.name);
        if let Some(level) = stated.level.filter(|&level| level >= MAX_LEVELS) {
            return Err(at(format!("`level` is {level}, but the lowest is {}", MAX_LEVELS - 1)));
        }
        let by_name = decor.purpose(&stated.name).map(|rule| rule.name.clone());
        let purpose = stated.purpose.as_ref().map(|name| decor.purpose_name(name)).transpose();
        Ok(Self {
            role: stated.role.unwrap_or(RoomRole::Plain),
            purpose: purpose.map_err(at)?.or(by_name),
            shape: Shape::stated(&stated, decor).map_err(at)?,
            style: Style::stated(&stated),
            is_cave: Style::stated(&stated) == Some(Style::Cave),
            stated,
        })
    }

    /// Whether its designer has said where its water is, or that it has none.
    pub fn states_water(&self) -> bool {
        let mut marks = self.shape.iter().flat_map(|shape| &shape.marks);
        self.stated.water.is_some() || marks.any(|(_, mark)| *mark == Mark::Water)
    }
}

impl Link {
    /// The room at the other end from `room`.
    pub fn beyond(&self, room: usize) -> usize {
        self.ends[usize::from(self.ends[0] == room)]
    }
}

impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.stated.name)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the link from `{}` to `{}`", self.stated.from, self.stated.to)
    }
}

fn check_count(what: &str, count: usize, limit: usize) -> Result<(), String> {
    match count > limit {
        true => Err(format!("the flow has {count} {what}, and the limit is {limit}")),
        false => Ok(()),
    }
}
