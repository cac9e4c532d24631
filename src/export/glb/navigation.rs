//! The navigation mesh of a level, with the stairs that stand on it.

use std::collections::BTreeSet;

use glam::Vec3;

use crate::assembly::{Collider, ColliderKind, Slant};
use crate::kit::{Bounds, Kit};
use crate::layout::{Cell, Facing, Layout, Region, Slope};

/// How far it keeps from the sides of a cell that are closed, in cells.
const CLEARANCE: f32 = 0.3;

#[derive(Default)]
pub(super) struct Quads {
    pub positions: Vec<Vec3>,
    pub indices: Vec<u32>,
}

impl Quads {
    fn add(&mut self, quad: [u32; 4]) {
        self.indices.extend(triangles(quad));
    }

    /// A strip up a flight, from the edge of one landing's square to that of the other's.
    fn add_ramp(&mut self, slant: Slant, size: f32) {
        let to_square = slant.up.to_world() * CLEARANCE * size;
        let across = slant.up.right().to_world() * (0.5 - CLEARANCE) * size;
        let first = self.positions.len() as u32;
        for point in [slant.foot - to_square, slant.foot, slant.at(1.0), slant.at(1.0) + to_square]
        {
            self.positions.extend([point - across, point + across]);
        }
        (0..3).map(|nth| first + 2 * nth).for_each(|it| self.add([it, it + 1, it + 3, it + 2]));
    }
}

pub(super) fn triangles([a, b, c, d]: [u32; 4]) -> [u32; 6] {
    [a, b, c, a, c, d]
}

/// The cells in whose walkable middle a prop stands.
fn under_props(colliders: &[Collider], size: f32) -> BTreeSet<Cell> {
    let props = colliders.iter().filter(|collider| collider.kind == ColliderKind::Prop);
    let covered = |&Collider { bounds: Bounds { min, max }, .. }: &Collider| {
        let reach = 0.5 - CLEARANCE;
        let (min, max) =
            ((min / size - reach).ceil().as_ivec3(), (max / size + reach).floor().as_ivec3());
        Region { min: Cell::new(min.x, min.z), max: Cell::new(max.x, max.z) }.cells()
    };
    props.flat_map(covered).collect()
}

/// A square in the middle of each free cell, a strip across each way between two, and a square
/// between any four. They share whole edges, which is how Godot knows that they connect.
pub(super) fn navigation(
    layout: &Layout,
    kit: &Kit,
    region: Region,
    colliders: &[Collider],
) -> Quads {
    let size = kit.cell_size();
    let blocked = under_props(colliders, size);
    let is_free = |&cell: &Cell| {
        !layout.is_flight(cell) && (!blocked.contains(&cell) || layout.is_landing(cell))
    };
    let free: Vec<_> = layout.floor_in(region).filter(is_free).collect();
    // Each has four vertices: north-west, south-west, south-east, north-east. This finds the first.
    let across = |cell: Cell, facing| {
        let nth = free.binary_search(&cell.step(facing)).ok();
        nth.filter(|_| layout.is_way(cell.side(facing))).map(|nth| 4 * nth as u32)
    };
    let mut quads = Quads::default();
    for &cell in &free {
        let here = quads.positions.len() as u32;
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
        let middle = layout.position_of(cell, kit);
        let corner = |(x, z)| middle + Vec3::new(x, 0.0, z) * (0.5 - CLEARANCE) * size;
        quads.positions.extend(corners.map(corner));
        quads.add([here, here + 1, here + 2, here + 3]);
        let [west, north] = [Facing::West, Facing::North].map(|facing| across(cell, facing));
        west.inspect(|west| quads.add([west + 3, west + 2, here + 1, here]));
        north.inspect(|north| quads.add([north + 1, here, here + 3, north + 2]));
        if let (Some(west), Some(north)) = (west, north)
            && layout.is_way(cell.step(Facing::West).side(Facing::North))
            && let Some(north_west) = across(cell.step(Facing::North), Facing::West)
        {
            quads.add([north_west + 2, west + 3, here, north + 1]);
        }
    }
    let climbing = layout.flights().iter().filter(|it| it.is_joined && it.slope == Slope::Up);
    for &flight in climbing.filter(|flight| region.contains(flight.landing)) {
        quads.add_ramp(Slant::of(flight, kit), size);
    }
    quads
}
