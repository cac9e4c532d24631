//! `mine`: workings cut through banded rock, held up by timber and glittering with ore.

mod camp;
mod floors;
mod gates;
mod stairs;
mod walls;
mod workings;

use crate::glb::Shading;
use crate::kit::Kit;
use crate::model::Paint;
use crate::parts::rustic_pieces;

const CELL: f32 = 2.5;
const HEIGHT: f32 = 2.5;
/// The manifest scales the models up by this, so that a tall character fits through their doors.
const SCALE: f32 = 1.2;

const ROCK: Paint = Paint::matt(0x898790);
const DARK_ROCK: Paint = Paint::matt(0x686371);
/// The tops of walls outline the plan from afar: lighter than the void, cooler than the floor.
const CREST: Paint = Paint::matt(0x848296);
const TIMBER: Paint = Paint::matt(0xd1a16e);
const OLD_TIMBER: Paint = Paint::matt(0x9c7252);
const RUST: Paint = Paint::matt(0xb5562f);
const CANVAS: Paint = Paint::matt(0xd6c294);
const TEAL: Paint = Paint::matt(0x3fb0b0);
const CRYSTAL: Paint = Paint::matt(0x4fd8e0);
const LIT_CRYSTAL: Paint = Paint::glow(0x14b4f0, 3);

pub fn kit() -> Kit {
    let pieces = [
        floors::pieces(),
        walls::pieces(),
        gates::pieces(),
        stairs::pieces(),
        camp::pieces(),
        workings::pieces(),
        rustic_pieces(ROCK.shade(1.15), TIMBER, 1.0 / SCALE),
    ];
    Kit {
        name: "mine",
        cell_size: CELL,
        wall_height: HEIGHT,
        scale: SCALE,
        light: [
            ("torch", 0xffd9a0),
            ("ambient", 0xc4d6f5),
            ("boss", 0x84b8ff),
            ("sealed", 0xff2a1a),
        ],
        shading: Shading::Smooth,
        pieces: pieces.into_iter().flatten().collect(),
    }
}
