//! The shapes that a rectangular room can be given. Each is a treatment of some of its corners.

use glam::IVec2;

use super::corner::{Corner, Curve};
use crate::layout::{Cell, Facing, Region};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::generate) enum Form {
    /// A circle, or two half circles if the room is long. Each side has a straight stretch in its
    /// middle for a door of at least this many cells.
    Round(i32),
    /// Four cut corners, which leave space in each side for a door of this many cells.
    Octagon(i32),
    /// One end is a half circle.
    Apse(Facing),
    /// The two corners at one end are cut off.
    Bay(Facing),
    /// A cell is cut off each of the four corners.
    Bevelled,
}

impl Form {
    pub fn corners(self, bounds: Region) -> Vec<Corner> {
        let breadth =
            |end: Facing| if end.delta().0 == 0 { bounds.width() } else { bounds.height() };
        let least = bounds.width().min(bounds.height());
        let arc = |span: i32, door: i32| {
            let size = (span - door) / 2;
            (size, Curve::Arc { flat: span - 2 * size })
        };
        // A regular octagon loses 0.29 of its width at each corner.
        let regular = |span: i32| (span * 29 + 50) / 100;
        // A gate needs a cell of straight wall between itself and a diagonal.
        let clear_of = |door: i32| (least - door) / 2 - 1;
        let (size, curve) = match self {
            Self::Octagon(door) if clear_of(door) > 0 => {
                (regular(least).min(clear_of(door)), Curve::Diagonal)
            }
            Self::Round(door) | Self::Octagon(door) => arc(least, door),
            Self::Apse(end) => arc(breadth(end), 0),
            Self::Bay(end) => (regular(breadth(end)).min(least / 2), Curve::Diagonal),
            Self::Bevelled => (1, Curve::Diagonal),
        };
        let is_treated = |inward: &IVec2| match self {
            Self::Apse(end) | Self::Bay(end) => inward.dot(end.delta().into()) < 0,
            _ => true,
        };
        let corner = |inward: IVec2| {
            let x = if inward.x > 0 { bounds.min.x } else { bounds.max.x };
            let y = if inward.y > 0 { bounds.min.y } else { bounds.max.y };
            Corner { cell: Cell::new(x, y), inward, size, curve }
        };
        let all = [(1, 1), (-1, 1), (-1, -1), (1, -1)].map(IVec2::from);
        all.into_iter().filter(is_treated).filter(|_| size > 0).map(corner).collect()
    }
}
