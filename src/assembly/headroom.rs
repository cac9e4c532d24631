//! Makes headroom at the foot of stairs, where a body passes under the end of the stairwell above.

use glam::Vec3;

use super::{Anchor, Body, Placed, Shell, Slant};
use crate::kit::Role;
use crate::layout::Region;

/// Engines bake navmeshes for a body of this size, so a kit that fits a person leaves room for it.
const ENGINE_AGENT: Body = Body { radius: 0.5, height: 2.05 };
/// The scale of the lower half. It overlaps the upper half, and is narrower to prevent z-fighting.
const LOWER_HALF: Vec3 = Vec3::new(0.99, 0.52, 1.0);

impl Shell<'_> {
    /// The riser that lines the far end of a stairwell is one wall high, and juts into the well.
    /// Where a head would hit it, its lower half is split off and set back to the side of the cell.
    pub(super) fn make_headroom(&self, region: Region, pieces: &mut Vec<Placed>) {
        let (size, wall) = (self.kit.cell_size(), self.kit.wall_height());
        for well in self.level.flights().iter().filter(|flight| flight.is_well()) {
            let end = well.cell(well.length.into()).side(well.facing);
            let is_lining = |placed: &&mut Placed| {
                placed.role == Role::Riser
                    && matches!(placed.anchor, Anchor::Wall(side) if side.canonical() == end.canonical())
            };
            if !region.grown(1).contains(end.cell) {
                continue;
            }
            let Some(lining) = pieces.iter_mut().find(is_lining) else { continue };
            let (inward, slant) = (-end.facing.to_world(), Slant::of(*well, self.kit));
            let corners = lining.bounds(self.kit).corners().into_iter();
            let reach =
                corners.map(|corner| (corner - end.to_world(size)).dot(inward)).fold(0.0, f32::max);
            let slope = slant.rise / slant.run;
            if wall - reach * slope < ENGINE_AGENT.headroom(slope) * self.kit.person_scale() {
                let mut lower = *lining;
                lining.scale.y /= 2.0;
                lining.translation.y += self.kit.piece(lining.piece).bounds.max.y * lining.scale.y;
                lower.translation -= inward * reach;
                lower.scale *= LOWER_HALF;
                pieces.push(lower);
            }
        }
    }
}
