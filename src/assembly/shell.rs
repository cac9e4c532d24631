//! The shell of a dungeon: its floors, walls, gates and ceilings. Posts are in `posts`.

use super::Placed;
use super::dice::{self, Dice};
use super::floors::Floors;
use super::posts::Vertex;
use crate::kit::{Bounds, Kit, Motion, Piece, Role, Walls};
use crate::layout::{Cell, Facing, Gate, Layout, Region, WallEdge};

/// The poses by which a leaf's sweep is measured.
const SWEEP_STEPS: u8 = 8;

/// The height of a ceiling, for that of the walls: just out of the plane of their tops.
const CEILING: f32 = 0.997;

/// Says which piece of the shell stands at any one place of a layout.
pub(crate) struct Shell<'a> {
    pub layout: &'a Layout,
    pub kit: &'a Kit,
    floors: Floors<'a>,
    walls: Variants<'a>,
    pub(super) posts: Variants<'a>,
    gates: Variants<'a>,
    ceilings: Variants<'a>,
}

impl<'a> Shell<'a> {
    pub fn new(layout: &'a Layout, kit: &'a Kit) -> Self {
        let variants = |role| Variants {
            pieces: kit.in_role(role).collect(),
            dice: Dice::new(layout.dressing_seed(), role),
        };
        Self {
            layout,
            kit,
            floors: Floors::new(layout, kit),
            walls: variants(Role::Wall),
            posts: variants(Role::Post),
            gates: variants(Role::Gate),
            ceilings: variants(Role::Ceiling),
        }
    }

    /// Appends the floors, walls, posts and gates that belong to the cells of `region`.
    pub fn place(&self, region: Region, pieces: &mut Vec<Placed>) {
        pieces.extend(self.layout.floor_in(region).filter_map(|cell| self.floor(cell)));
        self.place_walls(region, pieces);
        pieces.extend(self.gates_in(region).filter_map(|gate| self.gate(gate)));
    }

    /// The wall rule: a slab on each wall edge and posts at their joints, or else a block on each
    /// wall tile.
    pub fn place_walls(&self, region: Region, pieces: &mut Vec<Placed>) {
        match self.kit.walls() {
            Walls::Slabs { .. } => {
                pieces.extend(self.layout.wall_edges_in(region).filter_map(|edge| self.slab(edge)));
                let cells = self.layout.floor_in(region);
                let vertices = cells.flat_map(|cell| Vertex::of(self.layout, cell));
                pieces.extend(vertices.filter_map(|vertex| self.post(vertex)));
            }
            Walls::Blocks => {
                let near_map = region.intersection(self.layout.region().grown(1));
                let cells = near_map.into_iter().flat_map(Region::cells);
                pieces.extend(cells.filter_map(|cell| self.block(cell)));
            }
        }
    }

    /// The slab on a wall edge, with its decorated face toward the floor cell.
    pub fn slab(&self, edge: WallEdge) -> Option<Placed> {
        let piece = self.walls.at(edge.cell, edge.facing)?;
        let placed = Placed::new(piece, edge.cell, edge.to_world(self.kit.cell_size()));
        Some(Placed { yaw: edge.facing.opposite().yaw(), ..placed.on_wall(edge) })
    }

    /// The block on `cell`, if that is an 8-neighbour wall tile, with its front toward floor.
    pub fn block(&self, cell: Cell) -> Option<Placed> {
        let is_floor = |cell| self.layout.is_floor(cell);
        if is_floor(cell) {
            return None;
        }
        let beside = Facing::ALL.into_iter().find(|&facing| is_floor(cell.step(facing)));
        let front =
            beside.or(cell.diagonals().into_iter().any(is_floor).then_some(Facing::South))?;
        let piece = self.walls.at(cell, Facing::North)?;
        Some(Placed { yaw: front.yaw(), ..self.on_cell(piece, cell) })
    }

    /// The piece for a gate, with its front toward the room that it guards.
    pub fn gate(&self, gate: &Gate) -> Option<Placed> {
        let all = self.gates.pieces.iter().copied();
        let roll = self.gates.dice.roll(gate.cell, gate.facing);
        let piece = dice::pick(all.clone().filter(|piece| piece.kinds.contains(&gate.kind)), roll)
            .or_else(|| dice::pick(all.clone().filter(|piece| piece.kinds.is_empty()), roll))
            .or_else(|| dice::pick(all, roll))?;
        let mut translation = match self.kit.walls() {
            Walls::Slabs { .. } => gate.side().to_world(self.kit.cell_size()),
            Walls::Blocks => gate.cell.to_world(self.kit.cell_size()),
        };
        if self.kit.profile().gates.get(&piece.id)?.flush_sill {
            // The floor would flicker through it.
            translation.y = -0.001 * self.kit.cell_size();
        }
        Some(Placed {
            yaw: gate.facing.yaw(),
            ..Placed::new(piece, gate.cell, translation).on_gate(gate.side())
        })
    }

    /// The floor piece of a floor cell.
    pub fn floor(&self, cell: Cell) -> Option<Placed> {
        Some(self.on_cell(self.floors.at(cell)?, cell))
    }

    /// The ceiling over a floor cell, low enough to meet walls with a ragged top.
    pub fn ceiling(&self, cell: Cell) -> Option<Placed> {
        let mut placed = self.on_cell(self.ceilings.at(cell, Facing::North)?, cell);
        placed.translation.y = CEILING * self.kit.profile().closed_height - self.kit.wall_height();
        Some(placed)
    }

    /// The gates whose doorway is in `region`, found without looking at those outside it.
    pub fn gates_in(&self, region: Region) -> impl Iterator<Item = &'a Gate> + use<'a> {
        let gates = self.layout.gates();
        let on_map = region.intersection(self.layout.region());
        on_map.into_iter().flat_map(|on_map| on_map.min.y..=on_map.max.y).flat_map(move |y| {
            let first = gates.partition_point(|gate| gate.cell < Cell::new(region.min.x, y));
            gates[first..].iter().take_while(move |gate| gate.cell <= Cell::new(region.max.x, y))
        })
    }

    /// The boxes in the world of the walls, with their trim, and the posts in and around `region`.
    pub fn wall_bounds(&self, region: Region) -> Vec<Bounds> {
        let mut pieces = Vec::new();
        self.place_walls(region.grown(1), &mut pieces);
        let bounds =
            |placed: &Placed| self.kit.piece(placed.piece).bounds.transformed(placed.transform());
        pieces.iter().map(bounds).collect()
    }

    /// Likewise of the gates: each frame, and all that a leaf sweeps on its way open.
    pub fn gate_bounds(&self, region: Region) -> impl Iterator<Item = Bounds> {
        self.gates_in(region.grown(2)).filter_map(|gate| self.gate(gate)).flat_map(|placed| {
            let piece = self.kit.piece(placed.piece);
            let local = std::iter::once(piece.bounds).chain(swings(piece));
            local.map(move |bounds| bounds.transformed(placed.transform()))
        })
    }

    /// Likewise of the swinging leaves, when they stand open.
    pub fn open_leaf_bounds(&self, region: Region) -> impl Iterator<Item = Bounds> {
        self.gates_in(region.grown(1)).filter_map(|gate| self.gate(gate)).flat_map(|placed| {
            let leaves = swinging_leaves(self.kit.piece(placed.piece));
            leaves.map(move |(closed, motion)| {
                closed.transformed(placed.transform() * motion.at(1.0))
            })
        })
    }

    fn on_cell(&self, piece: &Piece, cell: Cell) -> Placed {
        Placed::new(piece, cell, cell.to_world(self.kit.cell_size()))
    }
}

/// The pieces of one role, and the dice that choose among them.
pub(super) struct Variants<'a> {
    pieces: Vec<&'a Piece>,
    dice: Dice,
}

impl<'a> Variants<'a> {
    pub fn at(&self, cell: Cell, facing: Facing) -> Option<&'a Piece> {
        match self.pieces[..] {
            [only] => Some(only),
            _ => dice::pick(self.pieces.iter().copied(), self.dice.roll(cell, facing)),
        }
    }
}

/// The box that each swinging leaf of a gate sweeps, in the gate's space.
fn swings(gate: &Piece) -> impl Iterator<Item = Bounds> {
    swinging_leaves(gate).filter_map(|(closed, motion)| {
        let pose = |step| motion.at(f32::from(step) / f32::from(SWEEP_STEPS));
        (0..=SWEEP_STEPS).map(|step| closed.transformed(pose(step))).reduce(Bounds::union)
    })
}

/// Each swinging leaf's box when closed, and its motion.
fn swinging_leaves(gate: &Piece) -> impl Iterator<Item = (Bounds, Motion)> {
    let swinging = gate.leaves.iter().filter(|leaf| matches!(leaf.motion, Motion::Swing { .. }));
    swinging.filter_map(|leaf| {
        let points = leaf.meshes.iter().flat_map(|mesh| &mesh.positions);
        Some((Bounds::around(points.copied())?, leaf.motion))
    })
}
