//! The lines that the walls of a Universal VTT map are fitted to: the author's own without their
//! wobble, and those that close the floor where the author drew none.

use glam::Vec2;

use super::Drawing;
use super::snap::Snapped;
use super::strokes::Stroke;
use crate::import::shapes::WOBBLE;
use crate::layout::{Side, Vertex, simplified};

/// Detail that is finer than this many cells is dropped.
const DETAIL: f32 = 0.015;
/// One segment that keeps near a grid line is put on it if it is this long, and several if they are
/// this long in all. Shorter ones may be a curve that touches the line.
const MIN_STRAIGHT: [f32; 2] = [0.7, 4.0];

/// There are none if the whole map is drawn on the grid.
pub(super) fn of(drawing: &Drawing, snapped: &Snapped) -> Vec<Vec<Vec2>> {
    if drawing.walls.iter().all(|wall| wall.off_grid() < WOBBLE) {
        return Vec::new();
    }
    let openings = drawing.portals.iter().chain(&snapped.areas.mouths);
    let chains =
        drawing.walls.chunk_by(|a, b| a.1 == b.0).chain(openings.map(std::slice::from_ref));
    let line = |chain: &[Stroke]| {
        let points = [chain[0].0].into_iter().chain(chain.iter().map(|stroke| stroke.1));
        let mut points = simplified(&Vec::from_iter(points), DETAIL);
        (0..2).for_each(|axis| put_on_grid(&mut points, axis));
        points
    };
    let ends = |side: Side| Vertex::at_ends_of(side).map(|end| end.on_grid().as_vec2());
    // The edge of the picture runs on for half a cell, to meet the wall that it cuts.
    let cuts =
        snapped.cut_by_the_edge().map(ends).map(|[a, b]| vec![a.lerp(b, -0.5), a.lerp(b, 1.5)]);
    let doorsteps = snapped.doorsteps.iter().map(|&side| ends(side).into());
    chains.map(line).chain(cuts).chain(doorsteps).collect()
}

/// Moves each stretch of `points` that follows a grid line across `axis` onto that line.
fn put_on_grid(points: &mut [Vec2], axis: usize) {
    let line =
        |point: &Vec2| Some(point[axis].round()).filter(|at| (point[axis] - at).abs() < WOBBLE);
    for stretch in points.chunk_by_mut(|a, b| line(a).is_some() && line(a) == line(b)) {
        let lengths = stretch.array_windows().map(|[from, to]: &[Vec2; 2]| from.distance(*to));
        let (longest, all) =
            lengths.fold((0.0_f32, 0.0), |(most, sum), it| (most.max(it), sum + it));
        if longest >= MIN_STRAIGHT[0] && longest > all / 2.0 || all >= MIN_STRAIGHT[1] {
            stretch.iter_mut().for_each(|point| point[axis] = point[axis].round());
        }
    }
}
