//! Rooms of a flow that are round, octagonal, caves, or drawn with slanted walls.

use undercroft::edit::reroll;
use undercroft::generate::generate;
use undercroft::{Layout, Recipe};

use crate::design::describe;
use crate::generate::walls::{assert_curves_are_whole, is_round, length, outline_of};

const BUILT: &str = r"
doors = 100
relief = 100
room = [
    { name = 'gate', role = 'start' },
    { name = 'rotunda', shape = 'round', size = '7x7' },
    { name = 'chapter', shape = 'Octagon' },
    { name = 'tower', shape = 'round' },
    { name = 'chapel', shape = '''
 /...\
/.....\
.......
.......
.......
\...../''' },
]
link = [
    { from = 'gate', to = 'rotunda' }, { from = 'rotunda', to = 'chapter' },
    { from = 'chapter', to = 'chapel' }, { from = 'chapel', to = 'gate' },
    { from = 'rotunda', to = 'tower' },
]";

const HALF_CAVE: &str = "
room = [
    { name = 'cellar', role = 'start' },
    { name = 'grotto', shape = 'cave' },
    { name = 'deep', shape = 'cave', size = '10x7', kit = 'mine' },
    { name = 'lair', role = 'boss', shape = 'cave', level = 1 },
]
link = [{ from = 'cellar', to = 'grotto' }, { from = 'grotto', to = 'deep' }, { from = 'deep', to = 'lair' }]";

fn recipe(text: &str, seed: u64) -> Recipe {
    let mut recipe = Recipe::from_toml(text.as_bytes()).unwrap();
    recipe.seed = seed;
    recipe
}

fn laid_out(text: &str, seed: u64) -> Layout {
    let layout = generate(&recipe(text, seed)).unwrap();
    assert_eq!(layout.problems(), []);
    assert_eq!(Layout::from_json(layout.to_json()).unwrap(), layout);
    layout
}

fn diagonals(layout: &Layout, room: &str) -> usize {
    let walls = outline_of(layout, layout.room_named(room).unwrap());
    walls.into_iter().filter(|&ends| (length(ends) - 0.5_f32.sqrt()).abs() < 0.001).count()
}

fn refusal(room: &str) -> String {
    let text = format!("[[room]]\nname = 'a'\n{room}");
    Recipe::from_toml(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn no_door_step_or_neighbour_spoils_a_shape() {
    for seed in 0..12 {
        let layout = laid_out(BUILT, seed);
        assert_curves_are_whole(&layout);
        for name in ["rotunda", "tower"] {
            assert!(is_round(&layout, layout.room_named(name).unwrap()), "seed {seed}");
        }
        assert_eq!([diagonals(&layout, "chapter"), diagonals(&layout, "chapel")], [16, 12]);
    }
}

#[test]
fn a_dungeon_may_be_part_built_and_part_cave() {
    for seed in 0..12 {
        let layout = laid_out(HALF_CAVE, seed);
        let kit = |name| layout.room_named(name).unwrap().details().kit.as_deref();
        assert_eq!(["cellar", "grotto", "deep"].map(kit), [None, Some("cave"), Some("mine")]);
        assert!(layout[1].floor_cells().all(|cell| layout[1].is_cave(cell)));
        let cellar = layout.room_named("cellar").unwrap();
        assert!(!cellar.cells.iter().any(|&cell| layout.is_cave(cell)));
        assert!(outline_of(&layout, cellar).into_iter().all(|ends| length(ends) == 1.0));
        let deep = layout.room_named("deep").unwrap();
        assert!(layout.ways_into(deep).all(|way| layout.is_cave(way.cell)));
        let walls = outline_of(&layout, deep);
        assert!(2 * walls.iter().filter(|&&ends| length(ends) != 1.0).count() > walls.len());
    }
}

#[test]
fn a_pinned_room_keeps_its_shape_through_a_reroll() {
    for (text, name) in [(BUILT, "rotunda"), (BUILT, "chapel"), (HALF_CAVE, "grotto")] {
        let old = laid_out(text, 1);
        let room = old.room_named(name).unwrap();
        let mut pinned = old.clone();
        describe(&mut pinned, room.id, |details| details.is_pinned = true);
        for seed in 2..6 {
            let new = reroll(&pinned, &recipe(text, seed)).unwrap();
            let outline = outline_of(&new, new.room_named(name).unwrap());
            assert_eq!(outline, outline_of(&old, room), "{name}, seed {seed}");
            assert_eq!(Layout::from_json(new.to_json()).unwrap(), new);
        }
    }
}

#[test]
fn a_slash_or_a_word_that_names_markers_means_what_it_did() {
    let rooms = [
        ("shape = '''\n/..\n...'''\nmarkers = { '/' = 'x' }", 1),
        ("shape = 'cave'\nmarkers = { c = 'x', a = 'x', v = 'x', e = 'x' }", 4),
    ];
    for (room, markers) in rooms {
        let text =
            format!("room = [{{ name = 'b' }}, {{ name = 'a', {} }}]", room.replace("\nm", ", m"));
        let layout = laid_out(&(text + "\nlink = [{ from = 'a', to = 'b' }]"), 1);
        assert!(layout.is_square() && layout.markers().len() == markers);
    }
}

#[test]
fn a_shape_that_cannot_be_meant_is_refused_with_advice() {
    assert!(refusal("shape = 'octagon'\nsize = '3x3'").contains("an octagon needs 5 each way"));
    assert!(refusal("shape = 'octogon'").contains("`octagon`"));
    assert!(refusal("shape = '''\n...\n./.\n...'''").contains("row 2, column 2"));
    for rows in ["/..\\\n....\n", "/...\n....\n\\...\n"] {
        assert!(refusal(&format!("shape = \"\"\"\n{rows}\"\"\"")).contains("between ''' and '''"));
    }
}
