//! Fits stairs and rails. Stairs are measured by their treads, not their bounding box: a balustrade
//! stands above the top tread, and a landing or a wall may continue past it.

use glam::{Affine3A, Vec3};

use super::facing::lengthwise;
use super::{GridMetrics, StatedFit, standing};
use crate::kit::cut::{cap, shortened, split};
use crate::kit::shape::{Shape, Span, median};
use crate::kit::solid::{Faces, Ray, Solid};
use crate::kit::{Fit, Form, Mesh};

/// The turns that are tried, to make a model climb toward -Z.
const TURNS: [f32; 4] = [0.0, 180.0, 90.0, -90.0];
/// The number of height samples along a model, and across it.
const ALONG: usize = 160;
const ACROSS: usize = 48;
/// Two heights that differ by less than this fraction of the model's height are one tread.
const LEVEL: f32 = 0.02;
const MIN_TREADS: usize = 3;
/// The maximum rise of a step, and depth of a tread, as a multiple of the usual one.
const UNEVEN: f32 = 1.9;
/// Anything higher above the treads than this fraction of the rise is a wall, and is cut off.
const MAX_BALUSTRADE: f32 = 0.5;
/// Treads that are narrower than this fraction of the model are cut out of it.
const MIN_WIDTH: f32 = 0.55;
/// The width of fitted stairs, in cells. At 1 they would z-fight with the walls.
pub(in crate::kit) const WIDTH: f32 = 0.99;
/// A rail's range of heights, in wall heights, and its maximum depth, in cells.
const RAIL_HEIGHT: Span = Span { from: 0.24, to: 0.36 };
const RAIL_DEPTH: f32 = 0.13;

/// The treads of a model that climbs toward -Z.
#[derive(Clone, Copy)]
pub(in crate::kit) struct Treads {
    pub count: usize,
    /// From the foot of the first riser to the top tread.
    pub rise: Span,
    /// From the back of the top tread to the first riser.
    pub run: Span,
    /// The model's whole width, or only that of the treads if they are to be cut out of it.
    pub width: Span,
    /// How far the lower of the two sides stands above the treads.
    pub balustrade: f32,
}

/// One horizontal stretch along the middle of the stairs.
#[derive(Clone, Copy)]
struct Tread {
    height: f32,
    depth: Span,
}

impl Treads {
    /// The rotation that makes `meshes` climb toward -Z, and their treads after it.
    pub fn find(meshes: &[Mesh]) -> Option<(Vec3, Self)> {
        let turned = TURNS.into_iter().map(|turn| Vec3::Y * turn);
        turned.into_iter().find_map(|turn| Some((turn, Self::of(&rotated(meshes, turn))?)))
    }

    pub fn of(meshes: &[Mesh]) -> Option<Self> {
        let solid = Solid::new(meshes);
        let bounds = solid.bounds()?;
        let tolerance = LEVEL * bounds.size().y;
        let top_at = |x: f32, z: f32| {
            let from = Vec3::new(x, bounds.max.y + tolerance, z);
            let ray = Ray { from, to: from.with_y(bounds.min.y - tolerance) };
            solid.first_hit(ray, Faces::All).map(|hit| hit.y)
        };
        let (middle, length) = (bounds.center().x, Span { from: bounds.min.z, to: bounds.max.z });
        let half_step = length.length() / ALONG as f32 / 2.0;
        let mut treads: Vec<Tread> = Vec::new();
        for z in length.steps(ALONG) {
            // A little off the middle, where two halves of a model may have a joint.
            let Some(height) = top_at(middle + 0.03 * bounds.size().x, z) else { continue };
            let depth = Span { from: z - half_step, to: z + half_step };
            match treads.last_mut() {
                Some(last) if (last.height - height).abs() < tolerance => last.depth.to = depth.to,
                _ => treads.push(Tread { height, depth }),
            }
        }
        // Bevels and joints are too short to be treads.
        let deepest = |treads: &[Tread]| {
            let mut depths = Vec::from_iter(treads.iter().map(|tread| tread.depth.length()));
            depths.sort_by(|a, b| b.total_cmp(a));
            depths.get(MIN_TREADS - 1).copied()
        };
        let usual = deepest(&treads)?;
        treads.retain(|tread| tread.depth.length() > usual / 2.5 && usual > 5.0 * half_step);
        treads.dedup_by(|next, last| (last.height - next.height).abs() < tolerance);

        let riser =
            median(treads.array_windows().map(|[upper, lower]| upper.height - lower.height))?;
        // The lowest stretch may be a floor on which the stairs stand.
        let is_floor = |tread: &mut Tread| tread.height - bounds.min.y < riser / 2.0;
        let foot = treads.pop_if(is_floor).map_or(bounds.min.y, |floor| floor.height);
        let heights = Vec::from_iter(treads.iter().map(|tread| tread.height).chain([foot]));
        let is_even =
            |[upper, lower]: &[f32; 2]| (tolerance..UNEVEN * riser).contains(&(upper - lower));
        if treads.len() < MIN_TREADS || !heights.array_windows().all(is_even) {
            return None;
        }
        let (top, first) = (treads[0], treads[treads.len() - 1]);
        let is_landing = top.depth.length() > UNEVEN * usual;
        let back = if is_landing { top.depth.to - usual } else { top.depth.from };
        let front = first.depth.to.min(first.depth.from + UNEVEN * usual);
        let (rise, run) = (Span { from: foot, to: top.height }, Span { from: back, to: front });

        let Tread { height, depth } = treads[treads.len() / 2];
        let above = |x: f32| top_at(x, depth.middle()).map_or(0.0, |top| top - height);
        let places = Vec::from_iter(bounds.x().steps(ACROSS));
        let (left, right) = places.split_at(ACROSS / 2);
        let highest = |half: &[f32]| half.iter().map(|&x| above(x)).fold(0.0, f32::max);
        let is_tread = |x: &&f32| above(**x).abs() < tolerance;
        let bare = Span {
            from: *left.iter().rev().take_while(is_tread).last()?,
            to: *right.iter().take_while(is_tread).last()?,
        };
        let is_cut_out = bounds.max.y - top.height > MAX_BALUSTRADE * rise.length()
            || bare.length() < MIN_WIDTH * bounds.size().x;
        let (width, balustrade) =
            if is_cut_out { (bare, 0.0) } else { (bounds.x(), highest(left).min(highest(right))) };
        Some(Self { count: treads.len(), rise, run, width, balustrade })
    }
}

fn rotated(meshes: &[Mesh], rotation: Vec3) -> Vec<Mesh> {
    Mesh::merged(meshes.to_vec(), Fit::turn(rotation))
}

/// Fits the treads to fill one cell and rise by one wall height. Returns the fit, the fitted meshes
/// without whatever lies beyond the treads, and their form.
pub(super) fn flight(
    stated: StatedFit,
    meshes: Vec<Mesh>,
    grid: GridMetrics,
) -> Result<(Fit, Vec<Mesh>, Form), &'static str> {
    /// An overhang of up to this many cells is not cut off.
    const TOLERANCE: f32 = 0.004;
    let found = match stated.rotation {
        Some(turn) => Treads::of(&rotated(&meshes, turn)).map(|treads| (turn, treads)),
        None => Treads::find(&meshes),
    };
    let (rotation, Treads { count, rise, run, width, balustrade }) = found.ok_or(
        "no straight flight of three or more even treads was found in it; if it has a `rotation`, \
         that must make it climb toward -Z",
    )?;
    let size = Vec3::new(WIDTH * grid.cell, grid.height, grid.cell);
    let scale = size / Vec3::new(width.length(), rise.length(), run.length());
    let scale = stated.scale.unwrap_or(scale);
    let offset =
        stated.offset.unwrap_or(-Vec3::new(width.middle(), rise.from, run.middle()) * scale);
    let fit = Fit { rotation, scale, offset };
    let mut meshes = Mesh::merged(meshes, fit.transform());
    let bounds = Shape::of(&meshes).bounds;
    for outward in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let place = size.dot(outward.abs()) / 2.0;
        let reach = outward.dot(bounds.min).max(outward.dot(bounds.max));
        if reach > place + TOLERANCE * grid.cell {
            meshes = split(&meshes, outward, place).0;
            meshes.extend(cap(&meshes, outward, place));
        }
    }
    if bounds.max.y > (1.0 + MAX_BALUSTRADE) * grid.height {
        meshes = shortened(&meshes, Vec3::Y, grid.height);
    }
    let balustrade = balustrade * scale.y / grid.height;
    let form = Form::Flight { treads: count.min(u8::MAX.into()) as u8, balustrade };
    Ok((fit, Mesh::merged(meshes, Affine3A::IDENTITY), form))
}

/// Fits a rail: one cell long, about waist high, and centred on the origin.
pub(super) fn rail(stated: StatedFit, shape: &Shape, grid: GridMetrics) -> Fit {
    let scale = |rail: &Shape| {
        let size = rail.size() * grid.unit;
        let height = size.y.clamp(RAIL_HEIGHT.from * grid.height, RAIL_HEIGHT.to * grid.height);
        Vec3::new(grid.cell, height, size.z.min(RAIL_DEPTH * grid.cell)) / rail.size()
    };
    stated.turn(shape, lengthwise).scale(scale).offset(standing)
}
