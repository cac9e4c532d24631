//! The boss room of a keep, and the hall before its gate.

use rand::RngExt;

use super::site::{Kind, SideRow, Site};
use crate::generate::generation::{Passage, one_of};
use crate::generate::theme::arena::{self, BACKS};
use crate::layout::Facing;
use crate::recipe::Setting;

/// The depth of the smallest boss room, and of the smallest hall.
const MIN_DEPTH: i32 = 3;
const MIN_HALL_DEPTH: i32 = 2;
/// The boss room is within 1/this of the map from its edge, so that the rest can stretch away.
const EDGE_DIVISOR: i32 = 5;

/// The plan of a boss room, seen from its gate.
#[derive(Clone, Copy)]
enum ArenaShape {
    Rectangle,
    /// With its four corners cut off.
    Octagon,
    /// Narrows in steps toward the far end.
    Apse,
    /// A nave with a wing on each side.
    Cross,
    /// Widens behind a narrow porch.
    Tee,
    /// With one far corner cut out.
    Notched,
}

/// All but the last are symmetrical.
const SHAPES: [ArenaShape; 6] = [
    ArenaShape::Rectangle,
    ArenaShape::Octagon,
    ArenaShape::Apse,
    ArenaShape::Cross,
    ArenaShape::Tee,
    ArenaShape::Notched,
];

impl ArenaShape {
    /// How many cells are left out at each end of `row`, counted from the gate.
    fn insets(self, row: i32, depth: i32) -> [i32; 2] {
        let from_back = depth - 1 - row;
        match self {
            Self::Rectangle => [0; 2],
            Self::Octagon => [i32::from(row == 0 || from_back == 0); 2],
            Self::Apse => [(2 - from_back).max(0); 2],
            Self::Cross => [i32::from(row < 2 || from_back == 0); 2],
            Self::Tee => [i32::from(row < depth / 2); 2],
            Self::Notched => [2 * i32::from(from_back < 2), 0],
        }
    }
}

pub(super) fn add(site: &mut Site) {
    let (attempt, inside) = (site.work.attempt, site.inside());
    let gate = site.work.recipe.effective(Setting::BossGateWidth) as i32;
    let (backs, shapes) = match site.work.theme() {
        None => (&Facing::ALL[..], &SHAPES[..]),
        Some(_) if arena::shape_for(site.work.recipe).is_some() => (&BACKS[..], &SHAPES[..1]),
        Some(_) => (&BACKS[..], &SHAPES[..SHAPES.len() - 1]),
    };
    let rng = &mut site.rng;
    let border = SideRow::of(inside, one_of(backs, rng));
    let across = SideRow::of(inside, border.first.facing.right()).length;

    // The wall is equally long on both sides of the gate.
    let flank = attempt.relaxed(if gate == 1 { rng.random_range(2..=3) } else { 2 }, 1) as i32;
    let flank = flank.min((border.length / 2 - gate) / 2).max(1);
    let width = gate + 2 * flank;
    let depth = attempt.relaxed(rng.random_range(5..=7), MIN_DEPTH as u32) as i32;
    let depth = depth.min(across * 2 / 5).max(MIN_DEPTH);
    let hall_depth = (attempt.relaxed(3, MIN_HALL_DEPTH as u32) as i32).min(across - depth);
    let shape = if flank > 1 && depth > 4 { one_of(shapes, rng) } else { ArenaShape::Rectangle };

    let inset = rng.random_range(0..=(across / EDGE_DIVISOR).min(across - depth - hall_depth));
    let along = rng.random_range(0..=border.length - width);
    let front = border.part(along, width).ahead(-depth - inset);
    let rows = (0..depth).map(|row| {
        let [first, last] = shape.insets(row, depth);
        front.ahead(row).part(first, width - first - last).rectangle(1)
    });
    site.add_boss_room(rows.flat_map(|row| row.cells()).collect());

    let porch = front.part(flank - 1, gate + 2);
    let outward = SideRow { first: porch.first.flipped(), ..porch };
    site.add(outward.rectangle(hall_depth), Kind::Hall);
    site.work.dig(Passage { width: gate as u8, ..porch.first.along(1).into() });
}
