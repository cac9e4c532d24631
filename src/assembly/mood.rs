//! The light of each room, by its purpose. The plugin, the 3D exports and battle maps all use it.

use glam::Vec3;

use super::purposes::Furnishing;
use crate::color::from_srgb;
use crate::kit::Kit;
use crate::layout::{Level, Room, RoomRole};
use crate::terms::Light;

/// The colour of the light that fills a cold room, and a dark one.
const MOONLIGHT: Vec3 = Vec3::new(0.42, 0.62, 1.0);
const GLOOM: Vec3 = Vec3::new(0.45, 0.5, 1.0);
/// How much of a room's glow its flames take, and how much its fill does. Light of one hue would
/// hide a kit's own colours.
const GLOW_IN_FLAMES: f32 = 0.4;
const GLOW_IN_FILL: f32 = 0.75;

/// The light of one room, in linear RGB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mood {
    /// The colour of its flames. It is dimmer than the kit's in a dark room.
    pub flame: Vec3,
    /// The light that is everywhere in it, where 1 shows a surface in its own colour.
    pub fill: Vec3,
}

impl Mood {
    /// That of `room`, or of the corridors.
    pub fn of(level: &Level, kit: &Kit, room: Option<&Room>) -> Self {
        let (furnishing, lighting) = (Furnishing::of(level, kit, room), kit.lighting());
        let (flames, hue, fill) = match furnishing.light() {
            Light::Warm => (1.0, lighting.torch.lerp(Vec3::ONE, 0.5), 0.4),
            Light::Cold => (0.85, MOONLIGHT, 0.7),
            Light::Dark => (0.7, GLOOM, 0.3),
        };
        let is_boss = room.is_some_and(|room| room.role == RoomRole::Boss);
        let glow = furnishing.get(|rule| rule.glow).map(|glow| from_srgb(glow.0));
        let glow = glow.or(is_boss.then_some(lighting.boss));
        let toward_glow = |own: Vec3, share| glow.map_or(own, |glow| own.lerp(glow, share));
        Self {
            flame: toward_glow(lighting.torch, GLOW_IN_FLAMES) * flames,
            fill: toward_glow(hue, GLOW_IN_FILL) * fill,
        }
    }
}
