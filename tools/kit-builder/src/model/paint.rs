//! Colours, which go in the vertices, and finishes, which become the few materials.

use glam::Vec3;

/// How a surface answers light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    Matt,
    Metal,
    /// It gives off light of this sRGB colour, at this strength.
    Glow(u32, u8),
}

/// A colour and a finish.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    srgb: u32,
    shade: f32,
    pub finish: Finish,
}

impl Paint {
    pub const fn matt(srgb: u32) -> Self {
        Self { srgb, shade: 1.0, finish: Finish::Matt }
    }

    pub const fn metal(srgb: u32) -> Self {
        Self { srgb, shade: 1.0, finish: Finish::Metal }
    }

    /// The surface under the glow is dark, so that a lamp beside it does not bleach its hue.
    pub const fn glow(srgb: u32, strength: u8) -> Self {
        Self { srgb, shade: 0.3, finish: Finish::Glow(srgb, strength) }
    }

    /// The same paint, with its brightness multiplied.
    pub const fn shade(self, by: f32) -> Self {
        Self { shade: self.shade * by, ..self }
    }

    /// Its colour in linear RGB.
    pub fn color(self) -> Vec3 {
        let [_, r, g, b] = self.srgb.to_be_bytes();
        let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4) as f32;
        Vec3::from([r, g, b].map(linear)) * self.shade
    }
}
