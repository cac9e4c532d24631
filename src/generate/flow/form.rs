//! The forms that a piece may take: its designer's, or some of a size that suits it.

use std::rc::Rc;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::net::{Net, Piece};
use crate::layout::{Cell, Facing, Region, RoomRole, Side, USUAL_FLIGHT};
use crate::recipe::flow::{Flow, Shape};

/// The wall that a link needs besides its own width, for the room that it leads to.
const ELBOW_ROOM: i32 = 2;
/// A room with many links is a long hall, of at most this width.
const BROADEST: i32 = 7;
/// A room with sides of at least this may have its corners cut off.
const CUT_FROM: i32 = 5;
/// The cost of each cell by which a side differs from what was drawn for the room.
const PER_CELL_OFF: i32 = 3;
/// The cost of a door in a corner, and of each half cell that a grand one is off the middle.
const IN_A_CORNER: i32 = 5;
const OFF_MIDDLE: i32 = 6;

/// One way for a piece to lie.
pub(super) struct Form {
    pub shape: Shape,
    pub bounds: Region,
    /// The sides round it, clockwise, each with whether a door may be there.
    pub rim: Vec<(Side, bool)>,
    pub cost: i32,
    /// Whether its doors belong in the middle of their walls.
    is_grand: bool,
}

impl Form {
    fn new(shape: Shape, cost: i32, is_grand: bool) -> Rc<Self> {
        let first = shape.cells[0].side(Facing::North);
        let onward = |&Side { cell, facing }: &Side| {
            let (beside, across) =
                (cell.step(facing.right()), cell.step(facing.right()).step(facing));
            let next = match (shape.has(beside), shape.has(across)) {
                (false, _) => cell.side(facing.right()),
                (true, false) => beside.side(facing),
                (true, true) => across.side(facing.left()),
            };
            (next != first).then_some(next)
        };
        let is_port = |side| (side, shape.doors.is_empty() || shape.doors.contains(&side));
        let rim = std::iter::successors(Some(first), onward).map(is_port).collect();
        let bounds = Region::around(shape.cells.iter().copied()).unwrap_or(first.cell.into());
        Rc::new(Self { shape, bounds, rim, cost, is_grand })
    }

    /// What it costs that a door is in a corner or, in a grand room, off the middle of its wall.
    pub fn door_cost(&self, door: Side, width: u8) -> i32 {
        let is_wall = |it: &Side| self.shape.has(it.cell) && !self.shape.has(it.beyond());
        let most = if self.is_grand { usize::MAX } else { 1 };
        let wall = |first: i32, step: i32| {
            (0..).map(|it| door.along(first + step * it)).take_while(is_wall).take(most).count()
                as i32
        };
        let flanks = [wall(-1, -1), wall(width.into(), 1)];
        let bare = flanks.iter().filter(|&&cells| cells == 0).count() as i32;
        let off_middle = (flanks[0] - flanks[1]).abs() + IN_A_CORNER * bare;
        IN_A_CORNER * i32::from(width) * bare
            + if self.is_grand { OFF_MIDDLE * off_middle } else { 0 }
    }

    /// The first side of each place for a door of this `width`.
    pub fn doors(&self, width: u8) -> Vec<Side> {
        doors_among(&Vec::from_iter(self.rim.iter().filter(|it| it.1).map(|it| it.0)), width)
    }
}

/// Those of `ports` that begin a row of `width` of them.
pub(super) fn doors_among(ports: &[Side], width: u8) -> Vec<Side> {
    let begins_row = |first: &Side| (1..width).all(|it| ports.contains(&first.along(it.into())));
    ports.iter().copied().filter(begins_row).collect()
}

/// Each way in which a designer's shape may lie.
pub(super) fn poses(shape: &Shape, is_grand: bool) -> Vec<Rc<Form>> {
    shape.poses().into_iter().map(|pose| Form::new(pose, 0, is_grand)).collect()
}

/// The forms of one piece. Each bit of `air` makes a room of free size larger.
pub(super) fn forms(
    net: &Net,
    flow: &Flow,
    piece: usize,
    air: i32,
    rng: &mut ChaCha8Rng,
) -> Vec<Rc<Form>> {
    match net.pieces[piece] {
        Piece::Lobby(width) => poses(&Shape::rectangle(width.into(), width.into()), false),
        Piece::Stairs => {
            let last = i32::from(USUAL_FLIGHT) + 1;
            let doors =
                vec![Cell::new(0, 0).side(Facing::West), Cell::new(last, 0).side(Facing::East)];
            let mut both_ways =
                poses(&Shape { doors, may_turn: true, ..Shape::rectangle(last + 1, 1) }, false);
            both_ways.truncate(2);
            both_ways
        }
        Piece::Room => {
            if let Some(shape) = &flow.rooms[piece].shape {
                return poses(shape, flow.boss == Some(piece));
            }
            let own = net.ties.iter().filter(|tie| tie.ends.contains(&piece));
            let widths = Vec::from_iter(own.map(|tie| i32::from(tie.width)));
            free_forms(flow.rooms[piece].role, &widths, air, rng)
        }
    }
}

/// Rectangles near a size that is drawn for the room, with wall enough for links of these `widths`.
fn free_forms(role: RoomRole, widths: &[i32], air: i32, rng: &mut ChaCha8Rng) -> Vec<Rc<Form>> {
    let (least, breadths, lengths) = match role {
        RoomRole::Boss => (5, 5..=6, 6..=8),
        RoomRole::Start => (3, 4..=4, 4..=5),
        RoomRole::Treasure => (2, 2..=3, 3..=4),
        RoomRole::Plain if widths.len() < 2 => (2, 3..=3, 3..=4),
        RoomRole::Plain if rng.random_ratio(1, 6) => (3, 4..=5, 5..=7),
        RoomRole::Plain => (3, 3..=4, 3..=5),
    };
    let widest = widths.iter().copied().max().unwrap_or(1);
    let least = least.max(if widest > 1 { widest + ELBOW_ROOM } else { 0 });
    let half_rim = (widths.iter().map(|width| width + ELBOW_ROOM + air).sum::<i32>() + 1) / 2;
    let breadth = rng.random_range(breadths).max((half_rim / 2).min(BROADEST)).max(least);
    let length = rng.random_range(lengths).max(half_rim - breadth).max(least);
    let is_cut = widest == 1 && rng.random_ratio(1, 2) || role == RoomRole::Boss && air == 0;
    let mut forms = Vec::new();
    for (more_breadth, more_length) in [(0, 0), (-1, 0), (0, -1), (0, 1), (1, 0), (0, 2), (1, 1)] {
        let (breadth, length) = (breadth + more_breadth, length + more_length);
        if breadth.min(length) >= least && breadth + length >= half_rim {
            let cost = PER_CELL_OFF * (i32::abs(more_breadth) + i32::abs(more_length));
            let form = |width, height| {
                Form::new(outline(width, height, is_cut), cost, role == RoomRole::Boss)
            };
            forms.push(form(length, breadth));
            forms.extend((length != breadth).then(|| form(breadth, length)));
        }
    }
    forms
}

fn outline(width: i32, height: i32, is_cut: bool) -> Shape {
    let mut shape = Shape::rectangle(width, height);
    if is_cut && width.min(height) >= CUT_FROM {
        shape
            .cells
            .retain(|it| ![0, width - 1].contains(&it.x) || ![0, height - 1].contains(&it.y));
    }
    shape
}
