//! The two ways by which baked light reaches the pieces, judged by their pixels.

use std::sync::mpsc;
use std::time::Duration;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use image::RgbImage;
use undercroft::Recipe;
use undercroft::plugin::{DungeonLayout, DungeonLight, DungeonPiece, DungeonPlugin, DungeonStatus};

use crate::pixels::difference;

/// A game that draws a small dungeon, turned and scaled, into an image.
struct Game {
    app: App,
    root: Entity,
    target: RenderTarget,
}

impl Game {
    fn new() -> Self {
        let windows = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let plugins = DefaultPlugins
            .set(windows)
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, DungeonPlugin)).finish();
        app.cleanup();

        let world = app.world_mut();
        let image = Image::new_target_texture(240, 180, TextureFormat::Rgba8UnormSrgb, None);
        let target = RenderTarget::from(world.resource_mut::<Assets<Image>>().add(image));
        let mut recipe = Recipe::new(undercroft::recipe::Generator::Rooms);
        (recipe.width, recipe.height) = (12, 10);
        let pose =
            Transform::from_rotation(Quat::from_rotation_y(0.6)).with_scale(Vec3::splat(0.5));
        let middle = pose * vec3(16.0, 0.0, 14.0);
        let view = Transform::from_translation(middle + vec3(0.0, 18.0, 9.0));
        world.spawn((
            Camera3d::default(),
            Msaa::Off,
            target.clone(),
            view.looking_at(middle, Vec3::Y),
        ));
        let sun = DirectionalLight { illuminance: 1000.0, ..default() };
        world.spawn((sun, Transform::from_xyz(1.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y)));
        let root = world.spawn((DungeonLayout::from(recipe), pose)).id();
        Self { app, root, target }
    }

    fn picture(&mut self, brightness: f32, in_materials: bool) -> RgbImage {
        let mut light = DungeonLight::default();
        (light.brightness, light.in_materials, light.lamps) = (brightness, in_materials, 0);
        self.app.world_mut().entity_mut(self.root).insert(light);
        self.settled_picture()
    }

    fn settled_picture(&mut self) -> RgbImage {
        let mut idle_frames = 0;
        while idle_frames < 4 {
            self.app.update();
            let is_idle = self.app.world().get(self.root) == Some(&DungeonStatus::Idle);
            idle_frames = if is_idle { idle_frames + 1 } else { 0 };
        }
        let (sender, receiver) = mpsc::channel();
        let send = move |captured: On<ScreenshotCaptured>| _ = sender.send(captured.image.clone());
        self.app.world_mut().spawn(Screenshot(self.target.clone())).observe(send);
        let image = (0..1000).find_map(|_| {
            self.app.update();
            receiver.recv_timeout(Duration::from_millis(20)).ok()
        });
        image.unwrap().try_into_dynamic().unwrap().into_rgb8()
    }

    fn has_standard_materials(&mut self) -> bool {
        let world = self.app.world_mut();
        world.query::<(&DungeonPiece, &MeshMaterial3d<StandardMaterial>)>().iter(world).count() > 0
    }
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn light_in_materials_looks_like_that_of_a_volume_even_when_lean_and_can_be_turned_off_again() {
    let mut game = Game::new();
    let by_volume = game.picture(1.0, false);
    assert!(game.has_standard_materials());
    let by_materials = game.picture(1.0, true);
    assert!(!game.has_standard_materials());
    assert!(difference(&by_volume, &by_materials) < 0.002);
    game.app.world_mut().get_mut::<DungeonLight>(game.root).unwrap().lean_shading = true;
    assert!(difference(&by_materials, &game.settled_picture()) < 0.0002);
    assert!(difference(&by_volume, &game.picture(0.0, true)) > 0.1);
    assert!(difference(&by_volume, &game.picture(1.0, false)) < 0.002);
    assert!(game.has_standard_materials());
}
