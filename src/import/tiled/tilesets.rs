//! What a Tiled map's tilesets say about its tiles: their classes, purposes and alignment.

use std::collections::BTreeMap;

use glam::DVec2;

use super::external::{Folder, file_name};
use super::model::{Object, Tile, Tileset};
use super::names::{Class, LayerKind};
use super::xml;

/// A collision shape that covers less of its tile is a pebble or a post. The strip along the edge
/// of a wall tile covers a quarter.
const MIN_BLOCKING: f64 = 0.2;

pub(super) struct Tilesets {
    /// By global id.
    pub classes: BTreeMap<u32, Class>,
    /// Whether every tileset could be read.
    pub all_loaded: bool,
    /// By first global id.
    sets: BTreeMap<u32, Tileset>,
    /// The purpose that each tileset's name suggests, by first global id.
    purposes: BTreeMap<u32, LayerKind>,
}

impl Tilesets {
    pub fn new(listed: Vec<Tileset>, tile_size: DVec2, folder: &mut Folder) -> Self {
        let (mut classes, mut sets) = (BTreeMap::<u32, Class>::new(), BTreeMap::new());
        for mut set in listed {
            let source = set.source.as_ref();
            if let Some(read) =
                source.and_then(|path| folder.read("tileset", path, xml::read_tileset))
            {
                set = Tileset { firstgid: set.firstgid, source: set.source, ..read };
            }
            for tile in set.take_tiles() {
                let shape = blocks(&tile, tile_size).then_some(Class::Obstacle);
                let class = Class::of_tile(&tile.class, &tile.properties).or(shape);
                if let Some((id, class)) = set.firstgid.checked_add(tile.id).zip(class) {
                    classes.entry(id).and_modify(|old| *old = old.and(class)).or_insert(class);
                }
            }
            sets.insert(set.firstgid, set);
        }
        let purposes = sets.iter().map(|(&first, set)| (first, purpose_of(set))).collect();
        Self { classes, all_loaded: folder.failures.is_empty(), sets, purposes }
    }

    pub fn class(&self, id: u32) -> Option<Class> {
        self.classes.get(&id).copied()
    }

    /// Whether there is a tileset of floors and another of walls, as some art packs have.
    pub fn split_by_kind(&self) -> bool {
        [LayerKind::Floor, LayerKind::Wall]
            .iter()
            .all(|kind| self.purposes.values().any(|p| p == kind))
    }

    /// What the tileset of the tile `id` is for.
    pub fn purpose(&self, id: u32) -> LayerKind {
        self.purposes.range(..=id).next_back().map_or(LayerKind::Unknown, |(_, &purpose)| purpose)
    }

    /// Where on the tile `id` an object's position is, as fractions from its top left.
    pub fn alignment(&self, id: u32) -> Option<DVec2> {
        let name = &self.sets.range(..=id).next_back()?.1.objectalignment;
        let along = |low, high| match (name.contains(low), name.contains(high)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let is_given = !matches!(name.as_str(), "" | "unspecified");
        is_given.then(|| DVec2::new(along("left", "right"), along("top", "bottom")))
    }

    /// The first global id of the tileset in the file that `source` leads to.
    pub fn first_id_of(&self, source: &str) -> Option<u32> {
        let is_match =
            |set: &&Tileset| set.source.as_deref().map(file_name) == Some(file_name(source));
        self.sets.values().find(is_match).map(|set| set.firstgid)
    }
}

fn purpose_of(set: &Tileset) -> LayerKind {
    let file = set.source.as_deref().map_or("", file_name);
    let name = if set.name.is_empty() { file } else { &set.name }.to_lowercase();
    if name.contains("floor") && name.contains("wall") {
        LayerKind::Unknown
    } else {
        LayerKind::of(&name)
    }
}

fn blocks(tile: &Tile, tile_size: DVec2) -> bool {
    let area = |shape: &Object| {
        let points = shape.polygon.iter().chain(&shape.polyline).map(|&point| DVec2::from(point));
        let extent =
            points.clone().fold(DVec2::ZERO, DVec2::max) - points.fold(DVec2::ZERO, DVec2::min);
        extent.max(DVec2::new(shape.width, shape.height)).element_product()
    };
    let covered: f64 = tile.objectgroup.iter().flat_map(|group| &group.objects).map(area).sum();
    covered > MIN_BLOCKING * tile_size.element_product()
}
