//! Applies one edit to a whole layout, and records its inverse. Other levels are updated so that
//! all keep one size, one start, one boss, both ends of their stairs and a key for every lock.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::change::{Change, Changes};
use super::hangings::follow_walls;
use super::{
    DirtyRegions, Edit, EditError, MAX_ROOM_SIDE, RoomCopy, design, floor, gates, locks, passages,
    placing, relief, stairs, surface, walls,
};
use crate::layout::{
    BuildError, Cell, Gate, KeyId, Layout, Level, Region, RoomDetails, RoomId, RoomRole,
    dressing_seed_of,
};

/// The rock that is kept around a room that is placed, for its passages.
const MARGIN: i32 = 3;
/// The map grows west or north by this many cells at a time, so that it seldom has to.
const GROWTH: i32 = 8;
/// How far apart new rooms count as being, which deals each another purpose and other furniture.
const ROOMS_APART: i32 = 5;

/// One part of a transaction's inverse.
#[derive(Clone, Debug)]
pub(super) enum Entry {
    /// Changes to one level, to be made last to first.
    Changes(usize, Vec<Change>),
    PushLevel(Arc<Level>),
    PopLevel,
}

/// A transaction's inverse, and the regions that it has changed.
type Outcome = (Vec<Entry>, DirtyRegions);

/// A layout being changed, with the inverse and the dirty regions so far.
pub(super) struct Transaction<'a> {
    pub layout: &'a mut Layout,
    inverse: Vec<Entry>,
    dirty: DirtyRegions,
}

impl<'a> Transaction<'a> {
    fn new(layout: &'a mut Layout) -> Self {
        Self { layout, inverse: Vec::new(), dirty: Vec::new() }
    }

    /// Applies `edit` to `level`. If it fails, the layout is unchanged.
    pub fn run(layout: &'a mut Layout, level: usize, edit: Edit) -> Result<Outcome, EditError> {
        let mut transaction = Self::new(layout);
        // Changing a gate's settings never removes the key that it needed.
        let keeps_keys = matches!(edit, Edit::SetGate(_));
        let needed = if keeps_keys { BTreeSet::new() } else { transaction.needed_keys() };
        if let Err(refusal) = transaction.make(level, edit) {
            Self::replay(transaction.layout, transaction.inverse);
            return Err(refusal);
        }
        stairs::remove_orphan_flights(&mut transaction);
        transaction.repair_locks(&needed);
        transaction.straighten_faults();
        Ok((transaction.inverse, transaction.dirty))
    }

    /// Applies `entries` last to first, which reverses the transaction that recorded them.
    pub fn replay(layout: &'a mut Layout, entries: Vec<Entry>) -> Outcome {
        let mut transaction = Self::new(layout);
        for entry in entries.into_iter().rev() {
            match entry {
                Entry::Changes(level, all) => {
                    transaction.change(level, |changes| changes.make_all(all.into_iter().rev()))
                }
                Entry::PushLevel(level) => transaction.push_level(level),
                Entry::PopLevel => transaction.pop_level(),
            }
        }
        (transaction.inverse, transaction.dirty)
    }

    pub fn replace(layout: &'a mut Layout, new: Layout) -> Outcome {
        let pushes = new.levels.into_iter().rev().map(Entry::PushLevel);
        let entries = pushes.chain(std::iter::repeat_n(Entry::PopLevel, layout.count())).collect();
        Self::replay(layout, entries)
    }

    pub fn change<R>(&mut self, level: usize, change: impl FnOnce(&mut Changes) -> R) -> R {
        let mut changes = Changes::to(self.layout.level_mut(level));
        let result = change(&mut changes);
        let (inverse, regions) = changes.finish();
        if !inverse.is_empty() {
            self.inverse.push(Entry::Changes(level, inverse));
        }
        self.dirty.extend(regions.into_iter().map(|region| (level, region)));
        result
    }

    pub fn push_level(&mut self, level: Arc<Level>) {
        self.dirty.push((self.layout.count(), level.region().grown(1)));
        self.layout.levels.push(level);
        self.inverse.push(Entry::PopLevel);
    }

    fn pop_level(&mut self) {
        self.inverse.extend(self.layout.levels.pop().map(Entry::PushLevel));
    }

    fn make(&mut self, level: usize, edit: Edit) -> Result<(), EditError> {
        let all = 0..self.layout.count();
        match edit {
            Edit::AddRoom(bounds, shape, purpose) => {
                let bounds = self.make_space(Region::between(bounds.min, bounds.max))?;
                let nth = (self.layout[level].next_room_id().0 as i32).wrapping_add(1);
                let dressed_as = Some(Cell::new(nth.wrapping_mul(ROOMS_APART), 0));
                let purpose = purpose.as_deref().and_then(design::trimmed);
                let room = RoomCopy::new(
                    bounds,
                    shape,
                    RoomDetails { purpose, dressed_as, ..RoomDetails::default() },
                );
                self.move_walls(level, |changes| placing::add(changes, room))?
            }
            Edit::PasteRoom(room, corner, quarters) => {
                let corner = self.make_space(placed(room.bounds(), corner, quarters))?.min;
                self.move_walls(level, |changes| {
                    placing::add(changes, room.moved(corner, quarters))
                })?
            }
            Edit::MoveRoom(id, corner, quarters) => {
                let bounds = self.room_to_place(level, id)?.bounds();
                let corner = self.make_space(placed(bounds, corner, quarters))?.min;
                self.move_walls(level, |changes| {
                    placing::replace(changes, id, |room| room.moved(corner, quarters))
                })?
            }
            Edit::ReshapeRoom(id, bounds, shape) => {
                let shape = shape.or(self.room_to_place(level, id)?.shape());
                let bounds = self.make_space(Region::between(bounds.min, bounds.max))?;
                self.move_walls(level, |changes| {
                    placing::replace(changes, id, |room| room.stretched(bounds, shape))
                })?
            }
            Edit::RemoveRoom(id) => {
                self.layout[level].room(id).ok_or(EditError::NoSuchRoom(id))?;
                self.change(level, |changes| placing::remove(changes, id))?
            }
            Edit::Connect(from, to) => {
                self.move_walls(level, |changes| passages::connect(changes, from, to))?
            }
            Edit::Lock(side) => locks::lock(self, level, side)?,

            Edit::SetWater(cells, is_wet) => {
                self.change(level, |changes| surface::set_water(changes, cells, is_wet))
            }
            Edit::SetCave(cells, is_cave) => {
                self.change(level, |changes| surface::set_cave(changes, cells, is_cave))
            }
            Edit::ChooseFloor(cells, model) => {
                self.change(level, |changes| surface::choose_floor(changes, cells, model))
            }
            Edit::ChooseWall(sides, model) => {
                self.change(level, |changes| surface::choose_wall(changes, sides, model))
            }
            Edit::SetTorch(wall, hangs) => {
                self.change(level, |changes| surface::set_torch(changes, wall, hangs))?
            }
            Edit::SetTitle(title) => {
                let new = Some(design::trimmed(&title))
                    .filter(|new| new.as_deref() != self.layout[0].title());
                self.change(0, |changes| changes.make_all(new.map(Change::Title)))
            }
            Edit::SetStory(story) => {
                let new = Some(design::trimmed(&story))
                    .filter(|new| new.as_deref() != self.layout[0].story());
                self.change(0, |changes| changes.make_all(new.map(Change::Story)))
            }
            Edit::SaveArrangement(name, props) => {
                for level in all {
                    self.change(level, |changes| design::save_arrangement(changes, &name, &props))?;
                }
            }

            Edit::Paint(cells) => self.move_walls(level, |changes| floor::paint(changes, cells))?,
            Edit::Erase(cells) => self.change(level, |changes| floor::erase(changes, cells))?,
            Edit::Grow(region) => self.grow(region)?,
            Edit::SetHeight(cells, height) => {
                self.change(level, |changes| relief::set_height(changes, cells, height))?
            }
            Edit::DrawWalls(sides, kind) => {
                self.move_walls(level, |changes| walls::draw(changes, sides, kind))?
            }
            Edit::EraseWalls(sides) => {
                self.move_walls(level, |changes| walls::erase(changes, sides))
            }

            Edit::ToggleGate(cell) => self.change(level, |changes| gates::toggle(changes, cell))?,
            Edit::ToggleGateOn(side) => {
                self.move_walls(level, |changes| walls::toggle_gate(changes, side))?
            }
            Edit::ToggleSecret(cell) => {
                self.change(level, |changes| gates::toggle_secret(changes, cell))?
            }
            Edit::SetGate(Gate { key: Some(id), .. })
                if !self.layout.iter().any(|level| level.has_key(id)) =>
            {
                return Err(BuildError::NoSuchKey(id).into());
            }
            Edit::SetGate(gate) => self.change(level, |changes| gates::set(changes, gate))?,
            Edit::PlaceKey(id, cell, name) => self.place_key(level, id, cell, name)?,
            Edit::RemoveKey(id) if !self.layout.iter().any(|level| level.has_key(id)) => {
                return Err(BuildError::NoSuchKey(id).into());
            }
            Edit::RemoveKey(id) => {
                all.for_each(|level| self.change(level, |changes| gates::remove_lock(changes, id)))
            }

            Edit::SetStart(id) => {
                self.change_room(level, id, |changes| gates::set_start(changes, id))?;
                self.take_role_from_others(level, RoomRole::Start);
            }
            Edit::SetBoss(id) => {
                self.change_room(level, id, |changes| gates::set_boss(changes, id))?;
                self.take_role_from_others(level, RoomRole::Boss);
            }
            Edit::Describe(id, details) => {
                self.change_room(level, id, |changes| design::describe(changes, id, details))?
            }
            Edit::Redress(id, seed) => {
                self.change_room(level, id, |changes| design::redress(changes, id, seed))?
            }
            Edit::Refurnish(seed) => {
                for level in all {
                    let seed = dressing_seed_of(level, seed);
                    self.change(level, |changes| design::refurnish(changes, seed));
                }
            }
            Edit::Furnish(cell, props) => {
                self.change(level, |changes| design::furnish(changes, cell, props))?
            }
            Edit::WriteNote(cell, text) => {
                self.change(level, |changes| design::write_note(changes, cell, &text))?
            }
            Edit::SetMarkers(cell, names) => {
                self.change(level, |changes| design::set_markers(changes, cell, names))?
            }

            Edit::AddLevel => stairs::add_level(self)?,
            Edit::RemoveLevel if self.layout.count() == 1 => return Err(EditError::NoFloorLeft),
            Edit::RemoveLevel => self.pop_level(),
            Edit::AddStairs(from) => stairs::add(self, level, from)?,
            Edit::RemoveStairs(cell) => {
                let flight = self.layout[level].flight_at(cell).ok_or(EditError::NoStairs(cell))?;
                self.change(level, |changes| relief::remove_flight(changes, flight));
            }
        }
        Ok(())
    }

    fn grow(&mut self, region: Region) -> Result<(), EditError> {
        (0..self.layout.count())
            .try_for_each(|level| self.change(level, |changes| floor::grow(changes, region)))
    }

    /// Grows the map if a room in `bounds` would not be inside its outer ring. Returns `bounds` in the
    /// coordinates that the map then has.
    fn make_space(&mut self, bounds: Region) -> Result<Region, EditError> {
        check_size(bounds)?;
        let (map, wanted) = (self.layout[0].region(), bounds.grown(MARGIN));
        if bounds.intersection(map.grown(-1)) == Some(bounds) {
            return Ok(bounds);
        }
        let rounded = |edge: i32| edge.min(0).div_euclid(GROWTH) * GROWTH;
        let min = Cell::new(rounded(wanted.min.x), rounded(wanted.min.y));
        self.grow(Region::between(min, wanted.max))?;
        Ok(Region {
            min: bounds.min.offset(-min.x, -min.y),
            max: bounds.max.offset(-min.x, -min.y),
        })
    }

    fn room_to_place(&self, level: usize, id: RoomId) -> Result<RoomCopy, EditError> {
        let room = self.layout[level].room(id).ok_or(EditError::NoSuchRoom(id))?;
        Region::around(room.cells.iter().copied()).map_or(Ok(()), check_size)?;
        Ok(RoomCopy::of(&self.layout[level], room))
    }

    /// Applies a change that may move walls, and moves the props that hang on them.
    fn move_walls<R>(&mut self, level: usize, change: impl FnOnce(&mut Changes) -> R) -> R {
        self.change(level, |changes| follow_walls(changes, change))
    }

    fn change_room(
        &mut self,
        level: usize,
        id: RoomId,
        change: impl FnOnce(&mut Changes),
    ) -> Result<(), EditError> {
        self.layout[level].room(id).ok_or(EditError::NoSuchRoom(id))?;
        self.change(level, change);
        Ok(())
    }

    fn take_role_from_others(&mut self, level: usize, role: RoomRole) {
        for other in (0..self.layout.count()).filter(|&other| other != level) {
            self.change(other, |changes| gates::clear_role(changes, role));
        }
    }

    /// A key that comes from another level keeps its name, unless it is given one.
    fn place_key(
        &mut self,
        level: usize,
        id: KeyId,
        cell: Cell,
        name: Option<String>,
    ) -> Result<(), EditError> {
        let name =
            name.or_else(|| self.layout.iter().find_map(|level| Some(level.key_name(id)?.into())));
        self.change(level, |changes| design::place_key(changes, id, cell, name))?;
        for other in 0..self.layout.count() {
            if other != level && self.layout[other].has_key(id) {
                self.change(other, |changes| changes.make(Change::Key(id, None)));
            }
        }
        Ok(())
    }

    /// Slanted walls give way to what has been built beside them.
    fn straighten_faults(&mut self) {
        for (level, region) in self.dirty.clone() {
            if self.layout.get(level).is_some_and(|level| !level.is_square()) {
                self.change(level, |changes| changes.straighten_faults(region));
            }
        }
    }

    fn needed_keys(&self) -> BTreeSet<KeyId> {
        self.layout.iter().flat_map(Level::gates).filter_map(|gate| gate.key).collect()
    }

    /// Unlocks the gates whose key has gone, and removes the keys that have just lost their last gate.
    fn repair_locks(&mut self, were_needed: &BTreeSet<KeyId>) {
        let existing =
            BTreeSet::from_iter(self.layout.iter().flat_map(Level::keys).map(|key| key.id));
        let needed = self.needed_keys();
        let spare = were_needed.difference(&needed).filter(|id| existing.contains(id));
        for &id in needed.difference(&existing).chain(spare) {
            for level in 0..self.layout.count() {
                self.change(level, |changes| gates::remove_lock(changes, id));
            }
        }
    }
}

fn check_size(Region { min, max }: Region) -> Result<(), EditError> {
    let across = min.x.abs_diff(max.x).max(min.y.abs_diff(max.y));
    (across < MAX_ROOM_SIDE as u32).then_some(()).ok_or(EditError::RoomTooLarge)
}

/// The rectangle that `bounds` becomes when it is turned by quarters, and moved to `corner`.
fn placed(bounds: Region, corner: Cell, quarters: u8) -> Region {
    let (across, down) = (bounds.width() - 1, bounds.height() - 1);
    let max = if quarters.is_multiple_of(2) {
        corner.offset(across, down)
    } else {
        corner.offset(down, across)
    };
    Region { min: corner, max }
}
