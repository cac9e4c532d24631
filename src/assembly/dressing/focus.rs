//! The focal point of an important room, such as a throne or an altar, and the choice of the wall
//! that it stands against. Lengths are in cells.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec2Swizzles, Vec3Swizzles};

use super::catalog::{Use, is_long};
use super::furnish::Furnisher;
use super::piles::Growth;
use super::plot::Run;
use super::spot::{Item, Spot};
use crate::kit::{Bounds, Piece, Tag};
use crate::layout::{Cell, Facing};

/// A wall's score is its length, capped at this, plus the points below.
const MAX_LENGTH_SCORE: i32 = 4;
const PER_CELL_OFF_AXIS: f32 = -1.2;
const AT_THE_END: f32 = 1.2;
const FACES_A_DOOR: f32 = 0.8;
/// Points for a north or west wall, since the usual view is from the south-east.
const IN_VIEW: f32 = 2.5;
const ON_A_DAIS: f32 = 6.0;
const WALLS_TRIED: usize = 6;

/// How far behind the middle of the room a focus stands, if no wall takes it.
const FREE_STANDING: f32 = 1.5;
/// The heights to which a throne, or a chair in its place, is enlarged, by at most `MAX_SCALE`.
const THRONE_HEIGHT: f32 = 1.2;
const CHAIR_HEIGHT: f32 = 0.9;
const MAX_SCALE: f32 = 3.0;
/// How far a centrepiece stands from its wall, to clear what hangs there.
const FROM_WALL: f32 = 0.08;
/// How much further out it stands to straddle two cells, so that both can still be entered.
const INTO_TWO_CELLS: f32 = 0.3;

/// The width and depth that a hoard is taken to have.
const HOARD_SIZE: Vec2 = Vec2::new(1.3, 0.6);
/// How far a light stands from the centrepiece, and its minimum distance from the wall.
const LIGHT_CLEARANCE: f32 = 0.25;
/// How far forward a light stands, as a fraction of the depth of the centrepiece.
const LIGHT_FORWARD: f32 = 0.7;
const TREASURE_PAST_LIGHT: f32 = 0.65;
const RUG_CLEARANCE: f32 = 0.1;
const LONGEST_RUNNER: u8 = 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Focus {
    Stairs,
    Throne,
    Altar,
    Hoard,
}

impl<'a> Furnisher<'_, 'a> {
    /// Puts `focus` in the middle of the best wall where it fits, and returns that wall's
    /// direction. If it fits at no wall, it stands in the open.
    pub fn focus(&mut self, focus: Focus) -> Option<Facing> {
        if focus == Focus::Stairs {
            let (spot, bounds) = self.place_entrance()?;
            let size = bounds.size().xz();
            self.surround(focus, spot, if spot.ahead.delta().0 == 0 { size } else { size.yx() });
            return Some(spot.ahead.opposite());
        }
        let item = self.centrepiece(focus);
        self.focus_on(focus, item)
    }

    /// Places the dungeon's entrance stairs, with no lights or rug around them.
    pub fn place_entrance(&mut self) -> Option<(Spot, Bounds)> {
        self.entrance(&self.best_walls())
    }

    /// Like [`Self::focus`], with `item` as the centrepiece.
    pub fn focus_on(&mut self, focus: Focus, item: Option<Item>) -> Option<Facing> {
        for run in self.best_walls().into_iter().take(WALLS_TRIED) {
            if self.compose(focus, item, self.site.by_wall(run, run.len as f32 / 2.0)).is_some() {
                return Some(run.first.facing);
            }
        }
        let middle = self.floor(self.site.plot.core(), None).middle;
        self.compose(focus, item, middle.moved(0.0, -FREE_STANDING * self.site.cell))?;
        Some(middle.ahead.opposite())
    }

    fn best_walls(&self) -> Vec<Run> {
        let plot = self.site.plot;
        let middle = self.floor(plot.core(), None).middle;
        let score = |run: &Run| {
            let facing = run.first.facing;
            let away =
                (self.site.by_wall(*run, run.len as f32 / 2.0).at - middle.at) / self.site.cell;
            let off_axis = away.dot(facing.right().to_world()).abs();
            let at_the_end = facing == middle.ahead || facing == middle.ahead.opposite();
            let faces_door = plot.doorways().any(|doorway| doorway.facing == facing.opposite());
            let in_view = matches!(facing, Facing::North | Facing::West);
            let is_raised = self.site.shell.ground(run.edge(run.len / 2).cell) > 0.0;
            run.len.min(MAX_LENGTH_SCORE) as f32
                + PER_CELL_OFF_AXIS * off_axis
                + AT_THE_END * f32::from(at_the_end)
                + FACES_A_DOOR * f32::from(faces_door)
                + IN_VIEW * f32::from(in_view)
                + ON_A_DAIS * f32::from(is_raised)
        };
        let mut runs = plot.runs.clone();
        runs.sort_by_cached_key(|run| (-100.0 * (score(run) + 10.0 * super::TIE_BREAK)) as i32);
        runs
    }

    /// The piece for `focus`. A large chair can replace a throne, and a table an altar.
    fn centrepiece(&mut self, focus: Focus) -> Option<Item<'a>> {
        let (kit, catalog, height) = (self.site.shell.kit, self.site.catalog, self.site.height);
        let is_throne = |piece: &Piece| piece.traits.is_throne;
        let is_altar_table = |piece: &Piece| kit.bare_top(piece).is_some() && is_long(piece);
        let at_least = |share: f32, piece: &'a Piece| {
            Item::from(piece).scaled((share * height / piece.bounds.max.y).clamp(1.0, MAX_SCALE))
        };
        match focus {
            Focus::Throne => (self.any_that(Use::Shrine, is_throne))
                .or_else(|| catalog.tallest(Use::Shrine))
                .map(|throne| at_least(THRONE_HEIGHT, throne))
                .or_else(|| Some(at_least(CHAIR_HEIGHT, catalog.tallest(Use::Seat)?))),
            Focus::Altar => (self.any_that(Use::Shrine, |piece| !is_throne(piece)))
                .or_else(|| self.any_that(Use::Table, is_altar_table))
                .map(Item::from),
            Focus::Hoard | Focus::Stairs => None,
        }
    }

    /// Places `item`, or a hoard if there is none, with its lights and rug.
    fn compose(&mut self, focus: Focus, item: Option<Item>, spot: Spot) -> Option<()> {
        let cell = self.site.cell;
        let (spot, size) = match item {
            Some(item) => self.stand_largest(item, spot)?,
            None => {
                self.pile(Use::Treasure, 5, spot, Growth::AlongWall)?;
                (spot, HOARD_SIZE * cell)
            }
        };
        self.surround(focus, spot, size);
        Some(())
    }

    /// Places a light on each side of a centrepiece of this width and depth, and a rug before it.
    fn surround(&mut self, focus: Focus, spot: Spot, size: Vec2) {
        let cell = self.site.cell;
        let beside = size.x / 2.0 + LIGHT_CLEARANCE * cell;
        let forward = (LIGHT_FORWARD * size.y).max(LIGHT_CLEARANCE * cell);
        for hand in [-1.0, 1.0] {
            self.light(spot.moved(hand * beside, forward));
            if focus == Focus::Throne {
                let spot = spot.moved(hand * (beside + TREASURE_PAST_LIGHT * cell), 0.0);
                self.pile(Use::Treasure, 4, spot, Growth::AlongWall);
            }
        }
        let rugs = if focus == Focus::Throne { LONGEST_RUNNER } else { 1 };
        self.runner(spot.moved(0.0, size.y + RUG_CLEARANCE * cell), rugs);
    }

    /// Stands `item` as large, and as near to `spot`, as it can be without blocking a cell. Returns
    /// the middle of its back, and its width and depth.
    fn stand_largest(&mut self, item: Item, spot: Spot) -> Option<(Spot, Vec2)> {
        let cell = self.site.cell;
        let spot = spot.moved(0.0, FROM_WALL * cell);
        let across_two_cells = spot.moved(0.0, INTO_TWO_CELLS * cell);
        let scales_and_spots = [
            (1.0, spot),
            (1.0, across_two_cells),
            (0.85, spot),
            (0.85, across_two_cells),
            (0.75, spot),
            (0.85, spot.moved(0.5 * cell, 0.0)),
            (0.85, spot.moved(-0.5 * cell, 0.0)),
            (0.6, spot),
        ];
        scales_and_spots.into_iter().find_map(|(scale, spot)| {
            let item = item.scaled(scale);
            let bounds = self.site.stand_against(item, spot)?;
            if item.piece.tag == Some(Tag::Table) {
                self.lay(item, spot, bounds, &[Use::Candle, Use::Candle, Use::Treasure]);
            }
            Some((spot, item.size().xz()))
        })
    }

    /// Lays up to `max` rugs end to end from `spot`.
    fn runner(&mut self, spot: Spot, max: u8) -> Option<()> {
        let rug = self.in_colour(Use::Rug).filter(|_| !self.site.plot.is_cave())?;
        let rug = Item::from(rug).turned(if is_long(rug) { FRAC_PI_2 } else { 0.0 });
        let length = rug.size().z + self.site.gap / 4.0;
        (0..max).try_for_each(|nth| {
            let spot = spot.moved(0.0, f32::from(nth) * length);
            let is_laid = self.site.stand_against(rug, spot).is_some();
            // The runner continues beyond the steps of a dais.
            let cell = Cell::from_world(spot.moved(0.0, -length).at, self.site.cell);
            (is_laid || self.site.shell.ground(cell) > 0.0).then_some(())
        })
    }
}
