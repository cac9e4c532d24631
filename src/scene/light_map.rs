//! The baked light of a square, as a picture that any renderer can sample.

use glam::{Affine3A, Vec3};

use super::Square;
use crate::kit::{Bounds, Kit};
use crate::layout::{Layout, Region};
use crate::light::{Bake, FULL_SCALE, LAYERS, MAX_PER_CELL, Palette, Voxels, gain_for};

/// A square's light also covers this many cells round it, where its pieces may stand out.
const MARGIN: i32 = 3;
/// The most columns of voxels in a whole scene. Each takes 144 bytes.
const MAX_COLUMNS: u64 = 1 << 20;
/// How many ways a surface can face.
const WAYS: usize = 6;

/// The light in a box of voxels, as a picture of 6 by 6 tiles. Each tile is a plan of the box.
///
/// From left to right, the tiles are the box's layers from the bottom up. From top to bottom, they
/// hold the light on a surface that faces +X, -X, +Y, -Y, +Z and -Z.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LightMap {
    /// The picture's width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// Its pixels, row by row, four bytes each. Square a channel, from 0 to 1, to get its light.
    pub rgba: Vec<u8>,
    /// Multiplies that light, so that 1 shows a surface in its own colour.
    pub intensity: f32,
    /// The box.
    pub bounds: Bounds,
}

/// The cells that the light of `square` covers.
pub(super) fn window(square: &Square) -> Region {
    square.region.grown(MARGIN)
}

impl LightMap {
    /// The light of `square`, from its own flames and from those of the others of `all`.
    pub(super) fn bake(
        square: &Square,
        all: &[Square],
        layout: &Layout,
        kit: &Kit,
        is_sealed: bool,
    ) -> Self {
        let level = &layout[square.level];
        let window = window(square).intersection(level.region().grown(1)).unwrap_or(square.region);
        let cells = u64::from(level.width()) * u64::from(level.height()) * layout.count() as u64;
        let per_cell = ((MAX_COLUMNS / cells).isqrt() as i32).min(MAX_PER_CELL);
        let bake = Bake::new(Palette::new(level, kit, is_sealed), window, per_cell);
        let mut voxels = bake.begin();
        for other in all.iter().filter(|other| other.level == square.level) {
            if other.region.intersection(window).is_some() {
                bake.add(&other.fixtures, &mut voxels);
            }
        }
        bake.finish(&mut voxels);
        let lowered = Affine3A::from_translation(Vec3::Y * kit.floor_of_level(square.level));
        let (width, height) = voxels.size();
        Self {
            width: width * LAYERS as u32,
            height: height * WAYS as u32,
            rgba: encode(&voxels),
            intensity: FULL_SCALE * gain_for(kit),
            bounds: voxels.bounds.transformed(lowered),
        }
    }
}

/// Square roots keep the dark tones smooth in eight bits.
fn encode(voxels: &Voxels) -> Vec<u8> {
    let (width, height) = voxels.size();
    let (across, down) = (width as usize, height as usize);
    let mut pixels = vec![[0; 4]; across * LAYERS * down * WAYS];
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        for (layer, way) in (0..LAYERS).flat_map(|layer| (0..WAYS).map(move |way| (layer, way))) {
            let light = voxels.light(x, y, layer, way).map(f32::sqrt) * 255.0 + 0.5;
            let (column, row) = (layer * across + x as usize, way * down + y as usize);
            pixels[row * across * LAYERS + column] =
                [light.x as u8, light.y as u8, light.z as u8, 255];
        }
    }
    pixels.into_flattened()
}
