//! When the graphics adapter fails, no question can be drawn. Unsaved work goes to new files.

use bevy::prelude::*;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};

use super::document::Document;
use super::kits::Shelf;
use super::names::unused;
use super::workshop::Workshop;
use crate::program::output;
use crate::viewer::platform;

/// Bevy reports the failure again in every frame.
#[derive(Resource)]
struct Rescued;

pub fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(stop));
}

fn stop(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    if !world.contains_resource::<Rescued>() {
        world.insert_resource(Rescued);
        let failed = format!("Undercroft cannot go on drawing: {}", error.description.trim());
        let saved = world.run_system_cached(save_aside).unwrap_or_default();
        platform::give_up(&[vec![failed], saved].concat().join("\n"), world);
    }
    RenderErrorPolicy::StopRendering
}

/// Gives a sentence for each file.
fn save_aside(
    shelf: Res<Shelf>,
    (document, workshop): (Res<Document>, Res<Workshop>),
) -> Vec<String> {
    let layout = (!document.is_saved()).then(|| {
        (
            format!("{}-recovered", document.stem()),
            "json",
            document.layout_to_save(&shelf).to_json(),
        )
    });
    let manifests = workshop.unsaved_texts().map(|text| ("recovered".into(), "kit.toml", text));
    Vec::from_iter(layout.into_iter().chain(manifests).map(|(stem, extension, text)| {
        let path = unused(&stem, extension);
        match output::save(&path, text.as_bytes()) {
            Ok(()) => format!("Saved your edits as {}", platform::whereabouts(&path)),
            Err(failure) => failure.message().into(),
        }
    }))
}
