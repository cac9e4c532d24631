//! What the compiler cannot work out for itself.

fn main() {
    // The built-in kits are embedded by a macro, which cannot tell Cargo when a file is added.
    println!("cargo::rerun-if-changed=assets/kits");
    // A short name for the target that has no disk and only one thread.
    println!("cargo::rustc-check-cfg=cfg(browser)");
    if std::env::var("TARGET").is_ok_and(|target| target == "wasm32-unknown-unknown") {
        println!("cargo::rustc-cfg=browser");
    }
}
