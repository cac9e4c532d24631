//! Hangs torches, banners and ornaments on the walls of the floor that is being dressed.

use glam::Vec3;

use super::Site;
use crate::assembly::Placed;
use crate::assembly::dressing::spot::{Item, Spot};
use crate::assembly::z_fighting::{Layer, OFFSET_STEP, SLAB_STEPS};
use crate::kit::{Bounds, Role, Walls};
use crate::layout::WallEdge;

impl Site<'_> {
    /// Hangs `item` on a wall, `x` from its middle, as close as the wall's bumps and trim allow.
    pub fn hang(&mut self, item: Item, edge: WallEdge, x: f32) -> Option<Bounds> {
        // A torch over a raised floor is raised less, to stay below the top of its wall.
        let ground = self.shell.ground(edge.cell);
        let lift =
            Vec3::Y * if item.piece.role == Role::Torch { ground.max(0.0) / 2.0 } else { 0.0 };
        let Bounds { min, max } = item.bounds();
        let own = Bounds { min: min + lift, max: max + lift };
        let slab = self.shell.wall(edge)?;
        let depth = self.depth_behind(edge, slab, own.min + Vec3::X * x, own.max + Vec3::X * x)?;
        let (middle, yaw, _) = self.shell.wall_pose(edge);
        let side = Spot::toward(middle, yaw);
        let face = match self.shell.kit.walls() {
            _ if self.shell.level.partition_on(edge).is_some() => {
                Some(self.shell.kit.profile().partition.body.to)
            }
            Walls::Slabs { face, .. } => Some(face),
            Walls::Blocks => None,
        };
        let is_on_a_bump = face.is_some_and(|face| depth > face + self.gap / 4.0);
        let depth = match face {
            // A torch's bracket is made to sink into the masonry.
            Some(face) if item.piece.role == Role::Torch && depth - face < own.max.z / 3.0 => {
                // A double-sided face is drawn from behind too, where it would z-fight with the bracket.
                let meshes = &self.shell.kit.piece(slab.piece).meshes;
                let is_double_sided = meshes.iter().any(|mesh| mesh.material.double_sided);
                let steps = 1 + if slab.rank > 0 { SLAB_STEPS } else { 0 };
                face + f32::from(steps * i8::from(is_double_sided)) * OFFSET_STEP * self.cell
            }
            _ => depth + self.gap / 4.0 - own.min.z,
        };
        let placed = self.pose(item, side.moved(x, depth)).on_wall(edge);

        // A wall's box includes its trim, so only what lies in front of that is tested for overlap.
        let clear = self.wall_depth + self.gap / 2.0 - depth;
        let front = Bounds {
            min: own.min.with_z(own.min.z.max(clear)),
            max: own.max.with_z(own.max.z.max(clear + self.gap)),
        };
        let on_the_flat = Placed { scale: Vec3::ONE, ..placed.raised(-ground) };
        let bounds = front.transformed(on_the_flat.transform());
        let fits = self.plot.has_wall(edge)
            && (ground <= 0.0 || bounds.min.y > 0.0)
            && !self.taken.overlaps(bounds)
            && !self.slanted.meet(front, on_the_flat.transform())
            && self.holds(bounds);
        let mut placed =
            fits.then_some(Placed { translation: placed.translation + lift, ..placed })?;
        if is_on_a_bump && placed.role == Role::Torch {
            placed = self.shell.clear_of(placed, Layer::Hung, &[slab]);
        }
        Some(self.add(placed, bounds))
    }

    /// How far `slab` stands out past `edge`, within the rectangle from `min` to `max` as seen
    /// from the edge's cell. `None` at a window, where nothing hangs.
    fn depth_behind(&self, edge: WallEdge, slab: Placed, min: Vec3, max: Vec3) -> Option<f32> {
        let Some(side) = slab.side() else { return Some(self.catalog.wall_depth) };
        let (translation, yaw, _) = self.shell.wall_pose(edge);
        let seen = Placed { translation, yaw, scale: Vec3::ONE, ..slab };
        let Bounds { min, max } =
            Bounds { min, max }.transformed(slab.transform().inverse() * seen.transform());
        let kit = self.shell.kit;
        kit.relief(kit.piece(slab.piece), min.truncate(), max.truncate(), side != edge)
    }
}
