//! Finds where a body can stand within a square of one cell's size, as a bitmap of sample points.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::cache::Cache;
use super::scene::{PlacedSolid, Pose, Scene};
use crate::assembly::{Body, stands_in_the_way};
use crate::kit::solid::{between_heights, edges};
use crate::kit::{Bounds, Role};
use crate::layout::{Facing, Region};

/// Sample points (spots) along each side of a square. It is odd, so that one lies in the middle.
const SPOTS: usize = 31;
const ROW: u32 = (1 << SPOTS) - 1;

/// A set of spots in a square: rows from north to south, and in each, bits from west to east.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Space([u32; SPOTS]);

impl Space {
    const WHOLE: Self = Self([ROW; SPOTS]);

    /// The fraction of the square that these spots cover.
    pub fn area(&self) -> f32 {
        self.0.iter().map(|row| row.count_ones()).sum::<u32>() as f32 / (SPOTS * SPOTS) as f32
    }

    /// Whether it has the spot that is `offset` cells from the square's middle.
    pub fn contains(&self, offset: Vec3) -> bool {
        let spot =
            ((offset.xz() + 0.5) * SPOTS as f32).as_uvec2().min([SPOTS as u32 - 1; 2].into());
        self.0[spot.y as usize] >> spot.x & 1 == 1
    }

    /// Its spots along one side of the square, as bits from the west or from the north.
    pub fn border(&self, side: Facing) -> u32 {
        let column = |x: usize| self.0.iter().rfold(0, |bits, row| bits << 1 | row >> x & 1);
        match side {
            Facing::North => self.0[0],
            Facing::South => self.0[SPOTS - 1],
            Facing::West => column(0),
            Facing::East => column(SPOTS - 1),
        }
    }

    /// Its connected components.
    pub fn islands(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = self.0.iter().position(|&row| row != 0)?;
            let mut island = Self([0; SPOTS]);
            island.0[first] = 1 << self.0[first].trailing_zeros();
            while island.spread_in(&self) {}
            self.0.iter_mut().zip(island.0).for_each(|(row, taken)| *row &= !taken);
            Some(island)
        })
    }

    /// Flood fills down the rows and up again. Returns whether the upward pass added any spot.
    fn spread_in(&mut self, free: &Self) -> bool {
        let mut last = 0;
        let mut flood = |(row, &free): (&mut u32, &u32)| {
            let seeds = (*row | last) & free;
            last = if seeds == free { free } else { runs_holding(seeds, free) };
            std::mem::replace(row, last) != last
        };
        for row in self.0.iter_mut().zip(&free.0) {
            flood(row);
        }
        self != free
            && self.0.iter_mut().zip(&free.0).rev().fold(false, |gained, row| gained | flood(row))
    }

    /// Takes away the spots within a rectangle, given in cells from the square's middle.
    fn remove(&mut self, min: Vec2, max: Vec2) {
        let spot =
            |at: Vec2| ((at + 0.5) * SPOTS as f32 + 0.5).as_uvec2().min([SPOTS as u32; 2].into());
        let (from, to) = (spot(min), spot(max));
        let columns = (1 << to.x) - (1 << from.x);
        self.0[from.y as usize..to.y as usize].iter_mut().for_each(|row| *row &= !columns);
    }
}

/// The runs of `free` bits that hold one of `seeds`.
fn runs_holding(seeds: u32, free: u32) -> u32 {
    // Adding the seeds carries through each run of free bits, as far as its end.
    let upward = |seeds: u32, free: u32| (free.wrapping_add(seeds) ^ free) & free | seeds;
    match upward(seeds, free) {
        runs if runs >> 1 & free & !runs == 0 => runs,
        runs => runs | upward(seeds.reverse_bits(), free.reverse_bits()).reverse_bits(),
    }
}

/// A cache of the free space around each pose of each solid, for a body's radius and height.
#[derive(Default)]
pub(super) struct Footprints(Cache<(Pose, [u32; 2]), Space>);

impl Footprints {
    /// Where `body` is clear of the parts that `count`, in the square around the origin of `frame`.
    ///
    /// The shell is measured by its triangles. A prop is measured by its box, as in walking.
    pub fn free(
        &self,
        scene: &Scene,
        body: Body,
        frame: Affine3A,
        counts: impl Fn(&PlacedSolid) -> bool,
    ) -> Space {
        let (size, to_frame) = (scene.kit.cell_size(), frame.inverse());
        let (reach, step) = (size / 2.0 + body.radius, scene.kit.step_height());
        let square = Bounds {
            min: Vec3::new(-reach, step, -reach),
            max: Vec3::new(reach, body.height, reach),
        };
        let keep_clear = |space: &mut Space, a: Vec3, b: Vec3| {
            space
                .remove((a.min(b).xz() - body.radius) / size, (a.max(b).xz() + body.radius) / size);
        };
        let mut free = Space::WHOLE;
        // Stairs, and what is level with the top of steps, are climbed and not walked round.
        let next_height = frame.translation.y + scene.kit.relief_height() + step;
        let has_relief = scene.level.has_relief();
        let is_climbed = |part: &PlacedSolid| {
            part.placed.role == Role::Stairs
                || has_relief && part.is_shell() && part.bounds.max.y < next_height
        };
        let near = scene.near(square.transformed(frame));
        for part in near
            .filter(|part| counts(part) && !is_climbed(part) && !is_over_raised_floor(part, scene))
        {
            if part.is_shell() {
                let pose = scene.pose(part, to_frame);
                let compute = || {
                    let mut left = Space::WHOLE;
                    // The sill of a gate at the top of steps is stepped over from there.
                    let is_gate = part.placed.role == Role::Gate;
                    let rise = if is_gate { part.placed.ground - frame.translation.y } else { 0.0 };
                    let min = square.min + Vec3::Y * rise.clamp(0.0, scene.kit.relief_height());
                    let place = Bounds { min, ..square };
                    let pieces = outline(part, scene.transform_of(pose), place, size / 64.0);
                    pieces.for_each(|(a, b)| keep_clear(&mut left, a, b));
                    left
                };
                let key = (pose, [body.radius, body.height].map(f32::to_bits));
                self.0.with(key, compute, |left| {
                    free.0.iter_mut().zip(&left.0).for_each(|(row, left)| *row &= left);
                });
            } else if stands_in_the_way(&part.placed, scene.kit) {
                let Bounds { min, max } = part.bounds.transformed(to_frame);
                keep_clear(&mut free, min, max);
            }
        }
        free
    }
}

/// Whether `part` is the ceiling over a dais or a terrace, or over its steps. Such a ceiling is lower
/// than a wall, through no fault of the kit; and since no ceiling has a collider, it stops nobody.
pub(super) fn is_over_raised_floor(part: &PlacedSolid, scene: &Scene) -> bool {
    let mut near = Region::from(part.placed.cell).grown(1).cells();
    part.placed.role == Role::Ceiling && near.any(|cell| scene.level.floor_height(cell) > 0)
}

/// The edges of a part's triangles, clipped to the heights of `place`, and cut into segments whose
/// boxes are no more than `fine` thick.
fn outline(
    part: &PlacedSolid,
    transform: Affine3A,
    place: Bounds,
    fine: f32,
) -> impl Iterator<Item = (Vec3, Vec3)> {
    let triangles = part.solid.near(place.transformed(transform.inverse()));
    let whole = triangles.flat_map(move |triangle| {
        let corners = triangle.transformed(transform).corners;
        edges(&between_heights(&corners, place.min.y..place.max.y)).collect::<Vec<_>>()
    });
    whole.flat_map(move |(a, b)| {
        let count = ((b - a).xz().abs().min_element() / fine).ceil().clamp(1.0, 256.0);
        (0..count as u16)
            .map(f32::from)
            .map(move |i| (a.lerp(b, i / count), a.lerp(b, (i + 1.0) / count)))
    })
}
