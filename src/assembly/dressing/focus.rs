//! The one thing that a grand room looks toward, and the wall that it stands against.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3Swizzles};

use super::furnish::Furnisher;
use super::piles::Growth;
use super::plot::Run;
use super::spot::{Item, Spot};
use super::stock::{Use, is_called, is_long};
use crate::kit::{Piece, Tag};
use crate::layout::Facing;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Focus {
    Stairs,
    Throne,
    Altar,
    Hoard,
}

impl<'a> Furnisher<'_, 'a> {
    /// Puts `focus` in the middle of the grandest wall that takes it, and says which way that is.
    /// With no such wall, it stands in the open.
    pub fn focus(&mut self, focus: Focus) -> Option<Facing> {
        let item = self.centrepiece(focus);
        for run in self.grandest_walls().into_iter().take(6) {
            if self.compose(focus, item, self.site.by_wall(run, run.len as f32 / 2.0)).is_some() {
                return Some(run.first.facing);
            }
        }
        let middle = self.floor(self.site.plot.core(), None).middle;
        self.compose(focus, item, middle.moved(0.0, -1.5 * self.site.cell))?;
        Some(middle.ahead.opposite())
    }

    fn grandest_walls(&self) -> Vec<Run> {
        let plot = self.site.plot;
        let middle = self.floor(plot.core(), None).middle;
        let grandeur = |run: &Run| {
            let facing = run.first.facing;
            let away =
                (self.site.by_wall(*run, run.len as f32 / 2.0).at - middle.at) / self.site.cell;
            let off_axis = away.dot(facing.right().to_world()).abs();
            let at_the_end = facing == middle.ahead || facing == middle.ahead.opposite();
            let faces_door = plot.doorways().any(|doorway| doorway.facing == facing.opposite());
            // The usual view is from the south-east.
            let in_view = matches!(facing, Facing::North | Facing::West);
            run.len.min(4) as f32 - 1.2 * off_axis
                + 1.2 * f32::from(at_the_end)
                + 0.8 * f32::from(faces_door)
                + 2.5 * f32::from(in_view)
        };
        let mut runs = plot.runs.clone();
        runs.sort_by_cached_key(|run| (-100.0 * grandeur(run)) as i32);
        runs
    }

    /// A kit that lacks the very thing makes do: a great chair for a throne, a table for an altar.
    fn centrepiece(&mut self, focus: Focus) -> Option<Item<'a>> {
        let (kit, stock, height) = (self.site.shell.kit, self.site.stock, self.site.height);
        let is_throne = |piece: &Piece| is_called(piece, "throne");
        let at_least = |share: f32, piece: &'a Piece| {
            Item::from(piece).scaled((share * height / piece.bounds.max.y).clamp(1.0, 3.0))
        };
        match focus {
            Focus::Stairs => self.usual(Use::Stairs).map(Item::from),
            Focus::Throne => (self.any_that(Use::Shrine, is_throne))
                .or_else(|| stock.tallest(Use::Shrine))
                .map(|throne| at_least(1.2, throne))
                .or_else(|| Some(at_least(0.9, stock.tallest(Use::Seat)?))),
            Focus::Altar => (self.any_that(Use::Shrine, |piece| !is_throne(piece)))
                .or_else(|| {
                    self.any_that(Use::Table, |it| kit.bare_top(it).is_some() && is_long(it))
                })
                .map(Item::from),
            Focus::Hoard => None,
        }
    }

    /// The centrepiece or else a hoard, with a light on each hand and a rug before it.
    fn compose(&mut self, focus: Focus, item: Option<Item>, spot: Spot) -> Option<()> {
        let cell = self.site.cell;
        let (spot, size) = match item {
            Some(item) => self.stand_grandly(item, spot)?,
            None if focus == Focus::Stairs => return None,
            None => {
                self.pile(Use::Treasure, 7, spot, Growth::AlongWall)?;
                (spot, Vec2::new(1.3 * cell, 0.6 * cell))
            }
        };
        let beside = size.x / 2.0 + 0.25 * cell;
        for hand in [-1.0, 1.0] {
            self.light(spot.moved(hand * beside, (0.7 * size.y).max(0.25 * cell)));
            if focus == Focus::Throne {
                let spot = spot.moved(hand * (beside + 0.65 * cell), 0.0);
                self.pile(Use::Treasure, 6, spot, Growth::AlongWall);
            }
        }
        self.runner(
            spot.moved(0.0, size.y + 0.1 * cell),
            if focus == Focus::Throne { 12 } else { 1 },
        );
        Some(())
    }

    /// Stands `item` as large, and as near to `spot`, as leaves its cells open. Returns the middle
    /// of its back, and its width and depth.
    fn stand_grandly(&mut self, item: Item, spot: Spot) -> Option<(Spot, Vec2)> {
        let cell = self.site.cell;
        let is_stairs = item.piece.tag == Some(Tag::Stairs);
        let spot = if is_stairs { spot } else { spot.moved(0.0, 0.08 * cell) };
        let across_two_cells = if is_stairs { spot } else { spot.moved(0.0, 0.3 * cell) };
        let tries = [
            (1.0, spot),
            (1.0, across_two_cells),
            (0.85, spot),
            (0.85, across_two_cells),
            (0.75, spot),
            (0.85, spot.moved(0.5 * cell, 0.0)),
            (0.85, spot.moved(-0.5 * cell, 0.0)),
            (0.6, spot),
        ];
        tries.into_iter().find_map(|(scale, spot)| {
            let item = item.scaled(scale);
            let bounds = self.site.stand_against(item, spot)?;
            if item.piece.tag == Some(Tag::Table) {
                self.lay(item, spot, bounds, &[Use::Candle, Use::Candle, Use::Treasure]);
            }
            Some((spot, item.size().xz()))
        })
    }

    /// Up to `most` rugs, end to end from `spot`.
    fn runner(&mut self, spot: Spot, most: u8) -> Option<()> {
        let rug = self.in_colour(Use::Rug)?;
        let rug = Item::from(rug).turned(if is_long(rug) { FRAC_PI_2 } else { 0.0 });
        let length = rug.size().z + self.site.gap / 4.0;
        (0..most).try_for_each(|nth| {
            self.site.stand_against(rug, spot.moved(0.0, f32::from(nth) * length)).map(drop)
        })
    }
}
