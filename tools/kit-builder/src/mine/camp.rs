//! Where the miners eat, sleep and keep their stores.

use super::walls::lantern;
use super::workings::{pickaxe, shovel};
use super::*;
use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    let rations = plate(0.22) + loaf().up(0.02) + mug(TEAL).at(0.24, 0.0, -0.18);
    let stripes =
        [(0.0, CANVAS.shade(0.8)), (0.14, TEAL.shade(0.7)), (0.4, RUST), (0.52, TEAL.shade(0.5))];
    vec![
        Piece::prop("storage", "barrel", barrel(WOOD).scale(0.9)).weight(3),
        Piece::prop("storage", "crate", wooden_crate(TIMBER, OLD_TIMBER).scale(0.9)).weight(3),
        Piece::prop("storage", "powder_kegs", powder_kegs()),
        Piece::prop("storage", "sacks", sacks(CANVAS).scale(0.9)),
        Piece::prop("table", "table_mess", table(2.1, 1.05, TIMBER) + meal().up(TABLE)).weight(2),
        Piece::prop("table", "table_workbench", table(1.9, 1.0, WOOD) + repairs().up(TABLE)),
        Piece::prop("table", "table_small", table(1.3, 0.95, TIMBER)),
        Piece::prop("seat", "stool", stool(WOOD)),
        Piece::prop("seat", "stool_stump", stump()),
        Piece::prop("bed", "bed_cot", cot(TEAL)),
        Piece::prop("bed", "bed_roll", bedclothes(0.95, 1.9, RUST)),
        Piece::prop("shelf", "shelves_supplies", supplies().scale(0.9)),
        Piece::prop("shelf", "tool_rack", tool_rack()),
        Piece::prop("light", "campfire", campfire(DARK_ROCK.shade(1.3)))
            .flame([0.0, 0.7, 0.0])
            .weight(2),
        Piece::prop("light", "lamp_post", lamp_post()).flame([0.0, 1.45, 0.22]),
        Piece::prop("light", "lantern", lantern().scale(0.95)).flame([0.0, 0.6, 0.0]),
        Piece::prop("clutter", "bucket", bucket()),
        Piece::prop("clutter", "dynamite", dynamite()),
        Piece::prop("clutter", "plate_and_mug", rations),
        Piece::prop("clutter", "helmet", helmet()),
        Piece::rug("rug_woven", carpet(2.8, 1.9, &stripes)),
    ]
}

fn powder_kegs() -> Shape {
    let keg = barrel(RED).scale(0.58);
    keg.clone().at(0.3, 0.0, 0.0).mirrored() + keg.up(0.66)
}

fn meal() -> Shape {
    let pot =
        lathe(&[(0.16, 0.0), (0.25, 0.12), (0.22, 0.28), (0.19, 0.28), (0.19, 0.22)], 8, IRON)
            + spike(0.2, 0.02, 8, Paint::matt(0xe8862e)).up(0.22);
    let place = plate(0.19).at(0.5, 0.0, 0.28) + mug(TEAL).at(-0.3, 0.0, 0.34);
    pot + place.around(2)
        + loaf().turn(60.0).at(-0.72, 0.0, 0.18)
        + bottle(GREEN).at(0.78, 0.0, -0.22)
}

fn repairs() -> Shape {
    let chart = patch(0.6, 0.45, LINEN)
        + each([(0.0, 20.0), (0.08, -50.0)], |(y, angle)| {
            patch(0.4, 0.03, RUST).roll(angle).at(0.0, y, 0.003)
        });
    chart.tilt(-90.0).turn(10.0).at(-0.5, 0.006, 0.15)
        + pickaxe().scale(0.75).tilt(-90.0).turn(-70.0).at(-0.1, 0.05, 0.1)
        + lantern().at(-0.68, 0.0, -0.28)
}

fn cot(blanket: Paint) -> Shape {
    legs(1.0, 1.9, 0.62, 0.14, OLD_TIMBER)
        + block(1.08, 0.16, 2.0, TIMBER).up(0.22)
        + bedclothes(0.88, 1.85, blanket).up(0.36)
}

fn dynamite() -> Shape {
    let stick = cylinder(0.055, 0.42, 5, RED).up(-0.21).roll(90.0);
    each([(0.055, -0.055), (0.055, 0.055), (0.15, 0.0)], |(y, z)| stick.clone().at(0.0, y, z))
        + cylinder(0.125, 0.07, 6, CANVAS).roll(90.0).at(0.035, 0.11, 0.0)
        + strut([0.2, 0.15, 0.0], [0.32, 0.24, 0.0], 0.02, LINEN)
}

fn helmet() -> Shape {
    lathe(
        &[(0.24, 0.0), (0.17, 0.04), (0.16, 0.14), (0.09, 0.22), (0.0, 0.24)],
        8,
        Paint::matt(0xf2b632),
    ) + cylinder(0.055, 0.08, 6, LINEN).tilt(90.0).at(0.0, 0.13, 0.12)
}

fn supplies() -> Shape {
    let low = bucket().at(-0.45, 0.0, 0.0)
        + sack(CANVAS).scale(0.55).at(0.05, 0.0, 0.03)
        + cuboid(0.36, 0.34, 0.36, TEAL).at(0.5, 0.0, 0.03);
    let middle = dynamite().at(-0.35, 0.0, 0.1) + helmet().at(0.35, 0.0, 0.03);
    let high = each([-0.5, -0.2, 0.4], |x| bottle(GREEN).at(x, 0.0, 0.1));
    shelves(1.55, TIMBER.shade(0.75), [low, middle, high])
}

fn tool_rack() -> Shape {
    let end =
        block(0.14, 1.3, 0.14, OLD_TIMBER) + block(0.17, 0.14, 0.5, OLD_TIMBER).at(0.0, 0.0, 0.12);
    let tools = pickaxe().at(-0.3, 0.0, 0.0)
        + shovel().at(0.22, 0.0, 0.0)
        + shovel().scale(0.9).at(0.55, 0.0, 0.0);
    end.at(0.8, 0.0, 0.0).mirrored()
        + each([0.4, 0.95], |y| cuboid(1.6, 0.16, 0.08, TIMBER).up(y))
        + tools.scale(1.1).tilt(-10.0).at(0.0, 0.01, 0.28)
}

fn lamp_post() -> Shape {
    let post =
        block(0.16, 2.0, 0.16, OLD_TIMBER) + rock(0.55, 0.35, 0.55, DARK_ROCK, &mut Dice::new(1));
    post.at(0.0, 0.0, -0.2)
        + cuboid(0.11, 0.11, 0.68, TIMBER).at(0.0, 1.8, 0.0)
        + lantern().scale(1.1).at(0.0, 1.22, 0.22)
}
