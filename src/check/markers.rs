//! Checks that there is room to stand on each marker.

use super::scene::Scene;
use super::space::{CellSpaces, Footprints};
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
        let middle = marker.cell.to_world(kit.cell_size());
        let free = CellSpaces::new(scene, footprints)
            .in_square(marker.cell, level.floor_height(marker.cell));
        if !free.contains((marker.position - middle) / kit.cell_size()) {
            let (PlacedMarker { name, cell, .. }, kind) = (marker, FindingKind::BlockedMarker);
            let message = format!("there is no room to stand on the marker \"{name}\" at {cell}");
            let suggestion = "move the marker, or what fills its cell";
            findings.push(Finding::of_map(kind, *cell, message, suggestion));
        }
    }
}
