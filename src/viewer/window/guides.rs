//! Guides: what a tool draws over the picture or the plan, such as outlines, handles and sizes.
//!
//! Positions are in cells from the middle of cell (0, 0), with Y up.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, CursorIcon, Painter, Pos2, Shape, Stroke};
use undercroft::layout::{Boundary, Cell, Facing, Level, Prop, Region, Side};

use super::pointer::{direction, middle};
use super::{Step, theme, widgets};

/// The height that a wall is outlined with, in cells.
const WALL_HEIGHT: f32 = 0.4;
/// The size of the outline of a prop whose size is not known, in thousandths of a cell.
const USUAL_PROP: u16 = 450;
/// In logical pixels.
const HANDLE_RADIUS: f32 = 6.0;
/// More floor than this is outlined by its rectangle alone.
const MAX_OUTLINED: usize = 4000;

/// The guides of this frame.
#[derive(Resource, Default)]
pub struct Guides {
    /// Whether the ground shows its cells.
    pub has_grid: bool,
    pub cursor: Option<CursorIcon>,
    lines: Vec<([Vec3; 2], Color32)>,
    patches: Vec<([Vec3; 4], Color32)>,
    handles: Vec<(Vec2, Color32, bool)>,
    labels: Vec<(Vec2, String, Color32)>,
}

pub fn plugin(app: &mut App) {
    let clear = |mut guides: ResMut<Guides>| *guides = default();
    app.init_resource::<Guides>().add_systems(Update, clear.in_set(Step::Input));
}

fn on_ground(point: Vec2) -> Vec3 {
    vec3(point.x, 0.0, point.y)
}

fn wall_ends(level: &Level, side: Side) -> [Vec3; 2] {
    level.wall_ends(side).map(|end| on_ground(end - 0.5))
}

impl Guides {
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color32) {
        self.lines.push(([from, to].map(on_ground), color));
    }

    /// A tinted rectangle on the ground.
    pub fn rectangle(&mut self, min: Vec2, max: Vec2, color: Color32) {
        self.patches.push(([min, min.with_x(max.x), max, min.with_y(max.y)].map(on_ground), color));
    }

    pub fn region(&mut self, region: Region, color: Color32) {
        self.rectangle(middle(region.min) - 0.5, middle(region.max) + 0.5, color);
    }

    /// A tinted low wall on `side`.
    pub fn wall(&mut self, level: &Level, side: Side, color: Color32) {
        let ([left, right], up) = (wall_ends(level, side), Vec3::Y * WALL_HEIGHT);
        self.patches.push(([left, right, right + up, left + up], color));
    }

    /// A line round `cells`, which are sorted, along their walls.
    pub fn floor(&mut self, level: &Level, cells: &[Cell], color: Color32) {
        match Region::around(cells.iter().copied()) {
            Some(bounds) if cells.len() > MAX_OUTLINED => self.region(bounds, color),
            _ => {
                let sides = cells.iter().flat_map(|cell| cell.sides());
                let outer = sides.filter(|side| cells.binary_search(&side.beyond()).is_err());
                self.lines.extend(outer.map(|side| (wall_ends(level, side), color)));
            }
        }
    }

    /// The walls of another level within `region`, to line this one up with.
    pub fn walls_of(&mut self, level: &Level, region: Region, color: Color32) {
        let walls =
            level.wall_edges_in(region).filter(|&side| level.boundary(side) != Boundary::Open);
        self.lines.extend(walls.take(MAX_OUTLINED).map(|side| (wall_ends(level, side), color)));
    }

    /// The box that `prop` takes up, in a kit whose walls are this many cells high.
    pub fn prop(&mut self, prop: &Prop, wall_height: f32, color: Color32) {
        let size = Vec3::from(prop.size.unwrap_or([USUAL_PROP; 3]).map(f32::from)) / 1000.0;
        let turn = Vec2::from_angle(-f32::from(prop.degrees).to_radians());
        let foot = Vec3::Y * f32::from(prop.lift) / 1000.0 * wall_height;
        let corners = Facing::ALL.map(|facing| {
            let toward = direction(facing) + direction(facing.right());
            on_ground(prop.point() + turn.rotate(toward * size.xz() / 2.0)) + foot
        });
        let up = Vec3::Y * size.y * wall_height;
        self.patches.push((corners, color));
        for nth in 0..4 {
            let edges = [
                [corners[nth], corners[nth] + up],
                [corners[nth] + up, corners[(nth + 1) % 4] + up],
            ];
            self.lines.extend(edges.map(|edge| (edge, color.gamma_multiply(0.45))));
        }
    }

    /// A dot to drag by. It is larger while it `is_hot`, under the pointer.
    pub fn handle(&mut self, point: Vec2, color: Color32, is_hot: bool) {
        self.handles.push((point, color, is_hot));
    }

    pub fn label(&mut self, point: Vec2, text: impl ToString, color: Color32) {
        self.labels.push((point, text.to_string(), color));
    }

    /// The rectangle of a room that is being dragged, with its size, or why it cannot be there.
    pub fn room_in_hand(&mut self, bounds: Region, refusal: Option<impl ToString>) {
        let center = middle(bounds.min).midpoint(middle(bounds.max));
        self.has_grid = true;
        match refusal {
            Some(why) => {
                self.region(bounds, theme::BAD);
                self.label(center, widgets::capitalized(why), theme::BAD);
            }
            None => {
                self.region(bounds, theme::ACCENT);
                self.label(
                    center,
                    format!("{} × {}", bounds.width(), bounds.height()),
                    theme::ACCENT,
                );
            }
        }
    }

    /// `project` gives the place on screen of a position, if it has one.
    pub fn draw(&self, painter: &Painter, project: impl Fn(Vec3) -> Option<Pos2>) {
        for &(corners, color) in &self.patches {
            let points = corners.into_iter().filter_map(&project).collect();
            painter.add(Shape::convex_polygon(points, color.gamma_multiply(0.14), Stroke::NONE));
            for nth in 0..4 {
                if let [Some(from), Some(to)] =
                    [nth, (nth + 1) % 4].map(|nth| project(corners[nth]))
                {
                    painter.line_segment([from, to], Stroke::new(2.0, color));
                }
            }
        }
        for &(ends, color) in &self.lines {
            if let [Some(from), Some(to)] = ends.map(&project) {
                painter.line_segment(
                    [from, to],
                    Stroke::new(if color.is_opaque() { 2.5 } else { 1.5 }, color),
                );
            }
        }
        for &(point, color, is_hot) in &self.handles {
            if let Some(at) = project(on_ground(point)) {
                let radius = HANDLE_RADIUS * if is_hot { 1.4 } else { 1.0 };
                painter.circle(at, radius, color, Stroke::new(2.0, theme::FIELD));
            }
        }
        for (point, text, color) in &self.labels {
            if let Some(at) = project(on_ground(*point)) {
                widgets::label(painter, at, Align2::CENTER_CENTER, text, *color);
            }
        }
        if let Some(cursor) = self.cursor {
            painter.ctx().set_cursor_icon(cursor);
        }
    }
}
