//! One painted cell, with the reassembly that it calls for, on a large map and on a small one.

use undercroft::assembly::Options;
use undercroft::edit::{Edit, History};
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
}
