//! Finds where a body can stand within a square of one cell's size, as a bitmap of sample points.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::scene::{GateState, PlacedSolid, Pose, Scene};
use crate::assembly::{Body, stands_in_the_way};
use crate::kit::cache::Cache;
use crate::kit::solid::{between_heights, edges};
use crate::kit::{Bounds, PieceId, Role};
use crate::layout::{Cell, Facing, Region};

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

    /// The spots that `is_in`, each given as its share of the way east and south across the square.
    pub fn of(mut is_in: impl FnMut(Vec2) -> bool) -> Self {
        let share = |spot: usize| (spot as f32 + 0.5) / SPOTS as f32;
        Self(std::array::from_fn(|y| {
            (0..SPOTS).fold(0, |row, x| row | u32::from(is_in(Vec2::new(share(x), share(y)))) << x)
        }))
    }

    fn keep_only(&mut self, these: &Self) {
        self.0.iter_mut().zip(&these.0).for_each(|(row, left)| *row &= left);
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
pub(super) struct Footprints {
    around_poses: Cache<(Pose, [u32; 2]), Space>,
    /// The box of the part of each slab that a body could touch.
    slabs: Cache<PieceId, Bounds>,
}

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
            if part.is_shell() && part.placed.is_turned() {
                free.keep_only(&self.around_slanted(part, scene, body, frame));
            } else if part.is_shell() {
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
                match part.is_one_off() {
                    true => free.keep_only(&compute()),
                    false => self.around_poses.with(key, compute, |left| free.keep_only(left)),
                }
            } else if stands_in_the_way(&part.placed, scene.kit) {
                let Bounds { min, max } = part.bounds.transformed(to_frame);
                keep_clear(&mut free, min, max);
            }
        }
        free
    }

    /// Where `body` is clear of a slanted slab or post. Each has a pose of its own, so it is measured
    /// by the box of its triangles, which is far quicker.
    fn around_slanted(
        &self,
        part: &PlacedSolid,
        scene: &Scene,
        body: Body,
        frame: Affine3A,
    ) -> Space {
        let (size, heights) =
            (scene.kit.cell_size(), scene.kit.step_height()..0.9 * scene.kit.wall_height());
        let own = self.slabs.get(part.placed.piece, || {
            let all = part.solid.bounds().unwrap_or_default();
            let points = part
                .solid
                .near(all)
                .flat_map(|face| between_heights(&face.corners, heights.clone()));
            Bounds::around(points).unwrap_or(all)
        });
        let (min, max) = ((own.min * part.placed.scale).xz(), (own.max * part.placed.scale).xz());
        let to_part = part.frame().inverse() * frame;
        Space::of(|spot| {
            let at =
                to_part.transform_point3(Vec3::new(spot.x - 0.5, 0.0, spot.y - 0.5) * size).xz();
            at.clamp(min, max).distance_squared(at) > body.radius * body.radius
        })
    }
}

/// The free space of the floor cells of a strip, with all gates open.
pub(super) struct CellSpaces<'a> {
    scene: &'a Scene<'a>,
    footprints: &'a Footprints,
    /// That of the squares at slanted walls, for a floor of each height.
    squares: HashMap<(Cell, i8), Space, FixedState>,
}

impl<'a> CellSpaces<'a> {
    pub fn new(scene: &'a Scene<'a>, footprints: &'a Footprints) -> Self {
        Self { scene, footprints, squares: HashMap::default() }
    }

    /// The space in the square of a cell, on a floor of this height.
    pub fn in_square(&self, square: Cell, height: i8) -> Space {
        let Scene { kit, body, .. } = *self.scene;
        let middle =
            square.to_world(kit.cell_size()).with_y(f32::from(height) * kit.relief_height());
        let is_there = |part: &PlacedSolid| part.is_there(GateState::Open);
        self.footprints.free(self.scene, body, Affine3A::from_translation(middle), is_there)
    }

    /// The space in `cell`. At a slanted wall its quadrilateral is mapped onto the square, so that
    /// its sides still match those of its neighbours.
    pub fn in_cell(&mut self, cell: Cell) -> Space {
        let (level, kit) = (self.scene.level, self.scene.kit);
        let (outline, height) = (level.outline_in(kit), level.floor_height(cell));
        if !outline.is_warped(cell) {
            return self.in_square(cell, height);
        }
        let [north_east, south_east, south_west, north_west] = outline.corners(cell);
        let mut last = None;
        Space::of(|spot| {
            let [north, south] = [(north_west, north_east), (south_west, south_east)]
                .map(|(west, east)| west.lerp(east, spot.x));
            let point = north.lerp(south, spot.y);
            let square = Cell::under(point);
            let (_, space) =
                *last.insert(last.filter(|(known, _)| *known == square).unwrap_or_else(|| {
                    let known = self.squares.get(&(square, height)).copied();
                    let space = known.unwrap_or_else(|| self.in_square(square, height));
                    self.squares.insert((square, height), space);
                    (square, space)
                }));
            let offset = point - square.centre();
            Space::contains(&space, Vec3::new(offset.x, 0.0, offset.y))
        })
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
