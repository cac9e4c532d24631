//! Makes a photograph from above fit to play on. Lengths are in cells.

use glam::Vec2;
use image::{Rgba, RgbaImage};

use super::fittings::POST;
use crate::canvas::lightness;
use crate::export::plan::{Opening, Plan};
use crate::layout::{Cell, Region, Side};

/// A backdrop is no lighter than this. A pixel is backdrop if it differs from it by less than the
/// first of these, and is solid from the second.
const LIGHTEST_BACKDROP: u8 = 24;
const KEY: [u8; 2] = [8, 24];
/// How far a lintel reaches to each side of its wall's line.
const LINTEL: f32 = 0.19;
/// The picture is lightened until no more than this share of its floor is darker than this.
const DARK_SHARE: f32 = 0.1;
const READABLE: f32 = 58.0;
/// That is done by a gamma of no less than this.
const STRONGEST_GAMMA: f32 = 0.6;

/// Clears the backdrop, lightens what is too dark to read, and shows the floor under gates and `lintels`.
pub(super) fn apply(photograph: &mut RgbaImage, plan: &Plan, lintels: impl Iterator<Item = Side>) {
    clear_backdrop(photograph);
    lighten(photograph, plan);
    for (_, gap) in plan.gates() {
        uncover(photograph, gap.narrowed(POST * plan.scale), LINTEL * plan.scale);
    }
    for side in lintels {
        let jamb = |to| {
            f32::from(plan.level.boundary(side.along(to)) != plan.level.boundary(side))
                * POST
                * plan.scale
        };
        let ([from, to], along) = (plan.ends(side.canonical()), side.onward().on_plan());
        let [from, to] = if (to - from).dot(along) > 0.0 { [from, to] } else { [to, from] };
        uncover(
            photograph,
            Opening::between([from + along * jamb(-1), to - along * jamb(1)]),
            LINTEL * plan.scale,
        );
    }
}

fn lightness_of(&Rgba([r, g, b, _]): &Rgba<u8>) -> u8 {
    lightness([r, g, b])
}

fn clear_backdrop(photograph: &mut RgbaImage) {
    let rows = [0, photograph.height() - 1]
        .into_iter()
        .flat_map(|y| (0..photograph.width()).map(move |x| (x, y)));
    let mut dark = Vec::from_iter(
        rows.map(|at| photograph[at]).filter(|pixel| lightness_of(pixel) <= LIGHTEST_BACKDROP),
    );
    dark.sort_by_key(lightness_of);
    let Some(&Rgba(backdrop)) = dark.get(dark.len() / 2) else { return };
    for Rgba(pixel) in photograph.pixels_mut() {
        let difference = (0..3).map(|part| pixel[part].abs_diff(backdrop[part])).max().unwrap_or(0);
        let solid =
            u32::from(difference.clamp(KEY[0], KEY[1]) - KEY[0]) * 255 / u32::from(KEY[1] - KEY[0]);
        pixel[3] = pixel[3].min(solid as u8);
    }
}

fn lighten(photograph: &mut RgbaImage, plan: &Plan) {
    let middles = plan.level.floor_cells().map(|cell| plan.center(cell).as_uvec2());
    let mut floor = Vec::from_iter(
        middles.filter_map(|at| photograph.get_pixel_checked(at.x, at.y)).map(lightness_of),
    );
    floor.sort_unstable();
    let Some(&dark) = floor.get((floor.len() as f32 * DARK_SHARE) as usize) else { return };
    if f32::from(dark) < READABLE {
        let gamma = ((READABLE / 255.0).ln() / (f32::from(dark) / 255.0).ln()).max(STRONGEST_GAMMA);
        let lifted: [u8; 256] =
            std::array::from_fn(|part| ((part as f32 / 255.0).powf(gamma) * 255.0).round() as u8);
        for Rgba(pixel) in photograph.pixels_mut() {
            pixel[..3].iter_mut().for_each(|part| *part = lifted[usize::from(*part)]);
        }
    }
}

/// Paints over `gap`, to this `depth` on each side, with the floor that lies beside it, mirrored.
fn uncover(photograph: &mut RgbaImage, gap: Opening, depth: f32) {
    let reach = gap.along.abs() * gap.half + gap.along.perp().abs() * depth;
    for at in
        Region::between(Cell::under(gap.middle - reach), Cell::under(gap.middle + reach)).cells()
    {
        let offset: Vec2 = at.centre() - gap.middle;
        let (along, across) = (offset.dot(gap.along), offset.dot(gap.along.perp()));
        let source = gap.at(along, 2.0 * depth * across.signum() - across).as_uvec2();
        if along.abs() <= gap.half
            && across.abs() <= depth
            && let Some(&floor) = photograph.get_pixel_checked(source.x, source.y)
            && let Some(pixel) = photograph.get_pixel_mut_checked(at.x as u32, at.y as u32)
        {
            *pixel = floor;
        }
    }
}
