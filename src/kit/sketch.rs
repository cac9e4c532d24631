//! A small orthographic software rasteriser, for drawing pieces without a GPU.

use glam::{Affine3A, Mat3, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use image::RgbaImage;

use super::{Alpha, Bounds, Mesh, Texture, TextureSlot, Wrap};
use crate::color::{from_srgb, to_srgb};

/// The nearest surface at one pixel.
#[derive(Clone, Copy, Debug)]
pub struct Fragment {
    /// Its base colour, in linear RGB.
    pub color: Vec3,
    /// The light that it gives off.
    pub emissive: Vec3,
    /// Its normal, in the world.
    pub normal: Vec3,
    /// Greater is nearer to the viewer.
    pub nearness: f32,
}

/// A picture being drawn.
pub struct Sketch {
    size: UVec2,
    to_pixels: Affine3A,
    pixels: Vec<Option<Fragment>>,
}

impl Sketch {
    /// An empty picture. `to_pixels` takes the world to x right, y down and z toward the viewer.
    pub fn new(size: UVec2, to_pixels: Affine3A) -> Self {
        Self { size, to_pixels, pixels: vec![None; size.element_product() as usize] }
    }

    /// An empty picture that just fits `bounds`, seen from the direction `eye`.
    pub fn framing(size: UVec2, bounds: Bounds, eye: Vec3) -> Self {
        let toward = eye.normalize();
        let right = Vec3::Y.cross(toward).normalize_or(Vec3::X);
        let view =
            Affine3A::from_mat3(Mat3::from_cols(right, right.cross(toward), toward).transpose());
        let seen = bounds.transformed(view);
        let zoom = (size.as_vec2() / seen.size().xy().max(Vec2::splat(1e-6))).min_element();
        let middle = (size.as_vec2() / 2.0).extend(0.0);
        let centre = Affine3A::from_translation(middle - seen.center() * zoom);
        Self::new(size, centre * Affine3A::from_scale(Vec3::splat(zoom)) * view)
    }

    /// Draws `mesh`, placed in the world by `transform`.
    pub fn draw(&mut self, mesh: &Mesh, transform: Affine3A) {
        let to_pixels = self.to_pixels * transform;
        for corners in mesh.indices.as_chunks::<3>().0 {
            let corners = corners.map(|i| i as usize);
            let [a, b, c] = corners.map(|i| to_pixels.transform_point3(mesh.positions[i]));
            // With y down, a front face has a negative area.
            let area = (b - a).xy().perp_dot((c - a).xy());
            if area == 0.0 || (area > 0.0 && !mesh.material.double_sided) {
                continue;
            }
            let from = a.min(b).min(c).xy().round().as_uvec2();
            let to = a.max(b).max(c).xy().round().as_uvec2().min(self.size);
            for (x, y) in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
                let point = Vec2::new(x as f32, y as f32) + 0.5;
                let share = |p: Vec3, q: Vec3| (p.xy() - point).perp_dot(q.xy() - point) / area;
                let weights = Vec3::new(share(b, c), share(c, a), share(a, b));
                let nearness = weights.dot(Vec3::new(a.z, b.z, c.z));
                let pixel = &mut self.pixels[(y * self.size.x + x) as usize];
                if weights.min_element() >= -1e-5
                    && pixel.is_none_or(|old| old.nearness < nearness)
                    && let Some(mut surface) = surface(mesh, corners, weights, nearness)
                {
                    surface.normal = transform
                        .transform_vector3(surface.normal * -area.signum())
                        .normalize_or_zero();
                    *pixel = Some(surface);
                }
            }
        }
    }

    /// The surface that a pixel shows, if any.
    pub fn at(&self, x: u32, y: u32) -> Option<Fragment> {
        self.pixels[(y * self.size.x + x) as usize]
    }

    /// The picture under a plain studio light, transparent where nothing was drawn.
    pub fn lit(&self) -> RgbaImage {
        let sun = Vec3::new(0.35, 0.8, 0.5).normalize();
        RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
            let Some(surface) = self.at(x, y) else { return [0; 4].into() };
            let light = 0.4 + 0.9 * surface.normal.dot(sun).max(0.0);
            let [r, g, b] = to_srgb(surface.color * light + surface.emissive);
            [r, g, b, 255].into()
        })
    }
}

/// The surface at a point of a triangle, unless the material has a hole there.
fn surface(mesh: &Mesh, corners: [usize; 3], weights: Vec3, nearness: f32) -> Option<Fragment> {
    fn blend<T>(values: &[T], corners: [usize; 3], weights: Vec3) -> Option<T>
    where
        T: Copy + std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>,
    {
        let [a, b, c] = corners.map(|i| values.get(i).copied());
        Some(a? * weights.x + b? * weights.y + c? * weights.z)
    }
    let material = &mesh.material;
    let texel = |slot| {
        let uv = || blend(mesh.uv_set(material.uv_set(slot)), corners, weights).unwrap_or_default();
        material.texture(slot).map_or(Vec4::ONE, |texture| sample(texture, uv()))
    };
    let color = material.base_color
        * blend(&mesh.colors, corners, weights).unwrap_or(Vec4::ONE)
        * texel(TextureSlot::BaseColor);
    let solid = match material.alpha {
        Alpha::Opaque => true,
        Alpha::Mask(cutoff) => color.w >= cutoff,
        Alpha::Blend => color.w >= 0.5,
    };
    solid.then(|| Fragment {
        color: color.truncate(),
        emissive: material.emissive * texel(TextureSlot::Emissive).truncate(),
        normal: blend(&mesh.normals, corners, weights).unwrap_or(Vec3::Y),
        nearness,
    })
}

/// The linear colour of the nearest pixel of an sRGB texture.
fn sample(texture: &Texture, uv: Vec2) -> Vec4 {
    let pixel = |along: f32, wrap: Wrap, size: u32| {
        let wrapped = match wrap {
            Wrap::Repeat => along.rem_euclid(1.0),
            Wrap::Mirror => 1.0 - (along.rem_euclid(2.0) - 1.0).abs(),
            Wrap::Clamp => along,
        };
        ((wrapped * size as f32) as u32).min(size - 1) as usize
    };
    let (x, y) =
        (pixel(uv.x, texture.wrap[0], texture.width), pixel(uv.y, texture.wrap[1], texture.height));
    let [r, g, b, a] = texture.rgba.as_chunks::<4>().0[y * texture.width as usize + x];
    from_srgb([r, g, b]).extend(f32::from(a) / 255.0)
}
