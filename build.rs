//! Sets the crate's `cfg` flags, and tells Cargo when to rebuild.

fn main() {
    // The built-in kits are embedded by a macro, which cannot tell Cargo when a file is added.
    println!("cargo::rerun-if-changed=assets/kits");
    // A short name for the target that has no disk and only one thread.
    println!("cargo::rustc-check-cfg=cfg(browser)");
    if std::env::var("TARGET").is_ok_and(|target| target == "wasm32-unknown-unknown") {
        println!("cargo::rustc-cfg=browser");
    }
    // Some tests need files or programs from outside the repository. Each is reported as ignored
    // unless its variable is set, and then it fails if what it needs is missing.
    for (cfg, variable) in [
        ("samples", "UNDERCROFT_SAMPLES"),
        ("tools", "UNDERCROFT_REQUIRE_TOOLS"),
        ("godot", "GODOT"),
        ("blender", "BLENDER"),
    ] {
        println!("cargo::rustc-check-cfg=cfg({cfg})");
        println!("cargo::rerun-if-env-changed={variable}");
        if std::env::var_os(variable).is_some() {
            println!("cargo::rustc-cfg={cfg}");
        }
    }
}
