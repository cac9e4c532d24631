//! Makes a model longer in one band only, so that its ends keep their shape.

use glam::{Affine3A, Vec3};

use super::cut::split;
use super::{Mesh, Span};

/// Which band of a model is lengthened, and how.
#[derive(Clone, Copy)]
pub(super) struct Band {
    /// The positive axis that the model grows along.
    pub axis: Vec3,
    pub span: Span,
    /// Whether the band is repeated, which keeps the size of its bricks or bars, or is scaled.
    pub repeats: bool,
}

impl Band {
    /// `meshes`, longer by `extra`. What lies before the band stays, and what lies after it moves.
    pub fn lengthen(self, meshes: &[Mesh], extra: f32) -> Vec<Mesh> {
        let Self { axis, span, repeats } = self;
        let (before, rest) = split(meshes, axis, span.from);
        let (band, after) = split(&rest, axis, span.to);
        let length = span.length() + extra;
        // Every other copy is mirrored to meet its neighbours exactly, so their number must be odd.
        let pairs = if repeats { (extra / span.length() / 2.0).round().max(0.0) } else { 0.0 };
        let count = 2 * pairs as usize + 1;
        let filled = Span { from: span.from, to: span.from + length };
        let scale = length / count as f32 / span.length();
        let copies = filled.steps(count).enumerate().flat_map(|(nth, middle)| {
            let scale = if nth % 2 == 0 { scale } else { -scale };
            let place = Affine3A::from_translation(axis * (middle - span.middle() * scale))
                * Affine3A::from_scale(Vec3::ONE - axis + axis * scale);
            Mesh::merged(band.clone(), place)
        });
        let after = Mesh::merged(after, Affine3A::from_translation(axis * extra));
        Mesh::merged(before.into_iter().chain(copies).chain(after), Affine3A::IDENTITY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::fallback::cuboid;
    use crate::kit::shape::Shape;

    #[test]
    fn a_repeated_band_keeps_the_width_of_its_bars_and_a_scaled_one_does_not() {
        let bar = |x| cuboid(&Default::default(), Vec3::X * x, Vec3::new(x + 0.2, 1.0, 0.2));
        let bars = [-0.1, 0.9, 1.9].map(bar);
        let widths = |repeats| {
            let band = Band { axis: Vec3::X, span: Span { from: 0.5, to: 1.5 }, repeats };
            let row = Shape::of(&band.lengthen(&bars, 2.0)).row(0.5);
            Vec::from_iter(row.iter().map(|bar| (bar.length() * 10.0).round()))
        };
        assert_eq!(widths(true), [2.0; 5]);
        assert_eq!(widths(false), [2.0, 6.0, 2.0]);
    }
}
