//! Lights for Godot. A GLB cannot hold an ambient light, so dim directional fill lights replace it.

use glam::{Quat, Vec3};
use serde_json::json;

use crate::export::glb::GlbWriter;
use crate::export::glb::file::LIGHTS;
use crate::export::glb::node::Node;
use crate::kit::Kit;

/// The light that a flame gives one cell away, where 1 shows a surface in its own colour.
const FLAME: f32 = 1.3;
/// The power to which each channel of a flame's colour is raised, to saturate it.
const SATURATION: f32 = 1.4;
/// The name of each fill light, the way that it shines, and its energy. Godot imports them with no
/// shadows, so between them they reach every face, under a ceiling too.
const FILLS: [(&str, Vec3, f32); 4] = [
    ("fill_south", Vec3::new(0.35, -0.7, -1.0), 0.27),
    ("fill_east", Vec3::new(-1.0, -0.5, 0.25), 0.2),
    ("fill_west", Vec3::new(0.7, -0.5, 0.75), 0.2),
    ("fill_below", Vec3::Y, 0.15),
];
/// How far the fill is from the kit's ambient colour toward white.
const WHITENED: f32 = 0.2;

/// A flame's colour and `light_energy`. Godot takes glTF's intensity unconverted, and divides it by
/// the distance in metres. The colour is saturated, since the cool fill would wash it out.
pub(in crate::export::glb) fn flame_for_godot(color: Vec3, kit: &Kit) -> (Vec3, f32) {
    (color.powf(SATURATION), FLAME * kit.cell_size())
}

impl GlbWriter<'_> {
    /// Adds the fill lights below one node. The flames must have been added, since they come first
    /// in the file's list of lights.
    pub(in crate::export::glb) fn lighting(&mut self) -> u32 {
        let ambient = self.kit.lighting().ambient;
        let hue = (ambient / ambient.max_element().max(f32::EPSILON)).lerp(Vec3::ONE, WHITENED);
        let fills = FILLS.map(|(name, toward, intensity)| {
            let extensions = json!({ LIGHTS: { "light": self.file.lights.len() } });
            let light = json!({ "name": name, "type": "directional", "color": hue, "intensity": intensity }); self.file.lights.push(light);
            let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, toward.normalize());
            self.file.node(Node { name, rotation, extensions: Some(&extensions), ..Node::default() })
        });
        self.group("lighting", &fills, None)
    }
}
