//! Draws raised and sunken floors, their steps and ledges, and flights of stairs.

use glam::Vec2;

use super::Plan;
use super::colors::{INK, WHITE};
use crate::canvas::{Canvas, Path, Pen};
use crate::export::furniture::Symbol;
use crate::layout::{Cell, Flight, HEIGHTS, Side, Slope};

/// How much darker the floor is for each height that it is sunk.
const DEPTH_SHADE: f32 = 0.06;
/// How far the edges of the treads of a few steps are from the top one, in cells.
const TREADS: [f32; 3] = [0.0, 0.13, 0.26];
/// The strokes that hang from a ledge: how many there are to a cell, and their length in cells.
const HACHURES: u8 = 5;
const HACHURE: f32 = 0.17;
const TREADS_TO_A_CELL: u8 = 5;

impl Plan<'_> {
    pub(super) fn draw_relief(&self, canvas: &mut Canvas) {
        for height in *HEIGHTS.start()..0 {
            canvas.shade(self.floor_up_to(height), INK, DEPTH_SHADE);
        }
        canvas.stroke(Path::lines(self.steps()), self.fine());
        let hachures = self.ledges().flat_map(|side| {
            let ([from, to], down) =
                (self.ends(side), self.outline.inward(side) * HACHURE * self.scale);
            let along = move |nth| from.lerp(to, (f32::from(nth) + 0.5) / f32::from(HACHURES));
            (0..HACHURES).map(along).map(move |top| [top, top + down])
        });
        canvas.stroke(Path::lines(hachures), self.fine());
        for &flight in self.level.flights() {
            let [top, foot] = self.top_and_foot(flight);
            let aside = flight.facing.right().on_plan() * self.scale / 2.0;
            canvas.fill(Path::rect(top.midpoint(foot), aside, (foot - top) / 2.0), WHITE);
            let treads = treads([top, foot], aside, flight.length * TREADS_TO_A_CELL);
            canvas.stroke(treads, Pen::new(1.5 * self.fine().width, INK));
        }
        let rims = self.ledges().chain(self.stair_rails()).map(|side| self.ends(side));
        canvas.stroke(Path::lines(rims), Pen::new(2.0 * self.fine().width, INK));
    }

    /// The floor that is at `height` or below.
    pub fn floor_up_to(&self, height: i8) -> Path {
        let level = self.level;
        let is_low = |cell| {
            level.is_floor(cell) && !level.is_flight(cell) && level.floor_height(cell) <= height
        };
        self.area(self.uneven_cells().filter(|&cell| is_low(cell)), is_low)
    }

    fn uneven_cells(&self) -> impl Iterator<Item = Cell> {
        self.level.has_relief().then(|| self.level.floor_cells()).into_iter().flatten()
    }

    /// The edges of the treads between two heights of floor. They meet where steps turn a corner.
    pub fn steps(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let level = self.level;
        let sides =
            self.uneven_cells().flat_map(Cell::sides).filter(|&side| level.has_steps_up(side));
        sides.flat_map(move |side| {
            let [left, right] = [side.facing.left(), side.facing.right()].map(|to| {
                let is_inner = level.has_steps_up(side.cell.side(to));
                let is_outer = level.is_passable(side.cell.side(to))
                    && level.has_steps_up(side.beyond().side(to).flipped());
                to.on_plan() * (f32::from(is_outer && !is_inner) - f32::from(is_inner))
            });
            let ([from, to], back) = (self.ends(side), self.outline.inward(side));
            TREADS.map(|far| {
                [from + (back + left) * far * self.scale, to + (back + right) * far * self.scale]
            })
        })
    }

    /// Each drop between two floors, from the lower one.
    pub fn ledges(&self) -> impl Iterator<Item = Side> {
        let level = self.level;
        self.uneven_cells().flat_map(Cell::sides).filter(|&side| {
            let is_by_stairs = level.is_flight(side.cell) || level.is_flight(side.beyond());
            level.is_ledge(side)
                && !is_by_stairs
                && level.floor_height(side.cell) < level.floor_height(side.beyond())
        })
    }

    /// The open sides of the flights that stand in rooms.
    pub fn stair_rails(&self) -> impl Iterator<Item = Side> {
        let rims = self.level.flights().iter().flat_map(|flight| flight.rim());
        rims.filter(|&side| self.level.is_ledge(side))
    }

    /// The top and the foot of all the stairs that lead in from outside.
    pub(super) fn stairs_in(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let built = self.things.iter().filter(|thing| thing.kind.symbol == Symbol::Stairs);
        let built =
            built.map(|thing| [-thing.front, thing.front].map(|to| self.pixel(thing.middle + to)));
        let flights = self.level.flights().iter().copied().filter(|&flight| leads_in(flight));
        built.chain(flights.map(|flight| self.top_and_foot(flight)))
    }

    /// The middle of the upper end of `flight`, and of the lower.
    pub fn top_and_foot(&self, flight: Flight) -> [Vec2; 2] {
        let ahead = flight.facing.on_plan() * self.scale;
        let near = self.pixel(flight.landing.centre()) + ahead / 2.0;
        let far = near + ahead * f32::from(flight.length);
        if flight.slope == Slope::Down { [near, far] } else { [far, near] }
    }
}

pub(super) fn leads_in(flight: Flight) -> bool {
    flight.slope == Slope::Up && !flight.is_joined
}

/// The customary sign for stairs: treads that narrow toward the foot. `aside` is half their width.
pub(super) fn treads([top, foot]: [Vec2; 2], aside: Vec2, count: u8) -> Path {
    Path::lines((0..count).map(|nth| {
        let depth = (f32::from(nth) + 0.5) / f32::from(count);
        [-1.0, 1.0].map(|way| top.lerp(foot, depth) + aside * way * (0.88 - 0.62 * depth))
    }))
}
