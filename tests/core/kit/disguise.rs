//! The pieces of a built-in kit, re-pivoted, turned, rescaled and renamed, give the same assembly.

use std::f32::consts::FRAC_PI_2;

use heck::{ToKebabCase, ToShoutySnakeCase, ToTitleCase, ToUpperCamelCase};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use undercroft::assembly::Options;
use undercroft::generate::generate;
use undercroft::glam::{Affine3A, Quat, Vec3};
use undercroft::kit::{Bounds, Piece, Role, Tag};
use undercroft::layout::GateKind;
use undercroft::recipe::Generator;
use undercroft::{Assembly, Kit, Recipe};

use super::maker::{Node, fitted};
use super::{first, gate_for};

#[derive(Clone, Debug)]
struct Disguise {
    pivot: [f32; 3],
    quarters: u8,
    /// Only for a piece whose size follows from the cell's. Nothing tells how big a barrel was.
    scale: f32,
    baked: bool,
}

fn disguise() -> impl Strategy<Value = Disguise> {
    // A floor at half the scale would be repeated.
    (prop::array::uniform3(-5.0f32..5.0), 0u8..4, 0.55f32..2.0, any::<bool>())
        .prop_map(|(pivot, quarters, scale, baked)| Disguise { pivot, quarters, scale, baked })
}

const SPELLINGS: [fn(&str) -> String; 4] = [
    |name| format!("SM_Env_{}_01", name.to_upper_camel_case()),
    |name| format!("dungeon-{}", name.to_kebab_case()),
    |name| format!("{}.001", name.to_title_case()),
    |name| name.to_shouty_snake_case(),
];

/// Pieces of `stone`, with plain names.
fn originals(stone: &Kit) -> [(&'static str, &Piece); 9] {
    let prop = |tag| stone.in_role(Role::Prop).find(|prop| prop.tag == Some(tag)).unwrap();
    [
        ("floor", first(stone, Role::Floor)),
        ("wall", first(stone, Role::Wall)),
        ("column", first(stone, Role::Post)),
        ("wall_door", gate_for(stone, GateKind::Door)),
        ("portcullis", gate_for(stone, GateKind::Boss)),
        ("wall_torch", first(stone, Role::Torch)),
        ("barrel", prop(Tag::Storage)),
        ("bed", prop(Tag::Bed)),
        ("stairs", prop(Tag::Stairs)),
    ]
}

fn node(name: &str, piece: &Piece) -> Node {
    let leaves = piece.leaves.iter().map(|leaf| Node::of_meshes("part", &leaf.meshes));
    leaves.fold(Node::of_meshes(name, &piece.meshes), Node::with)
}

/// The role and the box in the world of each placed piece, with the gates closed.
fn boxes(kit: &Kit) -> Vec<(Role, Bounds)> {
    let layout = generate(&Recipe::new(Generator::Rooms)).unwrap();
    let assembly = Assembly::new(&layout, kit, Options::default());
    let placed = assembly.pieces().iter();
    placed
        .map(|placed| (placed.role, kit.piece(placed.piece).bounds.transformed(placed.transform())))
        .collect()
}

#[test]
fn fitting_recovers_the_same_assembly() {
    let stone = Kit::built_in("stone").unwrap();
    let originals = originals(&stone);
    let plain = fitted(originals.map(|(name, piece)| node(name, piece)));
    assert_eq!((plain.cell_size(), plain.wall_height()), (stone.cell_size(), stone.wall_height()));
    for (name, original) in originals {
        let found = plain.in_role(original.role).find(|piece| piece.name == name).expect(name);
        assert!(found.bounds.size().abs_diff_eq(original.bounds.size(), 0.05), "{name}");
        assert_eq!((&found.kinds, found.tag), (&original.kinds, original.tag));
    }
    let expected = boxes(&plain);

    let config = ProptestConfig {
        cases: 12,
        max_shrink_iters: 20,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    proptest!(config, |(disguises in prop::array::uniform9(disguise()), unit in 0.3f32..3.0, spelling in 0..SPELLINGS.len())| {
        let nodes = originals.iter().zip(disguises).map(|(&(name, piece), disguise)| {
            let own = if matches!(piece.role, Role::Floor | Role::Gate) { disguise.scale } else { 1.0 };
            // Which way a square floor or a round barrel faced cannot be known, and does not matter.
            let has_front = !matches!(piece.role, Role::Floor | Role::Post) && piece.tag != Some(Tag::Storage);
            let turn = Quat::from_rotation_y(if has_front { f32::from(disguise.quarters) * FRAC_PI_2 } else { 0.0 });
            let transform = Affine3A::from_scale_rotation_translation(Vec3::splat(unit * own), turn, disguise.pivot.into());
            let node = node(&SPELLINGS[spelling](name), piece);
            if disguise.baked { node.baked(transform) } else { node.placed(transform) }
        });
        let found = boxes(&fitted(nodes).with_cell_size(stone.cell_size()).unwrap());
        prop_assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(&expected) {
            let same = found.1.min.abs_diff_eq(expected.1.min, 0.03) && found.1.max.abs_diff_eq(expected.1.max, 0.03);
            prop_assert!(same && found.0 == expected.0, "{found:?} should be {expected:?}");
        }
    });
}
