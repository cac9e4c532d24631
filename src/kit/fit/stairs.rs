//! Fits stairs by their treads, and rails. A box says little of stairs: a balustrade stands above
//! the top tread, and a landing or a wall may run on past the last.

use glam::{Affine3A, Vec3};

use super::facing::lengthwise;
use super::{Grid, Stated, standing};
use crate::kit::cut::{cap, shortened, split};
use crate::kit::shape::{Shape, Span, median};
use crate::kit::solid::{Faces, Ray, Solid};
use crate::kit::{Fit, Form, Mesh};

/// The turns that are tried, to make a model climb toward -Z.
const TURNS: [f32; 4] = [0.0, 180.0, 90.0, -90.0];
/// How many places along a model are measured, and across it.
const ALONG: usize = 160;
const ACROSS: usize = 48;
/// Two heights that differ by less than this share of the model's are one tread.
const LEVEL: f32 = 0.02;
const FEWEST_TREADS: usize = 3;
/// The most that one step may rise, and the most that a tread may be deep, for the usual one.
const UNEVEN: f32 = 1.9;
/// What stands further than this share of the rise above the treads is a wall, and is cut off.
const TALLEST_BALUSTRADE: f32 = 0.5;
/// Treads that are less than this share of a model's width are cut out of it.
const NARROWEST: f32 = 0.55;
/// The width of fitted stairs, in cells: just out of the plane of the walls.
pub(in crate::kit) const WIDTH: f32 = 0.99;
/// The least and the most height of a rail, in wall heights; and its greatest depth, in cells.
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
    /// All of the model's width, or only that of the treads if they are to be cut out of it.
    pub width: Span,
    /// How far the lower of its two edges stands above the treads.
    pub balustrade: f32,
}

/// One level stretch of the line up the middle.
#[derive(Clone, Copy)]
struct Tread {
    height: f32,
    depth: Span,
}

impl Treads {
    /// The turn that makes `meshes` climb toward -Z, and their treads then.
    pub fn find(meshes: &[Mesh]) -> Option<(Vec3, Self)> {
        let turned = TURNS.into_iter().map(|turn| Vec3::Y * turn);
        turned.into_iter().find_map(|turn| Some((turn, Self::of(&after(meshes, turn))?)))
    }

    pub fn of(meshes: &[Mesh]) -> Option<Self> {
        let solid = Solid::new(meshes);
        let bounds = solid.bounds()?;
        let slack = LEVEL * bounds.size().y;
        let top_at = |x: f32, z: f32| {
            let from = Vec3::new(x, bounds.max.y + slack, z);
            let ray = Ray { from, to: from.with_y(bounds.min.y - slack) };
            solid.first_hit(ray, Faces::All).map(|hit| hit.y)
        };
        let (middle, length) = (bounds.center().x, Span { from: bounds.min.z, to: bounds.max.z });
        let half_pace = length.length() / ALONG as f32 / 2.0;
        let mut treads: Vec<Tread> = Vec::new();
        for z in length.steps(ALONG) {
            // A little off the middle, where two halves of a model may have a joint.
            let Some(height) = top_at(middle + 0.03 * bounds.size().x, z) else { continue };
            let depth = Span { from: z - half_pace, to: z + half_pace };
            match treads.last_mut() {
                Some(last) if (last.height - height).abs() < slack => last.depth.to = depth.to,
                _ => treads.push(Tread { height, depth }),
            }
        }
        // Bevels and joints are too short to be treads.
        let deepest = |treads: &[Tread]| {
            let mut depths = Vec::from_iter(treads.iter().map(|it| it.depth.length()));
            depths.sort_by(|a, b| b.total_cmp(a));
            depths.get(FEWEST_TREADS - 1).copied()
        };
        let usual = deepest(&treads)?;
        treads.retain(|tread| tread.depth.length() > usual / 2.5 && usual > 5.0 * half_pace);
        treads.dedup_by(|next, last| (last.height - next.height).abs() < slack);

        let riser =
            median(treads.array_windows().map(|[upper, lower]| upper.height - lower.height))?;
        // The lowest stretch may be a floor on which the stairs stand.
        let is_floor = |it: &mut Tread| it.height - bounds.min.y < riser / 2.0;
        let foot = treads.pop_if(is_floor).map_or(bounds.min.y, |floor| floor.height);
        let heights = Vec::from_iter(treads.iter().map(|it| it.height).chain([foot]));
        let is_even =
            |[upper, lower]: &[f32; 2]| (slack..UNEVEN * riser).contains(&(upper - lower));
        if treads.len() < FEWEST_TREADS || !heights.array_windows().all(is_even) {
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
        let is_tread = |x: &&f32| above(**x).abs() < slack;
        let bare = Span {
            from: *left.iter().rev().take_while(is_tread).last()?,
            to: *right.iter().take_while(is_tread).last()?,
        };
        let is_cut_out = bounds.max.y - top.height > TALLEST_BALUSTRADE * rise.length()
            || bare.length() < NARROWEST * bounds.size().x;
        let (width, balustrade) =
            if is_cut_out { (bare, 0.0) } else { (bounds.x(), highest(left).min(highest(right))) };
        Some(Self { count: treads.len(), rise, run, width, balustrade })
    }
}

fn after(meshes: &[Mesh], rotation: Vec3) -> Vec<Mesh> {
    Mesh::merged(meshes.to_vec(), Fit { rotation, ..Fit::default() }.transform())
}

/// The fit that makes the treads of `meshes` fill one cell and rise by one wall; the meshes then,
/// without what lies beyond the treads; and their form.
pub(super) fn flight(
    stated: Stated,
    meshes: Vec<Mesh>,
    grid: Grid,
) -> Result<(Fit, Vec<Mesh>, Form), &'static str> {
    /// What reaches this share of a cell past its place is left there.
    const SLACK: f32 = 0.004;
    let found = match stated.rotation {
        Some(turn) => Treads::of(&after(&meshes, turn)).map(|treads| (turn, treads)),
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
        let (place, reach) =
            (size.dot(outward.abs()) / 2.0, outward.dot(bounds.min).max(outward.dot(bounds.max)));
        if reach > place + SLACK * grid.cell {
            meshes = split(&meshes, outward, place).0;
            meshes.extend(cap(&meshes, outward, place));
        }
    }
    if bounds.max.y > (1.0 + TALLEST_BALUSTRADE) * grid.height {
        meshes = shortened(&meshes, Vec3::Y, grid.height);
    }
    let balustrade = balustrade * scale.y / grid.height;
    let form = Form::Flight { treads: count.min(u8::MAX.into()) as u8, balustrade };
    Ok((fit, Mesh::merged(meshes, Affine3A::IDENTITY), form))
}

/// One cell long, about as high as a waist, and standing around its own middle.
pub(super) fn rail(stated: Stated, shape: &Shape, grid: Grid) -> Fit {
    let scale = |it: &Shape| {
        let size = it.size() * grid.unit;
        let height = size.y.clamp(RAIL_HEIGHT.from * grid.height, RAIL_HEIGHT.to * grid.height);
        Vec3::new(grid.cell, height, size.z.min(RAIL_DEPTH * grid.cell)) / it.size()
    };
    stated.turn(shape, lengthwise).scale(scale).offset(standing)
}
