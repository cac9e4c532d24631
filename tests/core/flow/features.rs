//! Each thing that a room or a link may say.

use std::collections::BTreeSet;

use undercroft::assembly::Purpose;
use undercroft::check::Checker;
use undercroft::generate::generate;
use undercroft::layout::{Gate, GateKind, Region, Room, RoomRole};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Cell, Kit, Layout, Recipe};

use super::laid_out;

const CRYPT: &str = r#"
room = [
  { name = "hall", role = "start", size = "6x4" },
  { name = "library", key = ["iron", "gold"], note = "Dusty." },
  { name = "cell", purpose = "Guard-Room" },
  { name = "arena", role = "boss", props = { T = "shrine" }, markers = { e = "enemy" }, shape = """
    #T..#
    .....
    ...e.
    #....
    ##++#""" },
  { name = "vault", role = "treasure" },
]
link = [
  { from = "hall", to = "library", gate = "secret" },
  { from = "cell", to = "hall", key = "gold", width = 3 },
  { from = "cell", to = "vault" },
  { from = "vault", to = "hall", one-way = true },
  { from = "arena", to = "hall", key = "iron", width = 2 },
]
"#;

fn room<'a>(layout: &'a Layout, name: &str) -> &'a Room {
    layout.room_named(name).unwrap()
}

fn gates_into(layout: &Layout, name: &str) -> Vec<Gate> {
    let guards = |gate: &&Gate| room(layout, name).cells.contains(&gate.side().beyond());
    layout.gates().iter().filter(|gate| gate.is_first()).filter(guards).copied().collect()
}

#[test]
fn rooms_and_links_are_as_they_were_written() {
    let (kit, mut poses) = (Kit::built_in("stone").unwrap(), BTreeSet::new());
    for seed in 0..40 {
        let layout = &laid_out(CRYPT, seed);
        let hall = Region::around(room(layout, "hall").cells.clone()).unwrap();
        assert_eq!(
            (hall.width(), hall.height(), room(layout, "hall").role),
            (6, 4, RoomRole::Start)
        );
        let purposes =
            ["library", "cell"].map(|name| Purpose::of(layout, &kit, room(layout, name)));
        assert_eq!(purposes, [Purpose::Library, Purpose::GuardRoom]);
        assert_eq!(layout.note_of(room(layout, "library")).unwrap().text, "Dusty.");
        assert!(layout.keys().iter().all(|key| room(layout, "library").cells.contains(&key.cell)));

        let said = |gate: Gate| {
            (gate.kind, gate.key.and_then(|id| layout.key_name(id)), gate.width(), gate.is_one_way)
        };
        let gates = ["library", "cell", "arena", "hall"]
            .map(|name| Vec::from_iter(gates_into(layout, name).into_iter().map(said)));
        assert_eq!(
            gates.concat(),
            [
                (GateKind::Secret, None, 1, false),
                (GateKind::Locked, Some("gold"), 3, false),
                (GateKind::Boss, Some("iron"), 2, false),
                (GateKind::Door, None, 1, true),
            ]
        );

        // However it is turned, the throne, the marker and the door keep their distances.
        let (throne, marker) = (layout.props()[0].cell, layout.markers()[0].cell);
        let apart = |a: Cell, b: Cell| (a.x - b.x).pow(2) + (a.y - b.y).pow(2);
        let doors = gates_into(layout, "arena")[0].sides().map(|side| apart(side.beyond(), throne));
        assert_eq!((apart(throne, marker), BTreeSet::from_iter(doors)), (8, [10, 13].into()));
        assert_eq!(room(layout, "arena").cells.len(), 17);
        poses.insert((
            throne.x - marker.x,
            throne.y - marker.y,
            gates_into(layout, "arena")[0].facing,
        ));
    }
    assert!(poses.len() > 4, "it is both turned and mirrored: {poses:?}");
}

#[test]
fn a_flow_and_its_layout_are_saved_whole() {
    let layout = laid_out(CRYPT, 3);
    let recipe = layout.recipe().unwrap();
    assert_eq!(&Recipe::from_toml(recipe.to_toml().as_bytes()).unwrap(), recipe);
    assert_eq!(Layout::from_json(layout.to_json()).unwrap(), layout);
    assert_eq!(generate(recipe).unwrap(), layout);
}

#[test]
fn links_says_what_the_flow_said() {
    let layout = laid_out(CRYPT, 5);
    let name = |at: &undercroft::layout::Place| layout[0].room_at(at.cell).unwrap().name().unwrap();
    let links = layout.links();
    let one_way = links.iter().find(|link| link.gates.iter().any(|gate| gate.is_one_way)).unwrap();
    assert_eq!(
        (links.len(), Vec::from_iter(one_way.rooms.iter().map(name))),
        (5, vec!["vault", "hall"])
    );
}

#[test]
fn the_presets_pass_check_and_give_no_warning() {
    let checkers = Vec::from_iter(
        Kit::BUILT_IN.iter().map(|name| Checker::new(&Kit::built_in(name).unwrap())),
    );
    for (name, text) in Recipe::PRESETS {
        assert_eq!(Recipe::preset(name).unwrap().warnings(), [""; 0], "{name}");
        for (seed, checker) in (0..6).zip(checkers.iter().cycle()) {
            assert_eq!(
                checker.check(&laid_out(text, seed), Default::default()),
                [],
                "{name} {seed}"
            );
        }
    }
}

#[test]
fn a_room_is_on_the_level_of_the_one_before_it() {
    let descent = generate(&Recipe::preset("descent").unwrap()).unwrap();
    assert_eq!(Vec::from_iter(descent.iter().map(|level| level.rooms().len())), [3, 4, 3]);

    // It is the room before it on the way from the start that counts, and not the one in the file.
    let text = "room = [{ name = 'top' }, { name = 'low', level = 1 }, { name = 'nook' }, { name = 'pit' }]
        link = [{ from = 'top', to = 'low' }, { from = 'top', to = 'nook' }, { from = 'pit', to = 'low' }]";
    let layout = laid_out(text, 1);
    assert!(layout[0].room_named("nook").is_some() && layout[1].room_named("pit").is_some());
}

#[test]
fn a_stated_size_is_kept_to_and_locks_are_added() {
    let mut recipe = Recipe::new(Generator::Flow);
    (recipe.width, recipe.height) = (34, 17);
    recipe.set(Setting::Locks, Some(3)).unwrap();
    for seed in 0..20 {
        recipe.seed = seed;
        let layout = generate(&recipe).unwrap();
        assert_eq!((layout.width(), layout.height(), layout.keys().len()), (34, 17, 3));
        assert_eq!(layout.problems(), []);
    }
}
