//! Each piece of a kit as a box, with a tiny picture of the piece for each face.

use bevy::image::{ImageFilterMode, ImageSamplerDescriptor};
use bevy::math::Affine3A;
use bevy::prelude::*;
use image::RgbaImage;
use rayon::prelude::*;

use crate::color::to_srgb;
use crate::kit::sketch::Sketch;
use crate::kit::{Bounds, Kit, Piece, PieceId, Role, Walls};
use crate::plugin::texture;

/// The side of one picture, in texels. A power of two, so that no mip level mixes pictures.
const SIDE: u32 = 16;
/// Pictures in each row of the atlas.
const COLUMNS: u32 = 32;

/// The faces of a box that can be seen, each as its normal and the way up in its picture.
pub(super) const FACES: [(Vec3, Vec3); 5] = [
    (Vec3::Y, Vec3::NEG_Z),
    (Vec3::Z, Vec3::Y),
    (Vec3::NEG_Z, Vec3::Y),
    (Vec3::X, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
];

/// The low-detail boxes of one kit.
pub(in crate::plugin) struct Atlas {
    /// For each piece: closed, then open.
    likenesses: Vec<[Likeness; 2]>,
    size: Vec2,
}

/// How one piece looks from afar.
#[derive(Clone, Copy)]
pub(super) struct Likeness {
    pub bounds: Bounds,
    /// Its mean linear colour from above.
    pub color: Vec3,
    first_picture: u32,
}

impl Atlas {
    pub fn new(kit: &Kit) -> (Self, Image) {
        let draw = |piece: &Piece| {
            let bounds = body(piece, kit);
            let faces = |openness| FACES.map(|face| portrait(piece, openness, bounds, face));
            (bounds, faces(0.0), (!piece.leaves.is_empty()).then(|| faces(1.0)))
        };
        let drawn: Vec<_> = kit.pieces().par_iter().map(draw).collect();

        let mut pictures = Vec::new();
        let mut likeness = |bounds, faces: [Vec<Vec3>; FACES.len()]| {
            let first_picture = pictures.len();
            pictures.extend(faces);
            let color = pictures[first_picture].iter().sum::<Vec3>() / (SIDE * SIDE) as f32;
            Likeness { bounds, color, first_picture: first_picture as u32 }
        };
        let both = |(bounds, closed, open): (_, _, Option<_>)| {
            let closed = likeness(bounds, closed);
            [closed, open.map_or(closed, |open| likeness(bounds, open))]
        };
        let likenesses = drawn.into_iter().map(both).collect();

        let size = UVec2::new(COLUMNS, (pictures.len() as u32).div_ceil(COLUMNS)) * SIDE;
        let pixels = RgbaImage::from_fn(size.x, size.y, |x, y| {
            let picture = pictures.get((y / SIDE * COLUMNS + x / SIDE) as usize);
            let [r, g, b] = picture
                .map_or([0; 3], |picture| to_srgb(picture[(y % SIDE * SIDE + x % SIDE) as usize]));
            [r, g, b, 255].into()
        });
        // Filtering within a mip level would bleed each picture into the next.
        let sampler = ImageSamplerDescriptor {
            mipmap_filter: ImageFilterMode::Linear,
            ..ImageSamplerDescriptor::nearest()
        };
        (
            Self { likenesses, size: size.as_vec2() },
            texture::with_mipmaps(pixels, SIDE.ilog2() + 1, sampler),
        )
    }

    pub(super) fn likeness(&self, piece: PieceId, open: bool) -> &Likeness {
        &self.likenesses[piece.0 as usize][usize::from(open)]
    }

    /// The texture coordinates of a point of one face's picture, which spans 0 to 1.
    pub(super) fn uv(&self, likeness: &Likeness, face: usize, point: Vec2) -> Vec2 {
        let picture = likeness.first_picture + face as u32;
        let corner = UVec2::new(picture % COLUMNS, picture / COLUMNS).as_vec2();
        (corner + 0.01 + point * 0.98) * SIDE as f32 / self.size
    }
}

/// The box that stands in for a piece: its bulk, without what sticks out or lies below the floor.
fn body(piece: &Piece, kit: &Kit) -> Bounds {
    let Bounds { mut min, mut max } = piece.bounds;
    min.y = min.y.max(0.0);
    match (piece.role, kit.walls()) {
        (Role::Floor, _) => (min.y, max.y) = (0.0, 0.0),
        (Role::Wall, Walls::Slabs { back, face }) => {
            let trim = kit.cell_size() * 0.07;
            (min.z, max.z) = (min.z.max(back - trim), max.z.min(face + trim));
        }
        _ => {}
    }
    Bounds { min, max }
}

/// The piece as seen through one face of its box, in linear colours, row by row.
fn portrait(piece: &Piece, openness: f32, bounds: Bounds, (normal, up): (Vec3, Vec3)) -> Vec<Vec3> {
    const FINE: u32 = 2 * SIDE;
    let view = Affine3A::from_mat3(Mat3::from_cols(up.cross(normal), -up, normal).transpose());
    let seen = bounds.transformed(view);
    let zoom = (FINE as f32 / seen.size().truncate().max(Vec2::splat(1e-4))).extend(1.0);
    let mut sketch = Sketch::new(
        UVec2::splat(FINE),
        Affine3A::from_scale(zoom) * Affine3A::from_translation(-seen.min) * view,
    );
    piece.posed(openness).for_each(|(mesh, pose)| sketch.draw(mesh, pose));

    // Bevels and joints face away from the viewer, and the box has none to catch a shadow.
    let shaded = |x, y| {
        sketch.at(x, y).map(|texel| {
            texel.color * (0.55 + 0.45 * texel.normal.dot(normal).max(0.0)) + texel.emissive
        })
    };
    let drawn: Vec<Vec3> = (0..FINE * FINE).filter_map(|i| shaded(i % FINE, i / FINE)).collect();
    let mean = drawn.iter().sum::<Vec3>() / drawn.len().max(1) as f32;
    let gap = if piece.role == Role::Gate && normal.z != 0.0 { mean * 0.2 } else { mean };
    let texel = |i: u32| {
        let (x, y) = (i % SIDE * 2, i / SIDE * 2);
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(dx, dy)| shaded(x + dx, y + dy).unwrap_or(gap))
            .iter()
            .sum::<Vec3>()
            / 4.0
    };
    (0..SIDE * SIDE).map(texel).collect()
}
