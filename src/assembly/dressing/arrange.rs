//! Places one arrangement: its main prop against a wall or in the open, and then its parts.
//! Lengths are in cells.

use glam::{Vec2, Vec3Swizzles};

use super::catalog::Group;
use super::furnish::Furnisher;
use super::plot::Run;
use super::spot::{Item, Spot};
use crate::kit::{Bounds, Tag};
use crate::terms::Arrangement;

/// The offsets that are tried in the open, in case a place is on a path between doors.
const NUDGES: [[f32; 2]; 5] = [[0.0, 0.0], [0.5, 0.0], [-0.5, 0.0], [0.0, 0.5], [0.0, -0.5]];
/// Those that are tried in a corner and along a wall, to clear a post or a hanging.
const CORNER_NUDGES: [[f32; 2]; 3] = [[0.0, 0.0], [0.08, 0.08], [0.2, 0.04]];
const WALL_NUDGES: [[f32; 2]; 3] = [[0.0, 0.0], [0.0, 0.06], [0.25, 0.0]];

/// A main prop that has been placed.
#[derive(Clone, Copy)]
pub(super) struct Standing<'a> {
    pub item: Item<'a>,
    /// Its middle, and the way that the arrangement faces.
    pub spot: Spot,
    pub bounds: Bounds,
    pub backing: Backing,
    /// How deeply it is nested in its arrangement.
    pub depth: u8,
}

/// What is behind a main prop.
#[derive(Clone, Copy)]
pub(super) enum Backing {
    Open,
    Wall(Run),
    /// The wall, and another at its left end.
    Corner(Run),
}

impl Standing<'_> {
    /// Half its width and depth, along the axes of its spot.
    pub fn half(&self) -> Vec2 {
        self.item.size().xz() / 2.0
    }
}

impl Backing {
    pub fn run(self) -> Option<Run> {
        match self {
            Self::Open => None,
            Self::Wall(run) | Self::Corner(run) => Some(run),
        }
    }
}

impl<'a> Furnisher<'_, 'a> {
    /// Puts `group` against a run, `along` it or else in the corner at its left end.
    pub fn by_wall(&mut self, group: &Group<'a>, run: Run, along: Option<f32>) -> Option<()> {
        let piece = self.largest_of(2, &group.pool, |_| true)?;
        if piece.tag == Some(Tag::Hanging) {
            return self.hang(piece, run, along.map_or(0, |along| along as i32));
        }
        let (item, cell) = (self.posed(piece, group.rule), self.site.cell);
        let gap = group.get(|rule| rule.gap).unwrap_or(0.0) * cell;
        let (back, backing, nudges) = match along {
            Some(along) => (self.site.by_wall(run, along), Backing::Wall(run), WALL_NUDGES),
            None => {
                let aside = self.site.wall_depth + self.site.gap + gap - item.bounds().min.x;
                (self.site.by_wall(run, 0.0).moved(aside, 0.0), Backing::Corner(run), CORNER_NUDGES)
            }
        };
        let spot = back.moved(0.0, gap - item.bounds().min.z);
        let mut spots = nudges.into_iter().map(|[x, z]| spot.moved(x * cell, z * cell));
        spots.find_map(|spot| self.arrange(group.rule, item, spot, backing, 0)).map(drop)
    }

    /// Puts `group` on `spot` or near it, with `item` as its main prop.
    pub fn in_the_open(&mut self, group: &Group<'a>, item: Item<'a>, spot: Spot) -> Option<()> {
        let cell = self.site.cell;
        let mut spots = NUDGES.into_iter().map(|[x, z]| spot.moved(x * cell, z * cell));
        spots.find_map(|spot| self.arrange(group.rule, item, spot, Backing::Open, 0)).map(drop)
    }

    /// Stands `item` with its middle on `spot`, and the parts of `rule` around it.
    pub fn arrange(
        &mut self,
        rule: Option<&'a Arrangement>,
        item: Item<'a>,
        spot: Spot,
        backing: Backing,
        depth: u8,
    ) -> Option<Standing<'a>> {
        // A table that is asked for by its tag gets seats.
        let as_a_table = || {
            self.site.catalog.arrangement("table").filter(|_| item.piece.tag == Some(Tag::Table))
        };
        let parts = rule.or_else(as_a_table).map_or(&[][..], |rule| &rule.parts);
        let mut before = parts.iter().any(|part| part.required).then(|| self.site.checkpoint());
        let main = Standing { item, spot, bounds: self.site.stand(item, spot)?, backing, depth };
        for part in parts {
            if self.part(part, main) == 0 && part.required {
                self.site.roll_back(before.take()?);
                return None;
            }
        }
        Some(main)
    }
}
