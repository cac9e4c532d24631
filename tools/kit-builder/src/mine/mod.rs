//! `mine`: workings cut through banded rock, held up by timber and glittering with ore.

mod camp;
mod floors;
mod gates;
mod walls;
mod workings;

use crate::kit::Kit;
use crate::model::Paint;

const CELL: f32 = 2.5;
const HEIGHT: f32 = 2.5;

const ROCK: Paint = Paint::matt(0x8f8587);
const DARK_ROCK: Paint = Paint::matt(0x686371);
const TIMBER: Paint = Paint::matt(0xc98f52);
const OLD_TIMBER: Paint = Paint::matt(0x96633d);
const RUST: Paint = Paint::matt(0xb5562f);
const CANVAS: Paint = Paint::matt(0xd6c294);
const TEAL: Paint = Paint::matt(0x2f9c98);
const CRYSTAL: Paint = Paint::matt(0x4fd8e0);
const LIT_CRYSTAL: Paint = Paint::glow(0x2cc4e0, 3);

pub fn kit() -> Kit {
    let pieces =
        [floors::pieces(), walls::pieces(), gates::pieces(), camp::pieces(), workings::pieces()];
    Kit {
        name: "mine",
        cell_size: CELL,
        wall_height: HEIGHT,
        light: [
            ("torch", 0xffcb8a),
            ("ambient", 0xc4d6f5),
            ("boss", 0x6fe3f0),
            ("sealed", 0xff5a32),
        ],
        pieces: pieces.into_iter().flatten().collect(),
    }
}
