//! A layout from above: floor, walls, gates, keys and marks, at any scale.

use std::collections::BTreeSet;

use glam::Vec2;

use super::relief::WATER;
use super::{INK, PAPER};
use crate::canvas::{Align, Canvas, Color};
use crate::layout::{
    Boundary, Cell, Facing, Gate, GateKind, KeyId, Layout, Neighbours, Note, PartitionKind, Region,
    Room, RoomRole, Side,
};

const CORRIDOR: Color = [255, 255, 255];
const GRID: Color = [214, 208, 196];
const SHADOW: Color = [196, 187, 169];
pub(super) const LABEL: Color = [122, 114, 104];
pub(super) const WINDOW: Color = [150, 208, 240];
const NOTE: Color = [58, 84, 150];

/// Below this many pixels to a cell, the grid and lettering would only be noise.
pub(super) const DETAILED: f32 = 10.0;

pub(in crate::export) fn room_color(role: RoomRole) -> Color {
    match role {
        RoomRole::Start => [198, 232, 196],
        RoomRole::Boss => [246, 196, 188],
        RoomRole::Treasure => [250, 229, 160],
        RoomRole::Plain => [252, 248, 238],
    }
}

pub(super) fn gate_color(kind: GateKind) -> Color {
    match kind {
        GateKind::Door => [196, 138, 78],
        GateKind::Locked => [112, 126, 148],
        GateKind::Boss => [214, 44, 40],
        GateKind::Secret => [150, 88, 200],
    }
}

/// Where a layout goes on a canvas.
pub(super) struct Plan<'a> {
    pub layout: &'a Layout,
    /// Which level it is, if it is one of several.
    pub level: Option<usize>,
    /// The cells that are shown.
    pub region: Region,
    /// Where their north-west corner goes.
    pub corner: Vec2,
    /// Pixels to a cell.
    pub scale: f32,
}

impl Plan<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let layout = self.layout;
        self.fill(canvas, CORRIDOR, |cell| layout.is_floor(cell));
        for role in [RoomRole::Plain, RoomRole::Treasure, RoomRole::Start, RoomRole::Boss] {
            let has_role = |cell| layout.room_at(cell).is_some_and(|room| room.role == role);
            self.fill(canvas, room_color(role), has_role);
        }
        if !layout.water().is_empty() {
            self.fill(canvas, WATER, |cell| layout.water().binary_search(&cell).is_ok());
        }
        if self.scale >= DETAILED {
            self.draw_grid(canvas);
        }
        self.draw_relief(canvas);
        self.draw_walls(canvas);
        self.draw_partitions(canvas);
        layout.columns().iter().for_each(|&at| canvas.disc(self.center(at), self.scale * 0.2, INK));
        if self.scale >= DETAILED {
            self.draw_props_and_markers(canvas);
            self.draw_labels(canvas);
        }
        let gates = layout.gates().iter().filter(|gate| gate.is_first());
        gates.for_each(|gate| self.draw_gate(canvas, gate));
        for key in layout.keys() {
            draw_key(canvas, self.center(key.cell), self.scale.max(6.0), key.id);
        }
    }

    pub(super) fn center(&self, cell: Cell) -> Vec2 {
        let (dx, dy) = (cell.x - self.region.min.x, cell.y - self.region.min.y);
        self.corner + (Vec2::new(dx as f32, dy as f32) + 0.5) * self.scale
    }

    /// One rectangle for each unbroken row of the cells that pass `test`.
    pub(super) fn runs(&self, test: impl Fn(Cell) -> bool) -> Vec<[Vec2; 2]> {
        let mut runs: Vec<[Vec2; 2]> = Vec::new();
        let mut last = None;
        for cell in self.region.cells().filter(|&cell| test(cell)) {
            match runs.last_mut() {
                Some([_, size]) if last == Some(cell.step(Facing::West)) => size.x += self.scale,
                _ => runs.push([self.center(cell) - self.scale / 2.0, Vec2::splat(self.scale)]),
            }
            last = Some(cell);
        }
        runs
    }

    /// Rules the whole map, then rubs the lines out over rock.
    fn draw_grid(&self, canvas: &mut Canvas) {
        let size = self.center(self.region.max) + self.scale / 2.0 - self.corner;
        let line = |along: Vec2, at: i32| {
            [self.corner + along * at as f32 * self.scale, along + (1.0 - along) * size]
        };
        let lines = (1..self.region.width()).map(|x| line(Vec2::X, x));
        canvas.rects(lines.chain((1..self.region.height()).map(|y| line(Vec2::Y, y))), GRID);
        canvas.rects(self.runs(|cell| !self.layout.is_floor(cell)), PAPER);
    }

    fn draw_walls(&self, canvas: &mut Canvas) {
        let layout = self.layout;
        if self.scale < 4.0 {
            return canvas
                .rects(self.runs(|cell| layout.is_wall_tile(cell, Neighbours::Eight)), INK);
        }
        let mut edges = layout.wall_edges();
        edges.retain(|edge| !layout.is_floor(edge.beyond()));
        if self.scale >= DETAILED {
            let depth = (self.scale * 0.5).ceil();
            canvas.rects(edges.iter().map(|&edge| self.behind(edge, depth)), SHADOW);
        }
        let depth = (self.scale * 0.14).round();
        canvas.rects(edges.iter().map(|&edge| self.behind(edge, depth)), INK);
    }

    /// A line along each side, which is hollow for a window.
    fn draw_partitions(&self, canvas: &mut Canvas) {
        let depth = (self.scale * 0.14).round().max(self.scale.min(2.0) / 2.0);
        let strip = |side: Side, length: f32, depth: f32| {
            let size = direction(side.onward()) * length + direction(side.facing) * depth;
            [(self.middle(side) - size / 2.0 + 0.01).round(), size]
        };
        let all = self.layout.partitions();
        canvas.rects(all.map(|it| strip(it.side, self.scale + depth, depth)), INK);
        let windows = || self.layout.partitions().filter(|it| it.kind == PartitionKind::Window);
        let pane = (self.scale * 0.6).round();
        if self.scale >= DETAILED {
            canvas.rects(windows().map(|it| strip(it.side, pane + 2.0, depth + 2.0)), INK);
        }
        canvas.rects(windows().map(|it| strip(it.side, pane, depth)), WINDOW);
    }

    /// A strip on the rock's side of a wall edge, which runs on round the corners of a room.
    fn behind(&self, edge: Side, depth: f32) -> [Vec2; 2] {
        let end = |to: Facing| {
            let is_corner = self.layout.has_wall(edge.cell.side(to))
                && self.layout.boundary(edge.beyond().side(to)) == Boundary::Rock;
            direction(to) * (self.scale / 2.0 + if is_corner { depth } else { 0.0 })
        };
        let a = self.middle(edge) + end(edge.facing.left());
        let b = self.middle(edge) + end(edge.facing.right()) + direction(edge.facing) * depth;
        [a.min(b), (a - b).abs()]
    }

    pub(super) fn middle(&self, side: Side) -> Vec2 {
        self.center(side.cell) + direction(side.facing) * self.scale / 2.0
    }

    fn draw_gate(&self, canvas: &mut Canvas, gate: &Gate) {
        let color = gate.key.map_or(gate_color(gate.kind), KeyId::color);
        let color = if gate.kind == GateKind::Boss { gate_color(gate.kind) } else { color };
        let (across, along) = (direction(gate.facing.right()).abs(), direction(gate.facing).abs());
        let width = self.scale * f32::from(gate.width());
        // A door in a thin wall leaves some of the wall to be seen beside it.
        let jambs =
            if self.layout.is_among_partitions(gate.side()) { 0.1 * self.scale } else { 0.0 };
        let size =
            across * (width - 2.0 * jambs.round()) + along * (self.scale * 0.36).max(2.0).round();
        let to_middle = across * (width - self.scale) / 2.0;
        let corner = self.middle(gate.side()) + to_middle - size / 2.0;
        if jambs > 0.0 {
            let wall = across * width + along * (self.scale * 0.14).round();
            canvas.rect((corner + (size - wall) / 2.0 + 0.01).round(), wall, INK);
        }
        if self.scale < DETAILED {
            return canvas.rect(corner, size, color);
        }
        canvas.rect(corner, size, INK);
        canvas.rect(corner + 1.0, size - 2.0, color);
        if gate.is_one_way {
            self.draw_arrow(canvas, self.middle(gate.side()) + to_middle, gate.facing);
        }
        let mark = self.center(gate.cell) + to_middle - direction(gate.facing) * self.scale * 0.08;
        match gate.key {
            Some(key) => {
                let size = Vec2::splat(self.scale * 0.6);
                canvas.rect(mark - size / 2.0, size, key.color());
                letter(canvas, &key.label(), mark, self.scale, INK);
            }
            None if gate.kind == GateKind::Secret => letter(canvas, "S", mark, self.scale, color),
            None => {}
        }
    }

    /// A plan has one numbering. It is the rooms', unless the author numbered the notes otherwise.
    fn draw_labels(&self, canvas: &mut Canvas) {
        let layout = self.layout;
        let keys = layout.keys().iter().map(|key| key.cell);
        let landings = layout.flights().iter().map(|flight| flight.landing);
        let covered: BTreeSet<_> =
            keys.chain(landings).chain(layout.columns().iter().copied()).collect();
        let clear_place = |room: &Room| {
            // A small room of even width has no middle cell, and its doors would cover the number.
            let bounds = room.single_plot().filter(|it| it.cells().count() == room.cells.len());
            if let Some(Region { min, max }) =
                bounds.filter(|it| !it.cells().any(|at| covered.contains(&at)))
            {
                return self.center(min).midpoint(self.center(max));
            }
            let mut near = [room.center].into_iter().chain(room.center.neighbours());
            let clear =
                near.find(|at| !covered.contains(at) && room.cells.binary_search(at).is_ok());
            self.center(clear.unwrap_or(room.center))
        };
        let is_rooms = |(number, note): (u32, &Note)| {
            layout.room_at(note.cell).map(room_number) == Some(number)
        };
        if !note_numbers(layout).all(is_rooms) {
            for (number, note) in note_numbers(layout) {
                draw_note_mark(canvas, self.center(note.cell), self.scale, number);
            }
            layout
                .rooms()
                .iter()
                .for_each(|room| self.draw_name(canvas, room, self.center(room.center)));
            return;
        }
        let noted: BTreeSet<_> = note_numbers(layout).map(|(number, _)| number).collect();
        for room in layout.rooms() {
            let (number, at) = (room_number(room), clear_place(room));
            self.draw_name(canvas, room, at);
            // A room of one cell is only the stairs in a corridor, which no author numbers.
            if noted.contains(&number) {
                draw_note_mark(canvas, at, self.scale, number);
            } else if room.cells.len() > 1 {
                letter(canvas, &number.to_string(), at, self.scale * 1.1, LABEL);
            }
        }
    }
}

/// People count rooms from 1, as donjon does.
pub(super) fn room_number(room: &Room) -> u32 {
    room.id.0 + 1
}

pub(super) fn note_numbers(layout: &Layout) -> impl Iterator<Item = (u32, &Note)> {
    (1..).zip(layout.notes()).map(|(place, note)| (note.number.unwrap_or(place), note))
}

pub(super) fn direction(facing: Facing) -> Vec2 {
    let (dx, dy) = facing.delta();
    Vec2::new(dx as f32, dy as f32)
}

pub(super) fn letter(canvas: &mut Canvas, label: &str, at: Vec2, scale: f32, color: Color) {
    canvas.text(label, at, scale * if label.len() > 1 { 0.48 } else { 0.56 }, Align::Center, color);
}

pub(super) fn draw_key(canvas: &mut Canvas, at: Vec2, scale: f32, key: KeyId) {
    let diamond = |radius: f32| Facing::ALL.map(|facing| at + direction(facing) * radius);
    canvas.polygon(diamond(scale * 0.62), INK);
    canvas.polygon(diamond(scale * 0.62 - 1.5), key.color());
    if scale >= DETAILED {
        letter(canvas, &key.label(), at, scale, INK);
    }
}

pub(super) fn draw_note_mark(canvas: &mut Canvas, at: Vec2, scale: f32, number: u32) {
    canvas.disc(at, scale * 0.38, NOTE);
    letter(canvas, &number.to_string(), at, scale * 0.9, CORRIDOR);
}
