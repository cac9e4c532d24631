//! Adds, moves, reshapes and removes whole rooms. A room is taken up with its passages, space is
//! cleared for it, it is put down, and the passages are dug again.

use std::collections::{BTreeMap, BTreeSet};

use super::change::{Change, Changes};
use super::passages::{self, Link};
use super::room_copy::{RoomCopy, doors};
use super::route::{End, Goal};
use super::{EditError, design, floor, gates, rooms, surface};
use crate::layout::{
    Cell, Finish, Level, Marker, PartitionKind, Room, RoomId, RoomRole, Shift, Side, Vertex,
    most_central,
};

/// Adds a room, with a door toward the nearest floor.
pub(super) fn add(changes: &mut Changes, mut room: RoomCopy) -> Result<(), EditError> {
    let id = changes.level().next_room_id();
    (room.details.is_pinned, room.details.is_showpiece, room.details.leads_on) = Default::default();
    (room.keys, room.entrance) = Default::default();
    for (gate, _) in &mut room.gates {
        *gate = gate.changed_to(gates::unlocked(gate.kind), None);
    }
    let notes = std::mem::take(&mut room.notes);
    let ground = ground_for(changes.level(), &room);
    changes.make(Change::AddRoom(Room::new(id, RoomRole::Plain, room.center, Vec::new())));
    let links = clear(changes, &ground, &room)?;
    put_down(changes, id, &room)?;
    if links.is_empty() {
        let door = room.doors.first().cloned().unwrap_or_default();
        let link = Link { door, ..Link::new(Goal::Anywhere, changes.level().is_cave(room.center)) };
        passages::dig(changes, Goal::Room(id), &link)?;
    }
    passages::dig_all(changes, id, links)?;
    roughen(changes, id, &room);
    notes
        .iter()
        .try_for_each(|note| design::write_note(changes, changes.level()[id].center, &note.text))
}

/// Replaces a room by what `change` makes of it.
pub(super) fn replace(
    changes: &mut Changes,
    id: RoomId,
    change: impl FnOnce(RoomCopy) -> RoomCopy,
) -> Result<(), EditError> {
    let level = changes.level();
    let old = RoomCopy::of(level, &level[id]);
    let new = change(old.clone());
    if (new.bounds, &new.tiles, &new.shifts, &new.doors, &new.props)
        == (old.bounds, &old.tiles, &old.shifts, &old.doors, &old.props)
    {
        return Ok(());
    }
    let (cells, ground) = (level[id].cells.clone(), ground_for(level, &new));
    let (mut links, mut passage) = (Vec::new(), Vec::new());
    for (was, door) in old.doors.iter().zip(&new.doors) {
        let stays = was == door && !door.iter().any(|side| ground.contains(&side.beyond()));
        let (link, cells) = Link::follow(level, was, stays);
        links
            .push(Link { door: Vec::from_iter(BTreeSet::from_iter(door.iter().copied())), ..link });
        passage.extend(cells);
    }
    // Stairs stay where they are, and a passage leads to them.
    let landings = level.flights().iter().map(|flight| flight.landing);
    let left =
        landings.filter(|cell| cells.binary_search(cell).is_ok() && !new.tiles.contains_key(cell));
    links.extend(left.map(|landing| Link::new(Goal::Cell(landing), true)));

    take_up(changes, id, passage);
    let severed = clear(changes, &ground, &new)?;
    put_down(changes, id, &new)?;
    let links = merged(changes.level(), id, links, severed)?;
    passages::dig_all(changes, id, links)?;
    roughen(changes, id, &new);

    let notes = changes.level().notes().iter().enumerate();
    let own = Vec::from_iter(
        notes
            .filter(|(_, note)| {
                old.notes.iter().any(|own| (own.cell, &own.text) == (note.cell, &note.text))
            })
            .map(|(index, _)| index),
    );
    for (index, moved) in own.into_iter().zip(&new.notes) {
        let mut note = changes.level().notes()[index].clone();
        note.cell = spot_in(changes.level(), id, moved.cell);
        changes.make(Change::Notes(index..index + 1, vec![note]));
    }
    Ok(())
}

/// Removes a room, and the passages that led only to it.
pub(super) fn remove(changes: &mut Changes, id: RoomId) -> Result<(), EditError> {
    let level = changes.level();
    let room = RoomCopy::of(level, &level[id]);
    let passages = room.doors.iter().flat_map(|door| Link::follow(level, door, false).1);
    let cells = passages.chain(room.tiles.keys().copied()).collect();
    floor::erase(changes, cells)
}

/// The cells that `room` needs: its own, and those in its corners that a new curve would cut.
fn ground_for(level: &Level, room: &RoomCopy) -> BTreeSet<Cell> {
    let vertices = room.shifts.iter().map(|(&cell, &shift)| (Vertex::north_west_of(cell), shift));
    let bent = vertices.filter(|&(vertex, shift)| level.outline().shift(vertex) != shift);
    let in_corners =
        bent.flat_map(|(vertex, _)| vertex.cells()).filter(|&cell| room.bounds.contains(cell));
    room.tiles.keys().copied().chain(in_corners).collect()
}

/// Leaves a room with no cells, and turns those and its `passage` to rock. Its keys and notes stay
/// where they are for now, and the landings of its stairs become corridor.
fn take_up(changes: &mut Changes, id: RoomId, passage: Vec<Cell>) {
    let own = changes.level()[id].cells.clone();
    let cells = BTreeSet::from_iter(own.iter().copied().chain(passage));
    for side in cells.iter().flat_map(|cell| cell.sides()) {
        // Unlike removing a gate, this leaves its key.
        if let Some(&gate) = changes.level().gate_on(side) {
            changes.make_all(gate.sides().map(|side| Change::Gate(side, None)));
        }
    }
    changes.make(Change::Leave(id, own));
    let (landings, rest): (Vec<_>, Vec<_>) =
        cells.into_iter().partition(|&cell| changes.level().is_landing(cell));
    for landing in landings {
        design::clear(changes, landing);
    }
    if !rest.is_empty() {
        floor::strip(changes, &rest);
        changes.make(Change::Floor(rest, false));
    }
}

/// Erases the floor on `ground`, but for stairs and their landings. Returns a link for each way that
/// this cuts, so that all that it joined can be joined to `room`.
fn clear(
    changes: &mut Changes,
    ground: &BTreeSet<Cell>,
    room: &RoomCopy,
) -> Result<Vec<Link>, EditError> {
    let level = changes.level();
    let is_taken = |cell: Cell| {
        ground.contains(&cell)
            && level.is_floor(cell)
            && !level.is_flight(cell)
            && (room.tiles.contains_key(&cell) || !level.is_landing(cell))
    };
    let taken = Vec::from_iter(ground.iter().copied().filter(|&cell| is_taken(cell)));
    let hit = BTreeSet::from_iter(taken.iter().filter_map(|&cell| Some(level.room_at(cell)?.id)));
    if let Some(&covered) =
        hit.iter().find(|&&id| level[id].cells.iter().all(|&cell| is_taken(cell)))
    {
        return Err(EditError::CoversRoom(covered));
    }
    let ways = Vec::from_iter(
        taken.iter().flat_map(|cell| cell.sides()).filter(|&side| level.is_passable(side)),
    );
    let is_own_key = |id| room.keys.iter().any(|key| key.id == id);
    let loses_a_key = level
        .keys()
        .iter()
        .any(|key| is_taken(key.cell) && level.room_at(key.cell).is_none() && !is_own_key(key.id));
    if loses_a_key
        || ways.iter().any(|&way| level.gate_on(way).is_some_and(|gate| gate.key.is_some()))
    {
        return Err(EditError::CoversLock);
    }

    let is_door = |way: &Side| level.room_of[way.cell] != level.room_of[way.beyond()];
    let in_corridors = ways
        .iter()
        .copied()
        .filter(|way| !is_taken(way.beyond()) && level.room_at(way.beyond()).is_none());
    let is_cave = room.tiles.get(&room.center).is_some_and(|tile| tile.is_cave);
    let mut links = Vec::from_iter(doors(level, in_corridors).into_iter().map(|door| {
        let link = Link::new(Goal::Cell(door[door.len() / 2].beyond()), is_cave);
        Link { door, ..link }
    }));
    let at_doors = ways.iter().filter(|way| is_door(way)).flat_map(|way| [way.cell, way.beyond()]);
    let mut cut_off =
        BTreeSet::from_iter(at_doors.filter_map(|cell| Some(level.room_at(cell)?.id)));

    let first_new = level.next_room_id();
    let (landings, rest): (Vec<_>, Vec<_>) =
        taken.into_iter().partition(|&cell| level.is_landing(cell));
    for landing in landings {
        floor::release(changes, landing);
    }
    floor::fill(changes, rest);
    let centers =
        Vec::from_iter(hit.iter().filter_map(|&id| Some(changes.level().room(id)?.center)));
    let strips = rooms::divide(changes, centers);
    let parts = Vec::from_iter((first_new.0..changes.level().next_room_id().0).map(RoomId));
    if !parts.is_empty() || !strips.is_empty() {
        cut_off.extend(hit.into_iter().chain(parts));
    }
    links.extend(cut_off.into_iter().map(|id| Link::new(Goal::Room(id), is_cave)));
    // A strip of a room that has no way in is of no use.
    for strip in strips {
        let level = changes.level();
        let leads_out =
            |side: Side| level.is_passable(side) && strip.binary_search(&side.beyond()).is_err();
        let has_key = level.keys().iter().any(|key| strip.contains(&key.cell));
        match has_key || strip.iter().flat_map(|cell| cell.sides()).any(leads_out) {
            true => links.push(Link::new(Goal::Cell(strip[strip.len() / 2]), is_cave)),
            false => floor::fill(changes, strip),
        }
    }
    Ok(links)
}

/// The room's `own` links, and those of the ways that it has `severed` that lead somewhere else. An
/// own link whose far end is now under the room hands its gates to the severed corridors.
fn merged(
    level: &Level,
    id: RoomId,
    own: Vec<Link>,
    mut severed: Vec<Link>,
) -> Result<Vec<Link>, EditError> {
    let mut links = Vec::new();
    for link in own {
        match link.to.goal {
            Goal::Room(other) if other == id => {}
            Goal::Cell(cell) if !level.is_floor(cell) || level.room_of[cell] == id.0 => {
                let mut heirs = severed
                    .iter_mut()
                    .filter(|other| matches!(other.to.goal, Goal::Cell(_)))
                    .peekable();
                if heirs.peek().is_none() && link.needs_a_key() {
                    return Err(EditError::CoversLock);
                }
                let apart = |heir: &Link| {
                    heir.door.first().map_or(u32::MAX, |door| {
                        door.cell.x.abs_diff(cell.x) + door.cell.y.abs_diff(cell.y)
                    })
                };
                if let Some(heir) =
                    heirs.min_by_key(|heir| apart(heir)).filter(|heir| !heir.needs_a_key())
                {
                    (heir.gates, heir.to) = (link.gates, End { door: link.to.door, ..heir.to });
                }
            }
            _ => links.push(link),
        }
    }
    severed.retain(|link| links.iter().all(|own| own.to.goal != link.to.goal));
    Ok([links, severed].concat())
}

/// Builds `room` on cleared ground, walled all round, as the room `id`, which has no cells.
fn put_down(changes: &mut Changes, id: RoomId, room: &RoomCopy) -> Result<(), EditError> {
    let level = changes.level();
    let cells = Vec::from_iter(room.tiles.keys().copied().filter(|&cell| !level.is_flight(cell)));
    let has = |cell: Cell| cells.binary_search(&cell).is_ok();
    let center = Some(room.center).filter(|&cell| has(cell)).or(most_central(&cells));
    let center = center.ok_or(EditError::NoFloorLeft)?;
    let rock = Vec::from_iter(cells.iter().copied().filter(|&cell| !level.is_floor(cell)));
    changes.make_all((!rock.is_empty()).then_some(Change::Floor(rock, true)));
    changes.make_all([
        Change::Join(id, cells.clone()),
        Change::Center(id, center),
        Change::Details(id, room.details.clone()),
    ]);
    build_walls(changes, room, &cells);

    for &cell in &cells {
        let (tile, is_landing) = (&room.tiles[&cell], changes.level().is_landing(cell));
        let mut finishes =
            Vec::from_iter(tile.finishes.iter().map(|finish| Finish { cell, ..finish.clone() }));
        finishes.sort_by_key(Finish::place);
        changes.make_all(
            (tile.height != 0 && !is_landing).then_some(Change::Height(cell, tile.height)),
        );
        changes.make_all(
            (tile.is_cave != changes.level().is_cave(cell))
                .then_some(Change::Cave(cell, tile.is_cave)),
        );
        changes.make_all(tile.is_wet.then_some(Change::Water(cell, true)));
        changes.make_all((!finishes.is_empty()).then_some(Change::Finishes(cell, finishes)));
        if let Some(shift) = tile.column.filter(|_| !is_landing) {
            changes.make_all([Change::Column(cell, true), Change::ColumnShift(cell, shift)]);
        }
    }
    for (gate, sides) in &room.gates {
        if sides.iter().all(|side| has(side.cell) && has(side.beyond())) {
            passages::hang(changes, *gate, sides.clone());
        }
    }

    let spot = |cell: Cell| if has(cell) { cell } else { center };
    let mut props = BTreeMap::<_, Vec<_>>::new();
    for prop in room.props.iter().filter(|prop| has(prop.cell)) {
        props.entry(prop.cell).or_default().push(prop.clone());
    }
    changes.make_all(props.into_iter().map(|(cell, props)| Change::Props(cell, props)));
    let mut markers = BTreeMap::<_, Vec<_>>::new();
    let entrance = room.entrance.map(|wall| (wall.cell, Marker::ENTRANCE));
    for (cell, name) in
        room.markers.iter().map(|marker| (marker.cell, &*marker.name)).chain(entrance)
    {
        markers.entry(spot(cell)).or_default().push(name.to_owned());
    }
    markers.into_iter().try_for_each(|(cell, names)| design::set_markers(changes, cell, names))?;
    changes.make_all(room.keys.iter().map(|key| Change::Key(key.id, Some(spot(key.cell)))));
    Ok(())
}

/// Parts `cells` from all floor but the stairs among them, and bends their walls as `room` has them.
fn build_walls(changes: &mut Changes, room: &RoomCopy, cells: &[Cell]) {
    let has = |cell: Cell| cells.binary_search(&cell).is_ok();
    let mut walls = BTreeMap::new();
    let level = changes.level();
    for side in
        cells.iter().flat_map(|cell| cell.sides()).filter(|side| level.is_floor(side.beyond()))
    {
        let is_entry = level.flight_at(side.beyond()).is_some_and(|flight| flight.entry() == side);
        let is_open = is_entry || room.tiles.contains_key(&side.beyond());
        walls.insert(side.canonical(), (!is_open).then_some(PartitionKind::Wall));
    }
    for &(side, kind) in room.walls.iter().filter(|(side, _)| !level.is_flight(side.beyond())) {
        walls.entry(side.canonical()).and_modify(|wall| *wall = Some(kind));
    }
    walls.retain(|&side, kind| level.partition_on(side) != *kind);

    let mut shifts = BTreeMap::new();
    for vertex in cells.iter().flat_map(|&cell| Vertex::around(cell)) {
        let (now, own) = (
            level.outline().shift(vertex),
            room.shifts.get(&vertex.south_east()).copied().unwrap_or_default(),
        );
        // A neighbour's wall is not bent.
        let is_shared = vertex.cells().into_iter().any(|cell| level.is_floor(cell) && !has(cell));
        let wanted = if is_shared && own != now { Shift::NONE } else { own };
        shifts.extend((wanted != now).then_some((vertex.south_east(), wanted)));
    }
    for (side, kind) in walls {
        if kind.is_some() {
            gates::cut_out(changes, side);
            gates::split_at_ends(changes, side);
        }
        changes.make(Change::Partition(side, kind));
    }
    changes.make_all(
        shifts.into_iter().map(|(cell, shift)| Change::Shift(Vertex::north_west_of(cell), shift)),
    );
}

/// Gives a cave that has square walls rough ones. It comes last, since walls stay straight at gates.
fn roughen(changes: &mut Changes, id: RoomId, room: &RoomCopy) {
    if room.shifts.is_empty() {
        let level = changes.level();
        let cave =
            Vec::from_iter(level[id].cells.iter().copied().filter(|&cell| level.is_cave(cell)));
        surface::wear(changes, &cave);
    }
}

/// `cell` if it is in the room `id`, and otherwise that room's centre.
fn spot_in(level: &Level, id: RoomId, cell: Cell) -> Cell {
    if level.room_of.get(cell) == Some(id.0) { cell } else { level[id].center }
}
