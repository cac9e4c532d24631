//! Heaps of props: one large thing, with ever smaller ones against it and on top.

use std::ops::Range;

use glam::{Vec2, Vec3Swizzles};
use rand::RngExt;

use super::arrange::{Backing, Standing};
use super::catalog::Pool;
use super::furnish::Furnisher;
use super::spot::{Item, Spot};
use crate::kit::{Bounds, Piece};

/// The limit on the footprint of the next thing, as a fraction of the limit before.
const TAPER: f32 = 0.8;
/// The limit never goes below this footprint, nor below `CHOICE` times that of the smallest piece.
const ALWAYS_SMALL: f32 = 0.08;
const CHOICE: f32 = 1.6;
/// The maximum random rotation of each thing, in radians.
const ASKEW: f32 = 0.35;
/// The cost of growing sideways, drawn anew for each thing; and of growing away from a wall.
const SIDEWAYS_COST: Range<f32> = 0.7..1.4;
const OUTWARD_COST: f32 = 1.1;
const PLACES_TRIED: usize = 5;
/// Two things that touch are this fraction of their sizes apart, allowing for rounding.
const TOUCHING: f32 = 0.99;

/// One thing on the floor of a heap.
struct Member<'a> {
    item: Item<'a>,
    /// Its middle, along the axes of the heap's spot.
    at: Vec2,
    /// Half its size, along the same axes.
    half: Vec2,
    bounds: Bounds,
}

impl<'a> Furnisher<'_, 'a> {
    /// Heaps up to `count` things from `pool` against `main`.
    pub fn heap(&mut self, pool: &Pool<'a>, count: usize, main: Standing<'a>) {
        let footprint = |piece: &Piece| piece.bounds.size().xz().element_product();
        let smallest = pool.iter().map(footprint).fold(f32::MAX, f32::min);
        let least = (smallest * CHOICE).max(ALWAYS_SMALL * self.site.cell.powi(2));
        let Standing { item, spot, bounds, .. } = main;
        let half = main.half() + self.site.gap / 2.0;
        let mut members = vec![Member { item, at: Vec2::ZERO, half, bounds }];
        let mut limit = item.size().xz().element_product();
        // Many copies of one model would look repetitive.
        for _ in 0..count.min(1 + 2 * pool.len()) {
            let suits = |piece: &Piece| footprint(piece) <= limit.max(least);
            let Some(piece) = self.largest_of(2, pool, suits) else { return };
            let item = Item::from(piece).turned(self.rng.random_range(-ASKEW..ASKEW));
            if members.len() < 2 || self.rng.random() || !self.stack(item, spot, &members) {
                members.extend(self.join(item, spot, main.backing, &members));
                limit *= TAPER;
            }
        }
    }

    fn stack(&mut self, item: Item, spot: Spot, members: &[Member]) -> bool {
        members.iter().any(|under| {
            let spot = spot.moved(under.at.x, under.at.y);
            self.site.stand_on(item, spot, under.item, under.bounds).is_some()
        })
    }

    /// Stands `item` against the `members` of a heap, as near to its spot as there is room.
    fn join(
        &mut self,
        item: Item<'a>,
        spot: Spot,
        backing: Backing,
        members: &[Member],
    ) -> Option<Member<'a>> {
        let half = (item.size().xz() + self.site.gap) / 2.0;
        let slack = self.rng.random_range(SIDEWAYS_COST);
        let distance = |at: Vec2| match backing {
            Backing::Wall(_) => at.x.abs() * slack + OUTWARD_COST * at.y,
            Backing::Corner(_) => at.x * slack + at.y,
            Backing::Open => (at * Vec2::new(slack, 1.0)).length(),
        };
        // The nearest places so far, kept in order by a stable insertion sort.
        let mut nearest = [(f32::INFINITY, Vec2::ZERO); PLACES_TRIED + 1];
        places_beside(members, half, backing, |at| {
            let (far, mut slot) = (distance(at), PLACES_TRIED);
            while slot > 0 && nearest[slot - 1].0 > far {
                nearest[slot] = nearest[slot - 1];
                slot -= 1;
            }
            nearest[slot] = (far, at);
        });
        let own = item.bounds_toward(spot);
        let mut places = nearest[..PLACES_TRIED].iter().take_while(|place| place.0.is_finite());
        places.find_map(|&(_, at)| {
            let bounds = self.site.stand_with(item, spot.moved(at.x, at.y), own)?;
            Some(Member { item, at, half, bounds })
        })
    }
}

/// Calls `visit` with each place where a thing of this half size could join a heap.
fn places_beside(members: &[Member], half: Vec2, backing: Backing, visit: impl FnMut(Vec2)) {
    let flush = half - members[0].half;
    let min = match backing {
        Backing::Corner(_) => flush,
        Backing::Wall(_) => flush.with_x(f32::MIN),
        Backing::Open => Vec2::MIN,
    };
    let beside = members.iter().flat_map(|other| {
        let (at, apart) = (other.at, half + other.half);
        let level = match backing {
            Backing::Corner(_) => at - other.half + half,
            Backing::Wall(_) => at.with_y(at.y - other.half.y + half.y),
            Backing::Open => at,
        };
        [-1.0, 1.0]
            .map(|way| [level.with_x(at.x + way * apart.x), level.with_y(at.y + way * apart.y)])
    });
    let is_free = |place: &Vec2| {
        let apart = |other: &Member| (*place - other.at).abs();
        members.iter().all(|other| apart(other).cmpge((half + other.half) * TOUCHING).any())
    };
    beside.flatten().map(|place| place.max(min)).filter(is_free).for_each(visit);
}
