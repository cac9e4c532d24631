//! The runners-up for the wall, the floor, the door and the boss gate, and picking one.

use tempfile::TempDir;
use undercroft::Kit;
use undercroft::glam::{Affine3A, Vec3};
use undercroft::kit::{Alternative, Choice, Draft, Role, Slot};
use undercroft::layout::GateKind;

use super::maker::{self, Node, bars, floor, folder, frame, leaf, lopsided, wall};
use super::{assert_passes_check, gate_for, names};

fn choice(draft: &Draft, slot: Slot) -> Choice {
    draft.choices().into_iter().find(|choice| choice.slot == slot).unwrap()
}

fn names_of(alternatives: &[Alternative]) -> Vec<&str> {
    alternatives.iter().map(|alternative| alternative.name.as_str()).collect()
}

/// Picks the alternative of this name, saves the draft, and opens the kit afresh.
fn pick(draft: &mut Draft, slot: Slot, name: &str) -> Kit {
    let Choice { runners_up, others, .. } = choice(draft, slot);
    let mut all = runners_up.iter().chain(&others);
    draft.pick(slot, all.find(|other| other.name == name).expect(name)).unwrap();
    assert_eq!(choice(draft, slot).chosen.name, name);
    std::fs::write(draft.manifest_path(), draft.to_toml()).unwrap();
    Kit::open(draft.manifest_path()).unwrap()
}

fn draft(nodes: impl IntoIterator<Item = Node>, manifest: &str) -> (TempDir, Draft) {
    let folder = folder(nodes);
    maker::write(folder.path(), "kit.toml", manifest);
    let draft = Draft::open(folder.path()).unwrap();
    (folder, draft)
}

fn scaled(node: Node, name: &str, scale: Vec3) -> Node {
    node.baked(Affine3A::from_scale(scale)).named(name)
}

#[test]
fn a_choice_is_close_only_if_an_unused_model_was_about_as_good() {
    let taller = |name| scaled(wall(), name, Vec3::new(1.0, 1.2, 1.0));
    let (_folder, mut close) = draft([floor(), wall().named("wall_a"), taller("wall_b")], "");
    let Choice { chosen, runners_up, is_close, .. } = choice(&close, Slot::Wall);
    assert!(is_close && names_of(&runners_up).len() == 1 && runners_up[0].name != chosen.name);
    assert!(!choice(&close, Slot::Floor).is_close);
    pick(&mut close, Slot::Wall, &runners_up[0].name);
    let picked = choice(&close, Slot::Wall);
    assert!(!picked.is_close && picked.runners_up[0].name == chosen.name, "there is no way back");

    let (_folder, clear) =
        draft([floor(), wall(), taller("wall_old_broken"), taller("wall_half")], "");
    let clear = choice(&clear, Slot::Wall);
    assert_eq!((clear.is_close, names_of(&clear.runners_up)), (false, vec!["wall_old_broken"]));
}

#[test]
fn every_model_is_offered_for_every_slot_with_a_picture() {
    let more =
        [frame().named("arch"), bars(), Node::boxes("crate", &[[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]])];
    let (_folder, draft) = draft(lopsided().into_iter().chain(more), "");
    assert_eq!(draft.choices().len(), 4);
    for Choice { slot, chosen, runners_up, others, .. } in draft.choices() {
        let all = Vec::from_iter([chosen].into_iter().chain(runners_up).chain(others));
        for model in draft.cards().into_iter().map(|card| card.model) {
            assert!(all.iter().any(|own| own.models.contains(&model)), "{model} as the {slot}");
        }
        for alternative in all {
            let pixels = alternative.thumbnail(32).unwrap();
            assert!(
                pixels.chunks(4).filter(|pixel| pixel[3] > 0).count() > 32,
                "{}",
                alternative.name
            );
        }
    }
}

#[test]
fn a_picked_wall_brings_its_variants_and_the_rest_is_chosen_to_suit_it() {
    let (small, plain) = (Vec3::splat(0.5), Node::boxes("", &[[-2.0, 0.0, -0.2, 2.0, 3.0, 0.2]]));
    let others = [
        scaled(wall(), "wall_old_stone_a", small),
        scaled(plain, "wall_old_stone_b", small),
        scaled(floor(), "floor_small", small),
    ];
    let (_folder, mut draft) = draft(lopsided().into_iter().chain(others), "");
    assert_eq!(draft.kit().cell_size(), 4.0);
    let kit = pick(&mut draft, Slot::Wall, "wall_old_stone_a");
    assert_eq!(names(&kit, Role::Wall), ["wall_old_stone_a", "wall_old_stone_b"]);
    assert_eq!((kit.cell_size(), names(&kit, Role::Floor)[0]), (2.0, "floor_small"));
    assert!(!draft.to_toml().contains("floor"), "{}", draft.to_toml());

    let kit = pick(&mut draft, Slot::Wall, "wall_old_stone_b");
    assert_eq!(names(&kit, Role::Wall), ["wall_old_stone_b"], "the old wall came back");
}

#[test]
fn a_pick_replaces_only_its_own_gate_however_the_manifest_names_the_gates() {
    for manifest in [
        "",
        "# Mine\n[[add.gate]]\nfile = 'grille.glb'\nkinds = ['boss', 'locked']",
        "# Mine\ngate = [{ file = 'wall_doorway.glb' }, { file = 'grille.glb', kinds = ['boss', 'locked'] }]",
    ] {
        let more = [frame().with(bars()).named("grille"), frame().with(leaf()).named("a")];
        let more = more.into_iter().chain([frame().with(bars()).named("old_rusty_grille")]);
        let (_folder, mut draft) = draft(lopsided().into_iter().chain(more), manifest);
        let gates = |kit: &Kit| {
            [GateKind::Door, GateKind::Boss].map(|kind| gate_for(kit, kind).name.clone())
        };
        assert_eq!(
            gates(&pick(&mut draft, Slot::BossGate, "old_rusty_grille")),
            ["wall_doorway", "old_rusty_grille"],
            "{manifest}"
        );
        let is_pinned = draft.to_toml().contains("wall_doorway");
        assert_eq!(is_pinned, manifest.contains("wall_doorway"), "{}", draft.to_toml());
        let kit = pick(&mut draft, Slot::Door, "a");
        assert_eq!(gates(&kit), ["a", "old_rusty_grille"], "{}", draft.to_toml());
        assert!(!names(&kit, Role::Gate).contains(&"wall_doorway"));
        if manifest.is_empty() {
            assert_passes_check(&kit, 0..1);
        } else {
            assert_eq!(gate_for(&kit, GateKind::Locked).name, "grille");
            assert!(draft.to_toml().contains("# Mine"));
        }
    }
}
