//! The outline of a Tiled object, and the cells that it covers.

use glam::DVec2;

use super::data::ID_BITS;
use super::layers::{Layer, Layers};
use super::model::Object;
use crate::import::error::Fault;
use crate::import::parsed::cell_under;
use crate::layout::{Cell, Region};

/// An object's outline, measured in cells. Whole numbers are the corners of cells.
pub(super) struct ObjectShape {
    points: Vec<DVec2>,
    is_closed: bool,
    min: DVec2,
    max: DVec2,
}

impl ObjectShape {
    pub fn of(object: &Object, layer: &Layer, layers: &Layers) -> Self {
        let (tile, position) = (layers.tile_size, DVec2::new(object.x, object.y));
        let mut size = DVec2::new(object.width, object.height);
        let mut anchor = DVec2::ZERO;
        if object.gid != 0 {
            size = DVec2::select(size.cmpeq(DVec2::ZERO), tile, size);
            let usual = DVec2::new(if layers.is_isometric { 0.5 } else { 0.0 }, 1.0);
            anchor = layers.tilesets.alignment(object.gid & ID_BITS).unwrap_or(usual);
        }
        let mut outline: Vec<DVec2> =
            object.polygon.iter().chain(&object.polyline).map(|&at| at.into()).collect();
        if outline.is_empty() {
            outline =
                [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|at| (at - anchor) * size).into();
        }
        let turn = DVec2::from_angle(object.rotation.unwrap_or(0.0).to_radians());
        let placed = outline.into_iter().map(|at| position + turn.rotate(at));
        // Isometric positions are in tile heights along the grid, but offsets are on screen.
        let on_grid = |screen: DVec2| {
            DVec2::splat(screen.y / tile.y) + DVec2::new(1.0, -1.0) * screen.x / tile.x
        };
        let mut points: Vec<_> = if !layers.is_isometric {
            placed.map(|at| (at + layer.offset) / tile).collect()
        } else if object.gid == 0 {
            placed.map(|at| at / tile.y + on_grid(layer.offset)).collect()
        } else {
            // The tile stands upright, on the cell behind the middle of its foot.
            let foot = (DVec2::new(0.5, 1.0) - anchor) * size;
            vec![position / tile.y + on_grid(foot + layer.offset) - 0.5]
        };
        let origin = DVec2::new(layers.origin.x.into(), layers.origin.y.into());
        points.iter_mut().for_each(|at| *at -= origin);
        let min = points.iter().copied().fold(DVec2::INFINITY, DVec2::min);
        let max = points.iter().copied().fold(DVec2::NEG_INFINITY, DVec2::max);
        Self { points, is_closed: object.polyline.is_empty(), min, max }
    }

    /// The cell under its middle.
    pub fn middle(&self) -> Cell {
        cell_under((self.min + self.max) / 2.0)
    }

    /// The cell in its north-west corner.
    pub fn corner(&self) -> Cell {
        cell_under(self.min + 0.5)
    }

    /// The cells of the map whose middles it covers, in reading order. A line, or a shape thinner
    /// than a cell, has those that it runs through.
    pub fn cells(&self, layers: &Layers) -> Result<Vec<Cell>, Fault> {
        if !self.is_closed {
            return self.cells_along(layers);
        }
        let is_thin = (self.max - self.min).cmplt(DVec2::ONE);
        let middle = (self.min + self.max) / 2.0;
        let [min, max] = [self.min + 0.5, self.max - 0.5]
            .map(|at| cell_under(DVec2::select(is_thin, middle, at)));
        let Some(bounds) = Region::between(min, max).intersection(layers.region()) else {
            return Ok(Vec::new());
        };
        layers.spend(bounds.width() as u64 * bounds.height() as u64 * self.points.len() as u64)?;
        let covers = |cell: &Cell| self.contains(DVec2::new(cell.x.into(), cell.y.into()) + 0.5);
        Ok(bounds.cells().filter(|cell| is_thin.any() || covers(cell)).collect())
    }

    fn cells_along(&self, layers: &Layers) -> Result<Vec<Cell>, Fault> {
        let mut cells = Vec::new();
        for ends in self.points.windows(2) {
            let steps = (ends[0].distance(ends[1]) * 2.0).ceil().max(1.0);
            layers.spend(steps as u64)?;
            let along = (0..steps as u32).map(|step| (f64::from(step) + 0.5) / steps);
            cells.extend(along.map(|part| cell_under(ends[0].lerp(ends[1], part))));
        }
        cells.retain(|&cell| layers.region().contains(cell));
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    /// Whether a ray from `at` crosses the outline an odd number of times.
    fn contains(&self, at: DVec2) -> bool {
        let edges = self.points.iter().zip(self.points.iter().cycle().skip(1));
        let crossed = edges.filter(|(a, b)| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
        });
        crossed.count() % 2 == 1
    }
}
