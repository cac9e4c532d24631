//! A manifest adds one piece or leaves out one model, and the rest is still chosen.

use undercroft::Kit;
use undercroft::kit::{Role, Tag};
use undercroft::layout::GateKind;

use super::maker::{self, Node, bars, folder, frame, glb, lopsided, parts, wall};
use super::{first, gate_for, names};

fn cube(name: &str) -> Node {
    Node::boxes(name, &[[0.0, 0.0, 0.0, 0.8, 0.9, 0.8]])
}

fn amended(manifest: &str) -> Kit {
    let props = ["barrel", "crate", "cart"].map(cube);
    let more = [wall().named("wall_b"), frame().with(bars()).named("thing")];
    let folder = folder(lopsided().into_iter().chain(props).chain(more));
    maker::write(folder.path(), "spare/barrel.glb", glb(parts(&[cube("barrel")])));
    maker::write(folder.path(), "props.glb", glb(parts(&[cube("keg"), cube("sack")])));
    maker::write(folder.path(), "kit.toml", manifest);
    Kit::open(folder.path()).unwrap()
}

fn props(kit: &Kit) -> Vec<&str> {
    let mut props = names(kit, Role::Prop);
    props.retain(|&name| name != "pillar");
    props.sort_unstable();
    props
}

#[test]
fn an_added_prop_joins_those_that_are_chosen() {
    let entry = "file = 'cart.glb'\ntag = 'shrine'";
    let added = amended(&format!("version = 2\n[[add.prop]]\n{entry}"));
    assert_eq!(props(&added), ["barrel", "cart", "crate", "keg", "sack"]);
    assert_eq!(props(&amended(&format!("version = 1\n[[prop]]\n{entry}"))), ["cart"]);
    let both = amended(&format!("[[prop]]\nfile = 'crate.glb'\n[[add.prop]]\n{entry}"));
    assert_eq!(props(&both), ["cart", "crate"]);
}

#[test]
fn an_addition_amends_the_chosen_piece_of_its_model() {
    let kit = amended("add.prop = { file = './Crate.glb', weight = 5 }");
    let crates = kit.pieces().iter().filter(|piece| piece.name == "crate");
    let crates: Vec<_> = crates.map(|piece| (piece.weight, piece.tag)).collect();
    assert_eq!(crates, [(5.0, Some(Tag::Storage))]);
}

#[test]
fn an_added_boss_gate_leaves_the_doors() {
    let kit = amended("[[add.gate]]\nfile = 'thing.glb'\nkinds = ['boss']");
    assert_eq!(gate_for(&kit, GateKind::Door).name, "wall_doorway");
    let bosses = kit.in_role(Role::Gate).filter(|gate| gate.kinds.contains(&GateKind::Boss));
    let narrow = bosses.filter(|gate| gate.width == 1);
    assert_eq!(narrow.map(|gate| &gate.name).collect::<Vec<_>>(), ["thing"]);
}

#[test]
fn what_is_left_out_is_never_chosen_nor_is_its_copy() {
    for (list, kept) in [
        ("'barrel.glb'", &["crate", "keg", "sack"][..]),
        (r"'spare\Barrel.glb', 'crate'", &["keg", "sack"]),
        ("{ file = 'props.glb', node = 'keg' }", &["barrel", "crate", "sack"]),
        ("'props.glb'", &["barrel", "crate"]),
    ] {
        let kit = amended(&format!("leave_out = [{list}]"));
        assert_eq!(props(&kit), kept, "{list}");
        assert!(!kit.warnings().concat().contains("leave_out"), "{:?}", kit.warnings());
    }
    assert_eq!(names(&amended("leave_out = ['wall.glb']"), Role::Wall), ["wall_b"]);
}

#[test]
fn a_named_model_is_used_though_it_is_not_to_be_chosen() {
    let kit = amended("leave_out = ['crate.glb']\nkey = { file = 'crate.glb' }");
    assert_eq!(first(&kit, Role::Key).name, "crate");
}

#[test]
fn leaving_out_a_model_that_is_not_there_is_a_warning() {
    let kit = amended("leave_out = ['barel.glb']");
    assert!(kit.warnings().concat().contains("\"barel.glb\", but the kit has no such model"));
}
