//! The footprints that a node may have: the designer's shape, or rectangles of a suitable size.

use std::collections::BTreeSet;
use std::rc::Rc;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::graph::{Graph, Node};
use super::styled::{self, Doors};
use crate::generate::generation::one_of;
use crate::generate::shapes::Corner;
use crate::layout::{Cell, Facing, Region, RoomRole, Side, USUAL_FLIGHT};
use crate::recipe::flow::{Flow, Room, Shape, Style};

/// The cells of wall that a link needs beyond its own width, to leave space for the next room.
const DOOR_CLEARANCE: i32 = 2;
/// The cells before a door that no margin takes.
const DOOR_APPROACH: usize = 3;
/// A room with many links becomes a long hall, at most this wide.
const MAX_HALL_WIDTH: i32 = 7;
/// A room whose sides are at least this long may have its corners cut off.
const MIN_CHAMFERED_SIDE: i32 = 5;
/// The cost of each cell by which a side differs from the size chosen for the room.
const RESIZE_COST: i32 = 3;
/// The cost of a door in a corner, and of each half cell that a boss room's door is off centre.
const CORNER_COST: i32 = 5;
const OFF_CENTRE_COST: i32 = 6;

/// The most links of a room that `shapes` makes round or octagonal.
const MAX_LINKS_FOR_A_STYLE: usize = 3;

/// A node's floor, in one size and orientation.
pub(super) struct Footprint {
    pub shape: Shape,
    /// Its corners that are cut off or rounded.
    pub corners: Vec<Corner>,
    /// The floor and its margin, sorted.
    pub taken: Vec<Cell>,
    pub bounds: Region,
    /// The sides round those cells, clockwise, each with whether it is a port (may hold a door).
    pub perimeter: Vec<(Side, bool)>,
    pub cost: i32,
    /// Whether its doors belong in the middle of their walls.
    centres_doors: bool,
}

impl Footprint {
    pub fn new(shape: Shape, corners: Vec<Corner>, cost: i32, centres_doors: bool) -> Rc<Self> {
        let taken = with_margin(&shape);
        let has = |cell: Cell| taken.binary_search(&cell).is_ok();
        let first = taken[0].side(Facing::North);
        let onward = |&Side { cell, facing }: &Side| {
            let (beside, across) =
                (cell.step(facing.right()), cell.step(facing.right()).step(facing));
            let next = match (has(beside), has(across)) {
                (false, _) => cell.side(facing.right()),
                (true, false) => beside.side(facing),
                (true, true) => across.side(facing.left()),
            };
            (next != first).then_some(next)
        };
        let is_port = |side: Side| {
            (side, shape.has(side.cell) && (shape.doors.is_empty() || shape.doors.contains(&side)))
        };
        let perimeter = std::iter::successors(Some(first), onward).map(is_port).collect();
        let bounds = Region::around(taken.iter().copied()).unwrap_or(first.cell.into());
        Rc::new(Self { shape, corners, taken, bounds, perimeter, cost, centres_doors })
    }

    /// The penalty for a door in a corner or, if doors belong in the middle, for one off centre.
    pub fn door_cost(&self, door: Side, width: u8) -> i32 {
        let is_wall = |side: &Side| self.shape.has(side.cell) && !self.shape.has(side.beyond());
        let limit = if self.centres_doors { usize::MAX } else { 1 };
        let wall = |first: i32, step: i32| {
            let sides = (0..).map(|steps| door.along(first + step * steps));
            sides.take_while(is_wall).take(limit).count() as i32
        };
        let flanks = [wall(-1, -1), wall(width.into(), 1)];
        let bare = flanks.iter().filter(|&&cells| cells == 0).count() as i32;
        let off_middle = (flanks[0] - flanks[1]).abs() + CORNER_COST * bare;
        CORNER_COST * i32::from(width) * bare
            + if self.centres_doors { OFF_CENTRE_COST * off_middle } else { 0 }
    }

    /// The first side of each possible door of this `width`.
    pub fn doors(&self, width: u8) -> Vec<Side> {
        let ports = self.perimeter.iter().filter(|&&(_, is_port)| is_port);
        doors_among(&Vec::from_iter(ports.map(|&(side, _)| side)), width)
    }
}

/// The floor of `shape`, and as much of its margin as hangs together with it and blocks no door.
fn with_margin(shape: &Shape) -> Vec<Cell> {
    let mut left = BTreeSet::from_iter(shape.margin.iter().copied());
    if left.is_empty() {
        return shape.cells.clone();
    }
    for door in &shape.doors {
        door.beyond().ray(door.facing).take(DOOR_APPROACH).for_each(|cell| _ = left.remove(&cell));
    }
    let (mut taken, mut done) = (shape.cells.clone(), 0);
    while let Some(cell) = taken.get(done).copied() {
        taken.extend(cell.neighbours().into_iter().filter(|next| left.remove(next)));
        done += 1;
    }
    taken.sort_unstable();
    taken
}

/// The `ports` that begin a row of `width` ports.
pub(super) fn doors_among(ports: &[Side], width: u8) -> Vec<Side> {
    let begins_row =
        |first: &Side| (1..width).all(|steps| ports.contains(&first.along(steps.into())));
    ports.iter().copied().filter(begins_row).collect()
}

/// A footprint for each allowed rotation and mirror image of `shape`.
pub(super) fn poses(shape: &Shape, centres_doors: bool) -> Vec<Rc<Footprint>> {
    shape
        .poses()
        .into_iter()
        .map(|pose| Footprint::new(pose, Vec::new(), 0, centres_doors))
        .collect()
}

/// The footprints of one node. A room with no fixed shape gets `extra_wall` more cells per edge.
pub(super) fn footprints(
    graph: &Graph,
    flow: &Flow,
    node: usize,
    shapes: u32,
    extra_wall: i32,
    rng: &mut ChaCha8Rng,
) -> Vec<Rc<Footprint>> {
    match graph.nodes[node] {
        Node::Junction(width) => poses(&Shape::rectangle(width.into(), width.into()), false),
        Node::Stairs => {
            let last = i32::from(USUAL_FLIGHT) + 1;
            let doors =
                vec![Cell::new(0, 0).side(Facing::West), Cell::new(last, 0).side(Facing::East)];
            let mut both_ways =
                poses(&Shape { doors, may_turn: true, ..Shape::rectangle(last + 1, 1) }, false);
            both_ways.truncate(2);
            both_ways
        }
        Node::Room => {
            let own = graph.edges.iter().filter(|edge| edge.ends.contains(&node));
            let widths = Vec::from_iter(own.map(|edge| i32::from(edge.width)));
            of_room(&flow.rooms[node], Doors { widths: &widths, extra_wall }, shapes, rng)
        }
    }
}

fn of_room(room: &Room, doors: Doors, shapes: u32, rng: &mut ChaCha8Rng) -> Vec<Rc<Footprint>> {
    let is_boss = room.role == RoomRole::Boss;
    // Two in three of the rooms that are to have a shape are laid out for it. The rest take what fits.
    let may_choose = shapes > 0
        && room.shape.is_none()
        && doors.extra_wall == 0
        && doors.widths.len() <= MAX_LINKS_FOR_A_STYLE;
    let chosen = (may_choose && rng.random_ratio(2 * shapes, 3 * 100))
        .then(|| one_of(&[Style::Round, Style::Round, Style::Octagon], rng));
    match (&room.shape, room.style.or(chosen)) {
        (None, None) => random_rectangles(room.role, doors, shapes == 0, rng),
        (Some(shape), None) => {
            shape.poses().into_iter().map(|pose| styled::of_drawing(pose, doors, is_boss)).collect()
        }
        (size, Some(style)) => {
            let usual = || styled::usual_size(style, room.role, doors, rng);
            let poses = size.clone().unwrap_or_else(usual).poses();
            poses.iter().map(|pose| styled::of_style(pose, style, doors, is_boss, rng)).collect()
        }
    }
}

/// Rectangles close to a random size, with enough wall for these doors.
fn random_rectangles(
    role: RoomRole,
    Doors { widths, extra_wall }: Doors,
    may_notch: bool,
    rng: &mut ChaCha8Rng,
) -> Vec<Rc<Footprint>> {
    let (min_side, breadths, lengths) = match role {
        RoomRole::Boss => (5, 5..=6, 6..=8),
        RoomRole::Start => (3, 4..=4, 4..=5),
        RoomRole::Treasure => (2, 2..=3, 3..=4),
        RoomRole::Plain if widths.len() < 2 => (2, 3..=3, 3..=4),
        RoomRole::Plain if rng.random_ratio(1, 6) => (3, 4..=5, 5..=7),
        RoomRole::Plain => (3, 3..=4, 3..=5),
    };
    let widest = widths.iter().copied().max().unwrap_or(1);
    let min_side = min_side.max(if widest > 1 { widest + DOOR_CLEARANCE } else { 0 });
    let half_perimeter =
        (widths.iter().map(|width| width + DOOR_CLEARANCE + extra_wall).sum::<i32>() + 1) / 2;
    let breadth =
        rng.random_range(breadths).max((half_perimeter / 2).min(MAX_HALL_WIDTH)).max(min_side);
    let length = rng.random_range(lengths).max(half_perimeter - breadth).max(min_side);
    let is_chamfered =
        widest == 1 && rng.random_ratio(1, 2) || role == RoomRole::Boss && extra_wall == 0;
    let mut footprints = Vec::new();
    for (more_breadth, more_length) in [(0, 0), (-1, 0), (0, -1), (0, 1), (1, 0), (0, 2), (1, 1)] {
        let (breadth, length) = (breadth + more_breadth, length + more_length);
        if breadth.min(length) >= min_side && breadth + length >= half_perimeter {
            let cost = RESIZE_COST * (i32::abs(more_breadth) + i32::abs(more_length));
            let footprint = |width, height| {
                Footprint::new(
                    outline(width, height, is_chamfered && may_notch),
                    Vec::new(),
                    cost,
                    role == RoomRole::Boss,
                )
            };
            footprints.push(footprint(length, breadth));
            footprints.extend((length != breadth).then(|| footprint(breadth, length)));
        }
    }
    footprints
}

fn outline(width: i32, height: i32, is_chamfered: bool) -> Shape {
    let mut shape = Shape::rectangle(width, height);
    if is_chamfered && width.min(height) >= MIN_CHAMFERED_SIDE {
        shape
            .cells
            .retain(|Cell { x, y }| ![0, width - 1].contains(x) || ![0, height - 1].contains(y));
    }
    shape
}
