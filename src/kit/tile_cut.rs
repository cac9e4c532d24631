//! Cuts floor, ceiling and water tiles to slanted walls and shores.

use glam::{I8Vec2, IVec2, Vec2, Vec3, Vec3Swizzles};

use super::Mesh;
use super::cut::{hull, split, without_cell_sides};
use super::solid::clip;
use crate::layout::{Facing, Shift, Wedge};

/// From the centre of a tile to its side, in the steps of a [`Shift`].
const HALF: i32 = Shift::STEPS / 2;
/// Lengths and areas under this, in cells, are rounding errors.
const ROUNDING: f32 = 1e-5;
/// A face that is within this many cells of a cut lies in it.
const IN_PLANE: f32 = 2e-4;

/// The part of a tile that a slanted wall or a shore leaves. Equal cuts of one piece give equal
/// meshes, so a cut and a piece's id together can be the key of a cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cut([Quarter; 4]);

/// What is left of one quarter of a tile. Only the walls at its own corner can cross it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Quarter {
    Whole,
    Empty,
    /// The fields of a [`Wedge`], with the apex measured from the tile's centre.
    Wedge {
        apex: [i8; 2],
        rays: [[i8; 2]; 2],
    },
}

impl Cut {
    pub(crate) const WHOLE: Self = Self([Quarter::Whole; 4]);
    pub(crate) const EMPTY: Self = Self([Quarter::Empty; 4]);

    /// This cut, with `wedge` as all that is left at the corner that the side `facing` ends in.
    pub(crate) fn with(mut self, facing: Facing, wedge: Wedge) -> Self {
        let corner = corner_of(facing);
        let wedge = Wedge { apex: wedge.apex + corner, ..wedge };
        let small = |steps: IVec2| steps.as_i8vec2().to_array();
        self.0[facing as usize] = if wedge.rays.iter().any(|&ray| crosses(wedge.apex, ray, corner))
        {
            Quarter::Wedge { apex: small(wedge.apex), rays: wedge.rays.map(small) }
        } else if wedge.contains(corner / 2) {
            Quarter::Whole
        } else {
            Quarter::Empty
        };
        self
    }

    /// What is left of `mesh`, which is one of the meshes of a tile. It may have no triangles.
    pub fn apply(&self, mesh: &Mesh, cell_size: f32) -> Mesh {
        let mut left = mesh.with_triangles(&[]);
        // The sides of a tile could z-fight: those of a bulge with a wall's face, and double-sided
        // ones, which are seen through the cut, with the next tile's.
        let is_bulge = self.0.iter().filter(|&&quarter| quarter != Quarter::Empty).count() == 1;
        let is_open = is_bulge || mesh.material.double_sided;
        let bare =
            is_open.then(|| without_cell_sides(vec![mesh.clone()], cell_size).pop()).flatten();
        let mesh = bare.as_ref().unwrap_or(mesh);
        for polygon in self.polygons() {
            // The tile's own sides are not cut, since its model may reach a little past them.
            let is_a_side = |a: Vec2, b: Vec2| (a + b).abs().max_element() > 1.0 - ROUNDING;
            let cuts = edges(&polygon).filter(|&(a, b)| !is_a_side(a, b));
            let planes = Vec::from_iter(cuts.map(|(a, b)| {
                let inward = (b - a).perp().normalize();
                (Vec3::new(inward.x, 0.0, inward.y), inward.dot(a) * cell_size)
            }));
            left.append(inside(mesh, &planes, IN_PLANE * cell_size));
        }
        left.welded()
    }

    /// What is left, as a few convex polygons. They are clockwise, and in cells from the centre.
    pub(crate) fn polygons(&self) -> Vec<Vec<Vec2>> {
        let parts =
            Facing::ALL.into_iter().flat_map(|facing| self.0[facing as usize].parts(facing));
        let mut parts = Vec::from_iter(parts.filter(|part| area(part) > ROUNDING));
        let joined = |parts: &[&Vec<Vec2>]| {
            let all = hull(parts.iter().copied().flatten().copied().collect());
            let spare = area(&all) - parts.iter().map(|part| area(part)).sum::<f32>();
            (spare < ROUNDING).then(|| without_straight_corners(all))
        };
        let mut polygons = Vec::<Vec<Vec2>>::new();
        if let Some(convex) = joined(&Vec::from_iter(&parts)) {
            parts = vec![convex];
        }
        while let Some(part) = parts.pop() {
            let with = |(nth, other)| Some((nth, joined(&[&part, other])?));
            match polygons.iter().enumerate().find_map(with) {
                Some((nth, larger)) => {
                    polygons.remove(nth);
                    parts.push(larger);
                }
                None => polygons.push(without_straight_corners(hull(part))),
            }
        }
        polygons.retain(|polygon| polygon.len() > 2);
        polygons
    }
}

impl Quarter {
    /// Its convex parts, when it is at the corner that the side `facing` ends in.
    fn parts(self, facing: Facing) -> Vec<Vec<Vec2>> {
        let in_cells = |steps: [i8; 2]| I8Vec2::from(steps).as_vec2() / Shift::STEPS as f32;
        let corner = corner_of(facing).as_vec2() / Shift::STEPS as f32;
        let whole = vec![Vec2::ZERO, corner.with_y(0.0), corner, corner.with_x(0.0)];
        let (apex, [first, second]) = match self {
            Self::Whole => return vec![whole],
            Self::Empty => return Vec::new(),
            Self::Wedge { apex, rays } => (in_cells(apex), rays.map(in_cells)),
        };
        let clockwise_of = |polygon: &[Vec2], ray: Vec2| {
            let points = Vec::from_iter(polygon.iter().map(|point| point.extend(0.0)));
            let left = clip(&points, |point| ray.perp_dot(point.xy() - apex));
            Vec::from_iter(left.into_iter().map(Vec3::truncate))
        };
        if first.perp_dot(second) >= 0.0 {
            vec![clockwise_of(&clockwise_of(&whole, first), -second)]
        } else {
            let rest = clockwise_of(&clockwise_of(&whole, -first), -second);
            vec![clockwise_of(&whole, first), rest]
        }
    }
}

/// The corner that a tile's side ends in, in steps from its centre.
fn corner_of(facing: Facing) -> IVec2 {
    (IVec2::from(facing.delta()) + IVec2::from(facing.right().delta())) * HALF
}

/// Whether a ray passes through the inside of the square between the origin and `corner`.
fn crosses(from: IVec2, ray: IVec2, corner: IVec2) -> bool {
    let (min, max) = (corner.min(IVec2::ZERO), corner.max(IVec2::ZERO));
    let sides = [min, max, min.with_x(max.x), min.with_y(max.y)].map(|at| ray.perp_dot(at - from));
    let is_past =
        ray.cmpgt(IVec2::ZERO) & from.cmpge(max) | ray.cmplt(IVec2::ZERO) & from.cmple(min);
    !is_past.any() && sides.iter().any(|&side| side > 0) && sides.iter().any(|&side| side < 0)
}

/// The part of `mesh` that is in front of all `planes`. Each is a normal, and a distance along it.
/// A face within `thickness` of one is left out, or the parts on both sides would have it.
fn inside(mesh: &Mesh, planes: &[(Vec3, f32)], thickness: f32) -> Mesh {
    let is_behind = |index: &u32, (normal, distance): (Vec3, f32)| {
        mesh.positions[*index as usize].dot(normal) < distance + thickness
    };
    let triangles = mesh.indices.as_chunks::<3>().0.iter();
    let is_lost = |corners: &&[u32; 3]| {
        planes.iter().any(|&plane| corners.iter().all(|corner| is_behind(corner, plane)))
    };
    let kept = Vec::from_iter(triangles.filter(|corners| !is_lost(corners)).flatten().copied());
    let cut = |part: Mesh, &(normal, distance): &(Vec3, f32)| {
        split(&[part], normal, distance).1.remove(0)
    };
    planes.iter().fold(mesh.with_triangles(&kept), cut)
}

fn edges(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

fn area(polygon: &[Vec2]) -> f32 {
    edges(polygon).map(|(a, b)| a.perp_dot(b)).sum::<f32>().abs() / 2.0
}

fn without_straight_corners(mut polygon: Vec<Vec2>) -> Vec<Vec2> {
    let is_straight = |polygon: &[Vec2], nth: usize| {
        let [a, b, c] = [polygon.len() - 1, 0, 1].map(|on| polygon[(nth + on) % polygon.len()]);
        (b - a).perp_dot(c - b) < ROUNDING
    };
    while let Some(nth) = (0..polygon.len()).find(|&nth| is_straight(&polygon, nth)) {
        polygon.remove(nth);
    }
    polygon
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::kit::fallback::cuboid;

    #[test]
    fn the_two_sides_of_any_bend_share_a_tile_between_them() {
        let tile =
            cuboid(&Default::default(), Vec3::new(-1.0, -0.1, -1.0), Vec3::new(1.0, 0.0, 1.0));
        let top = |cut: Cut| -> f32 {
            let left = cut.apply(&tile, 2.0);
            left.triangles().map(|[a, b, c]| (b - a).cross(c - a).y.max(0.0) / 2.0).sum()
        };
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for facing in Facing::ALL.into_iter().cycle().take(200) {
            let mut shift = || IVec2::from([(); 2].map(|()| rng.random_range(-12..=12)));
            let apex = shift();
            let [first, second] =
                [IVec2::X, IVec2::Y].map(|way| way * Shift::STEPS + shift() - apex);
            let near = Cut::WHOLE.with(facing, Wedge { apex, rays: [first, second] });
            let far = Cut::EMPTY.with(facing, Wedge { apex, rays: [second, first] });
            assert!((top(near) + top(far) - 4.0).abs() < 1e-3, "{near:?}");
        }
    }
}
