//! Boulders on the open floor of a cave: a kit's rubble, enlarged and turned at random.

use std::f32::consts::PI;
use std::ops::Range;

use rand::RngExt;

use super::catalog::Use;
use super::furnish::Furnisher;
use super::piles::Growth;
use super::spot::Spot;
use crate::layout::Facing;

/// The chance of a boulder in each cell, and of smaller stones round it.
const CHANCE: f32 = 0.16;
const STONES_CHANCE: f32 = 0.6;
const STONES: u32 = 3;
/// The width of a boulder, in cells, and the most by which a model is enlarged to that.
const WIDTHS: Range<f32> = 0.3..0.62;
const MAX_SCALE: f32 = 1.8;
/// How far a boulder may be from the centre of its cell along each axis, in cells.
const SCATTER: f32 = 0.45;

impl Furnisher<'_, '_> {
    pub fn boulders(&mut self) {
        let (plot, size) = (self.site.plot, self.site.cell);
        for cell in plot.cells() {
            let rubble = self.sometimes(CHANCE).then(|| self.largest_of(2, Use::Rubble, |_| true));
            let Some(piece) = rubble.flatten() else { continue };
            let [x, z] = [(); 2].map(|()| self.rng.random_range(-SCATTER..SCATTER) * size);
            let spot = Spot::new(cell.to_world(size), Facing::South).moved(x, z);
            let width = self.rng.random_range(WIDTHS) * size;
            let scale = (width / piece.bounds.size().max_element()).min(MAX_SCALE);
            let boulder = self.askew(piece, PI).scaled(scale);
            if let Some(bounds) = self.site.stand(boulder, spot)
                && self.sometimes(STONES_CHANCE)
            {
                let beside = spot.moved(0.0, bounds.size().z / 2.0 + self.site.gap);
                self.pile(Use::Rubble, STONES, beside, Growth::AlongWall);
            }
        }
    }
}
