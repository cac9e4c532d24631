//! A patch as one flat picture, for when a cell is a pixel or two across.

use bevy::image::ImageSamplerDescriptor;
use bevy::prelude::*;
use image::RgbaImage;

use crate::assembly::Placed;
use crate::color::to_srgb;
use crate::kit::{Piece, Role};
use crate::layout::Region;
use crate::plugin::models::Models;
use crate::plugin::texture;

/// Texels along a cell. A slab is one texel thick.
const TEXELS: i32 = 3;

/// The floors and walls among `pieces`, from above. Rock is transparent.
pub(in crate::plugin) fn picture<'a>(
    pieces: impl Iterator<Item = &'a Placed>,
    region: Region,
    models: &Models,
) -> Image {
    let color = |piece: &Piece| {
        // A wall's top stands for its faces too, which are in shade.
        let shade = if piece.role == Role::Wall { 0.5 } else { 1.0 };
        to_srgb(models.atlas.likeness(piece.id, false).color * shade)
    };
    let colors: Vec<[u8; 3]> = models.kit.pieces().iter().map(color).collect();
    // Mip levels mix in the colour of what is transparent, so that is the walls' too.
    let [r, g, b] =
        models.kit.in_role(Role::Wall).next().map_or([0; 3], |wall| colors[wall.id.0 as usize]);
    let side = (region.width() * TEXELS) as u32;
    let mut pixels = RgbaImage::from_pixel(side, side, [r, g, b, 0].into());

    for placed in pieces.filter(|placed| matches!(placed.role, Role::Floor | Role::Wall)) {
        let [r, g, b] = colors[placed.piece.0 as usize];
        let (dx, dy) = placed.facing.map_or((0, 0), |facing| facing.delta());
        // A slab lies just outside its cell, unless that is off the picture.
        let line = |texel: i32| texel.clamp(0, side as i32 - 1)..=texel.clamp(0, side as i32 - 1);
        let span = |cell: i32, toward: i32| match toward {
            0 => cell * TEXELS..=(cell + 1) * TEXELS - 1,
            1 => line((cell + 1) * TEXELS),
            _ => line(cell * TEXELS - 1),
        };
        for y in span(placed.cell.y - region.min.y, dy) {
            for x in span(placed.cell.x - region.min.x, dx) {
                pixels.put_pixel(x as u32, y as u32, [r, g, b, 255].into());
            }
        }
    }
    texture::with_mipmaps(pixels, u32::MAX, ImageSamplerDescriptor::linear())
}

/// The flat square that carries the picture of `region`.
pub(in crate::plugin) fn picture_mesh(region: Region, cell_size: f32) -> Mesh {
    let middle = region.min.to_world(cell_size).midpoint(region.max.to_world(cell_size));
    Mesh::from(Plane3d::new(Vec3::Y, Vec2::splat(region.width() as f32 * cell_size / 2.0)))
        .translated_by(middle)
}
