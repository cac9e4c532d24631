//! The cutaway: walls that stand between the camera and their floor drop to a stub.
//!
//! A partition (a thin wall between two rooms) hides some floor from every angle. So partitions drop
//! only when the camera is so low that they would hide whole rooms.

use bevy::prelude::*;

use super::detail::{Eye, MainCamera};
use super::{DungeonLevel, DungeonPiece, DungeonView};
use crate::assembly::{Anchor, Placed};
use crate::kit::{Kit, Role, Walls};
use crate::layout::{Boundary, Cell, Facing, GateKind, Level, Outline, RoomRole, Side, Vertex};

/// The share of its height that a dropped wall keeps.
const STUB: f32 = 0.22;
const SECONDS_TO_DROP: f32 = 0.25;
/// The sine of the pitch below which a camera is low: about 37 degrees.
const LOW_PITCH: f32 = 0.6;

/// The cosine of the angle within which a camera is behind a slanted wall: about 70 degrees.
const WELL_BEHIND: f32 = 0.35;
/// How many slabs on each side of a slanted one help to decide whether it drops.
const AVERAGED: usize = 2;

/// A bitmask of the facings whose walls are down, and one more bit for whether the camera is low.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cutaway(u8);

impl Cutaway {
    const LOW: u8 = 1 << Facing::ALL.len();

    /// A wall hides its floor if the camera is well over on its rock side.
    pub fn seen_by(eye: Option<Eye>, view: &DungeonView) -> Self {
        let back = eye.filter(|_| view.cutaway).map_or(Vec3::ZERO, |eye| -eye.forward());
        let down =
            Self::of(Facing::ALL.into_iter().filter(|facing| facing.to_world().dot(back) > 0.2));
        Self(down.0 | if back.y < LOW_PITCH { Self::LOW } else { 0 })
    }

    fn of(facings: impl IntoIterator<Item = Facing>) -> Self {
        Self(facings.into_iter().fold(0, |set, facing| set | 1 << facing as u8))
    }

    /// The piece as this cutaway leaves it, unless that is hidden.
    pub fn apply(self, placed: &Placed, level: &Level, kit: &Kit) -> Option<Placed> {
        let Some(lowering) = Lowering::of(placed, level, kit) else { return Some(*placed) };
        let (height, visibility) = lowering.settled(self).pose(placed);
        (visibility != Visibility::Hidden)
            .then_some(Placed { scale: placed.scale.with_y(height), ..*placed })
    }
}

/// A bitset of the 32 possible cutaways. Each wall on screen has one, of those in which it is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cutaways(u32);

impl Cutaways {
    const NONE: Self = Self(0);
    const ALL: Self = Self(u32::MAX);
    const LOW: Self = Self(u32::MAX << Cutaway::LOW);

    /// Those in which all of `facings` are down.
    fn with_all(facings: impl IntoIterator<Item = Facing>) -> Self {
        let needed = Cutaway::of(facings).0;
        let members = (0..u32::BITS as u8).filter(|cutaway| cutaway & needed == needed);
        Self(members.fold(0, |set, cutaway| set | 1 << cutaway))
    }

    /// Those in which the camera is well behind a wall whose front faces `inward`.
    fn looking_at_back_of(inward: Vec2) -> Self {
        let is_behind = |cutaway: &u8| {
            let down = Facing::ALL.into_iter().filter(|&facing| cutaway >> facing as u8 & 1 == 1);
            -inward.dot(down.map(Facing::on_plan).sum::<Vec2>().normalize_or_zero()) > WELL_BEHIND
        };
        Self((0..u32::BITS as u8).filter(is_behind).fold(0, |set, cutaway| set | 1 << cutaway))
    }

    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    fn contains(self, cutaway: Cutaway) -> bool {
        self.0 >> cutaway.0 & 1 == 1
    }
}

/// How the cutaway treats one piece, and how far down it is, from 0 to 1.
#[derive(Component, Clone, Copy)]
pub(super) struct Lowering {
    down_in: Cutaways,
    /// What hangs or stands on a wall vanishes with it.
    vanishes: bool,
    now: f32,
}

impl Lowering {
    pub fn of(placed: &Placed, level: &Level, kit: &Kit) -> Option<Self> {
        let outline = level.outline_in(kit);
        let vanishes = placed.is_upper || matches!(placed.role, Role::Torch | Role::Prop);
        let down_in = match placed.anchor {
            Anchor::Wall(side) if placed.is_upper => upper_down_in(side, level, outline),
            Anchor::Vertex(cell) if placed.is_upper => {
                upper_joint_down_in(placed, cell, level, outline)
            }
            _ if matches!(placed.role, Role::Riser | Role::Rail | Role::Steps) => Cutaways::NONE,
            Anchor::Cell(cell) if placed.role == Role::Wall => block_down_in(cell, level),
            Anchor::Wall(edge)
                if kit.walls() == Walls::Blocks && !level.is_floor(edge.beyond()) =>
            {
                block_down_in(edge.beyond(), level)
            }
            Anchor::Wall(edge) => side_down_in(edge, level, outline),
            Anchor::Vertex(south_east) => joint_down_in(south_east, level, outline),
            Anchor::Gate(side) if placed.role == Role::Gate => side_down_in(side, level, outline),
            _ => Cutaways::NONE,
        };
        (down_in != Cutaways::NONE).then_some(Self { down_in, vanishes, now: 0.0 })
    }

    pub fn settled(self, cutaway: Cutaway) -> Self {
        Self { now: f32::from(self.down_in.contains(cutaway)), ..self }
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

/// The cutaways in which what stands on `side` is down. Gates stay up, to be seen and clicked; but a secret one must
/// pass for a wall.
fn side_down_in(side: Side, level: &Level, outline: Outline) -> Cutaways {
    let behind = |face| from_behind(face, level, outline);
    match level.boundary(side) {
        Boundary::Rock | Boundary::Open | Boundary::Ledge => Cutaways::ALL,
        Boundary::Wall if level.is_floor(side.cell) => behind(side),
        Boundary::Wall => behind(side.flipped()),
        Boundary::Gate(gate) if gate.kind != GateKind::Secret => Cutaways::NONE,
        Boundary::Gate(gate) if !level.is_among_partitions(side) => {
            Cutaways::with_all([gate.facing.opposite()])
        }
        Boundary::Gate(_) | Boundary::Partition(_) => {
            // The boss room keeps the walls that are behind it, to be seen against.
            let is_boss =
                |cell| level.room_at(cell).is_some_and(|room| room.role == RoomRole::Boss);
            let faces = [side, side.flipped()].into_iter();
            let hiding = faces.filter(|face| is_boss(face.cell) || !is_boss(face.beyond()));
            hiding.map(behind).fold(Cutaways::NONE, Cutaways::or).and(Cutaways::LOW)
        }
    }
}

/// The upper course on `side` goes if it would hide its room, or the wall under it drops.
fn upper_down_in(side: Side, level: &Level, outline: Outline) -> Cutaways {
    let under = level.has_wall(side).then(|| side_down_in(side, level, outline));
    from_behind(side, level, outline).or(under.unwrap_or(Cutaways::NONE))
}

/// An upper post goes with the last of the upper slabs that end in it.
fn upper_joint_down_in(
    post: &Placed,
    south_east: Cell,
    level: &Level,
    outline: Outline,
) -> Cutaways {
    let room = |cell| level.room_at(cell).map(|room| room.id);
    let is_rim =
        |side: &Side| room(side.cell) == room(post.cell) && room(side.beyond()) != room(post.cell);
    let arms = Vertex::north_west_of(south_east).arms().into_iter();
    let slabs = arms.flat_map(|arm| [arm, arm.flipped()]).filter(is_rim);
    slabs.map(|side| upper_down_in(side, level, outline)).fold(Cutaways::ALL, Cutaways::and)
}

/// The cutaways in which the camera is behind `face`.
fn from_behind(face: Side, level: &Level, outline: Outline) -> Cutaways {
    match outline.is_slanted(face) && level.has_wall(face) {
        true => Cutaways::looking_at_back_of(mean_inward(face, level, outline)),
        false => Cutaways::with_all([face.facing]),
    }
}

/// The way that a wall faces, averaged with the walls that it leads on to. Without that, a rough wall
/// that is seen edge on would drop here and there.
fn mean_inward(face: Side, level: &Level, outline: Outline) -> Vec2 {
    let next = |wall: Side, hand: fn(Facing) -> Facing| {
        let (onward, way) = (wall.cell.step(hand(wall.facing)), hand(wall.facing));
        let round_the_end = [
            wall.cell.side(way),
            onward.side(wall.facing),
            onward.step(wall.facing).side(way.opposite()),
        ];
        round_the_end.into_iter().find(|&side| level.has_wall(side))
    };
    let hands: [fn(Facing) -> Facing; 2] = [Facing::left, Facing::right];
    let beside = hands.into_iter().flat_map(|hand| {
        std::iter::successors(next(face, hand), move |&wall| next(wall, hand)).take(AVERAGED)
    });
    (beside.map(|wall| outline.inward(wall)).sum::<Vec2>() + 2.0 * outline.inward(face))
        .normalize_or_zero()
}

/// A block drops if it hides floor, straight behind it or across a corner. Like a post, it stays up
/// beside a gate.
fn block_down_in(block: Cell, level: &Level) -> Cutaways {
    let mut down_in = Cutaways::NONE;
    let flanks_gate = |facing: Facing| {
        let doorway = block.step(facing);
        let gate = |along| level.gate_on(doorway.side(along));
        let mut gates = [facing.left(), facing.right()].into_iter().filter_map(gate);
        gates.any(|gate| gate.cell == doorway && gate.kind != GateKind::Secret)
    };
    if Facing::ALL.into_iter().any(flanks_gate) {
        return down_in;
    }
    for facing in Facing::ALL {
        let behind = block.step(facing.opposite());
        if level.is_floor(behind) {
            down_in = down_in.or(Cutaways::with_all([facing]));
        }
        if level.is_floor(behind.step(facing.left())) {
            down_in = down_in.or(Cutaways::with_all([facing, facing.right()]));
        }
    }
    down_in
}

/// A post or a corner piece drops only with all that meets it.
fn joint_down_in(south_east: Cell, level: &Level, outline: Outline) -> Cutaways {
    let meeting = Vertex::north_west_of(south_east).arms();
    meeting
        .into_iter()
        .map(|side| side_down_in(side, level, outline))
        .fold(Cutaways::ALL, Cutaways::and)
}

/// Marks a level whose walls are dropping or rising.
#[derive(Component)]
pub(super) struct Dropping;

pub(super) fn drop_walls(
    mut commands: Commands,
    time: Res<Time>,
    camera: MainCamera,
    levels: Query<(Entity, &ChildOf, &GlobalTransform, Has<Dropping>), With<DungeonLevel>>,
    views: Query<&DungeonView>,
    parents: Query<&ChildOf>,
    mut pieces: Query<(&mut Lowering, &DungeonPiece, &ChildOf, &mut Transform, &mut Visibility)>,
) {
    let step = time.delta_secs() / SECONDS_TO_DROP;
    for (level, root, pose, was_dropping) in &levels {
        let Ok(view) = views.get(root.parent()) else { continue };
        let cutaway = Cutaway::seen_by(camera.eye(pose), view);
        let mut is_dropping = false;
        for (mut lowering, piece, parent, mut transform, mut visibility) in &mut pieces {
            let goal = lowering.settled(cutaway).now;
            if lowering.now != goal
                && parents.get(parent.parent()).is_ok_and(|above| above.parent() == level)
            {
                is_dropping = true;
                lowering.now = goal.clamp(lowering.now - step, lowering.now + step);
                (transform.scale.y, *visibility) = lowering.pose(piece);
            }
        }
        if is_dropping {
            commands.entity(level).insert(Dropping);
        } else if was_dropping {
            commands.entity(level).remove::<Dropping>();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Facing::{East, South, West};
    use super::*;

    #[test]
    fn a_set_of_cutaways_holds_those_with_all_its_facings_down() {
        let (corner, wall) = (Cutaways::with_all([South, East]), Cutaways::with_all([West]));
        let cutaways: [&[Facing]; 4] = [&[], &[South], &[South, East], &[South, West]];
        let members = |set: Cutaways| cutaways.map(|down| set.contains(Cutaway::of(down.to_vec())));
        assert_eq!(members(corner), [false, false, true, false]);
        assert_eq!(members(corner.or(wall)), [false, false, true, true]);
        assert_eq!(members(wall.and(Cutaways::LOW)), [false; 4]);
        assert!(wall.and(Cutaways::LOW).contains(Cutaway(Cutaway::of([West]).0 | Cutaway::LOW)));
    }
}
