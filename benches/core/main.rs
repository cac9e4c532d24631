//! Benchmarks of the core beside its peers and baselines, with one module for each topic.
//! Run them with `cargo bench --no-default-features --features cli`.

mod flows;
mod generators;
mod kits;
mod painting;
mod paths;
mod ratios;
mod shapes;
#[cfg(feature = "cli")]
mod threads;

use ratios::Bench;

fn main() {
    let mut bench = Bench::from_args();
    generators::run(&mut bench);
    flows::run(&mut bench);
    painting::run(&mut bench);
    shapes::run(&mut bench);
    paths::run(&mut bench);
    kits::run(&mut bench);
    #[cfg(feature = "cli")]
    threads::run(&mut bench);
    bench.print_ratios();
}
