//! Paths across a large dungeon, furnished, for a body of 0.3 m.

use std::cell::LazyCell;
use std::time::Instant;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use undercroft::generate::generate;
use undercroft::glam::Vec3;
use undercroft::play::Navigator;
use undercroft::recipe::Generator;
use undercroft::{Kit, Recipe};

use crate::Bench;

const SIDE: i32 = 256;
/// How many paths are timed, and how many cells apart their ends are at least.
const PAIRS: usize = 200;
const APART: f32 = 200.0;

pub fn run(bench: &mut Bench) {
    let kit = Kit::built_in("stone").expect("it is built in");
    for generator in [Generator::Rooms, Generator::Keep, Generator::Lines, Generator::Caves] {
        let text = format!("version = 2\ngenerator = '{generator}'\nsize = '{SIDE}x{SIDE}'");
        let recipe = Recipe::from_toml(text.as_bytes()).expect("it is a recipe");
        let mut layout = generate(&recipe).expect("the size suits every generator");
        layout.set_all_gates_open(true);
        let topic = format!("paths in {generator} at {SIDE}");
        let prepare = || Navigator::new(&layout, &kit, Default::default(), 0.3);
        bench.time(&topic, "prepare", prepare);

        let (navigator, mut rng) = (LazyCell::new(prepare), ChaCha8Rng::seed_from_u64(1));
        let mut anywhere = || {
            let room = layout[0].rooms().choose(&mut rng).expect("it has rooms");
            layout[0].position_of(room.center, &kit)
        };
        let pairs = std::iter::repeat_with(|| [anywhere(), anywhere()]);
        let far = pairs.filter(|[from, to]| from.distance(*to) > APART * kit.cell_size());
        let pairs = Vec::from_iter(far.take(PAIRS));
        let find = |[from, to]: [Vec3; 2]| navigator.path(&layout, from, to).expect("all is open");
        if bench.time(&topic, "first pair", || find(pairs[0])).is_some() {
            // Each is timed once, after others, so that no cache of the processor holds its way.
            let mut times = Vec::from_iter(pairs.iter().map(|&pair| {
                let start = Instant::now();
                std::hint::black_box(find(pair));
                start.elapsed()
            }));
            times.sort_unstable();
            let [median, most, worst] =
                [PAIRS / 2, PAIRS * 95 / 100, PAIRS - 1].map(|rank| times[rank]);
            println!("{topic}: median {median:.2?}, 95% within {most:.2?}, worst {worst:.2?}");
        }
    }
}
