//! Off-screen rendering. The caller runs each frame, so a picture is taken only when all has loaded.

#[cfg(not(browser))]
pub mod bench;
mod map;
mod subject;
#[cfg(not(browser))]
mod turntable;

use std::sync::mpsc;
use std::time::Duration;

use bevy::asset::UnapprovedPathMode;
use bevy::camera::{ImageRenderTarget, RenderTarget};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use image::RgbImage;
use image::imageops::FilterType;
use undercroft::plugin::{DungeonKit, DungeonLayout, DungeonOptions, DungeonStatus, DungeonView};

pub use map::battle_maps;
pub use subject::{Subject, Viewpoint};

use super::stage::{self, Frame, Shot, StageCamera};
use super::{Quality, platform};
use crate::program::Failure;

/// The largest width or height of a picture.
pub const MAX_PIXELS: u32 = 8192;

/// A stage and a camera that draws into an image.
pub struct Studio {
    app: App,
    size: UVec2,
    target: RenderTarget,
    camera: Entity,
}

impl Studio {
    /// A studio for pictures of `size`. Without a `quality` it takes the adapter's, but no less
    /// than medium, since nobody is waiting for the next frame.
    pub fn new(size: UVec2, quality: Option<Quality>) -> Result<Self, Failure> {
        let plugins = platform::studio_plugins()?
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            // For the benchmark's baseline, which loads a kit's files from wherever they are.
            .set(AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Deny, ..default() })
            .disable::<WinitPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, stage::plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)));
        app.finish();
        app.cleanup();
        let quality =
            quality.unwrap_or(Quality::for_adapter(app.world().resource()).max(Quality::Medium));
        app.insert_resource(quality);

        // Supersampling, since mortar joints and bars are thinner than a pixel.
        let supersampling =
            if quality > Quality::Low && size.max_element() <= MAX_PIXELS / 4 { 2 } else { 1 };
        let UVec2 { x, y } = size * supersampling;
        let image = Image::new_target_texture(x, y, TextureFormat::Rgba8UnormSrgb, None);
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let scaled = ImageRenderTarget { handle: target, scale_factor: supersampling as f32 };
        let target = RenderTarget::Image(scaled);
        let camera = app.world_mut().spawn((StageCamera, target.clone())).id();
        Ok(Self { app, size, target, camera })
    }

    /// One picture of `subject`.
    pub async fn still(
        &mut self,
        mut subject: Subject,
        viewpoint: Viewpoint,
        orthographic: bool,
    ) -> Result<RgbImage, Failure> {
        let frame = Frame { is_orthographic: orthographic, ..self.frame() };
        let (shot, level_view) = subject.pose(viewpoint, frame)?;
        self.app.insert_resource(level_view);
        if viewpoint == Viewpoint::Landing {
            self.set_projection(stage::first_person());
        } else if orthographic {
            let mut lens = stage::orthographic(shot.radius * 3.0);
            lens.scale = shot.radius;
            self.set_projection(Projection::Orthographic(lens));
        }
        self.aim(shot);
        let root = self.show(subject)?;
        self.settle(root).await?;
        self.capture().await
    }

    fn frame(&self) -> Frame {
        let aspect = self.size.x as f32 / self.size.y as f32;
        Frame { aspect, is_orthographic: false, covered: Vec2::ZERO }
    }

    fn aim(&mut self, shot: Shot) {
        let pose = (shot.transform(), GlobalTransform::from(shot.transform()));
        self.app.world_mut().entity_mut(self.camera).insert(pose);
    }

    fn set_projection(&mut self, projection: Projection) {
        self.app.world_mut().entity_mut(self.camera).insert(projection);
    }

    /// Spawns the dungeon's root, and returns it.
    fn show(&mut self, subject: Subject) -> Result<Entity, Failure> {
        let Subject { layout, kit, options, cutaway, stand_ins, .. } = subject;
        let scale = stage::scale_for(&kit);
        let dungeon =
            (DungeonKit::from(kit), DungeonOptions(options), scale, GlobalTransform::from(scale));
        let root = self.app.world_mut().spawn((dungeon, DungeonLayout::from(layout))).id();
        // The quality preset sets the view in this frame, so the subject's overrides come after it.
        self.step(false)?;
        if let Some(mut view) = self.app.world_mut().get_mut::<DungeonView>(root) {
            view.cutaway = cutaway;
            view.stand_ins_below *= f32::from(stand_ins);
        }
        Ok(root)
    }

    /// Runs, without drawing, until the dungeon has nothing more to do.
    async fn settle(&mut self, root: Entity) -> Result<(), Failure> {
        // A change takes a step to reach the transforms and another to be noticed.
        let mut idle_steps = 0;
        while idle_steps < 3 {
            self.step(false)?;
            if self.app.world().get(root) == Some(&DungeonStatus::Idle) {
                idle_steps += 1;
            } else {
                idle_steps = 0;
                platform::pause().await;
            }
        }
        // Bevy compiles a shader in the first frame that draws with it, and uses it in the next.
        self.step(true)
    }

    /// Runs one frame, and waits for the GPU.
    fn step(&mut self, draw: bool) -> Result<(), Failure> {
        if let Some(mut camera) = self.app.world_mut().get_mut::<Camera>(self.camera) {
            camera.is_active = draw;
        }
        self.app.update();
        let drawn = self.app.world().resource::<RenderDevice>().poll(platform::poll_type());
        if drawn.is_err() || self.app.should_exit().is_some() {
            return Err(Failure::Job(
                "the graphics adapter failed; try a lower `--resolution` or `--quality`".into(),
            ));
        }
        Ok(())
    }

    /// Draws the next frame, and reads it back.
    async fn capture(&mut self) -> Result<RgbImage, Failure> {
        // A browser cannot wait for the adapter, so there these steps must outlast the drawing.
        const MAX_STEPS: usize = 10_000;
        let (sender, receiver) = mpsc::channel();
        let send = move |captured: On<ScreenshotCaptured>| _ = sender.send(captured.image.clone());
        self.app.world_mut().spawn(Screenshot(self.target.clone())).observe(send);
        self.step(true)?;
        // Time is paused during the readback.
        self.app.world_mut().resource_mut::<Time<Virtual>>().pause();
        for _ in 0..MAX_STEPS {
            platform::pause().await;
            if let Ok(image) = receiver.try_recv() {
                self.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
                let (picture, UVec2 { x, y }) = (image.try_into_dynamic()?.into_rgb8(), self.size);
                return Ok(image::imageops::resize(&picture, x, y, FilterType::CatmullRom));
            }
            self.step(false)?;
        }
        Err(Failure::Job("the graphics adapter never returned the picture".into()))
    }
}
