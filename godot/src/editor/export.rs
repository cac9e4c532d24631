//! Packs the kits, themes and maps that a project uses into its exported game. Godot would pack
//! only what it has imported from a kit's models, and would leave out a recipe altogether.

use std::collections::BTreeSet;
use std::path::Path;

use godot::classes::{EditorExportPlugin, FileAccess, IEditorExportPlugin, Script};
use godot::prelude::*;
use undercroft::files::{Mount, is_folder};
use undercroft::import;
use undercroft::kit::{KitChoice, Location};

use crate::project_files::{ProjectFiles, files_read_by, path_of};
use crate::request::Request;

/// The properties of a dungeon that may name files.
const PROPERTIES: [&str; 3] = ["theme", "file", "kit"];
const MODELS: [&str; 5] = ["glb", "gltf", "fbx", "obj", "zip"];
/// What else a kit may need.
const WITH_MODELS: [&str; 7] = ["toml", "bin", "mtl", "png", "jpg", "jpeg", "webp"];

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorExportPlugin)]
pub struct UndercroftExport {
    /// The paths that have been looked into in this export, and the files that have been packed.
    sources: BTreeSet<String>,
    packed: BTreeSet<String>,
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for UndercroftExport {
    // Plugins run in the order of their names, and no later one sees a script after "GDScript".
    fn get_name(&self) -> GString {
        "Dungeon files".into()
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        (self.sources, self.packed) = Default::default();
    }

    fn export_file(&mut self, path: GString, kind: GString, _: PackedStringArray) {
        let sources = match kind.to_string().as_str() {
            "PackedScene" if path.ends_with("scn") => named_in_scene(&path),
            "GDScript" | "CSharpScript" => {
                named_in_script(&FileAccess::get_file_as_string(&path).to_string())
            }
            _ => return,
        };
        for source in sources.into_iter().filter(|source| source.starts_with("res://")) {
            if !self.sources.insert(source.clone()) {
                continue;
            }
            let files = Vec::from_iter(
                files_of(&source).into_iter().filter(|file| self.packed.insert(file.clone())),
            );
            if !files.is_empty() {
                godot_print!("Undercroft: packing {} files for {source}", files.len());
            }
            for file in files {
                self.base_mut().add_file(&file, &FileAccess::get_file_as_bytes(&file), false);
            }
        }
    }

    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

/// The paths in the properties of a scene's dungeons, and in the scripts that are saved inside it.
fn named_in_scene(path: &GString) -> Vec<String> {
    let Some(state) = try_load::<PackedScene>(path).ok().and_then(|scene| scene.get_state()) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for node in 0..state.get_node_count() {
        // A node of another scene has no type here, and may be a dungeon.
        let may_be_dungeon =
            ["UndercroftDungeon", ""].contains(&&*state.get_node_type(node).to_string());
        for nth in 0..state.get_node_property_count(node) {
            let (name, value) =
                (state.get_node_property_name(node, nth), state.get_node_property_value(node, nth));
            if let Ok(script) = value.try_to::<Gd<Script>>() {
                found.extend(named_in_script(&script.get_source_code().to_string()));
            } else if let Some(path) = value.try_to::<GString>().ok().as_ref().and_then(path_of) {
                // A script's own property may hold a path that it later gives to a dungeon.
                let is_source = may_be_dungeon && PROPERTIES.contains(&&*name.to_string())
                    || name.contains("kit");
                found.extend(is_source.then(|| path.display().to_string()));
            }
        }
    }
    found
}

/// The paths that are written out in a script, if it has to do with dungeons.
fn named_in_script(source: &str) -> Vec<String> {
    let code = source.to_lowercase();
    if !["undercroft", "dungeon", "generate"].iter().any(|word| code.contains(word)) {
        return Vec::new();
    }
    let paths = source.split(['"', '\'']).filter(|text| text.starts_with("res://"));
    // Of a path with a blank to fill in, the folder before the blank is known.
    let known = paths.map(|path| match path.split_once(['%', '{']) {
        Some((before, _)) => &before[..before.rfind('/').unwrap_or(0)],
        None => path,
    });
    known.map(String::from).collect()
}

/// The files that a dungeon may read if it is given `source`.
fn files_of(source: &str) -> BTreeSet<String> {
    let path = Path::new(source);
    if is_folder(path) {
        return files_of_kit(path);
    }
    if !has_extension(source, import::EXTENSIONS) && !has_extension(source, &["toml", "zip"]) {
        return BTreeSet::new();
    }
    let mut kit = Some(path.to_owned());
    let mut files = files_read_by(|| {
        if let Ok(map) = (Request { file: Some(path.into()), ..Request::default() }).map() {
            kit = Some(KitChoice::new(None, Some(&map.layout)).source);
        }
    });
    files.extend(kit.iter().flat_map(|kit| files_of_kit(kit)));
    files
}

/// Empty unless there are models. The whole project is never taken for a kit.
fn files_of_kit(kit: &Path) -> BTreeSet<String> {
    let Ok(Some(Location { manifest, root, .. })) = Location::of(kit) else {
        return BTreeSet::new();
    };
    let mut files = BTreeSet::new();
    if root.components().count() > 1 {
        add_below(&tidy(&root), &mut files);
    }
    if !files.iter().any(|file| has_extension(file, &MODELS)) {
        return BTreeSet::new();
    }
    files.extend(Some(tidy(&manifest)).filter(|file| ProjectFiles.is_file(file)));
    files
}

fn add_below(path: &str, files: &mut BTreeSet<String>) {
    match ProjectFiles.names_in(path) {
        Some(names) => names.iter().for_each(|name| add_below(&format!("{path}/{name}"), files)),
        None if has_extension(path, &MODELS) || has_extension(path, &WITH_MODELS) => {
            _ = files.insert(path.into())
        }
        None => {}
    }
}

fn has_extension(path: &str, any_of: &[&str]) -> bool {
    Path::new(path)
        .extension()
        .is_some_and(|own| any_of.iter().any(|end| own.eq_ignore_ascii_case(end)))
}

/// `path` as Godot writes it, with two slashes after `res:` and no `..`.
fn tidy(path: &Path) -> String {
    let steps = Vec::from_iter(path.iter().skip(1).map(|step| step.to_string_lossy()));
    GString::from(&format!("res://{}", steps.join("/"))).simplify_path().to_string()
}
