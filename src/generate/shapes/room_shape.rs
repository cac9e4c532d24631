//! The shapes that a designer can give a room.

use super::{Corner, Curve, Form};
use crate::layout::Region;

/// The narrowest cave that loses its corner cells.
const MIN_BEVELLED_CAVE: i32 = 4;

/// The shape of a room within its rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomShape {
    /// The whole rectangle.
    #[default]
    Square,
    /// Each corner is an arc with a radius of this many cells, or as many as there is space for.
    Rounded(u8),
    /// A circle, or two half circles if the room is long.
    Round,
    /// Four cut corners.
    Octagon,
    /// Natural rock, with a rough outline.
    Cave,
}

impl RoomShape {
    /// The corners that it takes off `bounds`. Each side keeps a straight cell for a door.
    pub(crate) fn corners(self, bounds: Region) -> Vec<Corner> {
        let least = bounds.width().min(bounds.height());
        match self {
            Self::Round => Form::Round(1).corners(bounds),
            Self::Octagon => Form::Octagon(1).corners(bounds),
            Self::Cave if least >= MIN_BEVELLED_CAVE => Form::Bevelled.corners(bounds),
            Self::Rounded(radius) => {
                let (size, curve) =
                    (i32::from(radius).min((least - 1) / 2), Curve::Arc { flat: 0 });
                let corners = Form::Bevelled.corners(bounds).into_iter().filter(|_| size > 0);
                corners.map(|corner| Corner { size, curve, ..corner }).collect()
            }
            Self::Square | Self::Cave => Vec::new(),
        }
    }
}
