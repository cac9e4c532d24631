//! Lights a drawn battle map: each room in its mood, with a pool of light round each flame. No floor
//! is left too dark to play on.

use std::collections::BTreeSet;

use glam::{UVec2, Vec2, Vec3};
use image::RgbImage;

use super::Map;
use crate::assembly::Mood;
use crate::canvas::{Canvas, FULL_LIGHT};
use crate::color::from_srgb;
use crate::export::plan::{Plan, corner_of, size_of};
use crate::kit::Kit;
use crate::layout::{Cell, Region};

/// The most samples of light along a cell, and the fewest pixels between two.
const SAMPLES: f32 = 10.0;
const PIXELS_TO_A_SAMPLE: f32 = 6.0;
/// The light that is everywhere, and how much of a room's own fill and of a flame's is added to it.
const AMBIENT: f32 = 0.36;
const FILL: f32 = 0.8;
const FLAME: f32 = 0.85;
/// How far a flame's pool reaches, as a share of its range.
const POOL: f32 = 0.7;
const BRIGHTEST: f32 = 1.6;

pub(super) fn apply(canvas: &mut Canvas, map: &Map, plan: &Plan, kit: &Kit) {
    let samples = (plan.scale / PIXELS_TO_A_SAMPLE).floor().clamp(1.0, SAMPLES);
    let size = (size_of(plan.region) * samples).as_uvec2();
    let point = |at: UVec2| corner_of(plan.region) + (at.as_vec2() + 0.5) / samples;
    let fill_of = fills(map, kit);
    let all = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
    let mut light = Vec::from_iter(all.map(|at| fill_at(plan, point(at), &fill_of)));
    for flame in &map.lights {
        let (reach, color) = (POOL * flame.range, from_srgb(flame.color));
        let mut lit = BTreeSet::from([plan.outline.cell_at(flame.position)]);
        plan.level.flood(lit.first().copied(), |side| {
            let is_near = side.beyond().centre().distance(flame.position) < reach + 1.0;
            is_near && plan.level.gate_on(side).is_none() && lit.insert(side.beyond())
        });
        let [min, max] = [-reach, reach].map(|far| {
            Cell::under(
                ((map.on_picture(flame.position) + far) * samples)
                    .clamp(Vec2::ZERO, size.as_vec2() - 1.0),
            )
        });
        for at in (Region { min, max }).cells().map(|at| UVec2::new(at.x as u32, at.y as u32)) {
            let nearness = 1.0 - point(at).distance(flame.position) / reach;
            if nearness > 0.0 && lit.contains(&plan.outline.cell_at(point(at))) {
                light[(at.y * size.x + at.x) as usize] += color * FLAME * nearness * nearness;
            }
        }
    }
    // The picture is in sRGB, in which light counts by about its square root.
    let encoded = |light: Vec3| {
        light.to_array().map(|part| (part.min(BRIGHTEST).sqrt() * f32::from(FULL_LIGHT)) as u8)
    };
    let lights =
        RgbImage::from_fn(size.x, size.y, |x, y| encoded(light[(y * size.x + x) as usize]).into());
    canvas.light(lights, plan.scale / samples);
}

/// Gives the light that fills the room of a floor cell.
fn fills(map: &Map, kit: &Kit) -> impl Fn(Cell) -> Vec3 + use<> {
    let (level, corner) = (map.stage.pictured.clone(), map.stage.corner);
    let fill = |room| AMBIENT + FILL * Mood::of(&level, kit, room).fill;
    let (corridors, rooms) = (fill(None), Vec::from_iter(level.rooms().iter().map(Some).map(fill)));
    move |cell| {
        level
            .room_at(cell.offset(corner.x, corner.y))
            .map_or(corridors, |room| rooms[level.room_index(room.id)])
    }
}

/// The fill at a point, which fades into that of the next room across an opening.
fn fill_at(plan: &Plan, point: Vec2, fill_of: impl Fn(Cell) -> Vec3) -> Vec3 {
    let cell = plan.outline.cell_at(point);
    if !plan.level.is_floor(cell) {
        return Vec3::ONE;
    }
    let open = cell
        .sides()
        .into_iter()
        .filter(|&side| plan.level.is_passable(side) && plan.level.gate_on(side).is_none());
    open.fold(fill_of(cell), |fill, side| {
        let toward = (point - cell.centre()).dot(side.facing.on_plan());
        if toward > 0.0 { fill.lerp(fill_of(side.beyond()), toward.min(0.5)) } else { fill }
    })
}
