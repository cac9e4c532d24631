//! Checks for holes, by casting rays from each floor cell at its floor, walls, corners and ceiling.
//!
//! The rays for a wall are in its slab's space: X runs along the side, and the floor cell is at +Z.

use std::f32::consts::FRAC_PI_4;

use glam::{Affine3A, Quat, Vec3};

use super::probe::Probe;
use super::scene::{PlacedSolid, Scene};
use super::{Finding, FindingKind as Kind, advice};
use crate::assembly::{Placed, Shell, to_world};
use crate::kit::cache::Cache;
use crate::kit::solid::{Faces, Ray};
use crate::kit::{Kit, PieceId, Role, Span, Walls, median};
use crate::layout::{Cell, Facing, PartitionKind, Side, Vertex, WallEdge};

/// How many rays must escape to count as a hole. One may slip through an invisible crack.
const MIN_RAYS: u32 = 2;
/// How far a floor's top may be from height 0, in cells.
const MAX_FLOOR_OFFSET: f32 = 0.03;

pub(super) struct Holes {
    floor: Probe,
    ceiling: Probe,
    wall: Probe,
    /// The same rays as `wall`, stopped by back faces too.
    wall_either_way: Probe,
    foot: Probe,
    head: Probe,
    /// Rays along a slab toward each of its ends, from beyond: the end at -X, then the one at +X.
    ends: [Probe; 2],
    partition_ends: [Probe; 2],
    /// Rays into the corner at a slab's +X end.
    corner: Probe,
    floor_heights: Cache<PieceId, f32>,
}

impl Holes {
    pub fn new(kit: &Kit) -> Self {
        let (cell, wall) = (kit.cell_size(), kit.wall_height());
        // X and Z are in cells, and Y is in wall heights.
        let at = move |x, y, z| Vec3::new(x * cell, y * wall, z * cell);
        let tile = |to: f32| {
            pairs(across(15), across(15))
                .map(move |(x, z)| Ray { from: at(x, 0.5, z), to: at(x, to, z) })
        };
        let ahead = || {
            pairs(across(21), heights())
                .map(|(x, y)| Ray { from: at(x, y, 0.45), to: at(x, y, -0.6) })
        };
        let glance = |x: f32, eye, y, z, past: f32| {
            let from = at(x, eye, 0.45);
            Ray::new(from, (at(x, y, z) - from) * past)
        };
        let foot = pairs(across(9), [-0.015, -0.04, -0.1, -0.2]);
        let head = pairs(across(21), [0.9, 0.93, 0.96, 0.98, 0.995, 1.02, 1.05]);
        let face = kit.wall_body().to.min(0.0) / cell;
        let end = |end: f32, body: Span| {
            let rays = pairs(body.steps(4), heights()).map(|(z, y)| Ray {
                from: at(0.9 * end, y, z / cell),
                to: at(0.503 * end, y, z / cell),
            });
            Probe::new(Faces::All, rays)
        };
        let corner = pairs([-0.02, -0.006, 0.006, 0.02], heights())
            .map(|(x, y)| Ray::new(at(0.1 + x, y, 0.4), at(0.8, 0.0, -0.8)));
        Self {
            floor: Probe::new(Faces::Drawn, tile(-0.4)),
            ceiling: Probe::new(Faces::Drawn, tile(2.0)),
            wall: Probe::new(Faces::Drawn, ahead()),
            wall_either_way: Probe::new(Faces::All, ahead()),
            foot: Probe::new(Faces::Drawn, foot.map(|(x, z)| glance(x, 0.5, 0.0, z, 1.5))),
            head: Probe::new(Faces::Drawn, head.map(|(x, y)| glance(x, 0.88, y, face, 2.0))),
            ends: [-1.0, 1.0].map(|way| end(way, kit.wall_body())),
            partition_ends: [-1.0, 1.0].map(|way| end(way, kit.profile().partition.body)),
            corner: Probe::new(Faces::Drawn, corner),
            floor_heights: Cache::default(),
        }
    }

    pub fn audit(&self, scene: &Scene, findings: &mut Vec<Finding>) {
        let shell = Shell::new(scene.level, scene.kit);
        for cell in scene.level.floor_in(scene.strip) {
            findings.extend(shell.floor(cell).and_then(|floor| self.in_floor(scene, &floor)));
            if scene.options.ceiling {
                let ceiling = shell.ceiling(cell);
                findings
                    .extend(ceiling.and_then(|ceiling| self.in_ceiling(scene, &shell, &ceiling)));
            }
        }
        for square in scene.strip.cells().filter(|&square| shell.outline.is_warped(square)) {
            let floor = uncovered(&self.floor, scene, square).and_then(|cell| shell.floor(cell));
            findings.extend(floor.map(|floor| short_of_wall(Kind::FloorHole, &floor, scene.kit)));
            let ceiling = scene.options.ceiling.then(|| uncovered(&self.ceiling, scene, square));
            let ceiling = ceiling.flatten().and_then(|cell| shell.ceiling(cell));
            findings.extend(
                ceiling.map(|ceiling| short_of_wall(Kind::CeilingHole, &ceiling, scene.kit)),
            );
        }
        for edge in scene.level.floor_in(scene.strip).flat_map(|cell| walls_of(cell, scene)) {
            let Some(wall) = shell.wall(edge) else { continue };
            let is_window = scene.level.partition_on(edge) == Some(PartitionKind::Window);
            let hole =
                (!is_window).then(|| self.in_wall(scene, on_edge(edge, &shell), &wall)).flatten();
            findings.extend(hole.or_else(|| self.in_corners(scene, &shell, edge, &wall)));
        }
    }

    fn in_floor(&self, scene: &Scene, floor: &Placed) -> Option<Finding> {
        let (kit, piece) = (scene.kit, scene.kit.piece(floor.piece));
        let top = self.floor_heights.get(floor.piece, || top_height(scene, floor.piece));
        if top.abs() > MAX_FLOOR_OFFSET * kit.cell_size() {
            let fault = format!("has its top at a height of {top:.2} m, not 0");
            let advice = advice::shift(piece, Vec3::NEG_Y * top);
            return Some(Finding::new(Kind::UnevenFloor, floor, kit, fault, advice));
        }
        let frame = Affine3A::from_translation(floor.translation);
        (is_square(floor.cell, scene) && leaks(&self.floor, scene, frame, floor)).then(|| {
            let advice = advice::refit(piece, kit);
            Finding::new(Kind::FloorHole, floor, kit, "leaves a hole", advice)
        })
    }

    fn in_ceiling(&self, scene: &Scene, shell: &Shell, ceiling: &Placed) -> Option<Finding> {
        let (kit, cell) = (scene.kit, ceiling.cell);
        let mut edges = walls_of(cell, scene);
        let raised = Affine3A::from_translation(Vec3::Y * shell.extra_height(cell));
        let fault = if is_square(cell, scene)
            && leaks(&self.ceiling, scene, on_cell(cell, kit), ceiling)
        {
            "leaves a hole"
        } else if edges.any(|edge| leaks(&self.head, scene, raised * on_edge(edge, shell), ceiling))
        {
            "does not meet the wall"
        } else {
            return None;
        };
        let advice = advice::refit(kit.piece(ceiling.piece), kit);
        Some(Finding::new(Kind::CeilingHole, ceiling, kit, fault, advice))
    }

    fn in_wall(&self, scene: &Scene, frame: Affine3A, wall: &Placed) -> Option<Finding> {
        let (kit, piece) = (scene.kit, scene.kit.piece(wall.piece));
        let leaks = |probe| leaks(probe, scene, frame, wall);
        let (fault, advice) = if leaks(&self.wall) {
            if leaks(&self.wall_either_way) {
                ("can be seen through", advice::refit(piece, kit))
            } else {
                ("turns its undrawn side to the floor", advice::turn_round(piece))
            }
        } else if leaks(&self.foot) {
            let change = advice::fit_to_cell(piece, kit);
            let change = change.as_deref().unwrap_or("move it toward the floor with `offset`");
            ("does not meet the floor", advice::edit(piece, change))
        } else {
            return None;
        };
        Some(Finding::new(Kind::WallHole, wall, kit, fault, advice))
    }

    fn in_corners(
        &self,
        scene: &Scene,
        shell: &Shell,
        edge: Side,
        wall: &Placed,
    ) -> Option<Finding> {
        let (kit, level, frame) = (scene.kit, scene.level, on_edge(edge, shell));
        let joint = |end: usize| shell.joint(Vertex::at_ends_of(edge)[end].as_owned(level));
        let is_partition = level.partition_on(edge).is_some();
        let ends = if is_partition { &self.partition_ends } else { &self.ends };
        let notched = |&end: &usize| {
            let vertex = Vertex::at_ends_of(edge)[end];
            if shell.outline.is_bent(vertex) {
                let frame = at_end(frame, end, kit);
                return shell.mitred_at(vertex).is_none() && leaks(&ends[end], scene, frame, wall);
            }
            let [_, next, _] = edge.meeting()[end];
            let runs_on = level.is_floor(next.cell) && level.has_wall(next);
            // A corner piece, a block or a gate that needs no post continues the wall.
            let is_an_end = || match joint(end) {
                Some(joint) => joint.role != Role::Corner,
                None => kit.walls() != Walls::Blocks && level.gate_on(next).is_none(),
            };
            (is_partition || kit.walls() != Walls::Blocks)
                && !runs_on
                && leaks(&ends[end], scene, frame, wall)
                && is_an_end()
        };
        let is_corner = level.has_wall(edge.cell.side(edge.facing.right()));
        let slit = match into_bend(edge, shell) {
            Some(frame) => leaks(&self.corner, scene, frame, wall),
            None => is_corner && leaks(&self.corner, scene, frame, wall),
        };
        let end = if slit { 1 } else { (0..2).find(notched)? };
        let culprit = joint(end).unwrap_or(*wall);
        let advice = advice::refit(kit.piece(culprit.piece), kit);
        Some(Finding::new(Kind::OpenCorner, &culprit, kit, "leaves a corner open", advice))
    }
}

/// The sides of a floor cell on which walls stand, so that a partition is looked at from both.
fn walls_of(cell: Cell, scene: &Scene) -> impl Iterator<Item = Side> {
    let sides = cell.sides();
    sides.into_iter().filter(|&side| scene.level.has_wall(side))
}

/// Whether the rays of `probe`, placed at `frame`, escape past the fixed parts of the shell.
fn leaks(probe: &Probe, scene: &Scene, frame: Affine3A, likeliest: &Placed) -> bool {
    let is_fixed = |part: &PlacedSolid| part.is_shell() && part.when.is_none();
    probe.escaping(scene, frame, scene.fixed_part(likeliest), is_fixed).count() >= MIN_RAYS
}

fn is_square(cell: Cell, scene: &Scene) -> bool {
    !scene.level.outline_in(scene.kit).is_warped(cell)
}

/// The floor cell at which the upright rays of `probe` escape, within a square at a slanted wall.
fn uncovered(probe: &Probe, scene: &Scene, square: Cell) -> Option<Cell> {
    const ROUNDING: f32 = 0.001;
    let (level, kit, frame) = (scene.level, scene.kit, on_cell(square, scene.kit));
    let is_fixed = |part: &PlacedSolid| part.is_shell() && part.when.is_none();
    let escaping = probe.escaping(scene, frame, None, is_fixed);
    let rays = (0..).zip(probe.rays()).filter(|&(nth, _)| escaping.contains(nth));
    // A ray on the very line of the wall may pass the floor's edge by rounding.
    let beside = Facing::ALL.map(|facing| facing.to_world() * ROUNDING * kit.cell_size());
    let is_inside =
        |&at: &Vec3| beside.iter().all(|&by| level.is_floor(level.cell_at(at + by, kit)));
    let mut inside = rays.map(|(_, ray)| frame.transform_point3(ray.from)).filter(is_inside);
    inside.nth(MIN_RAYS as usize - 1).map(|at| level.cell_at(at, kit))
}

fn short_of_wall(kind: Kind, tile: &Placed, kit: &Kit) -> Finding {
    let advice = advice::refit(kit.piece(tile.piece), kit);
    Finding::new(kind, tile, kit, "stops short of a slanted wall", advice)
}

/// If a slanted wall meets the right end of `edge`: the frame in which that corner is where a square
/// one would be, and is seen from the middle of its angle.
fn into_bend(edge: Side, shell: &Shell) -> Option<Affine3A> {
    let (vertex, size) = (Vertex(edge), shell.kit.cell_size());
    shell.outline.is_bent(vertex).then_some(())?;
    // The arms go round clockwise from this wall, through what is behind it, to the next wall.
    let next = vertex.arms().into_iter().skip(1).rfind(|&arm| shell.level.has_wall(arm))?;
    let gates = vertex.arms().into_iter().filter_map(|arm| shell.level.gate_on(arm));
    let inward = (shell.outline.inward(edge) - shell.outline.inward(next)).try_normalize();
    let inward = inward.filter(|_| gates.count() == 0)?;
    let turn = Quat::from_rotation_y(inward.x.atan2(inward.y) + FRAC_PI_4);
    let corner = to_world(shell.outline.point(vertex), size);
    Some(Affine3A::from_rotation_translation(turn, corner - turn * Vec3::X * size / 2.0))
}

/// The median height of a floor's top.
fn top_height(scene: &Scene, floor: PieceId) -> f32 {
    let (solid, size) = (&scene.solids.of(floor)[0], scene.kit.cell_size());
    let tops = pairs(across(9), across(9)).filter_map(|(x, z)| {
        let ray = Ray::new(Vec3::new(x, 4.0, z) * size, Vec3::NEG_Y * 8.0 * size);
        solid.first_hit(ray, Faces::Drawn)
    });
    median(tops.map(|top| top.y)).unwrap_or_default()
}

fn on_cell(cell: Cell, kit: &Kit) -> Affine3A {
    Affine3A::from_translation(cell.to_world(kit.cell_size()))
}

/// The frame of a wall, scaled so that its ends are where those of a straight one would be.
fn on_edge(edge: WallEdge, shell: &Shell) -> Affine3A {
    let (middle, yaw, length) = shell.wall_pose(edge);
    Affine3A::from_scale_rotation_translation(
        Vec3::ONE.with_x(length),
        Quat::from_rotation_y(yaw),
        middle,
    )
}

/// The `frame` of a wall, unscaled and moved so that its left or right `end` stays in its place.
fn at_end(frame: Affine3A, end: usize, kit: &Kit) -> Affine3A {
    let (end, (_, turn, _)) =
        (Vec3::X * (end as f32 - 0.5) * kit.cell_size(), frame.to_scale_rotation_translation());
    Affine3A::from_rotation_translation(turn, frame.transform_point3(end) - turn * end)
}

/// Places across a cell, with more at the seams. They are uneven, to stay off a model's joints.
fn across(count: usize) -> impl Iterator<Item = f32> + Clone {
    Span { from: -0.487, to: 0.479 }.steps(count).chain([-0.494, -0.481, 0.482, 0.494])
}

/// Heights on a wall, from just above the floor to below where its top may be ragged.
fn heights() -> impl Iterator<Item = f32> + Clone {
    Span { from: 0.013, to: 0.9 }.steps(17).chain([0.012])
}

fn pairs(
    first: impl IntoIterator<Item = f32>,
    second: impl IntoIterator<Item = f32> + Clone,
) -> impl Iterator<Item = (f32, f32)> {
    first.into_iter().flat_map(move |a| second.clone().into_iter().map(move |b| (a, b)))
}
