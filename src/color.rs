//! Converts between sRGB bytes, which images use, and linear colours, in which light is mixed.

use glam::Vec3;

pub(crate) fn from_srgb(color: [u8; 3]) -> Vec3 {
    to_linear(Vec3::from(color.map(f32::from)) / 255.0)
}

/// For an sRGB colour whose parts are from 0 to 1.
pub(crate) fn to_linear(color: Vec3) -> Vec3 {
    let linear = |part: f32| match part {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    color.map(linear)
}

pub(crate) fn to_srgb(color: Vec3) -> [u8; 3] {
    let encoded = |linear: f32| match linear {
        ..=0.003_130_8 => linear * 12.92,
        _ => 1.055 * linear.powf(1.0 / 2.4) - 0.055,
    };
    color.to_array().map(|linear| (encoded(linear) * 255.0).round() as u8)
}

/// How bright a linear colour looks, where white is 1.
pub(crate) fn luminance(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}
