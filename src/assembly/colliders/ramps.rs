//! Slopes in place of treads. A body in a physics engine walks up a slope by itself, and stops at
//! the first tread.

use glam::Vec3;

use crate::assembly::{Assembly, Slant};
use crate::kit::{Form, Kit, Role, STEPS_DEPTH};
use crate::layout::{Layout, Region};

impl Assembly {
    /// The corners of each convex solid that stands for the [`Stairs`](super::ColliderKind::Stairs)
    /// of this assembly, which is that of `region`. Stairs between two levels are with the lower.
    pub fn ramps(&self, layout: &Layout, kit: &Kit, region: Region) -> Vec<Vec<Vec3>> {
        let mut ramps = Vec::new();
        for &flight in layout.flights().iter().filter(|it| region.contains(it.cell(1))) {
            if !flight.is_well() {
                let slant = Slant::of(flight, kit);
                let across = slant.up.right().to_world() * kit.cell_size() / 2.0;
                let side = [slant.foot, slant.at(1.0), slant.at(1.0).with_y(slant.foot.y)];
                ramps.push(side.into_iter().flat_map(|it| [it - across, it + across]).collect());
            }
        }
        for placed in self.pieces().iter().filter(|placed| placed.role == Role::Steps) {
            let size = Vec3::splat(kit.cell_size()).with_y(kit.relief_height());
            let place = |corner: &[f32; 3]| {
                let in_cell = Vec3::from(*corner) - Vec3::new(0.5, 0.0, 0.5);
                placed.transform().transform_point3(in_cell * size)
            };
            let solids = of_steps(kit.piece(placed.piece).form);
            ramps.extend(solids.iter().map(|corners| corners.iter().map(place).collect()));
        }
        ramps
    }
}

/// In cells from the north-west corner of their cell, and in heights of relief.
fn of_steps(form: Form) -> Vec<Vec<[f32; 3]>> {
    let side = [[0.0, 0.0], [1.0, 0.0], [0.0, STEPS_DEPTH]];
    let along_x = Vec::from_iter(side.iter().flat_map(|&[y, z]| [[0.0, y, z], [0.5, y, z]]));
    let along_z = along_x.iter().map(|&[x, y, z]| [z, y, x]).collect();
    match form {
        Form::Inner => vec![along_x, along_z],
        Form::Outer => {
            let foot =
                [0.0, STEPS_DEPTH].into_iter().flat_map(|x| [[x, 0.0, 0.0], [x, 0.0, STEPS_DEPTH]]);
            vec![foot.chain([[0.0, 1.0, 0.0]]).collect()]
        }
        _ => vec![along_x],
    }
}
