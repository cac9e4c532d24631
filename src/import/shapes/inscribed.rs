//! Rooms that a file gives as a square, and whose author draws a circle or a polygon inside it.
//! A passage runs straight on from each entrance until it meets that figure.

use std::collections::BTreeSet;
use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use glam::Vec2;

use crate::import::parsed::ParsedMap;
use crate::layout::{Cell, Region, Side};

/// The widths, in cells, of the rooms that can have a shape, and the most that one map can.
const WIDTHS: RangeInclusive<i32> = 3..=64;
const MAX_ROOMS: usize = 4096;
/// A circle is drawn with this many segments for each cell of its width.
const SEGMENTS_TO_A_CELL: u32 = 8;
/// A cell whose centre is less far inside the figure is rock.
const MIN_DEPTH: f32 = 0.045;
/// A point that is less far inside a polygon is on its edge.
const ON_EDGE: f32 = 0.001;

#[derive(Clone, Copy)]
pub(in crate::import) enum Figure {
    Circle,
    /// A regular polygon with so many corners, of which one points north.
    Polygon(u32),
}

/// A convex polygon, clockwise. It ends with its first point.
struct Convex(Vec<Vec2>);

impl ParsedMap {
    /// Cuts the floor of `room` down to the figure that fits it. Its entrances must be floor already.
    pub(in crate::import) fn inscribe(&mut self, room: Region, figure: Figure) {
        let has_size = [room.width(), room.height()].iter().all(|width| WIDTHS.contains(width));
        if !has_size || self.shapes.rooms >= MAX_ROOMS {
            let what = "the shapes of some rooms (they are square)";
            self.not_shown.extend((!self.not_shown.contains(&what)).then_some(what));
            return;
        }
        self.shapes.rooms += 1;
        let figure = figure.within(room);
        let inside = room.cells().filter(|cell| figure.depth(cell.centre()) >= MIN_DEPTH);
        let inside = BTreeSet::from_iter(inside);
        let is_entrance =
            |side: &Side| !room.contains(side.beyond()) && self.is_floor(side.beyond());
        let entrances = Vec::from_iter(room.cells().flat_map(Cell::sides).filter(is_entrance));
        let passages = entrances.iter().flat_map(|&side| passage(side, room, &inside));
        let passages = Vec::from_iter(passages);
        for cell in room.cells() {
            self.floor[cell] =
                inside.contains(&cell) || passages.iter().any(|leg| leg.contains(cell));
        }
        self.shapes.mouths.extend(entrances.iter().map(|side| side.cell));
        let parts = Vec::from_iter(passages.into_iter().map(Convex::from).chain([figure]));
        for &edge in parts.iter().flat_map(|part| part.0.array_windows()) {
            self.shapes.lines.extend(uncovered(edge, &parts));
        }
    }
}

impl Figure {
    fn within(self, room: Region) -> Convex {
        let (min, max) = (room.min.centre() - 0.5, room.max.centre() + 0.5);
        let most = SEGMENTS_TO_A_CELL * room.width().max(room.height()) as u32;
        let count = match self {
            Self::Circle => most,
            Self::Polygon(corners) => corners.clamp(3, most),
        };
        let corner = |nth: u32| {
            let way =
                Vec2::from_angle((nth % count) as f32 * TAU / count as f32).rotate(Vec2::NEG_Y);
            min.midpoint(max) + way * (max - min) / 2.0
        };
        Convex((0..=count).map(corner).collect())
    }
}

/// The straight legs of the way from an entrance, with the cell before it, to the cells `inside`.
/// It runs to the middle of the room, and turns there if it has passed the figure by.
fn passage(entrance: Side, room: Region, inside: &BTreeSet<Cell>) -> Vec<Region> {
    let middle = Cell::under(room.min.centre().midpoint(room.max.centre()));
    let is_level = |cell: &Cell| match entrance.facing.delta() {
        (0, _) => cell.y == middle.y,
        _ => cell.x == middle.x,
    };
    let way = entrance.cell.ray(entrance.facing.opposite()).take_while(|&cell| room.contains(cell));
    let way = Vec::from_iter(way);
    let turn = way.iter().position(is_level).unwrap_or(0);
    let leg = |last: usize| Region::between(entrance.beyond(), way[last]);
    match way.iter().position(|cell| inside.contains(cell)) {
        Some(first) => vec![leg(first.max(turn))],
        None => vec![leg(turn), Region::between(way[turn], middle)],
    }
}

/// The pieces of `edge` that are inside none of `parts`.
fn uncovered(edge @ [from, to]: [Vec2; 2], parts: &[Convex]) -> Vec<Vec<Vec2>> {
    let mut covered = Vec::from_iter(parts.iter().filter_map(|part| part.covers(edge)));
    covered.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut pieces, mut done) = (Vec::new(), 0.0_f32);
    for [start, end] in covered.into_iter().chain([[1.0; 2]]) {
        if (start - done) * from.distance(to) > MIN_DEPTH {
            pieces.push([done, start].map(|share| from + (to - from) * share).into());
        }
        done = done.max(end);
    }
    pieces
}

impl From<Region> for Convex {
    fn from(region: Region) -> Self {
        let (min, max) = (region.min.centre() - 0.5, region.max.centre() + 0.5);
        Self(vec![min, min.with_x(max.x), max, max.with_x(min.x), min])
    }
}

impl Convex {
    /// How far `point` is inside the line of each edge.
    fn depths(&self, point: Vec2) -> impl Iterator<Item = f32> {
        self.0
            .array_windows()
            .map(move |&[from, to]| (to - from).normalize().perp_dot(point - from))
    }

    fn depth(&self, point: Vec2) -> f32 {
        self.depths(point).fold(f32::MAX, f32::min)
    }

    /// The shares of a segment's length between which it is inside.
    fn covers(&self, [from, to]: [Vec2; 2]) -> Option<[f32; 2]> {
        let [mut start, mut end] = [0.0_f32, 1.0];
        for (first, last) in self.depths(from).zip(self.depths(to)) {
            let crossing = first / (first - last);
            match (first > ON_EDGE, last > ON_EDGE) {
                (false, false) => return None,
                (false, true) => start = start.max(crossing),
                (true, false) => end = end.min(crossing),
                (true, true) => {}
            }
        }
        (start < end).then_some([start, end])
    }
}
