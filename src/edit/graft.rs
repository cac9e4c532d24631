//! Grafts pinned rooms onto a fresh dungeon: it clears their place, stands them in it, and digs from
//! their doors to whatever is near.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Edit;
use super::reroll::{Pinned, copy_contents};
use super::transaction::Transaction;
use crate::layout::{
    Cell, Facing, Gate, GateKind, Layout, Level, PartitionKind, Region, Room, RoomRole, Side,
};

/// The most cells of a passage that is dug.
const LONGEST_DIG: usize = 10;
/// A room that would keep fewer cells than this, or less than half, goes altogether.
const SMALLEST_REST: usize = 6;

/// `fresh` with the `pinned` rooms of `old`, if that is sound; and whether it has all their doors
/// and all its own locks, with no way round any.
pub(super) fn onto(fresh: Layout, old: &Layout, pinned: &[Pinned]) -> Option<(Layout, bool)> {
    let keys = |layout: &Layout| layout.iter().map(|level| level.keys().len()).sum::<usize>();
    let (locks, mut graft) = (keys(&fresh), Graft { layout: fresh, has_all_doors: true });
    for level_index in 0..old.count() {
        let rooms = Vec::from_iter(
            pinned.iter().filter(|it| it.level == level_index).map(|it| it.room(old)),
        );
        if !rooms.is_empty() {
            let cleared = graft.clear(level_index, &rooms)?;
            graft.stand(level_index, &old[level_index], &rooms)?;
            graft.trim(level_index, cleared)?;
        }
    }
    graft.join_parts()?;
    for (level_index, room) in pinned.iter().map(|it| (it.level, it.room(old))) {
        let id = graft.layout[level_index].room_at(room.center)?.id;
        match room.role {
            RoomRole::Start => graft.edit(level_index, Edit::SetStart(id))?,
            RoomRole::Boss => graft.edit(level_index, Edit::SetBoss(id))?,
            role => graft.layout.level_mut(level_index).room_mut(id).role = role,
        }
    }
    let Graft { layout, has_all_doors } = graft;
    let has_start = layout.iter().any(|level| level.start_room().is_some());
    (has_start && layout.boss().is_some() && layout.problems().is_empty()).then_some(())?;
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

    /// Makes rock of the place of `rooms`, and returns it. Only a building's rooms share their walls.
    fn clear(&mut self, index: usize, rooms: &[&Room]) -> Option<BTreeSet<Cell>> {
        let cells = || rooms.iter().flat_map(|room| &room.cells).copied();
        let bounds = Region::around(cells())?;
        self.edit(index, Edit::Grow(Region::between(Cell::default(), bounds.max.offset(1, 1))))?;
        let level = &self.layout[index];
        let margin = i32::from(!level.has_partitions());
        let mut place =
            BTreeSet::from_iter(cells().flat_map(|it| Region::from(it).grown(margin).cells()));
        let hit =
            BTreeSet::from_iter(place.iter().filter_map(|&cell| Some(level.room_at(cell)?.id)));
        for room in hit.into_iter().filter_map(|id| level.room(id)) {
            let rest = room.cells.iter().filter(|cell| !place.contains(cell)).count();
            if rest < SMALLEST_REST || 2 * rest < room.cells.len() {
                place.extend(&room.cells);
            }
        }
        self.edit(index, Edit::Erase(place.iter().copied().collect()))?;
        Some(place)
    }

    fn stand(&mut self, index: usize, old: &Level, rooms: &[&Room]) -> Option<()> {
        let level = self.layout.level_mut(index);
        for room in rooms {
            let id = level.add_room(RoomRole::Plain, room.cells.clone())?;
            for side in
                room.cells.iter().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing)))
            {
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
                || level.is_way(door)
            {
                continue;
            }
            let width = open(level, door, gate.map_or(1, Gate::width));
            self.has_all_doors &= width == gate.map_or(1, Gate::width);
            let unlocked =
                |it: &Gate| if it.kind == GateKind::Locked { GateKind::Door } else { it.kind };
            gates.extend(
                gate.into_iter().flat_map(|it| Gate::new(it.side(), unlocked(it), None).row(width)),
            );
        }
        level.set_gates(gates);
        Some(())
    }

    /// Fills in the stubs of corridor that led to what was `cleared`.
    fn trim(&mut self, index: usize, cleared: BTreeSet<Cell>) -> Option<()> {
        let mut pending = Vec::from_iter(cleared.into_iter().flat_map(Cell::neighbours));
        while let Some(cell) = pending.pop() {
            let level = &self.layout[index];
            let ways =
                Facing::ALL.iter().filter(|&&facing| level.is_way(cell.side(facing))).count();
            let is_corridor = level.is_floor(cell) && level.room_at(cell).is_none();
            if is_corridor && ways < 2 && !level.is_flight(cell) {
                self.edit(index, Edit::Erase(vec![cell]))?;
                pending.extend(cell.neighbours());
            }
        }
        Some(())
    }

    /// Digs to each part that has been cut off.
    fn join_parts(&mut self) -> Option<()> {
        loop {
            let mut open = self.layout.clone();
            open.set_all_gates_open(true);
            let reached = open.reachable_from(open.start()?).0;
            let count = |index: usize| open[index].floor_count();
            let mut split =
                (0..open.count()).filter(|&index| reached[index].len < count(index)).peekable();
            if split.peek().is_none() {
                return Some(());
            }
            let (index, way) = split.find_map(|index| {
                let (level, reached) = (&open[index], &reached[index]);
                let from = reached.iter().filter(|&cell| may_be_entered(level, cell));
                let sides = from.flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing)));
                let is_goal = |cell| !reached.contains(cell) && may_be_entered(level, cell);
                Some((index, way_through(level, sides.filter(|&it| level.has_wall(it)), is_goal)?))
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
    let has_gate = Facing::ALL.iter().any(|&facing| level.gate_on(cell.side(facing)).is_some());
    (level.is_floor(cell) && !level.is_flight(cell) && !level.is_landing(cell) && !has_gate)
        && level.floor_height(cell) == 0
        && level.room_at(cell).is_none_or(|it| it.role != RoomRole::Boss && !it.details().is_pinned)
}

/// Opens a door of a pinned room, as wide as it was if that leads straight to something. Returns
/// the width that it gets, which is 0 if it leads nowhere.
fn open(level: &mut Level, door: Side, width: u8) -> u8 {
    let straight = |lane: u8| {
        let sides = std::iter::successors(Some(door.along(lane.into())), |it| {
            Some(it.beyond().side(it.facing))
        });
        let sides = Vec::from_iter(sides.take(LONGEST_DIG));
        let last = sides.iter().position(|it| level.is_floor(it.beyond()))?;
        let end = sides[last].beyond();
        (may_be_entered(level, end) || last == 0 && is_pinned(level, end))
            .then(|| sides[..=last].to_vec())
    };
    let ways = (0..width).map(straight).collect::<Option<Vec<_>>>();
    let ways = ways.filter(|ways| ways.iter().all(|way| way.len() == ways[0].len()));
    let ways =
        ways.or_else(|| Some(vec![way_through(level, [door], |it| may_be_entered(level, it))?]));
    ways.map_or(0, |ways| {
        dig(level, &ways);
        ways.len() as u8
    })
}

/// The sides that are crossed on a shortest way through rock, from one of `from` to a goal.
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
            return Some(
                std::iter::successors(Some(side), |it| entered.get(&it.cell).copied()).collect(),
            );
        } else if length < LONGEST_DIG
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

/// Digs the lanes of one passage, and walls it off from all but what they lead between.
fn dig(level: &mut Level, ways: &[Vec<Side>]) {
    let crossed = ways.iter().flatten();
    let cells = BTreeSet::from_iter(
        crossed.clone().map(|it| it.beyond()).filter(|&it| !level.is_floor(it)),
    );
    for side in cells.iter().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing))) {
        level.floor[side.cell] = true;
        if level.is_floor(side.beyond()) && !cells.contains(&side.beyond()) {
            level.set_partition(side, Some(PartitionKind::Wall));
        }
    }
    crossed.for_each(|&side| _ = level.set_partition(side, None));
}

fn has_bypassed_lock(layout: &Layout) -> bool {
    let gates = || {
        layout
            .iter()
            .enumerate()
            .flat_map(|(level, it)| it.gates().iter().map(move |gate| (level, gate)))
    };
    layout.iter().flat_map(Level::keys).any(|key| {
        let (mut locked, lock) =
            (layout.clone(), || gates().filter(|(_, gate)| gate.key == Some(key.id)));
        locked.set_all_gates_open(true);
        lock().for_each(|(level, gate)| _ = locked.set_gate_open(level, gate.side(), false));
        let reached = locked.start().map(|start| locked.reachable_from(start));
        reached.is_some_and(|it| {
            lock().any(|(level, gate)| it.contains(gate.side().beyond().on(level)))
        })
    })
}
