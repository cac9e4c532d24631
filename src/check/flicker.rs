//! Finds z-fighting: visible faces of two pieces that lie in one plane.

use std::iter::once_with;
use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec3A};

use super::finding::name;
use super::probe::Probe;
use super::scene::{GateState, KitSolids, PlacedSolid, Pose, Scene};
use super::{Finding, FindingKind, advice};
use crate::kit::cache::Cache;
use crate::kit::solid::{Faces, Ray, Solid, Triangle, clip, edges};
use crate::kit::{Bounds, Kit, Role};

/// Faces nearer to each other than this many cells are in one plane.
const MIN_DISTANCE: f32 = 1.5e-4;
/// A face this near to a side of its solid's bounding box may be in that side's plane, once scaled.
const SKIN: f32 = 10.0 * MIN_DISTANCE;
/// The smallest noticeable area, in square cells: a square a fiftieth of a cell wide.
const MIN_AREA: f32 = 4e-4;
/// A strip narrower than this many cells is not noticeable, however long. Two pieces in a row
/// overlap by that much when they are offset differently against z-fighting.
const HAIRLINE: f32 = 1e-3;
/// How many directions each facet is looked at from.
const RAYS_PER_FACET: usize = 4;

pub(super) struct Flicker {
    shared: Cache<[Pose; 2], Option<Arc<SharedSurface>>>,
    /// For each solid of each piece, whether it [is drawn inward](is_drawn_inward).
    drawn_inward: Vec<Vec<bool>>,
}

/// The surface that two solids share, as small facets.
struct SharedSurface {
    /// Each facet's area.
    areas: Vec<f32>,
    /// [`RAYS_PER_FACET`] rays out from each facet, to test whether it can be seen.
    probe: Probe,
    bounds: Bounds,
}

struct Facet {
    middle: Vec3,
    normal: Vec3,
    area: f32,
}

impl Flicker {
    pub fn new(solids: &KitSolids) -> Self {
        let (kit, skin) = (&solids.kit, SKIN * solids.kit.cell_size());
        let of_piece =
            |id| solids.of(id).iter().map(|solid| is_drawn_inward(solid, skin)).collect();
        let drawn_inward = kit.pieces().iter().map(|piece| of_piece(piece.id)).collect();
        Self { shared: Cache::default(), drawn_inward }
    }

    pub fn audit(&self, scene: &Scene, findings: &mut Vec<Finding>) {
        let slack = Vec3::splat(MIN_DISTANCE * scene.kit.cell_size());
        for part in scene.own() {
            // `for_each` is faster than a `for` loop over this nested iterator.
            scene.near_and_before(part.bounds.grown(slack), part).for_each(|other| {
                let pair = [part, other];
                if self.may_flicker(pair, slack.x) && self.flickers(scene, pair) {
                    findings.push(finding(pair, scene.kit));
                }
            });
        }
    }

    /// The broad phase: whether two parts are of different pieces, are ever present together, and
    /// have boxes that overlap enough.
    fn may_flicker(&self, [part, other]: [&PlacedSolid; 2], slack: f32) -> bool {
        let is_inward =
            |part: &PlacedSolid| self.drawn_inward[part.placed.piece.0 as usize][part.index];
        // Where boxes only touch, faces that are drawn outward are back to back.
        let needed = || if is_inward(part) || is_inward(other) { 2 } else { 3 };
        dimensions_shared(part.bounds, other.bounds, slack) >= needed()
            && part.placed != other.placed
            && part.when.is_none_or(|gates| other.is_there(gates))
    }

    fn flickers(&self, scene: &Scene, pair: [&PlacedSolid; 2]) -> bool {
        let frame = pair[0].frame();
        let to_frame = frame.inverse();
        let compute = |places: [Affine3A; 2]| {
            let solids = [0, 1].map(|nth| (pair[nth].solid, places[nth]));
            SharedSurface::of(solids, -frame.translation.y, scene.kit).map(Arc::new)
        };
        // Props stand anywhere, so caching their poses would only use memory.
        let is_fixed = |part: &PlacedSolid| part.is_shell() || part.placed.facing.is_some();
        let recurs = pair.iter().all(|part| is_fixed(part) && !part.is_one_off());
        let shared = if recurs {
            let poses = pair.map(|part| scene.pose(part, to_frame));
            self.shared.get(poses, || compute(poses.map(|pose| scene.transform_of(pose))))
        } else {
            compute(pair.map(|part| to_frame * part.transform))
        };
        let Some(shared) = shared else { return false };
        let gates = pair[0].when.or(pair[1].when).unwrap_or(GateState::Open);
        let hides = |part: &PlacedSolid| part.is_shell() && part.is_there(gates);
        let close_by = once_with(|| scene.near(shared.bounds.transformed(frame)));
        let close_by = close_by.flatten().filter(|part| hides(part));
        let escaping = shared.probe.escaping(scene, frame, pair.into_iter().chain(close_by), hides);
        let is_seen = |facet: usize| {
            (0..RAYS_PER_FACET).any(|look| escaping.contains(facet * RAYS_PER_FACET + look))
        };
        let seen = (0..).zip(&shared.areas).filter(|&(facet, _)| is_seen(facet));
        escaping.count() > 0
            && seen.map(|(_, area)| area).sum::<f32>() > MIN_AREA * scene.kit.cell_size().powi(2)
    }
}

/// How many dimensions two touching boxes share: 3 for a volume, 2 for a face, fewer for an edge.
fn dimensions_shared(a: Bounds, b: Bounds, slack: f32) -> u32 {
    let [a_min, a_max, b_min, b_max] = [a.min, a.max, b.min, b.max].map(Vec3A::from);
    let is_long = (a_max.min(b_max) - a_min.max(b_min)).cmpgt(Vec3A::splat(slack));
    <[bool; 3]>::from(is_long).into_iter().map(u32::from).sum()
}

/// Whether a face lies within `skin` of a side of the solid's box, and is drawn from the inside.
fn is_drawn_inward(solid: &Solid, skin: f32) -> bool {
    let Some(all) = solid.bounds() else { return false };
    solid.near(all).any(|face| {
        let (own, Some(normal)) = (face.bounds(), face.normal()) else { return false };
        let axis = normal.abs().max_position();
        let is_drawn = |toward: f32| face.double_sided || normal[axis] * toward > 0.0;
        own.max[axis] - all.min[axis] < skin && is_drawn(1.0)
            || all.max[axis] - own.min[axis] < skin && is_drawn(-1.0)
    })
}

impl SharedSurface {
    /// The shared surface, if it is large enough to notice. `ground` is the height of the floor's
    /// top, in the frame that the solids are placed in.
    fn of(solids: [(&Solid, Affine3A); 2], ground: f32, kit: &Kit) -> Option<Self> {
        let size = kit.cell_size();
        // Nobody looks from below the floor.
        let faces_ground =
            |normal: Vec3, height| normal.y < -0.9 && height < ground + 0.01 * kit.wall_height();
        let mut facets = facets(solids, MIN_DISTANCE * size, faces_ground);
        facets.retain(|facet| {
            !faces_ground(facet.normal, facet.middle.y)
                && facet.area > 1e-3 * MIN_AREA * size * size
        });
        if facets.iter().map(|facet| facet.area).sum::<f32>() <= MIN_AREA * size * size {
            return None;
        }
        let bounds = Bounds::around(facets.iter().map(|facet| facet.middle))?;
        let is_hairline = |axis: usize| {
            bounds.size()[axis] < HAIRLINE * size
                && facets.iter().all(|facet| facet.normal[axis].abs() < 0.5)
        };
        if (0..3).any(is_hairline) {
            return None;
        }
        let length = 1.5 * size.max(kit.wall_height());
        let looks = facets.iter().flat_map(|facet| {
            // Slanted, so that no ray runs along the inside of a hollow wall and out of its end.
            let (u, v) = facet.normal.any_orthonormal_pair();
            let from = facet.middle + facet.normal * 3.0 * MIN_DISTANCE * size;
            let slants: [_; RAYS_PER_FACET] = [u + 0.6 * v, v - 0.6 * u, -u - 0.6 * v, 0.6 * u - v];
            slants.map(|slant| {
                let mut along = (facet.normal + 0.7 * slant).normalize();
                if facet.normal.y > -0.5 {
                    along.y = along.y.abs();
                }
                Ray::new(from, along * length)
            })
        });
        Some(Self {
            probe: Probe::new(Faces::All, looks),
            areas: facets.iter().map(|facet| facet.area).collect(),
            bounds,
        })
    }
}

/// Where faces of the two solids lie in one plane and are drawn from the same side.
fn facets(
    [(a, place_a), (b, place_b)]: [(&Solid, Affine3A); 2],
    apart: f32,
    is_unseen: impl Fn(Vec3, f32) -> bool,
) -> Vec<Facet> {
    let (to_a, to_b, slack) = (place_a.inverse(), place_b.inverse(), Vec3::splat(apart));
    let Some(around_b) = b.bounds() else { return Vec::new() };
    let (b_in_frame, mut facets) = (around_b.transformed(place_b), Vec::new());
    for first in a.near(around_b.transformed(to_a * place_b).grown(slack)) {
        let first = first.transformed(place_a);
        if dimensions_shared(first.bounds(), b_in_frame, apart) < 2 {
            continue;
        }
        let Some(normal) = first.normal() else { continue };
        if !first.double_sided && is_unseen(normal, first.bounds().max.y) {
            continue;
        }
        for second in b.near(first.transformed(to_b).bounds().grown(slack)) {
            let height =
                |&corner| (place_b.transform_point3(corner) - first.corners[0]).dot(normal);
            if !second.corners.iter().all(|corner| height(corner).abs() < apart) {
                continue;
            }
            let second = second.transformed(place_b);
            let Some(other) = second.normal() else { continue };
            let draws =
                |face: &Triangle, own: Vec3, side: Vec3| face.double_sided || own.dot(side) > 0.0;
            let sides = [normal, -normal].into_iter();
            for side in
                sides.filter(|&side| draws(&first, normal, side) && draws(&second, other, side))
            {
                facets.extend(fan(&common_part(&first, normal, &second), side));
            }
        }
    }
    facets
}

fn common_part(first: &Triangle, normal: Vec3, second: &Triangle) -> Vec<Vec3> {
    edges(&first.corners).fold(second.corners.to_vec(), |polygon, (from, to)| {
        clip(&polygon, |point| (to - from).cross(point - from).dot(normal))
    })
}

/// A convex polygon as a fan of triangles around its middle, since only part of it may be visible.
fn fan(polygon: &[Vec3], normal: Vec3) -> impl Iterator<Item = Facet> {
    let hub = polygon.iter().sum::<Vec3>() / polygon.len() as f32;
    edges(polygon).map(move |(a, b)| Facet {
        middle: (hub + a + b) / 3.0,
        normal,
        area: (a - hub).cross(b - hub).length() / 2.0,
    })
}

fn finding([part, other]: [&PlacedSolid; 2], kit: &Kit) -> Finding {
    let piece = kit.piece(part.placed.piece);
    let spans_cell = matches!(piece.role, Role::Floor | Role::Wall | Role::Gate | Role::Ceiling);
    let sides = part.placed.facing.zip(other.placed.facing).filter(|_| spans_cell);
    let is_joint = other.is_shell() && sides.is_some_and(|(a, b)| a == b.left() || a == b.right());
    let post = kit.in_role(Role::Post).next().filter(|_| is_joint);
    let advice = match (advice::fit_to_cell(piece, kit).filter(|_| spans_cell), post) {
        (Some(change), _) => advice::edit(piece, &change),
        (None, Some(post)) => advice::refit(post, kit),
        (None, None) => advice::shift(piece, Vec3::splat(0.002 * kit.cell_size())),
    };
    let fault = format!("shares a plane with {}, so they would flicker", name(&other.placed, kit));
    Finding::new(FindingKind::CoplanarOverlap, &part.placed, kit, fault, advice)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::Mesh;

    #[test]
    fn a_sheet_may_flicker_on_what_it_only_touches_but_a_closed_solid_may_not() {
        let is_inward = |indices: &[u32]| {
            let positions = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
            let mesh = Mesh { positions, indices: indices.into(), ..Mesh::default() };
            is_drawn_inward(&Solid::new(&[mesh]), SKIN)
        };
        let (sides, base, base_from_above) = ([0, 2, 1, 0, 3, 2, 1, 2, 3], [0, 1, 3], [0, 3, 1]);
        assert!(!is_inward(&[&sides[..], &base].concat()));
        assert!(is_inward(&[&sides[..], &base_from_above].concat()));
        assert!(is_inward(&base) && is_inward(&base_from_above));
    }
}
