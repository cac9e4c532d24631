//! Sets the crate's `cfg` flags, picks out its fonts, and tells Cargo when to rebuild.

use std::path::Path;

fn main() {
    copy_fonts();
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

/// Copies the faces of Libertinus Serif that maps are lettered in. Their crate gives them only in one
/// list with many others, all of which would end up in the program.
fn copy_fonts() {
    let folder = std::env::var_os("OUT_DIR").expect("Cargo sets it");
    for face in ["Regular", "Bold", "Italic"] {
        // The name as a font's CFF table has it: followed by the number of a dictionary's entries.
        let name = format!("LibertinusSerif-{face}\0");
        let has_name = |font: &&[u8]| font.windows(name.len()).any(|at| at == name.as_bytes());
        let font = typst_assets::fonts().find(has_name).expect("the crate has this face");
        std::fs::write(Path::new(&folder).join(format!("{face}.otf")), font).expect("it is ours");
    }
}
