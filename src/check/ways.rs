//! Whether a body can go wherever the layout says that it can, with all gates open.
//!
//! Gates and passages one cell wide divide the floor into areas. Furniture may fill much of an
//! area, but one stretch of its free space must join all its ways out, its stairs and its keys. A way that is
//! blocked is therefore found even if a loop leads round it.

use std::collections::{BTreeMap, BTreeSet};

use glam::Affine3A;
use petgraph::unionfind::UnionFind;

use super::scene::{Gates, Scene};
use super::space::{Footprints, Space};
use super::{Assemble, Finding, FindingKind, advice};
use crate::assembly::{Placed, stands_in_the_way};
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Facing, Level, Region, Side};

/// The most free space, in cells, that may be shut away behind furniture.
const NOOK: f32 = 2.0;

/// What is kept of a cell until its neighbours to the east and the south have been surveyed.
#[derive(Clone, Default)]
struct Surveyed {
    area: u32,
    islands: Vec<(u32, Space)>,
}

/// Something that an area's free space must lead to.
struct Goal {
    cell: Cell,
    /// The area on each side of it. A key, or a flight, has the same one twice.
    areas: [u32; 2],
    /// The pairs of islands by which a body passes it.
    crossings: Vec<[u32; 2]>,
    /// For a way that is not a gate, its side.
    plain_way: Option<Side>,
}

/// A connected part of one cell's free space.
struct Island {
    cell: Cell,
    area: u32,
    size: f32,
}

pub(super) struct Ways<'a> {
    level: &'a Level,
    key_cells: BTreeSet<Cell>,
    /// For each column, its last floor cell so far.
    last: Vec<Surveyed>,
    /// Joins cells into areas.
    areas: UnionFind<u32>,
    /// Joins the islands of one area into stretches.
    stretches: UnionFind<u32>,
    islands: Vec<Island>,
    goals: Vec<Goal>,
}

impl<'a> Ways<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self {
            level,
            key_cells: level.keys().iter().map(|key| key.cell).collect(),
            last: vec![Surveyed::default(); level.width() as usize],
            areas: UnionFind::new_empty(),
            stretches: UnionFind::new_empty(),
            islands: Vec::new(),
            goals: Vec::new(),
        }
    }

    /// Takes in the floor of a strip. Strips must come from north to south.
    pub fn survey(&mut self, scene: &Scene, footprints: &Footprints) {
        // Flights have an audit of their own.
        let level = self.level;
        for cell in level.floor_in(scene.strip).filter(|&cell| !level.is_flight(cell)) {
            let frame = Affine3A::from_translation(level.position_of(cell, scene.kit));
            let free = footprints.free(scene, scene.body, frame, |part| part.is_there(Gates::Open));
            let area = self.areas.new_set();
            let islands = free.islands().map(|space| {
                self.islands.push(Island { cell, area, size: space.area() });
                (self.stretches.new_set(), space)
            });
            let here = Surveyed { area, islands: islands.collect() };
            for side in [Facing::North, Facing::West].map(|facing| cell.side(facing)) {
                if level.is_way(side) && !level.is_flight(side.beyond()) {
                    self.join(&here, side);
                }
            }
            if self.key_cells.contains(&cell) {
                let crossings = here.islands.iter().map(|&(island, _)| [island; 2]).collect();
                self.goals.push(Goal { cell, areas: [area; 2], crossings, plain_way: None });
            }
            for flight in level.flights().iter().filter(|flight| flight.landing == cell) {
                let before_it = here.islands.iter().filter(|it| it.1.border(flight.facing) != 0);
                let crossings = before_it.map(|&(island, _)| [island; 2]).collect();
                self.goals.push(Goal { cell, areas: [area; 2], crossings, plain_way: None });
            }
            self.last[cell.x as usize] = here;
        }
    }

    fn join(&mut self, here: &Surveyed, side: Side) {
        let there = &self.last[side.beyond().x as usize];
        let pairs =
            here.islands.iter().flat_map(|near| there.islands.iter().map(move |far| (near, far)));
        let crossings = pairs
            .filter(|(near, far)| {
                near.1.border(side.facing) & far.1.border(side.facing.opposite()) != 0
            })
            .map(|(near, far)| [near.0, far.0]);
        let gate = self.level.gate_on(side);
        if gate.is_some() || is_narrow(self.level, side) {
            self.goals.push(Goal {
                cell: gate.map_or(side.cell, |gate| gate.cell),
                areas: [here.area, there.area],
                crossings: crossings.collect(),
                plain_way: gate.is_none().then_some(side),
            });
        } else {
            self.areas.union(here.area, there.area);
            crossings.for_each(|[near, far]| _ = self.stretches.union(near, far));
        }
    }

    pub fn audit(&self, kit: &Kit, assemble: Assemble, findings: &mut Vec<Finding>) {
        let gates = findings.iter().filter(|it| it.kind == FindingKind::GateBlocks);
        let reported: BTreeSet<_> =
            gates.flat_map(|it| Region::from(it.cell).grown(1).cells()).collect();
        let blocked = self.blocked_cells().into_iter().filter(|cell| !reported.contains(cell));
        findings.extend(blocked.filter_map(|cell| blame(cell, kit, assemble)));
    }

    /// Where a goal, or much free space, is cut off from the main stretch of its area.
    fn blocked_cells(&self) -> Vec<Cell> {
        let stretch = |island: u32| self.stretches.find(island);
        // For the first island of each stretch: how many goals it leads to, and its size.
        let mut worth = vec![(0, 0.0); self.islands.len()];
        for (number, island) in (0..).zip(&self.islands) {
            worth[stretch(number) as usize].1 += island.size;
        }
        for goal in &self.goals {
            let reaching: BTreeSet<_> =
                goal.crossings.iter().flatten().map(|&it| stretch(it)).collect();
            reaching.into_iter().for_each(|it| worth[it as usize].0 += 1);
        }
        let roots = (0..self.islands.len()).filter(|&it| stretch(it as u32) == it as u32);
        let mut main = BTreeMap::new();
        for root in roots.clone() {
            let best = main.entry(self.areas.find(self.islands[root].area)).or_insert(root);
            *best = if worth[root] > worth[*best] { root } else { *best };
        }
        let is_main = |island: u32, area: u32| {
            main.get(&self.areas.find(area)) == Some(&(stretch(island) as usize))
        };
        let is_met = |goal: &Goal| {
            let [here, there] = goal.areas;
            goal.crossings.iter().any(|&[near, far]| is_main(near, here) && is_main(far, there))
                || goal.plain_way.is_some_and(|side| self.leads_nowhere(side))
        };
        let shut_away = roots
            .filter(|&root| worth[root].1 > NOOK && !is_main(root as u32, self.islands[root].area));
        let unmet = self.goals.iter().filter(|goal| !is_met(goal)).map(|goal| goal.cell);
        unmet.chain(shut_away.map(|root| self.islands[root].cell)).collect()
    }

    /// Whether `side` is the way into an empty dead end of one cell, which a prop may fill.
    fn leads_nowhere(&self, side: Side) -> bool {
        [side.cell, side.beyond()].into_iter().any(|cell| {
            Facing::ALL.iter().filter(|&&to| self.level.has_wall(cell.side(to))).count() == 3
                && !self.key_cells.contains(&cell)
        })
    }
}

/// Whether a wall meets both ends of `side`, and it is not within one room.
fn is_narrow(level: &Level, side: Side) -> bool {
    let cells = [side.cell, side.beyond()];
    let [here, there] = cells.map(|cell| level.room_at(cell).map(|room| room.id));
    let wall_at = |end| {
        let arms = [cells[0].side(end), cells[1].side(end), cells[0].step(end).side(side.facing)];
        arms.into_iter().any(|arm| level.has_wall(arm))
    };
    (here.is_none() || here != there) && wall_at(side.facing.left()) && wall_at(side.facing.right())
}

/// Names what is likeliest to be in the way at `cell`: the nearest prop, else a gate, else a wall.
fn blame(cell: Cell, kit: &Kit, assemble: Assemble) -> Option<Finding> {
    let around = assemble(Region::from(cell).grown(2));
    let distance = |placed: &Placed| placed.translation.distance(cell.to_world(kit.cell_size()));
    let nearest = |suspect: &dyn Fn(&Placed) -> bool| {
        let suspects = around.iter().filter(|placed| suspect(placed));
        suspects.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let is_close = |placed: &Placed| distance(placed) < 1.2 * kit.cell_size();
    let (placed, change) = None
        .or(nearest(&|it| it.is_by_hand && stands_in_the_way(it, kit)).zip(Some("")))
        .or(nearest(&|it| stands_in_the_way(it, kit)).zip(Some("set a smaller `scale`")))
        .or(nearest(&|it| it.role == Role::Gate && is_close(it)).zip(Some("make its leaf `slide`")))
        .or(nearest(&|it| it.role == Role::Wall).zip(Some("make it thinner with `scale`")))
        .or(nearest(&|it| it.role == Role::Floor).zip(Some("name a flat model")))?;
    let advice = advice::edit(kit.piece(placed.piece), change);
    Some(Finding::new(FindingKind::BlockedWay, placed, kit, "leaves a body no way past", advice))
}
