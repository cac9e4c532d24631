//! Arrangements: groups of props that are written as data, and the variety that they give.

use undercroft::assembly::{Options, Placed};
use undercroft::generate::generate;
use undercroft::kit::Role;
use undercroft::{Assembly, Kit, Layout, Recipe};

/// The manual's example of an arrangement, with the purpose that uses it.
fn example() -> &'static str {
    let blocks = include_str!("../../docs/dressing.md").split("```toml").skip(1);
    let mut blocks = blocks.filter_map(|block| block.split("```").next());
    blocks.find(|block| block.contains("[[arrangement]]")).unwrap()
}

fn with_room(purpose: &str, tables: &str, seed: u64) -> Layout {
    let rooms =
        format!("[{{ name = 'a' }}, {{ name = 'b', size = '5x4', purpose = '{purpose}' }}]");
    let text =
        format!("seed = {seed}\nroom = {rooms}\nlink = [{{ from = 'a', to = 'b' }}]\n{tables}");
    generate(&Recipe::from_toml(text.as_bytes()).unwrap()).unwrap()
}

/// The props of the room `b`, each with its model's name.
fn props<'k>(layout: &Layout, kit: &'k Kit) -> Vec<(&'k str, Placed)> {
    let (room, assembly) =
        (layout.room_named("b").unwrap(), Assembly::new(layout, kit, Options::default()));
    let inside = |placed: &&Placed| placed.role == Role::Prop && room.cells.contains(&placed.cell);
    let named = |placed: &Placed| (&*kit.piece(placed.piece).name, *placed);
    assembly.pieces().iter().filter(inside).map(named).collect()
}

#[test]
fn the_manuals_arrangement_is_built_as_it_is_written_and_is_saved() {
    let kit = Kit::built_in("stone").unwrap();
    for seed in 0..10 {
        let layout = Layout::from_json(with_room("chapel of rest", example(), seed).to_json());
        let props = props(&layout.unwrap(), &kit);
        let all = |word| Vec::from_iter(props.iter().filter(|prop| prop.0.contains(word)));
        let ([(_, coffin)], [(_, left), (_, right)]) = (&all("coffin")[..], &all("urn")[..]) else {
            panic!("seed {seed}: {:?}", Vec::from_iter(props.iter().map(|prop| prop.0)));
        };
        let between = left.translation.midpoint(right.translation) - coffin.translation;
        assert!((coffin.rotation().inverse() * between).x.abs() < 0.01, "seed {seed}");
    }
}

#[test]
fn each_purpose_has_its_telling_piece() {
    let kit = Kit::built_in("stone").unwrap();
    let telling = [
        ("crypt", "sarcophagus"),
        ("cell block", "cage"),
        ("kitchen", "hearth"),
        ("forge", "forge"),
        ("armoury", "rack"),
        ("study", "map"),
        ("well", "well"),
        ("bedroom", "bed"),
        ("torture chamber", "torture"),
        ("ossuary", "skull"),
    ];
    for ((purpose, word), seed) in telling.into_iter().cycle().zip(0..40) {
        let names =
            Vec::from_iter(props(&with_room(purpose, "", seed), &kit).iter().map(|prop| prop.0));
        assert!(names.iter().any(|name| name.contains(word)), "{purpose}, seed {seed}: {names:?}");
    }
}

#[test]
fn an_aisle_never_has_one_seat_alone() {
    let (kit, mut seated) = (Kit::built_in("stone").unwrap(), 0);
    for (size, seed) in ["2x3", "3x3", "4x3", "5x4"].into_iter().cycle().zip(0..60) {
        let rooms =
            format!("[{{ name = 'a' }}, {{ name = 'b', size = '{size}', purpose = 'shrine' }}]");
        let text = format!("seed = {seed}\nroom = {rooms}\nlink = [{{ from = 'a', to = 'b' }}]");
        let layout = generate(&Recipe::from_toml(text.as_bytes()).unwrap()).unwrap();
        let pews = props(&layout, &kit).iter().filter(|prop| prop.0.contains("pew")).count();
        assert_ne!(pews, 1, "{size}, seed {seed}");
        seated += usize::from(pews > 0);
    }
    assert!(seated >= 10, "only {seated} rooms have pews");
}

#[test]
fn a_mistake_in_an_arrangement_is_named() {
    let mistakes = [
        ("tag = \"coffin\"", "tag = \"cofin\"", "did you mean `coffin`"),
        ("place = \"sides\"", "place = \"beside\"", "`sides`"),
        ("place = \"sides\", ", "", "a part needs a `place`"),
        ("count = 4", "count = 99", "from 1 to 32"),
        ("tag = \"urn\"", "arrangement = \"lying in state\"", "contains itself"),
    ];
    for (right, wrong, message) in mistakes {
        let text = example().replacen(right, wrong, 1);
        let error = Recipe::from_toml(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{wrong}: {error}");
    }
}
