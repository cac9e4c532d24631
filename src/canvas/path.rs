//! Outlines of straight lines and curves.

use glam::Vec2;

/// How far the handles of a quarter circle reach, as a share of its radius.
const QUARTER_CIRCLE: f32 = 0.552_284_8;

#[derive(Clone, Copy)]
pub(super) enum Step {
    Move(Vec2),
    Line(Vec2),
    /// Two handles and an end.
    Curve([Vec2; 3]),
    Close,
}

/// Any number of lines and loops.
#[derive(Clone, Default)]
pub(crate) struct Path(pub(super) Vec<Step>);

impl Path {
    /// An open line through `points`.
    pub fn line(points: impl IntoIterator<Item = Vec2>) -> Self {
        let step = |(nth, at)| if nth == 0 { Step::Move(at) } else { Step::Line(at) };
        Self(points.into_iter().enumerate().map(step).collect())
    }

    /// Straight lines, each given by its two ends.
    pub fn lines(lines: impl IntoIterator<Item = [Vec2; 2]>) -> Self {
        Self(lines.into_iter().flat_map(|[from, to]| [Step::Move(from), Step::Line(to)]).collect())
    }

    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        let mut path = Self::line(corners);
        path.close();
        path
    }

    /// The rectangle that reaches `right` and `down` from its `middle`, and as far the other ways.
    pub fn rect(middle: Vec2, right: Vec2, down: Vec2) -> Self {
        Self::polygon(
            [-right - down, right - down, right + down, down - right].map(|to| middle + to),
        )
    }

    /// The upright rectangle with these two opposite corners.
    pub fn between(min: Vec2, max: Vec2) -> Self {
        Self::polygon([min, min.with_x(max.x), max, max.with_x(min.x)])
    }

    /// The ellipse that fits in [`Self::rect`].
    pub fn oval(middle: Vec2, right: Vec2, down: Vec2) -> Self {
        let mut path = Self::line([middle + right]);
        for &[from, to] in [right, down, -right, -down, right].array_windows() {
            let [first, second] = [from + to * QUARTER_CIRCLE, to + from * QUARTER_CIRCLE];
            path.curve_to([first, second, to].map(|point| middle + point));
        }
        path.close();
        path
    }

    pub fn circle(middle: Vec2, radius: f32) -> Self {
        Self::oval(middle, Vec2::X * radius, Vec2::Y * radius)
    }

    pub fn move_to(&mut self, at: Vec2) {
        self.0.push(Step::Move(at));
    }

    pub fn line_to(&mut self, at: Vec2) {
        self.0.push(Step::Line(at));
    }

    /// Adds a cubic curve, given by its two handles and its end.
    pub fn curve_to(&mut self, points: [Vec2; 3]) {
        self.0.push(Step::Curve(points));
    }

    pub fn close(&mut self) {
        if !self.is_empty() {
            self.0.push(Step::Close);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A copy with every point changed.
    pub fn mapped(&self, change: impl Fn(Vec2) -> Vec2) -> Self {
        let changed = |&step: &Step| match step {
            Step::Move(at) => Step::Move(change(at)),
            Step::Line(at) => Step::Line(change(at)),
            Step::Curve(points) => Step::Curve(points.map(&change)),
            Step::Close => Step::Close,
        };
        Self(self.0.iter().map(changed).collect())
    }
}

impl FromIterator<Self> for Path {
    fn from_iter<T: IntoIterator<Item = Self>>(paths: T) -> Self {
        Self(paths.into_iter().flat_map(|path| path.0).collect())
    }
}
