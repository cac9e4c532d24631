//! A dungeon of several levels, which share one grid and are joined by stairs.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BuildError, Cell, Facing, Flight, Layout, Side, Slope};
use crate::recipe::{MAX_LEVELS, Recipe};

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
    /// The lower one.
    pub bottom: Place,
}

impl Stairs {
    /// The stairs between two landings.
    pub fn new(top: Place, bottom: Place) -> Self {
        Self { top, bottom }
    }

    /// As their upper level has them, if they are straight and join neighbouring levels.
    pub(crate) fn flight(self) -> Result<Flight, LevelsError> {
        let (top, bottom) = (self.top.cell, self.bottom.cell);
        let apart = top.x.abs_diff(bottom.x).max(top.y.abs_diff(bottom.y));
        let length = u8::try_from(apart.saturating_sub(1)).unwrap_or(u8::MAX);
        let toward = |facing: &Facing| {
            let delta = (bottom.x.cmp(&top.x) as i32, bottom.y.cmp(&top.y) as i32);
            facing.delta() == delta
        };
        if self.top.level.checked_add(1) != Some(self.bottom.level) {
            return Err(LevelsError::NotNeighbours(self));
        }
        let facing = Facing::ALL.into_iter().find(toward).ok_or(LevelsError::NotInLine(self))?;
        Ok(Flight::new(top.side(facing), length, Slope::Down).joined(true))
    }
}

/// Why layouts cannot be stacked, or stairs cannot join them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelsError {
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
        /// The one that was named.
        level: usize,
        /// The lowest that there is.
        last: usize,
    },
    /// Stairs go down by one level.
    #[error("stairs go down one level, and these go from level {} to {}", .0.top.level, .0.bottom.level)]
    NotNeighbours(Stairs),
    /// Stairs are straight.
    #[error("the landings {} and {} are not in one row or column", .0.top.cell, .0.bottom.cell)]
    NotInLine(Stairs),
    /// One of the two levels has no place for the flight.
    #[error("on level {0}, {1}")]
    Flight(usize, BuildError),
}

/// The levels of one dungeon, from the top down. Index it by the level. Cloning one is cheap.
///
/// Key ids are shared by all levels, so a key on one may open a gate on another. The top level has
/// the title, the recipe and the saved kit.
///
/// ```
/// use undercroft::generate::generate_levels;
/// use undercroft::layout::Steps;
/// use undercroft::recipe::{Recipe, Setting};
///
/// let mut recipe = Recipe::default();
/// recipe.set(Setting::Levels, Some(3))?;
/// let levels = generate_levels(&recipe)?;
/// let (start, boss) = (levels.start().unwrap(), levels.boss().unwrap());
/// assert_eq!((start.level, boss.level), (0, 2));
/// assert!(levels.shortest_path(start, boss, Steps::Orthogonal).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Levels {
    /// They are of one size, and each flight that is joined has its other end in the next.
    pub(crate) layouts: Vec<Arc<Layout>>,
}

impl From<Layout> for Levels {
    fn from(layout: Layout) -> Self {
        Self::stack(vec![Arc::new(layout)])
    }
}

impl Index<usize> for Levels {
    type Output = Layout;

    fn index(&self, level: usize) -> &Layout {
        &self.layouts[level]
    }
}

impl Levels {
    /// Stacks layouts of one size, top first. Flights that line up become stairs.
    pub fn new(layouts: impl IntoIterator<Item: Into<Arc<Layout>>>) -> Result<Self, LevelsError> {
        let layouts = Vec::from_iter(layouts.into_iter().map(Into::into));
        if !(1..=MAX_LEVELS as usize).contains(&layouts.len()) {
            return Err(LevelsError::Count(layouts.len()));
        }
        match layouts.iter().position(|layout| layout.region() != layouts[0].region()) {
            Some(odd) => Err(LevelsError::Size(odd)),
            None => Ok(Self::stack(layouts)),
        }
    }

    fn stack(layouts: Vec<Arc<Layout>>) -> Self {
        let mut levels = Self { layouts };
        for level in 0..levels.count() {
            for flight in levels[level].flights.clone() {
                let other = flight.leads_to(level).and_then(|other| levels.get(other));
                let is_its_end = |it: &Flight| it.joined(flight.is_joined) == flight.other_end();
                let lines_up = other.is_some_and(|other| other.flights.iter().any(is_its_end));
                if flight.is_joined != lines_up {
                    levels.layout_mut(level).set_flight(flight.joined(lines_up), true);
                }
            }
        }
        levels
    }

    /// How many levels there are. It is at least one.
    pub fn count(&self) -> usize {
        self.layouts.len()
    }

    /// One level, if there is such.
    pub fn get(&self, level: usize) -> Option<&Layout> {
        self.layouts.get(level).map(Arc::as_ref)
    }

    /// Every level, from the top down.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Layout> + ExactSizeIterator + Clone {
        self.layouts.iter().map(Arc::as_ref)
    }

    /// One level as a layout that stands by itself: its stairs lead out, and a gate whose key lies
    /// on another level needs none.
    pub fn alone(&self, level: usize) -> Result<Layout, LevelsError> {
        let mut layout = self.known(level)?.clone();
        layout.flights.iter_mut().for_each(|flight| flight.is_joined = false);
        let own = layout.keys.clone();
        for gate in layout.gates.iter_mut() {
            gate.key.take_if(|id| own.binary_search_by_key(id, |key| key.id).is_err());
        }
        layout.recipe.take_if(|_| self.count() > 1);
        (layout.kit, layout.squares_per_cell) = (self[0].kit.clone(), self[0].squares_per_cell);
        Ok(layout)
    }

    /// All the stairs, from the top down.
    pub fn stairs(&self) -> impl Iterator<Item = Stairs> {
        self.iter().enumerate().flat_map(|(level, layout)| {
            let down = layout.flights.iter().filter(|it| it.is_well());
            down.map(move |it| Stairs::new(it.landing.on(level), it.end().on(level + 1)))
        })
    }

    /// Joins two levels. The cells between the landings may be floor or rock, on either level. They
    /// become corridor, and what was rock keeps its walls.
    pub fn add_stairs(&mut self, stairs: Stairs) -> Result<(), LevelsError> {
        let down = stairs.flight()?;
        let ends = [(stairs.top.level, down), (stairs.bottom.level, down.other_end())];
        for (level, flight) in ends {
            self.known(level)?.check_flight(flight).map_err(|it| LevelsError::Flight(level, it))?;
        }
        ends.into_iter().for_each(|(level, flight)| self.layout_mut(level).add_flight(flight));
        Ok(())
    }

    /// Where play begins: the start room's centre or, without one, the top level's first floor.
    pub fn start(&self) -> Option<Place> {
        start_of(&self.all())
    }

    /// The centre of the boss room, if there is one.
    pub fn boss(&self) -> Option<Place> {
        let mut levels = self.iter().enumerate().rev();
        levels.find_map(|(level, layout)| Some(layout.boss_room()?.center.on(level)))
    }

    /// The recipe that they were generated from, if they were.
    pub fn recipe(&self) -> Option<&Recipe> {
        self[0].recipe()
    }

    /// Opens or closes the gate on one side of one level. Returns whether there is one.
    pub fn set_gate_open(&mut self, level: usize, side: Side, open: bool) -> bool {
        level < self.count() && self.layout_mut(level).set_gate_open(side, open)
    }

    /// Opens or closes every gate.
    pub fn set_all_gates_open(&mut self, open: bool) {
        (0..self.count()).for_each(|level| self.layout_mut(level).set_all_gates_open(open));
    }

    /// Furnishes them afresh. The top level takes this seed, and each other one that follows from it.
    pub fn set_dressing_seed(&mut self, seed: u64) {
        for level in 0..self.count() {
            self.layout_mut(level).set_dressing_seed(dressing_seed_of(level, seed));
        }
    }

    pub(crate) fn known(&self, level: usize) -> Result<&Layout, LevelsError> {
        self.get(level).ok_or(LevelsError::NoSuchLevel { level, last: self.count() - 1 })
    }

    pub(crate) fn layout_mut(&mut self, level: usize) -> &mut Layout {
        Arc::make_mut(&mut self.layouts[level])
    }

    /// The form in which one layout and several can be asked the same things.
    pub(crate) fn all(&self) -> Vec<&Layout> {
        self.iter().collect()
    }

    /// Its one layout, or else how many it has.
    pub(crate) fn into_only(mut self) -> Result<Layout, usize> {
        match self.count() {
            1 => Ok(Arc::unwrap_or_clone(self.layouts.remove(0))),
            several => Err(several),
        }
    }
}

impl Flight {
    /// The level at its other end, for a flight of `level`.
    pub(crate) fn leads_to(self, level: usize) -> Option<usize> {
        if self.slope == Slope::Up { level.checked_sub(1) } else { Some(level + 1) }
    }
}

pub(super) fn start_of(levels: &[&Layout]) -> Option<Place> {
    let level = levels.iter().position(|layout| layout.start_room().is_some()).unwrap_or(0);
    Some(levels[level].start()?.on(level))
}

/// Levels of neighbouring seeds must not share their furniture, so these are far apart.
pub(crate) fn dressing_seed_of(level: usize, seed: u64) -> u64 {
    seed.wrapping_add((level as u64) << 32)
}
