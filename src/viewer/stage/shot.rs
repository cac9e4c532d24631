//! Camera framing: computes where to put the camera so that something fills the picture.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use undercroft::kit::{Bounds, Kit, Piece, Role, Walls};
use undercroft::layout::{Flight, GateKind, Layout, Level, Region, Room, RoomRole, Slope};

use super::level_view::exploded_spacing;
use super::{CELL, FIELD_OF_VIEW};

/// How steeply an overview looks down, in radians.
const PITCH: f32 = 0.84;
/// The pitch for a building, whose small rooms keep their inner walls up.
const STEEP_PITCH: f32 = 1.0;
/// The pitch for the exploded view, so that each level hides little of the next.
const EXPLODED_PITCH: f32 = 0.62;
/// The direction from which one room is seen: a little east of south.
const ROOM_YAW: f32 = 0.55;
/// The share of the frame that the subject fills.
const FILL: f32 = 0.95;
/// A shot holds at least this much above the floor, which leaves room for the labels.
const MIN_HEIGHT: f32 = CELL * 1.1;
/// The largest share of the frame that is given up to the minimap, which may fill a tiny window.
const MAX_COVERED: f32 = 0.45;

/// The picture that a shot is to fill.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Width over height.
    pub aspect: f32,
    pub is_orthographic: bool,
    /// The shares of the width and height that the minimap hides, in the top right corner.
    pub covered: Vec2,
}

impl Frame {
    /// How far the view spreads to the side and upward, for each metre of distance.
    fn slope(self) -> Vec2 {
        Vec2::new(self.aspect, 1.0) * (FIELD_OF_VIEW / 2.0).tan()
    }
}

/// The pose of an orbit camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub focus: Vec3,
    /// From the south at 0, turning toward the east.
    pub yaw: f32,
    pub pitch: f32,
    pub radius: f32,
}

impl Shot {
    /// The whole level, from the angle at which it best fills the frame.
    pub fn overview(level: &Level, kit: &Kit, frame: Frame) -> Self {
        Self::best(&outline(level, kit), pitch_for(level), frame)
    }

    /// All the levels, pulled apart above and below the `current` one.
    pub fn exploded(layout: &Layout, current: usize, kit: &Kit, frame: Frame) -> Self {
        let spacing = (exploded_spacing(&layout[0]) * CELL)
            .max(2.0 * to_stage_units(kit.storey_height(), kit));
        let points = layout.iter().enumerate().flat_map(|(index, level)| {
            let up = Vec3::Y * (current as f32 - index as f32) * spacing;
            outline(level, kit).into_iter().map(move |point| point + up)
        });
        Self::best(&Vec::from_iter(points), EXPLODED_PITCH, frame)
    }

    /// A flight of stairs from above, a little to one side.
    pub fn over(flight: Flight) -> Self {
        let focus = flight.landing.to_world(CELL).midpoint(flight.end().to_world(CELL));
        let is_up = flight.slope == Slope::Up;
        let from = if is_up { flight.facing.opposite() } else { flight.facing };
        let focus = focus + Vec3::Y * CELL * if is_up { 0.7 } else { -0.3 };
        let pitch = if is_up { 0.7 } else { 1.05 };
        Self { focus, yaw: from.yaw() + 0.3, pitch, radius: 8.0 * CELL }
    }

    /// A flight of stairs at eye level, from its landing.
    pub fn along(flight: Flight, kit: &Kit) -> Self {
        // Steep stairs are only seen from their very top.
        let (ahead, pitch) = if flight.slope == Slope::Up { (-0.25, -0.3) } else { (0.5, 0.72) };
        let eyes = flight.landing.to_world(CELL) + flight.facing.to_world() * ahead * CELL;
        let focus = eyes.with_y(to_stage_units(0.5 * kit.wall_height(), kit));
        Self { focus, yaw: flight.facing.opposite().yaw(), pitch, radius: 0.0 }
    }

    fn best(outline: &[Vec3], pitch: f32, frame: Frame) -> Self {
        // Each yaw has a penalty. A diagonal shows two walls of each room, so it is preferred.
        let angles =
            [(35.0, 1.0), (55.0, 1.0), (22.0, 1.08), (68.0, 1.08), (6.0, 1.35), (84.0, 1.35)];
        let shots = angles.map(|(degrees, cost): (f32, f32)| {
            (Self::clear_of_corner(outline, degrees.to_radians(), pitch, frame), cost)
        });
        let best =
            shots.into_iter().min_by(|a, b| (a.0.radius * a.1).total_cmp(&(b.0.radius * b.1)));
        best.unwrap_or(shots[0]).0
    }

    /// The whole level from straight above, with north at the top.
    pub fn top(level: &Level, kit: &Kit, frame: Frame) -> Self {
        Self::of(&outline(level, kit), 0.0, FRAC_PI_2, frame)
    }

    /// A boss gate, from inside the room that it guards. `None` if there is no boss gate.
    pub fn boss_gate(level: &Level) -> Option<Self> {
        let gate = level.gates().iter().find(|gate| gate.kind == GateKind::Boss)?;
        let wider = f32::from(gate.width() - 1);
        let focus = gate.middle(CELL) + Vec3::Y * CELL * (0.65 + 0.1 * wider);
        let radius = CELL * (6.5 + wider);
        Some(Self { focus, yaw: gate.facing.yaw() + 0.38, pitch: 0.45, radius })
    }

    /// One room from above, and from the side of its boss gate if it has one.
    pub fn room(room: &Room, level: &Level, frame: Frame) -> Self {
        let points = room.cells.iter().flat_map(|&cell| corners(cell.into(), MIN_HEIGHT));
        let gate = Self::boss_gate(level).filter(|_| room.role == RoomRole::Boss);
        let yaw = gate.map_or(ROOM_YAW, |from_inside| from_inside.yaw + PI);
        Self::of(&Vec::from_iter(points), yaw, PITCH, frame)
    }

    /// One room at eye level, from the floor that is furthest south-east.
    pub fn inside(room: &Room, level: &Level, kit: &Kit) -> Self {
        let corner = room.cells.iter().copied().max_by_key(|cell| cell.x + 2 * cell.y);
        let [feet, middle] = [corner.unwrap_or(room.center), room.center]
            .map(|cell| level.position_of(cell, kit) * to_stage_units(1.0, kit));
        let focus = feet + Vec3::Y * to_stage_units(0.6 * kit.wall_height(), kit);
        let back = feet - middle;
        Self { focus, yaw: back.x.atan2(back.z), pitch: 0.05, radius: 0.0 }
    }

    /// Some cells and a margin around them, from the direction `yaw`.
    pub fn of_region(region: Region, yaw: f32, frame: Frame) -> Self {
        Self::of(&corners(region.grown(1), MIN_HEIGHT), yaw, PITCH, frame)
    }

    /// `count` shots that circle the dungeon once, each holding all of it.
    pub fn orbit(
        level: &Level,
        kit: &Kit,
        frame: Frame,
        count: usize,
    ) -> impl Iterator<Item = Self> + use<> {
        let outline = outline(level, kit);
        let first = Self::overview(level, kit, frame);
        let yaws = (0..count).map(move |step| first.yaw + 2.0 * PI * step as f32 / count as f32);
        let shots: Vec<Self> =
            yaws.clone().map(|yaw| Self::of(&outline, yaw, first.pitch, frame)).collect();
        let focus = shots.iter().map(|shot| shot.focus).sum::<Vec3>() / count as f32;
        let radius = shots.iter().map(|shot| shot.radius).fold(0.0, f32::max);
        yaws.map(move |yaw| Self { focus, yaw, pitch: first.pitch, radius })
    }

    /// The camera's pose.
    pub fn transform(self) -> Transform {
        let rotation = Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0);
        Transform::from_translation(self.focus + rotation * Vec3::Z * self.radius)
            .with_rotation(rotation)
    }

    /// The nearest shot from this direction that holds all of `points`.
    fn of(points: &[Vec3], yaw: f32, pitch: f32, frame: Frame) -> Self {
        Self::with_margin(points, yaw, pitch, frame, Vec2::ZERO)
    }

    /// Like [`of`](Self::of), but moved left or down until no point is in the covered corner.
    fn clear_of_corner(points: &[Vec3], yaw: f32, pitch: f32, frame: Frame) -> Self {
        const STEPS: u8 = 6;
        let covered = frame.covered.min(Vec2::splat(MAX_COVERED));
        let is_clear = |shot: &Self| {
            let view = shot.transform().compute_affine().inverse();
            let mut seen =
                points.iter().map(|&point| shot.on_screen(view.transform_point3(point), frame));
            !seen.any(|at| at.cmpgt(1.0 - 2.0 * covered).all())
        };
        let moved = |whole: Vec2| {
            let shot = |share| Self::with_margin(points, yaw, pitch, frame, whole * share);
            let mut partly = (0..STEPS).map(|step| shot(f32::from(step) / f32::from(STEPS)));
            partly.find(is_clear).unwrap_or_else(|| shot(1.0))
        };
        let (left, down) = (moved(covered.with_y(0.0)), moved(covered.with_x(0.0)));
        if left.radius <= down.radius { left } else { down }
    }

    /// Where a point in the camera's own space is in the frame, from -1 to 1 each way.
    fn on_screen(self, point: Vec3, frame: Frame) -> Vec2 {
        point.xy() / frame.slope() / if frame.is_orthographic { self.radius } else { -point.z }
    }

    /// The nearest shot that leaves these shares of the frame empty, at its right and at its top.
    fn with_margin(points: &[Vec3], yaw: f32, pitch: f32, frame: Frame, margin: Vec2) -> Self {
        let rotation = Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0);
        let (upper, lower) = (frame.slope() * (FILL - 2.0 * margin), frame.slope() * FILL);
        // Each of the four planes that bound the view is pushed in until it touches a point.
        let (mut high, mut low) = (Vec2::MIN, Vec2::MIN);
        for point in points.iter().map(|&point| rotation.inverse() * point) {
            let nearness = if frame.is_orthographic { 0.0 } else { point.z };
            high = high.max(upper * nearness + point.xy());
            low = low.max(lower * nearness - point.xy());
        }
        let back = ((high + low) / (upper + lower)).max_element();
        let eye = rotation * (high - upper * back).midpoint(lower * back - low).extend(back);
        let to_floor = eye.y / pitch.sin();
        let radius = if frame.is_orthographic { back } else { to_floor };
        Self { focus: eye - rotation * Vec3::Z * to_floor, yaw, pitch, radius }
    }
}

fn to_stage_units(metres: f32, kit: &Kit) -> f32 {
    metres / kit.cell_size() * CELL
}

fn pitch_for(level: &Level) -> f32 {
    if level.has_partitions() { STEEP_PITCH } else { PITCH }
}

/// Points all along the outside of the dungeon, at the foot and the top of what stands there.
fn outline(level: &Level, kit: &Kit) -> Vec<Vec3> {
    let is_tall = |piece: &&Piece| {
        matches!(piece.role, Role::Wall | Role::Post | Role::Gate) && piece.width == 1
    };
    let tops = kit.pieces().iter().filter(is_tall).map(|piece| piece.bounds.max.y);
    let height = tops.map(|top| to_stage_units(top, kit)).fold(MIN_HEIGHT, f32::max);

    let (mut rows, mut columns) =
        (vec![None; level.height() as usize], vec![None; level.width() as usize]);
    for cell in level.floor_cells() {
        for span in [&mut rows[cell.y as usize], &mut columns[cell.x as usize]] {
            // Cells come in reading order, so the latest is the last of its row and its column.
            span.get_or_insert(Region::from(cell)).max = cell;
        }
    }
    let thickness = i32::from(kit.walls() == Walls::Blocks);
    let spans = rows.into_iter().chain(columns).flatten();
    let points: Vec<Vec3> = spans.flat_map(|span| corners(span.grown(thickness), height)).collect();
    if points.is_empty() { corners(level.region(), height).into() } else { points }
}

fn corners(region: Region, height: f32) -> [Vec3; 8] {
    let margin = Vec3::new(0.75, 0.0, 0.75) * CELL;
    let max = (region.max.to_world(CELL) + margin).with_y(height);
    Bounds { min: region.min.to_world(CELL) - margin, max }.corners()
}

#[cfg(test)]
mod tests {
    use undercroft::generate::generate;
    use undercroft::recipe::{Generator, Recipe};

    use super::*;
    use crate::viewer::stage::{orthographic, perspective};

    /// Where the overview shows each floor cell, at `height` above it, from -1 to 1 each way.
    fn seen(level: &Level, kit: &Kit, frame: Frame, height: f32) -> Vec<Vec2> {
        let shot = Shot::overview(level, kit, frame);
        let parallel = OrthographicProjection { scale: shot.radius, ..orthographic(1e4) };
        let mut lens = match frame.is_orthographic {
            true => Projection::Orthographic(parallel),
            false => perspective(FIELD_OF_VIEW),
        };
        lens.update(frame.aspect * 100.0, 100.0);
        let clip = lens.get_clip_from_view() * shot.transform().to_matrix().inverse();
        let points = level.floor_cells().map(|cell| cell.to_world(CELL).with_y(height));
        points.map(|point| clip.project_point3(point).xy()).collect()
    }

    fn reach(points: &[Vec2]) -> f32 {
        points.iter().map(|point| point.abs().max_element()).fold(0.0, f32::max)
    }

    #[test]
    fn the_dungeon_fills_the_frame_at_any_size_and_shape() {
        let kit = Kit::built_in("stone").unwrap();
        for (width, height) in [(32, 26), (20, 120), (200, 18), (300, 300)] {
            let mut recipe = Recipe::new(Generator::Rooms);
            (recipe.width, recipe.height) = (width, height);
            let generated = generate(&recipe).unwrap();
            let shapes = [0.4, 1.0, 16.0 / 9.0, 4.0].into_iter();
            for (aspect, is_orthographic) in
                shapes.flat_map(|aspect| [(aspect, false), (aspect, true)])
            {
                let frame = Frame { aspect, is_orthographic, covered: Vec2::ZERO };
                let reach = reach(&seen(&generated[0], &kit, frame, 0.0));
                assert!(
                    (0.8..1.0).contains(&reach),
                    "{width}x{height} in {frame:?} reaches {reach} of the frame"
                );
            }
        }
    }

    #[test]
    fn no_wall_is_cut_off_and_no_floor_is_in_the_covered_corner() {
        let (kit, covered) = (Kit::built_in("stone").unwrap(), Vec2::new(0.2, 0.25));
        let top = kit.wall_height() / kit.cell_size() * CELL;
        for (seed, is_orthographic) in (0..40).zip([false, true].into_iter().cycle()) {
            let mut recipe = Recipe::new(Generator::Rooms);
            recipe.seed = seed;
            let frame = Frame { aspect: 1.4, is_orthographic, covered };
            let points = seen(&generate(&recipe).unwrap()[0], &kit, frame, top);
            assert!((0.75..1.0).contains(&reach(&points)), "seed {seed}");
            let is_covered = |point: &Vec2| point.cmpgt(1.0 - 2.0 * covered).all();
            assert!(!points.iter().any(is_covered), "seed {seed}");
        }
    }
}
