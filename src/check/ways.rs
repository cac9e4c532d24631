//! Checks that a body can go wherever the layout says that it can, with all gates open.
//!
//! Gates and passages one cell wide divide the floor into areas. Furniture may fill much of an
//! area, but one connected component of its free space must join all its exits, stairs and keys. A
//! blocked passage is therefore found even if a loop leads round it.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::unionfind::UnionFind;

use super::scene::Scene;
use super::space::{CellSpaces, Footprints, Space};
use super::{Assemble, Finding, FindingKind, advice};
use crate::assembly::{Placed, stands_in_the_way};
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Facing, Level, Region, Side};

/// The most free space, in cells, that may be cut off behind furniture.
const MAX_CUT_OFF: f32 = 2.0;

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
    /// For an exit that is not a gate, its side.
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
    /// Merges cells into areas.
    areas: UnionFind<u32>,
    /// Merges the islands of one area into connected components.
    components: UnionFind<u32>,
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
            components: UnionFind::new_empty(),
            islands: Vec::new(),
            goals: Vec::new(),
        }
    }

    /// Adds the floor of a strip. Strips must come from north to south.
    pub fn survey(&mut self, scene: &Scene, footprints: &Footprints) {
        // Flights have an audit of their own.
        let (level, mut spaces) = (self.level, CellSpaces::new(scene, footprints));
        for cell in level.floor_in(scene.strip).filter(|&cell| !level.is_flight(cell)) {
            let free = spaces.in_cell(cell);
            let area = self.areas.new_set();
            let islands = free.islands().map(|space| {
                self.islands.push(Island { cell, area, size: space.area() });
                (self.components.new_set(), space)
            });
            let here = Surveyed { area, islands: islands.collect() };
            for side in [Facing::North, Facing::West].map(|facing| cell.side(facing)) {
                if level.is_passable(side) && !level.is_flight(side.beyond()) {
                    self.join(&here, side);
                }
            }
            if self.key_cells.contains(&cell) {
                let crossings = here.islands.iter().map(|&(island, _)| [island; 2]).collect();
                self.goals.push(Goal { cell, areas: [area; 2], crossings, plain_way: None });
            }
            for flight in level.flights().iter().filter(|flight| flight.landing == cell) {
                let at_flight =
                    here.islands.iter().filter(|island| island.1.border(flight.facing) != 0);
                let crossings = at_flight.map(|&(island, _)| [island; 2]).collect();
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
            for [near, far] in crossings {
                self.components.union(near, far);
            }
        }
    }

    pub fn audit(&self, kit: &Kit, assemble: Assemble, findings: &mut Vec<Finding>) {
        let gates = findings.iter().filter(|finding| finding.kind == FindingKind::GateBlocks);
        let reported: BTreeSet<_> =
            gates.flat_map(|finding| Region::from(finding.cell).grown(1).cells()).collect();
        let blocked = self.blocked_cells().into_iter().filter(|cell| !reported.contains(cell));
        findings.extend(blocked.filter_map(|cell| blame(cell, kit, assemble)));
    }

    /// The cells where a goal, or much free space, is cut off from the main component of its area.
    fn blocked_cells(&self) -> Vec<Cell> {
        let component = |island: u32| self.components.find(island);
        // For the root island of each component: how many goals it leads to, and its size.
        let mut scores = vec![(0, 0.0); self.islands.len()];
        for (number, island) in (0..).zip(&self.islands) {
            scores[component(number) as usize].1 += island.size;
        }
        for goal in &self.goals {
            let reaching: BTreeSet<_> =
                goal.crossings.iter().flatten().map(|&island| component(island)).collect();
            for root in reaching {
                scores[root as usize].0 += 1;
            }
        }
        let roots =
            (0..self.islands.len()).filter(|&island| component(island as u32) == island as u32);
        let mut main = BTreeMap::new();
        for root in roots.clone() {
            let best = main.entry(self.areas.find(self.islands[root].area)).or_insert(root);
            *best = if scores[root] > scores[*best] { root } else { *best };
        }
        let is_main = |island: u32, area: u32| {
            main.get(&self.areas.find(area)) == Some(&(component(island) as usize))
        };
        let is_met = |goal: &Goal| {
            let [here, there] = goal.areas;
            goal.crossings.iter().any(|&[near, far]| is_main(near, here) && is_main(far, there))
                || goal.plain_way.is_some_and(|side| self.leads_nowhere(side))
        };
        let cut_off = roots.filter(|&root| {
            scores[root].1 > MAX_CUT_OFF && !is_main(root as u32, self.islands[root].area)
        });
        let unmet = self.goals.iter().filter(|goal| !is_met(goal)).map(|goal| goal.cell);
        unmet.chain(cut_off.map(|root| self.islands[root].cell)).collect()
    }

    /// Whether `side` leads into an empty dead end of one cell, which a prop may fill.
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

/// Blames the piece that likely blocks `cell`: the nearest prop, else a gate, a wall or a floor.
fn blame(cell: Cell, kit: &Kit, assemble: Assemble) -> Option<Finding> {
    type Test<'a> = &'a dyn Fn(&Placed) -> bool;
    let around = assemble(Region::from(cell).grown(2));
    let distance = |placed: &Placed| placed.translation.distance(cell.to_world(kit.cell_size()));
    let is_close = |placed: &Placed| distance(placed) < 1.2 * kit.cell_size();
    let suspects: [(Test, &str); _] = [
        (&|placed| placed.is_by_hand && stands_in_the_way(placed, kit), ""),
        (&|placed| stands_in_the_way(placed, kit), "set a smaller `scale`"),
        (&|placed| placed.role == Role::Gate && is_close(placed), "make its leaf `slide`"),
        (&|placed| placed.role == Role::Wall, "make it thinner with `scale`"),
        (&|placed| placed.role == Role::Floor, "name a flat model"),
    ];
    let (placed, change) = suspects.into_iter().find_map(|(is_suspect, change)| {
        let found = around.iter().filter(|placed| is_suspect(placed));
        Some((found.min_by(|a, b| distance(a).total_cmp(&distance(b)))?, change))
    })?;
    let advice = advice::edit(kit.piece(placed.piece), change);
    Some(Finding::new(FindingKind::BlockedWay, placed, kit, "leaves a body no way past", advice))
}
