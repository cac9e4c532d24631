//! Props that are placed by hand.

use undercroft::assembly::{Furniture, Placed};
use undercroft::check::{Checker, FindingKind, check};
use undercroft::edit::{Edit, EditError, History};
use undercroft::glam::Vec2;
use undercroft::kit::Tag;
use undercroft::layout::{Prop, RoomId};
use undercroft::{Cell, Kit, Layout, import};

use super::{apply, keep, kit, props_in};

fn furniture(layout: &Layout, kit: &Kit, id: RoomId) -> Furniture {
    Furniture::at(layout.room(id).unwrap().center, layout, kit, Default::default())
}

/// Every room has what it had, but by hand.
fn fixed(layout: &Layout, kit: &Kit) -> Layout {
    let mut fixed = layout.clone();
    layout
        .rooms()
        .iter()
        .for_each(|room| apply(&mut fixed, furniture(layout, kit, room.id).into_edit()));
    fixed
}

#[test]
fn fixing_the_furniture_moves_none_of_it() {
    for (seed, name) in (0..).zip(Kit::BUILT_IN) {
        let (before, kit) = (keep(seed), kit(name));
        let after = fixed(&before, &kit);
        for id in before.rooms().iter().map(|room| room.id) {
            let [old, new] = [&before, &after].map(|layout| props_in(layout, &kit, id));
            let has_stayed = |old: &Placed| {
                new.iter().any(|new| {
                    new.piece == old.piece
                        && new.transform().abs_diff_eq(old.transform(), 0.03 * kit.cell_size())
                })
            };
            assert_eq!(
                (new.len(), old.iter().find(|placed| !has_stayed(placed))),
                (old.len(), None),
                "{name}"
            );
            let list = furniture(&after, &kit, id);
            let movable = new
                .iter()
                .filter(|placed| kit.piece(placed.piece).tag.is_some_and(|tag| tag != Tag::Stairs));
            assert_eq!(
                movable.filter_map(|placed| list.find(placed, &kit)).count(),
                list.props.len()
            );
        }
        assert_eq!(check(&after, &kit, Default::default()), [], "{name}");
    }
}

#[test]
fn props_outlast_a_kit_swap_a_refurnishing_and_a_larger_map() {
    let (stone, mine) = (kit("stone"), kit("mine"));
    let mut layout = fixed(&keep(4), &stone);
    let standing = |layout: &Layout, kit: &Kit, tag| {
        let props = layout.rooms().iter().flat_map(|room| props_in(layout, kit, room.id));
        props.filter(|placed| kit.piece(placed.piece).tag == Some(tag)).count()
    };
    let tables = layout.props().iter().filter(|prop| prop.tag == "table").count();
    apply(&mut layout, Edit::Refurnish(99));
    apply(&mut layout, Edit::Grow(Cell::new(-8, -8).into()));
    assert!(tables > 1);
    assert_eq!([&stone, &mine].map(|kit| standing(&layout, kit, Tag::Table)), [tables; 2]);
    let blocked = check(&layout, &mine, Default::default());
    assert!(blocked.iter().all(|finding| finding.kind != FindingKind::BlockedWay), "{blocked:?}");
}

fn two_rooms() -> Layout {
    import::text("#########\n#...#...#\n#.......#\n#...#...#\n#########").unwrap()
}

#[test]
fn a_table_takes_what_is_on_it_along() {
    let (mut layout, kit) = (two_rooms(), kit("stone"));
    let of = |tag| kit.pieces().iter().find(|piece| piece.tag == Some(tag)).unwrap();
    let mut list = Furniture::at(Cell::new(2, 2), &layout, &kit, Default::default());
    list.props.clear();
    let palette = Furniture::palette(&layout, &kit);
    let alone = |tag| &palette.iter().rfind(|(name, _)| *name == of(tag).name).unwrap().1;
    list.add(alone(Tag::Table), Vec2::new(2.0, 2.0), 0);
    list.add(alone(Tag::Clutter), Vec2::new(2.1, 2.0), 0);
    list.move_to(&[0], Vec2::new(2.0, 2.5));
    list.turn(&[0], 90);
    assert!(list.props[1].point().abs_diff_eq(Vec2::new(2.0, 2.4), 0.002), "{list:?}");
    apply(&mut layout, list.clone().into_edit());
    let placed = props_in(&layout, &kit, layout.room_at(Cell::new(2, 2)).unwrap().id);
    let thing = placed.iter().find(|prop| prop.piece == of(Tag::Clutter).id).unwrap();
    assert!((thing.translation.y - of(Tag::Table).bounds.max.y).abs() < 0.02);
    list.remove(&[0]);
    assert_eq!(list.props, []);
}

#[test]
fn a_prop_that_blocks_a_way_is_found_and_one_in_rock_is_refused() {
    let (mut layout, kit, doorway) = (two_rooms(), kit("stone"), Cell::new(4, 2));
    let mut pillar = Prop::new("pillar", doorway);
    pillar.size = Some([700, 1000, 700]);
    apply(&mut layout, Edit::Furnish(doorway, vec![pillar]));
    let found = Checker::new(&kit).check(&layout, Default::default());
    assert!(
        found
            .iter()
            .any(|finding| finding.by_hand && finding.suggestion.contains("move that prop")),
        "{found:?}"
    );

    let mut refusal = |tag, cell| {
        History::default()
            .apply(&mut layout, Edit::Furnish(doorway, vec![Prop::new(tag, cell)]))
            .unwrap_err()
    };
    assert!(matches!(refusal("table", Cell::new(4, 1)), EditError::Build(_)));
    assert_eq!(refusal("hanging", Cell::new(2, 2)), EditError::NoWall(Cell::new(2, 2)));
}
