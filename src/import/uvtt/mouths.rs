//! Closes the gaps ("mouths") through which a flood fill of the outside would leak into a cave or a
//! ruin. A mouth is a line between two loose wall ends, kept if the area behind it is mostly
//! walled. The fill runs on a raster, whose pixels are called dots.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::Drawing;
use super::raster::{DOTS, Dot, OUTSIDE, Raster, UNLABELLED, fill};
use super::strokes::Stroke;
use crate::layout::{Facing, Grid, Region, Side};

/// Ends that are further apart than this, in cells, are never joined.
const MAX_WIDTH: f32 = 64.0;
/// A wider gap may be open ground, so it must pass stricter tests.
const MAX_USUAL_WIDTH: f32 = 8.0;
/// An end is on the picture's edge if it is within this many cells of it, or past it.
const EDGE_TOLERANCE: f32 = 0.5;
/// Loose ends past this number are ignored.
const MAX_LOOSE_ENDS: usize = 1024;
/// How many times the ends are paired, each time without the pairs that enclosed nothing.
const ROUNDS: usize = 4;
/// The area behind a mouth needs this much wall per cell of mouth, plus `SPARE_WALL` cells.
const WALL_TO_MOUTH: f32 = 1.5;
const SPARE_WALL: f32 = 2.0;
/// The label of the dots that walls alone enclose.
const WALLED_IN: u32 = UNLABELLED - 1;

/// Relabels as `UNLABELLED` the `OUTSIDE` dots of `area_of` that lie behind a mouth. Returns the
/// mouths.
pub(super) fn close(raster: &Raster, area_of: &mut Grid<u32>, drawing: &Drawing) -> Vec<Stroke> {
    let ends = loose_ends(raster, area_of, drawing);
    let mut gaps = gaps(raster, &ends, drawing.map);
    let near = |&end: &Vec2| Region::from(raster.dot_at(end)).grown(DOTS / 2).cells();
    let tips = BTreeSet::from_iter(ends.iter().flat_map(near));
    for round in 1..=ROUNDS {
        let mut is_joined = vec![false; ends.len()];
        let mouths = Vec::from_iter(gaps.iter().filter_map(|&[a, b]| {
            let mouth = Stroke(ends[a], ends[b]);
            let is_joining =
                !is_joined[a] && !is_joined[b] && is_open(raster, mouth, &tips, drawing.map);
            is_joined[a] |= is_joining;
            is_joined[b] |= is_joining;
            is_joining.then_some(([a, b], mouth))
        }));
        if mouths.is_empty() {
            break;
        }
        let pockets = Pockets::behind(mouths.iter().map(|&(_, mouth)| mouth), raster, area_of);
        let beside = |mouth: Stroke| mouth.flanks(1.0 / DOTS as f32).map(|at| raster.dot_at(at));
        // A mouth that only cuts a corner off the outside may have taken an end from a real one.
        let encloses_nothing = |mouth: Stroke| {
            let [left, right] = beside(mouth);
            pockets.pocket_of[left] != pockets.pocket_of[right]
                && pockets.is_outside(left)
                && pockets.is_outside(right)
        };
        let dropped = BTreeSet::from_iter(
            mouths.iter().filter(|&&(_, mouth)| encloses_nothing(mouth)).map(|&(gap, _)| gap),
        );
        if dropped.is_empty() || round == ROUNDS {
            for dot in area_of.region().cells().filter(|&dot| !pockets.is_outside(dot)) {
                area_of[dot] = UNLABELLED;
            }
            return mouths.into_iter().map(|(_, mouth)| mouth).collect();
        }
        gaps.retain(|gap| !dropped.contains(gap));
    }
    Vec::new()
}

fn loose_ends(raster: &Raster, area_of: &Grid<u32>, drawing: &Drawing) -> Vec<Vec2> {
    let is_loose = |end: &Vec2| {
        let ring = Vec::from_iter(ring_around(raster.dot_at(*end)));
        ring.iter().all(|step| area_of[step.cell] == OUTSIDE)
            && ring.iter().filter(|&&step| !raster.is_free(step)).count() == 1
    };
    let ends = drawing.walls.iter().chain(&drawing.portals).flat_map(|line| [line.0, line.1]);
    let mut ends = Vec::from_iter(ends.filter(is_loose).take(MAX_LOOSE_ENDS));
    ends.dedup_by(|a, b| a.distance(*b) < 0.5);
    ends
}

/// The steps that lead once round `dot`, two dots away from it.
fn ring_around(dot: Dot) -> impl Iterator<Item = Side> {
    Facing::ALL.into_iter().flat_map(move |outward| {
        let ((out_x, out_y), (on_x, on_y)) = (outward.delta(), outward.right().delta());
        (-2..2).map(move |nth| {
            dot.offset(2 * out_x + nth * on_x, 2 * out_y + nth * on_y).side(outward.right())
        })
    })
}

/// The pairs of `ends` that may have a mouth between them, nearest first.
fn gaps(raster: &Raster, ends: &[Vec2], map: Region) -> Vec<[usize; 2]> {
    let gap = |&[a, b]: &[usize; 2]| Stroke(ends[a], ends[b]);
    // The two ends of one short wall have that wall between them.
    let is_a_gap = |gap: Stroke| {
        let [left, right] = gap.flanks(1.0 / DOTS as f32).map(|at| raster.dot_at(at));
        gap.length() < 1.0
            || gap.length() > MAX_USUAL_WIDTH && is_along_an_edge(gap, map)
            || Region::between(left, right).cells().all(|dot| raster.is_bare(dot))
    };
    let pairs = (0..ends.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
    let near = pairs.filter(|pair| (0.5..=MAX_WIDTH).contains(&gap(pair).length()));
    let mut gaps = Vec::from_iter(near.filter(|pair| is_a_gap(gap(pair))));
    gaps.sort_by(|a, b| gap(a).length().total_cmp(&gap(b).length()));
    gaps
}

/// Whether `mouth` is unobstructed. A wide mouth must cross no wall, unless it runs along the
/// picture's edge. It may graze the `tips` of walls, as it does where passages end side by side.
fn is_open(raster: &Raster, mouth: Stroke, tips: &BTreeSet<Dot>, map: Region) -> bool {
    let dots = (mouth.length() * DOTS as f32) as i32;
    let dot = |nth: i32| raster.dot_at(mouth.0.lerp(mouth.1, nth as f32 / dots as f32));
    mouth.length() <= MAX_USUAL_WIDTH
        || is_along_an_edge(mouth, map)
        || (DOTS..dots - DOTS).map(dot).all(|dot| raster.is_bare(dot) || tips.contains(&dot))
}

fn is_along_an_edge(gap: Stroke, map: Region) -> bool {
    let size = Vec2::new(map.width() as f32, map.height() as f32);
    gap.0.max(gap.1).min(size - gap.0.min(gap.1)).min_element() <= EDGE_TOLERANCE
}

/// The pieces into which mouths cut the outside.
struct Pockets {
    pocket_of: Grid<u32>,
    /// The pockets that count as outside: `OUTSIDE` itself, and those with too little wall.
    open: BTreeSet<u32>,
}

/// The boundary of a pocket, measured in dots.
#[derive(Default)]
struct Boundary {
    /// Walls that only a mouth keeps from having the outside on both faces.
    free_wall: usize,
    /// The outer faces of enclosed areas.
    other_wall: usize,
    /// How much mouth it shares with each other pocket.
    mouths: BTreeMap<u32, usize>,
    has_wide_mouth: bool,
}

impl Pockets {
    fn behind(mouths: impl Iterator<Item = Stroke>, raster: &Raster, area_of: &Grid<u32>) -> Self {
        let (mut usual, mut wide) = (Raster::blank(raster.cells), Raster::blank(raster.cells));
        for mouth in mouths {
            if mouth.length() > MAX_USUAL_WIDTH { &mut wide } else { &mut usual }.trace(mouth);
        }
        let mut pocket_of = area_of.clone();
        for area in pocket_of.values_mut() {
            *area = if *area == OUTSIDE { UNLABELLED } else { WALLED_IN };
        }
        let mut count = OUTSIDE;
        for dot in pocket_of.region().cells() {
            if pocket_of[dot] == UNLABELLED {
                let is_free =
                    |step| [raster, &usual, &wide].iter().all(|lines| lines.is_free(step));
                fill(&mut pocket_of, dot, count, is_free);
                count += 1;
            }
        }
        let mut boundaries = BTreeMap::<u32, Boundary>::new();
        let is_in_one = |dot: &Dot| ![OUTSIDE, WALLED_IN].contains(&pocket_of[*dot]);
        for dot in pocket_of.region().grown(-1).cells().filter(is_in_one) {
            let steps = dot.sides();
            for step in steps.into_iter().filter(|step| pocket_of[step.beyond()] != pocket_of[dot])
            {
                let boundary = boundaries.entry(pocket_of[dot]).or_default();
                match pocket_of[step.beyond()] {
                    WALLED_IN => boundary.other_wall += 1,
                    _ if !raster.is_free(step) => boundary.free_wall += 1,
                    other => {
                        *boundary.mouths.entry(other).or_default() += 1;
                        boundary.has_wide_mouth |= !wide.is_free(step);
                    }
                }
            }
        }
        let (mut open, mut pending) =
            (BTreeSet::from([OUTSIDE]), Vec::from_iter(boundaries.keys()));
        while let Some(pocket) = pending.pop() {
            if let Some(boundary) =
                boundaries.get(pocket).filter(|boundary| boundary.leaks_into(&open))
                && open.insert(*pocket)
            {
                pending.extend(boundary.mouths.keys());
            }
        }
        Self { pocket_of, open }
    }

    fn is_outside(&self, dot: Dot) -> bool {
        self.open.contains(&self.pocket_of[dot])
    }
}

impl Boundary {
    /// Whether too much of the boundary is mouth that leads to the `open` pockets.
    fn leaks_into(&self, open: &BTreeSet<u32>) -> bool {
        let toward = |is_open: bool| -> usize {
            let mouths = self.mouths.iter().filter(|(pocket, _)| open.contains(pocket) == is_open);
            mouths.map(|(_, dots)| dots).sum()
        };
        let walls = self.free_wall + if self.has_wide_mouth { 0 } else { self.other_wall };
        let (mouth, closed) = (toward(true) as f32, (walls + toward(false)) as f32);
        mouth > 0.0 && closed < WALL_TO_MOUTH * mouth + SPARE_WALL * DOTS as f32
    }
}
