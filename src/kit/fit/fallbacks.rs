//! Which fallbacks a kit needs.

use super::{Stated, gate, heaviest, stairs};
use crate::kit::fallback::Workshop;
use crate::kit::{Piece, Role, Tag, Walls};
use crate::layout::{GateKind, MAX_GATE_WIDTH};

/// Adds a floor and a wall if there is none, and partitions if the walls will not do as those.
/// Gives the workshop for what stands between two floor cells.
pub(super) fn add_shell(
    pieces: &mut Vec<Piece>,
    workshop: &Workshop,
    lacking: &mut Vec<Role>,
) -> Workshop {
    for (role, make) in
        [(Role::Floor, Workshop::floor as fn(&_) -> _), (Role::Wall, Workshop::wall)]
    {
        if in_role(pieces, role).next().is_none() {
            lacking.push(role);
            pieces.push(make(workshop));
        }
    }
    let will_do = in_role(pieces, Role::Wall).all(|wall| workshop.suits_both_sides(&wall.meshes));
    if !will_do && in_role(pieces, Role::Partition).next().is_none() {
        let made: Vec<_> = in_role(pieces, Role::Wall)
            .map(|it| workshop.partition(it).made_from(Some(it)))
            .collect();
        pieces.extend(made);
    }
    let main = main(pieces, Role::Partition).or(main(pieces, Role::Wall));
    main.map_or(workshop.clone(), |partition| workshop.between_rooms(partition))
}

/// Adds all the others. Few kits have a window, a secret door or a wide gate, so making those is
/// worth no warning, and they are not among the `lacking`.
pub(super) fn add_others(
    pieces: &mut Vec<Piece>,
    workshop: &Workshop,
    thin: &Workshop,
    lacking: &mut Vec<Role>,
) {
    let has = |role| in_role(pieces, role).next().is_some();
    let gates = |width| in_role(pieces, Role::Gate).filter(move |gate| gate.width == width);
    let named = |kind, width| gates(width).any(|gate| gate.kinds.contains(&kind));
    let served = |kinds: &[GateKind], width| {
        gates(width).any(|gate| gate.kinds.is_empty()) || kinds.iter().all(|&it| named(it, width))
    };
    let is_of_blocks = workshop.grid.walls == Walls::Blocks;
    let (floor, wall) = (main(pieces, Role::Floor), main(pieces, Role::Wall));
    let partition = main(pieces, Role::Partition).or(wall);
    let needed = [
        (!has(Role::Post) && !is_of_blocks).then(|| workshop.post()),
        (!served(&[GateKind::Door, GateKind::Locked, GateKind::Boss], 1))
            .then(|| gate::fallback(workshop, Vec::new()).made_from(wall)),
        (!has(Role::Ceiling)).then(|| workshop.ceiling().made_from(floor)),
        (!has(Role::Torch)).then(|| workshop.torch()),
        (!has(Role::Key)).then(|| workshop.key()),
    ];
    let mut made: Vec<Piece> = needed.into_iter().flatten().collect();
    lacking.extend(made.iter().map(|piece| piece.role));

    made.extend((!has(Role::Post) && is_of_blocks).then(|| thin.post()));
    made.extend((!has(Role::Window)).then(|| thin.window().made_from(partition)));
    made.extend(
        gates(1)
            .next()
            .is_none()
            .then(|| gate::fallback(workshop, vec![GateKind::Boss]).made_from(wall)),
    );
    made.extend((!named(GateKind::Secret, 1)).then(|| workshop.secret_gate().made_from(wall)));
    let post = main(pieces, Role::Post).or(main(&made, Role::Post)).cloned();
    for width in 2..=MAX_GATE_WIDTH {
        let wide = thin.widened(width);
        let gates = [
            (!served(&[GateKind::Door, GateKind::Locked], width)).then(|| wide.double_door()),
            post.as_ref().filter(|_| !named(GateKind::Boss, width)).map(|it| wide.gatehouse(it)),
            (!named(GateKind::Secret, width)).then(|| wide.secret_gate()),
        ];
        made.extend(gates.into_iter().flatten().map(|gate| gate.made_from(partition)));
    }
    pieces.extend(made);
}

/// Adds what stairs and relief are built of. A kit with no stairs for a flight may have some as a
/// prop.
pub(super) fn add_stairs(pieces: &mut Vec<Piece>, workshop: &Workshop) {
    let prop = pieces.iter().find(|piece| piece.tag == Some(Tag::Stairs));
    let from_prop = |prop: &Piece| {
        let (_, meshes, form) =
            stairs::flight(Stated::default(), prop.meshes.clone(), workshop.grid).ok()?;
        let flight = Piece::new(&format!("{} flight", prop.name), Role::Stairs, meshes);
        Some(Piece { form, ..flight.made_from(Some(prop)) })
    };
    let mut made = Vec::new();
    if main(pieces, Role::Stairs).is_none() {
        made.push(prop.and_then(from_prop).unwrap_or_else(|| workshop.stairs()));
    }
    made.extend(main(pieces, Role::Rail).is_none().then(|| workshop.rail()));
    if let Some(rail) = main(pieces, Role::Rail).or(main(&made, Role::Rail)) {
        made.extend(workshop.sloping_rails(rail).map(|sloping| sloping.made_from(Some(rail))));
    }
    pieces.extend(made.into_iter().chain(workshop.masonry()));
}

fn in_role(pieces: &[Piece], role: Role) -> impl Iterator<Item = &Piece> {
    pieces.iter().filter(move |piece| piece.role == role)
}

/// The piece of a role that is used most.
pub(super) fn main(pieces: &[Piece], role: Role) -> Option<&Piece> {
    heaviest(in_role(pieces, role), |piece| piece.weight)
}
