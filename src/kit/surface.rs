//! Measures what a bounding box does not show: a piece's colour, and whether things can stand or
//! hang on it. Lengths are fractions of the box, so they hold at any scale.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::appearance::contrast;
use super::fallback::average_color;
use super::fit::stairs::Treads;
use super::{Bounds, Kit, Piece, Role, Tag};

/// The resolution of a wall's depth map, along each side.
const SQUARES: usize = 24;
/// Faces above this fraction of a prop's height are its top. A barrel's lid is below its rim.
const TOP_FROM: f32 = 0.94;
/// The fraction of its footprint that the top must cover for things to stand on it.
const BARE_SHARE: f32 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Surface {
    /// A prop with a bare, level top over this fraction of its width and depth.
    Top(f32),
    /// Depth maps of a wall's front and back. A hole is negative infinity.
    Relief(Box<[[[f32; SQUARES]; SQUARES]; 2]>),
    /// The average colour of a floor.
    Ground(Vec3),
    /// Stairs whose top tread is at this fraction of their height.
    Treads(f32),
    Other,
}

impl Surface {
    pub fn of(piece: &Piece) -> Self {
        let Bounds { min, max } = piece.bounds;
        let triangles = piece.meshes.iter().flat_map(|mesh| mesh.triangles());
        let triangles = triangles.map(|corners| corners.map(|corner| (corner - min) / (max - min)));
        match piece.role {
            _ if piece.role == Role::Stairs || piece.tag == Some(Tag::Stairs) => {
                let treads = Treads::of(&piece.meshes);
                treads.map_or(Self::Other, |treads| Self::Treads(treads.rise.to / max.y))
            }
            Role::Prop => {
                let area: f32 = triangles
                    .filter(|corners| corners.iter().all(|corner| corner.y >= TOP_FROM))
                    .map(|[a, b, c]| (b - a).cross(c - a).y.max(0.0) / 2.0)
                    .sum();
                if area > BARE_SHARE { Self::Top(area.min(1.0).sqrt()) } else { Self::Other }
            }
            Role::Wall | Role::Partition => {
                let mut depths = Box::new([[[f32::NEG_INFINITY; SQUARES]; SQUARES]; 2]);
                for [a, b, c] in triangles {
                    let (from, to) = (a.min(b).min(c), a.max(b).max(c));
                    let (columns, rows) = squares(from.xy(), to.xy());
                    for (face, depth) in depths.iter_mut().zip([to.z, 1.0 - from.z]) {
                        for row in &mut face[rows.clone()] {
                            for square in &mut row[columns.clone()] {
                                // A flat wall's depth is NaN, which `max` turns into 0.
                                *square = square.max(depth.max(0.0));
                            }
                        }
                    }
                }
                Self::Relief(depths)
            }
            Role::Floor => average_color(piece, Vec3::Y).map_or(Self::Other, Self::Ground),
            _ => Self::Other,
        }
    }
}

impl Kit {
    /// The height of the top tread of a prop that is a plain flight.
    pub(crate) fn top_tread(&self, stairs: &Piece) -> Option<f32> {
        match self.surfaces[stairs.id.0 as usize] {
            Surface::Treads(share) => Some(share * stairs.bounds.max.y),
            _ => None,
        }
    }

    /// How much two floors differ in colour: 0 if they are equal, and about 1 for grey and red.
    pub(crate) fn contrast(&self, floors: [&Piece; 2]) -> f32 {
        match floors.map(|floor| &self.surfaces[floor.id.0 as usize]) {
            [Surface::Ground(a), Surface::Ground(b)] => contrast(*a, *b),
            _ => 0.0,
        }
    }

    /// The fraction of a prop's width and depth that is bare, level top, if most of it is.
    pub(crate) fn bare_top(&self, prop: &Piece) -> Option<f32> {
        let Surface::Top(share) = self.surfaces[prop.id.0 as usize] else { return None };
        Some(share)
    }

    /// How far a wall's front, or its back, protrudes from Z = 0 within a rectangle. `None` if
    /// there is a hole in that rectangle.
    pub(crate) fn relief(&self, wall: &Piece, from: Vec2, to: Vec2, is_back: bool) -> Option<f32> {
        let Surface::Relief(depths) = &self.surfaces[wall.id.0 as usize] else { return None };
        let (min, size) = (wall.bounds.min, wall.bounds.size());
        let [from, to] = [from, to].map(|corner| (corner - min.xy()) / size.xy());
        let (columns, rows) = squares(from, to);
        // Only a hole is negative. Positive floats sort as their bits do, which compare faster.
        let furthest = |row: &[f32; SQUARES]| {
            row[columns.clone()].iter().map(|depth| depth.abs().to_bits()).max()
        };
        let max = depths[usize::from(is_back)][rows].iter().filter_map(furthest).max();
        let max = f32::from_bits(max.unwrap_or(0));
        max.is_finite().then(|| max * size.z + if is_back { -wall.bounds.max.z } else { min.z })
    }
}

/// The columns and the rows between two corners.
fn squares(from: Vec2, to: Vec2) -> (Range<usize>, Range<usize>) {
    let last = IVec2::splat(SQUARES as i32 - 1);
    let [from, to] = [from, to].map(|at| (at * SQUARES as f32).as_ivec2().clamp(IVec2::ZERO, last));
    let span = |axis: usize| from[axis] as usize..(to[axis] + 1).max(from[axis]) as usize;
    (span(0), span(1))
}
