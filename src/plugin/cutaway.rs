//! The cutaway: walls that stand between the camera and their floor drop to a stub.

use bevy::prelude::*;

use super::detail::{Eye, MainCamera};
use super::{DungeonPiece, DungeonView};
use crate::assembly::Placed;
use crate::kit::{Kit, Role, Walls};
use crate::layout::{Cell, Facing, GateKind, Layout, Side};

/// The share of its height that a dropped wall keeps.
const STUB: f32 = 0.22;
const SECONDS_TO_DROP: f32 = 0.25;

/// A set of facings: those of the wall edges that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cutaway(u8);

impl Cutaway {
    /// A wall hides its floor if the camera is well over on its rock side.
    pub fn seen_by(eye: Option<Eye>, view: &DungeonView) -> Self {
        let back = eye.filter(|_| view.cutaway).map_or(Vec3::ZERO, |eye| -eye.forward());
        Self::of(Facing::ALL.into_iter().filter(|facing| facing.to_world().dot(back) > 0.2))
    }

    fn of(facings: impl IntoIterator<Item = Facing>) -> Self {
        Self(facings.into_iter().fold(0, |set, facing| set | 1 << facing as u8))
    }

    /// The piece as this cutaway leaves it, unless that is hidden.
    pub fn apply(self, placed: &Placed, layout: &Layout, kit: &Kit) -> Option<Placed> {
        let Some(lowering) = Lowering::of(placed, layout, kit) else { return Some(*placed) };
        let (height, visibility) = lowering.settled(self).pose(placed);
        (visibility != Visibility::Hidden)
            .then_some(Placed { scale: placed.scale.with_y(height), ..*placed })
    }
}

/// How the cutaway treats one piece, and how far down it is, from 0 to 1.
#[derive(Component, Clone, Copy)]
pub(super) struct Lowering {
    /// One bit for each of the 16 cutaways: whether the piece is down in it.
    down_in: u16,
    /// What hangs on a wall vanishes with it.
    vanishes: bool,
    now: f32,
}

impl Lowering {
    pub fn of(placed: &Placed, layout: &Layout, kit: &Kit) -> Option<Self> {
        // Gates stay up, to be seen and clicked; but a secret one must pass for a wall.
        let is_wall = |side: Side| {
            layout.is_wall_edge(side)
                || layout.gate_on(side).is_some_and(|gate| gate.kind == GateKind::Secret)
        };
        let (down_in, vanishes) = match (placed.role, placed.side(), kit.walls()) {
            (Role::Wall, _, Walls::Blocks) => (block_down_in(placed.cell, layout), false),
            (Role::Post, ..) => (post_down_in(placed, layout, kit.cell_size()), false),
            (Role::Wall, Some(side), _) => (down_with([side.facing]), false),
            (Role::Gate, Some(side), _) if is_wall(side) => {
                (down_with([side.facing.opposite()]), false)
            }
            (Role::Torch | Role::Prop, Some(side), Walls::Blocks) => {
                (block_down_in(side.beyond(), layout), true)
            }
            (Role::Torch | Role::Prop, Some(side), _) if is_wall(side) => {
                (down_with([side.facing]), true)
            }
            _ => return None,
        };
        (down_in != 0).then_some(Self { down_in, vanishes, now: 0.0 })
    }

    pub fn settled(self, cutaway: Cutaway) -> Self {
        Self { now: f32::from(self.down_in >> cutaway.0 & 1), ..self }
    }

    /// The piece's scale along Y, and whether it shows.
    pub fn pose(&self, placed: &Placed) -> (f32, Visibility) {
        match self.vanishes {
            true if self.now > 0.0 => (placed.scale.y, Visibility::Hidden),
            true => (placed.scale.y, Visibility::Inherited),
            false => (
                placed.scale.y * 1.0.lerp(STUB, EaseFunction::SmoothStep.sample_clamped(self.now)),
                Visibility::Inherited,
            ),
        }
    }
}

/// The cutaways in which all of `facings` are down.
fn down_with(facings: impl IntoIterator<Item = Facing>) -> u16 {
    let needed = Cutaway::of(facings).0;
    (1..16).filter(|set| set & needed == needed).fold(0, |sets, set| sets | 1 << set)
}

/// A block drops if it hides floor, straight behind it or across a corner.
fn block_down_in(block: Cell, layout: &Layout) -> u16 {
    let hides = |facing: Facing| {
        let behind = block.step(facing.opposite());
        let straight = layout.is_floor(behind).then(|| down_with([facing]));
        let across = layout
            .is_floor(behind.step(facing.left()))
            .then(|| down_with([facing, facing.right()]));
        straight.unwrap_or(0) | across.unwrap_or(0)
    };
    Facing::ALL.into_iter().map(hides).fold(0, |sets, more| sets | more)
}

/// A post drops only with every wall that meets it, and stays up beside a gate.
fn post_down_in(post: &Placed, layout: &Layout, cell_size: f32) -> u16 {
    let north_west = Cell::from_world(post.translation - Vec3::splat(cell_size / 2.0), cell_size);
    let south_east = north_west.offset(1, 1);
    let meeting = [
        north_west.side(Facing::East),
        north_west.side(Facing::South),
        south_east.side(Facing::North),
        south_east.side(Facing::West),
    ];
    if meeting
        .iter()
        .any(|&side| layout.gate_on(side).is_some_and(|gate| gate.kind != GateKind::Secret))
    {
        return 0;
    }
    let walls = meeting
        .into_iter()
        .flat_map(|side| [side, side.flipped()])
        .filter(|&side| layout.is_wall_edge(side));
    down_with(walls.map(|side| side.facing))
}

/// Marks a root whose walls are on their way.
#[derive(Component)]
pub(super) struct Dropping;

pub(super) fn drop_walls(
    mut commands: Commands,
    time: Res<Time>,
    camera: MainCamera,
    roots: Query<(Entity, &DungeonView, &GlobalTransform, Has<Dropping>)>,
    parents: Query<&ChildOf>,
    mut pieces: Query<(&mut Lowering, &DungeonPiece, &ChildOf, &mut Transform, &mut Visibility)>,
) {
    let step = time.delta_secs() / SECONDS_TO_DROP;
    for (root, view, root_transform, was_dropping) in &roots {
        let cutaway = Cutaway::seen_by(camera.eye(root_transform), view);
        let mut is_dropping = false;
        for (mut lowering, piece, parent, mut transform, mut visibility) in &mut pieces {
            let goal = lowering.settled(cutaway).now;
            if lowering.now != goal
                && parents.get(parent.parent()).is_ok_and(|above| above.parent() == root)
            {
                is_dropping = true;
                lowering.now = goal.clamp(lowering.now - step, lowering.now + step);
                (transform.scale.y, *visibility) = lowering.pose(piece);
            }
        }
        if is_dropping {
            commands.entity(root).insert(Dropping);
        } else if was_dropping {
            commands.entity(root).remove::<Dropping>();
        }
    }
}
