//! The page that a game is run from: one level's title, hook and map, with its notes round it. The
//! players' handout is the same page, with less on it. Lengths are in points.

mod callouts;
mod columns;
mod entries;
pub(super) mod flow;
mod frame;

use entries::Entry;
use flow::{Block, Row};
use frame::{Frame, Heading};
use glam::{UVec2, Vec2};

use super::key::title_of;
use super::numbers::Numbers;
use super::plan::{DETAILED, Labels, Legend, Plan, black_and_white, size_of};
use super::{Format, Job, Pages, Selection};
use crate::canvas::Canvas;
use crate::layout::Region;

/// The most that a cell measures, however small the map is.
const LARGEST_CELL: f32 = 44.0;
/// The least that it measures on paper to make room for notes, and in a picture, which can grow.
const SMALLEST_ON_PAPER: f32 = 7.0;
const SMALLEST_IN_A_PICTURE: f32 = 9.0;
/// A map that is smaller than that by itself gives up this share of its size for its notes.
const GIVEN_UP: f32 = 0.15;
/// The grid is ruled in squares of five feet if those are this large, and otherwise in cells.
const SMALLEST_SQUARE: f32 = 10.0;
/// How many times its paper a picture may be across.
const ENLARGEMENTS: [f32; 5] = [1.0, 1.41, 2.0, 2.83, 4.0];
/// A level with more rooms than this has its notes only in the key.
const MAX_ENTRIES: usize = 1000;
/// How much a page may lose, in [worth](Arrangement::worth), to stand upright, and to have each note
/// beside its room.
const FOR_UPRIGHT: f32 = 0.04;
const FOR_CALLOUTS: f32 = 0.14;
/// The size of a PNG: so many pixels to a point, and about so many at most on a side.
const PIXELS_TO_A_POINT: f32 = 3.0;
const LONGEST_PNG: f32 = 4096.0;

/// Whether a page must keep to the size of its paper.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Medium {
    Paper,
    Picture,
}

/// One level's page.
pub(super) struct Page {
    pub canvas: Canvas,
    /// Whether its notes found no room on it.
    pub lacks_notes: bool,
    /// How many of its numbers found no room on its map.
    lacking_numbers: usize,
}

impl Page {
    /// The page for the first level of `selection`.
    pub fn of(selection: Selection, numbers: &Numbers, job: Job, medium: Medium) -> Self {
        let (layout, level, index) =
            (selection.layout, selection.level(), selection.level_number().unwrap_or(0));
        let (things, paper) = (job.furniture(selection), job.options.paper.size());
        let plan = Plan { things: &things, ..Plan::new(level, Vec2::ZERO, 1.0) };
        let is_listed = numbers.on(index).len() <= MAX_ENTRIES;
        let mut entries = if is_listed {
            entries::of(layout, index, numbers, &things, job.kit)
        } else {
            Vec::new()
        };
        let hook = level.story().filter(|story| Heading::has_room_for(story, paper.x as f32));
        entries.splice(..0, level.story().filter(|_| hook.is_none()).map(Entry::of_story));
        let own_title = level.title().filter(|_| index > 0).map(|title| format!(": {title}"));
        let subtitle = selection
            .level_number()
            .map(|number| format!("Level {number}{}", own_title.unwrap_or_default()));
        let (heading, legend) =
            (Heading { title: title_of(layout), subtitle, hook }, Legend::of(&plan));

        let (frame, page) =
            best(&plan, &entries, (paper, medium), |paper| Frame::new(paper, &heading, &legend));
        let (scale, corner, squares) = (page.scale, page.corner, layout[0].squares_per_cell());
        let ruled = if scale >= SMALLEST_SQUARE * squares as f32 {
            squares
        } else {
            u32::from(scale >= DETAILED)
        };
        let plan = Plan { scale, corner, squares: ruled, ..plan };
        let mut canvas = frame.draw(&plan, squares);
        plan.draw(&mut canvas);
        page.rows.iter().for_each(|row| row.draw(&mut canvas, &page.blocks));
        let taken = page.rows.iter().map(|row| row.bounds(&page.blocks)).chain(frame.outside());
        let lacking_numbers = Labels::new(plan, taken).draw(&mut canvas, numbers, index);
        if job.options.black_and_white {
            canvas.recolor(black_and_white);
        }
        Self {
            canvas,
            lacks_notes: !is_listed || page.blocks.len() < entries.len(),
            lacking_numbers,
        }
    }

    /// The page of a PNG or an SVG.
    pub fn picture(selection: Selection, job: Job) -> Self {
        Self::of(selection, &Numbers::of(selection.layout), job, Medium::Picture)
    }

    pub fn png(&self) -> Vec<u8> {
        self.canvas
            .enlarged_png(PIXELS_TO_A_POINT.min(LONGEST_PNG / self.canvas.size().max_element()))
    }
}

/// Says what the pages of `levels` will have no room for.
pub(super) fn warnings<'a>(levels: impl Iterator<Item = Selection<'a>>, job: Job) -> Vec<String> {
    let (mut numbers, mut warnings) = (None, Vec::new());
    let medium = if job.format == Format::Pdf { Medium::Paper } else { Medium::Picture };
    for level in levels {
        let on =
            level.level_number().map(|number| format!(" of level {number}")).unwrap_or_default();
        if level.level().rooms().len() > MAX_ENTRIES {
            warnings.push(format!(
                "the map{on} has too many rooms for its page to describe; the key has them all"
            ));
            continue;
        }
        let page =
            Page::of(level, numbers.get_or_insert_with(|| Numbers::of(level.layout)), job, medium);
        if page.lacks_notes && job.options.pages != Pages::Key {
            let is_added = medium == Medium::Paper && job.options.pages == Pages::Usual;
            let remedy =
                if is_added { "so the long key follows it" } else { "and are left to the key" };
            warnings.push(format!("the notes{on} do not fit round the map, {remedy}"));
        }
        if page.lacking_numbers > 0 {
            let count = page.lacking_numbers;
            warnings.push(format!(
                "the map{on} is too small for {count} of its numbers; use larger paper, or SVG"
            ));
        }
    }
    warnings
}

/// Where the map and the notes of a page are.
struct Arrangement {
    scale: f32,
    /// The map's top left.
    corner: Vec2,
    /// The size of the notes' text.
    size: f32,
    blocks: Vec<Block>,
    rows: Vec<Row>,
}

impl Arrangement {
    /// The map by itself, as large as it can be.
    fn alone(frame: &Frame, region: Region) -> Self {
        let scale = (frame.body_size() / size_of(region)).min_element().min(LARGEST_CELL);
        let corner = frame.body[0] + (frame.body_size() - size_of(region) * scale) / 2.0;
        Self { scale, corner, size: 1.0, blocks: Vec::new(), rows: Vec::new() }
    }

    /// How good a page is. A larger map and larger text count alike.
    fn worth(scale: f32, size: f32) -> f32 {
        scale * size
    }

    fn own_worth(&self) -> f32 {
        Self::worth(self.scale, self.size)
    }
}

fn blocks_of(entries: &[Entry], size: f32, width: f32) -> Vec<Block> {
    let digits = entries.iter().map(Entry::digits).max().unwrap_or(1);
    entries.iter().map(|entry| entry.block(size, width, digits)).collect()
}

/// The smallest sheet that holds the map and all its notes, turned the way that suits them. If none
/// does, the map has the largest to itself.
fn best<'a>(
    plan: &Plan,
    entries: &[Entry],
    (paper, medium): (UVec2, Medium),
    frame_of: impl Fn(UVec2) -> Frame<'a>,
) -> (Frame<'a>, Arrangement) {
    let (region, skyline) = (plan.region, columns::Skyline::of(plan.level, plan.region));
    let with_notes = |frame: &Frame| {
        let alone = Arrangement::alone(frame, region);
        let smallest = match medium {
            Medium::Paper => SMALLEST_ON_PAPER.min(alone.scale * (1.0 - GIVEN_UP)).max(DETAILED),
            Medium::Picture => SMALLEST_IN_A_PICTURE,
        };
        if entries.is_empty() {
            return Some((alone, 1.0)).filter(|(alone, _)| alone.scale >= smallest);
        }
        let in_columns = columns::arrange(frame, (region, &skyline), entries, smallest)?;
        let least = in_columns.own_worth() * (1.0 - FOR_CALLOUTS);
        let beside = callouts::arrange(frame, plan.level, region, entries, least);
        Some(beside.map_or((in_columns, 1.0), |beside| (beside, 1.0 / (1.0 - FOR_CALLOUTS))))
    };
    let turned_best = |times: f32, arrange: &dyn Fn(&Frame) -> Option<(Arrangement, f32)>| {
        let upright = (paper.as_vec2() * times).as_uvec2();
        let ways = [(upright, 1.0), (UVec2::new(upright.y, upright.x), 1.0 - FOR_UPRIGHT)];
        let pages = ways.into_iter().filter_map(|(paper, liking)| {
            let frame = frame_of(paper);
            arrange(&frame).map(|(page, bonus)| (page.own_worth() * liking * bonus, frame, page))
        });
        pages.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, frame, page)| (frame, page))
    };
    let sizes = if medium == Medium::Paper { &ENLARGEMENTS[..1] } else { &ENLARGEMENTS[..] };
    let found = sizes.iter().find_map(|&times| turned_best(times, &with_notes));
    let bare = || {
        turned_best(sizes[sizes.len() - 1], &|frame| Some((Arrangement::alone(frame, region), 1.0)))
    };
    found.or_else(bare).expect("a map by itself always fits")
}
