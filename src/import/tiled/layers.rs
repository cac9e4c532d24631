//! A Tiled map's layers, with groups flattened and offsets applied.

use std::cell::Cell as Counter;
use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;

use super::data::{Chunk, ID_BITS};
use super::external::Folder;
use super::model::{self, Map, Object, Template};
use super::names::LayerKind;
use super::tilesets::Tilesets;
use super::xml;
use crate::import::error::{Fault, malformed};
use crate::import::parsed::span;
use crate::layout::{Cell, Grid, MAX_SIDE, Region, SizeError};

const MAX_LAYERS: usize = 4096;
/// Sixteen full layers of the largest map. A few bytes can stand for a whole layer, so the size of
/// the file does not bound the work.
const MAX_TILES: u64 = 16 * (MAX_SIDE as u64).pow(2);
/// The same kind of limit, for the cells and corners of objects.
const MAX_OBJECT_WORK: u64 = 4 * (MAX_SIDE as u64).pow(2);

pub(super) struct Layer {
    pub name: String,
    /// The names of the groups that it is in.
    pub groups: Vec<Rc<str>>,
    pub purpose: LayerKind,
    pub is_visible: bool,
    /// In pixels.
    pub offset: DVec2,
    pub objects: Vec<Object>,
    chunks: Vec<Chunk>,
    compression: String,
}

impl Layer {
    pub fn has_tiles(&self) -> bool {
        !self.chunks.is_empty()
    }

    /// Whether the layer is used. A hidden layer is a draft, unless it is of a kind that is never
    /// shown.
    pub fn counts(&self) -> bool {
        self.is_visible
            || matches!(self.purpose, LayerKind::Collision | LayerKind::Walkable)
            || self.name.eq_ignore_ascii_case("meta")
    }
}

/// The layers of a map, bottom first, with its top-left chunk at cell (0, 0).
pub(super) struct Layers {
    pub all: Vec<Layer>,
    pub tilesets: Tilesets,
    /// The width and height in cells, within the limit.
    pub size: [u64; 2],
    /// Tiled's coordinates for the cell (0, 0).
    pub origin: Cell,
    pub tile_size: DVec2,
    pub is_isometric: bool,
    object_work: Counter<u64>,
}

impl Layers {
    pub fn new(map: Map, tilesets: Tilesets) -> Result<Self, Fault> {
        let tile_size = DVec2::new(map.tilewidth, map.tileheight);
        let is_isometric = map.orientation == "isometric";
        let mut all = Vec::new();
        map.layers.into_iter().for_each(|layer| flatten(layer, None, &mut all));
        if all.len() > MAX_LAYERS {
            return Err(malformed!("it has over {MAX_LAYERS} layers"));
        }
        // On an isometric map an offset draws a layer as a storey above another, not beside it.
        for layer in all.iter_mut().filter(|_| !is_isometric) {
            let cells = layer.offset / tile_size;
            let cells = (cells.signum() * (cells.abs() - 0.5).ceil()).as_ivec2();
            for chunk in &mut layer.chunks {
                (chunk.x, chunk.y) =
                    (chunk.x.saturating_add(cells.x), chunk.y.saturating_add(cells.y));
            }
        }
        let chunks = all.iter().flat_map(|layer| &layer.chunks);
        let no_tiles = || malformed!("the map has no tile layer with tiles in it");
        let (left, width) = span(chunks.clone().map(|c| (c.x, c.width))).ok_or_else(no_tiles)?;
        let (top, height) = span(chunks.clone().map(|c| (c.y, c.height))).ok_or_else(no_tiles)?;
        SizeError::check(width, height)?;
        // Each layer is also scanned at the map's full size, however few chunks it has.
        let tiles = chunks.map(|chunk| u64::from(chunk.width * chunk.height)).sum::<u64>();
        let whole = all.iter().filter(|layer| layer.has_tiles()).count() as u64 * width * height;
        if tiles.max(whole) > MAX_TILES {
            return Err(malformed!("its layers have over {MAX_TILES} cells in all"));
        }
        let (size, origin) = ([width, height], Cell::new(left, top));
        Ok(Self { all, tilesets, size, origin, tile_size, is_isometric, object_work: 0.into() })
    }

    pub fn apply_templates(&mut self, folder: &mut Folder) -> Result<(), Fault> {
        let mut templates = BTreeMap::new();
        for object in self.all.iter_mut().flat_map(|layer| &mut layer.objects) {
            let Some(source) = object.template.take() else { continue };
            let template = templates.entry(source).or_insert_with_key(|source| {
                let before = folder.bytes_read;
                let Template { tileset, mut object } =
                    folder.read("template", source, xml::read_template)?;
                // A template's tile id refers to the template's own tileset.
                let id = tileset.and_then(|set| {
                    let within = (object.gid & ID_BITS).checked_sub(set.firstgid)?;
                    self.tilesets.first_id_of(set.source.as_ref()?)?.checked_add(within)
                });
                object.gid = if object.gid == 0 { 0 } else { id.unwrap_or(ID_BITS) };
                Some((object, folder.bytes_read - before))
            });
            if let Some((template, bytes)) = template {
                spend(&self.object_work, *bytes)?;
                object.inherit(template);
            }
        }
        Ok(())
    }

    /// Counts `work` against the limit for objects.
    pub fn spend(&self, work: u64) -> Result<(), Fault> {
        spend(&self.object_work, work)
    }

    pub fn grid<T: Copy>(&self, value: T) -> Grid<T> {
        Grid::new(self.size[0] as u32, self.size[1] as u32, value)
    }

    pub fn region(&self) -> Region {
        let max = Cell::new(self.size[0] as i32 - 1, self.size[1] as i32 - 1);
        Region { min: Cell::new(0, 0), max }
    }

    pub fn with_tiles(&self) -> impl DoubleEndedIterator<Item = &Layer> + Clone {
        self.all.iter().filter(|layer| layer.has_tiles())
    }

    /// Calls `visit` with each cell that has a tile in `layer`, and the tile's id.
    pub fn visit(&self, layer: &Layer, mut visit: impl FnMut(Cell, u32)) -> Result<(), Fault> {
        for chunk in layer.chunks.iter().filter(|chunk| chunk.width > 0 && chunk.height > 0) {
            let ids = chunk.ids(&layer.compression);
            let ids = ids.map_err(|problem| malformed!("layer {:?}: {problem}", layer.name))?;
            let min = Cell::new(chunk.x - self.origin.x, chunk.y - self.origin.y);
            let max = min.offset(chunk.width as i32 - 1, chunk.height as i32 - 1);
            let tiles = Region { min, max }.cells().zip(ids).filter(|&(_, id)| id != 0);
            tiles.for_each(|(cell, id)| visit(cell, id));
        }
        Ok(())
    }

    /// The cells that have a tile in `layer`.
    pub fn cells(&self, layer: &Layer) -> Result<Grid<bool>, Fault> {
        let mut cells = self.grid(false);
        self.visit(layer, |cell, _| cells[cell] = true)?;
        Ok(cells)
    }
}

fn spend(spent: &Counter<u64>, work: u64) -> Result<(), Fault> {
    spent.set(spent.get().saturating_add(work));
    if spent.get() > MAX_OBJECT_WORK {
        return Err(malformed!("its objects are too many or too large to lay on the grid"));
    }
    Ok(())
}

/// Adds `layer` to `all` or, if it is a group, all the layers in it.
fn flatten(mut layer: model::Layer, group: Option<&Layer>, all: &mut Vec<Layer>) {
    let (width, height) = (layer.width, layer.height);
    layer.chunks.extend(layer.data.map(|data| Chunk { x: 0, y: 0, width, height, data }));
    let flags = layer.properties.that_are(true).map(LayerKind::of);
    let flags = flags.filter(|&kind| kind == LayerKind::Collision);
    let purposes = flags.chain([LayerKind::of(&layer.name), LayerKind::of(&layer.class)]);
    let purpose =
        purposes.chain(group.map(|group| group.purpose)).find(|&kind| kind != LayerKind::Unknown);
    let mut flat = Layer {
        name: layer.name,
        groups: group.map_or(Vec::new(), |group| group.groups.clone()),
        purpose: purpose.unwrap_or(LayerKind::Unknown),
        is_visible: layer.visible != Some(false) && group.is_none_or(|group| group.is_visible),
        offset: DVec2::new(layer.offsetx, layer.offsety)
            + group.map_or(DVec2::ZERO, |group| group.offset),
        objects: layer.objects,
        chunks: layer.chunks,
        compression: layer.compression,
    };
    if layer.layers.is_empty() {
        return all.push(flat);
    }
    flat.groups.push(flat.name.as_str().into());
    layer.layers.into_iter().for_each(|layer| flatten(layer, Some(&flat), all));
}
