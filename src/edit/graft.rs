//! Grafts pinned rooms onto a fresh dungeon: it clears their place, stands them in it, and digs from
//! their doors to whatever is near.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::reroll::{Pinned, copy_contents};
use super::{Edit, LevelsEdit, LevelsHistory};
use crate::layout::{
    Cell, Facing, Gate, GateKind, Layout, Levels, PartitionKind, Region, Room, RoomRole, Side,
};

/// The most cells of a passage that is dug.
const LONGEST_DIG: usize = 10;
/// A room that would keep fewer cells than this, or less than half, goes altogether.
const SMALLEST_REST: usize = 6;

/// `fresh` with the `pinned` rooms of `old`, if that is sound; and whether it has all their doors
/// and all its own locks, with no way round any.
pub(super) fn onto(fresh: Levels, old: &Levels, pinned: &[Pinned]) -> Option<(Levels, bool)> {
    let keys = |levels: &Levels| levels.iter().map(|layout| layout.keys().len()).sum::<usize>();
    let (locks, mut graft) = (keys(&fresh), Graft { levels: fresh, has_all_doors: true });
    for level in 0..old.count() {
        let rooms =
            Vec::from_iter(pinned.iter().filter(|it| it.level == level).map(|it| it.room(old)));
        if !rooms.is_empty() {
            let cleared = graft.clear(level, &rooms)?;
            graft.stand(level, &old[level], &rooms)?;
            graft.trim(level, cleared)?;
        }
    }
    graft.join_parts()?;
    for (level, room) in pinned.iter().map(|it| (it.level, it.room(old))) {
        let id = graft.levels[level].room_at(room.center)?.id;
        match room.role {
            RoomRole::Start => graft.edit(level, Edit::SetStart(id))?,
            RoomRole::Boss => graft.edit(level, Edit::SetBoss(id))?,
            role => graft.levels.layout_mut(level).rooms[id.index()].role = role,
        }
    }
    let Graft { levels, has_all_doors } = graft;
    let has_start = levels.iter().any(|layout| layout.start_room().is_some());
    (has_start && levels.boss().is_some() && levels.problems().is_empty()).then_some(())?;
    let is_whole = has_all_doors && keys(&levels) == locks && !has_bypassed_lock(&levels);
    Some((levels, is_whole))
}

struct Graft {
    levels: Levels,
    has_all_doors: bool,
}

impl Graft {
    fn edit(&mut self, level: usize, edit: Edit) -> Option<()> {
        LevelsHistory::default().apply(&mut self.levels, LevelsEdit::On(level, edit)).ok().map(drop)
    }

    /// Makes rock of the place of `rooms`, and returns it. Only a building's rooms share their walls.
    fn clear(&mut self, level: usize, rooms: &[&Room]) -> Option<BTreeSet<Cell>> {
        let cells = || rooms.iter().flat_map(|room| &room.cells).copied();
        let bounds = Region::around(cells())?;
        self.edit(level, Edit::Grow(Region::between(Cell::default(), bounds.max.offset(1, 1))))?;
        let layout = &self.levels[level];
        let margin = i32::from(!layout.has_partitions());
        let mut place =
            BTreeSet::from_iter(cells().flat_map(|it| Region::from(it).grown(margin).cells()));
        let hit =
            BTreeSet::from_iter(place.iter().filter_map(|&cell| Some(layout.room_at(cell)?.id)));
        for room in hit.into_iter().filter_map(|id| layout.room(id)) {
            let rest = room.cells.iter().filter(|cell| !place.contains(cell)).count();
            if rest < SMALLEST_REST || 2 * rest < room.cells.len() {
                place.extend(&room.cells);
            }
        }
        self.edit(level, Edit::Erase(place.iter().copied().collect()))?;
        Some(place)
    }

    fn stand(&mut self, level: usize, old: &Layout, rooms: &[&Room]) -> Option<()> {
        let layout = self.levels.layout_mut(level);
        for room in rooms {
            let id = layout.add_room(RoomRole::Plain, room.cells.clone())?;
            for side in
                room.cells.iter().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing)))
            {
                if layout.is_floor(side.beyond()) && layout.room_of[side.beyond()] != id.0 {
                    let kind = old.partition_on(side).filter(|_| is_pinned(layout, side.beyond()));
                    layout.set_partition(side, kind.or(Some(PartitionKind::Wall)));
                }
            }
            copy_contents(old, room, layout, id);
        }
        let mut gates = layout.gates.to_vec();
        for door in rooms.iter().flat_map(|room| old.ways_into(room)).map(Side::flipped) {
            let gate = old.gate_on(door);
            if gate.is_some_and(|gate| gate.first_side().canonical() != door.canonical())
                || layout.is_way(door)
            {
                continue;
            }
            let width = open(layout, door, gate.map_or(1, Gate::width));
            self.has_all_doors &= width == gate.map_or(1, Gate::width);
            let unlocked =
                |it: &Gate| if it.kind == GateKind::Locked { GateKind::Door } else { it.kind };
            gates.extend(
                gate.into_iter().flat_map(|it| Gate::new(it.side(), unlocked(it), None).row(width)),
            );
        }
        layout.set_gates(gates);
        Some(())
    }

    /// Fills in the stubs of corridor that led to what was `cleared`.
    fn trim(&mut self, level: usize, cleared: BTreeSet<Cell>) -> Option<()> {
        let mut pending = Vec::from_iter(cleared.into_iter().flat_map(Cell::neighbours));
        while let Some(cell) = pending.pop() {
            let layout = &self.levels[level];
            let ways =
                Facing::ALL.iter().filter(|&&facing| layout.is_way(cell.side(facing))).count();
            let is_corridor = layout.is_floor(cell) && layout.room_at(cell).is_none();
            if is_corridor && ways < 2 && !layout.is_flight(cell) {
                self.edit(level, Edit::Erase(vec![cell]))?;
                pending.extend(cell.neighbours());
            }
        }
        Some(())
    }

    /// Digs to each part that has been cut off.
    fn join_parts(&mut self) -> Option<()> {
        loop {
            let mut open = self.levels.clone();
            open.set_all_gates_open(true);
            let reached = open.reachable_from(open.start()?);
            let count = |level: usize| open[level].floor_count();
            let mut split =
                (0..open.count()).filter(|&level| reached[level].len() < count(level)).peekable();
            if split.peek().is_none() {
                return Some(());
            }
            let (level, way) = split.find_map(|level| {
                let (layout, reached) = (&open[level], &reached[level]);
                let from = reached.iter().filter(|&cell| may_be_entered(layout, cell));
                let sides = from.flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing)));
                let is_goal = |cell| !reached.contains(cell) && may_be_entered(layout, cell);
                Some((
                    level,
                    way_through(layout, sides.filter(|&it| layout.has_wall(it)), is_goal)?,
                ))
            })?;
            dig(self.levels.layout_mut(level), &[way]);
        }
    }
}

fn is_pinned(layout: &Layout, cell: Cell) -> bool {
    layout.room_at(cell).is_some_and(|room| room.details().is_pinned)
}

/// Whether a new passage may end at `cell`.
fn may_be_entered(layout: &Layout, cell: Cell) -> bool {
    let has_gate = Facing::ALL.iter().any(|&facing| layout.gate_on(cell.side(facing)).is_some());
    (layout.is_floor(cell) && !layout.is_flight(cell) && !layout.is_landing(cell) && !has_gate)
        && layout.floor_height(cell) == 0
        && layout
            .room_at(cell)
            .is_none_or(|it| it.role != RoomRole::Boss && !it.details().is_pinned)
}

/// Opens a door of a pinned room, as wide as it was if that leads straight to something. Returns
/// the width that it gets, which is 0 if it leads nowhere.
fn open(layout: &mut Layout, door: Side, width: u8) -> u8 {
    let straight = |lane: u8| {
        let sides = std::iter::successors(Some(door.along(lane.into())), |it| {
            Some(it.beyond().side(it.facing))
        });
        let sides = Vec::from_iter(sides.take(LONGEST_DIG));
        let last = sides.iter().position(|it| layout.is_floor(it.beyond()))?;
        let end = sides[last].beyond();
        (may_be_entered(layout, end) || last == 0 && is_pinned(layout, end))
            .then(|| sides[..=last].to_vec())
    };
    let ways = (0..width).map(straight).collect::<Option<Vec<_>>>();
    let ways = ways.filter(|ways| ways.iter().all(|way| way.len() == ways[0].len()));
    let ways =
        ways.or_else(|| Some(vec![way_through(layout, [door], |it| may_be_entered(layout, it))?]));
    ways.map_or(0, |ways| {
        dig(layout, &ways);
        ways.len() as u8
    })
}

/// The sides that are crossed on a shortest way through rock, from one of `from` to a goal.
fn way_through(
    layout: &Layout,
    from: impl IntoIterator<Item = Side>,
    is_goal: impl Fn(Cell) -> bool,
) -> Option<Vec<Side>> {
    let (inside, mut entered) = (layout.region().grown(-1), BTreeMap::new());
    let mut pending = VecDeque::from_iter(from.into_iter().map(|side| (side, 0)));
    while let Some((side, length)) = pending.pop_front() {
        let next = side.beyond();
        if is_goal(next) {
            return Some(
                std::iter::successors(Some(side), |it| entered.get(&it.cell).copied()).collect(),
            );
        } else if length < LONGEST_DIG
            && inside.contains(next)
            && !layout.is_floor(next)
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
fn dig(layout: &mut Layout, ways: &[Vec<Side>]) {
    let crossed = ways.iter().flatten();
    let cells = BTreeSet::from_iter(
        crossed.clone().map(|it| it.beyond()).filter(|&it| !layout.is_floor(it)),
    );
    for side in cells.iter().flat_map(|cell| Facing::ALL.map(|facing| cell.side(facing))) {
        layout.floor[side.cell] = true;
        if layout.is_floor(side.beyond()) && !cells.contains(&side.beyond()) {
            layout.set_partition(side, Some(PartitionKind::Wall));
        }
    }
    crossed.for_each(|&side| _ = layout.set_partition(side, None));
}

fn has_bypassed_lock(levels: &Levels) -> bool {
    let gates = || {
        levels
            .iter()
            .enumerate()
            .flat_map(|(level, it)| it.gates().iter().map(move |gate| (level, gate)))
    };
    levels.iter().flat_map(Layout::keys).any(|key| {
        let (mut locked, lock) =
            (levels.clone(), || gates().filter(|(_, gate)| gate.key == Some(key.id)));
        locked.set_all_gates_open(true);
        lock().for_each(|(level, gate)| _ = locked.set_gate_open(level, gate.side(), false));
        let reached = locked.start().map(|start| locked.reachable_from(start));
        reached
            .is_some_and(|it| lock().any(|(level, gate)| it[level].contains(gate.side().beyond())))
    })
}
