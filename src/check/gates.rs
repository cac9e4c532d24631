//! Checks that each gate stops a body when closed, and lets it through when open, on all its sides.

use glam::{Affine3A, Quat, Vec3};

use super::scene::{GateState, Scene};
use super::space::Footprints;
use super::{Finding, FindingKind as Kind, advice};
use crate::assembly::{Body, Placed, Shell};
use crate::kit::{Bounds, Role};
use crate::layout::{Facing, Side};

pub(super) fn audit(scene: &Scene, footprints: &Footprints, findings: &mut Vec<Finding>) {
    let (kit, shell) = (scene.kit, Shell::new(scene.level, scene.kit));
    for gate in scene.level.gates_in(scene.strip).filter(|gate| gate.is_first()) {
        let Some(placed) = shell.gate(gate) else { continue };
        let piece = kit.piece(placed.piece);
        let mut report = |kind, fault, change: &str| {
            findings.push(Finding::new(kind, &placed, kit, fault, advice::edit(piece, change)));
        };
        let refit = advice::fit_to_cell(piece, kit);
        let lets_by = |body, side, state| passes(scene, footprints, body, side, &placed, state);
        if gate.sides().any(|side| lets_by(Body::intruder(kit), side, GateState::Closed)) {
            let change = "name a `leaf` that fills the opening, and leave out its offset and scale";
            report(Kind::GateGap, "lets a body past when closed", change);
        } else if falls_short(scene, &placed) {
            report(Kind::GateGap, "does not reach the walls", refit.as_deref().unwrap_or_default());
        }
        if !gate.sides().all(|side| lets_by(scene.body, side, GateState::Open)) {
            let (width, height) = (2.0 * scene.body.radius, scene.body.height);
            let change = format!(
                "give its leaf a larger `swing` or `slide`, or name a frame whose opening is over \
                 {width:.2} m wide and {height:.2} m high"
            );
            report(Kind::GateBlocks, "does not let a body through when open", &change);
        }
    }
}

/// Whether `body` gets from half a cell before `piece` to half a cell behind it, across `side`.
pub(super) fn passes(
    scene: &Scene,
    footprints: &Footprints,
    body: Body,
    side: Side,
    piece: &Placed,
    state: GateState,
) -> bool {
    let (along, ahead) = (side.onward().to_world(), side.facing.to_world().abs());
    let at = side.to_world(scene.kit.cell_size()) * along + piece.translation * (ahead + Vec3::Y);
    let frame = Affine3A::from_rotation_translation(Quat::from_rotation_y(piece.yaw), at);
    let free = footprints.free(scene, body, frame, |part| {
        // Another gate that is closed would hide a gap in this one.
        part.is_shell()
            && part.is_there(if part.placed == *piece { state } else { GateState::Open })
    });
    free.islands()
        .any(|island| island.border(Facing::North) != 0 && island.border(Facing::South) != 0)
}

/// Whether there is a slit between an end of `gate` and the post or wall that it should meet.
fn falls_short(scene: &Scene, gate: &Placed) -> bool {
    let (piece, size) = (scene.kit.piece(gate.piece), scene.kit.cell_size());
    let depth = if piece.width > 1 { 0.0 } else { scene.kit.wall_body().middle() };
    let past_ends = [piece.bounds.min.x - 0.01 * size, piece.bounds.max.x + 0.01 * size];
    past_ends.into_iter().filter(|x| x.abs() < f32::from(piece.width) * size / 2.0).any(|x| {
        let point = Vec3::new(x, piece.bounds.center().y, depth);
        let place = Bounds { min: point, max: point }.transformed(gate.transform());
        let is_wall = |role| matches!(role, Role::Post | Role::Corner | Role::Wall);
        !scene.near(place).any(|part| is_wall(part.placed.role))
    })
}
