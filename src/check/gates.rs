//! Whether each gate stops a body when closed, and lets it through when open.

use glam::Vec3;

use super::scene::{Gates, Scene};
use super::space::Footprints;
use super::{Finding, FindingKind as Kind, advice};
use crate::assembly::{Placed, Shell};
use crate::kit::{Bounds, Role};
use crate::layout::Facing;

pub(super) fn audit(scene: &Scene, footprints: &Footprints, findings: &mut Vec<Finding>) {
    let (kit, shell) = (scene.kit, Shell::new(scene.layout, scene.kit));
    for gate in shell.gates_in(scene.strip).filter_map(|gate| shell.gate(gate)) {
        let piece = kit.piece(gate.piece);
        let mut report = |kind, fault, change: &str| {
            findings.push(Finding::new(kind, &gate, kit, fault, advice::edit(piece, change)));
        };
        let refit = advice::fit_to_cell(piece, kit);
        if passes(scene, footprints, &gate, Gates::Closed) {
            let change = "name a `leaf` that fills the opening, and leave out its offset and scale";
            report(Kind::GateGap, "lets a body past when closed", change);
        } else if falls_short(scene, &gate) {
            report(Kind::GateGap, "does not reach the walls", refit.as_deref().unwrap_or_default());
        }
        if !passes(scene, footprints, &gate, Gates::Open) {
            let change = "give its leaf a larger `swing` or `slide`, or name a frame whose \
                          opening is over 0.2 cells wide and half a wall high";
            report(Kind::GateBlocks, "does not let a body through when open", change);
        }
    }
}

/// Whether a body gets from half a cell before `gate` to half a cell behind it.
fn passes(scene: &Scene, footprints: &Footprints, gate: &Placed, state: Gates) -> bool {
    let unscaled = Placed { scale: Vec3::ONE, ..*gate }.transform();
    let free = footprints.free(scene, unscaled, |part| {
        // Another gate that is closed would hide a gap in this one.
        part.is_shell() && part.is_there(if part.placed == *gate { state } else { Gates::Open })
    });
    free.islands().any(|it| it.border(Facing::North) != 0 && it.border(Facing::South) != 0)
}

/// Whether there is a slit between an end of `gate` and the post or wall that it should meet.
fn falls_short(scene: &Scene, gate: &Placed) -> bool {
    let (bounds, size) = (scene.kit.piece(gate.piece).bounds, scene.kit.cell_size());
    let past_ends = [bounds.min.x - 0.01 * size, bounds.max.x + 0.01 * size];
    past_ends.into_iter().filter(|x| x.abs() < size / 2.0).any(|x| {
        let point = Vec3::new(x, bounds.center().y, scene.kit.wall_body().middle());
        let place = Bounds { min: point, max: point }.transformed(gate.transform());
        !scene.near(place).any(|part| matches!(part.placed.role, Role::Post | Role::Wall))
    })
}
