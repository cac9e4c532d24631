//! Draws what a designer added on a plan: markers, props and purposes.

use glam::Vec2;

use super::TEXT;
use super::colors::{LABEL, MARKER, PROP};
use super::floor::{Plan, direction};
use crate::canvas::{Align, Canvas, fitted, wrapped};
use crate::export::numbers::{self, Numbered};
use crate::layout::{Facing, Level, Prop};
use crate::terms::Tag;

/// The height of a marker's letters, in cells.
const MARKER_SIZE: f32 = 0.26;
/// The side of a prop whose size is not known, in cells.
const USUAL_PROP: f32 = 0.45;

impl Plan<'_> {
    pub(super) fn draw_props_and_markers(&self, canvas: &mut Canvas) {
        let stands = |prop: &&Prop| prop.lift == 0 && Tag::named(&prop.tag) != Some(Tag::Hanging);
        for prop in self.level.props().iter().filter(stands) {
            let at = self.center(prop.cell)
                + Vec2::from(prop.offset.map(f32::from)) / Prop::UNIT * self.scale;
            let size = prop.size.map_or(Vec2::splat(USUAL_PROP), |[x, _, z]| {
                Vec2::new(x.into(), z.into()) / Prop::UNIT
            });
            let turn = Vec2::from_angle(-f32::from(prop.degrees).to_radians());
            for (inset, color) in [(0.0, LABEL), (self.pen(), PROP)] {
                let half = size * self.scale / 2.0 - inset;
                let corners = Facing::ALL
                    .map(|facing| (direction(facing) + direction(facing.right())) * half);
                canvas.polygon(corners.map(|corner| at + turn.rotate(corner)), color);
            }
        }
        let entrance = self.level.entrance();
        let others =
            Vec::from_iter(self.level.markers().iter().filter(|marker| !marker.is_at(entrance)));
        for markers in others.chunk_by(|a, b| a.cell == b.cell) {
            let (at, size) = (self.center(markers[0].cell), MARKER_SIZE * self.scale);
            canvas.disc(at - Vec2::Y * size / 2.0, 0.14 * self.scale, MARKER);
            let names =
                Vec::from_iter(markers.iter().map(|marker| marker.name.as_str())).join(", ");
            let names = fitted(&names, size, 1.5 * self.scale);
            canvas.text(&names, at + Vec2::Y * size, size, Align::Center, LABEL);
        }
    }
}

/// The caption for what does not fit on the plan: rooms' purposes and kits, and keys' names.
pub(super) fn key_lines(level: &Level, width: f32) -> Vec<String> {
    let rooms = numbers::of(level).into_iter().filter_map(|Numbered { number, room, .. }| {
        let room = room?;
        let details = room.details();
        let purpose =
            details.purpose.clone().filter(|purpose| Some(purpose) != details.name.as_ref());
        let kit = details.kit.iter().map(|kit| format!("{kit} kit"));
        let about = Vec::from_iter(purpose.into_iter().chain(kit));
        let name = room.name().map_or_else(|| format!("room {number}"), str::to_owned);
        (!about.is_empty()).then(|| format!("{name}: {}", about.join(", ")))
    });
    let keys =
        level.design.key_names.iter().map(|(id, name)| format!("key {}: {name}", id.label()));
    let entries = Vec::from_iter(keys.chain(rooms));
    if entries.is_empty() { Vec::new() } else { wrapped(&entries.join(" · "), TEXT, width) }
}
