//! Ramp colliders for stairs. A body in a physics engine walks up a slope, but stops at a tread.

use glam::{Vec2, Vec3};

use crate::assembly::relief::steps_wrap;
use crate::assembly::{Assembly, Shell, Slant};
use crate::kit::{Bounds, Form, Kit, Role, STEPS_DEPTH};
use crate::layout::{Cell, Facing, Flight, Layout, Level, Region, Side};

/// The ramp that replaces steps, sampled at one point of a cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ramp {
    /// The directions in which it climbs: east or west, and north or south. A corner has both.
    pub climbs: [Option<Facing>; 2],
    /// Its height above the floor of the cell, as a fraction of the rise of the steps.
    pub rise: f32,
}

impl Ramp {
    /// The ramp at the point that is `from_middle` cells from the middle of `cell`.
    pub fn at(cell: Cell, from_middle: Vec2, level: &Level) -> Self {
        let rises = (1.0 - (0.5 - from_middle.abs()) / STEPS_DEPTH).to_array();
        if !level.has_relief() || level.is_flight(cell) {
            return Self::default();
        }
        let nearest = [
            if from_middle.x < 0.0 { Facing::West } else { Facing::East },
            if from_middle.y < 0.0 { Facing::North } else { Facing::South },
        ];
        let at_corner = rises[0].min(rises[1]);
        if at_corner > 0.0 && steps_wrap(cell, nearest, level) {
            return Self { climbs: nearest.map(Some), rise: at_corner };
        }
        let mut ramp = Self::default();
        for (axis, toward) in nearest.into_iter().enumerate() {
            if rises[axis] > 0.0 && level.has_steps_up(cell.side(toward)) {
                (ramp.climbs[axis], ramp.rise) = (Some(toward), ramp.rise.max(rises[axis]));
            }
        }
        ramp
    }
}

impl Shell<'_> {
    /// The exposed ends of the steps in `region`, which a body has to walk round. Each is a box
    /// with no thickness, as high as a wall.
    pub fn flank_bounds(&self, region: Region) -> Vec<Bounds> {
        let (level, size) = (self.level, self.kit.cell_size());
        let height = |cell: Cell, point: Vec3| {
            let from_middle = point - cell.to_world(1.0);
            let ramp = Ramp::at(cell, Vec2::new(from_middle.x, from_middle.z), level);
            f32::from(level.floor_height(cell)) + ramp.rise
        };
        let is_open_floor = |side: &Side| {
            level.is_passable(*side)
                && !level.is_flight(side.cell)
                && !level.is_flight(side.beyond())
        };
        let sides = level.has_relief().then(|| level.sides_in(region));
        let mut flanks = Vec::new();
        for side in sides.into_iter().flatten().filter(is_open_floor) {
            for outward in [side.facing.left(), side.facing.right()].map(Facing::to_world) {
                let end = side.to_world(1.0) + outward / 2.0;
                // Steps are at full height here, so the two heights are equal or one unit apart.
                if (height(side.cell, end) - height(side.beyond(), end)).abs() > 0.5 {
                    let foot = end - outward * STEPS_DEPTH;
                    let max = (end.max(foot) * size).with_y(self.kit.wall_height());
                    flanks.push(Bounds { min: end.min(foot) * size, max });
                }
            }
        }
        flanks
    }
}

impl Assembly {
    /// The corners of each convex ramp that replaces the [`Stairs`](super::ColliderKind::Stairs)
    /// colliders in `region` of the layout that this was assembled from.
    ///
    /// A wedge lists the two ends of each of its three horizontal edges. A pyramid, where steps
    /// turn outward, lists two pairs of base corners and then its peak.
    pub fn ramps(&self, layout: &Layout, kit: &Kit, region: Region) -> Vec<Vec<Vec3>> {
        let flights = layout.iter().enumerate().flat_map(|(index, level)| {
            let lowered = move |corner| corner + Vec3::Y * kit.floor_of_level(index);
            flight_ramps(level, kit, region)
                .map(move |(_, ramp)| ramp.into_iter().map(lowered).collect())
        });
        flights.chain(self.steps_ramps(kit)).collect()
    }

    /// The ramps of this assembly's steps, without those of flights.
    pub(crate) fn steps_ramps(&self, kit: &Kit) -> impl Iterator<Item = Vec<Vec3>> {
        let size = Vec3::splat(kit.cell_size()).with_y(kit.relief_height());
        let steps = self.pieces().iter().filter(|placed| placed.role == Role::Steps);
        steps.flat_map(move |placed| {
            let place = move |corner: [f32; 3]| {
                let in_cell = Vec3::from(corner) - Vec3::new(0.5, 0.0, 0.5);
                placed.transform().transform_point3(in_cell * size)
            };
            let solids = of_steps(kit.piece(placed.piece).form).into_iter();
            solids.map(move |corners| corners.into_iter().map(place).collect())
        })
    }
}

/// The ramp of each flight that begins in `region` and stands on this level.
pub(crate) fn flight_ramps(
    level: &Level,
    kit: &Kit,
    region: Region,
) -> impl Iterator<Item = (Flight, Vec<Vec3>)> {
    super::standing_flights(level, region).map(|flight| {
        let slant = Slant::of(flight, kit);
        let across = slant.up.right().to_world() * kit.cell_size() / 2.0;
        let side = [slant.foot, slant.at(1.0), slant.at(1.0).with_y(slant.foot.y)];
        (flight, side.into_iter().flat_map(|corner| [corner - across, corner + across]).collect())
    })
}

/// The ramps of a piece of steps: X and Z in cells from the north-west corner of its cell, and Y in
/// units of floor height.
fn of_steps(form: Form) -> Vec<Vec<[f32; 3]>> {
    let side = [[0.0, 0.0], [1.0, 0.0], [0.0, STEPS_DEPTH]];
    let along_x = Vec::from_iter(side.iter().flat_map(|&[y, z]| [[0.0, y, z], [0.5, y, z]]));
    let along_z = along_x.iter().map(|&[x, y, z]| [z, y, x]).collect();
    match form {
        Form::Inner => vec![along_x, along_z],
        Form::Outer => {
            let foot =
                [0.0, STEPS_DEPTH].into_iter().flat_map(|x| [[x, 0.0, 0.0], [x, 0.0, STEPS_DEPTH]]);
            vec![foot.chain([[0.0, 1.0, 0.0]]).collect()]
        }
        _ => vec![along_x],
    }
}
