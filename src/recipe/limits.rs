//! The limits on a recipe, and checks that reject at once what no seed could satisfy.

use super::flow::Flow;
use super::{Generator, Recipe, RecipeError, Setting};

/// The most cells that a layout may have along either side.
pub const MAX_SIDE: u32 = 4096;

/// The most levels that a dungeon may have.
pub const MAX_LEVELS: u32 = 16;

/// The most cells that a generated dungeon may have, over all its levels: four of the largest.
const MAX_CELLS: u64 = 4 * (MAX_SIDE as u64).pow(2);

/// The most bytes that a recipe file may have.
pub const MAX_BYTES: u64 = 1 << 20;

impl Recipe {
    /// Checks that the size is allowed and that the settings can fit in it.
    pub fn validate(&self) -> Result<(), RecipeError> {
        self.check_size()?;
        self.check_cells()?;
        if let Some(flow) = self.flow() {
            return flow.check_levels(self.effective(Setting::Levels)).map_err(RecipeError::Design);
        }
        let (width, height) = (self.width, self.height);
        let capacity = self.max_rooms();
        let (rooms, remedy) = match (self.generator, self.get(Setting::Rooms)) {
            (_, Some(rooms)) if capacity >= 2 => (rooms, "raise `rooms`"),
            (Generator::Lines, _) => (capacity, "raise `size` or `fill`, or lower `room-tile`"),
            _ => (capacity, "raise `size`"),
        };
        // A planar graph has at most 2n - 5 cycles, and the boss room is on none of them.
        let max_loops = (2 * rooms).saturating_sub(7);
        let in_all = rooms * self.effective(Setting::Levels);
        Err(RecipeError::Impossible(if capacity < 2 {
            format!("{width}x{height} cells have no space for a start and a boss room; {remedy}")
        } else if rooms > capacity {
            format!(
                "{rooms} rooms do not fit in {width}x{height} cells, which hold at most {capacity}; \
                 lower `rooms` or raise `size`"
            )
        } else if let Some(loops) = self.get(Setting::Loops).filter(|&loops| loops > max_loops) {
            format!("{rooms} rooms are too few for {loops} loops; lower `loops` or {remedy}")
        } else if let Some(locks) = self.get(Setting::Locks).filter(|&locks| locks >= in_all) {
            format!("{in_all} rooms are too few for {locks} locks; lower `locks` or {remedy}")
        } else {
            return Ok(());
        }))
    }

    /// The columns and rows of the coarse grid of `lines`, and how many of its tiles are rooms.
    pub(crate) fn tiles(&self) -> (u32, u32, u32) {
        let tile = self.effective(Setting::RoomTile);
        let (columns, rows) = (self.width / tile, self.height / tile);
        (columns, rows, (columns * rows * self.effective(Setting::Fill)).div_ceil(100))
    }

    fn check_size(&self) -> Result<(), RecipeError> {
        let min_side = match self.generator {
            Generator::Flow if (self.width, self.height) == (0, 0) => 0,
            Generator::Rooms | Generator::Lines | Generator::Flow => 4,
            Generator::Keep => 9,
            Generator::Caves => 12,
        };
        if [self.width, self.height].iter().all(|side| (min_side..=MAX_SIDE).contains(side)) {
            return Ok(());
        }
        Err(RecipeError::Value {
            key: "size",
            value: format!("{}x{}", self.width, self.height),
            expected: format!("from {min_side} to {MAX_SIDE} cells along each side"),
        })
    }

    fn check_cells(&self) -> Result<(), RecipeError> {
        let (width, height) = (self.width, self.height);
        // A flow takes only the levels that it needs.
        let levels = self.flow().map_or(self.effective(Setting::Levels), Flow::levels);
        match u64::from(levels) * u64::from(width * height) {
            ..=MAX_CELLS => Ok(()),
            cells => Err(RecipeError::Impossible(format!(
                "{levels} levels of {width}x{height} are {cells} cells, and the limit is \
                 {MAX_CELLS} in all; lower `levels` or `size`"
            ))),
        }
    }

    /// How many of the smallest rooms could be packed in.
    fn max_rooms(&self) -> u32 {
        match self.generator {
            Generator::Rooms => ((self.width - 1) / 4) * ((self.height - 1) / 4),
            Generator::Lines => self.tiles().2,
            Generator::Caves => (self.width / 6) * (self.height / 6),
            Generator::Keep => ((self.width - 2) / 2) * ((self.height - 2) / 2) * 3 / 4,
            Generator::Flow => super::flow::MAX_ROOMS as u32,
        }
    }
}
