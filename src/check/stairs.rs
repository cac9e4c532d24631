//! Checks stairs and steps for gaps, steps that are too high, low headroom and missing rails.

use glam::{Quat, Vec3};

use super::scene::{PlacedSolid, Scene};
use super::space::is_over_raised_floor;
use super::{Finding, FindingKind as Kind, advice};
use crate::assembly::{Placed, Shell, Slant};
use crate::kit::solid::{Faces, Ray, clip};
use crate::kit::{Bounds, Role, STEPS_DEPTH, Span};
use crate::layout::{Facing, Flight, Side};

/// The lines along which stairs are sampled, in cells from their middle; and the sample spacing.
const LANES: [f32; 3] = [-0.17, 0.011, 0.19];
const SPACING: f32 = 1.0 / 41.0;
/// In wall heights: the highest step, and how far a tread may be from where it should be.
const HIGHEST_STEP: f32 = 0.2;
const TREAD_TOLERANCE: f32 = 0.32;
/// The heights above a floor or a tread at which something must stop a fall, in wall heights.
const GUARDED: Span = Span { from: 0.14, to: 0.5 };
/// A drop of less than this many wall heights needs no rail.
const SAFE_DROP: f32 = 0.3;

/// A straight path, and the height that it should have at each point.
struct Path<'a> {
    from: Vec3,
    toward: Facing,
    length: f32,
    height_at: &'a dyn Fn(Vec3) -> f32,
    /// Its rise for each metre along it.
    slope: f32,
}

/// Audits a flight that has its treads in `scene`. For one between two levels, the scene has both.
pub(super) fn audit_flight(scene: &Scene, flight: Flight, findings: &mut Vec<Finding>) {
    let (slant, size) = (Slant::of(flight, scene.kit), scene.kit.cell_size());
    let Some(&blamed) = Shell::new(scene.level, scene.kit).treads(flight).first() else { return };
    // A flight is walked from landing to landing, but one that leads out has only the near landing.
    let beyond = |is_landing: bool| if is_landing || flight.is_joined { 0.3 } else { -0.05 } * size;
    let (below, above) = (beyond(slant.up == flight.facing), beyond(slant.up != flight.facing));
    let path = Path {
        from: slant.foot - slant.up.to_world() * below,
        toward: slant.up,
        length: below + slant.run + above,
        height_at: &|point| slant.height_at(point),
        slope: slant.rise / slant.run,
    };
    findings.extend(walk(scene, &path, &blamed));

    let places = Span { from: 0.0, to: 1.0 }.steps(5 * usize::from(flight.length));
    let mut high = places
        .map(|share| slant.at(share))
        .filter(|tread| tread.y > SAFE_DROP * scene.kit.wall_height());
    let is_open = |tread: Vec3| {
        let hands = [slant.up.left(), slant.up.right()];
        hands.into_iter().any(|hand| !is_guarded(scene, tread + hand.to_world() * size / 2.0, hand))
    };
    findings.extend(high.any(is_open).then(|| open_fall(scene, &blamed, "has an open side")));
}

/// Audits the steps and the ledges of the scene's own cells.
pub(super) fn audit_relief(scene: &Scene, findings: &mut Vec<Finding>) {
    let (level, size) = (scene.level, scene.kit.cell_size());
    let shell = Shell::new(level, scene.kit);
    for cell in level.floor_in(scene.strip).filter(|_| !level.is_flat()) {
        for side in cell.sides() {
            let Some(floor) = shell.floor(cell).or_else(|| shell.wall(side)) else { continue };
            findings.extend(open_riser(scene, &shell, side, &floor));
            if let Some(steps) = shell.steps(side).filter(|_| level.has_steps_up(side)) {
                let (ahead, edge) = (side.facing.to_world(), side.to_world(size));
                let height_at = &|point: Vec3| {
                    let share = 1.0 + (point - edge).dot(ahead) / (STEPS_DEPTH * size);
                    shell.ground(cell) + share.clamp(0.0, 1.0) * scene.kit.relief_height()
                };
                let from = edge - ahead * (STEPS_DEPTH + 2.0 * SPACING) * size;
                let slope = scene.kit.relief_height() / (STEPS_DEPTH * size);
                let path = Path { from, toward: side.facing, length: 0.4 * size, height_at, slope };
                findings.extend(walk_steps(scene, &path, &steps));
            }
            let drop = shell.ground(cell) - shell.bottom(side.beyond());
            if level.is_ledge(side)
                && drop > SAFE_DROP * scene.kit.wall_height()
                && !level.is_flight(cell)
            {
                let along = side.onward().to_world() * size;
                let edge = side.to_world(size).with_y(shell.ground(cell));
                let mut places = Span { from: -0.5, to: 0.5 }.steps(5);
                let is_open =
                    places.any(|share| !is_guarded(scene, edge + along * share, side.facing));
                findings
                    .extend(is_open.then(|| open_fall(scene, &floor, "has no rail at its edge")));
            }
        }
    }
}

/// The first fault along any of the path's lanes.
fn walk(scene: &Scene, path: &Path, blamed: &Placed) -> Option<Finding> {
    let highest = HIGHEST_STEP * scene.kit.wall_height();
    LANES.into_iter().find_map(|lane| walk_lane(scene, path, lane, highest, blamed))
}

/// The whole rise of steps is less than a flight's highest step, so the limit comes from their own
/// height. Only the middle lane is walked, since a gate's frame may stand beside it.
fn walk_steps(scene: &Scene, path: &Path, blamed: &Placed) -> Option<Finding> {
    walk_lane(scene, path, LANES[1], 0.75 * scene.kit.relief_height(), blamed)
}

fn walk_lane(
    scene: &Scene,
    path: &Path,
    lane: f32,
    highest: f32,
    blamed: &Placed,
) -> Option<Finding> {
    let (kit, size, wall) = (scene.kit, scene.kit.cell_size(), scene.kit.wall_height());
    let report = |kind, blamed: &Placed, fault: &str, change| {
        Some(Finding::new(kind, blamed, kit, fault, advice::edit(kit.piece(blamed.piece), change)))
    };
    let start = path.from + path.toward.right().to_world() * lane * size;
    let (mut last, mut missed) = (None::<f32>, 0);
    for along in
        (Span { from: 0.0, to: path.length }).steps((path.length / size / SPACING) as usize)
    {
        let point = start + path.toward.to_world() * along;
        let point = point.with_y((path.height_at)(point));
        let from = point + Vec3::Y * TREAD_TOLERANCE * wall;
        let down = Ray::new(from, Vec3::NEG_Y * 2.0 * TREAD_TOLERANCE * wall);
        let Some((tread, on)) = first_hit(scene, down, is_walkable) else {
            // One sample may fall in a joint.
            missed += 1;
            if missed > 1 {
                let change = "name a model with whole treads, and leave out its offset and scale";
                return report(Kind::StairGap, blamed, "leaves a gap to fall through", change);
            }
            continue;
        };
        if last.is_some_and(|last| (tread.y - last).abs() > highest) {
            let blamed = if matches!(on.role, Role::Stairs | Role::Steps) { &on } else { blamed };
            let change = "name a model with even treads, and leave out its offset and scale";
            return report(Kind::StepTooHigh, blamed, "has a step that is too high", change);
        }
        (last, missed) = (Some(tread.y), 0);
        let up = Ray {
            from: tread + Vec3::Y * kit.step_height(),
            to: point + Vec3::Y * scene.body.headroom(path.slope),
        };
        // What a gate lets through is for the audit of gates.
        let is_overhead = |part: &PlacedSolid| {
            part.is_shell() && part.placed.role != Role::Gate && !is_over_raised_floor(part, scene)
        };
        if let Some((_, over)) = first_hit(scene, up, is_overhead) {
            let change = "leave out its offset, or make it thinner with `scale`";
            return report(Kind::LowHeadroom, &over, "leaves no headroom on the stairs", change);
        }
    }
    None
}

fn is_walkable(part: &PlacedSolid) -> bool {
    matches!(part.placed.role, Role::Floor | Role::Stairs | Role::Steps)
}

fn first_hit(
    scene: &Scene,
    ray: Ray,
    counts: impl Fn(&PlacedSolid) -> bool,
) -> Option<(Vec3, Placed)> {
    let around = Bounds { min: ray.from.min(ray.to), max: ray.from.max(ray.to) };
    let hits = scene.near(around).filter(|part| counts(part)).filter_map(|part| {
        let hit = part.solid.first_hit(ray.transformed(part.transform.inverse()), Faces::All)?;
        Some((part.transform.transform_point3(hit), part.placed))
    });
    hits.min_by(|a, b| a.0.distance(ray.from).total_cmp(&b.0.distance(ray.from)))
}

/// Whether anything would stop a body that stepped `outward` over the edge at `edge`.
fn is_guarded(scene: &Scene, edge: Vec3, outward: Facing) -> bool {
    let (size, wall) = (scene.kit.cell_size(), scene.kit.wall_height());
    let half = (outward.to_world().abs() * 0.28 + outward.right().to_world().abs() * 0.08) * size;
    let place = Bounds {
        min: edge - half + Vec3::Y * GUARDED.from * wall,
        max: edge + half + Vec3::Y * GUARDED.to * wall,
    };
    let mut parts = scene.near(place).filter(|part| part.is_shell() && part.when.is_none());
    parts.any(|part| {
        part.solid.near(place.transformed(part.transform.inverse())).any(|triangle| {
            let mut polygon = triangle.transformed(part.transform).corners.to_vec();
            for axis in 0..3 {
                polygon = clip(&polygon, |point| point[axis] - place.min[axis]);
                polygon = clip(&polygon, |point| place.max[axis] - point[axis]);
            }
            // The treads themselves do not count as a guard.
            let is_at_edge = |point: &Vec3| (edge - point).dot(outward.to_world()) < 0.2 * size;
            polygon.iter().any(|point| {
                part.placed.role != Role::Stairs
                    || is_at_edge(point) && point.y > edge.y + 0.25 * wall
            })
        })
    })
}

fn open_fall(scene: &Scene, blamed: &Placed, fault: &str) -> Finding {
    let rail = scene.kit.in_role(Role::Rail).next().unwrap_or(scene.kit.piece(blamed.piece));
    let advice =
        advice::edit(rail, "name a model that runs from end to end, and leave out its scale");
    let fault = format!("{fault}, where one could fall");
    Finding::new(Kind::OpenFall, blamed, scene.kit, fault, advice)
}

/// Finds a visible gap under what is beyond `side`, as seen from a lower floor or a stairwell.
fn open_riser(scene: &Scene, shell: &Shell, side: Side, floor: &Placed) -> Option<Finding> {
    let (level, size) = (scene.level, scene.kit.cell_size());
    let is_walled = level.has_wall(side);
    let is_along_flight =
        level.flight_at(side.cell).is_some_and(|flight| flight.leads_across(side));
    let top = if is_walled { 0.0 } else { shell.ground(side.beyond()) };
    let face = Some(Span { from: shell.bottom(side.cell), to: top })
        .filter(|face| face.length() > 0.0 && !is_along_flight)?;
    let (middle, yaw, length) = shell.wall_pose(side);
    let ahead = Quat::from_rotation_y(yaw) * Vec3::NEG_Z * size;
    let along = Vec3::Y.cross(ahead) * length;
    let rays = [-0.41, -0.13, 0.17, 0.43].into_iter().flat_map(|x| {
        let from = middle + along * x - ahead * 0.45;
        face.steps(3).map(move |height| Ray::new(from.with_y(height), ahead * 0.8))
    });
    let escaping = rays.filter(|&ray| first_hit(scene, ray, |part| part.is_shell()).is_none());
    (escaping.count() > 1).then(|| {
        let advice = advice::refit(scene.kit.piece(floor.piece), scene.kit);
        Finding::new(Kind::OpenRiser, floor, scene.kit, "has an open face beside it", advice)
    })
}
