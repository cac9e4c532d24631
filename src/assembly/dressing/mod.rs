//! Dressing: torches, keys and furniture.
//!
//! The floor is divided into plots: a room, a square of a large room, or one cell of corridor. Each
//! plot is dressed alone, from its own random stream and what lies within three cells of it. It is
//! dressed as if it were flat, and its props are then raised to the height of their floor.
//!
//! In the constants of this module, lengths are in cells, or in paces where they follow the size of
//! furniture. Heights are fractions of the wall height, and chances are those at density 1.

mod arrange;
mod boxes;
mod by_hand;
mod catalog;
mod doorway;
mod entrance;
mod fixtures;
mod focus;
mod furnish;
mod heaps;
mod interior;
mod lanes;
mod lattice;
mod locks;
mod mask;
mod parts;
mod pillars;
mod plot;
mod rings;
mod sample;
mod site;
mod slanted_walls;
mod spot;
mod wall_tops;
mod walls;

use super::dice::Dice;
use super::wall_boxes::WallBoxes;
use super::{Body, Options, Placed, Shell};
use crate::kit::Role;
use crate::layout::{Cell, Facing, Key, Prop, Region, RoomRole, Slope};
pub(super) use by_hand::prop_of;
use catalog::Catalogs;
use furnish::Furnisher;
use plot::Plot;
pub(super) use sample::arrangements;
use site::Site;

/// At the usual density, one corridor cell in this many has something in it.
const CORRIDOR_RARITY: f32 = 8.0;

const MAX_DENSITY: f32 = 2.0;

/// A bias, in cells, for comparisons that are often exact ties. Otherwise floating-point rounding
/// would decide them, and furniture would change when the map grows north or west.
const TIE_BREAK: f32 = 2e-4;

/// Appends the dressing that belongs to the cells of `region`.
///
/// Regions that are dressed from north to south can share their work. If `southward` is given, a
/// plot that continues into the next region is dressed only here, and its pieces beyond this region
/// are appended to `southward`.
pub(super) fn place(
    shell: &Shell,
    walls: WallBoxes,
    options: Options,
    region: Region,
    pieces: &mut Vec<Placed>,
    southward: Option<&mut Vec<Placed>>,
) {
    let level = shell.level;
    if level.floor_in(region).next().is_none() {
        return;
    }
    let (dresser, first) = (Dresser::new(shell, walls, options), pieces.len());
    let density = dresser.density;
    let has_fixtures = fixtures::corridor_cells(shell, region);
    let corridors = level.floor_in(region).filter(|&cell| level.room_at(cell).is_none());
    for cell in corridors {
        if level.flight_at(cell).is_some_and(|flight| flight.slope == Slope::Up) {
            continue;
        }
        let furnished = dresser.furnishes_corridor(cell);
        let has_props = || level.props_in(cell.into()).next().is_some();
        if furnished || has_fixtures(cell) || !dresser.keys_at(cell).is_empty() || has_props() {
            pieces.extend(dresser.dress(&Plot::corridor(shell, cell), furnished).0.finish());
        }
    }
    let mut beyond = Vec::new();
    for plots in level.plots_in(region).chunk_by(|a, b| a.0.id == b.0.id) {
        let has_columns = fixtures::has_columns(level, plots[0].0);
        // The entrance raises ceilings, so each region must dress the start room itself.
        let is_shared = southward.is_some() && plots[0].0.role != RoomRole::Start;
        let own = plots.iter().filter(|plot| !is_shared || plot.1.min.y >= region.min.y);
        for &(room, bounds) in own {
            let plot = Plot::of_room(shell, room, bounds, has_columns);
            let dressing = dresser.dress(&plot, density > 0.0).0.finish();
            if let Some(cells) = entrance::under_hood(&dressing, shell).filter(|_| options.ceiling)
            {
                let portal = dressing.iter().find(|placed| placed.role == Role::Portal).copied();
                shell.add_hood(cells, portal, region, pieces);
            }
            pieces.extend(dressing.iter().filter(|placed| region.contains(placed.cell)));
            if is_shared && bounds.max.y > region.max.y {
                beyond.extend(dressing.iter().filter(|placed| !region.contains(placed.cell)));
            }
        }
    }
    if !shell.kit.profile().kerbed.is_empty() {
        let stands = |placed: &&mut Placed| placed.role == Role::Prop && placed.facing.is_none();
        let all = pieces[first..].iter_mut().chain(&mut beyond);
        for prop in all.filter(stands) {
            *prop = shell.clear_of_floors(*prop);
        }
    }
    if let Some(southward) = southward {
        southward.append(&mut beyond);
    }
    if density > 0.0 && !options.ceiling {
        wall_tops::place(shell, &dresser.catalogs.own, density, region, pieces);
    }
    for gate in level.gates_in(region).filter(|gate| gate.is_first()) {
        pieces.extend(locks::marks(shell, &dresser.catalogs.own, gate).into_iter().flatten());
    }
}

/// The automatic furniture of the room at `cell`, or of that cell of corridor, as records.
pub(super) fn furniture_at(shell: &Shell, options: Options, cell: Cell) -> Vec<Prop> {
    let walls = shell.place(cell.into(), &mut Vec::new());
    let (level, dresser) = (shell.level, Dresser::new(shell, walls, options));
    let records = |plot: Plot, furnished| {
        let (site, first) = dresser.dress(&plot, furnished);
        let furniture = site.placed()[first..].iter();
        Vec::from_iter(furniture.filter_map(|placed| by_hand::record(placed, shell.kit)))
    };
    let Some(room) = level.room_at(cell) else {
        return records(Plot::corridor(shell, cell), dresser.furnishes_corridor(cell));
    };
    let bounds = Region::around(room.cells.iter().copied());
    let plots = bounds.into_iter().flat_map(|region| level.plots_in(region));
    let has_columns = fixtures::has_columns(level, room);
    let plots = plots
        .filter(|plot| plot.0.id == room.id)
        .map(|plot| Plot::of_room(shell, room, plot.1, has_columns));
    plots.flat_map(|plot| records(plot, dresser.density > 0.0)).collect()
}

struct Dresser<'a> {
    shell: &'a Shell<'a>,
    walls: WallBoxes,
    catalogs: Catalogs<'a>,
    dice: Dice<'a>,
    /// Sorted by cell.
    keys: Vec<Key>,
    density: f32,
    /// In cells.
    lane_width: f32,
}

impl<'a> Dresser<'a> {
    fn new(shell: &'a Shell<'a>, walls: WallBoxes, options: Options) -> Self {
        let mut keys = shell.level.keys().to_vec();
        keys.sort_by_key(|key| key.cell);
        let density = if options.props > 0.0 { options.props.min(MAX_DENSITY) } else { 0.0 };
        let dice = Dice::new(shell.level, Role::Prop);
        let lane_width = lanes::width_for(Body::of(shell.kit, options), shell.kit.cell_size());
        Self {
            shell,
            walls,
            catalogs: Catalogs::of(shell.kit, &shell.level.design.decor),
            dice,
            keys,
            density,
            lane_width,
        }
    }

    fn furnishes_corridor(&self, cell: Cell) -> bool {
        let share = self.dice.roll(cell, Facing::North) as f32 / u32::MAX as f32;
        share * CORRIDOR_RARITY < self.density && !self.shell.level.is_flight(cell)
    }

    /// Dresses a plot: keys and fixtures first, then props placed by hand, then automatic
    /// furniture. Also returns the index in the site at which the automatic furniture begins.
    fn dress<'s>(&'s self, plot: &'s Plot, furnished: bool) -> (Site<'s>, usize) {
        let walls = self.walls.around(plot.bounds, self.shell);
        let mut site =
            Site::new(self.shell, self.catalogs.for_room(plot.room), plot, walls, self.lane_width);
        for cell in plot.cells() {
            locks::lay_keys(&mut site, cell, self.keys_at(cell), self.density > 0.0);
        }
        fixtures::stand_columns(&mut site);
        fixtures::hang_chosen_torches(&mut site);
        fixtures::flank_exits(&mut site);
        let any_cell = plot.room.map_or(plot.bounds.min, |room| room.center);
        let is_by_hand = self.shell.level.is_furnished_by_hand(any_cell);
        if furnished && is_by_hand && plot.is_central() {
            Furnisher::new(&mut site, self.density).entrance();
        }
        by_hand::place(&mut site);
        let first = site.placed().len();
        if furnished && !is_by_hand {
            Furnisher::new(&mut site, self.density).furnish();
        } else {
            fixtures::hang_torches(&mut site);
        }
        (site, first)
    }

    fn keys_at(&self, cell: Cell) -> &[Key] {
        let from = &self.keys[self.keys.partition_point(|key| key.cell < cell)..];
        &from[..from.partition_point(|key| key.cell == cell)]
    }
}
