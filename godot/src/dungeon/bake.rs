//! Saves the dungeon as a scene of ordinary nodes.

use godot::classes::ResourceSaver;
use godot::classes::resource_saver::SaverFlags;
use godot::global::Error;
use godot::prelude::*;

use super::UndercroftDungeon;
use crate::editor;
use crate::nodes::{Builder, Models};
use crate::swap::Swap;

impl UndercroftDungeon {
    /// The nodes are made afresh, so nothing that has happened in the game is saved.
    pub(super) fn bake(&mut self, path: &GString) -> Error {
        let Some(standing) = &self.standing else {
            godot_error!(
                "{} has no dungeon to bake yet; wait for `generated`",
                self.base().get_name()
            );
            return Error::ERR_UNCONFIGURED;
        };
        let mut builder = Builder::new(standing.scene.clone(), standing.style().clone());
        builder.advance(&mut Models::default(), None);
        let (mut nodes, mut top) = (builder.finish(), Node3D::new_alloc());
        top.set_name(&path.get_file().get_basename().to_pascal_case());
        let owner = Some(top.clone().upcast());
        Swap::begin(&mut top, None, &mut nodes, owner).advance(None);

        let mut scene = PackedScene::new_gd();
        let packed = scene.pack(&top);
        top.free();
        match packed {
            Error::OK => ResourceSaver::singleton()
                .save_ex(&scene)
                .path(path)
                .flags(SaverFlags::COMPRESS)
                .done(),
            error => error,
        }
    }

    pub(super) fn ask_where_to_bake(&mut self) {
        let this = self.to_gd();
        editor::ask_for_scene(move |path| match this.is_instance_valid() {
            true => this.clone().bind_mut().bake(path),
            false => Error::ERR_DOES_NOT_EXIST,
        });
    }
}
