//! A list of bounding boxes, laid out for fast SIMD overlap tests.

use glam::Vec4;

use crate::kit::Bounds;

/// How many boxes are compared at once.
const LANES: usize = 4;
/// The minimum X of an unused lane, which no box can overlap.
const NOWHERE: f32 = f32::INFINITY;

#[derive(Default)]
pub(super) struct Boxes {
    /// The [`sides`] of the boxes, four boxes to an entry and one to a lane.
    fours: Vec<[Vec4; 6]>,
    len: usize,
}

/// A box's minimum X, Y and Z, then its maximums negated, so that one comparison suits all six.
fn sides(Bounds { min, max }: Bounds) -> [f32; 6] {
    [min.x, min.y, min.z, -max.x, -max.y, -max.z]
}

impl Boxes {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, bounds: Bounds) {
        self.fours.resize(self.len / LANES + 1, [Vec4::splat(NOWHERE); 6]);
        for (lanes, side) in self.fours[self.len / LANES].iter_mut().zip(sides(bounds)) {
            lanes[self.len % LANES] = side;
        }
        self.len += 1;
    }

    pub fn truncate(&mut self, len: usize) {
        for removed in len..self.len {
            self.fours[removed / LANES][0][removed % LANES] = NOWHERE;
        }
        self.len = len;
    }

    /// Whether the given box overlaps any box in the list.
    pub fn overlaps(&self, Bounds { min, max }: Bounds) -> bool {
        let far = sides(Bounds { min: max, max: min }).map(Vec4::splat);
        // The most recent boxes are the likeliest to overlap.
        self.fours.iter().rev().any(|four| {
            let before = |side: usize| four[side].cmplt(far[side]);
            (before(0) & before(1) & before(2) & before(3) & before(4) & before(5)).any()
        })
    }
}

impl FromIterator<Bounds> for Boxes {
    fn from_iter<T: IntoIterator<Item = Bounds>>(all: T) -> Self {
        let all = all.into_iter();
        // About as many boxes again will be pushed later.
        let mut boxes = Self { fours: Vec::with_capacity(2 * all.size_hint().0 / LANES), len: 0 };
        all.for_each(|bounds| boxes.push(bounds));
        boxes
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_box_meets_those_that_it_overlaps_until_they_are_taken_away() {
        let cube = |at: Vec3| Bounds { min: at, max: at + 1.0 };
        let nth = |nth: u8| Vec3::X * 3.0 * f32::from(nth);
        let mut boxes = Boxes::from_iter((0..10).map(|place| cube(nth(place))));
        boxes.truncate(3);
        boxes.push(cube(nth(7)));
        for place in 0..10 {
            for way in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                assert_eq!(boxes.overlaps(cube(nth(place) + 0.9 * way)), place < 3 || place == 7);
                assert!(!boxes.overlaps(cube(nth(place) + way)));
            }
        }
    }
}
