//! Finds problems with a kit's gates that checking a dungeon would miss: no hole, no blocked way.

use glam::Vec3;

use super::first_max;
use crate::kit::fallback::average_color;
use crate::kit::shape::Shape;
use crate::kit::{Cause, Fault, Kit, Leaf, Piece, Role};
use crate::layout::GateKind;

/// Warns of a wall that is too low for the kit's doors, and of leaves that are really walls.
pub(in crate::kit) fn gate_warnings(kit: &Kit) -> Vec<String> {
    let leaves = false_leaves(kit).into_iter().map(|fault| {
        let name = &kit.piece(fault.piece).name;
        format!("the gate \"{name}\" {}; name another gate, or its `leaf`", fault.what)
    });
    low_wall(kit).into_iter().chain(leaves).collect()
}

fn main_wall(kit: &Kit) -> Option<&Piece> {
    first_max(kit.in_role(Role::Wall), |wall| wall.weight)
}

/// The gates that were made from the kit's models, and are not meant to look like a wall.
fn own_gates(kit: &Kit) -> impl Iterator<Item = &Piece> {
    kit.in_role(Role::Gate)
        .filter(|gate| gate.file.is_some() && !gate.kinds.contains(&GateKind::Secret))
}

/// A warning if every doorway, at the wall's scale, would be higher than the wall.
fn low_wall(kit: &Kit) -> Option<String> {
    let wall = main_wall(kit).filter(|wall| wall.file.is_some())?;
    let as_modelled =
        |gate: &Piece| Some(gate.opening?.size().y / gate.fit.scale.y * wall.fit.scale.y);
    // A doorway that was cut from the wall has no scale of its own.
    let is_scaled = |gate: &&Piece| gate.fit.scale != Vec3::ONE;
    let lowest = own_gates(kit).filter(is_scaled).filter_map(as_modelled).reduce(f32::min)?;
    (lowest > kit.wall_height).then(|| {
        format!(
            "the wall \"{}\" is too low for the kit's doors, so they are shrunk: it is {} m high, and \
             they are {lowest:.2} m; name a higher wall, or raise `wall_height`",
            wall.name, kit.wall_height
        )
    })
}

/// The gates whose leaf has the size, the thickness and the colour of the wall.
pub(in crate::kit) fn false_leaves(kit: &Kit) -> Vec<Fault> {
    /// Fractions of the wall's length, height and thickness.
    const WALL_SIZED: Vec3 = Vec3::new(0.62, 0.75, 0.6);
    const SOLID: f32 = 0.9;
    /// The largest distance between two colours that look the same, relative to their brightness.
    const SAME_COLOR: f32 = 0.15;
    let Some(wall) = main_wall(kit) else { return Vec::new() };
    let thickness = kit.wall_body().length().min(kit.cell_size / 4.0);
    let min_size = Vec3::new(kit.cell_size, kit.wall_height, thickness) * WALL_SIZED;
    let is_wall = |leaf: &Leaf| {
        let shape = Shape::of(&leaf.meshes);
        let has_its_color = || {
            let leaf = Piece::new("", Role::Gate, leaf.meshes.clone());
            let both = average_color(&leaf, Vec3::Z).zip(average_color(wall, Vec3::Z));
            both.is_some_and(|(ours, theirs)| ours.distance(theirs) <= theirs.length() * SAME_COLOR)
        };
        shape.size().cmpge(min_size).all() && {
            let scan = shape.scan();
            scan.cover() > SOLID && scan.body().length() >= min_size.z && has_its_color()
        }
    };
    let gates = own_gates(kit).filter(|gate| gate.leaves.iter().any(is_wall));
    gates
        .map(|gate| Fault {
            piece: gate.id,
            kind: "false-leaf".into(),
            cause: Cause::Other,
            what: "has a leaf that is really a wall".into(),
        })
        .collect()
}
