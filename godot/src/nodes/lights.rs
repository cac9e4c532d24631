//! Real lights, for what the game adds. The dungeon itself has them baked in.

use godot::classes::base_material_3d::ShadingMode;
use godot::classes::directional_light_3d::SkyMode;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::light_3d::Param;
use godot::classes::{DirectionalLight3D, Material, OmniLight3D, SphereMesh, StandardMaterial3D};
use godot::prelude::*;
use undercroft::glam::{Affine3A, Vec3};
use undercroft::scene::{Lamp, Scene};

use super::square::{DUNGEON_LAYER, copies};
use super::{Builder, Folder, named};
use crate::convert::{color, vector};

/// The way that each fill light shines, and its energy. Between them they reach every face that can be seen.
const FILLS: [(Vec3, f32); 3] = [
    (Vec3::new(0.4, -0.5, -1.0), 0.45),
    (Vec3::new(-1.0, -0.4, 0.2), 0.35),
    (Vec3::new(0.6, -0.4, 0.8), 0.35),
];
/// A lamp's `light_energy` for each metre of a cell, which about matches the baked light.
const LAMP_ENERGY: f32 = 1.6;
/// A lamp fades out at this many times its range from the camera.
const LAMP_DISTANCE: f32 = 6.0;
/// The radius of a flame that is drawn for a model with none, in cells.
const FLAME_RADIUS: f32 = 0.035;

impl Builder {
    pub(super) fn add_flames(&mut self, scene: &Scene, index: usize) {
        let (square, cell_size) = (&scene.squares[index], scene.kit.cell_size());
        let energy = LAMP_ENERGY * cell_size * self.nodes.style.brightness;
        for (nth, lamp) in square.lamps.iter().enumerate().filter(|_| energy > 0.0) {
            self.add(
                square.level,
                Folder::Lights,
                light(&format!("flame_{nth}_in_{index}_light"), lamp, energy),
            );
        }
        if square.bare_flames.is_empty() {
            return;
        }
        let mut ball = SphereMesh::new_gd();
        ball.set_radius(FLAME_RADIUS * cell_size);
        ball.set_height(3.0 * FLAME_RADIUS * cell_size);
        ball.set_radial_segments(8);
        ball.set_rings(5);
        let mut fire = StandardMaterial3D::new_gd();
        fire.set_shading_mode(ShadingMode::UNSHADED);
        fire.set_albedo(color(scene.kit.lighting().torch * 2.5));
        let places =
            Vec::from_iter(square.bare_flames.iter().map(|&at| Affine3A::from_translation(at)));
        let mut node = copies(&format!("flames_in_{index}"), ball.upcast(), &places);
        node.set_material_override(&fire.upcast::<Material>());
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        self.add(square.level, Folder::Meshes, node);
    }

    /// Adds dim lights from all round, which stand for the light that fills the rooms.
    pub(super) fn add_fills(&self, parent: &mut Node) {
        let style = &self.nodes.style;
        for (nth, (toward, energy)) in
            FILLS.into_iter().enumerate().filter(|_| style.fill_lights && style.brightness > 0.0)
        {
            let mut node = named::<DirectionalLight3D>(&format!("fill_{nth}"));
            node.set_basis(Basis::looking_at(vector(toward)));
            node.set_param(Param::ENERGY, energy * style.brightness);
            node.set_param(Param::SPECULAR, 0.0);
            node.set_sky_mode(SkyMode::LIGHT_ONLY);
            node.set_cull_mask(!DUNGEON_LAYER);
            parent.add_child(&node);
        }
    }
}

fn light(name: &str, lamp: &Lamp, energy: f32) -> Gd<OmniLight3D> {
    let mut node = named::<OmniLight3D>(name);
    node.set_position(vector(lamp.position));
    node.set_color(color(lamp.color));
    node.set_param(Param::ENERGY, energy);
    node.set_param(Param::RANGE, lamp.range);
    node.set_cull_mask(!DUNGEON_LAYER);
    node.set_enable_distance_fade(true);
    node.set_distance_fade_begin(LAMP_DISTANCE * lamp.range);
    node
}
