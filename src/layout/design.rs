//! What a designer adds to a level: room names and purposes, props and markers. Props and markers
//! refer to tags and cells, so they survive a change of kit and edits elsewhere.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cell, Facing, Finish, KeyId, Level, Light, Note, Region, Room, Side};
use crate::terms::{Decor, Tag};

/// The wall behind a hanging prop counts as this much nearer than the others, in prop units.
const BACK_WALL_BIAS: i32 = 150;

/// A designer's settings for one room. By default none is set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomDetails {
    /// The room's name.
    pub name: Option<String>,
    /// What it is furnished as: a built-in purpose, or one that the kit or the recipe defines.
    pub purpose: Option<String>,
    /// The name of a kit to build this room from, in place of the dungeon's.
    pub kit: Option<String>,
    /// The seed of its furniture, in place of the dungeon's.
    pub dressing_seed: Option<u64>,
    /// Its light, in place of that of its purpose.
    pub light: Option<Light>,
    /// The cell that its centre counts as when its furniture is chosen, so that it keeps the same
    /// wherever it is moved.
    pub(crate) dressed_as: Option<Cell>,
    /// Whether automatic furniture is off, leaving only the level's [`props`](Level::props).
    pub is_furnished_by_hand: bool,
    /// Whether [`reroll`](crate::edit::reroll) keeps the room.
    pub is_pinned: bool,
    /// Whether it gets what only one room of its purpose has.
    pub is_showpiece: bool,
    /// For the boss room: whether rooms are meant to lie behind it, or behind other boss gates, and
    /// any kind of gate may seal it.
    pub leads_on: bool,
}

static DEFAULT_DETAILS: RoomDetails = RoomDetails {
    name: None,
    purpose: None,
    kit: None,
    dressing_seed: None,
    light: None,
    dressed_as: None,
    is_furnished_by_hand: false,
    is_pinned: false,
    is_showpiece: false,
    leads_on: false,
};

/// A prop that was placed by hand. Horizontal lengths are in thousandths of a cell, and vertical
/// ones in thousandths of a wall's height.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Prop {
    /// The floor cell that it stands in.
    pub cell: Cell,
    /// How far east and south of that cell's middle it is.
    #[serde(default)]
    pub offset: [i16; 2],
    /// Its rotation, anticlockwise from facing south. A hanging goes on its cell's nearest wall.
    #[serde(default)]
    pub degrees: i16,
    /// What it is: a built-in tag, or one that the kit or the recipe defines.
    pub tag: String,
    /// The name of its model. A kit that has none of that name uses another with the tag.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// Its width, height and depth. A substitute model is shrunk to fit this size.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<[u16; 3]>,
    /// Its height above the floor when it was placed. If not 0, it rests on whatever is below it.
    #[serde(default)]
    pub lift: u16,
}

/// A named place for a game to put something.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marker {
    /// Its floor cell.
    pub cell: Cell,
    /// What it is for, such as `enemy`. Many may have one name.
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Design {
    /// Sorted by cell.
    pub props: Vec<Prop>,
    /// The corridor cells that are furnished by hand, sorted.
    pub by_hand: Vec<Cell>,
    /// Sorted.
    pub markers: Vec<Marker>,
    /// Sorted by cell, and then by facing.
    pub finishes: Vec<Finish>,
    pub key_names: BTreeMap<KeyId, String>,
    pub story: Option<String>,
    /// The purposes and tags of the recipe.
    pub decor: Arc<Decor>,
}

impl Prop {
    /// The number of length units in a cell, or in a wall's height.
    pub(crate) const UNIT: f32 = 1000.0;
    pub(crate) const HALF_A_CELL: i16 = 500;

    /// Any model with this tag, in the middle of `cell`, looking south.
    pub fn new(tag: impl Into<String>, cell: Cell) -> Self {
        Self { cell, offset: [0; 2], degrees: 0, tag: tag.into(), model: None, size: None, lift: 0 }
    }

    /// Where it stands, in cells east and south of the middle of cell (0, 0).
    pub fn point(&self) -> glam::Vec2 {
        let offset = glam::Vec2::from(self.offset.map(f32::from)) / Self::UNIT;
        glam::Vec2::new(self.cell.x as f32, self.cell.y as f32) + offset
    }

    /// Moves the prop to another [`point`](Self::point).
    pub(crate) fn move_to(&mut self, point: glam::Vec2) {
        let middle = (point + 0.5).floor();
        self.cell = Cell::new(middle.x as i32, middle.y as i32);
        self.offset = ((point - middle) * Self::UNIT).round().as_i16vec2().into();
    }

    /// Turns the prop anticlockwise about a [`point`](Self::point).
    pub(crate) fn turn_about(&mut self, pivot: glam::Vec2, degrees: i16) {
        let turn = glam::Vec2::from_angle(-f32::from(degrees % 360).to_radians());
        self.degrees = (self.degrees % 360 + degrees % 360).rem_euclid(360);
        self.move_to(pivot + turn.rotate(self.point() - pivot));
    }

    pub(crate) fn is_in_its_cell(&self) -> bool {
        self.offset.iter().all(|along| (-Self::HALF_A_CELL..=Self::HALF_A_CELL).contains(along))
    }

    pub(crate) fn is_hanging(&self) -> bool {
        Tag::named(&self.tag) == Some(Tag::Hanging)
    }

    /// The direction that it faces, to the nearest quarter turn.
    pub(crate) fn facing(&self) -> Facing {
        let quarters = (i32::from(self.degrees) + 45).div_euclid(90).rem_euclid(4);
        (0..quarters).fold(Facing::South, |facing, _| facing.left())
    }

    pub(crate) fn look(&mut self, facing: Facing) {
        self.degrees = 90 * (Facing::South as i16 - facing as i16);
    }
}

impl Room {
    /// The designer's settings for this room.
    #[inline]
    pub fn details(&self) -> &RoomDetails {
        self.details.as_deref().unwrap_or(&DEFAULT_DETAILS)
    }

    /// The room's name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.details().name.as_deref()
    }

    /// Returns the previous details.
    pub(crate) fn set_details(&mut self, details: RoomDetails) -> RoomDetails {
        let new = (details != DEFAULT_DETAILS).then(|| Box::new(details));
        std::mem::replace(&mut self.details, new).map(|old| *old).unwrap_or_default()
    }
}

impl Level {
    /// The props that were placed by hand, in the reading order of their cells.
    pub fn props(&self) -> &[Prop] {
        &self.design.props
    }

    /// Every marker, in the reading order of their cells.
    pub fn markers(&self) -> &[Marker] {
        &self.design.markers
    }

    /// The name of the key with this id, if it is on this level and has one.
    pub fn key_name(&self, id: KeyId) -> Option<&str> {
        self.design.key_names.get(&id).map(String::as_str)
    }

    /// Whether the level has an arrangement of its own of this name.
    pub fn has_arrangement(&self, name: &str) -> bool {
        self.design.decor.arrangement(name).is_some()
    }

    /// The first room with this name.
    pub fn room_named(&self, name: &str) -> Option<&Room> {
        self.rooms.iter().find(|room| room.name() == Some(name))
    }

    /// The first note that is in `room`.
    pub fn note_of(&self, room: &Room) -> Option<&Note> {
        self.notes.iter().find(|note| self.room_of.get(note.cell) == Some(room.id.0))
    }

    /// The wall that `hanging` is on, if its cell has any.
    pub(crate) fn wall_of(&self, hanging: &Prop) -> Option<Side> {
        let [east, south] = hanging.offset.map(i32::from);
        let nearness = |wall: &Side| {
            let toward = Cell::default().step(wall.facing);
            let is_behind = wall.facing == hanging.facing().opposite();
            east * toward.x + south * toward.y + BACK_WALL_BIAS * i32::from(is_behind)
        };
        hanging.cell.sides().into_iter().filter(|&side| self.has_wall(side)).max_by_key(nearness)
    }

    pub(crate) fn props_in(&self, region: Region) -> impl Iterator<Item = &Prop> {
        let props = self.props();
        let from_first = &props[props.partition_point(|prop| prop.cell < region.min)..];
        let rows = from_first.iter().take_while(move |prop| prop.cell <= region.max);
        rows.filter(move |prop| region.contains(prop.cell))
    }

    /// The props in the room that holds `cell`, or else in that cell.
    pub(crate) fn props_with(&self, cell: Cell) -> impl Iterator<Item = &Prop> {
        let room = self.room_at(cell).map(|room| room.id);
        let is_with = move |prop: &&Prop| match room {
            Some(id) => self.room_of[prop.cell] == id.0,
            None => prop.cell == cell,
        };
        self.props().iter().filter(is_with)
    }

    /// Whether automatic furniture is off for the room at `cell`, or for that corridor cell.
    pub(crate) fn is_furnished_by_hand(&self, cell: Cell) -> bool {
        let in_room = self.room_at(cell).map(|room| room.details().is_furnished_by_hand);
        in_room.unwrap_or_else(|| self.design.by_hand.binary_search(&cell).is_ok())
    }

    /// As [`Self::dressing_cell`], for a cell of `room`, which may have been moved.
    pub(crate) fn dressing_cell_in(&self, room: Option<&Room>, cell: Cell) -> Cell {
        match room.and_then(|room| Some((room.center, room.details().dressed_as?))) {
            Some((center, then)) => then.offset(cell.x - center.x, cell.y - center.y),
            None => self.dressing_cell(cell),
        }
    }

    /// The seed of the furniture of `room`, or of the corridors.
    pub(crate) fn seed_of(&self, room: Option<&Room>) -> u64 {
        room.and_then(|room| room.details().dressing_seed).unwrap_or(self.dressing_seed)
    }
}
