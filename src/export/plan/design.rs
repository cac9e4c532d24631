//! What a designer added, on a plan: names, markers, props and the arrows of one-way gates.

use glam::Vec2;

use super::floor::{LABEL, Plan, direction, room_number};
use super::{INK, TEXT};
use crate::canvas::{Align, Canvas, Color, fitted, wrapped};
use crate::layout::{Facing, Layout, Prop, Region, Room};
use crate::terms::Tag;

const PROP: Color = [206, 190, 164];
const MARKER: Color = [32, 132, 124];

/// The height of a name's letters, and of a marker's, in cells.
const NAME_SIZE: f32 = 0.36;
const MARKER_SIZE: f32 = 0.26;
/// The side of a prop whose size is not known, in cells.
const USUAL_PROP: f32 = 0.45;
const MOST_NAME_LINES: usize = 2;

impl Plan<'_> {
    /// Writes a room's name under its number, which is `at`.
    pub(super) fn draw_name(&self, canvas: &mut Canvas, room: &Room, at: Vec2) {
        let Some((name, bounds)) = room.name().zip(Region::around(room.cells.iter().copied()))
        else {
            return;
        };
        let (size, width) = (NAME_SIZE * self.scale, (bounds.width() as f32 - 0.3) * self.scale);
        let mut lines = wrapped(name, size, width);
        if lines.len() > MOST_NAME_LINES {
            lines = vec![fitted(name, size, width)];
        }
        let middle = self.center(bounds.min).midpoint(self.center(bounds.max)).x;
        for (row, line) in lines.iter().enumerate() {
            let below = 0.62 * self.scale + row as f32 * size;
            canvas.text(line, Vec2::new(middle, at.y + below), size, Align::Center, INK);
        }
    }

    pub(super) fn draw_props_and_markers(&self, canvas: &mut Canvas) {
        let stands = |prop: &&Prop| prop.lift == 0 && Tag::named(&prop.tag) != Some(Tag::Hanging);
        for prop in self.layout.props().iter().filter(stands) {
            let at = self.center(prop.cell)
                + Vec2::from(prop.offset.map(f32::from)) / Prop::UNIT * self.scale;
            let size = prop.size.map_or(Vec2::splat(USUAL_PROP), |[x, _, z]| {
                Vec2::new(x.into(), z.into()) / Prop::UNIT
            });
            let turn = Vec2::from_angle(-f32::from(prop.degrees).to_radians());
            let corners = Facing::ALL
                .map(|it| (direction(it) + direction(it.right())) * size * self.scale / 2.0);
            canvas.polygon(corners.map(|corner| at + turn.rotate(corner)), PROP);
        }
        for markers in self.layout.markers().chunk_by(|a, b| a.cell == b.cell) {
            let (at, size) = (self.center(markers[0].cell), MARKER_SIZE * self.scale);
            canvas.disc(at - Vec2::Y * size / 2.0, 0.14 * self.scale, MARKER);
            let names = Vec::from_iter(markers.iter().map(|it| it.name.as_str())).join(", ");
            canvas.text(
                &fitted(&names, size, 1.5 * self.scale),
                at + Vec2::Y * size,
                size,
                Align::Center,
                LABEL,
            );
        }
    }

    /// The arrowhead beyond a one-way gate, whose middle is `at`.
    pub(super) fn draw_arrow(&self, canvas: &mut Canvas, at: Vec2, facing: Facing) {
        let [ahead, aside] = [facing, facing.right()].map(|it| direction(it) * self.scale);
        let foot = at + ahead * 0.24;
        canvas.polygon([foot - aside * 0.2, foot + ahead * 0.26, foot + aside * 0.2], INK);
    }
}

/// What the plan has no space for: the purposes and kits of rooms, and the names of keys.
pub(super) fn key_lines(layout: &Layout, width: f32) -> Vec<String> {
    let rooms = layout.rooms().iter().filter_map(|room| {
        let details = room.details();
        let purpose = details.purpose.clone().filter(|it| Some(it) != details.name.as_ref());
        let about = Vec::from_iter(
            purpose.into_iter().chain(details.kit.iter().map(|it| format!("{it} kit"))),
        );
        let name = room.name().map_or_else(|| format!("room {}", room_number(room)), str::to_owned);
        (!about.is_empty()).then(|| format!("{name}: {}", about.join(", ")))
    });
    let keys =
        layout.design.key_names.iter().map(|(id, name)| format!("key {}: {name}", id.label()));
    let entries = Vec::from_iter(keys.chain(rooms));
    if entries.is_empty() { Vec::new() } else { wrapped(&entries.join(" · "), TEXT, width) }
}
