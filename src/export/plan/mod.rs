//! Plans for people to read: one layout with its title, legend and notes, or many side by side.

mod floor;

use floor::{Plan, WINDOW, draw_key, draw_note_mark, gate_color, note_numbers, room_color};
use glam::Vec2;

use crate::canvas::{Align, CHARACTER_WIDTH, Canvas, Color, fitted, wrapped};
use crate::layout::{GateKind, Layout, PartitionKind, Region, RoomRole};

const PAPER: Color = [236, 230, 216];
const INK: Color = [44, 40, 42];

/// Pixels to a cell, unless the picture would be too large.
const FULL_SCALE: f32 = 24.0;
/// About the longest side of a PNG, in pixels.
pub(super) const LONGEST_PNG: f32 = 4096.0;
const MARGIN: f32 = 24.0;
const TEXT: f32 = 14.0;
const LINE: f32 = 22.0;
/// Wide enough for the whole legend.
const LEAST_WIDTH: f32 = 800.0;
/// Notes past this many lines are cut off, so that no file can make the picture endless.
const MOST_NOTE_LINES: usize = 200;

/// The floor and its walls, without the rock that lies beyond them.
fn shown(layout: &Layout) -> Region {
    Region::around(layout.floor_cells()).map_or(layout.region(), |floor| floor.grown(1))
}

fn size_of(region: Region) -> Vec2 {
    Vec2::new(region.width() as f32, region.height() as f32)
}

/// One layout, at the largest whole scale at which it is at most `longest` pixels across.
pub(super) fn page(layout: &Layout, longest: f32) -> Canvas {
    let region = shown(layout);
    let scale = (longest / size_of(region).max_element()).floor().clamp(1.0, FULL_SCALE);
    let map = size_of(region) * scale;
    let width = map.x.max(LEAST_WIDTH);
    let notes = note_lines(layout, width - LINE);
    let top = MARGIN + if layout.title().is_some() { 2.0 * LINE } else { 0.0 };
    let legend = top + map.y + MARGIN;
    let height = legend + LINE * (notes.len() + usize::from(!notes.is_empty())) as f32 + MARGIN;
    let mut canvas = Canvas::new(Vec2::new(width + 2.0 * MARGIN, height).as_uvec2(), PAPER);

    let corner = Vec2::new(MARGIN + ((width - map.x) / 2.0).floor(), top);
    Plan { layout, region, corner, scale }.draw(&mut canvas);
    if let Some(title) = layout.title() {
        let at = Vec2::new(MARGIN + width / 2.0, MARGIN + LINE / 2.0);
        canvas.text(&fitted(title, LINE, width), at, LINE, Align::Center, INK);
    }
    draw_legend(&mut canvas, layout, Vec2::new(MARGIN, legend));
    for (row, (number, words)) in notes.iter().enumerate() {
        let at = Vec2::new(MARGIN, legend + LINE * (row as f32 + 1.5));
        number.inspect(|&number| draw_note_mark(&mut canvas, at + Vec2::X * 7.0, LINE, number));
        canvas.text(words, at + Vec2::X * LINE, TEXT, Align::Left, INK);
    }
    canvas
}

/// Explains the colours that this layout uses, in one line.
fn draw_legend(canvas: &mut Canvas, layout: &Layout, mut at: Vec2) {
    let roles = [RoomRole::Start, RoomRole::Boss, RoomRole::Treasure].into_iter();
    let rooms = roles
        .filter(|&role| layout.rooms().iter().any(|room| room.role == role))
        .map(|role| (role.to_string(), room_color(role), TEXT));
    let kinds = [
        (GateKind::Door, "door"),
        (GateKind::Locked, "locked"),
        (GateKind::Secret, "secret"),
        (GateKind::Boss, "boss gate"),
    ];
    // A locked gate with a key has the key's colour instead.
    let is_drawn = |kind| {
        layout.gates().iter().any(|g| g.kind == kind && (g.key.is_none() || kind == GateKind::Boss))
    };
    let gates = kinds.into_iter().filter(|&(kind, _)| is_drawn(kind));
    let gates = gates.map(|(kind, name)| (name.to_owned(), gate_color(kind), TEXT / 2.0));
    let has_windows = layout.partitions().any(|it| it.kind == PartitionKind::Window);
    let windows = has_windows.then(|| ("window".to_owned(), WINDOW, TEXT / 2.0));
    for (name, color, height) in rooms.chain(gates).chain(windows) {
        let (corner, size) = (at - Vec2::Y * height / 2.0, Vec2::new(TEXT, height));
        canvas.rect(corner, size, INK);
        canvas.rect(corner + 1.0, size - 2.0, color);
        canvas.text(&name, at + Vec2::X * LINE, TEXT, Align::Left, INK);
        at.x += (LINE + (name.len() + 2) as f32 * TEXT * CHARACTER_WIDTH).round();
    }
    if let Some(key) = layout.keys().first() {
        draw_key(canvas, at + Vec2::X * 7.0, 18.0, key.id);
        canvas.text("key", at + Vec2::X * (LINE + 2.0), TEXT, Align::Left, INK);
    }
}

/// The notes, wrapped to `width`. The first line of each has its number.
fn note_lines(layout: &Layout, width: f32) -> Vec<(Option<u32>, String)> {
    let mut lines = Vec::new();
    for (number, note) in note_numbers(layout).take(MOST_NOTE_LINES + 1) {
        let mut number = Some(number);
        lines
            .extend(wrapped(&note.text, TEXT, width).into_iter().map(|line| (number.take(), line)));
    }
    if lines.len() > MOST_NOTE_LINES {
        lines.truncate(MOST_NOTE_LINES);
        lines.push((None, "…".to_owned()));
    }
    lines
}

/// A PNG of many layouts in a grid, each above its label.
pub fn contact_sheet(layouts: &[(String, Layout)]) -> Vec<u8> {
    const GAP: f32 = 12.0;
    let columns = (layouts.len() as f32).sqrt().ceil().max(1.0);
    let regions: Vec<_> = layouts.iter().map(|(_, layout)| shown(layout)).collect();
    let cells = regions.iter().copied().map(size_of).fold(Vec2::ONE, Vec2::max);
    let scale = (LONGEST_PNG / columns).min(400.0) / cells.max_element();
    let scale = if scale > 1.0 { scale.floor() } else { scale };
    let map = (cells * scale).ceil();
    let tile = Vec2::new(map.x.max(200.0), map.y + LINE) + GAP;
    let grid = Vec2::new(columns, (layouts.len() as f32 / columns).ceil());
    let mut canvas = Canvas::new((tile * grid + GAP).as_uvec2(), PAPER);
    for (index, (label, layout)) in layouts.iter().enumerate() {
        let place = Vec2::new(index as f32 % columns, (index as f32 / columns).floor());
        let top = GAP + tile * place + Vec2::X * ((tile.x - GAP) / 2.0).floor();
        let (region, size) = (regions[index], size_of(regions[index]) * scale);
        let corner = top + (Vec2::new(-size.x, map.y - size.y) / 2.0).floor();
        Plan { layout, region, corner, scale }.draw(&mut canvas);
        let at = top + Vec2::Y * (map.y + LINE / 2.0);
        canvas.text(&fitted(label, TEXT, tile.x - GAP), at, TEXT, Align::Center, INK);
    }
    canvas.png()
}
