//! Families: floors or walls that go together in a room. The main family is used everywhere else.

use super::fit::first_max;
use super::{Kit, Piece, Role};

/// Ranks the pieces of a role. The main one is the heaviest that has no family or, if all have
/// one, the heaviest of all.
pub(super) fn precedence(family: &str, weight: f32) -> f32 {
    if family.is_empty() { weight } else { -1.0 / weight }
}

/// The families of `pieces`, with the main one first.
pub(super) fn of<'a>(pieces: impl Iterator<Item = &'a Piece> + Clone) -> Vec<&'a str> {
    let main = first_max(pieces.clone(), |piece| precedence(&piece.family, piece.weight));
    let mut families = Vec::new();
    for piece in main.into_iter().chain(pieces) {
        if !families.contains(&piece.family.as_str()) {
            families.push(piece.family.as_str());
        }
    }
    families
}

impl Kit {
    /// The families of the walls of a room kit or, for `None`, of its own. The main one is first.
    pub(crate) fn wall_families(&self, room_kit: Option<usize>) -> Vec<&str> {
        of(self.in_role_of(room_kit, Role::Wall))
    }
}

/// Gives a weight of 1 to the walls of a family in which none has any, and likewise to the first
/// family of floors. A room must have something to be built from.
pub(super) fn weigh_if_weightless(pieces: &mut [Piece]) {
    let floors = pieces.iter().filter(|piece| piece.role == Role::Floor);
    let first_floors = floors.map(|floor| floor.family.clone()).min();
    for nth in 0..pieces.len() {
        let (role, family) = (pieces[nth].role, pieces[nth].family.clone());
        let is_kin = |piece: &Piece| piece.role == role && piece.family == family;
        let is_needed = matches!(role, Role::Wall | Role::Partition)
            || (role == Role::Floor && first_floors.as_ref() == Some(&family));
        if is_needed && pieces.iter().all(|piece| !is_kin(piece) || piece.weight == 0.0) {
            pieces.iter_mut().filter(|piece| is_kin(piece)).for_each(|piece| piece.weight = 1.0);
        }
    }
}
