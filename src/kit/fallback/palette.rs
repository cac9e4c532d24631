//! Repaints a built-in model in the stone and the wood of another kit. Its shading is kept, and so
//! are its other colours, such as gold, cloth and fire.

use glam::Vec3;

use crate::kit::appearance::pixels;
use crate::kit::{Mesh, Piece, Tag, median};

/// The weights of red, green and blue in brightness.
const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
/// The brightness of the built-in kits' usual wood.
const WOOD: f32 = 0.21;
/// The limits on how much darker or brighter a colour is made, so that its shades stay apart.
const DARKEST: f32 = 0.45;
const BRIGHTEST: f32 = 1.25;
/// How much of the wall's hue is kept. A tomb in the full red of bricks would look painted.
const HUE: f32 = 0.75;

/// What a grey and a brown become, for each unit of their brightness. `None` leaves them alone.
pub(in crate::kit) struct Palette {
    stone: Option<Vec3>,
    wood: Option<Vec3>,
}

impl Palette {
    /// `wall` is the colour of the kit's walls, and `usual` the brightness of the built-in kit's.
    pub fn new(wall: Option<Vec3>, usual: f32, props: &[&Piece]) -> Self {
        let in_place_of = |color: Vec3, usual: f32| {
            let brightness = color.dot(LUMA);
            let gain = (brightness / usual).clamp(DARKEST, BRIGHTEST);
            (brightness > 0.0).then(|| color / brightness * gain)
        };
        let muted = wall.map(|wall| Vec3::splat(wall.dot(LUMA)).lerp(wall, HUE));
        Self {
            stone: muted.and_then(|stone| in_place_of(stone, usual)),
            wood: wood_of(props).and_then(|wood| in_place_of(wood, WOOD)),
        }
    }

    /// Changes the vertex colours of `mesh`. Its greys are left as iron unless it `is_masonry`.
    pub fn repaint(&self, mesh: &mut Mesh, is_masonry: bool) {
        for color in &mut mesh.colors {
            let old = color.truncate();
            let stone = self.stone.filter(|_| is_masonry && is_grey(old));
            if let Some(new) = stone.or(self.wood.filter(|_| is_brown(old))) {
                *color = (new * old.dot(LUMA)).min(Vec3::ONE).extend(color.w);
            }
        }
    }
}

/// The usual brown of a kit's furniture, if it has any.
fn wood_of(props: &[&Piece]) -> Option<Vec3> {
    const WOODEN: [Tag; 5] = [Tag::Table, Tag::Seat, Tag::Storage, Tag::Shelf, Tag::Treasure];
    /// Fewer pixels than this are a stain or a trim.
    const MIN_PIXELS: usize = 100;
    let firsts = WOODEN.into_iter().filter_map(|tag| props.iter().find(|it| it.tag == Some(tag)));
    let seen = firsts.flat_map(|prop| pixels(&prop.meshes, Vec3::ONE)).map(|pixel| pixel.color);
    let browns = Vec::from_iter(seen.filter(|&color| is_brown(color)));
    let usual = |channel: usize| median(browns.iter().map(|color| color[channel]));
    Some(Vec3::new(usual(0)?, usual(1)?, usual(2)?)).filter(|_| browns.len() >= MIN_PIXELS)
}

/// The built-in kits' greys are all a little blue, and their bone and linen a little yellow.
fn is_grey(color: Vec3) -> bool {
    const RED_TO_BLUE: std::ops::RangeInclusive<f32> = 0.45..=1.0;
    color.x <= color.y && color.y <= color.z && RED_TO_BLUE.contains(&(color.x / color.z))
}

fn is_brown(color: Vec3) -> bool {
    const GREEN_TO_RED: std::ops::Range<f32> = 0.22..0.72;
    const BLUE_TO_GREEN: std::ops::Range<f32> = 0.25..0.85;
    GREEN_TO_RED.contains(&(color.y / color.x)) && BLUE_TO_GREEN.contains(&(color.z / color.y))
}
