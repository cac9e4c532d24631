//! Places gates, and decides how their leaves (the moving parts) open.
//!
//! A leaf swings into the room that its gate guards. If it would hit another leaf there, or block a
//! path, the piece is turned round so that it swings into its own doorway. If there is no space
//! there either, it sinks into the floor. Each gate decides alone, from its neighbours.

use std::cell::OnceCell;

use glam::Vec3;

use super::dice::{self, Dice};
use super::{Placed, Shell};
use crate::kit::profile::GateProfile;
use crate::kit::{Bounds, Form, Kit, Motion, Piece, Role, Walls};
use crate::layout::{Boundary, Cell, Facing, Gate, GateKind, Level, Region, Side};

/// How many steps a leaf's swing is sampled in.
const SWEEP_STEPS: u8 = 8;
/// An open leaf that reaches less than this many cells past its gate's side is in nobody's way.
const SHORT_LEAF: f32 = 0.2;
/// A leaf that reaches further than this leaves a body no space to pass its end within the cell.
const BLOCKING_LEAF: f32 = 0.65;
/// The offset against z-fighting between two frames, in cells. It differs along each axis, or faces
/// bevelled at 45 degrees would stay in their planes; and no multiple of it is a round length, such
/// as lies between two faces of a model.
const OUT_OF_PLANE: Vec3 = Vec3::new(0.00074, 0.00037, 0.00143);
/// How far a frame with a sill is lowered, in cells: more than [`OUT_OF_PLANE`] ever raises it.
const SILL_DEPTH: f32 = 0.002;
/// How many gates can meet at one vertex.
const RANKS: u8 = 4;
/// The maximum depth of a block kit's gate that cannot fill its doorway, in cells.
const SLIM: f32 = 0.25;

/// Whether the gate on `side` stands in the middle of its doorway, as a block between two others.
/// Where the doorway is also a bend or a junction it would be in the way, and beside a partition it
/// would be out of line, so there it stands on the side.
pub(super) fn fills_doorway(side: Side, level: &Level, kit: &Kit) -> bool {
    let flanks = [side.facing.left(), side.facing.right()];
    kit.walls() == Walls::Blocks
        && flanks.iter().all(|&flank| !level.is_floor(side.cell.step(flank)))
        && !level.is_among_partitions(side)
}

/// A kit's gates, and the random rolls that choose among them.
pub(super) struct GatePieces<'a> {
    pieces: Vec<GatePiece<'a>>,
    dice: Dice<'a>,
    has_level_above: bool,
}

struct GatePiece<'a> {
    piece: &'a Piece,
    /// Measured on first use, since most regions have no gate.
    swings: OnceCell<Vec<Swing>>,
}

/// A swinging leaf, in its gate's space.
struct Swing {
    open: Bounds,
    /// The box of all that it passes through.
    swept: Bounds,
}

#[derive(Clone, Copy, PartialEq)]
enum Opening {
    Forward,
    Turned,
    Sinking,
}

impl<'a> GatePieces<'a> {
    pub fn new(level: &'a Level, kit: &'a Kit) -> Self {
        let unmeasured = |piece| GatePiece { piece, swings: OnceCell::new() };
        Self {
            pieces: kit.in_role(Role::Gate).map(unmeasured).collect(),
            dice: Dice::new(level, Role::Gate),
            has_level_above: level.has_level_above(),
        }
    }

    fn of(&self, gate: &Gate) -> Option<&GatePiece<'a>> {
        let all = self
            .pieces
            .iter()
            .map(|gate| gate.piece)
            .filter(|piece| piece.width == gate.width() && piece.form == Form::Plain);
        let roll = self.dice.roll(gate.first_side().cell, gate.facing);
        let serves_as_portcullis = |piece: &&Piece| {
            gate.kind == GateKind::Portcullis
                && piece.kinds.contains(&GateKind::Boss)
                && piece.leaves.iter().all(|leaf| matches!(leaf.motion, Motion::Slide { .. }))
        };
        let piece = dice::pick(all.clone().filter(|piece| piece.kinds.contains(&gate.kind)), roll)
            .or_else(|| dice::pick(all.clone().filter(serves_as_portcullis), roll))
            .or_else(|| dice::pick(all.clone().filter(|piece| piece.kinds.is_empty()), roll))
            .or_else(|| dice::pick(all, roll))?;
        let low = Form::LowGate { original: piece.id };
        let low = self.pieces.iter().find(|known| self.has_level_above && known.piece.form == low);
        low.or_else(|| self.pieces.iter().find(|known| known.piece.id == piece.id))
    }

    /// The leaves that swing on a placed gate.
    fn swings(&self, placed: &Placed) -> impl Iterator<Item = &Swing> + use<'_, 'a> {
        let piece = self.pieces.iter().find(|known| known.piece.id == placed.piece);
        piece.filter(|_| placed.sinks_by.is_none()).into_iter().flat_map(GatePiece::swings)
    }
}

impl GatePiece<'_> {
    fn swings(&self) -> &[Swing] {
        self.swings.get_or_init(|| {
            let leaves = self.piece.leaves.iter();
            let swinging = leaves.filter(|leaf| matches!(leaf.motion, Motion::Swing { .. }));
            let measured = swinging.filter_map(|leaf| {
                let closed = leaf.bounds()?;
                let at = |step| leaf.motion.at(f32::from(step) / f32::from(SWEEP_STEPS));
                let poses = (0..=SWEEP_STEPS).map(|step| closed.transformed(at(step)));
                let open = closed.transformed(leaf.motion.at(1.0));
                Some(Swing { open, swept: poses.fold(open, Bounds::union) })
            });
            measured.collect()
        })
    }
}

impl<'a> Shell<'a> {
    pub(super) fn gate_profile(&self, gate: &Gate) -> Option<&'a GateProfile> {
        self.kit.profile().gates.get(&self.gates.of(gate)?.piece.id)
    }

    /// Whether the ends of `gate` are like a wall's, and at a wall's height.
    pub(super) fn is_flush(&self, gate: &Gate) -> bool {
        self.level.sill_height(gate.side()) == 0
            && self.gate_profile(gate).is_some_and(|frame| frame.is_flush)
    }

    /// The piece for a gate. It is the same for each side of a wide one.
    pub fn gate(&self, gate: &Gate) -> Option<Placed> {
        let gate = self.level.gate_on(gate.first_side())?;
        let (chosen, size) = (self.gates.of(gate)?, self.kit.cell_size());
        let profile = self.kit.profile().gates.get(&chosen.piece.id)?;
        let fills = fills_doorway(gate.side(), self.level, self.kit);
        let mut at = if fills { gate.cell.to_world(size) } else { gate.middle(size) };
        let is_block = self.kit.walls() == Walls::Blocks && gate.width() == 1;
        let wall_centre_offset = if is_block { 0.0 } else { profile.ends.body.middle() };
        if self.level.is_among_partitions(gate.side()) {
            // Partitions are centred on their sides, even if the kit's walls are not.
            at -= gate.facing.to_world() * wall_centre_offset;
        }
        if let Some(rank) = self.rank_among_neighbours(gate).filter(|_| !fills) {
            at += OUT_OF_PLANE * size * (f32::from(rank) - f32::from(RANKS - 1) / 2.0);
        }
        if profile.flush_sill {
            // The sill would z-fight with the floor.
            at.y -= SILL_DEPTH * size;
        }

        let mut placed = Placed::new(chosen.piece, gate.cell, at).on_gate(gate.side());
        placed.yaw = gate.facing.yaw();
        if is_block && !fills {
            placed.scale.z = (SLIM * size / chosen.piece.bounds.size().z).min(1.0);
        }
        // A leaf would change its length as it swung in a slimmed frame.
        match if placed.scale == Vec3::ONE { self.opening(gate) } else { Opening::Sinking } {
            Opening::Forward => {}
            Opening::Turned => {
                // It turns about the middle of the wall's thickness, to stay in line with the wall.
                placed.translation += gate.facing.to_world() * 2.0 * wall_centre_offset;
                placed.yaw = gate.facing.opposite().yaw();
            }
            Opening::Sinking => {
                let top = chosen.swings().iter().map(|swing| swing.open.max.y).reduce(f32::max);
                placed.sinks_by = top.map(|top| Motion::sinking_depth(top, self.kit.wall_height()));
            }
        }
        // A sunken gate still has to reach the top of its wall.
        let sill = f32::from(self.level.sill_height(gate.side())) * self.kit.relief_height();
        placed.scale.y -= sill.min(0.0) / self.kit.wall_height();
        Some(placed.raised(sill))
    }

    /// A number that differs between gates that meet at a vertex; `None` if `gate` meets no other.
    /// Frames may overlap by more than a post covers, so each is offset by rank against z-fighting.
    fn rank_among_neighbours(&self, gate: &Gate) -> Option<u8> {
        let meeting = gate.sides().flat_map(Side::meeting).flatten();
        let mut others = meeting.filter_map(|side| self.level.gate_on(side));
        // Wide gates in a row alternate by their width, not by single cells.
        let parity = |along: i32| along.div_euclid(gate.width().into()) as u8 % 2;
        let cell = self.level.dressing_cell(gate.cell);
        others.any(|other| other.first_side() != gate.side()).then_some(match gate.facing {
            Facing::North | Facing::South => parity(cell.x),
            Facing::East | Facing::West => 2 + parity(cell.y),
        })
    }

    fn opening(&self, gate: &Gate) -> Opening {
        // A secret door may pass for a wall from one side only.
        let may_turn =
            gate.kind != GateKind::Secret && !fills_doorway(gate.side(), self.level, self.kit);
        // A neighbour that faces away may be turned, so a doorway must be free of those too.
        let competes = |entry: Side, other: &Gate| {
            (other.side().beyond() == entry.beyond() || entry.facing != gate.facing)
                && self.long_leaves(other).next().is_some()
        };
        let has_room = |entry: Side| {
            let other_sides = [entry.facing.left(), entry.facing, entry.facing.right()];
            let mut others = other_sides
                .into_iter()
                .filter_map(|facing| self.level.gate_on(entry.beyond().side(facing)));
            self.long_leaves(gate).all(|leaf| !self.blocks_a_path(entry, leaf, gate))
                && !others.any(|other| competes(entry, other))
        };
        if self.long_leaves(gate).next().is_none() || gate.sides().all(has_room) {
            Opening::Forward
        } else if may_turn && gate.sides().map(Side::flipped).all(has_room) {
            Opening::Turned
        } else {
            Opening::Sinking
        }
    }

    /// The boxes of the open leaves that stand well into the cell before their gate.
    fn long_leaves(&self, gate: &Gate) -> impl Iterator<Item = Bounds> {
        let side = if fills_doorway(gate.side(), self.level, self.kit) { 0.5 } else { 0.0 };
        let far = (side + SHORT_LEAF) * self.kit.cell_size();
        let swings = self.gates.of(gate).into_iter().flat_map(GatePiece::swings);
        swings.map(|swing| swing.open).filter(move |open| open.max.z > far)
    }

    /// Whether an open `leaf` of `gate`, in the cell beyond `entry`, would hit a wall, or block
    /// another gate or a path that cannot be reached by walking round the leaf.
    fn blocks_a_path(&self, entry: Side, leaf: Bounds, gate: &Gate) -> bool {
        let (cell, ahead) = (entry.beyond(), entry.facing);
        let leaf_side = if leaf.center().x > 0.0 { ahead.left() } else { ahead.right() };
        let way_round =
            [cell.side(ahead), cell.step(ahead).side(leaf_side), cell.step(leaf_side).side(ahead)];
        if gate.width() > 1 && self.level.boundary(cell.side(ahead)) != Boundary::Open {
            return true;
        }
        match self.level.boundary(cell.side(leaf_side)) {
            Boundary::Rock | Boundary::Wall | Boundary::Partition(_) | Boundary::Ledge => false,
            Boundary::Open => {
                way_round.iter().any(|&side| self.level.boundary(side) != Boundary::Open)
                    || [ahead, leaf_side]
                        .iter()
                        .any(|&way| self.may_be_blocked(cell.step(way), gate))
            }
            Boundary::Gate(_) => true,
        }
    }

    /// Whether a gate other than `own` has a leaf that could close off a whole side of `cell`.
    fn may_be_blocked(&self, cell: Cell, own: &Gate) -> bool {
        let gates =
            Facing::ALL.into_iter().filter_map(|facing| self.level.gate_on(cell.side(facing)));
        let mut leaves = gates
            .filter(|other| other.first_side() != own.first_side())
            .flat_map(|other| self.long_leaves(other));
        leaves.any(|leaf| leaf.max.z > BLOCKING_LEAF * self.kit.cell_size())
    }

    /// The boxes in the world of the gates in and around `region`: each frame, and all that a leaf
    /// sweeps on its way open.
    pub fn gate_bounds(&self, region: Region) -> impl Iterator<Item = Bounds> {
        self.level.gates_in(region.grown(2)).flat_map(|gate| self.reach_of(gate))
    }

    /// The boxes of the frames alone, for the gates in and next to `region`.
    pub fn frame_bounds(&self, region: Region) -> impl Iterator<Item = Bounds> {
        let gates = self.level.gates_in(region.grown(1));
        gates.filter_map(|gate| Some(self.gate(gate)?.bounds(self.kit)))
    }

    /// The box of one gate's frame, and of all that each leaf sweeps.
    pub fn reach_of(&self, gate: &Gate) -> impl Iterator<Item = Bounds> + use<'_, 'a> {
        self.gate(gate).into_iter().flat_map(|placed| {
            let swept = self.gates.swings(&placed).map(|swing| swing.swept);
            let local = std::iter::once(self.kit.piece(placed.piece).bounds).chain(swept);
            // Rooms are furnished as if they were flat.
            let on_the_flat = placed.raised(-placed.ground).transform();
            local.map(move |bounds| bounds.transformed(on_the_flat))
        })
    }

    /// The boxes of the open swinging leaves in and next to `region`, each with its gate's side.
    pub fn open_leaf_bounds(&self, region: Region) -> impl Iterator<Item = (Side, Bounds)> {
        let gates = self.level.gates_in(region.grown(1));
        gates.filter_map(|gate| Some((gate.side(), self.gate(gate)?))).flat_map(|(side, placed)| {
            let swings = self.gates.swings(&placed);
            swings.map(move |swing| (side, swing.open.transformed(placed.transform())))
        })
    }
}
