//! Warnings about the settings that a Godot project must change for a dungeon to be walked.

use crate::assembly::{Body, Options, Slant};
use crate::kit::Kit;
use crate::layout::Layout;
use crate::play::NavMesh;

/// The steepest floor that a character walks up by default, in degrees, with Godot's own allowance.
const STEEPEST: f32 = 45.5;
/// More floor cells than this may have more than the 4,096 triangles that an agent searches.
const MAX_SEARCHED: usize = 2500;

/// What a Godot project must change from its defaults for a character to walk this dungeon.
pub fn warnings_for_godot(layout: &Layout, kit: &Kit, options: Options) -> Vec<String> {
    let flights = layout.iter().flat_map(|level| level.flights()).filter(|flight| flight.is_joined);
    let slants = flights.map(|&flight| Slant::of(flight, kit));
    let steepest = slants.map(|slant| slant.rise.atan2(slant.run).to_degrees()).fold(0.0, f32::max);
    let floor: usize = layout.iter().map(|level| level.floor_count()).sum();
    let radius = Body::of(kit, options).radius;
    let warnings = [
        (steepest > STEEPEST).then(|| {
            let degrees = steepest.ceil();
            format!("the stairs are {degrees} degrees steep; in Godot, raise your character's `floor_max_angle` past that")
        }),
        (floor > MAX_SEARCHED).then(|| {
            "in a dungeon this large Godot's paths may end short; set your agents' `path_search_max_polygons` to 0".into()
        }),
        (radius < NavMesh::ENGINE_GRID).then(|| {
            let size = radius / 2.0;
            format!("the navmesh is finer than Godot expects; set `navigation/3d/default_cell_size` to {size:.3} in your project")
        }),
    ];
    warnings.into_iter().flatten().collect()
}
