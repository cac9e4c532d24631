//! How time and peak memory grow with the size of the map. This is a program of its own because it
//! counts allocations, which would slow the peers that `core` times.

use std::hint::black_box;
use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;
use strum::VariantArray;
use undercroft::export::{self, Format};
use undercroft::generate::generate;
use undercroft::recipe::{Generator, Setting};
use undercroft::{Assembly, Kit, Recipe};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Each has ten times the cells of the one before.
const SIDES: [u32; 4] = [130, 410, 1295, 4096];

fn main() {
    println!("Targets for 10x the cells: at most 13x the time and 11x the memory.");
    for generator in [Generator::Rooms, Generator::Lines, Generator::Caves] {
        table(&format!("growth of {generator}"), &SIDES, |side| {
            let mut recipe = recipe(generator, side);
            recipe.set(Setting::Locks, Some(side * side / 4000)).expect("it is in range");
            measure(|| generate(&recipe).expect("the locks fit").wall_edges())
        });
    }
    let kit = Kit::built_in("stone").expect("it is built in");
    table("growth of assembly", &SIDES, |side| {
        let layout = generate(&recipe(Generator::Rooms, side)).expect("the defaults fit");
        measure(|| Assembly::new(&layout, &kit, Default::default()))
    });
    for &format in Format::VARIANTS {
        // Larger maps are past these formats' limits.
        let sides = match format {
            Format::Glb => &SIDES[..3],
            Format::Uvtt | Format::Foundry | Format::Pdf => &SIDES[..2],
            _ => &SIDES,
        };
        table(&format!("growth of export to {format}"), sides, |side| {
            let layout = generate(&recipe(Generator::Rooms, side)).expect("the defaults fit");
            let kit = (format == Format::Glb).then_some(&kit);
            measure(|| {
                export::to_bytes(format, &layout, kit, &Default::default()).expect("it fits")
            })
        });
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
