//! One painted cell, with the reassembly that it calls for, on a large map and on a small one; and one
//! step of dragging a room.

use undercroft::assembly::Options;
use undercroft::edit::{Edit, History, RoomCopy};
use undercroft::generate::generate;
use undercroft::recipe::Generator;
use undercroft::{Assembly, Kit, Recipe};

use crate::Bench;

pub fn run(bench: &mut Bench) {
    let kit = Kit::built_in("stone").expect("it is built in");
    let [small, large] = [64, 1024].map(|side| {
        let mut recipe = Recipe::new(Generator::Rooms);
        (recipe.width, recipe.height) = (side, side);
        let mut layout = generate(&recipe).expect("the defaults always succeed");
        let inside = layout.region().grown(-1);
        let rock = layout.wall_edges().into_iter().map(|edge| edge.beyond());
        let rock: Vec<_> = rock.filter(|&cell| inside.contains(cell)).collect();
        // A prime stride visits walls all over the map, so that no one room decides the result.
        let (mut history, mut next) = (History::default(), 0);
        bench.time("painted cell", &format!("{side}x{side}"), || {
            next = (next + 7919) % rock.len();
            let edit = Edit::Paint(vec![rock[next]]);
            let regions = history.apply(&mut layout, edit).expect("it is inside the outer ring");
            let reassemble = |(level, region)| {
                Assembly::of_region(&layout[level], &kit, Options::default(), region)
            };
            let patches: Vec<_> = regions.into_iter().map(reassemble).collect();
            history.undo(&mut layout);
            patches
        })
    });
    bench.ratio("one painted cell: 1024x1024 / 64x64", large, small);
    for generator in [Generator::Rooms, Generator::Keep] {
        drag_a_room(bench, &kit, generator);
    }
}

/// Each of many rooms is dragged six cells. A step takes back the one before it, as in the viewer.
fn drag_a_room(bench: &mut Bench, kit: &Kit, generator: Generator) {
    const STEPS: usize = 6;
    let mut recipe = Recipe::new(generator);
    (recipe.width, recipe.height) = (256, 256);
    let mut layout = generate(&recipe).expect("the defaults always succeed");
    let inside = layout.region().grown(-2 * STEPS as i32);
    let rooms = layout.rooms().iter().map(|room| (room.id, RoomCopy::of(&layout, room).bounds()));
    let rooms =
        Vec::from_iter(rooms.filter(|&(_, bounds)| bounds.intersection(inside) == Some(bounds)));
    let (mut history, mut step) = (History::default(), 0);
    bench.time("dragged room", &format!("{generator} 256x256"), || {
        let ((id, bounds), cells) =
            (rooms[step / STEPS * 7919 % rooms.len()], (step % STEPS + 1) as i32);
        step += 1;
        // The screen holds a copy, so each step copies the level before it writes to it.
        let on_screen = layout.clone();
        let regions = history
            .update(&mut layout, [Edit::MoveRoom(id, bounds.min.offset(cells, cells / 2), 0)]);
        let reassemble =
            |(level, region)| Assembly::of_region(&layout[level], kit, Options::default(), region);
        (on_screen, Vec::from_iter(regions.unwrap_or_default().into_iter().map(reassemble)))
    });
}
