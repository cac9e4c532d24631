//! Rows of pillars that furnish a room. The columns that a map itself marks are in `fixtures`.

use glam::Vec3;

use super::catalog::Use;
use super::furnish::Furnisher;
use super::interior::OpenFloor;
use super::spot::{Item, Spot, centred};
use crate::layout::Facing;

/// From this width on, a room's side aisles are two cells wide, not one.
const BROAD: i32 = 7;
/// The minimum distance from the middle of a room to a row of pillars, in cells.
const HALF_NAVE: f32 = 0.7;
/// The distance in cells between pillars, in a room so large that it is furnished in several plots.
const GRID: i32 = 4;

impl<'a> Furnisher<'_, 'a> {
    /// The room's pillar, stretched to the height of the walls.
    pub fn pillar(&self) -> Option<Item<'a>> {
        let pillar = self.usual(Use::Pillar)?;
        let scale = Vec3::ONE.with_y(self.site.height / pillar.bounds.size().y);
        Some(Item { scale, ..pillar.into() })
    }

    /// Pairs of pillars down the room, with lights between them if it is to be `lit`.
    pub fn colonnade(&mut self, floor: &OpenFloor, lit: bool) {
        if self.site.plot.is_cave() {
            return;
        }
        let pillar = self.pillar();
        let lit = lit || pillar.is_none();
        let pillar = pillar.filter(|_| !self.site.plot.has_columns);
        let cell = self.site.cell;
        let cells = (floor.size / cell).round().as_ivec2();
        if !self.site.plot.is_whole_room() {
            return self.pillar_grid(pillar, lit);
        } else if cells.min_element() < 3 || cells.max_element() < 4 {
            return;
        }
        let inset = if cells.x >= BROAD { 2.0 } else { 1.0 };
        let half = (cells.x as f32 / 2.0 - inset).max(HALF_NAVE) * cell;
        let bays = ((cells.y - 2 + i32::from(lit)) / 2).max(1);
        let bay = (cells.y - 2) as f32 / bays as f32 * cell;
        let ahead = floor.middle.ahead;
        for z in centred(bays + 1, bay) {
            self.site.all_or_none(|site| {
                site.stand(pillar?, floor.middle.moved(-half, z).facing(ahead.left()))?;
                site.stand(pillar?, floor.middle.moved(half, z).facing(ahead.right()))
            });
        }
        for z in centred(bays, bay).filter(|_| lit) {
            self.light(floor.middle.moved(-half, z));
            self.light(floor.middle.moved(half, z));
        }
    }

    /// In a room of many plots, pillars keep to the map's grid, so that the plots line up.
    fn pillar_grid(&mut self, pillar: Option<Item>, lit: bool) {
        let (plot, size) = (self.site.plot, self.site.cell);
        let level = self.site.shell.level;
        for cell in
            plot.cells().filter(|&cell| level.dressing_cell(cell).x.rem_euclid(GRID) == GRID / 2)
        {
            let row = level.dressing_cell(cell).y;
            let corner =
                Spot::new(cell.to_world(size), Facing::South).moved(-size / 2.0, -size / 2.0);
            if let Some(pillar) = pillar.filter(|_| row.rem_euclid(GRID) == GRID / 2) {
                self.site.stand(pillar, corner);
            } else if lit && row.rem_euclid(2 * GRID) == GRID {
                self.light(corner);
            }
        }
    }
}
