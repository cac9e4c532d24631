//! The slanted walls around a plot, which furniture keeps clear of. Their bounding boxes would take
//! up the very floor that it is to stand on.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use crate::assembly::Shell;
use crate::assembly::slants::LONGEST_MITRE;
use crate::assembly::space::to_world;
use crate::kit::Bounds;
use crate::layout::{Cell, Region, nearest_on};

pub(super) struct SlantedWalls {
    /// The two ends of each in the world, with its mitres.
    lines: Vec<[Vec3; 2]>,
    /// How far they reach from those lines.
    pub depth: f32,
}

impl SlantedWalls {
    /// Those in and around `region`.
    pub fn around(region: Region, shell: &Shell, depth: f32) -> Self {
        let (level, outline, region) = (shell.level, shell.outline, region.grown(1));
        let cells = outline.is_warped_in(region).then(|| level.floor_in(region));
        let sides = cells.into_iter().flatten().flat_map(Cell::sides);
        let walls = sides.filter(|&side| level.has_wall(side) && outline.is_slanted(side));
        let line = |wall| {
            let [left, right] = outline.ends(wall).map(|end| to_world(end, shell.kit.cell_size()));
            let mitre = (right - left).normalize() * LONGEST_MITRE * depth;
            [left - mitre, right + mitre]
        };
        Self { lines: walls.map(line).collect(), depth }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The two ends of each, seen from above.
    pub fn lines(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.lines.iter().map(|line| line.map(Vec3::xz))
    }

    /// Whether any of them runs into the box `own`, once that is moved and turned by `pose`.
    pub fn meet(&self, own: Bounds, pose: Affine3A) -> bool {
        let (around, to_own) =
            (own.transformed(pose).grown(Vec3::splat(self.depth)), pose.inverse());
        let is_near = |[a, b]: &&[Vec3; 2]| {
            (a.min(*b).xz().cmple(around.max.xz()) & a.max(*b).xz().cmpge(around.min.xz())).all()
        };
        let mut near = self.lines.iter().filter(is_near);
        near.any(|line| {
            let line = line.map(|end| to_own.transform_point3(end).xz());
            distance(line, own.min.xz(), own.max.xz()) < self.depth
        })
    }
}

/// The distance from a segment to the rectangle between `min` and `max`.
fn distance(line @ [a, b]: [Vec2; 2], min: Vec2, max: Vec2) -> f32 {
    let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
    let sides = corners.map(|corner| (b - a).perp_dot(corner - a) > 0.0);
    let boxes_overlap = (a.min(b).cmple(max) & a.max(b).cmpge(min)).all();
    if boxes_overlap && sides.contains(&true) && sides.contains(&false) {
        return 0.0;
    }
    let from_corners = corners.map(|corner| nearest_on(line, corner).distance(corner));
    let from_ends = line.map(|end| end.clamp(min, max).distance(end));
    from_corners.into_iter().chain(from_ends).fold(f32::MAX, f32::min)
}
