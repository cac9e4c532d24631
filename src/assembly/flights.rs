//! Places flights of stairs. Those between two levels belong to the lower level, and the upper has
//! only the stairwell. A flight that leads out of the dungeon ends at a portal.

use glam::Vec3;

use super::dice::{self, Dice};
use super::z_fighting::{Layer, OFFSET_STEP};
use super::{Placed, Shell};
use crate::kit::{Form, Kit, Piece, Role, Walls};
use crate::layout::{Cell, Facing, Flight, Region, Slope};

/// The maximum rise of a tread, in wall heights. A model with few treads is repeated to meet this.
const HIGHEST_TREAD: f32 = 0.14;
/// How far a flight that leads down and out descends per cell, in wall heights, up to 1 in all.
const PIT_PER_CELL: f32 = 0.5;
/// The floor at the bottom of such a flight, and how far its portal stands from the wall, in cells.
const PIT_FLOOR: f32 = 0.42;
const PORTAL_FROM_WALL: f32 = 0.13;
/// How far the ceiling is raised over stairs that lead up and out, in wall heights.
const HOOD: f32 = 0.75;

/// The position and slope of a flight, in its level's space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slant {
    /// The middle of the foot of its first riser.
    pub foot: Vec3,
    /// The direction in which it climbs.
    pub up: Facing,
    pub run: f32,
    pub rise: f32,
}

impl Slant {
    pub fn of(flight: Flight, kit: &Kit) -> Self {
        let (size, wall, cells) = (kit.cell_size(), kit.wall_height(), f32::from(flight.length));
        let (run, rise) = match (flight.is_joined, flight.slope) {
            (true, _) => (cells * size, kit.storey_height()),
            (false, Slope::Up) => (cells * size - kit.wall_face(), wall),
            (false, Slope::Down) => {
                ((cells - PIT_FLOOR) * size, (PIT_PER_CELL * cells).min(1.0) * wall)
            }
        };
        let (entry, ahead) = (flight.entry().to_world(size), flight.facing);
        match flight.slope {
            Slope::Up => Self { foot: entry, up: ahead, run, rise },
            Slope::Down => {
                let foot = entry + ahead.to_world() * run - Vec3::Y * rise;
                Self { foot, up: ahead.opposite(), run, rise }
            }
        }
    }

    /// The point that is this fraction of the way up.
    pub fn at(self, share: f32) -> Vec3 {
        self.foot + (self.up.to_world() * self.run + Vec3::Y * self.rise) * share
    }

    /// Its height over `point`, or that of its nearer end.
    pub fn height_at(self, point: Vec3) -> f32 {
        self.at(((point - self.foot).dot(self.up.to_world()) / self.run).clamp(0.0, 1.0)).y
    }
}

impl<'a> Shell<'a> {
    /// Appends the pieces of flights that belong to the cells of `region`.
    pub(super) fn place_flights(&self, region: Region, pieces: &mut Vec<Placed>) {
        for &flight in self.level.flights() {
            if !flight.is_well() && flight.region().intersection(region).is_some() {
                let all = self.treads(flight).into_iter().chain(self.way_out(flight));
                pieces.extend(all.filter(|placed| region.contains(placed.cell)));
            }
        }
    }

    /// The pieces that the flights in `region` may climb past: ceilings, and the level above.
    pub(super) fn over_flights(&self, region: Region) -> Vec<Placed> {
        let flights = self.level.flights().iter().filter(|flight| flight.slope == Slope::Up);
        let around = flights.filter_map(|flight| flight.region().grown(1).intersection(region));
        let cells = around.flat_map(|cells| self.level.floor_in(cells));
        cells.filter_map(|cell| self.ceiling(cell)).chain(self.wells_above(region)).collect()
    }

    /// Every piece that could line the stairwells of the level above, which is not known here.
    fn wells_above(&self, region: Region) -> Vec<Placed> {
        let (kit, wall) = (self.kit, self.kit.wall_height());
        let slabs = kit.in_role_of_any_kit(Role::Wall).filter(|_| kit.walls() != Walls::Blocks);
        let slabs = Vec::from_iter(slabs.chain(kit.partitions()));
        let mut pieces = Vec::new();
        for flight in self.level.flights().iter().filter(|flight| flight.climbs_to_level_above()) {
            let Some(cells) = flight.region().intersection(region) else { continue };
            pieces.extend(self.floor_piece(flight.end()));
            let hands = [flight.facing.left(), flight.facing.right()];
            let sides = cells.cells().flat_map(|cell| hands.map(|hand| cell.side(hand)));
            for side in sides.flat_map(|side| [side, side.flipped()]) {
                for slab in slabs.iter().map(|piece| self.along(side, piece)) {
                    pieces.push(Layer::Footing.stagger(self.as_footing(slab, -wall), kit));
                    pieces.push(Layer::Lining.stagger(self.as_riser(slab, -wall, 0.0), kit));
                }
            }
        }
        pieces.into_iter().map(|placed| placed.raised(kit.storey_height())).collect()
    }

    /// The model of a flight, and how many times it is repeated.
    fn model_of(&self, flight: Flight) -> Option<(&'a Piece, f32)> {
        let roll = Dice::new(self.level, Role::Stairs).roll(flight.landing, flight.facing);
        let piece = dice::pick(self.kit.in_role(Role::Stairs), roll)?;
        let Form::Flight { treads, .. } = piece.form else { return None };
        let highest = HIGHEST_TREAD * self.kit.wall_height() * f32::from(treads);
        Some((piece, (Slant::of(flight, self.kit).rise / highest).ceil()))
    }

    /// Whether the model of `flight` has balustrades that are still high enough once it is scaled.
    pub(super) fn has_balustrades(&self, flight: Flight) -> bool {
        /// In wall heights.
        const LOWEST: f32 = 0.17;
        self.model_of(flight).is_some_and(|(piece, count)| {
            let scale = Slant::of(flight, self.kit).rise / count / self.kit.wall_height();
            matches!(piece.form, Form::Flight { balustrade, .. } if balustrade * scale > LOWEST)
        })
    }

    /// The pieces of a flight from its foot up, and a plinth under each but the first.
    pub fn treads(&self, flight: Flight) -> Vec<Placed> {
        let (slant, size) = (Slant::of(flight, self.kit), self.kit.cell_size());
        let Some((piece, count)) = self.model_of(flight) else { return Vec::new() };
        let scale =
            Vec3::new(1.0, slant.rise / self.kit.wall_height() / count, slant.run / size / count);
        let yaw = slant.up.opposite().yaw();
        let mut pieces = Vec::new();
        for nth in (0..count as u8).map(f32::from) {
            let base = slant.at(nth / count).y;
            let at = slant.at((nth + 0.5) / count).with_y(base);
            let cell = nearest(flight.region(), Cell::from_world(at, size));
            // Each piece is slightly short, so that the ends of two never z-fight.
            let scale = scale - Vec3::Z * 1.5 * OFFSET_STEP;
            pieces.push(Placed { yaw, scale, ..Placed::new(piece, cell, at) });
            let plinth =
                self.block_of(Form::Plinth, cell, slant.foot.y, base).filter(|_| nth > 0.0);
            pieces.extend(plinth.map(|plinth| Placed {
                yaw,
                translation: at.with_y(slant.foot.y),
                scale: plinth.scale * Vec3::new(0.99, 1.0, scale.z),
                ..plinth
            }));
        }
        pieces
    }

    /// The portal at the end of a flight that leads out and, if that is below, the floor before it.
    fn way_out(&self, flight: Flight) -> impl Iterator<Item = Placed> {
        let (slant, size) = (Slant::of(flight, self.kit), self.kit.cell_size());
        let (last, back) = (flight.cell(flight.length.into()), flight.facing.opposite());
        let by_wall = last.side(flight.facing).to_world(size)
            + back.to_world() * (self.kit.wall_face() + PORTAL_FROM_WALL * size);
        let (form, at) = match flight.slope {
            Slope::Up => (Form::Daylight, slant.at(1.0)),
            Slope::Down => (Form::Darkness, by_wall.with_y(slant.foot.y)),
        };
        let place = |piece| Placed { yaw: back.yaw(), ..Placed::new(piece, last, at) };
        let portal = self.kit.formed(form).map(place);
        let floor = self.floor_piece(last).filter(|_| flight.slope == Slope::Down);
        let floor = floor.map(|floor| Placed { role: Role::Riser, ..floor.raised(slant.foot.y) });
        portal.into_iter().chain(floor).filter(move |_| !flight.is_joined)
    }

    /// Raises the ceilings over `cells` to make headroom for stairs that lead up and out, and adds
    /// a shaft around them and their `portal`. Only pieces that belong to `region` are affected.
    pub(super) fn add_hood(
        &self,
        cells: Region,
        portal: Option<Placed>,
        region: Region,
        pieces: &mut Vec<Placed>,
    ) {
        let (size, wall) = (self.kit.cell_size(), self.kit.wall_height());
        let ceilings = pieces.iter_mut().filter(|placed| placed.role == Role::Ceiling);
        for ceiling in ceilings.filter(|ceiling| cells.contains(ceiling.cell)) {
            ceiling.translation.y += HOOD * wall;
        }
        let (bottom, top) = (0.985 * self.kit.profile().closed_height, (1.04 + HOOD) * wall);
        let shaft = self.block_of(Form::Shaft, cells.min, bottom, top);
        let shaft = shaft.filter(|_| region.contains(cells.min)).map(|shaft| Placed {
            translation: cells.min.to_world(size).midpoint(cells.max.to_world(size)).with_y(bottom),
            scale: Vec3::new(cells.width() as f32, shaft.scale.y, cells.height() as f32),
            ..shaft
        });
        let offset = |shaft| portal.map_or(shaft, |_| self.clear_of_walls(shaft, portal));
        pieces.extend(shaft.map(offset));
    }
}

fn nearest(region: Region, cell: Cell) -> Cell {
    Cell::new(cell.x.clamp(region.min.x, region.max.x), cell.y.clamp(region.min.y, region.max.y))
}
