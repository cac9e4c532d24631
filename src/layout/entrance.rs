//! The entrance: the wall of the start room in which the way in from outside is built.

use super::{Level, Marker, Side};

impl Marker {
    /// The name of the marker that stands just inside the way in from outside.
    pub const ENTRANCE: &str = "entrance";

    /// Whether it is the one that marks this `entrance`.
    pub(crate) fn is_at(&self, entrance: Option<Side>) -> bool {
        self.name == Self::ENTRANCE && entrance.is_some_and(|wall| wall.cell == self.cell)
    }
}

impl Level {
    /// The wall that has the way in from outside, if there is one. It is the only wall toward rock of
    /// a cell that has a marker named [`Marker::ENTRANCE`].
    pub fn entrance(&self) -> Option<Side> {
        let marked = self.markers().iter().filter(|marker| marker.name == Marker::ENTRANCE);
        marked.into_iter().find_map(|marker| {
            let mut outer =
                marker.cell.sides().into_iter().filter(|side| !self.is_floor(side.beyond()));
            outer.next().filter(|_| outer.next().is_none())
        })
    }
}
