//! Piles of props: one large thing, with smaller ones around it and on top.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{Vec2, Vec3Swizzles};
use rand::RngExt;

use super::catalog::Use;
use super::furnish::Furnisher;
use super::spot::{Item, Spot};
use crate::kit::{Bounds, Piece};

/// The largest footprint in a pile of up to three things, in cells. In any other it is one cell.
const SMALL_PILE_FOOTPRINT: f32 = 0.4;
/// Each thing added lowers that limit to this fraction, and to at most `NEXT_SIZE` times its own.
const TAPER: f32 = 0.8;
const NEXT_SIZE: f32 = 1.4;
/// The limit never goes below this footprint, nor below `CHOICE` times that of the smallest piece.
const ALWAYS_SMALL: f32 = 0.08;
const CHOICE: f32 = 1.6;
/// The maximum random rotation of the first thing, and of the others, in radians.
const FIRST_ASKEW: f32 = 0.08;
const ASKEW: f32 = 0.35;
/// The cost of growing sideways, drawn anew for each thing; and of growing away from a wall.
const SIDEWAYS_COST: Range<f32> = 0.7..1.4;
const OUTWARD_COST: f32 = 1.1;
const PLACES_TRIED: usize = 5;
/// The step by which the first thing is moved to clear a post or a hanging.
const NUDGE: f32 = 0.08;
/// Two things that touch are this fraction of their sizes apart, allowing for rounding.
const TOUCHING: f32 = 0.99;

/// Which way a pile may grow from its spot.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Growth {
    FromCorner,
    AlongWall,
    AllRound,
}

/// One thing on the floor of a pile.
struct Member<'a> {
    item: Item<'a>,
    /// Its middle, along the axes of the pile's spot.
    at: Vec2,
    /// Half its size, along the same axes.
    half: Vec2,
    bounds: Bounds,
}

impl<'a> Furnisher<'_, 'a> {
    /// Heaps up to `count` things around `spot`.
    pub fn pile(&mut self, used: Use, count: u32, spot: Spot, growth: Growth) -> Option<()> {
        let footprint = |piece: &Piece| piece.bounds.size().xz().element_product();
        let pool = self.site.catalog.pool(used);
        let min = pool.iter().map(|piece| footprint(piece)).reduce(f32::min)?;
        let mut max = self.site.cell.powi(2) * if count > 3 { 1.0 } else { SMALL_PILE_FOOTPRINT };

        let mut members = Vec::new();
        // Limit the count, since many copies of one model look repetitive.
        for _ in 0..count.clamp(1, 2 + pool.len() as u32) {
            let limit = max.max(min * CHOICE).max(ALWAYS_SMALL * self.site.cell.powi(2));
            // A hoard has one chest, and loose treasure around it.
            let suits = |piece: &Piece| match used {
                Use::Treasure => members.is_empty() == piece.traits.is_chest,
                _ => footprint(piece) <= limit,
            };
            let piece = self.largest_of(if members.len() < 2 { 3 } else { 2 }, used, suits);
            let Some(piece) = piece.or_else(|| self.any(used).filter(|_| members.len() < 2)) else {
                break;
            };
            let item = self.askew(piece, if members.is_empty() { FIRST_ASKEW } else { ASKEW });
            let stacked =
                members.len() > 1 && self.rng.random() && self.stack(item, spot, &members);
            if !stacked && let Some(member) = self.join(item, spot, growth, &members) {
                members.push(member);
                max = (max * TAPER).min(footprint(piece) * NEXT_SIZE);
            }
        }
        if used == Use::Storage
            && self.rng.random()
            && let Some(thing) = self.any(Use::Clutter)
        {
            let thing = self.askew(thing, PI);
            self.stack(thing, spot, &members);
        }
        (!members.is_empty()).then_some(())
    }

    fn stack(&mut self, item: Item, spot: Spot, members: &[Member]) -> bool {
        members.iter().any(|under| {
            let spot = spot.moved(under.at.x, under.at.y);
            self.site.stand_on(item, spot, under.item, under.bounds).is_some()
        })
    }

    /// Stands `item` against the `members` of a pile, as near to its spot as there is room.
    fn join(
        &mut self,
        item: Item<'a>,
        spot: Spot,
        growth: Growth,
        members: &[Member],
    ) -> Option<Member<'a>> {
        let half = (item.size().xz() + self.site.gap) / 2.0;
        let slack = self.rng.random_range(SIDEWAYS_COST);
        let distance = |at: Vec2| match growth {
            Growth::AlongWall => at.x.abs() * slack + OUTWARD_COST * at.y,
            Growth::FromCorner => at.x * slack + at.y,
            Growth::AllRound => (at * Vec2::new(slack, 1.0)).length(),
        };
        // The nearest places so far, kept in order by a stable insertion sort.
        let mut nearest = [(f32::INFINITY, Vec2::ZERO); PLACES_TRIED + 1];
        places_beside(members, half, growth, self.site.cell, |at| {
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

/// Calls `visit` with each place where a thing of this half size could join a pile.
fn places_beside(
    members: &[Member],
    half: Vec2,
    growth: Growth,
    cell: f32,
    visit: impl FnMut(Vec2),
) {
    let min = match growth {
        Growth::FromCorner => half,
        Growth::AlongWall => Vec2::new(f32::MIN, half.y),
        Growth::AllRound => Vec2::MIN,
    };
    if members.is_empty() {
        let nudges = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE, Vec2::X * 2.5];
        let places = nudges.map(|nudge| min.max(Vec2::ZERO) + nudge * NUDGE * cell);
        return places.into_iter().for_each(visit);
    }
    let beside = members.iter().flat_map(|other| {
        let (at, apart) = (other.at, half + other.half);
        let level = match growth {
            Growth::FromCorner => at - other.half + half,
            Growth::AlongWall => at.with_y(at.y - other.half.y + half.y),
            Growth::AllRound => at,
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
