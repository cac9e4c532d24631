//! Judging pictures.

use image::{Rgb, RgbImage};

/// The share of pixels for which `holds`.
pub fn share(picture: &RgbImage, holds: impl Fn([u8; 3]) -> bool) -> f32 {
    picture.pixels().filter(|pixel| holds(pixel.0)).count() as f32 / picture.pixels().len() as f32
}

/// The share of pixels that differ plainly.
pub fn difference(a: &RgbImage, b: &RgbImage) -> f32 {
    let differs =
        |(a, b): &(&Rgb<u8>, &Rgb<u8>)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 24);
    a.pixels().zip(b.pixels()).filter(differs).count() as f32 / a.pixels().len() as f32
}

/// Whether a good part of the picture is lit, and in many tones.
pub fn shows_a_dungeon(picture: &RgbImage) -> bool {
    let tones: std::collections::BTreeSet<_> =
        picture.pixels().map(|pixel| pixel.0.map(|channel| channel / 16)).collect();
    share(picture, |[r, g, _]| r.max(g) > 70) > 0.08 && tones.len() > 60
}

/// The share of pixels in the red of a sealed boss room.
pub fn redness(picture: &RgbImage) -> f32 {
    share(picture, |[r, g, b]| r > 90 && r / 3 > g / 2 && g.abs_diff(b) < 25)
}

#[test]
fn blank_and_nearly_black_pictures_show_no_dungeon() {
    assert!(!shows_a_dungeon(&RgbImage::from_pixel(64, 64, Rgb([200, 150, 90]))));
    assert!(!shows_a_dungeon(&RgbImage::from_fn(64, 64, |x, y| Rgb([
        x as u8,
        y as u8,
        (x * y % 64) as u8
    ]))));
}
