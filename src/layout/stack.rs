//! A dungeon as a stack of levels, which share one grid and are joined by stairs.

use std::fmt;
use std::ops::{Deref, Index};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BuildError, Cell, Facing, Flight, Gate, Level, Region, Room, RoomRole, Side, Slope};
use crate::recipe::MAX_LEVELS;

/// A cell of one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    /// The level. The top one is 0.
    pub level: usize,
    /// The cell.
    pub cell: Cell,
}

impl Cell {
    /// This cell, on one level.
    pub const fn on(self, level: usize) -> Place {
        Place { level, cell: self }
    }
}

/// A bare cell means that cell of the top level.
impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        cell.on(0)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on level {}", self.cell, self.level)
    }
}

/// A straight flight between two landings on neighbouring levels. It covers the cells between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stairs {
    /// The upper landing.
    pub top: Place,
    /// The lower landing.
    pub bottom: Place,
}

impl Stairs {
    /// The stairs between two landings.
    pub fn new(top: Place, bottom: Place) -> Self {
        Self { top, bottom }
    }

    /// The upper level's flight. Fails unless the stairs are straight and join neighbouring levels.
    pub(crate) fn flight(self) -> Result<Flight, LevelError> {
        let (top, bottom) = (self.top.cell, self.bottom.cell);
        let apart = top.x.abs_diff(bottom.x).max(top.y.abs_diff(bottom.y));
        let length = u8::try_from(apart.saturating_sub(1)).unwrap_or(u8::MAX);
        let delta = (bottom.x.cmp(&top.x) as i32, bottom.y.cmp(&top.y) as i32);
        let toward = |facing: &Facing| facing.delta() == delta;
        if self.top.level.checked_add(1) != Some(self.bottom.level) {
            return Err(LevelError::NotNeighbours(self));
        }
        let facing = Facing::ALL.into_iter().find(toward).ok_or(LevelError::NotInLine(self))?;
        Ok(Flight::new(top.side(facing), length, Slope::Down).joined(true))
    }
}

/// Why levels cannot be stacked, or stairs cannot join them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// There are no levels, or too many.
    #[error("a dungeon has from 1 to {MAX_LEVELS} levels, not {0}")]
    Count(usize),
    /// All levels share one grid.
    #[error("level {0} is not as wide and as high as level 0; all levels share one grid")]
    Size(usize),
    /// The dungeon has no such level.
    #[error("there is no level {level}; they are numbered from 0, the top, to {last}")]
    #[non_exhaustive]
    NoSuchLevel {
        /// The level that was asked for.
        level: usize,
        /// The index of the lowest level.
        last: usize,
    },
    /// Stairs go down by one level.
    #[error("stairs go down one level, and these go from level {} to {}", .0.top.level, .0.bottom.level)]
    NotNeighbours(Stairs),
    /// Stairs are straight.
    #[error("the landings {} and {} are not in one row or column", .0.top.cell, .0.bottom.cell)]
    NotInLine(Stairs),
    /// The flight does not fit on one of the two levels.
    #[error("on level {0}, {1}")]
    Flight(usize, BuildError),
}

/// A dungeon: one or more [`Level`]s on one grid, from the top down. Cloning one is cheap.
///
/// Its own methods cover the whole dungeon, and take [`Place`]s. Methods about cells are on a
/// level, as in `layout[1].wall_edges()`. Most dungeons have only one level, so a layout
/// dereferences to its top one: `layout.wall_edges()` is `layout[0].wall_edges()`.
///
/// Key ids are shared by all levels, so a key on one may open a gate on another. The top level has
/// the title, the recipe and the saved kit.
///
/// ```
/// use undercroft::generate::generate;
/// use undercroft::layout::Steps;
/// use undercroft::recipe::{Recipe, Setting};
///
/// let mut recipe = Recipe::default();
/// recipe.set(Setting::Levels, Some(3))?;
/// let layout = generate(&recipe)?;
/// let (start, boss) = (layout.start().unwrap(), layout.boss().unwrap());
/// assert_eq!((start.level, boss.level), (0, 2));
/// assert!(layout.shortest_path(start, boss, Steps::Orthogonal).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// All of one size. A flight that `is_joined` has a twin on the level that it leads to.
    pub(crate) levels: Vec<Arc<Level>>,
}

impl From<Level> for Layout {
    fn from(level: Level) -> Self {
        Self::stack(vec![Arc::new(level)])
    }
}

impl Deref for Layout {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.levels[0]
    }
}

impl Index<usize> for Layout {
    type Output = Level;

    fn index(&self, level: usize) -> &Level {
        &self.levels[level]
    }
}

impl Layout {
    /// A map to draw on: rock, but for a small start room in the middle.
    pub fn blank() -> Self {
        let mut level = Level::new(21, 17).expect("the size is valid");
        level.add_rectangle(RoomRole::Start, Region::from(Cell::new(10, 8)).grown(1));
        level.into()
    }

    /// Stacks levels of one size, top first. Flights that line up become stairs.
    pub fn of(levels: impl IntoIterator<Item: Into<Arc<Level>>>) -> Result<Self, LevelError> {
        let levels = Vec::from_iter(levels.into_iter().map(Into::into));
        if !(1..=MAX_LEVELS as usize).contains(&levels.len()) {
            return Err(LevelError::Count(levels.len()));
        }
        match levels.iter().position(|level| level.region() != levels[0].region()) {
            Some(odd) => Err(LevelError::Size(odd)),
            None => Ok(Self::stack(levels)),
        }
    }

    fn stack(levels: Vec<Arc<Level>>) -> Self {
        let mut layout = Self { levels };
        for level in 0..layout.count() {
            for flight in layout[level].flights.clone() {
                let other = flight.leads_to(level).and_then(|other| layout.get(other));
                let is_its_end = |end: &Flight| end.joined(flight.is_joined) == flight.other_end();
                let lines_up = other.is_some_and(|other| other.flights.iter().any(is_its_end));
                if flight.is_joined != lines_up {
                    layout.level_mut(level).set_flight(flight.joined(lines_up), true);
                }
            }
        }
        layout
    }

    /// How many levels there are. It is at least one.
    pub fn count(&self) -> usize {
        self.levels.len()
    }

    /// The level with this index, if there is one.
    pub fn get(&self, level: usize) -> Option<&Level> {
        self.levels.get(level).map(Arc::as_ref)
    }

    /// Every level, from the top down.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Level> + ExactSizeIterator + Clone {
        self.levels.iter().map(Arc::as_ref)
    }

    /// One level as a dungeon of its own: its stairs lead out, and a gate whose key lies on another
    /// level needs none.
    pub fn alone(&self, level: usize) -> Result<Self, LevelError> {
        let mut alone = self.known(level)?.clone().detached();
        alone.recipe.take_if(|_| self.count() > 1);
        (alone.kit, alone.squares_per_cell) = (self[0].kit.clone(), self[0].squares_per_cell);
        Ok(alone.into())
    }

    /// All the stairs, from the top down.
    pub fn stairs(&self) -> impl Iterator<Item = Stairs> {
        self.iter().enumerate().flat_map(|(index, level)| {
            let wells = level.flights.iter().filter(|flight| flight.is_well());
            wells.map(move |well| Stairs::new(well.landing.on(index), well.end().on(index + 1)))
        })
    }

    /// Joins two levels. The cells between the landings may be floor or rock, on either level. They
    /// become corridor, and what was rock keeps its walls.
    pub fn add_stairs(&mut self, stairs: Stairs) -> Result<(), LevelError> {
        let down = stairs.flight()?;
        let ends = [(stairs.top.level, down), (stairs.bottom.level, down.other_end())];
        for (level, flight) in ends {
            let fits = self.known(level)?.check_flight(flight);
            fits.map_err(|why| LevelError::Flight(level, why))?;
        }
        self.level_mut(stairs.top.level).add_flight(down);
        self.level_mut(stairs.bottom.level).add_flight(down.other_end());
        Ok(())
    }

    /// Where play begins: the start room's centre or, without one, the top level's first floor.
    pub fn start(&self) -> Option<Place> {
        let level = self.iter().position(|level| level.start_room().is_some()).unwrap_or(0);
        Some(self[level].start()?.on(level))
    }

    /// The centre of the boss room, if there is one.
    pub fn boss(&self) -> Option<Place> {
        let mut upward = self.iter().enumerate().rev();
        upward.find_map(|(index, level)| Some(level.boss_room()?.center.on(index)))
    }

    /// The room that `place` is in. Corridor and rock are in none.
    pub fn room_at(&self, place: impl Into<Place>) -> Option<&Room> {
        let Place { level, cell } = place.into();
        self.get(level)?.room_at(cell)
    }

    /// Whether there is a boss room, and every way into it is closed.
    pub fn is_boss_sealed(&self) -> bool {
        self.iter().any(Level::is_boss_sealed)
    }

    /// Opens or closes the gate on one side of one level. Returns whether there is one.
    pub fn set_gate_open(&mut self, level: usize, side: Side, open: bool) -> bool {
        level < self.count() && self.level_mut(level).set_gate_open(side, open)
    }

    /// Opens or closes every gate.
    pub fn set_all_gates_open(&mut self, open: bool) {
        for level in &mut self.levels {
            Arc::make_mut(level).set_all_gates_open(open);
        }
    }

    /// Changes piece variants and props. The top level takes this seed, and others derive theirs.
    pub fn set_dressing_seed(&mut self, seed: u64) {
        for level in 0..self.count() {
            self.level_mut(level).set_dressing_seed(dressing_seed_of(level, seed));
        }
    }

    /// Every gate of every level, with the index of that level.
    pub(crate) fn gates_with_levels(&self) -> impl Iterator<Item = (usize, &Gate)> + Clone {
        self.iter()
            .enumerate()
            .flat_map(|(index, level)| level.gates.iter().map(move |gate| (index, gate)))
    }

    /// The same cell on the other level, if `place` is on stairs, which exist on both.
    pub(super) fn across_stairs(&self, Place { level, cell }: Place) -> Option<Place> {
        let stairs = self[level].flight_at(cell).filter(|flight| flight.is_joined)?;
        Some(cell.on(stairs.leads_to(level)?))
    }

    /// The level with this index, or the error for a level that does not exist.
    pub(crate) fn known(&self, level: usize) -> Result<&Level, LevelError> {
        self.get(level).ok_or(LevelError::NoSuchLevel { level, last: self.count() - 1 })
    }

    pub(crate) fn level_mut(&mut self, level: usize) -> &mut Level {
        Arc::make_mut(&mut self.levels[level])
    }
}

impl Level {
    /// This level by itself: its stairs lead outside, and gates need no key from another level.
    pub(crate) fn detached(mut self) -> Self {
        for flight in &mut self.flights {
            flight.is_joined = false;
        }
        for gate in self.gates.iter_mut() {
            gate.key.take_if(|id| self.keys.binary_search_by_key(id, |key| key.id).is_err());
        }
        self
    }
}

impl Flight {
    /// The level at its other end, for a flight of `level`.
    pub(crate) fn leads_to(self, level: usize) -> Option<usize> {
        if self.slope == Slope::Up { level.checked_sub(1) } else { Some(level + 1) }
    }
}

/// A level's seed. The offsets are large so that level 1 of one seed is not level 0 of the next.
pub(crate) fn dressing_seed_of(level: usize, seed: u64) -> u64 {
    seed.wrapping_add((level as u64) << 32)
}
