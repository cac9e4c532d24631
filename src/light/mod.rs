//! Torchlight, with no engine. Every flame is baked into voxels, in which walls and closed gates
//! cast shadows, and whose cost on screen does not depend on the number of flames.

mod bake;
mod palette;

use glam::{UVec2, Vec3};

pub(crate) use bake::{Bake, FULL_SCALE, LAYERS, MAX_PER_CELL, REACH, Voxels};
pub(crate) use palette::Palette;

use crate::assembly::Placed;
use crate::color::luminance;
use crate::kit::sketch::Sketch;
use crate::kit::{Bounds, Kit, Role, Tag};
use crate::layout::Cell;

/// The flames of a part of a level, and the furniture that shades its floor.
#[derive(Default)]
pub(crate) struct Fixtures {
    pub flames: Vec<Flame>,
    pub furniture: Vec<Bounds>,
}

#[derive(Clone, Copy)]
pub(crate) struct Flame {
    pub cell: Cell,
    pub position: Vec3,
    /// Its light, as a share of a torch's.
    pub strength: f32,
}

impl Fixtures {
    pub fn among<'a>(pieces: impl Iterator<Item = &'a Placed>, kit: &Kit) -> Self {
        let mut fixtures = Self::default();
        for placed in pieces.filter(|placed| matches!(placed.role, Role::Torch | Role::Prop)) {
            let piece = kit.piece(placed.piece);
            if let Some(flame) = placed.light(kit) {
                // A candle is less than a torch, and even a brazier, being so near the floor, needs less.
                let size = piece.bounds.size().max_element() / kit.cell_size();
                let strength =
                    if placed.role == Role::Torch { 1.0 } else { (size * 2.5).clamp(0.2, 0.7) };
                fixtures.flames.push(Flame {
                    cell: placed.cell,
                    position: placed.transform().transform_point3(flame),
                    strength,
                });
            }
            let casts = |tag| !matches!(tag, Tag::Hanging | Tag::Rug | Tag::Clutter);
            if placed.facing.is_none() && piece.tag.is_some_and(casts) {
                fixtures.furniture.push(piece.bounds.transformed(placed.transform()));
            }
        }
        fixtures
    }
}

/// How much brighter than usual a kit is lit. Dark textures would otherwise be unreadable.
pub(crate) fn gain_for(kit: &Kit) -> f32 {
    /// The share of light that the darkest floor reflects and is still easy to read.
    const READABLE: f32 = 0.2;
    const MAX_GAIN: f32 = 2.0;
    const SAMPLES: u32 = 16;
    let Some(floor) = kit.in_role(Role::Floor).next() else { return 1.0 };
    let mut sketch = Sketch::framing(UVec2::splat(SAMPLES), floor.bounds, Vec3::Y);
    floor.posed(0.0).for_each(|(mesh, pose)| sketch.draw(mesh, pose));
    let seen = (0..SAMPLES * SAMPLES).filter_map(|at| sketch.at(at % SAMPLES, at / SAMPLES));
    let shares: Vec<f32> = seen.map(|pixel| luminance(pixel.color)).collect();
    let wanted = READABLE * shares.len() as f32 / shares.iter().sum::<f32>();
    if wanted > 1.0 { wanted.min(MAX_GAIN) } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn only_a_dark_floor_gets_more_light() {
        let gain_with = |share: f32| {
            let mut kit = Kit::built_in("stone").unwrap();
            for mesh in &mut Arc::make_mut(&mut kit.pieces)[0].meshes {
                mesh.colors.clear();
                mesh.material = Arc::default();
                Arc::make_mut(&mut mesh.material).base_color = Vec3::splat(share).extend(1.0);
            }
            (gain_for(&kit) * 100.0).round() / 100.0
        };
        assert_eq!([0.9, 0.21, 0.125, 0.0].map(gain_with), [1.0, 1.0, 1.6, 2.0]);
    }
}
