//! `cave`: crags of natural rock round a floor of earth, and the lair of whatever lives there.

mod floors;
mod gates;
mod growths;
mod lair;
mod walls;

use crate::glb::Shading;
use crate::kit::Kit;
use crate::model::Paint;
use crate::parts::rustic_pieces;

const CELL: f32 = 3.0;
const HEIGHT: f32 = 2.8;

const ROCK: Paint = Paint::matt(0x8b8a88);
const DARK_ROCK: Paint = Paint::matt(0x6c6a6e);
/// The tops of walls outline the plan from afar: lighter than the void, cooler than the floor.
const CREST: Paint = Paint::matt(0x87909a);
const DRIPSTONE: Paint = Paint::matt(0xb3a999);
const MOSS: Paint = Paint::matt(0x6f8f55);
const POLE: Paint = Paint::matt(0xa9805a);
const HIDE: Paint = Paint::matt(0xb98a5a);
const AMETHYST: Paint = Paint::matt(0xa678e8);
const LIT_AMETHYST: Paint = Paint::glow(0x9a48ff, 3);
const FOXFIRE: Paint = Paint::glow(0x22d8b0, 2);

pub fn kit() -> Kit {
    let pieces = [
        floors::pieces(),
        walls::pieces(),
        gates::pieces(),
        growths::pieces(),
        lair::pieces(),
        rustic_pieces(ROCK.shade(1.1), POLE, 1.0),
    ];
    Kit {
        name: "cave",
        cell_size: CELL,
        wall_height: HEIGHT,
        scale: 1.0,
        light: [
            ("torch", 0xffc888),
            ("ambient", 0xbcd8f0),
            ("boss", 0xb89cff),
            ("sealed", 0xff2a1a),
        ],
        shading: Shading::Flat,
        pieces: pieces.into_iter().flatten().collect(),
    }
}
