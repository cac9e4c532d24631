//! The dungeon that the players' files hold. Its bounds, its levels and its seed reveal nothing of
//! the secrets that were left out, and its rooms look as they do in the game master's version.

use super::{ExportError, look};
use crate::assembly;
use crate::kit::Kit;
use crate::layout::{Cell, Layout, Level, Region, Room, RoomRole};

/// What the players know of a dungeon.
pub(super) struct PlayerView<'a> {
    master: &'a Layout,
    /// The levels that they know of, still with roles, keys and locks, on the full map's grid.
    layout: Layout,
    /// The number of each of those levels in `master`.
    numbers: Vec<usize>,
}

/// The players' layout, for placing pieces in. Pieces are chosen by their cells, so it keeps the
/// full map's grid.
pub(super) struct Furnished {
    pub layout: Layout,
    /// The part of that grid which is the players' map.
    pub region: Region,
}

impl<'a> PlayerView<'a> {
    pub fn of(master: &'a Layout) -> Self {
        let mut layout = master.without_secrets();
        let has_floor = |&level: &usize| layout[level].start().is_some();
        let mut numbers = Vec::from_iter((0..layout.count()).filter(has_floor));
        numbers.extend(numbers.is_empty().then_some(0));
        layout.levels = numbers.iter().map(|&level| layout.levels[level].clone()).collect();
        let top = layout.level_mut(0);
        top.title = top.title.take().or(master[0].title.clone());
        (top.kit, top.squares_per_cell) = (master[0].kit.clone(), master[0].squares_per_cell);
        Self { master, layout, numbers }
    }

    /// The players' number for the game master's `level`.
    pub fn level(&self, level: usize) -> Result<usize, ExportError> {
        self.master.known(level)?;
        self.numbers.binary_search(&level).map_err(|_| ExportError::SecretLevel(level))
    }

    /// The layout that is written to their files. Only files with furniture keep the rooms.
    pub fn written(&self, has_rooms: bool) -> Layout {
        let (mut written, region) = (self.layout.clone(), self.region());
        for index in 0..written.count() {
            let level = written.level_mut(index);
            level.remove_spoilers();
            level.forget_the_dressing();
            if !has_rooms {
                level.forget_rooms();
            }
            level.set_bounds(region);
        }
        written
    }

    /// The layout for pieces that are written or rendered separately from the map itself.
    pub fn furnished(&self, kit: &Kit, options: assembly::Options) -> Furnished {
        let layout = self.furnish(Cell::default(), kit, options);
        Furnished { layout, region: self.region() }
    }

    /// The layout for a GLB, whose nodes reveal their cells. Where secrets lay to the north or the
    /// west, the rest is moved up, so that no gap shows at the origin.
    pub fn modelled(&self, kit: &Kit, options: assembly::Options) -> Layout {
        let [all, known] = [self.master, &self.layout].map(|layout| floor_of(layout).min);
        self.furnish(known.offset(-all.x, -all.y), kit, options)
    }

    /// The floor of all the levels, with one cell of rock round it.
    fn region(&self) -> Region {
        let whole = self.layout[0].region();
        floor_of(&self.layout).grown(1).intersection(whole).unwrap_or(whole)
    }

    /// The layout with its rooms' looks fixed, moved so that `corner` becomes (0, 0). The start
    /// room keeps its role, and with it the entrance.
    fn furnish(&self, corner: Cell, kit: &Kit, options: assembly::Options) -> Layout {
        let mut layout = self.layout.clone();
        for (index, &number) in self.numbers.iter().enumerate() {
            let level = layout.level_mut(index);
            look::copy_room_purposes(level, &self.master[number], kit);
            let (model, is_moved) = (level.clone(), corner != Cell::default());
            level.remove_spoilers();
            if let Some(start) = model.start_room() {
                level.room_mut(start.id).role = RoomRole::Start;
            }
            if is_moved {
                level.set_bounds(Region { min: corner, ..model.region() });
            }
            let is_copied = |room: &Room| is_moved || look::has_gameplay_props(&model, room);
            let moved = |cell: Cell| cell.offset(-corner.x, -corner.y);
            look::copy((level, &model), moved, is_copied, (kit, options));
        }
        layout
    }
}

/// The rectangle round the floor of all the levels.
fn floor_of(layout: &Layout) -> Region {
    Region::around(layout.iter().flat_map(Level::floor_cells)).unwrap_or(layout[0].region())
}

/// Like [`Layout::for_players`], to be shown in `kit`: each room has the floor and the furniture
/// that it has in `layout`. Cells and levels keep their places.
pub fn furnished_for_players(layout: &Layout, kit: &Kit, options: assembly::Options) -> Layout {
    let seen = layout.without_secrets();
    let last = seen.iter().rposition(|level| level.start().is_some()).unwrap_or(0);
    let mut known = PlayerView { master: layout, layout: seen, numbers: (0..=last).collect() };
    known.layout.levels.truncate(last + 1);
    known.furnish(Cell::default(), kit, options)
}
