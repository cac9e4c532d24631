//! A gate's moving parts. Its frame is drawn with the rest of its square.

use glam::{Affine3A, Vec3};

use super::{Extras, Label, Names, solid_box};
use crate::assembly::{Placed, Shell, barrier_of};
use crate::kit::{Bounds, Kit, Leaf, Motion, PieceId};
use crate::layout::{Gate, GateKind, Layout, LevelSide, Region};
use crate::play::NavMesh;
use crate::play::gate_motion::{eased, seconds_to_move};

/// How many equal steps a motion has: enough to show a boss gate rebound.
const STEPS: u8 = 20;

/// A gate of a [`Scene`](super::Scene).
#[non_exhaustive]
pub struct SceneGate {
    /// Such as `gate_4_7_north`.
    pub label: Label,
    /// Its first side, by which a [`Game`](crate::play::Game) knows it.
    pub at: LevelSide,
    /// What kind it is.
    pub kind: GateKind,
    /// Whether it starts open.
    pub is_open: bool,
    /// The index of the square that lights it.
    pub square: usize,
    /// From its own space to the dungeon's. It has no scale, which physics engines dislike.
    pub pose: Affine3A,
    /// The piece that has the meshes of its leaves.
    pub piece: PieceId,
    /// The scale of those meshes.
    pub scale: Vec3,
    /// One for each leaf of that piece.
    pub leaves: Vec<SceneLeaf>,
    /// The box that fills its opening while it is shut, in its own space.
    pub barrier: Bounds,
    /// The way through it, to be switched off while it is shut.
    pub navmesh: NavMesh,
}

/// A leaf, in its gate's space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneLeaf {
    /// How it opens.
    pub motion: Motion,
    /// Its collision box when it is closed.
    pub bounds: Bounds,
}

impl SceneGate {
    /// Every gate, still without its navigation mesh. `squares` has the level and cells of each square.
    pub(super) fn all(layout: &Layout, kit: &Kit, squares: &[(usize, Region)]) -> Vec<Self> {
        let mut gates = Vec::new();
        for (square, &(index, region)) in squares.iter().enumerate() {
            let (level, mut names) = (&layout[index], Names::new(kit));
            let shell = Shell::new(level, kit);
            for gate in level.gates_in(region).filter(|gate| gate.is_first()) {
                let Some(placed) = shell.gate(gate) else { continue };
                let label = Label::new(names.of(&placed), &Extras::of_piece(&placed, level, kit));
                let barrier = barrier_of(&placed, level, kit);
                let placed = placed.raised(kit.floor_of_level(index));
                gates.push(Self::new(label, (gate, index), square, &placed, barrier, kit));
            }
        }
        gates
    }

    fn new(
        label: Label,
        (gate, level): (&Gate, usize),
        square: usize,
        placed: &Placed,
        barrier: Bounds,
        kit: &Kit,
    ) -> Self {
        let scaled = Affine3A::from_scale(placed.scale);
        let leaf = |leaf: &Leaf| SceneLeaf {
            motion: placed.motion(leaf).transformed(scaled),
            bounds: solid_box(leaf.bounds().unwrap_or_default().transformed(scaled), kit),
        };
        Self {
            label,
            at: gate.side().on(level),
            kind: gate.kind,
            is_open: gate.open,
            square,
            pose: Affine3A::from_rotation_translation(placed.rotation(), placed.translation),
            piece: placed.piece,
            scale: placed.scale,
            leaves: kit.piece(placed.piece).leaves.iter().map(leaf).collect(),
            barrier: solid_box(barrier.transformed(scaled), kit),
            navmesh: NavMesh::default(),
        }
    }

    pub(super) fn barrier_on_level(&self) -> (usize, Bounds) {
        (self.at.level, self.barrier.transformed(self.pose))
    }

    /// The keyframes of opening or of closing it: a time in seconds, and what to give to [`Motion::at`].
    pub fn keyframes(&self, opens: bool) -> impl Iterator<Item = (f32, f32)> + use<> {
        let (seconds, slams) = (seconds_to_move(self.kind), self.kind == GateKind::Boss && !opens);
        (0..=STEPS).map(move |step| {
            let done = f32::from(step) / f32::from(STEPS);
            (done * seconds, eased(if opens { done } else { 1.0 - done }, slams))
        })
    }
}
