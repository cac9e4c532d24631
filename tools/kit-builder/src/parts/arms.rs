//! Weapons and heraldry.

use super::*;
use crate::model::*;

pub fn diamond(width: f32, height: f32, paint: Paint) -> Shape {
    decal(
        &[(0.0, -height / 2.0), (width / 2.0, 0.0), (0.0, height / 2.0), (-width / 2.0, 0.0)],
        paint,
    )
}

/// A sword, point upward.
pub fn sword() -> Shape {
    lathe(&[(0.085, 0.3), (0.095, 1.15), (0.0, 1.4)], 4, STEEL.shade(1.3))
        .faceted()
        .turn(45.0)
        .stretch(1.0, 1.0, 0.35)
        + cuboid(0.38, 0.07, 0.09, GOLD).up(0.25)
        + cuboid(0.06, 0.2, 0.06, DARK_WOOD).up(0.07)
        + cuboid(0.11, 0.09, 0.09, GOLD)
}

pub fn shield(field: Paint) -> Shape {
    let outline = [(0.0, -0.48), (0.3, -0.24), (0.38, 0.38), (-0.38, 0.38), (-0.3, -0.24)];
    relief(&outline, 0.06, 0.02, STEEL)
        + relief(&outline, 0.11, 0.03, field).scale(0.8)
        + diamond(0.26, 0.38, BRAID).at(0.0, 0.02, 0.094)
}

pub fn weapon_rack() -> Shape {
    let spear =
        cuboid(0.06, 1.6, 0.06, PALE_WOOD) + crystal(STEEL).stretch(0.5, 0.42, 0.2).up(1.58);
    let arms = each([-0.6, -0.36], |x| spear.clone().at(x, 0.1, 0.05))
        + each([0.05, 0.52], |x| sword().roll(180.0).at(x, 1.58, 0.05));
    let end = block(0.14, 1.35, 0.14, WOOD).at(0.0, 0.0, -0.08) + block(0.17, 0.16, 0.6, DARK_WOOD);
    end.at(0.85, 0.0, 0.0).mirrored()
        + cuboid(1.7, 0.14, 0.1, WOOD).at(0.0, 1.08, -0.06)
        + cuboid(1.7, 0.14, 0.3, WOOD).up(0.04)
        + arms
        + shield(BLUE).scale(0.9).tilt(-14.0).at(0.28, 0.44, 0.2)
}
