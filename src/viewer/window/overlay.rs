//! Marks drawn over the 3D picture: labels, the route, key links, facings, faults and the brush.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Shape, Stroke, Ui};
use undercroft::layout::{Cell, Facing, Level, Place, Region, RoomRole, Side, Slope};

use super::design::Outline;
use super::inspect::{Findings, Overlays};
use super::levels::CurrentLevel;
use super::notes;
use super::paint::Brush;
use super::panel::theme;
use super::plan::FullPlan;
use super::pointer::Tool;
use super::survey::{Spot, Survey};
use super::walk::Walk;
use crate::viewer::stage::{CELL, StageCamera};

/// More marks of one kind than this would hide the dungeon.
const MOST_MARKS: usize = 200;

/// Draws at positions on the stage.
struct Pen<'a> {
    painter: &'a Painter,
    camera: (&'a Camera, &'a GlobalTransform),
    /// Where labels already stand.
    labels: Vec<Pos2>,
    /// The height of the level that is being drawn on.
    floor: f32,
}

pub fn draw(
    InMut(ui): InMut<Ui>,
    shown: CurrentLevel,
    camera: Single<(&Camera, &GlobalTransform), With<StageCamera>>,
    (survey, overlays, findings): (Res<Survey>, Res<Overlays>, Res<Findings>),
    (tool, brush, chosen): (Res<Tool>, Res<Brush>, Res<Outline>),
    poses: Query<&GlobalTransform>,
    (plan, walk): (Res<FullPlan>, Option<Res<Walk>>),
) {
    if plan.is_open || walk.is_some() {
        return;
    }
    let (layout, is_finished) = (shown.level(), !shown.is_preview());
    let mut pen = Pen { painter: ui.painter(), camera: *camera, labels: Vec::new(), floor: 0.0 };
    let (current, is_apart) = (shown.index(), shown.is_exploded());
    let floor_of = |level: usize| match is_apart {
        true => Some(poses.get(shown.dungeon().level_entity(level)?).ok()?.translation().y),
        false => (level == current).then_some(0.0),
    };
    if overlays.facings {
        pen.facings(layout);
    }
    if overlays.route {
        let at = |place: &Place| pen.at(place.cell.to_world(CELL).with_y(floor_of(place.level)?));
        for stretch in survey.route.split(|place| floor_of(place.level).is_none()) {
            let points = Vec::from_iter(stretch.iter().filter_map(at));
            pen.painter.line(points.clone(), Stroke::new(5.0, Color32::from_black_alpha(150)));
            pen.painter.line(points, Stroke::new(2.5, Color32::WHITE));
        }
    }
    let others = shown
        .dungeon()
        .layout()
        .iter()
        .enumerate()
        .filter(|&(index, _)| is_apart && index != current);
    for (level, layout) in others.chain([(current, layout)]) {
        pen.floor = floor_of(level).unwrap_or(0.0);
        pen.stairs(layout, floor_of(level + 1).filter(|_| is_apart), is_apart);
        pen.locks(layout, overlays.key_links);
        pen.rooms(layout, overlays.roles || *tool == Tool::Room);
        pen.markers(layout);
    }
    pen.notes(layout);
    if tool.is_brush() {
        pen.outline(layout.region().grown(-1), Stroke::new(1.5, theme::QUIET));
    }
    if is_finished {
        let spots = survey
            .problems
            .iter()
            .chain(findings.spots().unwrap_or_default())
            .chain(findings.by_hand());
        pen.faults(spots.filter(|spot| spot.place.level == current));
    }
    if let Some(region) = brush.covers {
        pen.outline(region, Stroke::new(2.0, theme::ACCENT));
    }
    brush.sides.iter().for_each(|&side| pen.upright(side));
    for ends in &chosen.0 {
        if let [Some(from), Some(to)] = ends.map(|end| pen.at(vec3(end.x, 0.0, end.y) * CELL)) {
            pen.painter.line_segment([from, to], Stroke::new(2.5, theme::ACCENT));
        }
    }
}

impl Pen<'_> {
    fn at(&self, position: Vec3) -> Option<Pos2> {
        let point =
            self.camera.0.world_to_viewport(self.camera.1, position + Vec3::Y * self.floor).ok()?;
        Some(egui::pos2(point.x, point.y))
    }

    fn on_floor(&self, cell: Cell) -> Option<Pos2> {
        self.at(cell.to_world(CELL))
    }

    /// Where a label goes, if that is on screen.
    fn above(&self, position: Vec3, cells: f32) -> Option<Pos2> {
        self.at(position + Vec3::Y * CELL * cells)
            .filter(|&point| self.painter.clip_rect().contains(point))
    }

    /// Writes at `point`, or a line higher if another label is in the way.
    fn label(&mut self, mut point: Pos2, text: impl Into<String>, color: Color32) {
        const ROOM: egui::Vec2 = egui::vec2(48.0, 24.0);
        let is_near = |other: &&Pos2| (point - **other).abs().max(ROOM) == ROOM;
        if let Some(other) = self.labels.iter().find(is_near) {
            point.y = other.y - ROOM.y;
        }
        self.labels.push(point);
        theme::plate(self.painter, point, Align2::CENTER_BOTTOM, text, color);
    }

    fn outline(&self, region: Region, stroke: Stroke) {
        let half = Vec3::new(CELL, 0.0, CELL) / 2.0;
        let (min, max) = (region.min.to_world(CELL) - half, region.max.to_world(CELL) + half);
        let corners = [min, min.with_x(max.x), max, min.with_z(max.z)];
        self.painter.add(Shape::closed_line(
            corners.into_iter().filter_map(|corner| self.at(corner)).collect(),
            stroke,
        ));
    }

    /// The outline of a low wall on `side`.
    fn upright(&self, side: Side) {
        let (middle, along) = (side.to_world(CELL), side.facing.right().to_world() * CELL / 2.0);
        let up = Vec3::Y * CELL * 0.4;
        let corners = [middle - along, middle + along, middle + along + up, middle - along + up];
        let points = corners.into_iter().filter_map(|corner| self.at(corner)).collect();
        let fill = theme::ACCENT.gamma_multiply(0.3);
        self.painter.add(Shape::convex_polygon(points, fill, Stroke::new(2.0, theme::ACCENT)));
    }

    /// The start and the boss room are always named; the other roles on request.
    fn rooms(&mut self, layout: &Level, all: bool) {
        let others = layout.rooms().iter().filter(|room| match room.role {
            RoomRole::Start | RoomRole::Boss => false,
            RoomRole::Treasure => all,
            _ => all && room.name().is_some() || room.details().is_pinned,
        });
        let named = layout.start_room().into_iter().chain(layout.boss_room()).chain(others);
        let seen =
            named.filter_map(|room| Some((room, self.above(room.center.to_world(CELL), 1.4)?)));
        for (room, point) in seen.take(MOST_MARKS).collect::<Vec<_>>() {
            let is_sealed = room.role == RoomRole::Boss && layout.is_boss_sealed();
            let (role, color) = match room.role {
                _ if is_sealed => ("Boss room", theme::SEALED),
                RoomRole::Boss => ("Boss room", theme::BOSS),
                RoomRole::Start => ("Start", theme::GOOD),
                RoomRole::Treasure => ("Treasure", theme::of_role(room.role)),
                _ => ("Room", theme::TEXT),
            };
            let sealed = if is_sealed { ": sealed" } else { "" };
            let pinned = if room.details().is_pinned { " (pinned)" } else { "" };
            self.label(point, format!("{}{sealed}{pinned}", room.name().unwrap_or(role)), color);
        }
    }

    fn markers(&mut self, layout: &Level) {
        for marker in layout.markers().iter().take(MOST_MARKS) {
            if let Some(point) = self.above(marker.cell.to_world(CELL), 0.1) {
                self.painter.circle_filled(point, 4.0, theme::MARKER);
                self.label(point - egui::vec2(0.0, 6.0), &marker.name, theme::MARKER);
            }
        }
    }

    /// Keys and their gates carry the same letter, for those who cannot tell the colours apart.
    fn locks(&mut self, layout: &Level, links: bool) {
        let locked =
            layout.gates().iter().filter_map(|it| Some((it, it.key.filter(|_| it.is_first())?)));
        for (gate, id) in locked.take(MOST_MARKS / 2) {
            let (gate, color) = (gate.middle(CELL), theme::of_key(id));
            let key = layout.keys().iter().find(|key| links && key.id == id);
            if let Some((from, to)) = key.and_then(|key| self.on_floor(key.cell)).zip(self.at(gate))
            {
                self.painter.line_segment([from, to], Stroke::new(2.0, color));
            }
            if let Some(point) = self.above(gate, 1.2) {
                self.label(point, id.label(), color);
            }
        }
        for key in layout.keys().iter().take(MOST_MARKS / 4) {
            let color = theme::of_key(key.id);
            if let Some(point) = self.above(key.cell.to_world(CELL), 0.9) {
                let name =
                    layout.key_name(key.id).map(|name| format!(": {name}")).unwrap_or_default();
                self.label(point, format!("Key {}{name}", key.id.label()), color);
            }
        }
    }

    /// Stairs are named or, where levels are pulled apart, joined by a line to the floor `below`.
    fn stairs(&mut self, layout: &Level, below: Option<f32>, is_apart: bool) {
        for flight in layout.flights().iter().filter(|flight| flight.is_joined) {
            let middle = flight.landing.to_world(CELL).midpoint(flight.end().to_world(CELL));
            let foot = below.and_then(|floor| self.at(middle.with_y(floor - self.floor + CELL)));
            if let Some(ends) = self.at(middle).zip(foot).filter(|_| flight.slope == Slope::Down) {
                let line = Shape::dashed_line(
                    &<[_; 2]>::from(ends),
                    Stroke::new(1.5, theme::ACCENT),
                    6.0,
                    5.0,
                );
                self.painter.extend(line);
            }
            if let Some(point) = self.above(middle, 1.0).filter(|_| !is_apart) {
                self.label(point, format!("Stairs {}", flight.slope), theme::TEXT);
            }
        }
    }

    fn notes(&mut self, layout: &Level) {
        let seen = notes::numbered(layout).filter_map(|(number, note)| {
            Some((number, self.above(note.cell.to_world(CELL), 0.3)?))
        });
        for (number, point) in seen.take(MOST_MARKS).collect::<Vec<_>>() {
            self.label(point, number.to_string(), theme::TEXT);
        }
    }

    /// An arrow from each floor cell to its wall, near the middle of the view.
    fn facings(&self, layout: &Level) {
        let color = |facing| match facing {
            Facing::North => theme::SEALED,
            Facing::East => theme::ACCENT,
            Facing::South => theme::GOOD,
            Facing::West => Color32::LIGHT_BLUE,
        };
        let eye = Ray3d::new(self.camera.1.translation(), self.camera.1.forward());
        let Some(middle) = eye.plane_intersection_point(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y))
        else {
            return;
        };
        for edge in layout.wall_edges_in(Region::from(Cell::from_world(middle, CELL)).grown(40)) {
            if let (Some(from), Some(to)) = (self.on_floor(edge.cell), self.at(edge.to_world(CELL)))
            {
                self.painter.arrow(from, (to - from) * 0.9, Stroke::new(1.8, color(edge.facing)));
            }
        }
    }

    fn faults<'s>(&mut self, spots: impl Iterator<Item = &'s Spot>) {
        let seen =
            spots.filter_map(|spot| Some((spot, self.above(spot.place.cell.to_world(CELL), 0.6)?)));
        for (spot, point) in seen.take(MOST_MARKS).collect::<Vec<_>>() {
            self.outline(spot.place.cell.into(), Stroke::new(2.5, theme::BAD));
            self.label(point, "!", theme::BAD);
        }
    }
}
