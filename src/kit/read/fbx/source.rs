//! Parses an FBX or OBJ file into a scene in metres, with Y up.

use ufbx::{AllocatorOpts, ErrorType, Exporter, FileFormat, IndexErrorHandling, LoadOpts};

use super::obj::Obj;
use crate::kit::folder::Folder;
use crate::kit::limits::{MAX_DEPTH, MAX_FILE_BYTES, MAX_MATERIALS, MAX_SCENE_BYTES, MIB};
use crate::kit::read::{Format, Problem};

/// A file that has been parsed.
pub(super) struct Source<'a> {
    pub folder: &'a Folder<'a>,
    pub path: &'a str,
    pub scene: ufbx::SceneRoot,
    /// Blender writes a material's colours as linear, and other programs as sRGB.
    pub has_linear_colors: bool,
    /// The path and the size in bytes of each file that was read.
    pub files: Vec<(String, u64)>,
    pub notes: Vec<String>,
}

impl<'a> Source<'a> {
    pub fn read(folder: &'a Folder<'a>, path: &'a str) -> Result<Self, Problem> {
        let bytes = folder.read(path, MAX_FILE_BYTES);
        let bytes = bytes.map_err(|error| format!("it cannot be read: {error}"))?;
        let mut files = vec![(path.to_owned(), bytes.len() as u64)];
        let (scene, has_linear_colors, notes) = if Format::of(path) == Some(Format::Obj) {
            let obj = Obj::read(folder, path, &bytes)?;
            let options = LoadOpts {
                file_format: FileFormat::Obj,
                obj_mtl_data: obj.materials.as_bytes().into(),
                index_error_handling: IndexErrorHandling::AbortLoading,
                ..options()
            };
            let scene = parse(obj.text.as_bytes(), options, "OBJ")?;
            let is_from_blender = obj.is_from_blender();
            files.extend(obj.files);
            (scene, is_from_blender, obj.notes)
        } else {
            let scene =
                parse(&bytes, LoadOpts { file_format: FileFormat::Fbx, ..options() }, "FBX")?;
            let exporter = scene.metadata.exporter;
            (
                scene,
                matches!(exporter, Exporter::BlenderBinary | Exporter::BlenderAscii),
                Vec::new(),
            )
        };
        if scene.materials.len().max(scene.textures.len()) > MAX_MATERIALS {
            return Err(format!("it is over the limit of {MAX_MATERIALS} materials or textures"));
        }
        Ok(Self { folder, path, scene, has_linear_colors, files, notes })
    }
}

/// `load_external_files` is left off, so `ufbx` itself opens no file.
fn options<'a>() -> LoadOpts<'a> {
    let limited = || AllocatorOpts { memory_limit: MAX_SCENE_BYTES as usize, ..Default::default() };
    LoadOpts {
        temp_allocator: limited(),
        result_allocator: limited(),
        node_depth_limit: MAX_DEPTH as u32,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        evaluate_skinning: true,
        generate_missing_normals: true,
        use_blender_pbr_material: true,
        ..Default::default()
    }
}

fn parse(bytes: &[u8], options: LoadOpts, format: &str) -> Result<ufbx::SceneRoot, Problem> {
    ufbx::load_memory(bytes, options).map_err(|error| {
        let fault = match error.type_ {
            ErrorType::MemoryLimit | ErrorType::OutOfMemory => {
                return format!(
                    "it is over the limit of {} MiB once parsed",
                    MAX_SCENE_BYTES / MIB
                );
            }
            ErrorType::NodeDepthLimit => {
                return format!("its nodes are nested over the limit of {MAX_DEPTH} deep");
            }
            ErrorType::BadIndex => "a face uses a vertex that the file lacks".into(),
            ErrorType::TruncatedFile => "it is cut short".into(),
            ErrorType::Unknown => "it is damaged".into(),
            _ => error.description.to_lowercase(),
        };
        format!("it is not valid {format} ({fault}); download or export it again")
    })
}
