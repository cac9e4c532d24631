//! What the castle's people live with: stores, tables, beds and books.

use crate::kit::Piece;
use crate::model::*;
use crate::parts::*;

pub fn pieces() -> Vec<Piece> {
    let bottles = bottle(GREEN).at(-0.1, 0.0, 0.0) + bottle(RED).scale(0.8).at(0.11, 0.0, 0.06);
    let books = book(RED) + book(BLUE).turn(20.0).up(0.1) + book(GREEN).turn(-12.0).up(0.2);
    let supper = plate(0.24) + cheese().at(0.0, 0.0, 0.03) + mug(WOOD).at(0.26, 0.0, -0.18);
    vec![
        Piece::prop("storage", "barrel", barrel(WOOD)).weight(3),
        Piece::prop("storage", "crate", wooden_crate(WOOD, PALE_WOOD)).weight(2),
        Piece::prop("storage", "crates_stacked", stacked_crates()),
        Piece::prop("storage", "barrel_apples", apple_barrel()),
        Piece::prop("storage", "crate_small", wooden_crate(PALE_WOOD, DARK_WOOD).scale(0.62)),
        Piece::prop("storage", "keg", keg()),
        Piece::prop("storage", "sacks", sacks(Paint::matt(0xd1b27c))),
        Piece::prop("table", "table_feast", table(2.6, 1.25, WOOD) + feast().up(TABLE)).weight(4),
        Piece::prop("table", "table_long", table(2.4, 1.2, WOOD)),
        Piece::prop("table", "table_study", table(1.6, 1.1, WOOD) + studies().up(TABLE)),
        Piece::prop("seat", "chair", chair()).weight(2),
        Piece::prop("seat", "stool", stool(WOOD)),
        Piece::prop("seat", "bench", bench(WOOD)).unturned(),
        Piece::prop("bed", "bed_blue", bed(BLUE.shade(0.8)).scale(1.1)),
        Piece::prop("bed", "bed_red", bed(RED.shade(0.8)).scale(1.1)),
        Piece::prop("shelf", "bookcase", bookcase()),
        Piece::prop("shelf", "shelves_pantry", pantry()),
        Piece::prop("clutter", "bottles", bottles),
        Piece::prop("clutter", "books", books),
        Piece::prop("clutter", "plate_and_mug", supper),
        Piece::prop("clutter", "jug", jug(CLAY)),
        Piece::hanging("wall_shelf", wall_shelf()),
    ]
}

fn stacked_crates() -> Shape {
    wooden_crate(WOOD, STEEL.shade(0.6)).scale(1.1)
        + wooden_crate(PALE_WOOD, WOOD).scale(0.68).turn(25.0).up(1.05)
}

fn apple_barrel() -> Shape {
    let apple = |paint| lathe(&[(0.09, 0.0), (0.12, 0.1), (0.07, 0.18), (0.0, 0.16)], 5, paint);
    let apples = apple(RED).at(0.2, 0.0, 0.0).around(5) + apple(Paint::matt(0x9cc44a)).up(0.08);
    barrel(DARK_WOOD.shade(1.2)).stretch(0.92, 0.8, 0.92) + apples.up(0.87)
}

fn keg() -> Shape {
    let cradle = prism(
        &[(0.0, 0.2), (-0.42, 0.42), (-0.55, 0.0), (0.55, 0.0), (0.42, 0.42)],
        0.16,
        DARK_WOOD,
    );
    barrel(WOOD).up(-0.575).scale(1.15).tilt(90.0).up(0.72)
        + cradle.at(0.0, 0.0, 0.36).two_faced()
        + cuboid(0.08, 0.08, 0.2, GOLD).at(0.0, 0.52, 0.66)
        + cuboid(0.06, 0.2, 0.06, GOLD).at(0.0, 0.45, 0.71)
}

fn feast() -> Shape {
    let runner = cuboid(2.7, 0.26, 0.52, LINEN).up(-0.25);
    let roast = ball(0.17, 6, MEAT).stretch(1.4, 1.0, 1.1).up(0.16)
        + strut([0.15, 0.17, 0.0], [0.4, 0.27, 0.0], 0.06, LINEN);
    let places = (plate(0.2).at(0.7, 0.01, 0.38)
        + plate(0.2).at(-0.6, 0.01, 0.38)
        + mug(STEEL).at(0.28, 0.0, 0.42))
    .around(2);
    runner
        + places
        + (plate(0.34) + roast).up(0.01)
        + loaf().turn(25.0).at(-0.62, 0.0, 0.0)
        + cheese().at(0.68, -0.02, 0.0)
        + bottle(GREEN).at(1.08, 0.0, 0.05)
        + candle(0.28).at(-1.08, 0.0, 0.0)
}

fn studies() -> Shape {
    let page = cuboid(0.28, 0.05, 0.4, LINEN).at(0.14, 0.02, 0.0).roll(7.0);
    (cuboid(0.64, 0.03, 0.46, RED) + page.mirrored()).turn(10.0).at(-0.1, 0.0, 0.12)
        + (book(BLUE) + book(GREEN).turn(25.0).up(0.1)).at(0.5, 0.0, -0.25)
        + candle(0.24).at(-0.58, 0.0, -0.3)
        + bottle(PURPLE).scale(0.8).at(0.55, 0.0, 0.28)
}

fn chair() -> Shape {
    legs(0.48, 0.48, 0.45, 0.1, DARK_WOOD)
        + block(0.64, 0.12, 0.64, WOOD).up(0.42)
        + cuboid(0.1, 0.7, 0.1, DARK_WOOD).at(0.24, 0.5, -0.25).mirrored()
        + block(0.66, 0.32, 0.13, WOOD).at(0.0, 0.92, -0.24)
}

fn bed(blanket: Paint) -> Shape {
    let end = |height: f32| {
        block(0.16, height, 0.16, DARK_WOOD).at(0.62, 0.0, 0.0).mirrored()
            + block(1.2, height - 0.35, 0.1, WOOD).up(0.22)
    };
    cuboid(1.3, 0.2, 2.2, WOOD).up(0.2)
        + end(1.2).at(0.0, 0.0, -1.12)
        + end(0.8).at(0.0, 0.0, 1.12)
        + bedclothes(1.14, 2.1, blanket).up(0.38)
}

fn bookcase() -> Shape {
    let dice = &mut Dice::new(3);
    let rows = [(9, 0.0), (6, -0.26), (7, 0.17)].map(|(count, middle)| {
        each(spaced(count, 0.17), |x| {
            let (cover, height) =
                (dice.pick(&[RED, BLUE, GREEN, PALE_WOOD, PURPLE]), dice.between(0.32, 0.48));
            cuboid(0.15, height, 0.32, dice.tint(cover)).at(middle + x, 0.0, 0.05)
                + patch(0.15, 0.04, LINEN).at(middle + x, height * 0.7, 0.214)
        })
    });
    shelves(1.7, WOOD, rows) + skull().at(0.55, 0.8, 0.05)
}

fn pantry() -> Shape {
    let jugs =
        each(spaced(3, 0.5).zip([CLAY, BLUE, CLAY]), |(x, paint)| jug(paint).at(x, 0.0, 0.03));
    let food = loaf().at(-0.45, 0.0, 0.1) + loaf().at(0.0, 0.0, 0.1) + cheese().at(0.5, -0.02, 0.1);
    let bottles = each(spaced(4, 0.34).zip([GREEN, GREEN, RED, PURPLE]), |(x, glass)| {
        bottle(glass).at(x, 0.0, 0.1)
    });
    shelves(1.7, WOOD, [jugs, food, bottles])
}

fn wall_shelf() -> Shape {
    let bracket = prism(&[(0.0, -0.4), (0.0, -0.1), (-0.28, -0.1)], 0.1, DARK_WOOD).turn(90.0);
    let goods = bottle(GREEN).at(-0.5, 0.0, 0.0)
        + bottle(PURPLE).scale(0.8).at(-0.24, 0.0, 0.0)
        + (book(RED) + book(BLUE).up(0.1)).at(0.15, 0.0, 0.0)
        + candle(0.22).at(0.56, 0.0, 0.0);
    ((planks(1.5, 0.36, 1, WOOD) + goods).at(0.0, 0.0, 0.18) + bracket.at(0.5, 0.0, 0.0).mirrored())
        .up(1.7)
}
