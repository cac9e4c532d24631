//! Marks drawn over the 3D picture: labels, the critical path, key links, facings, issues and guides.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Shape, Stroke, Ui};
use undercroft::layout::{Cell, Facing, Level, Place, Region, RoomRole, Side, Slope};

use super::analysis::Issue;
use super::inspect::{Findings, Overlays, numbered};
use super::{Analysis, CurrentLevel, FullPlan, Guides, Walk, theme, widgets};
use crate::viewer::stage::{CELL, StageCamera};

/// More marks of one kind than this would hide the dungeon.
const MAX_MARKS: usize = 200;

/// Draws in 2D at 3D positions on the stage.
struct Overlay<'a> {
    painter: &'a Painter,
    camera: (&'a Camera, &'a GlobalTransform),
    /// The positions of the labels drawn so far.
    labels: Vec<Pos2>,
    /// The height of the level that is being drawn on.
    floor: f32,
}

pub fn draw(
    InMut(ui): InMut<Ui>,
    shown: CurrentLevel,
    camera: Single<(&Camera, &GlobalTransform), With<StageCamera>>,
    (analysis, overlays, findings): (Res<Analysis>, Res<Overlays>, Res<Findings>),
    guides: Res<Guides>,
    poses: Query<&GlobalTransform>,
    (plan, walk): (Res<FullPlan>, Option<Res<Walk>>),
) {
    if plan.is_open || walk.is_some() {
        return;
    }
    let level = shown.level();
    let mut overlay =
        Overlay { painter: ui.painter(), camera: *camera, labels: Vec::new(), floor: 0.0 };
    let (current, is_exploded) = (shown.index(), shown.is_exploded());
    let floor_of = |index: usize| match is_exploded {
        true => Some(poses.get(shown.dungeon().level_entity(index)?).ok()?.translation().y),
        false => (index == current).then_some(0.0),
    };
    if overlays.facings {
        overlay.facings(level);
    }
    if overlays.route {
        let at =
            |place: &Place| overlay.at(place.cell.to_world(CELL).with_y(floor_of(place.level)?));
        for stretch in analysis.route.split(|place| floor_of(place.level).is_none()) {
            let points = Vec::from_iter(stretch.iter().filter_map(at));
            overlay.painter.line(points.clone(), Stroke::new(5.0, Color32::from_black_alpha(150)));
            overlay.painter.line(points, Stroke::new(2.5, Color32::WHITE));
        }
    }
    let levels = shown.dungeon().layout().iter().enumerate();
    let others = levels.filter(|&(index, _)| is_exploded && index != current);
    for (index, level) in others.chain([(current, level)]) {
        overlay.floor = floor_of(index).unwrap_or(0.0);
        overlay.stairs(level, floor_of(index + 1).filter(|_| is_exploded), is_exploded);
        overlay.locks(level, overlays.key_links);
        overlay.rooms(level, overlays.roles);
        overlay.markers(level);
    }
    overlay.notes(level);
    if !shown.is_preview() {
        let found = findings.issues().unwrap_or_default().iter().chain(findings.by_hand());
        let issues = analysis.problems.iter().chain(found);
        overlay.issues(issues.filter(|issue| issue.place.level == current));
    }
    guides.draw(overlay.painter, |position| overlay.at(position * CELL));
}

impl Overlay<'_> {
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
    fn label(&mut self, mut point: Pos2, text: impl ToString, color: Color32) {
        const LABEL_SPACING: egui::Vec2 = egui::vec2(48.0, 24.0);
        let is_near = |other: &&Pos2| (point - **other).abs().max(LABEL_SPACING) == LABEL_SPACING;
        if let Some(other) = self.labels.iter().find(is_near) {
            point.y = other.y - LABEL_SPACING.y;
        }
        self.labels.push(point);
        widgets::label(self.painter, point, Align2::CENTER_BOTTOM, text, color);
    }

    fn outline(&self, region: Region, stroke: Stroke) {
        let half = Vec3::new(CELL, 0.0, CELL) / 2.0;
        let (min, max) = (region.min.to_world(CELL) - half, region.max.to_world(CELL) + half);
        let corners = [min, min.with_x(max.x), max, min.with_z(max.z)];
        let points = corners.into_iter().filter_map(|corner| self.at(corner)).collect();
        self.painter.add(Shape::closed_line(points, stroke));
    }

    /// The start and the boss room are always named; so are the rooms of a map that have names.
    fn rooms(&mut self, level: &Level, all: bool) {
        let is_drawn = level.recipe().is_none();
        let others = level.rooms().iter().filter(|room| match room.role {
            RoomRole::Start | RoomRole::Boss => false,
            RoomRole::Treasure => all,
            _ => room.name().is_some() && (all || is_drawn) || room.details().is_pinned,
        });
        let named = level.start_room().into_iter().chain(level.boss_room()).chain(others);
        let seen =
            named.filter_map(|room| Some((room, self.above(room.center.to_world(CELL), 1.4)?)));
        for (room, point) in seen.take(MAX_MARKS).collect::<Vec<_>>() {
            let is_sealed = room.role == RoomRole::Boss && level.is_boss_sealed();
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

    fn markers(&mut self, level: &Level) {
        for marker in level.markers().iter().take(MAX_MARKS) {
            if let Some(point) = self.above(marker.cell.to_world(CELL), 0.1) {
                self.painter.circle_filled(point, 4.0, theme::MARKER);
                self.label(point - egui::vec2(0.0, 6.0), &marker.name, theme::MARKER);
            }
        }
    }

    /// Keys and their gates carry the same letter, for colour-blind users.
    fn locks(&mut self, level: &Level, links: bool) {
        let gates = level.gates().iter().filter(|gate| gate.is_first());
        let locked = gates.filter_map(|gate| Some((gate, gate.key?)));
        for (gate, id) in locked.take(MAX_MARKS / 2) {
            let (gate, color) = (gate.middle(CELL), theme::of_key(id));
            let key = level.keys().iter().find(|key| links && key.id == id);
            if let Some((from, to)) = key.and_then(|key| self.on_floor(key.cell)).zip(self.at(gate))
            {
                self.painter.line_segment([from, to], Stroke::new(2.0, color));
            }
            if let Some(point) = self.above(gate, 1.2) {
                self.label(point, id.label(), color);
            }
        }
        for key in level.keys().iter().take(MAX_MARKS / 4) {
            let color = theme::of_key(key.id);
            if let Some(point) = self.above(key.cell.to_world(CELL), 0.9) {
                let name =
                    level.key_name(key.id).map(|name| format!(": {name}")).unwrap_or_default();
                self.label(point, format!("Key {}{name}", key.id.label()), color);
            }
        }
    }

    /// Stairs are named or, where levels are pulled apart, joined by a line to the floor `below`.
    fn stairs(&mut self, level: &Level, below: Option<f32>, is_exploded: bool) {
        for flight in level.flights().iter().filter(|flight| flight.is_joined) {
            let middle = flight.landing.to_world(CELL).midpoint(flight.end().to_world(CELL));
            let foot = below.and_then(|floor| self.at(middle.with_y(floor - self.floor + CELL)));
            if let Some(ends) = self.at(middle).zip(foot).filter(|_| flight.slope == Slope::Down) {
                let stroke = Stroke::new(1.5, theme::ACCENT);
                self.painter.extend(Shape::dashed_line(&[ends.0, ends.1], stroke, 6.0, 5.0));
            }
            if let Some(point) = self.above(middle, 1.0).filter(|_| !is_exploded) {
                self.label(point, format!("Stairs {}", flight.slope), theme::TEXT);
            }
        }
    }

    fn notes(&mut self, level: &Level) {
        let seen = numbered(level).filter_map(|(number, note)| {
            Some((number, self.above(note.cell.to_world(CELL), 0.3)?))
        });
        for (number, point) in seen.take(MAX_MARKS).collect::<Vec<_>>() {
            self.label(point, number, theme::TEXT);
        }
    }

    /// An arrow from each floor cell to its wall, near the middle of the view.
    fn facings(&self, level: &Level) {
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
        for edge in level.wall_edges_in(Region::from(Cell::from_world(middle, CELL)).grown(40)) {
            let [left, right] = wall_ends(level, edge);
            if let (Some(from), Some(to)) =
                (self.on_floor(edge.cell), self.at(left.midpoint(right)))
            {
                self.painter.arrow(from, (to - from) * 0.9, Stroke::new(1.8, color(edge.facing)));
            }
        }
    }

    fn issues<'s>(&mut self, issues: impl Iterator<Item = &'s Issue>) {
        let seen = issues
            .filter_map(|issue| Some((issue, self.above(issue.place.cell.to_world(CELL), 0.6)?)));
        for (issue, point) in seen.take(MAX_MARKS).collect::<Vec<_>>() {
            self.outline(issue.place.cell.into(), Stroke::new(2.5, theme::BAD));
            self.label(point, "!", theme::BAD);
        }
    }
}

/// The feet of a wall's two ends, on the stage.
fn wall_ends(level: &Level, side: Side) -> [Vec3; 2] {
    level.wall_ends(side).map(|end| vec3(end.x - 0.5, 0.0, end.y - 0.5) * CELL)
}
