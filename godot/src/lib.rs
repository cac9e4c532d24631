//! Undercroft as an add-on for Godot. It turns a [`Scene`](undercroft::scene::Scene) into nodes and
//! shows what a [`Game`](undercroft::play::Game) decides; no rule of dungeons is here.
//!
//! A [`request`] is worked out on a thread. Its [`nodes`] are then made outside the tree, and a
//! [`swap`] puts them in place of the last dungeon's, both a little in each frame.

mod convert;
mod dungeon;
mod editor;
mod nodes;
mod pipeline;
mod project_files;
mod request;
mod standing;
mod swap;
mod task;

use godot::init::InitStage;
use godot::prelude::*;

struct Undercroft;

// SAFETY: the macro writes the entry point, and nothing else in this crate is unsafe.
#[gdextension]
unsafe impl ExtensionLibrary for Undercroft {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            undercroft::files::mount("res", project_files::ProjectFiles);
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            task::wait_for_all();
        }
    }
}
