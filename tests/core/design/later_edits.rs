//! What a designer has made outlasts the edits round it.

use undercroft::assembly::{Furniture, Options, Placed, Purpose};
use undercroft::edit::{Edit, History};
use undercroft::generate::generate;
use undercroft::kit::Tag;
use undercroft::layout::{GateKind, KeyId, Prop, Region};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Assembly, Cell, Facing, Layout, Recipe, import};

use super::{apply, keep, kit, props_in};

fn cells(from: [i32; 2], to: [i32; 2]) -> Vec<Cell> {
    Region::between(from.into(), to.into()).cells().collect()
}

/// A plain room from (5, 5) to (9, 9), with rock to paint in, and a corridor east to the start.
fn hall() -> Layout {
    let rows = (0..15).map(|y| match y {
        7 => "#####...............<...+.>.#\n",
        6 | 8 => "#####.....#########.....#...#\n",
        5 | 9 => "#####.....###################\n",
        _ => "#############################\n",
    });
    let layout = import::text(&String::from_iter(rows)).unwrap();
    assert_eq!(layout.room_at(Cell::new(7, 7)).unwrap().cells, cells([5, 5], [9, 9]));
    layout
}

#[test]
fn growing_north_and_west_changes_no_piece_even_after_saving() {
    let kit = kit("stone");
    for generator in [Generator::Keep, Generator::Rooms, Generator::Caves] {
        let before = generate(&Recipe::new(generator)).unwrap();
        let mut grown = before.clone();
        apply(&mut grown, Edit::Grow(Cell::new(0, -8).into()));
        apply(&mut grown, Edit::Grow(Cell::new(-16, 0).into()));
        let after = Layout::from_json(grown.to_json()).unwrap();
        assert_eq!(Purpose::names(&after, &kit), Purpose::names(&before, &kit));

        let shift = Cell::new(16, 8).to_world(kit.cell_size());
        let [old, new] =
            [&before, &after].map(|version| Assembly::new(version, &kit, Options::default()));
        let has_stayed = |old: &&Placed| {
            new.pieces().iter().any(|new| {
                (new.piece, new.cell) == (old.piece, old.cell.offset(16, 8))
                    && new.translation.abs_diff_eq(old.translation + shift, 0.05)
            })
        };
        let changed = Vec::from_iter(old.pieces().iter().filter(|placed| !has_stayed(placed)));
        assert!(changed.is_empty(), "{generator}: {} of {changed:?}", changed.len());
        assert_eq!(new.pieces().len(), old.pieces().len(), "{generator}");
        assert!(!before.to_json().contains("dressing_origin"));
    }
}

#[test]
fn a_room_north_of_the_old_border_is_furnished() {
    let (mut layout, kit) = (keep(2), kit("stone"));
    apply(&mut layout, Edit::Grow(Cell::new(-8, -8).into()));
    apply(&mut layout, Edit::Paint(cells([1, 1], [5, 5])));
    let room = layout.room_at(Cell::new(3, 3)).unwrap().id;
    assert!(props_in(&layout, &kit, room).len() >= 3);
}

#[test]
fn what_hung_on_a_wall_follows_it_when_the_room_is_widened() {
    let kit = kit("stone");
    let hangings = |layout: &Layout| {
        let placed = props_in(layout, &kit, layout.room_at(Cell::new(7, 7)).unwrap().id);
        let hung = placed.iter().filter(|placed| kit.piece(placed.piece).tag == Some(Tag::Hanging));
        Vec::from_iter(hung.filter_map(|placed| placed.side()))
    };
    let mut hung = hall();
    apply(&mut hung, Edit::Furnish(Cell::new(7, 7), vec![Prop::new("hanging", Cell::new(6, 5))]));
    assert_eq!(hangings(&hung), [Cell::new(6, 5).side(Facing::North)]);

    let strip = [cells([5, 4], [9, 4]), cells([5, 3], [9, 3])].concat();
    for stroke in [strip.chunks(1), strip.chunks(10)] {
        let (mut layout, mut history) = (hung.clone(), History::default());
        history.begin();
        for dab in stroke {
            history.apply(&mut layout, Edit::Paint(dab.into())).unwrap();
        }
        assert_eq!(hangings(&layout), [Cell::new(6, 3).side(Facing::North)]);
        history.undo(&mut layout);
        assert_eq!(layout, hung);
    }

    // It does not leave by a tunnel.
    (1..=4).rev().for_each(|y| apply(&mut hung, Edit::Paint(vec![Cell::new(6, y)])));
    assert!(matches!(hangings(&hung)[..], [wall] if wall.cell.y == 5));
}

#[test]
fn a_room_with_fixed_furniture_shows_all_its_hangings_after_it_is_widened() {
    let (kit, mut seen) = (kit("stone"), 0);
    for seed in 0..24 {
        let (mut layout, middle) = (hall(), Cell::new(7, 7));
        layout.set_dressing_seed(seed);
        let fixed = Furniture::at(middle, &layout, &kit, Options::default()).into_edit();
        apply(&mut layout, fixed);
        let id = layout.room_at(middle).unwrap().id;
        let count = |layout: &Layout| {
            let placed = props_in(layout, &kit, id);
            placed.iter().filter(|placed| kit.piece(placed.piece).tag == Some(Tag::Hanging)).count()
        };
        let before = count(&layout);
        for strip in [cells([5, 4], [9, 4]), cells([3, 4], [4, 9]), cells([3, 10], [9, 10])] {
            apply(&mut layout, Edit::Paint(strip));
            assert_eq!(count(&layout), before, "seed {seed}");
        }
        seen += before;
    }
    assert!(seen > 10);
}

#[test]
fn a_note_stays_with_its_room_or_goes_with_it() {
    let (mut layout, middle) = (hall(), Cell::new(7, 7));
    apply(&mut layout, Edit::WriteNote(middle, "A dry well".into()));
    apply(&mut layout, Edit::WriteNote(Cell::new(15, 7), "A draught".into()));
    let (noted, mut history) = (layout.clone(), History::default());
    let draught = noted.notes()[1].number;

    history.apply(&mut layout, Edit::Erase(vec![middle, Cell::new(15, 7)])).unwrap();
    let room = layout.room_at(Cell::new(5, 5)).unwrap();
    assert_eq!(layout.note_of(room).unwrap().text, "A dry well");
    assert!(layout.is_floor(layout.notes()[1].cell));

    history.apply(&mut layout, Edit::Erase(cells([5, 5], [9, 9]))).unwrap();
    let left = Vec::from_iter(layout.notes().iter().map(|note| (note.text.as_str(), note.number)));
    assert_eq!(left, [("A draught", draught)]);
    while history.undo(&mut layout).is_some() {}
    assert_eq!(layout, noted);
}

#[test]
fn a_second_click_on_any_part_of_a_gate_puts_it_back_with_its_key() {
    let mut recipe = Recipe::new(Generator::Keep);
    recipe.set(Setting::Locks, Some(2)).unwrap();
    let original = generate(&recipe).unwrap();
    let gates = original[0].gates();
    assert!(gates.iter().any(|gate| gate.kind == GateKind::Boss && gate.width() > 1));
    assert!(gates.iter().any(|gate| gate.kind == GateKind::Locked));
    for gate in gates {
        for again in gate.sides().flat_map(|side| [side, side.flipped()]) {
            let (mut layout, mut history) = (original.clone(), History::default());
            let click = |side| Edit::ToggleGateOn(side).on(0);
            history.apply(&mut layout, click(gate.side())).unwrap();
            assert_eq!(layout[0].gate_on(again), None);
            history.apply(&mut layout, click(again)).unwrap();
            assert_eq!(layout, original);
        }
    }
}

#[test]
fn a_key_keeps_its_name_until_it_is_given_a_blank_one() {
    let mut layout = hall();
    for (name, expected) in [(Some("iron"), Some("iron")), (None, Some("iron")), (Some(" "), None)]
    {
        apply(&mut layout, Edit::PlaceKey(KeyId(0), Cell::new(6, 6), name.map(Into::into)));
        assert_eq!(layout.key_name(KeyId(0)), expected);
    }
}
