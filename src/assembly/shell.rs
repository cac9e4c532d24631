//! The shell of a dungeon: its floors, walls and ceilings, with `gates` and `posts` between them.

use super::Placed;
use super::dice::{self, Dice};
use super::floors::Floors;
use super::gates::GatePieces;
use super::posts::Vertex;
use crate::kit::{Bounds, Kit, Piece, Role, Walls};
use crate::layout::{Cell, Facing, Layout, Region, WallEdge};

/// The height of a ceiling, for that of the walls: just out of the plane of their tops.
const CEILING: f32 = 0.997;

/// Says which piece of the shell stands at any one place of a layout.
pub(crate) struct Shell<'a> {
    pub layout: &'a Layout,
    pub kit: &'a Kit,
    floors: Floors<'a>,
    walls: Variants<'a>,
    pub(super) posts: Variants<'a>,
    pub(super) gates: GatePieces<'a>,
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
            gates: GatePieces::new(layout, kit),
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

    /// The boxes in the world of the walls, with their trim, and the posts in and around `region`.
    pub fn wall_bounds(&self, region: Region) -> Vec<Bounds> {
        let mut pieces = Vec::new();
        self.place_walls(region.grown(1), &mut pieces);
        let bounds =
            |placed: &Placed| self.kit.piece(placed.piece).bounds.transformed(placed.transform());
        pieces.iter().map(bounds).collect()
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
