//! Floors, ceilings and water along slanted walls. The paving keeps to the grid: a tile that a wall
//! crosses is cut, and where the floor bulges past its cell, a part of another tile fills the bulge.

use super::{Anchor, Placed, Shell};
use crate::kit::{Cut, Piece};
use crate::layout::{Sector, Vertex};

impl Shell<'_> {
    /// Appends `tile`, which covers its cell, cut and extended to the walls. Any part that is cut
    /// is of the piece `plain`, so that more of those are alike.
    #[inline]
    pub(super) fn add_tile<'p>(
        &self,
        tile: Placed,
        plain: impl FnOnce() -> Option<&'p Piece>,
        pieces: &mut Vec<Placed>,
    ) {
        let outline = self.outline;
        if !Vertex::around(tile.cell).into_iter().any(|corner| outline.is_bent(corner)) {
            return pieces.push(tile);
        }
        let plain = Placed { piece: plain().map_or(tile.piece, |plain| plain.id), ..tile };
        self.add_cut(tile, plain, |corner| outline.sectors(corner), pieces);
    }

    /// Appends a tile of water, cut and extended to its walls and its shore.
    pub(super) fn add_water(&self, water: Placed, pieces: &mut Vec<Placed>) {
        self.add_cut(water, water, |corner| self.outline.shore_sectors(corner), pieces);
    }

    /// Appends the parts that fill the bulges at the corners of `tile`, and then the tile itself.
    fn add_cut<S: Iterator<Item = Sector>>(
        &self,
        tile: Placed,
        plain: Placed,
        sectors: impl Fn(Vertex) -> S,
        pieces: &mut Vec<Placed>,
    ) {
        let mut own = Cut::WHOLE;
        for corner in Vertex::around(tile.cell) {
            // The tile's cell is the first of each corner's cells.
            let sector = sectors(corner).find(|sector| sector.has_cell[0]);
            let Some(Sector { has_cell, wedge: Some(wedge) }) = sector else { continue };
            own = own.with(corner.0.facing, wedge);

            // One cell of the sector fills its bulges for all.
            let arms = corner.arms();
            if (1..4).any(|nth| has_cell[nth] && arms[nth].cell < tile.cell) {
                continue;
            }
            for square in (1..4).filter(|&nth| !has_cell[nth]).map(|nth| arms[nth]) {
                let cut = Cut::EMPTY.with(square.facing, wedge);
                let at = square.cell.to_world(self.kit.cell_size()).with_y(tile.translation.y);
                let anchor = Anchor::Cell(square.cell);
                let part = Placed { cut: Some(cut), anchor, translation: at, ..plain };
                pieces.extend((cut != Cut::EMPTY).then_some(part));
            }
        }
        pieces.push(if own == Cut::WHOLE { tile } else { Placed { cut: Some(own), ..plain } });
    }
}
