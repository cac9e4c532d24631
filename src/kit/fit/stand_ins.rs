//! Gives a furnished kit the telling pieces that it lacks, such as a crypt's tombs or a boss's throne.
//! Each is a built-in kit's model, in this kit's colours and scale. It has no weight, so it is
//! placed only where a purpose asks for it.

use std::sync::Arc;

use glam::Vec3;
use rayon::prelude::*;

use super::{GridMetrics, fallbacks, piece};
use crate::kit::fallback::{Palette, average_color};
use crate::kit::library::Library;
use crate::kit::manifest::Entry;
use crate::kit::names::{Traits, Words};
use crate::kit::open::embedded;
use crate::kit::stature::person_height;
use crate::kit::tagged::is_picked_by;
use crate::kit::{Manifest, ModelId, Piece, Role, Tag};
use crate::terms::Decor;

/// The name by which `leave_out` lists them all.
const ALL: &str = "fallback props";
/// The height of the person that the built-in kits are furnished for, in metres.
const PERSON: f32 = 2.2;
/// Small furniture shrinks a stand-in to no less than this fraction of the size that suits the grid.
const MIN_SHARE: f32 = 0.75;

/// Stand-ins are this much smaller still. At a round size, their faces would lie in the planes of the kit's.
const OFF_ROUND: f32 = 0.987;

/// A built-in kit to take models from.
struct Source {
    kit: &'static str,
    /// The brightness of its walls, which the greys of its furniture are made to go with.
    wall: f32,
    models: &'static [StandIn],
}

struct StandIn {
    model: &'static str,
    /// A kit that has a prop with any of these tags does without it.
    unless: &'static [&'static str],
    /// Whether its greys are of the same stuff as the walls, and are not iron.
    is_masonry: bool,
}

const fn masonry(model: &'static str, unless: &'static [&'static str]) -> StandIn {
    StandIn { model, unless, is_masonry: true }
}

const fn furniture(model: &'static str, unless: &'static [&'static str]) -> StandIn {
    StandIn { model, unless, is_masonry: false }
}

const OLD: Source = Source {
    kit: "stone",
    wall: 0.3,
    models: &[
        masonry("sarcophagus_knight", &["tomb", "coffin"]),
        masonry("sarcophagus_open", &["tomb", "coffin"]),
        masonry("altar", &["altar"]),
        masonry("idol", &["idol", "statue"]),
        masonry("throne", &["throne"]),
        masonry("hearth", &["hearth"]),
        masonry("forge", &["forge"]),
        masonry("well", &["well", "fountain"]),
        furniture("anvil", &["anvil"]),
        furniture("cage", &["cage"]),
        furniture("torture_rack", &["rack", "stocks"]),
        furniture("bookcase", &["bookcase"]),
        furniture("weapon_rack", &["weapon rack"]),
        furniture("pew", &["pew"]),
        masonry("urn", &["urn"]),
        furniture("bones", &["bones"]),
        furniture("skull_pile", &["bones"]),
    ],
};

const MODERN: Source = Source {
    kit: "outpost",
    wall: 0.6,
    models: &[
        masonry("tomb_cryopod", &["tomb", "coffin"]),
        masonry("shrine_hologram", &["altar"]),
        masonry("shrine_reactor", &["idol", "statue"]),
        masonry("hearth_galley", &["hearth"]),
        masonry("forge_fabricator", &["forge"]),
        masonry("well_coolant", &["well", "fountain"]),
        masonry("anvil_robot_arm", &["anvil"]),
        masonry("cage_brig", &["cage"]),
        masonry("weapon_rack", &["weapon rack"]),
    ],
};

const NATURAL: Source = Source {
    kit: "cave",
    wall: 0.25,
    models: &[
        masonry("boulder_small", &["boulders"]),
        masonry("boulder_pair", &["boulders"]),
        masonry("boulder_large", &["boulders"]),
        masonry("stalagmites_small", &["growth"]),
        furniture("mushrooms", &["growth"]),
        furniture("crystals", &["growth"]),
    ],
};

impl StandIn {
    fn name(&self) -> String {
        format!("fallback {}", self.model.replace('_', " "))
    }

    /// The names that `leave_out` may list it by.
    fn aliases(&self) -> [ModelId; 2] {
        [&self.name(), ALL].map(|name| ModelId::new(name, None))
    }
}

/// Every name that `leave_out` may list stand-ins by.
pub(in crate::kit) fn stand_in_names() -> impl Iterator<Item = ModelId> {
    [OLD, MODERN, NATURAL].into_iter().flat_map(|source| source.models).flat_map(StandIn::aliases)
}

/// The stand-ins for a kit that has these `pieces`. One with no furniture of its own gets none.
pub(super) fn for_kit(
    pieces: &[Piece],
    manifest: &Manifest,
    grid: GridMetrics,
    is_modern: bool,
) -> Vec<Piece> {
    let sources = [if is_modern { MODERN } else { OLD }, NATURAL].into_par_iter();
    let mut made: Vec<_> =
        sources.flat_map(|source| from(source, pieces, manifest, grid)).collect();
    made.sort_by_key(|prop| prop.tag);
    made
}

fn from(source: Source, pieces: &[Piece], manifest: &Manifest, grid: GridMetrics) -> Vec<Piece> {
    let is_furniture = |prop: &&Piece| !matches!(prop.tag, None | Some(Tag::Pillar | Tag::Stairs));
    let (props, decor) = (Vec::from_iter(pieces.iter().filter(is_furniture)), manifest.decor());
    // A kit that defines a tag has said which of its models are to serve.
    let has = |tag: &&str| {
        decor.tag(tag).is_some_and(|rule| !rule.is_bare())
            || Decor::built_in().tag(tag).is_none_or(|rule| props.iter().any(is_picked_by(rule)))
    };
    let lacking = Vec::from_iter(source.models.iter().filter(|stand_in| {
        !props.is_empty()
            && !stand_in.unless.iter().any(has)
            && !stand_in.aliases().iter().any(|name| manifest.excludes(name))
    }));
    if lacking.is_empty() {
        return Vec::new();
    }
    let (built_in, folder) = embedded(source.kit).expect("the source is a built-in kit");
    let (library, grid) = (Library::new(folder), scaled(grid, &built_in, &props));
    let wall = fallbacks::main(pieces, Role::Wall).and_then(|wall| average_color(wall, Vec3::Z));
    let palette = Palette::new(wall, source.wall, &props);
    let make = |stand_in: &StandIn| {
        let (file, name) = (Some(format!("{}.glb", stand_in.model)), stand_in.name());
        let entry = built_in.entries(Role::Prop)?.iter().find(|entry| entry.file == file)?;
        let entry = Entry { offset: None, scale: None, ..entry.clone() };
        let mut prop = piece(Role::Prop, &entry, &library, grid).ok()?;
        for mesh in &mut prop.meshes {
            palette.repaint(mesh, stand_in.is_masonry);
            let mut own = pieces.iter().flat_map(|piece| &piece.meshes).map(|own| &own.material);
            mesh.material =
                Arc::clone(own.find(|own| **own == mesh.material).unwrap_or(&mesh.material));
        }
        let (traits, fit) = (Traits::of(&name), Default::default());
        Some(Piece { name, file: None, weight: 0.0, traits, fit, ..prop })
    };
    lacking.into_par_iter().filter_map(make).collect()
}

/// `grid`, with the unit at which the models of `built_in` suit it and the kit's own `props`.
fn scaled(grid: GridMetrics, built_in: &Manifest, props: &[&Piece]) -> GridMetrics {
    let ratio = |ours: f32, theirs: Option<f32>| theirs.map_or(1.0, |theirs| ours / theirs);
    let largest =
        ratio(grid.cell, built_in.cell_size).min(ratio(grid.height, built_in.wall_height));
    let single = props.iter().filter(|prop| prop.tag != Some(Tag::Arrangement));
    let measured = Vec::from_iter(single.map(|prop| (Words::of(&prop.name), prop.bounds.size())));
    let person =
        person_height(&Vec::from_iter(measured.iter().map(|(words, size)| (words, *size))));
    let unit = person.map_or(largest, |it| (it / PERSON).clamp(MIN_SHARE * largest, largest));
    GridMetrics { unit: unit * OFF_ROUND, ..grid }
}
