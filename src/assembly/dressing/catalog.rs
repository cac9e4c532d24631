//! A kit's props, torches and keys, grouped by what they are used for when a room is furnished.

use crate::kit::{Kit, Piece, Role, Tag, Walls};
use crate::layout::Room;
use crate::terms::Decor;

/// Above this fraction of the wall height, a hanging is a banner, and a pillar is not a pedestal.
const TALL: f32 = 0.55;
/// A light under this width and height is a candle.
const CANDLE_WIDTH: f32 = 0.14;
const CANDLE_HEIGHT: f32 = 0.3;
/// A table or a seat is long if it is this many times as wide as it is deep.
const LONG: f32 = 1.4;

/// What a piece is used for: its tag, split further by size. The number is the index of the room's
/// roll that chooses the piece, so a new use takes the next number.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumCount)]
pub(super) enum Use {
    Torch = 0,
    Key = 1,
    Storage = 2,
    Table = 3,
    Seat = 4,
    Bed = 5,
    Treasure = 6,
    /// A hanging that covers most of the wall's height.
    Banner = 7,
    /// Any other hanging.
    Ornament = 8,
    Pillar = 9,
    /// A pillar low enough to stand things on.
    Pedestal = 10,
    Shelf = 11,
    Shrine = 12,
    /// A light that stands on the floor by itself.
    Brazier = 13,
    /// A light small enough for a table.
    Candle = 14,
    Clutter = 15,
    Rubble = 16,
    Rug = 17,
    Stairs = 18,
}

impl Use {
    pub fn of(piece: &Piece, kit: &Kit) -> Option<Self> {
        let size = piece.bounds.size();
        let tall = size.y > TALL * kit.wall_height();
        let small = size.x.max(size.z) < CANDLE_WIDTH * kit.cell_size()
            && size.y < CANDLE_HEIGHT * kit.wall_height();
        Some(match (piece.role, piece.tag) {
            (Role::Torch, _) => Self::Torch,
            (Role::Key, _) => Self::Key,
            (Role::Prop, Some(tag)) if piece.weight > 0.0 => match tag {
                Tag::Storage => Self::Storage,
                Tag::Table => Self::Table,
                Tag::Seat => Self::Seat,
                Tag::Bed => Self::Bed,
                Tag::Treasure => Self::Treasure,
                Tag::Hanging if tall => Self::Banner,
                Tag::Hanging => Self::Ornament,
                Tag::Pillar if tall => Self::Pillar,
                Tag::Pillar => Self::Pedestal,
                Tag::Shelf => Self::Shelf,
                Tag::Shrine => Self::Shrine,
                Tag::Light if small => Self::Candle,
                Tag::Light => Self::Brazier,
                Tag::Clutter => Self::Clutter,
                Tag::Rubble => Self::Rubble,
                Tag::Rug => Self::Rug,
                Tag::Stairs => Self::Stairs,
            },
            _ => return None,
        })
    }
}

pub(super) struct Catalog<'a> {
    pools: [Vec<&'a Piece>; <Use as strum::EnumCount>::COUNT],
    /// Every prop, even those of no weight.
    props: Vec<&'a Piece>,
    kit: &'a Kit,
    /// How far any wall reaches into its floor cell, trim included.
    pub wall_depth: f32,
    /// How far any partition reaches to either side.
    pub partition_depth: f32,
}

impl<'a> Catalog<'a> {
    /// The catalog of a room kit, or with `None` of the kit itself. All share keys and stairs.
    pub fn of(kit: &'a Kit, room_kit: Option<usize>) -> Self {
        let mut pools = std::array::from_fn(|_| Vec::new());
        let is_shared = |piece: &Piece| piece.role == Role::Key || piece.tag == Some(Tag::Stairs);
        let pieces =
            kit.pieces().iter().filter(|piece| piece.room_kit == room_kit || is_shared(piece));
        for (piece, used) in pieces.filter_map(|piece| Some((piece, Use::of(piece, kit)?))) {
            let pool: &mut Vec<_> = &mut pools[used as usize];
            pool.push(piece);
        }
        // A kit with no stairs among its props still needs an entrance.
        let stairs: &mut Vec<_> = &mut pools[Use::Stairs as usize];
        if stairs.is_empty() {
            stairs.extend(kit.in_role(Role::Stairs).next());
        }
        let depth = |wall: &Piece| match kit.walls() {
            Walls::Slabs { .. } => wall.bounds.max.z,
            Walls::Blocks => {
                let reach = wall.bounds.max.max(-wall.bounds.min);
                reach.x.max(reach.z) - kit.cell_size() / 2.0
            }
        };
        let reach = |slab: &Piece| slab.bounds.max.z.max(-slab.bounds.min.z);
        Self {
            pools,
            props: kit.in_role_of(room_kit, Role::Prop).collect(),
            kit,
            wall_depth: kit.in_role_of_any_kit(Role::Wall).map(depth).fold(0.0, f32::max),
            partition_depth: kit.all_partitions().map(reach).fold(0.0, f32::max),
        }
    }

    pub fn pool(&self, used: Use) -> &[&'a Piece] {
        &self.pools[used as usize]
    }

    /// The prop whose model has this name.
    pub fn named(&self, model: &str) -> Option<&'a Piece> {
        self.props.iter().copied().find(|piece| piece.name == model)
    }

    /// The props that have a tag: one of the recipe's `decor`, one of the kit's, or a built-in one.
    pub fn tagged(&self, tag: &str, decor: &Decor) -> Vec<&'a Piece> {
        let rules = [decor.tag(tag), self.kit.decor.tag(tag)].into_iter().flatten();
        let props = self.props.iter().copied();
        let is_covered = |prop: &&Piece| rules.clone().any(|rule| rule.covers(&prop.name));
        let own = Vec::from_iter(props.clone().filter(is_covered));
        if !own.is_empty() {
            return own;
        }
        let like = rules.clone().find_map(|rule| rule.like).or(Tag::named(tag));
        props.filter(|piece| piece.weight > 0.0 && like.is_some() && piece.tag == like).collect()
    }

    pub fn tallest(&self, used: Use) -> Option<&'a Piece> {
        self.pool(used).iter().copied().max_by(|a, b| a.bounds.max.y.total_cmp(&b.bounds.max.y))
    }

    /// How fully rooms are furnished, up to 1. A kit with few kinds of prop gets emptier rooms, so
    /// that the same one does not stand along every wall.
    pub fn fullness(&self) -> f32 {
        const ENOUGH_KINDS: f32 = 4.0;
        const EMPTIEST: f32 = 0.4;
        let is_furniture =
            |piece: &&Piece| piece.role == Role::Prop && piece.tag != Some(Tag::Stairs);
        let kinds = self.pools.iter().filter(|pool| pool.first().is_some_and(is_furniture));
        (kinds.count() as f32 / ENOUGH_KINDS).clamp(EMPTIEST, 1.0)
    }

    pub fn has(&self, used: Use) -> bool {
        !self.pool(used).is_empty()
    }
}

/// The catalog of a kit, and of each of its room kits.
pub(super) struct Catalogs<'a> {
    pub own: Catalog<'a>,
    of_room_kits: Vec<Catalog<'a>>,
}

impl<'a> Catalogs<'a> {
    pub fn of(kit: &'a Kit) -> Self {
        let of_room_kits = kit.room_kits().map(|room_kit| Catalog::of(kit, Some(room_kit)));
        Self { own: Catalog::of(kit, None), of_room_kits: of_room_kits.collect() }
    }

    pub fn for_room(&self, room: Option<&Room>) -> &Catalog<'a> {
        self.own.kit.room_kit_of(room).map_or(&self.own, |room_kit| &self.of_room_kits[room_kit])
    }
}

/// Whether a table is for many, or a seat is a bench.
pub(super) fn is_long(piece: &Piece) -> bool {
    piece.bounds.size().x > LONG * piece.bounds.size().z
}
