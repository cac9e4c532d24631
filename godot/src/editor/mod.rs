//! What runs only in Godot's editor.

mod export;

use godot::classes::editor_file_dialog::FileMode;
use godot::classes::{EditorFileDialog, EditorInterface, EditorPlugin, IEditorPlugin};
use godot::global::{Error, error_string};
use godot::prelude::*;

use export::UndercroftExport;

/// Godot adds this by itself, so there is no plugin to enable.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct UndercroftEditor {
    export: Option<Gd<UndercroftExport>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for UndercroftEditor {
    fn enter_tree(&mut self) {
        let export = UndercroftExport::new_gd();
        self.base_mut().add_export_plugin(&export);
        self.export = Some(export);
    }

    fn exit_tree(&mut self) {
        if let Some(export) = self.export.take() {
            self.base_mut().remove_export_plugin(&export);
        }
    }
}

/// Asks the user for the name of a new scene, and calls `save` with it.
pub fn ask_for_scene(save: impl Fn(&GString) -> Error + 'static) {
    let Some(mut window) = EditorInterface::singleton().get_base_control() else { return };
    let mut dialog = EditorFileDialog::new_alloc();
    window.add_child(&dialog);
    dialog.set_file_mode(FileMode::SAVE_FILE);
    dialog.set_title("Bake to Scene");
    // Meshes and light make a text scene many times as large.
    dialog.set_filters(&["*.scn ; Binary scene", "*.tscn ; Text scene"].map(GString::from).into());
    dialog.set_current_file("baked_dungeon.scn");
    dialog.signals().file_selected().connect(move |path| match save(&path) {
        Error::OK => show_in_project(&path),
        error => godot_error!("{path} could not be saved: {}", error_string(error.ord().into())),
    });
    dialog.signals().visibility_changed().connect_self(|dialog| {
        if !dialog.is_visible() {
            dialog.queue_free();
        }
    });
    dialog.popup_file_dialog();
}

fn show_in_project(path: &GString) {
    let mut editor = EditorInterface::singleton();
    if let Some(mut files) = editor.get_resource_filesystem() {
        files.update_file(path);
    }
    editor.call_deferred("select_file", &[path.to_variant()]);
}
