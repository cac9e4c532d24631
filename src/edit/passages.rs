//! The passages of a room that is moved: taking them up, and digging them again with their gates.

use std::collections::BTreeSet;

use super::change::{Change, Changes};
use super::route::{self, End, Goal};
use super::{EditError, floor, gates};
use crate::layout::{Cell, Gate, GateKind, Level, MAX_GATE_WIDTH, RoomId, Side};

/// What it costs to move a door of the room that is placed, and one at the far end of its passage,
/// in the units of the search.
const MOVED_DOOR: u32 = 160;
const MOVED_FAR_DOOR: u32 = 25;
/// A longer corridor is followed no further than this many cells.
const MAX_FOLLOWED: usize = 24;
/// How far a wide door looks straight ahead for what it led to.
const MAX_STRAIGHT: usize = 16;
/// A passage of fewer cells has space for only one gate.
const TWO_GATES_APART: usize = 3;

/// A way from a room to something else, which is to be dug.
#[derive(Clone, Debug)]
pub(super) struct Link {
    /// The sides through which it would best leave the room. There may be none.
    pub door: Vec<Side>,
    pub to: End,
    /// The gates at the room and at the far end.
    pub gates: [Option<Fitting>; 2],
}

/// A gate that is off its hinges.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fitting {
    gate: Gate,
    /// Whether it faces along its passage, away from the room.
    faces_away: bool,
}

impl Fitting {
    /// A new door that faces into the room at its end of a passage.
    pub fn door(is_far: bool) -> Self {
        Self {
            gate: Gate::new(Cell::default().sides()[0], GateKind::Door, None),
            faces_away: is_far,
        }
    }

    fn on(level: &Level, side: Side) -> Option<Self> {
        level.gate_on(side).map(|&gate| Self { gate, faces_away: gate.facing == side.facing })
    }

    /// Of two gates that want one place, the greater stays.
    fn rank(&self) -> (bool, bool, bool) {
        (
            self.gate.kind == GateKind::Boss,
            self.gate.key.is_some(),
            self.gate.kind != GateKind::Door || self.gate.is_one_way,
        )
    }
}

impl Link {
    /// A new way to `goal`. Caves get no doors.
    pub fn new(goal: Goal, is_cave: bool) -> Self {
        let gates = [false, true].map(|is_far| (!is_cave).then(|| Fitting::door(is_far)));
        Self { door: Vec::new(), to: End { goal, door: None }, gates }
    }

    /// Follows the passage from `door` to the next room or junction. Returns its link, and the cells
    /// that serve only that. A door that `stays` keeps its passage.
    pub fn follow(level: &Level, door: &[Side], stays: bool) -> (Self, Vec<Cell>) {
        let (mut side, mut cells) = (door[0], Vec::new());
        let mut gates = [Fitting::on(level, side), None];
        while !stays && door.len() == 1 && cells.len() < MAX_FOLLOWED && gates[1].is_none() {
            let Some(onward) =
                only_way_on(level, side).filter(|_| is_bare_corridor(level, side.beyond()))
            else {
                break;
            };
            let gate = Fitting::on(level, onward);
            if gate.is_some_and(|fitting| fitting.gate.width() > 1) {
                break;
            }
            cells.push(side.beyond());
            (side, gates[1]) = (onward, gate);
        }
        if cells.is_empty() && gates[0].is_some_and(|fitting| fitting.faces_away) {
            gates.reverse();
        }
        let to = End {
            goal: Goal::at(level, side.beyond()),
            door: Some((side.flipped(), MOVED_FAR_DOOR)),
        };
        (Self { door: door.to_vec(), to, gates }, cells)
    }

    pub fn needs_a_key(&self) -> bool {
        self.gates.iter().flatten().any(|fitting| fitting.gate.key.is_some())
    }
}

/// The way on from the cell beyond `side`, if there is exactly one, and it does not lead onto stairs.
fn only_way_on(level: &Level, side: Side) -> Option<Side> {
    let mut ways = side
        .beyond()
        .sides()
        .into_iter()
        .filter(|&way| way != side.flipped() && level.is_passable(way));
    ways.next().filter(|way| ways.next().is_none() && !level.is_flight(way.beyond()))
}

/// Whether `cell` is corridor in which a designer has put nothing.
fn is_bare_corridor(level: &Level, cell: Cell) -> bool {
    level.room_at(cell).is_none()
        && !level.is_flight(cell)
        && level.props_in(cell.into()).next().is_none()
        && level.keys().iter().all(|key| key.cell != cell)
        && level.markers().binary_search_by_key(&cell, |marker| marker.cell).is_err()
        && level.notes().iter().all(|note| note.cell != cell)
}

/// Digs each of the `links` of `room`. Those that have no way there are joined to one that has, so
/// that the dungeon stays in one piece.
pub(super) fn dig_all(
    changes: &mut Changes,
    room: RoomId,
    mut links: Vec<Link>,
) -> Result<(), EditError> {
    // Doors that still meet their passages go first, so that no other passage takes their place.
    links.sort_by_key(|link| {
        straight_on(changes.level(), link).is_none_or(|lanes| lanes[0].len() > 1)
    });
    let (mut hub, mut stranded) = (None, Vec::new());
    for link in links {
        match dig(changes, Goal::Room(room), &link)? {
            true => hub = hub.or(Some(link.to)),
            false => stranded.push(link),
        }
    }
    if hub.is_none() && !stranded.is_empty() {
        let first = stranded.remove(0);
        let anywhere = Link { to: End { goal: Goal::Anywhere, door: None }, ..first.clone() };
        if !dig(changes, Goal::Room(room), &anywhere)? && first.needs_a_key() {
            return Err(EditError::NoSpaceForLock);
        }
        hub = Some(first.to);
    }
    for (link, to) in stranded.into_iter().zip(hub.into_iter().cycle()) {
        let [near, far] =
            link.gates.map(|gate| gate.map(|own| Fitting { faces_away: !own.faces_away, ..own }));
        let back =
            Link { door: Vec::from_iter(link.to.door.map(|door| door.0)), to, gates: [far, near] };
        let is_dug = link.to.goal != to.goal && dig(changes, link.to.goal, &back)?;
        if !is_dug && link.needs_a_key() {
            return Err(EditError::NoSpaceForLock);
        }
    }
    Ok(())
}

/// Digs one passage and hangs its gates. Returns whether there was a way.
pub(super) fn dig(changes: &mut Changes, from: Goal, link: &Link) -> Result<bool, EditError> {
    let level = changes.level();
    let door = link.door.get(link.door.len() / 2).map(|&side| (side, MOVED_DOOR));
    let lanes = straight_on(level, link).filter(|lanes| lanes.len() > 1 || lanes[0].len() == 1);
    let Some(lanes) =
        lanes.or_else(|| Some(vec![route::find(level, End { goal: from, door }, link.to)?]))
    else {
        return Ok(false);
    };
    let way = &lanes[0];
    let (start, end) = (way[0].cell, way[way.len() - 1].beyond());
    let is_end_new = !level.is_passable(way[way.len() - 1]);
    let crossed = || lanes.iter().flatten();
    let rock =
        crossed().flat_map(|side| [side.cell, side.beyond()]).filter(|&cell| !level.is_floor(cell));
    let rock = Vec::from_iter(BTreeSet::from_iter(rock));
    let is_cave = level.is_cave(start) && level.is_cave(end);
    // The passage is level with the ground, but for a step toward a floor that is two above or below.
    let ends = lanes.iter().flat_map(|lane| [lane[0], lane[lane.len() - 1].flipped()]);
    let steps = ends.map(|door| (door.beyond(), level.floor_height(door.cell) / 2));
    let steps =
        Vec::from_iter(steps.filter(|&(cell, height)| height != 0 && !level.is_floor(cell)));

    floor::dig_apart(changes, &rock);
    for &side in crossed() {
        if changes.level().partition_on(side).is_some() {
            changes.make(Change::Partition(side, None));
        }
    }
    changes.make_all(steps.into_iter().map(|(cell, height)| Change::Height(cell, height)));
    if is_cave {
        super::surface::set_cave(changes, rock, true);
    }

    let level = changes.level();
    let rows = [0, way.len() - 1].map(|nth| Vec::from_iter(lanes.iter().map(|lane| lane[nth])));
    let mut fittings = link.gates;
    // A new door at the far end is for a room, and not for a corridor or a cave.
    fittings[1].take_if(|far| {
        far.rank() == Default::default()
            && link.to.door.is_none()
            && (level.room_at(end).is_none() || level.is_cave(end))
    });
    for (is_far, inward) in [(false, rows[0][0].flipped()), (true, rows[1][0])] {
        let own = &mut fittings[usize::from(is_far)];
        let seal = gates::guarding(level, inward);
        let is_sealed = own.is_some_and(|own| own.gate.kind == GateKind::Boss);
        if seal.kind == GateKind::Boss && !is_sealed && !leads_on(level) {
            let key = own.and_then(|own| own.gate.key).or(seal.key);
            *own =
                Some(Fitting { gate: Gate::new(inward, GateKind::Boss, key), faces_away: is_far });
        }
    }
    if let [Some(near), Some(far)] = fittings
        && (way.len() <= TWO_GATES_APART || !is_end_new)
    {
        if near.gate.key.zip(far.gate.key).is_some_and(|(one, other)| one != other) {
            return Err(EditError::NoSpaceForLock);
        }
        let [mut kept, lost] = if far.rank() > near.rank() { [far, near] } else { [near, far] };
        if kept.gate.key.is_none() && lost.gate.key.is_some() {
            kept.gate = kept.gate.changed_to(kept.gate.kind, lost.gate.key);
        }
        fittings = if far.rank() > near.rank() { [None, Some(kept)] } else { [Some(kept), None] };
    }
    if !is_end_new && fittings[1].is_some() {
        fittings.reverse();
    }
    for (fitting, row) in fittings.into_iter().zip(rows) {
        let Some(Fitting { gate, faces_away }) = fitting else { continue };
        let row = Vec::from_iter(
            row.into_iter().map(|side| if faces_away { side } else { side.flipped() }),
        );
        if !hang(changes, gate, row) && gate.key.is_some() {
            return Err(EditError::NoSpaceForLock);
        }
    }
    Ok(true)
}

/// Whether the boss room may be sealed by any gate, and boss gates may stand anywhere.
fn leads_on(level: &Level) -> bool {
    level.boss_room().is_none_or(|room| room.details().leads_on)
}

/// Puts `gate` on a row of sides, if they are open and level. Returns whether it did.
pub(super) fn hang(changes: &mut Changes, mut gate: Gate, mut row: Vec<Side>) -> bool {
    row.sort_unstable();
    let (level, first) = (changes.level(), row[0]);
    let is_free = |&side: &Side| level.is_passable(side) && level.gate_on(side).is_none();
    if !row.iter().all(is_free) {
        return false;
    }
    if gate.kind == GateKind::Boss
        && !leads_on(level)
        && gates::guarding(level, first).kind != GateKind::Boss
    {
        gate = gate.changed_to(
            if gate.key.is_some() { GateKind::Locked } else { GateKind::Door },
            gate.key,
        );
    }
    let is_one_row =
        row.windows(2).all(|pair| pair[0].along(1) == pair[1] && level.can_span_next_side(pair[0]));
    let width = if is_one_row { MAX_GATE_WIDTH.into() } else { 1 };
    for part in row.chunks(width) {
        gates::put(
            changes,
            Gate { cell: part[0].cell, facing: part[0].facing, ..gate }.row(part.len() as u8),
        );
    }
    true
}

/// A lane for each side of the link's door, if all run straight through rock to what it leads to.
fn straight_on(level: &Level, link: &Link) -> Option<Vec<Vec<Side>>> {
    let inside = level.region().grown(-1);
    let arrives = |cell: Cell| match link.to.goal {
        Goal::Room(id) => level.room_of[cell] == id.0,
        Goal::Cell(own) => {
            let apart = (own.x.abs_diff(cell.x) + own.y.abs_diff(cell.y)) as usize;
            apart < link.door.len() && level.room_at(cell).is_none() && !level.is_flight(cell)
        }
        Goal::Anywhere => false,
    };
    let lane = |&door: &Side| {
        let ahead = door.cell.ray(door.facing).map(|cell| cell.side(door.facing));
        let sides = Vec::from_iter(ahead.take(MAX_STRAIGHT));
        let length = 1 + sides
            .iter()
            .position(|side| level.is_floor(side.beyond()) || !inside.contains(side.beyond()))?;
        let last = sides[length - 1];
        let is_open = level.is_floor(door.cell)
            && !level.is_flight(door.cell)
            && level.is_floor(last.beyond());
        let is_even = length > 1 || !level.drops_at(door);
        (is_open && is_even && level.gate_on(door).is_none() && arrives(last.beyond()))
            .then(|| sides[..length].to_vec())
    };
    let lanes = link.door.iter().map(lane).collect::<Option<Vec<_>>>()?;
    let length = lanes.first()?.len();
    let is_a_row = |pair: &[Vec<Side>]| pair[0][0].along(1) == pair[1][0];
    (lanes.iter().all(|lane| lane.len() == length) && lanes.windows(2).all(is_a_row))
        .then_some(lanes)
}

/// Digs a corridor from the room or the corridor at one cell to whatever is at another.
pub(super) fn connect(changes: &mut Changes, from: Cell, to: Cell) -> Result<(), EditError> {
    let level = changes.level();
    let [from, to] =
        if level.room_at(from).is_none() && level.is_floor(to) { [to, from] } else { [from, to] };
    let (start, goal) = (Goal::at(level, from), Goal::at(level, to));
    if !level.is_floor(from) || start == goal {
        return Err(EditError::NothingToJoin);
    }
    let mut link = Link::new(goal, level.is_cave(from));
    link.gates[0].take_if(|_| start == Goal::Cell(from));
    dig(changes, start, &link)?.then_some(()).ok_or(EditError::NoWay)
}
