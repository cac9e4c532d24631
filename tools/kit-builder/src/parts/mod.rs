//! Paints and parts that more than one kit uses.

mod arms;
mod building;
mod captives;
mod corners;
mod furniture;
mod goods;
mod ground;
mod rustic;
mod trades;

pub use arms::*;
pub use building::*;
pub use captives::*;
pub use corners::*;
pub use furniture::*;
pub use goods::*;
pub use ground::*;
pub use rustic::*;
pub use trades::*;

use crate::model::Paint;

pub const WOOD: Paint = Paint::matt(0xbd7655);
pub const DARK_WOOD: Paint = Paint::matt(0x87553f);
pub const PALE_WOOD: Paint = Paint::matt(0xd6ab7e);
pub const IRON: Paint = Paint::matt(0x565e6d);
pub const STEEL: Paint = Paint::matt(0xb4c0cc);
pub const GOLD: Paint = Paint::metal(0xffd04a);
pub const LINEN: Paint = Paint::matt(0xf2e8d0);
pub const RED: Paint = Paint::matt(0xcc484c);
pub const BLUE: Paint = Paint::matt(0x3c8fd4);
pub const GREEN: Paint = Paint::matt(0x43a869);
pub const PURPLE: Paint = Paint::matt(0x9558c9);
pub const CLAY: Paint = Paint::matt(0xd9814f);
pub const BRAID: Paint = Paint::matt(0xf0bd52);
pub const STRAW: Paint = Paint::matt(0xdcb95e);
pub const LEATHER: Paint = Paint::matt(0x9c5a3c);
pub const MEAT: Paint = Paint::matt(0xb5482a);
pub const WATER: Paint = Paint::metal(0x3aa0c8);
pub const SOOT: Paint = Paint::matt(0x1d1c26);
pub const FIRE: Paint = Paint::glow(0xff8408, 2);
pub const BRIGHT_FIRE: Paint = Paint::glow(0xffbe1e, 3);
/// Keys are tinted to match their locks, so they have no hue of their own.
pub const KEY: Paint = Paint::metal(0xf5f5f5);
