//! The legend of a plan, which explains its colours and symbols.

use glam::Vec2;

use super::colors::{EARTH, INK, RIPPLE, WATER, WINDOW, flight_color, gate_color, room_color};
use super::gates::{draw_bar, draw_key};
use super::relief::{ripple, shaded};
use super::{LINE, TEXT};
use crate::canvas::{Align, CHARACTER_WIDTH, Canvas, Color};
use crate::export::lines::windows;
use crate::layout::{GateKind, KeyId, Level, RoomRole, Slope};

pub(super) struct Entry {
    name: String,
    symbol: Symbol,
}

enum Symbol {
    Floor(Color),
    Water,
    Window,
    Gate(GateKind),
    Key(KeyId),
}

impl Entry {
    pub fn draw(&self, canvas: &mut Canvas, at: Vec2) {
        let mut swatch = |color, height: f32| {
            let (corner, size) = (at - Vec2::Y * height / 2.0, Vec2::new(TEXT, height));
            canvas.rect(corner, size, INK);
            canvas.rect(corner + 1.0, size - 2.0, color);
        };
        match self.symbol {
            Symbol::Floor(color) => swatch(color, TEXT),
            Symbol::Water => {
                swatch(WATER, TEXT);
                canvas.lines(ripple(at + Vec2::X * TEXT / 2.0, LINE), 0.8, RIPPLE);
            }
            Symbol::Window => swatch(WINDOW, 5.0),
            Symbol::Gate(kind) => {
                let (middle, size) = (at + Vec2::X * TEXT / 2.0, Vec2::new(18.0, 8.0));
                draw_bar(canvas, middle, size, 1.0, kind, gate_color(kind));
            }
            Symbol::Key(id) => draw_key(canvas, at + Vec2::X * 7.0, 18.0, id),
        }
        canvas.text(&self.name, at + Vec2::X * LINE, TEXT, Align::Left, INK);
    }
}

/// Each entry, and where it begins when they are set in lines of this `width`.
pub(super) fn legend_of(level: &Level, width: f32, has_color: bool) -> Vec<(Vec2, Entry)> {
    let mut next = Vec2::ZERO;
    let place = |entry: Entry| {
        let length = (LINE + (entry.name.len() + 2) as f32 * TEXT * CHARACTER_WIDTH).round();
        let at = if next.x + length > width { Vec2::Y * (next.y + LINE) } else { next };
        next = at + Vec2::X * length;
        (at, entry)
    };
    let is_useful = |entry: &Entry| has_color || !matches!(entry.symbol, Symbol::Floor(_));
    entries(level).into_iter().filter(is_useful).map(place).collect()
}

fn entries(level: &Level) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut add = |is_drawn: bool, name: &str, symbol| {
        entries.extend(is_drawn.then(|| Entry { name: name.into(), symbol }));
    };
    for role in [RoomRole::Start, RoomRole::Boss, RoomRole::Treasure] {
        let is_drawn = level.rooms().iter().any(|room| room.role == role);
        add(is_drawn, &role.to_string(), Symbol::Floor(room_color(role)));
    }
    for (kind, name) in [
        (GateKind::Door, "door"),
        (GateKind::Locked, "locked"),
        (GateKind::Portcullis, "portcullis"),
        (GateKind::Secret, "secret"),
        (GateKind::Boss, "boss gate"),
    ] {
        let is_drawn = level.gates().iter().any(|gate| gate.kind == kind);
        add(is_drawn, name, Symbol::Gate(kind));
    }
    add(windows(level).next().is_some(), "window", Symbol::Window);
    for slope in [Slope::Up, Slope::Down] {
        let is_drawn = level.flights().iter().any(|flight| flight.slope == slope);
        add(is_drawn, &format!("stairs {slope}"), Symbol::Floor(flight_color(slope)));
    }
    for (height, name) in [(1, "raised"), (-1, "sunken")] {
        let is_such = |cell| level.floor_height(cell).signum() == height;
        let color = shaded(room_color(RoomRole::Plain), height);
        add(level.has_relief() && level.floor_cells().any(is_such), name, Symbol::Floor(color));
    }
    add(level.has_cave(), "cave", Symbol::Floor(EARTH));
    add(!level.water().is_empty(), "water", Symbol::Water);
    if let Some(key) = level.keys().first() {
        add(true, "key", Symbol::Key(key.id));
    }
    entries
}
