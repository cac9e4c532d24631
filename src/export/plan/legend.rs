//! The legend of a plan, which explains the symbols that it has.

use glam::Vec2;

use super::colors::{INK, RED, RIPPLE, WATER};
use super::gates::{Opening, draw_arrow, draw_gate, draw_window};
use super::marks::{SIGNED, draw_key, draw_marker};
use super::symbols::draw_thing;
use super::{Plan, relief, water};
use crate::canvas::{Align, Canvas, Line, Path, Pen, Style};
use crate::export::furniture::{Kind, Symbol, Thing};
use crate::export::lines::windows;
use crate::layout::{GateKind, KeyId};

// Lengths are in points.
const TEXT: f32 = 7.5;
const ROW: f32 = 12.0;
const UNIT: f32 = 7.5;
const SIGN_WIDTH: f32 = 13.0;
const GAP: f32 = 3.0;
const BETWEEN: f32 = 9.0;

/// The furniture whose symbols are not plain pictures: its tag, its name and its proportions.
const FURNITURE: [(&str, &str, [f32; 2]); 12] = [
    ("pillar", "pillar", [2.6, 2.6]),
    ("statue", "statue", [3.6, 3.6]),
    ("altar", "altar", [5.0, 3.0]),
    ("throne", "throne", [3.8, 3.8]),
    ("tomb", "tomb", [5.5, 2.8]),
    ("well", "well", [3.6, 3.6]),
    ("fountain", "fountain", [3.8, 3.8]),
    ("hearth", "hearth", [4.5, 2.8]),
    ("brazier", "fire", [2.6, 2.6]),
    ("cage", "cage", [3.6, 3.6]),
    ("shelf", "shelves", [5.0, 1.8]),
    ("chest", "chest", [3.4, 2.3]),
];

#[derive(Clone, Copy)]
enum Sign {
    Entrance,
    Gate(GateKind),
    OneWay,
    Window,
    Stairs,
    Water,
    Key(KeyId),
    Marker(&'static str),
    Thing(&'static Kind, Vec2),
}

pub(in crate::export) struct Legend(Vec<(Sign, Line)>);

impl Legend {
    pub fn of(plan: &Plan) -> Self {
        let (level, mut entries) = (plan.level, Vec::new());
        let mut add = |is_drawn: bool, name: &str, sign| {
            entries.extend(is_drawn.then(|| (sign, Line::new(name, Style::Regular, TEXT))));
        };
        add(
            level.entrance().is_some() || plan.stairs_in().next().is_some(),
            "way in",
            Sign::Entrance,
        );
        for (kind, name) in [
            (GateKind::Door, "door"),
            (GateKind::Locked, "locked"),
            (GateKind::Portcullis, "portcullis"),
            (GateKind::Secret, "secret door"),
            (GateKind::Boss, "boss gate"),
        ] {
            let mut kinds = level
                .gates()
                .iter()
                .map(|gate| if gate.is_secret() { GateKind::Secret } else { gate.kind });
            add(kinds.any(|own| own == kind), name, Sign::Gate(kind));
        }
        add(level.gates().iter().any(|gate| gate.is_one_way), "one way", Sign::OneWay);
        add(windows(level).next().is_some(), "window", Sign::Window);
        add(!level.flights().is_empty(), "stairs, narrowing downward", Sign::Stairs);
        add(!level.water().is_empty(), "water", Sign::Water);
        if let Some(key) = level.keys().first() {
            add(true, "key", Sign::Key(key.id));
        }
        for name in SIGNED {
            add(level.markers().iter().any(|marker| marker.name == name), name, Sign::Marker(name));
        }
        let has = |symbol: Symbol| plan.things.iter().any(|thing| thing.kind.symbol == symbol);
        for (tag, name, half) in FURNITURE {
            if let Some(kind) = Kind::tagged(tag) {
                add(has(kind.symbol), name, Sign::Thing(kind, half.into()));
            }
        }
        Self(entries)
    }

    /// Where each entry begins, when they are set in rows of this `width`.
    fn places(&self, width: f32) -> impl Iterator<Item = Vec2> {
        self.0.iter().scan(Vec2::Y * ROW / 2.0, move |next, (_, line)| {
            let length = SIGN_WIDTH + GAP + line.width;
            let at = if next.x + length > width { Vec2::Y * (next.y + ROW) } else { *next };
            *next = at + Vec2::X * (length + BETWEEN);
            Some(at)
        })
    }

    pub fn height(&self, width: f32) -> f32 {
        self.places(width).last().map_or(0.0, |last| last.y + ROW / 2.0)
    }

    pub fn draw(&self, canvas: &mut Canvas, corner: Vec2, width: f32) {
        for ((sign, line), at) in self.0.iter().zip(self.places(width)) {
            sign.draw(canvas, corner + at + Vec2::X * SIGN_WIDTH / 2.0);
            canvas.write(
                line.clone(),
                corner + at + Vec2::X * (SIGN_WIDTH + GAP),
                Align::Left,
                INK,
            );
        }
    }
}

impl Sign {
    fn draw(self, canvas: &mut Canvas, middle: Vec2) {
        let reach = |half: f32| [middle - Vec2::X * half, middle + Vec2::X * half];
        let (gap, fine) = (Opening::between(reach(SIGN_WIDTH / 2.0 - 0.5)), super::FINE * UNIT);
        match self {
            Self::Entrance => draw_arrow(canvas, reach(5.5), RED),
            Self::OneWay => draw_arrow(canvas, reach(4.0), INK),
            Self::Gate(kind) => draw_gate(canvas, gap, 2.0, UNIT, (kind, None)),
            Self::Window => draw_window(canvas, gap, UNIT),
            Self::Stairs => canvas
                .stroke(relief::treads(reach(6.0), Vec2::Y * 4.5, 6), Pen::new(1.5 * fine, INK)),
            Self::Water => {
                canvas.outlined(
                    Path::oval(middle, Vec2::X * 6.0, Vec2::Y * 3.8),
                    WATER,
                    Pen::new(fine, RIPPLE),
                );
                canvas.stroke(water::ripple(middle, UNIT), Pen::new(fine, RIPPLE));
            }
            Self::Key(id) => draw_key(canvas, middle, 5.0, id),
            Self::Marker(name) => draw_marker(canvas, middle, 3.0, name),
            Self::Thing(kind, half) => {
                draw_thing(
                    canvas,
                    Thing { kind, middle, right: Vec2::X * half.x, front: Vec2::Y * half.y },
                    UNIT,
                );
            }
        }
    }
}
