//! Path smoothing: turns a corridor of tiles into a few straight legs. The funnel algorithm (string
//! pulling) finds the corners, and then each corner with no obstacle in it is cut.

use glam::IVec2;

use super::free_space::FreeSpace;
use super::graph::Portal;
use super::search::Spot;

/// One straight part of a path.
pub(super) struct Leg<'a> {
    pub from: Spot,
    pub to: Spot,
    /// The portals that it passes through.
    pub portals: Vec<&'a Portal>,
}

pub(super) fn legs<'a>(
    space: &'a FreeSpace,
    (start, goal): (Spot, Spot),
    corridor: &[&'a Portal],
    may_enter: impl Fn(&Portal) -> bool,
) -> Vec<Leg<'a>> {
    let (mut legs, mut from, mut rest) = (Vec::<Leg>::new(), start, corridor);
    loop {
        let corner = next_corner(from.point, rest, goal.point);
        let (to, passed) = corner.map_or((goal, rest.len()), |(point, index)| {
            (Spot { tile: rest[index].to, point }, index + 1)
        });
        let straight = legs.last().and_then(|last| straight(space, last.from, to, &may_enter));
        legs.pop_if(|_| straight.is_some());
        legs.push(straight.unwrap_or_else(|| Leg { from, to, portals: rest[..passed].to_vec() }));
        if corner.is_none() {
            return legs;
        }
        (from, rest) = (to, &rest[passed..]);
    }
}

/// How far `point` is to the right of the line from `apex` through `through`, at some scale.
fn rightward(apex: IVec2, through: IVec2, point: IVec2) -> i64 {
    (through - apex).as_i64vec2().perp_dot((point - apex).as_i64vec2())
}

/// One step of the funnel algorithm: the first corner on the way from `apex`, and the index of its
/// portal. `None` if the path runs straight to `goal`.
fn next_corner(apex: IVec2, portals: &[&Portal], goal: IVec2) -> Option<(IVec2, usize)> {
    let (mut left, mut right) = ((apex, 0), (apex, 0));
    let ends = portals.iter().map(|portal| (portal.left, portal.right)).chain([(goal, goal)]);
    for (index, (next_left, next_right)) in ends.enumerate() {
        let is_bounded = left.0 != apex && right.0 != apex;
        let sides = |point| [left.0, right.0].map(|edge| rightward(apex, edge, point));
        if is_bounded && sides(next_right).iter().all(|&side| side <= 0) {
            return Some(left);
        }
        if is_bounded && sides(next_left).iter().all(|&side| side >= 0) {
            return Some(right);
        }
        if rightward(apex, right.0, next_right) <= 0 {
            right = (next_right, index);
        }
        if rightward(apex, left.0, next_left) >= 0 {
            left = (next_left, index);
        }
    }
    None
}

/// The leg from one spot to another, if the line between them stays in free space.
fn straight<'a>(
    space: &'a FreeSpace,
    from: Spot,
    to: Spot,
    may_enter: impl Fn(&Portal) -> bool,
) -> Option<Leg<'a>> {
    let is_on_the_line = |portal: &&Portal| {
        IVec2::from(portal.toward.delta()).dot(to.point - from.point) > 0
            && rightward(from.point, to.point, portal.left) <= 0
            && rightward(from.point, to.point, portal.right) >= 0
    };
    let (mut tile, mut portals) = (from.tile, Vec::new());
    while !space.tile(tile).rect.contains(to.point) {
        let portal = space.graph.ways_out(tile).iter().find(is_on_the_line)?;
        portals.push(may_enter(portal).then_some(portal)?);
        tile = portal.to;
    }
    if tile != to.tile {
        // A corner is on the border of its tile, which the next leg begins in.
        let last = space.graph.ways_out(tile).iter().find(|portal| portal.to == to.tile)?;
        portals.push(may_enter(last).then_some(last)?);
    }
    Some(Leg { from, to, portals })
}
