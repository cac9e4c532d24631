//! A whole layout with its wall edges, beside the nearest pipeline of the `mapgen` crate.

use mapgen::{
    AreaStartingPosition, BspInterior, CellularAutomata, CullUnreachable, DistantExit, MapBuilder,
    NoiseGenerator, XStart, YStart,
};
use undercroft::generate::generate;
use undercroft::recipe::{Generator, Setting};
use undercroft::{Level, Recipe};

use crate::Bench;

pub fn run(bench: &mut Bench) {
    against_the_peer(bench);
    keep_against_rooms(bench);
    levels_against_one(bench);
}

fn levels_against_one(bench: &mut Bench) {
    for generator in [Generator::Rooms, Generator::Lines, Generator::Caves, Generator::Keep] {
        let topic = format!("levels of {generator}");
        let [one, three, sixteen] = [1, 3, 16].map(|count| {
            let mut recipe = Recipe::new(generator);
            (recipe.width, recipe.height) = (64, 64);
            recipe.set(Setting::Levels, Some(count)).expect("every generator has levels");
            bench.time(&topic, &count.to_string(), || {
                recipe.seed += 1;
                let layout = generate(&recipe).expect("the rooms fit");
                Vec::from_iter(layout.iter().map(Level::wall_edges))
            })
        });
        bench.ratio(&format!("{topic}: 3 / 1"), three, one);
        bench.ratio(&format!("{topic}: 16 / 1"), sixteen, one);
    }
}

fn keep_against_rooms(bench: &mut Bench) {
    for side in [32, 64, 256, 1024] {
        let topic = format!("keep {side}");
        let [keep, rooms] = [Generator::Keep, Generator::Rooms].map(|generator| {
            let mut recipe = Recipe::new(generator);
            (recipe.width, recipe.height) = (side, side);
            bench.time(&topic, generator.into(), || {
                recipe.seed += 1;
                generate(&recipe).expect("the rooms fit").wall_edges()
            })
        });
        bench.ratio(&format!("{topic}: keep / rooms"), keep, rooms);
    }
}

fn against_the_peer(bench: &mut Bench) {
    for generator in [Generator::Rooms, Generator::Caves] {
        for side in [64, 256, 1024] {
            let topic = format!("{generator} {side}");
            let (mut peer, mut their_rooms) = (peer(generator, side as usize), 0);
            let theirs = bench
                .time(&topic, "mapgen", || their_rooms = their_rooms.max(peer.build().rooms.len()));

            let mut recipe = Recipe::new(generator);
            (recipe.width, recipe.height) = (side, side);
            let mut compare = |name: &str, recipe: &mut Recipe| {
                let mut our_rooms = usize::MAX;
                let ours = bench.time(&topic, name, || {
                    recipe.seed += 1;
                    let layout = generate(recipe).expect("the rooms fit");
                    our_rooms = our_rooms.min(layout.rooms().len());
                    layout.wall_edges()
                });
                let what =
                    format!("{topic}: mapgen ({their_rooms} rooms) / {name} ({our_rooms} rooms)");
                bench.ratio(&what, theirs, ours);
            };
            compare("default", &mut recipe);
            // The default packs in several times as many rooms as the peer makes at most.
            if recipe.set(Setting::Rooms, Some(their_rooms as u32)).is_ok() {
                compare("matched", &mut recipe);
            }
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
