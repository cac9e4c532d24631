//! Floor plans for people: one level with its title, legend and notes, or many side by side.

mod cave;
mod colors;
mod design;
mod floor;
mod gates;
mod grid;
mod hatching;
mod labels;
mod legend;
mod relief;
mod walls;

use colors::{GRID, PAPER, black_or_white};
pub(super) use colors::{INK, WHITE, room_color};
use floor::Plan;
use glam::Vec2;
use image::RgbaImage;
use labels::draw_note_mark;
use legend::legend_of;

use super::battle::Scale;
use super::battle::scale::FEET_TO_A_SQUARE;
use super::{Options, Selection, numbers};
use crate::canvas::{Align, Canvas, Color, fitted, wrapped};
use crate::layout::{Level, Outline, Region};

/// Pixels to a cell, unless the picture would be too large.
const FULL_SCALE: f32 = 24.0;
const SCALE_FOR_NAMES: f32 = 36.0;
/// About the longest side of a PNG, in pixels.
const LONGEST_PNG: f32 = 4096.0;
const MARGIN: f32 = 24.0;
const TEXT: f32 = 14.0;
const LINE: f32 = 22.0;
/// Wide enough for most legends to take one line.
const MIN_WIDTH: f32 = 800.0;
/// Notes past this many lines are cut off, so that no file can make the picture endless.
const MAX_NOTE_LINES: usize = 200;

/// The region that a plan shows: the floor and its walls, without the rock beyond them.
pub(super) fn shown(level: &Level) -> Region {
    Region::around(level.floor_cells()).map_or(level.region(), |floor| floor.grown(1))
}

fn size_of(region: Region) -> Vec2 {
    Vec2::new(region.width() as f32, region.height() as f32)
}

/// The settings of a plan that depend on its medium.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    /// The most pixels across its map.
    longest: f32,
    paper: Color,
    has_notes: bool,
    is_black_and_white: bool,
}

impl Sheet {
    pub fn svg(options: &Options) -> Self {
        let is_black_and_white = options.black_and_white;
        Self { longest: f32::INFINITY, paper: PAPER, has_notes: true, is_black_and_white }
    }

    pub fn png(options: &Options) -> Self {
        Self { longest: LONGEST_PNG, ..Self::svg(options) }
    }

    /// For a PDF. The notes are in the key that follows, so the plan states its scale instead.
    pub fn print(options: &Options) -> Self {
        Self { paper: WHITE, has_notes: false, ..Self::svg(options) }
    }
}

/// One level with its title and legend, at the largest whole scale that fits the sheet.
pub(super) fn page(selection: Selection, sheet: Sheet) -> Canvas {
    let (level, level_number) = (selection.level(), selection.level_number());
    let layout = selection.layout;
    let region = layout.iter().map(shown).fold(shown(level), Region::union);
    let (title, Sheet { longest, is_black_and_white, .. }) = (selection.title(), sheet);
    let has_names = layout.iter().flat_map(|other| other.rooms()).any(|room| room.name().is_some());
    let max_scale = if has_names { SCALE_FOR_NAMES } else { FULL_SCALE };
    let scale = (longest / size_of(region).max_element()).floor().clamp(1.0, max_scale);
    let map = size_of(region) * scale;
    let width = map.x.max(MIN_WIDTH);
    let notes = if sheet.has_notes {
        note_lines(level, width - LINE)
    } else {
        let feet = FEET_TO_A_SQUARE * layout[0].squares_per_cell();
        vec![(None, format!("The lines of the grid are {feet} ft apart."))]
    };
    let top = MARGIN + if title.is_some() { 2.0 * LINE } else { 0.0 };
    let legend = top + map.y + MARGIN;
    let entries = legend_of(level, width, !is_black_and_white);
    let below = legend + entries.last().map_or(0.0, |(at, _)| at.y);
    let height = below + LINE * (notes.len() + usize::from(!notes.is_empty())) as f32 + MARGIN;
    let mut canvas = Canvas::new(Vec2::new(width + 2.0 * MARGIN, height).as_uvec2(), sheet.paper);

    let corner = Vec2::new(MARGIN + ((width - map.x) / 2.0).floor(), top);
    let outline = level.outline();
    Plan { level, outline, level_number, region, corner, scale, squares: 1, is_black_and_white }
        .draw(&mut canvas);
    if let Some(title) = &title {
        let at = Vec2::new(MARGIN + width / 2.0, MARGIN + LINE / 2.0);
        canvas.text(&fitted(title, LINE, width), at, LINE, Align::Center, INK);
    }
    for (at, entry) in entries {
        entry.draw(&mut canvas, Vec2::new(MARGIN, legend) + at);
    }
    for (row, (number, words)) in notes.iter().enumerate() {
        let at = Vec2::new(MARGIN, below + LINE * (row as f32 + 1.5));
        if let Some(number) = *number {
            draw_note_mark(&mut canvas, at + Vec2::X * 7.0, LINE, number);
        }
        canvas.text(words, at + Vec2::X * LINE, TEXT, Align::Left, INK);
    }
    recolored(canvas, is_black_and_white)
}

/// The [`shown`] part of one level, with no margin, ruled in squares of this `side`.
pub(super) fn bare(selection: Selection, side: f32, options: &Options) -> Canvas {
    let squares = selection.layout[0].squares_per_cell();
    let scale = side * squares as f32;
    let (level, level_number) = (selection.level(), selection.level_number());
    let (region, is_black_and_white) = (shown(level), options.black_and_white);
    let mut canvas = Canvas::new((size_of(region) * scale).as_uvec2(), WHITE);
    let (outline, corner) = (level.outline(), Vec2::ZERO);
    Plan { level, outline, level_number, region, corner, scale, squares, is_black_and_white }
        .draw(&mut canvas);
    recolored(canvas, is_black_and_white)
}

/// The picture of a battle map: the whole level with no lettering or, over a rendered image of it,
/// only its doors and windows.
pub(super) fn on_the_grid(
    (level, outline): (&Level, Outline),
    level_number: Option<usize>,
    scale: Scale,
    photograph: Option<RgbaImage>,
    options: &Options,
) -> Canvas {
    let (region, squares) = (level.region(), scale.squares_per_cell);
    let (corner, scale) = (Vec2::ZERO, scale.pixels_per_cell() as f32);
    let is_black_and_white = options.black_and_white && photograph.is_none();
    let plan =
        Plan { level, outline, level_number, region, corner, scale, squares, is_black_and_white };
    let mut canvas = Canvas::new((size_of(region) * scale).as_uvec2(), PAPER);
    let is_drawn = photograph.is_none();
    match photograph {
        Some(photograph) => canvas.image(Vec2::ZERO, photograph),
        None => plan.draw_floor(&mut canvas),
    }
    if options.grid {
        plan.draw_grid(&mut canvas, if is_drawn { GRID } else { INK });
    }
    if is_drawn {
        plan.draw_building(&mut canvas)
    } else {
        plan.draw_windows(&mut canvas)
    }
    plan.draw_gates(&mut canvas);
    recolored(canvas, is_black_and_white)
}

fn recolored(mut canvas: Canvas, is_black_and_white: bool) -> Canvas {
    if is_black_and_white {
        canvas.recolor(black_or_white);
    }
    canvas
}

/// The story, the notes and the names, wrapped to `width`. The first line of a note has its number.
fn note_lines(level: &Level, width: f32) -> Vec<(Option<u32>, String)> {
    let story = level.story().into_iter().flat_map(|story| wrapped(story, TEXT, width));
    let mut lines = Vec::from_iter(story.map(|line| (None, line)));
    let notes =
        numbers::of(level).into_iter().filter_map(|entry| Some((entry.number, entry.note?)));
    for (number, note) in notes.take(MAX_NOTE_LINES + 1) {
        let mut number = Some(number);
        lines
            .extend(wrapped(&note.text, TEXT, width).into_iter().map(|line| (number.take(), line)));
    }
    lines.extend(design::key_lines(level, width).into_iter().map(|line| (None, line)));
    if lines.len() > MAX_NOTE_LINES {
        lines.truncate(MAX_NOTE_LINES);
        lines.push((None, "…".to_owned()));
    }
    lines
}

/// A PNG of many levels in a grid, each above its label.
pub fn contact_sheet(levels: &[(String, Level)]) -> Vec<u8> {
    const GAP: f32 = 12.0;
    let columns = (levels.len() as f32).sqrt().ceil().max(1.0);
    let regions: Vec<_> = levels.iter().map(|(_, level)| shown(level)).collect();
    let cells = regions.iter().copied().map(size_of).fold(Vec2::ONE, Vec2::max);
    let scale = (LONGEST_PNG / columns).min(400.0) / cells.max_element();
    let scale = if scale > 1.0 { scale.floor() } else { scale };
    let map = (cells * scale).ceil();
    let tile = Vec2::new(map.x.max(200.0), map.y + LINE) + GAP;
    let grid = Vec2::new(columns, (levels.len() as f32 / columns).ceil());
    let mut canvas = Canvas::new((tile * grid + GAP).as_uvec2(), PAPER);
    for (index, (label, level)) in levels.iter().enumerate() {
        let place = Vec2::new(index as f32 % columns, (index as f32 / columns).floor());
        let top = GAP + tile * place + Vec2::X * ((tile.x - GAP) / 2.0).floor();
        let (region, size) = (regions[index], size_of(regions[index]) * scale);
        let corner = top + (Vec2::new(-size.x, map.y - size.y) / 2.0).floor();
        Plan {
            level,
            outline: level.outline(),
            level_number: None,
            region,
            corner,
            scale,
            squares: 1,
            is_black_and_white: false,
        }
        .draw(&mut canvas);
        let at = top + Vec2::Y * (map.y + LINE / 2.0);
        canvas.text(&fitted(label, TEXT, tile.x - GAP), at, TEXT, Align::Center, INK);
    }
    canvas.png()
}
