//! The boss room of a keep, and the hall before its gate.

use rand::RngExt;

use super::ground::{Front, Ground, Kind};
use crate::generate::generation::{Passage, one_of};
use crate::layout::Facing;
use crate::recipe::Setting;

/// The depth of the smallest boss room, and of the smallest hall.
const SHALLOWEST: i32 = 3;
const SHALLOWEST_HALL: i32 = 2;
/// The boss room lies within this share of the map from its edge, so the rest can stretch away.
const OUTLYING: i32 = 5;

/// The plan of a boss room, seen from its gate.
#[derive(Clone, Copy)]
enum Shape {
    Oblong,
    /// With its four corners cut off.
    Octagon,
    /// It narrows in steps toward the throne.
    Apse,
    /// A nave with a wing on each hand.
    Cross,
    /// It widens behind a narrow porch.
    Hammer,
    /// With one far corner cut out.
    Crook,
}

const SHAPES: [Shape; 6] =
    [Shape::Oblong, Shape::Octagon, Shape::Apse, Shape::Cross, Shape::Hammer, Shape::Crook];

impl Shape {
    /// How many cells are left out at each end of the `row` that is so far from the gate.
    fn insets(self, row: i32, depth: i32) -> [i32; 2] {
        let from_back = depth - 1 - row;
        match self {
            Self::Oblong => [0; 2],
            Self::Octagon => [i32::from(row == 0 || from_back == 0); 2],
            Self::Apse => [(2 - from_back).max(0); 2],
            Self::Cross => [i32::from(row < 2 || from_back == 0); 2],
            Self::Hammer => [i32::from(row < depth / 2); 2],
            Self::Crook => [2 * i32::from(from_back < 2), 0],
        }
    }
}

pub(super) fn add(ground: &mut Ground) {
    let (attempt, inside) = (ground.work.attempt, ground.inside());
    let gate = ground.work.recipe.effective(Setting::BossGateWidth) as i32;
    let rng = &mut ground.rng;
    let rim = Front::of(inside, one_of(&Facing::ALL, rng));
    let across = Front::of(inside, rim.first.facing.right()).length;

    // As much wall stands on one hand of the gate as on the other.
    let flank = attempt.yielding(if gate == 1 { rng.random_range(2..=3) } else { 2 }, 1) as i32;
    let flank = flank.min((rim.length / 2 - gate) / 2).max(1);
    let width = gate + 2 * flank;
    let depth = attempt.yielding(rng.random_range(5..=7), SHALLOWEST as u32) as i32;
    let depth = depth.min(across * 2 / 5).max(SHALLOWEST);
    let hall_depth = (attempt.yielding(3, SHALLOWEST_HALL as u32) as i32).min(across - depth);
    let shape = if flank > 1 && depth > 4 { one_of(&SHAPES, rng) } else { Shape::Oblong };

    let inset = rng.random_range(0..=(across / OUTLYING).min(across - depth - hall_depth));
    let along = rng.random_range(0..=rim.length - width);
    let front = rim.part(along, width).ahead(-depth - inset);
    let rows = (0..depth).map(|row| {
        let [first, last] = shape.insets(row, depth);
        front.ahead(row).part(first, width - first - last).plot(1)
    });
    ground.add_boss_room(rows.flat_map(|row| row.cells()).collect());

    let porch = front.part(flank - 1, gate + 2);
    let outward = Front { first: porch.first.flipped(), ..porch };
    ground.add(outward.plot(hall_depth), Kind::Hall);
    ground.work.dig(Passage { width: gate as u8, ..porch.first.along(1).into() });
}
