//! Crash recovery. When the GPU fails no dialog can be drawn, so unsaved work goes to new files.

use bevy::prelude::*;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};

use super::files::names::unused;
use super::{Document, KitList, Workshop};
use crate::program::output;
use crate::viewer::platform;

/// Bevy reports the failure again in every frame.
#[derive(Resource)]
struct Recovered;

pub fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(stop));
}

fn stop(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    if !world.contains_resource::<Recovered>() {
        world.insert_resource(Recovered);
        let failed = format!("Undercroft cannot go on drawing: {}", error.description.trim());
        let saved = world.run_system_cached(save_recovery_files).unwrap_or_default();
        platform::exit_with_error(&[vec![failed], saved].concat().join("\n"), world);
    }
    RenderErrorPolicy::StopRendering
}

/// Returns a message for each file.
fn save_recovery_files(
    kit_list: Res<KitList>,
    (document, workshop): (Res<Document>, Res<Workshop>),
) -> Vec<String> {
    let layout = (!document.is_saved()).then(|| {
        let json = document.layout_to_save(&kit_list).to_json();
        (format!("{}-recovered", document.stem()), "json", json)
    });
    let manifests = workshop.unsaved_texts().map(|text| ("recovered".into(), "kit.toml", text));
    Vec::from_iter(layout.into_iter().chain(manifests).map(|(stem, extension, text)| {
        let path = unused(&stem, extension);
        match output::save(&path, text.as_bytes()) {
            Ok(()) => format!("Saved your edits as {}", platform::describe_location(&path)),
            Err(failure) => failure.message().into(),
        }
    }))
}
