//! Copies pinned rooms into a newly generated dungeon: clears space for them, inserts them, and
//! digs passages from their doors to the nearest floor.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Edit;
use super::gates::unlocked;
use super::reroll::{Pinned, cells_at_curves, copy_contents};
use super::transaction::Transaction;
use crate::layout::{Cell, Gate, Layout, Level, PartitionKind, Region, Room, RoomRole, Side};

/// The length limit of a dug passage, in cells.
const MAX_DIG: usize = 10;
/// A room is erased whole if it would keep fewer cells than this, or less than half.
const MIN_CELLS_LEFT: usize = 6;

/// `fresh` with the `pinned` rooms of `old`, or `None` if that is unplayable. The flag is true if
/// the pinned rooms keep all their doors, and `fresh` keeps all its locks with no bypass.
pub(super) fn onto(fresh: Layout, old: &Layout, pinned: &[Pinned]) -> Option<(Layout, bool)> {
    let keys = |layout: &Layout| layout.iter().map(|level| level.keys().len()).sum::<usize>();
    let (locks, mut graft) = (keys(&fresh), Graft { layout: fresh, has_all_doors: true });
    for level in 0..old.count() {
        let pins = pinned.iter().filter(|pin| pin.level == level);
        let rooms = Vec::from_iter(pins.map(|pin| pin.room(old)));
        if !rooms.is_empty() {
            let cleared = graft.clear(level, &old[level], &rooms)?;
            graft.insert(level, &old[level], &rooms)?;
            graft.trim(level, cleared)?;
        }
    }
    graft.join_parts()?;
    for (level, room) in pinned.iter().map(|pin| (pin.level, pin.room(old))) {
        let id = graft.layout[level].room_at(room.center)?.id;
        match room.role {
            RoomRole::Start => graft.edit(level, Edit::SetStart(id))?,
            RoomRole::Boss => graft.edit(level, Edit::SetBoss(id))?,
            role => graft.layout.level_mut(level).room_mut(id).role = role,
        }
    }
    let Graft { mut layout, has_all_doors } = graft;
    for level in 0..layout.count() {
        layout.level_mut(level).straighten_all_faults();
    }
    let has_start = layout.iter().any(|level| level.start_room().is_some());
    let is_broken = |(level, gate): (usize, &Gate)| !layout[level].is_whole(gate);
    if layout.gates_with_levels().any(is_broken) {
        return None;
    }
    if !has_start || layout.boss().is_none() || !layout.problems().is_empty() {
        return None;
    }
    let is_whole = has_all_doors && keys(&layout) == locks && !has_bypassed_lock(&layout);
    Some((layout, is_whole))
}

struct Graft {
    layout: Layout,
    has_all_doors: bool,
}

impl Graft {
    fn edit(&mut self, level: usize, edit: Edit) -> Option<()> {
        Transaction::run(&mut self.layout, level, edit).ok().map(drop)
    }

    /// Erases the floor where `rooms` will go, and returns those cells. A margin of rock is added
    /// unless the level has thin walls, which rooms can share where they are straight.
    fn clear(&mut self, index: usize, old: &Level, rooms: &[&Room]) -> Option<BTreeSet<Cell>> {
        let cells = || rooms.iter().flat_map(|room| &room.cells).copied();
        let bounds = Region::around(cells())?;
        self.edit(index, Edit::Grow(Region::between(Cell::default(), bounds.max.offset(1, 1))))?;
        let level = &self.layout[index];
        let margin = i32::from(!level.has_partitions());
        let mut place =
            BTreeSet::from_iter(cells().flat_map(|cell| Region::from(cell).grown(margin).cells()));
        place.extend(rooms.iter().flat_map(|room| cells_at_curves(old, room)));
        let hit =
            BTreeSet::from_iter(place.iter().filter_map(|&cell| Some(level.room_at(cell)?.id)));
        for room in hit.into_iter().filter_map(|id| level.room(id)) {
            let rest = room.cells.iter().filter(|cell| !place.contains(cell)).count();
            if rest < MIN_CELLS_LEFT || 2 * rest < room.cells.len() {
                place.extend(&room.cells);
            }
        }
        self.edit(index, Edit::Erase(place.iter().copied().collect()))?;
        Some(place)
    }

    fn insert(&mut self, index: usize, old: &Level, rooms: &[&Room]) -> Option<()> {
        let level = self.layout.level_mut(index);
        for room in rooms {
            let id = level.add_room(RoomRole::Plain, room.cells.clone())?;
            for side in room.cells.iter().flat_map(|cell| cell.sides()) {
                if level.is_floor(side.beyond()) && level.room_of[side.beyond()] != id.0 {
                    let kind = old.partition_on(side).filter(|_| is_pinned(level, side.beyond()));
                    level.set_partition(side, kind.or(Some(PartitionKind::Wall)));
                }
            }
            copy_contents(old, room, level, id);
        }
        let mut gates = level.gates.to_vec();
        for door in rooms.iter().flat_map(|room| old.ways_into(room)).map(Side::flipped) {
            let gate = old.gate_on(door);
            if gate.is_some_and(|gate| gate.first_side().canonical() != door.canonical())
                || level.is_passable(door)
            {
                continue;
            }
            let width = open(level, door, gate.map_or(1, Gate::width));
            self.has_all_doors &= width == gate.map_or(1, Gate::width);
            if let Some(gate) = gate {
                gates.extend(Gate::new(gate.side(), unlocked(gate.kind), None).row(width));
            }
        }
        level.set_gates(gates);
        Some(())
    }

    /// Erases the dead-end corridors that led to the `cleared` cells.
    fn trim(&mut self, index: usize, cleared: BTreeSet<Cell>) -> Option<()> {
        let mut pending = Vec::from_iter(cleared.into_iter().flat_map(Cell::neighbours));
        while let Some(cell) = pending.pop() {
            let level = &self.layout[index];
            let ways = cell.sides().into_iter().filter(|&side| level.is_passable(side)).count();
            let is_corridor = level.is_floor(cell) && level.room_at(cell).is_none();
            if is_corridor && ways < 2 && !level.is_flight(cell) {
                self.edit(index, Edit::Erase(vec![cell]))?;
                pending.extend(cell.neighbours());
            }
        }
        Some(())
    }

    /// Digs passages until all the floor is connected.
    fn join_parts(&mut self) -> Option<()> {
        loop {
            let mut open = self.layout.clone();
            open.set_all_gates_open(true);
            let reached = open.reachable_from(open.start()?).0;
            let count = |index: usize| open[index].floor_count();
            let mut split = (0..open.count()).filter(|&index| reached[index].len < count(index));
            if split.clone().next().is_none() {
                return Some(());
            }
            let (index, way) = split.find_map(|index| {
                let (level, reached) = (&open[index], &reached[index]);
                let from = reached.iter().filter(|&cell| may_be_entered(level, cell));
                let sides = from.flat_map(Cell::sides);
                let is_goal = |cell| !reached.contains(cell) && may_be_entered(level, cell);
                Some((
                    index,
                    way_through(level, sides.filter(|&side| level.has_wall(side)), is_goal)?,
                ))
            })?;
            dig(self.layout.level_mut(index), &[way]);
        }
    }
}

fn is_pinned(level: &Level, cell: Cell) -> bool {
    level.room_at(cell).is_some_and(|room| room.details().is_pinned)
}

/// Whether a new passage may end at `cell`.
fn may_be_entered(level: &Level, cell: Cell) -> bool {
    let has_gate = cell.sides().into_iter().any(|side| level.gate_on(side).is_some());
    (level.is_floor(cell) && !level.is_flight(cell) && !level.is_landing(cell) && !has_gate)
        && level.floor_height(cell) == 0
        && level
            .room_at(cell)
            .is_none_or(|room| room.role != RoomRole::Boss && !room.details().is_pinned)
}

/// Opens a door of a pinned room, as wide as it was if that leads straight to something. Returns
/// the width that it gets, which is 0 if it leads nowhere.
fn open(level: &mut Level, door: Side, width: u8) -> u8 {
    let straight = |lane: u8| {
        let ahead = |side: &Side| Some(side.beyond().side(side.facing));
        let sides = std::iter::successors(Some(door.along(lane.into())), ahead);
        let sides = Vec::from_iter(sides.take(MAX_DIG));
        let last = sides.iter().position(|side| level.is_floor(side.beyond()))?;
        let end = sides[last].beyond();
        (may_be_entered(level, end) || last == 0 && is_pinned(level, end))
            .then(|| sides[..=last].to_vec())
    };
    let ways = (0..width).map(straight).collect::<Option<Vec<_>>>();
    let ways = ways.filter(|ways| ways.iter().all(|way| way.len() == ways[0].len()));
    let ways = ways
        .or_else(|| Some(vec![way_through(level, [door], |cell| may_be_entered(level, cell))?]));
    let ways = ways.unwrap_or_default();
    dig(level, &ways);
    ways.len() as u8
}

/// Breadth-first search through rock: the sides crossed from one of `from` to the nearest goal.
fn way_through(
    level: &Level,
    from: impl IntoIterator<Item = Side>,
    is_goal: impl Fn(Cell) -> bool,
) -> Option<Vec<Side>> {
    let (inside, mut entered) = (level.region().grown(-1), BTreeMap::new());
    let mut pending = VecDeque::from_iter(from.into_iter().map(|side| (side, 0)));
    while let Some((side, length)) = pending.pop_front() {
        let next = side.beyond();
        if is_goal(next) {
            let previous = |side: &Side| entered.get(&side.cell).copied();
            return Some(std::iter::successors(Some(side), previous).collect());
        } else if length < MAX_DIG
            && inside.contains(next)
            && !level.is_floor(next)
            && !entered.contains_key(&next)
        {
            entered.insert(next, side);
            let onward = [side.facing, side.facing.left(), side.facing.right()];
            pending.extend(onward.map(|facing| (next.side(facing), length + 1)));
        }
    }
    None
}

/// Digs the parallel lanes of one passage, with partitions toward any floor beside them.
fn dig(level: &mut Level, ways: &[Vec<Side>]) {
    let crossed = ways.iter().flatten();
    let entered = crossed.clone().map(|side| side.beyond());
    let cells = BTreeSet::from_iter(entered.filter(|&cell| !level.is_floor(cell)));
    for side in cells.iter().flat_map(|cell| cell.sides()) {
        level.floor[side.cell] = true;
        if level.is_floor(side.beyond()) && !cells.contains(&side.beyond()) {
            level.set_partition(side, Some(PartitionKind::Wall));
        }
    }
    for &side in crossed {
        level.set_partition(side, None);
    }
}

fn has_bypassed_lock(layout: &Layout) -> bool {
    layout.iter().flat_map(Level::keys).any(|key| {
        let lock = || layout.gates_with_levels().filter(|(_, gate)| gate.key == Some(key.id));
        let mut locked = layout.clone();
        locked.set_all_gates_open(true);
        for (level, gate) in lock() {
            locked.set_gate_open(level, gate.side(), false);
        }
        let Some(start) = locked.start() else { return false };
        let reached = locked.reachable_from(start);
        let is_passed =
            |(level, gate): (usize, &Gate)| reached.contains(gate.side().beyond().on(level));
        lock().any(is_passed)
    })
}
