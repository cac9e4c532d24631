//! Draws the room graph, the room names and the markers on the 2D plan.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Shape, Stroke, vec2};
use undercroft::layout::{Cell, GateKind, Level, Link, Place};
use undercroft::plugin::DungeonMarker;

use super::draw::{Placement, ROCK};
use crate::viewer::window::{theme, widgets};

const PLAIN_LINK: Color32 = Color32::from_rgb(40, 70, 150);
/// In pixels: the radius of a room's dot, and the length of an arrowhead.
const DOT: f32 = 5.0;
const ARROW: f32 = 11.0;

/// The links that have a room on `level`. A line to another level is dotted, and a secret one dashed.
pub fn draw(painter: &Painter, placement: Placement, links: &[Link], level: usize) {
    let middle = |place: &Place| placement.center_of(place.cell);
    let links = links.iter().filter(|link| link.rooms.iter().any(|room| room.level == level));
    for link in links.clone() {
        let gate = link.gates.iter().find(|gate| gate.kind != GateKind::Door || gate.key.is_some());
        let color = gate.map_or(PLAIN_LINK, theme::of_gate);
        for other in &link.rooms[1..] {
            let ends = [middle(&link.rooms[0]), middle(other)];
            if [&link.rooms[0], other].iter().any(|room| room.level != level) {
                painter.extend(Shape::dotted_line(&ends, color, 7.0, 2.0));
            } else if link.gates.iter().any(|gate| gate.kind == GateKind::Secret) {
                painter.extend(Shape::dashed_line(&ends, Stroke::new(3.0, color), 7.0, 5.0));
            } else {
                painter.line_segment(ends, Stroke::new(5.0, ROCK.gamma_multiply(0.6)));
                painter.line_segment(ends, Stroke::new(3.0, color));
            }
            if link.gates.iter().any(|gate| gate.is_one_way) {
                let (at, ahead) =
                    (ends[0].lerp(ends[1], 0.65), (ends[1] - ends[0]).normalized() * ARROW);
                let corners = vec![at + ahead, at - ahead.rot90() * 0.7, at + ahead.rot90() * 0.7];
                painter.add(Shape::convex_polygon(corners, color, Stroke::new(1.0, ROCK)));
            }
        }
    }
    for room in links.flat_map(|link| &link.rooms) {
        let fill = if room.level == level { Color32::WHITE } else { Color32::TRANSPARENT };
        painter.circle(middle(room), DOT, fill, Stroke::new(2.0, PLAIN_LINK));
    }
}

pub fn markers<'a>(
    painter: &Painter,
    placement: Placement,
    all: impl Iterator<Item = &'a DungeonMarker>,
) {
    if !placement.has_room_for_letters() {
        return;
    }
    let rect = |cell: Cell| placement.rect_of(cell.into());
    for marker in all.filter(|marker| painter.clip_rect().intersects(rect(marker.cell))) {
        let at = rect(marker.cell).center();
        painter.circle(at, 4.0, theme::MARKER, Stroke::new(1.0, ROCK));
        let font = FontId::proportional(11.0);
        painter.text(at + vec2(0.0, 5.0), Align2::CENTER_TOP, &marker.name, font, ROCK);
    }
}

pub fn names(painter: &Painter, placement: Placement, level: &Level) {
    if !placement.has_room_for_letters() {
        return;
    }
    for (room, name) in level.rooms().iter().filter_map(|room| Some((room, room.name()?))) {
        let rect = placement.rect_of(room.center.into());
        if painter.clip_rect().intersects(rect) {
            widgets::label(painter, rect.center_bottom(), Align2::CENTER_TOP, name, theme::TEXT);
        }
    }
}
