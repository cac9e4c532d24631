//! What surrounds the map and its notes: a border, the title and the hook above, and the legend, the
//! scale and the compass below. Lengths are in points.

use glam::{UVec2, Vec2};

use super::flow::LEADING;
use crate::canvas::{Align, Canvas, Line, Path, Pen, Style, Words};
use crate::export::battle::scale::FEET_TO_A_SQUARE;
use crate::export::plan::{INK, Legend, PAPER, Plan, RED, SMALLEST_TEXT, WHITE};

/// From the edge of the paper to the border, which any printer can reach, and to what is inside.
const BORDER: f32 = 19.0;
const MARGIN: f32 = 31.0;
const GAP: f32 = 7.0;
const TITLE: f32 = 25.0;
const SMALLEST_TITLE: f32 = 14.0;
const SUBTITLE: f32 = 11.5;
const HOOK: f32 = 10.5;
const WIDEST_HOOK: f32 = 620.0;
/// A longer story goes among the notes.
const MAX_HOOK_LINES: usize = 4;
/// The space for the scale and the compass.
const INSTRUMENTS: Vec2 = Vec2::new(128.0, 30.0);
const LONGEST_SCALE: f32 = 80.0;

/// The words at the top of a page.
pub(super) struct Heading<'a> {
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub hook: Option<&'a str>,
}

impl Heading<'_> {
    /// Whether `story` can stand under the title on paper of this width.
    pub fn has_room_for(story: &str, paper_width: f32) -> bool {
        hook_lines(story, paper_width - 2.0 * MARGIN).len() <= MAX_HOOK_LINES
    }
}

/// As few lines as fit, of nearly equal length.
fn hook_lines(story: &str, width: f32) -> Vec<Line> {
    let (words, widest) = (Words::new([(Style::Italic, story)]), (0.92 * width).min(WIDEST_HOOK));
    let fewest = words.lines(HOOK, widest);
    let narrower = (1..12).map(|step| words.lines(HOOK, widest * (1.0 - 0.04 * step as f32)));
    narrower.take_while(|lines| lines.len() == fewest.len()).last().unwrap_or(fewest)
}

pub(super) struct Frame<'a> {
    pub paper: UVec2,
    /// The top left and the bottom right of the space for the map and its notes.
    pub body: [Vec2; 2],
    /// Each with the height of its middle.
    heading: Vec<(Line, f32)>,
    legend: &'a Legend,
}

impl<'a> Frame<'a> {
    pub fn new(paper: UVec2, heading: &Heading, legend: &'a Legend) -> Self {
        let width = paper.x as f32 - 2.0 * MARGIN;
        let title = heading.title.iter().map(|title| {
            let size =
                TITLE * 0.98 * width / Line::fitted(title, Style::Title, TITLE, 4.0 * width).width;
            Line::fitted(title, Style::Title, size.clamp(SMALLEST_TITLE, TITLE), width)
        });
        let subtitle =
            heading.subtitle.iter().map(|words| Line::fitted(words, Style::Title, SUBTITLE, width));
        let hook = heading.hook.iter().flat_map(|hook| hook_lines(hook, width));
        let mut y = MARGIN - GAP / 2.0;
        let heading = Vec::from_iter(title.chain(subtitle).chain(hook).map(|line| {
            let height = LEADING * line.size;
            y += height;
            (line, y - height / 2.0)
        }));
        let foot = legend.height(width - INSTRUMENTS.x - GAP).max(INSTRUMENTS.y);
        let body =
            [Vec2::new(MARGIN, y + GAP), paper.as_vec2() - MARGIN - Vec2::Y * (foot + GAP / 2.0)];
        Self { paper, body, heading, legend }
    }

    pub fn body_size(&self) -> Vec2 {
        self.body[1] - self.body[0]
    }

    /// All of the paper that is not its body, as rectangles.
    pub fn outside(&self) -> [[Vec2; 2]; 4] {
        let ([min, max], far) = (self.body, self.paper.as_vec2());
        [
            [Vec2::ZERO, far.with_y(min.y)],
            [Vec2::Y * max.y, far],
            [Vec2::ZERO, far.with_x(BORDER)],
            [Vec2::X * (far.x - BORDER), far],
        ]
    }

    /// A page with everything but its body. `squares` is how many of five feet a cell is across.
    pub fn draw(&self, plan: &Plan, squares: u32) -> Canvas {
        let (mut canvas, far) = (Canvas::new(self.paper, PAPER), self.paper.as_vec2());
        for (inset, width) in [(BORDER, 1.1), (BORDER + 2.6, 0.35)] {
            canvas.stroke(Path::between(Vec2::splat(inset), far - inset), Pen::new(width, INK));
        }
        for (line, y) in &self.heading {
            canvas.write(line.clone(), Vec2::new(far.x / 2.0, *y), Align::Center, INK);
        }
        let ([left, right], rule) = (self.body.map(|corner| corner.x), self.body[1].y + GAP / 2.0);
        canvas.stroke(Path::line([left, right].map(|x| Vec2::new(x, rule))), Pen::new(0.35, INK));
        let (width, middle) =
            (right - left - INSTRUMENTS.x - GAP, rule.midpoint(far.y - BORDER - 2.6));
        self.legend.draw(
            &mut canvas,
            Vec2::new(left, middle - self.legend.height(width) / 2.0),
            width,
        );
        draw_scale(&mut canvas, Vec2::new(right - INSTRUMENTS.x + GAP, middle), plan, squares);
        draw_compass(&mut canvas, Vec2::new(right - 11.0, middle + 4.0));
        canvas
    }
}

/// A chequered bar of a round length, which starts at `left`, over the size of the grid.
fn draw_scale(canvas: &mut Canvas, left: Vec2, plan: &Plan, squares: u32) {
    let (feet_to_a_cell, text) = (FEET_TO_A_SQUARE * squares, SMALLEST_TEXT);
    let foot = plan.scale / feet_to_a_cell as f32;
    let lengths = (1..6).flat_map(|power| [1, 2, 3, 4, 5].map(|digit| digit * 10_u32.pow(power)));
    let feet = lengths
        .take_while(|&feet| feet as f32 * foot <= LONGEST_SCALE)
        .last()
        .unwrap_or(FEET_TO_A_SQUARE);
    let parts = match feet / 10_u32.pow(feet.ilog10()) {
        1 => 2,
        digit => digit,
    };
    let step = Vec2::X * feet as f32 * foot / parts as f32;
    for nth in 0..parts {
        let corner = left + step * nth as f32 - Vec2::Y * 1.4;
        let color = if nth % 2 == 0 { INK } else { WHITE };
        canvas.outlined(
            Path::between(corner, corner + step + Vec2::Y * 2.8),
            color,
            Pen::new(0.4, INK),
        );
    }
    let (above, right) = (Vec2::Y * text, left + step * parts as f32);
    canvas.text("0", left - above, text, Align::Center, INK);
    canvas.text(&format!("{feet} ft"), right - above, text, Align::Center, INK);
    if let Some(side) = feet_to_a_cell.checked_div(plan.squares) {
        let words = Line::new(&format!("1 square = {side} ft"), Style::Italic, text);
        canvas.write(words, left + 1.1 * above, Align::Left, INK);
    }
}

fn draw_compass(canvas: &mut Canvas, middle: Vec2) {
    const RADIUS: f32 = 10.0;
    let pen = Pen::new(0.35, INK);
    canvas.stroke(Path::circle(middle, 0.62 * RADIUS), pen);
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let dark = if way == Vec2::NEG_Y { RED } else { INK };
        for (aside, color) in [(way.perp(), dark), (-way.perp(), WHITE)] {
            let point = [Vec2::ZERO, way, (way + aside) * 0.2].map(|to| middle + to * RADIUS);
            canvas.outlined(Path::polygon(point), color, pen);
        }
    }
    let north = Line::new("N", Style::Bold, SMALLEST_TEXT);
    canvas.write(north, middle - Vec2::Y * (RADIUS + 3.6), Align::Center, INK);
}
