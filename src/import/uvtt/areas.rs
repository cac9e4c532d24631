//! The areas that a drawing's lines close in, and which of them are floor.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::Vec2;

use super::Drawing;
use super::raster::{DOTS, Dot, Raster};
use super::strokes::Stroke;
use crate::layout::{Cell, Facing, Grid, Region, Side, flood};

const OUTSIDE: u32 = 0;
const UNSEEN: u32 = u32::MAX;
/// Two walls that end this many cells apart, or fewer, have the mouth of a cave between them.
const WIDEST_MOUTH: f32 = 8.0;
/// A drawing with more loose ends than this is scribble, and the rest are left loose.
const MOST_LOOSE_ENDS: usize = 1024;
/// How far from a portal the areas that it joins are looked for, in cells.
pub(super) const BESIDE_A_PORTAL: f32 = 0.3;
/// An area of fewer dots is only a sliver between lines.
const LEAST_DOTS: usize = (DOTS * DOTS / 3) as usize;
/// One with no portal and fewer dots than this is a post or a boulder.
const LEAST_ROOM: usize = (DOTS * DOTS * 3 / 2) as usize;

pub(super) struct Areas {
    pub raster: Raster,
    area_of: Grid<u32>,
    is_floor: Vec<bool>,
}

/// `seeds` are a cell of each area of floor, if the file says.
pub(super) fn find(raster: Raster, drawing: &Drawing, seeds: Option<&[Cell]>) -> Areas {
    let mut area_of = outside(&raster, |_| true);
    if seeds.is_none() {
        let mouths = mouths(&raster, &area_of, drawing);
        area_of = outside(&raster, |step| mouths.is_free(step));
    }
    let mut sizes = vec![usize::MAX];
    for dot in area_of.region().cells() {
        if area_of[dot] == UNSEEN {
            sizes.push(fill(&mut area_of, dot, sizes.len() as u32, |step| raster.is_free(step)));
        }
    }
    let mut areas = Areas { raster, area_of, is_floor: vec![false; sizes.len()] };
    match seeds {
        Some(seeds) => {
            for &seed in seeds.iter().filter(|&&seed| drawing.map.contains(seed)) {
                areas.is_floor[areas.area_of[areas.raster.middle_of(seed)] as usize] = true;
            }
        }
        None => areas.guess_floor(drawing, &sizes),
    }
    // A map that closes nothing in is all open ground.
    let has_floor =
        drawing.map.cells().any(|it| areas.floor_at(areas.raster.middle_of(it)).is_some());
    areas.is_floor[OUTSIDE as usize] = !has_floor;
    areas
}

impl Areas {
    /// The area at `dot`, if it is floor.
    pub fn floor_at(&self, dot: Dot) -> Option<u32> {
        self.area_of.get(dot).filter(|&area| self.is_floor[area as usize])
    }

    /// An area with a portal is floor. From the outside inward, any other is the opposite of the
    /// one around it: so a pillar is rock, and a vault within it is floor.
    fn guess_floor(&mut self, drawing: &Drawing, sizes: &[usize]) {
        let flanks = drawing.portals.iter().flat_map(|portal| portal.flanks(BESIDE_A_PORTAL));
        let with_portals =
            BTreeSet::from_iter(flanks.map(|at| self.area_of[self.raster.dot_at(at)]));
        let mut beside = BTreeMap::<u32, BTreeSet<u32>>::new();
        for dot in self.area_of.region().grown(-1).cells() {
            let (area, others) = (self.area_of[dot], dot.neighbours().map(|it| self.area_of[it]));
            for other in
                others.into_iter().filter(|&it| it != area && sizes[it as usize] >= LEAST_DOTS)
            {
                beside.entry(area).or_default().insert(other);
            }
        }
        let (mut pending, mut seen) = (VecDeque::from([OUTSIDE]), BTreeSet::from([OUTSIDE]));
        while let Some(around) = pending.pop_front() {
            for area in beside.remove(&around).into_iter().flatten().filter(|&it| seen.insert(it)) {
                let is_a_room =
                    !self.is_floor[around as usize] && sizes[area as usize] >= LEAST_ROOM;
                self.is_floor[area as usize] = is_a_room || with_portals.contains(&area);
                pending.push_back(area);
            }
        }
    }
}

/// Marks the dots that can be reached from the raster's edge, by the steps that pass `test`.
fn outside(raster: &Raster, test: impl Fn(Side) -> bool) -> Grid<u32> {
    let mut area_of = raster.grid(UNSEEN);
    fill(&mut area_of, Dot::default(), OUTSIDE, |step| raster.is_free(step) && test(step));
    area_of
}

/// Returns how many dots it gave to `area`.
fn fill(area_of: &mut Grid<u32>, from: Dot, area: u32, is_free: impl Fn(Side) -> bool) -> usize {
    let mut count = 1;
    area_of[from] = area;
    flood([from], |step| {
        let is_new = area_of.get(step.beyond()) == Some(UNSEEN) && is_free(step);
        if is_new {
            area_of[step.beyond()] = area;
            count += 1;
        }
        is_new
    });
    count
}

/// Lines between the loose ends of walls, nearest first. They keep the outside out of a cave or a
/// ruin, and are no walls within it.
fn mouths(raster: &Raster, area_of: &Grid<u32>, drawing: &Drawing) -> Raster {
    let is_loose = |end: &Vec2| {
        let ring = Vec::from_iter(ring_around(raster.dot_at(*end)));
        ring.iter().all(|step| area_of[step.cell] == OUTSIDE)
            && ring.iter().filter(|&&step| !raster.is_free(step)).count() == 1
    };
    let ends = drawing.walls.iter().chain(&drawing.portals).flat_map(|it| [it.0, it.1]);
    let mut ends = Vec::from_iter(ends.filter(is_loose).take(MOST_LOOSE_ENDS));
    ends.dedup_by(|a, b| a.distance(*b) < 0.5);
    let pairs = (0..ends.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let width = |&(a, b): &(usize, usize)| ends[a].distance(ends[b]);
    let mut pairs =
        Vec::from_iter(pairs.filter(|pair| (0.5..=WIDEST_MOUTH).contains(&width(pair))));
    pairs.sort_by(|a, b| width(a).total_cmp(&width(b)));
    let (mut mouths, mut is_joined) = (Raster::blank(raster.cells), vec![false; ends.len()]);
    for (a, b) in pairs {
        let mouth = Stroke(ends[a], ends[b]);
        // The two ends of one short wall have that wall between them.
        let [left, right] = mouth.flanks(1.0 / DOTS as f32).map(|at| raster.dot_at(at));
        let steps = |dot: Dot| Facing::ALL.map(|facing| dot.side(facing));
        let is_a_gap =
            Region::between(left, right).cells().flat_map(steps).all(|it| raster.is_free(it));
        if !is_joined[a] && !is_joined[b] && (is_a_gap || mouth.length() < 1.0) {
            mouths.trace(mouth);
            (is_joined[a], is_joined[b]) = (true, true);
        }
    }
    mouths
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
