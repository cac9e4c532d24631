//! Letters a plan. Each label takes the best spot that is free, so none overprints another, a door
//! or a key. One that finds no spot is left out.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use glam::Vec2;

use super::colors::{INK, RED, WHITE};
use super::gates::draw_arrow;
use super::marks::{SIGNED, draw_key, draw_marker};
use super::relief::leads_in;
use super::{DETAILED, HATCHING_DEPTH, Plan, corner_of, size_of};
use crate::canvas::{Align, Canvas, Line, Path, Pen, Style};
use crate::export::furniture::Symbol;
use crate::export::numbers::{Numbered, Numbers};
use crate::layout::{Cell, Flight, KeyId, Region};

/// No lettering is smaller, in points.
pub(in crate::export) const SMALLEST_TEXT: f32 = 7.0;
const USUAL_NUMBER: f32 = 10.0;
const LARGEST_NUMBER: f32 = 15.0;
/// The height that a label keeps to itself, as a multiple of its text's size.
const HEIGHT: f32 = 1.1;
/// Spots are tried this far apart, in points, and up to so many of them each way.
const STEP: f32 = 2.5;
const MAX_STEPS: i32 = 18;
/// A label would rather move this many points than cover furniture or hatching, or lie across a wall.
const FURNITURE_COST: f32 = 22.0;
const HATCHING_COST: f32 = 20.0;
const WALL_COST: f32 = 40.0;
/// The side of the squares by which taken spots are looked up, in points.
const BUCKET: f32 = 32.0;
const WIDEST_MARKER_NAME: f32 = 60.0;

/// Rectangles, each by two opposite corners.
#[derive(Default)]
struct Spots(HashMap<Cell, Vec<[Vec2; 2]>, FixedState>);

impl Spots {
    fn buckets(spot: [Vec2; 2]) -> impl Iterator<Item = Cell> {
        let [min, max] = spot.map(|corner| Cell::under(corner / BUCKET));
        Region { min, max }.cells()
    }

    fn add(&mut self, spot: [Vec2; 2]) {
        Self::buckets(spot).for_each(|bucket| self.0.entry(bucket).or_default().push(spot));
    }

    fn touch(&self, [min, max]: [Vec2; 2]) -> bool {
        let mut near = Self::buckets([min, max]).filter_map(|bucket| self.0.get(&bucket)).flatten();
        near.any(|other| other[0].cmplt(max).all() && min.cmplt(other[1]).all())
    }
}

pub(in crate::export) struct Labels<'a> {
    plan: Plan<'a>,
    taken: Spots,
    furniture: Spots,
}

impl<'a> Labels<'a> {
    /// `taken` is what else is on the page, as rectangles.
    pub fn new(plan: Plan<'a>, taken: impl IntoIterator<Item = [Vec2; 2]>) -> Self {
        let mut labels = Self { plan, taken: Spots::default(), furniture: Spots::default() };
        taken.into_iter().for_each(|spot| labels.taken.add(spot));
        for (_, gap) in plan.gates() {
            let half =
                gap.along.abs() * gap.half * 0.7 + gap.along.perp().abs() * 0.45 * plan.unit();
            labels.taken.add([gap.middle - half, gap.middle + half]);
        }
        for thing in plan.things.iter().filter(|thing| thing.kind.symbol != Symbol::Rug) {
            let half = thing.right.abs() + thing.front.abs();
            labels
                .furniture
                .add([thing.middle - half, thing.middle + half].map(|at| plan.pixel(at)));
        }
        for flight in plan.level.flights() {
            let min = corner_of(flight.region());
            labels.furniture.add([min, min + size_of(flight.region())].map(|at| plan.pixel(at)));
        }
        labels
    }

    /// Draws the keys, the markers and all the lettering of the level with this index. Returns how
    /// many numbers found no place.
    pub fn draw(mut self, canvas: &mut Canvas, numbers: &Numbers, index: usize) -> usize {
        let (plan, entries) = (self.plan, numbers.on(index));
        if plan.scale < DETAILED {
            return entries.len();
        }
        let half_key = (0.75 * plan.unit()).max(5.0);
        for key in plan.level.keys() {
            let (at, half) = (plan.center(key.cell), Vec2::new(1.2, 0.6) * half_key);
            draw_key(canvas, at, half_key, key.id);
            self.taken.add([at - half, at + half]);
        }
        plan.stairs_in().for_each(|ends| self.draw_way_in(canvas, ends));
        let named = self.draw_markers(canvas);
        let left_out = entries.iter().filter(|&&entry| !self.draw_number(canvas, entry)).count();
        for key in plan.level.keys() {
            self.draw_tag(canvas, key.id, plan.center(key.cell));
        }
        for (key, gap) in plan.gates().filter_map(|(gate, gap)| Some((gate.key?, gap))) {
            self.draw_tag(canvas, key, gap.middle);
        }
        for &flight in plan.level.flights().iter().filter(|&&flight| !leads_in(flight)) {
            self.draw_caption(
                canvas,
                &destination(flight, numbers, index),
                plan.center(flight.landing),
            );
        }
        named.into_iter().for_each(|(name, at)| self.draw_caption(canvas, name, at));
        left_out
    }

    /// Returns those that need their names beside them.
    fn draw_markers(&mut self, canvas: &mut Canvas) -> Vec<(&'a str, Vec2)> {
        let (plan, mut named) = (self.plan, Vec::new());
        let (entrance, half) = (plan.level.entrance(), (0.36 * plan.unit()).max(2.0));
        let markers =
            Vec::from_iter(plan.level.markers().iter().filter(|marker| !marker.is_at(entrance)));
        for in_cell in markers.chunk_by(|a, b| a.cell == b.cell) {
            for (nth, marker) in in_cell.iter().enumerate() {
                let along = (nth as f32 + 0.5) / in_cell.len() as f32 - 0.5;
                let at = plan.center(marker.cell) + Vec2::X * along * plan.scale;
                draw_marker(canvas, at, half, &marker.name);
                self.taken.add([at - half, at + half]);
                named.extend((!SIGNED.contains(&&*marker.name)).then_some((&*marker.name, at)));
            }
        }
        named
    }

    fn draw_number(&mut self, canvas: &mut Canvas, entry: Numbered) -> bool {
        let plan = self.plan;
        let size = (1.35 * plan.unit())
            .clamp((1.1 * plan.scale).clamp(SMALLEST_TEXT, USUAL_NUMBER), LARGEST_NUMBER);
        let line = Line::new(&entry.number.to_string(), Style::Bold, size);
        let cells = entry.room.map_or(&[][..], |room| &room.cells);
        let mean = cells.iter().map(|cell| cell.centre()).sum::<Vec2>() / cells.len().max(1) as f32;
        let home = if cells.binary_search(&Cell::under(mean)).is_ok() {
            mean
        } else {
            entry.cell().centre()
        };
        let room = entry.room.map(|room| room.id);
        let is_own = |cell| {
            plan.level.is_floor(cell)
                && (room.is_none() || plan.level.room_at(cell).map(|at| at.id) == room)
        };
        let Some(at) = self.take(&line, plan.pixel(home), is_own) else { return false };
        let half = Vec2::new(line.width / 2.0 + 0.14 * size, 0.48 * size);
        canvas.shade(Path::oval(at, Vec2::X * half.x, Vec2::Y * half.y), WHITE, 0.85);
        canvas.write(line, at, Align::Center, RED);
        true
    }

    /// The letter of a key, on its colour.
    fn draw_tag(&mut self, canvas: &mut Canvas, key: KeyId, near: Vec2) {
        let line = Line::new(&key.label(), Style::Bold, self.small_text());
        if let Some(at) = self.take(&line, near, |_| true) {
            let half = Vec2::new(line.width / 2.0 + 0.9, 0.5 * line.size);
            canvas.outlined(Path::between(at - half, at + half), key.color(), Pen::new(0.4, INK));
            canvas.write(line, at, Align::Center, INK);
        }
    }

    /// An arrow down the stairs that lead in from outside.
    fn draw_way_in(&mut self, canvas: &mut Canvas, [top, foot]: [Vec2; 2]) {
        let ahead = (foot - top).normalize_or_zero() * self.plan.unit();
        let ends = [foot - 0.5 * ahead, foot + 1.1 * ahead];
        draw_arrow(canvas, ends, RED);
        let aside = ahead.perp().abs() / 2.0;
        self.taken.add([ends[0].min(ends[1]) - aside, ends[0].max(ends[1]) + aside]);
    }

    fn draw_caption(&mut self, canvas: &mut Canvas, words: &str, near: Vec2) {
        let line = Line::fitted(words, Style::Italic, self.small_text(), WIDEST_MARKER_NAME);
        let level = self.plan.level;
        let room = |cell| level.room_at(cell).map(|room| room.id);
        let own = room(self.cell_under(near));
        // It is better in the rock than in another room, to which it would seem to belong.
        if let Some(at) = self.take(&line, near, |cell| !level.is_floor(cell) || room(cell) == own)
        {
            let ends = [-0.5, 0.5].map(|way| {
                at + Vec2::new(way * (line.width - 0.6 * line.size).max(0.0), 0.05 * line.size)
            });
            canvas.stroke(Path::line(ends), Pen::new(1.1 * line.size, WHITE));
            canvas.write(line, at, Align::Center, INK);
        }
    }

    fn small_text(&self) -> f32 {
        (0.8 * self.plan.unit()).clamp(SMALLEST_TEXT, 10.0)
    }

    fn cell_under(&self, pixel: Vec2) -> Cell {
        let plan = &self.plan;
        plan.outline.cell_at(corner_of(plan.region) + (pixel - plan.corner) / plan.scale)
    }

    /// Reserves the best free spot for `line` round `home`, and returns its middle. It is best on
    /// cells that it `belongs` on.
    fn take(&mut self, line: &Line, home: Vec2, belongs: impl Fn(Cell) -> bool) -> Option<Vec2> {
        let half = Vec2::new(line.width / 2.0 + 1.2, HEIGHT * line.size / 2.0);
        let (step, mut best) = (STEP.max(self.plan.scale / 8.0), None::<(f32, Vec2)>);
        for ring in 0..=MAX_STEPS {
            if best.is_some_and(|(cost, _)| cost <= ring as f32 * step) {
                break;
            }
            let square = Region::from(Cell::default()).grown(ring).cells();
            for offset in square.filter(|offset| offset.x.abs().max(offset.y.abs()) == ring) {
                let at = home + offset.centre().floor() * step;
                let spot = [at - half, at + half];
                if self.taken.touch(spot) {
                    continue;
                }
                let corners = [half, -half, half.with_x(-half.x), half.with_y(-half.y), Vec2::ZERO];
                let cells = corners.map(|to| self.cell_under(at + to));
                let is_floor = |cell| self.plan.level.is_floor(cell);
                let strays = cells
                    .iter()
                    .filter(|&&cell| !belongs(cell) || is_floor(cell) != is_floor(cells[4]));
                let round = half + HATCHING_DEPTH * self.plan.unit();
                let is_hatched = !is_floor(cells[4])
                    && Region::from(Cell::default())
                        .grown(1)
                        .cells()
                        .any(|way| is_floor(self.cell_under(at + way.centre().floor() * round)));
                let cost = at.distance(home)
                    + HATCHING_COST * f32::from(is_hatched)
                    + FURNITURE_COST * f32::from(self.furniture.touch(spot))
                    + WALL_COST * (strays.count() as f32).sqrt();
                best = Some((cost, at)).filter(|_| best.is_none_or(|best| cost < best.0)).or(best);
            }
        }
        best.map(|(_, at)| at).inspect(|&at| self.taken.add([at - half, at + half]))
    }
}

/// Where a flight of the level with this index leads, such as "down to 9".
fn destination(flight: Flight, numbers: &Numbers, index: usize) -> String {
    let other = flight.leads_to(index).filter(|_| flight.is_joined);
    let room = other.and_then(|other| {
        numbers.nearest(flight.end().on(other), flight.cell(flight.length.into()))
    });
    room.map_or(flight.slope.to_string(), |room| format!("{} to {room}", flight.slope))
}
