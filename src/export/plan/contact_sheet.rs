//! Many small plans side by side.

use glam::Vec2;

use super::colors::{INK, PAPER};
use super::marks::draw_key;
use super::{DETAILED, Plan, shown, size_of};
use crate::canvas::{Align, Canvas, fitted};
use crate::layout::Level;

// Lengths are in pixels.
const LONGEST: f32 = 4096.0;
const LARGEST_PLAN: f32 = 400.0;
const NARROWEST_TILE: f32 = 200.0;
const GAP: f32 = 12.0;
const TEXT: f32 = 15.0;
const LINE: f32 = 22.0;
/// How strongly a room shows the tint of its role.
const TINT: f32 = 0.55;

/// A PNG of many levels in a grid, each above its label.
pub fn contact_sheet(levels: &[(String, Level)]) -> Vec<u8> {
    let columns = (levels.len() as f32).sqrt().ceil().max(1.0);
    let sizes = Vec::from_iter(levels.iter().map(|(_, level)| size_of(shown(level))));
    let cells = sizes.iter().copied().fold(Vec2::ONE, Vec2::max);
    let scale = (LONGEST / columns).min(LARGEST_PLAN) / cells.max_element();
    let scale = if scale > 1.0 { scale.floor() } else { scale };
    let map = (cells * scale).ceil();
    let tile = Vec2::new(map.x.max(NARROWEST_TILE), map.y + LINE) + GAP;
    let grid = Vec2::new(columns, (levels.len() as f32 / columns).ceil());
    let mut canvas = Canvas::new((tile * grid + GAP).as_uvec2(), PAPER);
    for (index, (label, level)) in levels.iter().enumerate() {
        let place = Vec2::new(index as f32 % columns, (index as f32 / columns).floor());
        let top = GAP + tile * place + Vec2::X * ((tile.x - GAP) / 2.0).floor();
        let size = sizes[index] * scale;
        let plan =
            Plan::new(level, top + (Vec2::new(-size.x, map.y - size.y) / 2.0).floor(), scale);
        plan.draw(&mut canvas);
        if scale >= DETAILED {
            plan.draw_roles(&mut canvas, |canvas, cells, color| {
                let area =
                    plan.area(cells.iter().copied(), |cell| cells.binary_search(&cell).is_ok());
                canvas.shade(area, color, TINT);
            });
            for key in level.keys() {
                draw_key(&mut canvas, plan.center(key.cell), 1.6 * plan.unit(), key.id);
            }
        }
        let at = top + Vec2::Y * (map.y + LINE / 2.0);
        canvas.text(&fitted(label, TEXT, tile.x - GAP), at, TEXT, Align::Center, INK);
    }
    canvas.png()
}
