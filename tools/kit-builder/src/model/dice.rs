//! Seeded randomness, for the small differences that make blocks and planks look handmade.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Paint;

/// Each piece has its own dice, so that changing one piece leaves the others as they were.
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// A number within `reach` of zero.
    pub fn within(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len() as u32) as usize]
    }

    /// `paint`, a little lighter or darker.
    pub fn tint(&mut self, paint: Paint) -> Paint {
        paint.shade(1.0 + self.within(0.13))
    }
}
