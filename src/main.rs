//! The `undercroft` program. It uses only the library's public API.

mod cli;
#[cfg(feature = "viewer")]
mod viewer;

fn main() -> std::process::ExitCode {
    cli::run()
}
