//! Offsets against z-fighting where pieces meet at a slant. The angle may be any, so the bevel of one
//! slab can fall in the face of the next. Such a joint is found by measuring, and one piece gives way.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use glam::{Affine3A, Vec3, Vec3A};

use super::space::to_world;
use super::z_fighting::MIN_DISTANCE;
use super::{Anchor, Placed, Shell};
use crate::kit::{Bounds, Facets, Kit, Role};
use crate::layout::{Cell, Side, Vertex};

/// How far a slab is tried down and forward, in multiples of its [sinking](Shell::sinking). The two
/// are never equal, or a bevel of 45 degrees would stay in its plane.
const MOVES: [[f32; 2]; 5] = [[0.0, 0.0], [0.0, 1.9], [0.7, 0.0], [0.7, 2.6], [1.3, 3.3]];
/// How many slabs away one looks for those that have given way themselves.
const LOOK_BACK: u8 = 1;
/// The scales that a post is tried at.
const WIDER: [f32; 5] = [1.0, 1.005, 1.01, 1.015, 1.02];
/// The cosine of the largest angle at which a narrow face still lies in another's plane.
const NEARLY_PARALLEL: f32 = 0.998;

/// One end of a placed piece.
struct End<'a> {
    transform: Affine3A,
    /// Its faces, each with its normal in the world.
    facets: Vec<(Vec3A, &'a Facets)>,
}

impl Shell<'_> {
    /// Moves a slab or a joint out of the planes of the pieces that it meets at a slant.
    pub(super) fn clear_of_slants(&self, placed: Placed) -> Placed {
        self.cleared(placed, LOOK_BACK)
    }

    /// Moves a slab of an upper course out of the planes of the slanted slab that it stands on.
    pub(super) fn clear_of_slab_below(&self, upper: Placed) -> Placed {
        let Some(edge) = upper.side().filter(|&edge| self.is_bent(edge)) else { return upper };
        let is_on_one = self.level.has_wall(edge);
        let below = is_on_one.then(|| self.wall(edge)).flatten().map(|it| self.clear_of_slants(it));
        let others = below.into_iter().flat_map(|below| self.at_both_ends(below, edge));
        self.clearest(self.moves(upper, edge), &Vec::from_iter(others))
    }

    /// Moves the footings among `pieces` out of the planes of those that they meet at a slant, and of
    /// the walls on them all.
    pub(super) fn clear_slanted_footings(&self, pieces: &mut [Placed]) {
        let bent = |placed: &Placed| {
            let is_slab = matches!(placed.role, Role::Wall | Role::Riser);
            placed.side().filter(|&edge| is_slab && self.is_bent(edge) && self.level.has_wall(edge))
        };
        let mut at_vertex = HashMap::<Cell, Vec<Placed>, FixedState>::default();
        for (edge, placed) in pieces.iter().filter_map(|placed| Some((bent(placed)?, *placed))) {
            for end in Vertex::at_ends_of(edge) {
                at_vertex.entry(end.south_east()).or_default().push(placed);
            }
        }
        for footing in pieces.iter_mut().filter(|placed| placed.role == Role::Riser) {
            let Some(edge) = bent(footing) else { continue };
            let stays = |other: &&Placed| {
                let is_sunk_less = |side| self.sinking(side) < self.sinking(edge);
                other.role == Role::Wall || other.side().is_some_and(is_sunk_less)
            };
            let others = Vertex::at_ends_of(edge).into_iter().flat_map(|end| {
                let others = at_vertex[&end.south_east()].iter().filter(stays);
                others.map(move |&other| self.meeting(other, end))
            });
            *footing = self.clearest(self.moves(*footing, edge), &Vec::from_iter(others));
        }
    }

    fn cleared(&self, placed: Placed, look_back: u8) -> Placed {
        let as_cleared =
            |slab| look_back.checked_sub(1).map_or(slab, |less| self.cleared(slab, less));
        match placed.anchor {
            Anchor::Wall(edge) if self.is_bent(edge) => {
                // It gives way to slabs that are sunk less, and to joints that do not give way.
                let step = self.sinking(edge);
                // Slabs in one line only touch.
                let overlaps = |slab: &Placed| slab.yaw != placed.yaw;
                let beside = Vertex::at_ends_of(edge).into_iter().flat_map(|end| {
                    let is_square = !self.outline.is_bent(end);
                    let joint = is_square.then(|| self.joint(end.as_owned(self.level))).flatten();
                    let slabs = self.slabs_at(end, move |arm| self.sinking(arm) < step);
                    slabs
                        .filter(overlaps)
                        .map(as_cleared)
                        .chain(joint)
                        .map(move |other| self.meeting(other, end))
                });
                // A cave's wall is stretched, so any of its ledges may be level with these.
                let tiles = (placed.scale.y > 1.0)
                    .then(|| [self.ceiling(edge.cell), self.water(edge.cell)]);
                let tiles = tiles.into_iter().flatten().flatten();
                let others = beside.chain(tiles.flat_map(|tile| self.at_both_ends(tile, edge)));
                self.clearest(self.moves(placed, edge), &Vec::from_iter(others))
            }
            Anchor::Vertex(cell) if self.outline.is_bent(Vertex::north_west_of(cell)) => {
                let vertex = Vertex::north_west_of(cell);
                let slabs = self.slabs_at(vertex, |_| true);
                let others = slabs.map(|slab| self.meeting(self.clear_of_slants(slab), vertex));
                let wider = |by: f32| Placed {
                    scale: placed.scale * Vec3::new(by, by.sqrt(), by),
                    ..placed
                };
                self.clearest(WIDER.map(wider), &Vec::from_iter(others))
            }
            _ => placed,
        }
    }

    fn moves(&self, slab: Placed, edge: Side) -> [Placed; 5] {
        MOVES.map(|[down, forward]| {
            let shift = slab.rotation() * Vec3::new(0.0, -down, forward) * self.sinking(edge);
            Placed { translation: slab.translation + shift, ..slab }
        })
    }

    /// The end of `other` that is at `vertex`, and where that is.
    fn meeting(&self, other: Placed, vertex: Vertex) -> (End<'_>, Vec3) {
        let at = to_world(self.outline.point(vertex), self.kit.cell_size());
        (End::of(&other, at, self.kit), at)
    }

    fn at_both_ends(&self, other: Placed, edge: Side) -> [(End<'_>, Vec3); 2] {
        Vertex::at_ends_of(edge).map(|end| self.meeting(other, end))
    }

    fn slabs_at(
        &self,
        vertex: Vertex,
        is_wanted: impl Fn(Side) -> bool,
    ) -> impl Iterator<Item = Placed> {
        let arms = vertex.arms().into_iter();
        let walls = arms.filter(move |&arm| self.level.has_wall(arm) && is_wanted(arm));
        let from_floor =
            |arm: Side| if self.level.is_floor(arm.cell) { arm } else { arm.flipped() };
        walls.filter_map(move |arm| self.wall(from_floor(arm)))
    }

    /// The first of `tries` that shares the least area with `others`, each of which it meets at a point.
    fn clearest(&self, tries: [Placed; 5], others: &[(End, Vec3)]) -> Placed {
        let (apart, mut best) = (MIN_DISTANCE * self.kit.cell_size(), (f32::MAX, tries[0]));
        for own in tries {
            let shared =
                |(other, at): &(End, Vec3)| End::of(&own, *at, self.kit).shared(other, apart);
            match others.iter().map(shared).sum() {
                0.0 => return own,
                area if area < best.0 => best = (area, own),
                _ => {}
            }
        }
        best.1
    }
}

impl<'a> End<'a> {
    /// The end of `placed` that is toward `point`.
    fn of(placed: &Placed, point: Vec3, kit: &'a Kit) -> Self {
        let transform = placed.transform();
        let is_right = transform.x_axis.dot((point - placed.translation).into()) > 0.0;
        let for_normals = transform.matrix3.inverse().transpose();
        let facets = kit.facets(placed.piece)[usize::from(is_right)].iter();
        let facets = facets.map(|facets| ((for_normals * facets.normal).normalize(), facets));
        Self { transform, facets: facets.collect() }
    }

    /// Roughly the area of the triangles that touch one of `other`'s and lie in its plane.
    fn shared(&self, other: &Self, apart: f32) -> f32 {
        let (mut area, mut near) = (0.0, Vec::new());
        for (normal, own) in &self.facets {
            let alike = other.facets.iter().filter(|theirs| normal.dot(theirs.0) > NEARLY_PARALLEL);
            near.clear();
            near.extend(alike.flat_map(|theirs| other.triangles(theirs.1)).map(|b| (b, box_of(b))));
            let Some(all) = near.iter().map(|b| b.1).reduce(Bounds::union) else { continue };
            for a in self.triangles(own) {
                let reach = box_of(a).grown(Vec3::splat(apart));
                if reach.touches(all) {
                    let touching = near.iter().filter(|b| reach.touches(b.1)).map(|b| b.0);
                    let flat = touching.filter(|&b| lies_in(a, b, apart) || lies_in(b, a, apart));
                    area += flat.map(|b| across(a).length().min(across(b).length())).sum::<f32>();
                }
            }
        }
        area
    }

    fn triangles(&self, facets: &Facets) -> impl Iterator<Item = [Vec3; 3]> {
        let in_world = |corners: &[Vec3; 3]| corners.map(|at| self.transform.transform_point3(at));
        facets.triangles.iter().map(in_world)
    }
}

/// The normal of a triangle, as long as the triangle is large.
fn across([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}

/// Whether all of `corners` are within `apart` of the plane of `triangle`.
fn lies_in(corners: [Vec3; 3], triangle: [Vec3; 3], apart: f32) -> bool {
    let normal = across(triangle).normalize();
    corners.iter().all(|&corner| (corner - triangle[0]).dot(normal).abs() < apart)
}

fn box_of([a, b, c]: [Vec3; 3]) -> Bounds {
    Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
}
