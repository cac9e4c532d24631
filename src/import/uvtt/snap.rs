//! Snaps a Universal VTT map's areas to cells. A cell is floor if its middle is, and a side is open
//! if no line runs between the two middles. Nothing leaks, but narrow passages may close, and
//! `ways` reopens them.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec2Swizzles};

use super::areas::{Areas, PORTAL_PROBE};
use super::raster::OUTSIDE;
use super::strokes::Stroke;
use super::{Drawing, grazed, ways};
use crate::layout::{Cell, Facing, Grid, Region, Side};

/// A portal (a door or a window) takes each side of which it covers this share.
const MIN_COVERED: f32 = 0.3;

/// What is on a side between two floor cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Open,
    Wall,
    /// A door or window, with its index in the file.
    Portal(usize),
}

pub(super) struct Snapped<'a> {
    pub areas: &'a Areas,
    pub map: Region,
    /// Extra floor, whose middle is not in a floor area: doorsteps, and reopened passages.
    added: Grid<bool>,
    /// The cells that are rock although their middle is in a floor area.
    removed: BTreeSet<Cell>,
    /// The sides that override what the lines say.
    marks: BTreeMap<Side, Mark>,
    /// Whether each portal was given a side.
    pub is_placed: Vec<bool>,
    pub closed_ways: usize,
    /// The far side of each doorstep that leads outside.
    pub doorsteps: Vec<Side>,
}

pub(super) fn snap<'a>(areas: &'a Areas, drawing: &Drawing, is_door: &[bool]) -> Snapped<'a> {
    let (map, room) = (drawing.map, drawing.map.grown(1));
    let mut snapped = Snapped {
        areas,
        map,
        added: Grid::new(room.width() as u32, room.height() as u32, false),
        removed: BTreeSet::new(),
        marks: BTreeMap::new(),
        is_placed: vec![false; drawing.portals.len()],
        closed_ways: 0,
        doorsteps: Vec::new(),
    };
    for (portal, &stroke) in drawing.portals.iter().enumerate() {
        snapped.place_portal(portal, stroke, is_door[portal]);
    }
    ways::keep_open(&mut snapped, drawing, is_door);
    grazed::decide(&mut snapped, drawing);
    snapped
}

impl Snapped<'_> {
    /// In reading order. A doorstep may be just off the map.
    pub fn floor(&self) -> impl Iterator<Item = Cell> {
        self.map.grown(1).cells().filter(|&cell| self.is_floor(cell))
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.area_of(cell).is_some() || self.added.get(cell.offset(1, 1)) == Some(true)
    }

    pub fn add_floor(&mut self, cell: Cell) {
        self.added[cell.offset(1, 1)] = true;
    }

    pub fn remove_floor(&mut self, cell: Cell) {
        self.added[cell.offset(1, 1)] = false;
        self.removed.insert(cell);
    }

    /// The sides at which the floor runs on past the edge of the picture.
    pub fn cut_by_the_edge(&self) -> impl Iterator<Item = Side> {
        let runs_on = |side: &Side| {
            let beyond = self.areas.floor_at(self.areas.raster.middle_of(side.beyond()));
            beyond.is_some() && beyond == self.area_of(side.cell)
        };
        let sides = self.map.cells().flat_map(|cell| cell.sides());
        sides.filter(|side| !self.map.contains(side.beyond())).filter(runs_on)
    }

    /// The area of floor that the middle of `cell` is in.
    pub fn area_of(&self, cell: Cell) -> Option<u32> {
        let area = self.areas.floor_at(self.areas.raster.middle_of(cell));
        area.filter(|_| self.map.contains(cell) && !self.removed.contains(&cell))
    }

    /// What is on `side`, if both its cells are floor.
    pub fn mark(&self, side: Side) -> Option<Mark> {
        let as_drawn = || {
            let [here, there] = [side.cell, side.beyond()].map(|cell| self.area_of(cell));
            let is_open = here.is_some() && here == there && self.areas.raster.is_clear(side);
            if is_open { Mark::Open } else { Mark::Wall }
        };
        let mark = || self.marks.get(&side.canonical()).copied().unwrap_or_else(as_drawn);
        (self.is_floor(side.cell) && self.is_floor(side.beyond())).then(mark)
    }

    pub fn set_mark(&mut self, side: Side, mark: Mark) {
        self.marks.insert(side.canonical(), mark);
        if let Mark::Portal(portal) = mark {
            self.is_placed[portal] = true;
        }
    }

    /// Puts a portal on the sides that it lies along, if they are between the areas that it joins.
    /// A door to the outside gets a doorstep, since a gate needs floor on both its sides.
    fn place_portal(&mut self, portal: usize, stroke: Stroke, is_door: bool) {
        let flanks = stroke.flanks(PORTAL_PROBE).map(|at| self.areas.raster.dot_at(at));
        let [a, b] = flanks.map(|dot| self.areas.floor_at(dot));
        // A slanting door would step from row to row, so it keeps to the one that it is nearest to.
        let (mut sides, mut first) = (Vec::from_iter(sides_along(stroke)), None::<Side>);
        if is_door && !stroke.is_axis_aligned() {
            let gap = |side: &Side| {
                side.cell.centre().midpoint(side.beyond().centre()).distance(stroke.middle())
            };
            sides.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        }
        for side in sides {
            let steps = |first: Side| side.cell.x - first.cell.x + side.cell.y - first.cell.y;
            if is_door && first.is_some_and(|first| first.along(steps(first)) != side) {
                continue;
            }
            let cells = [side.cell, side.beyond()];
            let areas = cells.map(|cell| self.area_of(cell));
            let is_taken = self.marks.contains_key(&side);
            if is_taken || areas == [None; 2] || areas != [a, b] && areas != [b, a] {
                continue;
            }
            match cells.into_iter().find(|&cell| self.area_of(cell).is_none()) {
                Some(_) if !is_door => continue,
                Some(step) => {
                    self.add_floor(step);
                    if self.areas.beside(stroke).contains(&OUTSIDE) {
                        let outward = if step == side.cell { side.flipped() } else { side };
                        self.doorsteps.push(step.side(outward.facing));
                    }
                    // A double door has one doorstep.
                    for (steps, way) in [(-1, side.onward().opposite()), (1, side.onward())] {
                        let is_door = matches!(self.mark(side.along(steps)), Some(Mark::Portal(_)));
                        if is_door && self.area_of(step.step(way)).is_none() {
                            self.set_mark(step.side(way), Mark::Open);
                        }
                    }
                }
                None => {}
            }
            self.set_mark(side, Mark::Portal(portal));
            first.get_or_insert(side);
        }
    }
}

/// The sides nearest to `stroke` that run its way. They face east or south.
fn sides_along(stroke: Stroke) -> impl Iterator<Item = Side> {
    let is_vertical = stroke.is_vertical();
    let [from, to] = [stroke.0, stroke.1].map(|end: Vec2| if is_vertical { end.yx() } else { end });
    let (low, high, middle) = (from.x.min(to.x), from.x.max(to.x), from.midpoint(to));
    let is_covered = move |&at: &i32| {
        high.min(at as f32 + 1.0) - low.max(at as f32) >= MIN_COVERED
            || middle.x.floor() == at as f32
    };
    (low.floor() as i32..high.ceil() as i32).filter(is_covered).map(move |at| {
        let share = ((at as f32 + 0.5).clamp(low, high) - from.x) / (to.x - from.x);
        let before = from.lerp(to, share).y.round() as i32 - 1;
        match is_vertical {
            true => Cell::new(before, at).side(Facing::East),
            false => Cell::new(at, before).side(Facing::South),
        }
    })
}
