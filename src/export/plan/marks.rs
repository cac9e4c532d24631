//! The signs for keys and markers.

use glam::Vec2;

use super::colors::{GOLD, INK, RED, WHITE};
use crate::canvas::{Canvas, Path, Pen};
use crate::layout::KeyId;

/// The markers that have a sign of their own. Any other is a dot.
pub(super) const SIGNED: [&str; 3] = ["enemy", "loot", "trap"];

/// Draws a key that is twice `half` long.
pub(super) fn draw_key(canvas: &mut Canvas, middle: Vec2, half: f32, key: KeyId) {
    let at = |x: f32, y: f32| middle + Vec2::new(x, y) * half;
    let shaft = [(-0.2, 0.0, 0.9, 0.0), (0.85, 0.0, 0.85, 0.36), (0.45, 0.0, 0.45, 0.3)];
    let shaft = Path::lines(shaft.map(|(x, y, to_x, to_y)| [at(x, y), at(to_x, to_y)]));
    let path = Path::from_iter([Path::circle(at(-0.55, 0.0), 0.35 * half), shaft]);
    for (width, color) in [(0.7, WHITE), (0.42, INK), (0.2, key.color())] {
        canvas.stroke(path.clone(), Pen::new(width * half, color));
    }
}

pub(super) fn draw_marker(canvas: &mut Canvas, middle: Vec2, half: f32, name: &str) {
    let at = |[x, y]: [f32; 2]| middle + Vec2::new(x, y) * half;
    let pen = |color| Pen::new(0.22 * half, color);
    match name {
        "enemy" => canvas.outlined(
            Path::polygon([[0.0, -1.1], [1.1, 0.85], [-1.1, 0.85]].map(at)),
            RED,
            pen(WHITE),
        ),
        "loot" => canvas.outlined(
            Path::polygon([[0.0, -1.0], [0.8, 0.0], [0.0, 1.0], [-0.8, 0.0]].map(at)),
            GOLD,
            pen(RED),
        ),
        "trap" => {
            let [a, b, c, d] = [[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]].map(at);
            canvas.outlined(Path::polygon([a, b, c, d]), WHITE, pen(RED));
            canvas.stroke(Path::lines([[a, c], [b, d]]), pen(RED));
        }
        _ => canvas.outlined(Path::circle(middle, 0.7 * half), RED, pen(WHITE)),
    }
}
