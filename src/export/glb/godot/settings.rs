//! Godot's import settings for a GLB, which it keeps in a `.import` file beside it.

use std::path::Path;

use crate::export::ExportError;
use crate::files::write_atomically;

/// The script is embedded in the settings, so that it needs no path in the user's project.
const FLAMES_SCRIPT: &str = include_str!("flames.gd");

/// By default Godot gives each animation a rest track for every node that any other moves, so that
/// closing one gate would open the last. The 0s keep each to its own tracks. Godot fills in all that
/// is left out.
fn text() -> String {
    let script = serde_json::Value::from(FLAMES_SCRIPT);
    format!(
        r#"[remap]

importer="scene"
importer_version=1
type="PackedScene"

[params]

_subresources={{
"nodes": {{
"PATH:AnimationPlayer": {{
"import_tracks/position": 0,
"import_tracks/rotation": 0,
"import_tracks/scale": 0
}},
"PATH:dungeon/lighting": {{
"node/script": Object(GDScript,"script/source":{script})
}}
}}
}}
"#
    )
}

/// Writes the settings beside `glb`, unless the file exists, since the user may have changed it.
pub(in crate::export) fn save_import_settings(glb: &Path) -> Result<(), ExportError> {
    let settings = glb.with_added_extension("import");
    let is_imported =
        glb.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("glb"));
    if is_imported && settings.symlink_metadata().is_err() {
        write_atomically(&settings, text().as_bytes())
            .map_err(|cause| ExportError::Write { path: settings, cause })?;
    }
    Ok(())
}
