//! Shots: where to put the camera so that something fills the frame.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use undercroft::kit::{Bounds, Kit, Walls};
use undercroft::layout::{Cell, GateKind, Layout, Region};

use super::{CELL, FIELD_OF_VIEW};

/// How steeply an overview looks down, in radians.
const PITCH: f32 = 0.84;
/// The share of the frame that the subject fills.
const FILL: f32 = 0.95;

/// The picture that a shot is to fill.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Its width over its height.
    pub aspect: f32,
    pub is_orthographic: bool,
}

/// A camera on an orbit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub focus: Vec3,
    /// From the south at 0, turning toward the east.
    pub yaw: f32,
    pub pitch: f32,
    pub radius: f32,
}

impl Shot {
    /// The whole dungeon, from the angle at which it best fills a frame of this shape.
    pub fn overview(layout: &Layout, kit: &Kit, frame: Frame) -> Self {
        let outline = outline(layout, kit);
        // A diagonal shows two walls of each room, so a squarer angle has to gain a good deal.
        let angles =
            [(35.0, 1.0), (55.0, 1.0), (22.0, 1.08), (68.0, 1.08), (6.0, 1.35), (84.0, 1.35)];
        let shots = angles.map(|(degrees, cost): (f32, f32)| {
            (Self::of(&outline, degrees.to_radians(), PITCH, frame), cost)
        });
        let best =
            shots.into_iter().min_by(|a, b| (a.0.radius * a.1).total_cmp(&(b.0.radius * b.1)));
        best.unwrap_or(shots[0]).0
    }

    /// The whole dungeon from straight above, with north at the top.
    pub fn top(layout: &Layout, kit: &Kit, frame: Frame) -> Self {
        Self::of(&outline(layout, kit), 0.0, FRAC_PI_2, frame)
    }

    /// A boss gate, from inside the room that it guards. `None` if there is no boss gate.
    pub fn boss_gate(layout: &Layout) -> Option<Self> {
        let gate = layout.gates().iter().find(|gate| gate.kind == GateKind::Boss)?;
        let focus = gate.side().to_world(CELL) + Vec3::Y * CELL * 0.65;
        Some(Self { focus, yaw: gate.facing.yaw() + 0.38, pitch: 0.45, radius: CELL * 6.5 })
    }

    /// Some cells and a margin around them, from the direction `yaw`.
    pub fn of_region(region: Region, yaw: f32, frame: Frame) -> Self {
        Self::of(&corners(region.grown(1)), yaw, PITCH, frame)
    }

    /// `count` shots that circle the dungeon once, each holding all of it.
    pub fn orbit(
        layout: &Layout,
        kit: &Kit,
        frame: Frame,
        count: usize,
    ) -> impl Iterator<Item = Self> + use<> {
        let outline = outline(layout, kit);
        let first = Self::overview(layout, kit, frame);
        let yaws = (0..count).map(move |step| first.yaw + 2.0 * PI * step as f32 / count as f32);
        let shots: Vec<Self> =
            yaws.clone().map(|yaw| Self::of(&outline, yaw, PITCH, frame)).collect();
        let focus = shots.iter().map(|shot| shot.focus).sum::<Vec3>() / count as f32;
        let radius = shots.iter().map(|shot| shot.radius).fold(0.0, f32::max);
        yaws.map(move |yaw| Self { focus, yaw, pitch: PITCH, radius })
    }

    /// The camera's pose.
    pub fn transform(self) -> Transform {
        let rotation = Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0);
        Transform::from_translation(self.focus + rotation * Vec3::Z * self.radius)
            .with_rotation(rotation)
    }

    /// The nearest shot from this direction that holds all of `points`.
    fn of(points: &[Vec3], yaw: f32, pitch: f32, frame: Frame) -> Self {
        let rotation = Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0);
        let slope = Vec2::new(frame.aspect, 1.0) * (FIELD_OF_VIEW / 2.0).tan() * FILL;
        let spread = if frame.is_orthographic { Vec2::ZERO } else { slope };
        // Each of the four planes that bound the view is pushed in until it touches a point.
        let (mut high, mut low) = (Vec2::MIN, Vec2::MIN);
        for point in points.iter().map(|&point| rotation.inverse() * point) {
            high = high.max(spread * point.z + point.xy());
            low = low.max(spread * point.z - point.xy());
        }
        let back = ((high + low) / slope / 2.0).max_element();
        let eye = rotation * ((high - low) / 2.0).extend(back);
        let to_floor = eye.y / pitch.sin();
        let radius = if frame.is_orthographic { back } else { to_floor };
        Self { focus: eye - rotation * Vec3::Z * to_floor, yaw, pitch, radius }
    }
}

/// Points whose hull holds all the floor and its walls.
fn outline(layout: &Layout, kit: &Kit) -> Vec<Vec3> {
    let row = |y: i32| {
        let mut floor = (0..layout.width() as i32)
            .map(|x| Cell::new(x, y))
            .filter(|&cell| layout.is_floor(cell));
        Region::around([floor.next(), floor.next_back()].into_iter().flatten())
    };
    let with_walls = |floor: Region| corners(floor.grown(i32::from(kit.walls() == Walls::Blocks)));
    let points: Vec<Vec3> =
        (0..layout.height() as i32).filter_map(row).flat_map(with_walls).collect();
    if points.is_empty() { corners(layout.region()).into() } else { points }
}

fn corners(region: Region) -> [Vec3; 8] {
    let margin = Vec3::new(0.75, 0.0, 0.75) * CELL;
    Bounds {
        min: region.min.to_world(CELL) - margin,
        max: (region.max.to_world(CELL) + margin).with_y(CELL * 1.1),
    }
    .corners()
}

#[cfg(test)]
mod tests {
    use undercroft::Recipe;

    use super::*;
    use crate::viewer::stage::{orthographic, perspective};

    #[test]
    fn the_dungeon_fills_the_frame_at_any_size_and_shape() {
        let kit = Kit::built_in("stone").unwrap();
        for (width, height) in [(32, 26), (20, 120), (200, 18), (300, 300)] {
            let mut recipe = Recipe::default();
            (recipe.width, recipe.height) = (width, height);
            let layout = undercroft::generate::generate(&recipe).unwrap();
            let shapes = [0.4, 1.0, 16.0 / 9.0, 4.0].into_iter();
            for (aspect, is_orthographic) in shapes.flat_map(|it| [(it, false), (it, true)]) {
                let frame = Frame { aspect, is_orthographic };
                let shot = Shot::overview(&layout, &kit, frame);
                let mut lens = if is_orthographic {
                    Projection::Orthographic(OrthographicProjection {
                        scale: shot.radius,
                        ..orthographic(1e4)
                    })
                } else {
                    perspective(FIELD_OF_VIEW)
                };
                lens.update(aspect * 100.0, 100.0);
                let clip = lens.get_clip_from_view() * shot.transform().to_matrix().inverse();
                let reach = layout
                    .floor_cells()
                    .map(|cell| clip.project_point3(cell.to_world(CELL)).xy().abs().max_element())
                    .fold(0.0, f32::max);
                assert!(
                    (0.8..1.0).contains(&reach),
                    "{width}x{height} in {frame:?} reaches {reach} of the frame"
                );
            }
        }
    }
}
