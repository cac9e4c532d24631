//! Niches, bars, broken walls and grates are kept, and go only to the rooms that ask for them.

use undercroft::Kit;
use undercroft::kit::{Draft, Role};

use super::maker::{self, Node, fitted, floor, folder, lopsided};
use super::{assert_passes_check, placed_for};

/// A wall with a hole from `sill` up to 2.4, and `more` in it.
fn holed(name: &str, sill: f32, more: &[[f32; 6]]) -> Node {
    let sides = [[-2.0, 0.0, -0.2, -1.0, 3.0, 0.2], [1.0, 0.0, -0.2, 2.0, 3.0, 0.2]];
    let (head, foot) = ([-1.0, 2.4, -0.2, 1.0, 3.0, 0.2], [-1.0, 0.0, -0.2, 1.0, sill, 0.2]);
    let foot = Vec::from_iter((sill > 0.0).then_some(foot));
    Node::boxes(name, &[&sides[..], &[head], &foot, more].concat())
}

fn special() -> Vec<Node> {
    let bars = [-0.7, -0.35, 0.0, 0.35, 0.7].map(|x| [x - 0.03, 0.6, -0.05, x + 0.03, 2.4, 0.05]);
    let shelves = [[-2.0, 0.0, -0.2, 2.0, 3.0, 0.2], [-1.2, 1.4, 0.2, 1.2, 1.5, 0.8]];
    let slats = (0..10u8).map(|nth| f32::from(nth) * 0.4 - 2.0);
    let slats = slats.map(|x| [x + 0.05, -0.1, -1.9, x + 0.35, 0.0, 1.9]);
    let rim = [-2.0, 1.8]
        .map(|at| [[at, -0.5, -2.0, at + 0.2, 0.0, 2.0], [-2.0, -0.5, at, 2.0, 0.0, at + 0.2]]);
    let pit = [-2.0, -0.6, -2.0, 2.0, -0.5, 2.0];
    let grate = Vec::from_iter(slats.chain(rim.concat()).chain([pit]));
    vec![
        holed("wall_bars", 0.6, &bars),
        holed("wall_broken", 1.2, &[]),
        holed("wall_window_arched", 1.0, &[]),
        Node::boxes("wall_shelves", &shelves),
        Node::boxes("floor_grate", &grate),
    ]
}

fn weightless(kit: &Kit, role: Role) -> Vec<&str> {
    let pieces = kit.in_role(role).filter(|piece| piece.weight == 0.0);
    let mut names = Vec::from_iter(pieces.map(|piece| piece.name.as_str()));
    names.sort_unstable();
    names
}

#[test]
fn special_walls_go_only_where_they_are_asked_for_and_leak_nowhere() {
    let kit = fitted([lopsided(), special()].concat());
    assert_eq!(weightless(&kit, Role::Wall), ["wall_bars", "wall_broken", "wall_shelves"]);
    assert_eq!(weightless(&kit, Role::Window), ["wall_bars", "wall_broken"]);
    let walls = ["wall_bars", "wall_broken", "wall_shelves"];
    for (purpose, wall) in ["torture chamber", "ruin", "library"].into_iter().zip(walls) {
        let placed = placed_for(purpose, &kit);
        assert_eq!(walls.map(|it| placed.contains(it)), walls.map(|it| it == wall), "{purpose}");
    }
    assert_passes_check(&kit, 0..2);
}

#[test]
fn a_wall_that_does_not_fit_or_could_be_walked_through_is_not_kept() {
    let kit = fitted(lopsided().into_iter().chain([
        holed("wall_scaffold", 0.0, &[]),
        Node::boxes("wall_niche", &[[-1.5, 0.0, -0.2, 1.5, 3.0, 0.2]]),
        Node::boxes("wall_shelves", &[[-2.0, 0.0, -0.6, 2.0, 3.0, 0.6]]),
    ]));
    assert!(weightless(&kit, Role::Wall).is_empty() && weightless(&kit, Role::Window).is_empty());
}

#[test]
fn a_kits_own_purpose_gets_the_walls_and_the_floor_that_it_names() {
    let models = [holed("wall_hatch", 1.2, &[]), floor().named("floor_b")];
    let folder = folder([lopsided(), special()].concat().into_iter().chain(models));
    let manifest = "[[purpose]]\nname = 'hall'\nbays = 'hatch'\nfloor = 'grate'";
    maker::write(folder.path(), "kit.toml", manifest);
    let kit = Kit::open(folder.path()).unwrap();
    assert_eq!(weightless(&kit, Role::Floor), ["floor_grate"]);
    let placed = placed_for("hall", &kit);
    assert!(placed.contains("wall_hatch") && placed.contains("floor_grate"), "{placed:?}");
    assert!(!placed_for("guard room", &kit).contains("floor_grate"));
}

#[test]
fn a_written_manifest_keeps_them() {
    let folder = folder([lopsided(), special()].concat());
    let kit = Kit::open(folder.path()).unwrap();
    let draft = Draft::for_folder(folder.path(), folder.path().join("kit.toml")).unwrap();
    maker::write(folder.path(), "kit.toml", draft.to_toml());
    assert!(Kit::open(folder.path()).unwrap().pieces() == kit.pieces());
}
