//! Stairs and rails in kits.

use undercroft::assembly::Options;
use undercroft::check::Checker;
use undercroft::generate::generate;
use undercroft::glam::Vec3;
use undercroft::kit::Role;
use undercroft::recipe::{Recipe, Setting};
use undercroft::{Assembly, Kit};

use super::dungeon;
use crate::lopsided;
use crate::support::CHOOSERS;
use crate::support::sample;

fn assert_passes_check(kit: &Kit) {
    let (checker, mut options) = (Checker::new(kit), Options::default());
    for (seed, &generator) in (0..).zip(CHOOSERS) {
        options.ceiling = seed % 2 == 1;
        let findings = checker.check(&dungeon(generator, seed), options);
        assert_eq!(findings.first(), None, "{} {generator}", kit.name());
    }
}

#[test]
fn built_in_kits_have_their_own_stairs_and_pass_check() {
    for name in Kit::BUILT_IN {
        let kit = Kit::built_in(name).unwrap();
        for role in [Role::Stairs, Role::Rail] {
            assert!(kit.in_role(role).any(|piece| piece.file.is_some()), "{name} {role}");
        }
        assert_passes_check(&kit);
    }
}

#[test]
fn a_kit_without_stairs_gets_stand_ins() {
    let kit = lopsided::kit();
    assert!(kit.in_role(Role::Stairs).all(|piece| piece.file.is_none()));
    assert_passes_check(&kit);
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn stairs_in_a_bare_folder_are_found_and_climb_one_wall_in_one_cell() {
    for folder in ["kits/kaykit-dungeon", "kits/kenney-building", "more-kits/quaternius-dungeon"] {
        let folder = sample(folder);
        let kit = Kit::open(folder).unwrap();
        for piece in kit.in_role(Role::Stairs) {
            let points = piece.meshes.iter().flat_map(|mesh| mesh.triangles());
            let is_top_tread = |corners: &[Vec3; 3]| {
                let is_at_top = |corner: &Vec3| (corner.y / kit.wall_height() - 1.0).abs() < 0.03;
                corners.iter().all(|corner| is_at_top(corner) && corner.z < 0.0)
            };
            assert!(piece.file.is_some(), "{}", kit.name());
            assert!(points.into_iter().any(|triangle| is_top_tread(&triangle)), "{}", piece.name);
            assert!((piece.bounds.size().z / kit.cell_size() - 1.0).abs() < 0.01, "{}", piece.name);
        }
    }
}

#[test]
fn no_gate_reaches_the_floor_of_the_level_above() {
    let mut recipe = Recipe::default();
    recipe.set(Setting::Levels, Some(2)).unwrap();
    let layout = generate(&recipe).unwrap();
    for name in Kit::BUILT_IN {
        let kit = Kit::built_in(name).unwrap();
        let assembly = Assembly::new(&layout, &kit, Options::default());
        let gates = assembly
            .pieces()
            .iter()
            .filter(|placed| placed.role == Role::Gate && placed.level == 1);
        let tops =
            gates.map(|gate| kit.piece(gate.piece).bounds.transformed(gate.transform()).max.y);
        let highest = tops.reduce(f32::max).unwrap();
        assert!(highest < 0.0, "a gate of {name} ends {highest} m above that floor");
    }
}
