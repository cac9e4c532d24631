//! The study and the bedchamber.

use glam::{Vec3, Vec3Swizzles};

use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    vec![
        Piece::special("table", "desk", desk()),
        Piece::special("shrine", "lectern", lectern()),
        Piece::special("shrine", "globe", globe()),
        Piece::hanging("hanging_map", map()).weight(0),
        Piece::prop("shelf", "bookcase_scrolls", scroll_case()).unturned(),
        Piece::special("bed", "bed_canopy", canopy_bed()),
        Piece::special("shelf", "wardrobe", wardrobe()),
        Piece::hanging("tapestry_green", tapestry()),
    ]
}

/// Lines of writing, facing +Z.
fn writing(width: f32, lines: u32) -> Shape {
    each(spaced(lines, 0.075), |y| patch(width, 0.022, IRON).at(0.0, y, 0.004))
}

/// A rolled scroll that lies along Z.
fn scroll(length: f32) -> Shape {
    cylinder(0.065, length, 5, LINEN).up(-length / 2.0).tilt(90.0).up(0.06)
}

fn desk() -> Shape {
    let drawers = each([0.14, 0.46], |y| {
        relief(&rectangle((-0.2, y), (0.2, y + 0.26)), 0.03, 0.02, WOOD)
            + rivet(0.04, GOLD).at(0.0, y + 0.13, 0.03)
    });
    let pedestal = block(0.54, 0.8, 0.85, DARK_WOOD) + drawers.at(0.0, 0.0, 0.425);
    let letter = (patch(0.62, 0.44, LINEN) + writing(0.42, 4)).tilt(-90.0).up(0.012)
        + scroll(0.5).at(0.33, 0.0, 0.0).mirrored();
    let quill =
        prism(&[(0.0, 0.0), (0.09, 0.28), (0.03, 0.52), (-0.05, 0.3)], 0.015, LINEN.shade(1.1))
            .roll(-20.0);
    let ink = cylinder(0.075, 0.12, 6, SOOT.shade(2.0)) + quill.up(0.08);
    let things = patch(1.2, 0.72, GREEN.shade(0.45)).tilt(-90.0).up(0.004)
        + letter.turn(6.0).at(-0.05, 0.0, 0.1)
        + ink.at(0.55, 0.0, -0.05)
        + (book(RED) + book(BLUE).turn(20.0).up(0.1)).at(-0.7, 0.0, -0.25)
        + candle(0.26).at(0.8, 0.0, -0.32);
    pedestal.at(0.65, 0.0, 0.0).mirrored()
        + block(2.0, 0.12, 1.02, WOOD).up(TABLE - 0.12)
        + things.up(TABLE)
}

fn lectern() -> Shape {
    let page = (cuboid(0.34, 0.06, 0.48, LINEN) + writing(0.22, 5).tilt(-90.0).up(0.06))
        .at(0.17, 0.0, 0.0)
        .roll(6.0);
    let top = block(0.9, 0.08, 0.66, WOOD)
        + cuboid(0.78, 0.03, 0.54, RED).up(0.08)
        + page.mirrored().up(0.1)
        + cuboid(0.06, 0.02, 0.7, GOLD).at(0.0, 0.16, 0.1);
    block(0.66, 0.14, 0.56, DARK_WOOD)
        + lathe(&[(0.2, 0.14), (0.09, 0.3), (0.13, 0.62), (0.08, 0.9), (0.17, 1.12)], 6, DARK_WOOD)
        + top.tilt(26.0).up(1.1)
}

fn globe() -> Shape {
    let dice = &mut Dice::new(4);
    let profile =
        Vec::from_iter((0..7).map(|nth| Point::from(direction(30.0 * nth as f32 - 90.0) * 0.42)));
    let mut world = lathe(&profile, 10, BLUE);
    let lands = [(20.0, 0.3), (150.0, -0.2), (250.0, 0.4), (300.0, -0.5), (85.0, 0.5)]
        .map(|(east, north)| direction(east).extend(north).xzy().normalize());
    for triangle in &mut world.triangles {
        let middle =
            triangle.corners.iter().map(|corner| corner.position).sum::<Vec3>().normalize();
        if lands.iter().any(|land| land.dot(middle) > dice.between(0.85, 0.93)) {
            triangle
                .corners
                .iter_mut()
                .for_each(|corner| corner.color = Paint::matt(0x9cc46a).color());
        }
    }
    (world + ring(0.49, 0.05, 10, GOLD)).roll(20.0).up(1.12)
        + lathe(&[(0.36, 0.0), (0.34, 0.08), (0.08, 0.2), (0.13, 0.42), (0.06, 0.66)], 6, DARK_WOOD)
}

fn map() -> Shape {
    let land = |radius, sides, x, y, paint| decal(&circle(radius, sides), paint).at(x, y, 0.0);
    let green = Paint::matt(0x93b266);
    let chart = patch(1.7, 1.1, Paint::matt(0xe6d2a0))
        + patch(1.52, 0.92, Paint::matt(0x7fb2c4)).at(0.0, 0.0, 0.004)
        + (land(0.34, 7, -0.35, 0.06, green) + land(0.24, 5, 0.45, -0.14, green))
            .at(0.0, 0.0, 0.008)
        + (land(0.22, 5, -0.04, 0.2, green)
            + land(0.1, 5, 0.52, 0.28, green)
            + land(0.17, 6, -0.5, -0.22, green))
        .at(0.0, 0.0, 0.012)
        + each([(45.0, 0.016), (-45.0, 0.02)], |(angle, z)| {
            patch(0.24, 0.05, RED).roll(angle).at(0.45, -0.14, z)
        });
    (chart.at(0.0, 0.0, 0.06)
        + each([-0.6, 0.53], |y| cuboid(1.86, 0.08, 0.12, DARK_WOOD).at(0.0, y, 0.06)))
    .up(1.7)
}

fn scroll_case() -> Shape {
    let dice = &mut Dice::new(5);
    let mut books = |count, middle: f32| {
        each(spaced(count, 0.2), |x| {
            cuboid(
                0.18,
                dice.between(0.34, 0.48),
                0.34,
                dice.pick(&[RED, BLUE, GREEN, PURPLE]).shade(0.75),
            )
            .at(middle + x, 0.0, 0.05)
        })
    };
    let scrolls =
        each([(-0.14, 0.0), (0.0, 0.0), (0.14, 0.0), (-0.07, 0.115), (0.07, 0.115)], |(x, y)| {
            scroll(0.4).at(x, y, 0.04)
        })
        .scale(1.3);
    let rows = [
        books(7, 0.0),
        books(3, 0.42) + scrolls.clone().at(-0.35, 0.0, 0.0),
        books(4, -0.34) + scrolls.at(0.45, 0.0, 0.0),
    ];
    shelves(1.7, DARK_WOOD, rows)
}

/// Its canopy covers only the head, so that the bedclothes are seen from above.
fn canopy_bed() -> Shape {
    let velvet = PURPLE.shade(0.6);
    let post = block(0.15, 2.15, 0.15, DARK_WOOD) + spike(0.1, 0.2, 4, GOLD).up(2.15);
    let curtain =
        prism(&[(0.16, 1.1), (0.62, 2.0), (0.0, 2.0), (0.0, 0.4), (0.22, 0.4)], 0.06, velvet);
    let side = post.at(0.88, 0.0, 1.2).two_faced()
        + cuboid(0.09, 0.1, 2.4, DARK_WOOD).at(0.88, 2.0, 0.0)
        + curtain.turn(-90.0).at(0.88, 0.0, -1.14);
    side.mirrored()
        + block(1.76, 0.26, 2.4, WOOD).up(0.2)
        + block(1.66, 0.5, 0.1, WOOD).at(0.0, 0.3, 1.2)
        + block(1.66, 0.9, 0.12, WOOD).at(0.0, 0.4, -1.16)
        + cuboid(1.66, 0.8, 0.04, velvet).at(0.0, 1.25, -1.2)
        + cuboid(1.7, 0.1, 0.09, DARK_WOOD).at(0.0, 2.0, 1.2)
        + block(1.96, 0.2, 0.66, velvet).at(0.0, 2.0, -0.88)
        + cuboid(1.99, 0.06, 0.69, BRAID).at(0.0, 1.97, -0.88)
        + bedclothes(1.56, 2.24, velvet).up(0.44)
}

fn wardrobe() -> Shape {
    let door = each([(0.24, 0.85), (0.95, 1.95)], |(bottom, top)| {
        relief(&rectangle((0.07, bottom), (0.66, top)), 0.04, 0.04, WOOD)
    }) + rivet(0.05, GOLD).at(0.13, 1.1, 0.04);
    let pediment = prism(&[(-0.8, 0.0), (0.8, 0.0), (0.0, 0.24)], 0.12, WOOD);
    block(1.5, 2.0, 0.7, DARK_WOOD).up(0.1)
        + block(1.62, 0.16, 0.78, DARK_WOOD.shade(0.8))
        + block(1.66, 0.14, 0.8, WOOD).up(2.04)
        + pediment.at(0.0, 2.18, 0.3)
        + door.mirrored().at(0.0, 0.0, 0.35)
}

/// A golden tree on a green field.
fn tapestry() -> Shape {
    let leaves =
        each([(0.0, 0.42), (-0.3, 0.2), (0.3, 0.2), (-0.36, -0.1), (0.36, -0.1)], |(x, y)| {
            diamond(0.24, 0.36, LINEN).roll(x * -150.0).at(x, y, 0.0)
        });
    let tree = leaves + decal(&[(-0.14, -0.55), (0.14, -0.55), (0.0, 0.24)], BRAID);
    let fringe = each(spaced(7, 0.22), |x| {
        decal(&[(0.0, -0.14), (0.11, 0.0), (-0.11, 0.0)], BRAID).at(x, 0.0, 0.0)
    });
    let cloth = cuboid(1.54, 1.52, 0.03, BRAID)
        + patch(1.38, 1.38, GREEN.shade(0.55)).at(0.0, 0.76, 0.02)
        + tree.at(0.0, 0.74, 0.025)
        + fringe;
    cloth.at(0.0, 0.78, 0.11) + cuboid(1.8, 0.1, 0.16, DARK_WOOD).at(0.0, 2.27, 0.08)
}
