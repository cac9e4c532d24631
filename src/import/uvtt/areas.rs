//! Finds the areas that a Universal VTT map's lines enclose, and decides which of them are floor.
//! Sizes are in dots of the `raster`. A portal is a door or a window.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::raster::{DOTS, Dot, OUTSIDE, Raster, UNLABELLED, fill};
use super::strokes::Stroke;
use super::{Drawing, mouths};
use crate::layout::{Cell, Grid};

/// How far to each side of a portal its two areas are sampled, in cells.
pub(super) const PORTAL_PROBE: f32 = 0.3;
/// An area of fewer dots is only a sliver between lines.
const MIN_DOTS: usize = (DOTS * DOTS / 3) as usize;
/// An area with no portal and fewer dots than this is a post or a boulder.
const MIN_ROOM_DOTS: usize = (DOTS * DOTS * 3 / 2) as usize;
/// An area of rock with this many dots is large enough that it may have been meant as a room.
const AMBIGUOUS_DOTS: usize = (DOTS * DOTS * 7 / 2) as usize;
/// An area with fewer cells that is walled off from other floor is just an overlap of two walls.
const MIN_CUT_OFF_CELLS: usize = 4;
/// A narrower gap in a wall, in cells, is a drawing error and not an entrance.
const MIN_MOUTH_WIDTH: f32 = 0.75;

pub(super) struct Areas {
    pub raster: Raster,
    /// The gaps in the outer wall, such as cave mouths, that were closed.
    pub mouths: Vec<Stroke>,
    area_of: Grid<u32>,
    is_floor: Vec<bool>,
    /// The areas that were guessed to be rock, and might be rooms.
    ambiguous: BTreeSet<u32>,
}

/// Labels the areas. `seeds` has one cell of each floor area, if the file lists them.
pub(super) fn find(raster: Raster, drawing: &Drawing, seeds: Option<&[Cell]>) -> Areas {
    let mut area_of = raster.grid(UNLABELLED);
    fill(&mut area_of, Dot::default(), OUTSIDE, |step| raster.is_free(step));
    let mut mouths =
        if seeds.is_none() { mouths::close(&raster, &mut area_of, drawing) } else { Vec::new() };
    let mut sizes = vec![usize::MAX];
    for dot in area_of.region().cells() {
        if area_of[dot] == UNLABELLED {
            sizes.push(fill(&mut area_of, dot, sizes.len() as u32, |step| raster.is_free(step)));
        }
    }
    let is_floor = vec![false; sizes.len()];
    let mut areas =
        Areas { raster, mouths: Vec::new(), area_of, is_floor, ambiguous: BTreeSet::new() };
    match seeds {
        Some(seeds) => {
            for &seed in seeds.iter().filter(|&&seed| drawing.map.contains(seed)) {
                areas.is_floor[areas.area_of[areas.raster.middle_of(seed)] as usize] = true;
            }
        }
        None => areas.guess_floor(drawing, &sizes),
    }
    // A map that encloses nothing is all open ground.
    let has_floor =
        drawing.map.cells().any(|cell| areas.floor_at(areas.raster.middle_of(cell)).is_some());
    areas.is_floor[OUTSIDE as usize] = !has_floor;
    mouths.retain(|&mouth| {
        let [a, b] = areas.beside(mouth).map(|area| areas.is_floor[area as usize]);
        has_floor && a != b && mouth.length() >= MIN_MOUTH_WIDTH
    });
    areas.mouths = mouths;
    areas
}

impl Areas {
    /// The area at `dot`, if it is floor.
    pub fn floor_at(&self, dot: Dot) -> Option<u32> {
        self.area_of.get(dot).filter(|&area| self.is_floor[area as usize])
    }

    pub fn count(&self) -> usize {
        self.is_floor.len()
    }

    /// Whether the outside is floor.
    pub fn is_open_ground(&self) -> bool {
        self.is_floor[OUTSIDE as usize]
    }

    /// The areas on the two sides of a portal or a mouth.
    pub fn beside(&self, opening: Stroke) -> [u32; 2] {
        opening.flanks(PORTAL_PROBE).map(|at| self.area_of[self.raster.dot_at(at)])
    }

    /// Whether `cell` is in rock that might have been meant as floor.
    pub fn may_be_a_room(&self, cell: Cell) -> bool {
        self.ambiguous.contains(&self.area_of[self.raster.middle_of(cell)])
    }

    /// An area with a portal is floor. From the outside inward, any other area is the opposite of
    /// the one across its wall: so a pillar is rock, and a vault within it is floor.
    fn guess_floor(&mut self, drawing: &Drawing, sizes: &[usize]) {
        let with_portals =
            BTreeSet::from_iter(drawing.portals.iter().flat_map(|&portal| self.beside(portal)));
        let (beside, with_mouths) = self.neighbours(sizes);
        let (mut pending, mut seen) = (VecDeque::from([OUTSIDE]), BTreeSet::from([OUTSIDE]));
        while let Some(around) = pending.pop_front() {
            for area in
                beside.get(&around).into_iter().flatten().copied().filter(|&area| seen.insert(area))
            {
                let size = sizes[area as usize];
                let is_a_room = !self.is_floor[around as usize] && size >= MIN_ROOM_DOTS;
                let is_floor = is_a_room || with_portals.contains(&area);
                self.is_floor[area as usize] = is_floor;
                // Rock with a mouth is only what lies between two passages.
                if !is_floor && size >= AMBIGUOUS_DOTS && !with_mouths.contains(&area) {
                    self.ambiguous.insert(area);
                }
                pending.push_back(area);
            }
        }
        let without_portals = beside.iter().filter(|(area, _)| !with_portals.contains(area));
        self.fill_nooks(without_portals, drawing);
    }

    /// For each area, the areas across its walls. Also returns the areas that have a mouth.
    fn neighbours(&self, sizes: &[usize]) -> (BTreeMap<u32, BTreeSet<u32>>, BTreeSet<u32>) {
        let mut beside = BTreeMap::<u32, BTreeSet<u32>>::new();
        let mut with_mouths = BTreeSet::new();
        let mut outer_wall = vec![0; sizes.len()];
        for dot in self.area_of.region().grown(-1).cells() {
            for step in dot.sides() {
                let (area, other) = (self.area_of[dot], self.area_of[step.beyond()]);
                if other == area || sizes[other as usize] < MIN_DOTS {
                    continue;
                }
                if self.raster.is_free(step) {
                    with_mouths.insert(other);
                    continue;
                }
                // The tips of the walls at a mouth do not make an outer wall.
                outer_wall[other as usize] += i32::from(area == OUTSIDE);
                if area != OUTSIDE || outer_wall[other as usize] >= DOTS {
                    beside.entry(area).or_default().insert(other);
                }
            }
        }
        (beside, with_mouths)
    }

    /// Turns small `areas` beside a room into rock. Each comes with the areas across its walls.
    fn fill_nooks<'a>(
        &mut self,
        areas: impl Iterator<Item = (&'a u32, &'a BTreeSet<u32>)>,
        drawing: &Drawing,
    ) {
        let mut cells = vec![0; self.count()];
        for cell in drawing.map.cells() {
            cells[self.area_of[self.raster.middle_of(cell)] as usize] += 1;
        }
        let is_small = |area: u32| cells[area as usize] < MIN_CUT_OFF_CELLS;
        for (&area, others) in areas {
            let is_by_a_room =
                others.iter().any(|&other| self.is_floor[other as usize] && !is_small(other));
            if self.is_floor[area as usize] && is_small(area) && is_by_a_room {
                self.is_floor[area as usize] = false;
                self.ambiguous.insert(area);
            }
        }
    }
}
