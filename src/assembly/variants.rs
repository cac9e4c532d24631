//! Chooses among the models that a kit has for one role, by family, weight and place.

use super::dice::{self, Dice};
use crate::kit::Piece;
use crate::layout::{Cell, Facing, Side};

/// The pieces of one role, and the random rolls that choose among them.
pub(super) struct Variants<'a> {
    /// The pieces for each family of walls. The main family comes first.
    pub families: Vec<Vec<&'a Piece>>,
    /// The pieces of each room kit's main family.
    pub of_room_kits: Vec<Vec<&'a Piece>>,
    pub dice: Dice<'a>,
}

impl<'a> Variants<'a> {
    /// Chooses one of a room kit's pieces or, if that has none, of the kit's main family.
    pub fn of(&self, room_kit: Option<usize>, cell: Cell, facing: Facing) -> Option<&'a Piece> {
        self.in_family(0, room_kit, cell, facing)
    }

    pub fn in_family(
        &self,
        family: usize,
        room_kit: Option<usize>,
        cell: Cell,
        facing: Facing,
    ) -> Option<&'a Piece> {
        match *self.all(family, room_kit) {
            [only] => Some(only),
            ref pieces => dice::pick(pieces.iter().copied(), self.dice.roll(cell, facing)),
        }
    }

    /// Chooses among the pieces that have over half the weight of the heaviest.
    pub fn commonest(
        &self,
        family: usize,
        room_kit: Option<usize>,
        edge: Side,
    ) -> Option<&'a Piece> {
        let pieces = self.all(family, room_kit).iter().copied();
        let most = pieces.clone().map(|piece| piece.weight).fold(0.0, f32::max);
        let common = pieces.filter(|piece| piece.weight > most / 2.0);
        dice::pick(common, self.dice.roll(edge.cell, edge.facing))
    }

    /// The piece that a designer asked for by name, from any family.
    #[inline]
    pub fn named(&self, name: Option<&str>) -> Option<&'a Piece> {
        let name = name?;
        let mut pieces = self.families.iter().chain(&self.of_room_kits).flatten().copied();
        pieces.find(|piece| piece.name == name)
    }

    pub fn all(&self, family: usize, room_kit: Option<usize>) -> &[&'a Piece] {
        let of_room_kit = room_kit.map(|index| &self.of_room_kits[index]);
        of_room_kit.filter(|pieces| !pieces.is_empty()).unwrap_or(&self.families[family])
    }
}

/// The pieces that go with each of the walls' `families`. One that has none gets those that belong
/// to no other family or, failing that, all of them. There is always a first list.
pub(super) fn by_family<'a>(pieces: Vec<&'a Piece>, families: &[&str]) -> Vec<Vec<&'a Piece>> {
    let those = |suits: &dyn Fn(&str) -> bool| {
        let suited = Vec::from_iter(pieces.iter().copied().filter(|piece| suits(&piece.family)));
        Some(suited).filter(|suited| !suited.is_empty())
    };
    let others = families.get(1..).unwrap_or_default();
    let main = those(&|family| !others.contains(&family)).unwrap_or_else(|| pieces.clone());
    let of_others =
        others.iter().map(|&own| those(&|family| family == own).unwrap_or(main.clone()));
    [main.clone()].into_iter().chain(of_others).collect()
}
