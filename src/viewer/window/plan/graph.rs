//! The designer's view of a plan: its links as a graph, the names of its rooms, and its markers.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Shape, Stroke, vec2};
use undercroft::layout::{Cell, GateKind, Level, Link, Place};
use undercroft::plugin::DungeonMarker;

use super::sheet::{Placement, ROCK};
use crate::viewer::window::panel::theme;

const PLAIN_LINK: Color32 = Color32::from_rgb(40, 70, 150);
/// In pixels: the radius of a room's dot, and the length of an arrowhead.
const DOT: f32 = 5.0;
const ARROW: f32 = 11.0;

/// The links that have a room on `level`. A line to another level is dotted, and a secret one dashed.
pub fn draw(painter: &Painter, placement: Placement, links: &[Link], level: usize) {
    let middle = |place: &Place| placement.rect_of(place.cell.into()).center();
    let links = links.iter().filter(|link| link.rooms.iter().any(|room| room.level == level));
    for link in links.clone() {
        let is_telling = |kind, has_key: bool| kind != GateKind::Door || has_key;
        let gate = link.gates.iter().find(|gate| is_telling(gate.kind, gate.key.is_some()));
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
    for marker in all.filter(|it| painter.clip_rect().intersects(rect(it.cell))) {
        let at = rect(marker.cell).center();
        painter.circle(at, 4.0, theme::MARKER, Stroke::new(1.0, ROCK));
        painter.text(
            at + vec2(0.0, 5.0),
            Align2::CENTER_TOP,
            &marker.name,
            FontId::proportional(11.0),
            ROCK,
        );
    }
}

pub fn names(painter: &Painter, placement: Placement, layout: &Level) {
    if !placement.has_room_for_letters() {
        return;
    }
    let rect = |cell: Cell| placement.rect_of(cell.into());
    for (room, name) in layout.rooms().iter().filter_map(|room| Some((room, room.name()?))) {
        if painter.clip_rect().intersects(rect(room.center)) {
            theme::plate(
                painter,
                rect(room.center).center_bottom(),
                Align2::CENTER_TOP,
                name,
                theme::TEXT,
            );
        }
    }
}
