//! A site is the state of one plot (a room, or part of one) while it is dressed. Every prop is
//! added through it, and it refuses any that would overlap something or block a path.

mod hanging;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::boxes::Boxes;
use super::catalog::Catalog;
use super::lanes::Lanes;
use super::plot::{Plot, Run};
use super::slanted_walls::SlantedWalls;
use super::spot::{Item, Spot};
use crate::assembly::purposes::Furnishing;
use crate::assembly::{Placed, Shell};
use crate::kit::{Bounds, Role, Tag};
use crate::layout::{Cell, Facing, Gate, Region, Room, RoomRole, Side};

/// The gap between things that stand together, in cells.
const GAP: f32 = 0.008;
/// The width and depth of the floor that is kept clear at a doorway, and at both faces of a gate.
const THRESHOLD: Vec2 = Vec2::splat(0.7);
/// The width and depth of the clear path that leads on from a doorway, and from a gate.
const DOORWAY_PATH: Vec2 = Vec2::new(0.4, 1.3);
const GATE_PATH: Vec2 = Vec2::new(0.4, 2.0);
/// A room with this many cells or fewer has no such paths, since they would take all its floor.
const TOO_SMALL_FOR_PATHS: usize = 16;
/// The side of the square around the start, and the boss, that furniture keeps out of.
const SPAWN_CLEARING: f32 = 0.7;
/// How far furniture keeps from an open door leaf that is hard to get past.
const TIGHT_LEAF_CLEARING: f32 = 0.8;
/// The side of the square that furniture keeps out of, around a narrow way between slanted walls.
const WINDING_WAY_CLEARING: f32 = 1.3;
/// How far things keep from other plots.
const PLOT_MARGIN: f32 = 0.05;
/// How far from its middle a stacked thing must be supported, as a fraction of its width. A crate
/// may overhang a barrel.
const SUPPORTED: f32 = 0.4;
const TALLEST_STACK: f32 = 0.9;

pub(super) struct Site<'a> {
    pub shell: &'a Shell<'a>,
    pub catalog: &'a Catalog<'a>,
    pub plot: &'a Plot<'a>,
    pub purpose: Furnishing<'a>,
    /// The side of a cell, in metres.
    pub cell: f32,
    /// The height of the walls.
    pub height: f32,
    /// The width of the paths that are left between furniture, in cells.
    pub lane_width: f32,
    /// The gap between things that stand together, in metres.
    pub gap: f32,
    /// How far its walls reach into their cells, trim included.
    pub wall_depth: f32,
    /// The boxes of the walls, gates and steps, and of what has been placed.
    taken: Boxes,
    slanted: SlantedWalls,
    /// Space that only a rug may take: before doorways and torches, around keys and spawn points.
    reserved: Boxes,
    lanes: Lanes,
    placed: Vec<Placed>,
}

pub(super) struct Checkpoint {
    taken: usize,
    placed: usize,
    lanes: Lanes,
}

impl<'a> Site<'a> {
    /// An empty site. `walls` are the boxes of the walls in and around the plot.
    pub fn new(
        shell: &'a Shell<'a>,
        catalog: &'a Catalog<'a>,
        plot: &'a Plot<'a>,
        walls: Vec<Bounds>,
        lane_width: f32,
    ) -> Self {
        let (cell, height) = (shell.kit.cell_size(), shell.kit.wall_height());
        let has_spawn = |room: &&Room| matches!(room.role, RoomRole::Start | RoomRole::Boss);
        let spawn =
            plot.room.filter(has_spawn).map(|room| room.center).filter(|&cell| plot.has(cell));
        let mut taken = walls;
        taken.extend(shell.ledge_bounds(plot.bounds));
        let gates = shell.level.gates_in(plot.bounds).map(Gate::side);
        let inner: Vec<_> =
            gates.filter(|side| plot.has(side.cell) && plot.has(side.beyond())).collect();
        let on_the_floor = taken.iter().copied().filter(|wall| wall.min.y < height / 2.0);
        let fixed = on_the_floor.chain(shell.frame_bounds(plot.bounds));
        let fixed = fixed.chain(shell.flank_bounds(plot.bounds.grown(1)));
        let mut edges = plot.runs.iter().flat_map(|run| run.edges());
        let has_partition = edges.any(|edge| shell.level.partition_on(edge).is_some());
        let partition_depth = if has_partition { catalog.partition_depth } else { 0.0 };
        let wall_depth = catalog.wall_depth.max(partition_depth);
        let slanted = SlantedWalls::around(plot.bounds, shell, wall_depth.max(GAP * cell / 4.0));
        let lanes = Lanes::new(plot, cell, lane_width, fixed, &slanted, &inner, spawn);
        taken.extend(shell.gate_bounds(plot.bounds));
        taken.extend(shell.steps_bounds(plot.bounds));
        let placed = Vec::with_capacity(2 * (plot.bounds.width() * plot.bounds.height()) as usize);
        let mut site = Self {
            shell,
            catalog,
            plot,
            purpose: shell.furnishings.at(plot.room.map_or(plot.bounds.min, |room| room.center)),
            cell,
            height,
            lane_width,
            gap: GAP * cell,
            wall_depth,
            slanted,
            taken: Boxes::from_iter(taken),
            reserved: Boxes::default(),
            lanes,
            placed,
        };
        for (side, leaf) in shell.open_leaf_bounds(plot.bounds) {
            if !site.lanes.add_open_leaf(leaf, side, plot) {
                site.reserved.push(leaf.grown(Vec3::splat(TIGHT_LEAF_CLEARING * cell)));
            }
        }
        for &exit in &plot.exits {
            site.keep_clear(exit, Vec2::splat(lane_width));
        }
        let has_paths = plot.room.is_none_or(|room| room.cells.len() > TOO_SMALL_FOR_PATHS);
        let path = |usual| if has_paths { usual } else { THRESHOLD };
        for doorway in plot.doorways() {
            site.keep_clear(doorway, THRESHOLD);
            site.keep_clear(doorway, path(DOORWAY_PATH));
        }
        for gate in shell.level.gates_in(plot.bounds.grown(1)) {
            site.keep_clear(gate.side(), THRESHOLD);
            site.keep_clear(gate.side().flipped(), THRESHOLD);
            if plot.has(gate.side().beyond()) || !shell.level.is_among_partitions(gate.side()) {
                site.keep_clear(gate.side().flipped(), path(GATE_PATH));
            }
        }
        if let Some(spawn) = spawn {
            site.reserve(spawn.to_world(cell), Vec3::splat(SPAWN_CLEARING * cell).with_y(height));
        }
        // Lanes are too coarse to be sure of a narrow way that is off the grid.
        let sides = (!site.slanted.is_empty()).then(|| plot.cells().flat_map(Cell::sides));
        for way in sides.into_iter().flatten().filter(|&side| plot.is_winding_way(side)) {
            let size = Vec3::splat(WINDING_WAY_CLEARING * cell).with_y(height);
            site.reserve(shell.wall_pose(way).0, size);
        }
        let is_by_stairs = |cell: &Cell| {
            shell.outline.is_warped(*cell)
                && Region::from(*cell).grown(1).cells().any(|next| shell.level.is_flight(next))
        };
        for cell_by_stairs in plot.cells().filter(is_by_stairs) {
            site.reserve(cell_by_stairs.to_world(cell), Vec3::splat(cell).with_y(height));
        }
        // Lanes cross steps from any side, but a body on the lower floor must go round their ends.
        if shell.level.has_relief() {
            for turn in plot.cells().filter(|&cell| shell.level.has_turning_steps(cell)) {
                site.reserve(turn.to_world(cell), Vec3::splat(cell).with_y(height));
            }
        }
        site
    }

    /// The placed pieces, raised to their floor. Wall hangings have their height already.
    pub fn finish(mut self) -> Vec<Placed> {
        self.placed.retain(|placed| !super::fixtures::is_taken_away(placed, self.shell.level));
        let standing = self.placed.iter_mut().filter(|placed| placed.facing.is_none());
        for placed in standing.filter(|_| self.shell.level.has_relief()) {
            let (piece, ground) =
                (self.shell.kit.piece(placed.piece), self.shell.ground(placed.cell));
            let top = placed.translation.y + piece.bounds.max.y * placed.scale.y;
            let is_pillar = piece.tag == Some(Tag::Pillar) || piece.role == Role::Post;
            if is_pillar && top > TALLEST_STACK * self.height {
                placed.scale.y *= 1.0 - ground / top;
            }
            *placed = placed.raised(ground);
        }
        self.placed
    }

    pub fn placed(&self) -> &[Placed] {
        &self.placed
    }

    /// The foot of a wall, `along` cells from the left end of its run, facing into the room.
    pub fn by_wall(&self, run: Run, along: f32) -> Spot {
        let (middle, yaw, length) = self.shell.wall_pose(run.first);
        Spot::toward(middle, yaw)
            .moved((along - 0.5) * length * self.cell, self.wall_depth + self.gap)
    }

    /// How many cells from the left end of `run` the wall behind `point` is.
    pub fn along(&self, run: Run, point: Vec3) -> f32 {
        let [from, to] = [0.0, 1.0].map(|along| self.by_wall(run, along).at);
        (point - from).dot(to - from) / from.distance_squared(to)
    }

    /// Keeps furniture out of a box that stands on `foot`.
    pub fn reserve(&mut self, foot: Vec3, size: Vec3) {
        let half = size.with_y(0.0) / 2.0;
        self.reserved.push(Bounds { min: foot - half, max: foot - half + size });
    }

    /// Reserves the floor inside `side`, to a width and depth in cells.
    fn keep_clear(&mut self, side: Side, Vec2 { x: width, y: depth }: Vec2) {
        let inward = -side.facing.to_world() * depth * self.cell;
        let size = inward.abs() + side.facing.right().to_world().abs() * width * self.cell;
        self.reserve(side.to_world(self.cell) + inward / 2.0, size.with_y(self.height));
    }

    /// The site as it is now, to [roll back](Self::roll_back) to.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { taken: self.taken.len(), placed: self.placed.len(), lanes: self.lanes.clone() }
    }

    /// Removes the props that were added since `checkpoint`.
    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        self.taken.truncate(checkpoint.taken);
        self.placed.truncate(checkpoint.placed);
        self.lanes = checkpoint.lanes;
    }

    /// How far ahead of `spot` the middle of `item` must be, to be clear of the box `other` on it.
    pub fn clearance(&self, other: Bounds, item: Item, spot: Spot) -> f32 {
        let ahead = (Quat::from_rotation_y(spot.yaw()) * Vec3::Z).xz().abs();
        let apart = (other.size() + item.bounds_toward(spot).size()).xz() / 2.0;
        (apart / ahead).min_element()
    }

    /// Stands `item` with its middle over `spot`. Returns its box, or `None` if it does not fit.
    pub fn stand(&mut self, item: Item, spot: Spot) -> Option<Bounds> {
        self.stand_with(item, spot, item.bounds_toward(spot))
    }

    /// Like [`Self::stand`], for a caller that tries many spots and has computed `own`, the item's
    /// [`Item::bounds_toward`] their direction.
    pub fn stand_with(&mut self, item: Item, spot: Spot, own: Bounds) -> Option<Bounds> {
        let bounds = Bounds { min: own.min + spot.at, max: own.max + spot.at };
        let is_rug = item.piece.tag == Some(Tag::Rug);
        // It may touch reserved floor, but not another solid.
        let bias = Vec3::new(1.0, 0.0, 1.0) * super::TIE_BREAK * self.cell;
        let fits = (is_rug || !self.reserved.overlaps(bounds.grown(-bias)))
            && !self.taken.overlaps(bounds.grown(bias))
            && self.plot.has(self.cell_at(spot.at))
            && self.holds(bounds)
            && (may_stand_in_water(item) || !self.is_wet(bounds))
            && self.clears_slanted_walls(item, spot)
            && (self.shell.level.is_flat() || self.is_level(bounds))
            && (is_rug || self.lanes.obstruct(bounds));
        fits.then(|| self.add(self.pose(item, spot), bounds))
    }

    /// Stands `item` with its back to `spot`.
    pub fn stand_against(&mut self, item: Item, spot: Spot) -> Option<Bounds> {
        self.stand(item, spot.moved(0.0, -item.bounds().min.z))
    }

    /// Like [`Self::stand_against`], but even on reserved floor. It still may not block a path.
    pub fn stand_in_clearing(&mut self, item: Item, spot: Spot) -> Option<Bounds> {
        let reserved = std::mem::take(&mut self.reserved);
        let bounds = self.stand_against(item, spot);
        self.reserved = reserved;
        bounds
    }

    /// Stands `item` on `under`, whose box is `below`, if that has a bare top with space at `spot`.
    pub fn stand_on(
        &mut self,
        item: Item,
        spot: Spot,
        under: Item,
        below: Bounds,
    ) -> Option<Bounds> {
        let top = under.piece.bounds.size() * under.scale * self.shell.kit.bare_top(under.piece)?;
        let size = item.piece.bounds.size() * item.scale;
        let off_middle = Quat::from_rotation_y(-spot.yaw()) * (spot.at - below.center());
        let reach = off_middle.abs() + size.x.max(size.z) * SUPPORTED;
        let is_supported = reach.x <= top.x / 2.0 && reach.z <= top.z / 2.0;
        let own = is_supported.then(|| item.bounds_toward(spot))?;
        let at = spot.at.with_y(below.max.y + self.gap / 16.0 - own.min.y);
        let is_low = own.max.y + at.y < TALLEST_STACK * self.height;
        if is_low { self.stand_with(item, Spot { at, ..spot }, own) } else { None }
    }

    /// Adds a piece whose box is `bounds`, without any checks.
    pub fn add(&mut self, placed: Placed, bounds: Bounds) -> Bounds {
        self.placed.push(placed);
        self.taken.push(bounds);
        bounds
    }

    /// Adds a prop without any checks. Later props leave a path around it, if there still is one.
    pub fn add_obstacle(&mut self, placed: Placed, bounds: Bounds) {
        if self.shell.kit.piece(placed.piece).tag != Some(Tag::Rug) {
            self.lanes.obstruct(bounds);
        }
        self.add(placed, bounds);
    }

    /// Marks the pieces from index `first` on as placed by hand.
    pub fn mark_by_hand(&mut self, first: usize) {
        self.placed[first..].iter_mut().for_each(|placed| placed.is_by_hand = true);
    }

    fn cell_at(&self, point: Vec3) -> Cell {
        Cell::from_world(point + super::TIE_BREAK * self.cell, self.cell)
    }

    fn pose(&self, item: Item, spot: Spot) -> Placed {
        let placed = Placed::new(item.piece, self.cell_at(spot.at), spot.at);
        // A model of stairs may stand in a room as the entrance, and then counts as a prop.
        let role = if placed.role == Role::Stairs { Role::Prop } else { placed.role };
        Placed { role, yaw: spot.yaw() + item.turn, scale: item.scale, ..placed }
    }

    fn is_wet(&self, bounds: Bounds) -> bool {
        let (water, mut cells) =
            (self.shell.level.water(), Region::under(bounds, self.cell).cells());
        !water.is_empty()
            && cells.any(|cell| self.plot.has(cell) && water.binary_search(&cell).is_ok())
    }

    /// Whether `item` on `spot` is on the plot's side of any slanted walls, and does not run into them.
    fn clears_slanted_walls(&self, item: Item, spot: Spot) -> bool {
        let pose =
            || Affine3A::from_rotation_translation(Quat::from_rotation_y(spot.yaw()), spot.at);
        self.slanted.is_empty()
            || self.plot.has(self.shell.level.cell_at(spot.at, self.shell.kit))
                && !self.slanted.meet(item.bounds(), pose())
    }

    /// Whether all the plot's floor under `bounds` is of one height.
    fn is_level(&self, bounds: Bounds) -> bool {
        let level = self.shell.level;
        let cells = Region::under(bounds, self.cell).cells().filter(|&cell| self.plot.has(cell));
        let mut heights = cells.map(|cell| level.floor_height(cell));
        heights.next().is_none_or(|first| heights.all(|height| height == first))
    }

    /// Whether `bounds` stays off other plots, and off the lanes along their edges.
    fn holds(&self, bounds: Bounds) -> bool {
        let under = |margin: f32| Region::under(bounds.grown(Vec3::splat(margin)), self.cell);
        let level = self.shell.level;
        let is_behind_a_wall = |cell: Cell| {
            let own = under(0.0);
            let nearest =
                Cell::new(cell.x.clamp(own.min.x, own.max.x), cell.y.clamp(own.min.y, own.max.y));
            let toward =
                |&facing: &Facing| Region::between(nearest, cell).contains(nearest.step(facing));
            let mut facings = Facing::ALL.into_iter().filter(toward);
            facings.any(|facing| level.partition_on(nearest.side(facing)).is_some())
        };
        let mut cells = under(PLOT_MARGIN * self.cell).cells();
        cells.all(|cell| self.plot.has(cell) || !level.is_floor(cell) || is_behind_a_wall(cell))
    }
}

fn may_stand_in_water(item: Item) -> bool {
    item.piece
        .tag
        .is_none_or(|tag| matches!(tag, Tag::Rubble | Tag::Pillar | Tag::Shrine | Tag::Stairs))
}
