//! Works out whether a person fits a kit's cells and gates and, if not, how far to scale them down.

use super::solid::between_heights;
use super::{Bounds, Kit, Piece, Role, Span};

/// A person's radius and height, in metres.
pub(super) const PERSON: [f32; 2] = [0.4, 1.8];

/// The fraction of a cell's width, and of a wall's height, that a person may take up. A wider one
/// would leave no room for furniture, and a taller one would have no headroom on stairs.
const MAX_WIDTH: f32 = 0.4;
const MAX_HEIGHT: f32 = 0.8;
/// The smallest size that a person is scaled to. A gate that still stops them is at fault.
const MIN_WIDTH: f32 = 0.2;
const MIN_HEIGHT: f32 = 0.5;
/// How much wider than a person an open gate must be, in cells.
const SPARE_WIDTH: f32 = 0.035;
/// A body that is too large by less than this fraction still fits.
const ROUNDING: f32 = 1e-3;
/// Each size that is tried is this fraction of the last.
const SHRINK: f32 = 0.95;
/// The height of what can be stepped over, in wall heights.
const STEP: f32 = 0.1;

impl Kit {
    /// Anything lower than this is stepped over, and not walked round.
    pub(crate) fn step_height(&self) -> f32 {
        STEP * self.wall_height
    }

    /// The radius and the height of the largest person who fits the kit.
    pub(crate) fn person_size(&self) -> [f32; 2] {
        self.shrunk(PERSON, self.person_scale())
    }

    /// The radius and height of the body that any open gate must admit, and any closed one stop.
    pub(crate) fn min_body(&self) -> [f32; 2] {
        [MIN_WIDTH * self.cell_size / 2.0, MIN_HEIGHT * self.wall_height]
    }

    /// The largest scale, up to 1, at which a body fits the kit's cells, walls and gates.
    pub(crate) fn scale_that_fits(&self, body @ [radius, height]: [f32; 2]) -> f32 {
        let by_width = MAX_WIDTH * self.cell_size / (2.0 * radius);
        let mut scale = by_width.min(MAX_HEIGHT * self.wall_height / height).min(1.0);
        let can_shrink = |scale| self.shrunk(body, scale) != self.shrunk(body, 0.0);
        for gate in self.in_role(Role::Gate) {
            while can_shrink(scale) && !self.lets_through(gate, self.shrunk(body, scale)) {
                scale *= SHRINK;
            }
        }
        scale
    }

    /// Whether a body of this radius and height fits the kit, even with no width to spare.
    pub(crate) fn admits(&self, [radius, height]: [f32; 2]) -> bool {
        let tight_radius = (radius - SPARE_WIDTH * self.cell_size / 2.0).max(radius / 2.0);
        self.scale_that_fits([tight_radius, height]) > 1.0 - ROUNDING
    }

    /// `body` at `scale`, but no smaller than [`min_body`](Self::min_body).
    fn shrunk(&self, body: [f32; 2], scale: f32) -> [f32; 2] {
        [0, 1].map(|nth| (scale * body[nth]).max(self.min_body()[nth].min(body[nth])))
    }

    /// Whether a body of this size can walk straight through `gate` when it is open.
    fn lets_through(&self, gate: &Piece, [radius, height]: [f32; 2]) -> bool {
        let Some(opening) = gate.opening else { return true };
        let heights = self.step_height()..height;
        let is_in_way = |part: &Bounds| {
            part.max.y > heights.start
                && part.min.y < heights.end
                && part.max.x > opening.min.x
                && part.min.x < opening.max.x
        };
        let frame = gate.meshes.iter().flat_map(|mesh| mesh.triangles());
        let frame = frame
            .filter(|&triangle| Bounds::around(triangle).is_some_and(|part| is_in_way(&part)))
            .filter_map(|triangle| Bounds::around(between_heights(&triangle, heights.clone())));
        let leaves = gate.leaves.iter();
        let leaves =
            leaves.filter_map(|leaf| Some(leaf.bounds()?.transformed(leaf.motion.at(1.0))));
        let blocked = frame.chain(leaves.filter(is_in_way)).map(Bounds::x).collect();
        let width = 2.0 * radius + SPARE_WIDTH * self.cell_size;
        opening.max.y >= heights.end && widest_gap(opening.x(), blocked) >= width
    }
}

fn widest_gap(within: Span, mut blocked: Vec<Span>) -> f32 {
    blocked.sort_unstable_by(|a, b| a.from.total_cmp(&b.from));
    let (mut widest, mut free_from) = (0.0_f32, within.from);
    for span in blocked {
        widest = widest.max(span.from.min(within.to) - free_from);
        free_from = free_from.max(span.to);
    }
    widest.max(within.to - free_from)
}
