//! Keeps a room's floor, walls and furniture the same when its secrets, role, keys or locks are removed
//! for the players. Each of those affects how a room is furnished.

use crate::assembly::{self, Furniture, Purpose, Shell};
use crate::kit::Kit;
use crate::layout::{Cell, GateKind, Level, Room, RoomDetails, RoomRole};

/// How many seeds are tried to find one that gives a room its floor and walls. The rarest pair
/// takes about 250.
const SEEDS_TRIED: u64 = 2048;

/// Gives each room of `level` the purpose that it has in `master`, the game master's version.
pub(super) fn copy_room_purposes(level: &mut Level, master: &Level, kit: &Kit) {
    let purposes = Purpose::names(master, kit);
    for room in &mut level.rooms {
        let purpose =
            master.room_at(room.center).map(|own| purposes[master.room_index(own.id)].clone());
        room.set_details(RoomDetails { purpose, ..room.details().clone() });
    }
}

/// Whether the furniture of `room` depends on a role, a key, or a gate that is more than a door.
pub(super) fn has_gameplay_props(level: &Level, room: &Room) -> bool {
    let mut gates = level.ways_into(room).flat_map(|way| {
        // A gate that fills its doorway is seen from both ends of it.
        [way, way.cell.side(way.facing.opposite())].map(|side| level.gate_on(side))
    });
    room.role != RoomRole::Plain
        || level.keys().iter().any(|key| level.room_at(key.cell) == Some(room))
        || gates
            .any(|gate| gate.is_some_and(|gate| gate.kind != GateKind::Door || gate.key.is_some()))
}

/// Copies the floor, walls and furniture of the rooms that `are_copied` from `model` to `level`, which has
/// the same rooms. `moved` maps a cell of `model` to its cell in `level`.
pub(super) fn copy(
    (level, model): (&mut Level, &Level),
    moved: impl Fn(Cell) -> Cell,
    are_copied: impl Fn(&Room) -> bool,
    (kit, options): (&Kit, assembly::Options),
) {
    let copied = Vec::from_iter(model.rooms().iter().filter(|room| are_copied(room)));
    let mut props = std::mem::take(&mut level.design.props);
    props.retain(|prop| level.room_at(prop.cell).is_none_or(|room| !are_copied(&model[room.id])));
    for room in copied {
        for mut prop in Furniture::at(room.center, model, kit, options).props {
            prop.cell = moved(prop.cell);
            props.push(prop);
        }
        // With the furniture fixed, the room's seed can be changed freely to get the same families.
        let (families, own) = (Shell::new(model, kit).families_at(room.center), room.id);
        let details = level[own].details().clone();
        for dressing_seed in [details.dressing_seed].into_iter().chain((0..SEEDS_TRIED).map(Some)) {
            let details =
                RoomDetails { dressing_seed, is_furnished_by_hand: true, ..details.clone() };
            level.room_mut(own).set_details(details);
            if Shell::new(level, kit).families_at(moved(room.center)) == families {
                break;
            }
        }
    }
    props.sort_by_key(|prop| prop.cell);
    level.design.props = props;
}
