//! Dressing: torches, keys and furniture.
//!
//! Each plot is dressed alone, from its own random stream and what lies within three cells of it. A
//! plot is a room, a square of a large room, or one cell of corridor. It is dressed as if it were
//! flat, and what stands in it is then raised to its floor.
//!
//! Tuning values are lengths in cells, or in paces where they follow the size of furniture, and
//! heights as shares of a wall's. A chance is that at the usual density.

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

pub use purpose::Purpose;

use super::apart::has_kerbs;
use super::dice::Dice;
use super::{Options, Placed, Shell};
use crate::kit::Role;
use crate::layout::{Cell, Facing, Key, Region, Slope};
use furnish::Furnisher;
use plot::Plot;
use site::Site;
use stock::Stock;

/// At the usual density, one corridor cell in this many has something in it.
const CORRIDOR_RARITY: f32 = 5.0;

const MOST_DENSITY: f32 = 2.0;

/// Appends the dressing that belongs to the cells of `region`.
pub(super) fn place(shell: &Shell, options: Options, region: Region, pieces: &mut Vec<Placed>) {
    let layout = shell.layout;
    if layout.floor_in(region).next().is_none() {
        return;
    }
    let mut keys = layout.keys().to_vec();
    keys.sort_by_key(|key| key.cell);
    let density = if options.props > 0.0 { options.props.min(MOST_DENSITY) } else { 0.0 };
    let first = pieces.len();
    let dresser = Dresser { shell, stock: Stock::of(shell.kit), keys, density };

    let dice = Dice::new(layout.dressing_seed(), Role::Prop);
    let has_fixtures = fixtures::corridor_cells(shell, region);
    let corridors = layout.floor_in(region).filter(|&cell| layout.room_at(cell).is_none());
    for cell in corridors {
        let share = dice.roll(cell, Facing::North) as f32 / u32::MAX as f32;
        let flight = layout.flight_at(cell);
        if flight.is_some_and(|it| it.slope == Slope::Up) {
            continue;
        }
        let furnished = share * CORRIDOR_RARITY < density && flight.is_none();
        if furnished || has_fixtures(cell) || !dresser.keys_at(cell).is_empty() {
            pieces.extend(dresser.dress(&Plot::corridor(layout, cell), furnished));
        }
    }
    for plots in layout.plots_in(region).chunk_by(|a, b| a.0.id == b.0.id) {
        let has_columns = fixtures::has_columns(layout, plots[0].0);
        for &(room, bounds) in plots {
            let plot = Plot::of_room(layout, room, bounds, has_columns);
            let dressing = dresser.dress(&plot, density > 0.0);
            if let Some(cells) = entrance::under_hood(&dressing, shell).filter(|_| options.ceiling)
            {
                shell.add_hood(cells, region, pieces);
            }
            pieces.extend(dressing.into_iter().filter(|placed| region.contains(placed.cell)));
        }
    }
    if shell.kit.in_role(Role::Floor).any(|floor| has_kerbs(floor.id, shell.kit)) {
        let stands = |it: &&mut Placed| it.role == Role::Prop && it.facing.is_none();
        pieces[first..].iter_mut().filter(stands).for_each(|it| *it = shell.clear_of_floors(*it));
    }
    if density > 0.0 && !options.ceiling {
        wall_tops::place(shell, &dresser.stock, density, region, pieces);
    }
    for gate in layout.gates_in(region).filter(|gate| gate.is_first()) {
        pieces.extend(locks::marks(shell, &dresser.stock, gate).into_iter().flatten());
    }
}

struct Dresser<'a> {
    shell: &'a Shell<'a>,
    stock: Stock<'a>,
    /// Sorted by cell.
    keys: Vec<Key>,
    density: f32,
}

impl Dresser<'_> {
    /// What play needs comes first, and furniture fits around it.
    fn dress(&self, plot: &Plot, furnished: bool) -> Vec<Placed> {
        let mut site = Site::new(self.shell, &self.stock, plot);
        for cell in plot.cells() {
            locks::lay_keys(&mut site, cell, self.keys_at(cell), self.density > 0.0);
        }
        fixtures::stand_columns(&mut site);
        fixtures::flank_ways(&mut site);
        if furnished {
            Furnisher::new(&mut site, self.density).furnish();
        } else {
            fixtures::hang_torches(&mut site);
        }
        site.finish()
    }

    fn keys_at(&self, cell: Cell) -> &[Key] {
        let from = &self.keys[self.keys.partition_point(|key| key.cell < cell)..];
        &from[..from.partition_point(|key| key.cell == cell)]
    }
}
