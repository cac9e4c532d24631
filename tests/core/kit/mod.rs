//! Reading, choosing and fitting kits.

mod amended;
mod arrangements;
mod bad_input;
mod choices;
#[cfg(feature = "cli")]
mod command;
mod conventions;
mod disguise;
mod doors;
mod draft;
mod families;
mod formats;
mod gltf_features;
mod limits;
pub mod maker;
mod manifest;
mod mending;
mod module;
mod on_request;
mod props;
mod samples;
mod stand_ins;
mod text_models;
mod trial;
mod wide_gates;
mod workshop;
mod zipped;

use std::collections::BTreeSet;

use undercroft::assembly::{Assembly, Options};
use undercroft::check::Checker;
use undercroft::generate::generate;
use undercroft::glam::Vec3;
use undercroft::kit::{Bounds, Piece, Role};
use undercroft::layout::{GateKind, Layout};
use undercroft::recipe::Generator;
use undercroft::{Kit, Recipe};

fn first(kit: &Kit, role: Role) -> &Piece {
    kit.in_role(role).next().expect("a kit has every role")
}

fn gate_for(kit: &Kit, kind: GateKind) -> &Piece {
    wide_gate_for(kit, kind, 1)
}

/// The piece that serves `kind` across `width` cells.
fn wide_gate_for(kit: &Kit, kind: GateKind, width: u8) -> &Piece {
    let gates = || kit.in_role(Role::Gate).filter(|gate| gate.width == width);
    let named = gates().find(|gate| gate.kinds.contains(&kind));
    named.or(gates().find(|gate| gate.kinds.is_empty())).expect("every kind is served")
}

/// The name of the kit's model that a piece is, or was made from.
fn source_of(piece: &Piece) -> Option<&str> {
    let own = piece.file.as_ref().map(|_| piece.name.as_str());
    own.or(piece.made_from.as_ref().map(|model| model.name()))
}

/// The pieces of a role, without the props that stand in for those that the kit lacks.
fn own(kit: &Kit, role: Role) -> impl Iterator<Item = &Piece> {
    kit.in_role(role).filter(move |piece| role != Role::Prop || piece.file.is_some())
}

fn names(kit: &Kit, role: Role) -> Vec<&str> {
    own(kit, role).map(|piece| piece.name.as_str()).collect()
}

/// A start room that leads to a room of this purpose.
fn with_a_room_for(purpose: &str, seed: u64) -> Layout {
    let flow = format!(
        "seed = {seed}\n[[room]]\nname = 'first'\npurpose = 'entrance'\n\
         [[room]]\nname = 'second'\npurpose = '{purpose}'\nsize = '6x5'\n\
         [[link]]\nfrom = 'first'\nto = 'second'"
    );
    generate(&Recipe::from_toml(flow.as_bytes()).unwrap()).unwrap()
}

/// The names of the pieces in a few dungeons that have a room of this purpose, and pass `check`.
#[track_caller]
fn placed_for(purpose: &str, kit: &Kit) -> BTreeSet<String> {
    let (checker, mut names) = (Checker::new(kit), BTreeSet::new());
    for layout in (0..3).map(|seed| with_a_room_for(purpose, seed)) {
        let findings = checker.check(&layout, Options::default());
        assert!(findings.is_empty(), "{}, {purpose}: {:?}", kit.name(), findings[0]);
        let assembly = Assembly::new(&layout, kit, Options::default());
        names.extend(assembly.pieces().iter().map(|placed| kit.piece(placed.piece).name.clone()));
    }
    names
}

#[track_caller]
fn assert_box(bounds: Bounds, min: [f32; 3], max: [f32; 3]) {
    let near = |a: Vec3, b: [f32; 3]| a.abs_diff_eq(b.into(), 0.011);
    assert!(near(bounds.min, min) && near(bounds.max, max), "{bounds:?} is not {min:?} to {max:?}");
}

#[track_caller]
fn assert_passes_check(kit: &Kit, seeds: std::ops::Range<u64>) {
    let checker = Checker::new(kit);
    for seed in seeds {
        let mut recipe = Recipe::new(Generator::Rooms);
        recipe.seed = seed;
        let mut options = Options::default();
        options.ceiling = seed % 2 == 1;
        let findings = checker.check(&generate(&recipe).unwrap(), options);
        assert!(
            findings.is_empty(),
            "{}, seed {seed}: {:?}",
            kit.name(),
            &findings[..findings.len().min(3)]
        );
    }
}
