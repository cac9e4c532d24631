//! The boss room of a themed dungeon. It is symmetrical about the axis of its one gate, so that the
//! far wall faces whoever comes in. A keep plans its own; other generators have theirs rebuilt.

use petgraph::visit::EdgeRef;

use super::{Choice, rng};
use crate::generate::generation::{Generation, Node, Passage, one_of};
use crate::generate::shapes::{self, Form, Mason};
use crate::layout::{Cell, Facing, Level, NO_ROOM, Region, RoomRole, Side, most_central};
use crate::recipe::theme::RoomShape;
use crate::recipe::{Generator, Recipe, Setting};

/// The most cells of wall on each side of the gate, and from the gate to the far wall.
const MAX_FLANK: i32 = 3;
const MAX_DEPTH: i32 = 8;
/// The least of those in a room that is worth its gate, and in any.
const GRAND: (i32, i32) = (2, 5);
const MIN_DEPTH: i32 = 3;
const MAX_PASSAGE: i32 = 4;
/// How far from the old room the way to the new one may begin.
const REACH: i32 = 5;

/// The sides of a keep at which its boss room may be. The entrance is then on one that is seen.
pub(in crate::generate) const BACKS: [Facing; 2] = [Facing::North, Facing::West];

/// The shape that the theme gives this seed's boss room, if any.
pub(in crate::generate) fn shape_for(recipe: &Recipe) -> Option<RoomShape> {
    let shapes = &recipe.theme.as_ref()?.rules().with_role(RoomRole::Boss).next()?.shapes;
    let is_wanted = !shapes.is_empty() && recipe.effective(Setting::Shapes) > 0;
    is_wanted.then(|| one_of(shapes, &mut rng(recipe.seed, Choice::BossShape)))
}

/// A place for the room, at the end of a straight passage.
#[derive(Clone, Copy)]
struct Plan {
    /// The first side by which the passage leaves the room before it.
    door: Side,
    gate: i32,
    length: i32,
    flank: i32,
    depth: i32,
}

impl Plan {
    /// The cell that is so many steps `ahead` of the door, in a `lane` that is counted from its own.
    fn cell(self, ahead: i32, lane: i32) -> Cell {
        let (dx, dy) = self.door.facing.delta();
        self.door.along(lane).cell.offset(dx * ahead, dy * ahead)
    }

    /// The row that is `ahead` of the door, and reaches `flank` cells past each end of the gate.
    fn row(self, ahead: i32, flank: i32) -> Region {
        Region::between(self.cell(ahead, -flank), self.cell(ahead, self.gate - 1 + flank))
    }

    fn width(self) -> i32 {
        self.gate + 2 * self.flank
    }

    /// Its floor. A cave loses its corners.
    fn cells(self, is_cave: bool) -> Vec<Cell> {
        let cut = if is_cave { self.flank - 1 } else { 0 };
        let inset = |row: i32| (cut - row.min(self.depth - 1 - row)).max(0);
        let rows =
            (0..self.depth).map(|row| self.row(self.length + 1 + row, self.flank - inset(row)));
        let mut cells = Vec::from_iter(rows.flat_map(Region::cells));
        cells.sort_unstable();
        cells
    }
}

/// Replaces `boss` and the passages to it with the largest room on an axis that fits nearby. It
/// returns false, and changes nothing, if there is none that the attempt accepts.
pub(in crate::generate) fn rebuild(work: &mut Generation, boss: Node) -> bool {
    let (id, old) = (work.room(boss).id, work.room(boss).cells.clone());
    let ways = Vec::from_iter(work.graph.edges(boss).flat_map(|edge| edge.weight().cells()));
    let set_floor = |level: &mut Level, cells: &[Cell], ways: &[Cell], is_floor: bool| {
        level.floor.set_each(cells, is_floor);
        level.floor.set_each(ways, is_floor);
        level.room_of.set_each(cells, if is_floor { id.0 } else { NO_ROOM });
    };
    set_floor(&mut work.level, &old, &ways, false);
    let near = Region::around(old.iter().copied()).expect("a room has cells").grown(REACH);
    let is_fine = |plan: &Plan| {
        !work.attempt.rejects_dull_layouts() || plan.flank >= GRAND.0 && plan.depth >= GRAND.1
    };
    let Some(plan) = best_plan(&work.level, near, work.recipe).filter(is_fine) else {
        set_floor(&mut work.level, &old, &ways, true);
        return false;
    };
    while let Some(edge) = work.graph.edges(boss).next().map(|edge| edge.id()) {
        work.graph.remove_edge(edge);
    }
    let cells = plan.cells(work.recipe.generator == Generator::Caves);
    set_floor(&mut work.level, &cells, &[], true);
    let room = work.level.room_mut(id);
    room.center = most_central(&cells).expect("a room has cells");
    room.cells = cells;
    let passage = Passage::new(plan.door.beyond(), plan.door.facing, plan.length);
    work.dig(Passage { width: plan.gate as u8, ..passage });
    true
}

fn best_plan(level: &Level, near: Region, recipe: &Recipe) -> Option<Plan> {
    let gate = recipe.effective(Setting::BossGateWidth) as i32;
    let is_square = matches!(shape_for(recipe), Some(RoomShape::Round | RoomShape::Octagon));
    let is_rock = |row: Region| row.cells().all(|cell| level.floor.get(cell) == Some(false));
    let is_wall_of_room = |door: Side, lanes: std::ops::Range<i32>| {
        lanes.map(|lane| door.along(lane)).all(|side| {
            level.room_of.get(side.cell) == Some(level.room_of[door.cell])
                && !level.is_floor(side.beyond())
        })
    };
    let in_rooms = level.floor_in(near).filter(|&cell| level.room_of[cell] != NO_ROOM);
    let mut plans = Vec::new();
    for door in in_rooms.flat_map(Cell::sides).filter(|&door| is_wall_of_room(door, 0..gate)) {
        let plan = Plan { door, gate, length: 0, flank: 0, depth: 0 };
        for length in (1..=MAX_PASSAGE).take_while(|&ahead| is_rock(plan.row(ahead, 1))) {
            for flank in 1..=MAX_FLANK {
                // It has a row of rock before it, behind it and on each side.
                let rows = (length..length + MAX_DEPTH + 2).map(|ahead| plan.row(ahead, flank + 1));
                let space = rows.take_while(|&row| is_rock(row)).count() as i32 - 2;
                let plan = Plan { length, flank, ..plan };
                let depth = space.min(plan.width() + if is_square { 0 } else { 2 });
                plans.extend((depth >= MIN_DEPTH).then_some(Plan { depth, ..plan }));
            }
        }
    }
    plans.into_iter().max_by_key(|plan| {
        let is_deep = plan.depth + i32::from(!is_square) >= plan.width();
        let is_grand = plan.flank >= GRAND.0 && plan.depth >= GRAND.1;
        let is_off_corners = is_wall_of_room(plan.door, -1..gate + 1);
        (is_grand, is_deep, plan.width() * plan.depth, is_off_corners, -plan.length)
    })
}

/// Gives a boss room that is a plain rectangle the shape that the theme asks for, or else an apse.
pub(in crate::generate) fn shape(level: &mut Level, recipe: &Recipe) {
    let Some(room) = level.boss_room() else { return };
    let id = room.id;
    let bounds = Region::around(room.cells.iter().copied()).expect("a room has cells");
    let is_plain = bounds.cells().count() == room.cells.len() && !shapes::is_shaped(level, room);
    let way = level.ways_into(room).next().filter(|_| is_plain);
    let (Some(shape), Some(way)) = (shape_for(recipe), way) else { return };
    let gate = recipe.effective(Setting::BossGateWidth) as i32;
    let own = match shape {
        RoomShape::Round => (bounds.width() == bounds.height()).then_some(Form::Round(gate)),
        RoomShape::Octagon => Some(Form::Octagon(gate)),
        RoomShape::Apse => None,
    };
    let mut mason = Mason::new(level, &[]);
    let mut forms = own.into_iter().chain([Form::Apse(way.facing)]);
    forms.any(|form| mason.build(id, &form.corners(bounds)));
}
