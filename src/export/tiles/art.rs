//! Draws the tileset image that Tiled maps and Godot tile maps refer to.

use glam::{IVec2, Vec2};

use super::{TILE, TILES, Tile};
use crate::canvas::{Canvas, Color};
use crate::layout::GateKind;

const DARK: Color = [30, 28, 40];
const GOLD: Color = [240, 196, 72];

/// The tileset as a PNG file.
pub(in crate::export) fn tileset_png() -> Vec<u8> {
    let size = IVec2::new(TILES.len() as i32, 1) * TILE;
    let mut canvas = Canvas::new(size.as_uvec2(), DARK);
    for (place, tile) in (0..).zip(TILES) {
        Brush { canvas: &mut canvas, left: place * TILE }.tile(tile);
    }
    canvas.png()
}

/// Paints inside one tile.
struct Brush<'a> {
    canvas: &'a mut Canvas,
    left: i32,
}

impl Brush<'_> {
    fn tile(&mut self, tile: Tile) {
        match tile {
            Tile::Floor => self.floor(),
            Tile::WallTop => self.wall_top(),
            Tile::WallFace => self.wall_face(),
            Tile::GateFront(kind) => self.gate_front(kind),
            Tile::GateSide(kind) => self.gate_side(kind),
        }
    }

    /// Fills rectangles, each given as x, y, width and height.
    fn fill(&mut self, color: Color, rects: &[[i32; 4]]) {
        let rect = |&[x, y, width, height]: &[i32; 4]| -> [Vec2; 2] {
            [IVec2::new(self.left + x, y).as_vec2(), IVec2::new(width, height).as_vec2()]
        };
        self.canvas.rects(rects.iter().map(rect), color);
    }

    fn floor(&mut self) {
        self.fill([150, 136, 116], &[[0, 0, 16, 16]]);
        self.fill([182, 168, 142], &[[0, 0, 9, 7], [6, 8, 9, 7]]);
        self.fill([174, 159, 134], &[[10, 0, 5, 7], [0, 8, 5, 7]]);
        self.fill([196, 183, 158], &[[0, 0, 8, 1], [6, 8, 7, 1], [3, 4, 2, 1], [11, 12, 1, 1]]);
    }

    fn wall_top(&mut self) {
        self.fill([58, 60, 80], &[[0, 0, 16, 16]]);
        self.fill([72, 76, 98], &[[0, 0, 15, 15]]);
        self.fill([84, 89, 112], &[[0, 0, 14, 1], [0, 0, 1, 14], [9, 5, 2, 1], [4, 10, 3, 1]]);
    }

    fn wall_face(&mut self) {
        self.wall_top();
        self.fill([70, 72, 92], &[[0, 4, 16, 12]]);
        self.fill([150, 156, 176], &[[0, 3, 16, 1]]);
        self.fill([120, 126, 148], &[[0, 5, 7, 3], [8, 5, 7, 3], [4, 9, 7, 3]]);
        self.fill([106, 111, 134], &[[0, 9, 3, 3], [12, 9, 4, 3], [0, 13, 7, 2], [8, 13, 7, 2]]);
        self.fill(DARK, &[[0, 15, 16, 1]]);
    }

    fn gate_front(&mut self, kind: GateKind) {
        self.wall_face();
        if kind == GateKind::Secret {
            return self.fill(DARK, &[[7, 5, 1, 4], [8, 8, 1, 3], [7, 11, 1, 4]]);
        }
        let [leaf, seam] = leaf_colors(kind);
        self.fill(DARK, &[[2, 5, 12, 11], [4, 4, 8, 1]]);
        self.fill(leaf, &[[3, 6, 10, 10], [4, 5, 8, 1]]);
        self.fill(seam, &[[5, 5, 1, 11], [10, 5, 1, 11], [3, 8, 10, 1], [3, 13, 10, 1]]);
        self.fill(GOLD, &[if kind == GateKind::Door { [11, 10, 1, 2] } else { [7, 9, 2, 3] }]);
    }

    fn gate_side(&mut self, kind: GateKind) {
        if kind == GateKind::Secret {
            self.wall_top();
            return self.fill(DARK, &[[7, 2, 1, 5], [8, 6, 1, 4], [7, 10, 1, 4]]);
        }
        let [leaf, seam] = leaf_colors(kind);
        self.floor();
        self.fill(DARK, &[[5, 0, 6, 16]]);
        self.fill(leaf, &[[6, 0, 4, 16]]);
        self.fill(seam, &[[6, 3, 4, 1], [6, 12, 4, 1]]);
        self.fill(GOLD, &[if kind == GateKind::Door { [10, 7, 1, 2] } else { [7, 6, 2, 4] }]);
    }
}

fn leaf_colors(kind: GateKind) -> [Color; 2] {
    match kind {
        GateKind::Boss => [[186, 52, 50], [116, 28, 40]],
        GateKind::Locked => [[112, 126, 140], [66, 74, 90]],
        GateKind::Door | GateKind::Secret | GateKind::Portcullis => [[164, 108, 58], [112, 68, 42]],
    }
}
