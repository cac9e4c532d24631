//! Dressing: torches, keys and furniture.
//!
//! Each plot is dressed alone, from its own random stream and what lies within three cells of it. A
//! plot is a room, a square of a large room, or one cell of corridor. It is dressed as if it were
//! flat, and what stands in it is then raised to its floor.
//!
//! Tuning values are lengths in cells, or in paces where they follow the size of furniture, and
//! heights as shares of a wall's. A chance is that at the usual density.

mod boxes;
mod by_hand;
mod entrance;
mod features;
mod fixtures;
mod focus;
mod furnish;
mod interior;
mod lanes;
mod lattice;
mod locks;
mod mask;
mod own;
mod piles;
mod pillars;
mod plot;
mod purpose;
mod scheme;
mod site;
mod spot;
mod stock;
mod wall_tops;
mod walls;

use super::apart::has_kerbs;
use super::dice::Dice;
use super::wall_boxes::WallBoxes;
use super::{Body, Options, Placed, Shell};
use crate::kit::Role;
use crate::layout::{Cell, Facing, Key, Prop, Region, RoomRole, Slope};
use crate::terms::Purpose;
use furnish::Furnisher;
use plot::Plot;
use site::Site;
use stock::Stocks;

/// At the usual density, one corridor cell in this many has something in it.
const CORRIDOR_RARITY: f32 = 5.0;

const MOST_DENSITY: f32 = 2.0;

/// Appends the dressing that belongs to the cells of `region`.
///
/// Regions that are dressed from north to south can share their work. If there is a `southward`, a
/// plot that runs on into the next is dressed only by the first, and what stands beyond goes there.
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
        if level.flight_at(cell).is_some_and(|it| it.slope == Slope::Up) {
            continue;
        }
        let furnished = dresser.furnishes_corridor(cell);
        let has_props = || level.props_in(cell.into()).next().is_some();
        if furnished || has_fixtures(cell) || !dresser.keys_at(cell).is_empty() || has_props() {
            pieces.extend(dresser.dress(&Plot::corridor(level, cell), furnished).0.finish());
        }
    }
    let mut beyond = Vec::new();
    for plots in level.plots_in(region).chunk_by(|a, b| a.0.id == b.0.id) {
        let has_columns = fixtures::has_columns(level, plots[0].0);
        // The way in raises ceilings, so each region must see it.
        let is_shared = southward.is_some() && plots[0].0.role != RoomRole::Start;
        for &(room, bounds) in plots.iter().filter(|it| !is_shared || it.1.min.y >= region.min.y) {
            let plot = Plot::of_room(level, room, bounds, has_columns);
            let dressing = dresser.dress(&plot, density > 0.0).0.finish();
            if let Some(cells) = entrance::under_hood(&dressing, shell).filter(|_| options.ceiling)
            {
                let portal = dressing.iter().find(|it| it.role == Role::Portal).copied();
                shell.add_hood(cells, portal, region, pieces);
            }
            pieces.extend(dressing.iter().filter(|placed| region.contains(placed.cell)));
            if is_shared && bounds.max.y > region.max.y {
                beyond.extend(dressing.iter().filter(|placed| !region.contains(placed.cell)));
            }
        }
    }
    if shell.kit.with_lent(Role::Floor).any(|floor| has_kerbs(floor.id, shell.kit)) {
        let stands = |it: &&mut Placed| it.role == Role::Prop && it.facing.is_none();
        let all = pieces[first..].iter_mut().chain(&mut beyond);
        all.filter(stands).for_each(|it| *it = shell.clear_of_floors(*it));
    }
    if let Some(southward) = southward {
        southward.append(&mut beyond);
    }
    if density > 0.0 && !options.ceiling {
        wall_tops::place(shell, &dresser.stocks.own, density, region, pieces);
    }
    for gate in level.gates_in(region).filter(|gate| gate.is_first()) {
        pieces.extend(locks::marks(shell, &dresser.stocks.own, gate).into_iter().flatten());
    }
}

/// The furniture that the room at `cell`, or that cell of corridor, gets by itself, as records.
pub(super) fn furniture_at(shell: &Shell, options: Options, cell: Cell) -> Vec<Prop> {
    let walls = shell.place(cell.into(), &mut Vec::new());
    let (level, dresser) = (shell.level, Dresser::new(shell, walls, options));
    let records = |plot: Plot, furnished| {
        let (site, first) = dresser.dress(&plot, furnished);
        Vec::from_iter(
            site.placed()[first..].iter().filter_map(|it| by_hand::record(it, shell.kit)),
        )
    };
    let Some(room) = level.room_at(cell) else {
        return records(Plot::corridor(level, cell), dresser.furnishes_corridor(cell));
    };
    let plots =
        Region::around(room.cells.iter().copied()).into_iter().flat_map(|it| level.plots_in(it));
    let has_columns = fixtures::has_columns(level, room);
    let plots = plots
        .filter(|it| it.0.id == room.id)
        .map(|it| Plot::of_room(level, room, it.1, has_columns));
    plots.flat_map(|plot| records(plot, dresser.density > 0.0)).collect()
}

struct Dresser<'a> {
    shell: &'a Shell<'a>,
    walls: WallBoxes,
    stocks: Stocks<'a>,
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
        let density = if options.props > 0.0 { options.props.min(MOST_DENSITY) } else { 0.0 };
        let dice = Dice::new(shell.level, Role::Prop);
        let lane_width = lanes::width_for(Body::of(shell.kit, options), shell.kit.cell_size());
        Self { shell, walls, stocks: Stocks::of(shell.kit), dice, keys, density, lane_width }
    }

    fn furnishes_corridor(&self, cell: Cell) -> bool {
        let share = self.dice.roll(cell, Facing::North) as f32 / u32::MAX as f32;
        share * CORRIDOR_RARITY < self.density && !self.shell.level.is_flight(cell)
    }

    /// What play needs comes first, then what was placed by hand, and furniture fits around those.
    /// Gives the place in the site at which that furniture begins, too.
    fn dress<'s>(&'s self, plot: &'s Plot, furnished: bool) -> (Site<'s>, usize) {
        let walls = self.walls.around(plot.bounds, self.shell);
        let mut site =
            Site::new(self.shell, self.stocks.for_room(plot.room), plot, walls, self.lane_width);
        for cell in plot.cells() {
            locks::lay_keys(&mut site, cell, self.keys_at(cell), self.density > 0.0);
        }
        fixtures::stand_columns(&mut site);
        fixtures::flank_ways(&mut site);
        let any_cell = plot.room.map_or(plot.bounds.min, |room| room.center);
        let is_by_hand = self.shell.level.is_furnished_by_hand(any_cell);
        let is_start = plot.is_central() && plot.room.is_some_and(|it| it.role == RoomRole::Start);
        if furnished && is_by_hand && is_start {
            Furnisher::new(&mut site, self.density).way_in();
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
