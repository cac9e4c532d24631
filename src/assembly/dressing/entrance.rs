//! The entrance of a dungeon with no `doorway`: stairs to the top of the start room's wall, where a portal leads out. If
//! those do not fit, a few steps lead up to a portal in the wall's face. A model that is not a
//! plain flight, such as a ladder or steps with a doorway, keeps its shape and gets no portal.

use glam::Vec3;

use super::fixtures::one_for_the_room;
use super::furnish::Furnisher;
use super::plot::Run;
use super::spot::{Item, Spot};
use crate::assembly::{Placed, Purpose, Shell};
use crate::kit::{Bounds, Form, Piece, Role};
use crate::layout::{Facing, Region, RoomRole};

/// The widths and depths that are tried for stairs, in cells. The wider ones straddle two cells, so
/// that both cells can still be entered.
const SIZES: [(f32, f32); 5] = [(0.85, 1.0), (0.62, 1.0), (0.48, 1.0), (0.62, 0.72), (0.48, 0.72)];
const WIDEST_IN_ONE_CELL: f32 = 0.5;
/// For steps: the widths tried, in cells; the rise, in wall heights; and the maximum depth.
const STEPS_WIDTHS: [f32; 4] = [0.68, 0.58, 0.48, 0.4];
const STEPS_RISE: f32 = 0.24;
const STEPS_DEPTH: f32 = 0.4;
/// The depth scale at which a portal fits on the top tread of the steps.
const SHALLOW: f32 = 0.25;

impl<'a> Furnisher<'_, 'a> {
    /// Builds the way in, if this is the start room or is furnished as an entrance. Returns the
    /// direction in which it lies.
    pub fn entrance(&mut self) -> Option<Facing> {
        let is_entrance = self.purpose.base == Some(Purpose::Entrance);
        self.site.plot.room.filter(|room| room.role == RoomRole::Start || is_entrance)?;
        self.doorway().or_else(|| Some(self.stairs(&self.best_walls())?.ahead.opposite()))
    }

    /// Builds the stairs against one of `walls`. Returns the middle of their back.
    fn stairs(&mut self, walls: &[Run]) -> Option<Spot> {
        let stairs = one_for_the_room(self.site, self.site.catalog.stairs.iter().copied())?;
        let (plot, cell) = (self.site.plot, self.site.cell);
        // The deepest steps that leave a body room to stand in the middle of their cell.
        let shallow =
            (1.0 - self.site.lane_width) / 2.0 * cell - self.site.wall_depth - 2.0 * self.site.gap;
        let shallow = Some(shallow).filter(|&depth| depth > 0.0);
        // A start in a dead end is where the map's author drew the entrance.
        if let Some(end) = plot.dead_end(plot.room?.center) {
            let spot = self.site.by_wall(Run { first: end, len: 1 }, 0.5);
            if let Some(built) = shallow.and_then(|depth| self.steps_up(stairs, spot, depth)) {
                return Some(built);
            }
        }
        let level = self.site.shell.level;
        let is_outer = |run: &&Run| run.edges().all(|edge| !level.is_floor(edge.beyond()));
        let (outer, inner): (Vec<Run>, Vec<Run>) = walls.iter().partition(is_outer);
        let mut straight = outer.iter().filter(|run| plot.has_straight_wall(run.first));
        straight.find_map(|&run| self.stairs_up(stairs, run)).or_else(|| {
            [STEPS_DEPTH * cell].into_iter().chain(shallow).find_map(|depth| {
                outer.iter().chain(&inner).find_map(|&run| {
                    let spot = self.site.by_wall(run, (run.len / 2) as f32 + 0.5);
                    self.steps_up(stairs, spot, depth)
                })
            })
        })
    }

    fn stairs_up(&mut self, stairs: &'a Piece, run: Run) -> Option<Spot> {
        let (cell, height) = (self.site.cell, self.site.height);
        SIZES.into_iter().find_map(|(width, depth)| {
            let offset = if width > WIDEST_IN_ONE_CELL { 0.0 } else { 0.5 };
            let middle = run.len / 2;
            let places = [middle, middle + 1, middle - 1].map(|place| place as f32 + offset);
            places.into_iter().filter(|&at| 0.0 < at && at < run.len as f32).find_map(|along| {
                let spot = self.site.by_wall(run, along);
                let item = self.sized(stairs, Vec3::new(width * cell, height, depth * cell));
                self.site.stand_against(item, spot)?;
                self.portal(stairs, spot.moved(0.0, self.site.gap), width * cell, height, 1.0);
                Some(spot)
            })
        })
    }

    fn steps_up(&mut self, stairs: &'a Piece, spot: Spot, depth: f32) -> Option<Spot> {
        let (cell, rise) = (self.site.cell, STEPS_RISE * self.site.height);
        STEPS_WIDTHS.into_iter().find_map(|width| {
            let item = self.sized(stairs, Vec3::new(width * cell, rise, depth));
            self.site.stand_in_clearing(item, spot)?;
            let portal = self.site.shell.kit.formed(Form::Daylight)?;
            let on_tread = spot.moved(0.0, -portal.bounds.min.z * SHALLOW);
            self.portal(stairs, on_tread, width * cell, rise, SHALLOW);
            Some(spot)
        })
    }

    /// `stairs`, scaled to this width, rise and depth.
    fn sized(&self, stairs: &'a Piece, size: Vec3) -> Item<'a> {
        let own = stairs.bounds.size();
        let fit = (size.x / own.x).min(1.0);
        let scale = match self.site.shell.kit.top_tread(stairs) {
            Some(top) => size / own.with_y(top),
            None => Vec3::new(fit, fit, fit.min(size.z / own.z)),
        };
        Item { scale, ..stairs.into() }
    }

    fn portal(&mut self, stairs: &Piece, spot: Spot, width: f32, sill: f32, depth: f32) {
        let kit = self.site.shell.kit;
        let piece = kit.formed(Form::Daylight).filter(|_| kit.top_tread(stairs).is_some());
        let (Some(piece), Some(&flight)) = (piece, self.site.placed().last()) else {
            return;
        };
        let placed = Placed {
            yaw: spot.yaw(),
            scale: Vec3::new(1.03 * width / piece.bounds.size().x, 1.0, depth),
            ..Placed::new(piece, flight.cell, spot.at.with_y(sill))
        };
        let placed = self.site.shell.clear_of_walls(placed, Some(flight));
        self.site.add(placed, placed.bounds(kit));
    }
}

/// The cells whose ceiling must be raised, if `dressing` has stairs to the top of a wall.
pub(super) fn under_hood(dressing: &[Placed], shell: &Shell) -> Option<Region> {
    let (kit, size) = (shell.kit, shell.kit.cell_size());
    let portal = dressing.iter().find(|placed| placed.role == Role::Portal)?;
    let stairs = dressing.iter().find(|placed| kit.top_tread(kit.piece(placed.piece)).is_some())?;
    let Bounds { min, max } = stairs.bounds(kit);
    // The lowest treads have enough headroom already.
    let toward = Facing::ALL.into_iter().find(|facing| facing.yaw() == portal.yaw)?.to_world();
    let spare = toward * (max - min).dot(toward.abs()) * 0.35;
    let (min, max) = (min - spare.min(Vec3::ZERO), max - spare.max(Vec3::ZERO));
    let cells = Region::under(Bounds { min, max }, size);
    (portal.translation.y - portal.ground > kit.wall_height() / 2.0).then_some(cells)
}
