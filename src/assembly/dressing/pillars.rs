//! The pillars that furnish a room: in pairs down its length, or in a ring if it is round. The
//! columns that a map itself marks are in `fixtures`. Lengths are in cells.

use glam::{Vec2, Vec3};

use super::arrange::Backing;
use super::furnish::Furnisher;
use super::interior::OpenFloor;
use super::rings::Circle;
use super::spot::{Item, Spot, centred};
use crate::layout::{Facing, RoomRole};

/// From this width on, a room's side aisles are two cells wide, not one.
const BROAD: i32 = 7;
/// The minimum distance from the middle of a room to a row of pillars.
const HALF_NAVE: f32 = 0.7;
/// The distance between pillars, in a room so large that it is furnished in several plots.
const GRID: i32 = 4;
/// How far from the wall a ring of pillars is tried, its least radius, and the distance between two.
const AISLES: [f32; 4] = [1.45, 1.2, 0.95, 1.7];
const SMALLEST_RING: f32 = 1.3;
const RING_PITCH: f32 = 1.8;

impl<'a> Furnisher<'_, 'a> {
    /// Stands the purpose's pillars. Those of a boss room have lights between them.
    pub fn pillars(&mut self, toward: Option<Facing>) {
        let plot = self.site.plot;
        if self.purpose.get(|rule| rule.pillars) != Some(true) || plot.is_cave() {
            return;
        }
        let pillar = self.usual(&self.site.catalog.tagged("column"), |_| true).map(|pillar| {
            let height = self.site.shell.room_height(plot.core().min);
            Item { scale: Vec3::ONE.with_y(height / pillar.bounds.size().y), ..pillar.into() }
        });
        let lit = pillar.is_none() || plot.room.is_some_and(|room| room.role == RoomRole::Boss);
        let pillar = pillar.filter(|_| !plot.has_columns);
        match self.circle() {
            Some(circle) => self.ring_of_pillars(pillar, circle),
            None if plot.is_whole_room() => self.colonnade(pillar, self.nave(toward), lit),
            None => self.pillar_grid(pillar, lit),
        }
    }

    /// The floor that a colonnade stands on. In a boss room it is centred on the axis from the gate.
    fn nave(&self, toward: Option<Facing>) -> OpenFloor {
        let floor = self.floor_before_focus(toward);
        let axis = self.axis_from_boss_gate().filter(|(_, far)| far.ahead == floor.middle.ahead);
        let aside = axis
            .map_or(0.0, |(_, far)| (far.at - floor.middle.at).dot(far.ahead.left().to_world()));
        let aside = if aside.abs() <= self.site.cell { aside } else { 0.0 };
        OpenFloor {
            middle: floor.middle.moved(aside, 0.0),
            size: floor.size - Vec2::X * 2.0 * aside.abs(),
        }
    }

    fn light(&mut self, spot: Spot) -> Option<()> {
        let group = self.site.catalog.group("light")?;
        let piece = self.usual(&group.pool, |_| true)?;
        self.arrange(group.rule, piece.into(), spot, Backing::Open, 0).map(drop)
    }

    fn colonnade(&mut self, pillar: Option<Item>, floor: OpenFloor, lit: bool) {
        let cell = self.site.cell;
        let cells = (floor.size / cell).round().as_ivec2();
        if cells.min_element() < 3 || cells.max_element() < 4 {
            return;
        }
        let inset = if cells.x >= BROAD { 2.0 } else { 1.0 };
        let half = (cells.x as f32 / 2.0 - inset).max(HALF_NAVE) * cell;
        let bays = ((cells.y - 2 + i32::from(lit)) / 2).max(1);
        let bay = (cells.y - 2) as f32 / bays as f32 * cell;
        let ahead = floor.middle.ahead;
        for (pillar, z) in
            pillar.into_iter().flat_map(|pillar| centred(bays + 1, bay).map(move |z| (pillar, z)))
        {
            let before = self.site.checkpoint();
            let pair = [(-half, ahead.left()), (half, ahead.right())];
            let stands = |(x, facing)| {
                self.site.stand(pillar, floor.middle.moved(x, z).facing(facing)).is_some()
            };
            if !pair.into_iter().all(stands) {
                self.site.roll_back(before);
            }
        }
        for z in centred(bays, bay).filter(|_| lit) {
            self.light(floor.middle.moved(-half, z));
            self.light(floor.middle.moved(half, z));
        }
    }

    /// A ring of pillars or, in a kit that has none, of lights.
    fn ring_of_pillars(&mut self, pillar: Option<Item>, circle: Circle) {
        let cell = self.site.cell;
        let radii = AISLES.map(|aisle| circle.radius - aisle * cell).into_iter();
        let has_columns = self.site.plot.has_columns;
        for radius in radii.filter(|&radius| radius >= SMALLEST_RING * cell && !has_columns) {
            let (before, ring) = (self.site.checkpoint(), circle.ring(radius, RING_PITCH * cell));
            let stood = Vec::from_iter(ring.map(|spot| match pillar {
                Some(pillar) => self.site.stand(pillar, spot).is_some(),
                None => self.light(spot).is_some(),
            }));
            if stood.iter().filter(|&&stood| stood).count() * 2 >= stood.len() {
                // The torches on the wall do not reach the middle. A boss stands there.
                if self.site.plot.room.is_some_and(|room| room.role != RoomRole::Boss) {
                    self.light(circle.middle);
                }
                return;
            }
            self.site.roll_back(before);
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
