//! Ledges: the edges of terraces, of stairwells, and of flights that stand free. Each has a lining
//! (a low wall) below it and a rail on it, and newels (short posts) hide their joints.

use glam::Vec3;

use super::dice::{self, Dice};
use super::flights::Slant;
use super::{Anchor, Placed, Shell};
use crate::kit::{Bounds, Form, Piece, Role, Span};
use crate::layout::{Facing, Flight, Region, Side, Slope, Vertex};

/// How far a newel sticks out past what it hides, in cells; and its height in rail heights.
const OVERHANG: f32 = 0.011;
const TALLER: f32 = 1.17;

/// What stands on one ledge.
#[derive(Clone, Copy)]
struct Ledge {
    /// The heights between which the face must be closed.
    face: Span,
    guard: Guard,
}

#[derive(Clone, Copy)]
enum Guard {
    /// A level rail, on top of the face.
    Level,
    /// A rail that climbs with this flight.
    Sloping(Flight),
    None,
}

impl<'a> Shell<'a> {
    /// Appends what stands on the ledges of `region`.
    pub(super) fn place_ledges(&self, region: Region, pieces: &mut Vec<Placed>) {
        for cell in self.level.floor_in(region) {
            for side in [Facing::East, Facing::South].map(|facing| cell.side(facing)) {
                if let Some(ledge) = self.ledge(side) {
                    pieces.extend(self.lining(side, ledge));
                    pieces.extend(self.rail(side, ledge));
                }
            }
            pieces.extend(Vertex::of(self.level, cell).flat_map(|vertex| self.newels(vertex)));
        }
    }

    /// The boxes on the floor that ledges take up, with their newels, in and around `region`.
    pub fn ledge_bounds(&self, region: Region) -> Vec<Bounds> {
        let sides = (!self.level.is_flat()).then(|| self.level.sides_in(region.grown(1)));
        let size = self.kit.cell_size();
        let strip = |side: Side| {
            let half = side.onward().to_world() * size / 2.0 + Vec3::splat(self.newel_reach());
            let middle = side.to_world(size);
            Bounds {
                min: (middle - half).with_y(0.0),
                max: (middle + half).with_y(self.kit.wall_height()),
            }
        };
        sides.into_iter().flatten().filter(|&side| self.level.is_ledge(side)).map(strip).collect()
    }

    fn ledge(&self, side: Side) -> Option<Ledge> {
        let cells = self.level.is_ledge(side).then(|| [side.cell, side.beyond()])?;
        let (size, wall) = (self.kit.cell_size(), self.kit.wall_height());
        let bottom = self.bottom(cells[0]).min(self.bottom(cells[1]));
        let top = self.ground(cells[0]).max(self.ground(cells[1]));
        let climbing = |cell| self.level.flight_at(cell).filter(|flight| flight.slope == Slope::Up);
        let Some(flight) = cells.into_iter().find_map(climbing) else {
            return Some(Ledge { face: Span { from: bottom, to: top }, guard: Guard::Level });
        };
        // From a wall's height up, the level above lines the well.
        let slant = Slant::of(flight, self.kit);
        let ends = Vertex::at_ends_of(side).map(|end| slant.height_at(end.to_world(size)));
        let low_end = ends[0].min(ends[1]);
        let is_open = low_end < 0.99 * wall && !self.has_balustrades(flight);
        Some(Ledge {
            face: Span { from: bottom, to: top.max(low_end.min(wall)) },
            guard: if is_open { Guard::Sloping(flight) } else { Guard::None },
        })
    }

    fn lining(&self, side: Side, Ledge { face, .. }: Ledge) -> Option<Placed> {
        let piece = self.plain_partition(side).filter(|_| face.length() > 0.0)?;
        Some(self.as_riser(self.along(side, piece), face.from, face.to))
    }

    fn rail(&self, side: Side, ledge: Ledge) -> Option<Placed> {
        let (size, wall) = (self.kit.cell_size(), self.kit.wall_height());
        match ledge.guard {
            Guard::None => None,
            Guard::Level => {
                let dice = Dice::new(self.level, Role::Rail);
                let piece = dice::pick(self.level_rails(), dice.roll(side.cell, side.facing))?;
                Some(self.along(side, piece).raised(ledge.face.to))
            }
            Guard::Sloping(flight) => {
                let slant = Slant::of(flight, self.kit);
                let wanted = slant.rise / wall / f32::from(flight.length);
                let sloping = self.kit.in_role(Role::Rail).filter_map(|piece| match piece.form {
                    Form::Sloping(slope) => Some((piece, wanted / slope)),
                    _ => None,
                });
                let (piece, stretch) =
                    sloping.min_by(|a, b| a.1.ln().abs().total_cmp(&b.1.ln().abs()))?;
                let placed = self.along(side, piece).raised(slant.height_at(side.to_world(size)));
                Some(Placed {
                    yaw: slant.up.right().yaw(),
                    scale: Vec3::ONE.with_y(stretch),
                    ..placed
                })
            }
        }
    }

    /// A thick newel where linings end and a slim one where rails end, unless a wall hides them.
    fn newels(&self, vertex: Vertex) -> impl Iterator<Item = Placed> {
        let (size, wall) = (self.kit.cell_size(), self.kit.wall_height());
        let (at, arms) = (vertex.to_world(size), vertex.arms());
        let ledges = arms.map(|arm| self.ledge(arm));
        let is_corner = (0..4).any(|arm| ledges[arm].is_some() && ledges[(arm + 1) % 4].is_some());
        let is_hidden = !is_corner && arms.into_iter().any(|arm| self.level.has_wall(arm));
        let ledges = ledges.into_iter().flatten().filter(|_| !is_hidden);

        let rail = self.level_rails().map(|rail| rail.bounds.max.y).fold(0.0, f32::max) * TALLER;
        let post = ledges.clone().filter_map(|Ledge { face, guard }| {
            let top = match guard {
                Guard::Level => face.to + rail,
                Guard::Sloping(flight) => {
                    (Slant::of(flight, self.kit).height_at(at) + rail).min(wall)
                }
                Guard::None => return None,
            };
            Some(Span { from: face.from, to: top })
        });
        let pier = ledges.map(|ledge| ledge.face).filter(|face| face.length() > 0.0);
        let newel = |heights: Option<Span>, reach: f32| {
            let Span { from, to } = heights?;
            let newel =
                self.block_of(Form::Newel, vertex.0.cell, from, to + 2.0 * OVERHANG * wall)?;
            Some(Placed {
                anchor: Anchor::Vertex(vertex.south_east()),
                translation: at.with_y(from),
                scale: Vec3::splat(2.0 * reach / size).with_y(newel.scale.y),
                ..newel
            })
        };
        let pier = pier.reduce(Span::union);
        let stands_out = |post: &Span| pier.is_none_or(|pier| post.to > pier.to + OVERHANG * wall);
        let post = post.reduce(Span::union).filter(stands_out);
        newel(pier, self.newel_reach()).into_iter().chain(newel(post, self.post_reach()))
    }

    /// Half the width of a thick newel: the furthest that anything on a ledge reaches sideways.
    pub fn newel_reach(&self) -> f32 {
        let lining = self.kit.profile().partition.section.iter().map(|layer| layer.reach_from(0.0));
        lining.fold(self.post_reach(), f32::max) + OVERHANG * self.kit.cell_size()
    }

    fn post_reach(&self) -> f32 {
        let rails = self.kit.in_role(Role::Rail).map(|rail| rail.bounds.max.z);
        rails.fold(0.0, f32::max) + OVERHANG * self.kit.cell_size()
    }

    fn level_rails(&self) -> impl Iterator<Item = &'a Piece> + Clone + use<'a> {
        self.kit.in_role(Role::Rail).filter(|piece| piece.form == Form::Plain)
    }

    pub(super) fn along(&self, side: Side, piece: &Piece) -> Placed {
        let placed = Placed::new(piece, side.cell, side.to_world(self.kit.cell_size()));
        Placed { yaw: side.facing.opposite().yaw(), ..placed.on_wall(side) }
    }
}
