//! Bare earth, and what lies on it.

use glam::{Vec3, vec3};

use super::*;
use crate::model::*;

/// A square grid over the cell. Points stray, but those on its edge only along the edge.
pub fn lattice(cell: f32, squares: u32, stray: f32, dice: &mut Dice) -> Vec<Vec<Point>> {
    let lines = || spaced(squares + 1, cell / squares as f32);
    let mut strayed =
        |line: f32| if on_edge(cell, line) { line } else { line + dice.within(stray) };
    lines().map(|y| lines().map(|x| (strayed(x), strayed(y))).collect()).collect()
}

pub fn on_edge(cell: f32, line: f32) -> bool {
    line.abs() > cell / 2.0 - 0.01
}

/// One cell of mottled earth. Its edges are level and of one colour, so that no grid shows.
pub fn soil(cell: f32, paint: Paint, dice: &mut Dice) -> Shape {
    const DEEPEST: f32 = 0.045;
    let grid = lattice(cell, 5, 0.2, dice);
    let mut sunk = |&(x, y): &Point| {
        let is_level = on_edge(cell, x) || on_edge(cell, y);
        vec3(x, if is_level { 0.0 } else { -dice.between(0.002, DEEPEST) }, -y)
    };
    let rows: Vec<Vec<_>> = grid.iter().map(|row| row.iter().map(&mut sunk).collect()).collect();
    // Shallow hollows are dusty, and deep ones damp.
    let ground = skin(&rows, |_| paint).map(|vertex| {
        let depth = -vertex.position.y / DEEPEST;
        vertex.color *= if depth > 0.0 { 1.13 - 0.27 * depth } else { 1.0 };
    });
    bedding(cell, -0.01, paint.shade(0.6)).without(Vec3::Y) + ground
}

/// Small flat stones that are trodden into [`soil`], up to `reach` from its middle.
pub fn pebbles(count: u32, reach: f32, paint: Paint, dice: &mut Dice) -> Shape {
    let first = dice.within(180.0);
    each(0..count, |i| {
        let outline = circle(dice.between(0.11, if i == 0 { 0.34 } else { 0.2 }), 5);
        let stone = relief(&outline, 0.062 + 0.002 * i as f32, 0.05, dice.tint(paint));
        let laid = stone.stretch(1.0, 0.75, 1.0).tilt(-90.0).turn(dice.within(90.0));
        laid.at(reach * dice.between(0.35, 1.0), -0.046, 0.0).turn(first + 137.5 * i as f32)
    })
}

/// Loose stalks, which lie within `reach` of the origin, from the height `y` up.
pub fn stalks(count: u32, reach: Point, y: f32, dice: &mut Dice) -> Shape {
    each(0..count, |i| {
        let stalk = [(-0.24, -0.035), (0.24, 0.0), (-0.24, 0.035)];
        let laid = decal(&stalk, dice.tint(STRAW).shade(1.15)).tilt(-90.0).turn(dice.within(180.0));
        laid.at(dice.within(reach.0), y + 0.0012 * i as f32, dice.within(reach.1))
    })
}

/// A low heap of straw with a ragged edge.
pub fn straw(width: f32, length: f32) -> Shape {
    let dice = &mut Dice::new(2);
    let heap = lump(&[(0.5, 0.0), (0.42, 0.13), (0.25, 0.2), (0.0, 0.21)], 8, 0.1, STRAW, dice);
    let tufts = each(0..14, |i| {
        let tuft =
            [vec3(-0.05, 0.14, 0.36), vec3(dice.within(0.1), 0.03, 0.6), vec3(0.05, 0.14, 0.36)];
        Shape::face(&tuft, dice.tint(STRAW).shade(1.2)).turn(25.7 * i as f32)
    });
    (heap + tufts).stretch(width / 1.15, 1.0, length / 1.15)
}

/// The rows of a pillar of rock, for a [`skin`]: `outline` at each girth and height of `levels`, and
/// then a point at the `top`. `stray` gives, for a girth, how far a corner wanders sideways and up.
pub fn rough_rings(
    outline: &[Point],
    levels: &[Point],
    top: f32,
    stray: impl Fn(f32) -> [f32; 2],
    dice: &mut Dice,
) -> Vec<Vec<Vec3>> {
    let ring = |&(girth, y): &Point| {
        let [aside, rise] = stray(girth);
        let rise = if y == 0.0 { 0.0 } else { rise };
        let corner = |&(x, z): &Point| {
            vec3(
                x * girth + dice.within(aside),
                y + dice.within(rise),
                -z * girth + dice.within(aside),
            )
        };
        let row: Vec<_> = outline.iter().map(corner).collect();
        [&row[..], &row[..1]].concat()
    };
    levels.iter().map(ring).chain([vec![Vec3::Y * top; outline.len() + 1]]).collect()
}
