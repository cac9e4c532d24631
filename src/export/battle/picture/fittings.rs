//! Draws the doors, windows and stairs of a battle map. Lengths are in cells.

use glam::Vec2;

use super::SHADE;
use crate::canvas::{Canvas, Color, Path, Pen, mixed};
use crate::export::furniture::Symbol;
use crate::export::lines::windows;
use crate::export::plan::{Opening, Plan, WHITE, draw_arrow};
use crate::layout::{GateKind, Slope};

const WOOD: Color = [158, 102, 54];
const IRON: Color = [58, 60, 68];
const BRASS: Color = [232, 190, 92];
const STONE: Color = [176, 172, 166];
const GLASS: Color = [168, 212, 236];
/// How much of a cell's side a door's post takes, and half its thickness.
pub(super) const POST: f32 = 0.13;
const HALF_POST: f32 = 0.125;
const HALF_LEAF: f32 = 0.062;
const OUTLINE: f32 = 0.014;
const BARS_APART: f32 = 0.11;
const TREADS_TO_A_CELL: u8 = 5;

fn outline(plan: &Plan) -> Pen {
    Pen::new(OUTLINE * plan.scale, SHADE)
}

pub(super) fn draw_openings(canvas: &mut Canvas, plan: &Plan) {
    let cell = plan.scale;
    for window in windows(plan.level).map(|side| plan.opening(side)) {
        let half = 0.6 * window.half;
        canvas.outlined(window.bar(-half, half, 0.095 * cell), STONE, outline(plan));
        for [from, to] in [[-0.9 * half, 0.0], [0.0, 0.9 * half]] {
            canvas.outlined(window.bar(from, to, 0.04 * cell), GLASS, outline(plan));
        }
    }
    let entrance = plan.level.entrance().map(|wall| (GateKind::Door, plan.opening(wall)));
    for (kind, gap) in plan.gates().map(|(gate, gap)| (gate.kind, gap)).chain(entrance) {
        let half = gap.half - POST * cell;
        canvas.shade(gap.bar(-half, half, HALF_POST * cell), SHADE, 0.3);
        match kind {
            GateKind::Portcullis => draw_bars(canvas, plan, gap.narrowed(POST * cell)),
            _ if half > 0.5 * cell => [-half, half]
                .into_iter()
                .for_each(|hinge| draw_leaf(canvas, plan, gap, [hinge, 0.0])),
            _ => draw_leaf(canvas, plan, gap, [-half, half]),
        }
        for way in [-1.0, 1.0] {
            canvas.outlined(
                gap.bar(way * half, way * (gap.half + 0.03 * cell), HALF_POST * cell),
                STONE,
                outline(plan),
            );
        }
    }
}

/// A leaf of planks, from its hinge to its edge, with iron straps and a ring on each face.
fn draw_leaf(canvas: &mut Canvas, plan: &Plan, gap: Opening, [hinge, edge]: [f32; 2]) {
    let (depth, along) = (HALF_LEAF * plan.scale, |share: f32| hinge + (edge - hinge) * share);
    let rings =
        [-1.35, 1.35].map(|face| Path::circle(gap.at(along(0.84), face * depth), 0.55 * depth));
    for (width, color) in [(0.55, SHADE), (0.28, BRASS)] {
        canvas.stroke(rings.iter().cloned().collect(), Pen::new(width * depth, color));
    }
    canvas.outlined(gap.bar(hinge, edge, depth), WOOD, outline(plan));
    let grain = [-0.33, 0.33].map(|across| [hinge, edge].map(|end| gap.at(end, across * depth)));
    canvas.stroke(Path::lines(grain), Pen::new(0.12 * depth, mixed(WOOD, SHADE, 0.45)));
    for share in [0.12, 0.58] {
        canvas.fill(gap.bar(along(share), along(share + 0.08), 1.1 * depth), IRON);
    }
}

fn draw_bars(canvas: &mut Canvas, plan: &Plan, gap: Opening) {
    let count = (2.0 * gap.half / (BARS_APART * plan.scale)).round();
    canvas.outlined(gap.bar(-gap.half, gap.half, 0.016 * plan.scale), IRON, outline(plan));
    let along = |nth: u8| gap.half * ((2.0 * f32::from(nth) + 1.0) / count - 1.0);
    let bars =
        (0..count as u8).map(|nth| Path::circle(gap.at(along(nth), 0.0), 0.036 * plan.scale));
    canvas.outlined(bars.collect(), mixed(IRON, WHITE, 0.55), outline(plan));
}

/// The paving outside the entrance.
pub(super) fn draw_porch(canvas: &mut Canvas, plan: &Plan) {
    let Some(gap) = plan.level.entrance().map(|wall| plan.opening(wall)) else { return };
    for (nth, out) in [0.75, 0.5, 0.25].into_iter().enumerate() {
        let slab = Opening { middle: gap.at(0.0, -out * plan.scale), ..gap };
        let color = mixed(STONE, SHADE, 0.3 - 0.1 * nth as f32);
        canvas.outlined(
            slab.bar(-0.9 * gap.half, 0.9 * gap.half, 0.125 * plan.scale),
            color,
            outline(plan),
        );
    }
}

/// The steps and the ledges between two heights of floor.
pub(super) fn draw_steps(canvas: &mut Canvas, plan: &Plan) {
    let pen = |width: f32, color, opacity| Pen { width: width * plan.scale, color, opacity };
    canvas.stroke(Path::lines(plan.steps()), pen(0.12, WHITE, 0.2));
    canvas.stroke(Path::lines(plan.steps()), pen(0.032, SHADE, 0.75));
    let drops = plan
        .ledges()
        .map(|side| plan.ends(side).map(|end| end + plan.outline.inward(side) * 0.08 * plan.scale));
    canvas.stroke(Path::lines(drops), pen(0.18, SHADE, 0.35));
    let rails = Path::lines(plan.ledges().chain(plan.stair_rails()).map(|side| plan.ends(side)));
    canvas.stroke(rails.clone(), pen(0.09, SHADE, 1.0));
    canvas.stroke(rails, pen(0.06, STONE, 1.0));
}

/// Each flight, as treads that darken toward the foot, with an arrow that points down them. They keep
/// `inset` from the walls.
pub(super) fn draw_flights(canvas: &mut Canvas, plan: &Plan, inset: f32) {
    for thing in plan.things.iter().filter(|thing| thing.kind.symbol == Symbol::Stairs) {
        let [top, foot] = [-thing.front, thing.front].map(|to| plan.pixel(thing.middle + to));
        let count = (2.0 * thing.front.length() * f32::from(TREADS_TO_A_CELL)).round().max(2.0);
        draw_treads(canvas, plan, [top, foot], thing.right * plan.scale, count as u8, Slope::Up);
    }
    for &flight in plan.level.flights() {
        let [mut top, mut foot] = plan.top_and_foot(flight);
        *(if flight.slope == Slope::Down { &mut foot } else { &mut top }) -=
            flight.facing.on_plan() * inset * plan.scale;
        let aside = flight.facing.right().on_plan() * (0.5 - inset) * plan.scale;
        draw_treads(
            canvas,
            plan,
            [top, foot],
            aside,
            flight.length * TREADS_TO_A_CELL,
            flight.slope,
        );
        let (middle, half) =
            (top.midpoint(foot), (foot - top).normalize_or_zero() * 0.25 * plan.scale);
        draw_arrow(canvas, [middle - half, middle + half], mixed(STONE, WHITE, 0.75));
    }
}

fn draw_treads(
    canvas: &mut Canvas,
    plan: &Plan,
    [top, foot]: [Vec2; 2],
    aside: Vec2,
    count: u8,
    slope: Slope,
) {
    let tread = (foot - top) / f32::from(count);
    // Those that climb from the floor are lighter than it, and those that sink are darker.
    let [lightest, darkest] = if slope == Slope::Down { [0.12, 0.82] } else { [-0.2, 0.35] };
    for nth in (0..count).map(f32::from) {
        let shade = lightest + (darkest - lightest) * nth / f32::from(count);
        let color =
            if shade < 0.0 { mixed(STONE, WHITE, -shade) } else { mixed(STONE, SHADE, shade) };
        canvas.outlined(
            Path::rect(top + tread * (nth + 0.5), aside, tread / 2.0),
            color,
            outline(plan),
        );
        canvas.shade(Path::rect(top + tread * (nth + 0.14), aside, tread * 0.14), SHADE, 0.3);
    }
}
