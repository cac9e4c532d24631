//! The pieces that close the gap between two floor heights: steps, plinths under raised floors, and
//! footings under walls beside sunken floors. The walls themselves stay where they are.

use glam::Vec3;

use super::colliders::of_steps;
use super::flights::Slant;
use super::{Anchor, Placed, Shell};
use crate::kit::{Bounds, Form, Role};
use crate::layout::{Cell, Facing, Level, Region, Side, Vertex};

/// How much thicker a footing is than its wall, to prevent z-fighting.
const THICKER: f32 = 1.03;
/// How far a footing is moved toward the floor, in cells. A wall's face may lie exactly on the
/// cell's side, where thickening would not move it.
const FOOTING_OFFSET: f32 = 0.0012;
/// How far a riser overlaps what is above it, in wall heights.
const OVERLAP: f32 = 0.0093;
/// How far a plinth is sunk below the floor on it, and below the floor beside it, in cells.
const SUNK: f32 = 0.006;

impl<'a> Shell<'a> {
    /// The height of the floor of `cell`, in metres.
    pub fn ground(&self, cell: Cell) -> f32 {
        f32::from(self.level.floor_height(cell)) * self.kit.relief_height()
    }

    /// The lowest visible height in `cell`: its floor, or the bottom of this level's stairwell.
    pub fn bottom(&self, cell: Cell) -> f32 {
        let foot = |flight| Slant::of(flight, self.kit).foot.y.max(-self.kit.wall_height());
        self.level.flight_at(cell).map_or(self.ground(cell), foot)
    }

    /// Appends the footings, plinths and steps of `region`. `pieces` holds its walls and joints.
    pub(super) fn place_relief(&self, region: Region, pieces: &mut Vec<Placed>) {
        let walls = pieces
            .iter()
            .filter(|placed| !matches!(placed.role, Role::Floor | Role::Gate | Role::Riser));
        pieces.extend(Vec::from_iter(walls.filter_map(|wall| self.footing(wall))));
        if !self.level.has_relief() {
            return;
        }
        for cell in self.level.floor_in(region) {
            if let Some(plinth) = self.plinth(cell) {
                self.add_tile(plinth, || None, pieces);
            }
            pieces
                .extend(Facing::ALL.into_iter().filter_map(|facing| self.steps(cell.side(facing))));
        }
    }

    /// A copy of a wall or a joint below itself, if the floor at its foot is sunken.
    pub(super) fn footing(&self, wall: &Placed) -> Option<Placed> {
        let around = match wall.anchor {
            Anchor::Wall(side) => Region::between(side.cell, side.beyond()),
            Anchor::Vertex(cell) => Region { min: cell.offset(-1, -1), max: cell },
            _ => Region::from(wall.cell).grown(1),
        };
        let bottom = around.cells().map(|cell| self.bottom(cell)).fold(0.0, f32::min);
        let mut wall = (bottom < 0.0).then_some(*wall)?;
        if let Some(side) = wall.side().filter(|&side| self.level.partition_on(side).is_some()) {
            wall.piece = self.plain_partition(side)?.id;
        }
        Some(self.as_footing(wall, bottom))
    }

    pub(super) fn as_footing(&self, mut wall: Placed, bottom: f32) -> Placed {
        match wall.anchor {
            Anchor::Wall(side) => {
                let inward = self.outline.inward(side) * FOOTING_OFFSET * self.kit.cell_size();
                wall.translation += Vec3::new(inward.x, 0.0, inward.y);
                if wall.rank > 0 {
                    let footing = self.as_riser(
                        Placed { scale: wall.scale.with_y(1.0), ..wall },
                        bottom,
                        0.0,
                    );
                    return Placed {
                        translation: footing.translation - Vec3::Y * self.sinking(&wall),
                        ..footing
                    };
                }
                wall.scale.z *= THICKER;
            }
            Anchor::Vertex(_) => wall.scale *= Vec3::splat(THICKER.powi(2)).with_y(1.0),
            _ => {}
        }
        self.as_riser(wall, bottom, 0.0)
    }

    /// `wall` as a riser that closes the face from `bottom` to `top`. It is a whole wall high or
    /// half of one, so that its stones keep their shape, and the excess is buried.
    pub(super) fn as_riser(&self, wall: Placed, bottom: f32, top: f32) -> Placed {
        let whole = self.kit.wall_height();
        let height = if top - bottom > 0.51 * whole { whole } else { whole / 2.0 };
        let scale = (height + OVERLAP * whole) / self.kit.profile().closed_height;
        Placed {
            role: Role::Riser,
            translation: wall.translation.with_y(top - height),
            scale: wall.scale.with_y(wall.scale.y * scale),
            ..wall
        }
    }

    /// The block under a floor cell, if that is raised or any neighbouring cell is lower.
    fn plinth(&self, cell: Cell) -> Option<Placed> {
        let lowest =
            cell.neighbours().into_iter().map(|next| self.ground(next)).fold(f32::MAX, f32::min);
        let (top, sunk) = (self.ground(cell), SUNK * self.kit.cell_size());
        let lowest = if lowest < top { lowest } else { 0.0 };
        let is_needed = lowest < top && self.bottom(cell) == top;
        is_needed.then(|| self.block_of(Form::Plinth, cell, lowest - sunk, top - sunk))?
    }

    /// A piece of one cell and one wall height, stretched from `bottom` to `top`.
    pub(super) fn block_of(&self, form: Form, cell: Cell, bottom: f32, top: f32) -> Option<Placed> {
        let at = cell.to_world(self.kit.cell_size()).with_y(bottom);
        let scale = Vec3::ONE.with_y((top - bottom) / self.kit.wall_height());
        Some(Placed { scale, ..Placed::new(self.kit.formed(form)?, cell, at) })
    }

    /// The steps on the quarter of a cell that is at the left end of `side`.
    pub fn steps(&self, side: Side) -> Option<Placed> {
        let (level, Side { cell, facing: ahead }) = (self.level, side);
        let left = ahead.left();
        let climbs = |side| level.has_steps_up(side);
        let size = self.kit.cell_size();
        let at = cell.to_world(size).with_y(self.ground(cell));
        // A straight piece is on the left of its side, so the one for the right is moved along.
        let (form, toward, at) = match (climbs(side), climbs(cell.side(left))) {
            (true, true) => (Form::Inner, ahead, at),
            (true, false) => (Form::Straight, ahead, at),
            (false, true) => (Form::Straight, left, at + ahead.to_world() * size / 2.0),
            (false, false) => {
                steps_wrap(cell, [ahead, left], level).then_some((Form::Outer, ahead, at))?
            }
        };
        let anchor = Anchor::Vertex(Vertex(cell.side(left)).south_east());
        let placed = Placed::new(self.kit.formed(form)?, cell, at);
        Some(Placed { yaw: toward.opposite().yaw(), anchor, ..placed })
    }

    /// The boxes of the steps in `region`, as if its floor were flat, and as high as the walls.
    pub fn steps_bounds(&self, region: Region) -> impl Iterator<Item = Bounds> {
        let cells = self.level.has_relief().then(|| self.level.floor_in(region));
        let sides = cells.into_iter().flatten().flat_map(Cell::sides);
        let treads = sides.filter_map(|side| self.steps(side)).flat_map(|placed| {
            let boxes = of_steps(self.kit.piece(placed.piece).form, self.kit);
            boxes.map(move |tread| tread.transformed(placed.transform()))
        });
        let top = self.kit.wall_height();
        treads.map(move |Bounds { min, max }| Bounds { min: min.with_y(0.0), max: max.with_y(top) })
    }

    /// The tile of water on `cell`, if that is wet.
    pub(super) fn water(&self, cell: Cell) -> Option<Placed> {
        self.level.water().binary_search(&cell).ok()?;
        let water = self.kit.in_role(Role::Water).next()?;
        Some(
            Placed::new(water, cell, cell.to_world(self.kit.cell_size())).raised(self.ground(cell)),
        )
    }
}

/// Whether steps turn round a higher cell in the corner of `cell` that is between two facings.
pub(super) fn steps_wrap(cell: Cell, [a, b]: [Facing; 2], level: &Level) -> bool {
    let is_level = |side: Side| {
        level.is_passable(side) && !level.has_steps_up(side) && !level.has_steps_up(side.flipped())
    };
    let wraps = |to, then| is_level(cell.side(to)) && level.has_steps_up(cell.step(to).side(then));
    wraps(a, b) && wraps(b, a)
}
