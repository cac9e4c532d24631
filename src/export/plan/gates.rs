//! Draws gates and keys on a plan. Each kind has its own symbol, so none relies on colour alone.

use glam::Vec2;

use super::colors::{INK, SECRET, WHITE, gate_color};
use super::floor::{DETAILED, Plan, direction, letter};
use crate::canvas::{Canvas, Color};
use crate::layout::{Facing, Gate, GateKind, KeyId};

impl Plan<'_> {
    pub(super) fn draw_gates(&self, canvas: &mut Canvas) {
        for gate in self.level.gates().iter().filter(|gate| gate.is_first()) {
            self.draw_gate(canvas, gate);
        }
    }

    /// The way in from outside: a gap in the wall, and a porch with an arrow that points in.
    pub(super) fn draw_entrance(&self, canvas: &mut Canvas) {
        let Some(wall) = self.level.entrance() else { return };
        let [out, aside] =
            [wall.facing, wall.facing.right()].map(|way| direction(way) * self.scale);
        let at = |ahead: f32, right: f32| self.middle(wall) + out * ahead + aside * right;
        canvas.polygon([at(-0.12, -0.32), at(0.8, -0.32), at(0.8, 0.32), at(-0.12, 0.32)], WHITE);
        canvas.lines(
            [-0.32, 0.32].map(|right| [at(0.0, right), at(0.8, right)]),
            2.0 * self.pen(),
            INK,
        );
        canvas.polygon([at(0.65, -0.2), at(0.15, 0.0), at(0.65, 0.2)], INK);
    }

    fn draw_gate(&self, canvas: &mut Canvas, gate: &Gate) {
        let key = gate.key.filter(|_| gate.kind != GateKind::Boss);
        let color = key.map_or(gate_color(gate.kind), KeyId::color);
        let (across, along) = (direction(gate.facing.right()).abs(), direction(gate.facing).abs());
        let width = self.scale * f32::from(gate.width());
        // A door in a thin wall leaves some of the wall to be seen beside it.
        let jambs =
            if self.level.is_among_partitions(gate.side()) { 0.1 * self.scale } else { 0.0 };
        let depth = (self.scale * 0.22).max(self.scale.min(24.0) * 0.36).max(2.0).round();
        let size = across * (width - 2.0 * jambs.round()) + along * depth;
        let to_middle = across * (width - self.scale) / 2.0;
        let middle = self.middle(gate.side()) + to_middle;
        if jambs > 0.0 {
            let wall = across * width + along * (self.scale * 0.14).round();
            canvas.rect((middle - wall / 2.0 + 0.01).round(), wall, INK);
        }
        if self.scale < DETAILED {
            return canvas.rect(middle - size / 2.0, size, color);
        }
        draw_bar(canvas, middle, size, self.pen(), gate.kind, color);
        if gate.is_one_way {
            self.draw_arrow(canvas, middle, gate.facing);
        }
        let mark = self.center(gate.cell) + to_middle - direction(gate.facing) * self.scale * 0.08;
        match gate.key {
            Some(key) => {
                let size = Vec2::splat(self.scale * 0.6);
                canvas.rect(mark - size / 2.0, size, key.color());
                letter(canvas, &key.label(), mark, self.scale, INK);
            }
            None if gate.is_secret() => letter(canvas, "S", mark, self.scale, SECRET),
            None => {}
        }
    }

    /// The arrowhead beyond a one-way gate, whose middle is `at`.
    fn draw_arrow(&self, canvas: &mut Canvas, at: Vec2, facing: Facing) {
        let [ahead, aside] = [facing, facing.right()].map(|way| direction(way) * self.scale);
        let foot = at + ahead * 0.24;
        canvas.polygon([foot - aside * 0.2, foot + ahead * 0.26, foot + aside * 0.2], INK);
    }
}

/// Draws a gate. A locked one has a keyhole, a boss gate bars, a portcullis dots, and a secret one
/// the wall's line.
pub(super) fn draw_bar(
    canvas: &mut Canvas,
    middle: Vec2,
    size: Vec2,
    pen: f32,
    kind: GateKind,
    color: Color,
) {
    canvas.rect(middle - size / 2.0, size, INK);
    canvas.rect(middle - size / 2.0 + pen, size - 2.0 * pen, color);
    let (length, depth) = (size.max_element(), size.min_element());
    let along = if size.x > size.y { Vec2::X } else { Vec2::Y };
    match kind {
        GateKind::Door => {}
        GateKind::Locked => canvas.disc(middle, depth * 0.24, INK),
        GateKind::Secret => {
            canvas.lines([[-0.5, 0.5].map(|end| middle + along * length * end)], 1.5 * pen, INK);
        }
        GateKind::Portcullis => {
            let dots = (length / depth * 1.2).round().max(2.0);
            for nth in 0..dots as u16 {
                let at = middle + along * length * ((f32::from(nth) + 0.5) / dots - 0.5);
                canvas.disc(at, depth * 0.24, INK);
            }
        }
        GateKind::Boss => {
            let gaps = (length / depth * 1.8).round();
            let bar = |nth: u16| {
                let at = middle + along * length * (f32::from(nth) / gaps - 0.5);
                [-0.5, 0.5].map(|end| at + along.perp() * depth * end)
            };
            canvas.lines((1..gaps as u16).map(bar), 1.5 * pen, INK);
        }
    }
}

pub(super) fn draw_key(canvas: &mut Canvas, at: Vec2, scale: f32, key: KeyId) {
    let diamond = |radius: f32| Facing::ALL.map(|facing| at + direction(facing) * radius);
    canvas.polygon(diamond(scale * 0.62), INK);
    canvas.polygon(diamond(scale * 0.62 - 1.5), key.color());
    if scale >= DETAILED {
        letter(canvas, &key.label(), at, scale, INK);
    }
}
