//! The box colliders of flights and steps. Each is low enough to step onto, whatever the height of
//! the treads in the kit's model.

use glam::Vec3;

use super::{Collider, ColliderKind};
use crate::assembly::{Shell, Slant};
use crate::kit::{Bounds, Form, Kit, STEPS_DEPTH, STEPS_TREADS};
use crate::layout::Flight;

/// The maximum rise of a tread, and the height of the guard rail beside it, in wall heights.
const TREAD: f32 = 0.0834;
const GUARD: f32 = 0.35;

/// The treads of `flight`, and a guard along each side of each of its cells.
pub(super) fn of_flight(flight: Flight, shell: &Shell) -> Vec<Collider> {
    let (size, wall) = (shell.kit.cell_size(), shell.kit.wall_height());
    let slant = Slant::of(flight, shell.kit);
    let across = slant.up.right().to_world() * size / 2.0;
    let mut colliders = Vec::new();
    let mut add = |a: Vec3, b: Vec3, kind| {
        colliders.push(Collider::new(Bounds { min: a.min(b), max: a.max(b) }, kind));
    };
    let count = (slant.rise / wall / TREAD).ceil();
    for nth in (0..count as u8).map(f32::from) {
        let (front, back) = (slant.at(nth / count), slant.at((nth + 1.0) / count));
        add(front.with_y(slant.foot.y) - across, back + across, ColliderKind::Stairs);
    }
    let thick = shell.kit.wall_face().max(shell.newel_reach()) / size;
    for cell in flight.cells() {
        let (middle, along) = (cell.to_world(size), slant.up.to_world() * size / 2.0);
        let top = (middle + along).with_y(slant.height_at(middle + along) + GUARD * wall);
        for side in [across, -across] {
            let inner = (middle - along).with_y(slant.foot.y) + side * (1.0 - 2.0 * thick);
            add(inner, top + side, ColliderKind::Wall);
        }
    }
    colliders
}

/// The treads of a piece of steps, in its own space.
pub(in crate::assembly) fn of_steps(form: Form, kit: &Kit) -> impl Iterator<Item = Bounds> {
    let (size, count) = (kit.cell_size(), f32::from(STEPS_TREADS));
    let rise = kit.relief_height() / (count + 1.0);
    (0..STEPS_TREADS).map(f32::from).flat_map(move |nth| {
        let lip = (STEPS_DEPTH * (1.0 - nth / count) - 0.5) * size;
        let min = Vec3::new(-size / 2.0, 0.0, -size / 2.0);
        let to = |x, z| Bounds { min, max: Vec3::new(x, (nth + 1.0) * rise, z) };
        let first = if form == Form::Outer { to(lip, lip) } else { to(0.0, lip) };
        [first].into_iter().chain((form == Form::Inner).then(|| to(lip, 0.0)))
    })
}
