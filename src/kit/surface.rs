//! What a piece's box does not tell: its colour, and whether things can stand or hang on it. Measures are
//! shares of the box, so they hold at any scale.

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
    Relief(Box<[[[f32; 2]; SQUARES]; SQUARES]>),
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
                let mut depths = Box::new([[[f32::NEG_INFINITY; 2]; SQUARES]; SQUARES]);
                for [a, b, c] in triangles {
                    let (from, to) = (a.min(b).min(c), a.max(b).max(c));
                    for (x, y) in squares(from.xy(), to.xy()) {
                        // The depth of a flat wall is not a number.
                        let [front, back] = depths[y][x];
                        depths[y][x] =
                            [front.max(to.z.max(0.0)), back.max((1.0 - from.z).max(0.0))];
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
        let mut depths = squares(from, to).map(|(x, y)| depths[y][x][usize::from(is_back)]);
        let most =
            depths.try_fold(0.0, |most, depth| depth.is_finite().then(|| depth.max(most)))?;
        Some(most * size.z + if is_back { -wall.bounds.max.z } else { min.z })
    }
}

fn squares(from: Vec2, to: Vec2) -> impl Iterator<Item = (usize, usize)> {
    let last = IVec2::splat(SQUARES as i32 - 1);
    let [from, to] = [from, to].map(|at| (at * SQUARES as f32).as_ivec2().clamp(IVec2::ZERO, last));
    (from.y..=to.y).flat_map(move |y| (from.x..=to.x).map(move |x| (x as usize, y as usize)))
}
