//! Gives a flat path its heights, adding a point at the top and bottom of all stairs and steps.

use glam::{IVec2, Vec2, Vec3};

use super::free_space::FreeSpace;
use super::smooth::Leg;
use super::tiles::{CELL, Ground};
use crate::kit::{Kit, STEPS_DEPTH};

/// A path's height at some horizontal distance along it.
#[derive(Clone, Copy)]
struct Knot {
    along: f32,
    height: f32,
}

pub(super) fn on_the_ground(legs: &[Leg], space: &FreeSpace, kit: &Kit) -> Vec<Vec3> {
    let height = |tile: u32, point: Vec2| {
        space.tile(tile).ground.position(point, kit).y + kit.floor_of_level(space.level_of(tile))
    };
    let (start, goal) = (legs[0].from, legs[legs.len() - 1].to);
    let (mut slopes, mut length) = (Vec::new(), 0.0);
    for leg in legs {
        let from = leg.from.point.as_vec2();
        let (heading, reach) = (leg.to.point.as_vec2() - from).normalize_and_length();
        for portal in &leg.portals {
            let [before, after] = [portal.from, portal.to].map(|tile| space.tile(tile).ground);
            if before == after {
                continue;
            }
            let ahead = IVec2::from(portal.toward.delta()).as_vec2();
            // Steps that are met at a slant take longer to climb, but no longer than a cell.
            let squareness = heading.dot(ahead).max(STEPS_DEPTH);
            let to_side = ((portal.middle() - from).dot(ahead) / heading.dot(ahead)).min(reach);
            let steps = STEPS_DEPTH * CELL as f32 / squareness;
            let (back, on) = match (before, after) {
                (Ground::Floor(a), Ground::Floor(b)) if a < b => (steps, 0.0),
                (Ground::Floor(_), Ground::Floor(_)) => (0.0, steps),
                _ => (0.0, 0.0),
            };
            for (tile, along) in [(portal.from, to_side - back), (portal.to, to_side + on)] {
                slopes.push(Knot { along: length + along, height: height(tile, portal.middle()) });
            }
        }
        length += reach;
    }
    slopes.retain(|knot| knot.along > 0.0 && knot.along < length);
    slopes.sort_by(|a, b| a.along.total_cmp(&b.along));
    let [first, last] = [(start, 0.0), (goal, length)]
        .map(|(spot, along)| Knot { along, height: height(spot.tile, spot.point.as_vec2()) });
    merge(legs, &[&[first], &slopes[..], &[last]].concat(), kit)
}

/// The path's points: one for each knot, and one for each corner between them.
fn merge(legs: &[Leg], knots: &[Knot], kit: &Kit) -> Vec<Vec3> {
    let at = |point: Vec2, height| Ground::Floor(0).position(point, kit).with_y(height);
    let mut points = vec![at(legs[0].from.point.as_vec2(), knots[0].height)];
    let (mut next, mut length) = (1, 0.0);
    for leg in legs {
        let (from, to) = (leg.from.point.as_vec2(), leg.to.point.as_vec2());
        let end = length + from.distance(to);
        while next + 1 < knots.len() && knots[next].along < end {
            points.push(at(from.move_towards(to, knots[next].along - length), knots[next].height));
            next += 1;
        }
        let [before, after] = [knots[next - 1], knots[next]];
        let share = ((end - before.along) / (after.along - before.along)).min(1.0);
        points.push(at(to, before.height + (after.height - before.height) * share));
        length = end;
    }
    points.dedup_by(|a, b| a.distance(*b) < kit.cell_size() / CELL as f32);
    points.resize(points.len().max(2), points[0]);
    points
}
