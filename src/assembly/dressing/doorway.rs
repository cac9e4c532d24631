//! The way in from outside, where the layout has a marker for it: an arch on each face of the outer
//! wall, with daylight seen from within, and a paved approach between two fires. Lengths are in cells.

use glam::Vec3;

use super::furnish::Furnisher;
use super::plot::Run;
use super::spot::{Item, Spot};
use crate::assembly::Placed;
use crate::kit::{Form, Piece, Role};
use crate::layout::{Cell, Facing, Side};

/// The width of the arches, their greatest height in wall heights, and the depth scale of the inner one.
const WIDTH: f32 = 0.72;
const HEIGHT: f32 = 0.93;
const SHALLOW: f32 = 0.3;
/// The side of the square before the inner arch that furniture keeps out of.
const CLEARING: f32 = 0.95;
/// How far the fires stand to each side, and from the wall.
const FIRES: [f32; 2] = [0.36, 0.62];
/// The width of the approach, and how far it is below the floor inside and out from the wall.
const APPROACH_WIDTH: f32 = 0.98;
const APPROACH_DROP: f32 = 0.004;

impl Furnisher<'_, '_> {
    /// Builds the doorway, if the plot has the marker at an outer wall. Returns that wall's direction.
    pub fn doorway(&mut self) -> Option<Facing> {
        let (shell, plot, cell) = (self.site.shell, self.site.plot, self.site.cell);
        let wall = shell.level.entrance().filter(|&wall| plot.has_straight_wall(wall))?;

        let inside = self.site.by_wall(Run { first: wall, len: 1 }, 0.5);
        let arch = self.arch(shell.kit.formed(Form::Daylight)?, SHALLOW);
        self.add(arch, inside.moved(0.0, -arch.bounds().min.z), wall);
        let before = inside.moved(0.0, CLEARING * cell / 2.0).at;
        self.site.reserve(before, Vec3::splat(CLEARING * cell).with_y(self.site.height));
        self.approach(wall);
        Some(wall.facing)
    }

    /// Builds what stands outside `wall`, if the rock there is open.
    fn approach(&mut self, wall: Side) -> Option<()> {
        let (shell, cell, outward) = (self.site.shell, self.site.cell, wall.facing.to_world());
        let beyond = [wall.beyond(), wall.beyond().step(wall.facing)];
        let is_open = |&cell: &Cell| {
            let row = [cell, cell.step(wall.facing.left()), cell.step(wall.facing.right())];
            row.into_iter().all(|cell| !shell.level.is_floor(cell))
        };
        beyond.iter().all(is_open).then_some(())?;
        let middle = wall.to_world(cell);
        let corners = shell.wall(wall)?.bounds(shell.kit).corners().into_iter();
        let face = corners.map(|corner| (corner - middle).dot(outward)).fold(0.0, f32::max);
        let outside = Spot::new(middle + outward * (face + self.site.gap / 4.0), wall.facing);

        let arch = self.arch(shell.kit.formed(Form::Darkness)?, 1.0);
        self.add(arch, outside.moved(0.0, -arch.bounds().min.z), wall);
        let paving = shell.kit.piece(shell.floor_piece(wall.cell)?.piece);
        let paving = Item { scale: Vec3::new(APPROACH_WIDTH, 1.0, 1.0), ..paving.into() };
        let spot = outside.moved(0.0, (0.5 + APPROACH_DROP) * cell);
        self.add(paving, Spot { at: spot.at - Vec3::Y * APPROACH_DROP * cell, ..spot }, wall);
        let fire = self.usual(&self.site.catalog.tagged("brazier"), |_| true)?;
        for hand in [-1.0, 1.0] {
            self.add(fire.into(), outside.moved(hand * FIRES[0] * cell, FIRES[1] * cell), wall);
        }
        Some(())
    }

    fn arch<'p>(&self, piece: &'p Piece, depth: f32) -> Item<'p> {
        let size = piece.bounds.size();
        let scale =
            Vec3::new(WIDTH * self.site.cell / size.x, HEIGHT * self.site.height / size.y, depth);
        Item { scale, ..piece.into() }
    }

    /// All of it belongs to the cell inside, and none of it is furniture.
    fn add(&mut self, item: Item, spot: Spot, wall: Side) {
        let placed = Placed::new(item.piece, wall.cell, spot.at);
        let placed = Placed { role: Role::Portal, yaw: spot.yaw(), scale: item.scale, ..placed };
        self.site.add(placed, placed.bounds(self.site.shell.kit));
    }
}
