//! How time and peak memory grow with the size of the map. This is a program of its own because it
//! counts allocations, which would slow the peers that `core` times.

use std::hint::black_box;
use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;
use strum::VariantArray;
use undercroft::export::{self, Format, Options, Packing};
use undercroft::generate::generate;
use undercroft::recipe::{Generator, Setting};
use undercroft::{Kit, Recipe};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Each has ten times the cells of the one before.
const SIDES: [u32; 4] = [130, 410, 1295, 4096];
const SMALL_SIDES: [u32; 2] = [41, 130];

fn main() {
    for generator in [Generator::Rooms, Generator::Lines, Generator::Caves, Generator::Keep] {
        table(&format!("growth of {generator}"), &SIDES, |side| {
            let mut recipe = recipe(generator, side);
            recipe.set(Setting::Locks, Some(side * side / 4000)).expect("it is in range");
            measure(|| generate(&recipe).expect("the locks fit").wall_edges())
        });
    }
    let kit = Kit::built_in("stone").expect("it is built in");
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let export = |name: &str, sides: &[u32], format, kit, options: Options| {
        table(&format!("growth of export to {name}"), sides, |side| {
            let layout = generate(&recipe(Generator::Rooms, side)).expect("the defaults fit");
            let path = folder.path().join("dungeon");
            measure(|| export::save(&path, format, &layout, kit, &options).expect("it fits"))
        });
    };
    for &packing in Packing::VARIANTS {
        let mut options = Options::default();
        options.packing = packing;
        // Larger maps are past the format's limit.
        let sides = if packing == Packing::Merged { &SMALL_SIDES[..] } else { &SIDES[..3] };
        export(&format!("glb, {packing}"), sides, Format::Glb, Some(&kit), options);
    }
    export("json, with pieces", &SIDES[..3], Format::Json, Some(&kit), Options::default());
    for &format in Format::VARIANTS.iter().filter(|&&format| format != Format::Glb) {
        let mut options = Options::default();
        options.pixels_per_cell = Some(16);
        let is_paged = format.is_battle_map() || format == Format::Pdf;
        export(format.into(), if is_paged { &SMALL_SIDES } else { &SIDES }, format, None, options);
    }
}

fn recipe(generator: Generator, side: u32) -> Recipe {
    let mut recipe = Recipe::new(generator);
    (recipe.width, recipe.height) = (side, side);
    recipe
}

/// Prints a row for each size, unless the command line names other tables.
fn table(name: &str, sides: &[u32], cost: impl Fn(u32) -> (Duration, f64)) {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    if filter.is_some_and(|filter| !name.contains(&filter)) {
        return;
    }
    println!("\n{name}");
    let mut last = None;
    for &side in sides {
        let (time, mebibytes) = cost(side);
        let growth = last.replace((time, mebibytes)).map_or(String::new(), |last| {
            format!(
                "{:>7.1}x time {:>5.1}x memory",
                time.div_duration_f64(last.0),
                mebibytes / last.1
            )
        });
        println!("{side:>6} {time:>10.2?} {mebibytes:>9.1} MiB {growth}");
    }
}

/// The best time in a second of tries, and the most memory that one of them added, in MiB.
fn measure<T>(work: impl Fn() -> T) -> (Duration, f64) {
    HEAP.reset_peak_usage();
    let (before, began) = (HEAP.current_usage(), Instant::now());
    let mut best = Duration::MAX;
    while began.elapsed() < Duration::from_secs(1) {
        let start = Instant::now();
        drop(black_box(work()));
        best = best.min(start.elapsed());
    }
    (best, (HEAP.peak_usage() - before) as f64 / f64::from(1 << 20))
}
