//! Assembly with slanted walls, against the same recipe with square ones.

use undercroft::assembly::Options;
use undercroft::export::{self, Format};
use undercroft::generate::generate;
use undercroft::recipe::{Generator, Setting};
use undercroft::{Assembly, Kit, Recipe};

use crate::Bench;

/// Each has the percentage of shapes that it is compared with. With any shapes a keep is a castle,
/// which has more floor, so a large one is compared with a castle that is nearly all square too.
const DUNGEONS: [(Generator, u32, &[u32]); 3] =
    [(Generator::Keep, 32, &[0]), (Generator::Keep, 128, &[0, 1]), (Generator::Rooms, 128, &[0])];

pub fn run(bench: &mut Bench) {
    let kit = Kit::built_in("stone").expect("it is built in");
    for (generator, side, baselines) in DUNGEONS {
        let time = |percent: u32, bench: &mut Bench| {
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
        };
        let shaped = time(60, bench);
        for &percent in baselines {
            let square = time(percent, bench);
            let what = format!("assembling {generator} {side}x{side}: 60% shapes / {percent}%");
            bench.ratio(&what, shaped, square);
        }
    }
}
