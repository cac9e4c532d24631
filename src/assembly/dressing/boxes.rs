//! A list of boxes, which is mostly asked whether another would run into any.

use glam::Vec4;

use crate::kit::Bounds;

/// How many boxes are compared at once.
const LANES: usize = 4;
/// Where a box that is not there begins, so that nothing reaches it.
const NOWHERE: f32 = f32::INFINITY;

#[derive(Default)]
pub(super) struct Boxes {
    /// The [`sides`] of the boxes, with a lane for each.
    fours: Vec<[Vec4; 6]>,
    len: usize,
}

/// The least X, Y and Z of a box, and then the greatest, negated: one comparison suits all six.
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
        (len..self.len).for_each(|gone| self.fours[gone / LANES][0][gone % LANES] = NOWHERE);
        self.len = len;
    }

    /// Whether a box shares any room with one of these.
    pub fn meet(&self, Bounds { min, max }: Bounds) -> bool {
        let far = sides(Bounds { min: max, max: min }).map(Vec4::splat);
        // The latest are the likeliest.
        self.fours.iter().rev().any(|four| {
            let before = |side: usize| four[side].cmplt(far[side]);
            (before(0) & before(1) & before(2) & before(3) & before(4) & before(5)).any()
        })
    }
}

impl FromIterator<Bounds> for Boxes {
    fn from_iter<T: IntoIterator<Item = Bounds>>(all: T) -> Self {
        let all = all.into_iter();
        // As much again will be put among them.
        let mut boxes = Self { fours: Vec::with_capacity(2 * all.size_hint().0 / LANES), len: 0 };
        all.for_each(|bounds| boxes.push(bounds));
        boxes
    }
}
