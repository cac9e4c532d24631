//! Corner pieces: a kit's own section, led round two, three or four short arms.

use glam::{Vec3, vec3};

use crate::kit::Piece;
use crate::model::*;

/// One level of a section, from the floor up: half its thickness, its height, and the paint above.
pub type Level = (f32, f32, Paint);

/// A bend with a cut-off outer edge, a tee and a cross, whose arms reach `arm` from the vertex.
/// `finish` shades or adorns each.
pub fn corners(arm: f32, section: &[Level], finish: impl Fn(Shape) -> Shape) -> [Piece; 3] {
    let kinds =
        [("corner_bend", "bend", 2), ("corner_tee", "tee", 3), ("corner_cross", "cross", 4)];
    kinds.map(|(name, shape, arms)| {
        let ring = |&(half, y, _): &Level| -> Vec<Vec3> {
            outline(arms, arm, half).into_iter().map(|(x, z)| vec3(x, y, z)).collect()
        };
        let closed = section.iter().map(ring).map(|ring| [&ring[..], &ring[..1]].concat());
        let top = &section[section.len() - 1];
        let solid =
            skin(&Vec::from_iter(closed), |band| section[band].2) + Shape::face(&ring(top), top.2);
        Piece::new("corner", name, finish(solid)).joins(shape)
    })
}

/// Seen from above, anticlockwise from the nook between the arms along +X and +Z.
fn outline(arms: u32, arm: f32, half: f32) -> Vec<Point> {
    let (a, h) = (arm, half);
    let along_x = [(h, h), (a, h), (a, -h)];
    let rest: &[Point] = match arms {
        2 => &[(0.0, -h), (-h, 0.0)],
        3 => &[(-a, -h), (-a, h), (-h, h)],
        _ => &[(h, -h), (h, -a), (-h, -a), (-h, -h), (-a, -h), (-a, h), (-h, h)],
    };
    [&along_x, rest, &[(-h, a), (h, a)]].concat()
}
