//! The dungeon that the players' files hold. Its edges, its levels and its seed tell nothing of
//! what was left out, and its rooms look as the master's do.

use super::{ExportError, look};
use crate::assembly;
use crate::kit::Kit;
use crate::layout::{Cell, Layout, Levels, Region, Room, RoomRole};

/// What the players know of a dungeon.
pub(super) struct Known<'a> {
    master: &'a Levels,
    /// The levels of which they know anything, with their plot, on the master's grid.
    levels: Levels,
    /// The master's number for each of those.
    numbers: Vec<usize>,
}

/// The players' levels, to place pieces in. Pieces are chosen by their cells, so these keep the
/// master's grid.
pub(super) struct Furnished {
    pub levels: Levels,
    /// The part of that grid which is the players' map.
    pub region: Region,
}

impl<'a> Known<'a> {
    pub fn of(master: &'a Levels) -> Self {
        let mut levels = master.without_secrets();
        let has_floor = |&level: &usize| levels[level].start().is_some();
        let mut numbers = Vec::from_iter((0..levels.count()).filter(has_floor));
        numbers.extend(numbers.is_empty().then_some(0));
        levels.layouts = numbers.iter().map(|&level| levels.layouts[level].clone()).collect();
        let top = levels.layout_mut(0);
        top.title = top.title.take().or(master[0].title.clone());
        (top.kit, top.squares_per_cell) = (master[0].kit.clone(), master[0].squares_per_cell);
        Self { master, levels, numbers }
    }

    /// Their number for the master's `level`.
    pub fn level(&self, level: usize) -> Result<usize, ExportError> {
        self.master.known(level)?;
        self.numbers.binary_search(&level).map_err(|_| ExportError::SecretLevel(level))
    }

    /// What is written of it. Rooms are of use only to one who has their furniture.
    pub fn written(&self, has_rooms: bool) -> Levels {
        let (mut written, region) = (self.levels.clone(), self.region());
        for level in 0..written.count() {
            let layout = written.layout_mut(level);
            layout.forget_the_plot();
            layout.forget_the_dressing();
            if !has_rooms {
                layout.forget_rooms();
            }
            layout.set_bounds(region);
        }
        written
    }

    /// For pieces that are written or photographed apart from their layout.
    pub fn furnished(&self, kit: &Kit, options: assembly::Options) -> Furnished {
        let levels = self.furnish(Cell::default(), kit, options);
        Furnished { levels, region: self.region() }
    }

    /// For a GLB, whose nodes tell their cells. It has no edges, but where
    /// secrets lay to the north or the west, the rest moves up, so that no gap shows at its origin.
    pub fn modelled(&self, kit: &Kit, options: assembly::Options) -> Levels {
        let [all, known] = [self.master, &self.levels].map(|levels| floor_of(levels).min);
        self.furnish(known.offset(-all.x, -all.y), kit, options)
    }

    /// The floor of all the levels, with one cell of rock round it.
    fn region(&self) -> Region {
        let whole = self.levels[0].region();
        floor_of(&self.levels).grown(1).intersection(whole).unwrap_or(whole)
    }

    /// The master's cell `corner` becomes (0, 0). The start keeps its role, and with it the way in.
    fn furnish(&self, corner: Cell, kit: &Kit, options: assembly::Options) -> Levels {
        let mut levels = self.levels.clone();
        for (level, &number) in self.numbers.iter().enumerate() {
            let layout = levels.layout_mut(level);
            look::state_purposes(layout, &self.master[number], kit);
            let (model, is_moved) = (layout.clone(), corner != Cell::default());
            layout.forget_the_plot();
            if let Some(start) = model.start_room() {
                layout.rooms[start.id.index()].role = RoomRole::Start;
            }
            if is_moved {
                layout.set_bounds(Region { min: corner, ..model.region() });
            }
            let is_copied = |room: &Room| is_moved || look::has_a_plot(&model, room);
            let moved = |cell: Cell| cell.offset(-corner.x, -corner.y);
            look::copy((layout, &model), moved, is_copied, (kit, options));
        }
        levels
    }
}

/// The rectangle round the floor of all the levels.
fn floor_of(levels: &Levels) -> Region {
    Region::around(levels.iter().flat_map(Layout::floor_cells)).unwrap_or(levels[0].region())
}

/// As [`Levels::for_players`], to be shown in `kit`: each room has the floor and the furniture that
/// it has in `levels`. Cells and levels keep their places.
pub fn furnished_for_players(levels: &Levels, kit: &Kit, options: assembly::Options) -> Levels {
    let seen = levels.without_secrets();
    let last = seen.iter().rposition(|layout| layout.start().is_some()).unwrap_or(0);
    let mut known = Known { master: levels, levels: seen, numbers: (0..=last).collect() };
    known.levels.layouts.truncate(last + 1);
    known.furnish(Cell::default(), kit, options)
}
