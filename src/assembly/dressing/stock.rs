//! A kit's pieces, sorted by what dressing uses them for.

use crate::kit::{Kit, Piece, Role, Tag, Walls};

/// A hanging or a pillar over this height is a banner, or holds up the roof.
const TALL: f32 = 0.55;
/// A light under this width and height is a candle.
const CANDLE_WIDTH: f32 = 0.14;
const CANDLE_HEIGHT: f32 = 0.3;
/// A table or a seat is long if it is this many times as wide as it is deep.
const LONG: f32 = 1.4;

/// Tags, split further where size tells two uses apart. Each one's number says which of a room's
/// rolls chooses its piece, so a new use takes the next number.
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

pub(super) struct Stock<'a> {
    pools: [Vec<&'a Piece>; <Use as strum::EnumCount>::COUNT],
    /// How far any wall reaches into its floor cell, trim included.
    pub wall_depth: f32,
    /// The same of any partition, to either side.
    pub partition_depth: f32,
}

impl<'a> Stock<'a> {
    pub fn of(kit: &'a Kit) -> Self {
        let mut pools = std::array::from_fn(|_| Vec::new());
        for (piece, used) in kit.pieces().iter().filter_map(|it| Some((it, Use::of(it, kit)?))) {
            let pool: &mut Vec<_> = &mut pools[used as usize];
            pool.push(piece);
        }
        // A kit with no stairs among its props still needs a way in.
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
        let thin = kit.partitions().chain(kit.in_role(Role::Window));
        Self {
            pools,
            wall_depth: kit.in_role(Role::Wall).map(depth).fold(0.0, f32::max),
            partition_depth: thin
                .map(|it| it.bounds.max.z.max(-it.bounds.min.z))
                .fold(0.0, f32::max),
        }
    }

    pub fn pool(&self, used: Use) -> &[&'a Piece] {
        &self.pools[used as usize]
    }

    pub fn tallest(&self, used: Use) -> Option<&'a Piece> {
        self.pool(used).iter().copied().max_by(|a, b| a.bounds.max.y.total_cmp(&b.bounds.max.y))
    }

    pub fn has(&self, used: Use) -> bool {
        !self.pool(used).is_empty()
    }
}

/// Whether a table is for many, or a seat is a bench.
pub(super) fn is_long(piece: &Piece) -> bool {
    piece.bounds.size().x > LONG * piece.bounds.size().z
}
