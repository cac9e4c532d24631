//! Pictures without a window. The caller steps the app, so each one is taken only when all is there.

#[cfg(not(browser))]
pub mod bench;
mod map;
mod subject;
#[cfg(not(browser))]
mod turntable;

use std::sync::mpsc;
use std::time::Duration;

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

/// The most pixels along either side of a picture.
pub const MOST_PIXELS: u32 = 8192;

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
            .set(AssetPlugin {
                unapproved_path_mode: bevy::asset::UnapprovedPathMode::Deny,
                ..default()
            })
            .disable::<WinitPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, stage::plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)));
        app.finish();
        app.cleanup();
        let quality =
            quality.unwrap_or(Quality::suiting(app.world().resource()).max(Quality::Medium));
        app.insert_resource(quality);

        // Joints and bars are thinner than a pixel, and only more samples make them smooth.
        let fine =
            if quality > Quality::Low && size.max_element() <= MOST_PIXELS / 4 { 2 } else { 1 };
        let image = Image::new_target_texture(
            size.x * fine,
            size.y * fine,
            TextureFormat::Rgba8UnormSrgb,
            None,
        );
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let scaled = ImageRenderTarget { handle: target, scale_factor: fine as f32 };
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
        let (shot, storeys) = subject.pose(viewpoint, frame)?;
        self.app.insert_resource(storeys);
        if viewpoint == Viewpoint::Landing {
            self.app.world_mut().entity_mut(self.camera).insert(stage::eyes());
        } else if orthographic {
            let lens = OrthographicProjection {
                scale: shot.radius,
                ..stage::orthographic(shot.radius * 3.0)
            };
            self.app.world_mut().entity_mut(self.camera).insert(Projection::Orthographic(lens));
        }
        self.aim(shot);
        let root = self.show(subject)?;
        self.settle(root).await?;
        self.capture().await
    }

    fn frame(&self) -> Frame {
        Frame {
            aspect: self.size.x as f32 / self.size.y as f32,
            is_orthographic: false,
            covered: Vec2::ZERO,
        }
    }

    fn aim(&mut self, shot: Shot) {
        let transform = shot.transform();
        self.app
            .world_mut()
            .entity_mut(self.camera)
            .insert((transform, GlobalTransform::from(transform)));
    }

    /// Asks for the dungeon, and returns its root.
    fn show(&mut self, subject: Subject) -> Result<Entity, Failure> {
        let Subject { layout, kit, options, cutaway, stand_ins, .. } = subject;
        let scale = Transform::from_scale(Vec3::splat(stage::CELL / kit.cell_size()));
        let dungeon =
            (DungeonKit::from(kit), DungeonOptions(options), scale, GlobalTransform::from(scale));
        let root = self.app.world_mut().spawn((dungeon, DungeonLayout::from(layout))).id();
        // The quality sets its view in this step, so the subject's wishes come after it.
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
        // Bevy asks for a shader in one drawn frame, and has it in the next.
        self.step(true)
    }

    /// Runs one frame to its end on the adapter.
    fn step(&mut self, draw: bool) -> Result<(), Failure> {
        if let Some(mut camera) = self.app.world_mut().get_mut::<Camera>(self.camera) {
            camera.is_active = draw;
        }
        self.app.update();
        let drawn = self.app.world().resource::<RenderDevice>().poll(platform::finishing());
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
        const MOST_STEPS: usize = 10_000;
        let (sender, receiver) = mpsc::channel();
        let send = move |captured: On<ScreenshotCaptured>| _ = sender.send(captured.image.clone());
        self.app.world_mut().spawn(Screenshot(self.target.clone())).observe(send);
        self.step(true)?;
        // Time stands still while the picture is on its way back.
        self.app.world_mut().resource_mut::<Time<Virtual>>().pause();
        for _ in 0..MOST_STEPS {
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
