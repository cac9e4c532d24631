//! Checks that there is room to stand on each marker.

use glam::Affine3A;

use super::scene::{GateState, Scene};
use super::space::Footprints;
use super::{Finding, FindingKind};
use crate::play::PlacedMarker;

pub(super) fn audit(
    scene: &Scene,
    footprints: &Footprints,
    markers: &[PlacedMarker],
    findings: &mut Vec<Finding>,
) {
    let (level, kit) = (scene.level, scene.kit);
    // Flights have an audit of their own.
    let in_strip = markers.iter().filter(|marker| scene.strip.contains(marker.cell));
    for marker in in_strip.filter(|marker| !level.is_flight(marker.cell)) {
        let middle = level.position_of(marker.cell, kit);
        let frame = Affine3A::from_translation(middle);
        let free = footprints.free(scene, scene.body, frame, |part| part.is_there(GateState::Open));
        if !free.contains((marker.position - middle) / kit.cell_size()) {
            let (PlacedMarker { name, cell, .. }, kind) = (marker, FindingKind::BlockedMarker);
            let message = format!("there is no room to stand on the marker \"{name}\" at {cell}");
            let suggestion = "move the marker, or what fills its cell";
            findings.push(Finding::of_map(kind, *cell, message, suggestion));
        }
    }
}
