//! Lanes: the walkable space of the floor that is being furnished, as a grid of points. A flood
//! fill over it tells whether a new prop would block a path.

use glam::{IVec2, UVec2, Vec2, Vec3Swizzles};

use super::TIE_BREAK;
use super::lattice::{Lattice, POINTS, PointRect};
use super::plot::Plot;
use super::slanted_walls::SlantedWalls;
use crate::assembly::Body;
use crate::kit::Bounds;
use crate::layout::{Cell, Side, nearest_on};

/// The minimum width of a lane, in cells. Lattice points are closer together than this, so no
/// obstacle fits between two free points.
const MIN_WIDTH: f32 = 0.3;
/// The width of a lane as a multiple of the body's, since no path is followed exactly.
const WIDTH_FACTOR: f32 = 1.375;

/// The width of the lanes that are kept for `body`, in cells.
pub(super) fn width_for(body: Body, cell_size: f32) -> f32 {
    (WIDTH_FACTOR * 2.0 * body.radius / cell_size).max(MIN_WIDTH)
}

/// How many points lie between a cell's middle point and its side.
const HALF: i32 = POINTS as i32 / 2;

#[derive(Clone)]
pub(super) struct Lanes {
    first_cell: Cell,
    cell_size: f32,
    /// The width of a lane, in cells.
    width: f32,
    /// The points that can be reached.
    free: Lattice,
    /// The points that must stay reachable.
    goals: Vec<UVec2>,
    /// Where flood fills start: one goal in each connected part of the plot.
    sources: Vec<UVec2>,
}

impl Lanes {
    /// The lanes between `walls`. They must keep the exits and `spawn` connected, without passing
    /// through the `inner_gates`, which stand within the plot and may be shut.
    pub fn new(
        plot: &Plot,
        cell_size: f32,
        width: f32,
        walls: impl Iterator<Item = Bounds>,
        slanted: &SlantedWalls,
        inner_gates: &[Side],
        spawn: Option<Cell>,
    ) -> Self {
        let mut lanes = Self {
            first_cell: plot.bounds.min,
            cell_size,
            width,
            free: Lattice::empty(plot.bounds.height() as u32),
            goals: Vec::new(),
            sources: Vec::new(),
        };
        for cell in plot.cells() {
            let from = lanes.point(cell, IVec2::splat(-HALF));
            lanes.free.fill(PointRect { from, to: from + POINTS });
        }
        for wall in walls {
            lanes.free.clear(lanes.covered_by(wall));
        }
        for line in slanted.lines() {
            lanes.clear_along(line, slanted.depth);
        }
        // The centre line of a passage stays free even if the passage is narrower than a lane.
        for side in plot.cells().flat_map(Cell::sides) {
            let [a, b] =
                [0, HALF].map(|by| lanes.point(side.cell, IVec2::from(side.facing.delta()) * by));
            if plot.is_passable(side) && !plot.outline.is_warped(side.cell)
                || plot.is_winding_way(side)
            {
                lanes.free.fill(PointRect { from: a.min(b), to: a.max(b) + 1 });
            }
        }
        for gate in inner_gates {
            let along = gate.facing.right().to_world().abs() * cell_size / 2.0;
            let middle = gate.to_world(cell_size);
            lanes.free.clear(lanes.covered_by(Bounds { min: middle - along, max: middle + along }));
        }
        let at_exits = plot.exits.iter().flat_map(|&exit| lanes.points_across(exit).next());
        let faces = inner_gates.iter().flat_map(|gate| [*gate, gate.flipped()]);
        let doorsteps = at_exits.chain(faces.flat_map(|face| lanes.points_across(face).nth(1)));
        lanes.goals = doorsteps.chain(spawn.map(|cell| lanes.point(cell, IVec2::ZERO))).collect();
        lanes.find_components(plot);
        lanes
    }

    /// Takes away the points at which the body would touch a slanted wall of this `depth`.
    fn clear_along(&mut self, line: [Vec2; 2], depth: f32) {
        let (origin, step) =
            (self.first_cell.to_world(self.cell_size).xz(), self.cell_size / POINTS as f32);
        let line @ [a, b] = line.map(|end| (end - origin) / step + HALF as f32);
        let reach = (depth + (self.width / 2.0 + TIE_BREAK) * self.cell_size) / step;
        let (from, to) = ((a.min(b) - reach).ceil().as_uvec2(), (a.max(b) + reach).as_uvec2());
        for y in from.y..=to.y {
            let is_near = |&x: &u32| {
                let point = UVec2::new(x, y).as_vec2();
                nearest_on(line, point).distance_squared(point) < reach * reach
            };
            if let (Some(first), Some(last)) =
                ((from.x..=to.x).find(is_near), (from.x..=to.x).rfind(is_near))
            {
                self.free
                    .clear(PointRect { from: UVec2::new(first, y), to: UVec2::new(last, y) + 1 });
            }
        }
    }

    /// Adds the open `leaf` of the gate on `side` as an obstacle, or returns false if that would
    /// block a path. The line through the gate stays free even if it is narrower than the body.
    pub fn add_open_leaf(&mut self, leaf: Bounds, side: Side, plot: &Plot) -> bool {
        let mut beside = self.free.clone();
        beside.clear(self.covered_by(leaf));
        let through = [side, side.flipped()].into_iter().filter(|side| plot.has(side.cell));
        for point in through.flat_map(|side| self.points_across(side)) {
            if self.free.contains(point) {
                beside.insert(point);
            }
        }
        self.narrow_to(&beside)
    }

    /// Finds the empty plot's connected parts. One with no goal, such as a sealed room, gets one.
    fn find_components(&mut self, plot: &Plot) {
        let mut reached = self.free.reached_from(&[]);
        let (middles, mut sources) =
            (plot.cells().map(|cell| self.point(cell, IVec2::ZERO)), Vec::new());
        for point in self.goals.iter().copied().chain(middles) {
            if self.free.contains(point) && !reached.contains(point) {
                sources.push(point);
                reached = self.free.reached_from(&sources);
            }
        }
        self.sources = sources;
        self.goals.retain(|&goal| reached.contains(goal));
        self.goals.extend(&self.sources);
        self.free = reached;
    }

    /// Adds an obstacle, or returns false if it would disconnect two goals or block a whole cell.
    pub fn obstruct(&mut self, obstacle: Bounds) -> bool {
        let covered = self.covered_by(obstacle);
        if !self.free.meets(covered) {
            return true;
        }
        let covers_a_goal = self.goals.iter().any(|&goal| covered.contains(goal));
        if covers_a_goal || self.free.is_a_cell_within(covered) {
            return false;
        }
        if self.free.has_way_round(covered) {
            self.free.clear(covered);
            return true;
        }
        let mut free = self.free.clone();
        free.clear(covered);
        self.narrow_to(&free)
    }

    /// Shrinks the lanes to `free`, or returns false if that would cut off a goal or a cell.
    fn narrow_to(&mut self, free: &Lattice) -> bool {
        let reached = free.reached_from(&self.sources);
        let harmless = self.goals.iter().all(|&goal| reached.contains(goal))
            && reached.enters_same_cells(&self.free);
        if harmless {
            self.free = reached;
        }
        harmless
    }

    /// The points from the middle of `exit` straight across its cell.
    fn points_across(&self, exit: Side) -> impl Iterator<Item = UVec2> {
        let outward = IVec2::from(exit.facing.delta());
        (-HALF..=HALF).rev().map(move |along| self.point(exit.cell, outward * along))
    }

    /// The point that is `offset` points from the middle of `cell`.
    fn point(&self, cell: Cell, offset: IVec2) -> UVec2 {
        let cells = IVec2::new(cell.x - self.first_cell.x, cell.y - self.first_cell.y);
        (cells * POINTS as i32 + HALF + offset).as_uvec2()
    }

    /// The points at which the body would touch `obstacle`.
    fn covered_by(&self, obstacle: Bounds) -> PointRect {
        let origin = self.first_cell.to_world(self.cell_size).xz();
        let next_point = |at: Vec2, margin: f32| {
            let cells = (at - origin) / self.cell_size + margin - TIE_BREAK;
            let points = cells * POINTS as f32 + HALF as f32;
            let whole = points.as_uvec2();
            whole.saturating_add(points.cmpgt(whole.as_vec2()).into())
        };
        PointRect {
            from: next_point(obstacle.min.xz(), -self.width / 2.0),
            to: next_point(obstacle.max.xz(), self.width / 2.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::layout::{Facing, LayoutBuilder, Region, RoomRole};

    /// A room of 3x3 cells, one metre each, with an exit at the middle of its west and east sides.
    /// Each leaf is of a gate in the exit on that side, and comes with whether it can be passed.
    fn lanes(leaves: &[(Facing, Bounds, bool)]) -> Lanes {
        let bounds = Region::between(Cell::new(1, 1), Cell::new(3, 3));
        let mut builder = LayoutBuilder::new(5, 5).unwrap();
        builder.floor(bounds.cells().chain([Cell::new(0, 2), Cell::new(4, 2)])).unwrap();
        builder.room(RoomRole::Plain, bounds.cells()).unwrap();
        let level = builder.build_level().unwrap();
        let kit = crate::kit::Kit::built_in("stone").unwrap();
        let shell = crate::assembly::Shell::new(&level, &kit);
        let slanted = SlantedWalls::around(bounds, &shell, 0.0);
        let plot = Plot::of_room(&shell, &level.rooms()[0], bounds, false);
        let mut lanes = Lanes::new(&plot, 1.0, MIN_WIDTH, std::iter::empty(), &slanted, &[], None);
        for &(facing, leaf, is_passed) in leaves {
            let side = Cell::new(2, 2).step(facing).side(facing);
            assert_eq!(lanes.add_open_leaf(leaf, side, &plot), is_passed);
        }
        lanes
    }

    fn prop([west, north]: [f32; 2], [east, south]: [f32; 2]) -> Bounds {
        Bounds { min: Vec3::new(west, 0.0, north), max: Vec3::new(east, 1.0, south) }
    }

    #[test]
    fn the_last_gap_between_two_exits_stays_open() {
        let mut lanes = lanes(&[]);
        assert!(lanes.obstruct(prop([1.99, 0.5], [2.01, 2.5])));
        assert!(!lanes.obstruct(prop([1.99, 2.75], [2.01, 3.5])));
        assert!(lanes.obstruct(prop([1.99, 3.1], [2.01, 3.5])));
    }

    #[test]
    fn a_door_narrower_than_the_body_still_leads_somewhere() {
        let mut lanes = lanes(&[
            (Facing::West, prop([0.5, 1.85], [1.1, 1.9]), true),
            (Facing::East, prop([2.9, 1.85], [3.5, 1.9]), true),
        ]);
        assert!(!lanes.obstruct(prop([1.99, 0.5], [2.01, 3.5])));
    }

    #[test]
    fn a_leaf_that_leaves_only_a_slit_does_not_part_the_room() {
        let mut lanes = lanes(&[(Facing::West, prop([1.69, 0.5], [1.71, 3.3]), false)]);
        assert!(!lanes.obstruct(prop([2.29, 0.5], [2.31, 3.5])));
    }

    #[test]
    fn no_cell_is_filled() {
        assert!(!lanes(&[]).obstruct(prop([0.5, 0.5], [1.4, 1.4])));
        assert!(lanes(&[]).obstruct(prop([0.5, 0.5], [1.2, 1.2])));
    }
}
