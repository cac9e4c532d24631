//! Reads Tiled maps. The format does not say what is floor, so that comes from the user's options,
//! the classes of the tiles, the names of the layers or the drawing itself.
//!
//! The reader is written here, not taken from the `tiled` crate, because that reads only XML, fails
//! without every tileset, and unpacks layers of any size.

mod arches;
mod data;
mod doors;
mod external;
mod guess;
mod layers;
mod model;
mod names;
mod objects;
mod options;
mod pattern;
mod restore;
mod shape;
mod tilesets;
mod xml;

use std::path::Path;

use external::Folder;
use glam::DVec2;
use layers::Layers;
use model::Map;
use tilesets::Tilesets;

use super::Options;
use super::error::{Fault, from_json, malformed};
use super::parsed::ParsedMap;

/// External tilesets and templates are looked for in `folder`.
pub(super) fn read(
    text: &str,
    folder: Option<&Path>,
    options: &Options,
) -> Result<ParsedMap, Fault> {
    let mut file: Map = if is_json(text) { from_json(text)? } else { xml::read_map(text)? };
    if matches!(file.orientation.as_str(), "hexagonal" | "staggered") {
        let found = &file.orientation;
        return Err(malformed!(
            "the map is {found}; only orthogonal and isometric grids are square"
        ));
    }
    let mut folder = Folder::new(folder);
    let tile_size = DVec2::new(file.tilewidth, file.tileheight);
    let tilesets = Tilesets::new(std::mem::take(&mut file.tilesets), tile_size, &mut folder);
    let title = file.properties.get("title");
    let dressing_seed = file.properties.get("dressing_seed").unwrap_or(0);
    let is_widened = file.properties.get("widened").unwrap_or(false);
    let mut layers = Layers::new(file, tilesets)?;
    layers.apply_templates(&mut folder)?;

    let mut map = ParsedMap::new(layers.size[0], layers.size[1])?;
    let result = match options::floor(&layers, options, &mut map)? {
        Some(result) => result,
        None => guess::floor(&layers, options, &mut map)?,
    };
    if let Err(problem) = result {
        return Err(options::ask(&problem, &layers, &folder.failures)?);
    }
    objects::mark(&layers, &mut map)?;
    if is_widened && !map.narrow(&restore::windows(&layers)) {
        let warning = "the map was widened for its thin walls and has been changed between its \
                       cells since, so it is read as it stands, at twice the size";
        map.warnings.push(warning.into());
    }
    map.warnings.splice(..0, folder.failures);
    Ok(ParsedMap { title, dressing_seed, files: folder.files, ..map })
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}
