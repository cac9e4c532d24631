//! Warnings about what was guessed or lost in reading a Universal VTT map.

use super::Drawing;
use super::snap::Snapped;
use super::strokes::Stroke;
use crate::import::shapes::WOBBLE;
use crate::layout::Cell;

/// If this share of the walls bounds no floor, the outside has probably leaked into a building.
const MAX_STRAY: f32 = 0.25;
/// With no portals, floor that is a smaller share of the picture may be just a boulder in a field.
const MIN_FLOOR: f32 = 0.05;
/// How far from a wall its floor is looked for, in cells.
const WALL_PROBE: f32 = 0.4;

/// `moved` converts a cell to the level's coordinates.
pub(super) fn about_the_floor(
    drawing: &Drawing,
    snapped: &Snapped,
    moved: impl Fn(Cell) -> Cell,
) -> Vec<String> {
    let areas = snapped.areas;
    if areas.is_open_ground() {
        let cause =
            if drawing.walls.is_empty() { "it has no walls" } else { "its walls close nothing in" };
        return vec![format!("{cause}, so the whole picture is taken as floor")];
    }
    let mut warnings = Vec::new();
    let mut solid =
        drawing.map.cells().filter(|&cell| areas.may_be_a_room(cell) && !snapped.is_floor(cell));
    if let Some(first) = solid.next() {
        warnings.push(format!(
            "{} cells that are walled in with no door are taken as rock, beginning at {}; if they are a room, draw a door",
            solid.count() + 1,
            moved(first)
        ));
    }
    let mouths = areas.mouths.len();
    if mouths > 0 {
        warnings.push(format!("gaps in its outer walls are closed: {mouths}"));
    }

    let walls = drawing.walls.iter().filter(|wall| drawing.map.contains(wall.cell()));
    let is_stray = |wall: &&Stroke| {
        let dots = wall.flanks(WALL_PROBE).map(|at| areas.raster.dot_at(at));
        dots.iter().all(|&dot| areas.floor_at(dot).is_none())
    };
    let all: f32 = walls.clone().map(|wall| wall.length()).sum();
    let stray: f32 = walls.filter(is_stray).map(|wall| wall.length()).sum();
    let (floor, picture) = (snapped.floor().count(), drawing.map.width() * drawing.map.height());
    if stray > MAX_STRAY * all {
        warnings.push(format!(
            "{:.0}% of its walls close in no floor, and are left out; if floor is missing, draw walls all round it",
            100.0 * stray / all
        ));
    } else if drawing.portals.is_empty() && (floor as f32) < MIN_FLOOR * picture as f32 {
        warnings.push(format!(
            "its walls close in only {floor} of its {picture} cells; if the rest is floor too, draw a wall round it"
        ));
    }
    warnings
}

pub(super) fn about_the_lines(
    drawing: &Drawing,
    snapped: &Snapped,
    is_door: &[bool],
) -> Vec<String> {
    let is_past = |line: &&Stroke| !drawing.shows(line.0) || !drawing.shows(line.1);
    let past = drawing.walls.iter().chain(&drawing.portals).filter(is_past).count();
    let portals = |test: &dyn Fn(usize) -> bool| {
        let is_shown = |&portal: &usize| drawing.shows(drawing.portals[portal].middle());
        (0..is_door.len()).filter(is_shown).filter(|&portal| test(portal)).count()
    };
    let (is_closed, is_placed) = (&drawing.is_closed, &snapped.is_placed);
    let open_doors = portals(&|portal| is_door[portal] && !is_closed[portal]);
    let closed_windows = portals(&|portal| !is_door[portal] && is_closed[portal]);
    let lost_windows = portals(&|portal| !is_door[portal] && !is_placed[portal]);
    let lost_doors = portals(&|portal| is_door[portal] && !is_placed[portal]);
    let moved = portals(&|portal| {
        is_door[portal] && is_placed[portal] && drawing.portals[portal].off_grid() >= WOBBLE
    });
    let counts = [
        ("walls and portals that lie past the edge of the picture are cut off", past),
        (
            "doors that slant or lie off the grid are moved onto it, with the wall beside them",
            moved,
        ),
        ("open portals that are the only way in are taken as doors", open_doors),
        ("closed portals that are narrower than a door are taken as windows", closed_windows),
        ("windows that are not between two floor cells are shown as wall", lost_windows),
        ("doors that have no place on the grid are left out", lost_doors),
        ("ways that are too narrow for the grid are closed", snapped.closed_ways),
    ];
    let nonzero = counts.iter().filter(|&&(_, count)| count > 0);
    nonzero.map(|(what, count)| format!("{what}: {count}")).collect()
}
