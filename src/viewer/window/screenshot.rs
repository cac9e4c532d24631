//! Saving the 3D picture, without the panel or anything drawn over it.

use std::io::Cursor;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::{Document, Notice, Step, Waker, files};
use crate::program::{Failure, output};

use crate::viewer::stage::StageCamera;

/// Saves a PNG in the working folder or the downloads, under a name that is free.
#[derive(Event, Clone)]
pub struct TakeScreenshot;

/// Present from the request until the picture is captured. Overlays are hidden meanwhile.
#[derive(Resource)]
pub struct Capturing;

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<TakeScreenshot>, mut commands: Commands| {
        commands.insert_resource(Capturing)
    })
    .add_systems(Update, capture.after(Step::Act));
}

fn capture(mut commands: Commands, capturing: If<Res<Capturing>>, waker: Res<Waker>) {
    waker.wake();
    if capturing.is_added() {
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}

fn save(
    captured: On<ScreenshotCaptured>,
    mut commands: Commands,
    camera: Single<&Camera, With<StageCamera>>,
    document: Res<Document>,
) {
    let write = || -> Result<Notice, Failure> {
        let view = camera.physical_viewport_rect().unwrap_or_default();
        let window = captured.image.clone().try_into_dynamic()?;
        let picture = window.crop_imm(view.min.x, view.min.y, view.width(), view.height());
        let (path, mut png) =
            (files::names::unused(&document.stem(), "png"), Cursor::new(Vec::new()));
        picture.into_rgb8().write_to(&mut png, image::ImageFormat::Png)?;
        output::save(&path, png.get_ref())?;
        Ok(Notice::saved(&path))
    };
    commands.trigger(write().unwrap_or_else(Notice::from));
    commands.remove_resource::<Capturing>();
}
