//! Decides which fallbacks (generated placeholder pieces) a kit needs, and adds them.

use rayon::prelude::*;

use super::{StatedFit, first_max, gate, stairs};
use crate::kit::fallback::FallbackBuilder;
use crate::kit::families::{precedence, weigh_if_weightless};
use crate::kit::{Piece, Role, Tag, Walls};
use crate::layout::{GateKind, MAX_GATE_WIDTH};

/// Adds a floor and a wall if they are missing, and partitions if the walls look wrong from behind.
/// Returns the builder for pieces that stand between two floor cells.
pub(super) fn add_shell(
    pieces: &mut Vec<Piece>,
    builder: &FallbackBuilder,
    lacking: &mut Vec<Role>,
) -> FallbackBuilder {
    weigh_if_weightless(pieces);
    for (role, make) in
        [(Role::Floor, FallbackBuilder::floor as fn(&_) -> _), (Role::Wall, FallbackBuilder::wall)]
    {
        if in_role(pieces, role).next().is_none() {
            lacking.push(role);
            pieces.push(make(builder));
        }
    }
    let suits = |wall: &Piece| wall.weight == 0.0 || builder.suits_both_sides(&wall.meshes);
    let will_do = in_role(pieces, Role::Wall).all(suits);
    if !will_do && in_role(pieces, Role::Partition).next().is_none() {
        let made: Vec<_> = in_role(pieces, Role::Wall)
            .map(|wall| builder.partition(wall).made_from(Some(wall)))
            .collect();
        pieces.extend(made);
    }
    let main = main(pieces, Role::Partition).or(main(pieces, Role::Wall));
    main.map_or(builder.clone(), |partition| builder.between_rooms(partition))
}

/// Adds the remaining fallbacks. Few kits have a window or a secret door, so those are
/// not added to `lacking`, the roles to warn about.
pub(super) fn add_others(
    pieces: &mut Vec<Piece>,
    builder: &FallbackBuilder,
    thin: &FallbackBuilder,
    lacking: &mut Vec<Role>,
) {
    let has = |role| in_role(pieces, role).next().is_some();
    let gates = |width| in_role(pieces, Role::Gate).filter(move |gate| gate.width == width);
    let named = |kind, width| gates(width).any(|gate| gate.kinds.contains(&kind));
    let is_served = gates(1).any(|gate| gate.kinds.is_empty())
        || [GateKind::Door, GateKind::Locked, GateKind::Boss].iter().all(|&kind| named(kind, 1));
    let is_of_blocks = builder.grid.walls == Walls::Blocks;
    let (floor, wall) = (main(pieces, Role::Floor), main(pieces, Role::Wall));
    let partition = main(pieces, Role::Partition).or(wall);
    let needed = [
        (!has(Role::Post) && !is_of_blocks).then(|| builder.post()),
        (!is_served).then(|| gate::fallback(builder, Vec::new()).made_from(wall)),
        (!has(Role::Ceiling)).then(|| builder.ceiling().made_from(floor)),
        (!has(Role::Torch)).then(|| builder.torch()),
        (!has(Role::Key)).then(|| builder.key()),
    ];
    let mut made: Vec<Piece> = needed.into_iter().flatten().collect();
    lacking.extend(made.iter().map(|piece| piece.role));

    made.extend((!has(Role::Post) && is_of_blocks).then(|| thin.post()));
    let has_window = in_role(pieces, Role::Window).any(|window| window.weight > 0.0);
    made.extend((!has_window).then(|| thin.window().made_from(partition)));
    let bars = || gate::fallback(builder, vec![GateKind::Boss]).made_from(wall);
    made.extend(gates(1).next().is_none().then(bars));
    made.extend((!named(GateKind::Secret, 1)).then(|| builder.secret_gate().made_from(wall)));
    for width in 2..=MAX_GATE_WIDTH {
        let secret = || thin.widened(width).secret_gate().made_from(partition);
        made.extend((!named(GateKind::Secret, width)).then(secret));
    }
    pieces.extend(made);
}

/// Adds a widened copy of the kit's own gates for each width and kind that it has no model of.
pub(super) fn add_wide_gates(pieces: &mut Vec<Piece>, thin: &FallbackBuilder) {
    // No kind stands for the plain gate, which serves the kinds that are left over.
    let serving = |kind: Option<GateKind>| {
        let serves = move |gate: &&Piece| {
            kind.map_or(gate.kinds.is_empty(), |kind| gate.kinds.contains(&kind))
        };
        in_role(pieces, Role::Gate).filter(serves)
    };
    let source = |kind: Option<GateKind>, width: u8| {
        let has = |kind| serving(kind).any(|gate| gate.width == width);
        let narrower = |kind| {
            let of_width = |width| serving(kind).filter(move |gate| gate.width == width);
            (1..width).rev().find_map(|width| first_max(of_width(width), |gate| gate.weight))
        };
        match kind {
            _ if has(kind) => None,
            None => narrower(None).or_else(|| narrower(Some(GateKind::Door))),
            Some(GateKind::Boss) => {
                narrower(kind).or_else(|| narrower(None).filter(|_| !has(None)))
            }
            Some(_) => narrower(kind).filter(|_| !has(None)),
        }
    };
    let kinds = [None, Some(GateKind::Locked), Some(GateKind::Boss)];
    let wanted = (2..=MAX_GATE_WIDTH).flat_map(|width| kinds.map(|kind| (kind, width)));
    let made = Vec::from_iter(wanted).into_par_iter().filter_map(|(kind, width)| {
        let narrow = source(kind, width)?;
        thin.widened(width).wide_gate(narrow, Vec::from_iter(kind))
    });
    pieces.extend(made.collect::<Vec<_>>());
}

/// Adds the pieces for stairs and raised floors. If the kit has no stairs, a prop that is tagged as
/// stairs is tried first.
pub(super) fn add_stairs(pieces: &mut Vec<Piece>, builder: &FallbackBuilder) {
    let prop = pieces.iter().find(|piece| piece.tag == Some(Tag::Stairs));
    let from_prop = |prop: &Piece| {
        let (_, meshes, form) =
            stairs::flight(StatedFit::default(), prop.meshes.clone(), builder.grid).ok()?;
        let flight = Piece::new(&format!("{} flight", prop.name), Role::Stairs, meshes);
        Some(Piece { form, ..flight.made_from(Some(prop)) })
    };
    let mut made = Vec::new();
    if main(pieces, Role::Stairs).is_none() {
        made.push(prop.and_then(from_prop).unwrap_or_else(|| builder.stairs()));
    }
    made.extend(main(pieces, Role::Rail).is_none().then(|| builder.rail()));
    if let Some(rail) = main(pieces, Role::Rail).or(main(&made, Role::Rail)) {
        made.extend(builder.sloping_rails(rail).map(|sloping| sloping.made_from(Some(rail))));
    }
    pieces.extend(made.into_iter().chain(builder.generated_pieces()));
}

fn in_role(pieces: &[Piece], role: Role) -> impl Iterator<Item = &Piece> {
    pieces.iter().filter(move |piece| piece.role == role)
}

/// The piece with the highest weight in the main family of a role.
pub(super) fn main(pieces: &[Piece], role: Role) -> Option<&Piece> {
    first_max(in_role(pieces, role), |piece| precedence(&piece.family, piece.weight))
}
