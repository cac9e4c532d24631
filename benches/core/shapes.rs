//! Assembly with slanted walls, against the same dungeon with square ones.

use undercroft::assembly::Options;
use undercroft::export::{self, Format};
use undercroft::generate::generate;
use undercroft::recipe::{Generator, Setting};
use undercroft::{Assembly, Kit, Recipe};

use crate::Bench;

pub fn run(bench: &mut Bench) {
    let kit = Kit::built_in("stone").expect("it is built in");
    for (generator, side) in
        [(Generator::Keep, 32), (Generator::Keep, 128), (Generator::Rooms, 128)]
    {
        let [square, shaped] = [0, 60].map(|percent| {
            let mut recipe = Recipe::new(generator);
            (recipe.width, recipe.height) = (side, side);
            recipe.set(Setting::Shapes, Some(percent)).expect("it is a percentage");
            let layout = generate(&recipe).expect("the defaults always succeed");
            let name = format!("{generator} {side}x{side}, {percent}%");
            let time =
                bench.time("shapes", &name, || Assembly::new(&layout, &kit, Options::default()));
            if time.is_some() {
                let glb = export::to_bytes(Format::Glb, &layout, Some(&kit), &Default::default());
                let (bytes, floor) =
                    (glb.expect("it is small").len(), layout.floor_cells().count());
                println!("{name}: {floor} floor cells, in a GLB of {bytes} bytes");
            }
            time
        });
        bench.ratio(
            &format!("assembling {generator} {side}x{side}: shapes / none"),
            shaped,
            square,
        );
    }
}
