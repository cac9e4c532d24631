//! Recognises a room that is round or eight-sided or has an apse, from where its walls run.

use glam::Vec2;

use crate::generate::shapes;
use crate::layout::{Facing, Level, Region, Room};
use crate::recipe::theme::RoomShape;

/// How far from a circle the end of a wall may be, in cells.
const OFF_CIRCLE: f32 = 0.2;
/// How far from 45 degrees a diagonal may run, as the difference of its two extents in cells.
const OFF_DIAGONAL: f32 = 0.01;

/// The shape of `room`, with the end that an apse is at.
pub(super) fn of(level: &Level, room: &Room) -> Option<(RoomShape, Option<Facing>)> {
    if level.is_cave(room.center) || !shapes::is_shaped(level, room) {
        return None;
    }
    let bounds = Region::around(room.cells.iter().copied())?;
    let middle = bounds.min.centre().midpoint(bounds.max.centre());
    let half = Vec2::new(bounds.width() as f32, bounds.height() as f32) / 2.0;
    let sides = room.cells.iter().flat_map(|cell| cell.sides());
    let is_edge = |side: &crate::layout::Side| level.room_of.get(side.beyond()) != Some(room.id.0);
    let edges =
        sides.filter(is_edge).map(|side| level.outline().ends(side).map(|end| end - middle));
    let edges = Vec::from_iter(edges);
    let is_on = |centre: Vec2, radius: f32, point: &Vec2| {
        (point.distance(centre) - radius).abs() < OFF_CIRCLE
    };
    let points = || edges.iter().flatten();
    let is_apse = |end: &Facing| {
        let (ahead, radius) = (end.on_plan(), half.dot(end.right().on_plan().abs()));
        let centre = ahead * (half.dot(ahead.abs()) - radius);
        let is_beyond = |point: &&Vec2| (**point - centre).dot(ahead) > 0.0;
        let is_square_behind =
            |point: &Vec2| point.dot(ahead) > 0.0 || point.abs().fract() == half.fract();
        points().filter(is_beyond).all(|point| is_on(centre, radius, point))
            && points().all(is_square_behind)
    };
    if is_octagon(&edges, half) {
        Some((RoomShape::Octagon, None))
    } else if half.x == half.y && points().all(|point| is_on(Vec2::ZERO, half.x, point)) {
        Some((RoomShape::Round, None))
    } else {
        Facing::ALL.into_iter().find(is_apse).map(|end| (RoomShape::Apse, Some(end)))
    }
}

/// Whether each edge is on the room's bounds or a diagonal, and one diagonal cuts off each corner.
fn is_octagon(edges: &[[Vec2; 2]], half: Vec2) -> bool {
    let mut cuts = [None; 4];
    let all_suit = edges.iter().all(|&[from, to]| {
        let (at, extent) = (from.midpoint(to), (to - from).abs());
        if at.abs().cmpeq(half).any() {
            return true;
        }
        let corner = usize::from(at.x > 0.0) + 2 * usize::from(at.y > 0.0);
        let reach = at.abs().element_sum();
        (extent.x - extent.y).abs() < OFF_DIAGONAL
            && (*cuts[corner].get_or_insert(reach) - reach).abs() < OFF_DIAGONAL
    });
    all_suit && cuts.iter().all(Option::is_some)
}
