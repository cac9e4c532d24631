//! Chooses floors and a ceiling: whole, level tiles, sorted into families by their names.

use std::collections::BTreeMap;

use super::{Candidate, Module, best, mismatch, penalty, weighted};
use crate::kit::manifest::Entry;
use crate::kit::names::{ACCENT, BLOCKOUT, CEILING, FLOOR, PARTIAL};

const NOT_FLOOR: &str = "trap trapdoor spike grate grating grill hole pit hatch water lava acid button switch \
                         foundation ramp slope wall ceiling roof door stair bed rug carpet";
const ROUGH: &str = "dirt earth mud sand gravel grass wood wooden plank";
const MAX_FAMILIES: usize = 5;

/// A model that is whole and level when seen from above.
pub(super) struct Tile<'a> {
    pub model: &'a Candidate,
    pub side: f32,
    square: bool,
    /// Whether light would come up between its stones.
    cracked: bool,
}

impl<'a> Tile<'a> {
    /// `face` is 1 for its top, and 0 for its underside.
    fn of(model: &'a Candidate, face: usize, roughness: f32) -> Option<Self> {
        let tipped = model.shape.tipped();
        let (x, z) = (tipped.length(), tipped.turned(glam::Vec3::Z * -90.0).length());
        let scan = tipped.scan_within(x, z);
        let level = [scan.body().from, scan.body().to][face];
        let side = x.length().max(z.length());
        let extreme = [tipped.bounds.min.z, tipped.bounds.max.z][face];
        let depths = scan.hits().map(|hits| hits[face].z).chain([extreme]);
        let even = depths.map(|depth| (depth - level).abs()).all(|off| off < side * roughness);
        let shape = mismatch(x.length(), z.length());
        (scan.cover() > 0.85 && even && shape < 0.8).then_some(Self {
            model,
            side,
            square: shape < 0.05,
            cracked: scan.cover() < 0.97,
        })
    }

    fn cost(&self, cell: Option<f32>) -> f32 {
        let words = &self.model.words;
        self.model.complexity()
            + cell.map_or(0.0, |cell| mismatch(self.side, cell).min(1.5) * 8.0)
            + penalty(!self.square || self.cracked || words.any(PARTIAL), 8.0)
            + penalty(words.any(ROUGH) || words.any(ACCENT), 1.5)
    }
}

/// The models that could be floors: those named so, or else any that are flat enough.
pub(super) fn tiles(all: &[Candidate]) -> Vec<Tile<'_>> {
    let among = |suits: &dyn Fn(&Candidate) -> bool| -> Vec<_> {
        all.iter()
            .filter(|model| suits(model))
            .filter_map(|model| Tile::of(model, 1, 0.065))
            .collect()
    };
    let named = among(&|model| model.words.any(FLOOR) && !model.words.any(NOT_FLOOR));
    if !named.is_empty() {
        return named;
    }
    among(&|model| {
        let size = model.shape.size();
        !model.words.mean_something()
            && !model.words.any(NOT_FLOOR)
            && size.y < size.x.min(size.z) * 0.3
    })
}

pub(super) fn choose(tiles: &[Tile], cell: Option<f32>) -> Vec<Entry> {
    let Some(main) = best(tiles, |tile| tile.cost(cell)) else { return Vec::new() };
    let main_words = &main.model.words;
    let mut alike: Vec<_> = tiles
        .iter()
        .filter(|tile| {
            (tile.square, tile.cracked) == (main.square, main.cracked)
                && mismatch(tile.side, main.side) < 0.03
        })
        .filter(|tile| {
            [PARTIAL, BLOCKOUT]
                .iter()
                .all(|sort| tile.model.words.any(sort) == main_words.any(sort))
        })
        .collect();
    alike.sort_by(|a, b| a.cost(cell).total_cmp(&b.cost(cell)));
    let mut families = BTreeMap::<String, Vec<&Candidate>>::new();
    for tile in alike {
        let family = tile.model.words.style_beyond(main_words);
        if families.len() < MAX_FAMILIES || families.contains_key(&family) {
            families.entry(family).or_default().push(tile.model);
        }
    }
    let entries = |(family, models): (String, Vec<&Candidate>)| {
        let (accents, plain): (Vec<_>, Vec<_>) = models
            .into_iter()
            .partition(|model| model.words.any(ACCENT) && !main_words.any(ACCENT));
        let entries = if plain.is_empty() { Vec::new() } else { weighted(&plain, &accents) };
        let family = Some(family).filter(|family| !family.is_empty());
        entries.into_iter().map(move |entry| Entry { family: family.clone(), ..entry })
    };
    families.into_iter().flat_map(entries).collect()
}

pub(super) fn ceiling(all: &[Candidate], module: Module) -> Vec<Entry> {
    let named =
        all.iter().filter(|model| model.words.any(CEILING) && !model.words.any("light lamp"));
    let tiles = named.filter_map(|model| Tile::of(model, 0, 0.15)).filter(|tile| tile.square);
    best(tiles, |tile| tile.cost(Some(module.cell)))
        .map(|tile| tile.model.entry())
        .into_iter()
        .collect()
}
