//! A list of boxes, which is mostly asked whether another would run into any.

use glam::{Vec2, Vec4};

use crate::kit::Bounds;

#[derive(Default)]
pub(super) struct Boxes {
    /// The least X and Z of each, and then the greatest, negated: one comparison tries all four.
    footprints: Vec<Vec4>,
    heights: Vec<Vec2>,
}

impl Boxes {
    pub fn len(&self) -> usize {
        self.heights.len()
    }

    pub fn push(&mut self, Bounds { min, max }: Bounds) {
        self.footprints.push(Vec4::new(min.x, min.z, -max.x, -max.z));
        self.heights.push(Vec2::new(min.y, -max.y));
    }

    pub fn truncate(&mut self, len: usize) {
        self.footprints.truncate(len);
        self.heights.truncate(len);
    }

    /// Whether a box shares any room with one of these.
    pub fn meet(&self, Bounds { min, max }: Bounds) -> bool {
        let (footprint, height) =
            (Vec4::new(max.x, max.z, -min.x, -min.z), Vec2::new(max.y, -min.y));
        // The latest are the likeliest.
        let mut all = self.footprints.iter().zip(&self.heights).rev();
        all.any(|(other, heights)| other.cmplt(footprint).all() && heights.cmplt(height).all())
    }
}

impl FromIterator<Bounds> for Boxes {
    fn from_iter<T: IntoIterator<Item = Bounds>>(all: T) -> Self {
        let all = all.into_iter();
        // As much again will be put among them.
        let room = 2 * all.size_hint().0;
        let mut boxes =
            Self { footprints: Vec::with_capacity(room), heights: Vec::with_capacity(room) };
        all.for_each(|bounds| boxes.push(bounds));
        boxes
    }
}
