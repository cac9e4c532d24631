//! What goes along the walls of a room: rows of beds or shelves, hangings, and small groups of
//! props. A run is one straight stretch of wall, and lengths are in cells.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::catalog::Use;
use super::features::Feature;
use super::furnish::Furnisher;
use super::plot::Run;
use super::spot::{Item, Spot, centred};
use crate::kit::Piece;

/// A piece that reaches further than this from its wall would block the cell that it stood in.
const DEEP: f32 = 0.7;
/// How much of a run a row leaves bare, both ends together.
const ROW_ENDS: f32 = 0.45;
/// The same for a row of deep pieces: just under one cell, so that rounding loses no piece.
const DEEP_ROW_ENDS: f32 = 0.99;
/// The same for features.
const FEATURE_ENDS: f32 = 0.9;
const MAX_PER_CELL: i32 = 8;
/// The largest fraction of its place in a row that a piece may fill.
const MAX_FILL: f32 = 0.99;
const WIDEST_HANGING: f32 = 0.96;
/// The chance of something on a run that is too short for regular spacing.
const SHORT_RUN_CHANCE: f32 = 0.3;
/// From this density on, no wall is left bare between hangings.
const CROWDED: f32 = 1.5;
/// The greatest random offset of a feature from its regular place.
const JITTER: f32 = 0.15;

impl<'a> Furnisher<'_, 'a> {
    /// Stands pieces in even rows along the walls, with gaps of `spacing` times their width.
    pub fn line_walls(&mut self, used: Use, spacing: f32) {
        let usual = self.bookcase().filter(|_| used == Use::Shelf).or_else(|| self.usual(used));
        if let Some(usual) = usual {
            self.row_of(usual, Some(used), spacing);
        }
    }

    /// Lines the walls with the piece `usual`. Beds are mixed with the kit's other beds.
    pub fn row_of(&mut self, usual: &'a Piece, used: Option<Use>, spacing: f32) {
        let (plot, cell) = (self.site.plot, self.site.cell);
        let size = usual.bounds.size();
        let pitch = size.x * (1.0 + spacing) / self.density.min(1.0);
        // A piece as deep as a cell straddles two cells, so that both can still be entered.
        let on_lines = size.z + self.site.wall_depth > DEEP * cell;
        let pitch = if on_lines { (pitch / cell).round().max(1.0) * cell } else { pitch };
        for &run in &plot.runs {
            let spot = self.site.by_wall(run, run.len as f32 / 2.0);
            let room = (run.len as f32 - if on_lines { DEEP_ROW_ENDS } else { ROW_ENDS }) * cell;
            let count = ((room + size.x * spacing * f32::from(!on_lines)) / pitch) as i32;
            for x in centred(count.min(MAX_PER_CELL * run.len), pitch) {
                let alike = used.and_then(|used| {
                    self.any_that(used, |piece| piece.bounds.size().x < MAX_FILL * pitch)
                });
                let mut pieces =
                    alike.filter(|_| used == Some(Use::Bed)).into_iter().chain([usual]);
                pieces.find_map(|piece| self.furniture(piece, spot.moved(x, 0.0)));
            }
        }
    }

    /// Hangs things symmetrically on a run, with bare wall between them.
    pub fn hangings(&mut self, run: Run, used: Use) {
        let other = if used == Use::Banner { Use::Ornament } else { Use::Banner };
        let mut next_is_main = true;
        let mut skip_next = false;
        for index in (0..(run.len + 1) / 2).rev() {
            if std::mem::take(&mut skip_next)
                || !self.sometimes(if run.len > 1 { 1.0 } else { SHORT_RUN_CHANCE })
            {
                continue;
            }
            let order =
                if next_is_main || used == Use::Banner { [used, other] } else { [other, used] };
            let Some(piece) = order.into_iter().find_map(|used| self.in_colour(used)) else {
                return;
            };
            let (near, mirrored) = (self.hang(piece, run, index), run.len - 1 - index);
            let far = if mirrored == index { None } else { self.hang(piece, run, mirrored) };
            if near.or(far).is_some() {
                next_is_main = !next_is_main;
                skip_next = self.density < CROWDED && self.rng.random_ratio(1, 4);
            }
        }
    }

    pub fn hang(&mut self, piece: &'a Piece, run: Run, index: i32) -> Option<()> {
        let length = self.site.shell.wall_pose(run.edge(index)).2.min(1.0) * self.site.cell;
        let fit = (WIDEST_HANGING * length / piece.bounds.size().x).min(1.0);
        self.site.hang(Item::from(piece).scaled(fit), run.edge(index), 0.0).map(drop)
    }

    /// Calls `put` with evenly spaced distances along a run, clear of its ends.
    pub fn along(&mut self, run: Run, fullness: f32, mut put: impl FnMut(&mut Self, f32)) {
        let pitch = self.pace() / self.site.cell / fullness / self.density.max(1.0);
        let count = ((run.len as f32 - FEATURE_ENDS) / pitch).round() as i32;
        for offset in centred(count.max(1), pitch) {
            if self.sometimes(fullness * if count > 0 { 1.0 } else { SHORT_RUN_CHANCE }) {
                let along = run.len as f32 / 2.0 + offset + self.rng.random_range(-JITTER..JITTER);
                put(self, along);
            }
        }
    }

    /// The foot of a run, `along` it or else in the corner at its left end.
    pub fn against(&self, run: Run, along: Option<f32>) -> Spot {
        match along {
            Some(along) => self.site.by_wall(run, along),
            None => self.site.by_wall(run, 0.0).moved(self.site.wall_depth + self.site.gap, 0.0),
        }
    }

    /// Puts one of `features` against a run, `along` it or else in the corner at its left end.
    pub fn one_of(&mut self, features: &[Feature], run: Run, along: Option<f32>) {
        let spot = self.against(run, along);
        // A second try makes up for a feature that the kit lacks, or that does not fit.
        for _ in 0..2 {
            let feature = features.choose(&mut self.rng).copied();
            if feature.and_then(|feature| self.feature(feature, spot, along.is_none())).is_some() {
                return;
            }
        }
    }
}
