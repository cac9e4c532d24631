//! What a piece's box does not tell: its colour, and whether things can stand or hang on it. Measures are
//! shares of the box, so they hold at any scale.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::fallback::average_color;
use super::fit::stairs::Treads;
use super::{Bounds, Kit, Piece, Role, Tag};

/// The squares along each side of a wall's relief.
const SQUARES: usize = 24;
/// The height from which a surface is a prop's top. A barrel's lid lies a little below its rim.
const TOP_FROM: f32 = 0.94;
/// How much of its footprint that must cover for things to stand on it.
const BARE_SHARE: f32 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Surface {
    /// A prop with a bare, level top over this share of its width and depth.
    Top(f32),
    /// How far out each square of a wall's front comes, and of its back. A hole is infinitely far in.
    Relief(Box<[[[f32; SQUARES]; SQUARES]; 2]>),
    /// The colour of a floor, from afar.
    Ground(Vec3),
    /// Stairs whose top tread is at this share of their height.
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
                Treads::of(&piece.meshes).map_or(Self::Other, |it| Self::Treads(it.rise.to / max.y))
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
                            // The depth of a flat wall is not a number.
                            row[columns.clone()]
                                .iter_mut()
                                .for_each(|it| *it = it.max(depth.max(0.0)));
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

    /// How unlike two floors look from afar: 0 if they have one colour, and about 1 for grey and red.
    pub(crate) fn contrast(&self, floors: [&Piece; 2]) -> f32 {
        match floors.map(|floor| &self.surfaces[floor.id.0 as usize]) {
            [Surface::Ground(a), Surface::Ground(b)] => a.distance(*b) / a.midpoint(*b).length(),
            _ => 0.0,
        }
    }

    /// The share of a prop's width and depth that is bare, level top, if most of it is.
    pub(crate) fn bare_top(&self, prop: &Piece) -> Option<f32> {
        let Surface::Top(share) = self.surfaces[prop.id.0 as usize] else { return None };
        Some(share)
    }

    /// How far from Z = 0 a wall stands out between two corners, at its front or else at its back,
    /// unless there is a hole.
    pub(crate) fn relief(&self, wall: &Piece, from: Vec2, to: Vec2, is_back: bool) -> Option<f32> {
        let Surface::Relief(depths) = &self.surfaces[wall.id.0 as usize] else { return None };
        let (min, size) = (wall.bounds.min, wall.bounds.size());
        let [from, to] = [from, to].map(|corner| (corner - min.xy()) / size.xy());
        let (columns, rows) = squares(from, to);
        // A hole is the only negative depth. The bits of the rest are in their order, and quicker to compare.
        let furthest =
            |row: &[f32; SQUARES]| row[columns.clone()].iter().map(|it| it.abs().to_bits()).max();
        let most = depths[usize::from(is_back)][rows].iter().filter_map(furthest).max();
        let most = f32::from_bits(most.unwrap_or(0));
        most.is_finite().then(|| most * size.z + if is_back { -wall.bounds.max.z } else { min.z })
    }
}

/// The columns and the rows between two corners.
fn squares(from: Vec2, to: Vec2) -> (Range<usize>, Range<usize>) {
    let last = IVec2::splat(SQUARES as i32 - 1);
    let [from, to] = [from, to].map(|at| (at * SQUARES as f32).as_ivec2().clamp(IVec2::ZERO, last));
    let span = |axis: usize| from[axis] as usize..(to[axis] + 1).max(from[axis]) as usize;
    (span(0), span(1))
}
