//! The modelling vocabulary: solids that are painted, moved and added together.
//!
//! Lengths are in metres and angles in degrees. Y is up and the front faces +Z.

mod dice;
mod paint;
mod shape;
mod solids;

pub use dice::Dice;
pub use paint::{Finish, Paint};
pub use shape::{Shape, Vertex, direction};
pub use solids::*;

/// The sum of the shapes made from each item.
pub fn each<T>(items: impl IntoIterator<Item = T>, make: impl FnMut(T) -> Shape) -> Shape {
    items.into_iter().map(make).sum()
}

/// `count` positions, `step` apart, centred on zero.
pub fn spaced(count: u32, step: f32) -> impl Iterator<Item = f32> {
    (0..count).map(move |i| (i as f32 - (count - 1) as f32 / 2.0) * step)
}
