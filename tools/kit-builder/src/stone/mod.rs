//! `stone`: the dungeon of a castle, in dressed blue-grey stone, oak and iron.

mod chambers;
mod crypt;
mod floors;
mod furnishings;
mod gaol;
mod gatehouse;
mod gates;
mod splendour;
mod stairs;
mod walls;
mod waterworks;
mod workshops;

use crate::glb::Shading;
use crate::kit::Kit;
use crate::model::Paint;

const CELL: f32 = 3.0;
const HEIGHT: f32 = 2.8;

const STONE: Paint = Paint::matt(0x929dab);
const DARK_STONE: Paint = Paint::matt(0x6b7585);
const PALE_STONE: Paint = Paint::matt(0xb9bdc0);
/// The tops of walls outline the plan from afar: lighter than the void, cooler than the floor.
const COPING: Paint = Paint::matt(0x8994a3);
const MOSS: Paint = Paint::matt(0x74955a);

pub fn kit() -> Kit {
    let pieces = [
        floors::pieces(),
        walls::pieces(),
        gates::pieces(),
        stairs::pieces(),
        gatehouse::pieces(),
        furnishings::pieces(),
        splendour::pieces(),
        crypt::pieces(),
        gaol::pieces(),
        workshops::pieces(),
        chambers::pieces(),
        waterworks::pieces(),
    ];
    Kit {
        name: "stone",
        cell_size: CELL,
        wall_height: HEIGHT,
        scale: 1.0,
        light: [
            ("torch", 0xffcd8c),
            ("ambient", 0xcbd9fa),
            ("boss", 0xffb870),
            ("sealed", 0xff2a1e),
        ],
        shading: Shading::Smooth,
        pieces: pieces.into_iter().flatten().collect(),
    }
}
