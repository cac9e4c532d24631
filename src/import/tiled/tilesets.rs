//! What a map's tilesets say of its tiles.

use std::collections::BTreeMap;

use glam::DVec2;

use super::external::{Folder, file_name};
use super::model::{Object, Tile, Tileset};
use super::words::{Class, Purpose};
use super::xml;

/// A collision shape with less of its tile than this is a pebble or a post. The strip along the
/// edge of a wall's tile has a quarter.
const LEAST_BLOCKING: f64 = 0.2;

pub(super) struct Tilesets {
    /// By global id.
    pub classes: BTreeMap<u32, Class>,
    /// Whether all were read.
    pub are_whole: bool,
    /// By first global id.
    sets: BTreeMap<u32, Tileset>,
    /// What each one's name says that it is for, if it says.
    purposes: BTreeMap<u32, Purpose>,
}

impl Tilesets {
    pub fn new(listed: Vec<Tileset>, tile_size: DVec2, folder: &mut Folder) -> Self {
        let (mut classes, mut sets) = (BTreeMap::<u32, Class>::new(), BTreeMap::new());
        for mut set in listed {
            let source = set.source.as_ref();
            if let Some(read) = source.and_then(|it| folder.read("tileset", it, xml::read_tileset))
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
        Self { classes, are_whole: folder.failures.is_empty(), sets, purposes }
    }

    pub fn class(&self, id: u32) -> Option<Class> {
        self.classes.get(&id).copied()
    }

    /// Whether there is a tileset of floors and another of walls, as some art packs have.
    pub fn are_sorted(&self) -> bool {
        [Purpose::Floor, Purpose::Wall].iter().all(|it| self.purposes.values().any(|p| p == it))
    }

    /// What the tileset of the tile `id` is for.
    pub fn purpose(&self, id: u32) -> Purpose {
        self.purposes.range(..=id).next_back().map_or(Purpose::Unknown, |(_, &purpose)| purpose)
    }

    /// Where on the tile `id` an object's position is, as fractions from its top left.
    pub fn alignment(&self, id: u32) -> Option<DVec2> {
        let name = &self.sets.range(..=id).next_back()?.1.objectalignment;
        let along = |low, high| {
            if name.contains(low) {
                0.0
            } else if name.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        let is_given = !matches!(name.as_str(), "" | "unspecified");
        is_given.then(|| DVec2::new(along("left", "right"), along("top", "bottom")))
    }

    /// The first global id of the tileset in the file that `source` leads to.
    pub fn first_id_of(&self, source: &str) -> Option<u32> {
        let is_it =
            |set: &&Tileset| set.source.as_deref().map(file_name) == Some(file_name(source));
        self.sets.values().find(is_it).map(|set| set.firstgid)
    }
}

fn purpose_of(set: &Tileset) -> Purpose {
    let file = set.source.as_deref().map_or("", file_name);
    let name = if set.name.is_empty() { file } else { &set.name }.to_lowercase();
    if name.contains("floor") && name.contains("wall") {
        Purpose::Unknown
    } else {
        Purpose::of(&name)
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
    covered > LEAST_BLOCKING * tile_size.element_product()
}
