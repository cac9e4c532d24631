//! Reading, choosing and fitting kits.

mod amended;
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
mod props;
mod samples;
mod text_models;
mod trial;
mod wide_gates;
mod workshop;
mod zipped;

use undercroft::assembly::Options;
use undercroft::check::Checker;
use undercroft::generate::generate;
use undercroft::glam::Vec3;
use undercroft::kit::{Bounds, Piece, Role};
use undercroft::layout::GateKind;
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

fn names(kit: &Kit, role: Role) -> Vec<&str> {
    kit.in_role(role).map(|piece| piece.name.as_str()).collect()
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
