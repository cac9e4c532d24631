//! Gives rooms round, octagonal and slanted walls. A generator may have shaped some rooms as it laid
//! them out; this pass comes after gates and stairs, and makes up the number where those allow.

mod corner;
mod form;
mod mason;
mod room_shape;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Pass;
use super::generation::Generation;
use crate::layout::{Facing, Level, Region, Room, RoomId, RoomRole, Vertex};
use crate::recipe::Setting;
use crate::recipe::flow::MIN_OCTAGON;
use crate::terms::Purpose;
pub(super) use corner::{Corner, Curve};
pub(super) use form::Form;
pub(super) use mason::Mason;
pub use room_shape::RoomShape;

/// The narrowest room that is round or gets an apse, and that gets cut corners.
const MIN_ROUND: i32 = 3;
const MIN_CUT: i32 = 4;

pub(super) fn add(work: &mut Generation) {
    let percent = work.recipe.effective(Setting::Shapes);
    if percent == 0 {
        return;
    }
    let mut rng = work.rng(Pass::Shapes);
    for storey in 0..work.storeys() {
        // A theme has given these two their walls already.
        let is_fixed = |room: &&Room| {
            work.theme().is_some() && matches!(room.role, RoomRole::Start | RoomRole::Boss)
        };
        let fixed =
            Vec::from_iter(work.storey(storey).rooms().iter().filter(is_fixed).map(|room| room.id));
        add_to_level(work.storey_mut(storey), percent, &fixed, &mut rng);
    }
    work.finished(Pass::Shapes);
}

/// How many of so many `rooms` are to have a shape.
pub(super) fn share_of(rooms: usize, percent: u32) -> usize {
    (rooms * percent as usize).div_ceil(100)
}

/// The `fixed` rooms, which are sorted, stay as they are.
pub(super) fn add_to_level(
    level: &mut Level,
    percent: u32,
    fixed: &[RoomId],
    rng: &mut ChaCha8Rng,
) {
    let plain = level.rooms().iter().filter(|room| !is_shaped(level, room));
    let mut plain = Vec::from_iter(plain.map(|room| room.id));
    let shaped = level.rooms().len() - plain.len();
    let mut missing = share_of(level.rooms().len(), percent).saturating_sub(shaped);
    plain.shuffle(rng);
    plain.sort_by_key(|&room| !is_ceremonial(&level[room]));
    let mut mason = Mason::new(level, fixed);
    for id in plain {
        let room = &mason.level[id];
        if let Some(bounds) = Region::around(room.cells.iter().copied())
            && missing > 0
            && mason.may_change(id)
        {
            let forms = forms_for(mason.level, room, bounds, rng);
            missing -= usize::from(forms.iter().any(|form| mason.build(id, &form.corners(bounds))));
        }
    }
    level.straighten_all_faults();
}

/// Whether any wall of `room` is off the grid.
pub(super) fn is_shaped(level: &Level, room: &Room) -> bool {
    let mut vertices = room.cells.iter().flat_map(|&cell| Vertex::around(cell));
    !level.is_square() && vertices.any(|vertex| level.outline().is_shifted(vertex))
}

/// Whether the room leads the eye to its far end, where an apse belongs.
fn is_ceremonial(room: &Room) -> bool {
    let purpose = room.details().purpose.as_deref().and_then(Purpose::named);
    room.role == RoomRole::Boss || purpose == Some(Purpose::Shrine)
}

/// The forms that would suit a room, the best first.
fn forms_for(level: &Level, room: &Room, bounds: Region, rng: &mut ChaCha8Rng) -> Vec<Form> {
    let (width, height) = (bounds.width(), bounds.height());
    let least = width.min(height);
    let mut central = Vec::new();
    central.extend((least >= MIN_OCTAGON).then_some(Form::Octagon(1)));
    if width == height && (least == MIN_ROUND || least >= MIN_OCTAGON) {
        central.insert(usize::from(least > MIN_OCTAGON && rng.random()), Form::Round(1));
    }

    // An end has no door of its own, and one that faces a door comes first.
    let ways = Vec::from_iter(level.ways_into(room).map(|way| way.facing));
    let mut ends =
        Vec::from_iter(Facing::ALL.into_iter().filter(|end| !ways.contains(&end.opposite())));
    ends.sort_by_key(|end| !ways.contains(end));
    let mut axial = Vec::new();
    for end in ends {
        let (breadth, length) = if end.delta().0 == 0 { (width, height) } else { (height, width) };
        let is_on_axis = length + i32::from(ways.contains(&end)) >= breadth;
        axial.extend((is_on_axis && least >= MIN_ROUND).then_some(Form::Apse(end)));
        axial.extend(
            (is_on_axis && breadth >= MIN_CUT && (length >= breadth || !level.has_partitions()))
                .then_some(Form::Bay(end)),
        );
    }

    let is_central = !is_ceremonial(room) && (width - height).abs() <= 1;
    let bevelled = Vec::from_iter((least >= MIN_CUT).then_some(Form::Bevelled));
    if is_central { [central, axial, bevelled] } else { [axial, central, bevelled] }.concat()
}
