//! Checks that each wall edge has exactly one slab (wall piece), and that each window stops a body.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::gates::passes;
use super::scene::{GateState, Scene};
use super::space::Footprints;
use super::{Finding, FindingKind as Kind, advice};
use crate::assembly::{Body, Placed, Shell};
use crate::kit::Role;
use crate::layout::{PartitionKind, Side};

/// The advice for a missing or doubled slab, which no change to a kit or a map can mend.
const REPORT: &str = "this is a fault of the program that placed the pieces, not of the kit";

pub(super) fn audit(scene: &Scene, footprints: &Footprints, findings: &mut Vec<Finding>) {
    let (level, kit, shell) = (scene.level, scene.kit, Shell::new(scene.level, scene.kit));
    let mut standing = HashMap::<Side, (&Placed, usize), FixedState>::default();
    for part in scene.near_strip().filter(|part| part.placed.role == Role::Wall) {
        if let Some(side) = part.placed.side() {
            let (last, count) = standing.entry(side.canonical()).or_insert((&part.placed, 0));
            (*last, *count) = (&part.placed, *count + 1);
        }
    }
    for edge in level.wall_edges_in(scene.strip) {
        let Some(slab) = shell.slab(edge) else { continue };
        match standing.get(&edge.canonical()) {
            None => {
                findings.push(Finding::new(Kind::MissingSlab, &slab, kit, "is missing", REPORT))
            }
            Some((_, 1)) => {}
            Some((extra, _)) => {
                let fault = "stands on the same side as another";
                findings.push(Finding::new(Kind::DoubledSlab, extra, kit, fault, REPORT));
            }
        }
        let is_window = level.partition_on(edge) == Some(PartitionKind::Window);
        if is_window
            && scene.fixed_part(&slab).is_some()
            && passes(scene, footprints, Body::intruder(kit), edge, &slab, GateState::Open)
        {
            let advice =
                advice::edit(kit.piece(slab.piece), "name a model with a sill, or with bars");
            findings.push(Finding::new(Kind::WallHole, &slab, kit, "lets a body through", advice));
        }
    }
}
