//! Whether a kit is large enough for a person and, if not, for what share of one.

use super::solid::between_heights;
use super::{Bounds, Kit, Piece, Role, Span};

/// A person's radius and height, in metres.
pub(super) const PERSON: [f32; 2] = [0.4, 1.8];

/// The most of a cell's width, and of a wall's height, that a person may take up. A wider one would
/// leave no room for furniture, and a taller one would have no headroom on stairs.
const MOST_OF_A_CELL: f32 = 0.4;
const MOST_OF_A_WALL: f32 = 0.8;
/// A gate that stops a person who takes up this little is at fault, and does not shrink them further.
const LEAST_OF_A_CELL: f32 = 0.2;
const LEAST_OF_A_WALL: f32 = 0.5;
/// How much wider than a person an open gate must be, in cells.
const SPARE_WIDTH: f32 = 0.035;
/// A body that is too large by less than this share fits.
const ROUNDING: f32 = 1e-3;
/// Each size that is tried is this share of the last.
const SHRINK: f32 = 0.95;
/// The height of what can be stepped over, in wall heights.
const STEP: f32 = 0.1;

impl Kit {
    /// Anything lower than this is stepped over, and not walked round.
    pub(crate) fn step_height(&self) -> f32 {
        STEP * self.wall_height
    }

    /// The radius and the height of the largest person who fits it.
    pub(crate) fn person_size(&self) -> [f32; 2] {
        self.shrunk(PERSON, self.person_scale())
    }

    /// The radius and the height of the body that any open gate must admit, and any closed one stop.
    pub(crate) fn least_body(&self) -> [f32; 2] {
        [LEAST_OF_A_CELL * self.cell_size / 2.0, LEAST_OF_A_WALL * self.wall_height]
    }

    /// The largest share of a radius and a height that fits its cells, walls and gates. It is at most 1.
    pub(crate) fn scale_that_fits(&self, body @ [radius, height]: [f32; 2]) -> f32 {
        let by_width = MOST_OF_A_CELL * self.cell_size / (2.0 * radius);
        let mut scale = by_width.min(MOST_OF_A_WALL * self.wall_height / height).min(1.0);
        let can_shrink = |scale| self.shrunk(body, scale) != self.shrunk(body, 0.0);
        for gate in self.in_role(Role::Gate) {
            while can_shrink(scale) && !self.lets_through(gate, self.shrunk(body, scale)) {
                scale *= SHRINK;
            }
        }
        scale
    }

    /// Whether a radius and a height fit it, even if with no width to spare.
    pub(crate) fn admits(&self, [radius, height]: [f32; 2]) -> bool {
        let less_the_spare = (radius - SPARE_WIDTH * self.cell_size / 2.0).max(radius / 2.0);
        self.scale_that_fits([less_the_spare, height]) > 1.0 - ROUNDING
    }

    /// `body` at `scale`, except that neither measure shrinks past that of the least body.
    fn shrunk(&self, body: [f32; 2], scale: f32) -> [f32; 2] {
        [0, 1].map(|nth| (scale * body[nth]).max(self.least_body()[nth].min(body[nth])))
    }

    /// Whether a body of this size can walk straight through `gate` when it is open.
    fn lets_through(&self, gate: &Piece, [radius, height]: [f32; 2]) -> bool {
        let Some(opening) = gate.opening else { return true };
        let heights = self.step_height()..height;
        let is_met = |part: &Bounds| {
            part.max.y > heights.start
                && part.min.y < heights.end
                && part.max.x > opening.min.x
                && part.min.x < opening.max.x
        };
        let frame = gate.meshes.iter().flat_map(|mesh| mesh.triangles());
        let frame = frame
            .filter(|&triangle| Bounds::around(triangle).is_some_and(|part| is_met(&part)))
            .filter_map(|triangle| Bounds::around(between_heights(&triangle, heights.clone())));
        let leaves = gate.leaves.iter();
        let leaves =
            leaves.filter_map(|leaf| Some(leaf.bounds()?.transformed(leaf.motion.at(1.0))));
        let blocked = frame.chain(leaves.filter(is_met)).map(Bounds::x).collect();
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
