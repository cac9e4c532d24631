//! Keeps a room's floor and furniture when its secrets, role, keys or locks are taken away. All of
//! those have a say in how it is furnished.

use crate::assembly::{self, Assembly, Furniture, Purpose};
use crate::kit::{Kit, Role};
use crate::layout::{Cell, GateKind, Level, Room, RoomDetails, RoomRole};

/// So many seeds are tried for the one that gives a room its floor. The rarest has about one in 50.
const SEEDS_TRIED: u64 = 512;

/// Gives each room of `layout` the purpose that it has in `master`, which has more floor or gates.
pub(super) fn state_purposes(level: &mut Level, master: &Level, kit: &Kit) {
    let purposes = Purpose::names(master, kit);
    for room in &mut level.rooms {
        let purpose =
            master.room_at(room.center).map(|own| purposes[master.room_index(own.id)].clone());
        room.set_details(RoomDetails { purpose, ..room.details().clone() });
    }
}

/// Whether `room` is furnished round a role, a key, or a gate that is more than a door.
pub(super) fn has_a_plot(level: &Level, room: &Room) -> bool {
    let mut gates = level.ways_into(room).flat_map(|way| {
        // A gate that fills its doorway is seen from both ends of it.
        [way, way.cell.side(way.facing.opposite())].map(|side| level.gate_on(side))
    });
    room.role != RoomRole::Plain
        || level.keys().iter().any(|key| level.room_at(key.cell) == Some(room))
        || gates.any(|gate| gate.is_some_and(|it| it.kind != GateKind::Door || it.key.is_some()))
}

/// Gives the rooms of `layout` that `are_copied` the floor and the furniture of those of `model`,
/// which has the same rooms. Cells of `model` lie at `moved` in `layout`.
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
        // With its furniture fixed, its seed is free to choose its floor.
        let (floor, own) = (floor_at(room.center, model, kit), room.id);
        let details = level[own].details().clone();
        for dressing_seed in [details.dressing_seed].into_iter().chain((0..SEEDS_TRIED).map(Some)) {
            let details =
                RoomDetails { dressing_seed, is_furnished_by_hand: true, ..details.clone() };
            level.room_mut(own).set_details(details);
            if floor_at(moved(room.center), level, kit) == floor {
                break;
            }
        }
    }
    props.sort_by_key(|prop| prop.cell);
    level.design.props = props;
}

/// The family of the floor that lies on `cell`.
fn floor_at<'a>(cell: Cell, level: &Level, kit: &'a Kit) -> Option<&'a str> {
    let bare = assembly::Options { props: 0.0, ..Default::default() };
    let assembly = Assembly::of_region(level, kit, bare, cell.into());
    let floor = assembly.pieces().iter().find(|placed| placed.role == Role::Floor)?;
    Some(&kit.piece(floor.piece).family)
}
