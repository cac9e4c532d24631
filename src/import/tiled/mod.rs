//! Tiled maps. Nothing in the format says what is floor, so the user, the classes of the tiles or
//! the names of the layers must.

mod floor;
mod model;
mod xml;

use std::collections::BTreeMap;
use std::path::Path;

use glam::DVec2;
use model::{ID_BITS, Layer, Map, Object, Tileset};

use super::Options;
use super::draft::{Draft, span};
use super::error::{Fault, from_json, malformed};
use crate::files;
use crate::layout::{Cell, GateKind, Region};

/// What the class, name or properties of a tile or an object say that it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Floor,
    Solid,
    Door(GateKind),
    Start,
    Boss,
}

impl Class {
    /// A later class outranks an earlier, so a door that collides is a door.
    fn of<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let class = |word: &str| match word.trim().to_ascii_lowercase().as_str() {
            "floor" | "ground" | "walkable" => Some(Self::Floor),
            "wall" | "solid" | "collides" => Some(Self::Solid),
            "door" | "gate" => Some(Self::Door(GateKind::Door)),
            "locked" => Some(Self::Door(GateKind::Locked)),
            "secret" => Some(Self::Door(GateKind::Secret)),
            "start" | "player" => Some(Self::Start),
            "boss" => Some(Self::Boss),
            _ => None,
        };
        words.into_iter().filter_map(class).max()
    }
}

/// The tile layers of a map, with its top-left chunk at cell (0, 0).
struct Tiles<'a> {
    layers: Vec<&'a Layer>,
    left: i32,
    top: i32,
    classes: BTreeMap<u32, Class>,
}

impl Tiles<'_> {
    /// Calls `visit` with each cell that `layer` covers, and its tile's id.
    fn visit(&self, layer: &Layer, mut visit: impl FnMut(Cell, u32)) -> Result<(), Fault> {
        for chunk in layer.chunks.iter().filter(|chunk| chunk.width > 0 && chunk.height > 0) {
            let ids = chunk.ids(&layer.compression);
            let ids = ids.map_err(|problem| malformed!("layer {:?}: {problem}", layer.name))?;
            let min = Cell::new(chunk.x - self.left, chunk.y - self.top);
            let max = min.offset(chunk.width as i32 - 1, chunk.height as i32 - 1);
            Region { min, max }.cells().zip(ids).for_each(|(cell, id)| visit(cell, id));
        }
        Ok(())
    }

    /// Calls `visit` with each tile of any layer that has a class.
    fn visit_classes(&self, mut visit: impl FnMut(Cell, Class)) -> Result<(), Fault> {
        self.layers.iter().filter(|_| !self.classes.is_empty()).try_for_each(|layer| {
            self.visit(layer, |cell, id| {
                self.classes.get(&id).into_iter().for_each(|&c| visit(cell, c))
            })
        })
    }
}

/// External tilesets are looked for in `folder`.
pub(super) fn read(text: &str, folder: Option<&Path>, options: &Options) -> Result<Draft, Fault> {
    let mut map: Map = if is_json(text) { from_json(text)? } else { xml::read_map(text)? };
    if matches!(map.orientation.as_str(), "hexagonal" | "staggered") {
        let found = &map.orientation;
        return Err(malformed!(
            "the map is {found}; only orthogonal and isometric grids are square"
        ));
    }
    let mut layers = Vec::new();
    map.layers.drain(..).for_each(|layer| layer.flatten_into(&mut layers));
    let chunks = layers.iter().flat_map(|layer| &layer.chunks);
    let no_tiles = || malformed!("the map has no tile layer with tiles in it");
    let (left, width) = span(chunks.clone().map(|c| (c.x, c.width))).ok_or_else(no_tiles)?;
    let (top, height) = span(chunks.map(|c| (c.y, c.height))).ok_or_else(no_tiles)?;
    let mut draft = Draft::new(width, height)?;

    let classes = classes(&map.tilesets, folder, &mut draft.warnings);
    let tile_layers = layers.iter().filter(|layer| !layer.chunks.is_empty()).collect();
    let tiles = Tiles { layers: tile_layers, left, top, classes };
    floor::lay(&tiles, options, &mut draft)?;
    tiles.visit_classes(|cell, class| mark(&mut draft, cell, class))?;
    let mut has_other_objects = false;
    for object in layers.iter().flat_map(|layer| &layer.objects) {
        // An object that is a tile inherits the tile's class.
        let inherited = tiles.classes.get(&(object.gid & ID_BITS)).copied();
        match Class::of([object.name.as_str(), &object.class]).or(inherited) {
            Some(Class::Floor | Class::Solid) | None => has_other_objects = true,
            Some(class) => mark(&mut draft, cell_of(object, &map, &tiles), class),
        }
    }
    draft.not_shown.extend(has_other_objects.then_some("objects other than doors, start and boss"));
    let title = map.properties.iter().find(|property| property.name == "title");
    draft.title = title.and_then(|title| title.value.as_str()).map(str::to_owned);
    Ok(draft)
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

fn mark(draft: &mut Draft, cell: Cell, class: Class) {
    match class {
        Class::Door(kind) if draft.floor.region().contains(cell) => {
            draft.floor[cell] = true;
            draft.add_door(cell, kind);
        }
        Class::Start => draft.starts.push(cell),
        Class::Boss => draft.bosses.push(cell),
        _ => {}
    }
}

/// The cell under the middle of an object.
fn cell_of(object: &Object, map: &Map, tiles: &Tiles) -> Cell {
    // On an isometric map both coordinates are in tile heights, and tiles stand on their middles.
    let is_isometric = map.orientation == "isometric";
    let across = if is_isometric { map.tileheight } else { map.tilewidth };
    let (dx, dy) = match object.gid {
        0 => (object.width, object.height),
        _ if is_isometric => (-map.tileheight, -map.tileheight),
        _ => (object.width, -object.height),
    };
    let DVec2 { x: dx, y: dy } =
        DVec2::from_angle(object.rotation.to_radians()).rotate(DVec2::new(dx, dy));
    let x = ((object.x + dx / 2.0) / across).floor() - f64::from(tiles.left);
    let y = ((object.y + dy / 2.0) / map.tileheight).floor() - f64::from(tiles.top);
    Cell::new(x as i32, y as i32)
}

/// The class of each global tile id that has one.
fn classes(
    tilesets: &[Tileset],
    folder: Option<&Path>,
    warnings: &mut Vec<String>,
) -> BTreeMap<u32, Class> {
    let mut classes = BTreeMap::new();
    for tileset in tilesets {
        let external = tileset.source.as_ref().and_then(|source| {
            let warn = |fault| warnings.push(format!("the tileset {source} is not used: {fault}"));
            open_tileset(&folder?.join(source.replace('\\', "/"))).map_err(warn).ok()
        });
        let tiles = external.as_ref().unwrap_or(tileset).tiles.iter();
        classes.extend(tiles.filter_map(|tile| {
            Some((tileset.firstgid.checked_add(tile.id)?, Class::of(tile.words())?))
        }));
    }
    classes
}

fn open_tileset(path: &Path) -> Result<Tileset, Fault> {
    if !path.is_file() {
        return Err(malformed!("there is no such file"));
    }
    let bytes = std::fs::read(path)?;
    let text = files::decode(&bytes);
    if is_json(&text) { from_json(&text) } else { xml::read_tileset(&text) }
}
