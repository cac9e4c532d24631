//! Pictures of a kit's floors and props from straight above, made without a GPU.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles};
use image::{RgbaImage, imageops};

use super::masonry::PLAIN_STONE;
use super::{Map, SHADE};
use crate::assembly::Placed;
use crate::canvas::{Canvas, Color};
use crate::color::to_srgb;
use crate::export::plan::corner_of;
use crate::kit::sketch::{Fragment, Sketch};
use crate::kit::{Bounds, Kit, PieceId, Role, Tag};

/// No sprite is worked out with more pixels than this on a side.
const LARGEST: f32 = 1024.0;
/// Toward the light, which is high in the north-west.
const SUN: Vec3 = Vec3::new(-0.42, 0.8, -0.42);
/// How far a prop's shadow falls, in cells for each cell of its height, and at most.
const SHADOW_LENGTH: f32 = 0.14;
const LONGEST_SHADOW: f32 = 0.09;
const SHADOW_OPACITY: f32 = 0.42;

#[derive(Clone)]
struct Sprite {
    /// From the piece's origin to the picture's corner, in pixels.
    offset: Vec2,
    picture: Arc<RgbaImage>,
}

pub(super) struct Sprites<'a> {
    map: &'a Map,
    kit: &'a Kit,
    /// Pixels to a metre.
    scale: f32,
    /// By piece, and by the bits of its turn and its scale.
    made: BTreeMap<(PieceId, [u32; 4]), Option<Sprite>>,
}

impl<'a> Sprites<'a> {
    pub fn new(map: &'a Map, kit: &'a Kit) -> Self {
        Self {
            map,
            kit,
            scale: map.scale.pixels_per_cell() as f32 / kit.cell_size(),
            made: BTreeMap::new(),
        }
    }

    pub fn draw_floors(&mut self, canvas: &mut Canvas) {
        for placed in self.map.stage.pieces.iter().filter(|placed| placed.role == Role::Floor) {
            if let Some(Sprite { offset, picture }) = self.sprite(placed) {
                canvas.image(self.pixel(placed) + offset, picture);
            }
        }
    }

    /// The lowest come first, each over its shadow.
    pub fn draw_props(&mut self, canvas: &mut Canvas) {
        let kit = self.kit;
        let is_shown = |placed: &&Placed| match placed.role {
            Role::Prop => kit.piece(placed.piece).tag != Some(Tag::Hanging),
            role => role == Role::Torch,
        };
        let mut props = Vec::from_iter(self.map.stage.pieces.iter().filter(is_shown));
        props.sort_by(|a, b| a.bounds(kit).max.y.total_cmp(&b.bounds(kit).max.y));
        let mut shadows = BTreeMap::new();
        for placed in props {
            let Some(Sprite { offset, picture }) = self.sprite(placed) else { continue };
            let fall =
                (SHADOW_LENGTH * placed.bounds(kit).size().y).min(LONGEST_SHADOW * kit.cell_size());
            let shadow = shadows
                .entry(Arc::as_ptr(&picture))
                .or_insert_with(|| (picture.clone(), Arc::new(shadow_of(&picture))));
            canvas.image(self.pixel(placed) + offset + fall * self.scale, shadow.1.clone());
            canvas.image(self.pixel(placed) + offset, picture);
        }
    }

    /// The mean colour of the face of the kit's first wall.
    pub fn wall_color(&self) -> Color {
        const SIDE: u32 = 16;
        let Some(wall) = self.kit.in_role(Role::Wall).next() else { return PLAIN_STONE };
        let mut sketch = Sketch::framing([SIDE; 2].into(), wall.bounds, Vec3::Z);
        wall.meshes.iter().for_each(|mesh| sketch.draw(mesh, Affine3A::IDENTITY));
        let colors = Vec::from_iter(
            (0..SIDE * SIDE).filter_map(|at| Some(sketch.at(at % SIDE, at / SIDE)?.color)),
        );
        if colors.is_empty() {
            PLAIN_STONE
        } else {
            to_srgb(colors.iter().sum::<Vec3>() / colors.len() as f32)
        }
    }

    /// Where the origin of `placed` is on the picture.
    fn pixel(&self, placed: &Placed) -> Vec2 {
        let corner = corner_of(self.map.region) + self.map.stage.corner.centre().floor();
        ((placed.translation.xz() - (corner - 0.5) * self.kit.cell_size()) * self.scale).round()
    }

    fn sprite(&mut self, placed: &Placed) -> Option<Sprite> {
        let (kit, scale) = (self.kit, self.scale);
        if placed.cut.is_some() {
            return render(placed, kit, scale);
        }
        let key = (placed.piece, placed.scale.extend(placed.yaw).to_array().map(f32::to_bits));
        self.made.entry(key).or_insert_with(|| render(placed, kit, scale)).clone()
    }
}

fn render(placed: &Placed, kit: &Kit, scale: f32) -> Option<Sprite> {
    let (meshes, pose) =
        (placed.meshes(kit), Placed { translation: Vec3::ZERO, ..*placed }.transform());
    let points =
        meshes.iter().flat_map(|mesh| &mesh.positions).map(|&point| pose.transform_point3(point));
    let bounds = Bounds::around(points)?;
    let offset = (bounds.min.xz() * scale).floor();
    let size = ((bounds.max.xz() * scale).ceil() - offset).max(Vec2::ONE);
    // A floor's edges meet its neighbours', and a prop's are smoothed.
    let is_floor = placed.role == Role::Floor;
    let zoom = (LARGEST / size.max_element()).min(if is_floor { 1.0 } else { 2.0 });
    let from_above = Affine3A::from_mat3_translation(
        Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y) * scale,
        -offset.extend(0.0),
    );
    let sketched = (size * zoom).ceil().as_uvec2();
    let mut sketch = Sketch::new(sketched, Affine3A::from_scale(Vec3::splat(zoom)) * from_above);
    meshes.iter().for_each(|mesh| sketch.draw(mesh, pose));
    // What lies lower is darker, which is what shows the shape of a thing from above.
    let lit = |surface: Fragment| {
        let height =
            (surface.nearness / zoom / scale - bounds.min.y) / bounds.size().y.max(f32::EPSILON);
        let light = 0.4 + 0.75 * surface.normal.dot(SUN).max(0.0);
        to_srgb(
            surface.color * light * if is_floor { 1.0 } else { 0.7 + 0.45 * height }
                + surface.emissive,
        )
    };
    let mut picture = RgbaImage::from_fn(sketched.x, sketched.y, |x, y| {
        sketch.at(x, y).map(lit).map_or([0; 4], |[r, g, b]| [r, g, b, u8::MAX]).into()
    });
    if zoom != 1.0 {
        picture = imageops::resize(
            &picture,
            size.x as u32,
            size.y as u32,
            imageops::FilterType::Triangle,
        );
    }
    Some(Sprite { offset, picture: picture.into() })
}

fn shadow_of(picture: &RgbaImage) -> RgbaImage {
    let ([r, g, b], mut shadow) = (SHADE, picture.clone());
    shadow
        .pixels_mut()
        .for_each(|pixel| pixel.0 = [r, g, b, (f32::from(pixel[3]) * SHADOW_OPACITY) as u8]);
    shadow
}
