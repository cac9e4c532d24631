//! The solids that everything is made of. Unless it says otherwise, each stands on the origin.

use glam::{Mat3, Vec2, Vec3, vec3};

use super::{Dice, Paint, Shape, direction, each};

/// How dark a solid is at its foot. The gradient stands in for the shadow where things meet.
const FOOT: f32 = 0.76;

/// A point of an outline or a profile.
pub type Point = (f32, f32);

/// The outline of a rectangle between two corners. Outlines run anticlockwise.
pub fn rectangle((left, bottom): Point, (right, top): Point) -> Vec<Point> {
    vec![(left, bottom), (right, bottom), (right, top), (left, top)]
}

/// The outline of a regular polygon with a level base.
pub fn circle(radius: f32, sides: u32) -> Vec<Point> {
    let corner = |i: u32| direction((i as f32 + 0.5) * 360.0 / sides as f32 - 90.0) * radius;
    (0..sides).map(|i| corner(i).into()).collect()
}

/// `outline` with each corner cut off by as much as `cut` says.
pub fn chamfered(outline: &[Point], mut cut: impl FnMut() -> f32) -> Vec<Point> {
    let cut_corner = |[before, corner, after]: [Vec2; 3]| {
        let cut = cut();
        let ends = [before, after].map(|end| (corner + (end - corner).normalize() * cut).into());
        ends.into_iter().take(if cut > 0.0 { 2 } else { 1 })
    };
    corners(outline).flat_map(cut_corner).collect()
}

/// Each corner of an outline, between its two neighbours.
fn corners(outline: &[Point]) -> impl Iterator<Item = [Vec2; 3]> {
    let count = outline.len();
    (0..count).map(move |i| [count - 1, 0, 1].map(|step| outline[(i + step) % count].into()))
}

/// A flat outline in the XY plane, facing +Z.
pub fn decal(outline: &[Point], paint: Paint) -> Shape {
    Shape::face(&outline.iter().map(|&(x, y)| vec3(x, y, 0.0)).collect::<Vec<_>>(), paint)
}

/// A flat rectangle around the origin, facing +Z.
pub fn patch(width: f32, height: f32, paint: Paint) -> Shape {
    decal(&rectangle((-width / 2.0, -height / 2.0), (width / 2.0, height / 2.0)), paint)
}

/// An outline in the XY plane, given a thickness around it.
pub fn prism(outline: &[Point], thickness: f32, paint: Paint) -> Shape {
    let z = thickness / 2.0;
    let sides = each(corners(outline), |[_, a, b]| {
        Shape::face(&[a.extend(-z), b.extend(-z), b.extend(z), a.extend(z)], paint)
    });
    sides + decal(outline, paint).at(0.0, 0.0, z).two_faced()
}

/// A convex outline raised from the XY plane toward +Z, with sloping edges and no back: a brick,
/// a panel or, laid down, a flagstone.
pub fn relief(outline: &[Point], height: f32, slope: f32, paint: Paint) -> Shape {
    let (foot, top): (Vec<_>, Vec<_>) = corners(outline)
        .map(|[before, corner, after]| {
            let [a, b] = [corner - before, after - corner].map(|side| side.normalize().perp());
            let inward = (a + b) / (1.0 + a.dot(b));
            let foot = (corner.extend(0.0), (-inward * height).extend(slope).normalize());
            (foot, ((corner + inward * slope).extend(height), Vec3::Z))
        })
        .unzip();
    let edges = each(0..top.len(), |i| {
        let next = (i + 1) % top.len();
        Shape::smooth_face(&[foot[i], foot[next], top[next], top[i]], paint)
    });
    (edges + Shape::smooth_face(&top, paint)).map(|vertex| {
        vertex.color *= if vertex.position.z == 0.0 { FOOT } else { 1.0 };
    })
}

/// A box with sharp edges, for parts too thin to show a bevel.
pub fn cuboid(width: f32, height: f32, depth: f32, paint: Paint) -> Shape {
    let outline = rectangle((-width / 2.0, 0.0), (width / 2.0, height));
    prism(&outline, depth, paint).fade(FOOT, 0.0, height)
}

/// A box with bevelled edges. Each vertex takes the normal of its large face, so that the bevels
/// shade as if they were round.
pub fn block(width: f32, height: f32, depth: f32, paint: Paint) -> Shape {
    let half = vec3(width, height, depth) / 2.0;
    let bevel = (half.min_element() * 0.4).min(0.06);
    let vertex = |corner: Vec3, axis: Vec3| {
        let normal = corner * axis;
        (corner * (half - bevel) + normal * bevel, normal)
    };
    let outward = |corners: &mut [(Vec3, Vec3)]| {
        let [a, b, c] = [0, 1, 2].map(|i| corners[i].0);
        if (b - a).cross(c - a).dot(a) < 0.0 {
            corners.reverse();
        }
        Shape::smooth_face(corners, paint)
    };
    let signs = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let faces_and_edges = each(0..3, |i| {
        let [u, v, w] = [0, 1, 2].map(|step| Vec3::AXES[(i + step) % 3]);
        let faces =
            each([-w, w], |end| outward(&mut signs.map(|(a, b)| vertex(u * a + v * b + end, w))));
        let edges = each(signs, |(a, b)| {
            let ends = [(-w, u), (w, u), (w, v), (-w, v)];
            outward(&mut ends.map(|(end, axis)| vertex(u * a + v * b + end, axis)))
        });
        faces + edges
    });
    let tip = outward(&mut Vec3::AXES.map(|axis| vertex(Vec3::ONE, axis)));
    let tips = (tip.clone() + tip.stretch(1.0, -1.0, 1.0)).mirrored().two_faced();
    (faces_and_edges + tips).up(half.y).fade(FOOT, 0.0, height)
}

/// A profile of (radius, height) points, from the bottom up, spun about Y. It is smooth except
/// where the profile turns sharply.
pub fn lathe(profile: &[Point], sides: u32, paint: Paint) -> Shape {
    let normals: Vec<Vec2> =
        profile.windows(2).map(|ends| (Vec2::from(ends[0]) - Vec2::from(ends[1])).perp()).collect();
    let normal = |band: usize, beside: usize| {
        let own = normals[band].normalize();
        let other = normals.get(beside).map_or(own, |other| other.normalize());
        if own.dot(other) > 0.6 { (own + other).normalize() } else { own }
    };
    let spokes = circle(1.0, sides);
    let surface = each(0..normals.len(), |band| {
        let low = (Vec2::from(profile[band]), normal(band, band.wrapping_sub(1)));
        let high = (Vec2::from(profile[band + 1]), normal(band, band + 1));
        each(corners(&spokes), |[_, a, b]| {
            let quad =
                [(low, a), (low, b), (high, b), (high, a)].map(|((point, normal), spoke)| {
                    let spin = |flat: Vec2| vec3(flat.x * spoke.x, flat.y, -flat.x * spoke.y);
                    (spin(point), spin(normal))
                });
            Shape::smooth_face(&quad, paint)
        })
    });
    let heights = profile.iter().map(|point| point.1);
    let (bottom, top) =
        (heights.clone().fold(f32::MAX, f32::min), heights.fold(f32::MIN, f32::max));
    surface.fade(FOOT, bottom - 0.01, top)
}

pub fn cylinder(radius: f32, height: f32, sides: u32, paint: Paint) -> Shape {
    let end = decal(&circle(radius, sides), paint).tilt(-90.0);
    lathe(&[(radius, 0.0), (radius, height)], sides, paint)
        + end.clone().up(height)
        + end.stretch(1.0, -1.0, 1.0)
}

/// A cone without a base.
pub fn spike(radius: f32, height: f32, sides: u32, paint: Paint) -> Shape {
    lathe(&[(radius, 0.0), (0.0, height)], sides, paint).faceted()
}

/// A ball around the origin.
pub fn ball(radius: f32, sides: u32, paint: Paint) -> Shape {
    let profile = [(0.0, -1.0), (0.72, -0.7), (1.0, 0.0), (0.72, 0.7), (0.0, 1.0)];
    lathe(&profile, sides, paint).scale(radius)
}

/// A ring around the origin, in the XY plane.
pub fn ring(radius: f32, thickness: f32, sides: u32, paint: Paint) -> Shape {
    let half = thickness / 2.0;
    let (inner, outer) = (radius - half, radius + half);
    let profile = [(inner, -half), (outer, -half), (outer, half), (inner, half), (inner, -half)];
    lathe(&profile, sides, paint).tilt(90.0)
}

/// A square bar from one point to another.
pub fn strut(from: [f32; 3], to: [f32; 3], thickness: f32, paint: Paint) -> Shape {
    let (along, length) = (Vec3::from(to) - Vec3::from(from)).normalize_and_length();
    let across = along.cross(Vec3::Z).normalize_or(Vec3::X);
    cuboid(thickness, length, thickness, paint)
        .transform(Mat3::from_cols(across, along, across.cross(along)))
        .at(from[0], from[1], from[2])
}

/// A half circle of wedges around the origin, in the XY plane.
pub fn arch(
    inner: f32,
    outer: f32,
    wedges: u32,
    mut wedge: impl FnMut(&[Point]) -> Shape,
) -> Shape {
    each(0..wedges, |i| {
        let [a, b] = [i, i + 1].map(|joint| direction(180.0 * joint as f32 / wedges as f32));
        wedge(&[a * inner, a * outer, b * outer, b * inner].map(Point::from))
    })
}

/// A faceted skin over rows of points. Seen from outside, rows go upward and points rightward.
pub fn skin(rows: &[Vec<Vec3>], mut paint: impl FnMut(usize) -> Paint) -> Shape {
    each(rows.windows(2).enumerate(), |(row, pair)| {
        each(1..pair[0].len(), |i| {
            let mut quad = [pair[0][i - 1], pair[0][i], pair[1][i], pair[1][i - 1]];
            quad.rotate_left((row + i) % 2);
            Shape::face(&quad, paint(row))
        })
    })
}

/// A faceted boulder of about this size.
pub fn rock(width: f32, height: f32, depth: f32, paint: Paint, dice: &mut Dice) -> Shape {
    let mut rows = Vec::new();
    for (radius, y, twist) in [(0.46, 0.0, 0.0), (0.54, 0.45, 15.0), (0.33, 0.9, 40.0)] {
        let point = |i: u8| {
            let flat = direction(f32::from(i) * 72.0 + twist + dice.within(14.0)) * radius;
            vec3(flat.x, y * dice.between(0.85, 1.1), -flat.y)
        };
        let row: Vec<_> = (0..5).map(point).collect();
        rows.push([&row[..], &row[..1]].concat());
    }
    rows.push(vec![Vec3::Y; 6]);
    let paint = dice.tint(paint);
    skin(&rows, |_| paint)
        .fade(FOOT, 0.0, 1.0)
        .turn(dice.within(180.0))
        .stretch(width, height, depth)
}

/// A level polygon around the origin, facing up.
pub fn disc(radius: f32, sides: u32, paint: Paint) -> Shape {
    decal(&circle(radius, sides), paint).tilt(-90.0)
}

/// Like a [`lathe`], but in uneven facets. Each point strays by up to `rough` of its radius.
pub fn lump(profile: &[Point], sides: u32, rough: f32, paint: Paint, dice: &mut Dice) -> Shape {
    let step = 360.0 / sides as f32;
    let ring = |(nth, &(radius, y)): (usize, &Point)| {
        let point = |side: u32| {
            let angle = step * (side as f32 + 0.3 * nth as f32 + dice.within(rough));
            let flat = direction(angle) * radius * (1.0 + dice.within(rough));
            let rise = if nth == 0 { 0.0 } else { dice.within(rough * radius * 0.6) };
            vec3(flat.x, y + rise, -flat.y)
        };
        let row: Vec<_> = (0..sides).map(point).collect();
        [&row[..], &row[..1]].concat()
    };
    let rows: Vec<_> = profile.iter().enumerate().map(ring).collect();
    let (bottom, top) = (profile[0].1, profile[profile.len() - 1].1);
    skin(&rows, |_| paint.shade(1.0 + dice.within(0.07))).fade(FOOT, bottom, top)
}
