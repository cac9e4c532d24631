#![no_main]

use undercroft::import::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| undercroft_fuzz::map(Format::Uvtt, bytes));
