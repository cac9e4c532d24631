//! The picture of a battle map: drawn from the kit's own floors and furniture, or made from a
//! photograph. Lengths are in cells.

mod fittings;
mod ground;
mod lighting;
mod masonry;
mod retouch;
mod sprites;

use glam::Vec2;
use image::{RgbaImage, imageops};

use super::{Map, Scale};
use crate::canvas::{Canvas, Color, Path, Pen};
use crate::export::plan::{Plan, WHITE, black_and_white, size_of};
use crate::kit::Kit;
use crate::layout::HEIGHTS;

const SHADE: Color = [14, 12, 20];
/// The floor where there is no kit, and in the joints of a kit's.
const BARE_FLOOR: Color = [186, 178, 164];
const EARTH: Color = [176, 152, 116];
const WATER: Color = [40, 112, 150];
const FOAM: Color = [206, 232, 238];
/// How much darker the floor is for each height that it is below the highest.
const DEPTH_SHADE: f32 = 0.07;
/// The widths of the bands of shadow along a wall, and the opacity of each.
const WALL_SHADOWS: [f32; 3] = [0.3, 0.42, 0.56];
const WALL_SHADOW_OPACITY: f32 = 0.1;
const GRID_OPACITY: f32 = 0.4;
/// A line of the grid has a pixel of width for so many of a square's.
const PIXELS_TO_A_GRID_LINE: f32 = 48.0;

impl Map {
    fn plan(&self) -> Plan<'_> {
        let (level, squares) =
            (&self.stage.plan, self.scale.squares_per_cell * u32::from(self.options.grid));
        let (outline, things, scale) =
            (self.outline(level), &self.stage.things[..], self.scale.pixels_per_cell() as f32);
        Plan {
            level,
            outline,
            is_curved: false,
            things,
            region: self.region,
            corner: Vec2::ZERO,
            scale,
            squares,
        }
    }

    /// The picture, made with no GPU.
    pub(super) fn drawn(&self, kit: Option<&Kit>) -> Canvas {
        let (plan, mut canvas) = (self.plan(), Canvas::new(self.size(), WHITE));
        if self.options.black_and_white {
            plan.draw(&mut canvas);
            canvas.recolor(black_and_white);
            return canvas;
        }
        let (floor, mut sprites) = (plan.floor(), kit.map(|kit| sprites::Sprites::new(self, kit)));
        ground::draw(&mut canvas, &plan, self.ground);
        canvas.fill(floor.clone(), BARE_FLOOR);
        canvas.clipped(floor, |canvas| {
            match &mut sprites {
                Some(sprites) => sprites.draw_floors(canvas),
                None => canvas.fill(
                    plan.area(plan.level.cave_cells(), |cell| plan.level.is_cave(cell)),
                    EARTH,
                ),
            }
            draw_heights_and_water(canvas, &plan);
            fittings::draw_steps(canvas, &plan);
            for width in WALL_SHADOWS {
                canvas.stroke(
                    plan.walls(),
                    Pen { opacity: WALL_SHADOW_OPACITY, ..Pen::new(width * plan.scale, SHADE) },
                );
            }
            match &mut sprites {
                Some(sprites) => sprites.draw_props(canvas),
                None => plan.draw_furniture(canvas),
            }
        });
        fittings::draw_flights(&mut canvas, &plan, 0.0);
        if let Some(kit) = kit {
            lighting::apply(&mut canvas, self, &plan, kit);
        }
        draw_grid(&mut canvas, &plan);
        masonry::draw(
            &mut canvas,
            &plan,
            sprites.map_or(masonry::PLAIN_STONE, |sprites| sprites.wall_color()),
        );
        fittings::draw_porch(&mut canvas, &plan);
        fittings::draw_openings(&mut canvas, &plan);
        canvas
    }

    /// The picture, made from a photograph of the pictured level.
    pub(super) fn retouched(&self, mut photograph: RgbaImage) -> Canvas {
        /// How far a kit's walls reach over the stairs between them.
        const WALL_FACE: f32 = 0.11;
        let (plan, mut canvas) = (self.plan(), Canvas::new(self.size(), SHADE));
        retouch::apply(&mut photograph, &plan, self.lintels());
        ground::draw(&mut canvas, &plan, self.ground);
        canvas.fill(plan.floor(), SHADE);
        canvas.image(Vec2::ZERO, photograph);
        fittings::draw_flights(&mut canvas, &plan, WALL_FACE);
        draw_grid(&mut canvas, &plan);
        fittings::draw_openings(&mut canvas, &plan);
        canvas
    }

    /// The drawn picture, with at most `longest` pixels on a side.
    pub fn thumbnail(mut self, kit: Option<&Kit>, longest: u32) -> RgbaImage {
        let squares = size_of(self.region).max_element() as u32 * self.scale.squares_per_cell;
        self.scale = Scale { pixels_per_square: (longest / squares).max(1), ..self.scale };
        let (picture, shrink) = (self.drawn(kit).pixels(1.0), squares.div_ceil(longest));
        let [width, height] =
            [picture.width(), picture.height()].map(|side| (side / shrink).max(1));
        if shrink > 1 { imageops::thumbnail(&picture, width, height) } else { picture }
    }
}

fn draw_heights_and_water(canvas: &mut Canvas, plan: &Plan) {
    let level = plan.level;
    let highest = level
        .has_relief()
        .then(|| level.floor_cells().map(|cell| level.floor_height(cell)).max())
        .flatten();
    for height in *HEIGHTS.start()..highest.unwrap_or(i8::MIN) {
        canvas.shade(plan.floor_up_to(height), SHADE, DEPTH_SHADE);
    }
    let foam = |width: f32, opacity| Pen { width: width * plan.scale, color: FOAM, opacity };
    canvas.shade(plan.pools(), WATER, 0.66);
    canvas.clipped(plan.pools(), |canvas| {
        canvas.stroke(plan.pools(), foam(0.3, 0.16));
        canvas.stroke(plan.pools(), foam(0.05, 0.6));
        canvas.stroke(plan.ripples(), foam(0.012, 0.45));
    });
}

/// Its lines are whole pixels wide, and stop at the walls.
fn draw_grid(canvas: &mut Canvas, plan: &Plan) {
    let width = (plan.scale / plan.squares.max(1) as f32 / PIXELS_TO_A_GRID_LINE).round().max(1.0);
    let line = |[from, to]: [Vec2; 2]| {
        let min = from.round() - (width / 2.0).floor();
        Path::between(min, min + (to - from).max(Vec2::splat(width)))
    };
    canvas.clipped(plan.floor(), |canvas| {
        canvas.shade(plan.grid().map(line).collect(), SHADE, GRID_OPACITY)
    });
}
