//! Paths across a large dungeon, furnished, for a body of 0.3 m.

use undercroft::generate::generate_levels;
use undercroft::play::Navigator;
use undercroft::recipe::Generator;
use undercroft::{Cell, Kit, Recipe};

use crate::Bench;

const SIDE: i32 = 256;

pub fn run(bench: &mut Bench) {
    let kit = Kit::built_in("stone").expect("it is built in");
    for generator in [Generator::Rooms, Generator::Keep, Generator::Lines, Generator::Caves] {
        let text = format!("version = 2\ngenerator = '{generator}'\nsize = '{SIDE}x{SIDE}'");
        let recipe = Recipe::from_toml(text.as_bytes()).expect("it is a recipe");
        let mut levels = generate_levels(&recipe).expect("the size suits every generator");
        levels.set_all_gates_open(true);
        let topic = format!("paths in {generator} at {SIDE}");
        let prepare = || Navigator::new(&levels, &kit, Default::default(), 0.3);
        bench.time(&topic, "prepare", prepare);

        let navigator = std::cell::LazyCell::new(prepare);
        let nearest_to = |[x, y]: [i32; 2]| {
            let centers = levels[0].rooms().iter().map(|room| room.center);
            let center = centers.min_by_key(|it: &Cell| (it.x - x).pow(2) + (it.y - y).pow(2));
            levels[0].position_of(center.expect("it has rooms"), &kit)
        };
        let middle = SIDE / 2;
        for (name, from, to) in [
            ("north-west to south-east", [0, 0], [SIDE, SIDE]),
            ("north-east to south-west", [SIDE, 0], [0, SIDE]),
            ("west to east", [0, middle], [SIDE, middle]),
            ("north to south", [middle, 0], [middle, SIDE]),
        ] {
            let (from, to) = (nearest_to(from), nearest_to(to));
            bench.time(&topic, name, || navigator.path(&levels, from, to).expect("all is open"));
        }
    }
}
