//! The `undercroft` program. It uses only the library's public API.

#![cfg_attr(browser, allow(dead_code, unused_imports, reason = "a page has no command line"))]

#[cfg(not(browser))]
mod cli;
mod program;
#[cfg(any(feature = "viewer", all(browser, feature = "web")))]
mod viewer;

#[cfg(browser)]
fn main() {
    #[cfg(feature = "web")]
    viewer::run_in_page();
}

#[cfg(not(browser))]
fn main() -> std::process::ExitCode {
    silence_mesa();
    cli::run()
}

/// Outside a desktop session, Mesa's layer for choosing a device prints errors that mean nothing.
#[cfg(not(browser))]
#[expect(unsafe_code, reason = "the layer can be turned off only through the environment")]
fn silence_mesa() {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has been started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
