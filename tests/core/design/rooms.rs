//! A room's purpose, kit and dressing; gates and keys.

use undercroft::assembly::Purpose;
use undercroft::check::check;
use undercroft::edit::{Edit, History};
use undercroft::generate::generate;
use undercroft::kit::{Role, Tag};
use undercroft::layout::{Gate, GateKind, KeyId, Problem, RoomRole};
use undercroft::{Assembly, Cell, Facing, Kit, Layout, Recipe, import};

use super::{apply, describe, keep, kit, props_in};

#[test]
fn a_room_is_what_it_is_asked_to_be_and_is_redressed_alone() {
    let (mut layout, kit) = (keep(2), kit("stone"));
    let plain = layout.rooms().iter().filter(|room| room.role == RoomRole::Plain);
    let id = plain.max_by_key(|room| room.cells.len()).unwrap().id;
    describe(&mut layout, id, |details| details.purpose = Some("barracks".into()));
    assert_eq!(Purpose::of(&layout, &kit, layout.room(id).unwrap()), Purpose::Barracks);
    assert!(
        props_in(&layout, &kit, id)
            .iter()
            .any(|placed| kit.piece(placed.piece).tag == Some(Tag::Bed))
    );

    let before = layout.clone();
    apply(&mut layout, Edit::Redress(id, 77));
    for room in before.rooms() {
        assert_eq!(
            props_in(&before, &kit, room.id) != props_in(&layout, &kit, room.id),
            room.id == id
        );
    }
}

#[test]
fn a_room_of_another_kit_has_its_pieces_and_no_holes() {
    for (seed, (own, other)) in
        (0..).zip([("stone", "mine"), ("mine", "outpost"), ("outpost", "stone")])
    {
        let (mut layout, base) = (keep(seed), kit(own));
        let ids = Vec::from_iter(layout.rooms().iter().map(|room| room.id).step_by(3));
        ids.iter()
            .for_each(|&id| describe(&mut layout, id, |details| details.kit = Some(other.into())));
        assert_eq!(base.missing_room_kits(&layout.clone()), [other]);
        let both = base.with_room_kit(other, &kit(other));
        for placed in Assembly::new(&layout, &both, Default::default()).pieces() {
            let is_lent =
                both.pieces()[base.pieces().len()..].iter().any(|piece| piece.id == placed.piece);
            let is_inside = layout.room_at(placed.cell).is_some_and(|room| ids.contains(&room.id));
            match placed.role {
                Role::Floor | Role::Torch => assert_eq!(is_lent, is_inside, "{placed:?}"),
                Role::Wall => assert!(is_lent || !is_inside, "{placed:?}"),
                _ => {}
            }
        }
        assert_eq!(check(&layout, &both, Default::default()), [], "{other} in {own}");
    }
}

#[test]
fn a_wall_that_is_lent_to_a_kit_of_sheets_keeps_a_depth() {
    let sheets = crate::lopsided::misfitted("wall", &["node = 'sheet'"]);
    let both = sheets.with_room_kit("cave", &kit("cave"));
    let lent = both.pieces()[sheets.pieces().len()..].iter().filter(|it| it.role == Role::Wall);
    let thinnest = lent.map(|wall| wall.bounds.size().z).reduce(f32::min).unwrap();
    assert!(thinnest > 0.04 * both.cell_size(), "{thinnest}");
}

#[test]
fn a_key_is_laid_named_moved_downstairs_and_given_a_gate() {
    let mut layout = generate(&Recipe::preset("descent").unwrap()).unwrap();
    let (original, mut history, id) = (layout.clone(), History::default(), KeyId(7));
    let gate = *layout[2].gates().iter().find(|gate| gate.kind == GateKind::Secret).unwrap();
    let lock = Edit::SetGate(Gate::new(gate.side(), GateKind::Locked, Some(id))).on(2);
    assert!(history.apply(&mut layout, lock.clone()).is_err());
    let [top, middle] = [0, 1].map(|level| layout[level].rooms()[0].center);
    for edit in [
        Edit::PlaceKey(id, top, Some(" brass ".into())).on(0),
        lock,
        Edit::PlaceKey(id, middle, None).on(1),
    ] {
        history.apply(&mut layout, edit).unwrap();
    }
    assert_eq!([0, 1].map(|level| layout[level].key_name(id)), [None, Some("brass")]);
    assert_eq!(
        (layout[2].gate_on(gate.side()).unwrap().key, layout.problems()),
        (Some(id), vec![])
    );
    assert_eq!(Layout::from_json(layout.to_json()).unwrap(), layout);
    while history.undo(&mut layout).is_some() {}
    assert_eq!(layout, original);
}

#[test]
fn a_one_way_gate_into_a_dead_end_is_a_trap_and_out_of_one_cuts_it_off() {
    let map = "#############\n#...#...#...#\n#...+.<.+.>.#\n#...#...#...#\n#############";
    let (layout, door) = (import::text(map).unwrap(), Cell::new(4, 2).side(Facing::West));
    let problems = |side| {
        let mut layout = layout.clone();
        apply(&mut layout, Edit::SetGate(Gate::new(side, GateKind::Door, None).one_way()));
        layout.problems()
    };
    assert_eq!(problems(door), [(0, Problem::OneWayTrap(door))]);
    assert!(matches!(problems(door.flipped())[..], [(0, Problem::Unreachable { count: 9, .. })]));
}

#[test]
fn a_blank_map_is_sound() {
    assert_eq!(check(&Layout::blank(), &Kit::built_in("stone").unwrap(), Default::default()), []);
}

#[test]
fn a_room_kit_makes_nothing_flicker_under_a_ceiling_and_hides_no_gate() {
    let flow = b"version = 2\ngenerator = 'flow'\ndoors = 100\n\
        room = [{ name = 'porch' }, { name = 'pit', kit = 'other' }]\n\
        link = [{ from = 'porch', to = 'pit' }]";
    let mut recipe = undercroft::Recipe::from_toml(flow).unwrap();
    let mut options = undercroft::assembly::Options::default();
    options.ceiling = true;
    // One has stout posts, and the other a floor whose edges are drawn from both sides.
    let samples =
        crate::support::optional_samples(&["kits/kenney-modular-dungeon", "other-makers/dcjam"]);
    for other in samples.into_iter().chain(["mine".into()]) {
        let both = kit("stone").with_room_kit("other", &undercroft::Kit::open(&other).unwrap());
        let checker = undercroft::check::Checker::new(&both);
        for seed in 0..12 {
            recipe.seed = seed;
            let layout = undercroft::generate::generate(&recipe).unwrap();
            assert_eq!(checker.check(&layout, options), [], "{other:?}, seed {seed}");
        }
    }
}
