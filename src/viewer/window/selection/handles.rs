//! Taking hold of the selected room: its handles stretch it and round its corners, and a drag anywhere
//! else on it moves it.

use bevy::prelude::*;
use bevy_egui::egui::CursorIcon;
use undercroft::edit::{Edit, RoomCopy, RoomShape};
use undercroft::layout::{Region, RoomId};

use super::room::keeping_its_purpose;
use crate::viewer::window::pointer::{cell_at, middle};
use crate::viewer::window::{Editor, Guides, Pointer, theme};

/// A room of more cells than this gets no handles.
const MAX_CELLS: usize = 4000;
/// A handle reaches at most this many cells, so that a small room can be taken by its middle.
const MAX_REACH: f32 = 0.6;
/// The fewest cells across that a room is squeezed to.
const MIN_SIDE: i32 = 2;
/// How far inside its corner the rounding handle is, and how much further for each cell of radius.
const ROUNDING_INSET: f32 = 0.7;
const INSET_FOR_RADIUS: f32 = 0.4;

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    /// A side or a corner, by its direction from the middle.
    Edge(IVec2),
    Rounding,
    Body,
}

/// A room as it was when it was taken hold of.
#[derive(Clone)]
pub struct Hold {
    handle: Handle,
    bounds: Region,
    radius: i32,
    /// What must be done first, so that it stays what it is.
    preparation: Option<Edit>,
}

pub fn gesture(
    In(id): In<RoomId>,
    mut pointer: ResMut<Pointer>,
    mut guides: ResMut<Guides>,
    mut editor: Editor,
    mut hold: Local<Option<Hold>>,
) {
    let Some(room) = editor.level().room(id) else { return };
    guides.floor(editor.level(), &room.cells, theme::ACCENT);
    if room.cells.len() > MAX_CELLS {
        return;
    }
    let copy = RoomCopy::of(editor.level(), room);
    let (bounds, radius) = (copy.bounds(), radius_of(&copy));
    let handles = handles(bounds, radius);
    let hot = pointer.point.and_then(|point| {
        let near =
            handles.iter().filter(|(_, at)| at.distance(point) < pointer.reach.min(MAX_REACH));
        let nearest = near.min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)));
        let is_inside = [cell_at(point)]
            .into_iter()
            .chain(pointer.cell)
            .any(|cell| room.cells.binary_search(&cell).is_ok());
        nearest.map(|handle| handle.0).or(is_inside.then_some(Handle::Body))
    });
    if pointer.drag.is_none_or(|drag| drag.is_new) {
        let handle = hot.filter(|_| pointer.drag.is_some() && !pointer.is_shift_down);
        *hold = handle.map(|handle| Hold {
            handle,
            bounds,
            radius: radius.unwrap_or(0),
            preparation: keeping_its_purpose(room, &editor),
        });
    }
    let hot = hold.as_ref().map(|hold| hold.handle).or(hot);
    for (handle, at) in handles {
        guides.handle(
            at,
            if handle == Handle::Rounding { theme::MARKER } else { theme::ACCENT },
            hot == Some(handle),
        );
    }
    if let Some(point) = pointer.point.filter(|_| hot == Some(Handle::Rounding) && hold.is_none()) {
        guides.label(point - 1.0, "Drag inward to round the corners", theme::MARKER);
    }
    guides.cursor =
        hot.map(|handle| if handle == Handle::Body { CursorIcon::Move } else { CursorIcon::Grab });

    let Some((hold, drag)) = hold.as_ref().and_then(|hold| Some((hold, pointer.take_drag()?)))
    else {
        return;
    };
    // A click on a handle is no click on what lies under it.
    pointer.clicked &= hold.handle == Handle::Body;
    if drag.has_moved {
        let (edit, Region { min, max }) = hold.edit(id, drag.to - drag.from);
        let is_still = hold.edit(id, Vec2::ZERO).0 == edit;
        let outcome =
            editor.drag(hold.preparation.iter().cloned().chain([edit]).filter(|_| !is_still));
        let [min, max] = [min, max].map(|cell| cell.offset(drag.shift.x, drag.shift.y));
        guides.room_in_hand(Region { min, max }, outcome.err());
    }
}

/// The radius of a room's corners in cells, if they can be rounded.
fn radius_of(room: &RoomCopy) -> Option<i32> {
    match room.shape()? {
        RoomShape::Square | RoomShape::Octagon => Some(0),
        RoomShape::Rounded(radius) => Some(radius.into()),
        RoomShape::Round => Some(max_radius(room.bounds())),
        _ => None,
    }
    .filter(|_| max_radius(room.bounds()) > 0)
}

fn max_radius(bounds: Region) -> i32 {
    (bounds.width().min(bounds.height()) - 1) / 2
}

fn handles(bounds: Region, radius: Option<i32>) -> Vec<(Handle, Vec2)> {
    let (min, max) = (middle(bounds.min) - 0.5, middle(bounds.max) + 0.5);
    let directions = (-1..=1)
        .flat_map(|x| (-1..=1).map(move |y| ivec2(x, y)))
        .filter(|&toward| toward != IVec2::ZERO);
    let edges = directions.map(|toward| {
        (Handle::Edge(toward), min.midpoint(max) + toward.as_vec2() * (max - min) / 2.0)
    });
    edges
        .chain(radius.map(|radius| {
            (Handle::Rounding, max - ROUNDING_INSET - INSET_FOR_RADIUS * radius as f32)
        }))
        .collect()
}

impl Hold {
    /// The edit for a drag by this much, and the rectangle that it gives the room.
    fn edit(&self, id: RoomId, by: Vec2) -> (Edit, Region) {
        let (Region { min, max }, cells) = (self.bounds, by.round().as_ivec2());
        match self.handle {
            Handle::Body => {
                let [min, max] = [min, max].map(|cell| cell.offset(cells.x, cells.y));
                (Edit::MoveRoom(id, min, 0), Region { min, max })
            }
            Handle::Edge(toward) => {
                let slack =
                    (ivec2(self.bounds.width(), self.bounds.height()) - MIN_SIDE).max(IVec2::ZERO);
                let near = IVec2::select(toward.cmplt(IVec2::ZERO), cells.min(slack), IVec2::ZERO);
                let far = IVec2::select(toward.cmpgt(IVec2::ZERO), cells.max(-slack), IVec2::ZERO);
                let bounds =
                    Region { min: min.offset(near.x, near.y), max: max.offset(far.x, far.y) };
                (Edit::ReshapeRoom(id, bounds, None), bounds)
            }
            Handle::Rounding => {
                let shape = match self.radius
                    - (by.element_sum() / 2.0 / INSET_FOR_RADIUS).round() as i32
                {
                    ..=0 => RoomShape::Square,
                    radius if radius >= max_radius(self.bounds) => RoomShape::Round,
                    radius => RoomShape::Rounded(radius as u8),
                };
                (Edit::ReshapeRoom(id, self.bounds, Some(shape)), self.bounds)
            }
        }
    }
}
