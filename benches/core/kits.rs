//! Loading a kit: the 203 files of KayKit Dungeon as a bare folder, and a built-in manifest.

use std::path::Path;

use undercroft::Kit;

use crate::Bench;

pub fn run(bench: &mut Bench) {
    bench.time("kit", "stone", || Kit::built_in("stone").expect("a built-in kit loads"));

    let Some(samples) = std::env::var_os("UNDERCROFT_SAMPLES") else {
        return eprintln!("skipped: set UNDERCROFT_SAMPLES to time the fitting of KayKit");
    };
    let folder = Path::new(&samples).join("kits/kaykit-dungeon");
    bench.time("kit", "fit KayKit", || Kit::open(&folder).expect("the sample loads"));
}
