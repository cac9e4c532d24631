//! The kinds of furniture that a map tells apart, and what each is called.

use crate::kit::{Kit, Piece, Tag};
use crate::terms::{Decor, is_same_name};

/// How a kind of furniture is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::export) enum Symbol {
    Throne,
    Altar,
    Statue,
    Tomb,
    Well,
    Fountain,
    Hearth,
    Cage,
    Bed,
    Table,
    Shelves,
    Rack,
    Chest,
    Coins,
    Barrel,
    Crate,
    Sack,
    Seat,
    Bench,
    Stool,
    Fire,
    Pillar,
    Block,
    Bones,
    Rubble,
    Growth,
    Rug,
    Stairs,
}

pub(in crate::export) struct Kind {
    /// The tag that picks it out.
    tag: &'static str,
    pub symbol: Symbol,
    /// What one is called, and what several are. If those are the same, they are not counted, and
    /// if they are empty, it is not worth a mention.
    pub names: [&'static str; 2],
}

const fn kind(tag: &'static str, symbol: Symbol, one: &'static str, many: &'static str) -> Kind {
    Kind { tag, symbol, names: [one, many] }
}

/// The most telling come first, and so does a narrow tag before the broad one that includes it.
pub(super) static KINDS: &[Kind] = &[
    kind("throne", Symbol::Throne, "a throne", "thrones"),
    kind("altar", Symbol::Altar, "an altar", "altars"),
    kind("idol", Symbol::Statue, "an idol", "idols"),
    kind("statue", Symbol::Statue, "a statue", "statues"),
    kind("tomb", Symbol::Tomb, "a tomb", "tombs"),
    kind("coffin", Symbol::Tomb, "a coffin", "coffins"),
    kind("gravestone", Symbol::Block, "a gravestone", "gravestones"),
    kind("well", Symbol::Well, "a well", "wells"),
    kind("fountain", Symbol::Fountain, "a fountain", "fountains"),
    kind("forge", Symbol::Hearth, "a forge", "forges"),
    kind("hearth", Symbol::Hearth, "a hearth", "hearths"),
    kind("campfire", Symbol::Fire, "a campfire", "campfires"),
    kind("anvil", Symbol::Block, "an anvil", "anvils"),
    kind("cage", Symbol::Cage, "a cage", "cages"),
    kind("rack", Symbol::Rack, "a torturer's rack", "torturer's racks"),
    kind("stocks", Symbol::Rack, "stocks", "stocks"),
    kind("nest", Symbol::Sack, "a nest", "nests"),
    kind("pallet", Symbol::Bed, "a pallet", "pallets"),
    kind("bed", Symbol::Bed, "a bed", "beds"),
    kind("bookcase", Symbol::Shelves, "a bookcase", "bookcases"),
    kind("weapon rack", Symbol::Rack, "a weapon rack", "weapon racks"),
    kind("armour", Symbol::Stool, "a suit of armour", "suits of armour"),
    kind("chest", Symbol::Chest, "a chest", "chests"),
    kind("coins", Symbol::Coins, "loose treasure", "loose treasure"),
    kind("pew", Symbol::Bench, "a pew", "pews"),
    kind("lectern", Symbol::Block, "a lectern", "lecterns"),
    kind("desk", Symbol::Table, "a desk", "desks"),
    kind("workbench", Symbol::Table, "a workbench", "workbenches"),
    kind("table", Symbol::Table, "a table", "tables"),
    kind("wardrobe", Symbol::Block, "a cupboard", "cupboards"),
    kind("shelf", Symbol::Shelves, "shelves", "shelves"),
    kind("cauldron", Symbol::Barrel, "a cauldron", "cauldrons"),
    kind("trough", Symbol::Block, "a trough", "troughs"),
    kind("barrel", Symbol::Barrel, "a barrel", "barrels"),
    kind("crate", Symbol::Crate, "a crate", "crates"),
    kind("sack", Symbol::Sack, "sacks", "sacks"),
    kind("urn", Symbol::Barrel, "an urn", "urns"),
    kind("trunk", Symbol::Chest, "a trunk", "trunks"),
    kind("pedestal", Symbol::Block, "a pedestal", "pedestals"),
    kind("pillar", Symbol::Pillar, "a pillar", "pillars"),
    kind("bench", Symbol::Bench, "a bench", "benches"),
    kind("stool", Symbol::Stool, "a stool", "stools"),
    kind("seat", Symbol::Seat, "a chair", "chairs"),
    kind("brazier", Symbol::Fire, "a brazier", "braziers"),
    kind("bones", Symbol::Bones, "bones", "bones"),
    kind("growth", Symbol::Growth, "cave growths", "cave growths"),
    kind("boulders", Symbol::Rubble, "boulders", "boulders"),
    kind("rubble", Symbol::Rubble, "rubble", "rubble"),
    kind("rug", Symbol::Rug, "a carpet", "a carpet"),
    kind("stairs", Symbol::Stairs, "", ""),
    kind("storage", Symbol::Crate, "stores", "stores"),
    kind("treasure", Symbol::Chest, "treasure", "treasure"),
    kind("shrine", Symbol::Block, "", ""),
    kind("arrangement", Symbol::Block, "", ""),
];

impl Kind {
    /// That of a prop of `kit`. Hangings, candles and most small things have none.
    pub fn of(piece: &Piece, kit: &Kit, decor: &Decor) -> Option<&'static Self> {
        piece.tag.filter(|&tag| tag != Tag::Hanging)?;
        KINDS.iter().find(|kind| kit.has_tag(piece, kind.tag, decor))
    }

    pub fn tagged(tag: &str) -> Option<&'static Self> {
        KINDS.iter().find(|kind| is_same_name(kind.tag, tag))
    }

    /// Whether the players will carry it off.
    pub fn is_loot(&self) -> bool {
        self.symbol == Symbol::Coins
    }
}
