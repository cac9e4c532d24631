//! The commands that sweep a range of seeds, on one thread and on two.

use std::process::Command;

use crate::Bench;

const SWEEPS: [&[&str]; 2] = [&["find", "--seeds", "0..5000"], &["check", "--seeds", "0..300"]];

pub fn run(bench: &mut Bench) {
    for arguments in SWEEPS {
        let [one, two] = ["1", "2"].map(|threads| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
            command
                .args(arguments)
                .args(["--generator", "rooms"])
                .env("RAYON_NUM_THREADS", threads);
            bench.time(&format!("threads {}", arguments[0]), threads, || {
                assert!(command.output().is_ok_and(|output| output.status.success()));
            })
        });
        bench.ratio(&format!("{}: one thread / two", arguments.join(" ")), one, two);
    }
}
