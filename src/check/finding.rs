//! The faults that a check reports.

use std::fmt;

use serde::Serialize;

use crate::assembly::Placed;
use crate::kit::{Kit, LeftOut, PieceId, Role};
use crate::layout::{Cell, Problem};

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    /// One can see out through a wall or under it, or walk through a window.
    WallHole,
    /// One can see out through the floor.
    FloorHole,
    /// A floor's top is not at height 0.
    UnevenFloor,
    /// One can see out through the ceiling, or between it and a wall.
    CeilingHole,
    /// Where walls meet there is a notch or a slit.
    OpenCorner,
    /// Two pieces have visible faces in one plane, which would flicker (z-fighting).
    CoplanarOverlap,
    /// A body gets past a closed gate, or its frame does not reach the walls.
    GateGap,
    /// A body does not get through an open gate.
    GateBlocks,
    /// Props or walls leave a body no way through.
    BlockedWay,
    /// A prop runs into another, into a wall or into a gate's swing.
    PropOverlap,
    /// Floor that cannot be reached from the start.
    UnreachableFloor,
    /// The boss gates do not cut off the boss room, or they cut off more.
    BossRoomUnsealed,
    /// A key that cannot be fetched.
    StrandedKey,
    /// A gate in open floor, or back to back with another.
    MisplacedGate,
    /// A post is so thick that it stands in front of a gate's opening.
    HiddenGate,
    /// A wall edge has no slab.
    MissingSlab,
    /// A wall edge has more than one slab.
    DoubledSlab,
    /// A wide gate is open on some of its sides, and closed on others.
    HalfOpenGate,
    /// One can fall through stairs, or between them and a landing.
    StairGap,
    /// One step of stairs is too high to take.
    StepTooHigh,
    /// A body on stairs would strike its head.
    LowHeadroom,
    /// Neither a wall nor a rail guards the edge of a flight, a stairwell or a ledge.
    OpenFall,
    /// One can see out between two floors of different heights, or under a wall beside a sunken one.
    OpenRiser,
    /// A one-way gate from behind which the boss room cannot be reached.
    OneWayTrap,
    /// A prop or a wall stands where a marker is.
    BlockedMarker,
    /// The kit has a wall, a floor or a door, but it failed its trial and a fallback is used.
    LostPiece,
}

/// One fault, at one place. Its `Display` is a sentence that names the cell and the piece.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What kind of fault it is.
    pub kind: FindingKind,
    /// Where to look.
    pub cell: Cell,
    /// The level of that cell, in a dungeon that has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<usize>,
    /// The role of the piece at fault. A fault of the layout itself has no piece.
    pub role: Option<Role>,
    /// That piece's name.
    pub piece: Option<String>,
    /// That piece's file, relative to the kit's root. A fallback has none.
    pub file: Option<String>,
    /// What is wrong.
    pub message: String,
    /// What to change, in the kit's manifest or in the map. For a piece it is a first guess, until
    /// an [`Adviser`](crate::trial::Adviser) has tried it.
    pub suggestion: String,
    /// Whether the piece is a prop that was placed by hand.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_hand: bool,
    /// The piece at fault and the end of the message, which is the same for each of its copies.
    #[serde(skip)]
    pub(crate) blamed: Option<(PieceId, String)>,
}

impl Finding {
    /// A fault of `placed`. `fault` completes a sentence whose subject is the piece.
    pub(super) fn new(
        kind: FindingKind,
        placed: &Placed,
        kit: &Kit,
        fault: impl fmt::Display,
        suggestion: impl Into<String>,
    ) -> Self {
        let piece = kit.piece(placed.piece);
        let place = placed.side().map_or(placed.cell.to_string(), |side| side.to_string());
        Self {
            kind,
            cell: placed.cell,
            level: None,
            role: Some(piece.role),
            piece: Some(piece.name.clone()),
            file: piece.file.clone(),
            message: format!("{} at {place} {fault}", name(placed, kit)),
            suggestion: match placed.is_by_hand {
                true => "in the map, move that prop or delete it; it was placed by hand".into(),
                false => suggestion.into(),
            },
            by_hand: placed.is_by_hand,
            blamed: (!placed.is_by_hand && piece.room_kit.is_none())
                .then(|| (piece.id, fault.to_string())),
        }
    }

    pub(super) fn of_layout(problem: &Problem) -> Self {
        use FindingKind as Kind;
        let (kind, suggestion) = match problem {
            Problem::Unreachable { .. } => (Kind::UnreachableFloor, "join that floor or erase it"),
            Problem::BossRoomOpen(_) => (Kind::BossRoomUnsealed, "add a boss gate or a wall there"),
            Problem::BossGatesCutOff { .. } => {
                (Kind::BossRoomUnsealed, "give that floor another way in, or move the boss room")
            }
            Problem::StrandedKey { .. } => (Kind::StrandedKey, "put the key before its lock"),
            Problem::GateInOpenFloor(_) => (Kind::MisplacedGate, "move the gate to a doorway"),
            Problem::GatesBackToBack(..) => (Kind::MisplacedGate, "remove one of the gates"),
            Problem::HalfOpenGate(_) => (Kind::HalfOpenGate, "give all its sides the same `open`"),
            Problem::KeyOutOfReach { .. } | Problem::KeyLeftBehind { .. } => (
                Kind::StrandedKey,
                "move the key to its lock's side of the one-way gate, or add a way back",
            ),
            Problem::OneWayTrap(_) => (Kind::OneWayTrap, "add a way back, or a way on"),
        };
        Self::of_map(kind, problem.cell(), problem.to_string(), suggestion)
    }

    /// That the kit's own model for `role` could not be used. `cell` is any cell to look at.
    pub(super) fn of_lost_piece(role: Role, lost: &LeftOut, cell: Cell) -> Self {
        let (model, message) = (&lost.model, lost.as_lost(role));
        Self {
            role: Some(role),
            piece: Some(model.name().into()),
            file: Some(model.file.clone()),
            suggestion: format!(
                "mend the model; or, in kit.toml, name it as the [[{role}]] to see where it fails, \
                 or write {role} = [] at the top to keep the fallback"
            ),
            ..Self::of_map(FindingKind::LostPiece, cell, message, "")
        }
    }

    /// A fault that no piece of the kit is blamed for.
    pub(super) fn of_map(kind: FindingKind, cell: Cell, message: String, suggestion: &str) -> Self {
        Self {
            kind,
            cell,
            level: None,
            role: None,
            piece: None,
            file: None,
            message,
            suggestion: format!("in the map, {suggestion}"),
            by_hand: false,
            blamed: None,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.level {
            Some(level) => write!(f, "on level {level}, {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// What a piece is called in a sentence.
pub(super) fn name(placed: &Placed, kit: &Kit) -> String {
    let piece = kit.piece(placed.piece);
    format!("the {} \"{}\"", piece.role, piece.name)
}
