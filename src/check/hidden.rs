//! Checks that the posts beside a gate do not hide it.

use super::scene::Scene;
use super::{Finding, FindingKind as Kind, advice};
use crate::assembly::Shell;
use crate::kit::Role;
use crate::layout::GateKind;

/// The largest fraction of an opening's width that one post may stand in front of.
const MAX_HIDDEN: f32 = 0.16;
/// A post may hide more of a wide gate, if it stays this many cells from the gate's middle.
const CLEAR: f32 = 0.2;
/// No post can be thinner than the wall, so one is at fault only if it is this many times thicker.
const MAX_THICKNESS: f32 = 1.5;

pub(super) fn audit(scene: &Scene, findings: &mut Vec<Finding>) {
    let (kit, shell) = (scene.kit, Shell::new(scene.level, scene.kit));
    let gates = scene.level.gates_in(scene.strip).filter(|gate| gate.is_first());
    for gate in gates.filter_map(|gate| shell.gate(gate)) {
        let frame = kit.piece(gate.piece);
        let Some(opening) = frame.opening.filter(|_| frame.kinds != [GateKind::Secret]) else {
            continue;
        };
        let posts = scene
            .near(opening.transformed(gate.transform()))
            .filter(|part| part.placed.role == Role::Post);
        for post in posts {
            let (piece, bounds) =
                (kit.piece(post.placed.piece), post.bounds.transformed(gate.transform().inverse()));
            let hidden = (bounds.max.x.min(opening.max.x) - bounds.min.x.max(opening.min.x))
                / opening.size().x;
            let is_thick = bounds.size().x > kit.wall_body().length() * MAX_THICKNESS;
            let clear = (bounds.center().x - opening.center().x).abs() - bounds.size().x / 2.0;
            let hides = hidden > MAX_HIDDEN && clear < CLEAR * kit.cell_size();
            if hides && is_thick && piece.file.is_some() {
                let fault = format!("hides the gate \"{}\"", frame.name);
                let advice = advice::edit(piece, "name a slimmer model");
                findings.push(Finding::new(Kind::HiddenGate, &post.placed, kit, fault, advice));
            }
        }
    }
}
