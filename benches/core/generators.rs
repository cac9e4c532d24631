//! A whole layout with its wall edges, beside the nearest pipeline of the `mapgen` crate.

use mapgen::{
    AreaStartingPosition, BspInterior, CellularAutomata, CullUnreachable, DistantExit, MapBuilder,
    NoiseGenerator, XStart, YStart,
};
use undercroft::Recipe;
use undercroft::generate::generate;
use undercroft::recipe::Generator;

use crate::Bench;

pub fn run(bench: &mut Bench) {
    for generator in [Generator::Rooms, Generator::Caves] {
        for (side, target) in [(64, "3x"), (256, "10x"), (1024, "10x")] {
            let topic = format!("{generator} {side}");
            let (mut our_rooms, mut their_rooms) = (usize::MAX, 0);

            let mut recipe = Recipe::new(generator);
            (recipe.width, recipe.height) = (side, side);
            let ours = bench.time(&topic, "undercroft", || {
                recipe.seed += 1;
                let layout = generate(&recipe).expect("the defaults always succeed");
                our_rooms = our_rooms.min(layout.rooms().len());
                layout.wall_edges()
            });
            let mut peer = peer(generator, side as usize);
            let theirs = bench
                .time(&topic, "mapgen", || their_rooms = their_rooms.max(peer.build().rooms.len()));

            let what =
                format!("{topic}: mapgen (<= {their_rooms} rooms) / ours (>= {our_rooms} rooms)");
            bench.ratio(&what, theirs, ours, target);
        }
    }
}

fn peer(generator: Generator, side: usize) -> MapBuilder {
    let mut builder = MapBuilder::new(side, side);
    match generator {
        Generator::Caves => builder.with(NoiseGenerator::uniform()).with(CellularAutomata::new()),
        _ => builder.with(BspInterior::new()),
    };
    builder
        .with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER))
        .with(CullUnreachable::new())
        .with(DistantExit::new());
    builder
}
